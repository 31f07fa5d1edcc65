//! From the user's command to the processes that select instructions.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, Stdio};

use super::{Result, execute};

/// How a program takes LLVM's options.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// As its own.
    Llc,
    /// Each after `-mllvm`. This is `clang -cc1`, and not the driver.
    Clang,
    /// Each in a `-Cllvm-args`.
    Rustc,
    /// It is not known, so that only gdb can look inside.
    Other,
}

/// One process that has LLVM inside it.
pub struct Job {
    pub program: OsString,
    pub args: Vec<OsString>,
    pub kind: Kind,
    /// What it says of its LLVM.
    pub version: String,
}

impl Job {
    fn new(program: &OsStr, args: Vec<OsString>, version: &str) -> Result<Job> {
        let (kind, version) = if args.first().is_some_and(|first| first == "-cc1") {
            (Kind::Clang, printed(Command::new(program).args(["-cc1", "-mllvm", "--version"]))?)
        } else if version.starts_with("rustc ") {
            (Kind::Rustc, printed(Command::new(program).arg("-vV"))?)
        } else {
            (
                if version.contains("Registered Targets") { Kind::Llc } else { Kind::Other },
                version.into(),
            )
        };
        Ok(Job { program: program.to_owned(), args, kind, version })
    }

    /// Only such a build has `-debug-only`.
    pub fn has_assertions(&self) -> bool {
        self.version.contains("with assertions")
    }

    fn major_version(&self) -> Option<u32> {
        let number = self.version.split_once("LLVM version")?.1.trim_start_matches([':', ' ']);
        number.split('.').next()?.parse().ok()
    }

    /// The arguments that pass `option` to LLVM.
    pub fn llvm_option(&self, option: &str) -> Vec<OsString> {
        match self.kind {
            Kind::Clang => vec!["-mllvm".into(), option.into()],
            Kind::Rustc => vec![format!("-Cllvm-args={option}").into()],
            Kind::Llc | Kind::Other => vec![option.into()],
        }
    }

    /// Its arguments, and the options with which any build prints its module once, and a function
    /// after each pass that changes it.
    pub fn watched_args(&self, functions: &[&str]) -> Result<Vec<OsString>> {
        let mut options = Vec::new();
        if self.kind != Kind::Other {
            options.push("-print-before=pre-isel-intrinsic-lowering".to_owned());
            options.push("-print-isel-input".to_owned());
            // With `*` among the names, the module is still printed whole.
            let names = functions.iter().filter(|it| !it.contains([',', ' ']));
            options.extend(names.map(|name| format!("-filter-print-funcs={name},*")));
        }
        if self.kind != Kind::Other && self.major_version() >= Some(16) {
            options.push("-print-changed=quiet".into());
            options.extend(self.machine_passes()?.map(|it| format!("-filter-passes={it}")));
        }
        let options = options.iter().flat_map(|it| self.llvm_option(it));
        // Threads would print over each other.
        let alone = (self.kind == Kind::Rustc).then(|| "-Ccodegen-units=1".into());
        Ok(self.args.iter().cloned().chain(options).chain(alone).collect())
    }

    /// Clang would also print the IR after each pass of its optimizer, unless it is told which passes
    /// are wanted. It lists those of the code generator when it compiles nothing.
    fn machine_passes(&self) -> Result<Option<String>> {
        // The driver ends with `-x LANGUAGE FILE`.
        let Some(input) =
            self.args.iter().rposition(|it| it == "-x").filter(|_| self.kind == Kind::Clang)
        else {
            return Ok(None);
        };
        let mut probe = Command::new(&self.program);
        probe.args(&self.args[..input]).args(self.llvm_option("-debug-pass=Arguments"));
        let ran = execute(probe.args(["-o", "-", "-x", "ir", "-"]).stdin(Stdio::null()))?;
        let said = String::from_utf8_lossy(&ran.stderr);
        let names = said.split_whitespace().filter_map(|word| word.strip_prefix('-'));
        let names: Vec<_> =
            names.skip_while(|name| !super::passes::starts_selection(name)).collect();
        Ok((!names.is_empty()).then(|| names.join(",")))
    }
}

fn printed(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8_lossy(&execute(command.stdin(Stdio::null()))?.stdout).into_owned())
}

/// The command itself, unless it is the clang driver. That only starts other processes, so it is
/// asked which, and its complaints go to `messages`. `None` if it has any.
pub fn jobs(
    command: &[OsString],
    scratch: &Path,
    messages: &mut String,
) -> Result<Option<Vec<Job>>> {
    let (program, args) = (&command[0], &command[1..]);
    let version = printed(Command::new(program).arg("--version"))?;
    if !version.contains("clang version") || args.first().is_some_and(|first| first == "-cc1") {
        return Ok(Some(vec![Job::new(program, args.to_vec(), &version)?]));
    }
    let mut driver = Command::new(program);
    // Blocks are named after the IR's labels, which a release build drops unless told not to.
    driver.args(["-###", "-fno-discard-value-names"]).args(args).env("TMPDIR", scratch);
    let ran = execute(driver.stdin(Stdio::null()))?;
    let plan = String::from_utf8_lossy(&ran.stderr);
    let complaints = plan.split_inclusive('\n').filter(|line| line.contains(" error: "));
    messages.extend(complaints.filter(|line| !line.starts_with(' ')));
    if !ran.status.success() || !messages.is_empty() {
        return Ok(None);
    }

    let lines = plan.lines().filter(|line| line.starts_with(" \""));
    let compilations =
        lines.map(quoted_words).filter(|words| words.get(1).is_some_and(|word| word == "-cc1"));
    compilations.map(|words| Job::new(&words[0], words[1..].to_vec(), "").map(Some)).collect()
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
