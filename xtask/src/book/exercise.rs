//! An exercise on the page: its goal and starter, then hints and a solution to unfold.

use anyhow::{Context, Result};
use isel_html::escape;

use super::excerpt::has_anchor;
use super::index::Target;
use super::render::Renderer;
use super::shown::Shown;
use super::solution::changed_definitions;
use crate::listing::answer::Judge;
use crate::listing::{Listing, answer};

/// It is empty for an exercise that the page cannot judge, and so never ticks.
fn edition(listing: &Listing) -> Result<String> {
    answer::rubric(listing)?.as_ref().map_or(Ok(String::new()), answer::edition)
}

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
        let judge = Judge::of(listing)?;
        let edition = edition(listing)?;
        let open = format!(
            "<section class=\"exercise\" id=\"{anchor}\" data-exercise=\"{id}\" data-edition=\"{edition}\"><header>"
        );
        let mut html = self.prose(&open, &format!("[{label}](#{anchor}) {caption}"), "</header>");

        let changes = answer::changes(listing, answer::SOLUTION)?;
        // In the page, the editor has a tab for each of the other files.
        let main = listing.main()?;
        let own = listing.own_files();
        let others = changes.keys().filter(|&file| own.contains(file) && *file != main);
        let others = others.filter(|_| judge.needs().is_some());
        let mut starter = String::new();
        for file in [&main].into_iter().chain(others) {
            let anchor =
                if has_anchor(&listing.read(file)?, "exercise") { ":exercise" } else { "" };
            starter += &self.frame(&Shown::file(listing, &format!("{file}{anchor}"))?, &[])?;
        }
        html += &self.prose("", &exercise.goal, &starter);

        let goals = judge.goals().into_iter().map(|goal| format!("<li>{}</li>", escape(&goal)));
        let place =
            judge.needs().map(|it| format!("This one needs {it}, so it runs in the terminal. "));
        html += &self.prose(
            "<div class=\"checks\">",
            &format!(
                "{}`cargo xtask exercise check {}` passes when",
                place.unwrap_or_default(),
                listing.id
            ),
            &format!("<ul>{}</ul></div>", goals.collect::<String>()),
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
        for (file, solved) in changes {
            html += &changed_definitions(&file, &listing.read(&file).unwrap_or_default(), &solved);
        }
        Ok(html + &self.prose("", &exercise.why, "</details></section>"))
    }

    /// A script ticks those that the reader has solved.
    pub fn table_of_exercises(&self) -> Result<String> {
        let mut table = "| exercise | task | name |\n|---|---|---|\n".to_owned();
        for (id, target) in &self.book.index.exercises {
            let listing = &self.book.project.listings[id];
            let place =
                Judge::of(listing)?.needs().map(|it| format!(" (in the terminal, with {it})"));
            table += &format!(
                "| <span data-progress=\"{}\" data-edition=\"{}\"></span>[{}]({}) | {}{} | `{id}` |\n",
                escape(id),
                edition(listing)?,
                target.label_from(&self.page.path),
                self.link_to(target),
                listing.manifest.caption.as_deref().unwrap_or_default().replace('|', "\\|"),
                place.unwrap_or_default()
            );
        }
        Ok(table)
    }
}
