//! The integer helpers of `MathExtras.h`, `bit.h` and the standard library, as formulas.

use isel_term::Op;

use super::{Call, Modelled, symbolic_apint as apint};
use crate::integer::IntType;
use crate::value::{CxxType, Formulas, Kind, Val};

pub(super) fn function(f: &Formulas, call: &Call<'_>) -> Modelled {
    let (wide, count) =
        (|val| f.converted(val, IntType::U64), |val| f.converted(val, IntType::U32));
    let given = if let [Val::CxxType(CxxType::Int(ty))] = call.template { Some(*ty) } else { None };
    let type_of = |val: &Val| given.map_or_else(|| val.int_type(), Ok);
    Ok(Some(match (call.name, call.template, call.arguments) {
        (name @ ("isInt" | "isUInt"), [width], [value])
        | (name @ ("isIntN" | "isUIntN"), [], [width, value]) => {
            f.boolean(f.fits(wide(value)?, count(width)?, name.starts_with("isInt")))
        }
        (name @ ("isShiftedInt" | "isShiftedUInt"), [width, shift], [value]) => {
            let (x, all) = (wide(value)?, width.unsigned()?.saturating_add(shift.unsigned()?));
            let is_multiple = f.is(f.and(x, f.low_ones(64, count(shift)?)), 0);
            let fits = f.fits(x, f.constant(32, all.into()), name == "isShiftedInt");
            f.boolean(f.and(is_multiple, fits))
        }
        (name @ ("SignExtend32" | "SignExtend64"), [width], [value])
        | (name @ ("SignExtend32" | "SignExtend64"), [], [value, width]) => {
            let (x, width) = (wide(value)?, count(width)?);
            let spare = f.rest(64, width);
            let extended = f.shift(Op::AShr, f.shift(Op::Shl, x, spare), spare);
            let extended = f.defined_if(f.ult(width, f.like(width, 65)), extended, &[x, width]);
            f.integer(extended, if name == "SignExtend32" { IntType::I32 } else { IntType::I64 })
        }
        (name @ ("rotl" | "rotr"), _, [value, by]) => {
            let ty = type_of(value)?;
            f.integer(f.rotate(f.converted(value, ty)?, count(by)?, name == "rotl"), ty)
        }
        (name @ ("min" | "max"), _, [a, b]) if call.owner.is_empty() => {
            let ty = type_of(a)?;
            if type_of(b)? != ty {
                return Ok(None);
            }
            let (a, b) = (f.converted(a, ty)?, f.converted(b, ty)?);
            let is_first = f.compare(if name == "min" { "<" } else { ">" }, a, b, ty.signed);
            return Ok(is_first.map(|is_first| f.integer(f.select(is_first, a, b), ty)));
        }
        (name, _, [value]) if given.is_some() || call.template.is_empty() => {
            let (name, ty) = match (name.rsplit_once('_'), value.kind()) {
                (Some((stem, "32")), _) => (stem, IntType::U32),
                (Some((stem, "64")), _) => (stem, IntType::U64),
                (_, Some(Kind::Int(ty))) => (name, given.unwrap_or(ty)),
                _ => return Ok(None),
            };
            return typed(f, name, ty, value, call);
        }
        _ => return Ok(None),
    }))
}

/// A function of one argument of type `ty`.
fn typed(f: &Formulas, name: &str, ty: IntType, value: &Val, call: &Call<'_>) -> Modelled {
    let (x, count) = (f.converted(value, ty)?, f.converted(value, IntType::U32)?);
    let (method, same) = (|name| apint::property(f, x, name), |term| Some(f.integer(term, ty)));
    // These give an `int`, where the methods of `APInt` give an `unsigned`.
    let as_int = |val: Val| Some(f.integer(f.bits(&val).ok()?, IntType::I32));
    Ok(match name {
        "isPowerOf2" | "has_single_bit" => method("isPowerOf2"),
        "isMask" | "isShiftedMask" => method(name),
        "Log2" => method("logBase2"),
        "countl_zero" | "countLeadingZeros" | "countl_one" | "countLeadingOnes" | "countr_zero"
        | "countTrailingZeros" | "countr_one" | "countTrailingOnes" | "popcount"
        | "countPopulation" => method(name).and_then(as_int),
        "bit_width" => method("getActiveBits").and_then(as_int),
        "bit_cast" => same(x),
        "bit_floor" => same(f.one_bit(x.width, f.plus(f.active_bits(x), -1))),
        "bit_ceil" => {
            let above = f.one_bit(x.width, f.active_bits(f.plus(x, -1)));
            same(f.select(f.is(x, 0), f.like(x, 1), above))
        }
        "reverseBits" => f.reversed(x, 1).and_then(same),
        "byteswap" => f.reversed(x, 8).and_then(same),
        "maskTrailingOnes" => same(f.low_ones(x.width, count)),
        "maskTrailingZeros" => same(f.not(f.low_ones(x.width, count))),
        "maskLeadingOnes" => same(f.high_ones(x.width, count)),
        "maskLeadingZeros" => same(f.not(f.high_ones(x.width, count))),
        "abs" | "labs" | "llabs" if call.owner.is_empty() && call.template.is_empty() => {
            let promoted = f.converted(value, ty.promoted())?;
            Some(f.integer(if ty.signed { f.abs(promoted) } else { promoted }, ty.promoted()))
        }
        _ => None,
    })
}
