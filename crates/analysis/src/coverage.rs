//! Counts how often each pattern is chosen, and adds that up by file, by line and by instruction.
//!
//! Only a decided node counts as a use. What the selector went on with at an undecided node is
//! counted apart, since `llc` may choose otherwise.

use std::collections::BTreeMap;
use std::path::Path;

use isel_patterns::Backend;
use isel_source::SourceMap;

use crate::identity::{PatternSummary, summarize};

/// The patterns that some dumps use, and do not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Coverage {
    /// Every pattern of the table, in rank order.
    pub patterns: Vec<PatternCoverage>,
    /// How many dumps were selected.
    pub dumps: usize,
    /// What became of their nodes.
    pub nodes: NodeCounts,
    /// How often the backend's own `Select()` made each instruction.
    pub made_by_cxx: BTreeMap<String, usize>,
}

/// One pattern, and how often it was chosen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PatternCoverage {
    /// The pattern.
    pub pattern: PatternSummary,
    /// The decided nodes that it was chosen for.
    pub uses: usize,
    /// The undecided nodes at which it was the working choice.
    pub undecided: usize,
}

/// How many nodes were selected in each way.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct NodeCounts {
    /// Decided, by a pattern.
    pub by_pattern: usize,
    /// Decided, by the backend's own `Select()`.
    pub by_cxx: usize,
    /// Turned into an instruction by LLVM itself.
    pub built_in: usize,
    /// Waiting on something that could not be evaluated.
    pub undecided: usize,
    /// Selected by nothing.
    pub unselected: usize,
}

/// The sums over some patterns.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Tally {
    /// How many there are.
    pub patterns: usize,
    /// How many of them were used.
    pub used: usize,
    /// How often, all together.
    pub uses: usize,
}

impl Tally {
    /// Adds up `patterns`.
    pub fn of<'c>(patterns: impl IntoIterator<Item = &'c PatternCoverage>) -> Self {
        patterns.into_iter().fold(Self::default(), |sum, it| Self {
            patterns: sum.patterns + 1,
            used: sum.used + usize::from(it.uses > 0),
            uses: sum.uses + it.uses,
        })
    }
}

/// The patterns of one file, by line.
pub type CoveredLines<'c> = BTreeMap<usize, Vec<&'c PatternCoverage>>;

impl Coverage {
    /// With nothing counted yet.
    pub fn new(backend: &Backend<'_>, map: &SourceMap) -> Self {
        let unused = |pattern| PatternCoverage { pattern, uses: 0, undecided: 0 };
        let patterns = summarize(backend, map).into_iter().map(unused).collect();
        Self { patterns, dumps: 0, nodes: NodeCounts::default(), made_by_cxx: BTreeMap::new() }
    }

    /// Counts a choice of the pattern at `position`.
    pub fn count(&mut self, position: usize, is_decided: bool) {
        let pattern = &mut self.patterns[position];
        *(if is_decided { &mut pattern.uses } else { &mut pattern.undecided }) += 1;
    }

    /// Each pattern is under the one line that asks for it: see [`PatternSummary::place`].
    pub fn by_file(&self) -> BTreeMap<&Path, CoveredLines<'_>> {
        let mut files = BTreeMap::<_, CoveredLines<'_>>::new();
        for covered in &self.patterns {
            let place = &covered.pattern.place;
            files.entry(place.path()).or_default().entry(place.line).or_default().push(covered);
        }
        files
    }

    /// A pattern counts for each instruction of its result. One that only C++ made has no patterns.
    pub fn by_instruction(&self) -> BTreeMap<&str, Tally> {
        let mut all: BTreeMap<&str, Vec<&PatternCoverage>> =
            self.made_by_cxx.keys().map(|name| (&**name, Vec::new())).collect();
        for covered in &self.patterns {
            covered
                .pattern
                .instructions
                .iter()
                .for_each(|it| all.entry(it).or_default().push(covered));
        }
        all.into_iter().map(|(name, patterns)| (name, Tally::of(patterns))).collect()
    }
}
