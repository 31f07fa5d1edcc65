//! Toy's tests. A program must print on Toy what it prints on this machine, and `isel` must predict each
//! of its blocks as Toy's `llc` selects it. The book's C++ must compile, and what the book shows of Toy's
//! output must be what Toy gives.

use std::path::{Path, PathBuf};
use std::process::Command;

use anstream::{eprintln, println};
use anyhow::{Context, Result, ensure};
use clap::Parser;
use rayon::prelude::*;
use regex_lite::Regex;
use serde_json::Value;

use super::compile::{self, Settings, Unit};
use super::{Action, Backend, generate, listings, output, printed, project};
use crate::listing::answer;
use crate::listing::manifest::Recording;
use crate::project::Project;
use crate::report::{Problem, Tally};
use crate::stored::Mode;
use crate::{cargo, files};

const GENERATED: usize = 10;
const LEVELS: [u8; 2] = [0, 2];

struct Trial<'t> {
    backend: &'t Backend,
    library: Unit,
    isel: PathBuf,
}

impl Trial<'_> {
    /// Gives how many blocks `isel` has predicted.
    fn of(&self, source: &Path, level: u8) -> Result<usize> {
        let unit = Unit::new(self.backend, source, &Settings { level, mattr: None }, &[])?;
        unit.prints(self.backend, &self.library, &compile::natively(source)?)?;
        self.predict(&unit)
    }

    /// What a recording should hold. It stays as it is if it differs only by addresses and clang's version.
    fn record(&self, folder: &Path, file: &str, command: &str) -> Result<String> {
        let action =
            Action::try_parse_from(shlex::split(command).context("its quotes do not match")?)?;
        let (fresh, stored) = (
            printed(self.backend, &action, folder, Some(&self.isel))?,
            files::read(&folder.join(file))?,
        );
        let unstable = Regex::new(r"0x[0-9a-f]{12}\b|\.ident.*").expect("it is valid");
        Ok(if unstable.replace_all(&fresh, "") == unstable.replace_all(&stored, "") {
            stored
        } else {
            fresh
        })
    }

    /// Checks the listings and recordings whose paths hold `filter`. Gives the problem of each, if it has one.
    fn book(&self, filter: &str, mode: Mode) -> Result<Vec<Option<Problem>>> {
        let book = Project::load()?;
        let expect = |path: &str, fresh: Result<String>| match fresh {
            Ok(fresh) => mode.expect(&book.root, path, Some(&fresh)).err(),
            Err(error) => Some(Problem::new(path, error)),
        };
        let recordings = book.listings.values().flat_map(|listing| {
            listing.manifest.recorded.iter().filter_map(move |(file, recording)| {
                let Recording::Own { by, .. } = recording else { return None };
                let command =
                    by.strip_prefix("cargo xtask ").filter(|it| it.starts_with("toy "))?;
                listing.path(file).contains(filter).then_some((listing, file, command))
            })
        });
        let recordings: Vec<_> = recordings.collect();
        let mut problems: Vec<_> = (recordings.par_iter())
            .map(|(listing, file, command)| {
                expect(&listing.path(file), self.record(&listing.folder, file, command))
            })
            .collect();

        let mut sources = files::below(&book.root.join("listings"));
        sources.retain(|it| it.ends_with(".cpp") && format!("listings/{it}").contains(filter));
        if !sources.is_empty() {
            let compiler = listings::Compiler::new(self.backend)?;
            let paths = sources.par_iter().map(|it| format!("listings/{it}"));
            problems.par_extend(paths.map(|it| {
                compiler.check(&book.root.join(&it)).err().map(|error| Problem::new(it, error))
            }));
        }
        for listing in book.listings.values().filter(|it| it.path("").contains(filter)) {
            if let Some(exercise) = listing.manifest.exercise.as_ref().filter(|it| it.llc.is_some())
            {
                let fault = answer::check(listing, exercise).err();
                problems.push(fault.map(|error| Problem::new(listing.path("listing.toml"), error)));
            }
        }
        let counts = format!("{}/counts.txt", project::FOLDER);
        problems.extend(
            counts
                .contains(filter)
                .then(|| expect(&counts, project::counts(self.backend, &book.root))),
        );
        Ok(problems)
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

pub fn run(backend: &Backend, filter: Option<&str>, seed: u32, mode: Mode) -> Result<bool> {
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
    for problem in trial.book(filter.unwrap_or_default(), mode)? {
        tally.count(problem.is_none());
        problem.inspect(|it| it.print(&[]));
    }
    ensure!(tally.passed + tally.failed > 0, "nothing matches the filter");
    println!("isel predicted {blocks} blocks as llc selected them.");
    tally.print();
    Ok(tally.failed == 0)
}
