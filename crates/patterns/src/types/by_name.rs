//! What a `ValueType` is, read from its name.
//!
//! Up to LLVM 16 its record has only a size and a number, and the rest is in `llvm-tblgen`'s own
//! C++. But the names are regular: `nxv4f32` is a scalable vector of four `f32`s.

use super::ValueType;

impl<'r> ValueType<'r> {
    /// Fills in what the record of an older LLVM leaves out.
    pub(super) fn described_by_name(self) -> Self {
        let (lanes, element) = split(self.name);
        let is_sized = |kind| element.strip_prefix(kind).is_some_and(|n| n.parse::<u32>().is_ok());
        ValueType {
            lanes,
            is_integer: is_sized("i"),
            is_float: ["f", "bf", "ppcf"].into_iter().any(is_sized),
            is_scalable: lanes > 0 && self.name.starts_with("nx"),
            ..self
        }
    }
}

/// The lanes and the element of a vector. Any other type has no lanes, and is its own element.
pub(super) fn split(name: &str) -> (u32, &str) {
    let vector = name.strip_prefix("nx").unwrap_or(name).strip_prefix('v').and_then(|rest| {
        let (lanes, element) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        Some((lanes.parse().ok()?, element))
    });
    vector.unwrap_or((0, name))
}

/// The name in `MVT` of the type whose record is called `name`.
pub(super) fn llvm_name(name: &str) -> &str {
    match name {
        "OtherVT" => "Other",
        "FlagVT" => "Glue",
        "MetadataVT" => "Metadata",
        "untyped" => "Untyped",
        _ => name,
    }
}
