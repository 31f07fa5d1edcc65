//! The checks on an answer's patterns. A dump tries a pattern on one shape and one constant, and
//! `verify` on all that it accepts.

use std::collections::BTreeSet;
use std::path::PathBuf;

use isel::Style;
use isel::patterns::{Kind, Pattern};
use isel::source::Label;
use isel::workspace::{Hardware, LoadedBackend, VerifyOptions, VerifyOutcome};

use crate::answer::{Answer, Judged, Meant};
use crate::{hardware, shape};

/// What goes without saying in an exercise about code.
pub const GOAL: &str = "your patterns compute what they match";

/// The warnings that mean wrong code, and not just a pattern that is never used.
const WRONG_CODE: [&str; 7] = [
    "argument-kind",
    "bad-subregister",
    "chain-dropped",
    "fixed-result",
    "ignored-condition",
    "matches-everything",
    "result-count",
];

/// Verifies each pattern that is not in one of the exercise's own files.
pub fn verify(answer: &mut Answer<'_>, meant: Result<&Meant, &String>) -> Judged {
    answer.no_warnings(&WRONG_CODE)?;
    let Meant { texts, hardware, .. } = meant?;
    let options = VerifyOptions {
        only_meanings: Some(texts.clone()),
        skipped_files: answer.rubric.files.keys().map(PathBuf::from).collect(),
        ..VerifyOptions::default()
    };
    let mut report = answer.workspace.verify(&answer.file, &options);
    let Some(verification) = report.value.take().filter(|_| !report.has_errors()) else {
        // One fault is enough to read, and what `ADD` computes is no news.
        report.diagnostics.retain(|found| found.is_error());
        report.diagnostics.truncate(1);
        let is_shared = |label: &Label| {
            report.map.file(label.span).is_some_and(|it| it.path().as_os_str() == hardware::SHARED)
        };
        report.diagnostics.iter_mut().for_each(|it| it.related.retain(|label| !is_shared(label)));
        return Err(report.render_diagnostics(Style::Plain));
    };

    let (mut compared, mut notes) = (0, BTreeSet::new());
    for verified in &verification.patterns {
        let pattern = verification.backend.pattern(verified.pattern);
        let place = report.map.location(verified.span).map(|it| it.short()).unwrap_or_default();
        match (&verified.outcome, foreign_instruction(pattern, hardware)) {
            (VerifyOutcome::Proved { .. } | VerifyOutcome::Tested { .. }, _) => compared += 1,
            (_, Some(name)) => {
                notes.insert(format!("`{name}` is no part of this exercise, so the pattern at {place} was not checked."));
            }
            (VerifyOutcome::NotChecked(why), _)
                if answer.patterns_run.contains(pattern.record().name()) =>
            {
                compared += 1;
                notes.insert(format!(
                    "The pattern at {place} was run only on the dumps, since {why}."
                ));
            }
            _ => return Err(verification.render_pattern(verified, &report.map)),
        }
    }
    answer.notes.extend(notes);
    if compared > 0 { Ok(()) } else { Err("there is no pattern of yours to check yet".into()) }
}

/// The instruction that a pattern is for, if the reader has added it for their own amusement. No
/// dump can be selected to it, since it cannot be run.
fn foreign_instruction<'a>(pattern: Pattern<'a>, hardware: &Hardware) -> Option<&'a str> {
    let mut instructions = pattern.result().walk().filter_map(|node| match node.kind() {
        Kind::Instruction(it) => Some(it.record),
        _ => None,
    });
    let only = instructions.next().filter(|_| instructions.next().is_none())?;
    let is_known = hardware.knows(only.name()) || only.string("Namespace") == Some("TargetOpcode");
    (!is_known).then(|| only.name())
}

fn yielding<'b>(backend: &'b LoadedBackend, instruction: &str) -> Judged<Vec<Pattern<'b>>> {
    let mut patterns = backend.listed_patterns();
    patterns.retain(|pattern| {
        pattern.result().walk().any(|node| node.record().is_some_and(|it| it.name() == instruction))
    });
    if patterns.is_empty() { Err(format!("no pattern yields {instruction}")) } else { Ok(patterns) }
}

pub fn has_shape(backend: &LoadedBackend, instruction: &str, wanted: &str) -> Judged {
    let patterns = yielding(backend, instruction)?;
    let sources: Vec<_> = patterns.iter().map(|pattern| shape::of(pattern.source())).collect();
    match sources.iter().any(|source| shape::same(source, wanted)) {
        true => Ok(()),
        false => Err(format!("{instruction} matches only {}", sources.join(" and "))),
    }
}

/// The commuted forms of a record, and its copies for each mode, are one pattern to its author.
pub fn is_one(backend: &LoadedBackend, instruction: &str) -> Judged {
    let patterns = yielding(backend, instruction)?;
    match patterns.iter().map(|it| it.record().name()).collect::<BTreeSet<_>>().len() {
        1 => Ok(()),
        count => Err(format!("{count} patterns yield {instruction}")),
    }
}
