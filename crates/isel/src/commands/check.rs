//! `isel check`: every error in a file, and warnings about what LLVM accepts but is wrong.

use std::io;

use clap::builder::PossibleValuesParser;
use isel_analysis::codes;
use isel_source::{Diagnostic, Severity, SourceMap, plural};
use serde_json::json;

use super::subtarget::Subtarget;
use super::{Status, td_file::TdFile};
use crate::explain::Page;
use crate::{Host, gisel};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: TdFile,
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

impl Args {
    /// A code that is named outranks `all`.
    fn wants(&self, code: &str) -> bool {
        let said = |name: &str| {
            let has = |list: &[String]| list.iter().any(|given| given == name);
            (has(&self.allow) || has(&self.warn)).then(|| !has(&self.allow))
        };
        said(code).or(said("all")).unwrap_or(true)
    }
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let read = crate::load::read(&args.file, host);
    let (mut map, mut found, mut patterns) = (read.map.clone(), read.diagnostics.clone(), 0);
    if let Some(model) = &read.model {
        (host.progress)(Some("expanding patterns"));
        let (records, built) = (model.records(), model.built());
        let mut errors = built.diagnostics.clone();
        errors.extend(isel_analysis::check_operands(records, &map));
        errors.sort_by_key(Diagnostic::span);
        found.extend(errors);
        if let Some(backend) = &built.backend {
            (host.progress)(Some("checking patterns"));
            patterns = backend.patterns().len();
            let (code, options) = Subtarget::default().prepare(&args.file, host.sources, &mut map);
            let hooks = super::subtarget::hooks_by_mode(records, &code, &options);
            found.extend(isel_analysis::check(backend, &map, hooks, &|code| args.wants(code)));
            if args.gisel {
                let skips = gisel::skips(&isel_gisel::Rules::import(backend));
                let is_text = matches!(args.format, Format::Text);
                found.extend(if is_text { gisel::merged(skips) } else { skips });
                found.extend(gisel::file_left_out(&args.file.path, host.sources, &map));
            }
        }
    }
    found.retain(|found| found.severity != Severity::Warning || args.wants(found.code));

    (host.progress)(None);
    match args.format {
        Format::Text => {
            host.report(&map, &found)?;
            writeln!(host.err, "{}", summary(&found, patterns))?;
        }
        Format::Json => {
            let (notes, found): (Vec<_>, Vec<_>) =
                found.iter().cloned().partition(|found| found.severity == Severity::Note);
            host.report(&map, &notes)?;
            let list: Vec<_> = found.iter().map(|found| to_json(found, &map, &args.file)).collect();
            writeln!(host.out, "{:#}", json!({ "diagnostics": list }))?;
        }
    }
    Ok(if found.iter().any(Diagnostic::is_error) { Status::Failed } else { Status::Done })
}

fn summary(found: &[Diagnostic], patterns: usize) -> String {
    let count = |severity| found.iter().filter(|found| found.severity == severity).count();
    match (count(Severity::Error), count(Severity::Warning)) {
        (0, 0) => format!("{} checked: nothing to report.", plural(patterns, "pattern")),
        (0, warnings) => {
            format!("{} checked: {}.", plural(patterns, "pattern"), plural(warnings, "warning"))
        }
        (errors, 0) => format!("Found {}.", plural(errors, "error")),
        (errors, warnings) => {
            format!("Found {} and {}.", plural(errors, "error"), plural(warnings, "warning"))
        }
    }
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
