//! Answers as text for people. The command prints it, and the page and the judge quote it.

mod explanation;
#[cfg(not(target_family = "wasm"))]
mod review;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod sarif;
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

/// The place and the text of each line that C++ went through, once for each line.
pub fn trail_lines(trail: &[Span], map: &SourceMap) -> Vec<(String, String)> {
    const LONGEST: usize = 90;
    let mut lines: Vec<(String, String)> = Vec::new();
    for &span in trail {
        let (place, mut text) =
            (place(span, map), map.text(span).split_whitespace().collect::<Vec<_>>().join(" "));
        if let Some((cut, _)) = text.char_indices().nth(LONGEST) {
            text.replace_range(cut.., "…");
        }
        match lines.iter_mut().find(|it| it.0 == place) {
            // An argument is run before the call around it, which says more.
            Some(line) if line.1.len() < text.len() => line.1 = text,
            Some(_) => {}
            None => lines.push((place, text)),
        }
    }
    lines
}
