//! Answers `isel why`.
//!
//! Each answer is found by selecting the block up to the node's turn, and trying patterns there
//! with the selector's own matcher. So it sees the DAG as the selector did, users already selected.

mod absent;
mod finding;
mod folds;
mod instruction;
mod misses;
mod node;
mod page;
mod words;

use isel_dag::NodeId;
use isel_select::Outcome;
use isel_source::{Diagnostic, Style, plural};

use crate::selection::{Session, unknown};
pub(crate) use finding::verdict;
pub(crate) use misses::nearest_misses;
use page::Page;
pub(crate) use words::{title, written_opcode};

/// What the user wants to know.
pub(crate) struct Question<'q> {
    pub node: Option<&'q str>,
    pub instruction: Option<&'q str>,
    pub all: bool,
}

/// A node of one of the session's blocks.
#[derive(Clone, Copy, PartialEq)]
struct Spot {
    block: usize,
    node: NodeId,
}

pub(crate) fn answer(
    session: &Session<'_>,
    question: &Question<'_>,
    style: Style,
) -> Result<String, Diagnostic> {
    let mut page = Page::new(session, style, question.all);
    let spots = question.node.map(|name| find(session, name)).transpose()?;
    match (question.instruction, spots.as_deref()) {
        (Some(name), spots) => instruction::explain(&mut page, name, spots.map(|spots| spots[0]))?,
        (None, Some(spots)) => node::explain(&mut page, spots[0]),
        (None, None) => explain_dump(&mut page),
    }
    if let (Some(name), Some([_, others @ ..])) = (question.node, spots.as_deref())
        && !others.is_empty()
    {
        let others = plural(others.len(), "other block");
        page.paragraph(format!("{name} is also a name in {others}. Choose one with `--function`."));
    }
    Ok(page.finish())
}

/// The nodes that are called `name`, one to a block. There is at least one.
fn find(session: &Session<'_>, name: &str) -> Result<Vec<Spot>, Diagnostic> {
    let spots: Vec<Spot> = (0..session.blocks.len())
        .filter_map(|block| {
            let walk = session.walk(block);
            let node = walk.dag().nodes().find(|&node| walk.name(node.into()) == name)?;
            Some(Spot { block, node })
        })
        .collect();
    if spots.is_empty() {
        let help = "name a node as the dump does: `t7`, or a leaf such as `Constant:i32<5>`";
        return Err(unknown("node", name, "the dump", []).help(help));
    }
    Ok(spots)
}

/// With nothing to go on, explains what is most likely to be the matter.
fn explain_dump(page: &mut Page<'_, '_>) {
    let session = page.session;
    if let Some(root) = session.blocks[0].root().filter(|_| session.blocks[0].is_fragment) {
        return node::explain(page, Spot { block: 0, node: root.node });
    }
    let (mut stuck, mut unnamed, mut lines) = (Vec::new(), None, Vec::new());
    for block in 0..session.blocks.len() {
        let mut walk = session.walk(block);
        while let Some(node) = walk.next_node() {
            let decision = walk.decide(node);
            if let Some(choice) = decision.choice() {
                let doubt = if choice.matches().is_none() { ", undecided" } else { "" };
                let name = words::name_in_block(session, &*walk, node);
                lines.push(format!("{name}: {}{doubt}", title(session, choice.pattern)));
            }
            match decision.outcome {
                Outcome::NoMatch => stuck.push(Spot { block, node }),
                Outcome::Unnamed => unnamed = unnamed.or(Some(Spot { block, node })),
                _ => {}
            }
            walk.apply(&decision);
        }
    }
    if let [first, others @ ..] = stuck.as_slice() {
        node::explain(page, *first);
        if !others.is_empty() {
            let others = plural(others.len(), "other node");
            page.paragraph(format!("`isel select` lists {others} that no pattern matches."));
        }
    } else if let Some(spot) = unnamed {
        node::explain(page, spot);
    } else {
        page.paragraph(
            "No node is left without a pattern, or C++ of the backend's own, to select it.",
        );
        page.list("The choices are:", lines.len(), lines.into_iter());
        page.paragraph("Ask about one node with `--node`, or about a pattern that did not win with `--instruction`.");
    }
}
