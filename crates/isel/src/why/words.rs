//! What to call patterns, nodes and ranks, in the terms that the user wrote them in.

use isel_dag::{Isd, NodeId, Value};
use isel_patterns::{Kind, Node, Pattern, SdNode, TieBreak};
use isel_select::Walk;

use crate::selection::{SelectionContext, outermost};

/// `ADDI (Toy.td:12)`.
pub(crate) fn title(context: &SelectionContext<'_>, pattern: Pattern<'_>) -> String {
    let name = outermost(pattern).unwrap_or("a pattern with no instruction");
    format!("{name} ({})", context.place(pattern.record().span()))
}

/// What a pattern would write for the node: `atomic_fence` for an `AtomicFence`.
pub(crate) fn written_opcode(context: &SelectionContext<'_>, node: &isel_dag::Node) -> String {
    let intrinsics = context.backend.intrinsics().iter();
    let record = match node.opcode.intrinsic() {
        Some(name) => intrinsics.filter(|it| it.name == name).map(|it| it.record).next(),
        None => {
            let nodes = context
                .backend
                .sd_nodes()
                .iter()
                .filter(|it| Some(it.opcode) == node.opcode.operation());
            nodes.map(|it| it.record).min_by_key(|record| record.creation_order())
        }
    };
    // The prelude has only the commoner nodes.
    let in_headers =
        || node.opcode.generic().filter(|_| node.opcode.intrinsic().is_none())?.tablegen_name();
    record
        .map(|record| record.name())
        .or_else(in_headers)
        .unwrap_or(node.opcode.printed())
        .to_owned()
}

/// `t7`, or `t7 in sum:entry` if the dump has several blocks.
pub(super) fn name_in_block(
    context: &SelectionContext<'_>,
    walk: &dyn Walk<'_>,
    node: NodeId,
) -> String {
    in_block(context, &walk.name(node.into()), walk.dag())
}

/// The same, for a node that is known by its name.
pub(super) fn in_block(
    context: &SelectionContext<'_>,
    name: &str,
    block: &isel_dag::Dag,
) -> String {
    let is_needed = context.blocks.len() > 1 && !block.name.is_empty();
    if is_needed {
        format!("{name} in {}", block.name.trim_end_matches(':'))
    } else {
        name.to_owned()
    }
}

/// Whether a node has an operator's opcode, whichever intrinsic it may call.
pub(super) fn is(node: &isel_dag::Node, operator: &SdNode<'_>) -> bool {
    !node.opcode.is_machine() && node.opcode.name() == operator.opcode.name()
}

/// What a part of a source asks to lie on.
pub(super) fn wanted(part: Node<'_>) -> String {
    let record = part.intrinsic().map(|it| it.record).or(part.record());
    let name = record.map_or("", |record| record.name());
    match part.kind() {
        _ if part.generic() == Some(Isd::Constant) => "a constant (`imm`)".into(),
        _ if part.generic() == Some(Isd::TargetConstant) => "a target constant (`timm`)".into(),
        // `ld` and `st` are only ever written through fragments.
        _ if part.generic() == Some(Isd::LOAD) => "a load".into(),
        _ if part.generic() == Some(Isd::STORE) => "a store".into(),
        Kind::Int(number) => format!("the constant {number}"),
        Kind::CondCode(_) => format!("the condition `{name}`"),
        Kind::ValueType(_) => format!("the type `{name}`"),
        Kind::AllOnes => "a vector of all ones".into(),
        Kind::AllZeros => "a vector of all zeros".into(),
        Kind::Complex(complex) => {
            let roots: Vec<_> = complex.roots.iter().map(|root| format!("`{root}`")).collect();
            format!("one of the roots of `{name}` ({})", roots.join(", "))
        }
        _ => format!("`{name}`"),
    }
}

/// What a value is: `` `Constant:i32<5>` `` or `` t4, a `shl` ``.
pub(super) fn seen(walk: &dyn Walk<'_>, value: Value) -> String {
    let (node, name) = (&walk.dag()[value.node], walk.name(value));
    if node.is_inline() { format!("`{name}`") } else { format!("`{}` ({name})", node.opcode) }
}

/// Why `winner` is tried before `loser`.
pub(super) fn tie_break(
    context: &SelectionContext<'_>,
    winner: Pattern<'_>,
    loser: Pattern<'_>,
) -> String {
    if let Some(reason) = context.rules.and_then(|rules| rules.tie_break(winner, loser)) {
        return reason.into();
    }
    let (ours, theirs) = (loser.rank(), winner.rank());
    let complexity =
        |pattern: Pattern<'_>| match (pattern.rank().complexity, pattern.added_complexity()) {
            (total, 0) => total.to_string(),
            (total, added) => format!("{total} ({added} of it `AddedComplexity`)"),
        };
    match if context.rules.is_some() { TieBreak::Complexity } else { theirs.tie_break(ours) } {
        TieBreak::Type => "its root is a vector or a float, and those are tried last".into(),
        TieBreak::Complexity => format!("its complexity is {}, against {}", complexity(loser), complexity(winner)),
        TieBreak::Cost => format!(
            "both have complexity {}, and its result costs {}, against {}",
            ours.complexity, ours.cost, theirs.cost
        ),
        TieBreak::Size => format!(
            "complexity and cost are equal, and its `CodeSize` is {}, against {}",
            ours.size, theirs.size
        ),
        _ if loser.is_variant() && !winner.is_variant() => {
            "complexity, cost and size are equal, and it matches only as a commuted or reassociated variant, which comes later".into()
        }
        _ => "complexity, cost and size are equal, so only the order of their records decides".into(),
    }
}

/// `A`, `A and B`, or `A, B, C and 5 more`.
pub(super) fn some_of(items: &[impl AsRef<str>], joint: &str) -> String {
    let mut shown: Vec<_> = items.iter().take(4).map(|it| it.as_ref().to_owned()).collect();
    if items.len() > 4 {
        shown[3] = format!("{} more", items.len() - 3);
    }
    match shown.split_last() {
        Some((last, first @ [_, ..])) => format!("{} {joint} {last}", first.join(", ")),
        _ => shown.concat(),
    }
}

/// `ADD and 2 × LW`, for a list with repeats or of counts.
pub(super) fn counted<'n>(opcodes: impl IntoIterator<Item = (&'n str, i32)>) -> String {
    let mut counts = std::collections::BTreeMap::new();
    opcodes.into_iter().for_each(|(opcode, count)| *counts.entry(opcode).or_insert(0) += count);
    let each = counts.iter().map(|(opcode, count)| match count {
        1 => (*opcode).to_owned(),
        _ => format!("{count} × {opcode}"),
    });
    some_of(&each.collect::<Vec<_>>(), "and")
}
