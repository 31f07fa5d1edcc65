//! The operators that take two operands, or any number of them two at a time.

use super::Parser;
use super::bang::Call;
use super::values::SpannedValue;
use crate::codes;
use crate::eval::Parts;
use crate::fault::{Fault, Outcome};
use crate::store::{Op, TypeId, ValueId};

/// What an operator asks of an operand.
#[derive(Clone, Copy)]
enum Rule {
    /// It has something in common with this type.
    Like(TypeId),
    /// It has something in common with the operands before it, if any.
    Alike,
    /// It is judged by [`Parser::check_alone`].
    Own,
}

/// The result's type, if it is fixed, and the rules for the first operand and for the rest.
fn signature(op: Op) -> (Option<TypeId>, Rule, Rule) {
    use Rule::*;
    const BIT: TypeId = TypeId::BIT;
    const DAG: TypeId = TypeId::DAG;
    const INT: TypeId = TypeId::INT;
    const STRING: TypeId = TypeId::STRING;
    match op {
        Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge => (Some(BIT), Alike, Alike),
        Op::Match => (Some(BIT), Like(STRING), Like(STRING)),
        Op::StrConcat => (Some(STRING), Like(STRING), Like(STRING)),
        Op::Interleave => (Some(STRING), Own, Own),
        Op::ListConcat | Op::ListRemove => (None, Alike, Alike),
        Op::ListSplat => (None, Own, Own),
        Op::Con => (Some(DAG), Like(DAG), Like(DAG)),
        Op::SetDagOperator => (Some(DAG), Like(DAG), Like(TypeId::ANY_RECORD)),
        Op::SetDagOpName => (Some(DAG), Like(DAG), Like(STRING)),
        Op::GetDagArg => (None, Like(DAG), Own),
        Op::GetDagName => (Some(STRING), Like(DAG), Like(INT)),
        _ => (Some(INT), Like(INT), Like(INT)),
    }
}

fn is_associative(op: Op) -> bool {
    use Op::*;
    matches!(op, Add | Mul | And | Or | Xor | StrConcat | ListConcat | Con)
}

impl Parser<'_, '_> {
    pub(super) fn binary(&mut self, call: Call) -> Outcome<ValueId> {
        let (mut result, mut rule, later_rule) = signature(call.op);
        if call.op == Op::GetDagArg {
            result = Some(self.operator_type()?);
        }
        result.map_or(Ok(()), |ty| self.check_result(call, ty))?;
        let opening = self.expect('(')?;

        // What the operands so far have in common. Lists start from the type that is expected.
        let mut shared = call.expected.filter(|_| result.is_none());
        let mut operands = Parts::new();
        loop {
            let wanted = match rule {
                Rule::Like(ty) => Some(ty),
                Rule::Alike => shared,
                Rule::Own => None,
            };
            let ty = self.binary_operand(call, wanted, &mut operands)?;
            if call.op == Op::ListSplat && result.is_none() {
                result = Some(self.list_of(ty)?);
                result.map_or(Ok(()), |ty| self.check_result(call, ty))?;
            }
            (shared, rule) = (Some(ty), later_rule);
            if !self.eat(',') {
                break;
            }
        }
        self.close(')', opening)?;

        if operands.len() < 2 || (operands.len() > 2 && !is_associative(call.op)) {
            let how_many = if is_associative(call.op) { "two or more" } else { "two" };
            let message = format!("`!{}` takes {how_many} operands", call.op.name());
            return Err(Fault::new(codes::SYNTAX, message));
        }
        let ty = result.or(shared).expect("there is an operand");
        let mut from_the_right = operands.into_iter().rev();
        let last = from_the_right.next().expect("there are two operands");
        from_the_right
            .try_fold(last, |right, left| self.apply(call.op, ty, &[left, right], call.span))
    }

    /// Adds an operand, and gives the type that it shares with `wanted`.
    fn binary_operand(
        &mut self,
        call: Call,
        wanted: Option<TypeId>,
        operands: &mut Parts,
    ) -> Outcome<TypeId> {
        let operand = self.value(wanted)?;
        let ty = self.type_of(operand).map_err(|fault| fault.noticed_at(call.span, ""))?;
        operands.push(operand.value);
        let Some(wanted) = wanted else {
            return self.check_alone(call.op, operands.len(), operand, ty).map(|()| ty);
        };
        let shared = self.eval.store.common_type(wanted, ty);
        shared.ok_or_else(|| self.mismatch(operand, &format!("`{}`", self.eval.type_name(wanted))))
    }

    /// Judges operand `number`, counted from 1, when there is nothing to compare it with.
    fn check_alone(&self, op: Op, number: usize, operand: SpannedValue, ty: TypeId) -> Outcome {
        let store = &self.eval.store;
        let is_ordered = ty == TypeId::STRING || store.is_convertible(ty, TypeId::INT);
        let (fits, wanted) = match (op, number) {
            (Op::ListConcat | Op::ListRemove, _) => (store.types.element(ty).is_some(), "a list"),
            (Op::ListSplat, 2) => (ty == TypeId::INT, "`int`"),
            (Op::Interleave, 1) => {
                let fits = ty == TypeId::STRINGS || store.is_convertible(ty, TypeId::INTS);
                (fits, "a list of strings or of numbers")
            }
            (Op::Interleave, 2) => (ty == TypeId::STRING, "`string`"),
            (Op::ListSplat | Op::Interleave, _) => return Ok(()),
            (Op::Eq | Op::Ne, _) => {
                (is_ordered || store.types.classes(ty).is_some(), "a number, a string or a record")
            }
            _ => (is_ordered, "a number or a string"),
        };
        if fits { Ok(()) } else { Err(self.mismatch(operand, wanted)) }
    }
}
