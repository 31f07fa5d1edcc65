//! `EVT` and `MVT`, and the small classes that wrap a number: `TypeSize`, `Align`, `Register`.

use isel_dag::Type;

use super::{Call, Modelled};
use crate::value::{Family, Outcome, Val, because};

fn bits(ty: Type) -> Outcome<u64> {
    ty.bits().map(u64::from).ok_or_else(|| because(format!("the size of `{ty}` is not known")))
}

fn lanes(ty: Type) -> Outcome<u32> {
    ty.lanes().ok_or_else(|| because(format!("`{ty}` is not a vector")))
}

fn scaled(ty: Type, amount: u64) -> Val {
    if ty.is_scalable() { Val::Scalable(amount) } else { amount.into() }
}

fn with_element(ty: Type, element: Type) -> Type {
    ty.lanes().map_or(element, |lanes| Type::vector(element, lanes, ty.is_scalable()))
}

/// Sizes are multiplied together, so each is kept small.
fn small(count: &Val) -> Outcome<u32> {
    let count = if let Val::Scalable(count) = count { (*count).into() } else { count.number()? };
    u16::try_from(count).map(u32::from).map_err(|_| because("the type is too large"))
}

pub(super) fn method(ty: Type, call: &Call<'_>) -> Modelled {
    let element = ty.element();
    Ok(Some(match call.parts() {
        ("getSimpleVT" | "getFltSemantics", []) => ty.into(),
        ("getSizeInBits", []) => scaled(ty, bits(ty)?),
        ("getFixedSizeInBits", []) => bits(ty)?.into(),
        ("getScalarSizeInBits", []) => bits(element)?.into(),
        ("getStoreSize", []) => scaled(ty, bits(ty)?.div_ceil(8)),
        ("getStoreSizeInBits", []) => scaled(ty, bits(ty)?.next_multiple_of(8)),
        ("getScalarStoreSize", []) => bits(element)?.div_ceil(8).into(),
        ("getScalarType" | "getVectorElementType", []) => element.into(),
        ("getVectorNumElements" | "getVectorMinNumElements", []) => lanes(ty)?.into(),
        ("getVectorElementCount", []) => scaled(ty, lanes(ty)?.into()),
        ("isVector", []) => ty.is_vector().into(),
        ("isScalableVector" | "isScalableVT", []) => ty.is_scalable().into(),
        ("isInteger", []) => ty.is_integer().into(),
        ("isScalarInteger", []) => (ty.is_integer() && !ty.is_vector()).into(),
        ("isFloatingPoint", []) => ty.is_float().into(),
        // After legalization there are no others, but for a load's or a store's odd widths.
        ("isSimple", []) => {
            element.bits().is_none_or(|bits| bits.is_power_of_two() || bits == 80).into()
        }
        ("isValid", []) => (ty != Type::named("INVALID_SIMPLE_VALUE_TYPE")).into(),
        ("changeTypeToInteger" | "changeVectorElementTypeToInteger", []) => {
            with_element(ty, Type::integer(bits(element)? as u32)).into()
        }
        ("changeVectorElementType" | "changeElementType", [.., new]) => {
            with_element(ty, new.ty()?).into()
        }
        ("getHalfNumVectorElementsVT", _) => {
            Type::vector(element, lanes(ty)? / 2, ty.is_scalable()).into()
        }
        (name, []) => {
            let width = name.strip_prefix("is").and_then(|rest| rest.strip_suffix("BitVector"));
            let Some(width) = width.and_then(|width| width.parse().ok()) else { return Ok(None) };
            (ty.is_vector() && !ty.is_scalable() && ty.bits() == Some(width)).into()
        }
        _ => return Ok(None),
    }))
}

pub(super) fn function(call: &Call<'_>) -> Modelled {
    Ok(Some(match (call.owner, call.name, call.arguments) {
        ("MVT" | "EVT", "getIntegerVT", [.., width]) => Type::integer(small(width)?).into(),
        ("MVT" | "EVT", "getFloatingPointVT", [width]) => Type::float(small(width)?).into(),
        ("MVT" | "EVT", name @ ("getVectorVT" | "getScalableVectorVT"), all) => {
            let all = if let [Val::Singleton(_), rest @ ..] = all { rest } else { all };
            let [element, count, ..] = all else { return Ok(None) };
            let scalable =
                name != "getVectorVT" || matches!(count, Val::Scalable(_)) || Val::flag(all, 2)?;
            Type::vector(element.ty()?, small(count)?, scalable).into()
        }
        ("TypeSize" | "ElementCount", "getFixed", [count]) => (count.number()? as u64).into(),
        ("TypeSize" | "ElementCount", "getScalable", [count]) => {
            Val::Scalable(count.number()? as u64)
        }
        _ => return Ok(None),
    }))
}

pub(super) fn wrapper_method(wrapped: Val, call: &Call<'_>) -> Modelled {
    let register = wrapped.name_in(Family::Register).ok();
    Ok(Some(match (call.name, &wrapped) {
        ("getKnownMinValue", Val::Scalable(least)) => (*least).into(),
        ("isScalable", _) => matches!(wrapped, Val::Scalable(_)).into(),
        ("isFixed", _) => matches!(wrapped, Val::Int(_)).into(),
        ("value" | "getValue" | "getFixedValue" | "getKnownMinValue", Val::Int(_))
        | ("id" | "asMCReg", _) => wrapped,
        ("hasValue" | "isPrecise", Val::Int(_)) => true.into(),
        ("isVirtual", _) => register.is_some_and(|name| name.starts_with('%')).into(),
        ("isPhysical", _) => register.is_some_and(|name| name.starts_with('$')).into(),
        ("isValid", _) => return Ok(wrapped.truth().map(Val::from)),
        // Of a `cl::opt`, which always has its default.
        ("getNumOccurrences", _) => 0.into(),
        _ => return Ok(None),
    }))
}
