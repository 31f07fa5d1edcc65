//! Formulas over bit vectors, which can be run on an input or put to an SMT solver.
//!
//! What a node computes is written once, as a [`Term`]. A test runs that term, and a proof prints
//! the same term, so the two cannot come to mean different things.
//!
//! ```
//! use isel_term::{Input, Run, Terms};
//!
//! let terms = Terms::default();
//! let x = terms.variable("x", 8);
//! let doubled = terms.add(x, x);
//! let mut input = Input::default();
//! input.set(x, 200);
//! assert_eq!(Run::new(&terms, &input, &|_, _| 0).value(doubled), 144);
//! ```

mod build;
mod float;
mod op;
mod run;
mod smt;
mod terms;

pub use float::{FloatOp, Format, Rounding};
pub use op::Op;
pub use run::{Input, Run};
pub use smt::{Floats, Query, Reply, Solver};
pub use terms::{MOST_DEPTH, MOST_TERMS, Term, Terms};
