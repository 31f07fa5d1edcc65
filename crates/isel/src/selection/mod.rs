//! Selects the blocks of a dump and records each decision. `why` starts from the same context.

mod answer;
pub(crate) mod assumptions;
mod block;
mod compiled;
#[cfg(not(target_family = "wasm"))]
mod contested;
mod context;
mod digits;
mod dump;
mod errors;
pub(crate) mod other_target;
mod preprocessing;

use isel_patterns::{Kind, Pattern};
use isel_source::glob_matches;

pub use answer::{
    BlockPass, CompilerSelection, CoveredNode, Detail, NodeDecision, SelectedBlock, SelectedBy,
    Selection, TracedAttempt, Undecided,
};
pub(crate) use block::{gives_the_same, select_blocks, select_one};
pub(crate) use context::{SelectionContext, Subject, unknown};
pub(crate) use dump::ParsedDump;
pub(crate) use errors::is_about_unselected_nodes;

/// The backend's hand-written function that is given each node first.
pub(crate) fn own_selector(is_mir: bool) -> &'static str {
    if is_mir { "select()" } else { "Select()" }
}

/// The outermost instruction of a pattern's result.
pub(crate) fn outermost<'a>(pattern: Pattern<'a>) -> Option<&'a str> {
    match pattern.result().kind() {
        Kind::Instruction(instruction) => Some(instruction.record.name()),
        _ => None,
    }
}

/// Whether a pattern's result has, at any depth, an instruction whose name fits `glob`.
pub(crate) fn yields(pattern: Pattern<'_>, glob: &str) -> bool {
    pattern.result().walk().any(
        |part| matches!(part.kind(), Kind::Instruction(it) if glob_matches(glob, it.record.name())),
    )
}
