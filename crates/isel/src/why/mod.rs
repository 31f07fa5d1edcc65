//! Answers `isel why`.
//!
//! Each answer is found by selecting the block up to the node's turn, and trying patterns there
//! with the selector's own matcher. So it sees the DAG as the selector did, users already selected.

mod absent;
mod explanation;
mod failure;
mod folds;
mod instruction;
mod misses;
mod node;
mod words;

use isel_dag::NodeId;
use isel_select::Outcome;
use isel_source::{Diagnostic, plural};

use crate::selection::{SelectionContext, unknown};
use explanation::Writer;
pub use explanation::{Explanation, Passage};
pub(crate) use failure::verdict;
pub(crate) use misses::nearest_misses;
pub(crate) use words::{title, written_opcode};

/// What the user wants to know. With no node and no instruction, it is whatever is most likely
/// to be the matter.
#[derive(Clone, Debug, Default)]
pub struct WhyQuestion {
    /// The node to ask about, as the dump calls it: `t7`.
    pub node: Option<String>,
    /// The instruction that was hoped for. `*` and `?` are wildcards.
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

pub(crate) fn explain(
    context: &SelectionContext<'_>,
    question: &WhyQuestion,
) -> Result<Explanation, Diagnostic> {
    let mut out = Writer::new(context, question.all);
    let named = question.node.as_deref().map(|name| find(context, name)).transpose()?;
    match (&question.instruction, named.as_deref()) {
        (Some(name), named) => instruction::explain(&mut out, name, named.map(|named| named[0]))?,
        (None, Some(named)) => node::explain(&mut out, named[0]),
        (None, None) => explain_dump(&mut out),
    }
    if let (Some(name), Some([_, others @ ..])) = (&question.node, named.as_deref())
        && !others.is_empty()
    {
        let others = plural(others.len(), "other block");
        out.paragraph(format!("{name} is also a name in {others}. Choose one with `--function`."));
    }
    Ok(out.finish())
}

/// The nodes that are called `name`, one to a block. There is at least one.
fn find(context: &SelectionContext<'_>, name: &str) -> Result<Vec<BlockNode>, Diagnostic> {
    let named: Vec<BlockNode> = (0..context.blocks.len())
        .filter_map(|block| {
            let walk = context.walk(block);
            let node = walk.dag().nodes().find(|&node| walk.name(node.into()) == name)?;
            Some(BlockNode { block, node })
        })
        .collect();
    if named.is_empty() {
        let help = "name a node as the dump does: `t7`, or a leaf such as `Constant:i32<5>`";
        return Err(unknown("node", name, "the dump", []).help(help));
    }
    Ok(named)
}

/// With nothing to go on, explains what is most likely to be the matter.
fn explain_dump(out: &mut Writer<'_, '_>) {
    let context = out.context;
    if let Some(root) = context.blocks[0].root().filter(|_| context.blocks[0].is_fragment) {
        return node::explain(out, BlockNode { block: 0, node: root.node });
    }
    let (mut stuck, mut unnamed, mut lines) = (Vec::new(), None, Vec::new());
    for block in 0..context.blocks.len() {
        let mut walk = context.walk(block);
        while let Some(node) = walk.next_node() {
            let decision = walk.decide(node);
            if let Some(choice) = decision.choice() {
                let doubt = if choice.matches().is_none() { ", undecided" } else { "" };
                let name = words::name_in_block(context, &*walk, node);
                lines.push(format!("{name}: {}{doubt}", title(context, choice.pattern)));
            }
            match decision.outcome {
                Outcome::NoMatch => stuck.push(BlockNode { block, node }),
                Outcome::Unnamed => unnamed = unnamed.or(Some(BlockNode { block, node })),
                _ => {}
            }
            walk.apply(&decision);
        }
    }
    if let [first, others @ ..] = stuck.as_slice() {
        node::explain(out, *first);
        if !others.is_empty() {
            let others = plural(others.len(), "other node");
            out.paragraph(format!("`isel select` lists {others} that no pattern matches."));
        }
    } else if let Some(at) = unnamed {
        node::explain(out, at);
    } else {
        out.paragraph(
            "No node is left without a pattern, or C++ of the backend's own, to select it.",
        );
        out.list("The choices are:", lines.len(), lines.into_iter());
        out.paragraph("Ask about one node with `--node`, or about a pattern that did not win with `--instruction`.");
    }
}
