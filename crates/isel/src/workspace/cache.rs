//! A TableGen file once it is loaded, and keeping it from one question to the next.
//!
//! Patterns borrow from their records. The two live in one shared cell, so that an answer can keep
//! both without a lifetime.

use std::cell::{OnceCell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use isel_patterns::{Backend, Built, Pattern};
use isel_tablegen::Records;

use super::{Report, TdFile};

/// The TableGen file that was read last, for a caller that runs several commands on it: see
/// [`Host::with_cache`](crate::Host::with_cache). Start a new one whenever a file changes.
#[derive(Default)]
pub struct Cache(RefCell<Option<(TdFile, Load)>>);

type Load = Report<Option<LoadedRecords>>;

impl Cache {
    pub(super) fn get_or(&self, file: &TdFile, load: &dyn Fn() -> Load) -> Load {
        // Another file is dropped first, so that two backends need not fit in memory.
        let kept = self.0.take().filter(|(kept, _)| kept == file);
        let report = kept.map_or_else(load, |(_, report)| report);
        self.0.replace(Some((file.clone(), report.clone())));
        report
    }
}

type LazyPatterns<'r> = OnceCell<Built<'r>>;

self_cell::self_cell!(
    struct RecordsAndPatterns {
        owner: Records,
        #[not_covariant]
        dependent: LazyPatterns,
    }
);

/// The [`Records`] of a file. A clone shares them.
#[derive(Clone)]
pub struct LoadedRecords(Rc<RecordsAndPatterns>);

impl Deref for LoadedRecords {
    type Target = Records;

    fn deref(&self) -> &Records {
        self.0.borrow_owner()
    }
}

impl LoadedRecords {
    pub(super) fn new(records: Records) -> Self {
        Self(Rc::new(RecordsAndPatterns::new(records, |_| OnceCell::new())))
    }

    /// The patterns or their errors. They are built when they are first asked for.
    pub(crate) fn built(&self) -> &Built<'_> {
        self.0.with_dependent(|records, built| built.get_or_init(|| Backend::build(records)))
    }

    /// `None` if a pattern has an error.
    pub(super) fn backend(&self) -> Option<LoadedBackend> {
        self.built().backend.is_some().then(|| LoadedBackend(self.clone()))
    }
}

/// The [`Backend`] of a file. A clone shares it.
#[derive(Clone)]
pub struct LoadedBackend(LoadedRecords);

impl LoadedBackend {
    /// Its patterns, instructions and registers.
    pub fn get(&self) -> &Backend<'_> {
        self.0.built().backend.as_ref().expect("it is made only of records that gave a backend")
    }

    /// The pattern that an answer from this backend refers to.
    pub fn pattern(&self, id: PatternId) -> Pattern<'_> {
        self.get().pattern(id.0)
    }

    /// The patterns that `llvm-tblgen -gen-dag-isel` lists in its comments, in rank order.
    pub fn listed_patterns(&self) -> Vec<Pattern<'_>> {
        isel_matcher::listed_patterns(self.get())
    }
}

/// A pattern of a [`LoadedBackend`], by its place in rank order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PatternId(usize);

impl PatternId {
    pub(crate) fn of(pattern: Pattern<'_>) -> Self {
        Self(pattern.position().expect("a pattern that was dropped is never tried or run"))
    }

    /// Its index in [`Backend::patterns`].
    pub fn position(self) -> usize {
        self.0
    }

    pub(crate) fn get<'a>(self, backend: &'a Backend<'a>) -> Pattern<'a> {
        backend.pattern(self.0)
    }
}
