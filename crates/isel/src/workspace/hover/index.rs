//! The tables that lead from a place in the text to records, patterns and types.
//!
//! Each takes a pass over a whole backend, so it is made once, when it is first needed.

use std::cell::OnceCell;

use isel_patterns::{Backend, Pattern};
use isel_source::Span;
use isel_tablegen::{Record, RecordId, Records};

use super::operands::{InferredTypes, infer};
use super::syntax::Files;
use crate::workspace::{LoadedRecords, Report};

/// Defs by the start of a span, in the order of those starts.
type ByPlace<'a> = Vec<(u32, Record<'a>)>;

/// One load, or as much of it as succeeded.
pub(super) struct Index<'a> {
    pub files: Files<'a>,
    pub records: Option<&'a Records>,
    pub backend: Option<&'a Backend<'a>>,
    /// Each def by where it is written, and by each use of a multiclass that it came through.
    defs: OnceCell<(ByPlace<'a>, ByPlace<'a>)>,
    /// The record and the position of each pattern, sorted.
    patterns: OnceCell<Vec<(RecordId, usize)>>,
    types: OnceCell<InferredTypes<'a>>,
}

impl<'a> Index<'a> {
    pub fn new(load: &'a Report<Option<LoadedRecords>>) -> Self {
        Self {
            files: Files::new(&load.map),
            records: load.value.as_deref(),
            backend: load.value.as_ref().and_then(|records| records.built().backend.as_ref()),
            defs: OnceCell::new(),
            patterns: OnceCell::new(),
            types: OnceCell::new(),
        }
    }

    /// Makes every table now, so that no question has to wait for one.
    pub fn fill(&self) {
        self.defs();
        self.patterns();
        self.types();
        self.files.such_that(|_| true).for_each(drop);
    }

    /// The defs whose names start in `span`, in the order in which they were made.
    pub fn written_in(&self, span: Span) -> Vec<Record<'a>> {
        within(&self.defs().0, span)
    }

    /// The defs that came through a use of a multiclass in `span`, in the same order.
    pub fn made_through(&self, span: Span) -> Vec<Record<'a>> {
        within(&self.defs().1, span)
    }

    /// The patterns of some records, each with its position, best first.
    pub fn patterns_of(&self, records: &[Record<'a>]) -> Vec<(usize, Pattern<'a>)> {
        let (Some(backend), all) = (self.backend, self.patterns()) else { return Vec::new() };
        let of_record = |record: &Record<'a>| {
            let id = record.id();
            all[all.partition_point(|it| it.0 < id)..].iter().take_while(move |it| it.0 == id)
        };
        let mut positions: Vec<_> = records.iter().flat_map(of_record).map(|it| it.1).collect();
        positions.sort_unstable();
        positions.into_iter().map(|position| (position, backend.pattern(position))).collect()
    }

    pub fn types(&self) -> &InferredTypes<'a> {
        self.types.get_or_init(|| self.backend.map(infer).unwrap_or_default())
    }

    fn defs(&self) -> &(ByPlace<'a>, ByPlace<'a>) {
        self.defs.get_or_init(|| {
            let (mut written, mut through) = (Vec::new(), Vec::new());
            for def in self.records.map(Records::defs).unwrap_or_default() {
                written.push((def.span().start, def));
                through.extend(def.instantiations().iter().map(|step| (step.span.start, def)));
            }
            written.sort_unstable_by_key(|it| it.0);
            through.sort_unstable_by_key(|it| it.0);
            (written, through)
        })
    }

    fn patterns(&self) -> &[(RecordId, usize)] {
        self.patterns.get_or_init(|| {
            let all = self.backend.into_iter().flat_map(|backend| backend.patterns());
            let mut all: Vec<_> = all.map(|pattern| pattern.record().id()).zip(0..).collect();
            all.sort_unstable();
            all
        })
    }
}

fn within<'a>(defs: &[(u32, Record<'a>)], span: Span) -> Vec<Record<'a>> {
    let from_start = &defs[defs.partition_point(|it| it.0 < span.start)..];
    let mut found: Vec<_> =
        from_start.iter().take_while(|it| it.0 < span.end).map(|it| it.1).collect();
    found.sort_by_key(|def| def.creation_order());
    found.dedup();
    found
}
