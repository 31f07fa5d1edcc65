//! The form of an answer: paragraphs, short lists and quoted source.

use isel_source::Diagnostic;

use crate::selection::{SelectedBlock, SelectionContext};

/// How many items of a list are shown, so that an answer fits one screen.
const SHORT_LIST: usize = 4;

/// The answer to a [`WhyQuestion`](super::WhyQuestion).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// In reading order.
    pub passages: Vec<Passage>,
}

/// A part of an [`Explanation`]. Code in its prose stands between backquotes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Passage {
    /// Prose.
    Paragraph(String),
    /// Lines of a dump or a pattern, which must not be wrapped.
    Verbatim(String),
    /// The first few of some patterns or nodes.
    List {
        /// What they have in common.
        heading: String,
        /// A sentence for each.
        items: Vec<String>,
        /// How many more there are.
        omitted: usize,
    },
    /// A sentence, and the places in the pattern and the dump that it is about.
    Quote(Diagnostic),
}

/// Collects the passages of an explanation.
pub(super) struct Writer<'s, 'a> {
    pub context: &'s SelectionContext<'a>,
    /// Every block, selected.
    pub blocks: &'s [SelectedBlock],
    /// Whether nothing is to be left out.
    pub all: bool,
    passages: Vec<Passage>,
}

impl<'s, 'a> Writer<'s, 'a> {
    pub fn new(context: &'s SelectionContext<'a>, blocks: &'s [SelectedBlock], all: bool) -> Self {
        Self { context, blocks, all, passages: Vec::new() }
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.passages.push(Passage::Paragraph(text.into()));
    }

    pub fn verbatim(&mut self, text: String) {
        self.passages.push(Passage::Verbatim(text));
    }

    /// A heading and the first few of `count` items, or nothing if there are none. An item that
    /// is not shown is never worked out.
    pub fn list(&mut self, heading: &str, count: usize, items: impl Iterator<Item = String>) {
        self.list_up_to(SHORT_LIST, heading, count, items);
    }

    /// The same, where `few` is how many are a few.
    pub fn list_up_to(
        &mut self,
        few: usize,
        heading: &str,
        count: usize,
        items: impl Iterator<Item = String>,
    ) {
        if count == 0 {
            return;
        }
        let shown = if self.all || count <= few + 1 { count } else { few };
        let (heading, items) = (heading.to_owned(), items.take(shown).collect());
        self.passages.push(Passage::List { heading, items, omitted: count - shown });
    }

    pub fn quote(&mut self, diagnostic: &Diagnostic) {
        self.passages.push(Passage::Quote(diagnostic.clone()));
    }

    pub fn finish(self) -> Explanation {
        Explanation { passages: self.passages }
    }
}
