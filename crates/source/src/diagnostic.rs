//! What went wrong, as a value: a stable code, a message, and the places that it is about.

use crate::Span;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The input is wrong.
    Error,
    /// The input is accepted, but probably does not do what was meant.
    Warning,
    /// Nothing is wrong: an answer, or the output of a `dump` statement.
    Note,
}

/// A place, with a few words to print under it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    /// What to underline.
    pub span: Span,
    /// What to say there; may be empty.
    pub text: String,
}

/// An error, a warning or a note.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// A stable name in kebab case, such as `operand-count`. Empty for a plain note.
    pub code: &'static str,
    /// One line that says what is wrong.
    pub message: String,
    /// The place to blame, if there is one.
    pub primary: Option<Label>,
    /// Other places that explain it.
    pub related: Vec<Label>,
    /// Background, a paragraph each.
    pub notes: Vec<String>,
    /// What to do about it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// A diagnostic with no place yet.
    pub fn new(severity: Severity, code: &'static str, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { severity, code, message, primary: None, related: vec![], notes: vec![], help: None }
    }

    /// An error with no place yet.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    /// A warning with no place yet.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    /// Sets the place to blame.
    #[must_use]
    pub fn at(mut self, span: Span, text: impl Into<String>) -> Self {
        self.primary = (!span.is_none()).then(|| Label { span, text: text.into() });
        self
    }

    /// Adds a place that explains it.
    #[must_use]
    pub fn also(mut self, span: Span, text: impl Into<String>) -> Self {
        let label = Label { span, text: text.into() };
        if !span.is_none() && !self.related.contains(&label) {
            self.related.push(label);
        }
        self
    }

    /// Adds background.
    #[must_use]
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// Says what to do about it.
    #[must_use]
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }

    /// Whether the input is wrong.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The place to blame, or [`Span::NONE`].
    pub fn span(&self) -> Span {
        self.primary.as_ref().map_or(Span::NONE, |label| label.span)
    }
}
