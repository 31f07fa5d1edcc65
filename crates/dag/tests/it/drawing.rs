//! SVG and DOT.

use isel_dag::draw::{Edge, Graph, Item, Picture, dot};

use crate::corpus::recordings;
use crate::dags;

/// A graph with `text` in every place that takes any.
fn graph_of(text: &str) -> Graph {
    let mut graph = Graph::new();
    (graph.title, graph.description) = (text.to_owned(), text.to_owned());
    let item = || Item::new(text).tag(text).aside(text).note(text).key(text).tooltip(text);
    let (user, used) = (graph.add(item()), graph.add(item()));
    graph.connect(user, used, Edge::default());
    graph.inline(user, text, Edge::default());
    graph.shade(text, &[user, used]);
    graph
}

#[test]
fn text_stays_text() {
    let markup = |graph: Graph| {
        let both = graph.svg().unwrap() + &dot(&[graph]);
        both.replace("&#", "").replace(|c| !"<>\"'&\\`{\n\0".contains(c), "")
    };
    assert_eq!(markup(graph_of("</text><b a=\"'\">&amp;\\N`{{x}}\n\0")), markup(graph_of("plain")));
    assert!(graph_of("a<b").svg().unwrap().contains(">a&#60;b<"));
}

#[test]
fn every_recorded_dag_is_drawn_with_all_its_nodes() {
    for dag in recordings("dag").iter().flat_map(|(_, text)| dags(text)) {
        let graph = Picture::of(&dag).graph();
        let (svg, dot) = (graph.svg().unwrap(), dot(&[graph]));
        for id in dag.nodes().filter(|&id| !dag[id].operands.is_empty()) {
            let label = dag[id].label.unwrap();
            assert!(svg.contains(&format!("data-node=\"{label}\"")), "{label} in {}", dag.name);
            assert!(dot.contains(&format!(">{label} <b>")), "{label} in {}", dag.name);
        }
    }
}

#[test]
fn a_cycle_is_refused() {
    let mut graph = Graph::new();
    let item = graph.add(Item::new("a"));
    graph.connect(item, item, Edge::default());
    assert!(graph.svg().unwrap_err().message.contains("cycle"));
}
