//! Changing a DAG: adding, morphing, replacing and deleting nodes.
//!
//! These are LLVM's `getNode`, `MorphNodeTo`, `ReplaceAllUsesWith` and `RemoveDeadNode`, with no
//! folding. As in LLVM, two nodes that compute the same thing are one node, and every edit keeps it so.
//! Nothing here recurses, since a block may be a hundred thousand nodes deep.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::checkpoint::Change;
use crate::graph::Slot;
use crate::{
    Checkpoint, Dag, Flags, Isd, Label, NewNode, Node, NodeId, Opcode, Payload, Type, Use, Value,
};

/// The payload as far as it tells nodes apart. `Mem:` only annotates a machine node.
fn identity(node: &Node) -> (&Opcode, &[Type], &Payload) {
    let payload = if node.opcode.is_machine() { &Payload::None } else { &node.payload };
    (&node.opcode, &node.types, payload)
}

/// What one operand adds to its user's hash. The terms are summed, so each must be well mixed.
fn operand_hash(index: usize, value: Value) -> u64 {
    let hash = FxBuildHasher.hash_one((index, value));
    (hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31).wrapping_mul(hash | 1)
}

fn node_hash(node: &Node) -> u64 {
    let operands = node.operands.iter().enumerate().map(|(i, &value)| operand_hash(i, value));
    operands.fold(FxBuildHasher.hash_one(identity(node)), u64::wrapping_add)
}

/// Glue ties a node to one user, so a node that makes glue is never shared.
fn is_shareable(node: &Node) -> bool {
    node.is(Isd::EntryToken) || !(node.types.contains(&Type::GLUE) || node.is_unshown())
}

impl Dag {
    /// Makes `root` the value that keeps everything else alive.
    pub fn set_root(&mut self, root: Value) {
        self.journal.note(Change::Root(self.root.replace(root)));
    }

    /// Adds a node, or returns the equal one that is there already.
    pub fn add(&mut self, new: NewNode) -> NodeId {
        let id = self.add_as_is(new.0);
        self.label_if_needed(id);
        id
    }

    /// The `EntryToken`, which is added if the DAG has none.
    pub fn entry_token(&mut self) -> NodeId {
        let entry = |types| NewNode::new(Isd::EntryToken, types, &[]);
        // It has had a glue result only since LLVM 16.
        let old = entry(&[Type::CHAIN]).0;
        let found = self.equal_node(&old, node_hash(&old));
        found.unwrap_or_else(|| self.add(entry(&[Type::CHAIN, Type::GLUE])))
    }

    /// Turns node `id` into `new` in place, as LLVM's `MorphNodeTo` does. It keeps its label, its
    /// users, its divergence and its flags; operands that it alone used are deleted.
    ///
    /// If a node equal to `new` exists, nothing changes and that node is returned instead. Uses
    /// keep their result numbers, so if results move, follow with [`replace`](Self::replace).
    pub fn morph(&mut self, id: NodeId, new: NewNode) -> NodeId {
        if let Some(equal_node) = self.equal_node(&new.0, node_hash(&new.0)) {
            return equal_node;
        }
        self.detach(id);
        self.set_order_id(id, -1);
        let node = &self[id];
        let (label, span, divergent) = (node.label, node.span, node.divergent);
        let morphed = Node { label, span, divergent, flags: node.flags | new.0.flags, ..new.0 };
        let old_operands = self.overwrite(id, morphed);
        self.attach(id);
        self.label_if_needed(id);
        for operand in old_operands {
            self.remove_if_dead(operand.node);
        }
        id
    }

    /// `UpdateNodeOperands`: gives a node other operands, and leaves the old ones even if they are
    /// now unused. If a node like that exists, nothing changes and that node is returned instead.
    pub fn set_operands(&mut self, id: NodeId, operands: &[Value]) -> NodeId {
        let node = Node { operands: operands.into(), ..self[id].clone() };
        self.equal_node(&node, node_hash(&node)).unwrap_or_else(|| {
            self.rewrite(id, |old| *old = node);
            id
        })
    }

    /// Sets the flags of a node.
    pub fn set_flags(&mut self, id: NodeId, flags: Flags) {
        let old = std::mem::replace(&mut self.slots[id.index()].node.flags, flags);
        self.journal.note(Change::Flags(id, old));
    }

    /// Sets the payload of a node, such as the `Mem:` of a machine node.
    pub fn set_payload(&mut self, id: NodeId, payload: Payload) {
        self.rewrite(id, |node| node.payload = payload);
    }

    /// Sets the opcode of a node. A dump alone cannot tell an instruction from a target's node
    /// that is printed without its namespace; whoever knows the backend can correct that here.
    pub fn set_opcode(&mut self, id: NodeId, opcode: Opcode) {
        self.rewrite(id, |node| node.opcode = opcode);
    }

    /// Makes every use of `from`, and the root, refer to `to`.
    pub fn replace_all_uses(&mut self, from: Value, to: Value) {
        self.replace(&[(from, to)]);
    }

    /// Makes several `(from, to)` replacements at one stroke, so results may trade places.
    ///
    /// A user that becomes equal to another node is merged into it and deleted: see
    /// [`survivor`](Self::survivor). The replaced nodes themselves are left, even if unused.
    pub fn replace(&mut self, pairs: &[(Value, Value)]) {
        let mut changed = self.redirect(pairs);
        while let Some(id) = changed.pop() {
            let slot = &self.slots[id.index()];
            match self.equal_node(&slot.node, slot.hash) {
                _ if slot.deleted => {}
                Some(equal_node) if equal_node != id => {
                    let results = 0..slot.node.types.len() as u32;
                    let pairs: Vec<_> =
                        results.map(|n| (id.value(n), equal_node.value(n))).collect();
                    changed.extend(self.redirect(&pairs));
                    self.slots[id.index()].merged_into = Some(equal_node);
                    self.delete(id);
                }
                _ => self.share(id),
            }
        }
    }

    /// Deletes the node if nothing uses it, and then whatever only it kept alive. The root and
    /// the `EntryToken` always stay.
    pub fn remove_if_dead(&mut self, id: NodeId) {
        let mut pending = SmallVec::<[NodeId; 8]>::from_slice(&[id]);
        while let Some(id) = pending.pop() {
            if self.is_dead(id) {
                self.delete(id);
                pending.extend(self[id].operands.iter().map(|operand| operand.node));
            }
        }
    }

    /// Deletes the unused nodes that were added after `checkpoint`, and none that are older.
    pub fn remove_dead_since(&mut self, checkpoint: &Checkpoint) {
        for id in self.added_since(checkpoint).rev() {
            self.remove_alone(id);
        }
    }

    /// Deletes every node that the root does not need.
    pub fn remove_dead_nodes(&mut self) {
        for index in 0..self.slots.len() {
            self.remove_if_dead(NodeId(index as u32));
        }
    }

    /// As [`add`](Self::add), but gives no label.
    pub(crate) fn add_as_is(&mut self, node: Node) -> NodeId {
        self.equal_node(&node, node_hash(&node)).unwrap_or_else(|| self.push(node))
    }

    /// Adds a node even if an equal one exists.
    pub(crate) fn push(&mut self, node: Node) -> NodeId {
        let id = NodeId(self.slots.len() as u32);
        let heights = node.operands.iter().map(|value| self.slots[value.node.index()].height + 1);
        self.slots.push(Slot {
            height: heights.max().unwrap_or(0),
            uses: SmallVec::new(),
            use_counts: SmallVec::new(),
            use_places: SmallVec::from_elem(0, node.operands.len()),
            hash: node_hash(&node),
            node,
            order_id: -1,
            attached: 0,
            deleted: false,
            merged_into: None,
        });
        self.list.push(id);
        self.attach(id);
        id
    }

    fn label_if_needed(&mut self, id: NodeId) {
        let node = &mut self.slots[id.index()].node;
        if node.label.is_none() && (node.opcode.is_machine() || !node.is_inline()) {
            node.label = Some(Label::Number(self.next_label));
            self.next_label = self.next_label.wrapping_add(1);
        }
    }

    fn is_dead(&self, id: NodeId) -> bool {
        let is_root = self.root.is_some_and(|root| root.node == id);
        !self.is_deleted(id)
            && self.uses(id).is_empty()
            && !is_root
            && !self[id].is(Isd::EntryToken)
    }

    /// `DeleteNode`: deletes the node if nothing uses it, and leaves its operands.
    pub fn remove_alone(&mut self, id: NodeId) {
        if self.is_dead(id) {
            self.delete(id);
        }
    }

    fn delete(&mut self, id: NodeId) {
        self.detach(id);
        self.slots[id.index()].deleted = true;
        self.journal.note(Change::Deleted(id));
    }

    fn rewrite(&mut self, id: NodeId, change: impl FnOnce(&mut Node)) {
        let mut node = self[id].clone();
        change(&mut node);
        self.detach(id);
        self.overwrite(id, node);
        self.attach(id);
    }

    /// Puts `node` in the place of one that is detached, and returns the operands that it had.
    pub(crate) fn overwrite(&mut self, id: NodeId, node: Node) -> SmallVec<[Value; 3]> {
        let slot = &mut self.slots[id.index()];
        slot.hash = node_hash(&node);
        slot.use_places = SmallVec::from_elem(0, node.operands.len());
        let old = std::mem::replace(&mut slot.node, node);
        let operands = old.operands.clone();
        self.journal.note(Change::Node(id, Box::new(old)));
        operands
    }

    /// Changes an operand that is unlinked, of a node that is not shared.
    pub(crate) fn set_operand(&mut self, at: Use, to: Value) {
        let (user, index) = (&mut self.slots[at.user.index()], at.operand as usize);
        let from = std::mem::replace(&mut user.node.operands[index], to);
        user.hash = user.hash.wrapping_sub(operand_hash(index, from));
        user.hash = user.hash.wrapping_add(operand_hash(index, to));
        self.journal.note(Change::Operand(at, from));
    }

    /// The shared node that equals `node`.
    fn equal_node(&self, node: &Node, hash: u64) -> Option<NodeId> {
        let equal =
            |other: &Node| identity(other) == identity(node) && other.operands == node.operands;
        self.shared.get(&hash)?.iter().copied().find(|&other| equal(&self[other]))
    }

    pub(crate) fn share(&mut self, id: NodeId) {
        let slot = &self.slots[id.index()];
        if is_shareable(&slot.node) && self.equal_node(&slot.node, slot.hash).is_none() {
            self.shared.entry(slot.hash).or_default().push(id);
            self.journal.note(Change::Shared(id));
        }
    }

    pub(crate) fn unshare(&mut self, id: NodeId) {
        let hash = self.slots[id.index()].hash;
        if let Entry::Occupied(mut entry) = self.shared.entry(hash)
            && entry.get().contains(&id)
        {
            self.journal.note(Change::Unshared(id));
            entry.get_mut().retain(|other| *other != id);
            if entry.get().is_empty() {
                entry.remove();
            }
        }
    }

    /// Enters a node in the use lists of its operands and in the table of shared nodes.
    fn attach(&mut self, id: NodeId) {
        self.attachments = self.attachments.wrapping_add(1);
        self.slots[id.index()].attached = self.attachments;
        for operand in 0..self[id].operands.len() as u32 {
            self.link(Use { user: id, operand });
        }
        self.share(id);
    }

    fn detach(&mut self, id: NodeId) {
        self.unshare(id);
        for operand in 0..self[id].operands.len() as u32 {
            self.unlink(Use { user: id, operand });
        }
    }

    pub(crate) fn link(&mut self, at: Use) {
        let value = self.used_value(at);
        let (used, result) = (&mut self.slots[value.node.index()], value.result as usize);
        if used.use_counts.len() <= result {
            used.use_counts.resize(result + 1, 0);
        }
        used.use_counts[result] += 1;
        used.uses.push(at);
        let (place, height) = (used.uses.len() as u32 - 1, used.height);
        self.slots[at.user.index()].use_places[at.operand as usize] = place;
        self.journal.note(Change::Linked(at));
        self.raise(at.user, height);
    }

    pub(crate) fn unlink(&mut self, at: Use) {
        let value = self.used_value(at);
        let place = self.slots[at.user.index()].use_places[at.operand as usize];
        let used = &mut self.slots[value.node.index()];
        used.use_counts[value.result as usize] -= 1;
        used.uses.swap_remove(place as usize);
        if let Some(&moved) = used.uses.get(place as usize) {
            self.slots[moved.user.index()].use_places[moved.operand as usize] = place;
        }
        self.journal.note(Change::Unlinked(at, place));
    }

    /// Lifts a node and its users to at least `height`. Users may be level with their operands,
    /// so this stops at that height and does not ripple up to the root.
    fn raise(&mut self, id: NodeId, height: u32) {
        let mut pending = SmallVec::<[NodeId; 8]>::from_slice(&[id]);
        while let Some(id) = pending.pop() {
            let slot = &mut self.slots[id.index()];
            if slot.height < height {
                self.journal.note(Change::Height(id, std::mem::replace(&mut slot.height, height)));
                pending.extend(slot.uses.iter().map(|at| at.user));
            }
        }
    }

    /// Moves the uses, and returns their users, which are no longer shared.
    fn redirect(&mut self, pairs: &[(Value, Value)]) -> Vec<NodeId> {
        if let Some(&(_, to)) = pairs.iter().find(|(from, _)| Some(*from) == self.root) {
            self.set_root(to);
        }
        let real = pairs.iter().filter(|(from, to)| from != to);
        self.journal.note(Change::Replaced(pairs.into()));
        let mut moves: Vec<(Use, Value)> =
            real.flat_map(|&(from, to)| self.uses_of(from).map(move |at| (at, to))).collect();
        moves.sort_unstable();
        for &(at, to) in &moves {
            self.unshare(at.user);
            self.unlink(at);
            self.set_operand(at, to);
            self.link(at);
        }
        moves.into_iter().map(|(at, _)| at.user).collect()
    }
}
