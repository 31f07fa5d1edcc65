//! A place in a line, and the small steps that move it on.

use isel_source::{Diagnostic, Span, describe_char};

use super::Result;
use super::line::Line;
use crate::{Label, codes};

/// Whether `c` can be part of a label, a type or an opcode such as `llvm.x86.pdep`.
pub(super) fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.'
}

/// Whether all of `text` is a source location, such as `a.c:3:7 @[ b.c:9:2 ]`.
pub(super) fn is_location(text: &str) -> bool {
    // Every operand is asked, so a long line must not be searched to its end.
    let head = &text[..text.floor_char_boundary(1024)];
    let place = head.split_once(" @[").map_or(head, |(place, _)| place);
    let file = place.trim_end_matches([' ', ']']).trim_end_matches(|c: char| c.is_ascii_digit());
    let Some(file) = file.strip_suffix(':').filter(|_| !place.ends_with(':')) else { return false };
    !file.contains(", ") && !file.contains('=') && {
        let last = file.rsplit(',').next().unwrap_or(file);
        Label::parse(last).is_none()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    line: &'a Line,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a Line) -> Self {
        Cursor { line, at: 0 }
    }

    /// What has not been read, from its first word on.
    pub fn rest(&self) -> &'a str {
        self.line.text[self.at..].trim_start_matches(' ')
    }

    /// What has been read.
    pub fn before(&self) -> &'a str {
        &self.line.text[..self.at]
    }

    /// Whether `text` comes next, with no space before it.
    pub fn touches(&self, text: &str) -> bool {
        self.line.text[self.at..].starts_with(text)
    }

    /// The offset of the next word.
    pub fn next_start(&self) -> usize {
        self.line.text.len() - self.rest().len()
    }

    /// Reads `length` bytes of [`rest`](Self::rest).
    pub fn take(&mut self, length: usize) -> &'a str {
        let text = &self.rest()[..length];
        if length > 0 {
            self.at = self.next_start() + length;
        }
        text
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len()))
    }

    /// Reads up to and including `end`, and returns what came before it.
    pub fn take_through(&mut self, end: &str) -> Result<&'a str> {
        let length = self.rest().find(end).ok_or_else(|| self.unclosed(end))?;
        Ok(&self.take(length + end.len())[..length])
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.take(if found { text.len() } else { 0 });
        found
    }

    /// Runs `read`, and goes back if it finds nothing.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    pub fn word(&mut self) -> &'a str {
        self.take_while(is_word_char)
    }

    /// A word that may have namespaces, as `X86ISD::CMP` has.
    pub fn qualified_word(&mut self) -> &'a str {
        let start = self.next_start();
        while !self.word().is_empty() && self.touches("::") {
            self.at += 2;
        }
        &self.line.text[start..self.at.max(start)]
    }

    /// A whole number, if one comes next.
    pub fn number<T: std::str::FromStr>(&mut self) -> Option<T> {
        self.attempt(|ahead| ahead.take_while(|c| c == '-' || is_word_char(c)).parse().ok())
    }

    /// The text between the `<` that comes next and its `>`.
    pub fn angled(&mut self) -> Result<&'a str> {
        let (mut depth, mut quoted) = (0, false);
        for (at, byte) in self.rest().bytes().enumerate() {
            match byte {
                b'"' => quoted = !quoted,
                b'<' if !quoted => depth += 1,
                b'>' if !quoted && depth == 1 => return Ok(self.take(at + 1)[1..at].trim()),
                b'>' if !quoted => depth -= 1,
                _ => {}
            }
        }
        Err(self.unclosed(">"))
    }

    /// The span from `start` to here.
    pub fn since(&self, start: usize) -> Span {
        self.line.span(start, self.at.max(start))
    }

    /// An error about what was read from `start` on.
    pub fn wrong(&self, start: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(codes::DUMP_SYNTAX, message).at(self.since(start), "")
    }

    /// An error about what comes next.
    pub fn expected(&self, what: &str) -> Diagnostic {
        let (mut ahead, start) = (*self, self.next_start());
        let found = match (ahead.word(), self.rest().chars().next()) {
            (_, None) => "the end of the line".to_owned(),
            ("", Some(c)) => {
                ahead.take(c.len_utf8());
                describe_char(c)
            }
            (word, _) => format!("`{word:.40}`"),
        };
        ahead
            .wrong(start, format!("expected {what}, but found {found}"))
            .help("a node is written like `t3: i32 = add t1, Constant:i32<5>`")
    }

    fn unclosed(&self, end: &str) -> Diagnostic {
        Diagnostic::error(codes::DUMP_SYNTAX, format!("the line ends before the closing `{end}`"))
            .at(self.line.span(self.next_start(), self.line.text.len()), "")
            .help("if the line was cut short, copy it again")
    }
}
