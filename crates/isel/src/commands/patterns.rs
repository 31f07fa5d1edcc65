//! `isel patterns`.

use super::{Status, td_file::TdFile};
use crate::Host;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: TdFile,
}

pub fn run(args: &Args, host: &mut Host<'_>) -> std::io::Result<Status> {
    writeln!(host.err, "`isel patterns` cannot read {} yet", args.file.path.display())?;
    Ok(Status::Usage)
}
