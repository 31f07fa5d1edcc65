//! Finds the patterns that have changed places, and can match one node.
//!
//! Moving a file turns millions of pairs round, so they cannot be tried one by one. The patterns go
//! into a trie of their [demands](super::overlap) in the old order. Before each goes in, the trie
//! is searched for those that now come after it. The search leaves a branch as soon as it
//! contradicts the pattern, or holds nothing that is late enough.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::meaning::Meaning;
use super::overlap::Demand;
use crate::identity::Digest;

/// How many overtaken patterns are listed for each. Without a limit, the list could be quadratic.
const MOST_OVERTAKEN: usize = 10;

/// A pattern of both tables.
pub(super) struct Ranked<'t> {
    /// Its position in the new one.
    pub position: usize,
    pub meaning: &'t Meaning,
}

#[derive(Default)]
struct Branch {
    /// The last new position in or below it.
    latest: usize,
    /// For each question, the branch for each answer.
    next: BTreeMap<Digest, BTreeMap<Digest, usize>>,
    /// The patterns whose demands end here, by new position.
    ends: BTreeMap<usize, usize>,
}

/// Pairs of indices into `patterns`, which is in the old order: the one that now wins, and the other.
pub(super) fn overtakings(patterns: &[Ranked<'_>]) -> Vec<(usize, usize)> {
    let (mut trie, mut found) = (Trie::default(), Vec::new());
    for index in out_of_order(patterns) {
        let Ranked { position, meaning } = patterns[index];
        let mut answers = FxHashMap::default();
        let agrees = |it: &Demand| *answers.entry(it.question).or_insert(it.answer) == it.answer;
        // A copy for a mode may contradict its own predicates, and then matches nothing.
        if !meaning.demands.all.iter().all(agrees) {
            continue;
        }
        let mut overtaken = Vec::new();
        for &root in &meaning.demands.roots {
            let later = trie.later(root, &answers, position);
            let matters = |&other: &usize| patterns[other].meaning.effect != meaning.effect;
            overtaken.extend(later.filter(matters).take(MOST_OVERTAKEN));
            trie.insert(root, &meaning.demands.all, position, index);
        }
        overtaken.sort_unstable();
        overtaken.dedup();
        found.extend(overtaken.into_iter().take(MOST_OVERTAKEN).map(|other| (index, other)));
    }
    found
}

/// Those that have changed places with any other. After most edits there are few.
fn out_of_order(patterns: &[Ranked<'_>]) -> Vec<usize> {
    let mut has_moved = vec![false; patterns.len()];
    let (mut latest, mut earliest) = (0, usize::MAX);
    for (index, pattern) in patterns.iter().enumerate() {
        latest = latest.max(pattern.position);
        has_moved[index] = latest > pattern.position;
    }
    for (index, pattern) in patterns.iter().enumerate().rev() {
        earliest = earliest.min(pattern.position);
        has_moved[index] |= earliest < pattern.position;
    }
    (0..patterns.len()).filter(|&index| has_moved[index]).collect()
}

#[derive(Default)]
struct Trie {
    roots: FxHashMap<Digest, usize>,
    branches: Vec<Branch>,
}

impl Trie {
    fn insert(&mut self, root: Digest, demands: &[Demand], position: usize, index: usize) {
        let mut at = *self.roots.entry(root).or_insert(self.branches.len());
        for demand in demands.iter().map(Some).chain([None]) {
            if at == self.branches.len() {
                self.branches.push(Branch::default());
            }
            let (unused, branch) = (self.branches.len(), &mut self.branches[at]);
            branch.latest = branch.latest.max(position);
            match demand {
                Some(it) => {
                    at = *branch
                        .next
                        .entry(it.question)
                        .or_default()
                        .entry(it.answer)
                        .or_insert(unused);
                }
                None => _ = branch.ends.insert(position, index),
            }
        }
    }

    /// The patterns after `position` that contradict none of `answers`.
    fn later(
        &self,
        root: Digest,
        answers: &FxHashMap<Digest, Digest>,
        position: usize,
    ) -> impl Iterator<Item = usize> {
        let mut pending: Vec<usize> = self.roots.get(&root).copied().into_iter().collect();
        let branches = std::iter::from_fn(move || {
            let branch = &self.branches[pending.pop()?];
            for (question, next) in branch.next.iter().filter(|_| branch.latest > position) {
                match answers.get(question) {
                    Some(answer) => pending.extend(next.get(answer)),
                    None => pending.extend(next.values()),
                }
            }
            Some(branch)
        });
        branches.flat_map(move |branch| branch.ends.range(position + 1..).map(|(_, &index)| index))
    }
}
