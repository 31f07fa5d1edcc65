//! Numbers that depend on a constant whose value is left open, and C++'s operators on them.
//!
//! Each operator mirrors the one in [`operators`](super::operators). A result that turns out not to
//! depend on the constant is an ordinary value again.

use std::rc::Rc;

use isel_term::{Op, Term, Terms};

use super::{Outcome, Val, ap_int, because};
use crate::integer::IntType;

/// What the bits of a [`Symbolic`] are, to C++.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Int(IntType),
    ApInt,
    /// The `SDValue` of a new constant.
    Node,
}

/// A value as a formula.
#[derive(Clone)]
pub(crate) struct Symbolic {
    pub formulas: Formulas,
    pub term: Term,
    pub kind: Kind,
}

/// The terms of one question.
#[derive(Clone, Default)]
pub(crate) struct Formulas(Rc<Terms>);

impl std::ops::Deref for Formulas {
    type Target = Terms;

    fn deref(&self) -> &Terms {
        &self.0
    }
}

impl Val {
    /// What kind of number this is, whether or not its value is open.
    pub fn kind(&self) -> Option<Kind> {
        match self {
            Val::Int(int) => Some(Kind::Int(int.ty)),
            Val::ApInt(_) => Some(Kind::ApInt),
            Val::Symbolic(symbolic) => Some(symbolic.kind),
            _ => None,
        }
    }
}

impl Formulas {
    /// Those of the first of `values` that is symbolic.
    pub fn among<'v>(values: impl IntoIterator<Item = &'v Val>) -> Option<&'v Formulas> {
        values.into_iter().find_map(|val| match val {
            Val::Symbolic(symbolic) => Some(&symbolic.formulas),
            _ => None,
        })
    }

    pub fn val(&self, term: Term, kind: Kind) -> Val {
        match (self.known(term), kind) {
            (Some(bits), Kind::Int(ty)) => Val::Int(ty.of(bits as i128)),
            (Some(bits), Kind::ApInt) => {
                ap_int(term.width, bits).map_or_else(Val::Unknown, Val::ApInt)
            }
            _ => Val::Symbolic(Symbolic { formulas: self.clone(), term, kind }),
        }
    }

    /// `term`, cut or extended with zeros, as an integer of type `ty`.
    pub fn integer(&self, term: Term, ty: IntType) -> Val {
        self.val(self.zext(term, ty.width.into()), Kind::Int(ty))
    }

    pub fn boolean(&self, term: Term) -> Val {
        self.integer(term, IntType::BOOL)
    }

    /// The bits of a number of any kind.
    pub fn bits(&self, val: &Val) -> Outcome<Term> {
        match val {
            Val::Int(int) => Ok(self.constant(int.ty.width.into(), int.value as u128)),
            Val::ApInt(value) => Ok(self.constant(value.width, value.bits)),
            // A member of the selector can keep a value from an earlier question.
            Val::Symbolic(it) if Rc::ptr_eq(&it.formulas.0, &self.0) => Ok(it.term),
            other => Err(other.not_a("a number")),
        }
    }

    /// An integer, converted to `to`.
    pub fn converted(&self, val: &Val, to: IntType) -> Outcome<Term> {
        let (from, bits) = (val.int_type()?, self.bits(val)?);
        Ok(match to {
            IntType::BOOL => self.is_nonzero(bits),
            _ if from.signed => self.sext(bits, to.width.into()),
            _ => self.zext(bits, to.width.into()),
        })
    }

    /// An `APInt`, or an integer as a parameter of 64 bits receives it.
    pub fn wide(&self, val: &Val) -> Outcome<Term> {
        match val.kind() {
            Some(Kind::ApInt) => self.bits(val),
            _ => self.converted(val, IntType::U64),
        }
    }

    /// An unsigned `count` in `width` bits. One too large for them still shifts everything out.
    pub fn amount(&self, count: Term, width: u32) -> Term {
        let cut = self.zext(count, width);
        self.select(self.eq(self.zext(cut, count.width), count), cut, self.like(cut, -1))
    }

    /// `value` where C++ defines it. Elsewhere nothing is known of it, so no proof can rest on it.
    pub fn defined_if(&self, is_defined: Term, value: Term, operands: &[Term]) -> Term {
        self.select(is_defined, value, self.unknown("undefined", value.width, operands))
    }

    /// `None` if `operator` is no comparison. The narrower operand is extended.
    pub fn compare(&self, operator: &str, a: Term, b: Term, signed: bool) -> Option<Term> {
        let (extend, less): (fn(&Terms, Term, u32) -> Term, _) =
            if signed { (Terms::sext, Op::SLt) } else { (Terms::zext, Op::ULt) };
        let [a, b] = [a, b].map(|term| extend(self, term, a.width.max(b.width)));
        Some(match operator {
            "==" | "eq" => self.eq(a, b),
            "!=" | "ne" => self.ne(a, b),
            "<" | "lt" => self.make(less, 1, &[a, b]),
            ">" | "gt" => self.make(less, 1, &[b, a]),
            "<=" | "le" => self.not(self.make(less, 1, &[b, a])),
            ">=" | "ge" => self.not(self.make(less, 1, &[a, b])),
            _ => return None,
        })
    }

    pub fn unary(&self, operator: &str, val: &Val) -> Outcome {
        let (bits, kind) = match val.kind() {
            Some(Kind::ApInt) => (self.bits(val)?, Kind::ApInt),
            _ => {
                let ty = val.int_type()?.promoted();
                (self.converted(val, ty)?, Kind::Int(ty))
            }
        };
        Ok(match operator {
            "!" => self.boolean(self.is(bits, 0)),
            "-" => self.val(self.neg(bits), kind),
            "~" => self.val(self.not(bits), kind),
            _ => self.val(bits, kind),
        })
    }

    pub fn binary(&self, operator: &str, left: &Val, right: &Val) -> Outcome {
        let is_shift = matches!(operator, "<<" | ">>");
        let (a, b, kind) = match (left.kind(), right.kind()) {
            (Some(Kind::ApInt), _) => (self.bits(left)?, self.wide(right)?, Kind::ApInt),
            (_, Some(Kind::ApInt)) => {
                let (a, b) = (self.wide(left)?, self.bits(right)?);
                let is_equality = matches!(operator, "==" | "!=");
                (if is_equality { a } else { self.zext(a, b.width) }, b, Kind::ApInt)
            }
            _ => {
                let (a, b) = (left.int_type()?, right.int_type()?);
                let ty = if is_shift { a.promoted() } else { a.common(b) };
                let b = self.converted(right, if is_shift { b.promoted() } else { ty })?;
                (self.converted(left, ty)?, b, Kind::Int(ty))
            }
        };
        let signed = matches!(kind, Kind::Int(ty) if ty.signed);
        if let Some(holds) = self.compare(operator, a, b, signed) {
            return Ok(self.boolean(holds));
        }
        let op = match (operator, kind) {
            ("+", _) => Op::Add,
            ("-", _) => Op::Sub,
            ("*", _) => Op::Mul,
            ("&", _) => Op::And,
            ("|", _) => Op::Or,
            ("^", _) => Op::Xor,
            ("<<", _) => Op::Shl,
            (">>", Kind::Int(_)) => [Op::LShr, Op::AShr][usize::from(signed)],
            ("/", Kind::Int(_)) => [Op::UDiv, Op::SDiv][usize::from(signed)],
            ("%", Kind::Int(_)) => [Op::URem, Op::SRem][usize::from(signed)],
            _ => return Err(because(format!("`{operator}` has no formula for these values"))),
        };
        let result = match is_shift {
            true => self.shift(op, a, b),
            false => self.make(op, a.width, &[a, self.zext(b, a.width)]),
        };
        let is_defined = match operator {
            "/" | "%" => self.is_nonzero(b),
            _ if is_shift && kind != Kind::ApInt => self.ult(b, self.like(b, a.width.into())),
            _ => self.truth(true),
        };
        Ok(self.val(self.defined_if(is_defined, result, &[a, b, result]), kind))
    }

    /// Shifts by known amounts are added up, so that `while (x) x >>= 1;` is seen to end.
    pub fn shift(&self, op: Op, a: Term, by: Term) -> Term {
        let (by, inner) = (self.amount(by, a.width), self.operands(a));
        let before = (self.op(a) == op && op != Op::AShr).then(|| self.known(inner[1])).flatten();
        match before.zip(self.known(by)).map(|(before, now)| before.saturating_add(now)) {
            Some(total) if total >= a.width.into() => self.like(a, 0),
            Some(total) => self.make(op, a.width, &[inner[0], self.constant(a.width, total)]),
            None => self.make(op, a.width, &[a, by]),
        }
    }
}
