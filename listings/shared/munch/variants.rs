//! Step 4: the other ways to write each source.

// ANCHOR: forms
use crate::tree::{Pattern, Tree};

/// A copy of `node` for each way to take one child from each list.
pub fn combine(node: &Tree, lists: &[Vec<Tree>]) -> Vec<Tree> {
    let mut made = vec![Tree { children: vec![], ..node.clone() }];
    for list in lists {
        let mut longer = vec![];
        for child in list {
            for mut tree in made.clone() {
                tree.children.push(child.clone());
                longer.push(tree);
            }
        }
        made = longer;
    }
    made
}

fn forms(tree: &Tree) -> Vec<Tree> {
    if let [a, b, c] = run_of(tree, tree)[..] {
        return regroup(tree, [forms(a), forms(b), forms(c)]);
    }
    let mut lists: Vec<_> = tree.children.iter().map(forms).collect();
    let mut all = combine(tree, &lists);
    if tree.head.has("SDNPCommutative") {
        lists.swap(0, 1);
        all.extend(combine(tree, &lists));
    }
    all
}
// ANCHOR_END: forms

// ANCHOR: regroup
/// `a`, `b` and `c` in `(add (add a, b), c)`. A name or a test ends the run.
fn run_of<'t>(tree: &'t Tree, top: &Tree) -> Vec<&'t Tree> {
    let is_plain = tree.name.is_none() && tree.tests.is_empty();
    if is_plain && tree.head == top.head && tree.head.has("SDNPAssociative") {
        tree.children.iter().flat_map(|child| run_of(child, top)).collect()
    } else {
        vec![tree]
    }
}

fn regroup(node: &Tree, three: [Vec<Tree>; 3]) -> Vec<Tree> {
    let (mut left, mut right) = (vec![], vec![]);
    for [a, b, c] in [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]] {
        let pair = combine(node, &[three[a].clone(), three[b].clone()]);
        left.extend(combine(node, &[pair.clone(), three[c].clone()]));
        right.extend(combine(node, &[three[c].clone(), pair]));
    }
    [left, right].concat()
}
// ANCHOR_END: regroup

// ANCHOR: run
fn has_constant_on_left(tree: &Tree) -> bool {
    let is_constant = |it: &Tree| it.number.is_some() || it.head.0 == "imm";
    tree.head.has("SDNPCommutative") && is_constant(&tree.children[0])
}

/// Whether two trees match the same DAGs. Names do not count.
fn is_same(a: &Tree, b: &Tree) -> bool {
    (a.head, a.number, a.types, &a.tests) == (b.head, b.number, b.types, &b.tests)
        && a.children.len() == b.children.len()
        && a.children.iter().zip(&b.children).all(|(a, b)| is_same(a, b))
}

pub fn run(mut patterns: Vec<Pattern>) -> Vec<Pattern> {
    for original in patterns.clone() {
        for source in forms(&original.source) {
            let is_known = patterns.iter().any(|it| is_same(&source, &it.source));
            if !is_known && !source.walk().into_iter().any(has_constant_on_left) {
                patterns.push(Pattern { source, ..original.clone() });
            }
        }
    }
    patterns
}
// ANCHOR_END: run
