//! Whether two DAGs are the same but for their labels.

use std::collections::HashMap;

use isel_dag::{Dag, Node, NodeId};

/// The first difference met on the way down from the roots. Opcodes, types, flags, payloads and
/// operands all count, and so does whether a node is shared.
pub fn difference(ours: &Dag, theirs: &Dag) -> Option<String> {
    let mut forward: HashMap<NodeId, NodeId> = HashMap::new();
    let mut backward: HashMap<NodeId, NodeId> = HashMap::new();
    let mut pending = vec![(ours.root()?.node, theirs.root()?.node)];
    while let Some((a, b)) = pending.pop() {
        let both = || format!("isel has `{}`, llc has `{}`", ours.line(a), theirs.line(b));
        match (forward.insert(a, b), backward.insert(b, a)) {
            (None, None) => {}
            (Some(known), _) if known == b => continue,
            _ => return Some(format!("only one shares a node: {}", both())),
        }
        if !alike(&ours[a], &theirs[b]) {
            return Some(both());
        }
        for (x, y) in ours[a].operands.iter().zip(&theirs[b].operands) {
            let are_leaves = ours[x.node].is_inline() && theirs[y.node].is_inline();
            if x.result != y.result || (are_leaves && !alike(&ours[x.node], &theirs[y.node])) {
                return Some(both());
            }
            pending.extend((!are_leaves).then_some((x.node, y.node)));
        }
    }
    None
}

fn alike(a: &Node, b: &Node) -> bool {
    (&a.opcode, &a.types, a.flags, &a.payload, a.operands.len())
        == (&b.opcode, &b.types, b.flags, &b.payload, b.operands.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::parse;

    #[test]
    fn labels_do_not_count_and_everything_else_does() {
        let dag = |text: &str| parse("test", text).unwrap().remove(0);
        let text = "t1: i32,i32 = LI Constant:i32<1>\nt2: i32 = ADD nsw t1, t1";
        assert_eq!(difference(&dag(text), &dag(&text.replace("t1", "t9"))), None);
        let unshared = "t3: i32,i32 = LI Constant:i32<1>\nt2: i32 = ADD nsw t1, t3";
        for (from, to) in [
            ("<1>", "<2>"),
            ("LI", "LUI"),
            (" nsw", ""),
            (", t1", ", t1:1"),
            ("t2: i32 = ADD nsw t1, t1", unshared),
        ] {
            assert!(difference(&dag(text), &dag(&text.replace(from, to))).is_some(), "{to}");
        }
    }
}
