//! The questions that only a backend's C++ can answer, and what can be known of a value's bits.
//!
//! In LLVM these are the virtual methods of `SelectionDAGISel` that the matcher table calls, such
//! as `CheckNodePredicate` and `CheckComplexPattern`. Here they are the traits [`Hooks`] and
//! [`MirHooks`], and an [`Answer`] may also be *unknown*. The selectors depend on this crate, and
//! not on the interpreter that implements it.

mod answer;
mod dag_hooks;
pub mod known;
mod mir_hooks;
mod selecting;
pub mod vectors;

pub use answer::{Answer, Evidence, Unknown};
pub use dag_hooks::{Hooks, Layered, Site, select_function};
pub use known::KnownBits;
pub use mir_hooks::{MirHooks, MirTable, function_of};
pub use selecting::{Phase, Route, Table, Trail};
