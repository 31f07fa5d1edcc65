//! A backend's C++ files, and the names that they declare.

mod callers;
mod index;
mod library;
mod makers;
mod mentions;
mod preprocess;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod reach;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use isel_source::{SourceFile, SourceMap, Sources, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::limits;
use crate::syntax::tokens::Origin;
pub(crate) use index::{DeclKind, Declaration, Index};
pub use makers::Mention;
use preprocess::{Preprocessed, Preprocessor, macro_name};

/// The part of LLVM's API that is modelled in C++. It is file 0, and has no place in a source map.
const MODEL: &str = concat!(
    include_str!("../../model/support.h"),
    include_str!("../../model/known_bits.h"),
    include_str!("../../model/nodes.h"),
    include_str!("../../model/dag.h"),
    include_str!("../../model/folding.h"),
    include_str!("../../model/selector.h"),
    include_str!("../../model/target.h"),
    include_str!("../../model/mir.h"),
);

/// What a class derives from, by how its name ends, if its declaration is TableGen's or is not shown.
const IMPLIED_BASES: [(&str, &str); 5] = [
    ("DAGToDAGISel", "SelectionDAGISel"),
    ("TargetLowering", "TargetLowering"),
    ("InstructionSelector", "InstructionSelector"),
    ("GenInstrInfo", "TargetInstrInfo"),
    ("GenRegisterInfo", "TargetRegisterInfo"),
];

/// The C++ of one backend. The default is none at all.
pub struct Code {
    files: Vec<File>,
    pub(crate) index: Index,
    /// How many files were left unread, at [`limits::FILES`].
    pub(crate) unread: usize,
}

struct File {
    source: Arc<SourceFile>,
    /// Which of the folders it is in. `None` for one of LLVM's own.
    folder: Option<usize>,
    read: Preprocessed,
}

impl File {
    fn text(&self) -> &str {
        self.read.text.as_deref().unwrap_or(self.source.text())
    }

    fn span(&self, start: usize, end: usize) -> Span {
        self.source.span(start, end)
    }
}

impl Default for Code {
    fn default() -> Self {
        let mut index = Index::default();
        index.add_file(0, MODEL);
        Self { files: vec![], index, unread: 0 }
    }
}

impl Code {
    /// Takes in the `.cpp` and `.h` files in and below `folders`, and those of LLVM's headers that
    /// they include and that are named after the backend. A function in an earlier folder hides one
    /// with the same name and parameters in a later. A file that cannot be read is left out, so what
    /// it defines is unknown.
    pub fn read(sources: &dyn Sources, folders: &[PathBuf], map: &mut SourceMap) -> Code {
        Self::gather(sources, folders, map).indexed()
    }

    fn gather(sources: &dyn Sources, folders: &[PathBuf], map: &mut SourceMap) -> Code {
        let (mut code, include) = (Code::default(), library::include_folder(map));
        let mut seen = FxHashSet::default();
        let mut file = |path: PathBuf, folder| {
            let source = sources.read(&path).ok().and_then(|text| map.add(path, &text).ok())?;
            Some(File { source, folder, read: Preprocessed::default() })
        };
        for (at, folder) in folders.iter().enumerate() {
            let mut paths = sources.list(folder);
            paths.retain(|path| has_extension(path, &["cpp", "h"]) && seen.insert(path.clone()));
            code.unread += keep_likeliest(&mut paths);
            paths.sort_by_key(|path| path.components().count());
            code.files.extend(paths.into_iter().filter_map(|path| file(path, Some(at))));
        }
        let prefixes = library::prefixes(code.files.iter().map(|it| it.source.path()));
        let mut next = 0;
        while let (Some(including), Some(include)) = (code.files.get(next), &include) {
            let mut paths = library::wanted_by(including.text(), &prefixes, include);
            paths.retain(|path| seen.insert(path.clone()));
            code.files.extend(paths.into_iter().filter_map(|path| file(path, None)));
            next += 1;
        }
        code
    }

    fn indexed(self) -> Code {
        let mut code = self;
        let texts: Vec<_> = code.files.iter().map(|it| (it.source.path(), it.text())).collect();
        for (at, read) in Preprocessor::run(&texts).into_iter().enumerate() {
            code.files[at].read = read;
            let (file, text) = (&code.files[at], code.files[at].text());
            code.index.add_file(at + 1, text);
            for (range, defines) in &file.read.macros {
                code.index.add_macro(
                    at + 1,
                    macro_name(&text[range.clone()]),
                    range.clone(),
                    *defines,
                );
            }
        }
        code
    }

    fn file(&self, file: usize) -> Option<&File> {
        self.files.get(file.checked_sub(1)?)
    }

    pub(crate) fn path(&self, file: usize) -> &Path {
        self.file(file).map_or(Path::new(""), |file| file.source.path())
    }

    pub(crate) fn is_header(&self, file: usize) -> bool {
        file == 0 || has_extension(self.path(file), &["h"])
    }

    /// Which of the folders that were read a file is in. `None` for LLVM's own, and for the model.
    pub(crate) fn folder(&self, file: usize) -> Option<usize> {
        self.file(file)?.folder
    }

    pub(crate) fn file_text(&self, file: usize) -> &str {
        self.file(file).map_or(MODEL, File::text)
    }

    /// Whether what a declaration says depends on an `#if` that could not be worked out.
    pub(crate) fn is_doubtful(&self, declaration: &Declaration) -> bool {
        let (range, mut doubts) = (&declaration.range, self.file(declaration.file).into_iter());
        doubts.any(|it| {
            it.read.doubtful.iter().any(|it| it.start < range.end && range.start < it.end)
        })
    }

    /// What follows the `#define` of `name`, as `file` sees it at an offset of the source map.
    pub(crate) fn definition_of(&self, name: &str, file: usize, offset: u32) -> Option<&str> {
        let all = self.index.named(name).filter(|it| matches!(it.what, DeclKind::Macro(_)));
        all.clone().next()?;
        let is_inside = self.file(file).is_some_and(|it| {
            it.span(0, it.text().len()).contains(Span { start: offset, end: offset })
        });
        let own = all
            .clone()
            .filter(|it| it.file == file && (!is_inside || self.span(it).start < offset));
        let included = || {
            let mut seen = vec![file];
            for next in 0.. {
                let includes = &self.file(*seen.get(next)?)?.read.includes;
                seen.extend(
                    includes
                        .iter()
                        .map(|it| it + 1)
                        .filter(|it| !seen.contains(it))
                        .collect::<Vec<_>>(),
                );
                if let found @ Some(_) =
                    all.clone().filter(|it| it.file == seen[next] && next > 0).last()
                {
                    return found;
                }
            }
            None
        };
        // A listing leaves its `#include`s out. A record's code may have no file to be pasted into.
        let is_excerpt = self.file(file).is_none_or(|it| !it.read.has_includes);
        let any = || all.clone().find(|it| is_excerpt && (file == 0 || self.is_header(it.file)));
        let found = own.last().or_else(included).or_else(any)?;
        (found.what == DeclKind::Macro(true) && !self.is_doubtful(found)).then(|| self.text(found))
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
        file.map_or("", |file| &file.text()[file.source.range(span)])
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
            let implied = IMPLIED_BASES.iter().find(|it| class.ends_with(it.0)).map(|it| it.1);
            class_and_bases.extend(implied.filter(|base| {
                next + 1 == class_and_bases.len() && !class_and_bases.contains(base)
            }));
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
