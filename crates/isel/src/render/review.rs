//! The text around the diagnostics of a [`Review`], and the table that stands for many of them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use isel_source::{Diagnostic, Severity, Span, plural};

use super::place;
use crate::gisel::is_skip;
use crate::workspace::{Report, Review, ReviewedFinding};

/// GlobalISel's skips at more places than this are tabulated: a large backend has thousands.
const MOST_SKIPS: usize = 20;
const MOST_ROWS: usize = 10;

impl Report<Review> {
    /// Each diagnostic, with what the review adds to it.
    pub fn findings(&self) -> impl Iterator<Item = (&Diagnostic, &ReviewedFinding)> {
        self.diagnostics.iter().zip(&self.value.findings)
    }

    /// The diagnostics to print whole, and a table of the others, which may be empty.
    pub fn shortened(&self) -> (Vec<Diagnostic>, String) {
        let (skips, rest): (Vec<_>, Vec<_>) = self.findings().partition(|(found, finding)| {
            is_skip(found.code) && (!found.is_error() || finding.is_denied)
        });
        if skips.len() <= MOST_SKIPS {
            return (self.diagnostics.clone(), String::new());
        }
        let by_reason = rows(&skips, |found| {
            found.message.split_once(": ").map_or(&*found.message, |(_, reason)| reason).to_owned()
        });
        let by_file = rows(&skips, |found| {
            self.map.file(found.span()).map_or("?".into(), |file| name(file.path()))
        });
        let total = plural(skips.iter().map(|(_, finding)| finding.cases).sum(), "pattern");
        let mut text = format!("GlobalISel does not import {total}. By reason:\n");
        text += &table(&by_reason, "more reason", |row| {
            format!("{}, as at {}", row.key, place(row.first, &self.map))
        });
        if by_file.len() > 1 {
            text += "By file:\n";
            text += &table(&by_file, "more file", |row| row.key.clone());
        }
        text += "To see each, name an included file, or pass `--instruction` or `--full`.\n\n";
        (rest.into_iter().map(|(found, _)| found.clone()).collect(), text)
    }

    /// The lines with which `isel check` ends.
    pub fn summary(&self) -> String {
        let review = &self.value;
        let mut lines = Vec::new();
        if !review.gone.is_empty() {
            let count = review.gone.len();
            let verb = if count == 1 { "has" } else { "have" };
            lines.push(format!(
                "{} {verb} gone, and can be taken off the list:",
                plural(count, "known warning")
            ));
            lines.extend(review.gone.iter().map(|line| format!("  {line}")));
        }
        lines.extend(self.scope());

        let count = |severity| self.diagnostics.iter().filter(|it| it.severity == severity).count();
        let denied = review.findings.iter().filter(|finding| finding.is_denied).count();
        let errors = count(Severity::Error) - denied;
        let counts =
            [(errors, "error"), (denied, "denied warning"), (count(Severity::Warning), "warning")];
        let parts: Vec<_> =
            counts.iter().filter(|it| it.0 > 0).map(|&(count, noun)| plural(count, noun)).collect();
        let found = if parts.is_empty() { "nothing to report".into() } else { parts.join(" and ") };
        let known = match review.known {
            0 => String::new(),
            count => format!(", besides {}", plural(count, "known warning")),
        };
        lines.push(match review.patterns {
            Some(patterns) if errors == 0 => {
                format!("{} checked: {found}{known}.", plural(patterns, "pattern"))
            }
            _ => format!("Found {found}{known}."),
        });
        lines.join("\n")
    }

    /// The line that says which main file was used, and what lies outside the part asked about.
    fn scope(&self) -> Option<String> {
        let review = &self.value;
        let errors = review.findings.iter().filter(|finding| finding.is_elsewhere).count();
        let warnings = plural(review.elsewhere, "warning");
        let elsewhere = match (review.patterns, errors) {
            (None, 0) => "an error stopped the check".to_owned(),
            (None, _) => format!("{} elsewhere stopped the check", plural(errors, "error")),
            (Some(_), 0) => format!("{warnings} elsewhere"),
            (Some(_), _) => format!("{} and {warnings} elsewhere", plural(errors, "error")),
        };
        let Some(file) = &review.included else {
            let is_told = review.elsewhere > 0 && review.patterns.is_some();
            return is_told.then(|| format!("Left out: {elsewhere}."));
        };
        let others: Vec<_> = review.other_mains.iter().map(|path| name(path)).collect();
        let others = match others[..] {
            [] => String::new(),
            _ => format!(" It is also part of `{}`: choose with `--main`.", others.join("` and `")),
        };
        Some(format!(
            "`{}` as part of `{}`: {elsewhere}.{others}",
            name(file),
            review.main.display()
        ))
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}

struct Row {
    key: String,
    patterns: usize,
    first: Span,
}

/// The skips that share a key, commonest first.
fn rows(
    skips: &[(&Diagnostic, &ReviewedFinding)],
    key: impl Fn(&Diagnostic) -> String,
) -> Vec<Row> {
    let mut groups = BTreeMap::new();
    for (found, finding) in skips {
        groups.entry(key(found)).or_insert((0, found.span())).0 += finding.cases;
    }
    let mut rows: Vec<_> =
        groups.into_iter().map(|(key, (patterns, first))| Row { key, patterns, first }).collect();
    rows.sort_by_key(|row| Reverse(row.patterns));
    rows
}

fn table(rows: &[Row], more: &str, words: impl Fn(&Row) -> String) -> String {
    let (shown, rest) = rows.split_at(rows.len().min(MOST_ROWS));
    let mut lines: Vec<_> = shown.iter().map(|row| (row.patterns, words(row))).collect();
    if !rest.is_empty() {
        lines.push((rest.iter().map(|row| row.patterns).sum(), plural(rest.len(), more)));
    }
    lines.iter().map(|(count, text)| format!("{count:>7}  {text}\n")).collect()
}
