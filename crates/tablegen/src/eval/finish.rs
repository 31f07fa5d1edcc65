//! Finishing a def: its fields may now refer to each other, its assertions are checked, and it
//! becomes known by its name.
//!
//! In LLVM, `TGParser::addDefOne`.

use isel_source::{Diagnostic, Severity, Span};

use super::substitute::Resolver;
use super::{Evaluator, Subject};
use crate::codes;
use crate::fault::{Fault, Outcome};
use crate::store::{Check, Op, RecordData, RecordId, RecordKind, TypeId, ValueId};

/// A `defset` that is still open.
pub(crate) struct Defset {
    pub element: TypeId,
    pub span: Span,
    pub defs: Vec<ValueId>,
}

impl Evaluator<'_> {
    /// Finishes a record that was written with `def`.
    pub fn define(&mut self, record: RecordData) -> Outcome {
        let new_name = match self.def_named_as(record.name) {
            None => None,
            // Each copy of an anonymous def in a loop or a multiclass starts with the same name.
            Some(_) if record.kind == RecordKind::AnonymousDef => Some(self.next_anonymous_name()),
            Some(earlier) => return Err(self.defined_twice(&record, earlier)),
        };
        let id = self.settle_record(record, new_name)?;
        let checked = self.check_resolved(id).and_then(|()| self.join_defsets(id));
        checked.map_err(|fault| self.in_record(fault, self.store.record(id)))?;
        self.run_checks(id)?;
        self.register(id);
        Ok(())
    }

    fn def_named_as(&self, name: ValueId) -> Option<RecordId> {
        let spelt = || self.store.strings.find(&self.unquoted(name));
        self.store.defs.get(&self.store.values.symbol(name).or_else(spelt)?).copied()
    }

    /// Stores `record`, and replaces each mention of a field with the field's value.
    pub(super) fn settle_record(
        &mut self,
        record: RecordData,
        new_name: Option<ValueId>,
    ) -> Outcome<RecordId> {
        let renamed = new_name.map(|new| (record.name, new));
        let id = self.store.add_record(record);
        let mut resolver = Resolver::over_fields(id);
        resolver.renamed = renamed;
        let outcome =
            self.on_behalf_of(Subject::Finishing(id), |this| this.settle_fields(id, &mut resolver));
        outcome.map(|()| id).map_err(|fault| self.in_record(fault, self.store.record(id)))
    }

    fn settle_fields(&mut self, id: RecordId, resolver: &mut Resolver) -> Outcome {
        let RecordData { name, layout, .. } = *self.store.record(id);
        let name = self.substitute(name, resolver)?;
        self.store.record_mut(id).name =
            self.store.values.symbol(name).map_or(name, ValueId::string);
        let mut next = 0;
        let is_open = |slot: &crate::store::Slot| slot.value.is_open();
        while let Some(skipped) = self.store.record(id).slots[next..].iter().position(is_open) {
            let position = next + skipped;
            let slot = self.store.record(id).slots[position];
            let value = self.substitute_in_field(layout, position, slot, resolver)?;
            self.store.record_mut(id).slots[position].value = value;
            next = position + 1;
        }
        let mut checks = std::mem::take(&mut self.store.record_mut(id).checks);
        checks.iter_mut().try_for_each(|check| self.substitute_in_check(check, resolver))?;
        self.store.record_mut(id).checks = checks;
        Ok(())
    }

    pub(super) fn register(&mut self, id: RecordId) {
        let name = self.store.record(id).name.as_name();
        self.store.defs.entry(name).or_insert(id);
    }

    /// Only the bits of an encoding, and what is declared with `field`, may stay unresolved.
    fn check_resolved(&mut self, id: RecordId) -> Outcome {
        let (store, record) = (&self.store, self.store.record(id));
        let mut weight = 0;
        for (field, slot) in store.layouts.declarations(record.layout).iter().zip(&record.slots) {
            weight += store.values.weight(slot.value, &store.strings) as usize - 1;
            if store.values.is_concrete(slot.value) || field.may_stay_unresolved {
                continue;
            }
            let is_reference = |bit: ValueId| match store.values.parts(bit, Op::BitOf) {
                Some(bit_of) => (store.values.parts(bit_of[0], Op::Variable))
                    .is_some_and(|name| store.field(id, name[0].as_name()).is_some()),
                None => store.values.parts(bit, Op::Variable).is_some(),
            };
            let whole = [slot.value];
            let bits = store.values.parts(slot.value, Op::Bits);
            let is_stuck = |&&part: &&ValueId| {
                !(store.values.is_concrete(part) || bits.is_some() && is_reference(part))
            };
            if let Some(&stuck) = bits.unwrap_or(&whole).iter().find(is_stuck) {
                let what = format!("the field `{}`", store.strings.text(field.name));
                return Err(self.unresolved(&what, stuck).at(store.origins.span(slot.set_at), ""));
            }
        }
        if store.values.symbol(record.name).is_none() {
            return Err(self.unresolved("the name of this def", record.name));
        }
        // A shared value takes no room here, but whoever prints the records pays for each use.
        self.budget.hold(2 * weight, store)?;
        // Entering a name in tables this large takes as long as many steps do.
        self.budget.spend(64, store)
    }

    fn join_defsets(&mut self, id: RecordId) -> Outcome {
        let def = ValueId::def(id);
        self.budget.hold(4 * self.defsets.len(), &self.store)?;
        for index in 0..self.defsets.len() {
            let Defset { element, span, .. } = self.defsets[index];
            let member = self.require_subtype(def, element);
            self.defsets[index]
                .defs
                .push(member.map_err(|f| f.also(span, "this `defset` collects it"))?);
        }
        Ok(())
    }

    pub(super) fn substitute_in_check(
        &mut self,
        check: &mut Check,
        resolver: &mut Resolver,
    ) -> Outcome {
        for value in check.condition.iter_mut().chain([&mut check.message]) {
            let new = self.substitute(*value, resolver);
            *value = new.map_err(|fault| fault.at(self.store.origins.span(check.site), ""))?;
        }
        Ok(())
    }

    /// Runs the assertions and dumps of a finished record. One that fails does not undo it.
    pub(super) fn run_checks(&mut self, id: RecordId) -> Outcome {
        let mut checks = std::mem::take(&mut self.store.record_mut(id).checks);
        // LLVM runs the assertions first.
        checks.sort_by_key(|check| check.condition.is_none());
        for mut check in checks {
            let resolver = &mut Resolver::over_fields(id);
            self.on_behalf_of(Subject::Finishing(id), |this| {
                this.substitute_in_check(&mut check, resolver)
            })?;
            if let Err(fault) = self.run_check(check) {
                let site = self.store.origins.span(check.site);
                let fault = self.in_record(fault.noticed_at(site, ""), self.store.record(id));
                self.report.add(fault);
            }
        }
        Ok(())
    }

    pub fn run_check(&mut self, check: Check) -> Outcome {
        let span = self.store.origins.span(check.site);
        let message = self.store.text(check.message);
        let fault = match check.condition.map(|value| (value, self.store.values.number(value))) {
            Some((_, Some(0))) => {
                let message = message.map_or_else(|| self.show(check.message), str::to_owned);
                Fault::new(codes::ASSERTION, format!("assertion failed: {message}"))
            }
            Some((_, Some(_))) => return Ok(()),
            Some((condition, None)) => self.unusable("the condition", "a bit or an int", condition),
            None => match message {
                Some(text) => {
                    self.budget.hold(4096 + 4 * text.len(), &self.store)?;
                    self.report.add(Diagnostic::new(Severity::Note, "", text).at(span, ""));
                    return Ok(());
                }
                None => (self.unusable("what `dump` prints", "a string", check.message))
                    .help("`!repr(…)` makes a string of any value"),
            },
        };
        Err(fault.at(span, ""))
    }
}
