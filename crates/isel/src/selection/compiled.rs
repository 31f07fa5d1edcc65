//! Compares a selected block with what the compiler selected for it.

use isel_dag::{Dag, Isd, NodeId, Payload, Type, Value};
use isel_source::SourceMap;
use rustc_hash::FxHashSet;

use super::CompilerSelection;
use crate::recording::CompiledBlock;

/// `None` if the compiler did not finish the block, or its DAG has been damaged since.
pub(super) fn compare(block: &CompiledBlock, predicted: &Dag) -> Option<CompilerSelection> {
    let selected = block.selected.clone()?;
    let file = SourceMap::new().add("selected", &selected).ok()?;
    let dag = isel_dag::parse(&file).ok()?.dags.pop()?;
    let opcodes = dag.outline().into_iter().map(|(node, _)| &dag[node].opcode);
    let labelled =
        |id: NodeId| Some((dag[id].label?.to_string(), dag[id].opcode.name().to_owned()));
    Some(CompilerSelection {
        labels: dag
            .nodes()
            .filter(|&id| dag[id].opcode.is_machine())
            .filter_map(labelled)
            .collect(),
        instructions: opcodes.filter(|it| it.is_machine()).map(|it| it.name().to_owned()).collect(),
        agrees: are_alike(&dag, predicted),
        is_preprocessed: block.is_preprocessed,
        selected,
    })
}

/// Whether two selected blocks have the same instructions, with the same operands.
pub(super) fn are_alike(a: &Dag, b: &Dag) -> bool {
    operations(a) == operations(b)
}

/// Each operation under the root, with its constants and where its other operands come from. Sorted,
/// so that neither labels nor the order of chains count.
fn operations(dag: &Dag) -> Vec<String> {
    let is_plumbing = |id: NodeId| {
        [Isd::EntryToken, Isd::TokenFactor, Isd::CopyToReg, Isd::CopyFromReg]
            .iter()
            .any(|&it| dag[id].is(it))
    };
    let operand = |user: NodeId, value: Value| {
        let node = &dag[value.node];
        // A register class may be given by its name here, and by its number there.
        let takes_class = ["COPY_TO_REGCLASS", "REG_SEQUENCE"].contains(&dag[user].opcode.name());
        Some(match &node.payload {
            Payload::Integer { .. } | Payload::Text(_) if takes_class => return None,
            Payload::Integer { value, .. } => value.to_string(),
            Payload::Register(register) => register.to_string(),
            _ if [Type::CHAIN, Type::GLUE].contains(&dag.type_of(value)) => return None,
            _ if node.is(Isd::CopyFromReg) => dag.operand_text(*node.operands.get(1)?).to_string(),
            _ => node.opcode.name().to_owned(),
        })
    };
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending: Vec<_> = dag.root().map(|root| root.node).into_iter().collect();
    while let Some(id) = pending.pop() {
        if seen.insert(id) && !dag[id].is_inline() {
            pending.extend(dag[id].operands.iter().map(|it| it.node));
            let operands: Vec<_> =
                dag[id].operands.iter().filter_map(|&it| operand(id, it)).collect();
            found.extend(
                (!is_plumbing(id)).then(|| format!("{} {operands:?}", dag[id].opcode.name())),
            );
        }
    }
    found.sort();
    found
}
