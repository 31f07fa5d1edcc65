//! What LLVM 22 has begun to reject in modes and register classes, and older ones pass in silence.
//!
//! Each is an error with 22's headers. With older ones it is a warning, since the older LLVM does
//! not do what was meant either.

use isel_patterns::{Backend, LlvmVersion};
use isel_source::{Diagnostic, Severity, Span};
use isel_tablegen::{Record, Records, Value};

use super::{Report, within};
use crate::codes::{BAD_MODE, BAD_REGISTER_CLASS};

pub(super) fn check<'a>(
    backend: &'a Backend<'a>,
    version: LlvmVersion,
    report: &mut Report<'_, 'a>,
) {
    let (records, is_22) = (backend.records(), version >= LlvmVersion::V22);
    let mut add = |record, mut found: Diagnostic, is_read: bool| {
        if !(is_22 && is_read) {
            found.severity = Severity::Warning;
            found = found.note(match is_read {
                true => "LLVM 22 rejects this",
                false => "LLVM 22 rejects this once it is used",
            });
        }
        report.add(record, found);
    };
    for choice in records.derived("HwModeSelect") {
        if let Some(found) = repeated_mode(choice).or_else(|| missing_type(choice)) {
            add(choice, found, is_used(records, choice));
        }
    }
    for class in backend.register_classes() {
        for found in [unknown_size(class.record), copy_cost(class.record)].into_iter().flatten() {
            add(class.record, found, true);
        }
    }
    // Older headers have nothing to put in its place, so there is no warning.
    for instruction in backend.instructions().iter().filter(|_| is_22) {
        let is_standard = instruction.record.string("Namespace") == Some("TargetOpcode");
        for operand in instruction.operands.iter().filter(|_| !is_standard) {
            let mut classes = operand.parts.iter().map(|it| it.record).chain([operand.record]);
            if let Some(class) = classes.find(|class| class.is_a("PointerLikeRegClass")) {
                let message = format!("since LLVM 22, a target's instruction cannot use `{class}`");
                let error = Diagnostic::error(BAD_REGISTER_CLASS, message)
                    .at(within(instruction.record, operand.span), "`-gen-instr-info` stops here")
                    .help("name a register class, or a `RegClassByHwMode`");
                add(instruction.record, error, true);
            }
        }
    }
}

/// The first entry for a mode wins, so a second is usually a slip for another mode.
fn repeated_mode(choice: Record<'_>) -> Option<Diagnostic> {
    let modes: Vec<_> = choice.defs("Modes").collect();
    let mode = modes.iter().enumerate().find(|&(at, mode)| modes[..at].contains(mode))?.1;
    let error = Diagnostic::error(BAD_MODE, format!("the mode `{mode}` is listed twice"))
        .at(choice.span(), "only its first entry counts")
        .help("name the mode that the second entry was meant for, or remove it");
    Some(error)
}

/// A `RegClassByHwMode` needs every type of each class, in the mode that it chooses the class for.
fn missing_type(choice: Record<'_>) -> Option<Diagnostic> {
    choice.defs("Modes").zip(choice.defs("Objects")).find_map(|(mode, class)| {
        let covers = |listed: Record<'_>| listed == mode || is_default(listed);
        let mut types = class.defs("RegTypes").filter(|ty| ty.is_a("HwModeSelect"));
        let ty = types.find(|ty| !ty.defs("Modes").any(covers))?;
        let error = Diagnostic::error(BAD_MODE, format!("`{ty}` has no type in the mode `{mode}`"))
            .at(choice.span(), format!("this chooses `{class}`, which holds `{ty}`"))
            .help(format!("give `{ty}` an entry for `{mode}`"));
        Some(error)
    })
}

/// The size of a class is that of its first type, unless it is given. That must then be one type.
fn unknown_size(class: Record<'_>) -> Option<Diagnostic> {
    let infos = class.def("RegInfos");
    let is_given =
        class.int("Size") != Some(0) || infos.is_some_and(|it| it.defs("Modes").any(is_default));
    let ty = class.defs("RegTypes").next()?;
    (!is_given && !ty.defs("Modes").all(is_default)).then(|| {
        let message = format!("the size of the registers in `{class}` is not known");
        Diagnostic::error(BAD_REGISTER_CLASS, message)
            .at(class.span(), "its first type depends on the mode")
            .help("set `RegInfos`, with an entry for `DefaultMode`")
    })
}

/// LLVM keeps the cost in a byte.
fn copy_cost(class: Record<'_>) -> Option<Diagnostic> {
    let cost = class.int("CopyCost").filter(|&cost| cost > u8::MAX.into())?;
    let place = class.field("CopyCost").map_or(Span::NONE, |field| field.span());
    let error =
        Diagnostic::error(BAD_REGISTER_CLASS, format!("`{class}` cannot cost {cost} to copy"))
            .at(within(class, place), "")
            .help("choose at most 255, or -1 for registers that cannot be copied");
    Some(error)
}

fn is_default(mode: Record<'_>) -> bool {
    mode.name() == "DefaultMode"
}

/// Whether any field names `record`. LLVM reads a choice by mode only when it comes to a use.
fn is_used(records: &Records, record: Record<'_>) -> bool {
    let mut pending = Vec::new();
    for user in records.defs() {
        pending.extend(user.fields().map(|field| field.value()));
        while let Some(value) = pending.pop() {
            match value {
                Value::Def(found) if found == record => return true,
                Value::List(list) => pending.extend(list.iter()),
                Value::Dag(dag) => {
                    pending.extend(dag.args().map(|arg| arg.value).chain([dag.operator()]));
                }
                _ => {}
            }
        }
    }
    false
}
