//! `isel dump`, as far as the library knows it. The binary does the work, since it runs programs.

use std::ffi::OsString;

use super::Status;
use crate::Host;

#[derive(clap::Args)]
#[command(
    after_help = "A build with assertions is asked with -debug-only. Any other is run under \
    gdb, and shows each DAG a moment later: after the backend's PreprocessISelDAG.\n\n\
    Example: isel dump -- clang -O2 --target=riscv32 -c sum.c > sum.dag"
)]
pub struct Args {
    /// The compiler and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn run(args: &Args, host: &mut Host<'_>) -> std::io::Result<Status> {
    let program = args.command[0].display();
    writeln!(
        host.err,
        "error: `dump` has to run `{program}`, which only the `isel` binary can do"
    )?;
    Ok(Status::Usage)
}
