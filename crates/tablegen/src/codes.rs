//! The codes of this crate's diagnostics.

/// A file named on the command line or in an `include` cannot be read.
pub(crate) const MISSING_FILE: &str = "missing-file";
/// A file includes itself, directly or through others, with no guard to end it.
pub(crate) const INCLUDE_CYCLE: &str = "include-cycle";
/// The text does not follow TableGen's grammar.
pub(crate) const SYNTAX: &str = "syntax";
/// A name that no earlier class, multiclass, def, variable or field has.
pub(crate) const UNKNOWN_NAME: &str = "unknown-name";
/// Something is defined, inherited or set twice.
pub(crate) const DUPLICATE: &str = "duplicate";
/// A value's type does not fit the place where it is used.
pub(crate) const WRONG_TYPE: &str = "wrong-type";
/// A class or multiclass is given too many, too few or repeated arguments.
pub(crate) const TEMPLATE_ARGUMENTS: &str = "template-arguments";
/// An operation has no result, such as a division by zero or a bit that is out of range.
pub(crate) const BAD_OPERATION: &str = "bad-operation";
/// A def is finished, but part of it is still an expression.
pub(crate) const UNRESOLVED: &str = "unresolved";
/// The condition of an `assert` is false.
pub(crate) const ASSERTION: &str = "assertion";
/// The input passes one of the [`limits`](crate::limits).
pub const LIMIT: &str = "limit";
/// A warning: a template argument is never used.
pub(crate) const UNUSED_ARGUMENT: &str = "unused-argument";
