//! A request about a place, answered from one load in the protocol's terms.

use std::fmt::Write;
use std::path::PathBuf;

use isel::workspace::{Hover, Navigator};
use lsp_server::RequestId;
use lsp_types::{HoverContents, MarkupContent, MarkupKind, Position};
use serde_json::{Value, json};

use super::files::Files;
use super::places::{LoadedText, Places};

#[derive(Clone, Copy)]
pub enum Asked {
    Hover,
    Definition,
    References { with_definitions: bool },
}

pub struct Question {
    pub id: RequestId,
    pub asked: Asked,
    pub path: PathBuf,
    pub position: Position,
    /// As they were when it was asked.
    pub files: Files,
}

pub fn answer(question: &Question, navigator: &Navigator<'_>, loaded: &LoadedText) -> Value {
    let mut places = Places::new(loaded, &question.files);
    let place = places.place(&question.path, question.position);
    // The load has not seen this text, but may well know the word.
    let by_name = || {
        let document = question.files.open.get(&question.path)?;
        navigator.hover_of_name(document.text.word_at(question.position))
    };
    let spans = match (question.asked, place) {
        (Asked::Hover, _) => {
            let hover = place.map_or_else(by_name, |(path, offset)| navigator.hover(path, offset));
            return json!(hover.map(|hover| lsp_types::Hover {
                range: places.location(hover.span).map(|it| it.range),
                contents: HoverContents::Markup(markdown(&hover)),
            }));
        }
        (Asked::Definition, Some((path, offset))) => navigator.definitions(path, offset),
        (Asked::Definition, None) => by_name().and_then(|it| it.definition).into_iter().collect(),
        (Asked::References { with_definitions }, _) => {
            let at_definition = || {
                let span = by_name()?.definition?;
                loaded.map.file(span).map(|file| (file.path(), file.range(span).start))
            };
            let search = |(path, offset)| navigator.references(path, offset, with_definitions);
            place.or_else(at_definition).map(search).unwrap_or_default()
        }
    };
    json!(spans.into_iter().filter_map(|span| places.location(span)).collect::<Vec<_>>())
}

fn markdown(hover: &Hover) -> MarkupContent {
    let mut value = hover.summary.clone();
    for (label, code) in hover.facts.iter().map(|fact| fact.row()) {
        let _ = write!(value, "\n\n*{label}*");
        if !code.is_empty() {
            let _ = write!(value, "\n```tablegen\n{code}\n```");
        }
    }
    if let Some(topic) = hover.topic {
        let _ = write!(value, "\n\nSee `isel explain {topic}`.");
    }
    MarkupContent { kind: MarkupKind::Markdown, value }
}
