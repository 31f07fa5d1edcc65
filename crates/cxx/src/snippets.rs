//! The C++ in a record, as TableGen would paste it into the selector.
//!
//! For a predicate, LLVM's `TreePredicateFn::getCodeToRunOnSDNode` declares `N` or `Imm` before it.

use std::rc::Rc;

use isel_dag::Value;
use isel_source::Span;
use isel_tablegen::Record;

use crate::eval::Evaluator;
use crate::syntax::ast::Stmt;
use crate::syntax::tokens::Origin;
use crate::value::{Outcome, Val, because};

/// Where a field was given its value, or else where the record is.
fn place(record: Record<'_>, field: &str) -> Span {
    let span = record.field(field).map_or(Span::NONE, |field| field.span());
    if record.span().contains(span) && !span.is_none() { span } else { record.span() }
}

/// A field that holds statements.
pub(crate) fn field(
    evaluator: &Evaluator<'_, '_>,
    record: Record<'_>,
    field: &'static str,
) -> Rc<[Stmt]> {
    evaluator.program.snippet((record.id(), field), evaluator.frame.file, || {
        let origin = match record.text(field).map_or(Span::NONE, |text| text.span()) {
            Span::NONE => Origin::Within(place(record, field)),
            span => Origin::At(span.start),
        };
        (record.string(field).unwrap_or("").to_owned(), origin)
    })
}

/// The test of a `Predicate` or a `HwMode`.
pub(crate) fn condition(evaluator: &Evaluator<'_, '_>, record: Record<'_>) -> Rc<[Stmt]> {
    evaluator.program.snippet((record.id(), "CondString"), evaluator.frame.file, || {
        let parts =
            record.defs("Predicates").chain([record]).filter_map(|part| part.string("CondString"));
        let mut parts: Vec<String> = parts
            .filter(|text| !text.trim().is_empty())
            .map(|text| format!("({text}\n)"))
            .collect();
        if parts.is_empty() {
            parts.push(
                record
                    .string("Features")
                    .map_or("true".into(), |flags| format!("Subtarget->checkFeatures({flags:?})")),
            );
        }
        (format!("return {};", parts.join(" && ")), Origin::Within(record.span()))
    })
}

/// Whether a `ComplexPattern` is passed the `Root` or the `Parent`. Before LLVM 20 these were
/// properties.
pub(crate) fn wants(pattern: Record<'_>, what: &str) -> bool {
    let field = if what == "Root" { "WantsRoot" } else { "WantsParent" };
    pattern.bit(field) == Some(true)
        || pattern
            .defs("Properties")
            .any(|found| found.name().strip_prefix("SDNPWant") == Some(what))
}

pub(crate) fn result_count(pattern: Record<'_>) -> usize {
    let has_chain = pattern.defs("Properties").any(|found| found.name() == "SDNPHasChain");
    pattern.int("NumOperands").unwrap_or(0).clamp(0, 255) as usize + usize::from(has_chain)
}

pub(crate) fn result_name(at: usize) -> String {
    format!("Result{at}")
}

/// The call of a `ComplexPattern`'s function.
pub(crate) fn complex(evaluator: &Evaluator<'_, '_>, pattern: Record<'_>) -> Rc<[Stmt]> {
    evaluator.program.snippet((pattern.id(), "SelectFunc"), evaluator.frame.file, || {
        let nodes = ["Root", "Parent"].into_iter().filter(|what| wants(pattern, what)).chain(["N"]);
        let arguments: Vec<String> =
            nodes.map(str::to_owned).chain((0..result_count(pattern)).map(result_name)).collect();
        let function = pattern.string("SelectFunc").unwrap_or("");
        (format!("return {function}({});", arguments.join(", ")), Origin::Within(pattern.span()))
    })
}

/// What `Imm` is, in the `ImmediateCode` of `fragment`.
pub(crate) fn immediate(
    evaluator: &mut Evaluator<'_, '_>,
    fragment: Record<'_>,
    value: Value,
) -> Outcome<Val> {
    let getter = match (fragment.bit("IsAPInt"), fragment.bit("IsAPFloat")) {
        (Some(true), _) => "getAPIntValue",
        (_, Some(true)) => "getValueAPF",
        _ => "getSExtValue",
    };
    evaluator
        .method(&value.node.into(), &getter.into(), &[], &[])?
        .ok_or_else(|| because("the node is not a constant"))
}
