//! `isel check` at a terminal or in CI: the flags that choose what is reported and what fails.

use std::io;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Args, Format, is_note, print_notes, status, to_json, warning_codes};
use crate::render::sarif;
use crate::workspace::{Report, Review, ReviewOptions};
use crate::{Host, Status};

#[derive(clap::Args)]
pub struct ReviewArgs {
    /// Fail on this warning
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = warning_codes(), hide_possible_values = true)]
    deny: Vec<String>,
    /// Accept the warnings that FILE lists; without `--deny`, fail on any other
    #[arg(long, value_name = "FILE")]
    known: Option<PathBuf>,
    /// Only the warnings about instructions that fit GLOB, such as 'ADD32r*', and their patterns
    #[arg(long, value_name = "GLOB")]
    instruction: Option<String>,
    /// Check FILE.td as part of this backend, and do not look for the one that includes it
    #[arg(long, value_name = "MAIN.td")]
    main: Option<PathBuf>,
    /// Show each pattern that GlobalISel does not import, however many there are
    #[arg(long)]
    full: bool,
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let flags = &args.review;
    let options = ReviewOptions {
        check: args.options(),
        main: flags.main.clone(),
        instruction: flags.instruction.clone(),
        deny: flags.deny.clone(),
        known: flags.known.clone(),
    };
    let report = host.workspace.review(&args.file.get(), &options);
    match args.format {
        Format::Text if flags.full => {
            host.report(&report.map, &report.diagnostics)?;
        }
        Format::Text => {
            let (whole, table) = report.shortened();
            host.report(&report.map, &whole)?;
            host.err.write_all(table.as_bytes())?;
        }
        Format::Json => {
            print_notes(&report, host)?;
            writeln!(host.out, "{:#}", json_of(&report))?;
            return Ok(status(&report));
        }
        Format::Sarif => {
            print_notes(&report, host)?;
            writeln!(host.out, "{:#}", sarif::log(&report, host.workspace.sources))?;
        }
        Format::Known => match &report.value.known_file {
            Some(text) => {
                print_notes(&report, host)?;
                host.out.write_all(text.as_bytes())?;
            }
            None => {
                host.report(&report.map, &report.shortened().0)?;
            }
        },
    }
    host.out.flush()?;
    writeln!(host.err, "{}", report.summary())?;
    Ok(status(&report))
}

fn json_of(report: &Report<Review>) -> Value {
    let review = &report.value;
    let list = report.findings().filter(|(found, _)| !is_note(found)).map(|(found, finding)| {
        let mut fields = to_json(found, &report.map, &review.main);
        fields["denied"] = finding.is_denied.into();
        fields["fingerprint"] = finding.fingerprint.as_str().into();
        fields
    });
    let others: Vec<_> = review.other_mains.iter().map(|path| path.to_string_lossy()).collect();
    json!({
        "diagnostics": list.collect::<Vec<_>>(),
        "main": review.main.to_string_lossy(),
        "other_mains": others,
        "patterns": review.patterns,
        "elsewhere": review.elsewhere,
        "known": review.known,
        "gone": review.gone,
    })
}
