//! `class` and `def`, and what stands in their bodies.

use isel_source::Span;

use super::scope::Scope;
use super::values::Words;
use super::{CURRENT_DEF, Parser, duplicate, wrong_type};
use crate::eval::{Entry, Let, Subject};
use crate::fault::{Fault, Outcome};
use crate::lex::{Keyword, Kind};
use crate::store::{
    Declaration, Op, RecordData, RecordId, RecordKind, Slot, Symbol, TypeId, ValueId,
};
use crate::{Value, codes, limits};

impl Parser<'_, '_> {
    pub(super) fn class(&mut self) -> Outcome {
        self.advance();
        let (name, span) = self.name("a name for the class")?;
        if self.aliases.contains_key(&name) {
            return Err(duplicate(span, format!("there is already a type `{}`", self.text(name))));
        }
        let declared = self.eval.store.classes.get(&name).copied();
        let id = match declared {
            Some(id) => self.reopen_class(id, span)?,
            None => self.new_template(RecordKind::Class, name, span),
        };
        self.eval.store.classes.insert(name, id);
        self.in_record(id, |this| {
            this.parameters(id)?;
            this.parents_and_body(id)
        })?;
        self.warn_of_unused_parameters(id);
        Ok(())
    }

    pub(super) fn new_template(&mut self, kind: RecordKind, name: Symbol, span: Span) -> RecordId {
        let record = self.new_record(kind, ValueId::string(name), span);
        let id = self.eval.store.add_record(record);
        self.eval.store.record_mut(id).name_variable = self.qualified(id, self.name_word);
        id
    }

    fn new_record(&mut self, kind: RecordKind, name: ValueId, span: Span) -> RecordData {
        let (serial, trail) = (self.eval.next_serial(), self.eval.store.origins.start_trail(span));
        RecordData { name, kind, serial, trail, ..RecordData::default() }
    }

    /// A class with nothing in it, as `class Name;` gives, may be defined again.
    fn reopen_class(&mut self, id: RecordId, span: Span) -> Outcome<RecordId> {
        let store = &mut self.eval.store;
        let class = store.record(id);
        if !(class.slots.is_empty()
            && class.parameters.is_empty()
            && store.superclasses(id).is_empty())
        {
            let message = format!("there is already a class `{}`", store.name(id));
            return Err(
                duplicate(span, message).also(store.origins.definition(class.trail), "the first")
            );
        }
        store.record_mut(id).trail = store.origins.start_trail(span);
        Ok(id)
    }

    pub(super) fn def(&mut self) -> Outcome {
        let keyword = self.advance();
        let span = if matches!(self.token.kind, Kind::Name(_)) { self.token.span } else { keyword };
        let (kind, name, span) = match self.record_name()? {
            Some(name) => (RecordKind::Def, name, span),
            None => (RecordKind::AnonymousDef, self.eval.next_anonymous_name(), keyword),
        };
        if self.eval.store.type_of(name) != Some(TypeId::STRING) {
            return Err(wrong_type(
                span,
                format!("a name must be a string, but {}", self.eval.describe(name)),
            ));
        }
        *self.eval.store.record_mut(CURRENT_DEF) = self.new_record(kind, name, span);
        self.in_record(CURRENT_DEF, |this| this.parents_and_body(CURRENT_DEF))?;
        let record = std::mem::take(self.eval.store.record_mut(CURRENT_DEF));
        self.add(Entry::Record(record))
    }

    /// The name after `def` or `defm`. In a multiclass it follows `NAME`, unless it mentions that.
    pub(super) fn record_name(&mut self) -> Outcome<Option<ValueId>> {
        if matches!(self.token.kind, Kind::Sign(':' | ';' | '{')) {
            return Ok(None);
        }
        let read = |this: &mut Self| this.value_with(Words::AreText, Some(TypeId::STRING));
        let Some(multiclass) = self.multiclass else {
            return read(self).map(|name| (!name.value.is_unset()).then_some(name.value));
        };
        let name = self.on_behalf_of(multiclass, read)?.value;
        let prefix = self.name_variable(multiclass)?;
        if self.eval.store.values.mentions(name, prefix) {
            return Ok(Some(name));
        }
        self.eval.apply(Op::StrConcat, TypeId::STRING, &[prefix, name]).map(Some)
    }

    fn in_record(&mut self, id: RecordId, parse: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        self.on_behalf_of(id, |this| this.in_scope(Scope::of(id), parse))
    }

    /// Runs `parse` with `id` as the record to blame for an operation that fails.
    fn on_behalf_of<T>(&mut self, id: RecordId, parse: impl FnOnce(&mut Self) -> T) -> T {
        (self.record, self.eval.subject) = (Some(id), Subject::Unfinished);
        let outcome = parse(self);
        (self.record, self.eval.subject) = (None, Subject::Nobody);
        outcome
    }

    fn parents_and_body(&mut self, id: RecordId) -> Outcome {
        let mut has_more = self.eat(':');
        while has_more {
            self.parent(id)?;
            has_more = self.eat(',');
        }
        self.with_fields(id, |this, record| this.apply_lets(record))?;
        if self.eat(';') {
            return Ok(());
        }
        if !self.at('{') {
            return Err(self.expected("`;` or `{`"));
        }
        let (opening, failures) = (self.advance(), self.recovery.failures);
        while !(self.at('}') || self.token.kind == Kind::End || self.token.kind.starts_definition())
        {
            self.recovering(|this| this.body_item(id));
        }
        self.end_of_body(opening)?;
        if self.recovery.failures == failures { Ok(()) } else { Err(Fault::REPORTED) }
    }

    /// The `}` of a record or a multiclass.
    pub(super) fn end_of_body(&mut self, opening: Span) -> Outcome {
        self.end_of_block(opening)?;
        if self.at(';') {
            let fault = Fault::new(codes::SYNTAX, "no `;` goes after the `}` of a body");
            let span = self.advance();
            self.eval.report.add(fault.at(span, "").help("remove it"));
        }
        Ok(())
    }

    fn parent(&mut self, id: RecordId) -> Outcome {
        let (name, span) = self.name("the name of a class")?;
        let class = self.template(RecordKind::Class, name, span)?;
        let arguments = self.arguments(class, span, true)?;
        let store = &mut self.eval.store;
        if class == id || store.derives_from(class, id) {
            let message = format!("`{}` would derive from itself", store.name(id));
            return Err(Fault::new(codes::BAD_OPERATION, message).at(span, ""));
        }
        // A class stays in the store meanwhile, because the arguments may use it.
        let mut record = if id == CURRENT_DEF {
            std::mem::take(store.record_mut(id))
        } else {
            store.record(id).clone()
        };
        self.eval.inherit(&mut record, class, &arguments, self.since(span))?;
        *self.eval.store.record_mut(id) = record;
        if id != CURRENT_DEF
            && !self.eval.store.complete_ancestries(id, class, limits::SUPERCLASSES)
        {
            return Err(Fault::limit("a record", limits::SUPERCLASSES, "superclasses").at(span, ""));
        }
        Ok(())
    }

    /// Lends out the fields of a record that is in the store.
    fn with_fields(
        &mut self,
        id: RecordId,
        edit: impl FnOnce(&mut Self, &mut RecordData) -> Outcome,
    ) -> Outcome {
        let stored = self.eval.store.record_mut(id);
        let slots = std::mem::take(&mut stored.slots);
        let RecordData { name, kind, layout, trail, .. } = *stored;
        let mut fields = RecordData { name, kind, layout, trail, slots, ..RecordData::default() };
        let outcome = edit(self, &mut fields);
        self.eval.store.record_mut(id).slots = fields.slots;
        outcome
    }

    /// Obeys every `let … in` that is in force, and keeps the lists that they replace.
    pub(super) fn apply_lets(&mut self, record: &mut RecordData) -> Outcome {
        self.eval.budget.spend(2 * self.lets.len(), &self.eval.store)?;
        let store = &self.eval.store;
        let filled_list = |assignment: &Let| {
            let position = store.layouts.position(record.layout, assignment.name)?;
            let slot = record.slots[position];
            (!Value::new(store, slot.value).as_list()?.is_empty()).then_some((position, slot))
        };
        let mut lists: Vec<_> = self.lets.iter().filter_map(filled_list).collect();
        lists.sort_by_key(|&(position, _)| position);
        lists.dedup_by_key(|&mut (position, _)| position);
        for assignment in &self.lets {
            let outcome = self.eval.assign(record, assignment);
            outcome.map_err(|fault| {
                self.eval.in_record(fault.noticed_at(assignment.name_span, ""), record)
            })?;
        }
        for (position, old) in lists {
            let site = &mut record.slots[position].set_at;
            *site = self.eval.store.origins.replacing(*site, old);
        }
        Ok(())
    }

    fn body_item(&mut self, id: RecordId) -> Outcome {
        match self.token.kind {
            Kind::Keyword(Keyword::Defvar) => self.defvar(),
            Kind::Keyword(Keyword::Assert | Keyword::Dump) => {
                let check = self.check()?;
                self.eval.store.record_mut(id).checks.push(check);
                Ok(())
            }
            Kind::Keyword(Keyword::Let) => {
                self.advance();
                let assignment = self.assignment(Some(id))?;
                self.expect(';')?;
                self.with_fields(id, |this, record| this.eval.assign(record, &assignment))
            }
            Kind::Name(name) if self.is_only_a_field(id, name) => {
                let help = format!("to change a field, write `let {} = …;`", self.text(name));
                Err(self.expected("a type or `let`").help(help))
            }
            _ => self.field(id),
        }
    }

    fn is_only_a_field(&self, id: RecordId, name: Symbol) -> bool {
        let store = &self.eval.store;
        !store.classes.contains_key(&name)
            && !self.aliases.contains_key(&name)
            && store.field(id, name).is_some()
    }

    /// `name = value` after `let`: in the body of `record`, or before `in`.
    pub(super) fn assignment(&mut self, record: Option<RecordId>) -> Outcome<Let> {
        let (name, name_span) = self.name("the name of a field")?;
        let (opening, closing) = if record.is_some() { ('{', '}') } else { ('<', '>') };
        let mut bits = vec![];
        if self.at(opening) {
            let opening = self.advance();
            bits = self.bit_places()?;
            self.close(closing, opening)?;
        }
        self.expect('=')?;
        let expected = record.map(|id| self.assigned_type(id, name, bits.len())).transpose();
        let value = self.value(expected.map_err(|fault| fault.at(name_span, ""))?)?;
        let site = self.eval.store.origins.add(&[self.since(name_span)]);
        Ok(Let { name, bits, value: value.value, name_span, value_span: value.span, site })
    }

    fn assigned_type(&mut self, id: RecordId, name: Symbol, bits: usize) -> Outcome<TypeId> {
        let missing = || self.eval.no_such_field(self.eval.store.record(id).layout, name);
        let (field, _) = self.eval.store.field(id, name).ok_or_else(missing)?;
        let types = &mut self.eval.store.types;
        Ok(if bits > 0 && types.width(field.ty).is_some() { types.bits(bits) } else { field.ty })
    }

    pub(super) fn declared_name(&mut self) -> Outcome<(Symbol, Span)> {
        let (name, span) = self.name("a name")?;
        if name == self.name_word {
            return Err(duplicate(
                span,
                "`NAME` is reserved for the name of the record".to_owned(),
            ));
        }
        Ok((name, span))
    }

    /// `type name = value;`. Declaring an inherited field again sets it, and keeps its type.
    fn field(&mut self, id: RecordId) -> Outcome {
        let may_stay_unresolved = self.eat_kind(Kind::Keyword(Keyword::Field));
        let ty = self.ty()?;
        let (name, span) = self.declared_name()?;
        if self.scopes.last().is_some_and(|scope| scope.variables.contains_key(&name)) {
            return Err(duplicate(
                span,
                format!("there is already a variable `{}`", self.text(name)),
            ));
        }
        let position = self.declare(id, Declaration { name, ty, may_stay_unresolved }, span)?;
        if self.eat('=') {
            let value = self.value(Some(ty))?;
            let store = &self.eval.store;
            let field = store.layouts.declarations(store.record(id).layout)[position];
            let value =
                self.eval.whole_value(field, value.value).map_err(|f| f.at(value.span, ""))?;
            let set_at = self.eval.store.origins.add(&[span.to(self.previous.span)]);
            self.eval.store.record_mut(id).slots[position] = Slot { value, set_at };
        }
        self.expect(';').map(drop)
    }

    fn declare(&mut self, id: RecordId, field: Declaration, span: Span) -> Outcome<usize> {
        let value = self.eval.whole_value(field, ValueId::UNSET)?;
        let store = &mut self.eval.store;
        let (layout, set_at) = (store.record(id).layout, store.origins.add(&[span]));
        let Some(position) = store.layouts.position(layout, field.name) else {
            store.record_mut(id).layout = store.layouts.with(layout, field);
            store.record_mut(id).slots.push(Slot { value, set_at });
            return Ok(store.record(id).slots.len() - 1);
        };
        let earlier = store.layouts.declarations(layout)[position];
        let value = self.eval.for_field(value, earlier.ty)?.ok_or_else(|| {
            let (name, ty) = (self.text(field.name), self.eval.type_name(earlier.ty));
            wrong_type(span, format!("there is already a field `{name}`, and its type is `{ty}`"))
        })?;
        self.eval.store.record_mut(id).slots[position] = Slot { value, set_at };
        Ok(position)
    }
}
