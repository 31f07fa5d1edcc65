//! Errors on their way out, and the list that they end up in.
//!
//! An error is raised where little is known, and gains its places as it passes through the field,
//! the record and the `defm` that were being worked on. Nothing is tracked while all goes well.

use isel_source::{Diagnostic, Label, SourceMap, Span};
use rustc_hash::FxHashSet;

use crate::{codes, limits};

pub(crate) type Outcome<T = ()> = Result<T, Fault>;

/// Why something could not be read. It is empty if the cause has been reported already.
pub(crate) struct Fault(Option<Box<Details>>);

#[derive(Clone)]
struct Details {
    diagnostic: Diagnostic,
    /// Where `llvm-tblgen` reports this error, which can be some way from the cause.
    anchor: Option<Label>,
}

/// A recursion that fails can be thousands of levels deep.
const MOST_LABELS: usize = 8;

impl From<Diagnostic> for Fault {
    #[cold]
    fn from(diagnostic: Diagnostic) -> Self {
        Self(Some(Box::new(Details { diagnostic, anchor: None })))
    }
}

impl Fault {
    pub const REPORTED: Self = Self(None);

    #[cold]
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Diagnostic::error(code, message).into()
    }

    #[cold]
    pub fn limit(what: &str, limit: usize, unit: &str) -> Self {
        Self::new(codes::LIMIT, format!("{what} passes the limit of {limit} {unit}"))
    }

    /// Whether it is pointless to read on.
    pub fn is_fatal(&self) -> bool {
        self.0.as_ref().is_some_and(|details| details.diagnostic.code == codes::LIMIT)
    }

    fn edit(mut self, change: impl FnOnce(&mut Details)) -> Self {
        self.0.as_deref_mut().map(change);
        self
    }

    /// Blames `span`, unless something nearer to the cause has been blamed.
    pub fn at(self, span: Span, text: impl Into<String>) -> Self {
        self.edit(|Details { diagnostic, .. }| {
            if diagnostic.primary.is_none() && !span.is_none() {
                diagnostic.primary = Some(Label { span, text: text.into() });
            }
        })
    }

    /// Adds a place that explains it.
    pub fn also(self, span: Span, text: impl Into<String>) -> Self {
        self.edit(|Details { diagnostic, anchor }| {
            let mut labels = diagnostic.primary.iter().chain(&diagnostic.related).chain(&*anchor);
            let is_new = !span.is_none() && labels.all(|label| label.span != span);
            if is_new && diagnostic.related.len() < MOST_LABELS {
                diagnostic.related.push(Label { span, text: text.into() });
            }
        })
    }

    /// Says where LLVM notices the error. If that is settled, this is one more place on the way.
    pub fn noticed_at(self, span: Span, text: impl Into<String>) -> Self {
        match &self.0 {
            Some(details) if details.anchor.is_none() && !span.is_none() => {
                self.edit(|details| details.anchor = Some(Label { span, text: text.into() }))
            }
            _ => self.also(span, text),
        }
    }

    pub fn note(self, text: impl Into<String>) -> Self {
        self.edit(|details| details.diagnostic.notes.push(text.into()))
    }

    pub fn help(self, text: impl Into<String>) -> Self {
        self.edit(|details| details.diagnostic.help = Some(text.into()))
    }
}

/// All that there is to say about one load.
#[derive(Clone, Default)]
pub(crate) struct Report {
    entries: Vec<Details>,
    /// A mistake in a loop or a class fails many times over, at the same places.
    seen: FxHashSet<(&'static str, Vec<Span>)>,
    errors: usize,
    stopped: bool,
}

impl Report {
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether loading has given up.
    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    pub fn has_reported(&self, code: &str) -> bool {
        self.seen.iter().any(|&(other, _)| other == code)
    }

    pub fn stop(&mut self) {
        self.stopped = true;
    }

    pub fn add(&mut self, fault: impl Into<Fault>) {
        let fault = fault.into();
        let is_fatal = fault.is_fatal();
        let Some(mut details) = fault.0.filter(|_| !self.stopped) else { return };
        if details.diagnostic.is_error() {
            let Details { diagnostic, anchor } = &*details;
            let labels = diagnostic.primary.iter().chain(&diagnostic.related).chain(anchor);
            if !self.seen.insert((diagnostic.code, labels.map(|label| label.span).collect())) {
                return;
            }
            self.errors += 1;
            if self.errors == limits::ERRORS {
                details.diagnostic.notes.push(format!("stopping after {} errors", self.errors));
            }
            self.stopped = is_fatal || self.errors == limits::ERRORS;
        }
        self.entries.push(*details);
    }

    pub fn into_diagnostics(self, map: &SourceMap) -> Vec<Diagnostic> {
        self.entries.into_iter().map(|details| details.place(map)).collect()
    }
}

impl Details {
    /// Gives the error the line that LLVM gives it. The cause is underlined either way.
    fn place(self, map: &SourceMap) -> Diagnostic {
        let Self { mut diagnostic, anchor } = self;
        let line = |span| map.location(span).map(|place| (place.path, place.line));
        if let Some(anchor) = anchor.filter(|anchor| line(anchor.span) != line(diagnostic.span())) {
            let cause = diagnostic.primary.replace(anchor);
            diagnostic.related.splice(0..0, cause);
        }
        diagnostic
    }
}
