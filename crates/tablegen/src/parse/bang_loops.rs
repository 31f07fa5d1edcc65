//! The operators with variables of their own: `!foreach`, `!filter` and `!foldl`.

use super::bang::Call;
use super::scope::Scope;
use super::values::SpannedValue;
use super::{Parser, duplicate};
use crate::eval::Subject;
use crate::fault::Outcome;
use crate::store::{Op, Symbol, TypeId, ValueId};

impl Parser<'_, '_> {
    pub(super) fn foreach_or_filter(&mut self, call: Call) -> Outcome<ValueId> {
        self.expect('(')?;
        let name = self.loop_variable()?;
        let items = self.next_operand(None)?;
        self.expect(',')?;

        let is_map = call.op == Op::Foreach;
        let items_ty = self.eval.store.type_of(items.value);
        let (item, wanted) = match (self.element_type(items), call.expected) {
            (Some(item), None) => (item, None),
            (Some(item), Some(expected)) => match self.eval.store.types.element(expected) {
                Some(element) => (item, Some(if is_map { element } else { TypeId::INT })),
                None => return Err(self.unwanted_result(call, "a list")),
            },
            _ if is_map && items_ty == Some(TypeId::DAG) => {
                self.check_result(call, TypeId::DAG).map(|()| (TypeId::DAG, None))?
            }
            _ => {
                return Err(
                    self.late_mismatch(items, if is_map { "a list or a dag" } else { "a list" })
                );
            }
        };
        let body = self.body_with(&[(name, item)], wanted)?;
        self.expect(')')?;

        let ty = match items_ty {
            Some(ty) if !is_map || ty == TypeId::DAG => ty,
            _ => {
                let element = self.typed_by_now(body)?;
                self.list_of(element)?
            }
        };
        self.apply(call.op, ty, &[ValueId::string(name), items.value, body.value], call.span)
    }

    pub(super) fn foldl(&mut self, call: Call) -> Outcome<ValueId> {
        self.expect('(')?;
        let start = self.value(None)?;
        let ty = self.typed_by_now(start)?;
        let items = self.next_operand(None)?;
        let item_ty =
            self.element_type(items).ok_or_else(|| self.late_mismatch(items, "a list"))?;
        self.expect(',')?;
        let total = self.loop_variable()?;
        self.expect(',')?;
        let item = self.loop_variable()?;
        self.expect(',')?;
        let body = self.body_with(&[(total, ty), (item, item_ty)], None)?;
        if self.typed_by_now(body)? != ty {
            let wanted =
                format!("exactly `{}`, the type of the first operand", self.eval.type_name(ty));
            return Err(self.late_mismatch(body, &wanted).also(start.span, "the first operand"));
        }
        self.expect(')')?;
        let parts =
            [start.value, items.value, ValueId::string(total), ValueId::string(item), body.value];
        self.apply(Op::Foldl, ty, &parts, call.span)
    }

    pub(super) fn typed_by_now(&self, operand: SpannedValue) -> Outcome<TypeId> {
        self.type_of(operand).map_err(|fault| fault.noticed_at(self.token.span, "noticed here"))
    }

    fn loop_variable(&mut self) -> Outcome<Symbol> {
        let (name, span) = self.name("a name for the variable")?;
        let operators = self.scopes.iter().rev().take_while(|scope| scope.is_operator);
        let is_bound = operators.flat_map(|scope| &scope.bound).any(|&(other, _)| other == name);
        if is_bound || self.record.is_some_and(|id| self.eval.store.field(id, name).is_some()) {
            let what =
                if is_bound { "the variable of an operator around this one" } else { "a field" };
            return Err(duplicate(span, format!("`{}` is already {what}", self.text(name))));
        }
        Ok(name)
    }

    fn body_with(
        &mut self,
        variables: &[(Symbol, TypeId)],
        expected: Option<TypeId>,
    ) -> Outcome<SpannedValue> {
        let bind = |&(name, ty): &(Symbol, TypeId)| Ok((name, self.eval.variable(name, ty)?));
        let bound = variables.iter().map(bind).collect::<Outcome<_>>()?;
        let scope = Scope { bound, is_operator: true, record: self.record, ..Scope::default() };
        let outer = std::mem::replace(&mut self.eval.subject, Subject::Unfinished);
        let body = self.in_scope(scope, |this| this.value(expected));
        self.eval.subject = outer;
        body
    }
}
