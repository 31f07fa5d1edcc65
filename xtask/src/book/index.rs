//! Numbers the listings, figures and exercises, and resolves links to them and to headings.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};

use super::Page;
use super::directive::Directive;
use super::parse::Piece;
use crate::listing::Listing;
use crate::project::Project;
use crate::report::Problem;

const SCHEMES: [&str; 5] = ["listing", "figure", "exercise", "rule", "explain"];

/// Something that a link can lead to.
#[derive(Clone)]
pub struct Target {
    pub page: String,
    pub anchor: String,
    /// "Listing 3-2", in Markdown.
    pub label: String,
}

/// How well a directive stands for its listing. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Showing {
    is_other_file: bool,
    is_unnumbered: bool,
}

#[derive(Default)]
pub struct Index {
    /// By scheme and name.
    targets: BTreeMap<(String, String), Target>,
    /// By page and position in it, what a directive is known as.
    own: BTreeMap<(String, usize), Target>,
    anchors: BTreeMap<String, BTreeSet<String>>,
    /// By listing, the best place so far that shows it.
    homes: BTreeMap<String, (Showing, Target)>,
    /// By listing, the lines that show some of it.
    pub shown: BTreeMap<String, Vec<String>>,
    /// The spec's rules, in the order of the book.
    pub rules: Vec<String>,
    /// The listings that are shown as exercises, likewise.
    pub exercises: Vec<(String, Target)>,
}

impl Index {
    pub fn new(project: &Project, pages: &[Page], problems: &mut Vec<(String, Problem)>) -> Self {
        let mut index = Self::default();
        for page in pages {
            let mut indexer = Indexer {
                project,
                page,
                index: &mut index,
                counts: BTreeMap::new(),
                anchors: BTreeSet::new(),
            };
            for (position, placed) in page.pieces.iter().enumerate() {
                if let Err(fault) = indexer.piece(position, &placed.place, &placed.piece) {
                    problems.push((
                        format!("book/src/{}", page.path),
                        Problem::new(&placed.place, fault),
                    ));
                }
            }
            let anchors = indexer.anchors;
            index.anchors.insert(page.path.clone(), anchors);
        }
        index
    }

    pub fn target(&self, scheme: &str, name: &str) -> Option<&Target> {
        self.targets.get(&(scheme.to_owned(), name.to_owned()))
    }

    /// Where a listing's own text is best shown.
    pub fn home(&self, listing: &str) -> Option<&Target> {
        self.homes.get(listing).map(|(_, target)| target)
    }

    pub fn own(&self, page: &Page, position: usize) -> Option<&Target> {
        self.own.get(&(page.path.clone(), position))
    }

    /// What a link such as `figure:pasting` leads to. `None` if it is an ordinary link.
    pub fn resolve(&self, page: &str, link: &str) -> Result<Option<&Target>> {
        let Some((scheme, name)) =
            link.split_once(':').filter(|(scheme, _)| SCHEMES.contains(scheme))
        else {
            return Ok(None);
        };
        let page = page.trim_end_matches(".md");
        let chapters = [page].into_iter().chain(page.rsplit('/'));
        let mut names =
            chapters.map(|chapter| format!("{chapter}/{name}")).chain([name.to_owned()]);
        let target = names.find_map(|name| self.target(scheme, &name));
        target.map(Some).with_context(|| format!("broken link: no page has the {scheme} `{name}`"))
    }

    /// Sees that an ordinary link leads somewhere.
    pub fn check_link(&self, project: &Project, page: &str, link: &str) -> Result<()> {
        if ["https://", "http://", "mailto:"].iter().any(|scheme| link.starts_with(scheme)) {
            return Ok(());
        }
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let path = if file.is_empty() { Some(page.to_owned()) } else { beside(page, file) };
        let path = path.with_context(|| format!("broken link: `{link}` leaves the book"))?;
        match self.anchors.get(&path) {
            Some(anchors) if anchor.is_empty() || anchors.contains(anchor) => Ok(()),
            Some(_) => bail!("broken link: {path} has no anchor `#{anchor}`"),
            None if !path.ends_with(".md")
                && project.root.join("book/src").join(&path).is_file() =>
            {
                Ok(())
            }
            None => bail!("broken link: the book has no page `{path}`"),
        }
    }
}

impl Target {
    /// Its label on `page`. Outside the chapters, a number says nothing of where it is.
    pub fn label_from(&self, page: &str) -> String {
        match self.page.trim_end_matches(".md").rsplit_once('/') {
            Some((_, name)) if self.page != page && !self.label.starts_with('`') => {
                format!("{} of `{name}`", self.label)
            }
            _ => self.label.clone(),
        }
    }

    /// The link to it from `page`.
    pub fn link_from(&self, page: &str) -> String {
        let up = "../".repeat(page.matches('/').count());
        let file = if self.page == page { String::new() } else { format!("{up}{}", self.page) };
        format!("{file}#{}", self.anchor)
    }
}

/// The path, from `book/src`, of `file` as `page` names it.
fn beside(page: &str, file: &str) -> Option<String> {
    let mut parts: Vec<_> = page.split('/').collect();
    parts.pop();
    for part in file.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The id that mdBook gives a heading.
fn slug(title: &str) -> String {
    let kept = title
        .trim()
        .chars()
        .filter(|&c| c.is_alphanumeric() || c.is_whitespace() || "_-".contains(c));
    kept.collect::<String>().to_lowercase().replace(char::is_whitespace, "-")
}

struct Indexer<'a> {
    project: &'a Project,
    page: &'a Page,
    index: &'a mut Index,
    counts: BTreeMap<&'static str, u32>,
    anchors: BTreeSet<String>,
}

impl Indexer<'_> {
    fn piece(&mut self, position: usize, place: &str, piece: &Piece) -> Result<()> {
        match piece {
            Piece::Heading { title, id } => {
                drop(self.fresh_anchor(id.clone().unwrap_or_else(|| slug(title))))
            }
            Piece::Directive(directive) => {
                for name in directive.listings() {
                    // Rendering reports a name that means nothing.
                    let Ok(listing) = self.project.listing(&self.page.path, name) else {
                        return Ok(());
                    };
                    self.index.shown.entry(listing.id.clone()).or_default().push(place.to_owned());
                }
                let target = self.directive(directive)?;
                self.index
                    .own
                    .extend(target.map(|target| ((self.page.path.clone(), position), target)));
            }
            _ => {}
        }
        Ok(())
    }

    fn directive(&mut self, Directive { kind, words, .. }: &Directive) -> Result<Option<Target>> {
        let Some(name) = words.get(1) else { return Ok(None) };
        let short = name.rsplit('/').next().unwrap_or(name);
        let page = self.page.path.trim_end_matches(".md");
        let id = || words.option("id");
        let target = match kind.as_str() {
            "listing" => self.numbered("Listing", id().unwrap_or(short)),
            "source" if words.option("caption").is_some() => {
                self.numbered("Listing", id().unwrap_or(short))
            }
            "figure" => self.numbered("Figure", name),
            "exercise" => self.numbered("Exercise", short),
            "snippet" => self.target(format!("snippet-{short}"), format!("`{short}`")),
            "explain" => self.target(format!("explain-{short}"), format!("`{short}`")),
            "rule" => self.target(format!("r-{name}"), format!("`{name}`")),
            _ => return Ok(None),
        };
        match kind.as_str() {
            "figure" => self.define("figure", format!("{page}/{name}"), &target)?,
            "rule" | "explain" => self.define(kind, name.to_owned(), &target)?,
            "source" => {}
            _ => {
                let listing = self.project.listing(&self.page.path, name)?;
                self.offer_home(listing, kind, words.get(2).unwrap_or_default(), &target);
                let listing = listing.id.clone();
                if kind == "exercise" {
                    self.index.exercises.push((listing.clone(), target.clone()));
                }
                self.index.targets.entry((kind.clone(), listing)).or_insert(target.clone());
            }
        }
        if matches!(kind.as_str(), "listing" | "source")
            && let Some(id) = id()
        {
            self.index
                .targets
                .insert(("listing".to_owned(), format!("{page}/{id}")), target.clone());
        }
        if kind == "rule" {
            self.index.rules.push(name.to_owned());
        }
        Ok(Some(target))
    }

    /// Notes a place that shows `part` of a listing, which is `FILE:ANCHOR` or either half.
    fn offer_home(&mut self, listing: &Listing, kind: &str, part: &str, target: &Target) {
        let file = part.split(':').next().unwrap_or_default();
        let main = listing.main().unwrap_or_default();
        let is_other_file = !["", "whole"].contains(&file) && file != main;
        // A dump is only the input to a listing's patterns.
        if is_other_file && main.ends_with(".td") && !file.ends_with(".td") {
            return;
        }
        let showing = Showing { is_other_file, is_unnumbered: kind == "snippet" };
        if self.index.homes.get(&listing.id).is_none_or(|(best, _)| showing < *best) {
            self.index.homes.insert(listing.id.clone(), (showing, target.clone()));
        }
    }

    fn define(&mut self, scheme: &str, name: String, target: &Target) -> Result<()> {
        let earlier = self.index.targets.insert((scheme.to_owned(), name.clone()), target.clone());
        // Two pages may well show one text, but an id must mean one thing.
        ensure!(earlier.is_none() || scheme == "explain", "the {scheme} `{name}` is defined twice");
        Ok(())
    }

    fn numbered(&mut self, noun: &'static str, name: &str) -> Target {
        let count = *self.counts.entry(noun).and_modify(|count| *count += 1).or_insert(1);
        // The pages in folders are no chapters, and the theme hides mdBook's numbers for them.
        let chapter = self.page.number.as_ref().filter(|_| !self.page.path.contains('/'));
        let chapter = chapter.map(|number| format!("{number}-")).unwrap_or_default();
        self.target(slug(&format!("{noun} {name}")), format!("{noun}\u{a0}{chapter}{count}"))
    }

    fn target(&mut self, anchor: String, label: String) -> Target {
        Target { page: self.page.path.clone(), anchor: self.fresh_anchor(anchor), label }
    }

    fn fresh_anchor(&mut self, wanted: String) -> String {
        let numbered = (1..).map(|count| format!("{wanted}-{count}"));
        let mut candidates = [wanted.clone()].into_iter().chain(numbered);
        candidates
            .find(|anchor| self.anchors.insert(anchor.clone()))
            .expect("the numbers never run out")
    }
}
