//! One record and its fields.

use std::fmt;

use isel_source::Span;

use super::{Dag, List, Text, Value};
use crate::print::Printer;
use crate::store::{Declaration, OriginKind, RecordData, RecordId, RecordKind, Slot, Store};

/// A def or a class. It displays as its name.
///
/// The typed getters give `None` when the field is missing, is `?`, or holds something else.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(crate) store: &'a Store,
    pub(crate) id: RecordId,
}

/// A use of a multiclass that a record came through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instantiation<'a> {
    /// The multiclass.
    pub multiclass: &'a str,
    /// Where a `defm`, or a multiclass that inherits it, names it.
    pub span: Span,
}

impl<'a> Record<'a> {
    pub(crate) fn data(self) -> &'a RecordData {
        self.store.record(self.id)
    }

    /// A key for it that borrows nothing.
    pub fn id(self) -> RecordId {
        self.id
    }

    /// Its name: `anonymous_N` if it was given none.
    pub fn name(self) -> &'a str {
        self.store.name(self.id)
    }

    /// Grows with each record made, in the order of LLVM's record ids, which break ties between
    /// patterns.
    pub fn creation_order(self) -> u32 {
        self.data().serial
    }

    /// Whether it was written `def :` or `Class<…>`.
    pub fn is_anonymous(self) -> bool {
        self.data().kind == RecordKind::AnonymousDef
    }

    /// Whether it is a class.
    pub fn is_class(self) -> bool {
        self.data().kind == RecordKind::Class
    }

    /// Whether it derives from the class with this name.
    pub fn is_a(self, class: &str) -> bool {
        self.superclasses().any(|other| other.name() == class)
    }

    /// All its superclasses, each after its own.
    pub fn superclasses(self) -> impl DoubleEndedIterator<Item = Record<'a>> {
        self.store.superclasses(self.id).iter().map(move |&id| Record { id, ..self })
    }

    /// The classes after its colon.
    pub fn direct_superclasses(self) -> impl DoubleEndedIterator<Item = Record<'a>> {
        let direct = &self.store.ancestries[self.data().ancestry].direct;
        direct.iter().map(move |&id| Record { id, ..self })
    }

    /// Where it is written: its name, or else the word `def`, or the class's name in `Class<…>`.
    pub fn span(self) -> Span {
        self.store.origins.definition(self.data().trail)
    }

    /// The multiclasses that it came through, innermost first.
    pub fn instantiations(self) -> Vec<Instantiation<'a>> {
        let steps = self.store.origins.steps(self.data().trail);
        let mut uses: Vec<_> = steps
            .filter(|step| step.kind != OriginKind::Definition)
            .map(|step| (self.store.strings.text(step.multiclass), step.span))
            .map(|(multiclass, span)| Instantiation { multiclass, span })
            .collect();
        uses.reverse();
        uses
    }

    /// The places that LLVM gives for it: [`span`](Self::span), then the
    /// [`instantiations`](Self::instantiations) that LLVM keeps track of. It loses those of an
    /// inherited multiclass, and those around a `foreach` or an `if`.
    pub(crate) fn locations(self) -> Vec<Span> {
        let steps = self.store.origins.steps(self.data().trail);
        let listed = steps.filter(|step| step.kind != OriginKind::Unlisted);
        let mut spans: Vec<_> = listed.map(|step| step.span).collect();
        spans.reverse();
        spans
    }

    /// Its fields, in the order of their declarations.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Field<'a>> {
        let (store, data) = (self.store, self.data());
        let pairs = store.layouts.declarations(data.layout).iter().zip(&data.slots);
        pairs.map(move |(&declaration, &slot)| Field { store, declaration, slot })
    }

    /// The field with this name.
    pub fn field(self, name: &str) -> Option<Field<'a>> {
        let (declaration, slot) = self.store.field(self.id, self.store.strings.find(name)?)?;
        Some(Field { store: self.store, declaration, slot })
    }

    /// The value of a field, which may be [`Value::Unset`].
    pub fn value(self, field: &str) -> Option<Value<'a>> {
        self.field(field).map(Field::value)
    }

    /// A `bit` field.
    pub fn bit(self, field: &str) -> Option<bool> {
        self.value(field)?.as_bit()
    }

    /// An `int` field, or a `bit` or `bits` field as a number.
    pub fn int(self, field: &str) -> Option<i64> {
        self.value(field)?.as_int()
    }

    /// A `string` or `code` field.
    pub fn string(self, field: &str) -> Option<&'a str> {
        self.value(field)?.as_str()
    }

    /// Whether a `string` or `code` field has any text. To LLVM, a single space is code.
    pub fn has_code(self, field: &str) -> bool {
        self.string(field).is_some_and(|code| !code.is_empty())
    }

    /// A `string` or `code` field, with its origin.
    pub fn text(self, field: &str) -> Option<Text<'a>> {
        self.value(field)?.as_text()
    }

    /// A field that holds a record.
    pub fn def(self, field: &str) -> Option<Record<'a>> {
        self.value(field)?.as_def()
    }

    /// A `dag` field.
    pub fn dag(self, field: &str) -> Option<Dag<'a>> {
        self.value(field)?.as_dag()
    }

    /// A `list` field.
    pub fn list(self, field: &str) -> Option<List<'a>> {
        self.value(field)?.as_list()
    }

    /// The records in a `list` field; none if there is no such list.
    pub fn defs(self, field: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
        self.list(field).into_iter().flat_map(List::iter).filter_map(Value::as_def)
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Record<'_> {}

impl std::hash::Hash for Record<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One field of a [`Record`].
#[derive(Clone, Copy)]
pub struct Field<'a> {
    store: &'a Store,
    declaration: Declaration,
    slot: Slot,
}

impl<'a> Field<'a> {
    /// Its name.
    pub fn name(self) -> &'a str {
        self.store.strings.text(self.declaration.name)
    }

    /// Its value.
    pub fn value(self) -> Value<'a> {
        Value::new(self.store, self.slot.value)
    }

    /// Whether it is declared with `field`, which lets a def leave it unresolved.
    pub fn may_stay_unresolved(self) -> bool {
        self.declaration.may_stay_unresolved
    }

    /// Its type as written, such as `list<Register>`.
    pub fn type_name(self) -> String {
        Printer::collect(self.store, |printer| printer.ty(self.declaration.ty))
    }

    /// The `let` or declaration that last set it, from the field's name to the end of the value.
    pub fn span(self) -> Span {
        self.store.origins.span(self.slot.set_at)
    }

    /// The field as it was before the `let … in` that last set it, if it held a list that was not
    /// empty. Elements that hung on a template argument at that time are unresolved.
    pub fn replaced(self) -> Option<Field<'a>> {
        Some(Field { slot: self.store.origins.replaced(self.slot.set_at)?, ..self })
    }
}
