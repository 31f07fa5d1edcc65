//! The answer for one node: what won and over what, or what came nearest.

use isel_dag::NodeId;
use isel_select::{Attempt, Decision, Outcome, Walk};
use isel_source::{Diagnostic, Severity, plural};

use super::finding::{Finding, chain_mismatch, underline, verdict};
use super::misses::{attempt_all, is_for_another_mode, nearest_first, one_for_each_record};
use super::page::Page;
use super::words::{self, title};
use super::{Spot, absent};
use crate::selection::{Session, other_target};

/// What happens to a node of the input.
pub(super) enum Fate {
    HasTurn,
    /// It is gone before its turn: the instruction for this user does its work.
    AbsorbedBy(NodeId),
    NoTurn,
}

pub(super) fn fate(session: &Session<'_>, spot: Spot) -> Fate {
    let mut walk = session.walk(spot.block);
    while let Some(node) = walk.next_node() {
        if node == spot.node {
            return Fate::HasTurn;
        }
        let decision = walk.decide(node);
        if walk.apply(&decision).absorbed.contains(&spot.node) {
            return Fate::AbsorbedBy(node);
        }
    }
    Fate::NoTurn
}

pub(super) fn explain(page: &mut Page<'_, '_>, spot: Spot) {
    let (session, start) = (page.session, page.session.walk(spot.block));
    let (name, block) = (start.name(spot.node.into()), &start.dag().name);
    let heading = if block.is_empty() { String::new() } else { format!("In {block}:\n  ") };
    page.verbatim(match start.dag().is_name_only() {
        true => start.dag()[spot.node].opcode.to_string(),
        false => heading + &start.line(spot.node),
    });
    let node = match fate(session, spot) {
        Fate::HasTurn => spot.node,
        Fate::AbsorbedBy(user) => {
            let line = start.line(user);
            let user_name = start.name(user.into());
            page.paragraph(format!("{name} is never selected on its own. Users go first, and the pattern for {user_name} takes it in:"));
            page.verbatim(format!("  {line}"));
            user
        }
        Fate::NoTurn => {
            return page.paragraph(format!("No pattern is tried on {name}: it is an instruction already, a leaf under a node that is not selected, or a node that the dump does not show."));
        }
    };
    let mut walk = session.walk_to(spot.block, node);
    let decision = walk.decide(node);
    explain_decision(page, &mut *walk, &decision);
}

fn explain_decision<'a>(page: &mut Page<'_, 'a>, walk: &mut dyn Walk<'a>, decision: &Decision<'a>) {
    let name = subject(walk, decision.node);
    match &decision.outcome {
        Outcome::BuiltIn(instruction) => {
            let end = instruction
                .map_or("it needs no instruction".into(), |it| format!("it becomes {it}"));
            return page.paragraph(format!(
                "LLVM deals with {name} itself, before it looks at any pattern: {end}."
            ));
        }
        Outcome::Unnamed => {
            return page.paragraph(format!(
                "What selects {name} is undecided: LLVM printed no name for its opcode. Write the name into the dump, as in `MyISD::CALL`. For a backend's own node, `getTargetNodeName` should give one."
            ));
        }
        Outcome::Patterns(contenders) => won(page, walk, contenders),
        _ => unmatched(page, walk, decision.node),
    }
    if matches!(decision.outcome, Outcome::LeftToUser) {
        page.paragraph(format!("That may do no harm: C++ that was not evaluated selects its user, and may absorb {name}."));
    }
    caveats(page, walk, decision.node);
}

/// A `Cannot select` error for an intrinsic gives the node no name.
pub(super) fn subject(walk: &dyn Walk<'_>, node: NodeId) -> String {
    if walk.dag().is_name_only() { "this intrinsic".into() } else { walk.name(node.into()) }
}

/// What could make `llc` do otherwise than the answer says.
pub(super) fn caveats(page: &mut Page<'_, '_>, walk: &dyn Walk<'_>, node: NodeId) {
    let (session, dag) = (page.session, walk.dag());
    if let Some(case) = walk.select_case(node) {
        let (opcode, place) = (dag[node].opcode.name(), session.place(case));
        let select = session.own_selector();
        page.paragraph(format!("The backend's own `{select}` has a case for `{opcode}` ({place}). That runs first, and may select the node before any pattern is tried."));
    }
    if dag.is_name_only() {
        page.paragraph(
            "The error names only the intrinsic, so its operands and types were not checked.",
        );
    }
}

fn won<'a>(page: &mut Page<'_, 'a>, walk: &mut dyn Walk<'a>, contenders: &[Attempt<'a>]) {
    let (session, choice) = (page.session, &contenders[0]);
    let (name, winner) = (subject(walk, choice.root), choice.pattern);
    let (source, result) = (winner.source().brief(), winner.result().brief());
    let heading = match choice.matches() {
        Some(_) => format!(
            "{} wins, with complexity {}:",
            title(session, winner),
            winner.rank().complexity
        ),
        None => format!(
            "What selects {name} is undecided. The first pattern that may match is {}:",
            title(session, winner)
        ),
    };
    page.verbatim(format!("{heading}\n  {source}\n  -> {result}"));
    if choice.matches().is_none() {
        waits(page, choice);
        let rest = contenders[1..]
            .iter()
            .map(|it| format!("{} {}", title(session, it.pattern), verdict(session, walk, it)));
        page.list("If it does not match, these are next:", contenders.len() - 1, rest);
    }

    let mut attempts = attempt_all(walk, choice.root);
    let is_contender = |it: &Attempt<'a>| {
        contenders.iter().any(|other| other.pattern.record() == it.pattern.record())
    };
    let position = attempts.iter().position(|it| it.pattern == winner).unwrap_or(0);
    let mut below = attempts.split_off(position);
    below.retain(|it| it.matches() == Some(true) && !is_contender(it));
    let below = one_for_each_record(below);
    let beaten = below.iter().map(|it| {
        format!("{}: {}", title(session, it.pattern), words::tie_break(session, winner, it.pattern))
    });
    page.list("These match too, and rank lower:", below.len(), beaten);

    attempts.retain(|it| !is_contender(it));
    let above = nearest_first(attempts);
    if below.is_empty() && choice.matches().is_some() {
        page.paragraph("No other pattern surely matches.");
    }
    list_misses(page, walk, "These rank higher and do not match, the nearest first:", &above);
}

/// Says what an attempt waits on, and how to settle it.
pub(super) fn waits(page: &mut Page<'_, '_>, attempt: &Attempt<'_>) {
    let Some(unknown) = attempt.unknowns.first() else { return };
    if unknown.span.is_none() {
        return page.paragraph(format!("It waits on {}: {}.", unknown.name, unknown.why));
    }
    let help = format!("settle it with `--assume {0}=true` or `--assume {0}=false`", unknown.name);
    let quoted = Diagnostic::new(Severity::Note, "", format!("It waits on `{}`.", unknown.name));
    page.quote(&quoted.at(unknown.span, &unknown.why).help(help));
}

fn unmatched<'a>(page: &mut Page<'_, 'a>, walk: &mut dyn Walk<'a>, node: NodeId) {
    let (session, name) = (page.session, subject(walk, node));
    let misses = nearest_first(attempt_all(walk, node));
    let Some((nearest, others)) = misses.split_first() else {
        let node = &walk.dag()[node];
        let (opcode, cpp) = (words::written_opcode(session, node), node.opcode.name());
        if let Some(rules) = session.rules {
            return page.paragraph(match rules.nodes_for(cpp).first() {
                Some(node) => format!("Nothing matches {name}: no rule is for `{cpp}`. Write a pattern with `{node}` at its root, or have the legalizer replace it."),
                None => format!("Nothing matches {name}: no node stands for `{cpp}`, so no pattern can. Select it in C++, or pair it with a node through `GINodeEquiv`."),
            });
        }
        if let Some(owner) = other_target::owner(session, node) {
            let target = other_target::target(session);
            return page.paragraph(format!("Nothing matches {name}: `{opcode}` is a node of the {owner} backend, and these are {target}'s patterns. Ask again with {owner}'s `.td` file."));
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
        page.paragraph(format!(
            "Nothing matches {name}: no pattern has `{opcode}` at its root. Write one{cure}."
        ));
        let cited = absent::actions(session, cpp);
        return page.list("The backend says of it:", cited.len(), cited.into_iter());
    };
    let opcode = words::written_opcode(session, &walk.dag()[node]);
    page.paragraph(match walk.candidates(node).is_empty() {
        true => format!("Nothing matches {name}: no rule is for `{opcode}`. The nearest pattern:"),
        false => {
            let count = plural(misses.len(), "pattern");
            format!("Nothing matches {name}, out of {count} for `{opcode}`. The nearest:")
        }
    });
    miss(page, walk, &title(session, nearest.pattern), nearest);
    list_misses(page, walk, "The next nearest:", others);
}

/// A miss in full: its first failure underlined, and any others after it.
pub(super) fn miss(
    page: &mut Page<'_, '_>,
    walk: &dyn Walk<'_>,
    subject: &str,
    attempt: &Attempt<'_>,
) {
    let session = page.session;
    // A copy of the pattern for another mode has that mode's types, and so fails on those too.
    let mut failures: Vec<_> = attempt.failures.iter().collect();
    failures.sort_by_key(|failure| !is_for_another_mode(failure));
    let Some((first, rest)) = failures.split_first() else { return };
    let mut quoted = underline(session, walk, subject, first);
    if let Some(defm) = attempt.pattern.record().instantiations().last() {
        quoted = quoted.note(format!(
            "the pattern comes from the multiclass `{}`, used at {}",
            defm.multiclass,
            session.place(defm.span)
        ));
    }
    if let Some(cause) = chain_mismatch(walk, attempt) {
        // Every operand is then off by one, and the other failures only repeat that.
        return page.quote(&quoted.help(cause));
    }
    page.quote(&quoted);

    let mut summaries: Vec<String> = Vec::new();
    for failure in rest {
        let finding = Finding::of(session, walk, failure);
        let cure = finding.help.filter(|help| {
            Some(help) != quoted.help.as_ref() && !finding.summary.contains("--mattr")
        });
        let summary = format!(
            "it {}{}",
            finding.summary,
            cure.map(|it| format!("; {it}")).unwrap_or_default()
        );
        if !summaries.contains(&summary) && !quoted.message.contains(&finding.summary) {
            summaries.push(summary);
        }
    }
    page.list("That is not all:", summaries.len(), summaries.into_iter());

    let mut open: Vec<&str> = attempt.unknowns.iter().map(|it| it.name.as_str()).collect();
    open.sort();
    open.dedup();
    if !open.is_empty() && !walk.dag().is_name_only() {
        page.paragraph(format!(
            "It also depends on what could not be checked: {}.",
            open.join(", ")
        ));
    }
}

fn list_misses(
    page: &mut Page<'_, '_>,
    walk: &dyn Walk<'_>,
    heading: &str,
    misses: &[Attempt<'_>],
) {
    let session = page.session;
    let lines = misses
        .iter()
        .map(|it| format!("{} {}", title(session, it.pattern), verdict(session, walk, it)));
    page.list(heading, misses.len(), lines);
}
