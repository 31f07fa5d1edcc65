//! Operations that the legalizer expands into each other, so that one of the two has to stay.
//!
//! In LLVM's `ExpandNode`, `select` and `setcc` become `select_cc`, which becomes both again.
//! `brcond` becomes `br_cc`, which has no expansion at all.

use isel_cxx::TableEntry;
use isel_dag::{Isd, Type};

use super::forms::Forms;
use super::{ExpandedOperation, ExpansionCycle, Gaps, repair, value_type};

type Operation = (Isd, Type);

/// Each plain operation, with the one that has the comparison built in. Vectors are expanded by
/// other rules.
fn all(forms: &Forms<'_, '_>) -> Vec<(Operation, Operation)> {
    let mut pairs = Vec::new();
    for &ty in forms.legality.types.iter().filter(|it| !it.is_vector()) {
        pairs.push(((Isd::SELECT, ty), (Isd::SELECT_CC, ty)));
        pairs.extend(forms.condition(ty).map(|it| ((Isd::SETCC, ty), (Isd::SELECT_CC, it))));
    }
    // A comparison that no `br_cc` takes stays a `setcc`, and its result is compared with zero.
    let condition = forms.condition(forms.pointer);
    pairs.extend(condition.map(|it| ((Isd::BRCOND, Type::CHAIN), (Isd::BR_CC, it))));
    pairs
}

/// Makes it `Custom` wherever the advice to expand would, if taken, close a cycle.
pub(super) fn mend_advice(forms: &Forms<'_, '_>, found: &mut Gaps) {
    let may_be_expanded = |(opcode, ty): Operation| {
        let action = forms.legality.action(TableEntry::Operation(opcode, ty));
        action.map_or(true, |it| it.name == "Expand")
    };
    let expand = |(opcode, ty): Operation| repair::set_operation(opcode, ty, "Expand");
    let keep = |operation: Operation, found: &mut Gaps| {
        let (gaps, advice) = (found.gaps.iter_mut().chain(&mut found.doubtful), expand(operation));
        for gap in gaps.filter(|it| it.action == advice) {
            gap.action = repair::set_operation(operation.0, operation.1, "Custom");
        }
    };
    let pairs = all(forms);
    for &(_, fused) in pairs.iter().filter(|it| may_be_expanded(it.0)) {
        keep(fused, found);
    }
    // If both are gaps, the plain one stays, as it does in most backends.
    for &(plain, fused) in &pairs {
        let advice = expand(fused);
        if may_be_expanded(fused) || found.gaps.iter().any(|it| it.action == advice) {
            keep(plain, found);
        }
    }
}

/// The pairs of which both are expanded.
pub(super) fn cycles(forms: &Forms<'_, '_>) -> Vec<ExpansionCycle> {
    let expanded = |(opcode, ty): Operation| {
        let action = forms.legality.action(TableEntry::Operation(opcode, ty)).ok()?;
        (action.name == "Expand").then(|| ExpandedOperation {
            operation: opcode.cpp_name().trim_start_matches("ISD::").to_ascii_lowercase(),
            opcode,
            ty: value_type(ty),
            set_at: action.span,
            action: repair::set_operation(opcode, ty, "Custom"),
        })
    };
    let both = |(plain, fused)| Some(ExpansionCycle { pair: [expanded(plain)?, expanded(fused)?] });
    all(forms).into_iter().filter_map(both).collect()
}
