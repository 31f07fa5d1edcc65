//! What judges an exercise, and the answers that test it: its starter, a solution, a wrong one,
//! and the mutants of the solution.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result, bail, ensure};
use isel::patterns::{Backend, Kind};
use isel::tablegen::Record;
use isel::workspace::TdFile;
use isel_judge::{Files, Rubric, is_answer_file};

use super::manifest::Exercise;
use super::mutants::Mistake;
use super::{Listing, mutants};
use crate::book::excerpt::without_anchors;
use crate::live::is_input;

/// What the file names of the other two answers have before their extension.
pub const SOLUTION: &str = ".solution.";
pub const WRONG: &str = ".wrong.";

/// The files that the reader starts with: the listing's own, and those of included folders that it
/// has a use for. They have no anchors.
pub fn starter(listing: &Listing) -> Result<BTreeMap<String, String>> {
    let (mut files, own) = (listing.inputs()?, listing.own_files());
    let named = listing.manifest.run.values().flat_map(|line| line.split(' ')).map(str::to_owned);
    let reached = listing.with_includes(named.chain(listing.roots()).collect());
    let uses_shared = reached.keys().any(|name| files.contains_key(name) && !own.contains(name));
    files.retain(|name, _| match name.rsplit_once('.') {
        _ if name.contains(SOLUTION) || name.contains(WRONG) => false,
        _ if own.contains(name) || reached.contains_key(name) => true,
        Some((_, "td")) => false,
        Some((stem, "meanings")) => reached.contains_key(&format!("{stem}.td")),
        _ => uses_shared,
    });
    Ok(files.into_iter().map(|(name, text)| (name, without_anchors(&text))).collect())
}

/// The files that an answer changes, under the names that they replace.
pub fn changes(listing: &Listing, variant: &str) -> Result<BTreeMap<String, String>> {
    let names = listing.own_files().into_iter().filter(|name| name.contains(variant));
    names.map(|name| Ok((name.replace(variant, "."), listing.read(&name)?))).collect()
}

/// What judges the listing, if it is an exercise. Only its own TableGen and C++ are the reader's.
pub fn rubric(listing: &Listing) -> Result<Option<Rubric>> {
    let Some(exercise) = &listing.manifest.exercise else { return Ok(None) };
    let (mut files, own) = (starter(listing)?, listing.own_files());
    files.retain(|name, _| is_input(name) && !(own.contains(name) && is_answer_file(name)));
    let stated = listing.inputs()?.into_iter().filter(|(name, _)| name.ends_with(".meanings"));
    Ok(Some(Rubric {
        checks: exercise.check.clone(),
        files,
        shared_meanings: stated.map(|(_, text)| text + "\n").collect(),
        meanings: exercise.meanings.clone(),
    }))
}

/// A word that changes when the judging does. A tick from another edition is judged again.
pub fn edition(rubric: &Rubric) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), serde_json::to_string(rubric)?).hash(&mut hasher);
    Ok(format!("{:016x}", hasher.finish()))
}

/// Sees that the starter and the wrong answer fail as intended, that the solution passes, and that
/// its mutants do not.
pub fn check(listing: &Listing, exercise: &Exercise) -> Result<()> {
    ensure!(!exercise.hints.is_empty(), "an exercise needs a hint");
    let (rubric, main) = (rubric(listing)?.context("it is no exercise")?, listing.main()?);
    let starter = starter(listing)?;
    let with = |variant: &str| -> Result<Files> {
        let (changed, name) = (changes(listing, variant)?, listing.name());
        ensure!(!changed.is_empty(), "the exercise has no file such as {name}{variant}td");
        Ok(starter.clone().into_iter().chain(changed).collect())
    };
    let faults = |files: &Files| -> String {
        let results = rubric.judge(&main, files).results.into_iter();
        results.filter_map(|it| Some(format!("{}: {}\n", it.goal, it.fault?))).collect()
    };

    let solution = with(SOLUTION)?;
    let said = faults(&solution);
    ensure!(said.is_empty(), "the solution does not pass\n{said}");
    for (answer, files, reason) in [
        ("starter", &starter, &exercise.starter_fails),
        ("wrong answer", &with(WRONG)?, &exercise.wrong_fails),
    ] {
        let said = faults(files);
        ensure!(!said.is_empty(), "the {answer} passes");
        if reason.is_empty() || !said.contains(reason) {
            bail!("the {answer} fails, but not with `{reason}`\n{said}");
        }
    }

    let survivors = survivors(&rubric, &main, &starter, &solution);
    let listed = |name: &&String| exercise.equivalent.get(*name).is_some_and(|why| !why.is_empty());
    let unlisted: Vec<_> = survivors.iter().filter(|it| !listed(it)).map(String::as_str).collect();
    ensure!(
        unlisted.is_empty(),
        "these mutants of the solution pass; add a check that fails each, or say in \
         [exercise.equivalent] why it is right\n{}",
        unlisted.join("\n")
    );
    match exercise.equivalent.keys().find(|name| !survivors.contains(*name)) {
        Some(name) => bail!("[exercise.equivalent] lists `{name}`, which is no mutant that passes"),
        None => Ok(()),
    }
}

/// The names of the mutants that pass, but for those that the records show to be the same.
fn survivors(rubric: &Rubric, main: &str, starter: &Files, solution: &Files) -> BTreeSet<String> {
    let backend = isel_judge::workspace(solution).patterns(&TdFile::new(main)).value;
    let mut survivors = BTreeSet::new();
    for (file, text) in solution {
        for mutant in mutants::of(starter.get(file).map_or("", String::as_str), text) {
            if let (Mistake::Swap(operator, 0), Some(backend)) = (&mutant.mistake, &backend)
                && commutes(backend.get(), operator)
            {
                continue;
            }
            let mut files = solution.clone();
            files.insert(file.clone(), mutant.text);
            if rubric.first_fault(main, &files).is_none() {
                survivors.insert(mutant.name);
            }
        }
    }
    survivors
}

/// Whether a node is declared `SDNPCommutative`, or a fragment or an instruction is just that node.
fn commutes(backend: &Backend<'_>, operator: &str) -> bool {
    let Some(record) = backend.records().def(operator) else { return false };
    let is_marked = |it: Record<'_>| it.defs("Properties").any(|it| it.name() == "SDNPCommutative");
    let own = backend.original_patterns().filter(|it| it.record() == record).map(|it| it.source());
    let trees: Vec<_> = own.chain(backend.fragment(record)).collect();
    let is_plain = |tree: &isel::patterns::Node<'_>| {
        let are_registers =
            tree.children().all(|it| matches!(it.kind(), Kind::RegisterClass(_) | Kind::Any));
        let has_code = tree.predicates().any(|it| it.fragment().has_code("PredicateCode"));
        tree.record().is_some_and(is_marked) && are_registers && !has_code
    };
    is_marked(record) || !trees.is_empty() && trees.iter().all(is_plain)
}

#[cfg(test)]
mod tests;
