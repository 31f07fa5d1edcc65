//! An answer, with what was found on the way to it.

use isel_source::{Diagnostic, SourceMap};

/// What a [`Workspace`](super::Workspace) says to a question.
#[derive(Clone)]
#[must_use]
pub struct Report<T> {
    /// The answer.
    pub value: T,
    /// Errors, warnings and notes: in the order in which they were found.
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read. Each span of the answer and of the diagnostics points into it.
    pub map: SourceMap,
    /// How many of the last diagnostics a terminal shows below the answer.
    pub(crate) trailing: usize,
}

impl<T> Report<T> {
    pub(crate) fn new(value: T, diagnostics: Vec<Diagnostic>, map: SourceMap) -> Self {
        Self { value, diagnostics, map, trailing: 0 }
    }

    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The same diagnostics, with another answer.
    pub(crate) fn with<U>(self, value: U) -> Report<U> {
        let Self { diagnostics, map, trailing, .. } = self;
        Report { value, diagnostics, map, trailing }
    }

    pub(crate) fn add_trailing(&mut self, found: Vec<Diagnostic>) {
        self.trailing += found.len();
        self.diagnostics.extend(found);
    }
}
