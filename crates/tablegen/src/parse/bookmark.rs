//! Reading again from the file that is being edited, and not from the start.
//!
//! What a statement means depends only on what came before it. So the whole state is copied just
//! before that file is included, and a later load goes on from the copy if every file that had been
//! opened by then still has its text. The copy is made only between two statements of the top
//! level, where nothing is on the parser's stack, and only if there has been no error.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use isel_source::{SourceFile, SourceMap};
use rustc_hash::FxHashMap;

use super::{Multiclass, Parser};
use crate::Loader;
use crate::eval::Evaluator;
use crate::lex::Place;
use crate::store::{Symbol, TypeId, ValueId};

/// The file that is being edited, and what earlier loads had made by the time they reached it.
///
/// Give one only to loads of one main file, with the same folders and names defined, and each with
/// an empty [`SourceMap`]. They then give what they would give without it.
#[derive(Clone, Default)]
pub struct Bookmark {
    pub(crate) file: PathBuf,
    snapshot: Arc<Mutex<Option<Arc<Snapshot>>>>,
}

struct Snapshot {
    /// The file that is included next.
    before: PathBuf,
    place: Place,
    eval: Evaluator<'static>,
    globals: FxHashMap<Symbol, ValueId>,
    aliases: FxHashMap<Symbol, TypeId>,
    multiclasses: FxHashMap<Symbol, Multiclass>,
}

impl Bookmark {
    /// The same bookmark, moved to `file`, as [`Sources::absolute`](isel_source::Sources::absolute)
    /// names it. The two share what they keep.
    #[must_use]
    pub fn at(&self, file: impl Into<PathBuf>) -> Self {
        Self { file: file.into(), snapshot: Arc::clone(&self.snapshot) }
    }

    fn kept(&self) -> MutexGuard<'_, Option<Arc<Snapshot>>> {
        self.snapshot.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Snapshot {
    fn holds_for(&self, loader: &Loader<'_>) -> bool {
        self.place.files.values().all(|file| is_unchanged(file, loader))
    }
}

fn is_unchanged(file: &SourceFile, loader: &Loader<'_>) -> bool {
    match loader.sources.read(file.path()) {
        // The map's text may have other line endings than the file.
        Ok(text) => {
            text == file.text()
                || SourceMap::new().add("", &text).is_ok_and(|new| new.text() == file.text())
        }
        Err(_) => file.path().starts_with(crate::lex::EMBEDDED_FOLDER),
    }
}

impl Parser<'_, '_> {
    /// Skips ahead to the bookmark's snapshot, if that still holds. No token has been read yet.
    pub(super) fn resume(&mut self) {
        let loader = self.lexer.loader;
        let Some(bookmark) = loader.bookmark else { return };
        let kept = bookmark.kept().clone();
        let Some(snapshot) = kept.filter(|it| it.holds_for(loader)) else {
            *bookmark.kept() = None;
            self.eval.store.casts = Some(Default::default());
            return;
        };
        let hints = self.eval.advice.hints;
        *self.eval = snapshot.eval.detached();
        self.eval.advice.hints = hints;
        self.eval.advice.embedded_note =
            snapshot.eval.advice.embedded_note.map(|_| loader.embedded_note);
        self.lexer.return_to(snapshot.place.clone());
        self.globals = snapshot.globals.clone();
        self.aliases = snapshot.aliases.clone();
        self.multiclasses = snapshot.multiclasses.clone();
    }

    /// Takes a snapshot if the statement that comes next is the first since the bookmark.
    pub(super) fn pass_bookmark(&mut self) {
        let Some(place) = self.lexer.before_bookmark.take() else { return };
        let Some(bookmark) = self.lexer.loader.bookmark else { return };
        let is_kept = bookmark.kept().as_ref().is_some_and(|it| it.before == bookmark.file);
        if !is_kept && !self.eval.report.has_errors() {
            let snapshot = Snapshot {
                before: bookmark.file.clone(),
                place,
                eval: self.eval.detached(),
                globals: self.globals.clone(),
                aliases: self.aliases.clone(),
                multiclasses: self.multiclasses.clone(),
            };
            *bookmark.kept() = Some(Arc::new(snapshot));
        }
    }
}
