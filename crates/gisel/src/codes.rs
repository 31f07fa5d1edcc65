//! The codes of this crate's diagnostics. Each has a page in the book's index of errors.

/// A pattern that GlobalISel does not import.
pub const SKIPPED: &str = "gisel-skipped";
/// A pattern that it leaves out without a warning, even when asked for warnings.
pub(crate) const IGNORED: &str = "gisel-ignored";
/// A pattern on which LLVM's importer stops or crashes.
pub(crate) const CRASH: &str = "gisel-crash";
