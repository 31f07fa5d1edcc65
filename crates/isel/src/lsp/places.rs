//! Between the spans of one load, and positions in the documents as they are now.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use isel::Sources;
use isel::source::{SourceFile, SourceMap, Span};
use lsp_types::{Location, Position, Range, Uri};

use super::carry::Carry;
use super::files::Files;
use super::text::Text;

/// The text that a load read.
pub struct LoadedText {
    pub map: SourceMap,
    /// The real path of each file of the map.
    paths: Vec<PathBuf>,
}

impl LoadedText {
    pub fn new(map: SourceMap, files: &Files) -> Self {
        Self { paths: map.files().iter().map(|file| files.absolute(file.path())).collect(), map }
    }

    pub fn file(&self, path: &Path) -> Option<&Arc<SourceFile>> {
        self.map.files().get(self.paths.iter().position(|it| it == path)?)
    }

    /// The real path of the file that `span` is in.
    pub fn path(&self, span: Span) -> Option<&Path> {
        let file = self.map.file(span)?;
        Some(&self.paths[self.map.files().iter().position(|it| Arc::ptr_eq(it, file))?])
    }
}

/// One file, then and now.
struct View {
    uri: Option<Uri>,
    now: Arc<Text>,
    carry: Carry,
}

pub struct Places<'a> {
    loaded: &'a LoadedText,
    files: &'a Files,
    views: HashMap<&'a Path, View>,
}

impl<'a> Places<'a> {
    pub fn new(loaded: &'a LoadedText, files: &'a Files) -> Self {
        Self { loaded, files, views: HashMap::new() }
    }

    fn view(&mut self, path: &'a Path, file: &SourceFile) -> &View {
        self.views.entry(path).or_insert_with(|| {
            let open = self.files.open.get(path).map(|document| Arc::clone(&document.text));
            let now = open.unwrap_or_else(|| Arc::new(Text::new(file.text())));
            View { uri: self.files.uri(path), carry: Carry::new(file.text(), now.as_str()), now }
        })
    }

    /// Where the text of `span` is now.
    pub fn location(&mut self, span: Span) -> Option<Location> {
        let (file, path) = (self.loaded.map.file(span)?, self.loaded.path(span)?);
        let view = self.view(path, file);
        let bytes = view.carry.forward(file.range(span));
        let range = Range::new(view.now.position(bytes.start), view.now.position(bytes.end));
        Some(Location::new(view.uri.clone()?, range))
    }

    /// The load's name for a file, and the byte that a position was there. `None` for new text.
    pub fn place(&mut self, path: &'a Path, position: Position) -> Option<(&'a Path, usize)> {
        let file = self.loaded.file(path)?;
        let view = self.view(path, file);
        Some((file.path(), view.carry.back(view.now.word_start(view.now.offset(position)))?))
    }
}
