//! `toy`: builds the book's target into a library that a stock `llc` loads, and compiles C with it.

mod backend;
mod compile;
mod generate;
mod test;

use std::path::PathBuf;
use std::process::Command;

use anstream::println;
use anyhow::{Context, Result, ensure};

use crate::project;
use backend::Backend;

#[derive(clap::Subcommand)]
pub enum Action {
    /// Build Toy's backend into target/toy, and print the command that uses it
    Build,
    /// Compile a C program for Toy, and run it under QEMU
    Run {
        file: PathBuf,
        /// The level of optimisation
        #[arg(short = 'O', value_name = "LEVEL", default_value_t = 2, value_parser = clap::value_parser!(u8).range(..=3))]
        level: u8,
        /// Print its assembly instead of running it
        #[arg(short = 'S')]
        prints_assembly: bool,
    },
    /// Run C programs on Toy and on this machine, and have isel predict each of their blocks
    Test {
        /// Only the programs whose names hold this text
        filter: Option<String>,
        /// The first seed of the generated programs
        #[arg(long, default_value_t = 0)]
        seed: u32,
    },
}

/// Says whether all went well.
pub fn run(action: Action) -> Result<bool> {
    let backend = Backend::build(&project::root()?)?;
    match action {
        Action::Build => {
            let llc = backend.llc();
            let words = [llc.get_program()].into_iter().chain(llc.get_args());
            let words: Vec<_> = words.map(|it| it.to_string_lossy()).collect();
            println!("{} FILE.ll", shlex::try_join(words.iter().map(|it| &**it))?);
            Ok(true)
        }
        Action::Run { file, level, prints_assembly } => {
            let unit = compile::Unit::new(&backend, &file, level, &[])?;
            if prints_assembly {
                anstream::print!("{}", unit.assembly);
                return Ok(true);
            }
            let status = unit.link(&backend, &compile::library(&backend)?)?.status()?;
            ensure!(status.success(), "the program ended with {status}");
            Ok(true)
        }
        Action::Test { filter, seed } => test::run(&backend, filter.as_deref(), seed),
    }
}

/// The first of `names` that is on the `PATH`. `package` is Debian's name for it.
fn program(names: &[&str], package: &str) -> Result<Command> {
    let found = names.iter().find(|it| Command::new(it).arg("--version").output().is_ok());
    found.map(Command::new).with_context(|| {
        format!("cannot find `{}`: install Debian's `{package}`, or its like", names[0])
    })
}

/// What a command prints. If it fails, the error has what it said.
fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let ran = command.output().with_context(|| format!("cannot run {name}"))?;
    ensure!(
        ran.status.success(),
        "{name} ended with {}\n{}",
        ran.status,
        String::from_utf8_lossy(&ran.stderr)
    );
    Ok(String::from_utf8_lossy(&ran.stdout).into_owned())
}
