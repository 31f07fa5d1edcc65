//! Finds patterns that LLVM accepts, but that are wrong.
//!
//! [`check`] reads the patterns, and warns of those that cannot do what they seem to. [`verify`]
//! runs them, and looks for an input on which a source and its result disagree.
//! [`Table`] compares two versions of a backend, and [`Coverage`] counts the patterns that are used.

pub mod codes;
#[cfg(not(target_family = "wasm"))]
mod coverage;
#[cfg(not(target_family = "wasm"))]
mod diff;
#[cfg(not(target_family = "wasm"))]
mod identity;
mod modes;
mod probe;
mod verify;
mod warn;

#[cfg(not(target_family = "wasm"))]
pub use coverage::{Coverage, CoveredLines, NodeCounts, PatternCoverage, Tally};
#[cfg(not(target_family = "wasm"))]
pub use diff::{Cause, ChangedPattern, Diff, Overtaking, PartKind, Table};
#[cfg(not(target_family = "wasm"))]
pub use identity::{Identity, PatternSummary, Place};
pub use probe::HooksByMode;
pub use verify::{Counterexample, Evaluation, Outcome, Setting, Verdict, verify};
pub use warn::{
    Case, Finding, Subtarget, SubtargetByFlags, check, check_generators, check_operands,
};
