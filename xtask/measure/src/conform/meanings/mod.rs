//! How far the shipped meanings take `verify` on RISC-V: what it compares, proves and refutes.
//!
//! The `Pat`s, and then their mutants, are written one to a line in a file that includes the backend.
//! `verify --own` gives a verdict on each alternative of a line, in each mode.

mod mutants;
mod records;

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, ensure};

use super::Args;
use crate::backends::Backend;
use crate::process;
use crate::table::{Table, thousands};
use crate::tools::{Tools, project};
use records::Records;

pub const BACKEND: Backend<'static> = Backend("RISCV/RISCV.td");

/// The name of the file that is written.
const FILE: &str = "measured.td";

/// What `verify --list` says of one pattern.
struct Verdict {
    pattern: String,
    outcome: String,
}

impl Verdict {
    fn is_refuted(&self) -> bool {
        self.outcome.starts_with("counterexample")
    }

    fn is_proved(&self) -> bool {
        self.outcome.starts_with("proved")
    }

    /// Agreement with a sibling does not count.
    fn is_compared(&self) -> bool {
        self.is_refuted() || self.is_proved() || self.outcome.starts_with("tested")
    }
}

pub fn measure(tools: &Tools, args: &Args) -> Result<Vec<String>> {
    check_names(tools)?;
    let path = tools.scratch("isel.out");
    process::into_file(tools.isel("records").args(tools.backend_args(BACKEND)), &path)?;
    let text = records::with_bits_as_numbers(&fs::read_to_string(path)?);
    let records = Records::parse(&text);
    let pats = records.pats();

    eprintln!("verifying {} of RISC-V's `Pat`s", pats.len());
    let verdicts = verify(tools, pats.iter().map(ToString::to_string).collect())?;
    let lost = pats.iter().zip(&verdicts).find(|(_, verdicts)| verdicts.is_empty());
    ensure!(lost.is_none(), "there is no verdict on `{}`", lost.expect("it is there").0);
    let all: Vec<_> = verdicts.iter().flatten().collect();
    let integer = pats.iter().zip(&verdicts).filter(|(pat, _)| records.is_integer(pat));
    let integer: Vec<_> = integer.flat_map(|(_, verdicts)| verdicts).collect();

    // A mutant of a pattern that is wrong already would be refuted for nothing.
    let sound = pats.iter().zip(&verdicts).filter(|(_, it)| !it.iter().any(Verdict::is_refuted));
    let mutants = mutants::of(&sound.map(|(pat, _)| pat).collect::<Vec<_>>(), &records);
    eprintln!("verifying {} mutants", mutants.len());
    let fates = verify(tools, mutants.iter().map(|it| it.text.clone()).collect())?;
    let accepted: Vec<_> = mutants.iter().zip(&fates).filter(|(_, it)| !it.is_empty()).collect();
    // Only a proof shows that a mutant means the same. All the others are taken to differ.
    let (same, changed): (Vec<_>, Vec<_>) =
        accepted.iter().copied().partition(|(_, it)| it.iter().all(Verdict::is_proved));
    let (refuted, missed): (Vec<_>, Vec<_>) =
        changed.iter().copied().partition(|(_, it)| it.iter().any(Verdict::is_refuted));

    let count = |among: &[&Verdict], test: fn(&Verdict) -> bool| {
        (among.iter().filter(|it| test(it)).count(), among.len())
    };
    let mut table = Table::new("RISC-V's meanings", &["", "count", "of", "share", "target"]);
    let mut shortfalls = Vec::new();
    for (what, (part, whole), target) in [
        ("patterns compared with a shipped meaning", count(&all, Verdict::is_compared), Some(95)),
        ("patterns proved", count(&all, Verdict::is_proved), None),
        ("integer patterns proved", count(&integer, Verdict::is_proved), Some(80)),
        ("patterns with a counterexample", count(&all, Verdict::is_refuted), None),
        ("mutants that are well typed", (accepted.len(), mutants.len()), None),
        ("of those, proved to be right too", (same.len(), accepted.len()), None),
        ("of the rest, refuted", (refuted.len(), changed.len()), Some(90)),
    ] {
        ensure!(whole > 0, "there is nothing to count for \"{what}\"");
        let share = format!("{:.1}%", 100.0 * part as f64 / whole as f64);
        if target.is_some_and(|target| 100 * part < target * whole) {
            shortfalls.push(format!("RISC-V's meanings: {what}: {share}"));
        }
        let target = target.map_or(String::new(), |target| format!("{target}%"));
        table.row([what.to_owned(), thousands(part), thousands(whole), share, target]);
    }

    let limit = if args.verbose { usize::MAX } else { args.examples() };
    let mut unproved: Vec<_> = all.iter().filter(|it| !it.is_proved()).collect();
    unproved.sort_by_key(|it| (!it.is_refuted(), it.is_compared()));
    let show = |it: &Verdict| format!("`{}`: {}", it.pattern, it.outcome);
    table.notes.extend(unproved.iter().take(limit).map(|it| show(it)));
    for (mutant, verdicts) in missed.iter().take(limit) {
        let open = verdicts.iter().find(|it| !it.is_proved()).expect("it is not proved");
        table.notes.push(format!("mutant `{}` is not refuted: {}", mutant.change, show(open)));
    }
    for (mutant, verdicts) in same.iter().filter(|_| args.verbose) {
        table.notes.push(format!(
            "mutant `{}` is right too: {}",
            mutant.change,
            show(&verdicts[0])
        ));
    }
    table.print();
    Ok(shortfalls)
}

/// `isel` drops in silence a shipped line that does not fit the backend. In a named file, it is an error.
fn check_names(tools: &Tools) -> Result<()> {
    let mut isel = tools.isel("verify");
    isel.args(tools.backend_args(BACKEND)).args(["--instruction", "SEXT_B", "--meanings"]);
    isel.arg(project().join("crates/meaning/data/RISCV.meanings"));
    process::into_file(&mut isel, &tools.scratch("isel.out")).context("RISCV.meanings does not fit")
}

/// The verdicts on each line. One that `isel` rejects has none.
fn verify(tools: &Tools, mut lines: Vec<String>) -> Result<Vec<Vec<Verdict>>> {
    let path = tools.scratch(FILE);
    // The first line of the file is the `include`.
    let index = |text: &str| {
        let rest = text.split_once(FILE)?.1.strip_prefix(':')?;
        rest.split_once(':')?.0.parse::<usize>().ok()?.checked_sub(2)
    };
    loop {
        let [backend, folders @ ..] = tools.backend_args(BACKEND);
        fs::write(&path, format!("include \"{}\"\n{}\n", backend.display(), lines.join("\n")))?;
        let ran = process::output(
            tools.isel("verify").arg(&path).args(folders).args(["--own", "--list"]),
        )?;
        let listing = String::from_utf8_lossy(&ran.stdout);
        if listing.is_empty() {
            let errors = String::from_utf8_lossy(&ran.stderr);
            let errors = errors.split("\n\n").filter(|it| it.starts_with("error"));
            let rejected: BTreeSet<_> =
                errors.filter_map(index).filter(|&it| !lines[it].is_empty()).collect();
            ensure!(
                !rejected.is_empty(),
                "`isel verify` failed: {}",
                process::complaint(&ran.stderr)
            );
            rejected.into_iter().for_each(|it| lines[it].clear());
            continue;
        }
        let mut verdicts: Vec<Vec<_>> = lines.iter().map(|_| Vec::new()).collect();
        for (head, outcome) in listing.lines().zip(listing.lines().skip(1)) {
            if let (true, Some(index), Some((_, pattern))) =
                (head.starts_with(FILE), index(head), head.split_once(": "))
            {
                verdicts[index]
                    .push(Verdict { pattern: pattern.into(), outcome: outcome.trim().into() });
            }
        }
        return Ok(verdicts);
    }
}
