//! From the user's command to the processes that select instructions.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, Stdio};

use super::{Capture, Result, execute};

/// One process that has LLVM inside it.
pub struct Job {
    pub program: OsString,
    pub args: Vec<OsString>,
    /// Only such a build has `-debug-only`.
    pub has_assertions: bool,
}

impl Job {
    fn new(program: &OsStr, args: Vec<OsString>) -> Result<Job> {
        let mut job = Job { program: program.to_owned(), args, has_assertions: false };
        let mut probe = Command::new(program);
        probe.args(job.is_clang().then_some("-cc1")).args(job.llvm_option("--version"));
        job.has_assertions = printed(&mut probe)?.contains("with assertions");
        Ok(job)
    }

    fn is_clang(&self) -> bool {
        self.args.first().is_some_and(|first| first == "-cc1")
    }

    /// The arguments that pass `option` to LLVM.
    pub fn llvm_option(&self, option: &'static str) -> impl Iterator<Item = &'static str> {
        self.is_clang().then_some("-mllvm").into_iter().chain([option])
    }
}

fn printed(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8_lossy(&execute(command.stdin(Stdio::null()))?.stdout).into_owned())
}

/// The command itself, unless it is the clang driver. That only starts other processes, so it is
/// asked which, and its complaints go to `capture`.
pub fn jobs(command: &[OsString], scratch: &Path, capture: &mut Capture) -> Result<Vec<Job>> {
    let (program, args) = (&command[0], &command[1..]);
    let job = Job::new(program, args.to_vec())?;
    if job.is_clang() || !printed(Command::new(program).arg("--version"))?.contains("clang version")
    {
        return Ok(vec![job]);
    }
    let mut driver = Command::new(program);
    // Blocks are named after the IR's labels, which a release build drops unless told not to.
    driver.args(["-###", "-fno-discard-value-names"]).args(args).env("TMPDIR", scratch);
    let ran = execute(driver.stdin(Stdio::null()))?;
    let plan = String::from_utf8_lossy(&ran.stderr);
    let complaints = plan.split_inclusive('\n').filter(|line| line.contains(" error: "));
    capture.messages.extend(complaints.filter(|line| !line.starts_with(' ')));
    capture.failed = !ran.status.success() || !capture.messages.is_empty();

    let lines = plan.lines().filter(|line| !capture.failed && line.starts_with(" \""));
    let compilations =
        lines.map(quoted_words).filter(|words| words.get(1).is_some_and(|word| word == "-cc1"));
    compilations.map(|words| Job::new(&words[0], words[1..].to_vec())).collect()
}

/// The words of a line of `clang -###`: each is in quotes, with `\` before `"`, `\` and `$`.
fn quoted_words(line: &str) -> Vec<OsString> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut chars = line.chars();
    while let Some(c) = chars.next() {
        match (c, &mut word) {
            ('"', None) => word = Some(String::new()),
            ('"', Some(_)) => words.extend(word.take().map(OsString::from)),
            ('\\', Some(word)) => word.extend(chars.next()),
            (_, Some(word)) => word.push(c),
            (_, None) => {}
        }
    }
    words
}
