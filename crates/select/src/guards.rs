//! The tests that a fragment asks for with a field instead of C++: `IsSignExtLoad`, `MemoryVT`,
//! `HasOneUse` and the like. LLVM writes C++ for them, in `TreePredicateFn::getPredCode`.

use isel_dag::{Dag, Extension, Memory, NodeId, Ordering, Type};
use isel_source::plural;
use isel_tablegen::Record;

/// One such field.
pub(crate) struct Guard {
    pub field: &'static str,
    test: Test,
}

#[derive(PartialEq)]
enum Test {
    AddressSpaces(Vec<i64>),
    Alignment(u64),
    MemoryType(Type),
    ElementType(Type),
    Ordering(Vec<Ordering>),
    Indexed(bool),
    Extension(Option<Extension>),
    Truncating(bool),
    Uses(usize),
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

    // Most flags mean something only when they are true, and three of them also when they are false.
    #[rustfmt::skip]
    let flags = [
        ("IsUnindexed", true, Test::Indexed(false)),
        ("IsNonExtLoad", true, Test::Extension(None)),
        ("IsAnyExtLoad", true, Test::Extension(Some(Extension::Any))),
        ("IsSignExtLoad", true, Test::Extension(Some(Extension::Sign))),
        ("IsZeroExtLoad", true, Test::Extension(Some(Extension::Zero))),
        ("IsAtomicOrderingMonotonic", true, Test::Ordering(vec![Monotonic])),
        ("IsAtomicOrderingAcquire", true, Test::Ordering(vec![Acquire])),
        ("IsAtomicOrderingRelease", true, Test::Ordering(vec![Release])),
        ("IsAtomicOrderingAcquireRelease", true, Test::Ordering(vec![AcquireRelease])),
        ("IsAtomicOrderingSequentiallyConsistent", true, Test::Ordering(vec![SequentiallyConsistent])),
        ("IsAtomicOrderingAcquireOrStronger", true, Test::Ordering(vec![Acquire, AcquireRelease, SequentiallyConsistent])),
        ("IsAtomicOrderingReleaseOrStronger", true, Test::Ordering(vec![Release, AcquireRelease, SequentiallyConsistent])),
        ("IsTruncStore", true, Test::Truncating(true)),
        ("IsAtomicOrderingAcquireOrStronger", false, Test::Ordering(vec![Unordered, Monotonic, Release])),
        ("IsAtomicOrderingReleaseOrStronger", false, Test::Ordering(vec![Unordered, Monotonic, Acquire])),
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
    /// Passes, or fails with what was wanted and what was found. `None` if the dump does not show
    /// enough.
    pub fn check(&self, dag: &Dag, node: NodeId) -> Option<Result<(), [String; 2]>> {
        let found = self.test.found(dag, node)?;
        let holds = match (&self.test, &found) {
            (Test::AddressSpaces(allowed), Test::AddressSpaces(seen)) => allowed.contains(&seen[0]),
            (Test::Ordering(allowed), Test::Ordering(seen)) => allowed.contains(&seen[0]),
            (Test::Alignment(least), Test::Alignment(seen)) => seen >= least,
            // A fragment of a DAG may not show all the uses.
            (Test::Uses(wanted), Test::Uses(seen)) if dag.is_fragment && seen <= wanted => {
                return None;
            }
            (wanted, seen) => wanted == seen,
        };
        Some(if holds { Ok(()) } else { Err([self.test.words(), found.words()]) })
    }

    /// What it looks at.
    pub fn subject(&self) -> &'static str {
        if matches!(self.test, Test::Uses(_)) { "other users" } else { "memory operand" }
    }
}

impl Test {
    /// The test of the same kind that `node` just meets.
    fn found(&self, dag: &Dag, node: NodeId) -> Option<Test> {
        let memory = || dag[node].memory();
        Some(match self {
            Test::AddressSpaces(_) => {
                Test::AddressSpaces(vec![memory()?.operand.address_space.into()])
            }
            Test::Alignment(_) => Test::Alignment(memory()?.operand.align?),
            Test::MemoryType(_) => Test::MemoryType(memory()?.memory_type?),
            Test::ElementType(_) => Test::ElementType(memory()?.memory_type?.element()),
            Test::Ordering(_) => Test::Ordering(vec![merged_ordering(memory()?)?]),
            Test::Indexed(_) => Test::Indexed(memory()?.indexing.is_some()),
            Test::Extension(_) => Test::Extension(memory()?.extension),
            Test::Truncating(_) => Test::Truncating(memory()?.truncating),
            Test::Uses(_) => Test::Uses(dag.use_count(node.into())),
        })
    }

    fn words(&self) -> String {
        let either = |words: Vec<String>| words.join(" or ");
        match self {
            Test::AddressSpaces(spaces) => {
                format!("address space {}", either(spaces.iter().map(i64::to_string).collect()))
            }
            Test::Alignment(bytes) => format!("an alignment of {bytes}"),
            Test::MemoryType(ty) => format!("an access of type {ty}"),
            Test::ElementType(ty) => format!("an access to elements of type {ty}"),
            Test::Ordering(allowed) => {
                format!(
                    "the ordering {}",
                    either(allowed.iter().map(|it| format!("{it:?}")).collect())
                )
            }
            Test::Indexed(false) => "an access that leaves its address as it is".into(),
            Test::Indexed(true) => "an access that updates its address".into(),
            Test::Extension(None) => "a load that does not extend".into(),
            Test::Extension(Some(kind)) => format!("a load marked `{}`", kind.word()),
            Test::Truncating(true) => "a store that truncates".into(),
            Test::Truncating(false) => "a store that does not truncate".into(),
            Test::Uses(count) => format!("a value with {}", plural(*count, "use")),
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
