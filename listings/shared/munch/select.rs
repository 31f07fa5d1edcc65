//! Step 7: the loop. Each node gets the first pattern that matches it.

// ANCHOR: select
use crate::dag::{Dag, Value};
use crate::emit::emit;
use crate::matcher::{Match, attempt};
use crate::tree::Pattern;

/// Gives the chain for a match's instruction, as a list of one or none, or refuses it.
pub type ChainRule = fn(&mut Dag, &Match) -> Option<Vec<Value>>;

/// These need no instruction, and nor does any opcode that starts with `Target`.
const KEPT: [&str; 9] = [
    "EntryToken",
    "TokenFactor",
    "CopyFromReg",
    "CopyToReg",
    "Register",
    "RegisterMask",
    "BasicBlock",
    "lifetime.start",
    "lifetime.end",
];

pub fn select(dag: &mut Dag, patterns: &[Pattern], chain_for: ChainRule) {
    'nodes: for id in dag.below(dag.root).into_iter().rev() {
        let node = dag.nodes[id].clone();
        let opcode = node.opcode.as_str();
        let is_kept = KEPT.contains(&opcode) || opcode.starts_with("Target");
        if is_kept || !dag.below(dag.root).contains(&id) {
            continue;
        }
        if node.is("AssertZext") || node.is("AssertSext") {
            dag.replace(Value { node: id, result: 0 }, node.operands[0]);
            continue;
        }
        for pattern in patterns {
            let Some(found) = attempt(dag, &pattern.source, id) else { continue };
            let Some(chain) = chain_for(dag, &found) else { continue };
            emit(dag, pattern, id, &found, &chain);
            continue 'nodes;
        }
        panic!("Cannot select: t{id} = {opcode}");
    }
}
// ANCHOR_END: select
