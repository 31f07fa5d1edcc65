//! Runs both tools over a folder of TableGen tests, many of which are meant to be rejected.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};

use crate::process;
use crate::table::{Table, thousands};
use crate::tools::Tools;

pub fn compare(folder: &Path, tools: &Tools) -> Result<Vec<String>> {
    let entries = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let names: BTreeSet<String> = names.filter(|name| name.ends_with(".td")).collect();
    ensure!(!names.is_empty(), "{} holds no .td file", folder.display());
    eprintln!("reading {} test files", names.len());

    let mut table = Table::new("TableGen's tests", &["", "runs", "LLVM rejects", "the same"]);
    // For the files as they are, and then with a macro defined.
    let mut counts = [[0; 3]; 2];
    for name in &names {
        let text = String::from_utf8_lossy(&std::fs::read(folder.join(name))?).into_owned();
        for define in std::iter::once(None).chain(macros(&text).into_iter().map(Some)) {
            let run = |mut command: Command| {
                command
                    .current_dir(folder)
                    .args([name, "-I", ".", "-I", "Common", "-I"])
                    .arg(tools.include_folder());
                process::output(command.args(define.iter().flat_map(|define| ["-D", define])))
            };
            let (ours, theirs) = (run(tools.isel("records"))?, run(tools.llvm("llvm-tblgen")?)?);
            let difference = difference(&ours, &theirs);
            let [runs, rejected, same] = &mut counts[usize::from(define.is_some())];
            *runs += 1;
            *rejected += usize::from(!theirs.status.success());
            *same += usize::from(difference.is_none());
            let flag = define.map(|define| format!(" -D {define}")).unwrap_or_default();
            table
                .notes
                .extend(difference.map(|difference| format!("`{name}{flag}`: {difference}")));
        }
    }
    for (label, counts) in ["each file", "each `#ifdef`, with `-D`"].into_iter().zip(counts) {
        table.row([label.to_owned()].into_iter().chain(counts.map(thousands)));
    }
    table.print();
    Ok(Vec::from_iter(
        (!table.notes.is_empty()).then(|| format!("{} test runs differ", table.notes.len())),
    ))
}

/// The names that the file's `#ifdef`s test.
fn macros(text: &str) -> BTreeSet<&str> {
    let tested = text.lines().filter_map(|line| line.trim_start().strip_prefix("#ifdef "));
    let names = tested.filter_map(|rest| {
        rest.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()
    });
    names.filter(|name| name.starts_with(|c: char| !c.is_ascii_digit())).collect()
}

fn difference(ours: &Output, theirs: &Output) -> Option<String> {
    let (our_error, their_error) =
        (process::complaint(&ours.stderr), process::complaint(&theirs.stderr));
    match (ours.status.code(), theirs.status.success()) {
        (Some(0), true) => (ours.stdout != theirs.stdout).then(|| "the records differ".to_owned()),
        (Some(0), false) => Some(format!("isel accepts it, and LLVM says `{their_error}`")),
        (Some(1), true) => Some(format!("LLVM accepts it, and isel says `{our_error}`")),
        (Some(1), false) => {
            // Where LLVM gives no place, as when it crashes, the verdict is all there is to compare.
            let expected = llvm_place(&String::from_utf8_lossy(&theirs.stderr))?;
            let found =
                isel_place(&String::from_utf8_lossy(&ours.stderr)).unwrap_or("no place".to_owned());
            (found != expected)
                .then(|| format!("LLVM says `{their_error}`, and isel `{our_error}` at {found}"))
        }
        _ => Some(format!("isel ended with {}: `{our_error}`", ours.status)),
    }
}

/// `file:line` from `folder/file:line:column`.
fn file_and_line(place: &str) -> Option<String> {
    let (place, _column) = place.trim().rsplit_once(':')?;
    place.rsplit(['/', '\\']).next().map(str::to_owned)
}

fn llvm_place(stderr: &str) -> Option<String> {
    let first =
        stderr.lines().find(|line| line.starts_with("error: ") || line.contains(": error: "))?;
    file_and_line(first.split_once(": error: ")?.0)
}

fn isel_place(stderr: &str) -> Option<String> {
    let mut lines = stderr.lines().skip_while(|line| !line.starts_with("error"));
    file_and_line(lines.find_map(|line| line.trim_start().strip_prefix("--> "))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_place_is_that_of_the_first_error() {
        let llvm = "a.td:1:1: warning: w\nIncluded from a.td:2:\n./b.inc:7:3: error: e\na.td:9:1: error: f";
        let isel = "warning[w]: w\n --> a.td:1:1\nerror[e]: e\n --> Common/b.inc:7:5\n";
        assert_eq!(llvm_place(llvm).as_deref(), Some("b.inc:7"));
        assert_eq!(isel_place(isel).as_deref(), Some("b.inc:7"));
    }
}
