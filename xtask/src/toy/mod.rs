//! `toy`: builds the book's target into a library that a stock `llc` loads, and compiles C with it.

mod backend;
mod compile;
pub mod exercise;
mod extension;
mod generate;
mod listings;
mod project;
mod test;

use std::path::{Path, PathBuf};
use std::process::Command;

use anstream::{eprintln, print, println};
use anyhow::{Context, Result, ensure};

use crate::cargo;
use crate::stored::Mode;
use backend::Backend;
use compile::{Settings, Unit};

#[derive(clap::Parser)]
pub enum Action {
    /// Build Toy's backend into target/toy, and print the command that uses it
    Build,
    /// Compile a C program for Toy, and run it under QEMU
    Run {
        file: PathBuf,
        #[command(flatten)]
        settings: Settings,
        /// Print its assembly instead of running it
        #[arg(short = 'S')]
        prints_assembly: bool,
        /// Say how many instructions it executes
        #[arg(long, conflicts_with = "prints_assembly")]
        count: bool,
    },
    /// Print the DAGs that reach Toy's selector, as `isel dump` does
    Dump {
        file: PathBuf,
        /// Only this function
        function: Option<String>,
        #[command(flatten)]
        settings: Settings,
    },
    /// Run C programs on Toy and on this machine, and have isel predict each of their blocks
    Test {
        /// Only the programs whose names hold this text
        filter: Option<String>,
        /// The first seed of the generated programs
        #[arg(long, default_value_t = 0)]
        seed: u32,
        /// Store what the book shows of Toy's output, instead of checking it
        #[arg(long)]
        bless: bool,
    },
}

/// Says whether all went well.
pub fn run(action: Action) -> Result<bool> {
    let backend = Backend::build(&crate::project::root()?)?;
    match action {
        Action::Build => {
            let llc = backend.llc();
            let words = [llc.get_program()].into_iter().chain(llc.get_args());
            let words: Vec<_> = words.map(|it| it.to_string_lossy()).collect();
            println!("{} FILE.ll", shlex::try_join(words.iter().map(|it| &**it))?);
            Ok(true)
        }
        Action::Run { file, settings, prints_assembly: false, count } => {
            let unit = Unit::new(&backend, &file, &settings, &[])?;
            let mut qemu = unit.link(&backend, &compile::library(&backend)?)?;
            let status = if count {
                let (status, count) = compile::count(&mut qemu)?;
                eprintln!("{count} instructions");
                status
            } else {
                qemu.status()?
            };
            ensure!(status.success(), "the program ended with {status}");
            Ok(true)
        }
        Action::Test { filter, seed, bless } => test::run(
            &backend,
            filter.as_deref(),
            seed,
            if bless { Mode::Bless } else { Mode::Check },
        ),
        action => printed(&backend, &action, Path::new(""), None)
            .map(|text| print!("{text}"))
            .map(|()| true),
    }
}

/// The assembly or the dump that an action prints when it is run in `folder`. `isel` is built if not given.
fn printed(
    backend: &Backend,
    action: &Action,
    folder: &Path,
    isel: Option<&Path>,
) -> Result<String> {
    match action {
        Action::Run { file, settings, prints_assembly: true, .. } => {
            Ok(Unit::new(backend, &folder.join(file), settings, &[])?.assembly)
        }
        Action::Dump { file, function, settings } => {
            let unit = Unit::new(backend, &folder.join(file), settings, &[])?;
            let (llc, isel) =
                (unit.llc(backend), isel.map_or_else(cargo::build_isel, |it| Ok(it.to_owned()))?);
            let mut isel = Command::new(isel);
            isel.arg("dump").args(function.iter().map(|it| format!("--function={it}")));
            output(
                isel.arg("--")
                    .arg(llc.get_program())
                    .args(llc.get_args())
                    .args(["-o", "/dev/null"]),
            )
        }
        _ => anyhow::bail!("only `run -S` and `dump` can be recorded"),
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
