//! What a pattern's steps demand of a node, in a form that shows when two patterns exclude each other.
//!
//! A demand is a question with the one answer that passes: "the type of operand 1" and `i32`. Two
//! patterns can match one node unless they want different answers to some question. C++ makes a
//! demand only if it accepts just one constant, so two ranges are always taken to overlap.

use isel_dag::{Isd, Operation};
use isel_matcher::{Action, Matcher, root_operations};
use isel_tablegen::Record;

use super::parts::Test;
use crate::identity::Digest;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Demand {
    pub question: Digest,
    pub answer: Digest,
}

pub(super) struct Demands {
    /// The operations that it is tried on. The root must have one of them.
    pub roots: Vec<Digest>,
    /// From the root down, and then those on the subtarget.
    pub all: Vec<Demand>,
}

/// A literal matches either kind of constant.
const CONSTANT: &str = "a constant";
/// `immAllOnesV` matches any of three opcodes.
const SPLAT: &str = "a vector that may be constant";

pub(super) fn demands(matcher: &Matcher<'_>, tests: &[Test]) -> Demands {
    let (mut all, mut pending) = (Vec::new(), vec![(&matcher.root, Digest::default())]);
    while let Some((visit, mut path)) = pending.pop() {
        for step in &visit.steps {
            if let Action::MoveChild(operand) = step.action {
                path = path.count(operand);
            }
            let mut demand = |question: &str, answer: &str| {
                all.push(Demand { question: path.text(question), answer: Digest::of(answer) });
            };
            match step.action {
                Action::CheckOpcode(node) | Action::CheckOpcodeByMask(node) => {
                    demand("family", family(node.opcode));
                    demand("opcode", node.opcode.name());
                    visit.part.intrinsic().iter().for_each(|it| demand("intrinsic", &it.name));
                }
                Action::CheckInteger(value) => {
                    demand("family", CONSTANT);
                    demand("value", &value.to_string());
                }
                // One constant may pass for two masks, by the bits that are known.
                Action::CheckAndImm(_) | Action::CheckOrImm(_) => demand("family", CONSTANT),
                Action::CheckImmAllOnesV | Action::CheckImmAllZerosV => {
                    demand("family", SPLAT);
                    demand("value", step.name());
                }
                Action::CheckCondCode(code) => demand("condition", code.name()),
                Action::CheckValueType(ty) => {
                    let ty = matcher.pattern.backend().value_type(ty, matcher.pattern.mode());
                    ty.filter(|it| it.dag_type.is_some())
                        .iter()
                        .for_each(|it| demand("names", it.name));
                }
                // `iPTR` is whichever integer type a pointer has.
                Action::CheckType { result, ty } if ty.dag_type.is_some() => {
                    demand(&format!("type {result}"), ty.name);
                }
                Action::CheckPredicate(test) => {
                    of_fields(test.fragment(), &mut demand);
                    of_code(test.fragment(), &mut demand);
                }
                _ => {}
            }
        }
        pending.extend(visit.operands.iter().rev().map(|operand| (operand, path)));
    }
    all.extend(
        tests.iter().map(|it| Demand { question: it.text, answer: Digest(it.holds.into()) }),
    );
    let roots = root_operations(matcher.pattern).into_iter().map(|it| Digest::of(it.name()));
    Demands { roots: roots.collect(), all }
}

fn family(operation: Operation<'_>) -> &str {
    match operation.generic() {
        Some(Isd::Constant | Isd::TargetConstant) => CONSTANT,
        Some(Isd::BUILD_VECTOR | Isd::SPLAT_VECTOR | Isd::BITCAST) => SPLAT,
        _ => operation.name(),
    }
}

/// `return Imm == 3;`, and the like. Some backends tell their conditions apart in this way.
fn of_code(fragment: Record<'_>, demand: &mut impl FnMut(&str, &str)) {
    let field = if fragment.has_code("ImmediateCode") { "ImmediateCode" } else { "PredicateCode" };
    let words = isel_cxx::tokens(fragment.string(field).unwrap_or(""));
    let (["return", "(", test @ .., ")", ";"] | ["return", test @ .., ";"]) = &words[..] else {
        return;
    };
    let (getter, constant) = match test {
        ["Imm", "==", constant @ ..] => ("Imm", constant),
        ["N", "->", getter @ ("getZExtValue" | "getSExtValue"), "(", ")", "==", constant @ ..] => {
            (*getter, constant)
        }
        _ => return,
    };
    // Only where two spellings are sure to be two values.
    match constant {
        [number] if number.parse::<u32>().is_ok_and(|it| it.to_string() == *number) => {
            demand(getter, number)
        }
        ["ISD", "::", code]
            if code.starts_with("SET") && !code.starts_with("SETCC") && !code.contains('_') =>
        {
            demand(&format!("{getter} as a condition"), code);
        }
        _ => {}
    }
}

/// The tests that a fragment asks for with fields, as `sextloadi8` does.
fn of_fields(fragment: Record<'_>, demand: &mut impl FnMut(&str, &str)) {
    const CHOICES: [(&str, &str); 11] = [
        ("uses", "HasNoUse"),
        ("uses", "HasOneUse"),
        ("extension", "IsNonExtLoad"),
        ("extension", "IsAnyExtLoad"),
        ("extension", "IsSignExtLoad"),
        ("extension", "IsZeroExtLoad"),
        ("ordering", "IsAtomicOrderingMonotonic"),
        ("ordering", "IsAtomicOrderingAcquire"),
        ("ordering", "IsAtomicOrderingRelease"),
        ("ordering", "IsAtomicOrderingAcquireRelease"),
        ("ordering", "IsAtomicOrderingSequentiallyConsistent"),
    ];
    let is_set = |field: &str| fragment.bit(field) == Some(true);
    CHOICES.iter().filter(|it| is_set(it.1)).for_each(|(question, field)| demand(question, field));
    if !["IsLoad", "IsStore", "IsAtomic"].into_iter().any(is_set) {
        return;
    }
    for field in ["MemoryVT", "ScalarMemoryVT"] {
        fragment.def(field).iter().for_each(|ty| demand(field, ty.name()));
    }
    if let Some(truncates) = fragment.bit("IsTruncStore") {
        demand("truncates", &truncates.to_string());
    }
}
