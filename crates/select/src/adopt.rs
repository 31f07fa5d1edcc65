//! Corrects the opcodes that a dump alone leaves in doubt.
//!
//! Some backends print their own nodes without the namespace, so that `CLMUL` could be an
//! instruction or `RISCVISD::CLMUL`. And a person who types a DAG may write the name of the
//! `SDNode` record. Only the backend can tell which is meant.

use isel_dag::{Dag, Opcode};
use isel_patterns::Backend;

pub(crate) fn adopt(dag: &mut Dag, backend: &Backend<'_>) {
    let mut known = rustc_hash::FxHashMap::default();
    for id in dag.nodes().collect::<Vec<_>>() {
        // The way that its access is printed has shown such a node to be no instruction.
        let is_bare_access = dag[id].memory().is_some() && !dag[id].opcode.name().contains("::");
        if dag[id].opcode.is_machine() || is_bare_access {
            let seen = dag[id].opcode.clone();
            let meant = known.entry(seen).or_insert_with_key(|seen| meant_by(seen, backend));
            if *meant != dag[id].opcode {
                dag.set_opcode(id, meant.clone());
            }
        }
    }
}

/// What a word that is not generic, and has no namespace, stands for in this backend.
fn meant_by(seen: &Opcode, backend: &Backend<'_>) -> Opcode {
    let word = seen.name();
    let record = backend.records().def(word);
    if seen.is_machine() && record.is_some_and(|record| record.is_a("Instruction")) {
        return Opcode::machine(word);
    } else if seen.is_placeholder() {
        return seen.clone();
    } else if let Some(node) = record.and_then(|record| backend.sd_node(record)) {
        return node.opcode.into();
    }
    // A target's own node hides a generic one of the same name, which a dump would spell otherwise.
    let opcodes = backend.sd_nodes().iter().map(|node| node.opcode);
    let named = opcodes.filter(|opcode| opcode.name().rsplit("::").next() == Some(word));
    let opcode = named.min_by_key(|opcode| opcode.generic().is_some());
    opcode.map_or_else(|| Opcode::node(word), Opcode::from).spelt(word)
}
