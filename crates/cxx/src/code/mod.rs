//! A backend's C++ files, and the names that they declare.

mod index;
mod makers;
mod mentions;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use isel_source::{SourceFile, SourceMap, Sources, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::limits;
use crate::syntax::tokens::Origin;
pub(crate) use index::{DeclKind, Declaration, Index};

/// The part of LLVM's API that is modelled in C++. It is file 0, and has no place in a source map.
const MODEL: &str = concat!(include_str!("model.h"), include_str!("mir.h"));
pub use makers::Mention;

/// The C++ of one backend. The default is none at all.
pub struct Code {
    files: Vec<Arc<SourceFile>>,
    pub(crate) index: Index,
    /// How many files were left unread, at [`limits::FILES`].
    pub(crate) unread: usize,
}

impl Default for Code {
    fn default() -> Self {
        let mut index = Index::default();
        index.add_file(0, MODEL);
        Self { files: vec![], index, unread: 0 }
    }
}

impl Code {
    /// Takes in the `.cpp` and `.h` files in and below `folders`. Of two functions with the same
    /// name and parameters, the one in the earlier folder is used, and then the less deep. A file
    /// that cannot be read is left out, so what it defines is unknown.
    pub fn read(sources: &dyn Sources, folders: &[PathBuf], map: &mut SourceMap) -> Code {
        let mut code = Code::default();
        let mut seen = FxHashSet::default();
        for folder in folders {
            let mut paths = sources.list(folder);
            paths.retain(|path| has_extension(path, &["cpp", "h"]) && seen.insert(path.clone()));
            code.unread += keep_likeliest(&mut paths);
            paths.sort_by_key(|path| path.components().count());
            for path in paths {
                if let Some(file) =
                    sources.read(&path).ok().and_then(|text| map.add(path, &text).ok())
                {
                    code.index.add_file(code.files.len() + 1, file.text());
                    code.files.push(file);
                }
            }
        }
        code
    }

    fn file(&self, file: usize) -> Option<&SourceFile> {
        self.files.get(file.checked_sub(1)?).map(|file| &**file)
    }

    pub(crate) fn is_header(&self, file: usize) -> bool {
        self.file(file).is_none_or(|file| has_extension(file.path(), &["h"]))
    }

    pub(crate) fn file_text(&self, file: usize) -> &str {
        self.file(file).map_or(MODEL, SourceFile::text)
    }

    pub(crate) fn text(&self, declaration: &Declaration) -> &str {
        &self.file_text(declaration.file)[declaration.range.clone()]
    }

    pub(crate) fn span(&self, declaration: &Declaration) -> Span {
        let range = &declaration.range;
        self.file(declaration.file).map_or(Span::NONE, |file| file.span(range.start, range.end))
    }

    pub(crate) fn origin(&self, declaration: &Declaration) -> Origin {
        match self.span(declaration) {
            Span::NONE => Origin::Within(Span::NONE),
            span => Origin::At(span.start),
        }
    }

    /// The text of a span in one of these files.
    pub(crate) fn text_at(&self, span: Span) -> &str {
        let file = self.files.iter().find(|file| file.span(0, file.text().len()).contains(span));
        file.map_or("", |file| &file.text()[file.range(span)])
    }

    /// `class` and then its bases, the nearest first.
    pub(crate) fn class_and_bases<'c>(&'c self, class: &'c str) -> Vec<&'c str> {
        let mut class_and_bases = vec![class];
        let mut next = 0;
        while let Some(&class) =
            class_and_bases.get(next).filter(|_| next < limits::NESTING as usize)
        {
            for declaration in self.index.named(class) {
                if let DeclKind::Class(bases) = &declaration.what {
                    let new: Vec<&str> = bases.iter().map(|base| &**base).collect();
                    let new: Vec<&str> =
                        new.into_iter().filter(|base| !class_and_bases.contains(base)).collect();
                    class_and_bases.extend(new);
                }
            }
            next += 1;
        }
        class_and_bases
    }

    /// The classes that name `base` as a direct base.
    pub(crate) fn subclasses<'c>(&'c self, base: &'c str) -> impl Iterator<Item = &'c Declaration> {
        self.index.all.iter().filter(move |declaration| {
            matches!(&declaration.what, DeclKind::Class(bases) if bases.iter().any(|name| &**name == base))
        })
    }

    /// The definitions of a method in `class`, or else in the nearest base that has any.
    pub(crate) fn methods(&self, class: &str, name: &str) -> Vec<&Declaration> {
        let defined = self.index.named(name).filter(|found| found.what == DeclKind::Function);
        let of = |owner: &str| defined.clone().filter(|found| found.owner() == owner).collect();
        self.class_and_bases(class)
            .into_iter()
            .map(of)
            .find(|found: &Vec<_>| !found.is_empty())
            .unwrap_or_default()
    }
}

/// Cuts `paths` down to the limit, and says by how many. A build tree or a copy of another project
/// is told from the backend's own folders by its size, so the fullest folders lose their files.
fn keep_likeliest(paths: &mut Vec<PathBuf>) -> usize {
    let excess = paths.len().saturating_sub(limits::FILES);
    if excess > 0 {
        let mut sizes = FxHashMap::<PathBuf, usize>::default();
        for folder in paths.iter().flat_map(|path| path.ancestors().skip(1)) {
            *sizes.entry(folder.to_owned()).or_default() += 1;
        }
        paths.sort_by_cached_key(|path| {
            let mut way: Vec<_> = path.ancestors().skip(1).map(|folder| sizes[folder]).collect();
            way.reverse();
            (way, has_extension(path, &["h"]))
        });
        paths.truncate(limits::FILES);
        paths.sort();
    }
    excess
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|&extension| found == extension))
}
