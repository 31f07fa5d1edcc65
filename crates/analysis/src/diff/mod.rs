//! Whether two versions of a backend have tables that mean the same, and if not, why.
//!
//! Each backend is boiled down to a [`Table`], so the two need not be in memory together. The
//! tables are the same if they have the same [meanings](meaning), and no two patterns that can
//! [match one node](overlap) have [changed places](order). Each step errs towards "differs".

mod causes;
mod meaning;
mod order;
mod overlap;
mod pairing;
mod parts;

use isel_cxx::Reach;
use isel_patterns::Backend;
use isel_source::SourceMap;

use crate::identity::{PatternSummary, Place, summarize};
use causes::Causes;
use meaning::Meaning;
use order::Ranked;
use parts::Parts;

/// All that is compared of one backend. Both lists are in rank order.
pub struct Table {
    patterns: Vec<PatternSummary>,
    meanings: Vec<Meaning>,
}

/// How one table differs from another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diff {
    /// How many patterns the old table has.
    pub old_patterns: usize,
    /// How many the new one has.
    pub new_patterns: usize,
    /// The patterns that only the new one has.
    pub added: Vec<PatternSummary>,
    /// The patterns that only the old one has.
    pub removed: Vec<PatternSummary>,
    /// The patterns that both have, with different meanings.
    pub changed: Vec<ChangedPattern>,
    /// The changes of rank that can alter a choice: up to ten for each pattern that has moved up.
    pub reordered: Vec<Overtaking>,
}

/// A pattern that means something else than it did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChangedPattern {
    /// As it was.
    pub old: PatternSummary,
    /// As it is.
    pub new: PatternSummary,
    /// Which of `source`, `result` and `conditions` differ.
    pub differs_in: Vec<&'static str>,
    /// What was edited outside the pattern's own text.
    pub causes: Vec<Cause>,
}

/// A record or a C++ definition whose edit has changed a pattern.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cause {
    /// What it is.
    pub kind: PartKind,
    /// Its name.
    pub name: String,
    /// Where it was, unless it is new.
    pub old: Option<Place>,
    /// Where it is, unless it is gone.
    pub new: Option<Place>,
}

/// What a pattern may depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum PartKind {
    /// A `Predicate` or a `HwMode`.
    Predicate,
    /// A `PatFrag` or an `ImmLeaf` with a test.
    Fragment,
    /// A `ComplexPattern`.
    ComplexPattern,
    /// An `SDNodeXForm`.
    Transform,
    /// An instruction of the result.
    Instruction,
    /// A definition in one of the backend's C++ files.
    Cxx,
}

/// Two patterns that can match one node, and have changed places. Both are the new table's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Overtaking {
    /// The one that is now tried first.
    pub first: PatternSummary,
    /// The one that used to be.
    pub second: PatternSummary,
}

impl Diff {
    /// Whether the tables mean the same.
    pub fn is_same(&self) -> bool {
        self.added.len() + self.removed.len() + self.changed.len() + self.reordered.len() == 0
    }
}

impl Table {
    /// `map` holds both the backend's records and the C++ that `reach` follows.
    pub fn new(backend: &Backend<'_>, reach: &mut Reach<'_>, map: &SourceMap) -> Self {
        let mut parts = Parts::new(reach, map);
        let meanings = backend.patterns().map(|it| Meaning::of(it, &mut parts)).collect();
        Self { patterns: summarize(backend, map), meanings }
    }

    /// What has changed from this table to `new`.
    pub fn diff(&self, new: &Table) -> Diff {
        let (pairing, mut causes) = (pairing::pair(self, new), Causes::default());
        let change = |&(before, after): &(usize, usize)| {
            let (was, is) = (&self.meanings[before], &new.meanings[after]);
            let sides = [
                ("source", was.source != is.source),
                ("result", was.result != is.result),
                ("conditions", was.conditions != is.conditions),
            ];
            ChangedPattern {
                old: self.patterns[before].clone(),
                new: new.patterns[after].clone(),
                differs_in: sides.iter().filter(|it| it.1).map(|it| it.0).collect(),
                causes: causes.between(&was.parts, &is.parts),
            }
        };

        let mut kept = [&pairing.same[..], &pairing.changed].concat();
        kept.sort_unstable();
        let ranked =
            |&(_, position): &(usize, usize)| Ranked { position, meaning: &new.meanings[position] };
        let ranked: Vec<_> = kept.iter().map(ranked).collect();
        let summary = |index: usize| new.patterns[ranked[index].position].clone();
        let overtaking =
            |(first, second)| Overtaking { first: summary(first), second: summary(second) };

        Diff {
            old_patterns: self.patterns.len(),
            new_patterns: new.patterns.len(),
            added: pairing.added.iter().map(|&at| new.patterns[at].clone()).collect(),
            removed: pairing.removed.iter().map(|&at| self.patterns[at].clone()).collect(),
            changed: pairing.changed.iter().map(change).collect(),
            reordered: order::overtakings(&ranked).into_iter().map(overtaking).collect(),
        }
    }
}
