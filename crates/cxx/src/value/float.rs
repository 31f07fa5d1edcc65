//! Makes `APFloat`s. A value type stands for its `fltSemantics`.

use std::rc::Rc;

use isel_dag::{Float, Type};

use super::{Outcome, Val, because};

pub(crate) fn float(float: Float, ty: Type) -> Val {
    Val::ApFloat(Rc::new((float, ty)))
}

pub(crate) fn nearest(ty: Type, value: f64) -> Outcome {
    match ty.bits() {
        Some(..=64) => Ok(float(Float::new(ty, value), ty)),
        _ if value.to_bits() == 0 => Ok(float(Float::from_bits(ty, 0), ty)),
        _ => Err(because(format!("arithmetic in `{ty}` is not modelled"))),
    }
}

pub(crate) fn construct_float(arguments: &[Val]) -> Outcome {
    match arguments {
        [same @ Val::ApFloat(_)] => Ok(same.clone()),
        [Val::Type(ty)] => nearest(*ty, 0.0),
        [Val::Double(value)] => nearest(Type::F64, *value),
        [Val::Type(ty), Val::ApInt(bits)] => Ok(float(Float::from_bits(*ty, bits.bits), *ty)),
        [Val::Type(ty), value] => nearest(*ty, value.double()?),
        _ => Err(because("this constructor of `APFloat` is not modelled")),
    }
}
