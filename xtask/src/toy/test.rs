//! Toy's tests. A program must print on Toy what it prints on this machine, and `isel` must predict each
//! of its blocks as Toy's `llc` selects it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anstream::{eprintln, println};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::Value;

use super::compile::{self, DIALECT, Unit};
use super::{Backend, generate, output};
use crate::report::{Problem, Tally};
use crate::{cargo, files};

const GENERATED: usize = 10;
const LEVELS: [u8; 2] = [0, 2];
/// A wrong branch can keep a program going for ever.
const SECONDS: &str = "20";

struct Trial<'t> {
    backend: &'t Backend,
    library: Unit,
    isel: PathBuf,
}

impl Trial<'_> {
    /// Gives how many blocks `isel` has predicted.
    fn of(&self, source: &Path, level: u8) -> Result<usize> {
        let unit = Unit::new(self.backend, source, level, &[])?;
        let qemu = unit.link(self.backend, &self.library)?;
        let printed = output(
            Command::new("timeout").arg(SECONDS).arg(qemu.get_program()).args(qemu.get_args()),
        )?;
        let wanted = natively(source)?;
        let diff = similar::TextDiff::from_lines(&wanted, &printed);
        ensure!(
            printed == wanted,
            "it prints otherwise on Toy\n{}",
            diff.unified_diff().header("this machine", "Toy")
        );
        self.predict(&unit)
    }

    fn predict(&self, unit: &Unit) -> Result<usize> {
        let (backend, llc) = (self.backend, unit.llc(self.backend));
        let mut isel = Command::new(&self.isel);
        isel.args(["select", "--format", "json"]).arg(backend.source.join("Toy.td"));
        isel.arg("-I").arg(&backend.listings).arg("-I").arg(backend.llvm.join("include"));
        // At -O0, LLVM would otherwise try FastISel, of which Toy has none.
        isel.arg("--").arg(llc.get_program()).args(llc.get_args()).args([
            "-fast-isel=false",
            "-o",
            "/dev/null",
        ]);
        let report: Value = serde_json::from_str(&output(&mut isel)?)?;
        let blocks =
            report["blocks"].as_array().filter(|it| !it.is_empty()).context("isel saw no block")?;
        for block in blocks {
            let mut decisions = block["decisions"].as_array().into_iter().flatten();
            let open =
                decisions.find(|it| it["decided"] != true || !it["unknown_operands"].is_null());
            ensure!(
                open.is_none(),
                "isel leaves a node of {} undecided\n{:#}",
                block["name"],
                open.unwrap_or(&Value::Null)
            );
            let [ours, theirs] =
                [block, &block["compiler"]].map(|it| it["selected"].as_str().unwrap_or_default());
            ensure!(
                block["compiler"]["agrees"] == true,
                "isel and llc differ on {}\nisel:\n{ours}\nllc:\n{theirs}",
                block["name"]
            );
        }
        Ok(blocks.len())
    }
}

fn natively(source: &Path) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("program");
    output(compile::clang()?.args(DIALECT).arg(source).arg("-o").arg(&program))?;
    output(&mut Command::new(program))
}

pub fn run(backend: &Backend, filter: Option<&str>, seed: u32) -> Result<bool> {
    let written = backend.source.join("programs");
    let mut sources: Vec<_> = files::below(&written).iter().map(|it| written.join(it)).collect();
    for seed in (u64::from(seed)..).take(GENERATED) {
        let path = backend.out.join(format!("generated-{seed}.c"));
        files::write(&path, generate::program(seed))?;
        sources.push(path);
    }
    let is_wanted = |path: &PathBuf| {
        path.file_name().is_some_and(|it| it.to_string_lossy().contains(filter.unwrap_or_default()))
    };
    sources.retain(is_wanted);
    ensure!(!sources.is_empty(), "nothing matches the filter");

    let trial = Trial { backend, library: compile::library(backend)?, isel: cargo::build_isel()? };
    eprintln!("Running {} programs at -O0 and -O2.", sources.len());
    let cases: Vec<_> = sources.iter().flat_map(|it| LEVELS.map(|level| (it, level))).collect();
    let results: Vec<_> =
        cases.par_iter().map(|(source, level)| trial.of(source, *level)).collect();
    let (mut tally, mut blocks) = (Tally::default(), 0);
    for ((source, level), result) in cases.iter().zip(results) {
        tally.count(result.is_ok());
        match result {
            Ok(count) => blocks += count,
            Err(error) => {
                Problem::new(format!("{} at -O{level}", source.display()), error).print(&[])
            }
        }
    }
    println!("isel predicted {blocks} blocks as llc selected them.");
    tally.print();
    Ok(tally.failed == 0)
}
