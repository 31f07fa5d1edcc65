//! The verdicts of `isel verify`: each by itself, and their counts.

use isel_source::{SourceMap, plural};

use crate::workspace::{Counterexample, Verification, VerifiedPattern, VerifyOutcome};

impl Verification {
    /// The lines that `isel verify` prints for one of its patterns.
    pub fn render_pattern(&self, verified: &VerifiedPattern, map: &SourceMap) -> String {
        let pattern = self.backend.pattern(verified.pattern);
        let place = map.location(verified.span).map(|place| place.short()).unwrap_or_default();
        let mode =
            pattern.mode().map_or(String::new(), |mode| format!(", in mode {}", mode.record));
        let outcome = match &verified.outcome {
            VerifyOutcome::Counterexample(found) => counterexample(found),
            VerifyOutcome::Proved { given } if given.is_empty() => "proved".to_owned(),
            VerifyOutcome::Proved { given } => format!("proved, given {}", given.join(" and ")),
            VerifyOutcome::Tested { inputs, reason } => {
                format!("tested on {}, and not proved: {reason}", plural(*inputs, "input"))
            }
            VerifyOutcome::AgreesWithSibling(inputs) => {
                format!("agrees with a sibling on {}: both may be wrong", plural(*inputs, "input"))
            }
            VerifyOutcome::GivesMeaning => {
                "taken as the meaning: there is nothing to compare it with".to_owned()
            }
            VerifyOutcome::NotChecked(reason) => format!("not checked: {reason}"),
        };
        let (source, result) = (pattern.source().brief(), pattern.result().brief());
        format!("{place}: {source} => {result}{mode}\n  {outcome}\n")
    }

    /// How many patterns got each verdict, in one line.
    pub fn summary(&self) -> String {
        let kind = |verified: &VerifiedPattern| match verified.outcome {
            VerifyOutcome::Counterexample(_) => 0,
            VerifyOutcome::Proved { .. } => 1,
            VerifyOutcome::Tested { .. } => 2,
            VerifyOutcome::AgreesWithSibling(_) => 3,
            VerifyOutcome::GivesMeaning => 4,
            VerifyOutcome::NotChecked(_) => 5,
        };
        let words = [
            "with a counterexample",
            "proved",
            "tested",
            "compared only with a sibling",
            "taken as a meaning",
            "not checked",
        ];
        let counts = words.iter().enumerate().filter_map(|(index, words)| {
            let count = self.patterns.iter().filter(|it| kind(it) == index).count();
            (count > 0).then(|| format!("{count} {words}"))
        });
        match counts.collect::<Vec<_>>().join(", ") {
            counts if counts.is_empty() => "There is no pattern to verify.".into(),
            counts => format!("{}: {counts}.", plural(self.patterns.len(), "pattern")),
        }
    }
}

fn counterexample(found: &Counterexample) -> String {
    let mut text = format!("counterexample: {}", found.diagnostic.message);
    let parts = [("with", &found.inputs), ("source", &found.source), ("result", &found.result)];
    let width = parts
        .iter()
        .flat_map(|(_, steps)| *steps)
        .map(|step| step.text.len())
        .max()
        .unwrap_or(0)
        .min(200);
    for (title, steps) in parts {
        for (index, step) in steps.iter().enumerate() {
            let title = if index == 0 { title } else { "" };
            text += &format!("\n    {title:<6}  {:<width$} = {}", step.text, step.value);
        }
    }
    text
}
