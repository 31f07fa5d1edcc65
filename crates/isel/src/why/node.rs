//! The answer for one node: what won and over what, or what came nearest.

use isel_dag::NodeId;
use isel_select::{Attempt, Decision, Outcome, Walk};
use isel_source::{Diagnostic, Severity, plural};

use super::explanation::Writer;
use super::failure::{FailureText, chain_mismatch, underline, verdict};
use super::misses::{attempt_all, is_for_another_mode, nearest_first, one_for_each_record};
use super::words::{self, title};
use super::{BlockNode, absent, actions, compiler, failure, own_code};
use crate::selection::{SelectedBy, SelectionContext, other_target};

/// When a node of the input is selected.
pub(super) enum Turn {
    Own,
    /// It is gone before its turn: the instruction for this user does its work.
    AbsorbedBy(NodeId),
    /// It is never matched, as a leaf or an instruction is not.
    Never,
}

pub(super) fn turn_of(context: &SelectionContext<'_>, at: BlockNode) -> Turn {
    let mut walk = context.walk(at.block);
    while let Some(node) = walk.next_node() {
        if node == at.node {
            return Turn::Own;
        }
        let decision = walk.decide(node);
        if walk.apply(&decision).absorbed.contains(&at.node) {
            return Turn::AbsorbedBy(node);
        }
    }
    Turn::Never
}

pub(super) fn explain(out: &mut Writer<'_, '_>, at: BlockNode) {
    let (context, start) = (out.context, out.context.walk(at.block));
    let (name, block) = (start.name(at.node.into()), &start.dag().name);
    let turn = turn_of(context, at);
    let (blocks, has_failed) = (out.blocks, failure(context, at.block) == Some(at.node));
    match turn {
        Turn::Own if has_failed && !context.dump.records[at.block].is_error => {
            out.paragraph(format!("The compiler stopped at {name}, which it could not select."));
        }
        Turn::Own => compiler::of_node(out, at, blocks),
        Turn::AbsorbedBy(node) => compiler::of_node(out, BlockNode { node, ..at }, blocks),
        Turn::Never => {}
    }
    let heading = if block.is_empty() {
        String::new()
    } else {
        format!("In {}:\n  ", block.trim_end_matches(':'))
    };
    out.verbatim(match start.dag().is_name_only() {
        true => start.dag()[at.node].opcode.to_string(),
        false => heading + &start.line(at.node),
    });
    let node = match turn {
        Turn::Own => at.node,
        Turn::AbsorbedBy(user) => {
            let line = start.line(user);
            let user_name = start.name(user.into());
            out.paragraph(format!("{name} is never selected on its own. Users go first, and what selects {user_name} takes it in:"));
            out.verbatim(format!("  {line}"));
            user
        }
        Turn::Never if start.dag().is_deleted(at.node) => {
            return own_code::passes_over(out, &*start, at.node);
        }
        Turn::Never => {
            return out.paragraph(format!("No pattern is tried on {name}: it is an instruction already, dead code, a leaf under a node that is not selected, or a node that the dump does not show."));
        }
    };
    let mut walk = context.walk_to(at.block, node);
    let decision = walk.decide(node);
    explain_decision(out, &mut *walk, &decision, has_failed);
    own_code::passes_over(out, &*start, node);
    let made = blocks[at.block].decisions.iter().find(|it| it.node == node).filter(|_| has_failed);
    // A pattern that only may match is no contradiction: the error shows that it does not.
    let by = made.map_or(Some(SelectedBy::BuiltIn).filter(|_| has_failed), |it| {
        it.undecided.is_none().then_some(it.by)
    });
    by.and_then(|by| compiler::despite_error(context, by))
        .into_iter()
        .for_each(|text| out.paragraph(text));
}

fn explain_decision<'a>(
    out: &mut Writer<'_, 'a>,
    walk: &mut dyn Walk<'a>,
    decision: &Decision<'a>,
    has_failed: bool,
) {
    let name = subject(walk, decision.node);
    // After an error, it is known that `Select()` passed the node on.
    if let Some(unknown) = decision.doubt.as_ref().filter(|_| !has_failed) {
        own_code::doubt(out, &name, unknown);
        out.paragraph("If it leaves the node to the table:");
    }
    match &decision.outcome {
        Outcome::Taken(taken) => {
            own_code::taken(out, &name, taken);
            let attempts = attempt_all(walk, decision.node)
                .into_iter()
                .filter(|it| it.matches() == Some(true));
            let matching = one_for_each_record(attempts.collect());
            let titles =
                matching.iter().map(|it| title(out.context, it.pattern)).collect::<Vec<_>>();
            return out.list(
                "These patterns match the node as it was, and have no turn:",
                titles.len(),
                titles.into_iter(),
            );
        }
        Outcome::BuiltIn(instruction) => {
            let end = instruction
                .map_or("it needs no instruction".into(), |it| format!("it becomes {it}"));
            return out.paragraph(format!(
                "LLVM deals with {name} itself, before it looks at any pattern: {end}."
            ));
        }
        Outcome::Unnamed => {
            return out.paragraph(format!(
                "What selects {name} is undecided: LLVM printed no name for its opcode. Write the name into the dump, as in `MyISD::CALL`. For a backend's own node, `getTargetNodeName` should give one."
            ));
        }
        Outcome::Patterns(contenders) => won(out, walk, contenders),
        _ => unmatched(out, walk, decision.node),
    }
    if has_failed && decision.choice().is_some_and(|it| it.matches().is_none()) {
        out.paragraph(
            "The compiler could not select it, so there every one of these checks was false.",
        );
    }
    if has_failed && !walk.dag().is_name_only() {
        return;
    } else if matches!(decision.outcome, Outcome::LeftToUser) {
        out.paragraph(format!("That may do no harm: C++ that was not evaluated selects its user, and may absorb {name}."));
    }
    caveats(out, walk);
}

/// A `Cannot select` error for an intrinsic gives the node no name.
pub(super) fn subject(walk: &dyn Walk<'_>, node: NodeId) -> String {
    if walk.dag().is_name_only() { "this intrinsic".into() } else { walk.name(node.into()) }
}

/// What could make `llc` do otherwise than the answer says.
pub(super) fn caveats(out: &mut Writer<'_, '_>, walk: &dyn Walk<'_>) {
    if walk.dag().is_name_only() {
        out.paragraph(
            "The error names only the intrinsic, so its operands and types were not checked.",
        );
    }
}

pub(super) fn won<'a>(
    out: &mut Writer<'_, 'a>,
    walk: &mut dyn Walk<'a>,
    contenders: &[Attempt<'a>],
) {
    let (context, choice) = (out.context, &contenders[0]);
    let (name, winner) = (subject(walk, choice.root), choice.pattern);
    let (source, result) = (winner.source().brief(), winner.result().brief());
    let heading = match choice.matches() {
        Some(_) => format!(
            "{} wins, with complexity {}:",
            title(context, winner),
            winner.rank().complexity
        ),
        None => format!(
            "What selects {name} is undecided. The first pattern that may match is {}:",
            title(context, winner)
        ),
    };
    out.verbatim(format!("{heading}\n  {source}\n  -> {result}"));
    if choice.matches().is_none() {
        waits(out, choice);
        let rest = contenders[1..]
            .iter()
            .map(|it| format!("{} {}", title(context, it.pattern), verdict(context, walk, it)));
        out.list("If it does not match, these are next:", contenders.len() - 1, rest);
    }

    let mut attempts = attempt_all(walk, choice.root);
    let is_contender = |it: &Attempt<'a>| {
        contenders.iter().any(|other| other.pattern.record() == it.pattern.record())
    };
    let position = attempts.iter().position(|it| it.pattern == winner).unwrap_or(0);
    let mut below = attempts.split_off(position);
    let is_open = below.iter().any(|it| it.matches().is_none() && !is_contender(it));
    below.retain(|it| it.matches() == Some(true) && !is_contender(it));
    let below = one_for_each_record(below);
    let beaten = below.iter().map(|it| {
        format!("{}: {}", title(context, it.pattern), words::tie_break(context, winner, it.pattern))
    });
    out.list("These match too, and rank lower:", below.len(), beaten);

    attempts.retain(|it| !is_contender(it));
    let above = nearest_first(attempts);
    if below.is_empty() && choice.matches().is_some() {
        out.paragraph(if is_open {
            "No other pattern surely matches."
        } else {
            "No other pattern matches."
        });
    }
    list_misses(out, walk, "These rank higher and do not match, the nearest first:", &above);
}

/// Says what an attempt waits on, and how to settle it.
pub(super) fn waits(out: &mut Writer<'_, '_>, attempt: &Attempt<'_>) {
    let Some(unknown) = attempt.unknowns.first() else { return };
    if unknown.span.is_none() {
        return out.paragraph(format!("It waits on {}: {}.", unknown.name, unknown.why));
    }
    let help = format!("settle it with `--assume {0}=true` or `--assume {0}=false`", unknown.name);
    let quoted = Diagnostic::new(Severity::Note, "", format!("It waits on `{}`.", unknown.name));
    out.quote(&quoted.at(unknown.span, &unknown.why).help(help));
}

fn unmatched<'a>(out: &mut Writer<'_, 'a>, walk: &mut dyn Walk<'a>, node: NodeId) {
    let (context, name) = (out.context, subject(walk, node));
    let misses = nearest_first(attempt_all(walk, node));
    let Some((nearest, others)) = misses.split_first() else {
        let line = walk.line(node);
        let node = &walk.dag()[node];
        let (opcode, cpp) = (words::written_opcode(context, node), node.opcode.name());
        let called = line.split_once("intrinsic(@").and_then(|it| Some(it.1.split_once(')')?.0));
        if let Some(called) = called.filter(|_| context.rules.is_some()) {
            return out.paragraph(format!("Nothing matches {name}: no pattern is for the intrinsic `{called}`. Write one, select it in C++, or replace it in the legalizer's `legalizeIntrinsic`."));
        }
        absent::below_a_root(out, node, &opcode);
        if let Some(rules) = context.rules {
            return out.paragraph(match rules.nodes_for(cpp).first() {
                Some(node) => format!("Nothing matches {name}: no rule is for `{cpp}`. Write a pattern with `{node}` at its root, or have the legalizer replace it."),
                None => format!("Nothing matches {name}: no node stands for `{cpp}`, so no pattern can. Select it in C++, or pair it with a node through `GINodeEquiv`."),
            });
        }
        if let Some(owner) = other_target::owner(context, node) {
            let target = other_target::target(context);
            return out.paragraph(format!("Nothing matches {name}: `{opcode}` is a node of the {owner} backend, and these are {target}'s patterns. Ask again with {owner}'s `.td` file."));
        }
        let is_generic = node.opcode.generic().is_some() && node.opcode.intrinsic().is_none();
        let cure = match (is_generic, node.is_inline()) {
            (false, _) => String::new(),
            // A leaf cannot be built from other operations, so there is nothing to expand it to.
            (true, true) => ", or deal with it in the backend's `Select()`".to_owned(),
            (true, false) => format!(
                ", or keep it from reaching selection: `setOperationAction({cpp}, …)` can mark it `Expand`, `LibCall` or `Custom`"
            ),
        };
        out.paragraph(format!(
            "Nothing matches {name}: no pattern has `{opcode}` at its root. Write one{cure}."
        ));
        return actions::of_node(context, walk, node)
            .into_iter()
            .for_each(|text| out.paragraph(text));
    };
    let opcode = words::written_opcode(context, &walk.dag()[node]);
    out.paragraph(match walk.candidates(node).is_empty() {
        true => format!("Nothing matches {name}: no rule is for `{opcode}`. The nearest pattern:"),
        false => {
            let count = plural(misses.len(), "pattern");
            format!("Nothing matches {name}, out of {count} for `{opcode}`. The nearest:")
        }
    });
    miss(out, walk, &title(context, nearest.pattern), nearest);
    list_misses(out, walk, "The next nearest:", others);
    actions::of_node(context, walk, &walk.dag()[node])
        .into_iter()
        .for_each(|text| out.paragraph(text));
}

/// A miss in full: its first failure underlined, and any others after it.
pub(super) fn miss(
    out: &mut Writer<'_, '_>,
    walk: &dyn Walk<'_>,
    subject: &str,
    attempt: &Attempt<'_>,
) {
    let context = out.context;
    // A copy of the pattern for another mode has that mode's types, and so fails on those too.
    let mut failures: Vec<_> = attempt.failures.iter().collect();
    failures.sort_by_key(|failure| !is_for_another_mode(failure));
    let Some((first, rest)) = failures.split_first() else { return };
    let mut quoted = underline(context, walk, subject, first);
    if let Some(defm) = attempt.pattern.record().instantiations().last() {
        quoted = quoted.note(format!(
            "the pattern comes from the multiclass `{}`, used at {}",
            defm.multiclass,
            context.place(defm.span)
        ));
    }
    if let Some(cause) = chain_mismatch(walk, attempt) {
        // Every operand is then off by one, and the other failures only repeat that.
        return out.quote(&quoted.help(cause));
    }
    out.quote(&quoted);

    let mut summaries: Vec<String> = Vec::new();
    for failure in rest {
        let text = FailureText::of(context, walk, failure);
        let cure = text
            .help
            .filter(|help| Some(help) != quoted.help.as_ref() && !text.summary.contains("--mattr"));
        let summary =
            format!("it {}{}", text.summary, cure.map(|it| format!("; {it}")).unwrap_or_default());
        if !summaries.contains(&summary) && !quoted.message.contains(&text.summary) {
            summaries.push(summary);
        }
    }
    out.list("That is not all:", summaries.len(), summaries.into_iter());

    let mut open: Vec<&str> = attempt.unknowns.iter().map(|it| it.name.as_str()).collect();
    open.sort();
    open.dedup();
    if !open.is_empty() && !walk.dag().is_name_only() {
        out.paragraph(format!(
            "It also depends on what could not be checked: {}.",
            open.join(", ")
        ));
    }
}

fn list_misses(
    out: &mut Writer<'_, '_>,
    walk: &dyn Walk<'_>,
    heading: &str,
    misses: &[Attempt<'_>],
) {
    let context = out.context;
    let lines = misses
        .iter()
        .map(|it| format!("{} {}", title(context, it.pattern), verdict(context, walk, it)));
    out.list(heading, misses.len(), lines);
}
