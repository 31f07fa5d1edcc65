//! Which LLVM a file's headers come from.
//!
//! No header states its version, and a path proves nothing. So each release is known by something
//! that its classes have and the one before lacks. A field of one of LLVM's own classes is the best
//! sign, since a backend cannot add one: RISC-V had its own `CompressPat` before `Target.td` did.

use isel_tablegen::Records;

/// A release of LLVM whose rules are followed. Later ones compare as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum LlvmVersion {
    /// LLVM 13, and anything older.
    V13,
    /// LLVM 14.
    V14,
    /// LLVM 15.
    V15,
    /// LLVM 16.
    V16,
    /// LLVM 19. The headers of 17 and 18 are read as these.
    V19,
    /// LLVM 21, and the prelude. The headers of 20 are read as these.
    V21,
    /// LLVM 22, and anything newer.
    V22,
}

impl LlvmVersion {
    /// The version of the headers that `records` were made with.
    pub fn of(records: &Records) -> Self {
        let has = |class, field| records.class(class).is_some_and(|it| it.field(field).is_some());
        match records.def("SDNPWantParent") {
            None if records.class("RegisterClassLike").is_some() => Self::V22,
            None => Self::V21,
            _ if has("ValueType", "isInteger") => Self::V19,
            _ if has("RegisterClass", "GlobalPriority") => Self::V16,
            _ if has("PatFrags", "HasNoUse") => Self::V15,
            _ if has("RegisterClass", "TSFlags") => Self::V14,
            _ => Self::V13,
        }
    }
}
