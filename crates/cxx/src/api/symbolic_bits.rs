//! The formulas that `APInt` and `MathExtras.h` have in common. A count is 32 bits wide.

use isel_term::{Op, Term};

use crate::value::Formulas;

impl Formulas {
    fn count(&self, op: Op, x: Term) -> Term {
        self.zext(self.make(op, x.width, &[x]), 32)
    }

    pub(super) fn leading_zeros(&self, x: Term) -> Term {
        self.count(Op::LeadingZeros, x)
    }

    pub(super) fn trailing_zeros(&self, x: Term) -> Term {
        self.count(Op::TrailingZeros, x)
    }

    pub(super) fn population(&self, x: Term) -> Term {
        self.count(Op::Population, x)
    }

    pub(super) fn active_bits(&self, x: Term) -> Term {
        self.rest(x.width, self.leading_zeros(x))
    }

    pub(super) fn sign_bits(&self, x: Term) -> Term {
        self.leading_zeros(self.xor(x, self.sext(self.sign(x), x.width)))
    }

    pub(super) fn plus(&self, x: Term, number: i128) -> Term {
        self.add(x, self.like(x, number))
    }

    /// `width - count`, or 0 if that would be negative.
    pub(super) fn rest(&self, width: u32, count: Term) -> Term {
        let width = self.like(count, width.into());
        self.select(self.ult(width, count), self.like(count, 0), self.sub(width, count))
    }

    pub(super) fn one_bit(&self, width: u32, at: Term) -> Term {
        self.shift(Op::Shl, self.constant(width, 1), at)
    }

    pub(super) fn low_ones(&self, width: u32, count: Term) -> Term {
        self.plus(self.one_bit(width, count), -1)
    }

    pub(super) fn high_ones(&self, width: u32, count: Term) -> Term {
        self.not(self.low_ones(width, self.rest(width, count)))
    }

    pub(super) fn is_power_of_two(&self, x: Term) -> Term {
        self.and(self.is_nonzero(x), self.is(self.and(x, self.plus(x, -1)), 0))
    }

    pub(super) fn is_mask(&self, x: Term) -> Term {
        self.and(self.is_nonzero(x), self.is(self.and(x, self.plus(x, 1)), 0))
    }

    /// Adding the lowest bit that is set carries through its run, and through no other.
    pub(super) fn is_shifted_mask(&self, x: Term) -> Term {
        let carried = self.add(x, self.and(x, self.neg(x)));
        self.and(self.is_nonzero(x), self.is(self.and(x, carried), 0))
    }

    /// Whether `x` is a number of `width` bits. Only 0 is one of no bits.
    pub(super) fn fits(&self, x: Term, width: Term, signed: bool) -> Term {
        if !signed {
            return self.is(self.shift(Op::LShr, x, width), 0);
        }
        let above = self.shift(Op::AShr, x, self.plus(width, -1));
        let is_all_sign = self.or(self.is(above, 0), self.is(above, -1));
        self.select(self.is(width, 0), self.is(x, 0), is_all_sign)
    }

    pub(super) fn abs(&self, x: Term) -> Term {
        self.select(self.sign(x), self.neg(x), x)
    }

    pub(super) fn rotate(&self, x: Term, by: Term, is_left: bool) -> Term {
        let by = self.make(Op::URem, by.width, &[by, self.like(by, x.width.into())]);
        let back = self.rest(x.width, by);
        let (left, right) = if is_left { (by, back) } else { (back, by) };
        self.or(self.shift(Op::Shl, x, left), self.shift(Op::LShr, x, right))
    }

    /// `x` with its pieces of `unit` bits in the opposite order, if it is made of such.
    pub(super) fn reversed(&self, x: Term, unit: u32) -> Option<Term> {
        let pieces = (0..x.width / unit).map(|at| self.extract(x, at * unit, unit));
        pieces.reduce(|high, low| self.concat(high, low)).filter(|all| all.width == x.width)
    }
}
