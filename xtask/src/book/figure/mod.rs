//! Figures: a row of panels, each drawn from a listing when the book is built.

mod flow;
mod graph;
mod notation;
mod scopes;
mod table;
mod tree;
mod tree_source;
mod walk;

use anyhow::{Context, Result, anyhow, bail, ensure};
use isel_html::escape;

use super::directive::{Directive, Words};
use super::index::Target;
use super::render::Renderer;
use crate::listing::Listing;

impl Renderer<'_> {
    pub fn figure(
        &mut self,
        Directive { words, panels, .. }: &Directive,
        own: Option<&Target>,
    ) -> Result<String> {
        let (caption, alt) = (words.required("caption")?, words.required("alt")?);
        ensure!(!panels.is_empty(), "a figure needs a panel, on a line of its own");
        let (mut row, mut width) = (String::new(), 0);
        for (index, panel) in panels.iter().enumerate() {
            let drawn = self.panel(panel).and_then(|drawn| panel.finish().map(|()| drawn));
            let (html, panel_width) = drawn.with_context(|| format!("in panel {}", index + 1))?;
            row += &html;
            width += panel_width;
        }
        // The theme stacks the panels once a row of this size would have to shrink too far.
        let size = match width {
            ..=330 => "small",
            331..=700 => "medium",
            701..=1000 => "large",
            _ => "huge",
        };
        let row = format!(
            "<div class=\"panels {size}\" role=\"img\" aria-label=\"{}\">{row}</div>",
            escape(alt)
        );
        Ok(self.captioned("figure", own.context("a figure needs an id")?, &row, caption))
    }

    /// A panel's HTML, and its width in pixels.
    fn panel(&self, words: &Words) -> Result<(String, u32)> {
        if words.is_arrow() {
            let label: Vec<_> = (1..).map_while(|index| words.get(index)).collect();
            return Ok((
                format!("<div class=\"arrow\">{}</div>", label_html(&label.join(" "))),
                70,
            ));
        }
        let listing =
            self.book.project.listing(&self.page.path, words.word(1, "the name of a listing")?)?;
        let subject = words.word(2, "something of the listing to draw")?;
        // A panel of HTML fits itself to the page, so it asks for no width.
        let (drawing, width) = match words.word(0, "a kind")? {
            "flow" => (flow::draw(subject, &|file| listing.read(file))?, 0),
            "scopes" => (scopes::draw(listing, subject, words)?, 0),
            kind => svg(kind, listing, subject, words)?,
        };
        let label = words
            .option("label")
            .map(|label| format!("<div class=\"label\">{}</div>", label_html(label)));
        let inside = drawing + &label.unwrap_or_default();
        Ok((
            format!("<div class=\"panel\" style=\"--width: {width}px\">{inside}</div>"),
            width + 20,
        ))
    }
}

/// A DAG or a tree, and its width in pixels.
fn svg(kind: &str, listing: &Listing, subject: &str, words: &Words) -> Result<(String, u32)> {
    let graph = match kind {
        "dag" => graph::dump(listing, subject, words)?,
        "cover" => graph::cover(listing, subject, words)?,
        "selected" => graph::selected(listing, subject, words)?,
        "pattern" => {
            let instructions = tree_source::instructions(listing, words)?;
            tree::draw(&tree_source::pattern(listing, subject, words)?, &instructions, words)?
        }
        "field" => tree::draw(&tree_source::field(listing, subject, words)?, &[], words)?,
        "tree" => tree::draw(&tree_source::in_output(listing, subject, words)?, &[], words)?,
        kind => bail!("unknown panel `{kind}`: docs/writing.md lists them"),
    };
    let svg = graph.svg().map_err(|error| anyhow!("{}", error.message))?;
    let width =
        svg.split(" width=\"").nth(1).and_then(|rest| rest.split(['"', '.']).next()?.parse().ok());
    Ok((svg, width.context("the drawing has no width")?))
}

/// A label's only markup is `code`.
fn label_html(label: &str) -> String {
    let part = |(index, text)| {
        if index % 2 == 1 { format!("<code>{}</code>", escape(text)) } else { escape(text) }
    };
    format!("<span>{}</span>", label.split('`').enumerate().map(part).collect::<String>())
}
