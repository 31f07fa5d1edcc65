//! `isel records`: every class and def, as `llvm-tblgen` prints them.

use super::{Status, td_file::TdFile};
use crate::Host;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: TdFile,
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
    let read = crate::load::load(&args.file, host)?;
    let Some(records) = read.model.as_ref().map(|model| model.records()) else {
        return Ok(Status::Failed);
    };
    (host.progress)(None);
    let glob = args.name.as_deref();
    match args.format {
        Format::Text => records.write_text(glob, host.out)?,
        Format::Json => records.write_json(&read.map, glob, host.out)?,
    }
    Ok(Status::Done)
}
