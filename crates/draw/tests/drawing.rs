//! SVG and DOT.

use isel_draw::{Edge, Graph, Item, Picture, dot};

/// Every DAG that was recorded from `llc`.
fn recorded_dags() -> Vec<isel_dag::Dag> {
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/../../listings/corpus/dags");
    let entries =
        |folder| std::fs::read_dir(folder).into_iter().flatten().map(|it| it.unwrap().path());
    let files = entries(corpus.into()).flat_map(|folder: std::path::PathBuf| entries(folder));
    let dumps = files.filter(|path| path.extension().is_some_and(|end| end == "dag"));
    let read = |path| {
        let text = std::fs::read_to_string(&path).unwrap();
        isel_dag::parse(&isel_source::SourceMap::new().add(path, &text).unwrap()).unwrap().dags
    };
    let dags: Vec<_> = dumps.flat_map(read).collect();
    assert!(dags.len() > 600, "the recordings were not found");
    dags
}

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
    for dag in recorded_dags() {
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
