//! The diagnostics of a load, in the protocol's terms.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use isel::source::{Diagnostic, Label, Severity};
use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString};

use super::files::{Files, is_in_prelude};
use super::places::{LoadedText, Places};

pub type ByFile = BTreeMap<PathBuf, Vec<lsp_types::Diagnostic>>;

/// Diagnostics, and the text that they are about.
pub struct Findings {
    pub loaded: Arc<LoadedText>,
    pub all: Vec<Finding>,
}

pub struct Finding {
    pub diagnostic: Diagnostic,
    /// Whether a check of the file that it is in, without the others' patterns, looks for it too.
    pub is_found_in_part: bool,
}

impl Findings {
    /// Drops what a check of `part` alone has just looked for again.
    pub fn forget(&mut self, part: &Path) {
        self.all.retain(|it| {
            let path = blame(&it.diagnostic, &self.loaded).map(|(_, path)| path);
            !(it.is_found_in_part && path == Some(part))
        });
    }

    /// One that has no place goes at the start of `main`.
    pub fn add_to(&self, into: &mut ByFile, main: &Path, files: &Files) {
        let mut places = Places::new(&self.loaded, files);
        let shown = self.all.iter().flat_map(|Finding { diagnostic: found, .. }| {
            shown_at(found, &self.loaded).into_iter().map(move |place| (found, place))
        });
        for (found, place) in shown {
            let (blamed, path) = place.unzip();
            let path = path.unwrap_or(main);
            let related =
                labels(found).filter(|&label| Some(label) != blamed).filter_map(|label| {
                    let message =
                        if label.text.is_empty() { "here" } else { &label.text }.to_owned();
                    Some(DiagnosticRelatedInformation {
                        location: places.location(label.span)?,
                        message,
                    })
                });
            let related_information = Some(related.collect());
            let location = blamed.and_then(|label| places.location(label.span));
            let new = lsp_types::Diagnostic {
                range: location.map(|it| it.range).unwrap_or_default(),
                severity: Some(severity(found.severity)),
                code: (!found.code.is_empty()).then(|| NumberOrString::String(found.code.into())),
                source: Some("isel".into()),
                message: message(found, blamed),
                related_information,
                ..Default::default()
            };
            let list = into.entry(path.to_owned()).or_default();
            // Two backends may share a file, and two checks a finding.
            if !list.iter().any(|old| old.range == new.range && old.message == new.message) {
                list.push(new);
            }
        }
    }
}

fn labels(found: &Diagnostic) -> impl Iterator<Item = &Label> {
    found.primary.iter().chain(&found.related)
}

/// Nobody can repair the prelude, so the blame goes to the nearest line of the user's.
fn blame<'a>(found: &'a Diagnostic, loaded: &'a LoadedText) -> Option<(&'a Label, &'a Path)> {
    let mut placed = labels(found).filter_map(|label| Some((label, loaded.path(label.span)?)));
    placed.find(|(_, path)| !is_in_prelude(path))
}

/// What one file leaves unfinished is noticed in the next, so a syntax error is shown in each.
fn shown_at<'a>(
    found: &'a Diagnostic,
    loaded: &'a LoadedText,
) -> Vec<Option<(&'a Label, &'a Path)>> {
    let mut all = vec![blame(found, loaded)];
    for label in found.related.iter().filter(|_| found.code == "syntax") {
        if let Some(path) = loaded.path(label.span)
            && !is_in_prelude(path)
            && all.iter().flatten().all(|it| it.1 != path)
        {
            all.push(Some((label, path)));
        }
    }
    all
}

fn severity(severity: Severity) -> DiagnosticSeverity {
    match severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Note => DiagnosticSeverity::INFORMATION,
    }
}

/// The protocol has one text for what a terminal shows above, beside and below the line.
fn message(found: &Diagnostic, blamed: Option<&Label>) -> String {
    let mut lines = vec![found.message.clone()];
    lines.extend(blamed.map(|label| label.text.clone()).filter(|text| !text.is_empty()));
    lines.extend(found.notes.iter().map(|note| format!("note: {note}")));
    lines.extend(found.help.iter().map(|help| format!("help: {help}")));
    lines.join("\n")
}
