//! `LLT`, the low-level type of a generic virtual register.

use isel_dag::MemOperand;
use isel_mir::Llt;

use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::{MirObject, Val, because};

fn llt(ty: Llt) -> Val {
    MirObject::Type(Some(ty)).into()
}

/// The `s32` of `(load (s32) from %ir.p)`.
pub(super) fn accessed_type(access: &MemOperand) -> Option<Llt> {
    access.text.split('(').find_map(|it| Llt::parse(it.split_once(')')?.0))
}

pub(super) fn function(call: &Call<'_>) -> Modelled {
    Ok(Some(llt(match call.parts() {
        ("scalar", [bits]) => Llt::scalar(bits.unsigned()?),
        ("pointer", [space, _]) => Llt::pointer(space.unsigned()?),
        (name @ ("fixed_vector" | "scalable_vector"), [lanes, element]) => {
            let element = match element {
                Val::Mir(MirObject::Type(Some(ty))) => *ty,
                bits => Llt::scalar(bits.unsigned()?),
            };
            element.with_lanes(lanes.unsigned()?, name == "scalable_vector")
        }
        _ => return Ok(None),
    })))
}

impl Evaluator<'_, '_> {
    pub(super) fn low_level_method(&self, ty: Option<Llt>, call: &Call<'_>) -> Modelled {
        let lane = |ty: Llt| match ty.address_space() {
            Some(space) => Ok(self.pointer_type_in(space)?.bits().unwrap_or(0)),
            None => ty
                .element_bits()
                .ok_or_else(|| because(format!("the width of `{ty}` is not known"))),
        };
        let count = |ty: Llt, count: u64| {
            if ty.is_scalable() { Val::Scalable(count) } else { count.into() }
        };
        Ok(Some(match (call.name, ty) {
            ("isValid", _) => ty.is_some().into(),
            ("isVector", _) => ty.is_some_and(Llt::is_vector).into(),
            ("isScalable" | "isScalableVector", _) => ty.is_some_and(Llt::is_scalable).into(),
            ("isPointer", _) => ty.is_some_and(Llt::is_pointer).into(),
            ("isPointerVector", _) => {
                ty.is_some_and(|it| it.is_vector() && it.address_space().is_some()).into()
            }
            ("isScalar", _) => ty.is_some_and(|ty| !ty.is_vector() && !ty.is_pointer()).into(),
            ("getScalarSizeInBits", Some(ty)) => lane(ty)?.into(),
            ("getSizeInBits", None) => 0u64.into(),
            (name @ ("getSizeInBits" | "getSizeInBytes"), Some(ty)) => {
                let bits = u64::from(lane(ty)?) * u64::from(ty.lanes().unwrap_or(1));
                count(ty, if name.ends_with("Bytes") { bits.div_ceil(8) } else { bits })
            }
            ("getNumElements", Some(ty)) => return Ok(ty.lanes().map(Val::from)),
            ("getElementCount", Some(ty)) => return Ok(ty.lanes().map(|it| count(ty, it.into()))),
            ("getElementType" | "getScalarType", Some(ty)) => llt(ty.with_lanes(1, false)),
            ("changeElementType", Some(ty))
                if let [Val::Mir(MirObject::Type(Some(element)))] = call.arguments =>
            {
                llt(element.with_lanes(ty.lanes().unwrap_or(1), ty.is_scalable()))
            }
            ("getAddressSpace", Some(ty)) => return Ok(ty.address_space().map(Val::from)),
            _ => return Ok(None),
        }))
    }
}
