//! Scores the patterns and sorts them. The matcher takes the first that fits.
//!
//! The order is that of `PatternSortingPredicate`, and complexity is `getPatternSize`. The source
//! `(add (shl GPR:$a, 2), GPR:$b)` scores 3 for the `add`, 3 for the `shl` and 5 for the `2`. With
//! 11, it is tried before `(add GPR:$a, GPR:$b)`, which has 3.

use std::cmp::{Ordering, Reverse};

use crate::pipeline::{Entry, Patterns};
use crate::target::{Role, Target};
use crate::tree::{Head, Id, Tree};

/// What decides a pattern's place in the table. A better pattern compares as less.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rank {
    /// Whether the source's root is a vector. Those come last.
    pub is_vector: bool,
    /// Whether the source's root is floating-point. Those come after integers.
    pub is_float: bool,
    /// How much the source covers, `AddedComplexity` included. More is better.
    pub complexity: i64,
    /// The instructions in the result, with 10 more for each custom inserter. Less is better.
    pub cost: u32,
    /// The sum of their `CodeSize`. Less is better.
    pub size: i64,
    /// When it was made: records first, then variants, then copies for a mode.
    pub order: u32,
}

/// The first part of [`Rank`] in which two patterns differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TieBreak {
    /// The kind of type at the root.
    Type,
    /// Complexity.
    Complexity,
    /// Cost.
    Cost,
    /// Code size.
    Size,
    /// Nothing but order.
    Order,
}

impl Rank {
    /// What puts one of the two above the other.
    pub fn tie_break(self, other: Rank) -> TieBreak {
        let differences = [
            (TieBreak::Type, (self.is_vector, self.is_float) != (other.is_vector, other.is_float)),
            (TieBreak::Complexity, self.complexity != other.complexity),
            (TieBreak::Cost, self.cost != other.cost),
            (TieBreak::Size, self.size != other.size),
        ];
        differences
            .into_iter()
            .find(|&(_, differs)| differs)
            .map_or(TieBreak::Order, |(part, _)| part)
    }
}

// ANCHOR: order
impl Ord for Rank {
    fn cmp(&self, other: &Rank) -> Ordering {
        let key =
            |r: &Rank| (r.is_vector, r.is_float, Reverse(r.complexity), r.cost, r.size, r.order);
        key(self).cmp(&key(other))
    }
}
// ANCHOR_END: order

impl PartialOrd for Rank {
    fn partial_cmp(&self, other: &Rank) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub(crate) fn sort(target: &Target, patterns: &mut Patterns) {
    let dropped = patterns.dropped.iter_mut().map(|(entry, _)| entry);
    let mut all: Vec<_> =
        patterns.table.iter_mut().chain(&mut patterns.originals).chain(dropped).collect();
    let ranks = crate::threads::map(&all, |(): &mut (), entry| score(target, entry));
    all.iter_mut().zip(ranks).for_each(|(entry, rank)| entry.rank = rank);

    // The alternatives of one record tie even in `order`, and stay as they were listed.
    let mut sorted: Vec<_> = patterns.table.iter().map(|entry| entry.rank).zip(0..).collect();
    sorted.sort_unstable();
    patterns.ranked = sorted.into_iter().map(|(_, index)| index).collect();
    for (position, &index) in patterns.ranked.iter().enumerate() {
        let entry = &mut patterns.table[index];
        entry.position = Some(position);
        if !entry.is_variant && entry.modes == 0 {
            patterns.originals[entry.original].position = Some(position);
        }
    }
}

fn score(target: &Target, entry: &Entry) -> Rank {
    let root =
        entry.source.types(0).first().and_then(|&types| target.type_system.only(types, entry.mode));
    let mut rank = Rank {
        is_vector: root.is_some_and(|ty| ty.lanes > 0),
        is_float: root.is_some_and(|ty| ty.is_float),
        complexity: complexity(target, &entry.source, 0) + entry.shared.added_complexity,
        order: entry.rank.order,
        ..Rank::default()
    };
    for instruction in target.instructions_in(&entry.shared.result) {
        rank.cost += if instruction.flags.uses_custom_inserter { 11 } else { 1 };
        rank.size += i64::from(instruction.record.int("CodeSize").unwrap_or(0) as u32);
    }
    rank
}

/// Roughly three points for each node that a source covers, and one or two for each test.
fn complexity(target: &Target, tree: &Tree, id: Id) -> i64 {
    let node = &tree[id];
    let tested = i64::from(!node.predicates().is_empty());
    let is_value = tree.types(id).first().is_some_and(|&types| types != target.known.other);
    match (node.head, target.role_of(node)) {
        (Head::Operator(_), _) if id != 0 && !is_value => 0,
        (_, Role::Complex(index)) => 3 + target.complex_patterns[index as usize].complexity,
        (Head::Operator(_), _) => {
            let children = tree.children(id).iter().map(|&child| complexity(target, tree, child));
            3 + tested + children.sum::<i64>()
        }
        (Head::Int(_), _) if id == 0 => 5 + tested,
        _ if id == 0 => 3 + tested,
        (Head::Int(_), _) => 5,
        (_, Role::AllOnes | Role::AllZeros) => 4,
        _ => tested,
    }
}
