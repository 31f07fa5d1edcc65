//! One fault at one place, and the records that have it.
//!
//! They are kept apart until they are printed, so that a caller can leave out some of the records:
//! those of other files, or those whose warning is known.

use isel_source::{Diagnostic, SourceMap, plural};
use isel_tablegen::{Record, Records};

use super::show_the_way;

/// What is wrong at one place.
#[derive(Clone)]
pub struct Finding<'a> {
    /// Never empty. One line of a multiclass may make thousands of records.
    pub cases: Vec<Case<'a>>,
}

/// What is wrong with one record.
#[derive(Clone)]
pub struct Case<'a> {
    /// `None` for a diagnostic that is complete as it is.
    pub record: Option<Record<'a>>,
    /// What to say if this is the first.
    pub diagnostic: Diagnostic,
}

impl From<Diagnostic> for Finding<'_> {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { cases: vec![Case { record: None, diagnostic }] }
    }
}

impl Finding<'_> {
    /// The diagnostic of the first case. All have its code, its severity and its place.
    pub fn first(&self) -> &Diagnostic {
        &self.cases[0].diagnostic
    }

    /// The first case, with the way from its place to its record, and a count of the others.
    pub fn diagnostic(&self, map: &SourceMap) -> Diagnostic {
        let mut first = self.first().clone();
        if let Some(record) = self.cases[0].record {
            first = show_the_way(first, record, map);
        }
        match self.cases.len() - 1 {
            0 => first,
            more => first.note(format!("so it is with {}", plural(more, "more record"))),
        }
    }

    /// The same finding, for as long as its `records` live.
    pub fn rebound(self, records: &Records) -> Finding<'_> {
        let cases = self.cases.into_iter().map(|Case { record, diagnostic }| Case {
            record: record.map(|record| records.get(record.id())),
            diagnostic,
        });
        Finding { cases: cases.collect() }
    }
}
