//! Gives each distinct [`ByMode`] a number, so that inference copies and compares integers.
//!
//! The largest backend has millions of values in its patterns, but a few thousand distinct sets.

use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::set::{ByMode, DEFAULT_MODE, Mode, Set, TypeIndex};

/// The types that one value may still have: an index into the [`Table`], and in the low bits the
/// answers to the questions that are asked most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Types(u32);

impl Types {
    /// Nothing is known yet.
    pub const UNKNOWN: Types = Types(0);

    const OPEN: u32 = 1; // some mode has several types
    const GAP: u32 = 2; // some mode has none
    const IMPOSSIBLE: u32 = 4; // every mode has none
    const BY_MODE: u32 = 8; // it lists a mode other than the default
    const FLAG_BITS: u32 = 4;

    fn index(self) -> usize {
        (self.0 >> Types::FLAG_BITS) as usize
    }

    pub fn is_unknown(self) -> bool {
        self == Types::UNKNOWN
    }

    pub fn is_open(self) -> bool {
        self.0 & Types::OPEN != 0
    }

    /// Whether every mode has exactly one type.
    pub fn is_exact(self) -> bool {
        !self.is_unknown() && self.0 & (Types::OPEN | Types::GAP) == 0
    }

    pub fn is_impossible(self) -> bool {
        self.0 & Types::IMPOSSIBLE != 0
    }

    pub fn is_by_mode(self) -> bool {
        self.0 & Types::BY_MODE != 0
    }
}

/// Every [`ByMode`] that has come up. It starts with the unknown one and then each single type.
pub(crate) struct Table {
    singles: usize,
    entries: RwLock<Entries>,
}

#[derive(Default)]
struct Entries {
    /// Each with the number of its [`ByMode::plain`] form.
    list: Vec<(ByMode, Types)>,
    numbers: FxHashMap<ByMode, Types>,
}

impl Entries {
    fn intern(&mut self, types: ByMode) -> Types {
        if let Some(&known) = self.numbers.get(&types) {
            return known;
        }
        let plain = Some(types.plain()).filter(|plain| *plain != types);
        let plain = plain.map(|plain| self.intern(plain));
        let sizes = || types.sets.iter().map(|(_, set)| set.len());
        let flag = |holds: bool, bit: u32| if holds { bit } else { 0 };
        let number = Types(
            (self.list.len() as u32) << Types::FLAG_BITS
                | flag(sizes().any(|size| size > 1), Types::OPEN)
                | flag(sizes().any(|size| size == 0), Types::GAP)
                | flag(sizes().max() == Some(0), Types::IMPOSSIBLE)
                | flag(types.modes().any(|mode| mode != DEFAULT_MODE), Types::BY_MODE),
        );
        self.list.push((types.clone(), plain.unwrap_or(number)));
        self.numbers.insert(types, number);
        number
    }
}

impl Table {
    pub fn new(singles: usize) -> Table {
        let mut entries = Entries::default();
        entries.intern(ByMode::default());
        for ty in 0..singles {
            entries.intern(ByMode::everywhere(Set::from_iter([ty])));
        }
        Table { singles, entries: RwLock::new(entries) }
    }

    pub fn intern(&self, types: ByMode) -> Types {
        self.entries.write().unwrap_or_else(PoisonError::into_inner).intern(types)
    }

    fn read<T>(&self, types: Types, look: impl FnOnce(&(ByMode, Types)) -> T) -> T {
        look(&self.entries.read().unwrap_or_else(PoisonError::into_inner).list[types.index()])
    }

    pub fn get(&self, types: Types) -> ByMode {
        self.read(types, |(sets, _)| sets.clone())
    }

    /// One type, in every mode.
    pub fn single(&self, ty: TypeIndex) -> Types {
        Types((ty as u32 + 1) << Types::FLAG_BITS)
    }

    /// The type that `types` comes to in `mode`, if it is just one.
    pub fn only(&self, types: Types, mode: Mode) -> Option<TypeIndex> {
        match types.index() {
            index if index <= self.singles => index.checked_sub(1),
            _ => self.read(types, |(sets, _)| sets.get(mode).only()),
        }
    }

    /// A number that two sets share if they mean the same.
    pub fn plain(&self, types: Types) -> Types {
        if types.index() <= self.singles { types } else { self.read(types, |entry| entry.1) }
    }

    /// The modes that `types` lists, one bit each.
    pub fn modes(&self, types: Types) -> u64 {
        self.read(types, |(sets, _)| sets.modes().fold(0, |bits, mode| bits | 1 << mode))
    }
}
