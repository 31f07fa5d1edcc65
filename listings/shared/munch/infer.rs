//! Step 3: each node of a source gets the set of types that it can have.

// ANCHOR: sets
use crate::records::{Record, derived};
use crate::tree::{Pattern, Tree};

/// Bit `n` of a set stands for `TYPES[n]`. A dump calls `OtherVT` `ch`.
const TYPES: [&str; 7] = ["i8", "i16", "i32", "i64", "f32", "f64", "ch"];
const INTEGERS: u8 = 0b0001111;
const FLOATS: u8 = 0b0110000;

pub fn set_of(name: &str) -> u8 {
    match name {
        "iPTR" => set_of("i32"),
        "OtherVT" => set_of("ch"),
        _ => TYPES.iter().position(|&ty| ty == name).map_or(0, |bit| 1 << bit),
    }
}

pub fn names(set: u8) -> Vec<&'static str> {
    TYPES.into_iter().filter(|ty| set & set_of(ty) != 0).collect()
}
// ANCHOR_END: sets

// ANCHOR: leaves
/// The types that a leaf or a cast allows.
pub fn allowed_by(record: Record) -> u8 {
    if record.is_a("ValueType") {
        set_of(record.0)
    } else if record.is_a("RegisterClass") {
        record.get("RegTypes").list().iter().fold(0, |set, ty| set | set_of(ty.def().0))
    } else if record.is_a("ComplexPattern") {
        set_of(record.get("Ty").def().0)
    } else if record.is_a("CondCode") {
        set_of("ch")
    } else {
        !0
    }
}

fn start(tree: &mut Tree, legal: u8) {
    tree.types = if tree.number.is_some() { legal & INTEGERS } else { legal };
    tree.types &= allowed_by(tree.head);
    for &cast in &tree.casts {
        tree.types &= allowed_by(cast);
    }
    tree.children.iter_mut().for_each(|child| start(child, legal));
}
// ANCHOR_END: leaves

// ANCHOR: apply
/// `sets` has those of a node's results, and then those of its operands.
fn apply(constraint: Record, sets: &mut [u8]) {
    let position = |field| constraint.get(field).int() as usize;
    let a = position("OperandNum");
    if constraint.is_a("SDTCisInt") {
        sets[a] &= INTEGERS;
    } else if constraint.is_a("SDTCisFP") {
        sets[a] &= FLOATS;
    } else if constraint.is_a("SDTCisPtrTy") {
        sets[a] &= set_of("iPTR");
    } else if constraint.is_a("SDTCisVT") {
        sets[a] &= set_of(constraint.get("VT").def().0);
    } else if constraint.is_a("SDTCisSameAs") {
        let b = position("OtherOperandNum");
        sets[a] &= sets[b];
        sets[b] = sets[a];
    } else if constraint.is_a("SDTCisOpSmallerThanOp") {
        let b = position("BigOperandNum");
        sets[a] &= (1 << sets[b].max(1).ilog2()) - 1; // below the widest of b
        sets[b] &= !(sets[a] ^ sets[a].wrapping_sub(1)); // above the narrowest of a
    }
}
// ANCHOR_END: apply

// ANCHOR: infer
fn pass(tree: &mut Tree) {
    tree.children.iter_mut().for_each(pass);
    if tree.head.is_a("SDNode") {
        let profile = tree.head.get("TypeProfile").def();
        let results = profile.get("NumResults").int() as usize;
        let mut sets = vec![tree.types; results];
        sets.extend(tree.children.iter().map(|child| child.types));
        for constraint in profile.get("Constraints").list() {
            apply(constraint.def(), &mut sets);
        }
        tree.types = if results > 0 { sets[0] } else { set_of("ch") };
        for (child, &set) in tree.children.iter_mut().zip(&sets[results..]) {
            child.types = set;
        }
    }
}

/// Gives the sets as they were before each pass.
pub fn infer(tree: &mut Tree) -> Vec<Vec<u8>> {
    let classes = derived("RegisterClass").into_iter().map(allowed_by);
    start(tree, classes.fold(set_of("ch"), |legal, set| legal | set));
    let mut history = vec![];
    loop {
        let sets: Vec<u8> = tree.walk().iter().map(|node| node.types).collect();
        assert!(!sets.contains(&0), "a type set is empty in {tree}");
        if history.last() == Some(&sets) {
            return history;
        }
        history.push(sets);
        pass(tree);
    }
}

pub fn run(mut patterns: Vec<Pattern>) -> Vec<Pattern> {
    for pattern in &mut patterns {
        infer(&mut pattern.source);
    }
    patterns
}
// ANCHOR_END: infer
