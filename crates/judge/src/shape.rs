//! The shape of a pattern: its operators and leaves, with no types, predicates or names.

use isel::patterns::{Kind, Node};

/// `(xor (or GPR, GPR), -1)`.
pub fn of(node: Node<'_>) -> String {
    let head = match node.kind() {
        Kind::Int(value) => value.to_string(),
        _ => node.record().map_or("?", |record| record.name()).to_owned(),
    };
    let children: Vec<_> = node.children().map(of).collect();
    match (node.is_leaf(), children.is_empty()) {
        (true, _) => head,
        (false, true) => format!("({head})"),
        (false, false) => format!("({head} {})", children.join(", ")),
    }
}

/// Whether two shapes are the same, however they are spaced and whatever `:$names` they have.
pub fn same(one: &str, other: &str) -> bool {
    words(one) == words(other)
}

fn words(shape: &str) -> Vec<String> {
    let spaced = shape.replace('(', " ( ").replace(')', " ) ").replace(',', " ");
    let unnamed = spaced.split_whitespace().filter_map(|word| word.split(':').next());
    unnamed.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
