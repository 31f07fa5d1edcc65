//! Notices a dump that was made for another backend than the one that it is given with.

use std::collections::HashSet;

use isel_dag::{Dag, Node, Payload};
use isel_patterns::Backend;
use isel_source::{Diagnostic, Span};

use super::SelectionContext;

/// The backend that a node belongs to, if that is another: `X86` for `X86ISD::PDEP`.
///
/// A backend owns a namespace that is named after it, or that its records or its C++ use.
pub(crate) fn owner<'n>(context: &SelectionContext<'_>, node: &'n Node) -> Option<&'n str> {
    let (namespace, _) = node.opcode.name().split_once("::")?;
    let owner = namespace.strip_suffix("ISD").filter(|owner| !owner.is_empty())?;
    let (ours, theirs) = (target(context).to_lowercase(), owner.to_lowercase());
    let mut opcodes = context.backend.sd_nodes().iter().map(|node| node.opcode.name());
    let is_ours = ours.starts_with(&theirs)
        || theirs.starts_with(&ours)
        || opcodes.any(|opcode| opcode.split("::").next() == Some(namespace))
        || context.interpreters[0].declares_scope(namespace);
    (!is_ours).then_some(owner)
}

/// The name of the backend's `Target` record.
pub(crate) fn target<'a>(context: &SelectionContext<'a>) -> &'a str {
    context.backend.target().name()
}

/// A warning if the DAGs have a node of another backend, or only registers that this one lacks.
pub(crate) fn in_dags(context: &SelectionContext<'_>) -> Option<Diagnostic> {
    let register = |node: &Node| match &node.payload {
        Payload::Register(isel_dag::Register::Physical(name)) => {
            Some((name.to_string(), node.span))
        }
        _ => None,
    };
    let of_block =
        |block: &Dag| block.nodes().filter_map(|id| register(&block[id])).collect::<Vec<_>>();
    foreign_node(context).or_else(|| {
        foreign_registers(context.backend, context.blocks.iter().flat_map(|block| of_block(block)))
    })
}

/// A warning if the functions name only registers that the backend lacks.
pub(crate) fn in_mir(
    backend: &Backend<'_>,
    functions: &[isel_mir::Function],
) -> Option<Diagnostic> {
    let instructions = functions.iter().flat_map(isel_mir::Function::instructions);
    let operands =
        instructions.flat_map(|it| it.operands.iter().map(move |operand| (operand, it.span)));
    let named =
        operands.filter_map(|(operand, span)| match operand {
            isel_mir::Operand::Register {
                register: isel_mir::Register::Physical(name), ..
            } if name != "noreg" => Some((name.clone(), span)),
            _ => None,
        });
    foreign_registers(backend, named)
}

fn foreign_registers(
    backend: &Backend<'_>,
    mut named: impl Iterator<Item = (String, Span)>,
) -> Option<Diagnostic> {
    let (first, span) = named.next()?;
    let own: HashSet<_> =
        backend.records().derived("Register").iter().map(|it| it.name().to_lowercase()).collect();
    // A tuple of registers has no record, and is named after its parts.
    let is_own = |name: &str| own.contains(name) || name.split('_').all(|part| own.contains(part));
    if is_own(&first) || named.any(|(name, _)| is_own(&name)) {
        return None;
    }
    let message =
        format!("this dump is for another target: {} has none of its registers", backend.target());
    let warning = Diagnostic::warning(isel_dag::codes::DUMP_STAGE, message)
        .at(span, format!("there is no `${first}`"));
    Some(warning.help("give the `.td` file of the target that it was dumped for"))
}

fn foreign_node(context: &SelectionContext<'_>) -> Option<Diagnostic> {
    let mut seen = HashSet::new();
    let nodes = context.blocks.iter().flat_map(|block| block.nodes().map(move |id| &block[id]));
    let mut kinds = nodes.filter(|node| seen.insert(node.opcode.name()));
    let (node, owner) = kinds.find_map(|node| Some((node, owner(context, node)?)))?;
    let message = format!("this dump is for {owner}, and the backend is {}", target(context));
    let warning = Diagnostic::warning(isel_dag::codes::DUMP_STAGE, message)
        .at(node.span, format!("only {owner} makes `{}`", node.opcode));
    Some(warning.help(format!("give {owner}'s `.td` file, or dump with this backend's triple")))
}
