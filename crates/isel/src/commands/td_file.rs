//! The arguments that every command with a `FILE.td` shares.

use std::path::PathBuf;

use crate::workspace::TdFile;

/// A TableGen file and how to read it.
#[derive(clap::Args)]
pub struct TdFileArgs {
    /// The TableGen file
    #[arg(value_name = "FILE.td")]
    path: PathBuf,
    /// Look for included files in DIR too
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Define NAME for #ifdef
    #[arg(short = 'D', value_name = "NAME")]
    defines: Vec<String>,
}

impl TdFileArgs {
    pub fn get(&self) -> TdFile {
        let Self { path, include_dirs, defines } = self;
        TdFile { path: path.clone(), include_dirs: include_dirs.clone(), defines: defines.clone() }
    }
}
