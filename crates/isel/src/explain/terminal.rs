//! Markdown as text for a terminal: wrapped, with code indented and comments dropped.

use anstyle::Style as Ansi;
use isel_source::Style;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

const WIDTH: usize = 80;

/// The text of `markdown`, ending in one line break.
pub(crate) fn render(markdown: &str, style: Style) -> String {
    let bold = if style == Style::Coloured { Ansi::new().bold() } else { Ansi::new() };
    let mut out = String::new();
    // The words of the block that is being read.
    let mut block = String::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Text(text) => block += &text,
            Event::Code(code) => block += &format!("`{code}`"),
            Event::SoftBreak | Event::HardBreak => block.push(' '),
            Event::End(TagEnd::Heading(_)) => {
                let title = wrap(&block.replace('`', ""), "", "");
                let rule = "-".repeat(title.lines().map(|l| l.chars().count()).max().unwrap_or(0));
                out += &format!("{bold}{}{bold:#}\n{rule}\n\n", title.trim_end());
                block.clear();
            }
            Event::End(TagEnd::Paragraph) => {
                out += &(wrap(&std::mem::take(&mut block), "", "") + "\n")
            }
            Event::End(TagEnd::Item) => out += &wrap(&std::mem::take(&mut block), "  - ", "    "),
            Event::End(TagEnd::List(_)) => out.push('\n'),
            Event::End(TagEnd::CodeBlock) => {
                for line in std::mem::take(&mut block).lines() {
                    out += format!("    {line}").trim_end();
                    out.push('\n');
                }
                out.push('\n');
            }
            Event::Start(Tag::CodeBlock(_)) => block.clear(),
            _ => {}
        }
    }
    out.trim_end().to_owned() + "\n"
}

/// Fills lines with the words of `text`. The first line starts with `first`, the others with `rest`.
fn wrap(text: &str, first: &str, rest: &str) -> String {
    let options = textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(rest);
    let whole_words =
        options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, whole_words) + "\n"
}
