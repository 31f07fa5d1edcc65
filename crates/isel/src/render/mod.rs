//! Answers as text for people. The command prints it, and the page and the judge quote it.

mod explanation;
mod verification;

use isel_source::{Diagnostic, Severity, SourceMap, Span, Style, plural};

use crate::workspace::{Checked, Report};

/// A diagnostic, where to read more about it, and a blank line.
pub(crate) fn diagnostic(diagnostic: &Diagnostic, map: &SourceMap, style: Style) -> String {
    let more = crate::explain::further_reading(diagnostic.code).map(|line| line + "\n");
    diagnostic.render(map, style) + &more.unwrap_or_default() + "\n"
}

/// `Toy.td:12`.
pub(crate) fn place(span: Span, map: &SourceMap) -> String {
    map.location(span).map_or_else(|| "?".to_owned(), |location| location.short())
}

impl<T> Report<T> {
    /// The diagnostics, as a command prints them.
    pub fn render_diagnostics(&self, style: Style) -> String {
        self.diagnostics.iter().map(|found| diagnostic(found, &self.map, style)).collect()
    }
}

impl Report<Checked> {
    /// The line with which `isel check` ends.
    pub fn summary(&self) -> String {
        let (found, patterns) = (&self.diagnostics, self.value.patterns);
        let count = |severity| found.iter().filter(|found| found.severity == severity).count();
        match (count(Severity::Error), count(Severity::Warning)) {
            (0, 0) => format!("{} checked: nothing to report.", plural(patterns, "pattern")),
            (0, warnings) => {
                format!("{} checked: {}.", plural(patterns, "pattern"), plural(warnings, "warning"))
            }
            (errors, 0) => format!("Found {}.", plural(errors, "error")),
            (errors, warnings) => {
                format!("Found {} and {}.", plural(errors, "error"), plural(warnings, "warning"))
            }
        }
    }
}
