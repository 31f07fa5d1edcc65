//! Cuts TableGen into tokens, whatever is wrong with it.
//!
//! The loader's lexer follows `include` and `#ifdef` and stops at errors. A reader points at the
//! text as it stands, so this one does none of that.

use std::ops::Range;

const DIRECTIVES: [&str; 5] = ["#ifdef", "#ifndef", "#define", "#else", "#endif"];

/// A word with any `$` or `!` before it, a string, a code block, or one other character.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn bytes(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

pub(super) fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub(super) fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let (length, is_kept) = match first {
            ' ' | '\t' | '\n' => (rest.len() - rest.trim_ascii_start().len(), false),
            '/' if rest.starts_with("//") => (through("\n"), false),
            '/' if rest.starts_with("/*") => (comment_length(rest), false),
            '#' if DIRECTIVES.iter().any(|it| rest.starts_with(it)) => (through("\n"), false),
            '[' if rest.starts_with("[{") => (through("}]"), true),
            '"' => (string_length(rest), true),
            _ if is_word_part(first) || first == '$' || first == '!' => {
                (rest[1..].find(|c| !is_word_part(c)).map_or(rest.len(), |at| at + 1), true)
            }
            _ => (first.len_utf8(), true),
        };
        if is_kept {
            tokens.push(Token { text: &rest[..length], start });
        }
        start += length;
    }
    tokens
}

/// Comments nest.
fn comment_length(text: &str) -> usize {
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        match pair {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return at + 2,
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    text.len()
}

/// A string that is not closed ends with its line.
fn string_length(text: &str) -> usize {
    let mut rest = text.char_indices().skip(1);
    while let Some((at, c)) = rest.next() {
        match c {
            '"' | '\n' => return at + 1,
            '\\' => drop(rest.next()),
            _ => {}
        }
    }
    text.len()
}
