//! The nodes that have a turn only if the working choice at an undecided node is right.

use isel_dag::{Dag, NodeId, Type};
use isel_patterns::Kind;
use isel_select::{Attempt, Decision};
use rustc_hash::FxHashSet;

use super::NodeDecision;

#[derive(Default)]
pub(super) struct Contested(FxHashSet<NodeId>);

impl Contested {
    /// Takes each decision of a block in turn, before it is applied.
    pub fn visit(&mut self, dag: &Dag, decision: &Decision<'_>, made: &mut NodeDecision) {
        made.may_be_covered = self.0.contains(&decision.node);
        if made.undecided.is_none() {
            return;
        }
        let operands = |id: NodeId| {
            let values = dag[id].operands.iter().filter(|&&it| dag.type_of(it) != Type::CHAIN);
            values.map(|it| it.node)
        };
        let contenders = decision.contenders();
        let has_complex = |it: &Attempt<'_>| {
            it.pattern.source().walk().any(|part| matches!(part.kind(), Kind::Complex(_)))
        };
        let mut pending = Vec::new();
        // How far down C++ reaches is not known.
        if contenders.is_empty() || contenders.iter().any(has_complex) {
            pending.extend(operands(decision.node));
        } else if contenders.len() > 1 {
            for &id in contenders.iter().flat_map(|it| &it.covers).chain([&decision.node]) {
                let is_disputed = contenders.iter().any(|it| !it.covers.contains(&id));
                pending.extend((is_disputed && id != decision.node).then_some(id));
                // A pattern may take in a constant without lying on it.
                pending.extend(operands(id).filter(|&it| dag[it].operands.is_empty()));
            }
        }
        // A node that only one choice leaves may, in its own turn, cover those below it.
        while let Some(id) = pending.pop() {
            if self.0.insert(id) {
                pending.extend(operands(id));
            }
        }
    }
}
