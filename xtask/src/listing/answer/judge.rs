//! Who judges an exercise. Most need only `isel`, and so are judged in the page too. The others need
//! a compiler, and so a terminal.

use anyhow::{Context, Result};
use isel_judge::{Files, Rubric, Verdict};

use super::rubric;
use crate::book::excerpt::without_anchors;
use crate::listing::Listing;
use crate::{munch, toy};

pub struct Judge<'l> {
    listing: &'l Listing,
    by: By<'l>,
}

enum By<'l> {
    Isel(Rubric),
    Llc(&'l toy::exercise::Checks),
    Munch(&'l munch::exercise::Checks),
}

impl<'l> Judge<'l> {
    pub fn of(listing: &'l Listing) -> Result<Self> {
        let exercise = listing.manifest.exercise.as_ref().context("it has no [exercise]")?;
        let by = match (&exercise.llc, &exercise.munch) {
            (Some(checks), _) => By::Llc(checks),
            (_, Some(checks)) => By::Munch(checks),
            _ => By::Isel(rubric(listing)?.context("it has no check")?),
        };
        Ok(Self { listing, by })
    }

    /// What it needs that a page does not have, as the end of a sentence.
    pub fn needs(&self) -> Option<&'static str> {
        match self.by {
            By::Isel(_) => None,
            By::Llc(_) => Some("Toy's `llc`"),
            By::Munch(_) => Some("`rustc`"),
        }
    }

    /// What each check asks for, in a few words.
    pub fn goals(&self) -> Vec<String> {
        match &self.by {
            By::Isel(rubric) => rubric.goals(),
            By::Llc(checks) => checks.goals(),
            By::Munch(checks) => checks.goals(),
        }
    }

    /// Whether the file judges the answer, and so is not the reader's to edit.
    pub fn owns(&self, file: &str) -> bool {
        match &self.by {
            By::Isel(rubric) => rubric.files.contains_key(file),
            By::Llc(checks) => file == checks.program,
            By::Munch(_) => !file.ends_with(".rs"),
        }
    }

    /// It is an error, and no verdict, if a tool that it needs is missing.
    pub fn verdict(&self, files: &Files) -> Result<Verdict> {
        match &self.by {
            By::Isel(rubric) => Ok(rubric.judge(&self.listing.main()?, files)),
            By::Llc(checks) => Ok(self.with_notes(checks.judge(self.listing, files)?, files)),
            By::Munch(checks) => Ok(self.with_notes(checks.judge(self.listing, files)?, files)),
        }
    }

    /// Tells of the reader's edits that did not count.
    fn with_notes(&self, mut verdict: Verdict, files: &Files) -> Verdict {
        for (name, text) in files.iter().filter(|(name, _)| self.owns(name)) {
            let own = self.listing.read(name).map(|it| without_anchors(&it)).unwrap_or_default();
            if !own.lines().eq(text.trim_start_matches('\u{feff}').lines()) {
                verdict.notes.push(format!(
                    "Your {name} is kept, but does not count: the exercise's own files judge the answer."
                ));
            }
        }
        verdict
    }

    /// The place of the first check that fails. The first of all is that the answer loads or builds.
    pub fn first_fault(&self, files: &Files) -> Result<Option<usize>> {
        let verdict = match &self.by {
            By::Isel(rubric) => rubric.judge_until_fault(&self.listing.main()?, files),
            _ => self.verdict(files)?,
        };
        Ok(verdict.results.iter().position(|it| it.fault.is_some()))
    }
}
