//! Expressions.

use isel_term::Op;

use super::Evaluator;
use crate::integer::IntType;
use crate::syntax::ast::{Expr, ExprKind};
use crate::value::{Cell, CxxType, ExprValue, Formulas, Kind, List, Outcome, Singleton, Val};

impl Evaluator<'_, '_> {
    pub fn eval(&mut self, expr: &Expr) -> Outcome {
        Ok(match self.operand(expr)? {
            ExprValue::LValue(cell) => cell.get(),
            ExprValue::RValue(val) => val,
        })
    }

    pub(super) fn operands(&mut self, exprs: &[Expr]) -> Outcome<Vec<ExprValue>> {
        exprs.iter().map(|expr| self.operand(expr).map(ExprValue::into_declared)).collect()
    }

    pub(super) fn operand(&mut self, expr: &Expr) -> Outcome<ExprValue> {
        self.descend(expr.span, |evaluator| evaluator.evaluate(&expr.kind))
    }

    fn evaluate(&mut self, kind: &ExprKind) -> Outcome<ExprValue> {
        Ok(ExprValue::RValue(match kind {
            ExprKind::Int(int) => Val::Int(*int),
            ExprKind::Double(value) => Val::Double(*value),
            ExprKind::Single(value) => Val::Single(*value),
            ExprKind::Text(text) => Val::Text(text.clone()),
            ExprKind::Null => Val::Null,
            ExprKind::This => address_of(self.frame.this.clone().into()),
            ExprKind::Name(path) => return self.name(path),
            ExprKind::Member { of, arrow, member } => {
                let of = self.receiver(of, *arrow)?.get();
                let field = self.field(&of, &member.name)?;
                return Ok(field.unwrap_or_else(|| self.missing(member, "is not modelled").into()));
            }
            ExprKind::Call(callee, arguments) => {
                return self.call(callee, arguments).map(Into::into);
            }
            ExprKind::Index(of, index) => {
                let operands = [self.operand(of)?, self.operand(index)?];
                return self.index(operands);
            }
            ExprKind::Unary("*", operand) => {
                return self.operand(operand).and_then(|it| self.dereference(it));
            }
            ExprKind::Unary("&", operand) => match &operand.kind {
                // The address of an element can be stepped to the next.
                ExprKind::Index(of, index) => match [self.operand(of)?, self.operand(index)?] {
                    [of, at] if matches!(of.get(), Val::List(list) if list.keys.is_none()) => {
                        self.combine("+", of.get(), at.get())
                    }
                    operands => address_of(self.index(operands)?),
                },
                _ => address_of(self.operand(operand)?),
            },
            ExprKind::Unary(operator, operand) => {
                return self.typed_operand(operand).and_then(|it| self.unary(operator, it));
            }
            ExprKind::Step { operator, target, postfix } => {
                return self.step(operator, target, *postfix);
            }
            ExprKind::Binary(operator @ ("&&" | "||"), left, right) => {
                let settles = *operator == "||";
                if self.test(left)? == settles { settles } else { self.test(right)? }.into()
            }
            ExprKind::Binary(",", left, right) => {
                return self.for_effect(left).and_then(|()| self.operand(right));
            }
            ExprKind::Binary(operator, left, right) => return self.binary(operator, left, right),
            ExprKind::Assign(operator, target, value) => {
                return self.assignment(*operator, target, value);
            }
            ExprKind::Conditional(parts) => return self.conditional(parts, false),
            ExprKind::Cast(ty, operand) if &*ty.path.name == "void" && !ty.pointer => {
                self.for_effect(operand).map(|()| Val::Void)?
            }
            ExprKind::Cast(ty, operand) => {
                let (cxx_type, operand) = (self.cxx_type(ty)?, self.operand(operand)?);
                if ty.reference {
                    return Ok(operand);
                }
                self.convert(operand.get(), &cxx_type)?
            }
            ExprKind::Braces(items) => {
                // A constructor or a member may take one of them by reference.
                let cell = |item| match item {
                    ExprValue::LValue(cell) => cell,
                    ExprValue::RValue(val) => Cell::of(val),
                };
                Val::List(List::new(
                    CxxType::Any,
                    self.operands(items)?.into_iter().map(cell).collect(),
                ))
            }
            ExprKind::Lambda(function, captures) => self.lambda(function, captures)?,
            ExprKind::New(ty, arguments) => {
                let (cxx_type, arguments) = (self.cxx_type(ty)?, self.operands(arguments)?);
                self.allocate(&cxx_type, &ty.path.name, &arguments)?
            }
            ExprKind::SizeOf(of) => size_of(&self.eval(of)?)
                .map_or_else(|| self.missing(&"sizeof", "of this is not modelled"), Val::from),
            ExprKind::Unsupported => return Err(self.stop("this expression is outside the subset")),
        }))
    }

    /// A call that is made only for its effect, and was not run, may have done anything.
    pub(super) fn for_effect(&mut self, expr: &Expr) -> Outcome<()> {
        match (self.eval(expr)?, &expr.kind) {
            (
                Val::Unknown(why),
                ExprKind::Call(..) | ExprKind::Conditional(_) | ExprKind::Binary("<<", ..),
            ) => Err(why),
            _ => Ok(()),
        }
    }

    /// What stands before a `.` or a `->`.
    pub(super) fn receiver(&mut self, of: &Expr, arrow: bool) -> Outcome<ExprValue> {
        let mut operand = self.operand(of)?;
        if !arrow {
            return Ok(operand);
        }
        if let Some(pointer) = self.overloaded("->", std::slice::from_ref(&operand))? {
            operand = pointer;
        }
        let operand = self.dereference(operand)?;
        Ok(match operand.get() {
            Val::Value(Some(value)) => value.node.into(),
            Val::Value(None) | Val::Null => return Err(self.stop("this follows a null pointer")),
            _ => operand,
        })
    }

    fn binary(&mut self, operator: &str, left: &Expr, right: &Expr) -> Outcome<ExprValue> {
        // Whichever type a `?:` has, a small number compares equal alike, and shifts by as much.
        let is_equality = matches!(operator, "==" | "!=");
        let left = if is_equality { self.operand(left)? } else { self.typed_operand(left)? };
        let left = if left.is_object() { left } else { left.get().into() };
        let is_typed = !is_equality && !matches!(operator, "<<" | ">>");
        let operands =
            [left, if is_typed { self.typed_operand(right)? } else { self.operand(right)? }];
        if let Some(result) = self.overloaded(operator, &operands)? {
            return Ok(result);
        }
        Ok(self.combine(operator, operands[0].get(), operands[1].get()).into())
    }

    fn step(&mut self, operator: &str, target: &Expr, postfix: bool) -> Outcome<ExprValue> {
        let operands = [self.operand(target)?, 0.into()];
        if operands[0].is_object()
            && let Some(result) =
                self.overloaded(&operator.repeat(2), &operands[..=usize::from(postfix)])?
        {
            return Ok(result);
        }
        let old = operands[0].get();
        let new = self.combine(operator, old.clone(), 1.into());
        // `--X.end()` steps a temporary.
        let ExprValue::LValue(cell) = &operands[0] else {
            return Ok(if postfix { old } else { new }.into());
        };
        self.assign(cell, new)?;
        Ok(if postfix { old.into() } else { operands[0].clone() })
    }

    fn assignment(
        &mut self,
        operator: Option<&str>,
        target: &Expr,
        value: &Expr,
    ) -> Outcome<ExprValue> {
        let is_typed = matches!(operator, Some("/" | "%"));
        let value = if is_typed { self.typed_operand(value)? } else { self.operand(value)? };
        let (mut val, target) = (value.get(), self.operand(target)?);
        if target.is_object()
            && let Some(result) =
                self.overloaded(&format!("{}=", operator.unwrap_or("")), &[target.clone(), value])?
        {
            return Ok(result);
        }
        if let Some(operator) = operator {
            let operands = [target.clone(), val.into()];
            val = match self.overloaded(operator, &operands)? {
                Some(result) => result.get(),
                None => self.combine(operator, target.get(), operands[1].get()),
            };
        }
        match (&target, target.get(), val) {
            // `std::tie(a, b) = pair`.
            (ExprValue::RValue(_), Val::Object(tied), val) if tied.is_tuple() => {
                let values = match &val {
                    Val::Object(tuple) => tuple.parts().iter().map(Cell::get).collect(),
                    Val::List(list) => list.values(),
                    other => vec![Val::Unknown(other.not_a("a pair")); tied.parts().len()],
                };
                tied.parts()
                    .iter()
                    .zip(values)
                    .try_for_each(|(cell, val)| self.assign(cell, val))?;
            }
            (_, _, val) => self.assign(target.lvalue()?, val)?,
        }
        Ok(target)
    }

    fn index(&mut self, operands: [ExprValue; 2]) -> Outcome<ExprValue> {
        if let Some(element) = self.overloaded("[]", &operands)? {
            return Ok(element);
        }
        let [of, mut index] = operands.map(|operand| operand.get());
        if let (Val::List(list), Val::Symbolic(_)) = (&of, &index) {
            let Some(at) = self.decide_among(&index, 0..list.len() as i128)? else {
                return Err(self.undefined(self.stop("the index is out of range")));
            };
            index = (at as u64).into();
        }
        let element = match (&of, &index) {
            (Val::Singleton(Singleton::Features), feature) => {
                self.program.api.has_feature(self, feature).map(ExprValue::from)
            }
            _ if of.kind() == Some(Kind::ApInt)
                && let Some(f) = Formulas::among([&of, &index]) =>
            {
                let moved = f.shift(Op::LShr, f.bits(&of)?, f.converted(&index, IntType::U32)?);
                Ok(f.boolean(moved).into())
            }
            (Val::ApInt(value), bit) => bit.unsigned().map(|bit| value.bit(bit).into()),
            // The target machine's cache of subtargets, which is empty.
            (Val::Null, Val::Text(_) | Val::Unknown(_)) => {
                Ok(ExprValue::LValue(Cell::of(Val::Null)))
            }
            // Asking a map for a key adds it, so that cannot be left undone.
            (Val::List(map), _) if map.keys.is_some() => {
                return self.entry(map, index).map(ExprValue::LValue);
            }
            (Val::List(list), _) => self.element(list, 0, &index),
            (Val::Iterator(list, start), _) => self.element(list, *start, &index),
            (Val::Text(text), _) => index.unsigned().map(|at| {
                Val::Int(
                    IntType::I8.of(text.as_bytes().get(at as usize).map_or(0, |&it| it.into())),
                )
                .into()
            }),
            _ => Err(of.not_a("an array")),
        };
        Ok(element.unwrap_or_else(|why| Val::Unknown(self.locate(why)).into()))
    }

    fn element(&mut self, list: &List, start: usize, index: &Val) -> Outcome<ExprValue> {
        let at = usize::try_from(start as i128 + self.integer(index)?).ok();
        let cell = at.and_then(|at| list.cell(at));
        cell.map(ExprValue::LValue).ok_or_else(|| self.stop("the index is out of range"))
    }

    /// `map[key]`.
    fn entry(&mut self, map: &List, key: Val) -> Outcome<Cell> {
        let at = self.insert(map, Val::list_of([key, Val::list_of([0; 0])]))?.0;
        match map.cell(at).map(|entry| entry.get()) {
            Some(Val::Object(entry)) if let Some(value) = entry.field("second") => Ok(value),
            _ => Err(self.stop("a map was expected here")),
        }
    }

    fn dereference(&mut self, operand: ExprValue) -> Outcome<ExprValue> {
        if let Some(referent) = self.overloaded("*", std::slice::from_ref(&operand))? {
            return Ok(referent);
        }
        let past_the_end = || Val::unknown("an iterator is read past the end").into();
        Ok(match operand.get() {
            Val::Pointer(cell) => ExprValue::LValue(cell),
            Val::Optional(Some(inner)) => Val::clone(&inner).into(),
            Val::Optional(None) => Val::unknown("an empty optional is read").into(),
            Val::Iterator(list, at) => list.cell(at).map_or_else(past_the_end, ExprValue::LValue),
            Val::List(list) => list.cell(0).map_or_else(past_the_end, ExprValue::LValue),
            Val::Position(at) => at.map_or_else(past_the_end, Into::into),
            same => same.into(),
        })
    }
}

/// In bytes, for an integer or an array of them.
fn size_of(val: &Val) -> Option<u64> {
    match val {
        _ if let Ok(ty) = val.int_type() => Some(ty.width.div_ceil(8).into()),
        Val::List(list) if let CxxType::Int(ty) = list.element => {
            Some(list.len() as u64 * u64::from(ty.width.div_ceil(8)))
        }
        _ => None,
    }
}

fn address_of(operand: ExprValue) -> Val {
    match operand {
        ExprValue::LValue(cell) if !is_referent(&cell) => Val::Pointer(cell),
        ExprValue::RValue(object @ Val::Object(_)) => Val::Pointer(Cell::of(object)),
        referent => referent.get(),
    }
}

/// Whether a variable is a reference to something that the model only ever holds by its address.
fn is_referent(cell: &Cell) -> bool {
    let by_address = matches!(
        cell.get(),
        Val::Singleton(_)
            | Val::Node(_)
            | Val::Mir(_)
            | Val::Record(_)
            | Val::NodePart(..)
            | Val::Access(_)
    );
    by_address && !matches!(cell.cxx_type(), CxxType::Pointer)
}
