//! Loops and multiclasses: a body is parsed once, into unfinished records, and copied for each use.
//!
//! In LLVM, `TGParser::resolve`; an [`Entry`] is its `RecordsEntry`.
//!
//! ```text
//! multiclass M<list<int> l> { foreach i = l in def _#i : C<i>; }
//! defm X : M<[1, 2]>;
//! ```
//!
//! The list is not known in `M`, so its body is one loop around one record. The `defm` binds `l`
//! and `NAME`. The loop can then be unrolled, and its record is copied with each `i`: `X_1` and
//! `X_2`. A `defm` inside another multiclass adds the copies to that one's body, to be copied
//! again.

use isel_source::Span;

use super::substitute::Resolver;
use super::{Bindings, Evaluator, Parts};
use crate::fault::{Fault, Outcome};
use crate::store::{Check, Op, OriginKind, OriginStep, RecordData, Symbol, ValueId};

/// A statement in the body of a loop or of a multiclass.
#[derive(Clone)]
pub(crate) enum Entry {
    Record(RecordData),
    Loop(Loop),
    Check(Check),
}

/// A `foreach`. A branch of an `if` is one too, with no variable, over one element or none.
#[derive(Clone)]
pub(crate) struct Loop {
    pub span: Span,
    pub variable: Option<Symbol>,
    pub list: ValueId,
    pub body: Vec<Entry>,
}

/// One use of a body.
#[derive(Clone, Copy)]
pub(crate) struct Expansion<'a> {
    pub bindings: &'a Bindings,
    /// No multiclass or loop surrounds it, so every list and condition must be known.
    pub is_outermost: bool,
    /// The `defm`, to be added to the trail of each record.
    pub step: Option<OriginStep>,
}

impl Entry {
    /// Calls `visit` on each record, in loops too.
    pub fn each_record(&mut self, visit: &mut impl FnMut(&mut RecordData) -> Outcome) -> Outcome {
        match self {
            Self::Record(record) => visit(record),
            Self::Loop(inner) => {
                inner.body.iter_mut().try_for_each(|entry| entry.each_record(visit))
            }
            Self::Check(_) => Ok(()),
        }
    }
}

impl Evaluator<'_> {
    /// Puts `entry` into `into`, or with nowhere to put it, carries it out.
    pub fn emit(&mut self, entry: Entry, into: Option<&mut Vec<Entry>>) -> Outcome {
        match (entry, into) {
            (Entry::Loop(body), into) => {
                let (bindings, is_outermost) = (&Bindings::default(), into.is_none());
                self.expand_loop(&body, Expansion { bindings, is_outermost, step: None }, into)?;
            }
            (entry, Some(entries)) => entries.push(entry),
            (Entry::Record(record), None) => self.define(record)?,
            (Entry::Check(check), None) => self.run_check(check)?,
        }
        Ok(())
    }

    pub fn expand(
        &mut self,
        body: &[Entry],
        expansion: Expansion<'_>,
        mut into: Option<&mut Vec<Entry>>,
    ) -> Outcome {
        for entry in body {
            self.budget.spend(4 + expansion.bindings.len() / 2, &self.store)?;
            let copy = match entry {
                Entry::Record(record) => Entry::Record(self.copy_record(record, expansion)?),
                Entry::Check(check) => {
                    let mut check = *check;
                    self.budget
                        .hold(if into.is_some() { size_of::<Entry>() } else { 0 }, &self.store)?;
                    self.substitute_in_check(
                        &mut check,
                        &mut Resolver::of(expansion.bindings.clone()),
                    )?;
                    Entry::Check(check)
                }
                Entry::Loop(inner) => {
                    self.deeper(|this| this.expand_loop(inner, expansion, into.as_deref_mut()))?;
                    continue;
                }
            };
            self.emit(copy, into.as_deref_mut())?;
        }
        Ok(())
    }

    fn copy_record(
        &mut self,
        original: &RecordData,
        expansion: Expansion<'_>,
    ) -> Outcome<RecordData> {
        let mut record = RecordData { serial: self.next_serial(), ..original.clone() };
        // LLVM's copy of a record leaves its `dump`s behind.
        record.checks.retain(|check| check.condition.is_some());
        if let Some(step) = expansion.step {
            record.trail = self.store.origins.extend_trail(record.trail, step);
        }
        self.budget.hold(record.bytes(), &self.store)?;
        self.substitute_in_record(&mut record, &mut Resolver::of(expansion.bindings.clone()))?;
        Ok(record)
    }

    fn expand_loop(
        &mut self,
        original: &Loop,
        expansion: Expansion<'_>,
        mut into: Option<&mut Vec<Entry>>,
    ) -> Outcome {
        let place = |fault: Fault| fault.at(original.span, "in this statement");
        let step = expansion.step.map(|step| OriginStep { kind: OriginKind::Unlisted, ..step });
        let expansion = Expansion { step, ..expansion };
        let list = self.loop_list(original.list, expansion).map_err(place)?;

        let Some(items) = self.store.values.list(list).map(Parts::from_slice) else {
            let Some(entries) = into.filter(|_| !expansion.is_outermost) else {
                return Err(place(self.unusable_loop(original, list)));
            };
            let mut body = vec![];
            self.budget.hold(size_of::<Entry>(), &self.store)?;
            self.expand(&original.body, expansion, Some(&mut body))?;
            entries.push(Entry::Loop(Loop { list, body, ..*original }));
            return Ok(());
        };
        for item in items {
            self.budget.spend(2 + expansion.bindings.len() / 2, &self.store).map_err(place)?;
            let bound = original.variable.map(|name| expansion.bindings.clone().with(name, item));
            let turn =
                Expansion { bindings: bound.as_ref().unwrap_or(expansion.bindings), ..expansion };
            self.expand(&original.body, turn, into.as_deref_mut()).map_err(place)?;
        }
        Ok(())
    }

    fn loop_list(&mut self, list: ValueId, expansion: Expansion<'_>) -> Outcome<ValueId> {
        let mut resolver = Resolver::of(expansion.bindings.clone());
        let list = self.substitute(list, &mut resolver)?;
        // A condition cannot wait any longer, so `!exists` has to give its answer now.
        match self.store.values.parts(list, Op::If) {
            Some(&[condition, then, otherwise]) if expansion.is_outermost => {
                let condition = self.substitute(condition, &mut resolver.last())?;
                let ty = self.store.type_of(list).expect("an `!if` has a type");
                self.apply(Op::If, ty, &[condition, then, otherwise])
            }
            _ => Ok(list),
        }
    }

    fn unusable_loop(&self, original: &Loop, list: ValueId) -> Fault {
        match self.store.values.parts(list, Op::If).filter(|_| original.variable.is_none()) {
            Some(parts) => self.unusable("the condition of this `if`", "a bit or an int", parts[0]),
            None => self.unusable("the list of this `foreach`", "a list", list),
        }
    }
}
