//! From records to ranked patterns.

use isel_source::Diagnostic;
use isel_tablegen::Records;

use crate::{Backend, Built};

impl<'r> Backend<'r> {
    /// Reads the target and its patterns out of `records`.
    pub fn build(_records: &'r Records) -> Built<'r> {
        let error = Diagnostic::error("no-target", "patterns cannot be read yet");
        Built { backend: None, diagnostics: vec![error] }
    }
}
