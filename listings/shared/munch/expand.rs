//! Step 2: each fragment is replaced by its body.

// ANCHOR: expand
use crate::records::{Init, Name, Record};
use crate::tree::{Pattern, Tree, read};

fn expand(mut tree: Tree) -> Tree {
    tree.children = tree.children.into_iter().map(expand).collect();
    let fragment = tree.head;
    if !fragment.is_a("PatFrags") {
        return tree;
    }
    let ops = fragment.get("Operands").args();
    let parameters: Vec<Name> = ops.iter().map(|(_, name)| *name).collect();
    let body = expand(read(&fragment.get("Fragments").list()[0], None));

    let mut pasted = paste(body, &parameters, &tree.children);
    pasted.name = tree.name.or(pasted.name);
    pasted.casts.extend(tree.casts);
    if has_test(fragment) {
        pasted.tests.push(fragment);
    }
    pasted
}
// ANCHOR_END: expand

// ANCHOR: paste
fn paste(mut body: Tree, parameters: &[Name], arguments: &[Tree]) -> Tree {
    if let Some(number) = parameters.iter().position(|&name| name == body.name) {
        return arguments[number].clone();
    }
    let paste_into = |child| paste(child, parameters, arguments);
    body.children = body.children.into_iter().map(paste_into).collect();
    body
}
// ANCHOR_END: paste

// ANCHOR: run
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
    let both = |it: Pattern| Pattern {
        source: expand(it.source),
        result: expand(it.result),
        ..it
    };
    patterns.into_iter().map(both).collect()
}
// ANCHOR_END: run
