//! What each kind of constraint does to the two sets that it relates.
//!
//! A rule is a pure function, so a [`Memo`] works each case out once.
//!
//! The rules are the methods of LLVM's `TypeInfer`. Under `Smaller`, `[i8 i16 i32]` and `[i8 i16]`
//! become `[i8]` and `[i16]`.

use rustc_hash::FxHashMap;

use super::set::{ByMode, Set, TypeIndex};
use super::{TypeSystem, Types};
use crate::LlvmVersion;

/// A constraint on a first set and, for most, a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rule {
    /// The first is one of the second, which does not change.
    Within,
    Integer,
    Float,
    Vector,
    /// The first is narrower than the second, and of the same kind.
    Smaller,
    /// The first is the element of the second.
    ElementOf,
    /// The first is a shorter vector than the second, with the same element.
    SubvectorOf,
    SameLanes,
    SameSize,
    /// The first gives up all its types but one.
    Pick,
}

/// The cases that one thread has worked out.
#[derive(Default)]
pub(crate) struct Memo(FxHashMap<(Rule, Types, Types), (Types, Types)>);

impl Memo {
    /// What is left of `a` and `b` under `rule`.
    pub fn apply(
        &mut self,
        type_system: &TypeSystem,
        rule: Rule,
        a: Types,
        b: Types,
    ) -> (Types, Types) {
        *self.0.entry((rule, a, b)).or_insert_with(|| {
            let table = &type_system.table;
            let (mut a, mut b) = (table.get(a), table.get(b));
            type_system.apply(rule, &mut a, &mut b);
            (table.intern(a), table.intern(b))
        })
    }
}

impl TypeSystem<'_> {
    fn apply(&self, rule: Rule, a: &mut ByMode, b: &mut ByMode) {
        match rule {
            Rule::Within => self.within(a, b),
            Rule::Integer => self.open(a).map(|set| set.and(self.integers)),
            Rule::Float => self.open(a).map(|set| set.and(self.floats)),
            Rule::Vector => self.open(a).map(|set| set.and(self.vectors)),
            Rule::Pick => a.map(|set| set.iter().take(1).collect()),
            Rule::Smaller => self.in_each_mode(a, b, |a, b| self.smaller(a, b)),
            Rule::ElementOf => self.paired(a, b, |a, b| self.list[b].element == Some(a)),
            Rule::SubvectorOf => self.paired(a, b, |a, b| {
                let (a, b) = (&self.list[a], &self.list[b]);
                a.lanes > 0
                    && a.lanes < b.lanes
                    && (a.element, a.is_scalable) == (b.element, b.is_scalable)
            }),
            Rule::SameLanes => self.paired(a, b, |a, b| {
                let (a, b) = (&self.list[a], &self.list[b]);
                (a.lanes, a.is_scalable) == (b.lanes, b.is_scalable)
            }),
            Rule::SameSize => self.paired(a, b, |a, b| self.list[a].size() == self.list[b].size()),
        }
    }

    /// A value of which nothing is known may have any type that some register holds.
    fn open<'a>(&self, types: &'a mut ByMode) -> &'a mut ByMode {
        if types.is_unknown() {
            *types = ByMode::everywhere(self.legal);
        }
        types
    }

    fn in_each_mode(&self, a: &mut ByMode, b: &mut ByMode, rule: impl Fn(Set, Set) -> (Set, Set)) {
        self.open(a).list_modes_of(self.open(b));
        b.list_modes_of(a);
        for ((_, a), (_, b)) in a.sets.iter_mut().zip(&mut b.sets) {
            (*a, *b) = rule(*a, *b);
        }
    }

    /// Keeps each type that has a partner on the other side.
    fn paired(&self, a: &mut ByMode, b: &mut ByMode, fit: impl Fn(TypeIndex, TypeIndex) -> bool) {
        self.in_each_mode(a, b, |a, b| {
            (a.filter(|a| b.iter().any(|b| fit(a, b))), b.filter(|b| a.iter().any(|a| fit(a, b))))
        });
    }

    fn within(&self, a: &mut ByMode, b: &ByMode) {
        if a.is_unknown() {
            *a = b.clone();
        } else if !b.is_unknown() && a.plain() != b.plain() {
            if a.modes().next() == Some(super::DEFAULT_MODE) {
                a.list_modes_of(b);
            }
            a.sets.iter_mut().for_each(|(mode, set)| *set = self.intersect(*set, b.get(*mode)));
        }
    }

    /// `iPTR` is some integer type, but nobody says which. So it gives way to a single integer
    /// on the other side, and stands in for a choice of several.
    fn intersect(&self, a: Set, b: Set) -> Set {
        let common = a.and(b);
        let only_in = |this: Set, that: Set| this.without(that).and(self.pointer_sized);
        match (a.meets(self.pointer), b.meets(self.pointer)) {
            (false, true) if only_in(a, b).len() < 2 => common.or(only_in(a, b)),
            (true, false) if only_in(b, a).len() < 2 => common.or(only_in(b, a)),
            (false, true) | (true, false) => common.or(self.pointer),
            _ => common,
        }
    }

    /// LLVM compares only with the extremes of the other side, and only within one shape, so
    /// this keeps some types that have no partner.
    fn smaller(&self, small: Set, big: Set) -> (Set, Set) {
        let shared = |kind: &Set| small.meets(*kind) && big.meets(*kind);
        let mut kind = [self.integers, self.floats].into_iter().find(shared).unwrap_or_default();
        // LLVM 13 chooses integers without a look at the larger side.
        if self.version == LlvmVersion::V13 && small.meets(self.integers) {
            kind = self.integers;
        }
        if !shared(&kind.and(self.vectors)) {
            kind = kind.without(self.vectors);
        }
        let (mut small, mut big) = (small.and(kind), big.and(kind));

        let key = |&ty: &TypeIndex| {
            let ty = &self.list[ty];
            (ty.is_scalable, ty.bits / ty.lanes.max(1), ty.bits)
        };
        for shape in [kind.without(self.vectors), self.vectors] {
            let at_most = |a: TypeIndex, b: TypeIndex| {
                shape.contains(a)
                    && shape.contains(b)
                    && key(&a).0 == key(&b).0
                    && key(&a) <= key(&b)
            };
            if let Some(least) = small.and(shape).iter().min_by_key(key) {
                big = big.filter(|ty| !at_most(ty, least));
            }
            if let Some(greatest) = big.and(shape).iter().max_by_key(key) {
                small = small.filter(|ty| !at_most(greatest, ty));
            }
        }
        (small, big)
    }
}
