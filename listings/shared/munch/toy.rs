//! What Toy says in C++: its predicates, its addressing mode and its transforms.

// ANCHOR: tests
use crate::dag::{Dag, Node, Value};

pub fn passes(test: &str, node: &Node) -> bool {
    match test {
        "simm12" => node.constant().is_some_and(|it| (-2048..2048).contains(&it)),
        "uimm5" => node.constant().is_some_and(|it| (0..32).contains(&it)),
        "or_disjoint" => node.flags.contains("disjoint"),
        "unindexedload" | "unindexedstore" => true, // Toy has no other kind
        "load" | "store" => node.detail.is_empty(),
        "extload" => node.detail.starts_with("anyext"),
        "sextload" | "zextload" | "truncstore" => node.detail.starts_with(&test[..4]),
        _ if test.ends_with("i8") => node.detail.ends_with("i8"),
        _ if test.ends_with("i16") => node.detail.ends_with("i16"),
        _ => panic!("toy.rs has no test called {test}"),
    }
}
// ANCHOR_END: tests

// ANCHOR: addr
pub fn immediate(dag: &mut Dag, number: i64) -> Value {
    dag.leaf(&format!("TargetConstant:i32<{number}>"))
}

/// Chapter 12's `selectAddr`. It gives a base and an offset.
pub fn select_addr(dag: &mut Dag, address: Value) -> Vec<Value> {
    let (mut base, mut offset) = (address, 0);
    let node = &dag.nodes[address.node];
    if node.is("add") || passes("or_disjoint", node) {
        let right = &dag.nodes[node.operands[1].node];
        if passes("simm12", right) {
            (base, offset) = (node.operands[0], right.constant().unwrap());
        }
    }
    if dag.nodes[base.node].is("FrameIndex") {
        base = transform(dag, "to_tframeindex", base);
    }
    vec![base, immediate(dag, offset)]
}

pub fn transform(dag: &mut Dag, name: &str, value: Value) -> Value {
    let number = dag.nodes[value.node].constant().unwrap_or(0);
    match name {
        "LO12" => immediate(dag, number << 52 >> 52),
        "HI20" => immediate(dag, ((number + 0x800) >> 12) & 0xfffff),
        "to_tframeindex" => dag.leaf(&format!("Target{}", dag.text(value))),
        _ => panic!("toy.rs has no transform called {name}"),
    }
}
// ANCHOR_END: addr
