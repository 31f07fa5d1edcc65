//! What the comparisons with real LLVM share, in the harness and in the crates' tests.

pub mod overlap;
pub mod tools;
