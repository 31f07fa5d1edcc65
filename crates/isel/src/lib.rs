//! The reference instruction selector of *The ISel Pattern Book*.
//!
//! [`run`] is the `isel` command as a function. The terminal, the book's harness and the browser
//! all call it, each with its own [`Host`].

mod commands;
mod explain;
mod host;
mod load;
mod selection;
mod why;

pub use commands::{Status, run};
pub use host::{Disk, Host};
pub use isel_source::{MemorySources, Sources, Style};
