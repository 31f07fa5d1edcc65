//! Step 8: when a load may become part of its user's instruction.

// ANCHOR: inputs
use crate::dag::{Dag, Node, Value};
use crate::matcher::Match;

/// Adds to `inputs` what `chain` waits for, other than the `members` of the match.
fn open(dag: &Dag, chain: Value, members: &[usize], inputs: &mut Vec<Value>) {
    let node = &dag.nodes[chain.node];
    if node.is("TokenFactor") {
        node.operands.iter().for_each(|&it| open(dag, it, members, inputs));
    } else if !node.is("EntryToken") && !members.contains(&chain.node) {
        if !inputs.contains(&chain) {
            inputs.push(chain);
        }
    }
}
// ANCHOR_END: inputs

// ANCHOR: fold
pub fn chain_for(dag: &mut Dag, found: &Match) -> Option<Vec<Value>> {
    // A node that has another user survives, and keeps the load below it alive.
    if found.chained.iter().flat_map(|path| &path[1..]).any(|&it| dag.uses(it) > 1) {
        return None;
    }

    // The instruction comes after all that any of its members came after.
    let members = found.members();
    let mut chains: Vec<_> =
        members.iter().map(|&it| dag.nodes[it].operands[0]).collect();
    if members.len() > 1 {
        for chain in std::mem::take(&mut chains).into_iter().rev() {
            open(dag, chain, &members, &mut chains);
        }
    }

    // The instruction will need all of these, so none of them may need a part of it.
    let mut needed = chains.clone();
    needed.extend(found.names.values().flatten());
    for value in needed {
        if dag.below(value.node).iter().any(|node| members.contains(node)) {
            return None;
        }
    }

    // It has room for one chain, and needs one if any member had one.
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
