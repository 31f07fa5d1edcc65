//! LLVM's instruction-selection patterns: typed, expanded and ranked.

pub mod prelude;
