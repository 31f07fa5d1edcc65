//! A file once it is read, and keeping it from one command to the next.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use isel_patterns::{Backend, Built};
use isel_source::{Diagnostic, SourceMap};
use isel_tablegen::{Loaded, Records};

use crate::commands::td_file::TdFile;

/// The TableGen file that was read last, for a caller that runs several commands on it: see
/// [`Host::with_cache`](crate::Host::with_cache). Start a new one whenever a file changes.
#[derive(Default)]
pub struct Cache(RefCell<Option<(TdFile, Rc<Read>)>>);

impl Cache {
    /// Gives `look` the files that were read last, and their records unless there was an error.
    pub fn inspect<T>(&self, look: impl FnOnce(&SourceMap, Option<&Records>) -> T) -> Option<T> {
        let kept = self.0.borrow();
        kept.as_ref().map(|(_, read)| look(&read.map, read.model.as_ref().map(Model::records)))
    }

    pub(crate) fn get_or(&self, file: &TdFile, read: impl FnOnce() -> Read) -> Rc<Read> {
        let kept = self.0.take().filter(|(kept, _)| kept == file);
        let read = kept.map_or_else(|| Rc::new(read()), |(_, read)| read);
        self.0.replace(Some((file.clone(), Rc::clone(&read))));
        read
    }
}

/// What came of reading a TableGen file.
pub(crate) struct Read {
    pub map: SourceMap,
    pub diagnostics: Vec<Diagnostic>,
    /// `None` if there was an error.
    pub model: Option<Model>,
}

impl Read {
    pub fn new(loaded: Loaded, map: SourceMap) -> Self {
        let model = loaded.records.map(|records| Model::new(records, |_| OnceCell::new()));
        Read { map, diagnostics: loaded.diagnostics, model }
    }
}

type Patterns<'r> = OnceCell<Built<'r>>;

self_cell::self_cell!(
    /// The records, with the patterns that borrow from them.
    pub(crate) struct Model {
        owner: Records,
        #[not_covariant]
        dependent: Patterns,
    }
);

impl Model {
    pub fn records(&self) -> &Records {
        self.borrow_owner()
    }

    /// The patterns, which are built when they are first asked for.
    pub fn built(&self) -> &Built<'_> {
        self.with_dependent(|records, built| built.get_or_init(|| Backend::build(records)))
    }
}
