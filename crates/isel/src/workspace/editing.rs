//! Questions that are asked again after each edit of one file, and so must not take a whole load.

use std::path::Path;

use isel_patterns::Backend;
use isel_source::Diagnostic;
use isel_tablegen::{Bookmark, Record};

use super::check::to_diagnostic;
use super::load::loader;
use super::{LoadedRecords, Report, TdFile, Workspace};

/// The warnings that one pattern earns by itself. The others compare patterns, read the flags that
/// any of them may set, or run C++.
const OWN_WARNINGS: &[&str] = &[
    "argument-kind",
    "bad-subregister",
    "fixed-result",
    "ignored-condition",
    "immediate-kind",
    "matches-everything",
    "result-count",
];

impl Workspace {
    /// [`records`](Self::records), read from `bookmark` on if nothing before it has changed. Ask
    /// this first: later questions about `file` then use these records.
    pub fn reload(&self, file: &TdFile, bookmark: &Bookmark) -> Report<Option<LoadedRecords>> {
        let load = || self.borrowed().load(file, loader(self.sources()).bookmark(bookmark));
        self.cache.get_or(file, &load)
    }

    /// The errors and warnings of [`check`](Self::check) that need no patterns but those that
    /// `part` gives. `part` is a file that `file` includes, as the map names it.
    pub fn check_part(&self, file: &TdFile, part: &Path) -> Report<()> {
        let mut report = self.records(file);
        let source = report.map.files().iter().find(|it| it.path() == part);
        if let (Some(records), Some(source)) = (&report.value, source) {
            let whole = source.span(0, source.text().len());
            let is_given = |record: Record<'_>| {
                whole.contains(record.span())
                    || record.instantiations().iter().any(|step| whole.contains(step.span))
            };
            let built = Backend::build_part(records, Some(&is_given));
            report.diagnostics.extend_from_slice(&built.diagnostics);
            if let Some(backend) = &built.backend {
                let hooks: isel_analysis::HooksByMode<'_> = Box::new(|_| Box::new(()));
                let wanted = |code: &str| OWN_WARNINGS.contains(&code);
                let found = isel_analysis::check(backend, &report.map, hooks, &|_| None, &wanted);
                report.diagnostics.extend(found.iter().map(|it| to_diagnostic(it, &report.map)));
            }
        }
        report.with(())
    }

    /// Whether [`check_part`](Self::check_part) looks for `found`, which `check` gave for `file`.
    pub fn is_found_in_part(&self, file: &TdFile, found: &Diagnostic) -> bool {
        let report = self.records(file);
        let is_pattern_error = |records: &LoadedRecords| {
            found.code != "flag-mismatch" && records.built().diagnostics.contains(found)
        };
        OWN_WARNINGS.contains(&found.code)
            || report.diagnostics.contains(found)
            || report.value.as_ref().is_some_and(is_pattern_error)
    }
}
