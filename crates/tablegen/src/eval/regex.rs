//! The regular expressions of `!match` and `!instances`, which are POSIX extended ones.

use std::iter::Peekable;
use std::str::Chars;
use std::sync::Arc;

use super::Evaluator;
use super::budget::Budget;
use super::fold::bad_operation;
use crate::fault::Outcome;
use crate::store::{Store, Symbol};

pub(super) struct Regex {
    compiled: regex_lite::Regex,
    /// What a text must start with, which rules out most of a backend's names at once.
    prefix: String,
    /// Roughly the steps that it takes for each byte of text.
    size: usize,
}

impl Regex {
    /// Whether it matches anywhere in `text`.
    pub fn matches(&self, text: &str, budget: &mut Budget, store: &Store) -> Outcome<bool> {
        if !text.starts_with(&self.prefix) {
            return budget.spend(4, store).map(|()| false);
        }
        budget.spend(self.size.saturating_mul(1 + text.len()).min(1 << 31), store)?;
        Ok(self.compiled.is_match(&bytewise(text)))
    }
}

impl Evaluator<'_> {
    pub(super) fn regex(&mut self, name: Symbol) -> Outcome<Arc<Regex>> {
        if let Some(known) = self.regexes.get(&name) {
            return Ok(Arc::clone(known));
        }
        let pattern = self.store.strings.text(name);
        // A counted repetition is compiled into that many copies.
        let size = pattern.len().saturating_mul(if pattern.contains('{') { 64 } else { 1 });
        self.budget.hold(1024 + 256 * size.min(1 << 20), &self.store)?;
        let compiled =
            translate(&bytewise(pattern)).and_then(|spelt| regex_lite::Regex::new(&spelt).ok());
        let invalid = || {
            bad_operation(format!("`{pattern}` is not a valid regular expression"))
                .note("the syntax is POSIX extended; LLVM's back-references are not supported")
        };
        let (compiled, prefix) = (compiled.ok_or_else(invalid)?, prefix(pattern).to_owned());
        let regex = Arc::new(Regex { compiled, prefix, size });
        self.regexes.insert(name, Arc::clone(&regex));
        Ok(regex)
    }
}

/// A character for each byte, since LLVM's `.` matches one byte.
fn bytewise(text: &str) -> String {
    text.bytes().map(char::from).collect()
}

/// The letters after a leading `^`, less the last, which a `*` or a `?` may follow.
fn prefix(pattern: &str) -> &str {
    let rest = pattern.strip_prefix('^').filter(|rest| !rest.contains('|')).unwrap_or_default();
    let letters = rest.bytes().take_while(|&c| c.is_ascii_alphanumeric() || c == b'_').count();
    &rest[..letters.saturating_sub(1)]
}

/// `pattern` in the syntax of `regex_lite`, unless POSIX rejects it. There `\d` is just a `d`,
/// no branch may be empty, and a repetition may not be repeated.
fn translate(pattern: &str) -> Option<String> {
    let mut spelt = String::from("(?s)");
    let mut chars = pattern.chars().peekable();
    // The last character with a meaning of its own, or `.` after an ordinary one.
    let mut last = '|';
    while let Some(c) = chars.next() {
        let is_count = c == '{' && chars.peek().is_some_and(char::is_ascii_digit);
        let is_repetition = is_count || matches!(c, '*' | '+' | '?');
        match c {
            _ if is_repetition && matches!(last, '|' | '(' | '*' | '^') => return None,
            '|' if matches!(last, '|' | '(') => return None,
            ')' if last == '|' => return None,
            '{' if is_count => {
                let counts = take_through(&mut chars, "}")?;
                let fits = |count: &str| count.is_empty() || count.parse::<u8>().is_ok();
                counts.split(',').all(fits).then(|| spelt.extend(["{", &counts, "}"]))?;
            }
            '[' => translate_set(&mut chars, &mut spelt)?,
            '\\' => push_literal(chars.next().filter(|c| !matches!(c, '1'..='9'))?, &mut spelt),
            '{' | '}' | ']' => push_literal(c, &mut spelt),
            _ => spelt.push(c),
        }
        last = if is_repetition {
            '*'
        } else if matches!(c, '|' | '(' | '^') {
            c
        } else {
            '.'
        };
    }
    (last != '|').then_some(spelt)
}

/// The rest of `[…]`, in which a backslash is an ordinary character, as is a leading `]`.
fn translate_set(chars: &mut Peekable<Chars<'_>>, spelt: &mut String) -> Option<()> {
    for (edge, meaning) in [("[:<:]]", r"\b{start}"), ("[:>:]]", r"\b{end}")] {
        if chars.clone().take(edge.len()).eq(edge.chars()) {
            spelt.push_str(meaning);
            return chars.nth(edge.len() - 1).map(drop);
        }
    }
    spelt.push('[');
    spelt.extend(chars.next_if_eq(&'^'));
    if let Some(c) = chars.next_if(|&c| c == ']' || c == '-') {
        push_literal(c, spelt);
    }
    let mut may_start_range = false;
    loop {
        may_start_range = match chars.next()? {
            ']' => break,
            '[' if chars.next_if_eq(&':').is_some() => {
                spelt.extend(["[:", &take_through(chars, ":]")?, ":]"]);
                false
            }
            '[' if let Some(mark) = chars.next_if(|&c| c == '.' || c == '=') => {
                push_literal(take_through(chars, &format!("{mark}]"))?.parse().ok()?, spelt);
                true
            }
            '-' if chars.peek() != Some(&']') => {
                may_start_range.then(|| spelt.push('-'))?;
                push_literal(chars.next()?, spelt);
                false
            }
            c => {
                push_literal(c, spelt);
                true
            }
        };
    }
    spelt.push(']');
    Some(())
}

/// What comes before `end`.
fn take_through(chars: &mut Peekable<Chars<'_>>, end: &str) -> Option<String> {
    let mut taken = String::new();
    while !taken.ends_with(end) {
        taken.push(chars.next()?);
    }
    taken.strip_suffix(end).map(str::to_owned)
}

fn push_literal(c: char, spelt: &mut String) {
    spelt.push_str(&regex_lite::escape(c.encode_utf8(&mut [0; 4])));
}
