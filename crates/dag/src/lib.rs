//! The SelectionDAG: its nodes, LLVM's dump syntax, and drawings.
//!
//! A [`Dag`] is one basic block. Its [`Node`]s live in an arena and are named by [`NodeId`]; an
//! edge is a [`Value`], one result of one node. The DAG keeps use lists, shares equal nodes, and
//! can be rewritten in place, which is all that a selector needs of it.

pub mod codes;
pub mod draw;
mod edit;
mod float;
mod graph;
mod memory;
mod node;
mod opcode;
mod order;
mod parse;
mod payload;
mod print;
mod types;

pub use float::Float;
pub use graph::{Dag, Mark, Use};
pub use memory::{Extension, Indexing, MemOperand, Memory, Ordering};
pub use node::{Flags, Label, NewNode, Node, NodeId, Value};
pub use opcode::Opcode;
pub use parse::{Dump, parse};
pub use payload::{Caption, CondCode, Payload, Register, Symbol, SymbolKind};
pub use types::Type;
