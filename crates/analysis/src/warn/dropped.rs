//! Patterns that LLVM accepts, and then leaves out of its table.

use isel_patterns::{Backend, DropReason, Kind, Node, Pattern};
use isel_source::Diagnostic;
use rustc_hash::FxHashSet;

use super::results::idle_output;
use super::{Report, at, head};
use crate::codes::PATTERN_DROPPED;
use crate::modes;
use crate::probe::is_immediate;

pub(super) fn check<'a>(backend: &'a Backend<'a>, report: &mut Report<'_, 'a>) {
    // A fragment's alternatives may be meant for one mode each.
    let kept: FxHashSet<_> = backend.patterns().map(key).collect();
    for dropped in backend.dropped() {
        let pattern = dropped.pattern;
        let found = match dropped.reason {
            _ if pattern.is_variant() => continue,
            DropReason::ConstantOnLeft => constant_on_left(pattern),
            DropReason::NoTypeInMode if kept.contains(&key(pattern)) => continue,
            DropReason::NoTypeInMode if modes::is_ruled_out(pattern) => continue,
            DropReason::NoTypeInMode if is_for_one_vector_length(pattern) => continue,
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

/// An intrinsic's signature fixes its types, so a target with several vector lengths has one
/// intrinsic for each, and every pattern for one is meant to be dropped in the other modes.
fn is_for_one_vector_length(pattern: Pattern<'_>) -> bool {
    let ty =
        varying_type(pattern).and_then(|(ty, _)| pattern.backend().value_type(ty, pattern.mode()));
    pattern.source().intrinsic().is_some() && ty.is_some_and(|ty| ty.lanes > 0)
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
fn varying_type<'a>(
    pattern: Pattern<'a>,
) -> Option<(isel_tablegen::Record<'a>, isel_tablegen::Record<'a>)> {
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
