//! Every file that was read, laid end to end, so that a place in any of them is two integers.
//!
//! LLVM's counterpart is `SourceMgr`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A stretch of text in a [`SourceMap`], from byte `start` up to byte `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The offset of the first byte, counted over all the files of the map.
    pub start: u32,
    /// The offset just past the last byte.
    pub end: u32,
}

impl Span {
    /// Nowhere: the place of something that nobody wrote.
    pub const NONE: Span = Span { start: 0, end: 0 };

    /// Whether this is [`Span::NONE`].
    pub fn is_none(self) -> bool {
        self.start == 0
    }

    /// From the start of this span to the end of `last`.
    #[must_use]
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end.max(self.end) }
    }

    /// Whether `inner` lies within this span.
    pub fn contains(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

/// One file of a [`SourceMap`].
#[derive(Debug)]
pub struct SourceFile {
    path: PathBuf,
    text: String,
    start: u32,
    /// Most files are never asked for a line number, so this is filled on demand.
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    /// The path that the file was opened by.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text, with `\n` for every line ending and no byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The span of bytes `start..end` of [`text`](Self::text).
    pub fn span(&self, start: usize, end: usize) -> Span {
        Span { start: self.start + start as u32, end: self.start + end as u32 }
    }

    /// The bytes of [`text`](Self::text) that `span` covers, widened to whole characters.
    pub fn range(&self, span: Span) -> std::ops::Range<usize> {
        let start = self.text.floor_char_boundary(span.start.saturating_sub(self.start) as usize);
        let end = self.text.ceil_char_boundary(span.end.saturating_sub(self.start) as usize);
        start..end.max(start)
    }

    /// The line that holds byte `offset`, counted from 1, and the offset at which it starts.
    pub(crate) fn line_at(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            let after_breaks = self.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
            std::iter::once(0).chain(after_breaks).collect()
        });
        let line = starts.partition_point(|&start| start as usize <= offset);
        (line, starts[line - 1] as usize)
    }
}

/// A place as people write it. It displays as `path:line`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    /// The path that the file was opened by.
    pub path: &'a Path,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}

impl Location<'_> {
    /// `file:line`, without the folders.
    pub fn short(&self) -> String {
        let name = self.path.file_name().unwrap_or(self.path.as_os_str());
        format!("{}:{}", name.display(), self.line)
    }
}

impl std::fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.path.display(), self.line)
    }
}

/// All the text of one run: `.td` files, dumps and C++ alike.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    files: Vec<Arc<SourceFile>>,
}

impl SourceMap {
    /// The most text that a map holds, in bytes. LLVM's largest backend has about 10 MB.
    pub const CAPACITY: usize = 1 << 28;

    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in a file. Line endings and a byte-order mark are dealt with here, once, so that
    /// no parser sees them.
    pub fn add(
        &mut self,
        path: impl Into<PathBuf>,
        text: &str,
    ) -> Result<Arc<SourceFile>, crate::Diagnostic> {
        let path = path.into();
        // Offset 0 is `Span::NONE`, and a gap after each file gives its end a place of its own.
        let start = self.files.last().map_or(1, |last| last.start + last.text.len() as u32 + 1);
        if start as usize + text.len() > Self::CAPACITY {
            let (path, limit) = (path.display(), Self::CAPACITY >> 20);
            let message = format!("reading `{path}` passes the limit of {limit} MiB of text");
            return Err(crate::Diagnostic::error("limit", message));
        }
        let mut text = text.trim_start_matches('\u{feff}').to_owned();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        let file = Arc::new(SourceFile { path, text, start, line_starts: OnceLock::new() });
        self.files.push(Arc::clone(&file));
        Ok(file)
    }

    /// The files, in the order in which they were added.
    pub fn files(&self) -> &[Arc<SourceFile>] {
        &self.files
    }

    /// The file in which `span` starts.
    pub fn file(&self, span: Span) -> Option<&Arc<SourceFile>> {
        let after = self.files.partition_point(|file| file.start <= span.start);
        self.files.get(after.checked_sub(1)?)
    }

    /// The text of `span`; empty for [`Span::NONE`].
    pub fn text(&self, span: Span) -> &str {
        self.file(span).map_or("", |file| &file.text[file.range(span)])
    }

    /// Where `span` starts.
    pub fn location(&self, span: Span) -> Option<Location<'_>> {
        let file = self.file(span)?;
        let offset = file.range(span).start;
        let (line, line_start) = file.line_at(offset);
        let column = file.text[line_start..offset].chars().count() + 1;
        Some(Location { path: &file.path, line, column })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_finds_its_file_line_and_column() {
        let mut map = SourceMap::new();
        let first = map.add("a.td", "one").unwrap();
        let second = map.add("dir/b.td", "\u{feff}é\r\né two\r\n").unwrap();
        assert_eq!(second.text(), "é\né two\n");

        let two = second.span(6, 9);
        let place = map.location(two).unwrap();
        assert_eq!((map.text(two), place.short().as_str(), place.column), ("two", "b.td:2", 3));
        assert_eq!(map.location(first.span(3, 3)).unwrap().to_string(), "a.td:1");
        assert!(map.location(Span::NONE).is_none());
    }
}
