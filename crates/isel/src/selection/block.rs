//! Walks each block to its end, and turns the selector's decisions into ones that borrow nothing.

use std::rc::Rc;

use isel_dag::{Isd, NodeId};
use isel_hooks::Phase;
use isel_select::{Decision, Effort, Outcome, Processed, Rewrite, Walk};
use isel_source::{Diagnostic, Span};

use super::errors::Errors;
use super::preprocessing::{self, Verdict};
use super::{
    BlockPass, CoveredNode, Detail, NodeDecision, SelectedBlock, SelectedBy, SelectionContext,
    TracedAttempt, Undecided, compiled, digits, outermost,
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
    #[cfg(not(target_family = "wasm"))]
    let mut contested = super::contested::Contested::default();
    while let Some(node) = walk.next_node() {
        let decision = walk.decide(node);
        if matches!(decision.outcome, Outcome::BuiltIn(None)) && decision.doubt.is_none() {
            walk.apply(&decision);
            continue;
        }
        match &mut detail.steps {
            Some(0) => break,
            Some(left) => *left -= 1,
            None => {}
        }

        let mut made = describe(context, &mut *walk, &decision, *detail);
        #[cfg(not(target_family = "wasm"))]
        contested.visit(walk.dag(), &decision, &mut made);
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
    let passes: Vec<_> = walk.phases().iter().map(|it| pass(&*walk, it)).collect();
    let verdict = detail
        .steps
        .map_or_else(|| preprocessing::verdict(context, block, &*walk), |_| Verdict::Settled);
    let mut doubts: Vec<_> =
        passes.iter().filter_map(|it| Some((it.name, it.cause.clone()?))).collect();
    if verdict == Verdict::Undecided {
        let why = "the dump does not say whether the DAG has been through `PreprocessISelDAG`";
        doubts.push((preprocessing::NAME, (why.to_owned(), Span::NONE)));
    }
    let (before, guessed) = (&context.blocks[block], digits::that_matter(context, block, &*walk));
    for decision in &mut decisions {
        let is_on = |float: NodeId| {
            decision.node == float
                || before
                    .uses(float)
                    .iter()
                    .any(|at| decision.covers.iter().any(|it| it.node == at.user))
        };
        if let Some(&float) =
            guessed.iter().find(|&&it| is_on(it)).filter(|_| detail.steps.is_none())
        {
            let cause = ("the dump shows only seven digits of it".to_owned(), before[float].span);
            decision
                .undecided
                .get_or_insert_default()
                .wait_on(&format!("the digits of {}", before.operand_text(float.into())), cause);
        }
        for (name, cause) in &doubts {
            decision.undecided.get_or_insert_default().wait_on(name, cause.clone());
        }
    }
    let (instructions, tidied) =
        (walk.instructions(), walk.phases().iter().find(|it| it.phase == Phase::Postprocess));
    SelectedBlock {
        before: Rc::clone(&context.blocks[block]),
        after_dump: walk.text(),
        instructions_at_first: tidied.map_or(&instructions, |it| &it.instructions).clone(),
        instructions,
        after: walk.into_result(),
        decisions,
        passes,
        compiler: None,
        assumes_no_preprocessing: verdict == Verdict::Assumed,
    }
}

fn pass(walk: &dyn Walk<'_>, processed: &Processed) -> BlockPass {
    let changed = processed.changed.iter().filter(|&&id| !walk.dag()[id].is_inline());
    BlockPass {
        name: processed.phase.method(),
        changed: changed.map(|&node| CoveredNode { node, name: walk.name(node.into()) }).collect(),
        trail: processed.trail.clone().unwrap_or_default(),
        cause: processed.trail.clone().err().map(|it| (it.why, it.span)),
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
    let (mut made, mut trail, mut passed_on) = (Vec::new(), Vec::new(), Vec::new());
    let (by, instruction) = match &decision.outcome {
        Outcome::BuiltIn(instruction) => (SelectedBy::BuiltIn, *instruction),
        Outcome::Patterns(contenders) => (
            SelectedBy::Pattern(PatternId::of(contenders[0].pattern)),
            outermost(contenders[0].pattern),
        ),
        Outcome::Taken(taken) => {
            (made, trail) = (taken.instructions.clone(), taken.trail.clone());
            passed_on.extend(taken.patterns.iter().copied().map(PatternId::of));
            (SelectedBy::Cxx, taken.instructions.last().map(String::as_str))
        }
        Outcome::Custom(case) => (SelectedBy::Custom(*case), None),
        Outcome::LeftToUser => (SelectedBy::User, None),
        Outcome::Unnamed => (SelectedBy::UnnamedOpcode, None),
        _ => (SelectedBy::Nothing, None),
    };
    let undecided = match by {
        SelectedBy::UnnamedOpcode => {
            Some(Undecided { needs: vec![format!("the opcode of {name}")], ..Undecided::default() })
        }
        SelectedBy::User | SelectedBy::Custom(_) => Some(undecided(decision, None)),
        _ => (!decision.needs().is_empty()).then(|| undecided(decision, instruction)),
    };
    let is_traced = detail.attempts && !matches!(by, SelectedBy::BuiltIn | SelectedBy::Cxx);
    NodeDecision {
        node,
        name,
        by,
        instruction: instruction.map(str::to_owned),
        made,
        trail,
        passed_on,
        undecided,
        #[cfg(not(target_family = "wasm"))]
        may_be_covered: false,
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
