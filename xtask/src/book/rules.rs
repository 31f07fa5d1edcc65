//! The spec's rules, each with the listings that test it.

use anyhow::{Result, ensure};
use isel_html::escape;

use super::excerpt::has_anchor;
use super::index::Target;
use super::render::Renderer;
use super::shown::Shown;
use crate::listing::Listing;
use crate::llvm::VERSIONS;

impl<'a> Renderer<'a> {
    fn tests_of(&self, rule: &str) -> Vec<&'a Listing> {
        let listings = self.book.project.listings.values();
        listings
            .filter(|listing| listing.manifest.rules.iter().any(|cited| cited == rule))
            .collect()
    }

    /// A link to where the listing is shown, if it is.
    fn link_to_listing(&self, listing: &Listing) -> Option<String> {
        self.book
            .index
            .home(&listing.id)
            .map(|home| format!("[{}]({})", home.label_from(&self.page.path), self.link_to(home)))
    }

    /// Opens a rule, and prepares what closes it.
    pub fn rule(&mut self, id: &str, Target { anchor, .. }: &Target) -> Result<String> {
        let is_id =
            id.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || ".-".contains(c));
        ensure!(is_id, "a rule's id is lower-case words, joined by `.` and `-`");
        let tests = self.tests_of(id);
        ensure!(!tests.is_empty(), "orphaned rule: no listing cites `{id}`");

        let (mut links, mut folded) = (Vec::new(), String::new());
        for listing in tests {
            match self.link_to_listing(listing) {
                Some(link) => links.push(link),
                None => folded += &self.folded_test(listing, id)?,
            }
        }
        let links = if links.is_empty() {
            String::new()
        } else {
            format!("Tested by {}.", links.join(", "))
        };
        self.end_of_rule =
            format!("\n\n<div class=\"tests\">\n\n{links}\n\n{folded}</div></div>\n\n");
        Ok(format!(
            "<div class=\"rule\" id=\"{anchor}\"><a class=\"rule-id\" href=\"#{anchor}\">{id}</a>"
        ))
    }

    /// A listing that only the spec shows. An anchor named after the rule picks the part to show.
    fn folded_test(&mut self, listing: &Listing, rule: &str) -> Result<String> {
        let mut parts = Vec::new();
        // A listing may be nothing but its runs.
        if !listing.own_files().is_empty() {
            let is_marked = has_anchor(&listing.read(&listing.main()?)?, rule);
            let part = if is_marked { format!(":{rule}") } else { String::new() };
            parts.push(Shown::file(listing, &part)?);
        }
        for file in listing.own_files().iter().filter(|file| !file.ends_with(".td")) {
            parts.push(Shown::file(listing, file)?);
        }
        for run in listing.manifest.run.keys() {
            parts.push(Shown::output(listing, run)?);
        }
        parts.extend(Shown::message(listing, VERSIONS[0]).ok());
        let frames = parts.iter().map(|part| self.frame(part, &[])).collect::<Result<String>>()?;

        let open =
            format!("<details><summary>Test: <code>{}</code></summary>", escape(listing.name()));
        let caption = listing.manifest.caption.as_deref().unwrap_or_default();
        Ok(self.prose(&open, caption, &format!("<div>{frames}</div></details>")))
    }

    pub fn table_of_rules(&self) -> String {
        let rows = self.book.index.rules.iter().filter_map(|rule| {
            let name = |listing| {
                self.link_to_listing(listing).unwrap_or_else(|| format!("`{}`", listing.name()))
            };
            let tests: Vec<_> = self.tests_of(rule).into_iter().map(name).collect();
            let link = self.link_to(self.book.index.target("rule", rule)?);
            // A diagnostic links to its row, so that it need not know which page has the rule.
            Some(format!(
                "| <span id=\"{rule}\"></span>[`{rule}`]({link}) | {} |\n",
                tests.join(", ")
            ))
        });
        format!("| rule | tested by |\n|---|---|\n{}", rows.collect::<String>())
    }
}
