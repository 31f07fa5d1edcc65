//! The tests that fragments leave on nodes. Those asked for by fields, such as `MemoryVT`, have a
//! translation. Those written in C++ need a second version of the C++.
//!
//! In LLVM, `addBuiltinPredicates`, and `isTrivialOperatorNode` for a pattern's root.

use isel_dag::Ordering;
use isel_patterns::{Node, Predicate};
use isel_tablegen::Record;

use super::{Cause, Imported, Rules, low_level};
use crate::rule::{Access, InstructionPredicate};

fn is_set(fragment: Record<'_>, field: &str) -> bool {
    fragment.bit(field) == Some(true)
}

fn any_set(fragment: Record<'_>, fields: &[&str]) -> bool {
    fields.iter().any(|field| is_set(fragment, field))
}

fn is_access(fragment: Record<'_>) -> bool {
    any_set(fragment, &["IsLoad", "IsStore", "IsAtomic"])
}

/// An address space or an alignment. LLVM takes no other field from a fragment that has one.
fn placement(fragment: Record<'_>) -> Option<Access> {
    let spaces = fragment.list("AddressSpaces").filter(|spaces| !spaces.is_empty());
    let spaces = spaces.map(|spaces| spaces.iter().filter_map(|space| space.as_int()).collect());
    let alignment = fragment.int("MinAlignment").filter(|&bytes| bytes > 0);
    let alignment = alignment.map(|bytes| Access::Aligned(bytes as u64));
    spaces.map(Access::AddressSpaces).or(alignment).filter(|_| is_access(fragment))
}

fn ordering(fragment: Record<'_>) -> Option<Access> {
    let exact = [
        ("IsAtomicOrderingMonotonic", Ordering::Monotonic),
        ("IsAtomicOrderingAcquire", Ordering::Acquire),
        ("IsAtomicOrderingRelease", Ordering::Release),
        ("IsAtomicOrderingAcquireRelease", Ordering::AcquireRelease),
        ("IsAtomicOrderingSequentiallyConsistent", Ordering::SequentiallyConsistent),
    ];
    let bound = |field, ordering| {
        let at_least = fragment.bit(field)?;
        Some(if at_least { Access::AtLeast(ordering) } else { Access::WeakerThan(ordering) })
    };
    let exact = exact.into_iter().find(|(field, _)| is_set(fragment, field));
    (exact.map(|(_, ordering)| Access::Ordered(Some(ordering))))
        .or_else(|| bound("IsAtomicOrderingAcquireOrStronger", Ordering::Acquire))
        .or_else(|| bound("IsAtomicOrderingReleaseOrStronger", Ordering::Release))
}

/// LLVM looks at the fragments on a pattern's root before anything else, so they get the blame
/// even when the node itself has no translation.
pub(super) fn check_root(node: Node<'_>) -> Imported<'_, ()> {
    let is_known = |fragment: Record<'_>| {
        let kinds = ["IsNonExtLoad", "IsAnyExtLoad", "IsSignExtLoad", "IsZeroExtLoad"];
        fragment.has_code("ImmediateCode")
            || fragment.has_code("GISelPredicateCode")
            || any_set(fragment, &["HasNoUse", "HasOneUse"])
            || any_set(fragment, &kinds)
            || fragment.bit("IsTruncStore").is_some()
            || placement(fragment).is_some()
            || is_access(fragment)
                && (fragment.def("MemoryVT").is_some()
                    || is_set(fragment, "IsUnindexed")
                    || ordering(fragment).is_some())
    };
    let unknown = node.predicates().map(Predicate::fragment).find(|&one| !is_known(one));
    unknown.map_or(Ok(()), |fragment| Err((node, Cause::Predicate(fragment))))
}

/// Adds the tests that `predicate` stands for.
pub(super) fn import<'a>(
    rules: &Rules<'a>,
    node: Node<'a>,
    predicate: Predicate<'a>,
    tests: &mut Vec<InstructionPredicate<'a>>,
) -> Imported<'a, ()> {
    let fragment = predicate.fragment();
    if fragment.has_code("ImmediateCode") {
        tests.push(InstructionPredicate::Immediate(fragment));
        return Ok(());
    }
    let before = tests.len();
    let accesses = accesses(rules, node, fragment)?;
    let is_built_in = accesses.is_some();
    tests.extend(accesses.into_iter().flatten().map(InstructionPredicate::Access));
    tests.extend(is_set(fragment, "HasNoUse").then_some(InstructionPredicate::Uses(0)));
    tests.extend(is_set(fragment, "HasOneUse").then_some(InstructionPredicate::Uses(1)));
    tests.extend(
        fragment.has_code("GISelPredicateCode").then_some(InstructionPredicate::Code(predicate)),
    );
    if is_built_in || tests.len() > before {
        Ok(())
    } else {
        Err((node, Cause::Predicate(fragment)))
    }
}

/// What a fragment's fields ask of an access: `None` if they ask nothing, and `Some(None)` if the
/// opcode already sees to it.
fn accesses<'a>(
    rules: &Rules<'a>,
    node: Node<'a>,
    fragment: Record<'a>,
) -> Imported<'a, Option<Option<Access>>> {
    let size = fragment.def("MemoryVT").filter(|_| is_access(fragment)).map(|record| {
        let ty = rules.backend.value_type(record, None).and_then(low_level);
        let bits = ty.and_then(|ty| ty.bits(None)).ok_or((node, Cause::Type(Some(record))))?;
        Ok(Access::Bytes(bits.div_ceil(8)))
    });
    let loads = any_set(fragment, &["IsLoad", "IsAtomic"]);
    let swaps = |flag, field| {
        is_set(fragment, flag)
            && rules.equivalent(node).is_some_and(|equivalent| equivalent.def(field).is_some())
    };
    let truncates = fragment.bit("IsTruncStore").filter(|_| is_set(fragment, "IsStore"));
    Ok(Some(Some(match (placement(fragment), truncates, size) {
        (Some(placement), ..) => placement,
        _ if loads && is_set(fragment, "IsNonExtLoad") => Access::Full,
        _ if loads && is_set(fragment, "IsAnyExtLoad") => Access::Narrow,
        (_, Some(true), size) => size.unwrap_or(Ok(Access::Narrow))?,
        (_, Some(false), _) => Access::Full,
        _ if swaps("IsSignExtLoad", "IfSignExtend") || swaps("IsZeroExtLoad", "IfZeroExtend") => {
            return Ok(Some(None));
        }
        _ if fragment.bit("IsTruncStore") == Some(false) => return Ok(Some(None)),
        (.., Some(size)) => size?,
        _ if is_access(fragment) && is_set(fragment, "IsUnindexed") => return Ok(Some(None)),
        _ => return Ok(ordering(fragment).map(Some)),
    })))
}
