//! Judges an answer to an exercise by what it does, so that any correct answer passes.
//!
//! [`judge`] reads only through [`Sources`](isel::Sources): the terminal, the tests and the browser
//! all run the same check.

mod check;
mod command;
mod tree;

pub use check::{Check, Finding, judge};
pub use command::{Ran, codes, pairs, run, run_with};
pub use tree::Tree;
