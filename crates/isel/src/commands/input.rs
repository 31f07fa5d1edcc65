//! The arguments that `select` and `why` share.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use isel_source::{Severity, SourceMap};

use super::subtarget::SubtargetArgs;
use super::td_file::TdFileArgs;
use super::{Status, dump};
use crate::Host;
use crate::recording::Recorded;
use crate::workspace::SelectInput;

/// A backend, a dump or a compiler to get one from, and a subtarget.
#[derive(clap::Args)]
#[command(mut_arg("path", |arg| arg.index(1).value_name("BACKEND").help(
    "A TableGen file, a backend's folder, or a checkout of LLVM, in which the triple picks the backend"
)))]
pub struct InputArgs {
    #[command(flatten)]
    file: TdFileArgs,
    /// A dump of DAGs, a debug log, a `Cannot select` error or MIR; - for standard input
    #[arg(
        index = 2,
        value_name = "DUMP",
        required_unless_present = "command",
        conflicts_with = "command"
    )]
    dump: Option<PathBuf>,
    /// In place of DUMP, a compiler to run and its arguments
    #[arg(index = 3, last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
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
            dump: self.dump.clone().unwrap_or("<dump>".into()),
            function: self.function.clone(),
            subtarget: self.subtarget.options(),
        }
    }

    /// The dump, with whatever the compiler said, which is yet to be [reported](dump::report). If
    /// there is no dump, that has been reported, and this is the status.
    pub fn read(&self, host: &mut Host<'_>) -> io::Result<Result<Recorded, Status>> {
        if self.command.is_empty() {
            return Ok(match host.workspace.read_dump(&self.get()) {
                Ok(text) => Ok(Recorded { text, ..Recorded::default() }),
                Err(error) => {
                    Err(host.report(&SourceMap::new(), &[error]).map(|_| Status::Failed)?)
                }
            });
        }
        let Some(mut recorded) = dump::record(&self.command, self.function.as_deref(), host)?
        else {
            return Ok(Err(Status::Usage));
        };
        if recorded.text.is_empty() {
            return dump::report(&recorded, host).map(|_| Err(Status::Failed));
        }
        // The answer is about what there is, and has more to say of a crash than its stack does.
        recorded.problems.iter_mut().for_each(|it| it.severity = Severity::Warning);
        let crash = recorded.messages.find("PLEASE submit a bug report");
        recorded.messages.truncate(crash.unwrap_or(recorded.messages.len()));
        Ok(Ok(recorded))
    }
}
