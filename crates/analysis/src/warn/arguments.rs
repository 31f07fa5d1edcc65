//! Results that hand an instruction the wrong kind of thing.
//!
//! LLVM compares only the types of an argument and its operand. A constant and a register can both
//! be `i32`, so the mistake shows only later, in the machine verifier or the assembly printer.

use isel_dag::Isd;
use isel_patterns::{Kind, Node, OperandInfo, Pattern};
use isel_source::{Diagnostic, plural};
use isel_tablegen::Record;

use super::{Report, head, place};
use crate::codes::ARGUMENT_KIND;
use crate::probe::is_immediate;

/// What an argument is by the time that its instruction is emitted.
#[derive(Clone, Copy, PartialEq)]
enum Given {
    /// A `TargetConstant`, which stays inside the instruction.
    Immediate,
    /// A value in a register.
    Register,
    /// A `Constant`, which is selected in its turn, and so ends up in a register too.
    LooseConstant,
}

pub(super) fn check<'a>(pattern: Pattern<'a>, report: &mut Report<'_, 'a>) {
    for node in pattern.result().walk() {
        let Kind::Instruction(instruction) = node.kind() else { continue };
        for argument in node.arguments().into_iter().filter(|argument| !argument.is_default) {
            let Some(operand) = argument.operand else { continue };
            let classes = classes(operand);
            let found = overflow(pattern, &argument.nodes, classes.len())
                .or_else(|| argument.nodes.iter().find_map(|&node| own_operand(pattern, node)))
                .or_else(|| {
                    let pairs = argument.nodes.iter().zip(&classes);
                    let is_lined_up = argument.nodes.len() == classes.len();
                    pairs
                        .filter(|_| is_lined_up)
                        .find_map(|(&it, &class)| misfit(pattern, it, class))
                });
            if let Some(warning) = found {
                let label = format!("this operand of `{}`", instruction.record);
                report.add(pattern.record(), warning.also(operand.span, label));
            }
        }
    }
}

/// The class of each machine operand that `operand` stands for.
fn classes<'a>(operand: &OperandInfo<'a>) -> Vec<Record<'a>> {
    match operand.parts[..] {
        [] => vec![operand.record],
        _ => operand.parts.iter().map(|part| part.record).collect(),
    }
}

/// The node of the source that a name in the result refers to. What stands under a
/// `ComplexPattern` is not matched: it only names an output, which may be anything.
fn matched<'a>(pattern: Pattern<'a>, node: Node<'a>) -> Option<Node<'a>> {
    let name = node.name()?;
    let has_name = |source: &Node<'_>| source.name() == Some(name);
    let complex = pattern.source().walk().filter(|it| matches!(it.kind(), Kind::Complex(_)));
    let is_output = complex.flat_map(Node::children).any(|child| has_name(&child));
    pattern.source().walk().find(has_name).filter(|_| !is_output)
}

fn warning(pattern: Pattern<'_>, node: Node<'_>, message: String, label: &str) -> Diagnostic {
    Diagnostic::warning(ARGUMENT_KIND, message).at(place(pattern, node), label)
}

/// A `ComplexPattern` with more outputs than there is room for.
fn overflow<'a>(pattern: Pattern<'a>, nodes: &[Node<'a>], room: usize) -> Option<Diagnostic> {
    let (&last, before) = nodes.split_last()?;
    let Kind::Complex(complex) = matched(pattern, last)?.kind() else { return None };
    let room = room.saturating_sub(before.iter().map(|node| node.width()).sum());
    let (record, count) = (complex.record, complex.operands);
    (count > room && last.width() == count).then(|| {
        let message =
            format!("`{record}` gives {}, with room for {room}", plural(count, "operand"));
        warning(pattern, last, message, "all of them are passed")
            .note("the instruction is emitted with more operands than it declares")
            .help("give the operand an `MIOperandInfo` with one part for each")
    })
}

/// The root of the source, passed to the instruction that it is about to become.
fn own_operand<'a>(pattern: Pattern<'a>, node: Node<'a>) -> Option<Diagnostic> {
    let root = matched(pattern, node).filter(|source| source.index() == 0)?;
    (matches!(root.kind(), Kind::Operator(_)) && !node.is_converted()).then(|| {
        let help = match is_immediate(root) {
            true => format!("write `imm:${}` in the result", node.name().unwrap_or_default()),
            false => {
                "pass it through an `SDNodeXForm` that makes the `Target…` form of the node".into()
            }
        };
        let message = format!("the `{}` becomes an operand of its own replacement", head(root));
        warning(pattern, node, message, "this is the matched node itself")
            .note("in a result, only `imm` and `fpimm` convert the node that they name")
            .help(help)
    })
}

fn given<'a>(pattern: Pattern<'a>, node: Node<'a>) -> Option<Given> {
    let Some(source) = matched(pattern, node) else {
        return match node.kind() {
            Kind::Int(_) => Some(Given::Immediate),
            Kind::Instruction(_) => Some(Given::Register),
            Kind::Transform(xform) => {
                let code = xform.string("XFormFunction")?;
                let is_loose = code.contains("->getConstant(") && !code.contains("getTarget");
                is_loose.then_some(Given::LooseConstant)
            }
            _ => None,
        };
    };
    match (source.generic(), source.kind()) {
        (Some(Isd::Constant), _) if !node.is_converted() => Some(Given::LooseConstant),
        (Some(Isd::Constant | Isd::TargetConstant), _) => Some(Given::Immediate),
        (_, Kind::RegisterClass(_)) => Some(Given::Register),
        _ => None,
    }
}

/// A constant for a register, or a register for an immediate. Operands that a backend has given a
/// type of its own may take either.
fn misfit<'a>(pattern: Pattern<'a>, node: Node<'a>, class: Record<'a>) -> Option<Diagnostic> {
    let kind = class.string("OperandType");
    let takes_register = class.is_a("RegisterClass") || kind == Some("OPERAND_REGISTER");
    let takes_immediate = kind == Some("OPERAND_IMMEDIATE") || class.is_a("ImmLeaf");
    let (label, help) = match (given(pattern, node)?, node.kind()) {
        (Given::Immediate, _) if takes_register => (
            "this stays a constant",
            "load it with an instruction first, or match a register in its place".to_owned(),
        ),
        _ if !takes_immediate => return None,
        (Given::Immediate, _) => return None,
        (Given::Register, _) => (
            "this is in a register",
            "match an `imm` in its place, or use an instruction that takes a register".to_owned(),
        ),
        (Given::LooseConstant, Kind::Transform(xform)) => (
            "this makes a `Constant`, which is then selected into a register",
            format!("call `getTargetConstant` in `{xform}`"),
        ),
        (Given::LooseConstant, _) => (
            "this is still a `Constant`, which is then selected into a register",
            format!("write `imm:${}` in the result", node.name().unwrap_or_default()),
        ),
    };
    let message = match takes_register {
        true => format!("`{class}` needs a register, and is given a constant"),
        false => format!("`{class}` needs an immediate, and is given a register"),
    };
    Some(warning(pattern, node, message, label).help(help))
}
