//! Notices a dump that was made for another backend than the one that it is given with.

use isel_dag::Node;
use isel_source::Diagnostic;

use super::Session;

/// The backend that a node belongs to, if that is another: `X86` for `X86ISD::PDEP`.
///
/// A backend owns a namespace that is named after it, or that its records or its C++ use.
pub(crate) fn owner<'n>(session: &Session<'_>, node: &'n Node) -> Option<&'n str> {
    let (namespace, _) = node.opcode.name().split_once("::")?;
    let owner = namespace.strip_suffix("ISD").filter(|owner| !owner.is_empty())?;
    let (ours, theirs) = (target(session).to_lowercase(), owner.to_lowercase());
    let mut opcodes = session.backend.sd_nodes().iter().map(|node| node.opcode.name());
    let is_ours = ours.starts_with(&theirs)
        || theirs.starts_with(&ours)
        || opcodes.any(|opcode| opcode.split("::").next() == Some(namespace))
        || session.interpreter.declares_scope(namespace);
    (!is_ours).then_some(owner)
}

/// The name of the backend's `Target` record.
pub(crate) fn target<'a>(session: &Session<'a>) -> &'a str {
    session.backend.target().name()
}

/// A warning at the first node of another backend.
pub(super) fn warning(session: &Session<'_>) -> Option<Diagnostic> {
    let mut seen = std::collections::HashSet::new();
    let nodes = session.blocks.iter().flat_map(|block| block.nodes().map(move |id| &block[id]));
    let mut kinds = nodes.filter(|node| seen.insert(node.opcode.name()));
    let (node, owner) = kinds.find_map(|node| Some((node, owner(session, node)?)))?;
    let message = format!("this dump is for {owner}, and the backend is {}", target(session));
    let warning = Diagnostic::warning(isel_dag::codes::DUMP_STAGE, message)
        .at(node.span, format!("only {owner} makes `{}`", node.opcode));
    Some(warning.help(format!("give {owner}'s `.td` file, or dump with this backend's triple")))
}
