//! The reference instruction selector of *The ISel Pattern Book*.
//!
//! [`run`] is the `isel` command as a function. The terminal, the book's harness and the browser
//! all call it, each with its own [`Host`].
//!
//! Each stage is a crate of its own. [`loader`] gives records, [`patterns`] makes a backend of
//! them, and [`select`] applies that to a [`dag`], asking [`cxx`] whatever only C++ can answer.

mod cache;
mod commands;
mod explain;
mod gisel;
mod host;
mod load;
mod pasted;
mod selection;
mod why;

pub use cache::Cache;
pub use commands::{Status, run};
pub use host::{Disk, Host};
pub use isel_source::{MemorySources, Sources, Style};
pub use load::loader;
pub use pasted::add_dump;
pub use {
    isel_cxx as cxx, isel_patterns as patterns, isel_select as select, isel_source as source,
    isel_tablegen as tablegen,
};

/// Reads, edits, prints and draws a SelectionDAG.
pub mod dag {
    pub use isel_dag::*;
    pub use isel_draw as draw;
}
