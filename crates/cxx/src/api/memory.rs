//! `MemSDNode` and its subclasses, `MachineMemOperand`, and `SDNodeFlags`.

use isel_dag::{Extension, Indexing, Isd, MemOperand, Memory, NodeId, Ordering};

use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::{NodePart, Outcome, Val, because};

/// The word that a dump prints for each flag.
const FLAGS: [(&str, &str); 15] = [
    ("hasNoUnsignedWrap", "nuw"),
    ("hasNoSignedWrap", "nsw"),
    ("hasExact", "exact"),
    ("hasDisjoint", "disjoint"),
    ("hasSameSign", "samesign"),
    ("hasInBounds", "inbounds"),
    ("hasNonNeg", "nneg"),
    ("hasNoNaNs", "nnan"),
    ("hasNoInfs", "ninf"),
    ("hasNoSignedZeros", "nsz"),
    ("hasAllowReciprocal", "arcp"),
    ("hasAllowContract", "contract"),
    ("hasApproximateFuncs", "afn"),
    ("hasAllowReassociation", "reassoc"),
    ("hasNoFPExcept", "nofpexcept"),
];

impl Evaluator<'_, '_> {
    pub(super) fn access(&self, id: NodeId) -> Outcome<&MemOperand> {
        let access = self.node(id)?.mem_operands().first();
        access
            .map(|access| &**access)
            .ok_or_else(|| because("the dump does not show the node's memory operand"))
    }

    pub(super) fn part_method(&self, part: NodePart, id: NodeId, call: &Call<'_>) -> Modelled {
        match part {
            NodePart::Flags => {
                let flags = self.node(id)?.flags;
                Ok(FLAGS
                    .iter()
                    .find(|(name, _)| *name == call.name)
                    .map(|(_, word)| flags.has(word).into()))
            }
            NodePart::Access => self.access_method(id, call),
            NodePart::Referent
                if call.name == "getPointerAlignment"
                    && let Some(bytes) = self.dag()?.alignment(id) =>
            {
                Ok(Some(bytes.into()))
            }
            _ => Ok(Some(Val::unknown(format!(
                "a dump does not show what `{}` would say of a symbol",
                call.name
            )))),
        }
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
            ("getValue", _)
            | ("getPassThru", Some(Isd::MGATHER))
            | ("getVal", Some(Isd::ATOMIC_STORE)) => {
                return operand(1);
            }
            ("getVal", _) | ("getMask", Some(Isd::MGATHER | Isd::MSCATTER)) => return operand(2),
            ("getMask", _) => return operand(pointer + 2),
            ("getPassThru" | "getIndex", _) => return operand(4),
            ("getScale", _) => return operand(5),
            _ => return self.access_method(id, call),
        }))
    }

    fn access_method(&self, id: NodeId, call: &Call<'_>) -> Modelled {
        let access = self.access(id)?;
        let number = |ordering: Option<Ordering>| ordering.map_or(0, |ordering| ordering as i32);
        let unshown = || because(format!("the dump does not show what `{}` would say", call.name));
        Ok(Some(match call.name {
            "getMemOperand" | "getPointerInfo" => Val::NodePart(NodePart::Access, id),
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
