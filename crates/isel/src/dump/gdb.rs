//! Getting DAGs out of a release build. It has no option to print them, but usually still has the
//! function that does, and gdb can call that at the right moment.
//!
//! The DAGs arrive on the compiler's standard error, and their names on gdb's standard output.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use isel_source::Diagnostic;

use super::{Capture, Job, Result, missing, process};

const FIRST_STOP: &str = "_ZN4llvm16SelectionDAGISel20runOnMachineFunctionERNS_15MachineFunctionE";
const USE_ASSERTIONS: &str = "use an LLVM that was built with `-DLLVM_ENABLE_ASSERTIONS=ON`";
const COUNT: &str = "SelectionDAG has ";

/// Where the first three arguments of a call are.
fn argument_registers() -> Option<[&'static str; 3]> {
    match (std::env::consts::OS, std::env::consts::ARCH) {
        ("linux", "x86_64") => Some(["rdi", "rsi", "rdx"]),
        ("linux", "aarch64") => Some(["x0", "x1", "x2"]),
        _ => None,
    }
}

pub fn capture(job: &Job, scratch: &Path) -> Result<Capture> {
    let program = job.program.display().to_string();
    let release = |what: &str| missing(format!("`{program}` has no `-debug-only`, and {what}"));
    let Some([first, second, third]) = argument_registers() else {
        return Err(release("gdb can stand in for it only on x86-64 and AArch64 Linux")
            .help(USE_ASSERTIONS));
    };
    let (script, log) = (scratch.join("dump.gdb"), scratch.join("stderr"));
    let arguments = format!(
        "define arguments\nset $first = ${first}\nset $second = ${second}\nset $third = ${third}\nend\n"
    );
    let written =
        fs::write(&script, arguments + include_str!("dump.gdb")).and_then(|()| fs::write(&log, ""));
    written.map_err(|error| missing(format!("cannot write to {}: {error}", scratch.display())))?;

    let ran = process::output(&mut gdb(job, &script, &log)).map_err(|error| {
        release(&format!("gdb, which could stand in for it, cannot be run: {error}"))
            .help(format!("install gdb, or {USE_ASSERTIONS}"))
    })?;
    let (said, complaints) =
        (String::from_utf8_lossy(&ran.stdout), String::from_utf8_lossy(&ran.stderr));
    let log = fs::read(&log).unwrap_or_default();
    let mut capture = headed(&String::from_utf8_lossy(&log), &said);
    capture.failed = !said.contains("isel:exit 0\n");
    match obstacle(&program, &said, &complaints) {
        Some(error) if capture.messages.is_empty() => Err(error),
        Some(error) => Err(error.note(format!("it printed:\n{}", capture.messages.trim_end()))),
        None => Ok(capture),
    }
}

fn gdb(job: &Job, script: &Path, log: &Path) -> Command {
    let mut gdb = Command::new("gdb");
    gdb.args(["-nx", "-batch", "-iex", "set auto-load off"]);
    let before = [
        "set breakpoint pending on",
        "set disable-randomization off",
        "set print elements unlimited",
        r#"set exec-wrapper /bin/sh -c 'exec "$0" "$@" >/dev/null 2>"$ISEL_DUMP_LOG"'"#,
        "handle all nostop noprint pass",
        &format!("break {FIRST_STOP}"),
        "run",
        "info breakpoints",
        // LLVM 22 gave `dump` a parameter. One of these fails, and gdb goes on to the next.
        "set $dump = &_ZNK4llvm12SelectionDAG4dumpEv",
        "set $dump = &_ZNK4llvm12SelectionDAG4dumpEb",
        r#"printf "isel:dump %d\n", !$_isvoid($dump)"#,
    ];
    gdb.args(before.iter().flat_map(|command| ["-ex", command])).arg("-x").arg(script);
    // This prints nothing if the compiler is still running, because the script broke off.
    gdb.args(["-ex", r#"printf "isel:exit %d\n", $_isvoid($_exitsignal) ? $_exitcode + 0 : -1"#]);
    gdb.arg("--args").arg(&job.program).args(&job.args).stdin(Stdio::inherit());
    gdb.env("ISEL_DUMP_LOG", log).env("SHELL", "/bin/sh").env("LC_ALL", "C.UTF-8");
    // Neither gdb nor a crashing compiler should spend minutes looking for debug information.
    gdb.env_remove("DEBUGINFOD_URLS").env("LLVM_DISABLE_SYMBOLIZATION", "1");
    gdb
}

/// Why gdb could not see the compiler through, if it could not.
fn obstacle(program: &str, said: &str, complaints: &str) -> Option<Diagnostic> {
    let error = if complaints.contains("not in executable format") {
        missing(format!("`{program}` is a script, which gdb cannot look into"))
            .help("give the `llc` or `clang` command that it runs")
    } else if complaints.contains("ptrace") {
        missing(format!("gdb is not allowed to trace `{program}`")).help(format!(
            "in a container, allow it with `--cap-add=SYS_PTRACE`; or {USE_ASSERTIONS}"
        ))
    } else if said.contains("<PENDING>") {
        missing(format!("gdb finds no `SelectionDAGISel` in `{program}`"))
            .note("either it does not contain LLVM, or it is linked statically and stripped")
            .help(format!(
                "give an `llc` or `clang` that uses a shared libLLVM, or {USE_ASSERTIONS}"
            ))
    } else if said.contains("isel:exit ") {
        return None;
    } else if said.contains("isel:dump 0") {
        missing(format!("`{program}` was built without `SelectionDAG::dump`"))
            .help(format!("rebuild it with `-DLLVM_ENABLE_DUMP=ON`, or {USE_ASSERTIONS}"))
    } else {
        missing(format!("gdb could not follow `{program}`"))
            .note(complaints.trim_end())
            .help(USE_ASSERTIONS)
    };
    Some(error)
}

/// The `function:block` of each DAG. A block that fails is never scheduled, and has no name.
fn names(said: &str) -> Vec<String> {
    let (mut names, mut function) = (Vec::<String>::new(), "");
    for line in said.lines().filter_map(|line| line.strip_prefix("isel:")) {
        let (what, name) = line.split_once(' ').unwrap_or((line, ""));
        let name = if name == "(null)" { "" } else { name };
        match (what, names.last_mut()) {
            ("function", _) => function = name,
            ("dag", _) => names.push(format!("{function}:")),
            ("block", Some(last)) => last.push_str(name),
            _ => {}
        }
    }
    names
}

/// A DAG ends at the first empty line that is not part of the text of an `inlineasm`.
fn split_after_nodes(text: &str) -> (&str, &str) {
    let is_end = |&at: &usize| {
        text[..at].rsplit_once("= inlineasm").is_none_or(|(_, rest)| rest.contains("MDNode:"))
    };
    let end = text.match_indices("\n\n").map(|(at, _)| at).find(is_end);
    end.map_or((text, ""), |end| (&text[..end], &text[end + 2..]))
}

/// Parts the DAGs from the compiler's own messages, and gives each a heading.
fn headed(log: &str, said: &str) -> Capture {
    let mut pieces = log.split(COUNT);
    let mut capture =
        Capture { messages: pieces.next().unwrap_or("").to_owned(), ..Capture::default() };
    for (piece, name) in pieces.zip(names(said)) {
        let (nodes, after) = split_after_nodes(piece);
        // The script has the block's number printed after its DAG.
        let (before, rest) = after.split_once("%bb.").unwrap_or((after, ""));
        let (digits, rest) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        let number = if digits.is_empty() { String::new() } else { format!(" %bb.{digits}") };
        capture.dags +=
            &format!("Optimized legalized selection DAG:{number} '{name}'\n{COUNT}{nodes}\n\n");
        capture.messages.extend([before.trim_start(), rest]);
    }
    capture
}
