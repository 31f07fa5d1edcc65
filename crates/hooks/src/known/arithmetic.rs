//! The operations of `KnownBits` that reason from the least and the greatest value that a number can have.
//!
//! If every possible result lies in `0b1101_0000..=0b1101_1011`, its top four bits are known. A test
//! holds each of these to LLVM's own, on seeded inputs.

use isel_dag::{Isd, low_bits, sign_extend};

use super::KnownBits;

/// What the flags of an operation promise.
#[derive(Clone, Copy, Default)]
pub struct Promises {
    /// `nuw`.
    pub no_unsigned_wrap: bool,
    /// `nsw`.
    pub no_signed_wrap: bool,
    /// `exact`.
    pub is_exact: bool,
}

impl KnownBits {
    /// One of the operations that take two numbers. `None` if it is not modelled.
    pub fn of_operation(opcode: Isd, a: Self, b: Self, promises: Promises) -> Option<Self> {
        let is_shift = matches!(opcode, Isd::SHL | Isd::SRL | Isd::SRA);
        if a.width != b.width && !is_shift || a.width == 0 {
            return None;
        }
        let high_half = |extend: fn(Self, u32) -> Self| {
            let wide = extend(a, 2 * a.width).mul(extend(b, 2 * a.width));
            wide.shift_right(a.width, false).resize(a.width)
        };
        let known = match opcode {
            Isd::AND => return Some(a.and(b)),
            Isd::OR => return Some(a.or(b)),
            Isd::XOR => a.xor(b),
            Isd::ADD | Isd::SUB => a.sum(b, opcode == Isd::SUB, promises),
            Isd::MUL => a.mul(b),
            Isd::MULHU if a.width <= 64 => high_half(Self::zero_extend),
            Isd::MULHS if a.width <= 64 => high_half(Self::sign_extend),
            Isd::SHL | Isd::SRL | Isd::SRA => a.shifted(opcode, b, promises),
            Isd::UMAX => a.greater(b),
            Isd::UMIN => a.inverted().greater(b.inverted()).inverted(),
            Isd::SMAX => a.biased().greater(b.biased()).biased(),
            Isd::SMIN => a.biased().inverted().greater(b.biased().inverted()).inverted().biased(),
            Isd::UDIV if !promises.is_exact => {
                let greatest = if b.max() == 0 { 0 } else { a.max() / b.one.max(1) };
                Self::between(a.width, 0, greatest)
            }
            Isd::UREM => a.remainder(b),
            _ => return None,
        };
        Some(known.complete_if(a.is_complete() && b.is_complete()))
    }

    /// The high bits that all the numbers from `least` to `greatest` share.
    fn between(width: u32, least: u128, greatest: u128) -> Self {
        let shared = !low_bits(128 - ((least ^ greatest) & low_bits(width)).leading_zeros());
        Self::new(width, shared & !least, shared & least)
    }

    /// With the sign bit flipped, so that signed numbers are in unsigned order.
    fn biased(self) -> Self {
        let flipped = (self.zero | self.one) & self.sign_bit();
        Self { zero: self.zero ^ flipped, one: self.one ^ flipped, ..self }
    }

    fn signed_range(self) -> [i128; 2] {
        let biased = self.biased();
        [biased.one, biased.max()].map(|bits| sign_extend(bits ^ self.sign_bit(), self.width))
    }

    /// A result that cannot be is poison, which LLVM takes for zero.
    fn or_poison(self) -> Self {
        if self.zero & self.one == 0 { self } else { Self::exactly(self.width, 0) }
    }

    fn sum(self, other: Self, subtracts: bool, promises: Promises) -> Self {
        let (width, top) = (self.width, self.all());
        let mut known = if subtracts { self.sub(other) } else { self.add(other, false) };
        if promises.no_unsigned_wrap {
            let (least, greatest) = match subtracts {
                true => (0, self.max().saturating_sub(other.one)),
                false => (self.one.saturating_add(other.one).min(top), top),
            };
            known = known.both(Self::between(width, least, greatest));
            // With neither kind of wrapping, the bits below the sign carry nothing into it.
            if promises.no_signed_wrap {
                known = known.both(Self::between(width - 1, least, greatest).resize(width));
            }
        }
        if promises.no_signed_wrap {
            let ([a, b], [c, d], largest) =
                (self.signed_range(), other.signed_range(), (top >> 1) as i128);
            let ends = match subtracts {
                true => [a.saturating_sub(d), b.saturating_sub(c)],
                false => [a.saturating_add(c), b.saturating_add(d)],
            };
            match ends.map(|it| it.clamp(!largest, largest)) {
                [least, _] if least >= 0 => {
                    known = known.both(Self::between(width, least as u128, largest as u128))
                }
                [_, greatest] if greatest < 0 => {
                    known = known.both(Self::between(width, !largest as u128, greatest as u128))
                }
                _ => {}
            }
        }
        known.or_poison()
    }

    /// What holds for every amount that the shift could be by, and keep its promises.
    fn shifted(self, opcode: Isd, amount: Self, promises: Promises) -> Self {
        let Promises { no_unsigned_wrap, no_signed_wrap, is_exact } = promises;
        let (width, nothing) = (self.width, Self::nothing(self.width));
        let by_one_amount = |by: u32| {
            if opcode != Isd::SHL {
                let loses_ones = is_exact && self.one & low_bits(by) != 0;
                return (!loses_ones).then(|| self.shift_right(by, opcode == Isd::SRA));
            }
            // With `nsw`, what is shifted out and the new sign are all the same.
            let (lost, with_sign) = (!low_bits(width - by), !low_bits(width - by - 1));
            let has_zero = self.zero & with_sign != 0 || no_unsigned_wrap && by > 0;
            let sign = match (has_zero, self.one & with_sign != 0) {
                _ if no_unsigned_wrap && self.one & lost != 0 => return None,
                _ if !no_signed_wrap => nothing,
                (true, true) => return None,
                (zero, one) => Self::new(
                    width,
                    u128::from(zero) << (width - 1),
                    u128::from(one) << (width - 1),
                ),
            };
            Some(self.shift_left(by).both(sign))
        };
        let is_possible =
            |by: &u32| u128::from(*by) & amount.zero == 0 && amount.one & !u128::from(*by) == 0;
        let all: Vec<_> = (0..width).filter(is_possible).map(by_one_amount).collect();
        // Where an amount would give poison, what LLVM makes of that follows no simple rule.
        let has_poison = all.is_empty() || all.contains(&None);
        match all.into_iter().flatten().reduce(Self::either) {
            Some(known) if !has_poison => known,
            _ => Self::undetermined(width),
        }
    }

    /// `umax`. Whichever is chosen is at least the least of the other.
    fn greater(self, other: Self) -> Self {
        let at_least = |known: Self, floor: u128| {
            let matched = Self::new(known.width, known.zero | floor, 0).leading_zeros();
            Self { one: known.one | floor & !low_bits(known.width - matched), ..known }
        };
        match (self.one >= other.max(), other.one >= self.max()) {
            (true, _) => self,
            (_, true) => other,
            _ => at_least(self, other.one).either(at_least(other, self.one)),
        }
    }

    /// It is no greater than either, and a multiple of `2^n` leaves the `n` lowest bits as they are.
    fn remainder(self, by: Self) -> Self {
        let kept = low_bits(if by.max() == 0 { 0 } else { by.trailing_zeros() });
        let greatest = match by.constant() {
            Some(power) if power.is_power_of_two() => power - 1,
            _ => self.max().min(by.max()),
        };
        Self::between(self.width, 0, greatest).both(self.map(self.width, |bits| bits & kept))
    }
}
