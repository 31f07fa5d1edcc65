//! An exercise on the page: its goal and starter, then hints and a solution to unfold.

use anyhow::{Context, Result};
use isel_html::escape;

use super::excerpt::has_anchor;
use super::index::Target;
use super::render::Renderer;
use super::shown::Shown;
use super::solution::changed_definitions;
use crate::listing::{Listing, answer};

impl Renderer<'_> {
    pub fn exercise(
        &mut self,
        listing: &Listing,
        Target { anchor, label, .. }: &Target,
    ) -> Result<String> {
        let exercise =
            listing.manifest.exercise.as_ref().context("its manifest has no [exercise]")?;
        let caption = listing.manifest.caption.as_ref().context("its manifest has no caption")?;
        let id = escape(&listing.id);
        let rubric = answer::rubric(listing)?.context("its manifest has no [exercise]")?;
        let edition = answer::edition(&rubric)?;
        let open = format!(
            "<section class=\"exercise\" id=\"{anchor}\" data-exercise=\"{id}\" data-edition=\"{edition}\"><header>"
        );
        let mut html = self.prose(&open, &format!("[{label}](#{anchor}) {caption}"), "</header>");

        let is_marked = has_anchor(&listing.read(&listing.main()?)?, "exercise");
        let starter =
            self.frame(&Shown::file(listing, if is_marked { ":exercise" } else { "" })?, &[])?;
        html += &self.prose("", &exercise.goal, &starter);

        let goals = rubric.goals().into_iter().map(|goal| format!("<li>{}</li>", escape(&goal)));
        html += &format!(
            "<div class=\"checks\"><p><code>cargo xtask exercise check {id}</code> passes when</p><ul>{}</ul></div>",
            goals.collect::<String>()
        );

        // Each hint holds the next, so that they unfold one at a time.
        for (index, hint) in exercise.hints.iter().enumerate() {
            let (number, count) = (index + 1, exercise.hints.len());
            let summary =
                if count == 1 { "Hint".to_owned() } else { format!("Hint {number} of {count}") };
            html += &self.prose(
                &format!("<details class=\"hint\"><summary>{summary}</summary>"),
                hint,
                "<div></div>",
            );
        }
        html += &"</details>".repeat(exercise.hints.len());

        html += "<details class=\"solution\"><summary>Solution</summary>";
        for (file, solved) in answer::changes(listing, answer::SOLUTION)? {
            html += &changed_definitions(&file, &listing.read(&file).unwrap_or_default(), &solved);
        }
        Ok(html + &self.prose("", &exercise.why, "</details></section>"))
    }

    /// A script ticks those that the reader has solved.
    pub fn table_of_exercises(&self) -> Result<String> {
        let mut table = "| exercise | task | name |\n|---|---|---|\n".to_owned();
        for (id, target) in &self.book.index.exercises {
            let listing = &self.book.project.listings[id];
            let edition = answer::rubric(listing)?.as_ref().map(answer::edition).transpose()?;
            table += &format!(
                "| <span data-progress=\"{}\" data-edition=\"{}\"></span>[{}]({}) | {} | `{id}` |\n",
                escape(id),
                edition.unwrap_or_default(),
                target.label_from(&self.page.path),
                self.link_to(target),
                listing.manifest.caption.as_deref().unwrap_or_default().replace('|', "\\|")
            );
        }
        Ok(table)
    }
}
