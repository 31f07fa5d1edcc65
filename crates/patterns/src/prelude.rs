//! A small stand-in for LLVM's headers, so that a listing runs with no LLVM installed.

/// The prelude's files, by the path that an `include` gives.
pub const FILES: &[(&str, &str)] = &[];
