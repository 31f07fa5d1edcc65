//! `isel dump`, and the run of a compiler that `select` and `why` share with it.

use std::ffi::OsString;
use std::io;

use super::Status;
use crate::Host;
use crate::recording::{Recorded, Request};

#[derive(clap::Args)]
#[command(
    after_help = "A build with assertions is asked with -debug-only. Any other is run under \
    gdb, and shows each DAG a moment later: after the backend's PreprocessISelDAG. Comments keep \
    the subtarget of each function, what was selected, and what later passes changed.\n\n\
    Example: isel dump -- clang -O2 --target=riscv32 -c sum.c > sum.dag"
)]
pub struct Args {
    /// Only this function, which makes a large file quick
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// The compiler and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

/// `None`, once that has been said, if this host cannot run one.
pub(super) fn record(
    command: &[OsString],
    function: Option<&str>,
    host: &mut Host<'_>,
) -> io::Result<Option<Recorded>> {
    let Some(recorder) = host.recorder else {
        let program = command[0].display();
        writeln!(
            host.err,
            "error: this has to run `{program}`, which only the `isel` binary can do"
        )?;
        return Ok(None);
    };
    let progress = |stage: &str| (host.workspace.progress)(Some(stage));
    Ok(Some(recorder(&Request { command, function, progress: &progress })))
}

/// Prints what the compiler said and what went wrong, and says whether that was an error.
pub(super) fn report(recorded: &Recorded, host: &mut Host<'_>) -> io::Result<bool> {
    (host.workspace.progress)(None);
    host.err.write_all(recorded.messages.as_bytes())?;
    host.report(&recorded.map, &recorded.problems)
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let Some(recorded) = record(&args.command, args.function.as_deref(), host)? else {
        return Ok(Status::Usage);
    };
    let has_failed = report(&recorded, host)?;
    host.out.write_all(recorded.text.as_bytes())?;
    Ok(if has_failed { Status::Failed } else { Status::Done })
}
