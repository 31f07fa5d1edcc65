//! Loads two versions of a backend, and compares their tables.

use isel_analysis::{Diff, Table};
use isel_cxx::Reach;
use isel_source::{Diagnostic, Severity, SourceMap};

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
    /// rank that can alter a choice. Either may be a backend's folder.
    pub fn diff(&self, old: &TdFile, new: &TdFile) -> Comparison {
        self.borrowed().diff(old, new)
    }
}

impl WorkspaceRef<'_> {
    pub fn diff(self, old: &TdFile, new: &TdFile) -> Comparison {
        let (old, new) = (self.table(old), self.table(new));
        let diff = old.value.as_ref().zip(new.value.as_ref()).map(|(old, new)| old.diff(new));
        Comparison { old: old.with(()), new: new.with(()), diff }
    }

    fn table(self, file: &TdFile) -> Report<Option<Table>> {
        let file = match backend::main_file(&file.path, None, false, self.sources) {
            Ok(path) => TdFile { path, ..file.clone() },
            Err(error) => return Report::new(None, vec![error], SourceMap::new()),
        };
        let mut report = self.patterns(&file);
        let Some(loaded) = report.value.take() else { return report.with(None) };
        self.begin("comparing patterns");
        let code = cxx::read_code(&file, self.sources, &mut report.map);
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
