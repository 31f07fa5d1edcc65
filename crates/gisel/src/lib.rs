//! The same patterns under GlobalISel: which of them it imports, as what rules, and what those
//! rules make of generic MIR.

pub mod codes;
pub mod mir;
