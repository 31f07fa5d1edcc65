//! Draws boxes joined by arrows, from a TOML file of a listing: a main lane that runs down the
//! page, and perhaps a shorter one that joins it from the side.
//!
//! It is HTML and not SVG, so that on a phone its words wrap and do not shrink.

use anyhow::{Context, Result, ensure};
use isel_html::escape;
use serde::Deserialize;

use super::label_html;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Flow {
    main: Lane,
    side: Option<Lane>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lane {
    title: String,
    boxes: Vec<Stage>,
    /// Of the side lane, the name of the main lane's box that it leads into.
    joins: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stage {
    name: String,
    note: Option<String>,
    #[serde(default)]
    look: Look,
    /// A file, then some text from each line of it that the box shows.
    #[serde(default)]
    quote: Vec<String>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Look {
    /// Something that does work.
    #[default]
    Step,
    /// The step that the figure is about.
    Marked,
    /// What one step hands to the next.
    Data,
}

/// Gives the text of a file of the listing.
type Read<'a> = &'a dyn Fn(&str) -> Result<String>;

pub fn draw(file: &str, read: Read<'_>) -> Result<String> {
    let Flow { main, side } = toml::from_str(&read(file)?).with_context(|| format!("in {file}"))?;
    ensure!(main.joins.is_none(), "only the side lane can join another");
    let mut html = main.html("main", 1, read)?;
    if let Some(side) = side {
        // The side lane ends level with the box that it joins, so it is placed from there upwards.
        let name = side.joins.as_deref().context("the side lane needs `joins`")?;
        let above = (main.boxes.iter().position(|stage| stage.name == name))
            .with_context(|| format!("the main lane has no box `{name}`"))?;
        let title_row = ((above + 2).checked_sub(side.boxes.len()).filter(|&row| row > 0))
            .with_context(|| format!("the side lane is too long to end at `{name}`"))?;
        html += &side.html("side", title_row, read)?;
    }
    Ok(format!("<div class=\"flow\">{html}</div>"))
}

impl Lane {
    /// The title and each box take one row of the grid, whose rows count from 1.
    fn html(&self, class: &str, title_row: usize, read: Read<'_>) -> Result<String> {
        ensure!(!self.boxes.is_empty(), "the {class} lane has no boxes");
        let (title, rows) = (label_html(&self.title), self.boxes.len() + 1);
        let boxes = self.boxes.iter().map(|stage| stage.html(read)).collect::<Result<String>>()?;
        Ok(format!(
            "<div class=\"lane {class}\" style=\"grid-row: {title_row} / span {rows}\">\
             <div class=\"lane-title\">{title}</div>{boxes}</div>"
        ))
    }
}

impl Stage {
    fn html(&self, read: Read<'_>) -> Result<String> {
        let look = match self.look {
            Look::Step => "step",
            Look::Marked => "step marked",
            Look::Data => "data",
        };
        let mut words = format!("<b>{}</b> ", label_html(&self.name));
        words.extend(self.note.as_deref().map(label_html));
        if let [file, parts @ ..] = &self.quote[..] {
            let text = read(file)?;
            for part in parts {
                let line = (text.lines().find(|line| line.contains(part)))
                    .with_context(|| format!("no line of {file} holds `{part}`"))?;
                words += &format!("<samp>{}</samp>", escape(line.trim()));
            }
        }
        Ok(format!("<div class=\"stage\"><div class=\"{look}\">{words}</div></div>"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAIN: &str = r#"
        main.title = "<run>"
        main.boxes = [
          { name = "a<b", note = "`&`", look = "data", quote = ["in.c", "return"] },
          { name = "parse" },
          { name = "select", look = "marked" },
        ]
    "#;

    fn drawn(flow: &str) -> Result<String> {
        let read =
            |file: &str| Ok(if file == "in.c" { "{\n  return a<b;\n}" } else { flow }.into());
        draw("flow.toml", &read)
    }

    fn with_side(joins: &str) -> Result<String> {
        let boxes = "[{ name = 'td' }, { name = 'table' }]";
        drawn(&format!("{MAIN}side = {{ title = 'build', joins = '{joins}', boxes = {boxes} }}"))
    }

    #[test]
    fn quotes_lines_and_escapes_all_text() {
        let html = drawn(MAIN).unwrap();
        for part in ["&lt;run&gt;", "a&lt;b</span>", "<code>&amp;", "<samp>return a&lt;b;<"] {
            assert!(html.contains(part), "{part} is not in {html}");
        }
    }

    #[test]
    fn the_side_lane_ends_level_with_the_box_that_it_joins() {
        assert!(with_side("select").unwrap().contains("side\" style=\"grid-row: 2 / span 3"));
        assert!(with_side("parse").unwrap().contains("side\" style=\"grid-row: 1 / span 3"));
    }

    #[test]
    fn refuses_what_it_cannot_draw() {
        for (result, message) in [
            (with_side("a<b"), "too long"),
            (with_side("gone"), "no box `gone`"),
            (drawn(&MAIN.replace("return", "goto")), "no line of in.c holds `goto`"),
            (drawn(&MAIN.replace("note", "notes")), "unknown field `notes`"),
        ] {
            assert!(format!("{:#}", result.unwrap_err()).contains(message), "{message}");
        }
    }
}
