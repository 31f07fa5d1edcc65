//! The crate as its callers see it.

mod corpus;

use isel_dag::{Dag, Dump};
use isel_source::{Diagnostic, SourceMap};

fn try_parse(text: &str) -> Result<Dump, Diagnostic> {
    isel_dag::parse(&SourceMap::new().add("test.dag", text).unwrap())
}

/// The DAGs of a text that must be read without a warning.
#[track_caller]
fn dags(text: &str) -> Vec<Dag> {
    let dump = try_parse(text).unwrap_or_else(|error| panic!("{error:?}\nin:\n{text:.2000}"));
    assert_eq!(dump.warnings, []);
    dump.dags
}

fn printed(dags: &[Dag]) -> String {
    dags.iter().map(|dag| format!("{dag}\n")).collect()
}
