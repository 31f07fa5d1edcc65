//! The arguments that every command with a `FILE.td` shares.

use std::path::PathBuf;

/// A TableGen file and how to read it.
#[derive(clap::Args, Clone, PartialEq)]
pub struct TdFile {
    /// The TableGen file
    #[arg(value_name = "FILE.td")]
    pub path: PathBuf,
    /// Look for included files in DIR too
    #[arg(short = 'I', value_name = "DIR")]
    pub include_dirs: Vec<PathBuf>,
    /// Define NAME for #ifdef
    #[arg(short = 'D', value_name = "NAME")]
    pub defines: Vec<String>,
}
