//! `EVT` and `MVT`, and the small classes that wrap a number: `TypeSize`, `Align`, `Register`.

use isel_dag::Type;

use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::{Family, Outcome, Val, because};

fn invalid() -> Type {
    Type::named("INVALID_SIMPLE_VALUE_TYPE")
}

/// Which types a range such as `MVT::integer_valuetypes()` holds, and `FIRST_INTEGER_VALUETYPE` starts.
fn is_in_range(ty: Type, range: &str) -> Option<bool> {
    range.split('_').try_fold(true, |is_in, word| {
        Some(
            is_in
                & match word {
                    "all" | "" => true,
                    "integer" => ty.is_integer() && ty.is_vector() == range.contains("vector"),
                    "fp" => ty.is_float() && ty.is_vector() == range.contains("vector"),
                    "vector" => ty.is_vector(),
                    "fixedlen" => !ty.is_scalable(),
                    "scalable" => ty.is_scalable(),
                    _ => return None,
                },
        )
    })
}

fn lanes(ty: Type) -> Outcome<u32> {
    ty.lanes().ok_or_else(|| because(format!("`{ty}` is not a vector")))
}

fn with_element(ty: Type, element: Type) -> Type {
    ty.lanes().map_or(element, |lanes| Type::vector(element, lanes, ty.is_scalable()))
}

/// Sizes are multiplied together, so each is kept small.
fn small(count: &Val) -> Outcome<u32> {
    let count = if let Val::Scalable(count) = count { (*count).into() } else { count.number()? };
    u16::try_from(count).map(u32::from).map_err(|_| because("the type is too large"))
}

impl Evaluator<'_, '_> {
    /// Whether it is an `MVT`. Records that define none are a test's, in which any usual type is.
    pub(super) fn is_simple(&self, ty: Type) -> bool {
        let records = self.program.records;
        match records.def("i32") {
            Some(_) => {
                ty == invalid() || records.def(&ty.record_name()).is_some() || ty.bits().is_none()
            }
            None => ty.element().bits().is_none_or(|bits| bits.is_power_of_two() || bits == 80),
        }
    }

    /// A field of the record of a type that is not made of numbers, such as `x86mmx`.
    fn type_field(&self, ty: Type, field: &str) -> Option<i64> {
        self.program.records.def(&ty.record_name())?.int(field).filter(|&it| it > 0)
    }

    fn size(&self, ty: Type) -> Outcome<u64> {
        let size = ty.bits().map(u64::from).or_else(|| Some(self.type_field(ty, "Size")? as u64));
        size.ok_or_else(|| because(format!("the size of `{ty}` is not known")))
    }

    pub(super) fn types_in(&self, range: &str) -> Option<Vec<Type>> {
        let (records, mut all) = (self.program.records, vec![]);
        for ty in self.program.numbering.types(records).in_order() {
            let is_normal = records
                .def(&ty.record_name())
                .is_none_or(|it| it.bit("isNormalValueType") != Some(false));
            all.extend((is_in_range(ty, range)? && is_normal).then_some(ty));
        }
        Some(all)
    }

    pub(super) fn type_method(&self, ty: Type, call: &Call<'_>) -> Modelled {
        let (element, bits) = (ty.element(), |ty| self.size(ty));
        let is_tuple = || ty.bits().is_none() && self.type_field(ty, "NF").is_some();
        let scaled = |amount: u64| {
            if ty.is_scalable() || is_tuple() { Val::Scalable(amount) } else { amount.into() }
        };
        let with_lanes = |lanes| Type::vector(element, lanes, ty.is_scalable());
        Ok(Some(match call.parts() {
            ("getSimpleVT" | "getFltSemantics", []) => ty.into(),
            ("getSizeInBits", []) => scaled(bits(ty)?),
            ("getFixedSizeInBits", []) => bits(ty)?.into(),
            ("getScalarSizeInBits", []) => bits(element)?.into(),
            ("getStoreSize", []) => scaled(bits(ty)?.div_ceil(8)),
            ("getStoreSizeInBits", []) => scaled(bits(ty)?.next_multiple_of(8)),
            ("getScalarStoreSize", []) => bits(element)?.div_ceil(8).into(),
            ("getScalarType" | "getVectorElementType", []) => element.into(),
            ("getVectorNumElements" | "getVectorMinNumElements", []) => lanes(ty)?.into(),
            ("getVectorElementCount", []) => scaled(lanes(ty)?.into()),
            ("isVector", []) => ty.is_vector().into(),
            ("isScalableVector", []) => ty.is_scalable().into(),
            ("isScalableVT", []) => {
                (ty.is_scalable() || is_tuple() || ty == Type::named("aarch64svcount")).into()
            }
            ("isRISCVVectorTuple", []) => is_tuple().into(),
            ("getRISCVVectorTupleNumFields", []) => {
                return Ok(self.type_field(ty, "NF").map(|it| (it as u32).into()));
            }
            ("isInteger", []) => ty.is_integer().into(),
            ("isScalarInteger", []) => (ty.is_integer() && !ty.is_vector()).into(),
            ("isFloatingPoint", []) => ty.is_float().into(),
            ("isSimple", []) => (ty != invalid() && self.is_simple(ty)).into(),
            ("isExtended", []) => (ty == invalid() || !self.is_simple(ty)).into(),
            ("isValid", []) => (ty != invalid()).into(),
            ("changeTypeToInteger" | "changeVectorElementTypeToInteger", []) => {
                with_element(ty, Type::integer(bits(element)? as u32)).into()
            }
            ("changeVectorElementType" | "changeElementType", [.., new]) => {
                with_element(ty, new.ty()?).into()
            }
            ("getHalfNumVectorElementsVT", _) => with_lanes(lanes(ty)? / 2).into(),
            ("getDoubleNumVectorElementsVT", _) => {
                with_lanes(small(&lanes(ty)?.into())? * 2).into()
            }
            (name, []) => {
                let width = name.strip_prefix("is").and_then(|rest| rest.strip_suffix("BitVector"));
                let Some(width) = width.and_then(|width| width.parse().ok()) else {
                    return Ok(None);
                };
                (ty.is_vector() && !ty.is_scalable() && ty.bits() == Some(width)).into()
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn type_function(&self, call: &Call<'_>) -> Modelled {
        let ty = match (call.owner, call.name, call.arguments) {
            ("MVT" | "EVT", "getIntegerVT", [.., width]) => Type::integer(small(width)?),
            ("MVT" | "EVT", "getFloatingPointVT", [width]) => Type::float(small(width)?),
            ("MVT" | "EVT", name @ ("getVectorVT" | "getScalableVectorVT"), all) => {
                let all = if let [Val::Singleton(_), rest @ ..] = all { rest } else { all };
                let [element, count, ..] = all else { return Ok(None) };
                let scalable = name != "getVectorVT"
                    || matches!(count, Val::Scalable(_))
                    || Val::flag(all, 2)?;
                Type::vector(element.ty()?, small(count)?, scalable)
            }
            ("MVT", name, []) if let Some(range) = name.strip_suffix("_valuetypes") => {
                return Ok(self.types_in(range).map(Val::list_of));
            }
            ("TypeSize" | "ElementCount", "getFixed", [count])
            | ("LocationSize", "precise", [count]) => {
                return Ok(Some((count.number()? as u64).into()));
            }
            ("TypeSize" | "ElementCount", "getScalable", [count]) => {
                return Ok(Some(Val::Scalable(count.number()? as u64)));
            }
            _ => return Ok(None),
        };
        Ok(Some(if call.owner == "EVT" || self.is_simple(ty) { ty } else { invalid() }.into()))
    }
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
        ("isVirtual", Val::Int(int)) => (int.value >= 1 << 31).into(),
        ("isPhysical", Val::Int(int)) => (1..1 << 30).contains(&int.value).into(),
        ("isVirtual", _) => register.is_some_and(|name| name.starts_with('%')).into(),
        ("isPhysical", _) => register.is_some_and(|name| name.starts_with('$')).into(),
        ("isZero", Val::Int(int)) => (int.value == 0).into(),
        ("isNonZero", Val::Int(int)) => (int.value != 0).into(),
        ("isValid", _) => return Ok(wrapped.truth().map(Val::from)),
        // Of a `cl::opt`, which always has its default.
        ("getNumOccurrences", _) => 0.into(),
        _ => return Ok(None),
    }))
}
