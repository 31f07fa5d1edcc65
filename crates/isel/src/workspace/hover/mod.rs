//! What a name in a TableGen file is, for a reader who points at it.
//!
//! Records keep no list of where they are used, so a name is looked up afresh: `syntax` finds the
//! statements and variables around it, `names` resolves it as TableGen would, and `records`,
//! `operands` and `words` describe what it turns out to be. The answer says less as less of the
//! file loads: types and ranks need patterns, but a definition's text needs only the text.
//! `index` keeps what takes a pass over all records, and `navigator` follows a name to its
//! definition and its uses.

mod index;
mod names;
mod navigator;
mod operands;
mod records;
mod syntax;
mod tokens;
mod words;

use std::ops::Range;
use std::path::Path;

use isel_source::Span;

use super::{Report, TdFile, Workspace};
pub use navigator::Navigator;

/// What one name is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The name itself, with its `$` if it has one.
    pub span: Span,
    /// A sentence or two. Code is between backticks, and there is no other markup.
    pub summary: String,
    /// What else is known, in the order in which to show it.
    pub facts: Vec<HoverFact>,
    /// The topic of `isel explain` that says more.
    pub topic: Option<&'static str>,
    /// Where the name is defined.
    pub definition: Option<Span>,
}

/// One thing that is known of a name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HoverFact {
    /// The text that defines it, cut short if it is long.
    Definition(String),
    /// The records that a `defm`, or a `def` in a loop or a multiclass, makes.
    Records(Vec<String>),
    /// An instruction's `outs` and `ins`.
    Operands(String),
    /// A fragment's alternatives, with the fragments in them expanded.
    Expansion(Vec<String>),
    /// The C++ that a fragment tests its node with.
    Test(String),
    /// The `SDNodeXForm` that a fragment applies to what it matched, and its C++.
    Transform(String),
    /// The types inferred at this place. There are several if patterns or modes that share it differ.
    Types(Vec<String>),
    /// One of the patterns that it gives.
    Pattern {
        /// What it matches: expanded, and with types.
        source: String,
        /// What replaces that.
        result: String,
        /// Its place in the order in which patterns are tried, from 1.
        rank: usize,
        /// The score that decides the rank first.
        complexity: i64,
    },
    /// How many more patterns it gives than are listed.
    MorePatterns(usize),
}

/// A longer list ends in a count of the rest.
const LONGEST_LIST: usize = 4;

impl HoverFact {
    /// A label, and the code to show beside it.
    pub fn row(&self) -> (String, String) {
        let list = |items: &[String], between: &str| match items.split_at_checked(LONGEST_LIST) {
            Some((first, rest)) if rest.len() > 1 => {
                format!("{}{between}and {} more", first.join(between), rest.len())
            }
            _ => items.join(between),
        };
        match self {
            Self::Definition(text) => ("definition".into(), text.clone()),
            Self::Records(names) => ("makes".into(), list(names, ", ")),
            Self::Operands(text) => ("operands".into(), text.clone()),
            Self::Expansion(trees) if trees.len() == 1 => ("expands to".into(), trees.concat()),
            Self::Expansion(trees) => ("expands to each of".into(), list(trees, "\n")),
            Self::Test(code) => ("test".into(), code.clone()),
            Self::Transform(text) => ("transform".into(), text.clone()),
            Self::Types(types) if types.len() == 1 => ("inferred type".into(), types.concat()),
            Self::Types(types) => ("inferred types, by pattern or mode".into(), list(types, ", ")),
            Self::Pattern { source, result, rank, complexity } => (
                format!("pattern of rank {rank}, complexity {complexity}"),
                format!("{source}\n→ {result}"),
            ),
            Self::MorePatterns(count) => (format!("and {count} more"), String::new()),
        }
    }
}

impl Hover {
    fn new(summary: impl Into<String>) -> Self {
        let summary = summary.into();
        Self { span: Span::NONE, summary, facts: Vec::new(), topic: None, definition: None }
    }
}

impl Workspace {
    /// What the name at byte `offset` of `path` is. `path` is `file` or a file that it includes,
    /// as [`Outline::files`](super::Outline::files) names it. `None` if no known name is there.
    pub fn hover(&self, file: &TdFile, path: &Path, offset: usize) -> Report<Option<Hover>> {
        let mut report = self.hovers(file, path, offset..offset.saturating_add(1));
        let found = report.value.pop();
        report.with(found)
    }

    /// The same for each name that `bytes` touches, in order. It is faster than asking for each.
    pub fn hovers(&self, file: &TdFile, path: &Path, bytes: Range<usize>) -> Report<Vec<Hover>> {
        let report = self.records(file);
        let index = index::Index::new(&report);
        let found =
            index.files.named(path).map(|it| names::Resolver::new(&index, it).hovers(bytes));
        drop(index);
        report.with(found.unwrap_or_default())
    }
}
