//! Whether a block has been through the backend's `PreprocessISelDAG`, if its dump does not say.
//!
//! A debug log prints a DAG before that pass and a debugger after it, under the same heading. To run
//! the pass twice could be wrong, and so could not to run it. So where it changes a block, both are tried:
//!
//! | selected as it stands | the pass, run on its own result | verdict |
//! |---|---|---|
//! | gives the same, or cannot be | | it makes no difference, or the block is from before |
//! | gives another | changes nothing | it is taken to be from before, and a note says so |
//! | gives another | changes it again | undecided |

use isel_dag::Dag;
use isel_hooks::Phase;
use isel_select::{Outcome, Walk};

use super::{SelectionContext, compiled};

/// What `--assume` calls it.
pub(super) const NAME: &str = "isPreprocessed";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Settled,
    Assumed,
    Undecided,
}

/// What the user or the recording says.
pub(super) fn said(context: &SelectionContext<'_>, block: usize) -> Option<bool> {
    let assumed = context.options.assume.iter().rfind(|it| it.0 == NAME).map(|it| it.1);
    assumed.or(context.dump.records[block].block.as_ref().map(|it| it.is_preprocessed))
}

fn changes(walk: &dyn Walk<'_>) -> bool {
    walk.phases().iter().any(|it| it.phase == Phase::Preprocess && !it.changed.is_empty())
}

/// `walk` has taken the block to be from before the pass, and has come to its end.
pub(super) fn verdict(
    context: &SelectionContext<'_>,
    block: usize,
    walk: &dyn Walk<'_>,
) -> Verdict {
    if said(context, block).is_some() || !changes(walk) {
        return Verdict::Settled;
    }
    let mut other = context.walk_of(block, Dag::clone(&context.blocks[block]), true);
    while let Some(node) = other.next_node() {
        let decision = other.decide(node);
        if matches!(decision.outcome, Outcome::NoMatch) {
            return Verdict::Settled;
        }
        other.apply(&decision);
    }
    if compiled::are_alike(other.dag(), walk.dag()) {
        return Verdict::Settled;
    }
    let once = context.walk(block).into_result();
    if changes(&*context.walk_of(block, once, false)) {
        Verdict::Undecided
    } else {
        Verdict::Assumed
    }
}
