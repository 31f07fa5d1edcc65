//! `isel verify`: runs patterns, to find those that compute the wrong value.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use isel_analysis::{Counterexample, Meanings, Outcome, Verdict};
use isel_patterns::{Backend, Kind, Pattern};
use isel_source::{Diagnostic, Location, SourceMap, glob_matches, plural};

use super::subtarget::{Subtarget, hooks_by_mode};
use super::{Status, td_file::TdFile};
use crate::Host;

/// With more patterns than this, those that were not run are counted by reason, and not listed.
const MOST_LISTED: usize = 200;
const MOST_REASONS: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: TdFile,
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
    subtarget: Subtarget,
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    crate::load::with_backend(&args.file, host, |backend, map, host| {
        let (meanings, mut faults) = read_meanings(args, backend, map, host);
        let (code, options) = args.subtarget.prepare(&args.file, host.sources, map);
        faults.extend(
            isel_cxx::Interpreter::new(backend.records(), &code, &options)
                .err()
                .into_iter()
                .flatten(),
        );
        if host.report(map, &faults)? {
            return Ok(Status::Failed);
        }

        (host.progress)(Some("running patterns"));
        let hooks = hooks_by_mode(backend.records(), &code, &options);
        let wanted = |pattern| {
            (!args.own || place(pattern, map).is_some_and(|place| place.path == args.file.path))
                && args.instruction.as_deref().is_none_or(|glob| yields(pattern, glob))
        };
        let verdicts = isel_analysis::verify(backend, map, hooks, &meanings, &wanted);
        let errors: Vec<Diagnostic> = verdicts
            .iter()
            .filter_map(|verdict| match &verdict.outcome {
                Outcome::Counterexample(found) => Some(found.diagnostic.clone()),
                _ => None,
            })
            .collect();
        let failed = host.report(map, &errors)?;
        print(&verdicts, args.instruction.is_some(), map, host.out)?;
        Ok(if failed { Status::Failed } else { Status::Done })
    })
}

/// The `def` or `defm` that the user wrote.
fn place<'m>(pattern: Pattern<'_>, map: &'m SourceMap) -> Option<Location<'m>> {
    let record = pattern.record();
    map.location(record.instantiations().last().map_or(record.span(), |outermost| outermost.span))
}

fn yields(pattern: Pattern<'_>, glob: &str) -> bool {
    pattern.result().walk().any(|node| {
        matches!(node.kind(), Kind::Instruction(found) if glob_matches(glob, found.record.name()))
    })
}

fn read_meanings<'a>(
    args: &Args,
    backend: &'a Backend<'a>,
    map: &mut SourceMap,
    host: &Host<'_>,
) -> (Meanings<'a>, Vec<Diagnostic>) {
    let mut paths = args.meanings.clone();
    for path in map.files().iter().map(|file| file.path().with_extension("meanings")) {
        if !paths.contains(&path) {
            paths.push(path);
        }
    }
    let (mut meanings, mut faults) = (Meanings::default(), Vec::new());
    for path in paths {
        faults.extend(match host.sources.read(&path) {
            Ok(text) => map
                .add(path, &text)
                .and_then(|file| meanings.read(backend, &file).map_err(|fault| *fault))
                .err(),
            Err(error)
                if error.kind() == io::ErrorKind::NotFound && !args.meanings.contains(&path) =>
            {
                None
            }
            Err(error) => Some(Diagnostic::error(
                "missing-file",
                format!("cannot read `{}`: {error}", path.display()),
            )),
        });
    }
    (meanings, faults)
}

fn print(
    verdicts: &[Verdict<'_>],
    list_all: bool,
    map: &SourceMap,
    out: &mut dyn io::Write,
) -> io::Result<()> {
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
            print_verdict(verdict, map, out)?;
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

fn print_verdict(
    verdict: &Verdict<'_>,
    map: &SourceMap,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let pattern = verdict.pattern;
    let place = place(pattern, map).map(|place| place.short()).unwrap_or_default();
    let mode = pattern.mode().map_or(String::new(), |mode| format!(", in mode {}", mode.record));
    writeln!(out, "{place}: {} => {}{mode}", pattern.source().brief(), pattern.result().brief())?;
    match &verdict.outcome {
        Outcome::Counterexample(found) => print_counterexample(found, out),
        Outcome::NoneIn(inputs) => writeln!(out, "  none in {}", plural(*inputs, "input")),
        Outcome::GivesMeaning => {
            writeln!(out, "  taken as the meaning: there is nothing to compare it with")
        }
        Outcome::NotChecked(reason) => writeln!(out, "  not checked: {reason}"),
    }
}

fn print_counterexample(found: &Counterexample, out: &mut dyn io::Write) -> io::Result<()> {
    writeln!(out, "  counterexample: {}", found.diagnostic.message)?;
    let parts = [("with", &found.inputs), ("source", &found.source), ("result", &found.result)];
    let width = parts
        .iter()
        .flat_map(|(_, steps)| *steps)
        .map(|step| step.text.len())
        .max()
        .unwrap_or(0)
        .min(200);
    for (title, steps) in parts {
        for (index, step) in steps.iter().enumerate() {
            let title = if index == 0 { title } else { "" };
            writeln!(out, "    {title:<6}  {:<width$} = {}", step.text, step.value)?;
        }
    }
    Ok(())
}
