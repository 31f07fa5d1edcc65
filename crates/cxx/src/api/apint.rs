//! `APInt`, up to 128 bits.

use super::{Call, Modelled};
use crate::eval::value::{Operand, Outcome, Val, because};
use crate::integer::compares;
use crate::known::low_bits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ApInt {
    pub width: u32,
    pub bits: u128,
}

impl ApInt {
    pub fn new(width: u32, bits: u128) -> Outcome<ApInt> {
        match width {
            1..=128 => Ok(ApInt { width, bits: bits & low_bits(width) }),
            _ => Err(because(format!("an `APInt` of {width} bits is not modelled"))),
        }
    }

    pub fn with(self, bits: u128) -> ApInt {
        ApInt { bits: bits & low_bits(self.width), ..self }
    }

    pub fn signed(self) -> i128 {
        (self.bits as i128) << (128 - self.width) >> (128 - self.width)
    }

    pub fn bit(self, at: u32) -> bool {
        self.shift_right(at).bits & 1 == 1
    }

    pub fn leading_zeros(self) -> u32 {
        self.bits.leading_zeros() - (128 - self.width)
    }

    pub fn trailing_zeros(self) -> u32 {
        self.bits.trailing_zeros().min(self.width)
    }

    fn sign_bits(self) -> u32 {
        self.leading_zeros().max(self.with(!self.bits).leading_zeros())
    }

    fn active_bits(self) -> u32 {
        self.width - self.leading_zeros()
    }

    fn shift_left(self, by: u32) -> ApInt {
        self.with(self.bits.checked_shl(by).unwrap_or(0))
    }

    fn shift_right(self, by: u32) -> ApInt {
        self.with(self.bits.checked_shr(by).unwrap_or(0))
    }

    fn rotate_left(self, by: u32) -> ApInt {
        let by = by % self.width;
        self.with(self.shift_left(by).bits | self.shift_right(self.width - by).bits)
    }

    /// One unbroken run of ones.
    pub fn is_shifted_mask(self) -> bool {
        let run = self.shift_right(self.trailing_zeros()).bits;
        run != 0 && run & run.wrapping_add(1) == 0
    }

    /// The other operand, which is an `APInt` or a `uint64_t`.
    fn unsigned_of(other: &Val) -> Outcome<u128> {
        other.apint().map(|other| other.bits).or_else(|_| Ok((other.number()? as u64).into()))
    }

    fn signed_of(other: &Val) -> Outcome<i128> {
        other.apint().map(ApInt::signed).or_else(|_| Ok((other.number()? as i64).into()))
    }

    pub fn binary(self, operator: &str, other: &Val) -> Outcome {
        let (a, b) = (self.bits, Self::unsigned_of(other)?);
        let bits = match operator {
            "+" => a.wrapping_add(b),
            "-" => a.wrapping_sub(b),
            "*" => a.wrapping_mul(b),
            "&" => a & b,
            "|" => a | b,
            "^" => a ^ b,
            "<<" => self.shift_left(b.min(128) as u32).bits,
            _ => {
                return compares(operator, a.cmp(&b))
                    .map(Val::from)
                    .ok_or_else(|| other.not_a("an integer"));
            }
        };
        Ok(self.with(bits).into())
    }

    pub fn method(self, receiver: &Operand, call: &Call<'_>) -> Modelled {
        if let Some(changed) = self.changed(call)? {
            receiver.place()?.set(changed.into());
            return Ok(Some(Val::Void));
        }
        match call.arguments {
            [] => self.property(call.name),
            [other] => self.with_one(call.name, other),
            [first, second] => self.with_two(call, first, second),
            _ => Ok(None),
        }
    }

    /// What a method that changes the number makes of it.
    fn changed(self, call: &Call<'_>) -> Outcome<Option<ApInt>> {
        let (bits, width) = (self.bits, self.width);
        let bit = |at: &Val| {
            Ok::<_, crate::eval::value::Why>(self.with(1).shift_left(at.unsigned()?).bits)
        };
        Ok(Some(self.with(match call.parts() {
            ("setAllBits", []) => u128::MAX,
            ("clearAllBits", []) => 0,
            ("flipAllBits", []) => !bits,
            ("negate", []) => bits.wrapping_neg(),
            ("setSignBit", []) => bits | 1 << (width - 1),
            ("clearSignBit", []) => bits & low_bits(width - 1),
            ("setBit", [at]) => bits | bit(at)?,
            ("clearBit", [at]) => bits & !bit(at)?,
            ("setLowBits", [count]) => bits | low_bits(count.unsigned()?),
            ("clearLowBits", [count]) => bits & !low_bits(count.unsigned()?),
            ("setHighBits", [count]) => bits | !low_bits(width.saturating_sub(count.unsigned()?)),
            ("clearHighBits", [count]) => bits & low_bits(width.saturating_sub(count.unsigned()?)),
            ("setBitsFrom", [low]) => bits | !low_bits(low.unsigned()?),
            ("setBits", [low, high]) => {
                bits | low_bits(high.unsigned()?) & !low_bits(low.unsigned()?)
            }
            ("lshrInPlace", [by]) => self.shift_right(by.unsigned()?).bits,
            ("ashrInPlace", [by]) => (self.signed() >> by.unsigned()?.min(127)) as u128,
            _ => return Ok(None),
        })))
    }

    fn property(self, name: &str) -> Modelled {
        let (bits, width, inverse) = (self.bits, self.width, self.with(!self.bits));
        let too_wide = |_| because("the number does not fit in 64 bits");
        Ok(Some(match name {
            "getZExtValue" => u64::try_from(bits).map_err(too_wide)?.into(),
            "getSExtValue" => i64::try_from(self.signed()).map_err(too_wide)?.into(),
            "tryZExtValue" => Val::optional(u64::try_from(bits).ok()),
            "trySExtValue" => Val::optional(i64::try_from(self.signed()).ok()),
            "getLimitedValue" => u64::try_from(bits).unwrap_or(u64::MAX).into(),
            "getBitWidth" => width.into(),
            "isZero" | "isNullValue" | "isMinValue" => (bits == 0).into(),
            "getBoolValue" => (bits != 0).into(),
            "isOne" | "isOneValue" => (bits == 1).into(),
            "isAllOnes" | "isAllOnesValue" | "isMaxValue" | "isMinusOne" => {
                (inverse.bits == 0).into()
            }
            "isNegative" | "isSignBitSet" => (self.signed() < 0).into(),
            "isNonNegative" | "isSignBitClear" => (self.signed() >= 0).into(),
            "isStrictlyPositive" => (self.signed() > 0).into(),
            "isNonPositive" => (self.signed() <= 0).into(),
            "isMinSignedValue" | "isSignMask" => (bits == 1 << (width - 1)).into(),
            "isMaxSignedValue" => (bits == low_bits(width - 1)).into(),
            "isPowerOf2" => bits.is_power_of_two().into(),
            "isNegatedPowerOf2" => (self.signed() < 0 && self.is_shifted_mask()).into(),
            "isMask" => (self.is_shifted_mask() && self.bit(0)).into(),
            "isShiftedMask" => self.is_shifted_mask().into(),
            "getActiveBits" => self.active_bits().into(),
            "getNumSignBits" => self.sign_bits().into(),
            "getSignificantBits" | "getMinSignedBits" => (width - self.sign_bits() + 1).into(),
            "countl_zero" | "countLeadingZeros" => self.leading_zeros().into(),
            "countl_one" | "countLeadingOnes" => inverse.leading_zeros().into(),
            "countr_zero" | "countTrailingZeros" => self.trailing_zeros().into(),
            "countr_one" | "countTrailingOnes" => inverse.trailing_zeros().into(),
            "popcount" | "countPopulation" => bits.count_ones().into(),
            "logBase2" => self.active_bits().wrapping_sub(1).into(),
            "ceilLogBase2" => self.with(bits.wrapping_sub(1)).active_bits().into(),
            "exactLogBase2" => if bits.is_power_of_two() { bits.ilog2() as i32 } else { -1 }.into(),
            "abs" => self.with(self.signed().unsigned_abs()).into(),
            "reverseBits" => self.with(bits.reverse_bits() >> (128 - width)).into(),
            "byteSwap" => self.with(bits.swap_bytes() >> (128 - width)).into(),
            _ => return Ok(None),
        }))
    }

    fn with_one(self, name: &str, other: &Val) -> Modelled {
        let (bits, width) = (self.bits, self.width);
        let (unsigned, signed) = (Self::unsigned_of(other), Self::signed_of(other));
        let count = unsigned.clone().map(|count| count.min(u32::MAX.into()) as u32);
        let by_zero = || because("it divides by zero");
        Ok(Some(match name {
            "isIntN" => (self.active_bits() <= count?).into(),
            "isSignedIntN" => (width - self.sign_bits() < count?).into(),
            "isMask" => (bits == low_bits(count?)).into(),
            "isOneBitSet" => (bits.is_power_of_two() && self.bit(count?)).into(),
            "isSplat" => (self.rotate_left(count?) == self).into(),
            "isSubsetOf" => (bits & !unsigned? == 0).into(),
            "intersects" => (bits & unsigned? != 0).into(),
            "getLimitedValue" => (bits.min(unsigned?) as u64).into(),
            "eq" => (bits == unsigned?).into(),
            "ne" => (bits != unsigned?).into(),
            "ult" => (bits < unsigned?).into(),
            "ule" => (bits <= unsigned?).into(),
            "ugt" => (bits > unsigned?).into(),
            "uge" => (bits >= unsigned?).into(),
            "slt" => (self.signed() < signed?).into(),
            "sle" => (self.signed() <= signed?).into(),
            "sgt" => (self.signed() > signed?).into(),
            "sge" => (self.signed() >= signed?).into(),
            "trunc" | "zext" | "zextOrTrunc" => ApInt::new(count?, bits)?.into(),
            "sext" | "sextOrTrunc" => ApInt::new(count?, self.signed() as u128)?.into(),
            "shl" => self.shift_left(count?).into(),
            "lshr" => self.shift_right(count?).into(),
            "ashr" => self.with((self.signed() >> count?.min(127)) as u128).into(),
            "rotl" => self.rotate_left(count?).into(),
            "rotr" => self.rotate_left(width - count? % width).into(),
            "getLoBits" => self.with(bits & low_bits(count?)).into(),
            "getHiBits" => self.shift_right(width.saturating_sub(count?)).into(),
            "udiv" => self.with(bits.checked_div(unsigned?).ok_or_else(by_zero)?).into(),
            "sdiv" => {
                self.with(self.signed().checked_div(signed?).ok_or_else(by_zero)? as u128).into()
            }
            "urem" | "srem" => {
                let rest = match name {
                    "urem" => bits.checked_rem(unsigned?),
                    _ => self.signed().checked_rem(signed?).map(|rest| rest as u128),
                };
                match (rest.ok_or_else(by_zero)?, other, name) {
                    (rest, Val::ApInt(_), _) => self.with(rest).into(),
                    (rest, _, "urem") => (rest as u64).into(),
                    (rest, ..) => (rest as i64).into(),
                }
            }
            "concat" => {
                let low = other.apint()?;
                let high = ApInt::new(width + low.width, bits)?.shift_left(low.width);
                high.with(high.bits | low.bits).into()
            }
            _ => return Ok(None),
        }))
    }

    fn with_two(self, call: &Call<'_>, first: &Val, second: &Val) -> Modelled {
        let field = || ApInt::new(first.unsigned()?, self.shift_right(second.unsigned()?).bits);
        Ok(Some(match call.name {
            "extractBits" => field()?.into(),
            "extractBitsAsZExtValue" => (field()?.bits as u64).into(),
            "isShiftedMask" => self.describe_mask(call, 0)?,
            _ => return Ok(None),
        }))
    }

    /// Whether it is one run of ones. If so, the arguments from `at` get its place and its length.
    pub fn describe_mask(self, call: &Call<'_>, at: usize) -> Outcome {
        if self.is_shifted_mask() {
            call.set(at, self.trailing_zeros())?;
            call.set(at + 1, self.bits.count_ones())?;
        }
        Ok(self.is_shifted_mask().into())
    }
}

pub(super) fn function(call: &Call<'_>) -> Modelled {
    let ("APInt", [width, rest @ ..]) = (call.owner, call.arguments) else { return Ok(None) };
    if let ("isSameValue", [other]) = (call.name, rest) {
        return Ok(Some((width.apint()?.bits == other.apint()?.bits).into()));
    }
    let zero = ApInt::new(width.unsigned()?, 0)?;
    let width = zero.width;
    let bits = match (call.name, rest) {
        ("getZero" | "getMinValue" | "getNullValue", []) => 0,
        ("getAllOnes" | "getMaxValue" | "getAllOnesValue", []) => u128::MAX,
        ("getSignMask" | "getSignedMinValue", []) => 1 << (width - 1),
        ("getSignedMaxValue", []) => low_bits(width - 1),
        ("getOneBitSet", [at]) => zero.with(1).shift_left(at.unsigned()?).bits,
        ("getLowBitsSet", [count]) => low_bits(count.unsigned()?),
        ("getHighBitsSet", [count]) => !low_bits(width.saturating_sub(count.unsigned()?)),
        ("getBitsSetFrom", [low]) => !low_bits(low.unsigned()?),
        ("getBitsSet", [low, high]) => low_bits(high.unsigned()?) & !low_bits(low.unsigned()?),
        ("getSplat", [unit]) => {
            let unit = unit.apint()?;
            (0..width).step_by(unit.width as usize).fold(0, |bits, at| bits | unit.bits << at)
        }
        _ => return Ok(None),
    };
    Ok(Some(zero.with(bits).into()))
}
