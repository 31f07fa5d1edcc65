//! Step 5: the best pattern comes first.

use crate::infer::set_of;
use crate::tree::{Pattern, Tree};

pub fn complexity(tree: &Tree, is_root: bool) -> i64 {
    let tested = i64::from(!tree.tests.is_empty());
    if tree.number.is_some() {
        5
    } else if tree.head.is_a("ComplexPattern") {
        3 + 3 * tree.head.get("NumOperands").int()
    } else if is_root || tree.head.is_a("SDNode") && tree.types != set_of("ch") {
        3 + tested + tree.children.iter().map(|it| complexity(it, false)).sum::<i64>()
    } else {
        tested
    }
}

pub fn cost(result: &Tree) -> i64 {
    let instructions = result.walk().into_iter().filter(|it| it.head.is_a("Instruction"));
    instructions.map(|it| 1 + 10 * it.head.get("usesCustomInserter").int()).sum()
}

pub fn run(mut patterns: Vec<Pattern>) -> Vec<Pattern> {
    patterns.sort_by_key(|it| {
        let added = it.record.get("AddedComplexity").int();
        (-(complexity(&it.source, true) + added), cost(&it.result))
    });
    patterns
}
