//! The codes of this crate's diagnostics.

/// `--mcpu` or `--mattr` names a processor or a feature that the backend does not define.
pub(crate) const UNKNOWN_SUBTARGET: &str = "unknown-subtarget";
