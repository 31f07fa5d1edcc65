//! The methods of `APFloat`, by name. The arithmetic is that of `rustc_apfloat`, which is a port of it.

use isel_dag::{Float, Type};
use rustc_apfloat::{Float as _, Round};

use super::{Call, Modelled};
use crate::value::float::{float, in_format, narrowed, nearest, widened};
use crate::value::{ExprValue, Family, Outcome, Val, ap_int, because};

fn rounding(mode: &Val) -> Outcome<Round> {
    Ok(match mode.name_in(Family::Other)?.trim_start_matches("rm") {
        "NearestTiesToEven" => Round::NearestTiesToEven,
        "NearestTiesToAway" => Round::NearestTiesToAway,
        "TowardZero" => Round::TowardZero,
        "TowardPositive" => Round::TowardPositive,
        "TowardNegative" => Round::TowardNegative,
        _ => return Err(because("the rounding mode is not known")),
    })
}

fn set(pointer: &Val, val: impl Into<Val>) {
    if let Val::Pointer(cell) = pointer {
        cell.set(val.into());
    }
}

pub(super) fn method(this: &(Float, Type), receiver: &ExprValue, call: &Call<'_>) -> Modelled {
    let (number, ty) = *this;
    let become_ =
        |bits: u128| receiver.lvalue().map(|cell| cell.set(float(Float::from_bits(ty, bits), ty)));
    Ok(Some(match call.parts() {
        ("isExactlyValue" | "bitwiseIsEqual", [Val::ApFloat(other)]) => {
            (other.1 == ty && other.0.bits() == number.bits()).into()
        }
        ("isExactlyValue", [other]) => {
            matches!(nearest(ty, other.double()?)?, Val::ApFloat(it) if it.0.bits() == number.bits()).into()
        }
        ("bitcastToAPInt", []) => ap_int(ty.bits().unwrap_or(0), number.bits())?.into(),
        ("convertToDouble", []) => Val::Double(number.value()),
        ("convertToFloat", []) => Val::Single(number.value() as f32),
        // Of a `ConstantFP`.
        ("getValueAPF" | "getValue", []) => receiver.get(),
        ("getSemantics", []) => ty.into(),
        ("isDenormal", []) => in_format!(ty, F => F::from_bits(number.bits()).is_denormal())?.into(),
        ("isNormal", []) => in_format!(ty, F => F::from_bits(number.bits()).is_normal())?.into(),
        ("isSmallestNormalized", []) => {
            in_format!(ty, F => F::from_bits(number.bits()).abs().bitwise_eq(F::smallest_normalized()))?.into()
        }
        ("changeSign", []) => become_(in_format!(ty, F => (-F::from_bits(number.bits())).to_bits())?).map(|()| Val::Void)?,
        ("clearSign", []) => become_(in_format!(ty, F => F::from_bits(number.bits()).abs().to_bits())?).map(|()| Val::Void)?,
        ("getExactInverse", [inverse]) => {
            let found = in_format!(ty, F => F::from_bits(number.bits()).get_exact_inverse().map(F::to_bits))?;
            found.inspect(|&bits| set(inverse, float(Float::from_bits(ty, bits), ty))).is_some().into()
        }
        ("convert", [to, _, loses]) if to.ty()? == ty => {
            set(loses, false);
            0.into()
        }
        ("convert", [to, mode, loses]) => {
            // The way through the widest format has made it quiet, and lost word of that.
            let was_signaling = in_format!(ty, F => F::from_bits(number.bits()).is_signaling())?;
            let (converted, status, has_lost) = narrowed(widened(*this)?, to.ty()?, rounding(mode)?)?;
            receiver.lvalue()?.set(float(converted, to.ty()?));
            set(loses, has_lost);
            (i32::from(status.bits()) | i32::from(was_signaling)).into()
        }
        (name, []) => return property(this, name),
        _ => return Ok(None),
    }))
}

fn property(&(number, ty): &(Float, Type), name: &str) -> Modelled {
    // Of a pair of doubles, only zero is modelled.
    let wide = widened(if number.bits() == 0 { (number, Type::F64) } else { (number, ty) })?;
    let exact_log = || {
        let is_power = wide.is_finite_non_zero()
            && wide.abs().scalbn(-wide.ilogb()).to_u128(8).value == 1
            && wide.abs().scalbn(-wide.ilogb()).is_integer();
        if is_power { wide.ilogb() } else { i32::MIN }
    };
    Ok(Some(match name {
        "isZero" => wide.is_zero().into(),
        "isNonZero" => wide.is_non_zero().into(),
        "isPosZero" => wide.is_pos_zero().into(),
        "isNegZero" => wide.is_neg_zero().into(),
        "isNegative" => wide.is_negative().into(),
        "isNaN" => wide.is_nan().into(),
        "isFinite" => wide.is_finite().into(),
        "isFiniteNonZero" => wide.is_finite_non_zero().into(),
        "isInfinity" => wide.is_infinite().into(),
        "isPosInfinity" => wide.is_pos_infinity().into(),
        "isNegInfinity" => wide.is_neg_infinity().into(),
        "isInteger" => wide.is_integer().into(),
        "getExactLog2Abs" => exact_log().into(),
        "getExactLog2" => if wide.is_negative() { i32::MIN } else { exact_log() }.into(),
        _ => return Ok(None),
    }))
}

pub(super) fn function(call: &Call<'_>) -> Modelled {
    let signed =
        |value: f64| Val::flag(call.arguments, 1).map(|minus| if minus { -value } else { value });
    Ok(Some(match (call.owner.trim_end_matches("Base"), call.name, call.arguments) {
        // Each format is known by its value type.
        ("APFloat", "SemanticsToEnum", [format]) => {
            let names = [
                (Type::float(16), "S_IEEEhalf"),
                (Type::BF16, "S_BFloat"),
                (Type::F32, "S_IEEEsingle"),
                (Type::F64, "S_IEEEdouble"),
            ];
            return Ok(names
                .iter()
                .find(|it| format.ty().is_ok_and(|ty| ty == it.0))
                .map(|it| Val::symbol(Family::Other, it.1)));
        }
        ("APFloat", "IEEEhalf", []) => Type::float(16).into(),
        ("APFloat", "BFloat", []) => Type::BF16.into(),
        ("APFloat", "IEEEsingle", []) => Type::F32.into(),
        ("APFloat", "IEEEdouble", []) => Type::F64.into(),
        ("APFloat", "x87DoubleExtended", []) => Type::float(80).into(),
        ("APFloat", "IEEEquad", []) => Type::float(128).into(),
        ("APFloat", "getZero", [ty, ..]) => nearest(ty.ty()?, signed(0.0)?)?,
        ("APFloat", "getOne", [ty, ..]) => nearest(ty.ty()?, signed(1.0)?)?,
        ("APFloat", "getInf", [ty, ..]) => nearest(ty.ty()?, signed(f64::INFINITY)?)?,
        ("", "abs" | "fabs", [Val::Double(value)]) => Val::Double(value.abs()),
        ("", "abs" | "fabs" | "fabsf", [Val::Single(value)]) => Val::Single(value.abs()),
        // For the model's `convertToInteger`: the integer, the status, and whether it is exact.
        ("", "floatToInteger", [Val::ApFloat(this), width, is_signed, mode]) => {
            let (wide, zero, mut is_exact) =
                (widened(**this)?, ap_int(width.unsigned()?, 0)?, false);
            let result = match is_signed.number()? {
                0 => wide.to_u128_r(zero.width as usize, rounding(mode)?, &mut is_exact),
                _ => wide
                    .to_i128_r(zero.width as usize, rounding(mode)?, &mut is_exact)
                    .map(|it| it as u128),
            };
            Val::list_of([
                zero.with(result.value).into(),
                i32::from(result.status.bits()).into(),
                Val::from(is_exact),
            ])
        }
        _ => return Ok(None),
    }))
}
