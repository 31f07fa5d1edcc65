//! The methods of `APFloat`, by name.

use isel_dag::{Float, Type};

use super::{Call, Modelled};
use crate::value::float::nearest;
use crate::value::{ExprValue, Val, ap_int};

pub(super) fn method(
    &(number, ty): &(Float, Type),
    receiver: &ExprValue,
    call: &Call<'_>,
) -> Modelled {
    let value = number.value();
    let negative = value.is_sign_negative();
    let exact_log = || {
        let log = value.abs().log2().round();
        if value.is_finite() && value != 0.0 && log.exp2() == value.abs() {
            log as i32
        } else {
            i32::MIN
        }
    };
    Ok(Some(match call.parts() {
        ("isExactlyValue" | "bitwiseIsEqual", [Val::ApFloat(other)]) => {
            (other.0.bits() == number.bits()).into()
        }
        ("isExactlyValue", [other]) => {
            let other = other.double()?;
            let other = if ty.bits() <= Some(64) { Float::new(ty, other).value() } else { other };
            (other.to_bits() == value.to_bits()).into()
        }
        ("isZero", []) => (value == 0.0).into(),
        ("isNonZero", []) => (value != 0.0).into(),
        ("isPosZero", []) => (value == 0.0 && !negative).into(),
        ("isNegZero", []) => (value == 0.0 && negative).into(),
        ("isNegative", []) => negative.into(),
        ("isNaN", []) => value.is_nan().into(),
        ("isFinite", []) => value.is_finite().into(),
        ("isInfinity", []) => value.is_infinite().into(),
        ("isPosInfinity", []) => (value == f64::INFINITY).into(),
        ("isNegInfinity", []) => (value == f64::NEG_INFINITY).into(),
        ("isDenormal", []) if ty == Type::F32 => (value as f32).is_subnormal().into(),
        ("isDenormal", []) if ty == Type::F64 => value.is_subnormal().into(),
        ("isInteger", []) => (value.fract() == 0.0).into(),
        ("getExactLog2Abs", []) => exact_log().into(),
        ("getExactLog2", []) => if negative { i32::MIN } else { exact_log() }.into(),
        ("bitcastToAPInt", []) => ap_int(ty.bits().unwrap_or(0), number.bits())?.into(),
        ("convertToDouble" | "convertToFloat", []) => Val::Double(value),
        ("getSemantics", []) => ty.into(),
        ("changeSign", []) => {
            receiver.lvalue()?.set(nearest(ty, -value)?);
            Val::Void
        }
        ("convert", [to, _, Val::Pointer(loses)]) => {
            let to = to.ty()?;
            let lost = Float::new(to, value).value().to_bits() != value.to_bits();
            receiver.lvalue()?.set(nearest(to, value)?);
            loses.set(lost.into());
            // `opOK`, or `opInexact`.
            if lost { 16 } else { 0 }.into()
        }
        _ => return Ok(None),
    }))
}

pub(super) fn function(call: &Call<'_>) -> Modelled {
    let signed =
        |value: f64| Val::flag(call.arguments, 1).map(|minus| if minus { -value } else { value });
    Ok(Some(match (call.owner, call.name, call.arguments) {
        ("APFloat", "IEEEhalf", []) => Type::float(16).into(),
        ("APFloat", "BFloat", []) => Type::BF16.into(),
        ("APFloat", "IEEEsingle", []) => Type::F32.into(),
        ("APFloat", "IEEEdouble", []) => Type::F64.into(),
        ("APFloat", "IEEEquad", []) => Type::float(128).into(),
        ("APFloat", "getZero", [ty, ..]) => nearest(ty.ty()?, signed(0.0)?)?,
        ("APFloat", "getOne", [ty, ..]) => nearest(ty.ty()?, signed(1.0)?)?,
        ("APFloat", "getInf", [ty, ..]) => nearest(ty.ty()?, signed(f64::INFINITY)?)?,
        ("", "abs" | "fabs", [Val::Double(value)]) => Val::Double(value.abs()),
        _ => return Ok(None),
    }))
}
