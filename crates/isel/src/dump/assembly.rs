//! Counts the mnemonics in each function's assembly.
//!
//! No opcode says how it will be written: an alias depends on the operands, and a pseudo-instruction
//! may be expanded only as it is printed. So the compiler is run once more, to write assembly.

use std::collections::HashMap;
use std::ffi::OsString;
use std::process::{Command, Stdio};

use isel::recording::Changes;

use super::compiler::{Job, Kind};
use super::{Result, execute};

/// Its assembly. This is empty if that cannot be had, as when its input can be read only once.
pub fn of(job: &Job) -> Result<String> {
    let last = match job.kind {
        Kind::Llc => "-filetype=asm",
        Kind::Clang => "-S",
        Kind::Rustc | Kind::Other => return Ok(String::new()),
    };
    let (mut given, mut args) = (job.args.iter(), Vec::<&OsString>::new());
    while let Some(arg) = given.next() {
        let text = arg.to_string_lossy();
        let (name, value) = text.trim_start_matches('-').split_once('=').unzip();
        match name.unwrap_or(text.trim_start_matches('-')) {
            "o" | "filetype" if text.starts_with('-') && value.is_none() => _ = given.next(),
            "o" | "filetype" | "emit-obj" | "S" if text.starts_with('-') => {}
            _ => args.push(arg),
        }
    }
    let is_pipe =
        |arg: &&OsString| std::fs::metadata(arg).is_ok_and(|it| !it.is_file() && !it.is_dir());
    if args.iter().any(is_pipe) {
        return Ok(String::new());
    }
    let mut command = Command::new(&job.program);
    let ran = execute(command.args(args).args([last, "-o", "-"]).stdin(Stdio::null()))?;
    Ok(if ran.status.success() {
        String::from_utf8_lossy(&ran.stdout).into()
    } else {
        String::new()
    })
}

/// For each of `functions` that has a label in `text`, the first words of its instructions.
pub fn mnemonics<'f>(text: &str, functions: &'f [String]) -> HashMap<&'f str, Changes> {
    let known: HashMap<&str, &'f str> = functions.iter().map(|it| (&**it, &**it)).collect();
    let (mut all, mut current) = (HashMap::<_, Changes>::new(), None);
    for line in text.lines() {
        let word = line.split_whitespace().next().unwrap_or_default();
        if let Some(label) = word.strip_suffix(':').map(|it| it.trim_matches('"')) {
            // Mach-O puts `_` before a name, and XCOFF a dot.
            let named = known.get(label).or_else(|| known.get(label.strip_prefix(['_', '.'])?));
            let has_ended = label.contains("func_end");
            current = named.copied().or(current.filter(|_| !has_ended));
        } else if let Some(function) = current
            && line.starts_with([' ', '\t'])
            && word.starts_with(char::is_alphabetic)
        {
            *all.entry(function).or_default().entry(word.to_lowercase()).or_default() += 1;
        }
    }
    all
}
