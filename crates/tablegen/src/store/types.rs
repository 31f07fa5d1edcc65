//! Types, and the rules for when one may stand for another.
//!
//! In LLVM, `RecTy` and its `typeIsConvertibleTo`.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{RecordId, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TypeId(pub(crate) u32);

impl TypeId {
    pub const BIT: Self = Self(0);
    pub const INT: Self = Self(1);
    pub const STRING: Self = Self(2);
    pub const DAG: Self = Self(3);
    pub const ANY_RECORD: Self = Self(4);
    pub const INTS: Self = Self(5);
    pub const STRINGS: Self = Self(6);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Bit,
    Bits(u32),
    Int,
    String,
    Dag,
    List(TypeId),
    /// A record that derives from all these classes, which are in name order.
    Record(SmallVec<[RecordId; 4]>),
}

#[derive(Clone)]
pub(crate) struct Types {
    all: Vec<Type>,
    ids: FxHashMap<Type, TypeId>,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Self { all: vec![], ids: FxHashMap::default() };
        let simple = [Type::Bit, Type::Int, Type::String, Type::Dag, Type::Record(SmallVec::new())];
        for ty in simple.into_iter().chain([TypeId::INT, TypeId::STRING].map(Type::List)) {
            types.intern(ty);
        }
        types
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.all[id.0 as usize]
    }
}

impl Types {
    fn intern(&mut self, ty: Type) -> TypeId {
        *self.ids.entry(ty).or_insert_with_key(|ty| {
            self.all.push(ty.clone());
            TypeId(self.all.len() as u32 - 1)
        })
    }

    pub fn bits(&mut self, width: usize) -> TypeId {
        self.intern(Type::Bits(width as u32))
    }

    pub fn list(&mut self, element: TypeId) -> TypeId {
        self.intern(Type::List(element))
    }

    pub fn width(&self, ty: TypeId) -> Option<usize> {
        if let Type::Bits(width) = self[ty] { Some(width as usize) } else { None }
    }

    pub fn element(&self, ty: TypeId) -> Option<TypeId> {
        if let Type::List(element) = self[ty] { Some(element) } else { None }
    }

    pub fn classes(&self, ty: TypeId) -> Option<&[RecordId]> {
        if let Type::Record(classes) = &self[ty] { Some(classes) } else { None }
    }
}

impl Store {
    pub fn record_type(&mut self, classes: &[RecordId]) -> TypeId {
        let mut classes = SmallVec::from_slice(classes);
        classes.sort_by_key(|&class| self.name(class));
        self.types.intern(Type::Record(classes))
    }

    /// Whether a value of type `from` is already a `to`, with no conversion.
    #[inline]
    pub fn is_subtype(&self, from: TypeId, to: TypeId) -> bool {
        from == to || self.is_strict_subtype(from, to)
    }

    fn is_strict_subtype(&self, from: TypeId, to: TypeId) -> bool {
        match (&self.types[from], &self.types[to]) {
            (&Type::List(from), &Type::List(to)) => self.is_subtype(from, to),
            (Type::Record(have), Type::Record(wanted)) => {
                wanted.iter().all(|&class| self.any_derives_from(have, class))
            }
            _ => false,
        }
    }

    /// Whether some values of type `from` can become a `to`: an `int` may turn out to fit a `bit`.
    pub fn is_convertible(&self, from: TypeId, to: TypeId) -> bool {
        match (&self.types[from], &self.types[to]) {
            (Type::Int, Type::Bit | Type::Bits(_)) | (Type::Bit | Type::Bits(_), Type::Int) => true,
            (Type::Bit, Type::Bits(1)) | (Type::Bits(1), Type::Bit) => true,
            (&Type::List(from), &Type::List(to)) => self.is_convertible(from, to),
            _ => self.is_subtype(from, to),
        }
    }

    /// The type of a choice between an `a` and a `b`, as in `!if` or a list.
    pub fn common_type(&mut self, a: TypeId, b: TypeId) -> Option<TypeId> {
        match (&self.types[a], &self.types[b]) {
            _ if a == b => Some(a),
            (Type::Record(a), Type::Record(b)) => {
                let shared = self.nearest_shared_classes(a, b);
                Some(self.record_type(&shared))
            }
            _ if self.is_convertible(a, b) => Some(b),
            _ if self.is_convertible(b, a) => Some(a),
            (&Type::List(a), &Type::List(b)) => {
                let element = self.common_type(a, b)?;
                Some(self.types.list(element))
            }
            _ => None,
        }
    }

    /// A class that two paths reach is listed twice, as LLVM lists it.
    fn nearest_shared_classes(&self, a: &[RecordId], b: &[RecordId]) -> Vec<RecordId> {
        let (mut shared, mut pending) = (vec![], a.to_vec());
        while let Some(class) = pending.pop() {
            if self.any_derives_from(b, class) {
                shared.push(class);
            } else {
                pending.extend(&self.ancestries[self.record(class).ancestry].direct);
            }
        }
        shared
    }

    fn any_derives_from(&self, classes: &[RecordId], ancestor: RecordId) -> bool {
        classes.iter().any(|&class| class == ancestor || self.derives_from(class, ancestor))
    }
}
