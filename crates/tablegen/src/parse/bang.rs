//! The bang operators: what each takes, and the type that it gives.
//!
//! In LLVM, `TGParser::ParseOperation`.

use isel_source::Span;

use super::values::SpannedValue;
use super::{Parser, wrong_type};
use crate::codes;
use crate::fault::{Fault, Outcome};
use crate::lex::{Keyword, Kind};
use crate::store::{Op, TypeId, ValueId};

/// An operator that is being parsed.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub op: Op,
    /// The `!name`.
    pub span: Span,
    /// The type that its surroundings want.
    pub expected: Option<TypeId>,
}

impl Parser<'_, '_> {
    pub(super) fn bang(&mut self, op: Op, expected: Option<TypeId>) -> Outcome<ValueId> {
        use Op::*;
        let call = Call { op, span: self.advance(), expected };
        match op {
            #[cfg(not(target_family = "wasm"))]
            Cast if self.eval.store.casts.is_some() => {
                let value = self.unary(call)?;
                let span = self.since(call.span);
                self.eval.store.note_cast(span, value);
                Ok(value)
            }
            Cast | Empty | GetDagOperator | GetDagOpName | Head | Initialized | ListFlatten
            | LogTwo | Not | Repr | Size | Tail | ToLower | ToUpper => self.unary(call),
            IsA | Exists | Instances => self.type_test(call),
            If | Subst | MakeDag | SetDagArg | SetDagName => self.ternary(call),
            Substr | Find => self.string_search(call),
            Range => self.range(call),
            Cond => self.cond(call),
            Foreach | Filter => self.foreach_or_filter(call),
            Foldl => self.foldl(call),
            _ => self.binary(call),
        }
    }

    /// The `<type>` after an operator's name.
    pub(super) fn operator_type(&mut self) -> Outcome<TypeId> {
        self.expect('<')?;
        if self.token.kind == Kind::Keyword(Keyword::Code) {
            let fault =
                wrong_type(self.token.span, "an operator cannot take the type `code`".to_owned());
            return Err(fault.help("write `string`"));
        }
        let ty = self.ty()?;
        self.expect('>').map(|_| ty)
    }

    /// Fails unless the surroundings can use a `ty`.
    pub(super) fn check_result(&self, call: Call, ty: TypeId) -> Outcome {
        match call.expected {
            Some(expected) if !self.eval.store.is_convertible(ty, expected) => {
                Err(self.unwanted_result(call, &format!("`{}`", self.eval.type_name(ty))))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn unwanted_result(&self, call: Call, result: &str) -> Fault {
        let expected = call.expected.map(|ty| self.eval.type_name(ty)).unwrap_or_default();
        wrong_type(
            call.span,
            format!("expected `{expected}`, but `!{}` gives {result}", call.op.name()),
        )
    }

    /// A comma, and the value after it.
    pub(super) fn next_operand(&mut self, expected: Option<TypeId>) -> Outcome<SpannedValue> {
        self.expect(',')?;
        self.value(expected)
    }

    fn unary(&mut self, call: Call) -> Outcome<ValueId> {
        let has_type = call.op == Op::Cast || (call.op == Op::GetDagOperator && self.at('<'));
        let stated = if has_type { self.operator_type()? } else { TypeId::ANY_RECORD };
        if call.op == Op::GetDagOperator && self.eval.store.types.classes(stated).is_none() {
            let message = "the type for `!getdagop` must be a class".to_owned();
            return Err(self.wrong_type_by_now(self.since(call.span), message));
        }
        self.expect('(')?;
        let operand = self.value(None)?;
        let ty = match call.op {
            Op::Cast | Op::GetDagOperator => stated,
            Op::Repr | Op::ToLower | Op::ToUpper | Op::GetDagOpName => TypeId::STRING,
            Op::Head | Op::Tail | Op::ListFlatten => self.list_part_type(call.op, operand)?,
            Op::Size | Op::Empty if !self.has_size(operand) => {
                return Err(self.late_mismatch(operand, "a string, a list or a dag"));
            }
            _ => TypeId::INT,
        };
        self.expect(')')?;
        self.apply(call.op, ty, &[operand.value], call.span)
    }

    fn has_size(&self, operand: SpannedValue) -> bool {
        let ty = self.eval.store.type_of(operand.value);
        matches!(ty, Some(TypeId::STRING | TypeId::DAG)) || self.element_type(operand).is_some()
    }

    pub(super) fn element_type(&self, list: SpannedValue) -> Option<TypeId> {
        self.eval.store.types.element(self.eval.store.type_of(list.value)?)
    }

    fn list_part_type(&mut self, op: Op, list: SpannedValue) -> Outcome<TypeId> {
        let mut element =
            self.element_type(list).ok_or_else(|| self.late_mismatch(list, "a list"))?;
        if let Some(elements) = self.eval.store.values.list(list.value) {
            element = elements
                .first()
                .and_then(|&first| self.eval.store.type_of(first))
                .ok_or_else(|| {
                    let message = format!("`!{}` needs a list that has a first element", op.name());
                    let fault = Fault::new(codes::BAD_OPERATION, message).at(list.span, "");
                    fault.noticed_at(self.token.span, "noticed here")
                })?;
        }
        let is_list = self.eval.store.types.element(element).is_some();
        if op == Op::Head || (op == Op::ListFlatten && is_list) {
            Ok(element)
        } else {
            self.list_of(element)
        }
    }

    fn type_test(&mut self, call: Call) -> Outcome<ValueId> {
        let tested = self.operator_type()?;
        self.expect('(')?;
        let operand = match call.op {
            Op::Instances if self.at(')') => {
                SpannedValue { value: self.eval.string(".*"), span: call.span }
            }
            _ => self.value(None)?,
        };
        if call.op != Op::IsA && self.type_of(operand)? != TypeId::STRING {
            let help = "this operator looks for names; `!isa` tests a record";
            return Err(self.mismatch(operand, "a string").help(help));
        }
        self.expect(')')?;
        let ty = if call.op == Op::Instances { self.list_of(tested)? } else { TypeId::INT };
        self.apply(call.op, ty, &[operand.value, ValueId::small(tested.0)], call.span)
    }

    fn ternary(&mut self, call: Call) -> Outcome<ValueId> {
        let expected = call.expected.filter(|_| matches!(call.op, Op::If | Op::Subst));
        self.expect('(')?;
        let (first, second, third) =
            (self.value(None)?, self.next_operand(expected)?, self.next_operand(expected)?);
        self.expect(')')?;
        let mut parts = vec![first.value, second.value, third.value];
        let ty = match call.op {
            Op::If => self.choice_type(call, &[second, third])?,
            Op::Subst => {
                self.type_of(third).map_err(|f| f.noticed_at(self.token.span, "noticed here"))?
            }
            Op::MakeDag => {
                self.check_dag_columns(second, third)?;
                let spans = [self.since(call.span), first.span, second.span];
                parts.push(ValueId::small(self.eval.store.origins.add(&spans).0));
                TypeId::DAG
            }
            _ if !matches!(self.type_of(second)?, TypeId::INT | TypeId::STRING) => {
                return Err(self.mismatch(second, "an index or a name"));
            }
            Op::SetDagName => {
                self.check_unless_unset(third, TypeId::STRING).map(|()| TypeId::DAG)?
            }
            _ => TypeId::DAG,
        };
        self.apply(call.op, ty, &parts, call.span)
    }

    fn choice_type(&mut self, call: Call, branches: &[SpannedValue]) -> Outcome<TypeId> {
        self.common_type_of(branches, "the branch before it")?.ok_or_else(|| {
            let message =
                format!("`!{}` needs a branch that is not `?`, to have a type", call.op.name());
            self.wrong_type_by_now(self.since(call.span), message)
        })
    }

    fn check_dag_columns(&self, args: SpannedValue, names: SpannedValue) -> Outcome {
        if !args.value.is_unset() && self.element_type(args).is_none() {
            return Err(self.mismatch(args, "a list of arguments"));
        }
        self.check_unless_unset(names, TypeId::STRINGS)?;
        if args.value.is_unset() && names.value.is_unset() {
            return Err(wrong_type(
                args.span,
                "`!dag` needs arguments or names, but both are `?`".to_owned(),
            ));
        }
        Ok(())
    }

    fn check_unless_unset(&self, operand: SpannedValue, ty: TypeId) -> Outcome {
        if self.eval.store.type_of(operand.value).is_none_or(|found| found == ty) {
            return Ok(());
        }
        Err(self.mismatch(operand, &format!("`{}`", self.eval.type_name(ty))))
    }

    /// `!substr(text, start, length)` and `!find(text, wanted, start)`, whose last may be left out.
    fn string_search(&mut self, call: Call) -> Outcome<ValueId> {
        let (ty, second_ty, default) = match call.op {
            Op::Substr => (TypeId::STRING, TypeId::INT, i64::MAX),
            _ => (TypeId::INT, TypeId::STRING, 0),
        };
        self.expect('(')?;
        let (text, second) = (self.value(None)?, self.next_operand(None)?);
        let default =
            SpannedValue { value: self.eval.store.values.int(default), span: self.token.span };
        let third = if self.eat(',') { self.value(None)? } else { default };
        self.expect(')')?;
        let late = |fault: Fault| fault.noticed_at(self.token.span, "noticed here");
        self.check_result(call, ty)
            .map_err(|fault| fault.noticed_at(third.span, "noticed here"))?;
        self.check_unless_unset(text, TypeId::STRING).map_err(late)?;
        self.check_unless_unset(second, second_ty)?;
        self.check_unless_unset(third, TypeId::INT).map_err(late)?;
        self.apply(call.op, ty, &[text.value, second.value, third.value], call.span)
    }

    /// `!range(list)`, `!range(end)` or `!range(start, end, step)`, whose step may be left out.
    fn range(&mut self, call: Call) -> Outcome<ValueId> {
        let opening = self.expect('(')?;
        let first = self.value(None)?;
        let is_list = self.element_type(first).is_some();
        let mut numbers = vec![];
        let mut operand = first;
        loop {
            let ty = self.type_of(operand).map_err(|fault| fault.noticed_at(call.span, ""))?;
            if is_list && numbers.is_empty() {
                numbers.push(self.eval.apply(Op::Size, TypeId::INT, &[first.value])?);
            } else if is_list || ty != TypeId::INT {
                return Err(self.mismatch(operand, "one list, or up to three `int`s"));
            } else {
                numbers.push(operand.value);
            }
            if !self.eat(',') {
                break;
            }
            if numbers.len() == 3 {
                return Err(self.expected("no more than three operands"));
            }
            operand = self.value(None)?;
        }
        self.close(')', opening)?;
        if numbers.len() == 1 {
            numbers.insert(0, ValueId::small(0));
        }
        numbers.resize(3, ValueId::small(1));
        self.apply(Op::Range, TypeId::INTS, &numbers, call.span)
    }

    fn cond(&mut self, call: Call) -> Outcome<ValueId> {
        let opening = self.expect('(')?;
        let (mut parts, mut branches) = (vec![], vec![]);
        while !self.at(')') {
            let condition = self.value(None)?;
            self.expect(':')?;
            let branch = self.value(call.expected)?;
            parts.extend([condition.value, branch.value]);
            branches.push(branch);
            if !self.eat(',') {
                break;
            }
        }
        self.close(')', opening)?;
        let ty = self.choice_type(call, &branches)?;
        self.apply(Op::Cond, ty, &parts, call.span)
    }
}
