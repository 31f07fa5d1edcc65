//! The methods of `APInt`, as formulas.

use isel_term::{Op, Term};

use super::{Call, Modelled};
use crate::integer::IntType;
use crate::value::{Formulas, Kind, Outcome, Val, ap_int};

/// The width that an argument names. A term's width cannot depend on the constant.
fn width_of(val: &Val) -> Outcome<u32> {
    Ok(ap_int(val.unsigned()?, 0)?.width)
}

/// What a method that changes the number makes of it.
pub(super) fn changed(f: &Formulas, x: Term, call: &Call<'_>) -> Outcome<Option<Term>> {
    let count = |val| f.converted(val, IntType::U32);
    Ok(Some(match call.parts() {
        ("flipAllBits", []) => f.not(x),
        ("negate", []) => f.neg(x),
        ("setBit", [at]) => f.or(x, f.one_bit(x.width, count(at)?)),
        ("clearBit", [at]) => f.and_not(x, f.one_bit(x.width, count(at)?)),
        ("setLowBits", [n]) => f.or(x, f.low_ones(x.width, count(n)?)),
        ("clearLowBits", [n]) => f.and_not(x, f.low_ones(x.width, count(n)?)),
        ("setHighBits", [n]) => f.or(x, f.high_ones(x.width, count(n)?)),
        ("clearHighBits", [n]) => f.and_not(x, f.high_ones(x.width, count(n)?)),
        ("lshrInPlace", [by]) => f.shift(Op::LShr, x, count(by)?),
        ("ashrInPlace", [by]) => f.shift(Op::AShr, x, count(by)?),
        _ => return Ok(None),
    }))
}

pub(super) fn property(f: &Formulas, x: Term, name: &str) -> Option<Val> {
    let (count, same) = (|term| f.integer(term, IntType::U32), |term| f.val(term, Kind::ApInt));
    let sign_mask = f.constant(x.width, 1 << (x.width - 1));
    let is_positive = || f.slt(f.like(x, 0), x);
    Some(match name {
        "getZExtValue" | "getSExtValue" => {
            let signed = name == "getSExtValue";
            let low = if signed { f.sext(x, 64) } else { f.zext(x, 64) };
            let fits =
                if x.width > 64 { f.fits(x, f.constant(32, 64), signed) } else { f.truth(true) };
            f.integer(f.defined_if(fits, low, &[x, f.truth(signed)]), IntType { width: 64, signed })
        }
        "getLimitedValue" => f.integer(f.amount(x, 64), IntType::U64),
        "getBitWidth" => x.width.into(),
        "isZero" | "isNullValue" | "isMinValue" => f.boolean(f.is(x, 0)),
        "getBoolValue" => f.boolean(f.is_nonzero(x)),
        "isOne" | "isOneValue" => f.boolean(f.is(x, 1)),
        "isAllOnes" | "isAllOnesValue" | "isMaxValue" | "isMinusOne" => f.boolean(f.is(x, -1)),
        "isNegative" | "isSignBitSet" => f.boolean(f.sign(x)),
        "isNonNegative" | "isSignBitClear" => f.boolean(f.not(f.sign(x))),
        "isStrictlyPositive" => f.boolean(is_positive()),
        "isNonPositive" => f.boolean(f.not(is_positive())),
        "isMinSignedValue" | "isSignMask" => f.boolean(f.eq(x, sign_mask)),
        "isMaxSignedValue" => f.boolean(f.eq(x, f.not(sign_mask))),
        "isPowerOf2" => f.boolean(f.is_power_of_two(x)),
        "isNegatedPowerOf2" => f.boolean(f.and(f.sign(x), f.is_shifted_mask(x))),
        "isMask" => f.boolean(f.is_mask(x)),
        "isShiftedMask" => f.boolean(f.is_shifted_mask(x)),
        "getActiveBits" => count(f.active_bits(x)),
        "getNumSignBits" => count(f.sign_bits(x)),
        "getSignificantBits" | "getMinSignedBits" => count(f.rest(x.width + 1, f.sign_bits(x))),
        "countl_zero" | "countLeadingZeros" => count(f.leading_zeros(x)),
        "countl_one" | "countLeadingOnes" => count(f.leading_zeros(f.not(x))),
        "countr_zero" | "countTrailingZeros" => count(f.trailing_zeros(x)),
        "countr_one" | "countTrailingOnes" => count(f.trailing_zeros(f.not(x))),
        "popcount" | "countPopulation" => count(f.population(x)),
        "logBase2" => count(f.plus(f.active_bits(x), -1)),
        "ceilLogBase2" => count(f.active_bits(f.plus(x, -1))),
        "exactLogBase2" => {
            let log = f.trailing_zeros(x);
            f.integer(f.select(f.is_power_of_two(x), log, f.like(log, -1)), IntType::I32)
        }
        "abs" => same(f.abs(x)),
        "reverseBits" => same(f.reversed(x, 1)?),
        "byteSwap" => same(f.reversed(x, 8)?),
        _ => return None,
    })
}

pub(super) fn with_one(f: &Formulas, x: Term, name: &str, other: &Val) -> Modelled {
    let y = f.wide(other)?;
    let relation = name.strip_prefix(['u', 's']).unwrap_or(name);
    if let Some(holds) = f.compare(relation, x, y, name.starts_with('s')) {
        return Ok(Some(f.boolean(holds)));
    }
    let (count, same) = (f.amount(y, 32), |term| f.val(term, Kind::ApInt));
    Ok(Some(match name {
        "isIntN" => f.boolean(f.fits(x, count, false)),
        "isSignedIntN" => f.boolean(f.and(f.is_nonzero(count), f.fits(x, count, true))),
        "isMask" => {
            let is_too_long = f.ult(f.like(count, x.width.into()), count);
            f.boolean(f.and_not(f.eq(x, f.low_ones(x.width, count)), is_too_long))
        }
        "isOneBitSet" => f.boolean(f.and(f.is_nonzero(x), f.eq(x, f.one_bit(x.width, count)))),
        "isSplat" => f.boolean(f.eq(x, f.rotate(x, count, true))),
        "isSubsetOf" => f.boolean(f.is(f.and_not(x, f.zext(y, x.width)), 0)),
        "intersects" => f.boolean(f.is_nonzero(f.and(x, f.zext(y, x.width)))),
        "getLimitedValue" => {
            let [x, y] = [x, y].map(|term| f.zext(term, x.width.max(y.width)));
            f.integer(f.select(f.ult(x, y), x, y), IntType::U64)
        }
        "trunc" | "zext" | "zextOrTrunc" => same(f.zext(x, width_of(other)?)),
        "sext" | "sextOrTrunc" => same(f.sext(x, width_of(other)?)),
        "shl" => same(f.shift(Op::Shl, x, count)),
        "lshr" => same(f.shift(Op::LShr, x, count)),
        "ashr" => same(f.shift(Op::AShr, x, count)),
        "rotl" | "rotr" => same(f.rotate(x, count, name == "rotl")),
        "getLoBits" => same(f.and(x, f.low_ones(x.width, count))),
        "getHiBits" => same(f.shift(Op::LShr, x, f.rest(x.width, count))),
        _ => return Ok(None),
    }))
}

pub(super) fn with_two(f: &Formulas, x: Term, name: &str, width: &Val, low: &Val) -> Modelled {
    let field = || -> Outcome<Term> {
        Ok(f.zext(f.shift(Op::LShr, x, f.converted(low, IntType::U32)?), width_of(width)?))
    };
    Ok(Some(match name {
        "extractBits" => f.val(field()?, Kind::ApInt),
        "extractBitsAsZExtValue" => f.integer(field()?, IntType::U64),
        _ => return Ok(None),
    }))
}

pub(super) fn function(f: &Formulas, call: &Call<'_>) -> Modelled {
    let [width, count] = call.arguments else { return Ok(None) };
    let make = match call.name {
        "getOneBitSet" => Formulas::one_bit,
        "getLowBitsSet" => Formulas::low_ones,
        "getHighBitsSet" => Formulas::high_ones,
        _ => return Ok(None),
    };
    Ok(Some(f.val(make(f, width_of(width)?, f.converted(count, IntType::U32)?), Kind::ApInt)))
}
