//! From C to a running program: clang makes IR, Toy's `llc` assembly, and LLVM's RISC-V tools the rest.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use super::{Backend, output, program};
use crate::files;

/// So that a program means the same on Toy and on this machine.
pub const DIALECT: [&str; 2] = ["-funsigned-char", "-ffp-contract=off"];

pub fn clang() -> Result<Command> {
    program(&["clang-19", "clang"], "clang-19")
}

/// One file of C, compiled for Toy. Its files last as long as it does.
pub struct Unit {
    folder: TempDir,
    level: u8,
    pub assembly: String,
}

impl Unit {
    /// `flags` are for clang.
    pub fn new(backend: &Backend, source: &Path, level: u8, flags: &[&str]) -> Result<Unit> {
        let mut unit = Unit { folder: tempfile::tempdir()?, level, assembly: String::new() };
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
            .arg(format!("-O{level}"));
        output(
            clang.args(["-S", "-emit-llvm", "-o"]).arg(unit.file("unit.ll")).arg("--").arg(source),
        )?;
        unit.assembly = output(unit.llc(backend).args(["-verify-machineinstrs", "-o", "-"]))?;
        Ok(unit)
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The command that compiles its IR, with no word on where the assembly goes.
    pub fn llc(&self, backend: &Backend) -> Command {
        let mut llc = backend.llc();
        llc.arg(format!("-O{}", self.level)).arg(self.file("unit.ll"));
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
}

/// What every program is linked with.
pub fn library(backend: &Backend) -> Result<Unit> {
    let runtime = backend.source.join("runtime");
    let mut library = Unit::new(backend, &runtime.join("library.c"), 2, &["-ffreestanding"])?;
    library.assembly += &files::read(&runtime.join("start.s"))?;
    library.assemble(backend)?;
    Ok(library)
}
