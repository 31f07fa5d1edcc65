//! LLVM's instruction-selection patterns: typed, expanded and ranked.
//!
//! [`Backend::build`] turns the records of a `.td` file into a [`Backend`]. Its [`Pattern`]s and
//! their [`Node`]s are small `Copy` handles that borrow it.
#![allow(dead_code)]

mod model;
mod pipeline;
pub mod prelude;
mod target;
mod tree;
mod types;

pub use model::{
    Argument, Backend, Built, DropReason, Dropped, Kind, Node, Pattern, Predicate, Rank, TieBreak,
    TypeChecks,
};
pub use target::{
    ComplexPattern, Flags, HwMode, Instruction, Intrinsic, Operand, Properties, RegisterClass,
    SdNode, SubOperand,
};
pub use tree::FragmentUse;
pub use types::ValueType;
