//! The integer helpers of `MathExtras.h`, `bit.h` and the standard library.

use isel_dag::low_bits;

use super::{Call, Modelled};
use crate::integer::IntType;
use crate::value::{CxxType, Outcome, Val, ap_int};

/// Whether `value`, as an `int64_t` or a `uint64_t`, fits in `width` bits.
fn fits(value: i128, width: u32, signed: bool) -> bool {
    match (width, signed) {
        (0, _) => value == 0,
        (_, true) => IntType { width: width.min(64) as u8, signed }.holds((value as i64).into()),
        (_, false) => u128::from(value as u64) <= low_bits(width),
    }
}

/// The function of `bit.h` that does what one of GCC's built-ins does, and its argument's type.
pub(super) fn builtin(name: &str) -> Option<(&'static str, IntType)> {
    let name = name.strip_prefix("__builtin_")?;
    let (stem, ty) = name.strip_suffix("ll").map_or((name, IntType::U32), |it| (it, IntType::U64));
    let counts = [("popcount", "popcount"), ("ctz", "countr_zero"), ("clz", "countl_zero")];
    counts.into_iter().find(|it| it.0 == stem).map(|(_, name)| (name, ty))
}

pub(super) fn function(call: &Call<'_>) -> Modelled {
    // A width may be a template's argument or the function's: `isInt<8>(x)`, `isIntN(8, x)`.
    Ok(Some(match (call.name, call.template, call.arguments) {
        ("isInt", [width], [value]) | ("isIntN", [], [width, value]) => {
            fits(value.number()?, width.unsigned()?, true).into()
        }
        ("isUInt", [width], [value]) | ("isUIntN", [], [width, value]) => {
            fits(value.number()?, width.unsigned()?, false).into()
        }
        (name @ ("isShiftedInt" | "isShiftedUInt"), [width, shift], [value]) => {
            let (value, shift) = (value.number()?, shift.unsigned()?);
            let is_multiple = value as u128 & low_bits(shift) == 0;
            (is_multiple
                && fits(value, width.unsigned()?.saturating_add(shift), name == "isShiftedInt"))
            .into()
        }
        (name @ ("SignExtend32" | "SignExtend64"), [width], [value])
        | (name @ ("SignExtend32" | "SignExtend64"), [], [value, width]) => {
            let extended = ap_int(width.unsigned()?, value.number()? as u128)?.signed();
            Val::Int(if name == "SignExtend32" { IntType::I32 } else { IntType::I64 }.of(extended))
        }
        ("min" | "lowest", [Val::CxxType(CxxType::Int(ty))], []) => Val::Int(ty.of(ty.min())),
        ("max", [Val::CxxType(CxxType::Int(ty))], []) => Val::Int(ty.of(ty.max())),
        ("bit_cast", [Val::CxxType(cxx_type)], [value]) => match (cxx_type, value) {
            (CxxType::Int(ty), Val::Int(int)) => Val::Int(ty.of(int.value)),
            (CxxType::Int(ty), Val::Single(real)) => Val::Int(ty.of(real.to_bits().into())),
            (CxxType::Single, Val::Int(int)) => Val::Single(f32::from_bits(int.value as u32)),
            (CxxType::Double, Val::Int(int)) => Val::Double(f64::from_bits(int.value as u64)),
            (CxxType::Int(ty), Val::Double(real)) => Val::Int(ty.of(real.to_bits().into())),
            _ => return Ok(None),
        },
        (name, [Val::CxxType(CxxType::Int(ty))], [value]) => {
            return typed(name, *ty, value.number()?, call);
        }
        ("isShiftedMask_32", [], [value, _, _]) => {
            super::apint::describe_mask(ap_int(32, value.number()? as u128)?, call, 1)?
        }
        ("isShiftedMask_64", [], [value, _, _]) => {
            super::apint::describe_mask(ap_int(64, value.number()? as u128)?, call, 1)?
        }
        (name, [], [Val::Int(int)]) => {
            let (name, ty) = match name.rsplit_once('_') {
                Some((stem, "32")) if !matches!(stem, "Hi" | "Lo") => (stem, IntType::U32),
                Some((stem, "64")) => (stem, IntType::U64),
                _ => (name, int.ty),
            };
            return typed(name, ty, int.value, call);
        }
        (name @ ("rotl" | "rotr"), _, [Val::Int(int), by]) => {
            let ty =
                if let [Val::CxxType(CxxType::Int(ty))] = call.template { *ty } else { int.ty };
            let value = ap_int(ty.width.into(), int.value as u128)?;
            let by = by.number()?.rem_euclid(ty.width.into()) as u32;
            let rotated = if name == "rotl" { value.rotl(by) } else { value.rotr(by) };
            Val::Int(ty.of(rotated.bits as i128))
        }
        _ => return Ok(None),
    }))
}

/// A function of one argument of type `ty`.
fn typed(name: &str, ty: IntType, value: i128, call: &Call<'_>) -> Modelled {
    let number = ap_int(ty.width.into(), value as u128)?;
    let (bits, width, inverse) = (number.bits, number.width, number.with(!number.bits));
    let active = number.active_bits();
    let same = |bits: u128| -> Outcome { Ok(Val::Int(ty.of(bits as i128))) };
    let count = value as u32;
    Ok(Some(match name {
        "isPowerOf2" | "has_single_bit" => bits.is_power_of_two().into(),
        "isMask" => (number.is_shifted_mask() && number.bit(0)).into(),
        "isShiftedMask" => number.is_shifted_mask().into(),
        "Log2" => active.wrapping_sub(1).into(),
        "countl_zero" | "countLeadingZeros" => (number.leading_zeros() as i32).into(),
        "countl_one" | "countLeadingOnes" => (inverse.leading_zeros() as i32).into(),
        "countr_zero" | "countTrailingZeros" => (number.trailing_zeros() as i32).into(),
        "countr_one" | "countTrailingOnes" => (inverse.trailing_zeros() as i32).into(),
        "popcount" | "countPopulation" => (bits.count_ones() as i32).into(),
        "bit_width" => (active as i32).into(),
        "bit_floor" => same(1 << active >> 1)?,
        "bit_ceil" => same(bits.next_power_of_two())?,
        "reverseBits" => same(number.reverse_bits().bits)?,
        "byteswap" => same(number.byte_swap().bits)?,
        "maskTrailingOnes" => same(low_bits(count))?,
        "maskTrailingZeros" => same(!low_bits(count))?,
        "maskLeadingOnes" => same(!low_bits(width.saturating_sub(count)))?,
        "maskLeadingZeros" => same(low_bits(width.saturating_sub(count)))?,
        "abs" | "labs" | "llabs" if call.owner.is_empty() => {
            Val::Int(ty.promoted().of(value.abs()))
        }
        _ => return Ok(None),
    }))
}
