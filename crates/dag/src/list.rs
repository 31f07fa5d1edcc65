//! The order in which a DAG keeps its nodes: LLVM's `AllNodes`, and each node's `NodeId`.
//!
//! A selector walks the list from its end. A new node is added at the end, which the walk has left
//! behind, so it never has a turn unless it is [moved](Dag::reposition) in front of the walk.
//! A deleted node keeps its place and is passed over, so a walk may delete the node that it is at.

use crate::checkpoint::Change;
use crate::{Dag, NodeId};

/// A ring, in which `None` stands both before the first node and after the last.
#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    ends: Links,
    links: Vec<Links>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Links {
    previous: Option<NodeId>,
    next: Option<NodeId>,
}

impl List {
    fn at(&self, place: Option<NodeId>) -> Links {
        place.map_or(self.ends, |id| self.links[id.index()])
    }

    fn at_mut(&mut self, place: Option<NodeId>) -> &mut Links {
        match place {
            Some(id) => &mut self.links[id.index()],
            None => &mut self.ends,
        }
    }

    fn insert(&mut self, id: NodeId, next: Option<NodeId>) {
        let previous = self.at_mut(next).previous.replace(id);
        self.at_mut(previous).next = Some(id);
        self.links[id.index()] = Links { previous, next };
    }

    pub fn push(&mut self, id: NodeId) {
        self.links.push(Links::default());
        self.insert(id, None);
    }

    /// Puts `id` before `next`, and gives what came after it until now.
    pub fn move_before(&mut self, id: NodeId, next: Option<NodeId>) -> Option<NodeId> {
        let old = self.links[id.index()];
        self.at_mut(old.previous).next = old.next;
        self.at_mut(old.next).previous = old.previous;
        self.insert(id, next);
        old.next
    }
}

impl Dag {
    /// The nodes that have not been deleted, inline leaves included.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.listed_after(None), |&id| self.listed_after(Some(id)))
    }

    /// The node after `place`; after `None`, the first.
    pub fn listed_after(&self, place: Option<NodeId>) -> Option<NodeId> {
        let next = |place| self.list.at(place).next;
        std::iter::successors(next(place), |&id| next(Some(id))).find(|&id| !self.is_deleted(id))
    }

    /// The node before `place`; before `None`, the last.
    pub fn listed_before(&self, place: Option<NodeId>) -> Option<NodeId> {
        let previous = |place| self.list.at(place).previous;
        let mut earlier = std::iter::successors(previous(place), |&id| previous(Some(id)));
        earlier.find(|&id| !self.is_deleted(id))
    }

    /// `RepositionNode`: lists `id` just before `next`, or last.
    pub fn reposition(&mut self, id: NodeId, next: Option<NodeId>) {
        if next != Some(id) {
            let old = self.list.move_before(id, next);
            self.journal.note(Change::Moved(id, old));
        }
    }

    /// `SDNode::getNodeId`: its place in the topological order, or -1 if it is new or selected.
    pub fn order_id(&self, id: NodeId) -> i32 {
        self.slots[id.index()].order_id
    }

    /// `SDNode::setNodeId`.
    pub fn set_order_id(&mut self, id: NodeId, order_id: i32) {
        let old = std::mem::replace(&mut self.slots[id.index()].order_id, order_id);
        self.journal.note(Change::OrderId(id, old));
    }
}
