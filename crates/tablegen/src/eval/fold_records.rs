//! The operators that look at records: field access, `!cast`, `!isa`, `!exists` and `!instances`.

use super::fold::{Folded, bad_operation, known, truth};
use super::{Evaluator, Subject};
use crate::codes;
use crate::fault::{Fault, Outcome};
use crate::store::{Op, RecordId, Symbol, TypeId, ValueId};

impl Evaluator<'_> {
    /// The type of `record.name`, if every such record has that field.
    pub fn field_type(&self, record: ValueId, name: Symbol) -> Option<TypeId> {
        let in_record = |&id: &RecordId| Some(self.store.field(id, name)?.0.ty);
        match record.as_def() {
            Some(def) => in_record(&def),
            None => {
                self.store.types.classes(self.store.type_of(record)?)?.iter().find_map(in_record)
            }
        }
    }

    pub(super) fn fold_field(
        &mut self,
        ty: TypeId,
        record: ValueId,
        name: ValueId,
    ) -> Outcome<ValueId> {
        if let Some(def) = record.as_def() {
            if self.subject == Subject::Finishing(def) {
                let (record, name) = (self.show(record), self.unquoted(name));
                let message = format!("`{record}` cannot read its own field as `{record}.{name}`");
                return Err(bad_operation(message).help(format!("write just `{name}`")));
            }
            if let Some((_, slot)) = self.store.field(def, name.as_name())
                && self.store.values.is_concrete(slot.value)
            {
                return Ok(slot.value);
            }
        }
        let ty = self.field_type(record, name.as_name()).unwrap_or(ty);
        self.node(Op::Field, ty, &[record, name])
    }

    pub(super) fn is_a(&self, value: ValueId, wanted: TypeId) -> Option<bool> {
        let ty = self.store.type_of(value)?;
        if self.store.is_convertible(ty, wanted) {
            return Some(true);
        }
        let may_become_a_record = self.store.types.classes(wanted).is_some()
            && value.as_def().is_none()
            && (!self.store.values.is_concrete(value) || self.store.is_convertible(wanted, ty));
        (!may_become_a_record).then_some(false)
    }

    /// As [`apply`](Self::apply), when a record that does not exist now never will.
    pub(super) fn apply_at_last(
        &mut self,
        op: Op,
        ty: TypeId,
        parts: &[ValueId],
    ) -> Outcome<ValueId> {
        match self.fold_lookup(op, ty, parts, true)? {
            Some(value) => Ok(value),
            None => self.node(op, ty, parts),
        }
    }

    pub(super) fn fold_lookup(
        &mut self,
        op: Op,
        ty: TypeId,
        parts: &[ValueId],
        is_last: bool,
    ) -> Folded {
        if op == Op::Cast {
            return self.fold_cast(parts[0], ty, is_last);
        }
        let (name, wanted) =
            (known!(self.store.values.symbol(parts[0])), TypeId(parts[1].payload()));
        if op == Op::Instances {
            let waits = !is_last && self.subject != Subject::Nobody;
            return if waits { Ok(None) } else { self.instances_of(wanted, name).map(Some) };
        }
        let found = self.find_def(name, is_last).and_then(|def| self.store.type_of(def));
        let verdict = found.map(|ty| self.store.is_subtype(ty, wanted));
        Ok(verdict.or(is_last.then_some(false)).map(truth))
    }

    fn fold_cast(&mut self, value: ValueId, ty: TypeId, is_last: bool) -> Folded {
        if ty == TypeId::STRING {
            if let Some(def) = value.as_def() {
                let name = self.store.values.symbol(self.store.record(def).name);
                return Ok(name.map(ValueId::string));
            }
            if let Some(number) = self.store.values.number(value) {
                return Ok(Some(self.string(itoa::Buffer::new().format(number))));
            }
        } else if let Some(name) = self.store.values.symbol(value)
            && self.store.types.classes(ty).is_some()
        {
            return match self.find_def(name, is_last) {
                Some(def) => self.require_subtype(def, ty).map(Some),
                None if is_last => Err(self.no_such_def(name, ty)),
                None => Ok(None),
            };
        }
        self.convert(value, ty)
    }

    /// A record can find itself by name, but only at the last, when its classes are all known.
    fn find_def(&self, name: Symbol, is_last: bool) -> Option<ValueId> {
        let itself = || match self.subject {
            Subject::Finishing(id) if is_last => {
                (self.store.record(id).name == ValueId::string(name)).then_some(id)
            }
            _ => None,
        };
        self.store.defs.get(&name).copied().or_else(itself).map(ValueId::def)
    }

    fn instances_of(&mut self, ty: TypeId, pattern: Symbol) -> Outcome<ValueId> {
        let regex = self.regex(pattern)?;
        self.budget.spend(self.store.records.len() / 2, &self.store)?;
        let mut found = vec![];
        if let Some(&[class]) = self.store.types.classes(ty) {
            for def in self.store.defs_deriving_from(class) {
                if regex.matches(self.store.name(def), &mut self.budget, &self.store)? {
                    found.push(def);
                }
            }
        }
        let found: Vec<_> = self.store.in_llvm_order(found.into_iter()).map(ValueId::def).collect();
        self.list(ty, &found)
    }

    pub(super) fn require_subtype(&self, value: ValueId, ty: TypeId) -> Outcome<ValueId> {
        if self.store.type_of(value).is_some_and(|from| self.store.is_subtype(from, ty)) {
            return Ok(value);
        }
        let message = format!("expected `{}`, but {}", self.type_name(ty), self.describe(value));
        Err(Fault::new(codes::WRONG_TYPE, message))
    }
}
