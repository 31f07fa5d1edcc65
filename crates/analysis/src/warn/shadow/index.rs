//! Narrows down which earlier patterns could match all that a later one does.
//!
//! A backend may have thousands of patterns of one shape, so comparing every pair is too slow.
//! Three things must hold of `(add $a, simm12:$b)` if it is to hide `(add (shl …), simm6:$b)`:
//!
//! 1. Its shape is the other's, or that with subtrees cut off. The shapes are in a trie.
//! 2. The other has each of its `Predicates`, and its tests on nodes that are not immediates. Each
//!    pattern is filed under one such requirement.
//! 3. The range of each of its immediates holds the other's.

use std::cell::OnceCell;

use isel_patterns::{Kind, Node, Pattern};
use isel_tablegen::{Record, RecordId};
use rustc_hash::FxHashMap;

use crate::probe::{Probes, guards, integer_width, is_immediate};
use crate::warn::sources::is_wildcard;

/// What a source node tests, predicates aside.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Test<'a> {
    Nothing,
    Opcode(&'a str, usize),
    Int(i64),
    Record(Option<RecordId>, usize),
}

/// A test, and the type of the node.
type Edge<'a> = (Test<'a>, Option<RecordId>);

fn edge(node: Node<'_>) -> Edge<'_> {
    let test = match node.kind() {
        _ if is_wildcard(node) => Test::Nothing,
        Kind::Operator(operator) => Test::Opcode(operator.opcode, node.children().len()),
        Kind::Int(value) => Test::Int(value),
        _ => Test::Record(node.record().map(Record::id), node.children().len()),
    };
    (test, node.ty(0).map(|ty| ty.record.id()))
}

/// An `imm` or a `timm` of a source, or a literal that one might take.
struct Immediate<'a> {
    node: Node<'a>,
    guards: Vec<Record<'a>>,
    /// The least and the greatest value that it was seen to accept, if it accepted any.
    range: OnceCell<Option<(i128, i128)>>,
}

struct Entry<'a> {
    pattern: Pattern<'a>,
    immediates: Vec<Immediate<'a>>,
}

pub(super) struct Index<'p, 'a> {
    probes: &'p Probes<'a>,
    /// From a state, numbered from 0, to the next.
    edges: FxHashMap<(u32, Edge<'a>), u32>,
    /// By the state at which a shape ends, and a requirement. Each list is in rank order.
    entries: FxHashMap<(u32, Option<Record<'a>>), Vec<Entry<'a>>>,
}

/// What another pattern must share with this one, to be hidden by it.
fn requirements<'a>(pattern: Pattern<'a>) -> impl Iterator<Item = Record<'a>> {
    let is_real = |condition: &Record<'_>| condition.string("CondString") != Some("");
    let tested = pattern.source().walk().filter(|&node| !is_immediate(node));
    let tests = tested.flat_map(|node| node.predicates().map(|test| test.fragment()));
    pattern.conditions().into_iter().filter(is_real).chain(tests)
}

impl<'a> Immediate<'a> {
    fn new(node: Node<'a>) -> Self {
        Self { node, guards: guards(node), range: OnceCell::new() }
    }

    fn range(&self, pattern: Pattern<'a>, probes: &Probes<'a>) -> Option<(i128, i128)> {
        *self.range.get_or_init(|| {
            let values = probes.of(pattern).pool(&self.guards, integer_width(self.node)?).ok()?;
            Some((*values.iter().min()?, *values.iter().max()?))
        })
    }
}

impl<'p, 'a> Index<'p, 'a> {
    pub fn new(probes: &'p Probes<'a>) -> Self {
        Self { probes, edges: FxHashMap::default(), entries: FxHashMap::default() }
    }

    pub fn insert(&mut self, pattern: Pattern<'a>) {
        let mut state = 0;
        for node in pattern.source().walk() {
            let next = self.edges.len() as u32 + 1;
            state = *self.edges.entry((state, edge(node))).or_insert(next);
        }
        let filed = |&record: &Record<'a>| self.entries.get(&(state, Some(record))).map(Vec::len);
        let rarest = requirements(pattern).min_by_key(filed);
        let immediates = pattern.source().walk().filter(|&node| is_immediate(node));
        let entry = Entry { pattern, immediates: immediates.map(Immediate::new).collect() };
        self.entries.entry((state, rarest)).or_default().push(entry);
    }

    /// What `hides` gives for the best pattern of which it gives anything.
    pub fn first<T>(
        &self,
        later: Pattern<'a>,
        mut hides: impl FnMut(Pattern<'a>) -> Option<T>,
    ) -> Option<T> {
        let mut keys: Vec<_> = requirements(later).map(Some).chain([None]).collect();
        keys.sort_by_key(|key| key.map(Record::creation_order));
        keys.dedup();
        let mut best: Option<(Option<usize>, T)> = None;
        for (state, nodes) in self.shapes_over(later.source()) {
            let immediates: Vec<_> = nodes.into_iter().map(Immediate::new).collect();
            for entries in keys.iter().filter_map(|&key| self.entries.get(&(state, key))) {
                let limit = best.as_ref().map(|&(position, _)| position);
                let better = entries.partition_point(|entry| {
                    limit.is_none_or(|limit| entry.pattern.position() < limit)
                });
                let found = entries[..better]
                    .iter()
                    .filter(|entry| self.may_hold(entry, later, &immediates))
                    .find_map(|entry| Some((entry.pattern.position(), hides(entry.pattern)?)));
                best = found.or(best);
            }
        }
        best.map(|(_, found)| found)
    }

    /// Whether each immediate of `entry` may accept all that the one of `later` under it does.
    fn may_hold(&self, entry: &Entry<'a>, later: Pattern<'a>, narrow: &[Immediate<'a>]) -> bool {
        entry.immediates.iter().zip(narrow).all(|(wide, narrow)| {
            // A literal is one value, which is cheaper to try than a range is to find.
            if wide.guards.iter().all(|guard| narrow.guards.contains(guard))
                || matches!(narrow.node.kind(), Kind::Int(_))
            {
                return true;
            }
            // The ranges are those of each pattern's own mode.
            let Some((low, high)) = narrow.range(later, self.probes) else { return false };
            entry.pattern.mode().is_none() && later.mode().is_some()
                || wide
                    .range(entry.pattern, self.probes)
                    .is_some_and(|(least, most)| least <= low && high <= most)
        })
    }

    /// The states at which the shapes that cover `source` end, each with the nodes of `source` that
    /// lie under the shape's immediates.
    fn shapes_over(&self, source: Node<'a>) -> Vec<(u32, Vec<Node<'a>>)> {
        let nodes: Vec<Node<'a>> = source.walk().collect();
        let (mut found, mut pending) = (Vec::new(), vec![(0, 0, Vec::new())]);
        while let Some((state, index, immediates)) = pending.pop() {
            let Some(&node) = nodes.get(index) else {
                found.push((state, immediates));
                continue;
            };
            let (test, ty) = edge(node);
            let mut follow = |test, skip: usize, under: Option<Node<'a>>| {
                if let Some(&to) = self.edges.get(&(state, (test, ty))) {
                    pending.push((
                        to,
                        index + skip,
                        immediates.iter().copied().chain(under).collect(),
                    ));
                }
            };
            follow(test, 1, is_immediate(node).then_some(node));
            if test != Test::Nothing {
                follow(Test::Nothing, node.walk().len(), None);
            }
            if matches!(test, Test::Int(_)) {
                follow(Test::Opcode("ISD::Constant", 0), 1, Some(node));
            }
        }
        found
    }
}
