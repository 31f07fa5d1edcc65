//! Says which pattern of the new table is which of the old.
//!
//! Patterns that mean the same are paired first, and that alone settles whether the tables differ.
//! The later rounds only make the report easier to read: they turn a removal and an addition that
//! have most in common into one change.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Table;
use crate::identity::Digest;

/// Positions in the old table and in the new.
pub(super) struct Pairing {
    /// In the old order. Of several patterns that mean the same, only the first can win, and is here.
    pub same: Vec<(usize, usize)>,
    pub changed: Vec<(usize, usize)>,
    pub removed: Vec<usize>,
    pub added: Vec<usize>,
}

struct Unpaired<'t> {
    tables: [&'t Table; 2],
    left: [Vec<usize>; 2],
}

impl Unpaired<'_> {
    /// Pairs those with the same key, in rank order.
    fn pair<K: Hash + Eq>(
        &mut self,
        key: impl Fn(&Table, usize) -> Option<K>,
    ) -> Vec<(usize, usize)> {
        let ([old, new], mut waiting) = (self.tables, FxHashMap::<K, VecDeque<usize>>::default());
        for &at in &self.left[1] {
            key(new, at).into_iter().for_each(|key| waiting.entry(key).or_default().push_back(at));
        }
        let mut pairs = Vec::new();
        self.left[0].retain(|&at| {
            let partner = key(old, at).and_then(|key| waiting.get_mut(&key)?.pop_front());
            pairs.extend(partner.map(|partner| (at, partner)));
            partner.is_none()
        });
        let taken: FxHashSet<usize> = pairs.iter().map(|pair| pair.1).collect();
        self.left[1].retain(|at| !taken.contains(at));
        pairs
    }
}

pub(super) fn pair(old: &Table, new: &Table) -> Pairing {
    let whole = |table: &Table, at: usize| table.meanings[at].whole();
    let id = |table: &Table, at: usize| table.patterns[at].id;
    let left = [old, new].map(|table| (0..table.patterns.len()).collect());
    let mut unpaired = Unpaired { tables: [old, new], left };

    let mut same = unpaired.pair(|table, at| Some(whole(table, at)));
    let mut in_both = FxHashSet::<Digest>::default();
    same.retain(|&(at, _)| in_both.insert(whole(old, at)));

    let mut changed = unpaired.pair(|table, at| Some(id(table, at)));
    changed.extend(unpaired.pair(|it, at| Some((id(it, at).source, id(it, at).result))));
    changed.extend(unpaired.pair(|it, at| Some((id(it, at).source, id(it, at).conditions))));
    // Many sources give a bare operand, and have nothing to do with each other.
    changed.extend(unpaired.pair(|it, at| {
        let key = (id(it, at).result, id(it, at).conditions, it.meanings[at].demands.roots.clone());
        (!it.patterns[at].instructions.is_empty()).then_some(key)
    }));

    // To add or remove a second copy of a pattern changes nothing.
    let is_news = |table: &Table, at: usize| !in_both.contains(&whole(table, at));
    let [mut removed, mut added] = unpaired.left;
    removed.retain(|&at| is_news(old, at));
    added.retain(|&at| is_news(new, at));
    changed.retain(|&(before, after)| is_news(old, before) || is_news(new, after));
    changed.sort_by_key(|pair| pair.1);
    Pairing { same, changed, removed, added }
}
