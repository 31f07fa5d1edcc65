//! The finished records, as other crates see them: small `Copy` handles into one shared store.
//!
//! [`Records`] is LLVM's `RecordKeeper`.

mod record;
mod value;

use std::cmp::Ordering;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::store::{AncestryId, RecordId, Store};
pub use record::{Field, Instantiation, Record};
pub use value::{Bits, Dag, DagArg, List, Text, Unresolved, Value};

/// Everything that a TableGen file defines.
#[derive(Default)]
pub struct Records {
    pub(crate) store: Store,
    /// The defs that derive from each class. All are found at once, when any is first asked for.
    derived: OnceLock<FxHashMap<RecordId, Vec<RecordId>>>,
}

impl Records {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, derived: OnceLock::new() }
    }

    /// The def with this name.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        Some(self.get(*self.store.defs.get(&self.store.strings.find(name)?)?))
    }

    /// The class with this name.
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        Some(self.get(*self.store.classes.get(&self.store.strings.find(name)?)?))
    }

    /// The record that [`Record::id`] gave `id` for.
    pub fn get(&self, id: RecordId) -> Record<'_> {
        Record { store: &self.store, id }
    }

    /// One more than the largest [`RecordId::index`].
    pub fn id_limit(&self) -> usize {
        self.store.records.len()
    }

    /// Every def, in the byte order of their names, which is how `llvm-tblgen` prints them.
    pub fn defs(&self) -> Vec<Record<'_>> {
        self.in_byte_order(self.store.defs.values())
    }

    /// Every class, in the byte order of their names.
    pub fn classes(&self) -> Vec<Record<'_>> {
        self.in_byte_order(self.store.classes.values())
    }

    /// The defs that derive from `class`, in the order of [`compare_names`], which is how LLVM's
    /// generators visit them. Empty if there is no such class.
    pub fn derived(&self, class: &str) -> Vec<Record<'_>> {
        let all = self.derived.get_or_init(|| self.store.defs_by_class());
        let defs = self.class(class).and_then(|class| all.get(&class.id)).into_iter().flatten();
        self.store.in_llvm_order(defs.copied()).map(|id| self.get(id)).collect()
    }

    /// Each `!cast` as it is written, with the defs that it came to in all uses of that text.
    /// Empty unless the load had a [`Bookmark`](crate::Bookmark).
    #[cfg(not(target_family = "wasm"))]
    pub fn casts(&self) -> Vec<(isel_source::Span, Vec<RecordId>)> {
        self.store.casts.as_ref().map(|casts| casts.defs()).unwrap_or_default()
    }

    fn in_byte_order<'a>(&self, ids: impl Iterator<Item = &'a RecordId>) -> Vec<Record<'_>> {
        let mut named: Vec<_> = ids.map(|&id| (self.store.name(id), id)).collect();
        named.sort_unstable();
        named.into_iter().map(|(_, id)| self.get(id)).collect()
    }
}

impl std::fmt::Debug for Records {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Records({} classes, {} defs)", self.store.classes.len(), self.store.defs.len())
    }
}

impl Store {
    fn defs_by_class(&self) -> FxHashMap<RecordId, Vec<RecordId>> {
        // In the order of definition, names are nearly sorted already.
        let mut defs: Vec<_> = self.defs.values().copied().collect();
        defs.sort_unstable_by_key(|id| id.0);
        let mut all = FxHashMap::<_, Vec<_>>::default();
        for family in defs.chunk_by(|&a, &b| self.record(a).ancestry == self.record(b).ancestry) {
            for &class in self.superclasses(family[0]) {
                let derived = all.entry(class).or_default();
                // A class is listed once for each path to it.
                if derived.last() != family.last() {
                    derived.extend(family);
                }
            }
        }
        all
    }

    pub(crate) fn defs_deriving_from(&self, class: RecordId) -> impl Iterator<Item = RecordId> {
        let all = (0..self.records.len() as u32).map(RecordId);
        let is_def = |id: &RecordId| self.defs.get(&self.record(*id).name.as_name()) == Some(id);
        // Neighbours mostly have the same superclasses.
        let mut last = (AncestryId::default(), false);
        let derives = move |&id: &RecordId| {
            let ancestry = self.record(id).ancestry;
            if ancestry != last.0 {
                last = (ancestry, self.derives_from(id, class));
            }
            last.1
        };
        all.filter(derives).filter(is_def)
    }

    pub(crate) fn in_llvm_order(
        &self,
        ids: impl Iterator<Item = RecordId>,
    ) -> impl Iterator<Item = RecordId> {
        let mut named: Vec<_> = ids.map(|id| (self.name(id), id)).collect();
        named.sort_by(|a, b| compare_names(a.0, b.0));
        named.into_iter().map(|(_, id)| id)
    }
}

/// LLVM's order of record names: by bytes, except that a longer run of digits comes after a
/// shorter one, so that `R2` is before `R10`.
pub fn compare_names(a: &str, b: &str) -> Ordering {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let digits = |name: &[u8]| name[same..].iter().take_while(|c| c.is_ascii_digit()).count();
    let (in_a, in_b) = (digits(a), digits(b));
    let in_number = (in_a > 0 && in_b > 0) || a[..same].last().is_some_and(u8::is_ascii_digit);
    let by_length = if in_number { in_a.cmp(&in_b) } else { Ordering::Equal };
    by_length.then_with(|| a.get(same).cmp(&b.get(same)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_in_names_are_ordered_by_size() {
        let mut names = ["R10", "R1_H", "RA", "R2", "R", "R1", "R01", "Q9"];
        names.sort_by(|a, b| super::compare_names(a, b));
        assert_eq!(names, ["Q9", "R", "R1", "R1_H", "R2", "R01", "R10", "RA"]);
    }
}
