//! Whether a fragment leaves a test on its node, and whether the fields that ask for one agree.
//!
//! LLVM's counterpart is `TreePredicateFn`.

use isel_source::Diagnostic;
use isel_tablegen::Record;

use crate::codes;
use crate::report::{Fallible, list};
use crate::target::{SdNode, field_span};

const KINDS: &[&str] = &["IsLoad", "IsStore", "IsAtomic"];
const EXTENSIONS: &[&str] = &["IsNonExtLoad", "IsAnyExtLoad", "IsSignExtLoad", "IsZeroExtLoad"];
const ORDERINGS: &[&str] = &[
    "IsAtomicOrderingMonotonic",
    "IsAtomicOrderingAcquire",
    "IsAtomicOrderingRelease",
    "IsAtomicOrderingAcquireRelease",
    "IsAtomicOrderingSequentiallyConsistent",
    "IsAtomicOrderingAcquireOrStronger",
    "IsAtomicOrderingReleaseOrStronger",
];

/// Fields from which LLVM writes a test, and the kinds of node that each suits.
const CONDITIONS: &[(&[&str], &[&str])] = &[
    (&["MemoryVT"], KINDS),
    (&["IsUnindexed", "ScalarMemoryVT"], &["IsLoad", "IsStore"]),
    (EXTENSIONS, &["IsLoad", "IsAtomic"]),
    (&["IsTruncStore"], &["IsStore"]),
    (ORDERINGS, &["IsAtomic"]),
];

#[derive(Default)]
pub(crate) struct FragmentPredicate {
    pub exists: bool,
    pub reads_operands: bool,
    /// What is wrong with it. LLVM notices only if some pattern has the test.
    pub fault: Option<Box<Diagnostic>>,
}

impl FragmentPredicate {
    pub fn read(record: Record<'_>) -> Fallible<FragmentPredicate> {
        let is_true = |field: &&str| record.bit(field) == Some(true);
        if record.has_code("GISelPredicateCode")
            && record.string("GISelLeafPredicateCode").is_some()
        {
            Err(bad(record, "GISelLeafPredicateCode", "cannot go with `GISelPredicateCode`"))?;
        }
        let exists = record.has_code("PredicateCode")
            || record.has_code("ImmediateCode")
            || KINDS.iter().chain(&["HasNoUse", "HasOneUse"]).any(is_true);
        Ok(FragmentPredicate {
            exists,
            reads_operands: is_true(&"PredicateCodeUsesOperands"),
            fault: exists.then(|| check(record, record.has_code("ImmediateCode")).err()).flatten(),
        })
    }

    /// A predicate is one C++ function, whose `N` has the class of the fragment's root. So it is a
    /// fault if the `roots` of the expanded alternatives differ in their class.
    pub fn check_roots<'a, 'r: 'a>(
        &mut self,
        record: Record<'r>,
        roots: impl Iterator<Item = Option<&'a SdNode<'r>>>,
    ) {
        if !self.exists || self.fault.is_some() || record.has_code("ImmediateCode") {
            return;
        }
        let mut classes = roots
            .map(|root| root.and_then(|node| node.record.string("SDClass")).unwrap_or("SDNode"));
        let Some(first) = classes.next() else { return };
        let Some(other) = classes.find(|&class| class != first) else { return };
        let message =
            format!("the predicate of `{record}` must take both a `{first}` and a `{other}`");
        let error = Diagnostic::error(codes::FRAGMENT_PREDICATE, message)
            .at(record.span(), "the roots of its alternatives differ in their `SDClass`")
            .help("give each alternative a fragment with its own predicate");
        self.fault = Some(error.into());
    }
}

fn bad(record: Record<'_>, field: &str, fault: &str) -> Diagnostic {
    Diagnostic::error(codes::FRAGMENT_PREDICATE, format!("`{field}` of `{record}` {fault}"))
        .at(field_span(record, field), "")
}

fn check(record: Record<'_>, is_immediate: bool) -> Result<(), Box<Diagnostic>> {
    let asks = |field: &&str| match record.value(field) {
        // These ask for the opposite when they are false.
        Some(value) if *field == "IsTruncStore" || field.ends_with("OrStronger") => {
            !value.is_unset()
        }
        Some(value) => !value.is_unset() && value.as_int() != Some(0),
        None => false,
    };
    let asked =
        |fields: &'static [&'static str]| fields.iter().copied().filter(asks).collect::<Vec<_>>();
    let kinds = asked(KINDS);
    if is_immediate {
        let conditions = CONDITIONS[..4].iter().flat_map(|(fields, _)| asked(fields));
        return match asked(&KINDS[..2]).into_iter().chain(conditions).next() {
            Some(field) => {
                Err(bad(record, field, "is about memory, but the fragment is an `ImmLeaf`").into())
            }
            None => Ok(()),
        };
    }
    for exclusive in [&kinds, &asked(EXTENSIONS)] {
        if let [first, second, ..] = exclusive[..] {
            Err(bad(record, second, &format!("cannot go with `{first}`"))
                .also(field_span(record, first), ""))?;
        }
    }
    if record.list("AddressSpaces").is_some_and(|list| list.iter().any(|it| it.as_int().is_none()))
    {
        Err(bad(record, "AddressSpaces", "must hold only numbers").help("replace the `?`"))?;
    }
    let mut has_condition =
        asks(&"AddressSpaces") || (asks(&"MinAlignment") && kinds != ["IsAtomic"]);
    for (fields, suits) in CONDITIONS {
        let Some(field) = asked(fields).into_iter().next() else { continue };
        if !suits.iter().any(|kind| kinds.contains(kind)) {
            Err(bad(record, field, &format!("needs {}", list(*suits, "or")))
                .help(format!("add `let {} = true;`", suits[0])))?;
        }
        has_condition = true;
    }
    match kinds[..] {
        [kind] if !has_condition => Err(bad(record, kind, "tests nothing by itself")
            .help("add a condition such as `MemoryVT`, or remove the field"))?,
        _ => Ok(()),
    }
}
