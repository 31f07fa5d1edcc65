//! Runs an SMT solver that is installed, such as `z3`, as one process for each question.

use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

/// The solvers that are looked for, each with what makes it read SMT-LIB from its input.
const KNOWN: [(&str, &str); 2] = [("z3", "-in"), ("cvc5", "--lang=smt2")];

/// A program that `verify` can prove patterns with.
#[derive(Clone, Debug)]
pub struct SmtSolver {
    program: PathBuf,
    flag: &'static str,
    /// How long it may think about one pattern.
    pub timeout: Duration,
}

impl SmtSolver {
    /// `z3`, or else `cvc5`, if one is on the `PATH`.
    pub fn on_path() -> Option<Self> {
        let path = std::env::var_os("PATH")?;
        KNOWN.into_iter().find_map(|(name, flag)| {
            let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
            let mut programs = std::env::split_paths(&path).map(|folder| folder.join(&name));
            let program = programs.find(|program| program.is_file())?;
            Some(Self { program, flag, timeout: Duration::from_secs(5) })
        })
    }

    /// What it prints, or `None` if it had to be stopped.
    fn run(&self, script: &str) -> io::Result<Option<String>> {
        // From a file, so that a solver which stops reading cannot block us.
        let mut input = tempfile::tempfile()?;
        input.write_all(script.as_bytes())?;
        input.rewind()?;
        let mut command = Command::new(&self.program);
        command.arg(self.flag).stdin(input).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        let mut output = child.stdout.take().expect("it was piped");
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let mut said = String::new();
            sender.send(output.read_to_string(&mut said).map(|_| said))
        });
        let said = receiver.recv_timeout(self.timeout).ok();
        child.kill()?;
        child.wait()?;
        said.transpose()
    }
}

impl isel_term::Solver for SmtSolver {
    fn answer(&self, script: &str) -> Result<String, String> {
        match self.run(script) {
            Ok(said) => Ok(said.unwrap_or("timeout".into())),
            Err(error) => Err(format!("`{}` could not be run: {error}", self.program.display())),
        }
    }
}
