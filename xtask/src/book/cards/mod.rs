//! The cards that say what each name in a TableGen listing is. `book/theme/cards.js` shows them.
//!
//! `isel` answers for each name. A page holds each distinct card once, as JSON at its end, and a
//! name holds only its card's number.

mod answers;
mod places;

use std::collections::HashMap;

use isel_html::{Highlighter, Language, Line, escape, lines, span};
use serde::Serialize;

use super::index::Target;
use super::render::Renderer;
use super::shown::Shown;
use answers::{Answer, Question};
pub use places::Places;

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Card {
    /// With code between backticks.
    summary: String,
    /// Each is a label and some code.
    rows: Vec<(String, String)>,
    /// Each is a text, and an address from the book's root.
    links: Vec<(String, String)>,
}

/// The cards of one page.
#[derive(Default)]
pub struct Cards {
    numbers: HashMap<Card, usize>,
}

impl Cards {
    /// What ends the page.
    pub fn script(&self) -> String {
        if self.numbers.is_empty() {
            return String::new();
        }
        let mut cards: Vec<_> = self.numbers.keys().collect();
        cards.sort_by_key(|&card| self.numbers[card]);
        let json = serde_json::to_string(&cards).expect("a card is only strings");
        // No text of a listing may end the element.
        let json = json.replace('<', "\\u003c");
        format!("\n\n<script type=\"application/json\" class=\"cards\">{json}</script>\n")
    }

    fn number(&mut self, card: Card) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(card).or_insert(next)
    }
}

impl Renderer<'_> {
    /// The lines of a `.td` file, in which each name that `isel` knows has a card.
    pub fn lines_with_cards(&mut self, shown: &Shown<'_>, file: &str, marks: &[&str]) -> Vec<Line> {
        let cards = self.cards_by_offset(shown, file).unwrap_or_default();
        let mut highlighter = Highlighter::new(Language::TableGen);
        // Gaps are not coloured, and have no place in the file.
        let mut places = shown.places.iter().flatten();
        let colour = |line: &str| {
            let (start, mut html, mut at) = (places.next().map(|it| it.start), String::new(), 0);
            while at < line.len() {
                let (class, length) = highlighter.token(&line[..at], &line[at..]);
                let text = &line[at..at + length];
                html += &match start.and_then(|start| cards.get(&(start + at))) {
                    Some(number) => name(class, text, *number),
                    None => span(class, text),
                };
                at += length;
            }
            ("", html)
        };
        lines(&shown.text, marks, colour).collect()
    }

    /// The number of each name's card, by where the name starts in its file.
    fn cards_by_offset(&mut self, shown: &Shown<'_>, file: &str) -> Option<HashMap<usize, usize>> {
        let places = self.book.places.as_ref()?;
        let path = places::locate(self.book.project, shown)?;
        let is_in_view = |offset| shown.places.iter().flatten().any(|line| line.contains(&offset));
        let question = Question::new(shown.listing, file, &path);

        let mut numbers = HashMap::new();
        for mut answer in question.answers(&self.book.project.root) {
            // A link to the listing that the reader is looking at is only better than none.
            let has_topic = answer.topic.is_some();
            answer.definition.take_if(|(file, at)| has_topic && *file == path && is_in_view(*at));
            if is_in_view(answer.start) {
                numbers.insert(answer.start, self.cards.number(self.card(answer, places)));
            }
        }
        Some(numbers)
    }

    fn card(&self, answer: Answer, places: &Places) -> Card {
        let definition = answer.definition.and_then(|(file, offset)| {
            let target = places.showing(&file, offset, self.page)?;
            let label = target.label_from(&self.page.path).replace('`', "");
            Some((format!("Defined in {label}"), address(target)))
        });
        let word = answer.topic.and_then(|topic| {
            let name = format!("words/{}", topic.to_lowercase());
            Some((format!("More on {topic}"), address(self.book.index.target("explain", &name)?)))
        });
        let links = definition.into_iter().chain(word).collect();
        Card { summary: answer.summary, rows: answer.rows, links }
    }
}

fn name(class: &str, text: &str, card: usize) -> String {
    let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
    format!("<span{class} data-card=\"{card}\">{}</span>", escape(text))
}

fn address(target: &Target) -> String {
    format!("{}.html#{}", target.page.trim_end_matches(".md"), target.anchor)
}
