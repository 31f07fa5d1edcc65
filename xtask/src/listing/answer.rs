//! The three answers that come with an exercise: its starter, a solution and a wrong one.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use isel::{MemorySources, Workspace};
use isel_judge::judge;

use super::Listing;
use super::manifest::Exercise;
use crate::book::excerpt::without_anchors;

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

/// Sees that the starter and the wrong answer fail as intended, and that the solution passes.
pub fn check(listing: &Listing, exercise: &Exercise) -> Result<()> {
    ensure!(!exercise.hints.is_empty(), "an exercise needs a hint");
    let faults = |variant: Option<&str>| -> Result<String> {
        let mut files = starter(listing)?;
        if let Some(variant) = variant {
            let changed = changes(listing, variant)?;
            ensure!(
                !changed.is_empty(),
                "the exercise has no file such as {}{variant}td",
                listing.name()
            );
            files.extend(changed);
        }
        let sources =
            files.into_iter().fold(MemorySources::new(), |all, (name, text)| all.with(name, text));
        let results =
            judge(&Workspace::new(sources), &listing.main()?, &exercise.check).into_iter();
        Ok(results
            .filter_map(|result| Some(format!("{}: {}\n", result.goal, result.fault?)))
            .collect())
    };

    let said = faults(Some(SOLUTION))?;
    ensure!(said.is_empty(), "the solution does not pass\n{said}");
    for (answer, variant, reason) in [
        ("starter", None, &exercise.starter_fails),
        ("wrong answer", Some(WRONG), &exercise.wrong_fails),
    ] {
        let said = faults(variant)?;
        ensure!(!said.is_empty(), "the {answer} passes");
        if reason.is_empty() || !said.contains(reason) {
            bail!("the {answer} fails, but not with `{reason}`\n{said}");
        }
    }
    Ok(())
}
