//! A word's page of `isel explain`, cut down to a sentence or two.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser, TagEnd};
use rustc_hash::FxHashMap;

use super::Hover;
use super::tokens::is_word_part;
use crate::explain::{Kind, Page};

/// Sentences are added until the summary has this many bytes.
const ENOUGH: usize = 90;

/// By word, the first word of its page, and its summary.
static WORDS: LazyLock<FxHashMap<&str, (&str, String)>> = LazyLock::new(|| {
    let mut words = FxHashMap::default();
    for page in Page::all(Kind::Word) {
        let (paragraphs, topic) = (paragraphs(page.text), page.names().next().unwrap_or_default());
        for name in page.names() {
            let own = if name == topic { None } else { about(name, &paragraphs) };
            words.insert(name, (topic, own.unwrap_or_else(|| opening(&paragraphs))));
        }
    }
    words
});

/// The first word of the page for `name`.
pub(super) fn topic(name: &str) -> Option<&'static str> {
    WORDS.get(name).map(|(topic, _)| *topic)
}

/// What the page for `name` says of it, if there is a page.
pub(super) fn describe(name: &str) -> Option<Hover> {
    WORDS.get(name).map(|(topic, summary)| Hover { topic: Some(topic), ..Hover::new(summary) })
}

fn opening(paragraphs: &[Vec<String>]) -> String {
    let mut summary = String::new();
    for sentence in paragraphs.first().into_iter().flatten() {
        // One that ends in a colon leads to a list.
        if summary.is_empty() || summary.len() < ENOUGH && !sentence.ends_with(':') {
            summary = format!("{summary} {sentence}");
        }
    }
    summary.trim().to_owned()
}

/// A page opens with its first word. Another word may have to wait for a later sentence.
fn about(name: &str, paragraphs: &[Vec<String>]) -> Option<String> {
    let mentions = |sentence: &&String| {
        let mut code = sentence.split('`').skip(1).step_by(2);
        code.any(|code| code.split(|c| !is_word_part(c)).any(|word| word == name))
    };
    let sentences = paragraphs.concat();
    let (index, own) = sentences.iter().enumerate().find(|(_, it)| mentions(it))?;
    // The second sentence leans on the first, and so does any that starts with "It" or "The".
    let stands_alone = index == 0 || index > 1 && own.starts_with('`');
    Some(if stands_alone { own.clone() } else { format!("{} {own}", sentences[0]) })
}

/// The sentences of each paragraph and list item, with no markup but backticks.
fn paragraphs(markdown: &str) -> Vec<Vec<String>> {
    let (mut paragraphs, mut sentences) = (Vec::new(), vec![String::new()]);
    for event in Parser::new(markdown) {
        let (text, is_code) = match event {
            Event::Text(text) => (text.into_string(), false),
            Event::SoftBreak => (" ".to_owned(), false),
            Event::Code(code) => (format!("`{code}`"), true),
            Event::End(TagEnd::Link | TagEnd::Emphasis | TagEnd::Strong) => continue,
            Event::End(end) => {
                let done = std::mem::replace(&mut sentences, vec![String::new()]);
                paragraphs.extend(matches!(end, TagEnd::Paragraph | TagEnd::Item).then_some(done));
                continue;
            }
            _ => continue,
        };
        for c in text.chars() {
            match sentences.last_mut() {
                Some(last) if !(c == ' ' && !is_code && last.ends_with('.')) => last.push(c),
                _ => sentences.push(String::new()),
            }
        }
    }
    paragraphs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_has_a_short_summary_in_whole_sentences() {
        for name in Page::all(Kind::Word).flat_map(Page::names) {
            let summary = describe(name).unwrap().summary;
            assert!((20..360).contains(&summary.len()), "{name}: {summary}");
            assert!(summary.matches('`').count().is_multiple_of(2), "{name}: {summary}");
        }
    }
}
