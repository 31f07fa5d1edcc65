//! `isel check`: every error in a file, and warnings about what LLVM accepts but is wrong.

use std::io;

use clap::builder::PossibleValuesParser;
use isel_analysis::codes;
use isel_source::{Diagnostic, Severity, SourceMap};
use serde_json::json;

use super::{Status, td_file::TdFileArgs};
use crate::Host;
use crate::explain::Page;
use crate::workspace::{CheckOptions, GiselSkips, TdFile};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: TdFileArgs,
    /// How to print the diagnostics
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also report each pattern that GlobalISel does not import
    #[arg(long)]
    gisel: bool,
    /// Do not give this warning
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = warning_codes())]
    allow: Vec<String>,
    /// Give this warning, even with `--allow all`
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = warning_codes())]
    warn: Vec<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For people, on standard error
    Text,
    /// For programs, on standard output
    Json,
}

fn warning_codes() -> PossibleValuesParser {
    let others = ["unused-argument", "gisel-skipped", "gisel-ignored", "all"];
    PossibleValuesParser::new(codes::WARNINGS.iter().copied().chain(others))
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let gisel = match (args.gisel, args.format) {
        (false, _) => GiselSkips::Omitted,
        (true, Format::Text) => GiselSkips::Merged,
        (true, Format::Json) => GiselSkips::Each,
    };
    let file = args.file.get();
    let options = CheckOptions { allow: args.allow.clone(), warn: args.warn.clone(), gisel };
    let report = host.workspace.check(&file, &options);
    match args.format {
        Format::Text => {
            host.report(&report.map, &report.diagnostics)?;
            writeln!(host.err, "{}", report.summary())?;
        }
        Format::Json => {
            let (notes, found): (Vec<_>, Vec<_>) = report
                .diagnostics
                .iter()
                .cloned()
                .partition(|found| found.severity == Severity::Note);
            host.report(&report.map, &notes)?;
            let list: Vec<_> =
                found.iter().map(|found| to_json(found, &report.map, &file)).collect();
            writeln!(host.out, "{:#}", json!({ "diagnostics": list }))?;
        }
    }
    Ok(if report.has_errors() { Status::Failed } else { Status::Done })
}

/// A diagnostic that has no place is put at the start of the main file.
fn to_json(found: &Diagnostic, map: &SourceMap, main: &TdFile) -> serde_json::Value {
    let place = map.location(found.span());
    let related = found.related.iter().filter_map(|label| {
        let place = map.location(label.span)?;
        let file = place.path.to_string_lossy();
        Some(json!({ "file": file, "line": place.line, "column": place.column, "label": label.text }))
    });
    json!({
        "severity": if found.is_error() { "error" } else { "warning" },
        "code": found.code,
        "message": found.message,
        "file": place.map_or(&*main.path, |place| place.path).to_string_lossy(),
        "line": place.map_or(1, |place| place.line),
        "column": place.map_or(1, |place| place.column),
        "label": found.primary.as_ref().map_or("", |label| &label.text),
        "related": related.collect::<Vec<_>>(),
        "notes": found.notes,
        "help": found.help.as_deref().unwrap_or_default(),
        "rule": Page::of_code(found.code).and_then(Page::rule).map(|(rule, _)| rule),
    })
}
