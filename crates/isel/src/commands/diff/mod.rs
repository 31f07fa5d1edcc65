//! `isel diff`: whether two versions of a backend have tables that mean the same.

mod json;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use super::{Status, td_file::TdFileArgs};
use crate::Host;

#[derive(clap::Args)]
#[command(mut_arg("path", |arg| arg.index(1).value_name("OLD.td").help("The backend as it was")))]
pub struct Args {
    #[command(flatten)]
    old: TdFileArgs,
    /// The backend as it is
    #[arg(index = 2, value_name = "NEW.td")]
    new: PathBuf,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// List every difference, and not only the first few of each kind
    #[arg(long)]
    list: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A short report
    Text,
    /// Every difference
    Json,
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let (old, mut new) = (args.old.get(), args.old.get());
    new.path.clone_from(&args.new);
    let comparison = host.workspace.diff(&old, &new);
    for report in [&comparison.old, &comparison.new] {
        host.report(&report.map, &report.diagnostics)?;
    }
    let mut out = io::BufWriter::new(&mut *host.out);
    match (args.format, &comparison.diff) {
        (Format::Json, _) => json::write(&comparison, &mut out)?,
        (Format::Text, Some(diff)) => text::write(diff, args.list, &mut out)?,
        (Format::Text, None) => {}
    }
    out.flush()?;
    Ok(if comparison.is_same() { Status::Done } else { Status::Failed })
}
