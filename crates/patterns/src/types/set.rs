//! The types that a value may still have: one bit for each, and one such set for each mode.
//!
//! A [`Set`] is LLVM's `MachineValueTypeSet`, and a [`ByMode`] its `TypeSetByHwMode`.

use crate::limits;

/// A position in the backend's list of value types, which is in LLVM's order.
pub(crate) type TypeIndex = usize;

/// A `HwMode`, counted from 1.
pub(crate) type Mode = u8;

/// The mode that holds when no other does.
pub(crate) const DEFAULT_MODE: Mode = 0;

/// Some value types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Set([u64; limits::VALUE_TYPES / 64]);

impl Set {
    pub fn contains(&self, ty: TypeIndex) -> bool {
        self.0[ty / 64] >> (ty % 64) & 1 != 0
    }

    pub fn and(self, other: Set) -> Set {
        Set(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn or(self, other: Set) -> Set {
        Set(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn without(self, other: Set) -> Set {
        Set(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn meets(self, other: Set) -> bool {
        !self.and(other).is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        *self == Set::default()
    }

    pub fn iter(self) -> impl Iterator<Item = TypeIndex> + Clone {
        self.0.into_iter().enumerate().flat_map(|(index, word)| {
            std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }

    pub fn filter(self, keep: impl Fn(TypeIndex) -> bool) -> Set {
        self.iter().filter(|&ty| keep(ty)).collect()
    }

    /// Its member, if it has just one.
    pub fn only(self) -> Option<TypeIndex> {
        self.iter().next().filter(|_| self.len() == 1)
    }
}

impl FromIterator<TypeIndex> for Set {
    fn from_iter<I: IntoIterator<Item = TypeIndex>>(types: I) -> Set {
        let mut set = Set::default();
        types.into_iter().for_each(|ty| set.0[ty / 64] |= 1 << (ty % 64));
        set
    }
}

/// A [`Set`] for each mode. A mode that is not listed has the default mode's. With no entry at
/// all, nothing is known yet, which is the opposite of an empty set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ByMode {
    /// Sorted by mode.
    pub sets: Vec<(Mode, Set)>,
    /// Of a `PtrValueType`. Only GlobalISel cares.
    pub address_space: Option<u32>,
}

impl ByMode {
    pub fn everywhere(set: Set) -> ByMode {
        ByMode { sets: vec![(DEFAULT_MODE, set)], address_space: None }
    }

    pub fn is_unknown(&self) -> bool {
        self.sets.is_empty()
    }

    pub fn modes(&self) -> impl Iterator<Item = Mode> + '_ {
        self.sets.iter().map(|&(mode, _)| mode)
    }

    fn own(&self, mode: Mode) -> Option<Set> {
        self.sets.iter().find(|&&(other, _)| other == mode).map(|&(_, set)| set)
    }

    pub fn get(&self, mode: Mode) -> Set {
        self.own(mode).or_else(|| self.own(DEFAULT_MODE)).unwrap_or_default()
    }

    /// The set of `mode`, which starts as `initial` if the mode is not listed yet.
    fn entry(&mut self, mode: Mode, initial: Set) -> &mut Set {
        let at = self.sets.binary_search_by_key(&mode, |&(mode, _)| mode).unwrap_or_else(|at| {
            self.sets.insert(at, (mode, initial));
            at
        });
        &mut self.sets[at].1
    }

    /// Lists every mode that `other` lists, without changing what any mode has.
    pub fn list_modes_of(&mut self, other: &ByMode) {
        for mode in other.modes() {
            self.entry(mode, self.get(mode));
        }
    }

    /// Adds one entry of a `RegTypes` list. As in LLVM, a mode that an entry is the first to
    /// mention does not get the types of the entries before it.
    pub fn add(&mut self, other: &ByMode) {
        if self.is_unknown() {
            self.address_space = other.address_space;
        }
        for mode in other.modes() {
            self.entry(mode, Set::default());
        }
        self.sets.iter_mut().for_each(|(mode, set)| *set = set.or(other.get(*mode)));
    }

    pub fn map(&mut self, change: impl Fn(Set) -> Set) {
        self.sets.iter_mut().for_each(|(_, set)| *set = change(*set));
    }

    /// The shortest way to say the same, so that equal meanings compare equal.
    pub fn plain(&self) -> ByMode {
        let default = self.get(DEFAULT_MODE);
        let matters = |&(mode, set): &(Mode, Set)| mode == DEFAULT_MODE || set != default;
        ByMode { sets: self.sets.iter().copied().filter(matters).collect(), address_space: None }
    }
}
