//! The codes of this crate's diagnostics.

/// A line that is not MIR.
pub const MIR_SYNTAX: &str = "mir-syntax";
/// MIR that can be read, but is not a function that a selector could be given.
pub const MIR_INVALID: &str = "mir-invalid";
