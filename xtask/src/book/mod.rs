//! The pages: from Markdown with directives to Markdown that mdBook can render.
//!
//! `parse` splits each page into pieces, `index` numbers them and notes what can be linked to, and
//! `render` turns each into HTML. Rendering is also the test: what cannot be shown is a problem.

mod cards;
mod count;
mod directive;
pub mod errors;
pub mod excerpt;
mod exercise;
mod figure;
mod fold;
mod frame;
mod index;
mod parse;
mod render;
mod rules;
pub mod shared_text;
mod shown;
mod solution;
mod summary;

use anyhow::Result;
use rayon::prelude::*;

use crate::files;
use crate::listing::Listing;
use crate::project::{self, Project};
use crate::report::Problem;
use index::Index;
use parse::{EXPLAIN_FOLDER, Placed};

pub struct Page {
    /// From `book/src`.
    pub path: String,
    /// Its chapter's number, if it has one.
    number: Option<String>,
    pieces: Vec<Placed>,
}

pub struct Book<'a> {
    project: &'a Project,
    pub pages: Vec<Page>,
    index: Index,
    /// Only a book whose names get cards has them.
    places: Option<cards::Places>,
    /// What can be seen to be wrong without rendering, with the path of the page or listing.
    pub problems: Vec<(String, Problem)>,
}

impl<'a> Book<'a> {
    pub fn load(project: &'a Project) -> Result<Self> {
        let source = project.root.join("book/src");
        let (mut pages, mut problems) = (Vec::new(), Vec::new());
        for (path, number) in summary::pages(&files::read(&source.join("SUMMARY.md"))?) {
            let file = format!("book/src/{path}");
            match files::read(&source.join(&path)) {
                Ok(text) => {
                    let parsed = parse::page(&project.root, &file, &text);
                    problems
                        .extend(parsed.problems.into_iter().map(|problem| (file.clone(), problem)));
                    pages.push(Page { path, number, pieces: parsed.pieces });
                }
                Err(error) => problems.push((file, Problem::new("book/src/SUMMARY.md", error))),
            }
        }
        let index = Index::new(project, &pages, &mut problems);
        let mut book = Self { project, pages, index, places: None, problems };
        book.find_orphans();
        Ok(book)
    }

    /// Each page that `wanted` accepts as mdBook gets it, and what in it could not be shown.
    pub fn render(
        &self,
        wanted: impl Fn(&Page) -> bool + Sync,
    ) -> Result<Vec<(&Page, String, Vec<Problem>)>> {
        let pages = self.pages.par_iter().filter(|page| wanted(page)).map(|page| {
            let (text, problems) = render::page(self, page);
            (page, text, problems)
        });
        Ok(project::threads()?.install(|| pages.collect()))
    }

    /// The exercises that the pages show, in their order, each with its label.
    pub fn exercises(&self) -> impl Iterator<Item = (&'a Listing, &str)> {
        self.index.exercises.iter().map(|(id, target)| (&self.project.listings[id], &*target.label))
    }

    /// The lines of the pages that show a listing.
    pub fn shown_at(&self, listing: &str) -> Vec<&str> {
        self.index.shown.get(listing).into_iter().flatten().map(String::as_str).collect()
    }

    /// Gives the names in listings their cards. That takes time and finds no faults, so tests do not.
    pub fn with_cards(self) -> Self {
        Self { places: Some(cards::Places::new(&self)), ..self }
    }

    fn find_orphans(&mut self) {
        let mut found = Vec::new();
        for path in files::below(&self.project.root.join("book/src")) {
            if path.ends_with(".md")
                && path != "SUMMARY.md"
                && !self.pages.iter().any(|page| page.path == path)
            {
                found.push((
                    format!("book/src/{path}"),
                    "orphaned page: SUMMARY.md does not list it".to_owned(),
                ));
            }
        }
        for path in files::below(&self.project.root.join(EXPLAIN_FOLDER)) {
            if path
                .strip_suffix(".md")
                .is_some_and(|name| self.index.target("explain", name).is_none())
            {
                found.push((
                    format!("{EXPLAIN_FOLDER}/{path}"),
                    "orphaned text: no page shows it".to_owned(),
                ));
            }
        }
        for listing in self.project.listings.values() {
            let (manifest, rules) = (listing.path("listing.toml"), &listing.manifest.rules);
            if rules.is_empty() && self.shown_at(&listing.id).is_empty() {
                found.push((
                    manifest.clone(),
                    "orphaned listing: no page shows it, and it cites no rule".to_owned(),
                ));
            }
            let unknown = rules.iter().filter(|rule| self.index.target("rule", rule).is_none());
            found.extend(
                unknown.map(|rule| (manifest.clone(), format!("the spec has no rule `{rule}`"))),
            );
        }
        self.problems.extend(
            found.into_iter().map(|(path, fault)| (path.clone(), Problem::new(path, fault))),
        );
    }
}
