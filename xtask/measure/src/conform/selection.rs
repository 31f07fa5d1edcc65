//! Scores `isel select` against the opcodes that `llc` chose.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use isel_dag::{Dag, Label};
use serde::Deserialize;

use super::{Args, Stage, graphs};
use crate::corpus::{self, Target};
use crate::process;
use crate::table::{Table, thousands};
use crate::tools::Tools;

#[derive(Deserialize)]
pub struct Report {
    pub blocks: Vec<Block>,
}

#[derive(Deserialize)]
pub struct Block {
    pub decisions: Vec<Decision>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Decision {
    pub node: Option<String>,
    pub opcode: Option<String>,
    pub decided: bool,
    pub custom: bool,
    pub pattern: Option<String>,
    pub covers: Vec<String>,
    pub unknown_operands: Vec<String>,
    pub needs: Vec<String>,
    pub otherwise: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Right,
    Open,
    Wrong,
    Missed,
}

fn judge(decision: Option<&Decision>, expected: &str) -> Verdict {
    let Some(decision) = decision else { return Verdict::Missed };
    let chosen = decision.opcode.as_deref() == Some(expected);
    match decision.decided {
        true if chosen => Verdict::Right,
        false if chosen || decision.otherwise.iter().any(|other| other == expected) => {
            Verdict::Open
        }
        _ => Verdict::Wrong,
    }
}

#[derive(Default)]
struct Score {
    /// By [`Verdict`].
    counts: [usize; 4],
    /// The length of `otherwise` in each undecided decision.
    alternatives: Vec<usize>,
    /// How many open nodes wait on each piece of C++.
    needs: BTreeMap<String, usize>,
    notes: Vec<String>,
}

impl Score {
    fn total(&self) -> usize {
        self.counts.iter().sum()
    }

    /// Right, right or open, and wrong, in per cent.
    fn shares(&self) -> [f64; 3] {
        let [right, open, wrong, _] = self.counts;
        [right, right + open, wrong].map(|count| 100.0 * count as f64 / self.total() as f64)
    }

    fn cells(&self, name: &str) -> Vec<String> {
        let mean = match self.alternatives.len() {
            0 => "–".to_owned(),
            count => {
                format!("{:.1}", self.alternatives.iter().sum::<usize>() as f64 / count as f64)
            }
        };
        let counts = [self.total()].into_iter().chain(self.counts).map(thousands);
        let shares = self.shares().map(|share| format!("{share:.1}%"));
        [name.to_owned()].into_iter().chain(counts).chain(shares).chain([mean]).collect()
    }
}

/// The least right, the least right or open, and the most wrong, in per cent. Address matchers too
/// long to evaluate leave more of some backends open.
fn thresholds(target: &str) -> [f64; 3] {
    match target {
        "x86-64" => [60.0, 90.0, 1.0],
        "aarch64" | "ppc64le" => [80.0, 95.0, 1.0],
        _ => [95.0, 98.0, 0.5],
    }
}

pub fn score(targets: &[Target], tools: &Tools, args: &Args) -> Result<Vec<String>> {
    #[rustfmt::skip]
    let heads = ["target", "nodes", "right", "open", "wrong", "missed", "right", "right or open", "wrong", "mean `otherwise`"];
    let mut opcodes = Table::new("Selection: opcodes", &heads);
    let mut operands = Table::new(
        "Selection: whole blocks",
        &["target", "blocks", "fully decided", "equal to llc's"],
    );
    let mut shortfalls = Vec::new();
    for target in targets {
        eprintln!("selecting {}", target.name);
        let dump = target.all("dag")?;
        let json = run(target.select(tools, &dump)?.args(["--format", "json"]))?;
        let report: Report = serde_json::from_str(&json).context("cannot read isel's JSON")?;
        let score = score_target(target, &report, args.verbose)?;
        opcodes.row(score.cells(&target.name));
        let ([right, either, wrong], wanted) = (score.shares(), thresholds(&target.name));
        if !(right >= wanted[0] && either >= wanted[1] && wrong <= wanted[2]) {
            let [right, either, wrong] = wanted;
            shortfalls.push(format!(
                "{} needs {right}% right, {either}% right or open, at most {wrong}% wrong",
                target.name
            ));
        }
        opcodes.notes.extend(score.notes);
        if args.wants(Stage::Graphs) {
            let text = run(&mut target.select(tools, &dump)?)?;
            shortfalls.extend(compare_blocks(target, &report, &text, &mut operands)?);
        }
    }
    opcodes.print();
    operands.print();
    Ok(shortfalls)
}

/// `select` exits with 1 if some node has no pattern, and still prints the rest.
pub fn run(select: &mut Command) -> Result<String> {
    let ran = process::output(select)?;
    let answered = matches!(ran.status.code(), Some(0 | 1)) && !ran.stdout.is_empty();
    ensure!(answered, "{select:?} failed:\n{}", String::from_utf8_lossy(&ran.stderr));
    Ok(String::from_utf8(ran.stdout)?)
}

fn score_target(target: &Target, report: &Report, verbose: bool) -> Result<Score> {
    let mut score = Score::default();
    let mut first_block = 0;
    for program in &target.programs {
        let dags = corpus::parse(program, &target.recording(program, "dag")?)?;
        let blocks = report
            .blocks
            .get(first_block..first_block + dags.len())
            .context("isel left out blocks")?;
        first_block += dags.len();
        for line in target.recording(program, "tsv")?.lines().skip(1) {
            let [block, node, expected] = line.split('\t').collect::<Vec<_>>()[..] else {
                continue;
            };
            let block: usize = block.parse()?;
            let decision = blocks[block]
                .decisions
                .iter()
                .find(|decision| decision.node.as_deref() == Some(node));
            let verdict = judge(decision, expected);
            score.counts[verdict as usize] += 1;
            if let Some(undecided) = decision.filter(|decision| !decision.decided) {
                score.alternatives.push(undecided.otherwise.len());
                undecided
                    .needs
                    .iter()
                    .for_each(|need| *score.needs.entry(need.clone()).or_default() += 1);
            }
            if verdict == Verdict::Wrong || (verbose && verdict != Verdict::Right) {
                let what = describe(&dags[block], node, decision);
                score.notes.push(format!(
                    "{verdict:?}, {}/{program}: llc chose {expected} for {what}",
                    target.name
                ));
            }
        }
    }
    let mut needs: Vec<_> = score.needs.iter().collect();
    needs.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
    let needs: Vec<String> =
        needs.iter().take(8).map(|(need, count)| format!("`{need}` ({count})")).collect();
    score.notes.extend(
        (!needs.is_empty()).then(|| format!("{} waits on {}", target.name, needs.join(", "))),
    );
    Ok(score)
}

fn describe(dag: &Dag, node: &str, decision: Option<&Decision>) -> String {
    let id = Label::parse(node).and_then(|label| dag.find(label));
    let line = id.map_or(node.to_owned(), |id| dag.line(id).to_string());
    let ours = match decision {
        None => "made no decision".to_owned(),
        Some(decision) if decision.custom => "left it to the backend's `Select()`".to_owned(),
        Some(Decision { opcode, pattern, needs, otherwise, .. }) => {
            let mut text = format!("chose {}", opcode.as_deref().unwrap_or("no instruction"));
            text.extend(pattern.iter().map(|place| format!(" ({place})")));
            if !needs.is_empty() {
                text += &format!(
                    ", waiting on {}, or else [{}]",
                    needs.join(", "),
                    otherwise.join(", ")
                );
            }
            text
        }
    };
    format!("`{line}` in `{}`; isel {ours}", dag.name)
}

/// Gives the decided blocks that are not those of `llc`.
fn compare_blocks(
    target: &Target,
    report: &Report,
    text: &str,
    table: &mut Table,
) -> Result<Vec<String>> {
    let (ours, theirs) = (
        corpus::parse("isel's output", text)?,
        corpus::parse("recording", &target.all("selected")?)?,
    );
    ensure!(ours.len() == theirs.len(), "isel printed {} blocks of {}", ours.len(), theirs.len());
    let is_settled = |block: &Block| {
        block.decisions.iter().all(|decision| {
            decision.decided && !decision.custom && decision.unknown_operands.is_empty()
        })
    };
    let settled: Vec<_> = ours
        .iter()
        .zip(&theirs)
        .zip(&report.blocks)
        .filter(|(_, block)| is_settled(block))
        .collect();
    let notes = settled.iter().filter_map(|((ours, theirs), _)| {
        Some(format!("{} `{}`: {}", target.name, theirs.name, graphs::difference(ours, theirs)?))
    });
    let notes: Vec<String> = notes.collect();
    let counts = [theirs.len(), settled.len(), settled.len() - notes.len()];
    table.row([target.name.clone()].into_iter().chain(counts.map(thousands)));
    Ok(notes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_undecided_node_may_be_saved_by_its_alternatives() {
        let decision = |decided| Decision {
            opcode: Some("LEA".into()),
            decided,
            otherwise: vec!["ADD".into()],
            ..Decision::default()
        };
        let verdicts = |decided| {
            ["LEA", "ADD", "SUB"].map(|expected| judge(Some(&decision(decided)), expected))
        };
        assert_eq!(verdicts(true), [Verdict::Right, Verdict::Wrong, Verdict::Wrong]);
        assert_eq!(verdicts(false), [Verdict::Open, Verdict::Open, Verdict::Wrong]);
        assert_eq!(judge(None, "LEA"), Verdict::Missed);
    }
}
