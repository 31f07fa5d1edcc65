//! A text, and the protocol's positions in it: a line, and a count of UTF-16 units.

use lsp_types::{Position, Range};

/// Every line ends in `\n`, as in a source map. Which ending a line had changes no position.
pub struct Text {
    text: String,
    line_starts: Vec<usize>,
}

impl Text {
    pub fn new(text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        Self { line_starts: std::iter::once(0).chain(after_breaks).collect(), text }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// A position past the end of its line, or of the text, means that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else {
            return self.text.len();
        };
        let mut units = 0;
        let is_there = |c: char| {
            units += c.len_utf16();
            c == '\n' || units > position.character as usize
        };
        self.text[start..].find(is_there).map_or(self.text.len(), |at| start + at)
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let units = self.text[self.line_starts[line]..offset].encode_utf16().count();
        Position::new(line as u32, units as u32)
    }

    /// With `new` in place of `range`, or of everything.
    pub fn edited(&self, range: Option<Range>, new: &str) -> Self {
        let Some(range) = range else { return Self::new(new) };
        let (a, b) = (self.offset(range.start), self.offset(range.end));
        Self::new(&[&self.text[..a.min(b)], new, &self.text[a.max(b)..]].concat())
    }

    /// The start of the word that `offset` is in or just after, or else `offset`.
    pub fn word_start(&self, offset: usize) -> usize {
        self.text[..offset].trim_end_matches(|c| is_word_part(c) || c == '$').len()
    }

    /// That word.
    pub fn word_at(&self, position: Position) -> &str {
        let rest = &self.text[self.word_start(self.offset(position))..];
        &rest[..rest.find(|c| !is_word_part(c)).unwrap_or(rest.len())]
    }
}

pub fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
