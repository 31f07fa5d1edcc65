//! Judges an exercise on lowering, which `isel` cannot: the answer is built into Toy, and a C program
//! is compiled with it and run.

use std::fs::File;

use anyhow::{Context, Result, bail, ensure};
use isel_judge::{CheckResult, Files, Verdict};
use serde::Deserialize;

use super::compile::{self, Settings, Unit};
use super::{Backend, extension};
use crate::listing::Listing;

/// `[exercise.llc]` in a manifest.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Checks {
    /// C that must print on Toy what it prints on this machine.
    pub program: String,
    /// Functions of it that may have no branch or call, each with the most instructions that it may have.
    straight_line: std::collections::BTreeMap<String, usize>,
}

impl Checks {
    pub fn goals(&self) -> Vec<String> {
        let lengths = self.straight_line.iter().map(|(function, most)| {
            format!(
                "{function} has no branch or call, and at most {most} instructions with its return"
            )
        });
        let runs = format!("{} prints on Toy what it prints on your machine", self.program);
        ["Toy builds with your files".to_owned(), runs].into_iter().chain(lengths).collect()
    }

    pub fn judge(&self, listing: &Listing, answer: &Files) -> Result<Verdict> {
        // What fails on Toy as it is, such as a missing tool, is no fault of the answer's.
        let stock = Backend::build(&crate::project::root()?)?;
        let (library, program) = (compile::library(&stock)?, listing.folder.join(&self.program));
        let wanted = compile::natively(&program)?;
        let settings = Settings { level: 2, mattr: None };
        Unit::new(&stock, &program, &settings, &[])?.prints(&stock, &library, &wanted)?;

        // Two runs may judge this exercise at once, and they build in one folder.
        let name = listing.id.replace('/', "-");
        let lock = File::create(stock.out.join(&name).with_extension("lock"))?;
        lock.lock()?;
        let outcomes = match extension::build(&stock, &name, answer) {
            Err(error) => vec![Err(error)],
            Ok(toy) => match Unit::new(&toy, &program, &settings, &[]) {
                Err(error) => vec![Ok(()), Err(error)],
                Ok(unit) => {
                    let lengths = (self.straight_line.iter())
                        .map(|(function, &most)| is_straight(&unit.assembly, function, most));
                    let runs = unit.prints(&toy, &library, &wanted);
                    [Ok(()), runs].into_iter().chain(lengths).collect()
                }
            },
        };
        let copy = format!("{}/", stock.out.join("extended").join(&name).join("toy").display());
        let results = self.goals().into_iter().zip(outcomes).map(|(goal, outcome)| CheckResult {
            goal,
            fault: outcome.err().map(|error| format!("{error:#}").replace(&copy, "")),
        });
        Ok(Verdict { results: results.collect(), notes: Vec::new() })
    }
}

fn is_straight(assembly: &str, function: &str, most: usize) -> Result<()> {
    let (_, rest) = (assembly.split_once(&format!("\n{function}:")))
        .with_context(|| format!("the assembly has no {function}"))?;
    let body = rest.lines().skip(1).take_while(|line| !line.starts_with(".Lfunc_end"));
    let code: Vec<_> =
        body.map(str::trim).filter(|line| line.starts_with(char::is_alphabetic)).collect();
    let shown = code.join("\n");
    let leaves = |line: &str| line.starts_with(['b', 'j']) || line.starts_with("call");
    if code.iter().any(|line| leaves(line)) {
        bail!("it has a branch or a call:\n{shown}");
    }
    ensure!(code.len() <= most, "it has {} instructions:\n{shown}", code.len());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::is_straight;

    #[test]
    fn only_the_functions_own_instructions_count() {
        let assembly = "\nf: # @f\n# %bb.0:\n\tadd x1, x2, x3\n\tret\n.Lfunc_end0:\n\
                        g:\n\tbeq x1, x2, .LBB1_2\n.LBB1_2:\n\tret\n.Lfunc_end1:\n";
        assert!(is_straight(assembly, "f", 2).is_ok());
        assert!(is_straight(assembly, "f", 1).unwrap_err().to_string().contains("2 instructions"));
        assert!(is_straight(assembly, "g", 9).unwrap_err().to_string().contains("branch"));
        assert!(is_straight(assembly, "h", 9).is_err());
    }
}
