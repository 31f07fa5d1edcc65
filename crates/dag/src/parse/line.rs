//! A line as LLVM printed it, recovered from the line as it was pasted.

use isel_source::Span;
use smallvec::SmallVec;

/// Text with no colours, no quote marks, and one plain space between words.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub text: String,
    /// The width of what was before the first word, quote marks included.
    pub indent: usize,
    /// Where each unbroken stretch starts, in `text` and in the source map.
    pieces: SmallVec<[(u32, u32); 2]>,
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
}

impl Line {
    /// Cleans `raw`, which starts at offset `start` of the source map.
    pub fn new(raw: &str, start: u32) -> Line {
        let mut line = Line::default();
        let mut space = None;
        let mut chars = raw.char_indices().map(|(at, c)| (start + at as u32, c));
        while let Some((at, c)) = chars.next() {
            match c {
                '\x1b' => _ = chars.find(|(_, c)| c.is_ascii_alphabetic()),
                _ if is_invisible(c) => {}
                _ if line.text.is_empty() && (c == '>' || c.is_whitespace()) => line.indent += 1,
                _ if c.is_whitespace() => space = space.or(Some(at)),
                _ => {
                    if let Some(at) = space.take() {
                        line.push(' ', at);
                    }
                    line.push(c, at);
                }
            }
        }
        line
    }

    fn push(&mut self, c: char, source: u32) {
        let at = self.text.len() as u32;
        if self.pieces.last().is_none_or(|&(text, start)| start + (at - text) != source) {
            self.pieces.push((at, source));
        }
        self.text.push(c);
    }

    /// Appends the rest of a line that was wrapped.
    pub fn join(&mut self, rest: &Line) {
        self.text.push(' ');
        let shift = self.text.len() as u32;
        self.pieces.extend(rest.pieces.iter().map(|&(text, source)| (text + shift, source)));
        self.text.push_str(&rest.text);
    }

    /// The line from byte `start` on.
    pub fn tail(&self, start: usize) -> Line {
        let mut tail = Line::default();
        let start = self.text.len() - self.text[start..].trim_start().len();
        for (at, c) in self.text[start..].char_indices() {
            tail.push(c, self.source(start + at));
        }
        tail
    }

    fn source(&self, at: usize) -> u32 {
        let after = self.pieces.partition_point(|&(text, _)| text as usize <= at);
        self.pieces[..after].last().map_or(0, |&(text, source)| source + (at as u32 - text))
    }

    /// Where bytes `start..end` of the text came from.
    pub fn span(&self, start: usize, end: usize) -> Span {
        let first = self.source(start);
        Span { start: first, end: if end > start { self.source(end - 1) + 1 } else { first } }
    }

    /// Where the whole line came from.
    pub fn whole(&self) -> Span {
        self.span(0, self.text.len())
    }
}
