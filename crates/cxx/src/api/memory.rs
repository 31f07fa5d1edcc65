//! `MemSDNode` and its subclasses, `MachineMemOperand`, and `SDNodeFlags`.

use std::sync::Arc;

use isel_dag::{Extension, Flags, Indexing, Isd, MemOperand, Memory, NodeId, Ordering};

use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::{ExprValue, Outcome, Val, because};

/// The word that a dump prints for each flag.
const FLAGS: [(&str, &str); 15] = [
    ("NoUnsignedWrap", "nuw"),
    ("NoSignedWrap", "nsw"),
    ("Exact", "exact"),
    ("Disjoint", "disjoint"),
    ("SameSign", "samesign"),
    ("InBounds", "inbounds"),
    ("NonNeg", "nneg"),
    ("NoNaNs", "nnan"),
    ("NoInfs", "ninf"),
    ("NoSignedZeros", "nsz"),
    ("AllowReciprocal", "arcp"),
    ("AllowContract", "contract"),
    ("ApproximateFuncs", "afn"),
    ("AllowReassociation", "reassoc"),
    ("NoFPExcept", "nofpexcept"),
];

/// `SDNodeFlags::Disjoint` and its kind.
pub(super) fn flag_named(name: &str) -> Option<Flags> {
    let found = FLAGS.iter().find(|it| it.0 == name).and_then(|it| Flags::named(it.1));
    found.or((name == "None").then_some(Flags::NONE))
}

pub(super) fn flags_method(flags: Flags, receiver: &ExprValue, call: &Call<'_>) -> Modelled {
    let Some((verb, flag)) =
        call.name.split_at_checked(3).and_then(|(verb, name)| Some((verb, flag_named(name)?)))
    else {
        return Ok(None);
    };
    Ok(Some(match (verb, call.arguments) {
        ("has", []) => (flags | flag == flags).into(),
        ("set", [is_on]) => {
            receiver.lvalue()?.set(Val::Flags(if is_on.number()? != 0 {
                flags | flag
            } else {
                flags.without(flag)
            }));
            Val::Void
        }
        _ => return Ok(None),
    }))
}

/// The bits of `MachineMemOperand::Flags`, from the lowest.
fn flag_bits(access: &MemOperand) -> u32 {
    let MemOperand { load, store, volatile, non_temporal, dereferenceable, invariant, .. } =
        *access;
    (0..)
        .zip([load, store, volatile, non_temporal, dereferenceable, invariant])
        .map(|(at, is_on)| u32::from(is_on) << at)
        .sum()
}

/// An access as a dump would print it. `place` gives its pointer, offset and address space.
fn access_at(place: &MemOperand, flags: u32, bits: u64, align: u64) -> Outcome {
    let words = [
        (4, "volatile "),
        (8, "non-temporal "),
        (16, "dereferenceable "),
        (32, "invariant "),
        (1, "load "),
        (2, "store "),
    ];
    let mut text: String = words.iter().filter(|it| flags & it.0 != 0).map(|it| it.1).collect();
    text += &format!("(s{bits})");
    if let Some(pointer) = &place.pointer {
        text += &format!(" {} {pointer}", ["on", "from", "into", "on"][flags as usize & 3]);
        text.extend((place.offset != 0).then(|| {
            format!(" {} {}", if place.offset < 0 { '-' } else { '+' }, place.offset.unsigned_abs())
        }));
    }
    text.extend((align.checked_mul(8) != Some(bits)).then(|| format!(", align {align}")));
    text.extend((place.address_space != 0).then(|| format!(", addrspace {}", place.address_space)));
    let access = MemOperand::parse(&format!("({text})"))
        .ok_or_else(|| because("this access is not modelled"))?;
    Ok(Val::Access(Arc::new(access)))
}

impl Evaluator<'_, '_> {
    pub(super) fn memory_function(&self, call: &Call<'_>) -> Modelled {
        let mut place = MemOperand::default();
        match (call.owner, call.parts()) {
            ("", ("MachinePointerInfo", [])) => {}
            ("", ("MachinePointerInfo", [space @ Val::Int(_)])) => {
                place.address_space = space.unsigned()?
            }
            ("MachinePointerInfo", ("getConstantPool", [_])) => {
                place.pointer = Some("constant-pool".into())
            }
            ("MachinePointerInfo", ("getGOT", [_])) => place.pointer = Some("got".into()),
            ("MachinePointerInfo", ("getFixedStack", [_, index, offset @ ..]))
                if index.number()? >= 0 =>
            {
                place.pointer = Some(format!("%stack.{}", index.number()?));
                place.offset = offset.first().map_or(Ok(0), Val::number)? as i64;
            }
            // For the model's `getMachineMemOperand`.
            ("", ("makeAccess", [Val::Access(place), flags, bytes, align])) => {
                return access_at(
                    place,
                    flags.unsigned()?,
                    u64::from(bytes.unsigned()?) * 8,
                    align.number()? as u64,
                )
                .map(Some);
            }
            _ => return Ok(None),
        }
        Ok(Some(Val::Access(Arc::new(place))))
    }

    pub(super) fn memory_method(&self, id: NodeId, memory: &Memory, call: &Call<'_>) -> Modelled {
        let node = self.node(id)?;
        let remark = |word: &str| {
            memory.remarks.iter().any(|remark| remark.split(' ').any(|found| found == word))
        };
        let opcode = node.opcode.generic();
        let stores =
            matches!(opcode, Some(Isd::STORE | Isd::ATOMIC_STORE | Isd::MSTORE | Isd::VP_STORE));
        let pointer = match opcode {
            Some(Isd::MGATHER | Isd::MSCATTER) => 3,
            _ => 1 + usize::from(stores),
        };
        let operand = |at: usize| Ok(node.operands.get(at).map(|&value| value.into()));
        Ok(Some(match (call.name, opcode) {
            ("getMemoryVT", _) => memory
                .memory_type
                .ok_or_else(|| because("the dump does not show the type in memory"))?
                .into(),
            ("getExtensionType", _) => match memory.extension {
                None => 0,
                Some(Extension::Any) => 1,
                Some(Extension::Sign) => 2,
                Some(Extension::Zero) => 3,
            }
            .into(),
            ("getAddressingMode", _) => match memory.indexing {
                None => 0,
                Some(Indexing::PreIncrement) => 1,
                Some(Indexing::PreDecrement) => 2,
                Some(Indexing::PostIncrement) => 3,
                Some(Indexing::PostDecrement) => 4,
            }
            .into(),
            ("isIndexed", _) => memory.indexing.is_some().into(),
            ("isUnindexed", _) => memory.indexing.is_none().into(),
            ("isTruncatingStore", _) => memory.truncating.into(),
            ("isExpandingLoad", _) => remark("expanding").into(),
            ("isCompressingStore", _) => remark("compressing").into(),
            ("isIndexSigned", _) => remark("signed").into(),
            ("isIndexScaled", _) => remark("scaled").into(),
            ("getChain", _) => return operand(0),
            ("getBasePtr", _) => return operand(pointer),
            ("getOffset", _) => return operand(pointer + 1),
            ("getValue", Some(Isd::STORE | Isd::MSTORE | Isd::VP_STORE | Isd::MSCATTER))
            | ("getPassThru", Some(Isd::MGATHER))
            | ("getVal", Some(Isd::ATOMIC_STORE)) => {
                return operand(1);
            }
            ("getVal", _) | ("getMask", Some(Isd::MGATHER | Isd::MSCATTER)) => return operand(2),
            ("getMask", _) => return operand(pointer + 2),
            ("getPassThru" | "getIndex", _) => return operand(4),
            ("getScale", _) => return operand(5),
            ("getFlags" | "getValue", _) => return Ok(None),
            _ => return self.access_method(&memory.operand, call),
        }))
    }

    pub(super) fn access_method(&self, access: &Arc<MemOperand>, call: &Call<'_>) -> Modelled {
        let number = |ordering: Option<Ordering>| ordering.map_or(0, |ordering| ordering as i32);
        let unshown = || because(format!("the dump does not show what `{}` would say", call.name));
        Ok(Some(match call.name {
            "getMemOperand" | "getPointerInfo" => Val::Access(access.clone()),
            "getWithOffset" if let [by] = call.arguments => {
                let mut place = MemOperand::clone(access);
                place.offset = place.offset.wrapping_add(by.number()? as i64);
                Val::Access(Arc::new(place))
            }
            // For the model's `getFlags`. A backend's own flags are printed by name, in quotes.
            "genericFlags" => flag_bits(access).into(),
            "hasTargetFlags" => {
                access.text.split(" (").next().is_some_and(|it| it.contains('"')).into()
            }
            "hasTargetFlag" if let [name] = call.arguments => {
                access.text.contains(&format!("{:?} ", name.text()?)).into()
            }
            "getBaseAlign" | "getOriginalAlign" => {
                let base = access
                    .text
                    .split("basealign ")
                    .nth(1)
                    .and_then(|it| it.split([',', ')']).next()?.parse::<u64>().ok());
                base.or(access.align).ok_or_else(unshown)?.into()
            }
            "getMemoryType" | "getType" => {
                return Ok(super::mir_types::accessed_type(access)
                    .map(|it| crate::value::MirObject::Type(Some(it)).into()));
            }
            "getSrcValueOffset" => access.offset.into(),
            // These are only passed on, to a new access.
            "getAAInfo" => crate::value::Singleton::Token.into(),
            "getRanges" if !access.text.contains("!range") => Val::Null,
            "getPseudoValue"
                if access
                    .pointer
                    .as_ref()
                    .is_none_or(|it| it.starts_with("%ir") || it.starts_with(['@', '`'])) =>
            {
                Val::Null
            }
            "pointerName" => access.pointer.as_deref().unwrap_or_default().into(),
            "getValue"
                if access
                    .pointer
                    .as_ref()
                    .is_none_or(|it| !it.starts_with("%ir") && !it.starts_with(['@', '`'])) =>
            {
                Val::Null
            }
            "getAddressSpace" | "getAddrSpace" => access.address_space.into(),
            "getOffset" => access.offset.into(),
            "getAlign" | "getAlignment" => access.align.ok_or_else(unshown)?.into(),
            "getSize" => access.bits.ok_or_else(unshown)?.div_ceil(8).into(),
            "getSizeInBits" => access.bits.ok_or_else(unshown)?.into(),
            "isLoad" | "readMem" => access.load.into(),
            "isStore" | "writeMem" => access.store.into(),
            "isVolatile" => access.volatile.into(),
            "isNonTemporal" => access.non_temporal.into(),
            "isInvariant" => access.invariant.into(),
            "isDereferenceable" => access.dereferenceable.into(),
            "isAtomic" => access.ordering.is_some().into(),
            "isSimple" => (access.ordering.is_none() && !access.volatile).into(),
            "isUnordered" => (number(access.ordering) <= 1 && !access.volatile).into(),
            "getSuccessOrdering" | "getOrdering" => number(access.ordering).into(),
            "getFailureOrdering" => number(access.failure_ordering).into(),
            "getMergedOrdering" => match (access.ordering, access.failure_ordering) {
                (Some(Ordering::Release), Some(Ordering::Acquire)) => {
                    number(Some(Ordering::AcquireRelease))
                }
                (success, failure) => number(success).max(number(failure)),
            }
            .into(),
            _ => return Ok(None),
        }))
    }
}
