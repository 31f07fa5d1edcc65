//! For when the operation that a pattern wants is not in the DAG: what is there instead, and
//! what may have taken it away.

use std::cmp::Reverse;

use isel_dag::{Dag, Isd, NodeId, Operation, Type};
use isel_matcher::root_operations;
use isel_patterns::{Kind, Node, Pattern};
use isel_select::{Outcome, Walk};

use super::explanation::Writer;
use super::{actions, own_code, words};
use crate::selection::SelectionContext;

/// The pattern's opcode, the one that arrives in its place, and why.
#[rustfmt::skip]
const REWRITES: &[(Isd, Isd, &str)] = &[
    (Isd::Constant, Isd::TargetConstant, "this operand arrives as a `TargetConstant`, as an intrinsic's `ImmArg` does: write `timm` or a `TImmLeaf` for `imm` or an `ImmLeaf`"),
    (Isd::TargetConstant, Isd::Constant, "this operand arrives as a plain `Constant`: write `imm` or an `ImmLeaf` for `timm` or a `TImmLeaf`"),
    (Isd::MUL, Isd::SHL, "the combiner turns a multiplication by a power of two into a shift: match `shl`"),
    (Isd::UDIV, Isd::SRL, "the combiner turns an unsigned division by a power of two into a shift: match `srl`"),
    (Isd::UREM, Isd::AND, "the combiner turns an unsigned remainder by a power of two into a mask: match `and`"),
    (Isd::SUB, Isd::ADD, "the combiner turns `sub x, C` into `add x, -C`: match `add`"),
];

/// What to do about a pattern that wants `opcode`, if `node` looks like what became of one.
pub(super) fn rewritten(opcode: Operation<'_>, dag: &Dag, node: NodeId) -> Option<String> {
    let (opcode, node) = (opcode.generic()?, &dag[node]);
    if opcode == Isd::ADD && node.is(Isd::OR) && node.flags.has("disjoint") {
        return Some("the combiner turns an `add` of values with no bit in common into `or disjoint`: match both, with a `PatFrags`".into());
    }
    let by_constant = node.operands.get(1).is_none_or(|value| dag[value.node].integer().is_some());
    let known =
        REWRITES.iter().find(|(from, to, _)| *from == opcode && node.is(*to) && by_constant);
    let is_lowered = opcode.target_form() != opcode && node.is(opcode.target_form());
    known.map(|(.., advice)| (*advice).to_owned()).or_else(|| {
        is_lowered.then(|| {
            format!(
                "lowering has made this a `{}`: match the node whose name begins with `t`",
                node.opcode
            )
        })
    })
}

/// Says that the block never had the operation that `part` wants, if that is so.
pub(super) fn note(
    context: &SelectionContext<'_>,
    walk: &dyn Walk<'_>,
    part: Node<'_>,
) -> Option<String> {
    let Kind::Operator(operator) = part.kind() else { return None };
    let block = &context.blocks[context.block_of(walk)];
    let is_there = block.nodes().any(|node| words::is(&block[node], operator));
    if is_there || part.children().len() == 0 || block.is_fragment {
        return None;
    }
    let action = actions::of_parts(context, context.interpreter(walk), [part].into_iter()).pop();
    let action = action.map(|it| format!(". {}", it.trim_end_matches('.'))).unwrap_or_default();
    Some(format!("{} is nowhere in this block{action}", words::wanted(part)))
}

/// Names the patterns that match a node only as an operand of something else.
pub(super) fn below_a_root(out: &mut Writer<'_, '_>, node: &isel_dag::Node, opcode: &str) {
    let context = out.context;
    let is_it = |part: Node<'_>| match (context.rules, part.kind()) {
        (Some(rules), _) => rules.opcode_of(part) == Some(node.opcode.name()),
        (None, Kind::Operator(operator)) => {
            words::is(node, operator)
                && part.intrinsic().map(|it| &*it.name) == node.opcode.intrinsic()
        }
        _ => false,
    };
    let mut found: Vec<_> =
        context.patterns().filter(|it| it.source().walk().skip(1).any(is_it)).collect();
    let mut seen = std::collections::HashSet::new();
    found.retain(|it| seen.insert(it.record()));
    let heading = format!(
        "`{opcode}` is matched only below the root of a pattern, and no such pattern took it in here:"
    );
    let lines =
        found.iter().map(|&it| format!("{}: {}", words::title(context, it), it.source().brief()));
    out.list(&heading, found.len(), lines);
}

/// The answer for an instruction whose patterns had no node to be tried on.
pub(super) fn explain(out: &mut Writer<'_, '_>, name: &str, patterns: &[Pattern<'_>]) {
    let context = out.context;
    if let Some(rules) = context.rules {
        let skip =
            rules.skips().iter().find(|it| it.pattern().position() == patterns[0].position());
        let rule =
            rules.rules().iter().find(|it| it.pattern().position() == patterns[0].position());
        return out.paragraph(match (rule, skip.map(isel_gisel::Skip::words)) {
            (Some(rule), _) => format!("{name} is never tried: its rule starts from a `{}`, and there is none to select.", rule.opcode()),
            (_, words) => {
                let (reason, advice) = words.unwrap_or_default();
                format!("{name} is never tried: GlobalISel does not import its pattern, because {reason}. To mend that, {advice}.")
            }
        });
    }
    let mut wanted: Vec<String> = patterns.iter().map(|it| words::wanted(it.source())).collect();
    let mut opcodes: Vec<_> = patterns.iter().flat_map(|&it| root_operations(it)).collect();
    wanted.sort();
    wanted.dedup();
    opcodes.sort_by_key(|opcode| opcode.name());
    opcodes.dedup();
    let is_root = |node: &isel_dag::Node| {
        patterns
            .iter()
            .any(|it| matches!(it.source().kind(), Kind::Operator(root) if words::is(node, root)))
    };
    if own_code::preprocesses(out, name, is_root) {
        return;
    }
    out.paragraph(format!(
        "{name} is never tried: it starts from {}, and the combined and legalized DAG has none.",
        wanted.join(" or ")
    ));

    let mut arrived = Vec::new();
    for block in 0..context.blocks.len() {
        let mut walk = context.walk(block);
        for (node, _) in walk.dag().outline() {
            // A return or a branch is no stand-in for an operation that has a value.
            let has_value = ![Type::CHAIN, Type::GLUE].contains(&walk.dag().type_of(node.into()));
            let may_stand_in = has_value || patterns.iter().any(|it| it.source().results() == 0);
            if may_stand_in && !matches!(walk.decide(node).outcome, Outcome::BuiltIn(_)) {
                let advice = opcodes.iter().find_map(|&opcode| rewritten(opcode, walk.dag(), node));
                let likeness = patterns
                    .iter()
                    .take(50)
                    .map(|it| likeness(walk.dag(), node, it.source()))
                    .max();
                let place = if context.blocks.len() > 1 {
                    format!("{}  ", walk.dag().name)
                } else {
                    String::new()
                };
                arrived.push((advice, likeness, place + &walk.line(node)));
            }
        }
    }
    arrived.sort_by_key(|(advice, likeness, _)| Reverse((advice.is_some(), *likeness)));
    let lines = arrived.iter().map(|(.., line)| line.clone());
    out.list("What arrived instead, the most alike first:", arrived.len(), lines);
    if let Some((Some(advice), ..)) = arrived.first() {
        out.paragraph(format!("This may be why: {advice}."));
    }
    let cited =
        actions::of_parts(context, &context.interpreters[0], patterns.iter().map(|it| it.source()));
    let heading = "Only a `Legal` operation is sure to reach selection:";
    out.list(heading, cited.len(), cited.into_iter());
}

/// How much a node looks like `source`, but for its opcode.
fn likeness(dag: &Dag, node: NodeId, source: Node<'_>) -> usize {
    let node = &dag[node];
    let operands = node.operands.iter().filter(|&&value| dag.type_of(value) != Type::CHAIN);
    let alike = operands.zip(source.children()).filter(|(value, part)| match part.kind() {
        Kind::Operator(operator) => words::is(&dag[value.node], operator),
        Kind::Int(_) => dag[value.node].integer().is_some(),
        _ => !dag[value.node].is_inline(),
    });
    let same_type = source.ty(0).and_then(|ty| ty.dag_type) == node.types.first().copied();
    alike.count()
        + 2 * usize::from(same_type)
        + usize::from(node.operands.len() == source.children().len())
}
