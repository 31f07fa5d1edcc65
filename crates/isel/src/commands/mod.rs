//! The command line: one module a command. Each turns its arguments into a question for the
//! [`workspace`](crate::workspace), and prints the answer.

mod check;
#[cfg(not(target_family = "wasm"))]
mod coverage;
#[cfg(not(target_family = "wasm"))]
mod diff;
mod dump;
mod explain;
#[cfg(not(target_family = "wasm"))]
mod gaps;
mod input;
#[cfg(not(target_family = "wasm"))]
mod lsp;
mod patterns;
mod records;
mod select;
mod subtarget;
#[cfg(not(target_family = "wasm"))]
mod summary;
mod td_file;
mod verify;
mod why;

use std::ffi::OsString;
use std::io;

use clap::error::ContextKind;
use clap::{Parser, Subcommand};
use isel_source::Style;

use crate::Host;
use crate::workspace::{Detail, SelectInput};

/// How a command ended. Its number is the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Done, perhaps with warnings.
    Done = 0,
    /// The input is wrong, holds a node that nothing selects, or is two tables that differ.
    Failed = 1,
    /// The arguments are wrong.
    Usage = 2,
}

/// Reads LLVM's instruction-selection patterns, and says what they do.
#[derive(Parser)]
#[command(name = "isel", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the records that a TableGen file defines
    Records(records::Args),
    /// Print its patterns, expanded and in rank order
    Patterns(patterns::Args),
    /// Report its errors, and patterns that LLVM accepts but that are wrong
    Check(check::Args),
    /// Print the DAGs of an llc or clang run, release builds included
    Dump(dump::Args),
    /// Run its patterns, to find those that compute the wrong value
    Verify(verify::Args),
    /// List the legal operations that nothing selects
    #[cfg(not(target_family = "wasm"))]
    Gaps(gaps::Args),
    /// Select instructions for the DAGs of a dump
    Select(select::Args),
    /// Say why a pattern won or did not match, or which C++ took the node
    Why(why::Args),
    /// Say whether two versions of a backend mean the same, and what has changed
    #[cfg(not(target_family = "wasm"))]
    Diff(diff::Args),
    /// Count the patterns that some dumps use, and list those that they do not
    #[cfg(not(target_family = "wasm"))]
    Coverage(coverage::Args),
    /// Explain an error code, a matcher opcode or a word of the language
    Explain(explain::Args),
    /// Answer an editor, as a language server on standard input and output
    #[cfg(not(target_family = "wasm"))]
    Lsp(lsp::Args),
}

/// Runs `isel` with `args`, which leave out the program's name. Only a failure to write to the
/// host's streams is an `Err`.
pub fn run(
    args: impl IntoIterator<Item = impl Into<OsString>>,
    host: &mut Host<'_>,
) -> io::Result<Status> {
    run_words(args.into_iter().map(Into::into).collect(), host)
}

/// Not generic, so that it is compiled once and not in each caller's crate.
fn run_words(args: Vec<OsString>, host: &mut Host<'_>) -> io::Result<Status> {
    match parse(args) {
        Ok(cli) => match cli.command {
            Command::Records(args) => records::run(&args, host),
            Command::Patterns(args) => patterns::run(&args, host),
            Command::Check(args) => check::run(&args, host),
            Command::Verify(args) => verify::run(&args, host),
            #[cfg(not(target_family = "wasm"))]
            Command::Gaps(args) => gaps::run(&args, host),
            Command::Dump(args) => dump::run(&args, host),
            Command::Select(args) => select::run(&args, host),
            Command::Why(args) => why::run(&args, host),
            #[cfg(not(target_family = "wasm"))]
            Command::Diff(args) => diff::run(&args, host),
            #[cfg(not(target_family = "wasm"))]
            Command::Coverage(args) => coverage::run(&args, host),
            Command::Explain(args) => explain::run(&args, host),
            #[cfg(not(target_family = "wasm"))]
            Command::Lsp(args) => lsp::run(&args, host),
        },
        Err(refusal) => print_usage(&refusal, host),
    }
}

/// The question that `isel select` would ask with these arguments, for a caller that keeps one as
/// text. The error is what the command would print.
pub fn parse_select(args: &[String]) -> Result<(SelectInput, Detail), String> {
    let args = std::iter::once("select".into()).chain(args.iter().map(OsString::from));
    match parse(args.collect()).map_err(|refusal| usage(&refusal, Style::Plain))?.command {
        Command::Select(args) => Ok(args.question()),
        _ => unreachable!("the first word names the command"),
    }
}

impl SelectInput {
    /// An input whose subtarget and `-D` names a person has written as flags: `--mattr +m`.
    pub fn from_flags(file: &str, dump: &str, flags: &[String]) -> Result<Self, String> {
        Ok(parse_select(&[&[file.to_owned(), dump.to_owned()], flags].concat())?.0)
    }
}

fn parse(mut args: Vec<OsString>) -> Result<Cli, clap::Error> {
    respell_llc_flags(&mut args);
    Cli::try_parse_from(std::iter::once("isel".into()).chain(args))
}

/// `llc` writes `-mcpu=x` for `--mcpu=x`. A flag that `isel` lacks, such as `-global-isel`, gets its
/// second dash too, so that it is refused by its whole name.
fn respell_llc_flags(args: &mut [OsString]) {
    let mut is_features = false;
    for arg in args.iter_mut().take_while(|arg| *arg != "--") {
        let name = arg.to_str().and_then(|text| text.strip_prefix('-')).unwrap_or_default();
        if !is_features && name.len() > 1 && !name.starts_with(['-', 'I', 'D', 'O']) {
            *arg = format!("--{name}").into();
        }
        // `-c,-m` turns two features off.
        is_features = *arg == "--mattr";
    }
}

fn usage(refusal: &clap::Error, style: Style) -> String {
    let mut text = match style {
        Style::Plain => refusal.render().to_string(),
        Style::Coloured => refusal.render().ansi().to_string(),
    };
    let refused = refusal.get(ContextKind::InvalidArg).map(ToString::to_string);
    if matches!(refused.as_deref(), Some("--march" | "--target")) {
        text += "The machine is given by `--mtriple`, `--mcpu` and `--mattr`.\n";
    }
    text
}

/// clap reports `--help` and `--version` as errors too, but they are results.
fn print_usage(refusal: &clap::Error, host: &mut Host<'_>) -> io::Result<Status> {
    let text = usage(refusal, host.style);
    if refusal.use_stderr() {
        host.err.write_all(text.as_bytes()).map(|()| Status::Usage)
    } else {
        host.out.write_all(text.as_bytes()).map(|()| Status::Done)
    }
}
