//! The codes of this crate's diagnostics. Each has a page in the book's index of errors.

/// A pattern that GlobalISel does not import.
pub const SKIPPED: &str = "gisel-skipped";
/// A pattern that it leaves out without a warning, even when asked for warnings.
pub const IGNORED: &str = "gisel-ignored";
/// A pattern on which LLVM's importer stops or crashes.
pub const CRASH: &str = "gisel-crash";
/// A line that is not MIR.
pub const MIR_SYNTAX: &str = "mir-syntax";
/// MIR that can be read, but is not a function that a selector could be given.
pub const MIR_INVALID: &str = "mir-invalid";
