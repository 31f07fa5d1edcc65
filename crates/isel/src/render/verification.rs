//! One pattern's verdict, with the values that show a counterexample.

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
            VerifyOutcome::NoneIn(inputs) => format!("none in {}", plural(*inputs, "input")),
            VerifyOutcome::GivesMeaning => {
                "taken as the meaning: there is nothing to compare it with".to_owned()
            }
            VerifyOutcome::NotChecked(reason) => format!("not checked: {reason}"),
        };
        let (source, result) = (pattern.source().brief(), pattern.result().brief());
        format!("{place}: {source} => {result}{mode}\n  {outcome}\n")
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
