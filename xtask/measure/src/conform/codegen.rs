//! Runs `llc` on a sample of LLVM's own CodeGen tests, and has `isel` predict each block.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Args;
use crate::backends::Backend;
use crate::process;
use crate::table::{Table, thousands};
use crate::tools::Tools;

/// A longer test takes minutes under gdb, and would outweigh the others.
const MOST_BYTES: usize = 20_000;

fn files(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path();
        if path.is_dir() {
            files(&path, found)?;
        } else if path.extension().is_some_and(|it| it == "ll") {
            found.push(path);
        }
    }
    Ok(())
}

/// The subtarget of a test's first run of `llc`, if that names a triple and uses SelectionDAG.
fn flags(text: &str) -> Option<Vec<String>> {
    let joined = text.replace("\\\n", " ");
    let run = joined
        .lines()
        .find_map(|line| line.split_once("RUN:")?.1.trim_start().strip_prefix("llc"))?;
    let words = run
        .split_whitespace()
        .map(|it| format!("-{}", it.trim_start_matches('-').replace(['"', '\''], "")));
    let flags: Vec<_> = words
        .filter(|it| ["-mtriple=", "-mcpu=", "-mattr="].iter().any(|flag| it.starts_with(flag)))
        .collect();
    let is_other = ["-O0", "global-isel", "fast-isel"].iter().any(|it| run.contains(it));
    (!is_other && flags.iter().any(|it| it.starts_with("-mtriple"))).then_some(flags)
}

/// The blocks of one test, as `select` gives them. None if `llc` refuses it.
fn blocks(test: &Path, flags: &[String], tools: &Tools) -> Result<Vec<Value>> {
    let mut llc = tools.llvm("llc")?;
    if !process::output(llc.args(flags).arg(test).args(["-o", "/dev/null"]))?.status.success() {
        return Ok(Vec::new());
    }
    let mut isel = tools.isel("select");
    isel.arg(tools.checkout())
        .args(["--format", "json", "--"])
        .arg(llc.get_program())
        .args(llc.get_args());
    let mut report: Value =
        serde_json::from_slice(&process::output(&mut isel)?.stdout).unwrap_or_default();
    Ok(report
        .get_mut("blocks")
        .and_then(Value::as_array_mut)
        .map(std::mem::take)
        .unwrap_or_default())
}

#[derive(Debug, PartialEq)]
enum Verdict {
    Equal,
    Open,
    False,
}

fn decisions(block: &Value) -> impl Iterator<Item = &Value> {
    block["decisions"].as_array().into_iter().flatten()
}

fn judge(block: &Value) -> Verdict {
    let is_sure = |it: &Value| {
        it["decided"] == true && it["custom"] != true && it["unknown_operands"].is_null()
    };
    match decisions(block).all(is_sure) {
        false => Verdict::Open,
        true if block["compiler"]["agrees"] == true => Verdict::Equal,
        true => Verdict::False,
    }
}

pub fn score(
    folder: &Path,
    backends: &[Backend<'_>],
    tools: &Tools,
    args: &Args,
) -> Result<Vec<String>> {
    let mut table =
        Table::new("CodeGen tests", &["folder", "tests", "blocks", "equal", "open", "false"]);
    let (mut total, mut causes, mut shortfalls) =
        ([0; 3], BTreeMap::<String, usize>::new(), Vec::new());
    let mut folders: Vec<_> =
        folder.read_dir().context("cannot read --codegen")?.flatten().map(|it| it.path()).collect();
    folders.sort();
    for folder in folders {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if !backends.iter().any(|it| it.folder().eq_ignore_ascii_case(&name)) {
            continue;
        }
        eprintln!("compiling tests of {name}");
        let mut tests = Vec::new();
        files(&folder, &mut tests)?;
        tests.sort();
        let usable = |path: PathBuf| {
            let text = std::fs::read_to_string(&path).ok().filter(|it| it.len() <= MOST_BYTES)?;
            Some((path, flags(&text)?))
        };
        let tests: Vec<_> = tests.into_iter().filter_map(usable).collect();
        let (mut counts, mut used) = ([0; 3], 0);
        for (test, flags) in tests.iter().step_by(tests.len().div_ceil(args.sample.get()).max(1)) {
            let blocks = blocks(test, flags, tools)?;
            used += usize::from(!blocks.is_empty());
            for block in &blocks {
                let verdict = judge(block);
                table.notes.extend(
                    (verdict == Verdict::False)
                        .then(|| format!("False: {} in {}", block["name"], test.display())),
                );
                let cause = decisions(block)
                    .flat_map(|it| it["causes"].as_array())
                    .flatten()
                    .find(|it| it["place"].is_string());
                cause.into_iter().for_each(|it| {
                    *causes
                        .entry(format!("{}: {}", it["place"], it["reason"]).replace('"', ""))
                        .or_default() += 1
                });
                counts[verdict as usize] += 1;
            }
        }
        let blocks: usize = counts.iter().sum();
        shortfalls.extend(
            (counts[0] * 10 < blocks * 7).then(|| format!("{name} needs 70% of its blocks equal")),
        );
        table
            .row([name].into_iter().chain([used, blocks].into_iter().chain(counts).map(thousands)));
        total = [0, 1, 2].map(|at| total[at] + counts[at]);
    }
    let blocks: usize = total.iter().sum();
    ensure!(blocks > 0, "no test in {} gave a block", folder.display());
    table.row(
        ["all".into(), String::new()]
            .into_iter()
            .chain([blocks].into_iter().chain(total).map(thousands)),
    );
    table.notes.extend(causes.iter().map(|(cause, count)| format!("{count} open: {cause}")));
    table.print();
    let is_short = total[0] * 100 < blocks * 95 || total[2] * 500 > blocks;
    shortfalls.extend(
        is_short.then(|| "the CodeGen tests need 95% equal, and at most 0.2% false".into()),
    );
    Ok(shortfalls)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_decided_block_is_false_unless_the_compiler_is_seen_to_agree() {
        let block =
            |decided, compiler| json!({"decisions": [{"decided": decided}], "compiler": compiler});
        assert_eq!(judge(&block(true, json!({"agrees": true}))), Verdict::Equal);
        assert_eq!(judge(&block(true, json!({"agrees": false}))), Verdict::False);
        assert_eq!(judge(&block(true, Value::Null)), Verdict::False);
        assert_eq!(judge(&block(false, json!({"agrees": true}))), Verdict::Open);
    }

    #[test]
    fn the_first_run_gives_the_subtarget() {
        let text = "; RUN: llc < %s --mtriple=riscv32 \\\n; RUN:   -mattr='+m' | FileCheck %s\n; RUN: llc -mtriple=riscv64\n";
        assert_eq!(flags(text).unwrap(), ["-mtriple=riscv32", "-mattr=+m"]);
        assert_eq!(flags("; RUN: llc -O0 -mtriple=riscv32"), None);
    }
}
