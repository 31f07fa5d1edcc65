//! Makes `APFloat`s, and does their arithmetic. A value type stands for its `fltSemantics`.

use std::rc::Rc;

use isel_dag::{Float, Type};
use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float as _, FloatConvert, Round, Status};

use super::{Outcome, Val, because};

/// Evaluates `$body` with `$format` standing for the type that `$ty` is.
macro_rules! in_format {
    ($ty:expr, $format:ident => $body:expr) => {{
        use rustc_apfloat::ieee;
        match ($ty, $ty.bits()) {
            (Type::BF16, _) => {
                type $format = ieee::BFloat;
                Ok($body)
            }
            (ty, Some(16)) if ty.is_float() => {
                type $format = ieee::Half;
                Ok($body)
            }
            (Type::F32, _) => {
                type $format = ieee::Single;
                Ok($body)
            }
            (Type::F64, _) => {
                type $format = ieee::Double;
                Ok($body)
            }
            (ty, Some(80)) if ty.is_float() => {
                type $format = ieee::X87DoubleExtended;
                Ok($body)
            }
            (ty, _) if ty == Type::float(128) => {
                type $format = ieee::Quad;
                Ok($body)
            }
            (ty, _) => Err($crate::value::because(format!("arithmetic in `{ty}` is not modelled"))),
        }
    }};
}
pub(crate) use in_format;

pub(crate) fn float(float: Float, ty: Type) -> Val {
    Val::ApFloat(Rc::new((float, ty)))
}

/// The same number in the widest format, which holds every other exactly.
pub(crate) fn widened((number, ty): (Float, Type)) -> Outcome<Quad> {
    in_format!(ty, F => F::from_bits(number.bits()).convert(&mut false).value)
}

/// `APFloat::convert`: the nearest number of type `to`, the status, and whether anything was lost.
pub(crate) fn narrowed(wide: Quad, to: Type, round: Round) -> Outcome<(Float, Status, bool)> {
    let mut loses = false;
    let (bits, status) = in_format!(to, F => {
        let narrow = FloatConvert::<F>::convert_r(wide, round, &mut loses);
        (narrow.value.to_bits(), narrow.status)
    })?;
    Ok((Float::from_bits(to, bits), status, loses))
}

pub(crate) fn nearest(ty: Type, value: f64) -> Outcome {
    if value.to_bits() == 0 {
        return Ok(float(Float::from_bits(ty, 0), ty));
    }
    let wide = widened((Float::new(Type::F64, value), Type::F64))?;
    Ok(float(narrowed(wide, ty, Round::NearestTiesToEven)?.0, ty))
}

pub(crate) fn construct_float(arguments: &[Val]) -> Outcome {
    match arguments {
        [same @ Val::ApFloat(_)] => Ok(same.clone()),
        [Val::Type(ty)] => nearest(*ty, 0.0),
        [Val::Double(value)] => Ok(float(Float::new(Type::F64, *value), Type::F64)),
        [Val::Single(value)] => {
            Ok(float(Float::from_bits(Type::F32, value.to_bits().into()), Type::F32))
        }
        [Val::Type(ty), Val::ApInt(bits)] => Ok(float(Float::from_bits(*ty, bits.bits), *ty)),
        [Val::Type(ty), Val::Int(int)] => {
            let bits =
                in_format!(*ty, F => F::from_u128((int.value as u64).into()).value.to_bits())?;
            Ok(float(Float::from_bits(*ty, bits), *ty))
        }
        _ => Err(because("this constructor of `APFloat` is not modelled")),
    }
}
