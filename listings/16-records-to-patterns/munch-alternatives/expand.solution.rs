//! Step 2: each fragment is replaced by its body.

use crate::records::{Init, Name, Record};
use crate::tree::{Pattern, Tree, read};

fn expand(tree: Tree) -> Vec<Tree> {
    let lists: Vec<_> = tree.children.iter().cloned().map(expand).collect();
    let uses = crate::variants::combine(&tree, &lists);
    let fragment = tree.head;
    if !fragment.is_a("PatFrags") {
        return uses;
    }
    let ops = fragment.get("Operands").args();
    let parameters: Vec<Name> = ops.iter().map(|(_, name)| *name).collect();
    let mut all = vec![];
    for alternative in fragment.get("Fragments").list() {
        for body in expand(read(&alternative, None)) {
            for tree in &uses {
                let mut pasted = paste(body.clone(), &parameters, &tree.children);
                pasted.name = tree.name.or(pasted.name);
                pasted.casts.extend(&tree.casts);
                if has_test(fragment) {
                    pasted.tests.push(fragment);
                }
                all.push(pasted);
            }
        }
    }
    all
}

fn paste(mut body: Tree, parameters: &[Name], arguments: &[Tree]) -> Tree {
    if let Some(number) = parameters.iter().position(|&name| name == body.name) {
        return arguments[number].clone();
    }
    let paste_into = |child| paste(child, parameters, arguments);
    body.children = body.children.into_iter().map(paste_into).collect();
    body
}

/// A test is C++, or else a field that `llvm-tblgen` turns into C++.
fn has_test(fragment: Record) -> bool {
    let has_code = |field| !fragment.get(field).text().trim().is_empty();
    let is_set = |field| fragment.get(field) == Init::Int(1);
    has_code("PredicateCode")
        || has_code("ImmediateCode")
        || is_set("IsLoad")
        || is_set("IsStore")
}

pub fn run(patterns: Vec<Pattern>) -> Vec<Pattern> {
    let mut all = vec![];
    for pattern in patterns {
        let result = expand(pattern.result).remove(0);
        for source in expand(pattern.source) {
            all.push(Pattern { record: pattern.record, source, result: result.clone() });
        }
    }
    all
}
