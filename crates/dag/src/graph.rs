//! The DAG of one block, and the questions that can be asked of it without changing it.

use std::collections::BTreeMap;
use std::sync::Arc;

use isel_source::Span;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::checkpoint::Journal;
use crate::list::List;
use crate::{Label, Node, NodeId, Payload, Type, Value};

/// One place where a node is an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Use {
    /// The node that has the operand.
    pub user: NodeId,
    /// Which of its operands, from 0.
    pub operand: u32,
}

/// A node, and what the DAG keeps beside it so that every edit takes constant time per edge.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub node: Node,
    pub uses: SmallVec<[Use; 2]>,
    /// How many of `uses` refer to each result.
    pub use_counts: SmallVec<[u32; 4]>,
    /// For each operand, its place in that operand's `uses`.
    pub use_places: SmallVec<[u32; 4]>,
    /// Never below the height of an operand, so a search for a node can ignore lower ones.
    pub height: u32,
    /// The key in [`Dag::shared`]. It is a sum over the operands, so one can change cheaply.
    pub hash: u64,
    pub order_id: i32,
    /// When it was last given its operands, counted in such edits.
    pub attached: u32,
    pub deleted: bool,
    /// The equal node that it was merged into, if that is why it was deleted.
    pub merged_into: Option<NodeId>,
}

/// What is known of the things that the leaves of a DAG name, beyond what LLVM's dump shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Surroundings {
    /// In bytes, by the global's name with its `@`.
    pub global_alignments: BTreeMap<String, u64>,
    /// How each is declared, without its type or its value: `variable dso_local constant`.
    pub globals: BTreeMap<String, String>,
    /// In bytes, by frame index.
    pub slot_alignments: BTreeMap<i32, u64>,
    /// Every stack slot of the function, if they are known.
    pub frame: Option<BTreeMap<i32, StackSlot>>,
    /// The class of each virtual register, in lower case.
    pub classes: BTreeMap<u32, String>,
    /// What the IR says of the pointers of accesses, such as `%ir.p`, and of the terminator of each block,
    /// such as `%bb.1`: `argument` and its attributes, or the kinds of metadata that an instruction has.
    /// A branch also has `ways:` and its number of successors, and `odds:` and how likely one of two is.
    /// A plain instruction has no entry. `None` if the IR is not known.
    pub values: Option<BTreeMap<String, String>>,
}

/// An object of the `MachineFrameInfo`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StackSlot {
    /// In bytes. `None` if it is known only at run time.
    pub size: Option<u64>,
    /// Its `TargetStackID`, which is 0 for the ordinary stack.
    pub stack: u8,
}

/// The SelectionDAG of one basic block. Index it with a [`NodeId`] to get a [`Node`].
///
/// It displays as LLVM dumps it.
#[derive(Clone, Debug, Default)]
pub struct Dag {
    /// The function and the block, as in `load_word:entry`. Empty if the dump does not say.
    pub name: String,
    /// The `0` of `%bb.0`.
    pub block_number: Option<u32>,
    /// The heading's first words, such as `Optimized legalized selection DAG`.
    pub stage: Option<String>,
    /// Whether this is only the part below one node, as in a `Cannot select` error. Its nodes may
    /// have other users, which are not known.
    pub is_fragment: bool,
    /// Where it starts in the dump.
    pub span: Span,
    /// What LLVM's own dump leaves out, as far as it is known.
    pub surroundings: Arc<Surroundings>,
    pub(crate) root: Option<Value>,
    pub(crate) slots: Vec<Slot>,
    /// Every node, in the order that decides how a dump is laid out.
    pub(crate) list: List,
    /// The nodes that an equal new node would be shared with, by hash. Unequal nodes can have one
    /// hash, as those of `0.25` and `-0.25` do.
    pub(crate) shared: FxHashMap<u64, SmallVec<[NodeId; 2]>>,
    pub(crate) next_label: u32,
    pub(crate) attachments: u32,
    pub(crate) journal: Journal,
}

impl std::ops::Index<NodeId> for Dag {
    type Output = Node;

    /// A deleted node can still be read, and is as it was when it was deleted.
    fn index(&self, id: NodeId) -> &Node {
        &self.slots[id.index()].node
    }
}

impl Dag {
    /// A DAG with no nodes.
    pub fn new(name: impl Into<String>) -> Dag {
        Dag { name: name.into(), ..Dag::default() }
    }

    /// The function: the name up to its last colon.
    pub fn function(&self) -> &str {
        self.name.rsplit_once(':').map_or(&self.name, |(function, _)| function)
    }

    /// The value that keeps everything else alive. Only an empty DAG has none.
    pub fn root(&self) -> Option<Value> {
        self.root
    }

    /// Whether this is only the name of an intrinsic, which is all that LLVM prints when it cannot
    /// select one. The root has no operands, and its type is not known.
    pub fn is_name_only(&self) -> bool {
        let root = self.root.map(|root| &self[root.node]);
        root.is_some_and(|root| root.opcode.intrinsic().is_some() && root.operands.is_empty())
    }

    /// One more than the highest [`NodeId::index`] so far.
    pub fn id_limit(&self) -> usize {
        self.slots.len()
    }

    /// The node with this label. It takes time in proportion to the size of the DAG.
    pub fn find(&self, label: Label) -> Option<NodeId> {
        self.nodes().find(|&id| self[id].label == Some(label))
    }

    /// The alignment of the global or the stack slot that a leaf names, if that is known.
    pub fn alignment(&self, id: NodeId) -> Option<u64> {
        match &self[id].payload {
            Payload::FrameIndex(index) => self.surroundings.slot_alignments.get(index).copied(),
            Payload::Symbol(symbol) => {
                self.surroundings.global_alignments.get(symbol.global()?).copied()
            }
            _ => None,
        }
    }

    /// The type of `value`. C++ can morph a node so that a result which is in use is gone, and that
    /// one is untyped.
    pub fn type_of(&self, value: Value) -> Type {
        self[value.node].types.get(value.result as usize).copied().unwrap_or(Type::UNTYPED)
    }

    /// Whether the node is no longer part of the DAG.
    pub fn is_deleted(&self, id: NodeId) -> bool {
        self.slots[id.index()].deleted
    }

    /// The node that stands for `id` now: itself, unless a replacement made it equal to another.
    pub fn survivor(&self, mut id: NodeId) -> NodeId {
        while let Some(next) = self.slots[id.index()].merged_into {
            id = next;
        }
        id
    }

    /// The uses of all its results, in no particular order. Being the root is not a use.
    pub fn uses(&self, id: NodeId) -> &[Use] {
        &self.slots[id.index()].uses
    }

    /// The same in the order of LLVM's list, as far as that can be told: the latest user first.
    pub fn uses_in_order(&self, id: NodeId) -> Vec<Use> {
        let mut uses = self.uses(id).to_vec();
        uses.sort_by_key(|at| {
            std::cmp::Reverse((self.slots[at.user.index()].attached, at.operand))
        });
        uses
    }

    /// The uses of one result.
    pub fn uses_of(&self, value: Value) -> impl Iterator<Item = Use> {
        self.uses(value.node).iter().copied().filter(move |&at| self.used_value(at) == value)
    }

    /// How many uses one result has, in constant time.
    pub fn use_count(&self, value: Value) -> usize {
        let counts = &self.slots[value.node.index()].use_counts;
        counts.get(value.result as usize).map_or(0, |&count| count as usize)
    }

    /// The value that a use refers to.
    pub fn used_value(&self, at: Use) -> Value {
        self[at.user].operands[at.operand as usize]
    }
}
