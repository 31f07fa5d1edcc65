//! Collects errors: each mistake once, with the way from it to the record that it is in.

use isel_source::{Diagnostic, Span, plural};
use isel_tablegen::Record;

use crate::explain::advice;
use crate::limits;

/// Why work on a record ends early.
pub(crate) enum Stop {
    Error(Box<Diagnostic>),
    /// A value has no type left. Saying why takes a second run, with a log.
    Contradiction,
    /// It depends on a record whose own error has been reported.
    Reported,
}

pub(crate) type Fallible<T> = Result<T, Stop>;

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Stop {
        Stop::Error(Box::new(error))
    }
}

#[derive(Default)]
pub(crate) struct Report {
    entries: Vec<Entry>,
}

struct Entry {
    error: Diagnostic,
    /// The `def` of its record.
    def: Span,
    /// How many more records have the same mistake.
    repeats: usize,
}

impl Report {
    /// Takes the error out of the outcome of work on `record`.
    pub fn take<T>(&mut self, record: Record<'_>, outcome: Fallible<T>) -> Option<T> {
        match outcome {
            Ok(value) => return Some(value),
            Err(Stop::Error(error)) => self.add(record, *error),
            Err(Stop::Contradiction | Stop::Reported) => {}
        }
        None
    }

    pub fn add(&mut self, record: Record<'_>, error: Diagnostic) {
        let def = record.span();
        // One slip in a class or a multiclass comes back in every record that is made from it.
        let same = self.entries.iter_mut().find(|entry| {
            (entry.error.code, entry.error.span()) == (error.code, error.span())
                && (entry.def == def || entry.error.message == error.message)
        });
        if let Some(entry) = same {
            entry.repeats += usize::from(entry.error != locate(record, error));
        } else if self.entries.len() < limits::ERRORS {
            self.entries.push(Entry { error: locate(record, error), def, repeats: 0 });
        }
    }

    /// Adds an error that belongs to no one record.
    pub fn add_general(&mut self, stop: Stop) {
        if let Stop::Error(error) = stop {
            self.entries.push(Entry { error: *error, def: Span::NONE, repeats: 0 });
        }
    }

    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.entries.sort_by_key(|entry| entry.error.span().start);
        for Entry { error, .. } in &mut self.entries {
            error.help = error.help.take().or_else(|| advice::general(error.code).map(Into::into));
        }
        let finish = |Entry { error, repeats, .. }| match repeats {
            0 => error,
            _ => error.note(format!("the same goes for {}", plural(repeats, "more record"))),
        };
        self.entries.into_iter().map(finish).collect()
    }
}

/// Adds the way from the place of `error` to `record`: out of a class, and through each `defm`.
fn locate(record: Record<'_>, mut error: Diagnostic) -> Diagnostic {
    if error.span().is_none() {
        error = error.at(record.span(), "");
    }
    let start = error.span().start;
    let before = |span: &Span| span.start <= start;
    let class = record.superclasses().map(Record::span).filter(before).map(|span| span.start).max();
    if !before(&record.span()) || class > Some(record.span().start) {
        error = error.also(record.span(), format!("in {}", title(record)));
    }
    for step in record.instantiations() {
        error = error.also(step.span, format!("through this use of `{}`", step.multiclass));
    }
    error
}

/// What to call a record in a sentence.
pub(crate) fn title(record: Record<'_>) -> String {
    match record.direct_superclasses().next() {
        Some(class) if record.is_anonymous() => format!("this `{class}`"),
        _ => format!("`{record}`"),
    }
}

/// "`a`, `b` or `c`". A long list is cut short.
pub(crate) fn list<T: std::fmt::Display>(items: impl IntoIterator<Item = T>, word: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| format!("`{item}`")).collect();
    if items.len() > 8 {
        let more = items.drain(6..).count();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("{} {word} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}
