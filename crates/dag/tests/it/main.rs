//! The crate as its callers see it.

mod corpus;
mod headers;
mod large;
mod pasted;
mod properties;
mod typed;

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

/// The code and the message of the error in `text`.
#[track_caller]
fn refusal(text: &str) -> String {
    let error = try_parse(text).map(drop).expect_err("it is refused");
    format!("{}: {}", error.code, error.message)
}
