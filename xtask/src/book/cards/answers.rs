//! Asks `isel` what the names in a file are, and keeps its answers in `target/card-cache`.
//!
//! To answer, it builds the listing's patterns. Doing that for every listing would double
//! the time between saving a page and seeing it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use isel::source::Span;
use isel::workspace::{Hover, HoverFact, TdFile};
use isel::{Disk, Workspace};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::listing::Listing;

/// What the backend in `toy/` includes, from there.
const TOY_INCLUDES: &str = "../listings/shared/toy";

/// A [`Hover`] that no longer needs its source map.
#[derive(Serialize, Deserialize)]
pub struct Answer {
    /// Where the name starts in its file.
    pub start: usize,
    pub summary: String,
    pub rows: Vec<(String, String)>,
    pub topic: Option<String>,
    /// A file and an offset. The prelude is in no file.
    pub definition: Option<(PathBuf, usize)>,
}

/// A file, and what to load in order to understand it.
pub struct Question {
    path: PathBuf,
    folder: PathBuf,
    main: TdFile,
}

impl Question {
    /// `file` is the name by which a page shows `path`.
    pub fn new(listing: Option<&Listing>, file: &str, path: &Path) -> Self {
        let mut main = TdFile::new(path);
        let mut folder = path.with_file_name("");
        if let Some(listing) = listing {
            let mut roots = listing.main().into_iter().chain(listing.roots());
            let loads_it = |root: &String| {
                listing.folder.join(root).is_file()
                    && listing.with_includes(vec![root.clone()]).contains_key(file)
            };
            main.path = roots.find(loads_it).map_or(main.path, PathBuf::from);
            main.include_dirs = listing.include_dirs().map(Into::into).collect();
            folder.clone_from(&listing.folder);
        } else if file.starts_with("toy/") {
            main.path = "Toy.td".into();
            main.include_dirs = vec![TOY_INCLUDES.into()];
        }
        Self { path: path.to_owned(), folder, main }
    }

    pub fn answers(&self, root: &Path) -> Vec<Answer> {
        let name = hash((&self.path, &self.folder));
        let (file, stamp) = (root.join(format!("target/card-cache/{name:016x}")), self.stamp());
        let kept = files::read(&file).ok().and_then(|text| serde_json::from_str(&text).ok());
        if let Some((_, answers)) = kept.filter(|(kept, _): &(u64, _)| *kept == stamp) {
            return answers;
        }
        let answers = self.ask();
        // If they cannot be kept, they are worked out again.
        if let Ok(json) = serde_json::to_string(&(stamp, &answers)) {
            _ = files::write(&file, json);
        }
        answers
    }

    /// Changes whenever this program does, or any TableGen that it might read.
    fn stamp(&self) -> u64 {
        let included = self.main.include_dirs.iter().map(|it| self.folder.join(it));
        let inputs = included.chain([self.folder.clone()]).flat_map(|folder| {
            let names = files::below(&folder).into_iter().filter(|name| name.ends_with(".td"));
            names.map(move |name| folder.join(name))
        });
        let stamps = inputs.chain(std::env::current_exe()).map(|path| {
            let facts = path.metadata().ok();
            (path, facts.map(|it| (it.len(), it.modified().ok())))
        });
        hash((&self.main.path, stamps.collect::<Vec<_>>()))
    }

    fn ask(&self) -> Vec<Answer> {
        let workspace = Workspace::new(Disk::at(&self.folder));
        let on_disk = |path: &Path| self.folder.join(path).canonicalize().ok();
        let files = workspace.outline(&self.main).value.files;
        let Some(shown) = files.iter().find(|it| on_disk(it).as_ref() == Some(&self.path)) else {
            return Vec::new();
        };
        let report = workspace.hovers(&self.main, shown, 0..usize::MAX);
        let place = |span: Span| report.map.file(span).map(|it| (it.path(), it.range(span).start));
        let answer = |hover: &Hover| {
            let definition = hover.definition.and_then(place);
            Some(Answer {
                start: place(hover.span)?.1,
                summary: hover.summary.clone(),
                rows: hover.facts.iter().map(HoverFact::row).collect(),
                topic: hover.topic.map(str::to_owned),
                definition: definition.and_then(|(path, offset)| Some((on_disk(path)?, offset))),
            })
        };
        report.value.iter().filter_map(answer).collect()
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
