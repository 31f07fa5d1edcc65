//! LLVM's instruction-selection patterns: typed, expanded and ranked.
//!
//! [`Backend::build`] turns the records of a `.td` file into a [`Backend`]. Its [`Pattern`]s and
//! their [`Node`]s are small `Copy` handles that borrow it. To see how, start at `pipeline.rs`.
//!
//! No records make it panic or run for long: see [`limits`].

mod builder;
mod cells;
mod codes;
mod explain;
pub mod limits;
mod model;
mod numbering;
mod pipeline;
pub mod prelude;
mod print;
mod report;
mod stages;
mod target;
pub mod threads;
mod tree;
mod types;
mod version;

pub use explain::{TypeStep, TypeTrace};
pub use model::{
    Argument, Backend, Built, DropReason, Dropped, Kind, Node, Pattern, Predicate, TypeChecker,
    TypeChecks,
};
pub use stages::rank::{Rank, TieBreak};
pub use target::{
    ComplexPattern, Flags, HwMode, Instruction, Intrinsic, OperandInfo, Properties, Register,
    RegisterClass, SdNode, SubOperand,
};
pub use tree::FragmentUse;
pub use types::ValueType;
pub use version::LlvmVersion;
