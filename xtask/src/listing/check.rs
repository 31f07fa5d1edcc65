//! Everything that must be true of one listing.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use isel::Status;

use super::command::Command;
use super::in_process::codes;
use super::manifest::Recording;
use super::oracle::Subject;
use super::recording::Cut;
use super::{Listing, answer};
use crate::files;
use crate::llvm::{Installed, VERSIONS};
use crate::report::Problem;
use crate::stored::Mode;

pub fn check(root: &Path, listing: &Listing, installed: &Installed, mode: Mode) -> Vec<Problem> {
    let mut checker = Checker {
        root,
        listing,
        installed,
        mode,
        problems: Vec::new(),
        diagnostics: String::new(),
        differing: BTreeSet::new(),
        skipped_isel: false,
    };
    if let Err(error) = checker.check_all() {
        checker.blame_manifest(error);
    }
    checker.problems
}

/// The file that holds what a version of LLVM says when it rejects the main file.
pub fn message_file(version: u32) -> String {
    format!("llvm-{version}.out")
}

struct Checker<'a> {
    root: &'a Path,
    listing: &'a Listing,
    installed: &'a Installed,
    mode: Mode,
    problems: Vec<Problem>,
    /// All that `isel` has said of the main file and in the runs.
    diagnostics: String,
    /// The versions of LLVM whose declared difference has been seen.
    differing: BTreeSet<u32>,
    /// Whether a run of `isel` was left out for want of LLVM's headers.
    skipped_isel: bool,
}

impl Checker<'_> {
    fn check_all(&mut self) -> Result<()> {
        let listing = self.listing;
        self.check_recordings()?;
        let main = listing.main().ok();
        for file in listing.roots() {
            self.check_file(&file, main.as_ref() == Some(&file))?;
        }
        for name in listing.manifest.run.keys() {
            if let Err(error) = self.check_run(name) {
                self.blame_manifest(error.context(format!("run `{name}`")));
            }
        }
        self.check_codes();
        self.check_differences_are_real();
        self.check_for_leftovers();
        // `cargo xtask toy test` tries those that need Toy's llc.
        let exercise = listing.manifest.exercise.as_ref().filter(|it| it.llc.is_none());
        exercise.map_or(Ok(()), |exercise| answer::check(listing, exercise))
    }

    fn blame_manifest(&mut self, message: impl std::fmt::Display) {
        self.problems.push(Problem::new(self.listing.path("listing.toml"), message));
    }

    fn expect(&mut self, file: &str, fresh: Option<&str>) {
        self.problems.extend(self.mode.expect(self.root, &self.listing.path(file), fresh).err());
    }

    fn check_recordings(&mut self) -> Result<()> {
        for (file, recording) in &self.listing.manifest.recorded {
            match recording {
                Recording::Corpus(cut) => self.expect(file, Some(&Cut::new(cut).text(self.root)?)),
                Recording::Own { from, .. } => {
                    drop((self.listing.read(file)?, self.listing.read(from)?))
                }
            }
        }
        Ok(())
    }

    fn check_file(&mut self, file: &str, is_main: bool) -> Result<()> {
        let listing = self.listing;
        let subject = Subject::new(listing, file);
        let ours = subject.ask_isel();
        // The judge says how an exercise's starter and wrong answer must fail.
        let is_judged =
            listing.manifest.exercise.is_some() && (is_main || file.contains(answer::WRONG));
        if is_main && !is_judged {
            self.diagnostics += &ours.err;
        } else if ours.status != Status::Done && !is_judged {
            let message = format!("only the main file may fail\n{}", ours.err);
            self.problems.push(Problem::new(listing.path(file), message));
        }

        for version in VERSIONS {
            let Some(llvm) = self.installed.get(version) else { continue };
            let theirs = subject.ask_llvm(llvm, version)?;
            if is_main {
                self.expect(&message_file(version), (!theirs.accepted).then_some(&theirs.err));
            }
            match subject.disagreement(&ours, &theirs, version) {
                Some(_) if listing.difference(version).is_some() => {
                    self.differing.insert(version);
                }
                disagreement => self.problems.extend(disagreement),
            }
        }
        Ok(())
    }

    fn check_run(&mut self, name: &str) -> Result<()> {
        let command = Command::named(self.listing, name)?;
        let Some(answer) = command.run(self.installed)? else {
            self.skipped_isel |= command.program == "isel";
            return Ok(());
        };
        // A terminal shows isel's diagnostics first, since its results are buffered.
        let printed = format!("{}{}", answer.err, answer.out);
        if command.program == "isel" {
            self.diagnostics += &answer.err;
            // That two tables differ is an answer, although its exit status is 1.
            let has_failed =
                !answer.accepted && !command.arguments.trim_start().starts_with("diff ");
            if has_failed && self.listing.manifest.fails.is_empty() && answer.err.is_empty() {
                self.blame_manifest(format!(
                    "run `{name}` fails, and there is no `fails`\n{printed}"
                ));
            }
        }
        self.expect(&format!("{name}.out"), Some(&printed));
        Ok(())
    }

    fn check_codes(&mut self) {
        let manifest = &self.listing.manifest;
        let said = std::mem::take(&mut self.diagnostics);
        let errors: BTreeSet<_> = codes(&said, "error").collect();
        if let Some(code) =
            errors.iter().find(|code| !manifest.fails.iter().any(|own| own == *code))
        {
            return self.blame_manifest(format!(
                "it fails with `{code}`, which `fails` does not name\n{said}"
            ));
        }
        for (severity, wanted) in [("error", &manifest.fails), ("warning", &manifest.warns)] {
            for code in wanted {
                if !self.skipped_isel && !codes(&said, severity).any(|found| found == code) {
                    self.blame_manifest(format!(
                        "it must give the {severity} `{code}`, but does not\n{said}"
                    ));
                }
            }
        }
    }

    fn check_differences_are_real(&mut self) {
        for version in VERSIONS {
            let declared = self.listing.difference(version).is_some();
            if declared
                && self.installed.get(version).is_some()
                && !self.differing.contains(&version)
            {
                self.blame_manifest(format!(
                    "[differs] covers LLVM {version}, which agrees with isel"
                ));
            }
        }
    }

    fn check_for_leftovers(&mut self) {
        let listing = self.listing;
        let has_verdict = listing.main().is_ok_and(|main| listing.roots().contains(&main));
        for file in files::below(&listing.folder) {
            let is_message = has_verdict && VERSIONS.map(message_file).contains(&file);
            let is_stray = |run| !is_message && !listing.manifest.run.contains_key(run);
            if file.strip_suffix(".out").is_some_and(is_stray) {
                self.expect(&file, None);
            }
        }
    }
}
