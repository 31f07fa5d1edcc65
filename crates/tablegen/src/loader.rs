//! The way in: where to find files, and what comes of reading them.

use std::path::{Path, PathBuf};

use isel_source::{Diagnostic, SourceMap, Sources};

use crate::Records;
use crate::eval::Evaluator;
use crate::parse::parse_file;
use crate::threads::with_deep_stack;

/// How to read a TableGen file.
#[derive(Clone)]
pub struct Loader<'a> {
    pub(crate) sources: &'a dyn Sources,
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) defines: Vec<String>,
    pub(crate) embedded: &'a [(&'a str, &'a str)],
    pub(crate) embedded_note: &'a str,
    hints: &'a [(&'a str, &'a str)],
    pub(crate) wrapper_class: &'a str,
    #[cfg(not(target_family = "wasm"))]
    pub(crate) bookmark: Option<&'a crate::Bookmark>,
}

/// What came of reading a file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// `None` if any of the diagnostics is an error.
    pub records: Option<Records>,
    /// Errors, warnings and the output of `dump` statements, in the order in which they arose.
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Loader<'a> {
    /// Reads files from `sources`.
    pub fn new(sources: &'a dyn Sources) -> Self {
        let (include_dirs, defines) = Default::default();
        Self {
            sources,
            include_dirs,
            defines,
            embedded: &[],
            embedded_note: "",
            hints: &[],
            wrapper_class: "",
            #[cfg(not(target_family = "wasm"))]
            bookmark: None,
        }
    }

    /// Adds folders to look for included files in, as `-I` does. They are searched after the
    /// current folder, and before the folders of the including file and of the main file.
    #[must_use]
    pub fn include_dirs(mut self, dirs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.include_dirs.extend(dirs.into_iter().map(Into::into));
        self
    }

    /// Defines names for `#ifdef`, as `-D` does.
    #[must_use]
    pub fn defines(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.defines.extend(names.into_iter().map(Into::into));
        self
    }

    /// Gives `(path, text)` pairs to include when no folder has the path. Once one is in use,
    /// `note` is added to each error about a missing name or file.
    #[must_use]
    pub fn embedded(self, files: &'a [(&'a str, &'a str)], note: &'a str) -> Self {
        Self { embedded: files, embedded_note: note, ..self }
    }

    /// Gives `(glob, help)` pairs: what to advise when such a name is used but not defined.
    #[must_use]
    pub fn hints(self, hints: &'a [(&'a str, &'a str)]) -> Self {
        Self { hints, ..self }
    }

    /// Names the class of the defs that give a type to what they are wrapped around, as in
    /// `(i32 (add …))`, so that the error for `(add:i32 …)` can show that spelling.
    #[must_use]
    pub fn wrapper_class(self, class: &'a str) -> Self {
        Self { wrapper_class: class, ..self }
    }

    /// Loads for an editor: from `bookmark` on if it can, and keeping [`Records::casts`].
    #[cfg(not(target_family = "wasm"))]
    #[must_use]
    pub fn bookmark(self, bookmark: &'a crate::Bookmark) -> Self {
        Self { bookmark: Some(bookmark), ..self }
    }

    /// Reads the file at `path` and all that it includes, adding their text to `map`.
    pub fn load(&self, path: impl AsRef<Path>, map: &mut SourceMap) -> Loaded {
        let path = path.as_ref();
        let (store, report) = with_deep_stack(|| {
            let mut evaluator = Evaluator::default();
            evaluator.advice.hints = self.hints;
            if let Err(fault) = parse_file(self, path, map, &mut evaluator) {
                evaluator.report.add(fault);
            }
            (evaluator.store, evaluator.report)
        });
        let records = (!report.has_errors()).then_some(Records::new(store));
        Loaded { records, diagnostics: report.into_diagnostics(map) }
    }
}
