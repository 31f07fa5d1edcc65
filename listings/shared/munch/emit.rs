//! Step 7: builds a result, and puts it where the match was.

// ANCHOR: build
use crate::dag::{Dag, Node, Value};
use crate::matcher::Match;
use crate::tree::{Pattern, Tree};
use crate::{infer, toy};

fn build(dag: &mut Dag, tree: &Tree, found: &Match) -> Vec<Value> {
    if let Some(name) = tree.name {
        let values = found.names[name].clone();
        match dag.nodes[values[0].node].constant() {
            Some(number) if tree.head.0 == "imm" => vec![toy::immediate(dag, number)],
            _ => values,
        }
    } else if let Some(number) = tree.number {
        vec![toy::immediate(dag, number)]
    } else if tree.head.is_a("Register") {
        vec![dag.leaf(&format!("Register:i32 ${}", tree.head.0.to_lowercase()))]
    } else if tree.head.is_a("SDNodeXForm") {
        let argument = build(dag, &tree.children[0], found)[0];
        vec![toy::transform(dag, tree.head.0, argument)]
    } else {
        let node = instruction(dag, tree, found);
        vec![dag.add(node)]
    }
}

fn instruction(dag: &mut Dag, tree: &Tree, found: &Match) -> Node {
    let mut node = Node { opcode: tree.head.0.into(), ..Node::default() };
    for child in &tree.children {
        node.operands.extend(build(dag, child, found));
    }
    for (class, _) in tree.head.get("OutOperandList").args() {
        node.types.push(infer::names(infer::allowed_by(class.def()))[0].into());
    }
    if !tree.head.get("Defs").list().is_empty() {
        node.types.push("i32".into()); // the first register of `Defs` is a result too
    }
    node
}
// ANCHOR_END: build

// ANCHOR: emit
pub fn emit(
    dag: &mut Dag,
    pattern: &Pattern,
    root: usize,
    found: &Match,
    chain: &[Value],
) {
    let (old, source) = (dag.nodes[root].clone(), &pattern.source);
    let mut new = instruction(dag, &pattern.result, found);
    new.flags = old.flags;

    // An instruction has its own operands first, then a chain, then glue.
    let mut glue = vec![];
    for (position, &operand) in old.operands.iter().enumerate() {
        if dag.type_of(operand) == "glue" {
            glue.push(operand);
        } else if source.head.has("SDNPVariadic") && position > source.children.len() {
            new.operands.push(operand);
        }
    }
    new.operands.extend(chain);
    new.operands.extend(glue);
    if !chain.is_empty() {
        new.types.push("ch".into());
    }
    if source.head.has("SDNPOutGlue") {
        new.types.push("glue".into());
    }

    let mut replaced = found.members();
    for &node in &replaced {
        new.memory = format!("{} {}", new.memory, dag.nodes[node].memory).trim().into();
    }

    // The root's users move to the instruction, and so does all that awaited the match.
    replaced.push(root);
    let (types, node) = (new.types.clone(), dag.add(new).node);
    for from in replaced {
        for (result, ty) in dag.nodes[from].types.clone().iter().enumerate() {
            let to = match ty.as_str() {
                "ch" | "glue" => types.iter().position(|it| it == ty),
                _ => (from == root).then_some(result),
            };
            if let Some(to) = to {
                dag.replace(Value { node: from, result }, Value { node, result: to });
            }
        }
    }
}
// ANCHOR_END: emit
