//! `isel verify`: runs patterns, to find those that compute the wrong value.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use isel_source::{SourceMap, plural};

use super::subtarget::SubtargetArgs;
use super::{Status, td_file::TdFileArgs};
use crate::Host;
use crate::workspace::{Verification, VerifyOptions, VerifyOutcome as Outcome};

/// With more patterns than this, those that were not run are counted by reason, and not listed.
const MOST_LISTED: usize = 200;
const MOST_REASONS: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: TdFileArgs,
    /// Run only the patterns whose result has an instruction that fits GLOB
    #[arg(long, value_name = "GLOB")]
    instruction: Option<String>,
    /// Run only the patterns of FILE.td itself, and not of the files that it includes
    #[arg(long)]
    own: bool,
    /// Read what instructions compute from FILE too. NAME.meanings beside any NAME.td is always read
    #[arg(long, value_name = "FILE")]
    meanings: Vec<PathBuf>,
    #[command(flatten)]
    subtarget: SubtargetArgs,
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let options = VerifyOptions {
        instruction: args.instruction.clone(),
        own: args.own,
        meanings: args.meanings.clone(),
        subtarget: args.subtarget.options(),
    };
    let report = host.workspace.verify(&args.file.get(), &options);
    host.print(&report, |verification, host| {
        print(verification, args.instruction.is_some(), &report.map, host.out)
    })
}

fn print(
    verification: &Verification,
    list_all: bool,
    map: &SourceMap,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let verdicts = &verification.patterns;
    let list_all = list_all || verdicts.len() <= MOST_LISTED;
    let (mut wrong, mut agreed, mut meanings) = (0, 0, 0);
    let mut reasons: BTreeMap<&str, usize> = BTreeMap::new();
    for verdict in verdicts {
        match &verdict.outcome {
            Outcome::Counterexample(_) => wrong += 1,
            Outcome::NoneIn(_) => agreed += 1,
            Outcome::GivesMeaning => meanings += 1,
            Outcome::NotChecked(reason) => *reasons.entry(reason).or_default() += 1,
        }
        if list_all || matches!(verdict.outcome, Outcome::Counterexample(_) | Outcome::NoneIn(_)) {
            out.write_all(verification.render_pattern(verdict, map).as_bytes())?;
        }
    }

    let unchecked: usize = reasons.values().sum();
    let gap = if verdicts.is_empty() { "" } else { "\n" };
    writeln!(
        out,
        "{gap}{}: {wrong} with a counterexample, {agreed} with none found, {meanings} taken as a meaning, {unchecked} not checked.",
        plural(verdicts.len(), "pattern")
    )?;
    if !list_all {
        let mut reasons: Vec<_> = reasons.into_iter().collect();
        reasons.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        for (reason, count) in reasons.iter().take(MOST_REASONS) {
            writeln!(out, "{count:>8}  {reason}")?;
        }
        writeln!(out, "`--instruction GLOB` lists each pattern with its reason.")?;
    }
    Ok(())
}
