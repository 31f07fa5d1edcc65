//! The SelectionDAG: its nodes, their edits, and LLVM's dump syntax. LLVM's `SelectionDAG`.
//!
//! A [`Dag`] is one basic block. Its [`Node`]s live in an arena and are named by [`NodeId`]; an
//! edge is a [`Value`], one result of one node. The DAG keeps use lists, shares equal nodes, and
//! can be rewritten in place, and back again: see [`Dag::checkpoint`].

mod apint;
mod checkpoint;
pub mod codes;
mod edit;
mod effects;
mod float;
mod graph;
mod list;
mod memory;
mod node;
mod opcode;
mod order;
mod parse;
mod payload;
mod print;
mod types;

pub use apint::{ApInt, low_bits, sign_extend};
pub use checkpoint::Checkpoint;
pub use effects::Effects;
pub use float::Float;
pub use graph::{Dag, StackSlot, Surroundings, Use};
pub use memory::{Extension, Indexing, MemOperand, Memory, Ordering};
pub use node::{Flags, Label, NewNode, Node, NodeId, Value};
pub use opcode::{Isd, Opcode, Operation, Property};
pub use parse::{Dump, parse};
pub use payload::{Caption, CondCode, Payload, Register, Symbol, SymbolKind};
pub use types::Type;
