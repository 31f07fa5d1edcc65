//! Corrects the opcodes that a dump alone leaves in doubt.
//!
//! Some backends print their own nodes without the namespace, so that `CLMUL` could be an
//! instruction or `RISCVISD::CLMUL`. And a person who types a DAG may write the name of the
//! `SDNode` record. Only the backend can tell which is meant.

use isel_dag::{Dag, Opcode};
use isel_patterns::Backend;

use crate::PLACEHOLDER;

pub(crate) fn adopt(dag: &mut Dag, backend: &Backend<'_>) {
    let mut known = rustc_hash::FxHashMap::default();
    for id in dag.nodes().collect::<Vec<_>>() {
        if dag[id].opcode.is_machine() {
            let word = dag[id].opcode.name().to_owned();
            let opcode = known.entry(word).or_insert_with_key(|word| as_node(word, backend));
            if let Some(opcode) = opcode.clone() {
                dag.set_opcode(id, opcode);
            }
        }
    }
}

/// The operation that `word` names. `None` if it is an instruction.
fn as_node(word: &str, backend: &Backend<'_>) -> Option<Opcode> {
    let record = backend.records().def(word);
    if word.starts_with(PLACEHOLDER) || record.is_some_and(|record| record.is_a("Instruction")) {
        return None;
    }
    if let Some(node) = record.and_then(|record| backend.sd_node(record)) {
        return Some(Opcode::node(node.opcode));
    }
    // A target's own node hides a generic one of the same name, which a dump would spell otherwise.
    let opcodes = backend.sd_nodes().iter().map(|node| node.opcode);
    let named = opcodes.filter(|opcode| opcode.rsplit("::").next() == Some(word));
    let opcode = named.min_by_key(|opcode| opcode.starts_with("ISD::"));
    Some(Opcode::printed_as(opcode.unwrap_or(word), word))
}
