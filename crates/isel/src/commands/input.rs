//! The arguments that `select` and `why` share.

use std::path::PathBuf;

use super::subtarget::SubtargetArgs;
use super::td_file::TdFileArgs;
use crate::workspace::SelectInput;

/// A backend, a dump and a subtarget.
#[derive(clap::Args)]
pub struct InputArgs {
    #[command(flatten)]
    file: TdFileArgs,
    /// A dump of DAGs, a debug log, a `Cannot select` error or MIR; - for standard input
    #[arg(value_name = "DUMP")]
    dump: PathBuf,
    /// Only this function, or one block of it: sum, or sum:for.body
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    #[command(flatten)]
    subtarget: SubtargetArgs,
}

impl InputArgs {
    pub fn get(&self) -> SelectInput {
        SelectInput {
            file: self.file.get(),
            dump: self.dump.clone(),
            function: self.function.clone(),
            subtarget: self.subtarget.options(),
        }
    }
}
