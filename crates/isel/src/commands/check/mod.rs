//! `isel check`: every error in a file, and warnings about what LLVM accepts but is wrong.

// The page has no use for what a CI job needs, nor room for it.
#[cfg(not(target_family = "wasm"))]
mod review;

use std::io;
use std::path::Path;

use clap::builder::PossibleValuesParser;
use isel_source::{Diagnostic, Severity, SourceMap};
use serde_json::json;

use super::{Status, td_file::TdFileArgs};
use crate::Host;
use crate::explain::Page;
use crate::workspace::{CheckOptions, GiselSkips, Report, check};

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
    #[cfg(not(target_family = "wasm"))]
    #[command(flatten)]
    review: review::ReviewArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For people, on standard error
    Text,
    /// For programs, on standard output
    Json,
    /// SARIF 2.1.0, for code scanning, on standard output
    #[cfg(not(target_family = "wasm"))]
    Sarif,
    /// A file for `--known`, on standard output
    #[cfg(not(target_family = "wasm"))]
    Known,
}

fn warning_codes() -> PossibleValuesParser {
    PossibleValuesParser::new(check::warning_codes().chain(["all"]))
}

impl Args {
    fn options(&self) -> CheckOptions {
        let gisel = match (self.gisel, self.format) {
            (false, _) => GiselSkips::Omitted,
            (true, Format::Json) => GiselSkips::Each,
            (true, _) => GiselSkips::Merged,
        };
        CheckOptions { allow: self.allow.clone(), warn: self.warn.clone(), gisel }
    }
}

#[cfg(not(target_family = "wasm"))]
pub use review::run;

#[cfg(target_family = "wasm")]
pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let file = args.file.get();
    let report = host.workspace.check(&file, &args.options());
    match args.format {
        Format::Text => {
            host.report(&report.map, &report.diagnostics)?;
            writeln!(host.err, "{}", report.summary())?;
        }
        Format::Json => {
            print_notes(&report, host)?;
            let found = report.diagnostics.iter().filter(|found| !is_note(found));
            let list: Vec<_> = found.map(|found| to_json(found, &report.map, &file.path)).collect();
            writeln!(host.out, "{:#}", json!({ "diagnostics": list }))?;
        }
    }
    Ok(status(&report))
}

fn status<T>(report: &Report<T>) -> Status {
    if report.has_errors() { Status::Failed } else { Status::Done }
}

fn is_note(found: &Diagnostic) -> bool {
    found.severity == Severity::Note
}

/// A format for programs has no place for notes, so they stay on standard error.
fn print_notes<T>(report: &Report<T>, host: &mut Host<'_>) -> io::Result<()> {
    let notes: Vec<_> = report.diagnostics.iter().filter(|it| is_note(it)).cloned().collect();
    host.report(&report.map, &notes).map(drop)
}

/// A diagnostic that has no place is put at the start of the main file.
fn to_json(found: &Diagnostic, map: &SourceMap, main: &Path) -> serde_json::Value {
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
        "file": place.map_or(main, |place| place.path).to_string_lossy(),
        "line": place.map_or(1, |place| place.line),
        "column": place.map_or(1, |place| place.column),
        "label": found.primary.as_ref().map_or("", |label| &label.text),
        "related": related.collect::<Vec<_>>(),
        "notes": found.notes,
        "help": found.help.as_deref().unwrap_or_default(),
        "rule": Page::of_code(found.code).and_then(Page::rule).map(|(rule, _)| rule),
    })
}
