//! Selects a block, and keeps a record of it. These types are the JSON of `isel select`.

use isel_dag::{Isd, NodeId};
use isel_draw::{Graph, Picture};
use isel_patterns::{Kind, Pattern};
use isel_select::{Decision, Effort, Outcome, Rewrite, Walk};
use serde::Serialize;

use super::baseline::Change;
use super::{Errors, Session};
use crate::why;

/// One block, selected.
#[derive(Serialize)]
pub(crate) struct Block {
    pub name: String,
    pub decisions: Vec<Entry>,
    /// Every instruction of the result.
    pub instructions: Vec<String>,
    /// The result, in the syntax of the input.
    pub selected: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<Change>>,
    /// The block before and after.
    #[serde(skip)]
    pub drawings: Vec<Graph>,
}

/// One decision.
#[derive(Default, Serialize)]
pub(crate) struct Entry {
    pub node: String,
    pub opcode: Option<String>,
    pub decided: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub otherwise: Option<Vec<String>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub custom: bool,
    pub covers: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown_operands: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attempts: Vec<Tried>,
    /// The node before it was selected, and what became of it. Both are kept only when asked for.
    #[serde(skip)]
    pub line: String,
    #[serde(skip)]
    pub result: String,
    /// What a reader of the selected block should know about this node.
    #[serde(skip)]
    pub remark: Option<String>,
}

/// One attempt, for `--trace`.
#[derive(Serialize)]
pub(crate) struct Tried {
    pub pattern: String,
    pub source: String,
    pub opcode: Option<String>,
    pub matches: Option<bool>,
    pub reason: String,
}

/// How much to select, and how much to keep.
#[derive(Clone, Copy)]
pub(crate) struct Detail {
    pub steps: usize,
    pub trace: bool,
    pub lines: bool,
    pub draw: bool,
}

/// The outermost instruction of a pattern's result.
pub(crate) fn outermost<'a>(pattern: Pattern<'a>) -> Option<&'a str> {
    match pattern.result().kind() {
        Kind::Instruction(instruction) => Some(instruction.record.name()),
        _ => None,
    }
}

/// Selects one block. The decisions made are taken from `detail.steps`.
pub(crate) fn select_block(
    session: &Session<'_>,
    block: usize,
    detail: &mut Detail,
    errors: &mut Errors,
) -> Block {
    let (before, mut walk) = (&session.blocks[block], session.walk(block));
    let (mut decisions, mut picture) = (Vec::new(), Picture::of(before));
    while let Some(node) = walk.next_node() {
        let decision = walk.decide(node);
        if matches!(decision.outcome, Outcome::BuiltIn(None)) {
            walk.apply(&decision);
            continue;
        }
        let Some(left) = detail.steps.checked_sub(1) else { break };
        detail.steps = left;

        let mut entry = entry(session, &mut *walk, &decision, *detail);
        errors.before(session, &mut *walk, &decision);
        let rewrite = walk.apply(&decision);
        errors.after(&*walk, &decision, &rewrite);

        let covered = covered(&*walk, &decision, &rewrite);
        entry.covers = covered.iter().skip(1).map(|&node| walk.name(node.into())).collect();
        entry.covers.insert(0, entry.node.clone());
        entry.unknown_operands = rewrite.unknown_operands.into_iter().map(|it| it.name).collect();
        if let Some(opcode) = entry.opcode.as_ref().filter(|_| detail.draw) {
            let drawn: Vec<_> =
                covered.into_iter().filter(|it| it.index() < before.id_limit()).collect();
            picture = picture.shade(opcode, &drawn);
        }
        decisions.push(entry);
    }

    let mut drawings = Vec::new();
    if detail.draw {
        let after = walk.result();
        for (picture, when) in [(picture, "before"), (Picture::of(&after), "after")] {
            let mut graph = picture.graph();
            graph.title = format!("{} {when} selection", before.name).trim().to_owned();
            drawings.push(graph);
        }
    }
    Block {
        name: before.name.clone(),
        decisions,
        instructions: walk.instructions(),
        selected: walk.text(),
        changes: None,
        drawings,
    }
}

/// The root, and the other operations that its pattern lies on or makes needless.
fn covered(walk: &dyn Walk<'_>, decision: &Decision<'_>, rewrite: &Rewrite) -> Vec<NodeId> {
    let matched = decision.choice().into_iter().flat_map(|choice| &choice.covers);
    let mut covered = vec![decision.node];
    for &id in matched.chain(&rewrite.absorbed) {
        let node = &walk.dag()[id];
        if !node.is_inline() && !node.is(Isd::TokenFactor) && !covered.contains(&id) {
            covered.push(id);
        }
    }
    covered
}

fn entry<'a>(
    session: &Session<'a>,
    walk: &mut dyn Walk<'a>,
    decision: &Decision<'a>,
    detail: Detail,
) -> Entry {
    let node = walk.name(decision.node.into());
    let mut entry = Entry { node: node.clone(), decided: true, ..Entry::default() };
    match &decision.outcome {
        Outcome::BuiltIn(instruction) => entry.opcode = instruction.map(str::to_owned),
        Outcome::Patterns(contenders) => {
            let choice = contenders[0].pattern;
            entry.opcode = outermost(choice).map(str::to_owned);
            entry.pattern = Some(session.place(choice.record().span()));
            if contenders[0].matches().is_none() {
                leave_undecided(&mut entry, decision);
            }
        }
        Outcome::Custom(case) => {
            entry.custom = true;
            let (place, select) = (session.place(*case), session.own_selector());
            entry.remark = Some(format!(
                "{node} is custom: no pattern matches, and {select} has a case for it ({place})"
            ));
        }
        Outcome::LeftToUser => {
            (entry.decided, entry.needs, entry.otherwise) = (false, Some(vec![]), Some(vec![]));
            entry.remark = Some(format!(
                "{node} is left to the C++ that selects its user: no pattern matches it alone"
            ));
        }
        Outcome::Unnamed => {
            let needs = vec![format!("the opcode of {node}")];
            (entry.decided, entry.needs, entry.otherwise) = (false, Some(needs), Some(vec![]));
            entry.remark =
                Some(format!("{node} is undecided: LLVM printed no name for its opcode"));
        }
        _ => entry.remark = Some(format!("{node} is not selected: no pattern matches")),
    }
    if detail.lines || detail.trace {
        entry.line = walk.line(decision.node);
        entry.result = decision.choice().map(|it| it.pattern.result().brief()).unwrap_or_default();
    }
    if detail.trace && !matches!(decision.outcome, Outcome::BuiltIn(_)) {
        entry.attempts = trace(session, walk, decision.node);
    }
    entry
}

fn leave_undecided(entry: &mut Entry, decision: &Decision<'_>) {
    let needs: Vec<String> = decision.needs().iter().map(|it| it.name.clone()).collect();
    let mut otherwise: Vec<String> = Vec::new();
    for opcode in decision.contenders().iter().filter_map(|it| outermost(it.pattern)) {
        if entry.opcode.as_deref() != Some(opcode) && otherwise.iter().all(|it| it != opcode) {
            otherwise.push(opcode.to_owned());
        }
    }
    let rivals = if otherwise.is_empty() {
        String::new()
    } else {
        format!("; it may be {}", otherwise.join(" or "))
    };
    entry.remark =
        Some(format!("{} is undecided: it waits on {}{rivals}", entry.node, needs.join(", ")));
    (entry.decided, entry.needs, entry.otherwise) = (false, Some(needs), Some(otherwise));
}

/// Every pattern that is rooted at the node's opcode, down to the first that surely matches.
fn trace<'a>(session: &Session<'a>, walk: &mut dyn Walk<'a>, node: NodeId) -> Vec<Tried> {
    let mut tried = Vec::new();
    for pattern in walk.candidates(node) {
        let attempt = walk.attempt(pattern, node, Effort::Quick);
        tried.push(Tried {
            pattern: session.place(pattern.record().span()),
            source: pattern.source().brief(),
            opcode: outermost(pattern).map(str::to_owned),
            matches: attempt.matches(),
            reason: why::verdict(session, walk, &attempt),
        });
        if attempt.matches() == Some(true) {
            break;
        }
    }
    tried
}
