//! `isel verify`: finds the patterns that compute the wrong value, and proves the others right.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::subtarget::SubtargetArgs;
use super::{Status, td_file::TdFileArgs};
use crate::Host;
use crate::workspace::{VerifyOptions, VerifyOutcome};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: TdFileArgs,
    /// Verify only the patterns whose result has an instruction that fits GLOB, and list them
    #[arg(long, value_name = "GLOB")]
    instruction: Option<String>,
    /// Verify only the patterns of FILE.td itself, and not of the files that it includes
    #[arg(long)]
    own: bool,
    /// Read what instructions compute from FILE too. NAME.meanings beside any NAME.td is always read
    #[arg(long, value_name = "FILE")]
    meanings: Vec<PathBuf>,
    /// List every pattern with its verdict, and the value of each node in a counterexample
    #[arg(long)]
    list: bool,
    /// Only test the patterns, even if z3 or cvc5 is on the PATH
    #[arg(long)]
    no_solver: bool,
    /// How long the solver may think about one pattern
    #[arg(long, value_name = "SECONDS", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    #[command(flatten)]
    subtarget: SubtargetArgs,
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let mut solver = host.solver.clone().filter(|_| !args.no_solver);
    solver.iter_mut().for_each(|it| it.timeout = Duration::from_secs(args.timeout.into()));
    let options = VerifyOptions {
        instruction: args.instruction.clone(),
        own: args.own,
        meanings: args.meanings.clone(),
        subtarget: args.subtarget.options(),
        solver,
        ..VerifyOptions::default()
    };
    let report = host.workspace.verify(&args.file.get(), &options);
    host.print(&report, |verification, host| {
        let mut gap = "";
        for verified in &verification.patterns {
            // A counterexample has been printed as an error.
            let is_new = !matches!(verified.outcome, VerifyOutcome::Counterexample(_));
            if args.list || args.instruction.is_some() && is_new {
                host.out
                    .write_all(verification.render_pattern(verified, &report.map).as_bytes())?;
                gap = "\n";
            }
        }
        writeln!(host.out, "{gap}{}", verification.summary())
    })
}
