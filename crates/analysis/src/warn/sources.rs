//! Sources that match more, or less, than they seem to.

use isel_patterns::{Backend, Kind, Node, Pattern};
use isel_source::{Diagnostic, SourceMap};
use isel_tablegen::Record;

use super::{Report, at, code_files, head};
use crate::codes::{IGNORED_CONDITION, IMMEDIATE_KIND, MATCHES_EVERYTHING};
use isel_dag::{Isd, Property};
use isel_matcher::{Matcher, has_code};

/// `imm` where a `TargetConstant` arrives, and `timm` where a `Constant` does.
pub(super) fn immediate_kinds<'a>(pattern: Pattern<'a>, report: &mut Report<'_, 'a>) {
    for node in pattern.source().walk() {
        let intrinsic = node.intrinsic();
        if intrinsic.is_none() && !node.generic().is_some_and(|it| it.has(Property::Arithmetic)) {
            continue;
        }
        // An intrinsic's first child is its number.
        for (index, child) in node.children().skip(usize::from(intrinsic.is_some())).enumerate() {
            let is_marked = intrinsic.is_some_and(|i| i.immediate_arguments.contains(&index));
            let (asked, arrives, why, help) = match (child.generic(), is_marked) {
                (Some(Isd::Constant), true) => (
                    "Constant",
                    "TargetConstant",
                    "is marked `ImmArg`",
                    "write `timm` for `imm`, or `TImmLeaf` for `ImmLeaf`",
                ),
                (Some(Isd::TargetConstant), false) if !is_lowered(node, report.map) => (
                    "TargetConstant",
                    "Constant",
                    if intrinsic.is_some() {
                        "is not marked `ImmArg`"
                    } else {
                        "is an ordinary value"
                    },
                    "write `imm` for `timm`, or `ImmLeaf` for `TImmLeaf`",
                ),
                _ => continue,
            };
            let message = format!("this never matches: the constant arrives as a `{arrives}`");
            let warning = Diagnostic::warning(IMMEDIATE_KIND, message);
            let warning = at(warning, pattern, child, &format!("matches only a `{asked}`"))
                .note(format!("argument {index} of `{}`, counting from 0, {why}", head(node)));
            report.add(pattern.record(), warning.help(help));
        }
    }
}

/// Whether the backend's C++ names the node's intrinsic, and so may rebuild it with other operands.
fn is_lowered(node: Node<'_>, map: &SourceMap) -> bool {
    node.intrinsic().is_some_and(|intrinsic| {
        let name = intrinsic.record.name().replacen("int_", "Intrinsic::", 1);
        code_files(map, ".cpp").any(|text| text.contains(&name))
    })
}

/// A source that is one leaf.
pub(super) fn matches_everything<'a>(pattern: Pattern<'a>, report: &mut Report<'_, 'a>) {
    let source = pattern.source();
    if !source.is_leaf() || !Matcher::new(pattern).root.accepts_anything() {
        return;
    }
    let ty = source.ty(0).map_or("its type".to_owned(), |ty| format!("type `{}`", ty.name));
    let message = format!("this source matches every node of {ty}");
    let warning = Diagnostic::warning(MATCHES_EVERYTHING, message);
    let warning = at(warning, pattern, source, "any value, whatever computes it")
        .note("a node that no other pattern takes becomes an instruction that reads itself")
        .help("a move needs no pattern: emit it from `copyPhysReg`. Otherwise, name the node to match");
    report.add(pattern.record(), warning);
}

/// The fields that LLVM reads only when the fragment says what kind of access it is.
const CONDITIONS: &[&str] = &[
    "MemoryVT",
    "ScalarMemoryVT",
    "AddressSpaces",
    "MinAlignment",
    "IsUnindexed",
    "IsNonExtLoad",
    "IsAnyExtLoad",
    "IsSignExtLoad",
    "IsZeroExtLoad",
    "IsTruncStore",
];

/// Fragments whose built-in conditions test nothing.
pub(super) fn ignored_conditions<'a>(backend: &'a Backend<'a>, report: &mut Report<'_, 'a>) {
    for fragment in backend.records().derived("PatFrags") {
        let has = |field| fragment.bit(field) == Some(true);
        if has("IsLoad") || has("IsStore") || has("IsAtomic") || has_code(fragment) {
            continue;
        }
        let Some(field) = fragment.fields().find(|field| {
            let name = field.name();
            (CONDITIONS.contains(&name) || name.starts_with("IsAtomicOrdering"))
                && !field.value().is_unset()
                && (field.value().as_bit() != Some(false) || name == "IsTruncStore")
        }) else {
            continue;
        };
        let message = format!("`{}` has no effect in `{fragment}`", field.name());
        let warning = Diagnostic::warning(IGNORED_CONDITION, message)
            .at(field.span(), "never tested")
            .note("LLVM reads it only if the fragment also says what kind of access it matches")
            .help(format!("add `let {} = true;`", kind_of_access(backend, fragment)));
        report.add(fragment, warning);
    }
}

fn kind_of_access(backend: &Backend<'_>, fragment: Record<'_>) -> &'static str {
    // A backend names its own atomic nodes as LLVM does.
    let is_atomic = |root: Node<'_>| matches!(root.kind(), Kind::Operator(it) if it.opcode.name().contains("ATOMIC"));
    match backend.fragment(fragment).first() {
        Some(&root) if is_atomic(root) => "IsAtomic",
        Some(root) if root.properties().may_store => "IsStore",
        _ => "IsLoad",
    }
}
