//! Patterns that emit an instruction without requiring the features that it needs.
//!
//! The predicates give a subtarget that meets the pattern's and not the instruction's. A backend's
//! lowering may keep the source away from that subtarget, and real backends lean on this. So where
//! there is a lowering it is run, and must call each node legal. One omission is reported even so:
//! the only one of its predicate, which is likelier a slip than a habit.

use isel_dag::{Isd, Type};
use isel_patterns::{Kind, Node, Pattern, ValueType};
use isel_source::{Diagnostic, Span};
use isel_tablegen::Record;
use rustc_hash::{FxHashMap, FxHashSet};

use super::conditions::{self, Conditions};
use super::{Report, code_files, place};
use crate::codes::MISSING_FEATURE;

/// A backend's C++, for one set of features. `None` is an answer that could not be worked out.
pub trait Subtarget {
    /// Whether a `Predicate` holds.
    fn meets(&self, predicate: Record<'_>) -> Option<bool>;
    /// Whether a type has a register class.
    fn has_type(&self, ty: Type) -> Option<bool>;
    /// Whether the action for an operation is `Legal`.
    fn keeps(&self, opcode: Isd, ty: Type) -> Option<bool>;
}

/// Makes the subtarget that some values for `-mattr` describe.
pub type SubtargetByFlags<'a> = &'a dyn Fn(&[String]) -> Option<Box<dyn Subtarget + 'a>>;

/// An instruction of a result, and a predicate of it that the pattern does not imply.
struct Omission<'a> {
    pattern: Pattern<'a>,
    span: Span,
    instruction: Record<'a>,
    predicate: Record<'a>,
    /// The features of a subtarget that shows it.
    flags: Vec<String>,
}

pub(super) fn check<'a>(
    patterns: &[Pattern<'a>],
    conditions: &mut Conditions<'_, 'a>,
    make: SubtargetByFlags<'_>,
    report: &mut Report<'_, 'a>,
) {
    let has_lowering = code_files(report.map, "ISelLowering.cpp").next().is_some();
    let omissions = omissions(patterns, conditions);
    let mut places: FxHashMap<Record<'a>, FxHashSet<Span>> = FxHashMap::default();
    for omission in &omissions {
        places.entry(omission.predicate).or_default().insert(omission.span);
    }
    let mut subtargets = FxHashMap::default();
    for Omission { pattern, span, instruction, predicate, flags } in omissions {
        let mut notes = vec![
            "a `Pat` does not take on the `Predicates` of the instructions in its result".into(),
        ];
        if has_lowering {
            // Only the backend's C++ makes its own nodes, and it can ask for the feature first.
            let is_own =
                |it: Node<'_>| matches!(it.kind(), Kind::Operator(_)) && it.generic().is_none();
            if pattern.source().walk().any(is_own) || is_reencoded(instruction, predicate, pattern)
            {
                continue;
            }
            let made = subtargets.entry(flags.clone()).or_insert_with(|| make(&flags));
            let Some(subtarget) = made.as_deref() else { continue };
            let meets = |it| subtarget.meets(it) == Some(true);
            if subtarget.meets(predicate) != Some(false)
                || !conditions::of(pattern).into_iter().all(meets)
            {
                continue;
            }
            if pattern.source().walk().all(|node| is_legal(node, subtarget)) {
                notes.push(format!(
                    "each node of the source is legal with `-mattr={}`",
                    flags.join(",")
                ));
            } else if places[&predicate].len() > 1 {
                continue;
            }
        }
        let message = format!("this pattern emits `{instruction}` without requiring `{predicate}`");
        let warning = Diagnostic::warning(MISSING_FEATURE, message)
            .at(span, "may be chosen for a processor that lacks it")
            .also(instruction.span(), format!("requires `{predicate}`"))
            .help(format!("add `{predicate}` to the pattern's `Predicates`"));
        report.add(pattern.record(), notes.into_iter().fold(warning, Diagnostic::note));
    }
}

fn omissions<'a>(
    patterns: &[Pattern<'a>],
    conditions: &mut Conditions<'_, 'a>,
) -> Vec<Omission<'a>> {
    let (mut found, mut answers) = (Vec::new(), FxHashMap::default());
    for &pattern in patterns {
        let own = conditions::of(pattern);
        for node in pattern.result().walk() {
            let Kind::Instruction(instruction) = node.kind() else { continue };
            let instruction = instruction.record;
            for predicate in instruction.defs("Predicates").filter(|it| !own.contains(it)) {
                let answer = answers.entry((own.clone(), predicate)).or_insert_with(|| {
                    let (known, lacks) =
                        (conditions.known(&own), conditions.needed(predicate).negated());
                    let flags = conditions.example(&[&known, &lacks])?;
                    (!conditions.no_processor(&known, &lacks)).then_some(flags)
                });
                if let Some(flags) = answer.clone() {
                    let span = place(pattern, node);
                    found.push(Omission { pattern, span, instruction, predicate, flags });
                }
            }
        }
    }
    found
}

/// Whether the legalizer is seen to leave a node of a source alone.
fn is_legal(node: Node<'_>, subtarget: &dyn Subtarget) -> bool {
    let type_of = |node: Node<'_>| node.ty(0).map(|ty| Type::named(ty.name));
    let is_literal = match node.kind() {
        Kind::Int(_) => true,
        Kind::Operator(_) => node.generic() == Some(Isd::TargetConstant),
        _ => node.is_leaf() && node.name().is_none(),
    };
    let needs_register = |ty: &ValueType<'_>| {
        !is_literal && !["Other", "Glue", "iPTR", "Untyped"].contains(&ty.name)
    };
    if node.ty(0).is_some_and(needs_register)
        && type_of(node).and_then(|ty| subtarget.has_type(ty)) != Some(true)
    {
        return false;
    }
    let Some(opcode) = node.generic().filter(|_| node.intrinsic().is_none()) else { return true };
    // These have their actions filed under the type of an operand.
    let filed_under = match opcode {
        Isd::Constant | Isd::TargetConstant => return true,
        Isd::SETCC | Isd::STORE | Isd::ATOMIC_STORE => node.child(0).and_then(type_of),
        Isd::SINT_TO_FP | Isd::UINT_TO_FP | Isd::EXTRACT_VECTOR_ELT => {
            node.child(0).and_then(type_of)
        }
        Isd::SIGN_EXTEND_INREG => {
            node.child(1).and_then(Node::record).map(|it| Type::named(it.name()))
        }
        _ => type_of(node),
    };
    subtarget.keeps(opcode, filed_under.unwrap_or(Type::CHAIN)) == Some(true)
}

/// Whether an instruction is barred from one encoding, as by `!inMicroMipsMode()`, and an
/// `InstrMapping` may lead to its form in that encoding.
fn is_reencoded(instruction: Record<'_>, predicate: Record<'_>, pattern: Pattern<'_>) -> bool {
    let covers =
        |mapping: Record<'_>| mapping.string("FilterClass").is_some_and(|it| instruction.is_a(it));
    predicate.string("CondString").is_some_and(|text| text.starts_with('!'))
        && pattern.backend().records().derived("InstrMapping").into_iter().any(covers)
}
