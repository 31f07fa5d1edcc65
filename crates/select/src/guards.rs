//! The tests that a fragment asks for with a field instead of C++: `IsSignExtLoad`, `MemoryVT`,
//! `HasOneUse` and the like.

use isel_dag::{Dag, Extension, Memory, NodeId, Ordering, Type};
use isel_tablegen::Record;

/// One such field.
pub(crate) struct Guard {
    pub field: &'static str,
    test: Test,
}

enum Test {
    AddressSpaces(Vec<i64>),
    Alignment(u64),
    MemoryType(Type),
    ElementType(Type),
    Ordering(&'static [Ordering]),
    Unindexed,
    Extension(Option<Extension>),
    Truncating(bool),
    Uses(usize),
}

/// Whether a fragment has C++ to run, besides any guards.
pub(crate) fn has_code(fragment: Record<'_>) -> bool {
    let is_written = |field| fragment.string(field).is_some_and(|code| !code.is_empty());
    is_written("PredicateCode") || is_written("ImmediateCode")
}

/// The guards of a fragment.
pub(crate) fn read(fragment: Record<'_>) -> Vec<Guard> {
    use Ordering::*;
    let ty = |field| fragment.def(field).map(|record| Type::named(record.name()));
    let spaces =
        fragment.list("AddressSpaces").map(|list| list.iter().filter_map(|it| it.as_int()));
    let alignment = fragment.int("MinAlignment").filter(|&bytes| bytes > 0);
    let valued = [
        ("AddressSpaces", spaces.map(|spaces| Test::AddressSpaces(spaces.collect()))),
        ("MinAlignment", alignment.map(|bytes| Test::Alignment(bytes as u64))),
        ("MemoryVT", ty("MemoryVT").map(Test::MemoryType)),
        ("ScalarMemoryVT", ty("ScalarMemoryVT").map(Test::ElementType)),
    ];

    // Most flags mean something only when they are true, and these three also when they are false.
    #[rustfmt::skip]
    let flags = [
        ("IsUnindexed", true, Test::Unindexed),
        ("IsNonExtLoad", true, Test::Extension(None)),
        ("IsAnyExtLoad", true, Test::Extension(Some(Extension::Any))),
        ("IsSignExtLoad", true, Test::Extension(Some(Extension::Sign))),
        ("IsZeroExtLoad", true, Test::Extension(Some(Extension::Zero))),
        ("IsAtomicOrderingMonotonic", true, Test::Ordering(&[Monotonic])),
        ("IsAtomicOrderingAcquire", true, Test::Ordering(&[Acquire])),
        ("IsAtomicOrderingRelease", true, Test::Ordering(&[Release])),
        ("IsAtomicOrderingAcquireRelease", true, Test::Ordering(&[AcquireRelease])),
        ("IsAtomicOrderingSequentiallyConsistent", true, Test::Ordering(&[SequentiallyConsistent])),
        ("IsAtomicOrderingAcquireOrStronger", true, Test::Ordering(&[Acquire, AcquireRelease, SequentiallyConsistent])),
        ("IsAtomicOrderingReleaseOrStronger", true, Test::Ordering(&[Release, AcquireRelease, SequentiallyConsistent])),
        ("IsTruncStore", true, Test::Truncating(true)),
        ("IsAtomicOrderingAcquireOrStronger", false, Test::Ordering(&[Unordered, Monotonic, Release])),
        ("IsAtomicOrderingReleaseOrStronger", false, Test::Ordering(&[Unordered, Monotonic, Acquire])),
        ("IsTruncStore", false, Test::Truncating(false)),
        ("HasNoUse", true, Test::Uses(0)),
        ("HasOneUse", true, Test::Uses(1)),
    ];
    let flags = flags
        .into_iter()
        .map(|(field, value, test)| (field, (fragment.bit(field) == Some(value)).then_some(test)));

    let is_access =
        ["IsLoad", "IsStore", "IsAtomic"].iter().any(|it| fragment.bit(it) == Some(true));
    let guards = valued
        .into_iter()
        .chain(flags)
        .filter_map(|(field, test)| Some(Guard { field, test: test? }));
    guards.filter(|guard| is_access || matches!(guard.test, Test::Uses(_))).collect()
}

impl Guard {
    /// `None` if the dump does not show enough.
    pub fn holds(&self, dag: &Dag, node: NodeId) -> Option<bool> {
        if let Test::Uses(wanted) = self.test {
            let seen = dag.use_count(node.into());
            return (seen > wanted || !dag.is_fragment).then_some(seen == wanted);
        }
        let memory = dag[node].memory()?;
        Some(match &self.test {
            Test::AddressSpaces(spaces) => spaces.contains(&memory.operand.address_space.into()),
            Test::Alignment(bytes) => memory.operand.align? >= *bytes,
            Test::MemoryType(ty) => memory.memory_type? == *ty,
            Test::ElementType(ty) => memory.memory_type?.element() == *ty,
            Test::Ordering(allowed) => allowed.contains(&merged_ordering(memory)?),
            Test::Unindexed => memory.indexing.is_none(),
            Test::Extension(extension) => memory.extension == *extension,
            Test::Truncating(truncating) => memory.truncating == *truncating,
            Test::Uses(_) => return None,
        })
    }

    /// What it looks at.
    pub fn subject(&self) -> &'static str {
        if matches!(self.test, Test::Uses(_)) { "other users" } else { "memory operand" }
    }

    /// What it asks for, as a noun.
    pub fn wanted(&self) -> String {
        let either = |words: Vec<String>| words.join(" or ");
        match &self.test {
            Test::AddressSpaces(spaces) => {
                format!("address space {}", either(spaces.iter().map(i64::to_string).collect()))
            }
            Test::Alignment(bytes) => format!("an alignment of at least {bytes}"),
            Test::MemoryType(ty) => format!("an access of type {ty}"),
            Test::ElementType(ty) => format!("an access to elements of type {ty}"),
            Test::Ordering(allowed) => {
                format!(
                    "the ordering {}",
                    either(allowed.iter().map(|it| format!("{it:?}")).collect())
                )
            }
            Test::Unindexed => "an access that leaves its address as it is".into(),
            Test::Extension(None) => "a load that does not extend".into(),
            Test::Extension(Some(kind)) => format!("a load marked `{}`", kind.word()),
            Test::Truncating(true) => "a store that truncates".into(),
            Test::Truncating(false) => "a store that does not truncate".into(),
            Test::Uses(0) => "a value that nothing uses".into(),
            Test::Uses(_) => "a value with one use".into(),
        }
    }
}

/// The one ordering that covers both outcomes of a compare-and-swap.
fn merged_ordering(memory: &Memory) -> Option<Ordering> {
    let success = memory.operand.ordering?;
    Some(match (success, memory.operand.failure_ordering.unwrap_or(success)) {
        (Ordering::Release, Ordering::Acquire) => Ordering::AcquireRelease,
        (success, failure) if failure as u8 > success as u8 => failure,
        _ => success,
    })
}
