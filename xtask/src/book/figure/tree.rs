//! Draws a pattern or a `dag` value as a tree.

use anyhow::{Result, ensure};
use isel_draw::{Edge, Graph, Item, ItemId, Look};

use super::notation::Tree;
use crate::book::directive::Words;

/// `instructions` are drawn as they are in a selected DAG.
pub fn draw(tree: &Tree, instructions: &[String], words: &Words) -> Result<Graph> {
    let mut drawing = Drawing {
        graph: Graph::tree(),
        instructions,
        marks: words.list("mark"),
        shades: words.list("shade"),
        types: words.flag("types") || words.get(0) == Some("tree"),
        is_result: words.flag("result"),
        shaded: Vec::new(),
    };
    for word in drawing.marks.iter().chain(&drawing.shades) {
        ensure!(tree.any(&|node| is_called(node, word)), "{tree} has no node `{word}`");
    }
    drawing.add(tree, None);

    let Drawing { mut graph, shades, shaded, .. } = drawing;
    for shade in 0..shades.len() {
        let members = shaded.iter().filter(|(own, _)| *own == shade).map(|&(_, item)| item);
        graph.shade("", &members.collect::<Vec<_>>());
    }
    Ok(graph)
}

fn is_called(node: &Tree, word: &str) -> bool {
    node.label == word || node.name.as_deref() == Some(word)
}

struct Drawing<'a> {
    graph: Graph,
    instructions: &'a [String],
    marks: Vec<&'a str>,
    shades: Vec<&'a str>,
    types: bool,
    is_result: bool,
    /// Each shaded box, with the position of its word in `shades`.
    shaded: Vec<(usize, ItemId)>,
}

impl Drawing<'_> {
    fn add(&mut self, node: &Tree, shade_above: Option<usize>) -> ItemId {
        let types = node.types.iter().filter(|_| self.types).map(|set| short_types(set));
        // LLVM prints the predicates in a result too, but never runs them.
        let notes = node.notes.iter().filter(|note| !(self.is_result && note.starts_with("P:")));
        let notes = types.chain(notes.map(|note| short_note(note)));
        let look = match node.is_operator {
            true if self.instructions.contains(&node.label) => Look::Machine,
            true => Look::Operator,
            false => Look::Leaf,
        };
        let item = (notes.fold(Item::new(&node.label), Item::note))
            .aside(node.name.as_deref().unwrap_or_default())
            .look(look)
            .marked(self.marks.iter().any(|word| is_called(node, word)));
        let item = self.graph.add(item);

        let shade = self.shades.iter().position(|word| is_called(node, word)).or(shade_above);
        self.shaded.extend(shade.map(|shade| (shade, item)));
        for child in &node.children {
            let child = self.add(child, shade);
            self.graph.connect(item, child, Edge::default());
        }
        item
    }
}

/// `{ *:[i32 i64] }` as `[i32 i64]`. A set that depends on the hardware mode stays as it is.
fn short_types(set: &str) -> String {
    let only_mode = set.strip_prefix("{ *:").and_then(|rest| rest.strip_suffix(" }"));
    only_mode.filter(|types| !types.contains(':')).unwrap_or(set).to_owned()
}

/// `P:Predicate_simm12` as `if simm12`, and `X:lo12` as `through lo12`.
fn short_note(note: &str) -> String {
    match note.strip_prefix("P:") {
        Some(predicate) => format!("if {}", predicate.trim_start_matches("Predicate_")),
        None => note.replacen("X:", "through ", 1),
    }
}
