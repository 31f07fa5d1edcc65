//! Patterns that LLVM accepts, and then leaves out of its table.

use std::cell::OnceCell;

use isel_patterns::{Backend, DropReason, Kind, Node, Pattern};
use isel_source::Diagnostic;
use isel_tablegen::Record;
use rustc_hash::FxHashSet;

use super::results::idle_output;
use super::{Report, at, head};
use crate::codes::PATTERN_DROPPED;
use crate::modes;
use crate::probe::is_immediate;

pub(super) fn check<'a>(backend: &'a Backend<'a>, report: &mut Report<'_, 'a>) {
    // A fragment's alternatives may be meant for one mode each.
    let kept: FxHashSet<_> = backend.patterns().map(key).collect();
    let operations = OnceCell::new();
    let has_fallback = |pattern| {
        let find = || backend.patterns().map(operation).collect();
        let operations: &FxHashSet<_> = operations.get_or_init(find);
        !is_general(pattern) && operations.contains(&operation(pattern))
    };
    for dropped in backend.dropped() {
        let pattern = dropped.pattern;
        let found = match dropped.reason {
            _ if pattern.is_variant() => continue,
            DropReason::ConstantOnLeft => constant_on_left(pattern),
            DropReason::NoTypeInMode if kept.contains(&key(pattern)) => continue,
            DropReason::NoTypeInMode if modes::is_ruled_out(pattern) => continue,
            DropReason::NoTypeInMode if has_fixed_signature(pattern) => continue,
            // One who writes `i64` in a special case knows that a 32-bit mode has no use for it.
            DropReason::NoTypeInMode if is_in_narrow_mode(pattern) && has_fallback(pattern) => {
                continue;
            }
            DropReason::NoTypeInMode => no_type(pattern),
            DropReason::NoType => match idle_output(pattern) {
                Some(found) => found.note("LLVM drops this pattern without a word"),
                None => never_typed(pattern),
            },
            _ => continue,
        };
        report.add(pattern.record(), found);
    }
}

fn key(pattern: Pattern<'_>) -> (isel_tablegen::RecordId, Option<isel_tablegen::RecordId>) {
    (pattern.record().id(), pattern.mode().map(|mode| mode.record.id()))
}

fn constant_on_left(pattern: Pattern<'_>) -> Diagnostic {
    let is_constant = |node: Node<'_>| is_immediate(node) || matches!(node.kind(), Kind::Int(_));
    let commutative = pattern.source().walk().filter(|node| node.properties().commutative);
    let mut lefts = commutative.filter_map(|node| {
        let constant = node.children().rev().skip(1).find(|&child| is_constant(child))?;
        Some((node, constant))
    });
    let (node, constant) = lefts.next().unwrap_or((pattern.source(), pattern.source()));
    let message = format!("this pattern is dropped: `{}` has a constant on its left", head(node));
    at(Diagnostic::warning(PATTERN_DROPPED, message), pattern, constant, "never arrives here")
        .note("LLVM moves the constant operand of a commutative node to the right before selection")
        .help("swap the operands")
}

/// An intrinsic's signature may fix its types, so a target with several register widths has one
/// intrinsic for each, and every pattern for one is meant to be dropped in the other modes.
fn has_fixed_signature(pattern: Pattern<'_>) -> bool {
    let Some(intrinsic) = pattern.source().intrinsic() else { return false };
    let mut types = ["RetTypes", "ParamTypes"].into_iter().flat_map(|it| intrinsic.record.defs(it));
    let is_overloaded = |ty: Record<'_>| {
        ty.def("VT").is_some_and(|vt| ["Any", "iAny", "vAny"].contains(&vt.name()))
    };
    let ty =
        varying_type(pattern).and_then(|(ty, _)| pattern.backend().value_type(ty, pattern.mode()));
    ty.is_some_and(|ty| ty.lanes > 0) || !types.any(is_overloaded)
}

/// Whether its registers are wider in some other mode.
fn is_in_narrow_mode(pattern: Pattern<'_>) -> bool {
    let (backend, Some((ty, _))) = (pattern.backend(), varying_type(pattern)) else { return false };
    let bits = |mode| backend.value_type(ty, mode).map(|ty| ty.bits);
    backend.modes().iter().map(Some).chain([None]).any(|mode| bits(mode) > bits(pattern.mode()))
}

/// Whether its source is one operator, on any operands.
fn is_general(pattern: Pattern<'_>) -> bool {
    let is_any =
        |node: Node<'_>| node.is_leaf() && !matches!(node.kind(), Kind::Int(_) | Kind::Complex(_));
    pattern.source().children().all(is_any) && pattern.source().predicates().len() == 0
}

/// The mode, the operator at the root, and the first vector type of the source.
fn operation(pattern: Pattern<'_>) -> [Option<Record<'_>>; 3] {
    let root = pattern.source();
    let vector = root.walk().find_map(|node| node.ty(0).filter(|ty| ty.lanes > 0));
    let operator = root.intrinsic().map(|intrinsic| intrinsic.record).or(root.record());
    [pattern.mode().map(|mode| mode.record), operator, vector.map(|ty| ty.record)]
}

/// The first node that has no type.
fn untyped(pattern: Pattern<'_>) -> Node<'_> {
    let mut nodes = pattern.source().walk().chain(pattern.result().walk());
    nodes.find(|node| node.results() > 0 && node.ty(0).is_none()).unwrap_or(pattern.source())
}

fn never_typed(pattern: Pattern<'_>) -> Diagnostic {
    let node = untyped(pattern);
    let message = format!("this pattern is dropped: nothing gives `{}` a type", head(node));
    at(Diagnostic::warning(PATTERN_DROPPED, message), pattern, node, "has no type")
        .help("cast it, as in `(i32 …)`, or give its node a type profile that settles it")
}

fn no_type(pattern: Pattern<'_>) -> Diagnostic {
    let mode = match pattern.mode() {
        Some(mode) => format!("mode `{}`", mode.record),
        None => "the default mode".to_owned(),
    };
    let node = untyped(pattern);
    let warning =
        Diagnostic::warning(PATTERN_DROPPED, format!("this pattern is dropped in {mode}"));
    let warning = at(warning, pattern, node, "no type fits this in that mode");
    let Some((varying, class)) = varying_type(pattern) else {
        return warning.help("if it is meant for the other modes only, say so with a predicate");
    };
    let there = pattern.backend().value_type(varying, pattern.mode()).map_or("nothing", |t| t.name);
    warning.note(format!("`{class}` holds `{varying}`, which is `{there}` in {mode}")).help(
        format!(
            "write `{varying}` in place of a fixed type; or, if the pattern is not meant for that \
             mode, say so with a predicate"
        ),
    )
}

/// A `ValueTypeByHwMode` of one of the pattern's register classes, and that class.
fn varying_type<'a>(pattern: Pattern<'a>) -> Option<(Record<'a>, Record<'a>)> {
    let records =
        pattern.source().walk().chain(pattern.result().walk()).flat_map(|node| match node.kind() {
            Kind::Instruction(instruction) => {
                instruction.operands.iter().map(|o| o.record).collect()
            }
            _ => Vec::from_iter(node.record()),
        });
    records.filter_map(|record| pattern.backend().register_class(record)).find_map(|class| {
        Some((*class.types.iter().find(|ty| ty.is_a("ValueTypeByHwMode"))?, class.record))
    })
}
