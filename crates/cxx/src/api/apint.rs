//! The methods of `APInt`, by name. The arithmetic is that of [`ApInt`].

use isel_dag::{ApInt, low_bits};

use super::{Call, Modelled};
use crate::value::{ExprValue, Outcome, Val, Why, ap_int, because};

pub(super) fn method(this: ApInt, receiver: &ExprValue, call: &Call<'_>) -> Modelled {
    if let Some(changed) = changed(this, call)? {
        receiver.lvalue()?.set(changed.into());
        return Ok(Some(Val::Void));
    }
    match call.arguments {
        [] => property(this, call.name),
        [other] => with_one(this, call.name, other),
        [first, second] => with_two(this, call, first, second),
        _ => Ok(None),
    }
}

/// What a method that changes the number makes of it.
fn changed(this: ApInt, call: &Call<'_>) -> Outcome<Option<ApInt>> {
    let (bits, width) = (this.bits, this.width);
    let bit = |at: &Val| Ok::<_, Why>(this.with(1).shl(at.unsigned()?).bits);
    Ok(Some(this.with(match call.parts() {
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
        ("setBits", [low, high]) => bits | low_bits(high.unsigned()?) & !low_bits(low.unsigned()?),
        ("clearBits", [low, high]) => {
            bits & !(low_bits(high.unsigned()?) & !low_bits(low.unsigned()?))
        }
        ("flipBit", [at]) => bits ^ bit(at)?,
        ("setBitVal", [at, is_on]) => {
            if is_on.number()? != 0 {
                bits | bit(at)?
            } else {
                bits & !bit(at)?
            }
        }
        ("insertBits", [part, at, length @ ..]) => {
            let length =
                length.first().map_or_else(|| part.apint().map(|it| it.width), Val::unsigned)?;
            let place = this.with(low_bits(length)).shl(at.unsigned()?).bits;
            bits & !place | this.with(part.as_unsigned()?).shl(at.unsigned()?).bits & place
        }
        ("lshrInPlace", [by]) => this.lshr(by.unsigned()?).bits,
        ("ashrInPlace", [by]) => this.ashr(by.unsigned()?).bits,
        _ => return Ok(None),
    })))
}

fn property(this: ApInt, name: &str) -> Modelled {
    let (bits, width, inverse) = (this.bits, this.width, this.with(!this.bits));
    let too_wide = |_| because("the number does not fit in 64 bits");
    Ok(Some(match name {
        "getZExtValue" => u64::try_from(bits).map_err(too_wide)?.into(),
        "getSExtValue" => i64::try_from(this.signed()).map_err(too_wide)?.into(),
        "tryZExtValue" => Val::optional(u64::try_from(bits).ok()),
        "trySExtValue" => Val::optional(i64::try_from(this.signed()).ok()),
        "getLimitedValue" => u64::try_from(bits).unwrap_or(u64::MAX).into(),
        "getBitWidth" => width.into(),
        "isSingleWord" => (width <= 64).into(),
        "isZero" | "isNullValue" | "isMinValue" => (bits == 0).into(),
        "getBoolValue" => (bits != 0).into(),
        "isOne" | "isOneValue" => (bits == 1).into(),
        "isAllOnes" | "isAllOnesValue" | "isMaxValue" | "isMinusOne" => (inverse.bits == 0).into(),
        "isNegative" | "isSignBitSet" => (this.signed() < 0).into(),
        "isNonNegative" | "isSignBitClear" => (this.signed() >= 0).into(),
        "isStrictlyPositive" => (this.signed() > 0).into(),
        "isNonPositive" => (this.signed() <= 0).into(),
        "isMinSignedValue" | "isSignMask" => (bits == 1 << (width - 1)).into(),
        "isMaxSignedValue" => (bits == low_bits(width - 1)).into(),
        "isPowerOf2" => bits.is_power_of_two().into(),
        "isNegatedPowerOf2" => (this.signed() < 0 && this.is_shifted_mask()).into(),
        "isMask" => (this.is_shifted_mask() && this.bit(0)).into(),
        "isShiftedMask" => this.is_shifted_mask().into(),
        "getActiveBits" => this.active_bits().into(),
        "getNumSignBits" => this.sign_bits().into(),
        "getSignificantBits" | "getMinSignedBits" => (width - this.sign_bits() + 1).into(),
        "countl_zero" | "countLeadingZeros" => this.leading_zeros().into(),
        "countl_one" | "countLeadingOnes" => inverse.leading_zeros().into(),
        "countr_zero" | "countTrailingZeros" => this.trailing_zeros().into(),
        "countr_one" | "countTrailingOnes" => inverse.trailing_zeros().into(),
        "popcount" | "countPopulation" => bits.count_ones().into(),
        "logBase2" => this.active_bits().wrapping_sub(1).into(),
        "ceilLogBase2" => this.with(bits.wrapping_sub(1)).active_bits().into(),
        "exactLogBase2" => if bits.is_power_of_two() { bits.ilog2() as i32 } else { -1 }.into(),
        "abs" => this.abs().into(),
        "reverseBits" => this.reverse_bits().into(),
        "byteSwap" => this.byte_swap().into(),
        _ => return Ok(None),
    }))
}

fn with_one(this: ApInt, name: &str, other: &Val) -> Modelled {
    let (bits, width) = (this.bits, this.width);
    let (unsigned, signed) = (other.as_unsigned(), other.as_signed());
    let count = unsigned.clone().map(|count| count.min(u32::MAX.into()) as u32);
    let by_zero = || because("it divides by zero");
    Ok(Some(match name {
        "isIntN" => (this.active_bits() <= count?).into(),
        "isSignedIntN" => (width - this.sign_bits() < count?).into(),
        "isMask" => (bits == low_bits(count?)).into(),
        "isOneBitSet" => (bits.is_power_of_two() && this.bit(count?)).into(),
        "isSplat" => (this.rotl(count?) == this).into(),
        "isSubsetOf" => (bits & !unsigned? == 0).into(),
        "intersects" => (bits & unsigned? != 0).into(),
        "getLimitedValue" => (bits.min(unsigned?) as u64).into(),
        "eq" => (bits == unsigned?).into(),
        "ne" => (bits != unsigned?).into(),
        "ult" => (bits < unsigned?).into(),
        "ule" => (bits <= unsigned?).into(),
        "ugt" => (bits > unsigned?).into(),
        "uge" => (bits >= unsigned?).into(),
        "slt" => (this.signed() < signed?).into(),
        "sle" => (this.signed() <= signed?).into(),
        "sgt" => (this.signed() > signed?).into(),
        "sge" => (this.signed() >= signed?).into(),
        "trunc" | "zext" | "zextOrTrunc" => ap_int(count?, bits)?.into(),
        "sext" | "sextOrTrunc" => ap_int(count?, this.signed() as u128)?.into(),
        "shl" => this.shl(count?).into(),
        "lshr" => this.lshr(count?).into(),
        "ashr" => this.ashr(count?).into(),
        "rotl" => this.rotl(count?).into(),
        "rotr" => this.rotr(count?).into(),
        "getLoBits" => this.with(bits & low_bits(count?)).into(),
        "getHiBits" => this.lshr(width.saturating_sub(count?)).into(),
        "udiv" => this.udiv(unsigned?).ok_or_else(by_zero)?.into(),
        "sdiv" => this.sdiv(signed?).ok_or_else(by_zero)?.into(),
        "urem" | "srem" => {
            let rest = match name {
                "urem" => this.urem(unsigned?),
                _ => this.srem(signed?),
            };
            match (rest.ok_or_else(by_zero)?, other, name) {
                (rest, Val::ApInt(_), _) => rest.into(),
                (rest, _, "urem") => (rest.bits as u64).into(),
                (rest, ..) => (rest.signed() as i64).into(),
            }
        }
        "concat" => {
            let low = other.apint()?;
            let high = ap_int(width + low.width, bits)?.shl(low.width);
            high.with(high.bits | low.bits).into()
        }
        _ => return Ok(None),
    }))
}

fn with_two(this: ApInt, call: &Call<'_>, first: &Val, second: &Val) -> Modelled {
    let field = || ap_int(first.unsigned()?, this.lshr(second.unsigned()?).bits);
    Ok(Some(match call.name {
        "extractBits" => field()?.into(),
        "extractBitsAsZExtValue" => (field()?.bits as u64).into(),
        "isShiftedMask" => describe_mask(this, call, 0)?,
        _ => return Ok(None),
    }))
}

/// Whether it is one run of ones. If so, the arguments from `at` get its place and its length.
pub(super) fn describe_mask(this: ApInt, call: &Call<'_>, at: usize) -> Outcome {
    if this.is_shifted_mask() {
        call.set(at, this.trailing_zeros())?;
        call.set(at + 1, this.bits.count_ones())?;
    }
    Ok(this.is_shifted_mask().into())
}

pub(super) fn function(call: &Call<'_>) -> Modelled {
    let ("APInt", [width, rest @ ..]) = (call.owner, call.arguments) else { return Ok(None) };
    if let ("isSameValue", [other]) = (call.name, rest) {
        return Ok(Some((width.apint()?.bits == other.apint()?.bits).into()));
    }
    let zero = ap_int(width.unsigned()?, 0)?;
    let width = zero.width;
    let bits = match (call.name, rest) {
        ("getZero" | "getMinValue" | "getNullValue", []) => 0,
        ("getAllOnes" | "getMaxValue" | "getAllOnesValue", []) => u128::MAX,
        ("getSignMask" | "getSignedMinValue", []) => 1 << (width - 1),
        ("getSignedMaxValue", []) => low_bits(width - 1),
        ("getOneBitSet", [at]) => zero.with(1).shl(at.unsigned()?).bits,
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
