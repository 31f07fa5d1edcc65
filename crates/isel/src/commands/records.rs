//! `isel records`: every class and def, as `llvm-tblgen` prints them.

use super::{Status, td_file::TdFileArgs};
use crate::Host;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: TdFileArgs,
    /// How to print them
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Print only those whose names fit GLOB, such as 'ADD32r*'
    #[arg(long, value_name = "GLOB")]
    name: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// What `llvm-tblgen` prints
    Text,
    /// What `llvm-tblgen -dump-json` prints
    Json,
}

pub fn run(args: &Args, host: &mut Host<'_>) -> std::io::Result<Status> {
    let (report, glob) = (host.workspace.records(&args.file.get()), args.name.as_deref());
    host.print(&report, |records, host| match args.format {
        Format::Text => records.write_text(glob, host.out),
        Format::Json => records.write_json(&report.map, glob, host.out),
    })
}
