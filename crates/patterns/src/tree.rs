//! How trees are stored.

use isel_source::Span;
use isel_tablegen::Record;

/// A place where a `PatFrag` is named.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FragmentUse<'r> {
    /// The fragment.
    pub fragment: Record<'r>,
    /// Where it is used, operands included.
    pub span: Span,
}
