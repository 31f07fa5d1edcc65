//! `isel dump`: runs a compiler, and prints the DAGs that reach its selector.
//!
//! This is part of the binary and not of the library, which starts no processes.

mod compiler;
mod gdb;
mod process;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Command, Output, Stdio};

use isel::{Status, Style};
use isel_dag::codes::{DUMP_INCOMPLETE, NO_DAG};
use isel_source::{Diagnostic, SourceMap};

use compiler::Job;

type Result<T> = std::result::Result<T, Diagnostic>;

/// What the compiler said.
#[derive(Default)]
struct Capture {
    /// Text that holds the DAGs, if there were any.
    dags: String,
    /// Its own warnings and errors.
    messages: String,
    failed: bool,
}

/// Runs `command`, which is not empty. What it writes to standard output is dropped.
pub fn run(
    command: &[OsString],
    style: Style,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> io::Result<Status> {
    let mut map = SourceMap::new();
    let mut problems = Vec::new();
    let mut capture = Capture::default();
    let captured = capture_all(command, &mut capture);
    err.write_all(capture.messages.as_bytes())?;

    let program = command[0].display();
    if capture.dags.is_empty() {
        problems
            .push(captured.err().unwrap_or_else(|| no_dags(&program.to_string(), capture.failed)));
    } else {
        problems.extend(captured.err());
        problems.extend(print(&capture.dags, &mut map, out)?);
        if capture.failed {
            // A node that cannot be selected is the usual reason for wanting the dump.
            let new = if capture.messages.contains("Cannot select") {
                Diagnostic::warning
            } else {
                Diagnostic::error
            };
            problems.push(new(
                DUMP_INCOMPLETE,
                format!("`{program}` failed, so the dump ends where it stopped"),
            ));
        }
    }
    problems.iter().try_for_each(|problem| writeln!(err, "{}", problem.render(&map, style)))?;
    Ok(if problems.iter().any(Diagnostic::is_error) { Status::Failed } else { Status::Done })
}

fn capture_all(command: &[OsString], all: &mut Capture) -> Result<()> {
    // Declared first and so dropped last: a signal takes effect once the folder is gone.
    let _signals = process::Signals::defer();
    let scratch = tempfile::tempdir()
        .map_err(|error| missing(format!("cannot make a temporary folder: {error}")))?;
    for job in compiler::jobs(command, scratch.path(), all)? {
        let one = if job.has_assertions { ask(&job)? } else { gdb::capture(&job, scratch.path())? };
        all.dags += &one.dags;
        all.messages += &one.messages;
        if one.failed {
            all.failed = true;
            break;
        }
    }
    Ok(())
}

/// A build with assertions prints its DAGs when asked to.
fn ask(job: &Job) -> Result<Capture> {
    let mut command = Command::new(&job.program);
    command.args(&job.args).args(job.llvm_option("-debug-only=isel"));
    let ran = execute(command.stdin(Stdio::inherit()))?;
    let log = String::from_utf8_lossy(&ran.stderr).into_owned();
    let failed = !ran.status.success();
    if !log.contains("SelectionDAG has") {
        return Ok(Capture { dags: String::new(), messages: log, failed });
    }
    let is_chatter =
        |line: &&str| !failed || !["LLVM ERROR", "error: "].iter().any(|mark| line.contains(mark));
    let messages = log.split_inclusive('\n').skip_while(is_chatter).collect();
    Ok(Capture { dags: log, messages, failed })
}

/// Prints the DAGs with short labels. Text that cannot be read is printed as it is.
fn print(text: &str, map: &mut SourceMap, out: &mut dyn Write) -> io::Result<Vec<Diagnostic>> {
    match map.add("<dump>", text).and_then(|file| isel_dag::parse(&file)) {
        Ok(dump) => {
            for mut dag in dump.dags.into_iter().filter(|dag| !dag.is_fragment) {
                dag.shorten_labels();
                writeln!(out, "{dag}")?;
            }
            Ok(dump.warnings)
        }
        Err(error) => out.write_all(text.as_bytes()).map(|()| vec![error]),
    }
}

fn missing(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(NO_DAG, message)
}

fn no_dags(program: &str, failed: bool) -> Diagnostic {
    if failed {
        return missing(format!("`{program}` failed before it built a DAG"));
    }
    missing(format!("`{program}` ran, but built no SelectionDAG"))
        .note("without optimisation, FastISel or GlobalISel selects instead")
        .note("`-emit-llvm`, `-flto`, `-E` and `-fsyntax-only` stop before selection")
        .help("compile at least one function to assembly or an object file, with `-O1` or higher")
}

fn execute(command: &mut Command) -> Result<Output> {
    process::output(command).map_err(|error| {
        let program = command.get_program().display();
        match error.kind() {
            io::ErrorKind::NotFound => missing(format!("cannot find `{program}`"))
                .help("give its full path, or its name with the version, such as `llc-21`"),
            _ => missing(format!("cannot run `{program}`: {error}")),
        }
    })
}
