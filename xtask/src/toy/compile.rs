//! From C to a running program: clang makes IR, Toy's `llc` assembly, and LLVM's RISC-V tools the rest.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use anstream::eprintln;
use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;
use tempfile::TempDir;

use super::{Backend, output, program};
use crate::files;

/// So that a program means the same on Toy and on this machine.
const DIALECT: [&str; 2] = ["-funsigned-char", "-ffp-contract=off"];

/// A wrong branch can keep a program going for ever, and a wrong lowering `llc`.
const SECONDS: &str = "20";

fn clang() -> Result<Command> {
    program(&["clang-19", "clang"], "clang-19")
}

#[derive(Clone, clap::Args)]
pub struct Settings {
    /// The level of optimisation
    #[arg(short = 'O', value_name = "LEVEL", default_value_t = 2, value_parser = clap::value_parser!(u8).range(..=3))]
    pub level: u8,
    /// Toy's features to turn on or off, such as -div
    #[arg(long, value_name = "+a,-b", allow_hyphen_values = true)]
    pub mattr: Option<String>,
}

/// One file of C, compiled for Toy. Its files last as long as it does.
pub struct Unit {
    folder: TempDir,
    settings: Settings,
    pub assembly: String,
}

impl Unit {
    /// `flags` are for clang.
    pub fn new(
        backend: &Backend,
        source: &Path,
        settings: &Settings,
        flags: &[&str],
    ) -> Result<Unit> {
        let mut unit = Unit {
            folder: tempfile::tempdir()?,
            settings: settings.clone(),
            assembly: String::new(),
        };
        let mut clang = clang()?;
        clang.args([
            "--target=riscv32",
            "-march=rv32imaf",
            "-mabi=ilp32f",
            "-nostdlibinc",
            "-isystem",
        ]);
        clang
            .arg(backend.source.join("runtime/include"))
            .args(DIALECT)
            .args(flags)
            .arg(format!("-O{}", settings.level));
        let ir = output(clang.args(["-S", "-emit-llvm", "-o", "-", "--"]).arg(source))?;
        // These are RISC-V's, and mean nothing to Toy.
        let subtarget = Regex::new(r#" "target-(cpu|features)"="[^"]*""#).expect("it is valid");
        files::write(&unit.file("unit.ll"), &*subtarget.replace_all(&ir, ""))?;
        unit.assembly = within_time(unit.llc(backend).args(["-verify-machineinstrs", "-o", "-"]))?;
        Ok(unit)
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The command that compiles its IR, with no word on where the assembly goes.
    pub fn llc(&self, backend: &Backend) -> Command {
        let mut llc = backend.llc();
        llc.arg(format!("-O{}", self.settings.level)).arg(self.file("unit.ll"));
        llc.args(self.settings.mattr.iter().map(|it| format!("-mattr={it}")));
        llc
    }

    fn assemble(&self, backend: &Backend) -> Result<()> {
        let macros = files::read(&backend.source.join("runtime/macros.s"))?;
        files::write(&self.file("unit.s"), macros + &self.assembly)?;
        let mut assembler = backend.tool("llvm-mc");
        assembler
            .args(["-triple=riscv32", "-mattr=+m,+a,+f,+zba,+zbb", "-filetype=obj"])
            .arg(self.file("unit.s"));
        output(assembler.arg("-o").arg(self.file("unit.o"))).map(drop)
    }

    /// Gives the command that runs it.
    pub fn link(&self, backend: &Backend, library: &Unit) -> Result<Command> {
        self.assemble(backend)?;
        let mut linker = program(&["ld.lld-19", "ld.lld"], "lld-19")?;
        // A program may define a function of the library's for itself.
        linker
            .arg("--allow-multiple-definition")
            .args([self.file("unit.o"), library.file("unit.o")]);
        output(linker.arg("-o").arg(self.file("program")))?;
        let mut qemu = program(&["qemu-riscv32"], "qemu-user")?;
        qemu.arg(self.file("program"));
        Ok(qemu)
    }

    /// Runs it, and sees that it prints `wanted`.
    pub fn prints(&self, backend: &Backend, library: &Unit, wanted: &str) -> Result<()> {
        let printed = within_time(&self.link(backend, library)?)?;
        let pairs = wanted.lines().zip(printed.lines().chain(std::iter::repeat("(nothing)")));
        let wrong: Vec<_> = pairs.filter(|(wanted, printed)| wanted != printed).collect();
        if let Some((here, there)) = wrong.first() {
            let count = wrong.len();
            bail!("{count} lines differ on Toy. The first is\n  here: {here}\n  Toy:  {there}");
        }
        ensure!(printed == wanted, "it prints more on Toy than here");
        Ok(())
    }
}

/// What a command prints, if it ends well and soon.
fn within_time(command: &Command) -> Result<String> {
    let name = Path::new(command.get_program()).file_name().unwrap_or_default().display();
    let mut timed = Command::new("timeout");
    let ran = timed.arg(SECONDS).arg(command.get_program()).args(command.get_args()).output();
    let ran = ran.context("cannot run timeout")?;
    ensure!(ran.status.code() != Some(124), "{name} had not finished after {SECONDS} seconds");
    let said = String::from_utf8_lossy(&ran.stderr);
    // What follows is a stack trace of LLVM's own.
    let said = said.split("PLEASE submit a bug report").next().unwrap_or_default();
    ensure!(ran.status.success(), "{name} ended with {}\n{said}", ran.status);
    Ok(String::from_utf8_lossy(&ran.stdout).into_owned())
}

/// What a C program prints on this machine.
pub fn natively(source: &Path) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("program");
    output(clang()?.args(DIALECT).arg(source).arg("-o").arg(&program))?;
    output(&mut Command::new(program))
}

/// What every program is linked with.
pub fn library(backend: &Backend) -> Result<Unit> {
    let runtime = backend.source.join("runtime");
    let mut library = Unit::new(
        backend,
        &runtime.join("library.c"),
        &Settings { level: 2, mattr: None },
        &["-ffreestanding"],
    )?;
    library.assembly += &files::read(&runtime.join("start.s"))?;
    library.assemble(backend)?;
    Ok(library)
}

/// Runs a program, and counts the instructions that it executes. QEMU logs each on a line.
pub fn count(qemu: &mut Command) -> Result<(ExitStatus, usize)> {
    // The first is the name before QEMU 8.1, and the second after.
    qemu.envs([
        ("QEMU_SINGLESTEP", "1"),
        ("QEMU_ONE_INSN_PER_TB", "1"),
        ("QEMU_LOG", "exec,nochain"),
    ]);
    let (mut child, mut count) = (qemu.stderr(Stdio::piped()).spawn()?, 0);
    for line in BufReader::new(child.stderr.take().context("it is piped")?).split(b'\n') {
        match String::from_utf8_lossy(&line?) {
            line if line.starts_with("Trace ") => count += 1,
            line => eprintln!("{line}"),
        }
    }
    Ok((child.wait()?, count))
}
