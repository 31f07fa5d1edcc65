//! The superclasses of a record. Thousands of defs name the same ones, and share one list.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{RecordId, Store, TypeId};

/// The default has no superclass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct AncestryId(u32);

#[derive(Clone)]
pub(crate) struct Ancestry {
    /// The classes after the colon.
    pub direct: Vec<RecordId>,
    /// Those and theirs, each after its own superclasses, once for every path to it.
    pub all: Vec<RecordId>,
    /// The type of a def with this ancestry.
    pub ty: TypeId,
}

#[derive(Clone)]
pub(crate) struct Ancestries {
    all: Vec<Ancestry>,
    extended: FxHashMap<(AncestryId, RecordId), AncestryId>,
    /// The classes that something derives from.
    inherited: FxHashSet<RecordId>,
    bytes: usize,
}

impl Default for Ancestries {
    fn default() -> Self {
        let none = Ancestry { direct: vec![], all: vec![], ty: TypeId::ANY_RECORD };
        let (extended, inherited) = Default::default();
        Self { all: vec![none], extended, inherited, bytes: 0 }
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
        self.ancestries.inherited.insert(class);
        self.ancestries.extended.insert((base, class), id);
        id
    }

    /// Passes `parent`, which `class` has just gained, on to the records that derived from `class`
    /// while it was only declared. False if one would then have more than `limit` superclasses.
    pub fn complete_ancestries(&mut self, class: RecordId, parent: RecordId, limit: usize) -> bool {
        if !self.ancestries.inherited.contains(&class) {
            return true;
        }
        let gained = [self.superclasses(parent), &[parent]].concat();
        for Ancestry { all, .. } in &mut self.ancestries.all {
            let places: Vec<usize> = (0..all.len()).filter(|&at| all[at] == class).collect();
            if all.len() + places.len() * gained.len() > limit {
                return false;
            }
            for &at in places.iter().rev() {
                all.splice(at..at, gained.iter().copied());
                self.ancestries.bytes += 4 * gained.len();
            }
        }
        true
    }
}
