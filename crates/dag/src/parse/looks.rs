//! What a line looks like: a node, the rest of a wrapped one, or neither.

use super::cursor::{is_location, is_word_char};
use crate::{Flags, Label};

/// The end of the first of `phrases` that `text` contains.
pub(super) fn find_end(text: &str, phrases: &[&str]) -> Option<usize> {
    phrases.iter().find_map(|phrase| Some(text.find(phrase)? + phrase.len()))
}

/// Whether a line can stand anywhere and means nothing. LLVM 3 repeated a shared node's label.
pub(super) fn is_aside(text: &str) -> bool {
    text.is_empty()
        || [";", "//", "```", "~~~", "...", "…", "[...]"].iter().any(|mark| text.starts_with(mark))
        || text.ends_with(": <multiple use>")
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_word_char(c)).unwrap_or(text.len()))
}

/// Whether a line is meant to define a node. Near misses count, so that they get an error.
pub(super) fn starts_node(text: &str) -> bool {
    let (word, rest) = first_word(text);
    let types = rest.split_once('=').map(|(types, _)| types.trim_start_matches([':', ' ']));
    if Label::parse(word).is_none() {
        // A wrapped operand can have an `=` too: `TargetJumpTable:i64<0> [TF=1]`.
        let types = types.filter(|types| !types.contains(['<', '[', '\'']));
        let first_type = types.map(|types| first_word(types).0);
        return rest.starts_with(':') && first_type.and_then(crate::Type::builtin).is_some();
    }
    match rest.trim_start().strip_prefix(':') {
        Some(after) => !after.starts_with(|c: char| c.is_ascii_digit()),
        None => types.is_some_and(|types| !types.starts_with([',', '<', '['])),
    }
}

/// Whether a node cannot end as `text` does.
pub(super) fn wants_more(text: &str) -> bool {
    let last = text.rsplit(' ').next().unwrap_or(text);
    text.ends_with([',', '=', '+', '#', '['])
        || last.starts_with("Register:")
        || text.ends_with("= Register")
}

/// Whether a line begins as the rest of a node would, and as a sentence would not.
pub(super) fn resumes_node(text: &str) -> bool {
    let (word, rest) = first_word(text);
    let token = text.split(' ').next().unwrap_or(text);
    let is_operand_end =
        rest.is_empty() || rest.starts_with([',', ':', '<']) || rest.starts_with(" [");
    let is_leaf = rest.strip_prefix(':').is_some_and(|ty| ty.starts_with(char::is_alphabetic));
    (Label::parse(word).is_some() && is_operand_end)
        || (is_leaf && !word.is_empty())
        || Flags::named(word).is_some()
        || is_location(text)
        || token.trim_end_matches(',').parse::<i64>().is_ok()
        || ["[TF=", "[ORD=", "[ID=", "# D:", "+ ", "-> ", "@[", "]"]
            .iter()
            .any(|s| text.starts_with(s))
}
