//! A comparison for programs. It is printed even if a file has an error, and then says which.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use crate::commands::summary::{PlaceJson, SummaryJson, write_json_list};
use crate::workspace::{Cause, ChangedPattern, Comparison, Overtaking, PartKind, Report};

#[derive(Serialize)]
struct ChangeJson<'a> {
    differs_in: &'a [&'static str],
    causes: Vec<CauseJson<'a>>,
    old: SummaryJson<'a>,
    new: SummaryJson<'a>,
}

#[derive(Serialize)]
struct CauseJson<'a> {
    kind: &'static str,
    name: &'a str,
    old: Option<PlaceJson>,
    new: Option<PlaceJson>,
}

#[derive(Serialize)]
struct OvertakingJson<'a> {
    first: SummaryJson<'a>,
    second: SummaryJson<'a>,
}

pub fn write(comparison: &Comparison, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\"same\": {}", comparison.is_same())?;
    write_json_list(
        "errors",
        errors("old", &comparison.old).chain(errors("new", &comparison.new)),
        out,
    )?;
    if let Some(diff) = &comparison.diff {
        write!(
            out,
            ",\n\"patterns\": {{\"old\": {}, \"new\": {}}}",
            diff.old_patterns, diff.new_patterns
        )?;
        write_json_list("added", diff.added.iter().map(SummaryJson::from), out)?;
        write_json_list("removed", diff.removed.iter().map(SummaryJson::from), out)?;
        write_json_list("changed", diff.changed.iter().map(change), out)?;
        write_json_list("reordered", diff.reordered.iter().map(overtaking), out)?;
    }
    writeln!(out, "}}")
}

fn errors(side: &str, report: &Report<()>) -> impl Iterator<Item = serde_json::Value> {
    report.diagnostics.iter().filter(|it| it.is_error()).map(move |error| {
        let place = report.map.location(error.span());
        let (file, line) = place.map(|it| (it.path.display().to_string(), it.line)).unzip();
        json!({"side": side, "code": error.code, "message": error.message, "file": file, "line": line})
    })
}

fn change(change: &ChangedPattern) -> ChangeJson<'_> {
    ChangeJson {
        differs_in: &change.differs_in,
        causes: change.causes.iter().map(cause).collect(),
        old: (&change.old).into(),
        new: (&change.new).into(),
    }
}

fn cause(cause: &Cause) -> CauseJson<'_> {
    CauseJson {
        kind: match cause.kind {
            PartKind::Predicate => "predicate",
            PartKind::Fragment => "fragment",
            PartKind::ComplexPattern => "complex",
            PartKind::Transform => "transform",
            PartKind::Instruction => "instruction",
            PartKind::Cxx => "cxx",
        },
        name: &cause.name,
        old: cause.old.as_ref().map(PlaceJson::from),
        new: cause.new.as_ref().map(PlaceJson::from),
    }
}

fn overtaking(pair: &Overtaking) -> OvertakingJson<'_> {
    OvertakingJson { first: (&pair.first).into(), second: (&pair.second).into() }
}
