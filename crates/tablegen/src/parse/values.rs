//! Values, and what may follow one: `{bits}`, `[slice]`, `.field` and `# paste`.
//!
//! In LLVM, `TGParser::ParseValue` and `ParseSimpleValue`.

use isel_source::Span;

use super::{Parser, wrong_type};
use crate::codes;
use crate::fault::{Fault, Outcome};
use crate::lex::{Keyword, Kind};
use crate::store::{Form, Op, RecordKind, Symbol, TypeId, ValueId};

/// A value, and where it was written.
#[derive(Clone, Copy)]
pub(super) struct SpannedValue {
    pub value: ValueId,
    pub span: Span,
}

/// How to take a bare word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Words {
    /// It must be defined.
    AreValues,
    /// In a def's name, and after `#`, it is its own text unless it is a local variable.
    AreText,
}

impl Parser<'_, '_> {
    /// A value. `expected` gives `[]` its type, and lets some mistakes be caught early.
    pub(super) fn value(&mut self, expected: Option<TypeId>) -> Outcome<SpannedValue> {
        self.value_with(Words::AreValues, expected)
    }

    pub(super) fn value_with(
        &mut self,
        words: Words,
        expected: Option<TypeId>,
    ) -> Outcome<SpannedValue> {
        let start = self.token.span;
        let value = self.nested(|this| {
            let mut value = this.simple_value(words, expected)?;
            loop {
                let left = SpannedValue { value, span: this.since(start) };
                value = match this.token.kind {
                    Kind::Sign('{') if words == Words::AreValues => this.bit_selection(left)?,
                    Kind::Sign('[') => this.slice(left)?,
                    Kind::Sign('.') => this.field_access(left)?,
                    Kind::Sign('#') => this.paste(left, expected)?,
                    _ => return Ok(value),
                };
            }
        });
        let span = self.since(start);
        value.map(|value| SpannedValue { value, span }).map_err(|fault| fault.at(span, ""))
    }

    fn simple_value(&mut self, words: Words, expected: Option<TypeId>) -> Outcome<ValueId> {
        let value = match self.token.kind {
            Kind::Name(name) => return self.word(name, words),
            Kind::Bang(op) => return self.bang(op, expected),
            Kind::String(first) => return Ok(self.joined_strings(first)),
            Kind::Sign('{') => return self.bits_literal(),
            Kind::Sign('[') => return self.list_literal(expected),
            Kind::Sign('(') => return self.dag_literal(),
            Kind::Sign('?') => ValueId::UNSET,
            Kind::Keyword(Keyword::True) => ValueId::small(1),
            Kind::Keyword(Keyword::False) => ValueId::small(0),
            Kind::Int(number) => self.eval.store.values.int(number),
            Kind::Binary(number, width) => {
                let number = self.eval.store.values.int(number);
                self.eval.select_bits(number, 0..width)?
            }
            Kind::Code(text) => {
                let Span { start, end } = self.token.span;
                let site = self.eval.store.origins.add(&[Span { start: start + 2, end: end - 2 }]);
                self.eval.code(text, site)?
            }
            _ => return Err(self.expected("a value")),
        };
        self.advance();
        Ok(value)
    }

    fn word(&mut self, name: Symbol, words: Words) -> Outcome<ValueId> {
        let span = self.advance();
        match self.token.kind {
            // The name of a template argument, in `Class<name = value>`.
            Kind::Sign('=') => Ok(ValueId::string(name)),
            Kind::Sign('<') => {
                let class = self.template(RecordKind::Class, name, span)?;
                let arguments = self.arguments(class, span, true)?;
                let instance = self.eval.instance(class, &arguments, span);
                instance.map_err(|fault| self.in_open_record(fault))
            }
            _ if words == Words::AreText => Ok(self.local(name)?.unwrap_or(ValueId::string(name))),
            _ => self.look_up(name, span),
        }
    }

    fn joined_strings(&mut self, first: Symbol) -> ValueId {
        self.advance();
        if !matches!(self.token.kind, Kind::String(_)) {
            return ValueId::string(first);
        }
        let mut text = self.text(first).to_owned();
        while let Kind::String(next) = self.token.kind {
            text += self.text(next);
            self.advance();
        }
        self.eval.string(&text)
    }

    /// Applies an operator whose text began at `start` and has just ended.
    pub(super) fn apply(
        &mut self,
        op: Op,
        ty: TypeId,
        parts: &[ValueId],
        start: Span,
    ) -> Outcome<ValueId> {
        let result = self.eval.apply(op, ty, parts);
        result.map_err(|fault| self.in_open_record(fault.at(self.since(start), "")))
    }

    fn in_open_record(&self, fault: Fault) -> Fault {
        match self.record {
            Some(id) => self.eval.in_record(fault, self.eval.store.record(id)),
            None => fault,
        }
    }

    /// The type of an operand that must not be `?`.
    pub(super) fn type_of(&self, operand: SpannedValue) -> Outcome<TypeId> {
        let untyped =
            || wrong_type(operand.span, "`?` has no type, so cannot be used here".to_owned());
        self.eval.store.type_of(operand.value).ok_or_else(untyped)
    }

    /// The error for an operand that should have been `wanted`.
    pub(super) fn mismatch(&self, operand: SpannedValue, wanted: &str) -> Fault {
        let found = self.eval.describe(operand.value);
        wrong_type(operand.span, format!("expected {wanted}, but {found}"))
    }

    /// The same, when LLVM notices only at the current token.
    pub(super) fn late_mismatch(&self, operand: SpannedValue, wanted: &str) -> Fault {
        self.mismatch(operand, wanted).noticed_at(self.token.span, "noticed here")
    }

    fn bit_selection(&mut self, left: SpannedValue) -> Outcome<ValueId> {
        let opening = self.advance();
        let places = self.bit_places()?;
        let (store, at_brace) = (&self.eval.store, |fault: Fault| fault.noticed_at(opening, ""));
        let width = match store.values.form(left.value) {
            Form::Int(_) => Some(64),
            _ => store.type_of(left.value).and_then(|ty| store.types.width(ty)),
        };
        let width =
            width.ok_or_else(|| at_brace(self.mismatch(left, "`bits` or a known `int`")))?;
        if let Some(place) = places.iter().find(|&&place| place as usize >= width) {
            let message = format!("there is no bit {place} in a value of {width} bits");
            return Err(at_brace(Fault::new(codes::BAD_OPERATION, message)));
        }
        self.close('}', opening)?;
        self.eval.select_bits(left.value, places.into_iter())
    }

    fn field_access(&mut self, left: SpannedValue) -> Outcome<ValueId> {
        self.advance();
        let (name, span) = self.name("the name of a field")?;
        let Some(ty) = self.eval.field_type(left.value, name) else {
            return Err(self.no_field_in(left, name).at(span, ""));
        };
        self.apply(Op::Field, ty, &[left.value, ValueId::string(name)], left.span)
    }

    fn no_field_in(&self, left: SpannedValue, name: Symbol) -> Fault {
        let store = &self.eval.store;
        let classes = store.type_of(left.value).and_then(|ty| store.types.classes(ty));
        let records = left.value.as_def().into_iter().chain(classes.into_iter().flatten().copied());
        let fields = records.flat_map(|id| store.layouts.declarations(store.record(id).layout));
        let message =
            format!("{}, with no field `{}`", self.eval.describe(left.value), self.text(name));
        self.eval.unknown(message, name, fields.map(|field| field.name))
    }

    fn paste(&mut self, left: SpannedValue, expected: Option<TypeId>) -> Outcome<ValueId> {
        let sign = self.advance();
        let ty = self.type_of(left).map_err(|fault| fault.noticed_at(sign, ""))?;
        let is_trailing = matches!(self.token.kind, Kind::Sign(':' | ';' | '{'));
        if self.eval.store.types.element(ty).is_some() {
            if is_trailing {
                return Ok(left.value);
            }
            let right = self.value(expected)?;
            return self.apply(Op::ListConcat, ty, &[left.value, right.value], left.span);
        }
        let head = self.as_string(left, sign)?;
        let tail = if is_trailing {
            ValueId::string(Symbol::default())
        } else {
            let right = self.value_with(Words::AreText, None)?;
            self.as_string(right, sign)?
        };
        self.apply(Op::StrConcat, TypeId::STRING, &[head, tail], left.span)
    }

    fn as_string(&mut self, operand: SpannedValue, sign: Span) -> Outcome<ValueId> {
        match self.type_of(operand).map_err(|fault| fault.noticed_at(sign, ""))? {
            TypeId::STRING => Ok(operand.value),
            _ => self.apply(Op::Cast, TypeId::STRING, &[operand.value], operand.span),
        }
    }
}
