//! Step 8: when a load may become part of its user's instruction.

// ANCHOR: inputs
use crate::dag::{Dag, Node, Value};
use crate::matcher::Match;

/// Adds to `inputs` what `chain` waits for, other than the `members` of the match.
fn open(dag: &Dag, chain: Value, members: &[usize], inputs: &mut Vec<Value>) {
    let node = &dag.nodes[chain.node];
    if node.is("TokenFactor") {
        node.operands.iter().for_each(|&it| open(dag, it, members, inputs));
    } else if !members.contains(&chain.node) && !inputs.contains(&chain) {
        inputs.extend((!node.is("EntryToken")).then_some(chain));
    }
}
// ANCHOR_END: inputs

// ANCHOR: fold
pub fn chain_for(dag: &mut Dag, found: &Match) -> Option<Vec<Value>> {
    // A node that has another user survives, and keeps the load below it alive.
    if found.chained.iter().flat_map(|path| &path[1..]).any(|&it| dag.uses(it) > 1) {
        return None;
    }

    let members: Vec<_> = found.chained.iter().map(|it| it[it.len() - 1].node).collect();
    let mut chains: Vec<_> =
        members.iter().map(|&it| dag.nodes[it].operands[0]).collect();
    if members.len() > 1 {
        for chain in std::mem::take(&mut chains).into_iter().rev() {
            open(dag, chain, &members, &mut chains);
        }
    }

    // The instruction will need all of these, so none of them may need a part of it.
    let mut needed = found.names.values().flatten().chain(&chains);
    if needed.any(|it| dag.below(it.node).iter().any(|node| members.contains(node))) {
        return None;
    }

    if chains.len() > 1 {
        let (opcode, types) = ("TokenFactor".into(), vec!["ch".into()]);
        chains =
            vec![dag.add(Node { opcode, types, operands: chains, ..Node::default() })];
    } else if chains.is_empty() && !members.is_empty() {
        let node = dag.nodes.iter().position(|it| it.is("EntryToken"))?;
        chains = vec![Value { node, result: 0 }];
    }
    Some(chains)
}
// ANCHOR_END: fold
