//! Takes off what a build tool or a CI service puts before every line.
//!
//! No tool is known by name. Some lines can only be LLVM's, and where those begin is plain:
//!
//! ```text
//! #12 9.98 SelectionDAG has 3 nodes:       `#`, a number, a number
//! #12 10.01   t0: ch,glue = EntryToken     the same
//! #12 10.01 Morphed node: t5: i32 = ADD    the same, and two words and a `:` of LLVM's own
//! ```
//!
//! The least that stands before any of them is the prefix. It is kept as a *shape*, in which one
//! number or word is as good as another, and taken off each line that starts with that shape.

use std::borrow::Cow;

use isel_dag::Label;

/// One piece of a prefix. The white space between pieces does not count.
#[derive(Clone, Copy, PartialEq)]
enum Piece {
    /// `12`, `1m2.5s` or `2026-03-01T10:11:12Z`.
    Number {
        separators: usize,
    },
    /// `t5` or `0x7c30`, with which the rest of a wrapped line may begin.
    Label,
    /// `INFO` or `web_1`.
    Word,
    Mark(char),
}

/// What may stand between the digits of one number.
const SEPARATORS: [char; 6] = ['.', ',', ':', '+', '-', '/'];

pub(super) fn remove(text: &str) -> Cow<'_, str> {
    let Some(shape) = shape_of_prefix(text) else { return text.into() };
    let rests: Vec<_> = text.lines().map(|line| (line, after(&shape, line))).collect();
    // The space between the prefix and the line is whatever all the lines have.
    let spaces = |rest: &str| rest.chars().position(|c| !c.is_whitespace());
    let gap = rests.iter().filter_map(|(_, rest)| spaces((*rest)?)).min().unwrap_or(0);
    let mut plain = String::with_capacity(text.len());
    for (line, rest) in rests {
        match rest {
            Some(rest) => plain.extend(rest.chars().skip(gap)),
            None => plain += line,
        }
        plain.push('\n');
    }
    if !text.ends_with('\n') {
        plain.pop();
    }
    plain.into()
}

/// Whether a line holds something that only LLVM prints.
pub(super) fn is_llvms(line: &str) -> bool {
    start_of_output(line).is_some()
}

fn shape_of_prefix(text: &str) -> Option<Vec<Piece>> {
    let (mut least, mut count) = (None::<Vec<Piece>>, 0);
    for line in text.lines() {
        let Some(start) = start_of_output(line) else { continue };
        count += 1;
        // An error has its first node in the middle of a line.
        if line[..start].contains(" select:") {
            continue;
        }
        let shape: Vec<_> = pieces(&line[..start]).map(|(piece, _)| piece).collect();
        if shape.iter().all(|&piece| piece == Piece::Mark('>')) {
            return None;
        }
        // A log may repeat its last lines under another prefix, and then the first one holds.
        if least.as_ref().is_none_or(|least| least.starts_with(&shape)) {
            least = Some(shape);
        }
    }
    // One line alone is more likely a sentence that quotes a node.
    least.filter(|_| count > 1)
}

/// The rest of `line`, if it starts with `shape`.
fn after<'t>(shape: &[Piece], line: &'t str) -> Option<&'t str> {
    let mut found = pieces(line);
    shape.iter().try_fold(line, |_, &wanted| {
        found.next().filter(|&(piece, _)| piece == wanted).map(|(_, rest)| rest)
    })
}

/// Each piece of `text`, with what comes after it.
fn pieces(mut text: &str) -> impl Iterator<Item = (Piece, &str)> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let first = text.chars().next()?;
        let is_digit_at = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let goes_on = |&(at, c): &(usize, char)| match first {
            '0'..='9' => {
                c.is_ascii_alphanumeric() || SEPARATORS.contains(&c) && is_digit_at(at + 1)
            }
            _ if first.is_alphabetic() => c.is_alphanumeric() || c == '_',
            _ => at == 0,
        };
        let end = text.char_indices().find(|it| !goes_on(it)).map_or(text.len(), |(at, _)| at);
        let (word, rest) = text.split_at(end);
        text = rest;
        let piece = match first {
            _ if word.split(':').next().and_then(Label::parse).is_some() => Piece::Label,
            '0'..='9' => Piece::Number { separators: word.matches(SEPARATORS).count() },
            _ if first.is_alphabetic() => Piece::Word,
            // `grep` writes `7:` before a line that matches, and `8-` before the next.
            '-' => Piece::Mark(':'),
            _ => Piece::Mark(first),
        };
        Some((piece, rest))
    })
}

/// Where LLVM's own line begins, for the kinds of line in which that can be told.
fn start_of_output(line: &str) -> Option<usize> {
    const OPENINGS: [&str; 6] = [
        "SelectionDAG has ",
        "SelectionDAG fragment has ",
        "In function:",
        "# Machine code for function",
        "body:",
        "bb.0",
    ];
    /// A prefix is short, and a line may have a million operands.
    const SEARCHED_BYTES: usize = 1024;
    let line = &line[..line.floor_char_boundary(SEARCHED_BYTES)];
    let mut before = ' ';
    let begins = |&(at, c): &(usize, char)| {
        let previous = std::mem::replace(&mut before, c);
        let (is_in_word, rest) =
            (previous.is_alphanumeric() || "%_.".contains(previous), &line[at..]);
        !is_in_word
            && (OPENINGS.iter().any(|opening| rest.starts_with(opening))
                || defines_node(rest)
                || defines_register(rest))
    };
    line.char_indices().find(begins).map(|(at, _)| at)
}

/// `t5: i32,ch = …`.
fn defines_node(text: &str) -> bool {
    let (label, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(0));
    let Some(types) = rest.strip_prefix(':').map(str::trim_start) else { return false };
    let rest = types.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == ',');
    Label::parse(label).is_some() && rest.len() < types.len() && rest.trim_start().starts_with('=')
}

/// `%2:_(s32) = …`.
fn defines_register(text: &str) -> bool {
    let name = text.strip_prefix('%').filter(|name| name.starts_with(char::is_alphanumeric));
    name.is_some_and(|name| name.contains(" = "))
}
