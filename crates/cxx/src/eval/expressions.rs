//! Expressions.

use isel_term::Op;

use super::Evaluator;
use crate::integer::IntType;
use crate::syntax::ast::{Expr, ExprKind};
use crate::value::operators::{binary, unary};
use crate::value::{Cell, CxxType, ExprValue, Formulas, Kind, Outcome, Singleton, Val};

impl Evaluator<'_, '_> {
    pub fn eval(&mut self, expr: &Expr) -> Outcome {
        Ok(match self.operand(expr)? {
            ExprValue::LValue(cell) => cell.get(),
            ExprValue::RValue(val) => val,
        })
    }

    pub(super) fn operands(&mut self, exprs: &[Expr]) -> Outcome<Vec<ExprValue>> {
        exprs.iter().map(|expr| self.operand(expr)).collect()
    }

    pub(super) fn operand(&mut self, expr: &Expr) -> Outcome<ExprValue> {
        self.descend(expr.span, |evaluator| evaluator.evaluate(&expr.kind))
    }

    fn evaluate(&mut self, kind: &ExprKind) -> Outcome<ExprValue> {
        Ok(ExprValue::RValue(match kind {
            ExprKind::Int(int) => Val::Int(*int),
            ExprKind::Double(value) => Val::Double(*value),
            ExprKind::Text(text) => Val::Text(text.clone()),
            ExprKind::Null => Val::Null,
            ExprKind::This => self.frame.this.clone(),
            ExprKind::Name(path) => return self.name(path),
            ExprKind::Member { of, arrow, member } => {
                let of = self.receiver(of, *arrow)?.get();
                let field = self.field(&of, &member.name)?;
                return Ok(field.unwrap_or_else(|| self.missing(member, "is not modelled").into()));
            }
            ExprKind::Call(callee, arguments) => self.call(callee, arguments)?,
            ExprKind::Index(of, index) => return self.index(of, index),
            ExprKind::Unary("*", operand) => return Ok(dereference(self.operand(operand)?)),
            ExprKind::Unary("&", operand) => match self.operand(operand)? {
                ExprValue::LValue(cell) if !is_referent(&cell) => Val::Pointer(cell),
                referent => referent.get(),
            },
            ExprKind::Unary(operator, operand) => {
                let val = self.eval(operand)?;
                unary(operator, &val).unwrap_or_else(|why| Val::Unknown(self.locate(why)))
            }
            ExprKind::Step { operator, target, postfix } => {
                let target = self.operand(target)?;
                let old = target.get();
                let new = self.combine(operator, old.clone(), 1.into());
                self.assign(target.lvalue()?, new)?;
                if *postfix { old } else { target.get() }
            }
            ExprKind::Binary(operator @ ("&&" | "||"), left, right) => {
                let settles = *operator == "||";
                if self.test(left)? == settles { settles } else { self.test(right)? }.into()
            }
            ExprKind::Binary(",", left, right) => {
                return self.eval(left).and_then(|_| self.operand(right));
            }
            ExprKind::Binary(operator, left, right) => {
                let (left, right) = (self.eval(left)?, self.eval(right)?);
                self.combine(operator, left, right)
            }
            ExprKind::Assign(operator, target, value) => {
                return self.assignment(*operator, target, value);
            }
            ExprKind::Conditional(parts) => return self.conditional(parts),
            ExprKind::Cast(ty, operand) => {
                let (cxx_type, val) = (self.cxx_type(ty)?, self.eval(operand)?);
                if &*ty.path.name == "void" && !ty.pointer {
                    Val::Void
                } else {
                    self.convert(val, &cxx_type)?
                }
            }
            ExprKind::Braces(items) => {
                Val::list_of(self.operands(items)?.iter().map(ExprValue::get))
            }
            ExprKind::Lambda { function, by_reference } => self.lambda(function, *by_reference)?,
            ExprKind::Unsupported => return Err(self.stop("this expression is outside the subset")),
        }))
    }

    /// What stands before a `.` or a `->`.
    pub(super) fn receiver(&mut self, of: &Expr, arrow: bool) -> Outcome<ExprValue> {
        let operand = self.operand(of)?;
        if !arrow {
            return Ok(operand);
        }
        let operand = dereference(operand);
        Ok(match operand.get() {
            Val::Value(Some(value)) => value.node.into(),
            Val::Value(None) | Val::Null => return Err(self.stop("this follows a null pointer")),
            _ => operand,
        })
    }

    pub fn combine(&self, operator: &str, left: Val, right: Val) -> Val {
        // An `SDUse` converts to the value that it uses.
        let plain = |val| match val {
            Val::Use(_) => self.value(&val).map_or_else(Val::Unknown, Val::from),
            other => other,
        };
        binary(operator, &plain(left), &plain(right))
            .unwrap_or_else(|why| Val::Unknown(self.locate(why)))
    }

    fn assignment(
        &mut self,
        operator: Option<&str>,
        target: &Expr,
        value: &Expr,
    ) -> Outcome<ExprValue> {
        let (mut val, target) = (self.eval(value)?, self.operand(target)?);
        if let Some(operator) = operator {
            val = self.combine(operator, target.get(), val);
        }
        match (&target, target.get(), val) {
            // `std::tie(a, b) = pair`.
            (ExprValue::RValue(_), Val::List(tied), Val::Object(pair))
                if &*pair.class == "pair" =>
            {
                let cells = tied.cells.borrow().clone();
                for (cell, part) in
                    cells.iter().zip(["first", "second"].map(|name| pair.field(name)))
                {
                    self.assign(cell, part.map_or(Val::Void, |part| part.get()))?;
                }
            }
            (_, _, val) => self.assign(target.lvalue()?, val)?,
        }
        Ok(target)
    }

    /// `a ? b : c` has one type, whichever arm is taken.
    fn conditional(&mut self, [test, then, otherwise]: &[Expr; 3]) -> Outcome<ExprValue> {
        let (taken, other) = if self.test(test)? { (then, otherwise) } else { (otherwise, then) };
        let operand = self.operand(taken)?;
        Ok(match (operand.get().kind(), self.integer_type(other)) {
            (Some(Kind::Int(own)), Some(ty)) if ty != own => {
                self.convert(operand.get(), &CxxType::Int(ty.common(own)))?.into()
            }
            _ => operand,
        })
    }

    /// The type of an integer expression, where that shows without running it.
    fn integer_type(&self, expr: &Expr) -> Option<IntType> {
        match &expr.kind {
            ExprKind::Int(int) => Some(int.ty),
            ExprKind::Name(path) => match self.local(&path.name)?.cxx_type() {
                CxxType::Int(ty) => Some(*ty),
                _ => None,
            },
            ExprKind::Cast(ty, _) => IntType::named(&ty.path.name),
            ExprKind::Unary("-" | "~" | "+", of) | ExprKind::Binary("<<" | ">>", of, _) => {
                Some(self.integer_type(of)?.promoted())
            }
            ExprKind::Binary("+" | "-" | "*" | "/" | "%" | "&" | "|" | "^", left, right) => {
                Some(self.integer_type(left)?.common(self.integer_type(right)?))
            }
            _ => None,
        }
    }

    fn index(&mut self, of: &Expr, index: &Expr) -> Outcome<ExprValue> {
        let (of, mut index) = (self.eval(of)?, self.eval(index)?);
        if let (Val::List(list), Val::Symbolic(_)) = (&of, &index) {
            let length = list.cells.borrow().len() as i128;
            let Some(at) = self.decide_among(&index, 0..length)? else {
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
            (Val::List(list), Val::Int(at)) => {
                let cell = usize::try_from(at.value)
                    .ok()
                    .and_then(|at| list.cells.borrow().get(at).cloned());
                cell.map(ExprValue::LValue).ok_or_else(|| self.stop("the index is out of range"))
            }
            (Val::Object(map), key) if &*map.class == "map" => {
                key.shown().ok_or_else(|| key.not_a("a key")).map(|key| {
                    let unset = || Cell::of(Val::unknown("the map has no such key"));
                    ExprValue::LValue(
                        map.fields.borrow_mut().entry(key.into()).or_insert_with(unset).clone(),
                    )
                })
            }
            (Val::List(_), _) => Err(index.not_a("an index")),
            _ => Err(of.not_a("an array")),
        };
        Ok(element.unwrap_or_else(|why| Val::Unknown(self.locate(why)).into()))
    }
}

/// Whether a variable is a reference to something that the model only ever holds by its address.
fn is_referent(cell: &Cell) -> bool {
    let by_address = matches!(
        cell.get(),
        Val::Singleton(_) | Val::Node(_) | Val::Mir(_) | Val::Record(_) | Val::NodePart(..)
    );
    by_address && !matches!(cell.cxx_type(), CxxType::Pointer)
}

fn dereference(operand: ExprValue) -> ExprValue {
    match operand.get() {
        Val::Pointer(cell) => ExprValue::LValue(cell),
        Val::Optional(Some(inner)) => Val::clone(&inner).into(),
        Val::Optional(None) => Val::unknown("an empty optional is read").into(),
        Val::Iterator(list, at) => match list.cells.borrow().get(at) {
            Some(cell) => ExprValue::LValue(cell.clone()),
            None => Val::unknown("an iterator is read past the end").into(),
        },
        same => same.into(),
    }
}
