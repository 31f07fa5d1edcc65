//! Where everything lives. Names, types and values are each stored once and known by a 32-bit
//! id, so that copying a record is copying integers, and comparing two values is one instruction.

mod ancestry;
#[cfg(not(target_family = "wasm"))]
mod casts;
mod layouts;
mod op;
mod origins;
mod strings;
mod types;
mod values;

use rustc_hash::FxHashMap;

pub(crate) use ancestry::{Ancestries, AncestryId};
pub(crate) use layouts::{Declaration, Layout, Layouts};
pub(crate) use op::Op;
pub(crate) use origins::{OriginKind, OriginStep, Origins, SiteId, TrailId};
pub(crate) use strings::{Strings, Symbol};
pub(crate) use types::{Type, TypeId, Types};
pub(crate) use values::{DagParts, Form, Node, Reach, ValueId, Values};

/// Names a record without borrowing the [`Records`](crate::Records) that hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RecordId(pub(crate) u32);

impl RecordId {
    /// A number below [`Records::id_limit`](crate::Records::id_limit), to index a table with.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum RecordKind {
    #[default]
    Def,
    AnonymousDef,
    Class,
    Multiclass,
}

/// What a record holds for one field. The field's name and type are in the record's [`Layout`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub value: ValueId,
    pub set_at: SiteId,
}

/// A template argument, as declared.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameter {
    /// As written: `size`.
    pub name: Symbol,
    /// As a variable: `Load:size`.
    pub variable: Symbol,
    pub ty: TypeId,
    pub default: ValueId,
    pub site: SiteId,
    pub used: bool,
}

/// An `assert`, or with no condition a `dump`, that waits for its values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Check {
    pub site: SiteId,
    pub condition: Option<ValueId>,
    pub message: ValueId,
}

/// A class, a def, or the head of a multiclass.
#[derive(Clone, Debug, Default)]
pub(crate) struct RecordData {
    /// A string; inside a multiclass or a loop, an expression that will become one.
    pub name: ValueId,
    pub kind: RecordKind,
    /// Counts up as records are made.
    pub serial: u32,
    pub trail: TrailId,
    pub ancestry: AncestryId,
    pub layout: Layout,
    pub slots: Vec<Slot>,
    pub parameters: Vec<Parameter>,
    /// The variable that `NAME` means inside a class or a multiclass.
    pub name_variable: Symbol,
    pub checks: Vec<Check>,
}

impl RecordData {
    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        2 * size_of::<Self>() + size_of_val(&self.slots[..]) + size_of_val(&self.checks[..])
    }
}

#[derive(Clone, Default)]
pub(crate) struct Store {
    pub strings: Strings,
    pub types: Types,
    pub values: Values,
    pub layouts: Layouts,
    pub ancestries: Ancestries,
    pub origins: Origins,
    pub records: Vec<RecordData>,
    pub classes: FxHashMap<Symbol, RecordId>,
    pub defs: FxHashMap<Symbol, RecordId>,
    /// Kept only for an editor.
    #[cfg(not(target_family = "wasm"))]
    pub casts: Option<casts::Casts>,
}

impl Store {
    pub fn record(&self, id: RecordId) -> &RecordData {
        &self.records[id.index()]
    }

    pub fn record_mut(&mut self, id: RecordId) -> &mut RecordData {
        &mut self.records[id.index()]
    }

    pub fn add_record(&mut self, record: RecordData) -> RecordId {
        self.records.push(record);
        RecordId(self.records.len() as u32 - 1)
    }

    /// Roughly the memory in use, apart from the records.
    pub fn bytes(&self) -> u64 {
        let Self { strings, values, layouts, ancestries, origins, .. } = self;
        let tables = [strings.bytes(), values.bytes(), layouts.bytes(), ancestries.bytes()];
        tables.into_iter().chain([origins.bytes()]).map(|bytes| bytes as u64).sum()
    }

    /// The name of a class or of a finished def.
    pub fn name(&self, id: RecordId) -> &str {
        self.text(self.record(id).name).unwrap_or_default()
    }

    /// The text of a string or of a code block.
    pub fn text(&self, value: ValueId) -> Option<&str> {
        self.values.symbol(value).map(|symbol| self.strings.text(symbol))
    }

    pub fn field(&self, id: RecordId, name: Symbol) -> Option<(Declaration, Slot)> {
        let record = self.record(id);
        let position = self.layouts.position(record.layout, name)?;
        Some((self.layouts.declarations(record.layout)[position], record.slots[position]))
    }

    /// The type of a value. Only `?` has none.
    pub fn type_of(&self, value: ValueId) -> Option<TypeId> {
        match self.values.form(value) {
            Form::Unset => None,
            Form::Bit(_) => Some(TypeId::BIT),
            Form::Int(_) => Some(TypeId::INT),
            Form::String(_) | Form::AnonymousName(_) => Some(TypeId::STRING),
            Form::Def(id) => Some(self.ancestries[self.record(id).ancestry].ty),
            Form::Node(node) => Some(node.ty),
        }
    }
}
