//! Finds the page for a message as it was pasted, with the reader's own path and names in it.
//!
//! An error's page lists LLVM's messages as templates, in which `…` stands for anything:
//! `Input … must be named!`. Only words are compared, since shells, terminals and mail change
//! quotes, spaces and line breaks. The site's search does the same in `book/theme/messages.js`.

use super::{Kind, Page};

/// The errors that best fit a message, or a part of one. One message can have several causes.
pub(crate) fn find_message(pasted: &str) -> Vec<&'static Page> {
    let text = anstream::adapter::strip_str(pasted).to_string().to_lowercase();
    if let Some(page) = named_by_isel(&text) {
        return vec![page];
    }
    // Of several errors, the first is the cause of the others. What stands before it is a path or
    // a dump, unless the message came with no `error:`.
    let mut parts: Vec<_> = text.split("error:").map(words).collect();
    parts.rotate_left(1);
    let mut found = parts.iter().map(|part| best(|template| fit(template, part)));
    found.find(|pages| !pages.is_empty()).unwrap_or_else(|| containing(&text))
}

/// The page of the code in a line of `isel`'s own, `error[operand-count]: …`.
fn named_by_isel(text: &str) -> Option<&'static Page> {
    text.match_indices('[')
        .filter(|&(at, _)| text[..at].ends_with("error") || text[..at].ends_with("warning"))
        .find_map(|(at, _)| Page::of_code(text[at + 1..].split_once(']')?.0))
}

/// The pages with a template that `text` is a part of.
fn containing(text: &str) -> Vec<&'static Page> {
    let part = words(text);
    // One word would fit too many, and is more likely a slip for a topic.
    if part.split_whitespace().count() < 2 {
        return Vec::new();
    }
    best(|template| template.contains(part.trim()).then_some(1))
}

/// The pages whose templates, given as [`words`], get the highest score.
fn best(score: impl Fn(&str) -> Option<usize>) -> Vec<&'static Page> {
    let of_page = |page: &Page| page.items().filter_map(|(item, _)| score(&words(item))).max();
    let scored: Vec<_> =
        Page::all(Kind::Error).filter_map(|page| Some((of_page(page)?, page))).collect();
    let top = scored.iter().map(|&(score, _)| score).max();
    scored.into_iter().filter(|&(score, _)| Some(score) == top).map(|(_, page)| page).collect()
}

/// How much of `text` the template accounts for, if all its pieces are there in order.
fn fit(template: &str, text: &str) -> Option<usize> {
    // A name may be missing altogether: in double quotes, a shell takes `$rd` for a variable.
    let template = template.replace(" … ", "…");
    template.split('…').try_fold(text, |rest, piece| Some(rest.split_once(piece)?.1))?;
    Some(template.chars().filter(char::is_ascii_alphanumeric).count())
}

/// Each word in lower case, between spaces of its own, so that `class` is not found in `subclass`.
fn words(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '…');
    words
        .filter(|word| !word.is_empty())
        .flat_map(|word| [" ", word, " "])
        .collect::<String>()
        .to_lowercase()
}
