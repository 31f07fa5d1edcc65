//! Which listing shows each line of each TableGen file, so that a card can link to a definition.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::book::index::Target;
use crate::book::parse::Piece;
use crate::book::shown::{Origin, Shown};
use crate::book::{Book, Page};
use crate::project::Project;

/// By file, the bytes of each line that is shown and where it is, in the order of the book.
pub struct Places(HashMap<PathBuf, Vec<(Lines, Target)>>);

type Lines = Vec<Range<usize>>;

impl Places {
    pub fn new(book: &Book<'_>) -> Self {
        let mut places = HashMap::<_, Vec<_>>::new();
        for page in &book.pages {
            for (position, placed) in page.pieces.iter().enumerate() {
                if let Piece::Directive(directive) = &placed.piece
                    && let Some(target) = book.index.own(page, position)
                    && matches!(directive.kind.as_str(), "listing" | "snippet" | "source")
                    // Rendering reports a directive that shows nothing.
                    && let Ok(shown) = Shown::of_directive(book.project, &page.path, directive)
                    && let Some(path) = locate(book.project, &shown)
                {
                    let lines = shown.places.into_iter().flatten().collect();
                    places.entry(path).or_default().push((lines, target.clone()));
                }
            }
        }
        Self(places)
    }

    /// A listing that shows that byte of a file: on `page` if there is one, or else the first.
    pub fn showing(&self, file: &Path, offset: usize, page: &Page) -> Option<&Target> {
        let all = self.0.get(file)?.iter();
        let showing = all.filter(|(lines, _)| lines.iter().any(|line| line.contains(&offset)));
        showing.map(|(_, target)| target).min_by_key(|target| target.page != page.path)
    }
}

/// The one path of the `.td` file that is shown, whichever listing it is reached from.
pub fn locate(project: &Project, shown: &Shown<'_>) -> Option<PathBuf> {
    let Origin::File(file) = &shown.origin else { return None };
    if !file.ends_with(".td") {
        return None;
    }
    let folders = match shown.listing {
        Some(listing) => {
            let folders = [String::new()].into_iter().chain(listing.include_dirs());
            folders.map(|folder| listing.folder.join(folder)).collect()
        }
        None => vec![project.root.clone()],
    };
    folders.iter().find_map(|folder| folder.join(file).canonicalize().ok())
}
