//! Answers `isel why`.
//!
//! Each answer is found by selecting the block up to the node's turn, and trying patterns there
//! with the selector's own matcher. So it sees the DAG as the selector did, users already selected.

mod absent;
mod actions;
mod comparison;
mod compiler;
mod explanation;
mod failure;
mod folds;
mod history;
mod instruction;
mod misses;
mod names;
mod node;
mod own_code;
mod words;

use isel_dag::NodeId;
use isel_source::{Diagnostic, plural};

use crate::selection::{
    self, NodeDecision, SelectedBy, SelectionContext, Subject, assumptions, unknown,
};
use explanation::Writer;
pub use explanation::{Explanation, Passage};
pub(crate) use failure::verdict;
pub(crate) use history::no_dag;
pub(crate) use misses::nearest_misses;
pub(crate) use words::{title, written_opcode};

/// What the user wants to know. With no node and no instruction, it is whatever is most likely
/// to be the matter.
#[derive(Clone, Debug, Default)]
pub struct WhyQuestion {
    /// The node to ask about, as the dump calls it: `t7`.
    pub node: Option<String>,
    /// The instruction that was hoped for: its record, its mnemonic or an alias. `*` and `?` are wildcards.
    pub instruction: Option<String>,
    /// Whether to list every pattern and every failed check, and not only the nearest.
    pub all: bool,
}

/// A node of one of the dump's blocks.
#[derive(Clone, Copy, PartialEq)]
struct BlockNode {
    block: usize,
    node: NodeId,
}

/// The answer, and notes on the assumptions that it depends on.
pub(crate) fn explain(
    subject: Subject<'_>,
    context: &SelectionContext<'_>,
    question: &WhyQuestion,
) -> Result<(Explanation, Vec<Diagnostic>), Diagnostic> {
    let blocks: Vec<_> =
        (0..context.blocks.len()).map(|it| selection::select_one(context, it)).collect();
    let mut out = Writer::new(context, &blocks, question.all);
    let wanted =
        question.instruction.as_deref().map(|it| names::Wanted::find(context, it)).transpose()?;
    let named = question.node.as_deref().map(|name| find(context, name)).transpose()?;
    let only = named.as_ref().map(|named| named[0]);
    match (&wanted, only) {
        (Some(wanted), only) => instruction::explain(&mut out, wanted, only),
        (None, Some(only)) => node::explain(&mut out, only),
        (None, None) => explain_dump(&mut out),
    }
    if let (Some(name), Some([_, others @ ..])) = (&question.node, named.as_deref())
        && !others.is_empty()
    {
        let others = plural(others.len(), "other block");
        out.paragraph(format!("{name} is also a name in {others}. Choose one with `--function`."));
    }

    let counts = |block: usize, decision: &NodeDecision| {
        let is_there = |at: BlockNode| {
            at.block == block && decision.covers.iter().any(|it| it.node == at.node)
        };
        let gives = |wanted: &names::Wanted<'_>| match decision.by {
            SelectedBy::Pattern(id) => wanted.is_in(id.get(context.backend)),
            _ => decision.made.iter().any(|it| wanted.has(it)),
        };
        only.is_none_or(is_there) && wanted.as_ref().is_none_or(gives)
    };
    let is_same = |other: &SelectionContext<'_>| {
        selection::gives_the_same(other, &blocks, None, Some(&counts))
    };
    Ok((out.finish(), assumptions::that_matter(subject, context, &blocks, &is_same)))
}

/// The node of a block that the compiler is known to have failed on.
fn failure(context: &SelectionContext<'_>, block: usize) -> Option<NodeId> {
    let (record, dag) = (&context.dump.records[block], &context.blocks[block]);
    if record.is_error && context.rules.is_none() {
        return dag.root().map(|root| root.node);
    } else if record.is_error {
        return context.walk(block).next_node();
    }
    let of_function =
        || record.function.as_ref().filter(|_| context.rules.is_some())?.cannot_select.as_deref();
    let text =
        record.block.as_ref().and_then(|it| it.cannot_select.as_deref()).or_else(of_function)?;
    // An instruction of MIR is known by its result, or with none, by its opcode.
    let (walk, word) = (context.walk(block), text.split([':', ' ']).next()?);
    dag.nodes().collect::<Vec<_>>().into_iter().rfind(|&id| {
        walk.name(id.into()) == word
            || crate::recording::labels(dag, id).iter().any(|it| it == word)
            || dag[id].opcode.name() == word
    })
}

/// The nodes that are called `name`, one to a block. There is at least one.
fn find(context: &SelectionContext<'_>, name: &str) -> Result<Vec<BlockNode>, Diagnostic> {
    let named: Vec<BlockNode> = (0..context.blocks.len())
        .filter_map(|block| {
            let walk = context.walk(block);
            // `PreprocessISelDAG` may have deleted the node, or made it.
            let mut all = context.blocks[block].nodes().chain(walk.dag().nodes());
            let node = all.find(|&node| walk.name(node.into()) == name)?;
            Some(BlockNode { block, node })
        })
        .collect();
    if context.blocks.is_empty() {
        return Err(no_dag(context));
    } else if named.is_empty() {
        let help = "name a node as the dump does: `t7`, or a leaf such as `Constant:i32<5>`";
        return Err(unknown("node", name, "the dump", []).help(help));
    }
    Ok(named)
}

/// With nothing to go on, explains what is most likely to be the matter.
fn explain_dump(out: &mut Writer<'_, '_>) {
    /// A log of a whole build may hold one error many times over.
    const MOST_ERRORS: usize = 5;
    let (context, blocks) = (out.context, out.blocks);
    let failed = (0..blocks.len())
        .filter_map(|block| Some(BlockNode { block, node: failure(context, block)? }));
    let failed: Vec<_> = failed.collect();
    if !failed.is_empty() {
        let shown = if out.all { failed.len() } else { failed.len().min(MOST_ERRORS) };
        for (index, &at) in failed[..shown].iter().enumerate() {
            if failed.len() > 1 {
                out.paragraph(format!("Error {} of {}:", index + 1, failed.len()));
            }
            node::explain(out, at);
        }
        if shown < failed.len() {
            out.paragraph(format!("`--all` explains the other {}.", failed.len() - shown));
        }
        return;
    }

    compiler::of_dump(out, blocks);
    let decisions = || {
        blocks
            .iter()
            .enumerate()
            .flat_map(|(block, it)| it.decisions.iter().map(move |it| (block, it)))
    };
    // What the compiler got through, it did not fail on.
    let with = |by: SelectedBy| -> Vec<_> {
        let found =
            decisions().filter(|(block, it)| it.by == by && blocks[*block].compiler.is_none());
        found.map(|(block, it)| BlockNode { block, node: it.node }).collect()
    };
    if let [first, others @ ..] = &with(SelectedBy::Nothing)[..] {
        node::explain(out, *first);
        if !others.is_empty() {
            let others = plural(others.len(), "other node");
            out.paragraph(format!("`isel select` lists {others} that no pattern matches."));
        }
    } else if let Some(&at) = with(SelectedBy::UnnamedOpcode).first() {
        node::explain(out, at);
    } else {
        let line = |(block, decision): (usize, &NodeDecision)| {
            let choice = match decision.by {
                SelectedBy::Pattern(id) => title(context, id.get(context.backend)),
                SelectedBy::Cxx => {
                    let select = selection::own_selector(context.rules.is_some());
                    format!(
                        "{}, by `{select}`",
                        decision.instruction.as_deref().unwrap_or("no instruction")
                    )
                }
                _ => return None,
            };
            let doubt = if decision.undecided.is_some() { ", undecided" } else { "" };
            let name = words::in_block(context, &decision.name, &context.blocks[block]);
            Some(format!("{name}: {choice}{doubt}"))
        };
        let lines: Vec<_> = decisions().filter_map(line).collect();
        let has_stopped = context.dump.functions.iter().any(|it| it.error.is_some());
        if blocks.iter().any(|it| it.compiler.is_none()) && !has_stopped {
            out.paragraph(
                "No node is left without a pattern, or C++ of the backend's own, to select it.",
            );
        }
        out.list("The choices are:", lines.len(), lines.into_iter());
    }
}
