//! The superclasses of a record. Thousands of defs name the same ones, and share one list.

use rustc_hash::FxHashMap;

use super::{RecordId, Store, TypeId};

/// The default has no superclass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct AncestryId(u32);

pub(crate) struct Ancestry {
    /// The classes after the colon.
    pub direct: Vec<RecordId>,
    /// Those and theirs, each after its own superclasses, once for every path to it.
    pub all: Vec<RecordId>,
    /// The type of a def with this ancestry.
    pub ty: TypeId,
}

pub(crate) struct Ancestries {
    all: Vec<Ancestry>,
    extended: FxHashMap<(AncestryId, RecordId), AncestryId>,
    bytes: usize,
}

impl Default for Ancestries {
    fn default() -> Self {
        let none = Ancestry { direct: vec![], all: vec![], ty: TypeId::ANY_RECORD };
        Self { all: vec![none], extended: FxHashMap::default(), bytes: 0 }
    }
}

impl std::ops::Index<AncestryId> for Ancestries {
    type Output = Ancestry;

    fn index(&self, id: AncestryId) -> &Ancestry {
        &self.all[id.0 as usize]
    }
}

impl Ancestries {
    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Store {
    pub fn superclasses(&self, id: RecordId) -> &[RecordId] {
        &self.ancestries[self.record(id).ancestry].all
    }

    pub fn derives_from(&self, id: RecordId, class: RecordId) -> bool {
        self.superclasses(id).contains(&class)
    }

    /// `base` with one more direct superclass.
    pub fn extend_ancestry(&mut self, base: AncestryId, class: RecordId) -> AncestryId {
        if let Some(&known) = self.ancestries.extended.get(&(base, class)) {
            return known;
        }
        let Ancestry { direct, all, .. } = &self.ancestries[base];
        let direct = [direct, &[class][..]].concat();
        let all = [all, self.superclasses(class), &[class]].concat();
        let ty = self.record_type(&direct);
        let id = AncestryId(self.ancestries.all.len() as u32);
        self.ancestries.bytes += 128 + 4 * all.len() + 12 * direct.len();
        self.ancestries.all.push(Ancestry { direct, all, ty });
        self.ancestries.extended.insert((base, class), id);
        id
    }

    /// Passes the superclasses of `class` on to the records that derived from it while it was
    /// only declared. False if one would then have more than `limit`.
    pub fn complete_ancestries(&mut self, class: RecordId, limit: usize) -> bool {
        let above = self.superclasses(class).to_vec();
        for Ancestry { all, .. } in &mut self.ancestries.all {
            let places: Vec<usize> = (0..all.len()).filter(|&at| all[at] == class).collect();
            if all.len() + places.len() * above.len() > limit {
                return false;
            }
            for &at in places.iter().rev() {
                all.splice(at..at, above.iter().copied());
                self.ancestries.bytes += 4 * above.len();
            }
        }
        true
    }
}
