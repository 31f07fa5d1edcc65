//! Floats of which a dump shows only seven digits.
//!
//! `1.000000e+00` is taken at its word, with a note if its neighbours would be selected otherwise.
//! But `1.000000e-01` is no `f32` at all, so which one is meant is a guess. A decision that turns on
//! that guess is undecided.

use isel_dag::{Dag, Float, NodeId, Payload};
use isel_select::Walk;

use super::{SelectionContext, compiled, preprocessing};

/// Whether a float is just the number that its seven digits spell.
fn is_exact(float: Float) -> bool {
    let digits = format!("{:.40e}", float.value());
    digits
        .split('e')
        .next()
        .and_then(|it| it.trim_start_matches('-').get(8..))
        .is_none_or(|rest| rest.bytes().all(|it| it == b'0'))
}

/// The constants of a block whose unknown digits change what `walk` has selected for it.
pub(super) fn that_matter(
    context: &SelectionContext<'_>,
    block: usize,
    walk: &dyn Walk<'_>,
) -> Vec<NodeId> {
    let (dag, record) = (&context.blocks[block], context.dump.records[block].block.as_ref());
    let lookalike = |id: NodeId| match dag[id].payload {
        Payload::Float(float) if !is_exact(float) => {
            Some((id, float.lookalikes(dag[id].types[0]).next()?))
        }
        _ => None,
    };
    let guessed: Vec<_> = dag.nodes().filter_map(lookalike).collect();
    if guessed.is_empty() || context.rules.is_some() || record.is_some_and(|it| it.has_exact_floats)
    {
        return vec![];
    }
    let mut other = Dag::clone(dag);
    guessed.iter().for_each(|&(id, float)| other.set_payload(id, Payload::Float(float)));
    let mut other =
        context.walk_of(block, other, preprocessing::said(context, block) == Some(true));
    while let Some(node) = other.next_node() {
        let decision = other.decide(node);
        other.apply(&decision);
    }
    if compiled::are_alike(other.dag(), walk.dag()) {
        vec![]
    } else {
        guessed.into_iter().map(|it| it.0).collect()
    }
}
