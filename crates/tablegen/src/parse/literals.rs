//! `{bits}`, `[lists]` and `(dags)`.

use smallvec::{SmallVec, smallvec};

use super::Parser;
use super::values::SpannedValue;
use crate::eval::{Parts, check_width};
use crate::fault::{Fault, Outcome};
use crate::lex::Kind;
use crate::store::{DagParts, Op, Symbol, TypeId, ValueId};

type Operands = SmallVec<[SpannedValue; 8]>;

impl Parser<'_, '_> {
    /// The values in brackets that end with `closing`. Only a list may end with a comma.
    fn bracketed(&mut self, closing: char, expected: Option<TypeId>) -> Outcome<Operands> {
        let opening = self.advance();
        let mut items = Operands::new();
        while !(self.at(closing) && (closing == ']' || items.is_empty())) {
            items.push(self.value(expected)?);
            if !self.eat(',') {
                break;
            }
        }
        self.close(closing, opening).map(|_| items)
    }

    pub(super) fn bits_literal(&mut self) -> Outcome<ValueId> {
        let opening = self.token.span;
        let mut bits = vec![];
        for item in self.bracketed('}', None)?.into_iter().rev() {
            let store = &self.eval.store;
            let row =
                store.values.node(item.value).filter(|n| matches!(n.op, Op::Bits | Op::Variable));
            if let Some(width) = row.and_then(|node| store.types.width(node.ty)) {
                check_width((bits.len() + width) as u64)?;
                for place in 0..width as u32 {
                    bits.push(self.eval.bit_of(item.value, place)?);
                }
            } else {
                let bit = self.eval.cast(item.value, TypeId::BIT)?;
                bits.push(bit.ok_or_else(|| self.mismatch(item, "a bit").noticed_at(opening, ""))?);
            }
        }
        self.eval.bits(&bits)
    }

    pub(super) fn list_literal(&mut self, expected: Option<TypeId>) -> Outcome<ValueId> {
        let start = self.token.span;
        let wanted = expected.and_then(|ty| self.eval.store.types.element(ty));
        if let (Some(ty), None) = (expected, wanted) {
            self.advance();
            let message = format!("expected `{}`, but this is a list", self.eval.type_name(ty));
            let help = "only one value can go here: leave out the square brackets";
            return Err(self.wrong_type_by_now(start, message).help(help));
        }
        let items = self.bracketed(']', wanted)?;
        let stated = self.at('<').then(|| self.type_in_angles()).transpose()?;
        let found = self.common_type_of(&items, "the elements before it")?;
        for (from, to) in [(found, stated), (stated.or(found), wanted)] {
            if let (Some(from), Some(to)) = (from, to)
                && !self.eval.store.is_convertible(from, to)
            {
                return Err(self.misfit_in_list(&items, from, to, start));
            }
        }
        let element = stated.or(found).or(wanted).ok_or_else(|| {
            let message = "nothing here says what this is a list of".to_owned();
            self.wrong_type_by_now(self.since(start), message)
                .help("give the type, as in `[]<int>`")
        })?;
        let ty = self.list_of(element)?;
        self.eval.node(Op::List, ty, &items.iter().map(|item| item.value).collect::<Parts>())
    }

    fn misfit_in_list(
        &self,
        items: &[SpannedValue],
        from: TypeId,
        to: TypeId,
        start: isel_source::Span,
    ) -> Fault {
        let (store, wanted) = (&self.eval.store, format!("`{}`", self.eval.type_name(to)));
        let is_odd = |item: &&SpannedValue| {
            store.type_of(item.value).is_some_and(|ty| !store.is_convertible(ty, to))
        };
        match items.iter().find(is_odd) {
            Some(&odd) => self.late_mismatch(odd, &wanted),
            None => {
                let message = format!(
                    "expected a list of {wanted}, but found one of `{}`",
                    self.eval.type_name(from)
                );
                self.wrong_type_by_now(self.since(start), message)
            }
        }
    }

    /// The type that all of `items` fit, unless they are all `?`.
    pub(super) fn common_type_of(
        &mut self,
        items: &[SpannedValue],
        others: &str,
    ) -> Outcome<Option<TypeId>> {
        let mut common = None;
        for &item in items {
            let Some(ty) = self.eval.store.type_of(item.value) else { continue };
            let so_far = common.unwrap_or(ty);
            common = self.eval.store.common_type(so_far, ty);
            if common.is_none() {
                let wanted = format!("`{}`, like {others}", self.eval.type_name(so_far));
                return Err(self.late_mismatch(item, &wanted));
            }
        }
        Ok(common)
    }

    pub(super) fn dag_literal(&mut self) -> Outcome<ValueId> {
        let opening = self.advance();
        let kind = self.token.kind;
        if !matches!(
            kind,
            Kind::Name(_) | Kind::Sign('?' | '[') | Kind::Bang(Op::Cast | Op::GetDagOperator)
        ) {
            let help = "a dag starts with its operator; parentheses do not group in TableGen";
            return Err(self.expected("the name of an operator").help(help));
        }
        let operator = self.value(None)?;
        let name = self.label(operator, true)?;
        let (mut args, mut names) = (Parts::new(), Parts::new());
        let mut spans: SmallVec<[_; 12]> = smallvec![opening, operator.span];
        if self.at(',') {
            return Err(self
                .expected("a value")
                .help("no comma goes between the operator and its arguments"));
        }
        while !(args.is_empty() && self.at(')')) {
            let start = self.token.span;
            let (arg, name) = self.dag_argument()?;
            args.push(arg);
            names.push(name);
            spans.push(self.since(start));
            if !self.eat(',') {
                break;
            }
        }
        spans[0] = opening.to(self.close(')', opening)?);
        let site = self.eval.store.origins.add(&spans);
        self.eval.dag(DagParts { args: &args, operator: operator.value, names: &names, name, site })
    }

    fn dag_argument(&mut self) -> Outcome<(ValueId, ValueId)> {
        if let Kind::Label(name) = self.token.kind {
            self.advance();
            return Ok((ValueId::UNSET, ValueId::string(name)));
        }
        let arg = self.value(None)?;
        Ok((arg.value, self.label(arg, false)?))
    }

    /// The `:$name` after `labelled`, or `?`.
    fn label(&mut self, labelled: SpannedValue, is_operator: bool) -> Outcome<ValueId> {
        if !self.eat(':') {
            return Ok(ValueId::UNSET);
        }
        let missing = |this: &Self| this.expected("a `$name` after the colon");
        match self.token.kind {
            Kind::Label(name) => {
                self.advance();
                Ok(ValueId::string(name))
            }
            Kind::Name(word) => {
                Err(missing(self).help(self.colon_advice(labelled, word, is_operator)))
            }
            _ => Err(missing(self)),
        }
    }

    /// For `labelled:word`, which is either a forgotten `$` or an attempt to give a type.
    fn colon_advice(&self, labelled: SpannedValue, word: Symbol, is_operator: bool) -> String {
        let store = &self.eval.store;
        let is_wrapper = |value: Option<ValueId>| {
            let classes = value.and_then(ValueId::as_def).map(|def| store.superclasses(def));
            classes.into_iter().flatten().any(|&class| store.name(class) == self.wrapper_class)
        };
        let (left, right) = (self.lexer.map.text(labelled.span), self.text(word));
        let (ty, node) = match self.global(word) {
            other if is_wrapper(other) => (right, left),
            Some(_) if is_operator && is_wrapper(Some(labelled.value)) => (left, right),
            _ => return format!("names in a dag start with `$`: write `{left}:${right}`"),
        };
        let node = if is_operator { format!("({node} …)") } else { node.to_owned() };
        format!(
            "a colon only gives a name; to give a type, put it around the node: `({ty} {node})`"
        )
    }
}
