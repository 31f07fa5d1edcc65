//! What some edits did to a DAG, in a form that can be compared with what others did.
//!
//! Two runs of the same C++ make different ids for the same new nodes, perhaps in another order,
//! and may leave different nodes unused. So new nodes are numbered as they are reached from what
//! matters: the values that were returned, the root, and the old nodes that changed.

use rustc_hash::FxHashMap;

use crate::checkpoint::Change;
use crate::{Checkpoint, Dag, Flags, NodeId, Opcode, Payload, Type, Value};

/// The outcome of the edits since a [`Checkpoint`]: see [`Dag::effects`].
#[derive(Clone, Debug, PartialEq)]
pub struct Effects {
    returned: Vec<Edge>,
    root: Option<Edge>,
    /// What each old node that was touched is now. `None` if it is deleted.
    changed: Vec<(NodeId, Option<Content>)>,
    added: Vec<Content>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Edge {
    Old(Value),
    /// An index into [`Effects::added`], and a result.
    New(usize, u32),
}

#[derive(Clone, Debug, PartialEq)]
struct Content {
    opcode: Opcode,
    types: Vec<Type>,
    operands: Vec<Edge>,
    payload: Payload,
    flags: Flags,
}

struct Numbering<'d> {
    dag: &'d Dag,
    first_new: usize,
    reached: Vec<NodeId>,
    numbers: FxHashMap<NodeId, usize>,
}

impl Numbering<'_> {
    fn edge(&mut self, value: Value) -> Edge {
        if value.node.index() < self.first_new {
            return Edge::Old(value);
        }
        let number = *self.numbers.entry(value.node).or_insert_with(|| {
            self.reached.push(value.node);
            self.reached.len() - 1
        });
        Edge::New(number, value.result)
    }

    fn content(&mut self, id: NodeId) -> Content {
        let node = &self.dag[id];
        Content {
            opcode: node.opcode.clone(),
            types: node.types.to_vec(),
            operands: node.operands.iter().map(|&value| self.edge(value)).collect(),
            payload: node.payload.clone(),
            flags: node.flags,
        }
    }
}

impl Dag {
    /// The nodes that are older than `checkpoint`, and have been changed or deleted since.
    pub fn changed_since(&self, checkpoint: &Checkpoint) -> Vec<NodeId> {
        let changes = self.journal.changes[checkpoint.changes..].iter();
        let touched = changes.filter_map(|change| match *change {
            Change::Operand(at, _) => Some(at.user),
            Change::Node(id, _) | Change::Flags(id, _) | Change::Deleted(id) => Some(id),
            _ => None,
        });
        let mut touched: Vec<_> = touched.filter(|id| id.index() < checkpoint.nodes).collect();
        touched.sort_unstable();
        touched.dedup();
        touched
    }

    /// Whether anything has happened since a [moment](Self::moment), beyond the making of leaves.
    pub fn is_edited_since(&self, moment: usize) -> bool {
        let is_edit = |change: &Change| !matches!(change, Change::Shared(_) | Change::OrderId(..));
        self.journal.changes.iter().skip(moment).any(is_edit)
    }

    /// What was done since `checkpoint` by code that returned `returned`. If two ways from the same
    /// state have equal effects, it does not matter which was taken.
    pub fn effects(&self, checkpoint: &Checkpoint, returned: &[Value]) -> Effects {
        let touched = self.changed_since(checkpoint);
        let (reached, numbers) = Default::default();
        let mut new = Numbering { dag: self, first_new: checkpoint.nodes, reached, numbers };
        let returned = returned.iter().map(|&value| new.edge(value)).collect();
        let root = self.root.map(|root| new.edge(root));
        let now = |id| (id, (!self.is_deleted(id)).then(|| new.content(id)));
        let changed = touched.into_iter().map(now).collect();
        let mut added = Vec::new();
        while let Some(&id) = new.reached.get(added.len()) {
            added.push(new.content(id));
        }
        Effects { returned, root, changed, added }
    }
}
