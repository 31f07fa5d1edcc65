//! The statements of a file, and those that hold other statements.
//!
//! In LLVM, `TGParser::ParseObject`.

use isel_source::Span;

use super::scope::Scope;
use super::{Parser, duplicate, wrong_type};
use crate::codes;
use crate::eval::{Defset, Entry, Loop};
use crate::fault::{Fault, Outcome};
use crate::lex::{Keyword, Kind};
use crate::store::{Check, Op, Symbol, TypeId, ValueId};

impl Parser<'_, '_> {
    pub(super) fn file(&mut self) {
        while self.token.kind != Kind::End {
            #[cfg(not(target_family = "wasm"))]
            self.pass_bookmark();
            if self.at('}') && self.has_lost_track_of_braces() {
                self.advance();
            } else {
                self.recovering(Self::statement);
            }
        }
    }

    pub(super) fn statement(&mut self) -> Outcome {
        if self.bodies.is_empty() {
            self.eval.budget.begin_statement();
        }
        use Keyword::*;
        self.nested(|this| match this.token.kind {
            Kind::Keyword(Class | Multiclass | Defset) if this.multiclass.is_some() => {
                Err(this.misplaced("a multiclass"))
            }
            Kind::Keyword(Class | Multiclass) if !this.bodies.is_empty() => {
                Err(this.misplaced("a `foreach` or an `if`"))
            }
            Kind::Keyword(Assert | Dump) => {
                this.check().and_then(|check| this.add(Entry::Check(check)))
            }
            Kind::Keyword(Class) => this.class(),
            Kind::Keyword(Def) => this.def(),
            Kind::Keyword(Defm) => this.defm(),
            Kind::Keyword(Defset) => this.defset(),
            Kind::Keyword(Deftype) => this.deftype(),
            Kind::Keyword(Defvar) => this.defvar(),
            Kind::Keyword(Foreach) => this.foreach(),
            Kind::Keyword(If) => this.if_statement(),
            Kind::Keyword(Let) => this.let_in(),
            Kind::Keyword(Multiclass) => this.multiclass(),
            _ => Err(this.not_a_statement()),
        })
    }

    fn not_a_statement(&self) -> Fault {
        let fault = self.expected("a statement, such as `def`, `class` or `let`");
        match self.token.kind {
            Kind::Sign('#') => fault.help(
                "the directives are `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`, each \
                 first on its line; `include` has no `#`",
            ),
            Kind::Sign(';') => fault.help("remove it"),
            _ => fault,
        }
    }

    pub(super) fn misplaced(&self, place: &str) -> Fault {
        let message =
            format!("`{}` cannot stand inside {place}", self.lexer.map.text(self.token.span));
        Fault::new(codes::SYNTAX, message).at(self.token.span, "")
    }

    /// Adds `entry` to the body that is being collected or, at the top level, carries it out.
    pub(super) fn add(&mut self, entry: Entry) -> Outcome {
        let is_in_loop = self.bodies.len() > usize::from(self.multiclass.is_some());
        match self.bodies.last_mut() {
            // An inner loop waits for the outer one.
            Some(body) if is_in_loop => {
                body.push(entry);
                Ok(())
            }
            body => self.eval.emit(entry, body),
        }
    }

    /// What `parse` adds.
    pub(super) fn collect(
        &mut self,
        scope: Scope,
        parse: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome<Vec<Entry>> {
        self.bodies.push(vec![]);
        let outcome = self.in_scope(scope, parse);
        let body = self.bodies.pop().expect("it was pushed above");
        outcome.map(|()| body)
    }

    /// One statement, or any number in braces.
    fn block(&mut self) -> Outcome {
        if !self.at('{') {
            return self.statement();
        }
        let opening = self.advance();
        while !self.at('}') && self.token.kind != Kind::End {
            self.recovering(Self::statement);
        }
        self.end_of_block(opening)
    }

    pub(super) fn end_of_block(&mut self, opening: Span) -> Outcome {
        self.expect('}').map(drop).map_err(|fault| fault.also(opening, "to close this"))
    }

    fn let_in(&mut self) -> Outcome {
        self.advance();
        let mut assignments = vec![self.assignment(None)?];
        while self.eat(',') {
            assignments.push(self.assignment(None)?);
        }
        if self.at(';') {
            let help = "outside the body of a record, `let` is written `let … in def …`";
            return Err(self.expected("`in`").help(help));
        }
        self.expect_keyword(Keyword::In)?;
        let outer = self.lets.len();
        self.lets.extend(assignments);
        let outcome =
            if self.at('{') { self.in_scope(Scope::default(), Self::block) } else { self.block() };
        self.lets.truncate(outer);
        outcome
    }

    fn foreach(&mut self) -> Outcome {
        let span = self.advance();
        let (name, _) = self.name("a name for the variable")?;
        self.expect('=')?;
        let (list, element) = self.loop_values()?;
        self.expect_keyword(Keyword::In)?;
        let scope =
            Scope { bound: vec![(name, self.eval.variable(name, element)?)], ..Scope::default() };
        self.repeat(span, Some(name), list, scope)
    }

    /// A list, a range, or ranges in braces; and the type of their elements.
    fn loop_values(&mut self) -> Outcome<(ValueId, TypeId)> {
        let mut numbers = vec![];
        if self.at('{') {
            let opening = self.advance();
            numbers = self.ranges()?;
            self.close('}', opening)?;
        } else {
            let first = self.value(None)?;
            self.type_of(first)?;
            match self.element_type(first) {
                Some(element) => return Ok((first.value, element)),
                None => self.range_from(first, &mut numbers)?,
            }
        }
        let values = &mut self.eval.store.values;
        let numbers: Vec<_> = numbers.into_iter().map(|number| values.int(number.into())).collect();
        Ok((self.eval.list(TypeId::INT, &numbers)?, TypeId::INT))
    }

    /// Reads a block, and adds it once for each element of `list`.
    fn repeat(
        &mut self,
        span: Span,
        variable: Option<Symbol>,
        list: ValueId,
        scope: Scope,
    ) -> Outcome {
        let body = self.collect(scope, Self::block)?;
        self.add(Entry::Loop(Loop { span, variable, list, body }))
    }

    fn if_statement(&mut self) -> Outcome {
        let span = self.advance();
        let condition = self.value(None)?.value;
        self.expect_keyword(Keyword::Then)?;
        let once = self.eval.list(TypeId::BIT, &[ValueId::bit(true)])?;
        let never = self.eval.list(TypeId::BIT, &[])?;
        let ty = self.list_of(TypeId::BIT)?;
        let turns = self.eval.apply(Op::If, ty, &[condition, once, never])?;
        self.repeat(span, None, turns, Scope::default())?;
        if self.eat_kind(Kind::Keyword(Keyword::Else)) {
            let turns = self.eval.apply(Op::If, ty, &[condition, never, once])?;
            self.repeat(span, None, turns, Scope::default())?;
        }
        Ok(())
    }

    /// `defset list<Class> name = { … }`
    fn defset(&mut self) -> Outcome {
        self.advance();
        let (start, ty) = (self.token.span, self.ty()?);
        let span = self.since(start);
        let not_a_list = || wrong_type(span, "the type of a `defset` must be a list".to_owned());
        let element = self.eval.store.types.element(ty).ok_or_else(not_a_list)?;
        let (name, name_span) = self.name("a name for the set")?;
        self.check_new_global(name, name_span)?;
        self.expect('=')?;
        if !self.at('{') {
            return Err(self.expected("`{`"));
        }
        self.eval.defsets.push(Defset { element, span, defs: vec![] });
        let outcome = self.block();
        let defs = self.eval.defsets.pop().expect("it was pushed above").defs;
        let list = self.eval.list(element, &defs)?;
        self.globals.entry(name).or_insert(list);
        outcome
    }

    fn check_new_global(&self, name: Symbol, span: Span) -> Outcome {
        let message = || format!("there is already a def or a variable `{}`", self.text(name));
        self.global(name).map_or(Ok(()), |_| Err(duplicate(span, message())))
    }

    pub(super) fn defvar(&mut self) -> Outcome {
        self.advance();
        let (name, span) = self.name("a name for the variable")?;
        let is_field = self.record.is_some_and(|id| self.eval.store.field(id, name).is_some());
        match self.scopes.last() {
            None => self.check_new_global(name, span)?,
            Some(scope) if is_field || scope.variables.contains_key(&name) => {
                let what = if is_field { "field" } else { "variable" };
                return Err(duplicate(
                    span,
                    format!("there is already a {what} `{}`", self.text(name)),
                ));
            }
            Some(_) => {}
        }
        self.expect('=')?;
        let value = self.value(None)?.value;
        self.expect(';')?;
        self.scopes
            .last_mut()
            .map_or(&mut self.globals, |scope| &mut scope.variables)
            .insert(name, value);
        Ok(())
    }

    /// `assert condition, message;` or `dump message;`
    pub(super) fn check(&mut self) -> Outcome<Check> {
        let is_assert = self.token.kind == Kind::Keyword(Keyword::Assert);
        let (keyword, first) = (self.advance(), self.value(None)?);
        let (span, condition, message) = if is_assert {
            (first.span, Some(first.value), self.next_operand(None)?.value)
        } else if first.value.as_def().is_some() {
            (keyword, None, self.apply(Op::Repr, TypeId::STRING, &[first.value], keyword)?)
        } else if self.record.is_none() {
            (keyword, None, self.eval.settle(first.value)?)
        } else {
            (keyword, None, first.value)
        };
        self.expect(';')?;
        Ok(Check { site: self.eval.store.origins.add(&[span]), condition, message })
    }
}
