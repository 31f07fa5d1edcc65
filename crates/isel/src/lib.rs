//! The reference instruction selector of *The ISel Pattern Book*.
//!
//! A [`Workspace`] answers typed questions about a backend's files. [`run`] is the `isel` command as
//! a function: it parses arguments into those questions, and prints the answers to a [`Host`].
//!
//! Each stage is a crate of its own. [`loader`] gives records, [`patterns`] makes a backend of
//! them, and [`select`] applies that to a [`dag`], asking [`cxx`] whatever only C++ can answer.

mod commands;
mod explain;
mod gisel;
mod host;
mod pasted;
pub mod recording;
mod render;
mod selection;
mod solver;
mod why;
pub mod workspace;

pub use commands::{Status, parse_select, run};
#[cfg(not(target_family = "wasm"))]
pub use host::LanguageServer;
pub use host::{Disk, Host};
pub use isel_source::{MemorySources, Sources, Style};
pub use solver::SmtSolver;
pub use workspace::Workspace;
pub use workspace::cache::Cache;
pub use workspace::load::loader;
pub use {
    isel_cxx as cxx, isel_meaning as meaning, isel_patterns as patterns, isel_select as select,
    isel_source as source, isel_tablegen as tablegen,
};

/// Reads, edits, prints and draws a SelectionDAG.
pub mod dag {
    pub use isel_dag::*;
    pub use isel_draw as draw;
}
pub use render::trail_lines;
