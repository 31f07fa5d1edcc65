//! Gets the DAGs from a build with assertions, which prints them when it is asked to.

use std::process::{Command, Stdio};

use isel_dag::{Dag, Label, NodeId};

use super::block::{Block, split_after_nodes};
use super::{Capture, Job, Result, execute};

const BEFORE: &str = "Optimized legalized selection DAG:";
const TURN: &str = "ISEL: Starting selection on root node: ";

pub fn capture(job: &Job, functions: &[&str]) -> Result<Capture> {
    let mut command = Command::new(&job.program);
    command.args(job.watched_args(functions)?).args(job.llvm_option("-debug-only=isel"));
    let ran = execute(command.stdin(Stdio::inherit()))?;
    let log = String::from_utf8_lossy(&ran.stderr).into_owned();
    let mut capture =
        Capture { failed: !ran.status.success(), is_watched: true, ..Capture::default() };
    capture.blocks.extend(log.split(BEFORE).skip(1).filter_map(block));
    capture.blocks.retain(|it| functions.is_empty() || functions.contains(&it.function.as_str()));

    let mut function = "";
    for line in log.lines() {
        function = line.strip_prefix("=== ").unwrap_or(function);
        capture.fast.extend((line == "Enabling fast-isel").then(|| function.to_owned()));
    }
    capture.is_chatty = log.contains("SelectionDAG has") || !capture.fast.is_empty();
    Ok(Capture { printed: log, ..capture })
}

/// `text` runs from one heading of a DAG that is ready for selection to the next.
fn block(text: &str) -> Option<Block> {
    let (title, rest) = text.split_once('\n')?;
    let (number, name) = title.split_once('\'')?;
    let (function, name) = name.trim_end().strip_suffix('\'')?.rsplit_once(':')?;
    let (nodes, rest) = split_after_nodes(rest);
    let mut block = Block::new(function, nodes);
    block.dag = super::block::read(&block.text, &mut Default::default(), &mut Vec::new());
    (block.name, block.number) =
        (name.to_owned(), number.trim().trim_start_matches("%bb.").parse().ok());

    for turn in
        rest.split(TURN).skip(1).filter(|turn| turn.contains("ISEL: Starting pattern match"))
    {
        block.table.push(block.dag.as_ref().and_then(|dag| find(dag, turn.lines().next()?)));
    }
    let selected = rest.split_once("Selected selection DAG:").and_then(|it| it.1.split_once('\n'));
    block.selected = selected.map(|it| split_after_nodes(it.1).0.to_owned());
    Some(block)
}

/// The node that a line such as `t18: i64 = Constant<1>` shows. The DAG has no label for a leaf.
fn find(dag: &Dag, line: &str) -> Option<NodeId> {
    let (label, text) = line.trim_end().split_once(": ")?;
    let is_leaf = |id: NodeId| {
        dag[id].is_inline()
            && dag.line(id).to_string().split_once(": ").is_some_and(|it| it.1 == text)
    };
    let label = Some(Label::parse(label)?);
    dag.nodes().find(|&id| dag[id].label == label).or_else(|| dag.nodes().find(|&id| is_leaf(id)))
}
