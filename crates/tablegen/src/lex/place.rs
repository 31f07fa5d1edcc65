//! The lexer's state just before an `include`, from which it can obey that line again.

use std::path::PathBuf;
use std::sync::Arc;

use isel_source::{SourceFile, SourceMap, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Frame, Lexer};

#[derive(Clone)]
pub(crate) struct Place {
    /// Every file that had been opened, and so none that the `include` leads to.
    pub map: SourceMap,
    pub files: FxHashMap<PathBuf, Arc<SourceFile>>,
    frames: Vec<Frame>,
    macros: FxHashSet<String>,
    includes: usize,
    reincluded_bytes: usize,
}

impl Lexer<'_> {
    /// The place before the `include` at `keyword`, while the bookmarked file is still to come.
    pub(super) fn place_before(&self, keyword: Span) -> Option<Place> {
        if self.files.contains_key(&self.loader.bookmark?.file) {
            return None;
        }
        let mut frames = self.frames.clone();
        let frame = frames.last_mut()?;
        frame.at = frame.file.range(keyword).start;
        Some(Place {
            map: self.map.clone(),
            files: self.files.clone(),
            frames,
            macros: self.macros.clone(),
            includes: self.includes,
            reincluded_bytes: self.reincluded_bytes,
        })
    }

    pub(super) fn keep_if_bookmarked(&mut self, before: Option<Place>) {
        let is_entered = self.loader.bookmark.is_some_and(|it| self.files.contains_key(&it.file));
        if is_entered && before.is_some() {
            self.before_bookmark = before;
        }
    }

    pub fn return_to(&mut self, place: Place) {
        let Place { map, files, frames, macros, includes, reincluded_bytes } = place;
        (*self.map, self.files, self.frames, self.macros) = (map, files, frames, macros);
        (self.includes, self.reincluded_bytes) = (includes, reincluded_bytes);
    }
}
