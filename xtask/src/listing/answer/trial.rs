//! Puts the mutants of a solution to the judge.
//!
//! That the judge passes a mutant is no evidence that it is right. Either the records show that it
//! only turns a commutative node round, or the manifest must say why it is right.

use std::collections::{BTreeMap, BTreeSet};

use anstream::println;
use anyhow::{Result, bail, ensure};
use isel::patterns::{Backend, Kind, Node};
use isel::tablegen::Record;
use isel::workspace::TdFile;

use super::{Judge, SOLUTION, changes, starter, whole};
use crate::listing::Listing;
use crate::listing::mutants::{self, Mistake};
use crate::project::Project;

/// What became of the mutants of one solution.
#[derive(Default)]
pub struct Trial {
    /// Those that do not load, which tests the judge very little.
    unloadable: usize,
    /// Those that load, and fail a later check.
    failed: usize,
    /// Those that pass, and only swap the operands of a commutative node.
    commuted: usize,
    /// The names of the others that pass.
    survivors: BTreeSet<String>,
}

pub fn run(listing: &Listing) -> Result<Trial> {
    let (judge, main) = (Judge::of(listing)?, listing.main()?);
    let (starter, solution) = (starter(listing)?, whole(listing, SOLUTION)?);
    let backend = isel_judge::workspace(&solution).patterns(&TdFile::new(&main)).value;
    let mut trial = Trial::default();
    for (file, text) in changes(listing, SOLUTION)? {
        let mut mutants = mutants::of(starter.get(&file).map_or("", String::as_str), &text);
        // A solution may only delete, or add nothing that can be mistaken.
        if mutants.is_empty() {
            mutants = mutants::of("", &text);
        }
        // A statement of Rust is a whole function, of which the solution may have changed one line.
        if file.ends_with(".rs") {
            let given = starter.get(&file).map_or("", String::as_str);
            let is_kept = |line: &str, text: &str| text.lines().any(|it| it == line);
            let old = text.lines().filter(|line| is_kept(line, given));
            mutants.retain(|it| old.clone().all(|line| is_kept(line, &it.text)));
        }
        for mutant in mutants {
            let mut files = solution.clone();
            files.insert(file.clone(), mutant.text);
            match (judge.first_fault(&files)?, &mutant.mistake, &backend) {
                (Some(0), ..) => trial.unloadable += 1,
                (Some(_), ..) => trial.failed += 1,
                (None, Mistake::Swap(operator, 0), Some(backend))
                    if commutes(backend.get(), operator) =>
                {
                    trial.commuted += 1;
                }
                (None, ..) => drop(trial.survivors.insert(mutant.name)),
            }
        }
    }
    Ok(trial)
}

impl Trial {
    /// Sees that some mutant fails, and that `equivalent` gives a reason for just the survivors.
    pub fn check(&self, equivalent: &BTreeMap<String, String>) -> Result<()> {
        let has_reason = |name: &str| equivalent.get(name).is_some_and(|why| !why.is_empty());
        let mut unlisted: Vec<_> = self.survivors.iter().map(String::as_str).collect();
        unlisted.retain(|name| !has_reason(name));
        ensure!(
            unlisted.is_empty(),
            "these mutants of the solution pass; add a check that fails each, or say in \
             [exercise.equivalent] why it is right\n{}",
            unlisted.join("\n")
        );
        if let Some(name) = equivalent.keys().find(|name| !self.survivors.contains(*name)) {
            bail!("[exercise.equivalent] lists `{name}`, which is no mutant that passes");
        }
        ensure!(self.unloadable + self.failed > 0, "no mutant of the solution fails");
        Ok(())
    }
}

/// `count --mutants`.
pub fn print_counts(project: &Project) -> Result<()> {
    const HEADS: [&str; 5] = ["mutants", "do not load", "fail a check", "commuted", "other passes"];
    let row = |name: &str, cells: [String; 5]| {
        println!("{name:36}{}", cells.map(|cell| format!("{cell:>14}")).concat());
    };
    row("", HEADS.map(str::to_owned));
    let mut total = [0; HEADS.len()];
    for listing in project.listings.values().filter(|it| it.manifest.exercise.is_some()) {
        let Trial { unloadable, failed, commuted, survivors } = run(listing)?;
        let all = unloadable + failed + commuted + survivors.len();
        let counts = [all, unloadable, failed, commuted, survivors.len()];
        total.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        row(&listing.id, counts.map(|count| count.to_string()));
    }
    row("total", total.map(|count| count.to_string()));
    Ok(())
}

/// Whether a node is declared `SDNPCommutative`, or a fragment or an instruction is just that node.
fn commutes(backend: &Backend<'_>, operator: &str) -> bool {
    let Some(record) = backend.records().def(operator) else { return false };
    let is_marked = |it: Record<'_>| it.defs("Properties").any(|it| it.name() == "SDNPCommutative");
    let own = backend.original_patterns().filter(|it| it.record() == record).map(|it| it.source());
    let trees: Vec<_> = own.chain(backend.fragment(record)).collect();
    let is_plain = |tree: &Node<'_>| {
        let are_registers =
            tree.children().all(|it| matches!(it.kind(), Kind::RegisterClass(_) | Kind::Any));
        let has_code = tree.predicates().any(|it| it.fragment().has_code("PredicateCode"));
        tree.record().is_some_and(is_marked) && are_registers && !has_code
    };
    is_marked(record) || !trees.is_empty() && trees.iter().all(is_plain)
}
