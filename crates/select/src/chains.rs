//! Finds the one place in time for an instruction that stands for several chained nodes.
//!
//! It must come after all that any of them came after. That is impossible if one of those things
//! itself comes after another node of the match. This is LLVM's `HandleMergeInputChains`.
//!
//! ```text
//! t3 = load t0, …   t4 = store t0, …   t5 = TokenFactor t3:1, t4   t7 = store t5, …
//!
//! a match of t7 and t3 comes after t4 and t0: t5 is opened, and t3 is dropped from it
//! ```

use isel_dag::{Dag, Isd, NodeId, Type, Value};
use isel_matcher::{Action, Step};
use isel_patterns::Kind;
use rustc_hash::FxHashSet;

use crate::matching::Match;
use crate::{Obstacle, Reason};

impl Match<'_, '_> {
    /// The values with a chain that the instruction takes over, each with its place.
    pub(crate) fn chained(&self) -> Vec<(usize, Value)> {
        let operators = self.fitting_places().into_iter().filter_map(|at| {
            let is_operator = matches!(self.places[at].part.kind(), Kind::Operator(_));
            is_operator.then_some((at, self.places[at].value))
        });
        // A `ComplexPattern` with a chain gives back the node that it folded, last.
        let folded = self.outputs.iter().filter_map(|(at, outputs)| Some((*at, *outputs.last()?)));
        let is_chained = |&(at, value): &(usize, Value)| {
            self.places[at].part.properties().has_chain && !self.dag[value.node].operands.is_empty()
        };
        operators.chain(folded).filter(is_chained).collect()
    }

    pub(crate) fn merge_chains(&mut self) {
        let is_fold = |failure: &crate::Failure<'_>| matches!(failure.reason, Reason::Fold(_));
        if self.attempt.failures.iter().any(is_fold) {
            return;
        }
        let (root, chained) = (self.attempt.root, self.chained());
        for &(at, value) in chained.iter().filter(|(_, value)| value.node != root) {
            if !self.has_one_use(value, self.dag.use_count(value)) {
                return self.forbid(at, Obstacle::Shared(value));
            }
        }

        let nodes: Vec<NodeId> = chained.iter().map(|(_, value)| value.node).collect();
        self.input_chains = input_chains(self.dag, &nodes);
        let before: Vec<NodeId> = self.input_chains.iter().map(|chain| chain.node).collect();
        for &(at, value) in chained.iter().filter(|_| nodes.len() > 1) {
            if let Some(path) = self.dag.path(&before, value.node, &[]) {
                let path = self.starting_in_match(&nodes, path);
                return self.forbid(at, Obstacle::Cycle(path));
            }
        }

        // LLVM skips this for the operands of a variadic root, and would build the cycle.
        for &(at, value) in
            chained.iter().filter(|&&(at, _)| self.places[at].parent == Some(0)).collect::<Vec<_>>()
        {
            if let Some(path) = self.dag.other_way_down(root, root, value.node, true) {
                return self.forbid(at, Obstacle::Cycle(path));
            }
        }
    }

    fn forbid(&mut self, at: usize, obstacle: Obstacle) {
        let step = Step { origin: self.places[at].part, action: Action::EmitMergeInputChains };
        self.fail(at, step, Reason::Fold(obstacle));
    }

    /// Extends a path that starts at an input chain, so that it starts at the node that has it.
    fn starting_in_match(&self, nodes: &[NodeId], path: Vec<NodeId>) -> Vec<NodeId> {
        let mut whole =
            self.dag.path(nodes, path[0], &[]).expect("an input chain is below the match");
        whole.pop();
        whole.extend(path);
        whole
    }
}

/// What `nodes` come after, other than each other.
fn input_chains(dag: &Dag, nodes: &[NodeId]) -> Vec<Value> {
    let mut pending: Vec<Value> = nodes.iter().map(|&node| dag[node].operands[0]).collect();
    if nodes.len() == 1 {
        return pending;
    }
    let mut seen: FxHashSet<NodeId> = nodes.iter().copied().collect();
    let mut inputs = Vec::new();
    while let Some(chain) = pending.pop() {
        let node = &dag[chain.node];
        if dag.type_of(chain) != Type::CHAIN || node.is(Isd::EntryToken) || !seen.insert(chain.node)
        {
            continue;
        }
        // A `TokenFactor` only bundles chains, and one of those may be a node of the match.
        match node.is(Isd::TokenFactor) {
            true => pending.extend(node.operands.iter().rev()),
            false => inputs.push(chain),
        }
    }
    inputs
}
