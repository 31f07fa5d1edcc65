//! Whether a legal node can get as far as the selector.
//!
//! Most come straight from IR. Others are made by the legalizer or the combiner, and only when the
//! tables say so; and some are always rewritten on the way. `docs/gaps.md` names the source of each rule.

use isel_cxx::TableEntry;
use isel_dag::{Isd, Type};

use super::forms::{Forms, width};
use super::probe::Probe;
use super::shapes::{self, Shape};

pub(super) enum Reach {
    /// Some IR makes it.
    Yes,
    /// It hangs on something that is not evaluated, which this says.
    Perhaps(&'static str),
    Never,
}

impl Reach {
    fn only_if(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::Never }
    }
}

pub(super) fn of(probe: &Probe, forms: &Forms<'_, '_>) -> Reach {
    use Isd::*;
    let (ty, legality) = (probe.ty, forms.legality);
    // An action that is not known may be any.
    let may_be = |opcode, ty, names: &[&str]| {
        let action = legality.action(TableEntry::Operation(opcode, ty));
        action.map_or(true, |it| names.contains(&it.name))
    };
    let is_kept = |opcode, ty| may_be(opcode, ty, &["Legal", "Custom"]);
    let is_expanded = |opcode, ty| may_be(opcode, ty, &["Expand", "LibCall"]);
    // An integer twice as wide as this one is split in two.
    let is_widest = forms.integers().last() == Some(ty);
    let is_pooled = |&ty: &Type| ty.is_float() && !ty.is_vector() && is_expanded(ConstantFP, ty);
    let shape = shapes::of(probe.opcode);
    let is_atomic = shape == Some(Shape::Atomic) || probe.opcode == ATOMIC_FENCE;

    match (probe.opcode, probe.entries[0]) {
        (_, TableEntry::TruncatingStore(_, Type::I1)) => Reach::Never,
        (BSWAP, _) if width(ty) < 16 => Reach::Never,
        (SHL_PARTS | SRA_PARTS | SRL_PARTS, _) if !is_widest => Reach::Never,
        (AND | OR | XOR | Constant | TRUNCATE, _) => Reach::Yes,
        _ if width(ty) == 1
            && !matches!(shape, Some(Shape::Load | Shape::Store | Shape::Select)) =>
        {
            Reach::Perhaps("the combiner turns most operations on `i1` into logic")
        }
        (SMUL_LOHI, _) => Reach::only_if(is_widest || is_expanded(MULHS, ty)),
        (UMUL_LOHI, _) => Reach::only_if(is_widest || is_expanded(MULHU, ty)),
        (SDIVREM, _) => Reach::only_if(is_expanded(SDIV, ty) || is_expanded(SREM, ty)),
        (UDIVREM, _) => Reach::only_if(is_expanded(UDIV, ty) || is_expanded(UREM, ty)),
        (FP16_TO_FP | FP_TO_FP16, _) => Reach::only_if(!legality.types.contains(&Type::float(16))),
        (BF16_TO_FP | FP_TO_BF16, _) => Reach::only_if(!legality.types.contains(&Type::BF16)),
        (JumpTable | BR_JT, _) if legality.fewest_jump_table_entries() == Ok(u32::MAX) => {
            Reach::Never
        }
        (JumpTable, _) if is_expanded(BR_JT, Type::CHAIN) => {
            Reach::only_if(is_kept(BRIND, Type::CHAIN))
        }
        (JumpTable, _) => Reach::Perhaps("whatever lowers or selects `br_jt` may take it in"),
        (ConstantPool, _) if !legality.types.iter().any(is_pooled) => {
            Reach::Perhaps("no float constant is expanded, and little else uses the constant pool")
        }
        (ATOMIC_CMP_SWAP, _) if !is_expanded(ATOMIC_CMP_SWAP_WITH_SUCCESS, ty) => {
            Reach::Perhaps("IR makes the form with a flag of success, and that is not expanded")
        }
        (GlobalTLSAddress, _) if legality.mentions("isThreadLocal") => {
            Reach::Perhaps("the backend looks for thread-local variables, and may replace them")
        }
        _ if is_atomic && legality.mentions("LowerAtomicPass") => {
            Reach::Perhaps("the backend may run `LowerAtomicPass`, which removes atomics")
        }
        (SCALAR_TO_VECTOR, _) => Reach::Perhaps("only some combines and expansions make it"),
        (SET_ROUNDING, _) => Reach::Perhaps("only the intrinsic `llvm.set.rounding` makes it"),
        (ATOMIC_LOAD, _) if legality.overrides("shouldExpandAtomicLoadInIR") => {
            Reach::Perhaps("the backend's `shouldExpandAtomicLoadInIR` may replace it")
        }
        (ATOMIC_STORE, _) if legality.overrides("shouldExpandAtomicStoreInIR") => {
            Reach::Perhaps("the backend's `shouldExpandAtomicStoreInIR` may replace it")
        }
        (ATOMIC_CMP_SWAP, _) if legality.overrides("shouldExpandAtomicCmpXchgInIR") => {
            Reach::Perhaps("the backend's `shouldExpandAtomicCmpXchgInIR` may replace it")
        }
        (ATOMIC_LOAD | ATOMIC_STORE | ATOMIC_CMP_SWAP, _) => Reach::Yes,
        _ if shape == Some(Shape::Atomic) && legality.overrides("shouldExpandAtomicRMWInIR") => {
            Reach::Perhaps("the backend's `shouldExpandAtomicRMWInIR` may replace it")
        }
        _ => Reach::Yes,
    }
}
