//! Step 6: lays a source on the DAG, and notes what its names stand for.

// ANCHOR: match
use crate::dag::{Dag, Value};
use crate::tree::Tree;
use crate::{infer, toy};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Match {
    /// A `ComplexPattern` gives its name several values.
    pub names: BTreeMap<&'static str, Vec<Value>>,
    /// For each node with a chain, the way down to it from the root.
    pub chained: Vec<Vec<Value>>,
}

impl Match {
    /// The nodes with chains themselves.
    pub fn members(&self) -> Vec<usize> {
        self.chained.iter().map(|path| path[path.len() - 1].node).collect()
    }
}

pub fn attempt(dag: &mut Dag, source: &Tree, node: usize) -> Option<Match> {
    let mut found = Match::default();
    lay(dag, source, &[Value { node, result: 0 }], &mut found).then_some(found)
}
// ANCHOR_END: match

// ANCHOR: lay
/// `path` ends with the value that lies under `tree`.
fn lay(dag: &mut Dag, tree: &Tree, path: &[Value], found: &mut Match) -> bool {
    let value = path[path.len() - 1];
    let node = dag.nodes[value.node].clone();
    let has_shape = if tree.number.is_some() {
        node.is("Constant") && node.constant() == tree.number
    } else if tree.head.is_a("SDNode") {
        node.is(tree.head.get("Opcode").text())
    } else if tree.head.is_a("CondCode") {
        node.is(tree.head.0)
    } else {
        tree.children.is_empty()
    };
    let has_type = tree.types & infer::set_of(dag.type_of(value)) != 0;
    if !has_shape || !has_type || !tree.tests.iter().all(|it| toy::passes(it.0, &node)) {
        return false;
    }

    if let Some(name) = tree.name {
        let is_complex = tree.head.is_a("ComplexPattern");
        let values = if is_complex { toy::select_addr(dag, value) } else { vec![value] };
        found.names.insert(name, values);
    }
    let has_chain = tree.head.has("SDNPHasChain");
    if has_chain {
        found.chained.push(path.to_vec());
    }
    let operands = &node.operands[usize::from(has_chain)..];
    let mut pairs = tree.children.iter().zip(operands);
    pairs.all(|(child, &operand)| lay(dag, child, &[path, &[operand]].concat(), found))
}
// ANCHOR_END: lay
