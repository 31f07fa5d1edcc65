//! Whether a node with a chain, such as a load, may become part of its user's instruction.
//!
//! A node without a chain always may: if something else needs its value, it is computed twice.
//! A load must happen once, and at one point in time.

use isel_dag::{Dag, NodeId, Type, Value};
use isel_patterns::{Kind, Node};

use crate::matcher::Match;
use crate::{Obstacle, Reason};

impl Match<'_, '_> {
    pub(crate) fn check_folds(&mut self) {
        for at in self.fitting_places() {
            let place = self.places[at];
            let is_operator = matches!(place.part.kind(), Kind::Operator(_));
            if let Some(parent) = place.parent
                && is_operator
                && place.part.properties().has_chain
                && (parent != 0 || has_other_inputs(self.places[0].part))
            {
                self.check_fold(at, parent);
            }
            if self.is_over() {
                return;
            }
        }
    }

    // ANCHOR: fold
    fn check_fold(&mut self, at: usize, parent: usize) {
        let (value, user) = (self.places[at].value, self.places[parent].value.node);
        let root = self.attempt.root;
        let forbid = |obstacle| Reason::Fold { obstacle, on_merging: false };

        // A node on the way down that has another user stays, and keeps the load alive.
        let mut between = parent;
        while let Some(above) = self.places[between].parent {
            let value = self.places[between].value;
            if !self.has_one_use(value, data_uses(self.dag, value.node)) {
                return self.fail(at, forbid(Obstacle::Shared(value)));
            }
            between = above;
        }
        if !self.has_one_use(value, self.dag.use_count(value)) {
            return self.fail(at, forbid(Obstacle::Shared(value)));
        }
        if let Some(path) = other_way_down(self.dag, root, user, value.node) {
            return self.fail(at, forbid(Obstacle::Cycle(path)));
        }
        if let Some(answer) = self.selector.hooks.is_profitable_to_fold(self.dag, value, user, root)
        {
            self.note(at, answer, |evidence| forbid(Obstacle::Unprofitable(evidence)));
        }
    }
    // ANCHOR_END: fold

    /// Whether `seen` uses may be all. A fragment shows only the users that lie inside it.
    pub(crate) fn has_one_use(&mut self, value: Value, seen: usize) -> bool {
        if seen <= 1 && self.dag.is_fragment {
            self.not_shown("other users", value.node);
        }
        seen <= 1
    }
}

/// Whether the root has a second way down. If not, LLVM leaves the checks on its operand to the
/// merging of chains. It counts the operands of the type profile, so a variadic root has none.
fn has_other_inputs(root: Node<'_>) -> bool {
    let Kind::Operator(node) = root.kind() else { return true };
    let properties = node.properties;
    root.intrinsic().is_some()
        || node.operands.is_some_and(|count| count > 1)
        || properties.has_chain
        || properties.in_glue
        || properties.opt_in_glue
}

/// How many uses the node has, chains aside.
fn data_uses(dag: &Dag, node: NodeId) -> usize {
    let results = (0..).zip(&dag[node].types).filter(|(_, ty)| **ty != Type::CHAIN);
    results.map(|(result, _)| dag.use_count(node.value(result))).sum()
}

// ANCHOR: cycle
/// A path from the match to `folded` that does not go through `user`. Folding would turn it into
/// a cycle: the nodes on it come after `folded`, and before the instruction that it is part of.
pub(crate) fn other_way_down(
    dag: &Dag,
    root: NodeId,
    user: NodeId,
    folded: NodeId,
) -> Option<Vec<NodeId>> {
    if dag.uses(folded).iter().all(|at| at.user == user) {
        return None;
    }
    // Nodes that are glued together are scheduled as one, so the match reaches up to the last.
    let top = std::iter::successors(Some(root), |&node| glued_user(dag, node)).last()?;
    // The match's own chains are looked at when they are merged. Those of a glued user are not.
    let counts = |value: &&Value| top != root || dag.type_of(**value) != Type::CHAIN;
    [user, top].into_iter().find_map(|start| {
        let operands = dag[start].operands.iter().filter(counts).map(|value| value.node);
        let others: Vec<NodeId> = operands.filter(|&node| node != folded).collect();
        let path = dag.path(&others, folded, &[user])?;
        Some([start].into_iter().chain(path).collect())
    })
}
// ANCHOR_END: cycle

fn glued_user(dag: &Dag, node: NodeId) -> Option<NodeId> {
    let glue = dag[node].result_of_type(Type::GLUE)?;
    dag.uses_of(node.value(glue)).next().map(|at| at.user)
}
