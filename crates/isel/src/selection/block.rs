//! Walks each block to its end, and turns the selector's decisions into ones that borrow nothing.

use std::rc::Rc;

use isel_dag::{Isd, NodeId};
use isel_select::{Decision, Effort, Outcome, Rewrite, Walk};
use isel_source::Diagnostic;

use super::errors::Errors;
use super::{
    CoveredNode, Detail, NodeDecision, SelectedBlock, SelectedBy, SelectionContext, TracedAttempt,
    Undecided, compiled, outermost,
};
use crate::why;
use crate::workspace::PatternId;

/// Every block, and the errors for the nodes that cannot be selected.
pub(crate) fn select_blocks(
    context: &SelectionContext<'_>,
    mut detail: Detail,
) -> (Vec<SelectedBlock>, Vec<Diagnostic>) {
    let (blocks, mut errors) = (0..context.blocks.len(), Errors::default());
    let blocks = blocks.map(|block| {
        let mut selected = select_block(context, block, &mut detail, Some(&mut errors));
        let recorded = context.dump.records[block].block.as_ref();
        selected.compiler = recorded.and_then(|it| compiled::compare(it, &selected.after));
        selected
    });
    (blocks.collect(), errors.into_diagnostics())
}

/// One block, whatever errors it has.
pub(crate) fn select_one(context: &SelectionContext<'_>, block: usize) -> SelectedBlock {
    let mut selected = select_block(context, block, &mut Detail::default(), None);
    let recorded = context.dump.records[block].block.as_ref();
    selected.compiler = recorded.and_then(|it| compiled::compare(it, &selected.after));
    selected
}

/// Whether a decision, in the block of this index, is part of an answer.
type Counts<'c> = &'c dyn Fn(usize, &NodeDecision) -> bool;

/// Whether `context` makes the decisions that `blocks` hold, of those that `counts` picks. With
/// none, it must make all of them, and the same constants.
pub(crate) fn gives_the_same(
    context: &SelectionContext<'_>,
    blocks: &[SelectedBlock],
    steps: Option<usize>,
    counts: Option<Counts<'_>>,
) -> bool {
    let gist = |index: usize, block: &SelectedBlock| {
        let decisions =
            block.decisions.iter().filter(|it| counts.is_none_or(|counts| counts(index, it)));
        // The copies of a pattern for each mode are one pattern to a reader.
        let decisions = decisions
            .map(|it| (it.node, it.instruction.clone(), it.covers.len(), it.undecided.is_some()));
        let after = &block.after;
        let constants =
            after.nodes().filter(|_| counts.is_none()).filter_map(|id| after[id].integer());
        let instructions = counts.is_none().then(|| block.instructions.clone());
        (decisions.collect::<Vec<_>>(), constants.collect::<Vec<_>>(), instructions)
    };
    let mut detail = Detail { steps, ..Detail::default() };
    let mut all = blocks.iter().enumerate();
    all.all(|(index, block)| {
        gist(index, block) == gist(index, &select_block(context, index, &mut detail, None))
    })
}

/// The decisions made are taken from `detail.steps`.
fn select_block(
    context: &SelectionContext<'_>,
    block: usize,
    detail: &mut Detail,
    mut errors: Option<&mut Errors>,
) -> SelectedBlock {
    let (mut walk, mut decisions) = (context.walk(block), Vec::new());
    while let Some(node) = walk.next_node() {
        let decision = walk.decide(node);
        if matches!(decision.outcome, Outcome::BuiltIn(None)) {
            walk.apply(&decision);
            continue;
        }
        match &mut detail.steps {
            Some(0) => break,
            Some(left) => *left -= 1,
            None => {}
        }

        let mut made = describe(context, &mut *walk, &decision, *detail);
        errors.iter_mut().for_each(|it| it.before(context, &mut *walk, &decision));
        let rewrite = walk.apply(&decision);
        errors.iter_mut().for_each(|it| it.after(&*walk, &decision, &rewrite));

        // The root has the name that it had before it was replaced.
        let name = |id: NodeId| if id == node { made.name.clone() } else { walk.name(id.into()) };
        let covered = covered(&*walk, &decision, &rewrite).into_iter();
        made.covers = covered.map(|node| CoveredNode { node, name: name(node) }).collect();
        made.unknown_operands = rewrite.unknown_operands.into_iter().map(|it| it.name).collect();
        decisions.push(made);
    }
    SelectedBlock {
        before: Rc::clone(&context.blocks[block]),
        after_dump: walk.text(),
        instructions: walk.instructions(),
        after: walk.into_result(),
        decisions,
        compiler: None,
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

/// All that can be said of a decision before it is applied.
fn describe<'a>(
    context: &SelectionContext<'a>,
    walk: &mut dyn Walk<'a>,
    decision: &Decision<'a>,
    detail: Detail,
) -> NodeDecision {
    let (node, name) = (decision.node, walk.name(decision.node.into()));
    let (by, instruction, undecided) = match &decision.outcome {
        Outcome::BuiltIn(instruction) => (SelectedBy::BuiltIn, *instruction, None),
        Outcome::Patterns(contenders) => {
            let (choice, instruction) = (&contenders[0], outermost(contenders[0].pattern));
            let undecided = choice.matches().is_none().then(|| undecided(decision, instruction));
            (SelectedBy::Pattern(PatternId::of(choice.pattern)), instruction, undecided)
        }
        Outcome::Custom(case) => (SelectedBy::Custom(*case), None, None),
        Outcome::LeftToUser => (SelectedBy::User, None, Some(Undecided::default())),
        Outcome::Unnamed => {
            let needs = vec![format!("the opcode of {name}")];
            (SelectedBy::UnnamedOpcode, None, Some(Undecided { needs, ..Undecided::default() }))
        }
        _ => (SelectedBy::Nothing, None, None),
    };
    let is_traced = detail.attempts && by != SelectedBy::BuiltIn;
    NodeDecision {
        node,
        name,
        by,
        instruction: instruction.map(str::to_owned),
        undecided,
        covers: Vec::new(),
        unknown_operands: Vec::new(),
        line: detail.lines.then(|| walk.line(node)),
        attempts: if is_traced { trace(context, walk, node) } else { Vec::new() },
    }
}

fn undecided(decision: &Decision<'_>, chosen: Option<&str>) -> Undecided {
    let mut otherwise: Vec<String> = Vec::new();
    for opcode in decision.contenders().iter().filter_map(|it| outermost(it.pattern)) {
        if chosen != Some(opcode) && otherwise.iter().all(|it| it != opcode) {
            otherwise.push(opcode.to_owned());
        }
    }
    let (needs, causes) =
        decision.needs().iter().map(|it| (it.name.clone(), (it.why.clone(), it.span))).unzip();
    Undecided { needs, causes, otherwise }
}

fn trace<'a>(
    context: &SelectionContext<'a>,
    walk: &mut dyn Walk<'a>,
    node: NodeId,
) -> Vec<TracedAttempt> {
    let mut tried = Vec::new();
    for pattern in walk.candidates(node) {
        let attempt = walk.attempt(pattern, node, Effort::Quick);
        tried.push(TracedAttempt {
            pattern: PatternId::of(pattern),
            matches: attempt.matches(),
            reason: why::verdict(context, walk, &attempt),
        });
        if attempt.matches() == Some(true) {
            break;
        }
    }
    tried
}
