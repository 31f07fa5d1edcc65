//! The same patterns under GlobalISel: which of them it imports, as what rules, and what those
//! rules make of generic MIR.
//!
//! [`Rules::import`] gives a [`Rule`] or a [`Skip`] for each pattern of a backend. A [`Selector`]
//! starts a [`Run`] on one function, which is driven through [`isel_select::Walk`], just as the
//! selection of a DAG is.

pub mod codes;
mod display;
mod import;
mod registers;
mod rule;
mod select;

pub use import::{Rules, Skip};
pub use rule::Rule;
pub use select::{Input, Run, Selector};
