//! The three answers that come with an exercise: its starter, a solution and a wrong one.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use isel::MemorySources;
use xtask_judge::judge;

use super::Listing;
use super::manifest::Exercise;

/// What the file names of the other two answers have before their extension.
pub const SOLUTION: &str = ".solution.";
pub const WRONG: &str = ".wrong.";

/// The files that the reader starts with, those of included folders among them.
pub fn starter(listing: &Listing) -> Result<BTreeMap<String, String>> {
    let mut files = listing.inputs()?;
    files.retain(|name, _| !name.contains(SOLUTION) && !name.contains(WRONG));
    Ok(files)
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
        let findings = judge(&sources, &listing.main()?, &exercise.check).into_iter();
        Ok(findings
            .filter_map(|finding| Some(format!("{}: {}\n", finding.goal, finding.fault?)))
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
