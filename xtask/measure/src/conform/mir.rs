//! Scores `isel select` on generic MIR against what `llc` selected for it.
//!
//! No decided instruction may differ, and nine in ten must be decided.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};
use isel_mir::{Function, Instruction};
use isel_source::{SourceMap, Style};

use super::Args;
use super::selection::{Decision, Report, run};
use crate::corpus::Target;
use crate::table::Table;
use crate::tools::{Tools, project};

const PROGRAMS: [&str; 2] = ["integer", "memory"];

fn read(below: &str) -> Result<String> {
    std::fs::read_to_string(project().join("listings/corpus/mir").join(below))
        .with_context(|| format!("cannot read listings/corpus/mir/{below}"))
}

fn recordings(target: &Target, extension: &str) -> Result<String> {
    PROGRAMS.iter().map(|program| read(&format!("{}/{program}.{extension}", target.name))).collect()
}

fn parse(text: &str) -> Result<Vec<Function>> {
    let mut map = SourceMap::new();
    let functions = map.add("recording", text).and_then(|file| isel_mir::parse(&file));
    functions.map_err(|error| anyhow!("{}", error.render(&map, Style::Plain)))
}

/// Each instruction's opcode, under the name that `isel` gives to the one that it came from.
/// Selection keeps the numbers of registers, and the order of stores.
fn opcodes(function: &Function) -> BTreeMap<String, &str> {
    let mut stores = 0;
    let mut name = |instruction: &Instruction| match instruction.defined().next() {
        Some(register) => Some(format!("%{}", function.registers[register].name)),
        None => instruction.memory.iter().any(|access| access.store).then(|| {
            stores += 1;
            format!("G_STORE.{stores}")
        }),
    };
    function.instructions().filter_map(|it| Some((name(it)?, it.opcode.as_str()))).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    /// Both absorb it into its users.
    Folded,
    Equal,
    Different,
    Undecided,
    /// No rule matches, and `select()` could not be run.
    LeftToCxx,
}

/// `theirs` is `None` if llc has no instruction for it.
fn judge(decision: Option<&Decision>, theirs: Option<&str>) -> Verdict {
    let Some(decision) = decision else {
        return if theirs.is_none() { Verdict::Folded } else { Verdict::Different };
    };
    // llc goes on to remove a copy within one class.
    let is_copy = |opcode| matches!(opcode, "COPY" | "COPY_TO_REGCLASS" | "EXTRACT_SUBREG");
    let ours = decision.opcode.as_deref();
    match ours {
        _ if decision.custom => Verdict::LeftToCxx,
        _ if !decision.decided => Verdict::Undecided,
        Some(ours) if is_copy(ours) && theirs.is_none_or(is_copy) => Verdict::Equal,
        Some(_) if ours == theirs => Verdict::Equal,
        _ => Verdict::Different,
    }
}

pub fn score(targets: &[Target], tools: &Tools, args: &Args) -> Result<Vec<String>> {
    #[rustfmt::skip]
    let heads = ["target", "instructions", "folded by both", "decided", "equal to llc's", "different", "undecided", "left to C++"];
    let mut table = Table::new("GlobalISel: selection", &heads);
    let mut shortfalls = Vec::new();
    for target in
        targets.iter().filter(|it| project().join("listings/corpus/mir").join(&it.name).is_dir())
    {
        eprintln!("selecting {} from MIR", target.name);
        let input = recordings(target, "mir")?;
        let json = run(target.select(tools, &input)?.args(["--format", "json"]))?;
        let report: Report = serde_json::from_str(&json).context("cannot read isel's JSON")?;
        let mut counts = [0; 5];
        let (before, after) = (parse(&input)?, parse(&recordings(target, "selected")?)?);
        for ((before, after), block) in before.iter().zip(&after).zip(&report.blocks) {
            let selected = opcodes(after);
            let is_scored =
                |opcode: &str| opcode.starts_with("G_") && !opcode.starts_with("G_ASSERT");
            for (name, generic) in
                opcodes(before).into_iter().filter(|(_, opcode)| is_scored(opcode))
            {
                let decision = block.decisions.iter().find(|it| it.node.as_ref() == Some(&name));
                let theirs = selected.get(&name).copied();
                // What has no decision of its own is only as sure as the user that took it in.
                let covers = |it: &&Decision| it.covers.contains(&name);
                let is_open = decision.is_none()
                    && block.decisions.iter().filter(covers).any(|it| !it.decided);
                let verdict = if is_open { Verdict::Undecided } else { judge(decision, theirs) };
                counts[verdict as usize] += 1;
                let ours = decision.and_then(|it| it.opcode.as_deref());
                let row =
                    [&before.name, &name, generic, ours.unwrap_or("-"), theirs.unwrap_or("-")]
                        .join("\t");
                if verdict == Verdict::Different {
                    shortfalls.push(format!("{} differs from llc: {row}", target.name));
                } else if verdict == Verdict::Undecided && args.verbose {
                    let needs = decision.map(|it| it.needs.join(", ")).unwrap_or_default();
                    table.notes.push(format!("{}: {row} waits on {needs}", target.name));
                }
            }
        }
        let [folded, equal, different, undecided, left] = counts;
        if (undecided + left) * 10 > counts.iter().sum() {
            shortfalls.push(format!("{} needs 90% of its MIR decided", target.name));
        }
        let cells =
            [counts.iter().sum(), folded, equal + different, equal, different, undecided, left];
        table.row([target.name.clone()].into_iter().chain(cells.map(|it: usize| it.to_string())));
    }
    table.print();
    Ok(shortfalls)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decision_must_name_the_instruction_that_llc_has() {
        let chose = |opcode: &str| Decision {
            opcode: Some(opcode.into()),
            decided: true,
            ..Decision::default()
        };
        assert_eq!(judge(Some(&chose("ADD")), Some("ADD")), Verdict::Equal);
        assert_eq!(judge(Some(&chose("ADD")), Some("ADDI")), Verdict::Different);
        assert_eq!(judge(Some(&chose("ADD")), None), Verdict::Different);
        assert_eq!(judge(None, Some("ADD")), Verdict::Different);
        assert_eq!(judge(None, None), Verdict::Folded);
    }
}
