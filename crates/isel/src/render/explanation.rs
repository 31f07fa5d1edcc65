//! An explanation, wrapped for a terminal.

use isel_source::{SourceMap, Style};

use crate::workspace::{Explanation, Passage};

const WIDTH: usize = 100;

impl Explanation {
    /// What `isel why` prints.
    pub fn render(&self, map: &SourceMap, style: Style) -> String {
        let passages: Vec<_> = self.passages.iter().map(|it| passage(it, map, style)).collect();
        passages.join("\n")
    }
}

fn passage(passage: &Passage, map: &SourceMap, style: Style) -> String {
    match passage {
        Passage::Paragraph(text) => wrap(text, WIDTH, "", "") + "\n",
        Passage::Verbatim(text) => format!("{text}\n"),
        Passage::List { heading, items, omitted } => {
            let mut text = wrap(heading, WIDTH, "", "") + "\n";
            text.extend(items.iter().map(|item| wrap(item, WIDTH, "  ", "      ") + "\n"));
            if *omitted > 0 {
                text += &format!("  and {omitted} more, which `--all` shows\n");
            }
            text
        }
        Passage::Quote(quote) => {
            let mut body = quote.clone();
            for text in body.notes.iter_mut().chain(&mut body.help) {
                *text = wrap(text, WIDTH - 12, "", "");
            }
            wrap(&quote.message, WIDTH, "", "") + "\n" + &body.render_body(map, style)
        }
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
