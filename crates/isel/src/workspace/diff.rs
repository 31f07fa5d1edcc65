//! Loads two versions of a backend, and compares their tables.

use isel_analysis::{Diff, Table};
use isel_cxx::{Code, Reach};
use isel_source::{Diagnostic, Severity, SourceMap};

use super::main_file::identity;
use super::{Report, TdFile, Workspace, WorkspaceRef, backend, cxx};

/// Two backends, compared. Each has files of its own, and so a report of its own.
#[derive(Clone)]
#[non_exhaustive]
#[must_use]
pub struct Comparison {
    /// What was found in loading the old one.
    pub old: Report<()>,
    /// What was found in loading the new one.
    pub new: Report<()>,
    /// `None` if either has an error.
    pub diff: Option<Diff>,
}

impl Comparison {
    /// Whether both were loaded, and their tables mean the same.
    pub fn is_same(&self) -> bool {
        self.diff.as_ref().is_some_and(Diff::is_same)
    }
}

impl Workspace {
    /// The patterns that were added, removed or changed from `old` to `new`, and the changes of
    /// rank that can alter a choice. Either may be a backend's folder, or a file that it includes.
    pub fn diff(&self, old: &TdFile, new: &TdFile) -> Comparison {
        self.borrowed().diff(old, new)
    }
}

impl WorkspaceRef<'_> {
    pub fn diff(self, old: &TdFile, new: &TdFile) -> Comparison {
        let name = |file: &TdFile| identity(&file.path, self.sources);
        let mut mains = [old, new].map(|it| self.main_files(it, false).into_iter().next());
        // Two parts of one backend are not two versions of it, which would always be the same.
        let loaded = |main: &Option<TdFile>, file| name(main.as_ref().unwrap_or(file));
        if loaded(&mains[0], old) == loaded(&mains[1], new) && name(old) != name(new) {
            mains = [None, None];
        }
        let (old, new) = (self.table(old, mains[0].as_ref()), self.table(new, mains[1].as_ref()));
        let diff = old.value.as_ref().zip(new.value.as_ref()).map(|(old, new)| old.diff(new));
        Comparison { old: old.with(()), new: new.with(()), diff }
    }

    /// `main` is the backend that includes `given`, if it is not one itself.
    fn table(self, given: &TdFile, main: Option<&TdFile>) -> Report<Option<Table>> {
        let file = main.unwrap_or(given);
        let file = match backend::main_file(&file.path, None, false, self.sources) {
            Ok(path) => TdFile { path, ..file.clone() },
            Err(error) => return Report::new(None, vec![error], SourceMap::new()),
        };
        let mut report = self.patterns(&file);
        let Some(loaded) = report.value.take() else { return report.with(None) };
        let wanted = identity(&given.path, self.sources);
        let mut read = report.map.files().iter().map(|it| identity(it.path(), self.sources));
        if main.is_some() && !read.any(|it| it == wanted) {
            let message =
                format!("`{}` does not read `{}`", file.path.display(), given.path.display());
            let error = Diagnostic::error("missing-file", message);
            report.diagnostics.push(error.help("if an `#ifdef` leaves it out, pass `-D`"));
            return report.with(None);
        }
        self.begin("comparing patterns");
        let folders = cxx::code_folders(&file, self.sources, &report.map);
        let code = Code::read_with_includes(self.sources, &folders, &mut report.map);
        let mut reach = Reach::new(&code);
        if reach.is_partial() {
            let message = format!(
                "there are too many C++ files beside {} to read them all, so an edit to one may be missed",
                file.path.display()
            );
            report.diagnostics.push(Diagnostic::new(Severity::Note, "", message));
        }
        let table = Table::new(loaded.get(), &mut reach, &report.map);
        report.with(Some(table))
    }
}
