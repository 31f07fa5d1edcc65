//! Judges an exercise that extends the reader's selector: on Toy's recordings and on seeded blocks,
//! it must select as the reference does.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use isel_judge::{CheckResult, Files, Verdict};
use serde::Deserialize;

use super::program::Program;
use super::seeded::{self, Vocabulary};
use super::{Backend, Reference};
use crate::listing::Listing;
use crate::{files, project};

const SEEDED: u64 = 400;

/// `[exercise.munch]` in a manifest.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checks {
    /// The file that has `main`.
    pub program: String,
    /// Toy, with the patterns that need the extension.
    td: String,
    blocks: Vocabulary,
    /// The records, and the seeded blocks and the recordings as selected. All answers share them.
    #[serde(skip)]
    prepared: OnceLock<(String, [Reference; 2])>,
}

impl Checks {
    pub fn goals(&self) -> Vec<String> {
        let Self { program, td, .. } = self;
        vec![
            format!("{program} compiles"),
            format!(
                "with {td}, it selects the exercise's blocks, {SEEDED} of them seeded, as isel does"
            ),
            "it selects Toy's recordings as isel does".to_owned(),
        ]
    }

    fn prepare(&self, listing: &Listing) -> Result<&(String, [Reference; 2])> {
        if let Some(prepared) = self.prepared.get() {
            return Ok(prepared);
        }
        let listings = project::root()?.join("listings");
        let (toy, corpus) = (listings.join("shared/toy"), listings.join("corpus/dags/riscv32"));
        let backend = Backend { td: listing.folder.join(&self.td), toy };
        let dumps = files::below(&corpus).into_iter().filter(|it| it.ends_with(".dag"));
        let recordings = dumps.map(|it| files::read(&corpus.join(it))).collect::<Result<_>>()?;
        // The listing's own dumps hold the cases that chance would seldom make.
        let own = listing.own_files().into_iter().filter(|it| it.ends_with(".dag"));
        let own: String = own.map(|it| listing.read(&it)).collect::<Result<_>>()?;
        let seeded = Reference::new(&backend, own + &seeded::blocks(SEEDED, &self.blocks))?;
        let prepared = (backend.records()?, [seeded, Reference::new(&backend, recordings)?]);
        Ok(self.prepared.get_or_init(|| prepared))
    }

    /// No check is made after the first that fails.
    pub fn judge(&self, listing: &Listing, answer: &Files) -> Result<Verdict> {
        let (records, references) = self.prepare(listing)?;
        let folder = tempfile::tempdir()?;
        for (name, text) in answer.iter().filter(|(name, _)| name.ends_with(".rs")) {
            files::write(&folder.path().join(name), text)?;
        }
        let mut outcomes = Vec::new();
        match Program::compile(&folder.path().join(&self.program)) {
            Err(error) => outcomes.push(Err(error)),
            Ok(program) => {
                outcomes.push(Ok(()));
                for reference in references {
                    let selected = program.run(records, &reference.dump, &[]);
                    let selected = selected.context("your selector stops");
                    outcomes.push(selected.and_then(|it| reference.compare(&it)).map(drop));
                    if outcomes.iter().any(Result::is_err) {
                        break;
                    }
                }
            }
        }
        let results = self.goals().into_iter().zip(outcomes).map(|(goal, outcome)| CheckResult {
            goal,
            fault: outcome.err().map(|error| format!("{error:#}")),
        });
        Ok(Verdict { results: results.collect(), notes: Vec::new() })
    }
}
