//! Which rules say what an instruction computes.
//!
//! Any pattern whose result is one instruction says so, for the operands that it can give. They
//! are put in order of trust, and a pattern is only ever compared with those before it.

use std::ptr;

use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use super::rule::{Rule, What};
use crate::modes;

/// A rule, and the mode that it is limited to, if any. `Some(None)` is the default mode.
struct Entry<'l, 'a> {
    rule: &'l Rule<'a>,
    mode: Option<Option<Record<'a>>>,
}

/// How many of an instruction's patterns are consulted as its meaning, the most trusted first. With
/// no limit, thousands of patterns for one instruction would each be run against all the others.
pub(crate) const MOST_MEANINGS: usize = 32;

pub(crate) struct Library<'l, 'a>(FxHashMap<Record<'a>, Vec<Entry<'l, 'a>>>);

/// The meanings that one pattern may be compared with.
pub(crate) type UsableMeanings<'l, 'a> = FxHashMap<Record<'a>, Vec<&'l Rule<'a>>>;

fn mode_of<'a>(rule: &Rule<'a>) -> Option<Option<Record<'a>>> {
    let pattern = rule.pattern?;
    let mode = modes::of(pattern).map(|mode| mode.record);
    (mode.is_some() || modes::is_default_copy(pattern)).then_some(mode)
}

impl<'l, 'a> Library<'l, 'a> {
    pub fn new(rules: impl Iterator<Item = &'l Rule<'a>>) -> Self {
        let mut library: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (head, rule) in rules.filter_map(|rule| Some((rule.defines()?, rule))) {
            library.entry(head).or_default().push(Entry { rule, mode: mode_of(rule) });
        }
        for entries in library.values_mut() {
            // A stated meaning, the instruction's own pattern, and then the plainest `Pat`.
            entries.sort_by_cached_key(|&Entry { rule, .. }| {
                rule.pattern.map(|pattern| {
                    let indirect =
                        rule.result.args.iter().filter(|arg| !matches!(arg.what, What::Input(_)));
                    let tests: usize = rule.source.node.map_or(0, |node| node.predicates().len());
                    let plainness = (rule.source.walk().len(), indirect.count(), tests);
                    let order = (pattern.record().creation_order(), pattern.alternative());
                    (!rule.is_authority(), plainness, order)
                })
            });
        }
        Self(library)
    }

    /// All that is known of `head` in the mode of `rule`, best first.
    pub fn all(&self, head: Record<'a>, rule: &Rule<'a>) -> impl Iterator<Item = &'l Rule<'a>> {
        let mode = mode_of(rule);
        let fits = move |entry: &&Entry<'l, 'a>| {
            mode.is_none() || entry.mode.is_none() || entry.mode == mode
        };
        self.0.get(&head).into_iter().flatten().filter(fits).map(|entry| entry.rule)
    }

    /// The meanings of everything that `rule` uses, directly or through those meanings, and the
    /// first thing in it that has none.
    pub fn usable_by(&self, rule: &Rule<'a>) -> (UsableMeanings<'l, 'a>, Option<Record<'a>>) {
        let mut usable = UsableMeanings::default();
        let mut pending = vec![rule];
        while let Some(user) = pending.pop() {
            for head in heads(user) {
                usable.entry(head).or_insert_with(|| {
                    let before = self.all(head, rule).take_while(|&other| !ptr::eq(other, rule));
                    let before: Vec<_> = before.take(MOST_MEANINGS).collect();
                    pending.extend(before.iter().copied());
                    before
                });
            }
        }
        // A rule that uses something with no meaning gives none, which may leave others without.
        loop {
            let bare: Vec<_> = usable
                .iter()
                .filter(|(_, rules)| rules.is_empty())
                .map(|(&head, _)| head)
                .collect();
            let count =
                |usable: &UsableMeanings<'_, '_>| usable.values().map(Vec::len).sum::<usize>();
            let before = count(&usable);
            for (head, rules) in &mut usable {
                rules.retain(|rule| heads(rule).all(|used| used == *head || !bare.contains(&used)));
            }
            if count(&usable) == before {
                return (usable, heads(rule).find(|head| bare.contains(head)));
            }
        }
    }
}

/// The things in a rule whose meaning is not built in, those of its source first.
fn heads<'a>(rule: &Rule<'a>) -> impl Iterator<Item = Record<'a>> {
    let exprs = rule.source.walk().into_iter().chain(rule.result.walk().into_iter().rev());
    exprs.filter_map(|expr| match expr.what {
        What::Named(head) => Some(head),
        _ => None,
    })
}
