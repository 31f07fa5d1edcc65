//! What judges an exercise, and the answers that test it: its starter, a solution, a wrong one,
//! and the mutants of the solution.

mod judge;
pub mod trial;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Result, bail, ensure};
use isel_judge::{Files, Rubric, is_answer_file};

use super::Listing;
use super::manifest::Exercise;
use crate::book::excerpt::without_anchors;
use crate::live::is_input;
pub use judge::Judge;

/// What the file names of the other two answers have before their extension.
pub const SOLUTION: &str = ".solution.";
pub const WRONG: &str = ".wrong.";

/// The files that the reader starts with: the listing's own, and those of included folders that it
/// has a use for. They have no anchors.
pub fn starter(listing: &Listing) -> Result<BTreeMap<String, String>> {
    let (mut files, own) = (listing.inputs()?, listing.own_files());
    let named = listing.manifest.run.values().flat_map(|line| line.split(' ')).map(str::to_owned);
    let munch = listing.manifest.exercise.iter().flat_map(|it| &it.munch);
    let named = named.chain(munch.map(|it| it.program.clone()));
    let reached = listing.with_includes(named.chain(listing.roots()).collect());
    let uses_shared = reached.keys().any(|name| files.contains_key(name) && !own.contains(name));
    files.retain(|name, _| match name.rsplit_once('.') {
        _ if name.contains(SOLUTION) || name.contains(WRONG) => false,
        _ if own.contains(name) || reached.contains_key(name) => true,
        Some((_, "td" | "rs")) => false,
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

/// All the files of an answer.
fn whole(listing: &Listing, variant: &str) -> Result<Files> {
    let (changed, name) = (changes(listing, variant)?, listing.name());
    ensure!(!changed.is_empty(), "the exercise has no file such as {name}{variant}td");
    Ok(starter(listing)?.into_iter().chain(changed).collect())
}

/// What judges the listing, if it is an exercise for `isel`. Only its own TableGen and C++ are the reader's.
pub fn rubric(listing: &Listing) -> Result<Option<Rubric>> {
    let exercise = listing.manifest.exercise.as_ref().filter(|it| !it.check.is_empty());
    let Some(exercise) = exercise else { return Ok(None) };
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
    let (judge, starter) = (Judge::of(listing)?, starter(listing)?);
    let faults = |files: &Files| -> Result<String> {
        let results = judge.verdict(files)?.results.into_iter();
        Ok(results.filter_map(|it| Some(format!("{}: {}\n", it.goal, it.fault?))).collect())
    };

    let solution = whole(listing, SOLUTION)?;
    let said = faults(&solution)?;
    ensure!(said.is_empty(), "the solution does not pass\n{said}");
    for (answer, files, reason) in [
        ("starter", &starter, &exercise.starter_fails),
        ("wrong answer", &whole(listing, WRONG)?, &exercise.wrong_fails),
    ] {
        let said = faults(files)?;
        ensure!(!said.is_empty(), "the {answer} passes");
        if reason.is_empty() || !said.contains(reason) {
            bail!("the {answer} fails, but not with `{reason}`\n{said}");
        }
    }

    trial::run(listing)?.check(&exercise.equivalent)
}

#[cfg(test)]
mod tests;
