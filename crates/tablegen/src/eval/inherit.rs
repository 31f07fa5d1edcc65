//! Building up a record: inheriting a class, and obeying a `let`.
//!
//! In LLVM, `TGParser::AddSubClass` and `TGParser::SetValue`.

use isel_source::Span;

use super::convert::BitRow;
use super::substitute::Resolver;
use super::{Bindings, Evaluator, Subject};
use crate::fault::{Fault, Outcome};
use crate::store::{
    Declaration, Layout, Op, RecordData, RecordId, RecordKind, SiteId, Slot, Symbol, TypeId,
    ValueId,
};
use crate::{codes, limits};

/// A template argument, as given.
#[derive(Clone, Copy)]
pub(crate) struct Argument {
    /// Its position, or for `name = value` the parameter's variable.
    pub key: ValueId,
    pub value: ValueId,
    pub span: Span,
}

/// `let name{bits} = value`.
#[derive(Clone)]
pub(crate) struct Let {
    pub name: Symbol,
    /// The bits to set, lowest first; none, to set the whole field.
    pub bits: Vec<u32>,
    pub value: ValueId,
    pub name_span: Span,
    pub value_span: Span,
    pub site: SiteId,
}

impl Evaluator<'_> {
    /// Which of the parameters of `template` an argument is for.
    pub fn parameter_index(&self, template: RecordId, argument: &Argument) -> usize {
        let parameters = &self.store.record(template).parameters;
        match self.store.values.symbol(argument.key) {
            Some(variable) => parameters.iter().take_while(|p| p.variable != variable).count(),
            None => argument.key.payload() as usize,
        }
    }

    /// A value for every parameter of `template`: the one given, or else the default.
    pub fn bind(&self, template: RecordId, arguments: &[Argument]) -> Bindings {
        let mut bindings = Bindings::default();
        for parameter in &self.store.record(template).parameters {
            bindings.push(parameter.variable, parameter.default);
        }
        for argument in arguments {
            bindings.set(self.parameter_index(template, argument), argument.value);
        }
        bindings
    }

    /// Gives `record` the fields of `class`, which is named at `span`.
    pub fn inherit(
        &mut self,
        record: &mut RecordData,
        class: RecordId,
        arguments: &[Argument],
        span: Span,
    ) -> Outcome {
        self.copy_fields(record, class).map_err(|fault| fault.at(span, "inherited here"))?;
        record.checks.extend(&self.store.record(class).checks);

        let name = match record.kind {
            RecordKind::Class => self.variable(record.name_variable, TypeId::STRING)?,
            _ => record.name,
        };
        let mut bindings = self.bind(class, arguments);
        bindings.push(self.store.record(class).name_variable, name);
        self.substitute_in_record(record, &mut Resolver::of(bindings))?;

        let ancestors = &self.store.ancestries[record.ancestry].all;
        if ancestors.contains(&class) {
            let (name, class) = (self.unquoted(record.name), self.store.name(class));
            let message = format!("`{name}` already derives from `{class}`");
            return Err(Fault::new(codes::DUPLICATE, message).at(span, "").help("remove this one"));
        }
        if ancestors.len() + self.store.superclasses(class).len() >= limits::SUPERCLASSES {
            return Err(Fault::limit("a record", limits::SUPERCLASSES, "superclasses").at(span, ""));
        }
        record.ancestry = self.store.extend_ancestry(record.ancestry, class);
        Ok(())
    }

    pub fn variable(&mut self, name: Symbol, ty: TypeId) -> Outcome<ValueId> {
        self.node(Op::Variable, ty, &[ValueId::string(name)])
    }

    fn copy_fields(&mut self, record: &mut RecordData, class: RecordId) -> Outcome {
        let RecordData { layout, slots, checks, .. } = self.store.record(class);
        self.budget.hold(size_of_val(&slots[..]) + size_of_val(&checks[..]), &self.store)?;
        if record.slots.is_empty() {
            record.layout = *layout;
            record.slots.extend_from_slice(slots);
            return Ok(());
        }
        let class_shape = *layout;
        let (merged, places) = self.store.layouts.merge(record.layout, class_shape);
        record.layout = merged;
        record
            .slots
            .reserve_exact(self.store.layouts.declarations(merged).len() - record.slots.len());
        for (index, &place) in places.iter().enumerate() {
            let mut slot = self.store.record(class).slots[index];
            let Some(earlier) = record.slots.get_mut(place as usize) else {
                record.slots.push(slot);
                continue;
            };
            let field = self.store.layouts.declarations(merged)[place as usize];
            if field.ty != self.store.layouts.declarations(class_shape)[index].ty {
                let converted = self.for_field(slot.value, field.ty)?;
                slot.value = converted.ok_or_else(|| self.clash(field, *earlier, slot))?;
            }
            *earlier = slot;
        }
        Ok(())
    }

    fn clash(&self, field: Declaration, earlier: Slot, later: Slot) -> Fault {
        let span = |slot: Slot| self.store.origins.span(slot.set_at);
        self.misfit(field, later.value)
            .also(span(earlier), "an earlier class has this field")
            .also(span(later), "and this class has one of the same name")
    }

    /// Substitutes in every part of a record that is not finished.
    pub(super) fn substitute_in_record(
        &mut self,
        record: &mut RecordData,
        resolver: &mut Resolver,
    ) -> Outcome {
        self.budget.spend(record.slots.len() / 8 + record.checks.len(), &self.store)?;
        let outcome = self.on_behalf_of(Subject::Unfinished, |this| {
            record.name = this.substitute(record.name, resolver)?;
            for parameter in &mut record.parameters {
                parameter.default = this.substitute(parameter.default, resolver)?;
            }
            for (position, slot) in record.slots.iter_mut().enumerate() {
                if slot.value.is_open() {
                    slot.value =
                        this.substitute_in_field(record.layout, position, *slot, resolver)?;
                }
            }
            record.checks.iter_mut().try_for_each(|check| this.substitute_in_check(check, resolver))
        });
        outcome.map_err(|fault| self.in_record(fault, record))
    }

    #[inline]
    pub(super) fn substitute_in_field(
        &mut self,
        layout: Layout,
        position: usize,
        slot: Slot,
        resolver: &mut Resolver,
    ) -> Outcome<ValueId> {
        let outcome = self.substitute(slot.value, resolver).and_then(|value| {
            if value == slot.value {
                return Ok(value);
            }
            let field = self.store.layouts.declarations(layout)[position];
            self.for_field(value, field.ty)?.ok_or_else(|| self.misfit(field, value))
        });
        outcome.map_err(|fault| {
            fault.at(self.store.origins.span(slot.set_at), "while evaluating this")
        })
    }

    pub fn assign(&mut self, record: &mut RecordData, assignment: &Let) -> Outcome {
        let (layout, slots) = (record.layout, &mut record.slots);
        let Let { name, name_span, value_span, site, .. } = *assignment;
        let Some(position) = self.store.layouts.position(layout, name) else {
            return Err(self.no_such_field(layout, name).at(name_span, ""));
        };
        let field = self.store.layouts.declarations(layout)[position];
        let value = self.assigned_value(field, slots[position].value, assignment);
        let value =
            value.map_err(|fault| fault.at(value_span, "").noticed_at(name_span, "set here"))?;
        slots[position] = Slot { value, set_at: site };
        Ok(())
    }

    fn assigned_value(&mut self, field: Declaration, old: ValueId, new: &Let) -> Outcome<ValueId> {
        if new.bits.is_empty() {
            return self.whole_value(field, new.value);
        }
        let name = self.store.strings.text(field.name).to_owned();
        let Some(old) = self.store.values.parts(old, Op::Bits) else {
            let message =
                format!("`{name}` has type `{}`, so has no bits", self.type_name(field.ty));
            return Err(Fault::new(codes::WRONG_TYPE, message).at(new.name_span, ""));
        };
        let mut bits = BitRow::from_slice(old);
        let ty = self.store.types.bits(new.bits.len());
        let value = self.cast(new.value, ty)?;
        let value = value.ok_or_else(|| self.misfit(Declaration { ty, ..field }, new.value))?;
        let mut is_set = smallvec::SmallVec::<[bool; 128]>::from_elem(false, bits.len());
        for (&place, index) in new.bits.iter().zip(0..) {
            let (code, why) =
                match is_set.get_mut(place as usize).map(|set| std::mem::replace(set, true)) {
                    Some(false) => {
                        bits[place as usize] = self.bit_of(value, index)?;
                        continue;
                    }
                    Some(true) => (codes::DUPLICATE, "is set twice".to_owned()),
                    None => (codes::BAD_OPERATION, format!("is past its {} bits", bits.len())),
                };
            return Err(
                Fault::new(code, format!("bit {place} of `{name}` {why}")).at(new.name_span, "")
            );
        }
        self.node(Op::Bits, field.ty, &bits)
    }

    /// `value` as the whole of `field`.
    pub fn whole_value(&mut self, field: Declaration, value: ValueId) -> Outcome<ValueId> {
        if self.store.values.parts(value, Op::Variable) == Some(&[ValueId::string(field.name)]) {
            let message = format!("`{}` is set to itself", self.store.strings.text(field.name));
            let help = "a field hides a template argument of the same name: rename the argument";
            return Err(Fault::new(codes::BAD_OPERATION, message).help(help));
        }
        self.for_field(value, field.ty)?.ok_or_else(|| self.misfit(field, value))
    }
}
