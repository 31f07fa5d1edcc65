//! Dumps: reading, ordering, printing and drawing them.
#![no_main]

use isel_draw::{Picture, dot};
use isel_source::{SourceMap, Style};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut map = SourceMap::new();
    let file = map.add("input.dag", text).expect("the input is small");
    let (dags, diagnostics) = match isel_dag::parse(&file) {
        Ok(dump) => (dump.dags, dump.warnings),
        Err(error) => (vec![], vec![error]),
    };
    for diagnostic in diagnostics {
        diagnostic.render(&map, Style::Plain);
    }
    for mut dag in dags {
        assert_eq!(dag.sort_topologically().len(), dag.nodes().count());
        dag.shorten_labels(&Default::default());
        assert!(!dag.to_string().is_empty());
        let graph = Picture::of(&dag).graph();
        drop((graph.svg(), dot(&[graph])));
    }
});
