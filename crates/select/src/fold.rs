//! Whether a node with a chain, such as a load, may become part of its user's instruction.
//!
//! A node without a chain always may: if something else needs its value, it is computed twice.
//! A load must happen once, and at one point in time. This is LLVM's `IsLegalToFold`.
//!
//! ```text
//! t3 = load t0, …   t4 = load t3:1, …   t5 = sub t4, t3
//!
//! t3 cannot be folded into t5: the instruction would need t4, and t4 must wait for t3
//! ```

use isel_dag::{Dag, NodeId, Type, Value};
use isel_matcher::{Action, Step};

use crate::matching::Match;
use crate::{Obstacle, Reason};

impl<'a> Match<'_, 'a> {
    pub(crate) fn check_folds(&mut self) {
        for (at, step) in self.steps(|action| matches!(action, Action::CheckFoldableChainNode)) {
            match self.selector.hooks.is_optimizing() {
                true => self.check_fold(at, step),
                false => self.fail(at, step, Reason::Fold(Obstacle::Unoptimized)),
            }
            if self.is_over() {
                return;
            }
        }
    }

    fn check_fold(&mut self, at: usize, step: Step<'a>) {
        let parent = self.places[at].parent.expect("the root is not folded");
        let (value, user) = (self.places[at].value, self.places[parent].value.node);
        let root = self.attempt.root;

        // A node on the way down that has another user stays, and keeps the load alive.
        let mut between = parent;
        while let Some(above) = self.places[between].parent {
            let value = self.places[between].value;
            if !self.has_one_use(value, data_uses(self.dag, value.node)) {
                return self.fail(at, step, Reason::Fold(Obstacle::Shared(value)));
            }
            between = above;
        }
        if !self.has_one_use(value, self.dag.use_count(value)) {
            return self.fail(at, step, Reason::Fold(Obstacle::Shared(value)));
        }
        if let Some(path) = self.dag.other_way_down(root, user, value.node, true) {
            return self.fail(at, step, Reason::Fold(Obstacle::Cycle(path)));
        }
        if let Some(answer) = self.selector.hooks.is_profitable_to_fold(self.dag, value, user, root)
        {
            self.note((at, step), answer, |evidence| {
                Reason::Fold(Obstacle::Unprofitable(evidence))
            });
        }
    }

    /// Whether `seen` uses may be all. A fragment shows only the users that lie inside it.
    pub(crate) fn has_one_use(&mut self, value: Value, seen: usize) -> bool {
        if seen <= 1 && self.dag.is_fragment {
            self.not_shown("other users", value.node);
        }
        seen <= 1
    }
}

/// How many uses the node has, chains aside.
fn data_uses(dag: &Dag, node: NodeId) -> usize {
    let results = (0..).zip(&dag[node].types).filter(|(_, ty)| **ty != Type::CHAIN);
    results.map(|(result, _)| dag.use_count(node.value(result))).sum()
}
