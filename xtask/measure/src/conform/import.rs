//! Compares what GlobalISel's importer makes of each backend that uses it: the patterns that are
//! skipped, the rules that are left, and their order.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::Args;
use crate::backends::Backend;
use crate::process;
use crate::table::{Table, thousands};
use crate::tools::Tools;

const BACKENDS: [&str; 9] =
    ["AArch64", "AMDGPU", "ARM", "BPF", "M68k", "Mips", "PPC", "RISCV", "X86"];
/// In per cent.
const LEAST_AGREEMENT: f64 = 99.5;

/// How many patterns are skipped at each file and line.
type Skips = BTreeMap<(String, usize), usize>;

#[derive(Deserialize)]
struct Checked {
    diagnostics: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    code: String,
    file: Option<String>,
    line: Option<usize>,
}

#[derive(Deserialize)]
struct Listed {
    rules: Vec<Rule>,
}

#[derive(Deserialize)]
struct Rule {
    opcode: String,
    operands: usize,
    src: String,
    dst: String,
}

pub fn compare(backends: &[Backend<'_>], tools: &Tools, args: &Args) -> Result<Vec<String>> {
    #[rustfmt::skip]
    let heads = ["backend", "LLVM skips", "isel skips", "agreement", "LLVM's rules", "missing", "extra", "out of order"];
    let mut table = Table::new("GlobalISel: import", &heads);
    let mut shortfalls = Vec::new();
    let backends = backends.iter().filter(|backend| BACKENDS.contains(&backend.name()));
    let mut files: Vec<_> = backends.flat_map(|&backend| [backend, backend.for_gisel()]).collect();
    files.dedup_by_key(|backend| backend.0);
    for backend in files {
        let name = backend.name();
        eprintln!("importing {name}");
        let (warnings, rules) = llvm_output(backend, tools, args)?;
        let theirs = llvm_skips(&warnings);
        let checked: Checked = json(backend, tools, "check")?;
        let skipped = checked.diagnostics.into_iter().filter(|it| it.code == "gisel-skipped");
        let ours = count(skipped.filter_map(|it| Some((file_name(&it.file?), it.line?))));
        let (share, differences) = agreement(&ours, &theirs);
        table
            .notes
            .extend(differences.iter().take(args.examples()).map(|it| format!("{name}: {it}")));
        if share < LEAST_AGREEMENT {
            shortfalls
                .push(format!("{name} must agree on {LEAST_AGREEMENT}% of its skipped patterns"));
        }

        let listed: Listed = json(backend, tools, "patterns")?;
        let (counts, notes) = compare_rules(&listed.rules, &rules);
        table.notes.extend(notes.iter().take(args.examples()).map(|it| format!("{name}: {it}")));
        let totals = [&theirs, &ours].map(|skips| thousands(skips.values().sum()));
        let cells = [name.to_owned()].into_iter().chain(totals).chain([format!("{share:.2}%")]);
        table.row(cells.chain(counts.map(thousands)));
    }
    table.print();
    Ok(shortfalls)
}

/// Its warnings, and its table with one entry for each rule.
fn llvm_output(backend: Backend<'_>, tools: &Tools, args: &Args) -> Result<(String, String)> {
    let path =
        |extension| args.cache.as_ref().map(|it| it.join(backend.name()).with_extension(extension));
    let cached = |extension| fs::read_to_string(path(extension)?).ok();
    if let Some(both) = cached("skipped").zip(cached("gisel")) {
        return Ok(both);
    }
    let mut tblgen = tools.llvm("llvm-tblgen")?;
    tblgen.args(tools.backend_args(backend));
    tblgen.args(["-gen-global-isel", "-warn-on-skipped-patterns", "-optimize-match-table=false"]);
    let ran = process::output(&mut tblgen)?;
    ensure!(ran.status.success(), "llvm-tblgen failed: {}", process::complaint(&ran.stderr));
    for (extension, bytes) in [("skipped", &ran.stderr), ("gisel", &ran.stdout)] {
        if let Some(path) = path(extension) {
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(path, bytes)?;
        }
    }
    Ok((String::from_utf8(ran.stderr)?, String::from_utf8(ran.stdout)?))
}

fn json<T: serde::de::DeserializeOwned>(
    backend: Backend<'_>,
    tools: &Tools,
    command: &str,
) -> Result<T> {
    let mut isel = tools.isel(command);
    let ran = process::output(
        isel.args(tools.backend_args(backend)).args(["--gisel", "--format", "json"]),
    )?;
    serde_json::from_slice(&ran.stdout)
        .with_context(|| format!("`isel {command}` failed: {}", process::complaint(&ran.stderr)))
}

fn file_name(path: &str) -> String {
    Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn count(places: impl Iterator<Item = (String, usize)>) -> Skips {
    let mut skips = Skips::new();
    places.for_each(|place| *skips.entry(place).or_default() += 1);
    skips
}

fn llvm_skips(warnings: &str) -> Skips {
    count(warnings.lines().filter_map(|line| {
        let (place, _) = line.split_once(": warning: Skipped pattern")?;
        let mut parts = place.rsplitn(3, ':').skip(1);
        let line = parts.next()?.parse().ok()?;
        Some((file_name(parts.next()?), line))
    }))
}

/// What both skip, as a share of what either skips; and the lines on which they differ.
fn agreement(ours: &Skips, theirs: &Skips) -> (f64, Vec<String>) {
    let (mut both, mut either, mut differences) = (0, 0, Vec::new());
    for place in theirs.keys().chain(ours.keys().filter(|place| !theirs.contains_key(place))) {
        let [ours, theirs] = [ours, theirs].map(|skips| skips.get(place).copied().unwrap_or(0));
        (both, either) = (both + ours.min(theirs), either + ours.max(theirs));
        if ours != theirs {
            differences
                .push(format!("at {}:{}, LLVM skips {theirs} and isel {ours}", place.0, place.1));
        }
    }
    (100.0 * both as f64 / either.max(1) as f64, differences)
}

/// LLVM's rules, and how many are missing, extra and out of order. Order matters only among the
/// rules for one opcode and one number of operands; the count is the fewest that would have to move.
fn compare_rules(ours: &[Rule], table: &str) -> ([usize; 4], Vec<String>) {
    let pairs = table.lines().filter_map(|line| line.split_once("// ")?.1.split_once("  =>  "));
    let mut places: HashMap<_, VecDeque<usize>> = HashMap::new();
    pairs.enumerate().for_each(|(at, pair)| places.entry(pair).or_default().push_back(at));
    let total: usize = places.values().map(VecDeque::len).sum();
    let (mut extra, mut moved, mut notes) = (0, 0, Vec::new());
    for group in ours.chunk_by(|a, b| (&a.opcode, a.operands) == (&b.opcode, b.operands)) {
        // The least last element of a rising subsequence of each length.
        let mut rising: Vec<usize> = Vec::new();
        for rule in group {
            let found = places.get_mut(&(rule.src.as_str(), rule.dst.as_str()));
            let Some(at) = found.and_then(VecDeque::pop_front) else {
                extra += 1;
                notes.push(format!("extra `{}` → `{}`", rule.src, rule.dst));
                continue;
            };
            let length = rising.partition_point(|&last| last < at);
            match rising.get_mut(length) {
                Some(last) => {
                    (*last, moved) = (at, moved + 1);
                    notes.push(format!("LLVM tries `{}` earlier", rule.src));
                }
                None => rising.push(at),
            }
        }
    }
    ([total, total + extra - ours.len(), extra, moved], notes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skips_are_counted_line_by_line() {
        let warning = |line| format!("a/B.td:{line}:7: warning: Skipped pattern: why\n");
        let theirs = llvm_skips(&[3, 3, 9].map(warning).concat());
        let ours = llvm_skips(&[3, 9, 10].map(warning).concat());
        let (share, differences) = agreement(&ours, &theirs);
        assert_eq!(share, 50.0);
        assert_eq!(differences[0], "at B.td:3, LLVM skips 2 and isel 1");
    }

    #[test]
    fn rules_may_be_missing_extra_or_moved() {
        let rule = |src: &str| Rule {
            opcode: "G_ADD".into(),
            operands: 3,
            src: src.into(),
            dst: "x".into(),
        };
        let table = ["a", "b", "c", "d"].map(|src| format!("// {src}  =>  x\n")).concat();
        assert_eq!(compare_rules(&["c", "a", "b", "e"].map(rule), &table).0, [4, 1, 1, 1]);
    }
}
