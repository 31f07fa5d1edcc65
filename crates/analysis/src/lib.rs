//! Finds patterns that LLVM accepts, but that are wrong.
//!
//! [`check`] reads the patterns, and warns of those that cannot do what they seem to. [`verify`]
//! runs them, and looks for an input on which a source and its result disagree.

pub mod codes;
mod modes;
mod probe;
mod verify;
mod warn;

pub use probe::HooksByMode;
pub use verify::{Counterexample, Evaluation, Outcome, Setting, Verdict, verify};
pub use warn::{Case, Finding, check, check_operands};
