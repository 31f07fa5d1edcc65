//! `isel lsp`: hands the streams to the host's language server.

use std::io;
use std::path::PathBuf;

use super::Status;
use crate::Host;
use crate::workspace::TdFile;

#[derive(clap::Args)]
pub struct Args {
    /// Look for included files in DIR too
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Define NAME for #ifdef
    #[arg(short = 'D', value_name = "NAME")]
    defines: Vec<String>,
    /// Some clients always pass this. There is no other transport.
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let Some(serve) = host.language_server else {
        writeln!(host.err, "error: only the `isel` program can be a language server")?;
        return Ok(Status::Failed);
    };
    let (include_dirs, defines) = (args.include_dirs.clone(), args.defines.clone());
    serve(TdFile { include_dirs, defines, ..TdFile::new("") }, host.out)
}
