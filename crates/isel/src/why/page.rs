//! The text of an answer: paragraphs, short lists and quoted source.

use isel_source::{Diagnostic, Style};

use crate::selection::Session;

/// How many items of a list are shown, so that an answer fits one screen.
const SHORT_LIST: usize = 4;
const WIDTH: usize = 100;

pub(super) struct Page<'s, 'a> {
    pub session: &'s Session<'a>,
    /// Whether nothing is to be left out.
    pub all: bool,
    style: Style,
    parts: Vec<String>,
}

impl<'s, 'a> Page<'s, 'a> {
    pub fn new(session: &'s Session<'a>, style: Style, all: bool) -> Self {
        Self { session, all, style, parts: Vec::new() }
    }

    pub fn paragraph(&mut self, text: impl AsRef<str>) {
        self.parts.push(wrap(text.as_ref(), WIDTH, "", "") + "\n");
    }

    /// A line of the input, which is not wrapped.
    pub fn verbatim(&mut self, text: String) {
        self.parts.push(text + "\n");
    }

    /// A heading and the first few of `count` items, or nothing if there are none. An item that
    /// is not shown is never worked out.
    pub fn list(&mut self, heading: &str, count: usize, items: impl Iterator<Item = String>) {
        if count == 0 {
            return;
        }
        let shown = if self.all || count <= SHORT_LIST + 1 { count } else { SHORT_LIST };
        let mut text = wrap(heading, WIDTH, "", "") + "\n";
        text.extend(items.take(shown).map(|item| wrap(&item, WIDTH, "  ", "      ") + "\n"));
        if shown < count {
            text += &format!("  and {} more, which `--all` shows\n", count - shown);
        }
        self.parts.push(text);
    }

    /// Source lines with their underlines.
    pub fn quote(&mut self, diagnostic: &Diagnostic) {
        let mut diagnostic = diagnostic.clone();
        for text in diagnostic.notes.iter_mut().chain(&mut diagnostic.help) {
            *text = wrap(text, WIDTH - 12, "", "");
        }
        let heading = wrap(&std::mem::take(&mut diagnostic.message), WIDTH, "", "");
        self.parts.push(heading + "\n" + &diagnostic.render_body(self.session.map, self.style));
    }

    pub fn finish(self) -> String {
        self.parts.join("\n")
    }
}

/// Wraps at spaces, but not inside a short piece of code, which the reader may want to copy.
fn wrap(text: &str, width: usize, first: &str, later: &str) -> String {
    const GLUE: &str = "\u{a0}";
    let pieces = text.split('`').enumerate().map(|(number, piece)| {
        let is_short_code = number % 2 == 1 && piece.len() < width / 2;
        if is_short_code { piece.replace(' ', GLUE) } else { piece.to_owned() }
    });
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .initial_indent(first)
        .subsequent_indent(later);
    textwrap::fill(&pieces.collect::<Vec<_>>().join("`"), options).replace(GLUE, " ")
}
