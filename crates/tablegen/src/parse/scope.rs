//! What a name means where it is used.
//!
//! LLVM's counterpart is `TGVarScope`.

use isel_source::Span;
use rustc_hash::FxHashMap;

use super::{CURRENT_DEF, Parser};
use crate::fault::{Fault, Outcome};
use crate::store::{Op, RecordId, RecordKind, Symbol, TypeId, ValueId};

/// A block with names of its own.
#[derive(Default)]
pub(super) struct Scope {
    /// Its `defvar`s, which come first.
    pub variables: FxHashMap<Symbol, ValueId>,
    /// The variables of a `foreach` statement, or of an operator such as `!foreach`.
    pub bound: Vec<(Symbol, ValueId)>,
    pub is_operator: bool,
    /// The record whose fields and template arguments it offers.
    pub record: Option<RecordId>,
}

impl Scope {
    pub fn of(record: RecordId) -> Self {
        Self { record: Some(record), ..Self::default() }
    }
}

impl Parser<'_, '_> {
    pub(super) fn in_scope<T>(&mut self, scope: Scope, parse: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(scope);
        let result = parse(self);
        self.scopes.pop();
        result
    }

    /// A variable, a field or a template argument.
    pub(super) fn local(&mut self, name: Symbol) -> Outcome<Option<ValueId>> {
        self.eval.budget.spend(self.scopes.len(), &self.eval.store)?;
        for scope in self.scopes.iter().rev() {
            let bound =
                || scope.bound.iter().find(|(other, _)| *other == name).map(|(_, value)| value);
            if let Some(&value) = scope.variables.get(&name).or_else(bound) {
                return Ok(Some(value));
            }
            let Some(id) = scope.record else { continue };
            if let Some((field, _)) = self.eval.store.field(id, name) {
                return self.eval.variable(name, field.ty).map(Some);
            }
            let record = self.eval.store.record_mut(id);
            if let Some(parameter) = record.parameters.iter_mut().find(|other| other.name == name) {
                parameter.used = true;
                let (variable, ty) = (parameter.variable, parameter.ty);
                return self.eval.variable(variable, ty).map(Some);
            }
            if name == self.name_word && id != CURRENT_DEF {
                return self.name_variable(id).map(Some);
            }
        }
        Ok(None)
    }

    /// `NAME`, in a class or a multiclass.
    pub(super) fn name_variable(&mut self, template: RecordId) -> Outcome<ValueId> {
        self.eval.variable(self.eval.store.record(template).name_variable, TypeId::STRING)
    }

    pub(super) fn global(&self, name: Symbol) -> Option<ValueId> {
        let def = self.eval.store.defs.get(&name).copied().map(ValueId::def);
        def.or_else(|| self.globals.get(&name).copied())
    }

    /// The value of a name that must have one.
    pub(super) fn look_up(&mut self, name: Symbol, span: Span) -> Outcome<ValueId> {
        if let Some(value) = self.local(name)?.or_else(|| self.global(name)) {
            return Ok(value);
        }
        // A def may name itself. It does not exist yet, so this is looked up when it is finished.
        let current_def = self.eval.store.record(CURRENT_DEF);
        if self.record == Some(CURRENT_DEF)
            && self.multiclass.is_none()
            && current_def.name == ValueId::string(name)
        {
            let (name, ty) =
                (current_def.name, self.eval.store.ancestries[current_def.ancestry].ty);
            return self.eval.node(Op::Cast, ty, &[name]);
        }
        let message = format!("`{}` is not defined", self.text(name));
        let known = self.value_names();
        Err(self.unknown_name(message, name, span, &known))
    }

    fn value_names(&self) -> Vec<Symbol> {
        let store = &self.eval.store;
        let mut names: Vec<_> = store.defs.keys().chain(self.globals.keys()).copied().collect();
        for scope in &self.scopes {
            names.extend(scope.variables.keys().chain(scope.bound.iter().map(|(name, _)| name)));
            if let Some(record) = scope.record.map(|id| store.record(id)) {
                names.extend(
                    store.layouts.declarations(record.layout).iter().map(|field| field.name),
                );
                names.extend(record.parameters.iter().map(|parameter| parameter.name));
            }
        }
        names
    }

    /// The class or multiclass that `name` is.
    pub(super) fn template(
        &mut self,
        kind: RecordKind,
        name: Symbol,
        span: Span,
    ) -> Outcome<RecordId> {
        let classes = &self.eval.store.classes;
        let found = match kind {
            RecordKind::Class => classes.get(&name).copied(),
            _ => self.multiclasses.get(&name).map(|multiclass| multiclass.head),
        };
        if self.eval.advice.failed.contains(&name) {
            return Err(Fault::REPORTED);
        }
        if let Some(found) = found {
            return Ok(found);
        }
        let (word, known): (_, Vec<_>) = match kind {
            RecordKind::Class => ("class", classes.keys().copied().collect()),
            _ => ("multiclass", self.multiclasses.keys().copied().collect()),
        };
        let message = format!("there is no {word} `{}`", self.text(name));
        Err(self.unknown_name(message, name, span, &known))
    }

    #[cold]
    fn unknown_name(
        &mut self,
        message: String,
        name: Symbol,
        span: Span,
        known: &[Symbol],
    ) -> Fault {
        if self.eval.has_failed(name) {
            return Fault::REPORTED;
        }
        let text = self.text(name);
        let advice = if self.multiclasses.contains_key(&name) {
            format!("`{text}` is a multiclass, which only `defm` can use")
        } else if self.eval.store.classes.contains_key(&name) {
            format!("`{text}` is a class: inherit it with `def`, or write `{text}<…>` for a value")
        } else if self.global(name).is_some() {
            format!("`{text}` is a def or a variable, which is a value and cannot be inherited")
        } else {
            let fault = self.eval.unknown(message, name, known.iter().copied());
            self.eval.advice.reported.insert(name);
            return fault.at(span, "");
        };
        Fault::new(crate::codes::UNKNOWN_NAME, message).at(span, "").help(advice)
    }
}
