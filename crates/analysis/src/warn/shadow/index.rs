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

use isel_dag::{Isd, Operation};
use isel_matcher::{Action, Matcher, Visit};
use isel_patterns::{Kind, Node, Pattern};
use isel_tablegen::{Record, RecordId};
use rustc_hash::FxHashMap;

use super::{conditions, fragments};
use crate::probe::{Probes, guards, integer_width};

/// What the steps at one node ask of its shape.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shape<'a> {
    Anything,
    /// With the number of operands that are looked at.
    Opcode(Operation<'a>, usize),
    Integer(i64),
    /// A condition code, a type or a `ComplexPattern`.
    Record(RecordId),
    AllOnes,
    AllZeros,
}

/// What `imm` asks for.
const CONSTANT: Shape<'_> = Shape::Opcode(Operation::Generic(Isd::Constant), 0);

/// A shape, and the type of the node.
type Edge<'a> = (Shape<'a>, Option<RecordId>);

fn shape<'a>(visit: &Visit<'a>) -> Shape<'a> {
    let asked = visit.steps.iter().find_map(|step| {
        Some(match step.action {
            Action::CheckOpcode(node) | Action::CheckOpcodeByMask(node) => {
                Shape::Opcode(node.opcode, visit.operands.len())
            }
            Action::CheckInteger(value)
            | Action::CheckIntrinsicId(value)
            | Action::CheckAndImm(value)
            | Action::CheckOrImm(value) => Shape::Integer(value),
            Action::CheckCondCode(record) | Action::CheckValueType(record) => {
                Shape::Record(record.id())
            }
            Action::CheckComplexPat(complex) => Shape::Record(complex.record.id()),
            Action::CheckImmAllOnesV => Shape::AllOnes,
            Action::CheckImmAllZerosV => Shape::AllZeros,
            _ => return None,
        })
    });
    asked.unwrap_or(Shape::Anything)
}

fn edge<'a>(visit: &Visit<'a>) -> Edge<'a> {
    (shape(visit), visit.part.ty(0).map(|ty| ty.record.id()))
}

/// Whether it asks for an `imm` or a `timm`.
pub(super) fn is_immediate(visit: &Visit<'_>) -> bool {
    matches!(
        shape(visit),
        Shape::Opcode(Operation::Generic(Isd::Constant | Isd::TargetConstant), _)
    )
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
fn requirements<'a>(matcher: &Matcher<'a>) -> impl Iterator<Item = Record<'a>> {
    let tests = matcher.root.walk().filter(|visit| !is_immediate(visit)).flat_map(fragments);
    conditions(matcher.pattern).map(|(condition, _)| condition).chain(tests)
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

    pub fn insert(&mut self, matcher: &Matcher<'a>) {
        let mut state = 0;
        for visit in matcher.root.walk() {
            let next = self.edges.len() as u32 + 1;
            state = *self.edges.entry((state, edge(visit))).or_insert(next);
        }
        let filed = |&record: &Record<'a>| self.entries.get(&(state, Some(record))).map(Vec::len);
        let rarest = requirements(matcher).min_by_key(filed);
        let immediates = matcher.root.walk().filter(|visit| is_immediate(visit));
        let immediates = immediates.map(|visit| Immediate::new(visit.part)).collect();
        let entry = Entry { pattern: matcher.pattern, immediates };
        self.entries.entry((state, rarest)).or_default().push(entry);
    }

    /// What `hides` gives for the best pattern of which it gives anything.
    pub fn first<T>(
        &self,
        later: &Matcher<'a>,
        mut hides: impl FnMut(Pattern<'a>) -> Option<T>,
    ) -> Option<T> {
        let mut keys: Vec<_> = requirements(later).map(Some).chain([None]).collect();
        keys.sort_by_key(|key| key.map(Record::creation_order));
        keys.dedup();
        let mut best: Option<(Option<usize>, T)> = None;
        for (state, nodes) in self.shapes_over(later) {
            let immediates: Vec<_> = nodes.into_iter().map(Immediate::new).collect();
            for entries in keys.iter().filter_map(|&key| self.entries.get(&(state, key))) {
                let limit = best.as_ref().map(|&(position, _)| position);
                let better = entries.partition_point(|entry| {
                    limit.is_none_or(|limit| entry.pattern.position() < limit)
                });
                let found = entries[..better]
                    .iter()
                    .filter(|entry| self.may_hold(entry, later.pattern, &immediates))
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

    /// The states at which the shapes that cover `later` end, each with the nodes of `later` that
    /// lie under the shape's immediates.
    fn shapes_over(&self, later: &Matcher<'a>) -> Vec<(u32, Vec<Node<'a>>)> {
        // Each way through the trie has its state, the visits still to be covered, and those nodes.
        let (mut found, mut ways) = (Vec::new(), vec![(0, vec![&later.root], Vec::new())]);
        while let Some((state, mut rest, immediates)) = ways.pop() {
            let Some(visit) = rest.pop().map(|visit| later.first_visit(visit)) else {
                found.push((state, immediates));
                continue;
            };
            let (own, ty) = edge(visit);
            let is_literal = matches!(own, Shape::Integer(_));
            let wider = [(own != Shape::Anything, Shape::Anything), (is_literal, CONSTANT)];
            for shape in wider.into_iter().filter_map(|(is, it)| is.then_some(it)).chain([own]) {
                let Some(&next) = self.edges.get(&(state, (shape, ty))) else { continue };
                let (mut rest, mut immediates) = (rest.clone(), immediates.clone());
                if shape != Shape::Anything {
                    rest.extend(visit.operands.iter().rev());
                    immediates
                        .extend((shape == CONSTANT || is_immediate(visit)).then_some(visit.part));
                }
                ways.push((next, rest, immediates));
            }
        }
        found
    }
}
