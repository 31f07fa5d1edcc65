//! What comes before what: the order in which nodes are selected, and paths between them. In
//! LLVM, `AssignTopologicalOrder` and `hasPredecessorHelper`.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::{Dag, Label, NodeId, Type, Value};

impl Dag {
    /// Every node, with operands before their users. A selector walks it backwards.
    ///
    /// LLVM starts from the leaves and takes each node as its last operand arrives, trying the
    /// newest user first. A dump shows neither use lists nor the ages of inline leaves, so ages
    /// are taken from the labels.
    pub fn topological_order(&self) -> Vec<NodeId> {
        let age = |id: NodeId| match self[id].label {
            Some(Label::Number(number)) => number,
            _ => id.0,
        };
        let mut order: Vec<NodeId> =
            self.nodes().filter(|&id| self[id].operands.is_empty()).collect();
        order.sort_by_cached_key(|&id| match self[id].label {
            Some(_) => Some(age(id)),
            None => self.uses(id).iter().map(|at| age(at.user)).min(),
        });

        let mut waiting: Vec<usize> =
            self.slots.iter().map(|slot| slot.node.operands.len()).collect();
        let mut done = 0;
        while let Some(&id) = order.get(done) {
            done += 1;
            let before = order.len();
            for at in self.uses(id) {
                waiting[at.user.index()] -= 1;
                if waiting[at.user.index()] == 0 {
                    order.push(at.user);
                }
            }
            order[before..].sort_unstable_by_key(|&user| Reverse(age(user)));
        }
        order
    }

    /// Lists the nodes in [topological order](Self::topological_order) from now on, and returns
    /// it. LLVM does this before it selects, which shapes the dump that it prints afterwards.
    pub fn sort_topologically(&mut self) -> Vec<NodeId> {
        let order = self.topological_order();
        for (place, &id) in (0..).zip(&order) {
            self.reposition(id, None);
            self.set_order_id(id, place);
        }
        order
    }

    /// A path along operand edges from one of `from` down to `to`, both ends included, that
    /// touches none of `avoiding`. If `to` is among `from`, the path is that one node.
    ///
    /// It searches down from one end and up from the other by turns, and only among nodes whose
    /// height lies between them, so the cost is that of the smaller neighbourhood.
    pub fn path(&self, from: &[NodeId], to: NodeId, avoiding: &[NodeId]) -> Option<Vec<NodeId>> {
        let height = |id: NodeId| self.slots[id.index()].height;
        let starts: Vec<NodeId> =
            from.iter().copied().filter(|id| !avoiding.contains(id)).collect();
        if starts.contains(&to) {
            return Some(vec![to]);
        }
        let heights = height(to)..=starts.iter().map(|&id| height(id)).max()?;
        let allowed = |id| id == to || (heights.contains(&height(id)) && !avoiding.contains(&id));

        let (mut down, mut up) = (Search::new(&starts), Search::new(&[to]));
        let operand = |id: NodeId, n: usize| self[id].operands.get(n).map(|value| value.node);
        let user = |id: NodeId, n: usize| self.uses(id).get(n).map(|at| at.user);
        let meeting = loop {
            if let ControlFlow::Break(end) = down.step(operand, allowed, &up) {
                break end?;
            }
            if let ControlFlow::Break(end) = up.step(user, allowed, &down) {
                break end?;
            }
        };
        let mut path: Vec<NodeId> = down.trail(meeting).collect();
        path.reverse();
        path.extend(up.trail(meeting).skip(1));
        Some(path)
    }

    // ANCHOR: cycle
    /// A path from the match to `folded` that does not go through `user`. Folding would turn it into
    /// a cycle: the nodes on it come after `folded`, and before the instruction that it is part of.
    pub fn other_way_down(
        &self,
        root: NodeId,
        user: NodeId,
        folded: NodeId,
        ignores_chains: bool,
    ) -> Option<Vec<NodeId>> {
        if self.uses(folded).iter().all(|at| at.user == user) {
            return None;
        }
        // Nodes that are glued together are scheduled as one, so the match reaches up to the last.
        let glued = std::iter::successors(Some(root), |&node| self.glued_user(node));
        let top = glued.take(self.id_limit()).last()?;
        // The match's own chains are looked at when they are merged. Those of a glued user are not.
        let ignores_chains = ignores_chains && top == root;
        let counts = |value: &&Value| !ignores_chains || self.type_of(**value) != Type::CHAIN;
        [user, top].into_iter().find_map(|start| {
            let operands = self[start].operands.iter().filter(counts).map(|value| value.node);
            let others: Vec<NodeId> = operands.filter(|&node| node != folded).collect();
            let path = self.path(&others, folded, &[user])?;
            Some([start].into_iter().chain(path).collect())
        })
    }
    // ANCHOR_END: cycle

    /// The node that uses the glue which `node` makes.
    pub fn glued_user(&self, node: NodeId) -> Option<NodeId> {
        let glue = self[node].result_of_type(Type::GLUE)?;
        self.uses_of(node.value(glue)).next().map(|at| at.user)
    }
}

/// A breadth-first search that can be advanced one edge at a time.
struct Search {
    came_from: FxHashMap<NodeId, Option<NodeId>>,
    /// Nodes whose edges are still to be followed, each with the number of the next one.
    frontier: VecDeque<(NodeId, usize)>,
}

impl Search {
    fn new(starts: &[NodeId]) -> Search {
        Search {
            came_from: starts.iter().map(|&id| (id, None)).collect(),
            frontier: starts.iter().map(|&id| (id, 0)).collect(),
        }
    }

    /// Follows one edge. It breaks with the node at which it met `other`, or with nothing when it
    /// has run out of edges.
    fn step(
        &mut self,
        neighbour: impl Fn(NodeId, usize) -> Option<NodeId>,
        allowed: impl Fn(NodeId) -> bool,
        other: &Search,
    ) -> ControlFlow<Option<NodeId>> {
        let Some((id, edge)) = self.frontier.pop_front() else { return ControlFlow::Break(None) };
        let Some(next) = neighbour(id, edge) else { return ControlFlow::Continue(()) };
        self.frontier.push_front((id, edge + 1));
        if allowed(next) && !self.came_from.contains_key(&next) {
            self.came_from.insert(next, Some(id));
            self.frontier.push_back((next, 0));
            if other.came_from.contains_key(&next) {
                return ControlFlow::Break(Some(next));
            }
        }
        ControlFlow::Continue(())
    }

    /// The way back from `id` to where the search began.
    fn trail(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |id| self.came_from[id])
    }
}
