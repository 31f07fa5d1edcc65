//! `isel coverage`: the patterns that some dumps use, and do not.

mod json;
mod lcov;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use super::subtarget::SubtargetArgs;
use super::{Status, td_file::TdFileArgs};
use crate::Host;

#[derive(clap::Args)]
#[command(mut_arg("path", |arg| arg.index(1)))]
pub struct Args {
    #[command(flatten)]
    file: TdFileArgs,
    /// Dumps of DAGs, debug logs or MIR; - for standard input
    #[arg(index = 2, value_name = "DUMP", required = true)]
    dumps: Vec<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// List every instruction, and every pattern that was not used
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    subtarget: SubtargetArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A short report
    Text,
    /// Every pattern, file and instruction
    Json,
    /// A tracefile, for genhtml and editors
    Lcov,
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let report = host.workspace.coverage(&args.file.get(), &args.dumps, &args.subtarget.options());
    host.print(&report, |coverage, host| {
        let mut out = io::BufWriter::new(&mut *host.out);
        match args.format {
            Format::Text => text::write(coverage, args.list, &mut out)?,
            Format::Json => json::write(coverage, &mut out)?,
            Format::Lcov => lcov::write(coverage, &mut out)?,
        }
        out.flush()
    })
}
