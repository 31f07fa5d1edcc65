//! Generated programs, read by this crate and by `$LLVM_TBLGEN_21`. `PROGRAMS=FIRST..END` chooses
//! other seeds, for a longer run.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

use crate::generate::{RULES, program};
use crate::{Reading, read};

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("PROGRAMS") else { return 0..600 };
    let (first, end) = range.split_once("..").expect("PROGRAMS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

#[derive(Debug, PartialEq)]
enum Verdict {
    Accepted(String),
    /// With the line of the first error, if that has one.
    Rejected(Option<usize>),
}

fn ours(reading: &Reading, is_json: bool) -> Verdict {
    match &reading.loaded.records {
        Some(_) => Verdict::Accepted(if is_json { reading.json() } else { reading.text() }),
        None => Verdict::Rejected(reading.errors().first().map(|&(_, line)| line)),
    }
}

/// Nothing, if LLVM crashes.
fn theirs(tblgen: &Path, text: &str, is_json: bool) -> Option<(Verdict, String)> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("test.td"), text).unwrap();
    let mut command = Command::new(tblgen);
    command.current_dir(&folder).env("LLVM_DISABLE_SYMBOLIZATION", "1").arg("test.td");
    let output = command.args(is_json.then_some("-dump-json")).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    let first = errors.lines().find(|line| line.contains("error: ")).unwrap_or_default();
    let line_number = |text: &str| text.parse().ok().filter(|&line| line > 0);
    let verdict = match output.status.code()? {
        0 => Verdict::Accepted(String::from_utf8_lossy(&output.stdout).into_owned()),
        _ => Verdict::Rejected(first.split(':').nth(1).and_then(line_number)),
    };
    Some((verdict, first.to_owned()))
}

/// How the two readings of `text` differ, and whether LLVM accepts it.
pub fn compare(tblgen: &Path, text: &str, is_json: bool) -> (Option<String>, bool) {
    let reading = read(text);
    let Some((theirs, complaint)) = theirs(tblgen, text, is_json) else { return (None, false) };
    let difference = match (ours(&reading, is_json), &theirs) {
        (ours, theirs) if ours == *theirs => None,
        (Verdict::Rejected(_), Verdict::Rejected(None)) => None,
        // There LLVM reads past the end of the list, and anything can come of it.
        _ if reading.messages(9).contains("is given an empty list") => None,
        (Verdict::Accepted(ours), _) if ours.contains("!head([])") => None,
        (Verdict::Accepted(ours), Verdict::Accepted(theirs)) => {
            let lines = ours.lines().zip(theirs.lines()).find(|(ours, theirs)| ours != theirs);
            let (ours, theirs) = lines.unwrap_or_default();
            Some(format!("the records differ\nours: {ours:.600}\nLLVM: {theirs:.600}"))
        }
        _ => Some(format!("the verdicts differ\nLLVM: {complaint}\n{}", reading.messages(1))),
    };
    (difference, matches!(theirs, Verdict::Accepted(_)))
}

#[test]
fn generated_programs_read_as_in_llvm() {
    let Some(tblgen) = xtask_oracle::tools::tblgen(21) else { return };
    let (mut accepted, mut differing) = (0, 0);
    for seed in seeds() {
        let text = program(seed);
        let (difference, is_accepted) = compare(&tblgen, &text, seed % 8 == 0);
        accepted += usize::from(is_accepted);
        if let Some(difference) = difference {
            differing += 1;
            println!("=== seed {seed}: {difference}\n{text}");
        }
    }
    let count = seeds().count();
    println!("LLVM accepts {accepted} of {count}");
    assert_eq!(differing, 0);
    assert!((count / 6..count * 4 / 5).contains(&accepted), "both verdicts must be common");
}

#[test]
fn every_operator_is_in_a_program_that_is_accepted() {
    fn operators(text: &str) -> impl Iterator<Item = String> {
        let names = text.split('!').skip(1);
        names.map(|rest| rest.chars().take_while(char::is_ascii_lowercase).collect())
    }
    let mut unused: BTreeSet<_> = RULES.iter().flat_map(|(_, text)| operators(text)).collect();
    assert_eq!(unused.len(), 54, "LLVM 21 has this many");
    for text in (0..3_000).map(program).filter(|text| read(text).loaded.records.is_some()) {
        operators(&text).for_each(|name| _ = unused.remove(&name));
    }
    assert_eq!(unused, BTreeSet::new());
}
