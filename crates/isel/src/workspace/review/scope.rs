//! Which findings belong to a file, or to an instruction.

use std::path::Path;

use isel_analysis::Case;
use isel_patterns::Backend;
use isel_source::{Diagnostic, SourceMap, Sources, Span, glob_matches, near_names};
use isel_tablegen::RecordId;
use rustc_hash::FxHashSet;

use crate::selection::yields;
use crate::workspace::main_file::identity;

/// The part of a backend that was asked about. `None` stands for all of it.
pub(super) struct Scope {
    text: Option<Span>,
    records: Option<FxHashSet<RecordId>>,
}

impl Scope {
    pub fn new(
        file: Option<&Path>,
        instruction: Option<&str>,
        backend: Option<&Backend<'_>>,
        sources: &dyn Sources,
        map: &SourceMap,
    ) -> Result<Self, Diagnostic> {
        // An error may have stopped the load before it reached the file.
        let text = file.map(|file| text_of(file, sources, map).unwrap_or(Span::NONE));
        let records = instruction.map(|glob| match backend {
            Some(backend) => records_for(glob, backend),
            None => Ok(FxHashSet::default()),
        });
        Ok(Self { text, records: records.transpose()? })
    }

    pub fn holds(&self, case: &Case<'_>) -> bool {
        let has = |records: &FxHashSet<_>| case.record.is_some_and(|it| records.contains(&it.id()));
        self.records.as_ref().is_none_or(has) && self.file_holds(case)
    }

    /// Whether the file has the place to blame, or a `def` or `defm` that made the record.
    pub fn file_holds(&self, case: &Case<'_>) -> bool {
        let Some(text) = self.text else { return true };
        let diagnostic = &case.diagnostic;
        let made_at: Vec<Span> = match case.record {
            Some(record) => {
                record.instantiations().iter().map(|it| it.span).chain([record.span()]).collect()
            }
            // Such a diagnostic has the way to its record among its labels.
            None => diagnostic.related.iter().map(|label| label.span).collect(),
        };
        text.contains(diagnostic.span()) || made_at.into_iter().any(|span| text.contains(span))
    }
}

pub(super) fn is_same(one: &Path, other: &Path, sources: &dyn Sources) -> bool {
    identity(one, sources) == identity(other, sources)
}

/// The whole of `file`, if it was read.
pub(super) fn text_of(file: &Path, sources: &dyn Sources, map: &SourceMap) -> Option<Span> {
    let read = map.files().iter().find(|read| is_same(read.path(), file, sources))?;
    Some(read.span(0, read.text().len()))
}

/// The instructions that fit `glob`, and the records of the patterns that yield one.
fn records_for(glob: &str, backend: &Backend<'_>) -> Result<FxHashSet<RecordId>, Diagnostic> {
    let instructions = || backend.instructions().iter().map(|it| it.record);
    let named = instructions().filter(|record| glob_matches(glob, record.name()));
    let mut records: FxHashSet<_> = named.map(|record| record.id()).collect();
    if records.is_empty() {
        let error = Diagnostic::error("unknown-name", format!("there is no instruction `{glob}`"));
        return Err(match near_names(glob, instructions().map(|record| record.name()))[..] {
            [] => error.help("give the name of its record, or a glob such as 'ADD*'"),
            ref near => error.help(format!("did you mean `{}`?", near.join("`, `"))),
        });
    }
    let patterns = backend.patterns().chain(backend.dropped().map(|dropped| dropped.pattern));
    records.extend(patterns.filter(|&it| yields(it, glob)).map(|it| it.record().id()));
    Ok(records)
}
