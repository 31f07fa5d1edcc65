//! Operators that need more than their operands: those that a class defines, and those on symbols,
//! on `SDUse`s and on iterators over the DAG.

use std::rc::Rc;

use super::Evaluator;
use crate::syntax::ast::TypeName;
use crate::value::operators::{binary, unary};
use crate::value::{ExprValue, MirObject, Object, Outcome, Val};

impl Evaluator<'_, '_> {
    /// One of C++'s own binary operators.
    pub fn combine(&mut self, operator: &str, left: Val, right: Val) -> Val {
        let result = binary(operator, &left, &right).or_else(|why| match (&left, &right) {
            (Val::Unknown(_), _) | (_, Val::Unknown(_)) => Err(why),
            (Val::Position(at), Val::Int(by)) if by.value == 1 => {
                Ok(Val::Position(match operator {
                    "+" => self.dag()?.listed_after(*at),
                    "-" => self.dag()?.listed_before(*at),
                    _ => return Err(why),
                }))
            }
            (Val::Mir(MirObject::Instruction(at)), Val::Int(by)) if by.value == 1 => {
                let body = self.body()?;
                match operator {
                    "+" => Ok(body
                        .next(*at)
                        .map_or(MirObject::Block(body.block(*at)), MirObject::Instruction)
                        .into()),
                    "-" => {
                        body.previous(*at).map(|it| MirObject::Instruction(it).into()).ok_or(why)
                    }
                    _ => Err(why),
                }
            }
            _ => {
                let (left, right) = (self.plain(left.clone())?, self.plain(right.clone())?);
                binary(operator, &left, &right).or_else(|why| {
                    let is_number = |val: &Val| matches!(val, Val::Symbol(_) | Val::Type(_));
                    match is_number(&left) || is_number(&right) {
                        true => binary(operator, &self.numbered(&left)?, &self.numbered(&right)?),
                        false => Err(why),
                    }
                })
            }
        });
        result.unwrap_or_else(|why| Val::Unknown(self.locate(why)))
    }

    /// What an operand converts to unasked.
    fn plain(&mut self, val: Val) -> Outcome {
        match val {
            Val::Use(_) => self.value(&val).map(Val::from),
            Val::Object(object) if !object.is_tuple() => self.unwrapped(object, false),
            other => Ok(other),
        }
    }

    pub(super) fn unary(&mut self, operator: &str, operand: ExprValue) -> Outcome<ExprValue> {
        if let Some(result) = self.overloaded(operator, std::slice::from_ref(&operand))? {
            return Ok(result);
        }
        let val = match operand.get() {
            Val::Object(object) => self.unwrapped(object, operator == "!")?,
            val => val,
        };
        let result = unary(operator, &val).or_else(|_| unary(operator, &self.numbered(&val)?));
        Ok(result.unwrap_or_else(|why| Val::Unknown(self.locate(why))).into())
    }

    /// Calls `operator+` or the like, if an operand is an object and the C++ defines one for it.
    pub fn overloaded(
        &mut self,
        operator: &str,
        operands: &[ExprValue],
    ) -> Outcome<Option<ExprValue>> {
        if !operands.iter().take(2).any(ExprValue::is_object) {
            return Ok(None);
        }
        let name = TypeName::named(&format!("operator{operator}")).path;
        if let Some(val) = self.own_method(&operands[0].get(), &name.name, &[], &operands[1..])? {
            return Ok(Some(val.into()));
        }
        let all = self.program.code.index.named(&name.name);
        let free: Vec<_> = all.filter(|it| self.is_free_operator(it, operands)).collect();
        let Some(function) = self.choose(&free, &[], operands)? else { return Ok(None) };
        self.call_declared(function, Val::Void, &[], operands).map(|val| Some(val.into()))
    }

    /// What an object's conversion operator makes of it.
    pub(super) fn unwrapped(&mut self, object: Rc<Object>, is_condition: bool) -> Outcome {
        let names = if is_condition {
            ["operator bool", "operator T"]
        } else {
            ["operator T", "operator bool"]
        };
        let this = Val::Object(object.clone());
        for name in names {
            match self.own_method(&this, &name.into(), &[], &[])?.map(Val::decayed) {
                Some(Val::Object(_)) | None => {}
                Some(val) => return Ok(val),
            }
        }
        Ok(Val::Unknown(self.stop(format!("no conversion of a `{}` is known", object.class))))
    }
}
