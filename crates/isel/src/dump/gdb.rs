//! Starts a compiler under gdb, and says why when that cannot be done.
//!
//! A release build has no option to print its DAGs, but usually still has the function that does, and
//! gdb can call that at the right moment. There is no debug information, so everything goes by its
//! mangled name. What the compiler prints goes to a file, of which the new part is read at each stop.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::Command;

use isel_source::Diagnostic;

use super::process::Dialogue;
use super::{Job, Result, missing};

const USE_ASSERTIONS: &str = "use an LLVM that was built with `-DLLVM_ENABLE_ASSERTIONS=ON`";
const DONE: &str = "isel:done";

/// Where a function finds its arguments.
#[derive(Clone, Copy)]
pub struct Registers {
    pub integers: [&'static str; 3],
    /// The bits of the first `double`.
    pub double: &'static str,
}

pub struct Gdb {
    dialogue: Dialogue,
    log: File,
    program: String,
    pub registers: Registers,
}

fn registers() -> Option<Registers> {
    match (std::env::consts::OS, std::env::consts::ARCH) {
        ("linux", "x86_64") => {
            Some(Registers { integers: ["$rdi", "$rsi", "$rdx"], double: "$xmm0.v2_int64[0]" })
        }
        ("linux", "aarch64") => {
            Some(Registers { integers: ["$x0", "$x1", "$x2"], double: "$d0.u" })
        }
        _ => None,
    }
}

impl Gdb {
    /// Runs the compiler until it calls `symbol`, or ends. It has not been run if this fails.
    pub fn start(job: &Job, args: &[OsString], symbol: &str, scratch: &Path) -> Result<Self> {
        let program = job.program.display().to_string();
        let release = |what: &str| missing(format!("`{program}` has no `-debug-only`, and {what}"));
        let Some(registers) = registers() else {
            return Err(release("gdb can stand in for it only on x86-64 and AArch64 Linux")
                .help(USE_ASSERTIONS));
        };
        let path = scratch.join("stderr");
        let log = File::create(&path).and_then(|_| File::open(&path));
        let log = log
            .map_err(|error| missing(format!("cannot write to {}: {error}", scratch.display())))?;

        let mut command = Command::new("gdb");
        let settings = ["auto-load off", "prompt", "confirm off", "pagination off", "width 0"];
        command
            .args(["-nx", "-q"])
            .args(settings.iter().flat_map(|it| ["-iex".into(), format!("set {it}")]));
        command.arg("--args").arg(&job.program).args(args);
        command.env("ISEL_DUMP_LOG", &path).env("SHELL", "/bin/sh").env("LC_ALL", "C.UTF-8");
        // Neither gdb nor a crashing compiler should spend minutes looking for debug information.
        command.env_remove("DEBUGINFOD_URLS").env("LLVM_DISABLE_SYMBOLIZATION", "1");
        let dialogue = Dialogue::start(command).map_err(|error| {
            release(&format!("gdb, which could stand in for it, cannot be run: {error}"))
                .help(format!("install gdb, or {USE_ASSERTIONS}"))
        })?;

        let mut gdb = Self { dialogue, log, program, registers };
        let said = gdb.ask(&format!(
            r#"set breakpoint pending on
               set disable-randomization off
               set print elements unlimited
               set print thread-events off
               set exec-wrapper /bin/sh -c 'exec "$0" "$@" <&9 9<&- >/dev/null 2>"$ISEL_DUMP_LOG"'
               handle all nostop noprint pass
               break {symbol}
               run
               set language c
               set breakpoint always-inserted on"#
        ))?;
        if said.contains("not in executable format") {
            Err(missing(format!("`{}` is a script, which gdb cannot look into", gdb.program))
                .help("give the `llc` or `clang` command that it runs"))
        } else if said.contains("ptrace") {
            Err(missing(format!("gdb is not allowed to trace `{}`", gdb.program)).help(format!(
                "in a container, allow it with `--cap-add=SYS_PTRACE`; or {USE_ASSERTIONS}"
            )))
        } else {
            Ok(gdb)
        }
    }

    /// Runs some commands, one to a line, and gives all that gdb prints for them.
    pub fn ask(&mut self, commands: &str) -> Result<String> {
        let said = self.dialogue.ask(&format!("{commands}\necho \\n{DONE}\\n\n"), DONE);
        said.map_err(|error| self.lost(&error.to_string()))
    }

    pub fn lost(&self, said: &str) -> Diagnostic {
        missing(format!("gdb could not follow `{}`", self.program))
            .note(said.trim())
            .help(USE_ASSERTIONS)
    }

    /// The value of an integer expression. `None` if it has none, as a register has not after the end.
    pub fn number(&mut self, expression: &str) -> Result<Option<u64>> {
        Ok(self.ask(&format!("printf \"%lu\", {expression}"))?.trim().parse().ok())
    }

    pub fn address(&mut self, symbol: &str) -> Result<Option<u64>> {
        self.number(&format!("&{symbol}"))
    }

    /// What the compiler has printed since this was last asked.
    pub fn printed(&mut self) -> Result<String> {
        let mut bytes = Vec::new();
        self.log.read_to_end(&mut bytes).map_err(|error| self.lost(&error.to_string()))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Lets the compiler run to its end, and says whether it failed.
    pub fn finish(&mut self) -> Result<bool> {
        self.ask("delete\ncontinue")?;
        Ok(self.number("$_isvoid($_exitsignal) ? $_exitcode + 0 : 1")? != Some(0))
    }

    /// The error for a compiler in which there is no selector to be seen.
    pub fn has_no_selector(&self) -> Diagnostic {
        missing(format!("gdb finds no `SelectionDAGISel` in `{}`", self.program))
            .note("either it does not contain LLVM, or it is linked statically and stripped")
            .help(format!(
                "give an `llc` or `clang` that uses a shared libLLVM, or {USE_ASSERTIONS}"
            ))
    }

    /// The error for one that cannot print a DAG.
    pub fn has_no_dump(&self, job: &Job) -> Diagnostic {
        let error = missing(format!(
            "the LLVM in `{}` was built without `SelectionDAG::dump`",
            self.program
        ));
        match job.kind {
            super::compiler::Kind::Rustc => error.help("have it write IR, with `--emit=llvm-ir`, and give that to an `llc` of the same version or a later one"),
            _ => error.help(format!("rebuild it with `-DLLVM_ENABLE_DUMP=ON`, or {USE_ASSERTIONS}")),
        }
    }
}
