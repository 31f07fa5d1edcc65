//! Value types, and sets of them.

use isel_tablegen::Record;

/// One `ValueType` record, such as `i32`. It displays as LLVM's messages spell it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ValueType<'r> {
    /// Its record.
    pub record: Record<'r>,
    /// Its name in LLVM's `MVT`: `Other` for `OtherVT`, `Untyped` for `untyped`.
    pub name: &'r str,
    /// The same type in a DAG. `None` for `iPTR`, which is an integer as wide as a pointer.
    pub dag_type: Option<isel_dag::Type>,
    /// Its size in bits: the least size, if it is scalable.
    pub bits: u32,
    /// How many elements it has, or 0 if it is no vector.
    pub lanes: u32,
    /// Whether it is an integer or a vector of them. `iPTR` is not.
    pub is_integer: bool,
    /// Whether it is a floating-point number or a vector of them.
    pub is_float: bool,
    /// Whether it is a vector whose length is known only at run time.
    pub is_scalable: bool,
}
