//! `isel gaps`: the legal operations that nothing selects.

mod json;
mod text;

use std::io;

use super::subtarget::SubtargetArgs;
use super::{Status, td_file::TdFileArgs};
use crate::Host;

#[derive(clap::Args)]
#[command(mut_arg("path", |arg| arg.help("A backend's folder, or any of its TableGen files")))]
pub struct Args {
    #[command(flatten)]
    file: TdFileArgs,
    /// List every case, with those that may never reach the selector and those that were not evaluated
    #[arg(long)]
    list: bool,
    /// How to print them
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    subtarget: SubtargetArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For people: each operation once
    Text,
    /// For programs: every case
    Json,
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let report = host.workspace.gaps(&args.file.get(), &args.subtarget.options());
    let status = host.print(&report, |gaps, host| match args.format {
        Format::Text => text::write(gaps, args.list, &report.map, host.out),
        Format::Json => json::write(gaps, &report.map, host.out),
    })?;
    // A script must not take a run that tried nothing for one that found nothing.
    Ok(if report.value.is_some_and(|it| it.decided() == 0) { Status::Failed } else { status })
}
