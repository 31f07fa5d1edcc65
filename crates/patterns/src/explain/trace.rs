//! Replays the log of one record, step by step.

use isel_tablegen::Record;

use super::{InferenceStep, Log, Why};
use crate::builder::{BackendContext, PatternBuilder};
use crate::pipeline::Written;
use crate::print::{Printer, Style};
use crate::tree::{Id, Tree};
use crate::types::{Memo, Types};

/// How the types of one record's pattern were inferred.
#[non_exhaustive]
pub struct TypeTrace {
    /// The trees before anything is known, and then after each constraint that changed them.
    pub steps: Vec<TypeStep>,
}

/// One step of a [`TypeTrace`].
#[non_exhaustive]
pub struct TypeStep {
    /// The constraint that was applied, as a sentence. Empty for the start.
    pub reason: String,
    /// The alternatives of the source that changed, as LLVM would print them.
    pub sources: Vec<String>,
    /// The result, if it changed.
    pub result: Option<String>,
}

impl<'r> BackendContext<'_, 'r> {
    /// `None` if `record` has no pattern, or an error that comes before inference.
    pub fn trace(self, record: Record<'r>) -> Option<TypeTrace> {
        let written = if record.is_a("Pattern") { Written::AsPat } else { Written::InInstruction };
        let mut memo = Memo::default();
        let mut builder =
            PatternBuilder { log: Some(Log::default()), ..self.builder(record, &mut memo) };
        // A contradiction is the last step of the log, and is worth seeing like any other.
        let _ = builder.pattern(written);
        builder.replay()
    }
}

impl<'r> PatternBuilder<'_, 'r> {
    fn replay(&self) -> Option<TypeTrace> {
        let log = self.log.as_ref()?;
        let (tree, sources, result) = log.start.as_ref()?;
        let mut tree = tree.clone();
        tree.cells.fill(Types::UNKNOWN);
        let print = |tree: &Tree<'r>, root: Id| {
            Printer { target: self.target, tree, style: Style::Trace, mode: None }.text(root)
        };
        let print_all = |tree: &Tree<'r>| -> Vec<String> {
            sources.iter().chain([result]).map(|&root| print(tree, root)).collect()
        };
        let mut shown = vec![String::new(); sources.len() + 1];
        let mut steps = Vec::new();
        let mut record = |reason: String, tree: &Tree<'r>| {
            let now = print_all(tree);
            let mut changed: Vec<_> = now
                .iter()
                .zip(&shown)
                .map(|(now, before)| (now != before).then(|| now.clone()))
                .collect();
            if changed.iter().any(Option::is_some) {
                let result = changed.pop().flatten();
                steps.push(TypeStep {
                    reason,
                    sources: changed.into_iter().flatten().collect(),
                    result,
                });
            }
            shown = now;
        };
        record(String::new(), &tree);
        for (index, step) in log.steps.iter().enumerate() {
            for (changed, types) in step.changes() {
                for cell in 0..tree.cells.len() {
                    if log.lineage(cell).any(|ancestor| ancestor == changed) {
                        tree.cells[cell] = types;
                    }
                }
            }
            record(self.reason(origin(log, index)), &tree);
        }
        Some(TypeTrace { steps })
    }
}

/// The step to name for step `index`: itself, unless it only handed on what another had found.
fn origin<'a, 'r>(log: &'a Log<'r>, index: usize) -> &'a InferenceStep<'r> {
    let step = &log.steps[index];
    let (Why::Carried, Some(from)) = (step.why, step.b.cell) else { return step };
    let gave = |earlier: &InferenceStep| {
        earlier.changes().any(|(cell, _)| log.lineage(from).any(|other| other == cell))
    };
    log.steps[..index].iter().rposition(gave).map_or(step, |earlier| origin(log, earlier))
}
