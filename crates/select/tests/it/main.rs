//! Selection, on one small backend.

mod properties;
mod rules;

use isel_dag::Dag;
use isel_hooks::Hooks;
use isel_patterns::{Backend, prelude};
use isel_select::Selector;
use isel_source::{MemorySources, SourceMap};
use isel_tablegen::Loader;

fn with_selector(hooks: &dyn Hooks, test: impl for<'a> FnOnce(&Selector<'a>, &'a Backend<'a>)) {
    let sources = MemorySources::new().with("target.td", include_str!("target.td"));
    let loader = Loader::new(&sources).embedded(prelude::FILES, "");
    let loaded = loader.load("target.td", &mut SourceMap::new());
    let records = loaded.records.unwrap_or_else(|| panic!("{:#?}", loaded.diagnostics));
    let built = Backend::build(&records);
    let backend = built.backend.unwrap_or_else(|| panic!("{:#?}", built.diagnostics));
    test(&Selector::new(&backend, hooks), &backend);
}

fn parse(text: &str) -> Dag {
    let file = SourceMap::new().add("test.dag", text).unwrap();
    isel_dag::parse(&file).unwrap_or_else(|error| panic!("{error:?}\n{text}")).dags.remove(0)
}
