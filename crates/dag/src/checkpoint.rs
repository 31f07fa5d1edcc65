//! Trying edits, and taking them back. LLVM has nothing like it, since it never has to guess.
//!
//! While a [`Checkpoint`] is open, each smallest change is written in a journal, and rolling back
//! undoes them from last to first. So it costs as much as the edits did, however large the DAG:
//!
//! ```text
//! replace t2 by t9 in `t5 = add t2, t3`     Unshared(t5)  Unlinked(t5:0)  Operand(t5:0, t2)  Linked(t5:0)  Shared(t5)
//! ```
//!
//! A node that was added stays readable as a deleted one. Its id and its label are not used again,
//! so whatever was said about it in the meantime cannot come to mean another node.

use smallvec::SmallVec;

use crate::{Dag, Flags, Node, NodeId, Use, Value};

/// A state that a [`Dag`] can go back to. Give it to [`Dag::commit`] or to [`Dag::roll_back`].
#[derive(Debug)]
#[must_use]
pub struct Checkpoint {
    /// How many checkpoints were open before it.
    depth: usize,
    pub(crate) changes: usize,
    pub(crate) nodes: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {
    open: usize,
    pub changes: Vec<Change>,
}

/// One change, with whatever it overwrote.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    Linked(Use),
    /// With its place in the use list.
    Unlinked(Use, u32),
    Shared(NodeId),
    Unshared(NodeId),
    Operand(Use, Value),
    Node(NodeId, Box<Node>),
    Flags(NodeId, Flags),
    Height(NodeId, u32),
    Deleted(NodeId),
    Root(Option<Value>),
    /// With the node that came after it.
    Moved(NodeId, Option<NodeId>),
    OrderId(NodeId, i32),
    /// The uses of each first value are about to go to the second. There is nothing to undo.
    Replaced(SmallVec<[(Value, Value); 2]>),
}

impl Journal {
    pub fn note(&mut self, change: Change) {
        if self.open > 0 {
            self.changes.push(change);
        }
    }
}

impl Dag {
    /// Remembers the DAG as it is. Checkpoints nest: the last that was opened is closed first.
    pub fn checkpoint(&mut self) -> Checkpoint {
        let depth = self.journal.open;
        self.journal.open += 1;
        Checkpoint { depth, changes: self.journal.changes.len(), nodes: self.slots.len() }
    }

    /// Keeps the edits since `checkpoint`. An outer checkpoint can still take them back.
    pub fn commit(&mut self, checkpoint: Checkpoint) {
        assert_eq!(self.journal.open, checkpoint.depth + 1, "a later checkpoint is still open");
        self.journal.open = checkpoint.depth;
        if self.journal.open == 0 {
            self.journal.changes.clear();
        }
    }

    /// Takes back every edit since `checkpoint`, down to the order of each node's uses.
    pub fn roll_back(&mut self, checkpoint: Checkpoint) {
        // With the journal out of the way, undoing a change is not itself written down.
        let mut journal = std::mem::take(&mut self.journal);
        for change in journal.changes.drain(checkpoint.changes..).rev() {
            self.undo(change);
        }
        self.journal = journal;
        self.slots[checkpoint.nodes..].iter_mut().for_each(|slot| slot.deleted = true);
        self.commit(checkpoint);
    }

    /// The nodes that were added after `checkpoint`, oldest first, deleted or not.
    pub fn added_since(
        &self,
        checkpoint: &Checkpoint,
    ) -> impl DoubleEndedIterator<Item = NodeId> + use<> {
        (checkpoint.nodes as u32..self.slots.len() as u32).map(NodeId)
    }

    /// How many changes have been made under the open checkpoints. It is for [`follow`](Self::follow).
    pub fn moment(&self) -> usize {
        self.journal.changes.len()
    }

    /// What stands for `value`, after the replacements since `moment`: LLVM's `HandleSDNode`.
    pub fn follow(&self, value: Value, moment: usize) -> Value {
        let since = self.journal.changes.get(moment..).unwrap_or_default();
        since.iter().fold(value, |value, change| match change {
            Change::Replaced(pairs) => {
                pairs.iter().find(|it| it.0 == value).map_or(value, |it| it.1)
            }
            _ => value,
        })
    }

    fn undo(&mut self, change: Change) {
        match change {
            Change::Linked(at) => self.unlink(at),
            Change::Unlinked(at, place) => {
                // `unlink` moved the last use into the gap, and `link` adds at the end.
                self.link(at);
                let used = self.used_value(at).node;
                let uses = &mut self.slots[used.index()].uses;
                let last = uses.len() - 1;
                uses.swap(place as usize, last);
                for (moved, place) in [(uses[last], last as u32), (at, place)] {
                    self.slots[moved.user.index()].use_places[moved.operand as usize] = place;
                }
            }
            Change::Shared(id) => self.unshare(id),
            Change::Unshared(id) => self.share(id),
            Change::Operand(at, value) => self.set_operand(at, value),
            Change::Node(id, node) => drop(self.overwrite(id, *node)),
            Change::Flags(id, flags) => self.set_flags(id, flags),
            Change::Height(id, height) => self.slots[id.index()].height = height,
            Change::Deleted(id) => {
                let slot = &mut self.slots[id.index()];
                (slot.deleted, slot.merged_into) = (false, None);
            }
            Change::Root(root) => self.root = root,
            Change::Moved(id, next) => self.reposition(id, next),
            Change::OrderId(id, order_id) => self.set_order_id(id, order_id),
            Change::Replaced(_) => {}
        }
    }
}
