//! Operators on values of every kind.

use std::cmp::Ordering;
use std::rc::Rc;

use isel_dag::ApInt;

use super::float::widened;
use super::{
    Cell, Family, Formulas, NodePart, Object, Outcome, Symbol, Val, because, checked_length,
};
use crate::integer::{IntType, compares};

impl Val {
    /// Its value as a condition, if it has one that is known.
    pub fn truth(&self) -> Option<bool> {
        Some(match self {
            Val::Int(int) => int.value != 0,
            Val::Double(value) => *value != 0.0,
            Val::Single(value) => *value != 0.0,
            Val::Null => false,
            Val::Value(value) => value.is_some(),
            Val::Optional(inner) => inner.is_some(),
            Val::Symbol(symbol) if differs_from(symbol, 0) => true,
            Val::Node(_)
            | Val::NodePart(..)
            | Val::Singleton(_)
            | Val::Record(_)
            | Val::Access(_)
            | Val::List(_)
            | Val::Iterator(..)
            | Val::Pointer(_) => true,
            Val::Mir(_) | Val::Text(_) | Val::Lambda(_) | Val::Scalable(_) => true,
            _ => return None,
        })
    }
}

pub(crate) fn unary(operator: &str, val: &Val) -> Outcome {
    Ok(match (operator, val) {
        (_, Val::Symbolic(symbolic)) => symbolic.formulas.unary(operator, val)?,
        ("!", Val::ApInt(value)) => (value.bits == 0).into(),
        ("!", _) => (!val.truth().ok_or_else(|| val.not_a("a condition"))?).into(),
        ("-", Val::Double(value)) => Val::Double(-value),
        ("-", Val::Single(value)) => Val::Single(-value),
        ("+", Val::Double(_) | Val::Single(_)) => val.clone(),
        ("-", Val::ApInt(value)) => value.with(value.bits.wrapping_neg()).into(),
        ("~", Val::ApInt(value)) => value.with(!value.bits).into(),
        _ => {
            let int = val.int()?;
            Val::Int(int.ty.promoted().of(match operator {
                "-" => -int.value,
                "~" => !int.value,
                _ => int.value,
            }))
        }
    })
}

pub(crate) fn binary(operator: &str, left: &Val, right: &Val) -> Outcome {
    let undefined = || because(format!("`{operator}` has no defined result for these values"));
    Ok(match (left, right) {
        (Val::Unknown(why), _) | (_, Val::Unknown(why)) => return Err(why.clone()),
        (Val::Int(a), Val::Int(b)) => Val::Int(a.binary(operator, *b).ok_or_else(undefined)?),
        _ if let Some(formulas) = Formulas::among([left, right]) => {
            formulas.binary(operator, left, right)?
        }
        (Val::ApInt(a), b @ (Val::Int(_) | Val::ApInt(_))) => apint_binary(*a, operator, b)?,
        (Val::Int(a), Val::ApInt(b)) if !matches!(operator, "==" | "!=") => {
            apint_binary(b.with((a.value as u64).into()), operator, right)?
        }
        (Val::Int(_), Val::ApInt(b)) => apint_binary(*b, operator, left)?,
        (Val::Single(_) | Val::Int(_), Val::Single(_) | Val::Int(_)) => {
            // A double has room for the exact result, or enough of it that rounding twice is harmless.
            match real(operator, single(left)?.into(), single(right)?.into())
                .ok_or_else(undefined)?
            {
                Val::Double(result) => Val::Single(result as f32),
                comparison => comparison,
            }
        }
        (
            Val::Double(_) | Val::Single(_) | Val::Int(_),
            Val::Double(_) | Val::Single(_) | Val::Int(_),
        ) => real(operator, left.double()?, right.double()?).ok_or_else(undefined)?,
        (Val::ApFloat(a), Val::ApFloat(b)) => {
            let order = widened(**a)?.partial_cmp(&widened(**b)?);
            compares(operator, Ordering::Equal)
                .ok_or_else(|| because("arithmetic on an `APFloat` is not modelled"))?;
            order.map_or(operator == "!=", |order| compares(operator, order) == Some(true)).into()
        }
        (Val::Flags(a), Val::Flags(b)) => match operator {
            "|" => Val::Flags(*a | *b),
            "&" => Val::Flags(a.without(a.without(*b))),
            _ => compares(operator, u8::from(a != b).cmp(&0)).ok_or_else(undefined)?.into(),
        },
        (Val::Scalable(least), Val::Int(by)) | (Val::Int(by), Val::Scalable(least))
            if operator == "*" =>
        {
            Val::Scalable(least.wrapping_mul(by.value as u64))
        }
        (Val::List(list), Val::Int(_)) if operator == "+" => {
            binary(operator, &Val::Iterator(list.clone(), 0), right)?
        }
        (Val::Object(a), Val::Object(b)) if a.is_tuple() && b.is_tuple() => {
            let values = |it: &Object| it.parts().iter().map(Cell::get).collect::<Vec<_>>();
            in_dictionary_order(operator, &values(a), &values(b))?
        }
        (Val::List(a), Val::List(b)) => in_dictionary_order(operator, &a.values(), &b.values())?,
        (Val::Text(a), Val::Text(_) | Val::Int(_)) if operator == "+" => {
            let b = right
                .text()
                .map(str::to_owned)
                .or_else(|_| right.number().map(|c| char::from(c as u8).into()))?;
            checked_length((a.len() + b.len()) as i128)?;
            Val::Text([&**a, &b].concat().into())
        }
        (Val::Iterator(list, at), Val::Int(by)) if matches!(operator, "+" | "-") => {
            let by = if operator == "+" { by.value } else { -by.value };
            Val::Iterator(list.clone(), usize::try_from(*at as i128 + by).map_err(|_| undefined())?)
        }
        (Val::Iterator(_, a), Val::Iterator(_, b)) => {
            binary(operator, &(*a as i64).into(), &(*b as i64).into())?
        }
        (Val::Optional(Some(a)), Val::Int(_)) => binary(operator, a, right)?,
        _ if operator == "==" || operator == "!=" => {
            (equal(left, right)? == (operator == "==")).into()
        }
        (Val::Int(_), other) | (other, _) => return Err(other.not_a("a number")),
    })
}

/// A number as a `float` holds it.
pub(crate) fn single(val: &Val) -> Outcome<f32> {
    Ok(if let Val::Int(int) = val { int.value as f32 } else { val.double()? as f32 })
}

fn in_dictionary_order(operator: &str, left: &[Val], right: &[Val]) -> Outcome {
    for (a, b) in left.iter().zip(right) {
        if matches!(a, Val::List(_) | Val::Object(_)) {
            return Err(because("comparing these values is not modelled"));
        } else if binary("!=", a, b)?.number()? != 0 {
            return binary(operator, a, b);
        }
    }
    binary(operator, &left.len().into(), &right.len().into())
}

fn real(operator: &str, a: f64, b: f64) -> Option<Val> {
    Some(match operator {
        "+" => Val::Double(a + b),
        "-" => Val::Double(a - b),
        "*" => Val::Double(a * b),
        "/" => Val::Double(a / b),
        _ => a
            .partial_cmp(&b)
            .map_or(Some(operator == "!="), |order| compares(operator, order))?
            .into(),
    })
}

fn equal(left: &Val, right: &Val) -> Outcome<bool> {
    Ok(match (left, right) {
        (Val::Symbol(a), Val::Symbol(b)) => a == b,
        (Val::Symbol(symbol), Val::Int(int)) | (Val::Int(int), Val::Symbol(symbol)) => {
            return differs_from(symbol, int.value)
                .then_some(false)
                .ok_or_else(|| Val::Symbol(symbol.clone()).not_a(""));
        }
        (Val::Type(a), Val::Type(b)) => a == b,
        (Val::Value(a), Val::Value(b)) => a == b,
        (Val::Node(a), Val::Node(b)) => a == b,
        (Val::Mir(a), Val::Mir(b)) => a == b,
        (Val::Text(a), Val::Text(b)) => a == b,
        (Val::Record(a), Val::Record(b)) => a == b,
        (Val::Scalable(a), Val::Scalable(b)) => a == b,
        (Val::Scalable(_), Val::Int(_)) | (Val::Int(_), Val::Scalable(_)) => false,
        (Val::Pointer(a), Val::Pointer(b)) => match (a.get(), b.get()) {
            (Val::Object(a), Val::Object(b)) => Rc::ptr_eq(&a, &b),
            _ => a.is(b),
        },
        (Val::Position(a), Val::Position(b)) => a == b,
        (Val::Iterator(list, at), Val::Position(None)) => *at == list.len(),
        (Val::Singleton(a), Val::Singleton(b)) => a == b,
        (Val::NodePart(NodePart::Referent(a), _), Val::NodePart(NodePart::Referent(b), _)) => {
            a == b
        }
        (Val::Null, other) | (other, Val::Null) => {
            !other.truth().ok_or_else(|| other.not_a("a pointer"))?
        }
        (Val::Optional(Some(a)), Val::Optional(Some(b))) => {
            binary("==", a, b)?.int()? == IntType::BOOL.of(1)
        }
        (Val::Optional(Some(a)), b) | (b, Val::Optional(Some(a)))
            if !matches!(b, Val::Optional(_)) =>
        {
            binary("==", a, b)?.number()? != 0
        }
        (Val::Optional(None), other) | (other, Val::Optional(None)) => {
            matches!(other, Val::Optional(None))
        }
        _ => return Err(because("comparing these values is not modelled")),
    })
}

/// Code writes 0, or all ones, for "no opcode" and "no register".
pub(crate) fn differs_from(symbol: &Symbol, number: i128) -> bool {
    !matches!(symbol.family, Family::Other | Family::Class | Family::Feature) && number == 0
        || symbol.family != Family::Other && number as u32 == u32::MAX
}

fn apint_binary(this: ApInt, operator: &str, other: &Val) -> Outcome {
    let (a, b) = (this.bits, other.as_unsigned()?);
    let bits = match operator {
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "&" => a & b,
        "|" => a | b,
        "^" => a ^ b,
        "<<" => this.shl(b.min(128) as u32).bits,
        _ => {
            return compares(operator, a.cmp(&b))
                .map(Val::from)
                .ok_or_else(|| other.not_a("an integer"));
        }
    };
    Ok(this.with(bits).into())
}
