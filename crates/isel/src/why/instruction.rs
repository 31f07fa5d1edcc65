//! The answer for an instruction: where it is selected, and where it came nearest to being.

use isel_dag::NodeId;
use isel_hooks::Unknown;
use isel_patterns::Pattern;
use isel_select::{Attempt, Decision, Effort, Outcome, Taken, Walk};
use isel_source::{Diagnostic, plural};

use super::explanation::Writer;
use super::failure::verdict;
use super::misses::{distance, nearest_first};
use super::names::Wanted;
use super::node::{self, Turn};
use super::words::{self, title};
use super::{BlockNode, absent, comparison, compiler, history, own_code};
use crate::recording::{CompiledFunction, Selector};
use crate::selection::{SelectionContext, own_selector};

/// The best that the instruction's patterns did at one node.
struct BestAttempt<'a> {
    at: BlockNode,
    /// Whose turn it was: the node's own, or that of the user which absorbed it.
    turn: NodeId,
    attempt: Attempt<'a>,
    /// What was chosen at that turn.
    winner: Option<Attempt<'a>>,
    /// What the backend's own `Select()` did at that turn, unless it left the node to the table.
    by_cxx: Option<Result<Taken<'a>, Unknown>>,
}

fn by_cxx<'a>(decision: &Decision<'a>) -> Option<Result<Taken<'a>, Unknown>> {
    match &decision.outcome {
        Outcome::Taken(taken) => Some(Ok(taken.clone())),
        _ => decision.doubt.clone().map(Err),
    }
}

impl BestAttempt<'_> {
    fn is_chosen(&self) -> bool {
        self.turn == self.at.node
            && self.winner.as_ref().is_some_and(|it| it.pattern == self.attempt.pattern)
    }
}

pub(super) fn explain(out: &mut Writer<'_, '_>, wanted: &Wanted<'_>, only: Option<BlockNode>) {
    let (context, blocks, name) = (out.context, out.blocks, &wanted.shown);
    wanted.in_assembly.iter().for_each(|text| out.paragraph(text));
    if wanted.names.is_empty() {
        return history::last_opcodes(out, name.trim_matches('`'));
    }
    let was_selected = history::of_instruction(out, wanted, blocks);
    wanted.remark.iter().for_each(|remark| out.paragraph(remark));
    history::other_selectors(out);
    let is_accounted_for = compiler::of_instruction(out, wanted, blocks);
    let patterns: Vec<_> = context.patterns().filter(|&it| wanted.is_in(it)).collect();
    let is_made = own_code::makes(out, wanted)
        || was_selected == Some(true)
        || history::is_made_later(context, wanted);
    if patterns.is_empty() && !is_made {
        without_patterns(out, wanted);
    }
    if patterns.is_empty() || blocks.is_empty() {
        return;
    }
    let mut attempts = match only {
        Some(at) => vec![attempt_at(context, at, &patterns)],
        None => {
            (0..context.blocks.len()).flat_map(|block| search(context, block, &patterns)).collect()
        }
    };
    let is_fast = |it: &std::rc::Rc<CompiledFunction>| it.selector == Some(Selector::FastISel);
    if attempts.is_empty()
        && !is_made
        && context.dump.functions.iter().all(is_fast)
        && was_selected.is_some()
    {
        return out.paragraph(format!(
            "What it gave up on has no node that a pattern for {name} starts from."
        ));
    } else if attempts.is_empty() && is_made {
        return;
    } else if attempts.is_empty() {
        return absent::explain(out, name, &patterns);
    }
    attempts.sort_by_key(|it| (!it.attempt.failures.is_empty(), distance(&it.attempt)));
    let is_settled = |it: &BestAttempt<'_>| {
        it.is_chosen() && it.attempt.matches().is_some() && it.by_cxx.is_none()
    };
    // Where C++ makes the instruction, nothing stands in its way.
    attempts.retain(|it| !matches!(&it.by_cxx, Some(Ok(taken)) if taken.instructions.iter().any(|it| wanted.has(it))));
    let (chosen, others): (Vec<_>, Vec<_>) = attempts.into_iter().partition(is_settled);

    let count = plural(chosen.len(), "node");
    let heading = match was_selected {
        None => format!("{name} is selected for {count}:"),
        Some(_) if is_accounted_for => format!("The patterns on disk choose {name} for {count}:"),
        Some(_) => format!("The pattern table chooses {name} for {count}:"),
    };
    let place = |it: &BestAttempt<'_>| {
        words::name_in_block(context, &*context.walk(it.at.block), it.at.node)
    };
    let lines =
        chosen.iter().map(|it| format!("{}, by {}", place(it), title(context, it.attempt.pattern)));
    out.list(&heading, chosen.len(), lines);
    if let Some(first) = chosen.first().filter(|_| was_selected.is_some()) {
        let mut walk = context.walk_to(first.at.block, first.at.node);
        let decision = walk.decide(first.at.node);
        node::won(out, &mut *walk, decision.contenders());
    }

    let in_brief = |it: &BestAttempt<'_>| format!("{}: {}", place(it), in_brief(context, it));
    match others.split_first() {
        // Whoever got the instruction is not asking what stands in its way.
        Some(_) if was_selected == Some(true) && only.is_none() && !out.all => {
            out.list("Where its patterns do not win:", others.len(), others.iter().map(in_brief));
        }
        Some((nearest, rest)) => {
            in_full(out, nearest);
            let taken =
                compiler::taken_first(context, nearest.at, blocks).filter(|_| !is_accounted_for);
            taken.into_iter().for_each(|text| out.paragraph(text));
            out.list("The next nearest:", rest.len(), rest.iter().map(in_brief));
        }
        None => {
            chosen.iter().take(1).for_each(|it| node::caveats(out, &*context.walk(it.at.block)))
        }
    }
    own_code::removes(out, wanted);
}

fn without_patterns(out: &mut Writer<'_, '_>, wanted: &Wanted<'_>) {
    let (context, name) = (out.context, &wanted.shown);
    if let Some(dropped) = context.backend.dropped().find(|it| wanted.is_in(it.pattern)) {
        return out.paragraph(format!(
            "{} is left out of the matcher table, and no other pattern gives {name}. `isel check` says why.",
            title(context, dropped.pattern)
        ));
    }
    out.paragraph(format!(
        "No pattern gives {name}: it has none of its own, and no `Pat` has it in its result. Only the backend's C++ can make it."
    ));
    let mut names: Vec<_> = wanted.names.iter().collect();
    names.sort();
    let lines: Vec<_> =
        names.into_iter().take(8).flat_map(|it| comparison::makers(context, it, "")).collect();
    out.list("These lines name it:", lines.len(), lines.into_iter());
}

/// The pattern that does best at a node: the first that may match, or else the nearest miss.
fn best<'a>(
    walk: &mut dyn Walk<'a>,
    node: NodeId,
    patterns: &[Pattern<'a>],
) -> Option<Attempt<'a>> {
    let attempts = patterns.iter().map(|&pattern| walk.attempt(pattern, node, Effort::Thorough));
    let (possible, missed): (Vec<_>, _) = attempts.partition(|it| it.failures.is_empty());
    possible.into_iter().next().or_else(|| nearest_first(missed).into_iter().next())
}

/// Tries the patterns at every node of a block that has the opcode of one of their roots.
fn search<'a>(
    context: &SelectionContext<'a>,
    block: usize,
    patterns: &[Pattern<'a>],
) -> Vec<BestAttempt<'a>> {
    // A node that is absorbed is gone once that is known, so a second walk stays one step behind.
    let (mut ahead, mut attempts) = (context.walk(block), Vec::new());
    let turns: Vec<_> = std::iter::from_fn(|| {
        let node = ahead.next_node()?;
        let decision = ahead.decide(node);
        Some(ahead.apply(&decision).absorbed)
    })
    .collect();

    let mut walk = context.walk(block);
    let wanted: std::collections::HashSet<_> = patterns.iter().map(|it| it.record()).collect();
    for absorbed in turns {
        let Some(turn) = walk.next_node() else { break };
        let decision = walk.decide(turn);
        let winner = decision.choice();
        let is_ours = winner.is_some_and(|winner| patterns.contains(&winner.pattern));
        let input = absorbed.into_iter().filter(|it| it.index() < context.blocks[block].id_limit());
        for node in [turn].into_iter().chain(input.filter(|_| !is_ours)) {
            let mut own = [walk.candidates(node), walk.near_candidates(node)].concat();
            own.retain(|it| wanted.contains(&it.record()));
            let is_immediate = node != turn && walk.dag()[node].is_inline();
            let attempt = best(&mut *walk, node, &own).filter(|_| !is_immediate);
            attempts.extend(attempt.map(|attempt| BestAttempt {
                at: BlockNode { block, node },
                turn,
                attempt,
                winner: winner.cloned(),
                by_cxx: by_cxx(&decision),
            }));
        }
        walk.apply(&decision);
    }
    attempts
}

/// Tries the patterns at one node, whatever its opcode.
fn attempt_at<'a>(
    context: &SelectionContext<'a>,
    at: BlockNode,
    patterns: &[Pattern<'a>],
) -> BestAttempt<'a> {
    let (turn, mut walk) = match node::turn_of(context, at) {
        Turn::AbsorbedBy(user) => (user, context.walk_to(at.block, user)),
        Turn::Own => (at.node, context.walk_to(at.block, at.node)),
        Turn::Never => (at.node, context.walk(at.block)),
    };
    let decision = walk.decide(turn);
    let mut own = [walk.candidates(at.node), walk.near_candidates(at.node)].concat();
    own.retain(|it| patterns.contains(it));
    let tried = if own.is_empty() { patterns } else { &own };
    let attempt =
        best(&mut *walk, at.node, tried).unwrap_or_else(|| Attempt::new(patterns[0], at.node));
    BestAttempt { at, turn, attempt, winner: decision.choice().cloned(), by_cxx: by_cxx(&decision) }
}

/// Why a pattern that may match is not chosen. `None` if it is, or does not match.
fn beaten(
    context: &SelectionContext<'_>,
    walk: &dyn Walk<'_>,
    found: &BestAttempt<'_>,
) -> Option<String> {
    let select = own_selector(context.rules.is_some());
    match &found.by_cxx {
        Some(Ok(_)) if found.attempt.failures.is_empty() => {
            let matches = if found.attempt.matches().is_some() { "matches" } else { "may match" };
            return Some(format!("{matches}, but is never tried: C++ comes first"));
        }
        Some(Err(_)) if found.is_chosen() && found.attempt.matches().is_some() => {
            return Some(format!(
                "wins if the node comes to the table, but the backend's own `{select}` could not be run"
            ));
        }
        _ => {}
    }
    let winner = found
        .winner
        .as_ref()
        .filter(|_| found.attempt.failures.is_empty() && !found.is_chosen())?;
    let matches = if found.attempt.matches().is_some() { "matches" } else { "may match" };
    let (waits, winner) = (winner.unknowns.first(), winner.pattern);
    Some(match found.turn == found.at.node {
        is_own if let Some(unknown) = waits => {
            let first = if is_own {
                "ranks higher".into()
            } else {
                format!("would absorb the node at {}", walk.name(found.turn.into()))
            };
            format!(
                "{matches}. Whether it is chosen is undecided: {} {first}, and waits on `{}`",
                title(context, winner),
                unknown.name
            )
        }
        true => format!(
            "{matches}, but is outranked by {}: {}",
            title(context, winner),
            words::tie_break(context, winner, found.attempt.pattern)
        ),
        false => format!(
            "{matches}, but is never tried: users go first, and at {} {} absorbs the node",
            walk.name(found.turn.into()),
            title(context, winner)
        ),
    })
}

fn in_brief(context: &SelectionContext<'_>, found: &BestAttempt<'_>) -> String {
    let walk = context.walk_to(found.at.block, found.turn);
    format!(
        "it {}",
        beaten(context, &*walk, found).unwrap_or_else(|| verdict(context, &*walk, &found.attempt))
    )
}

fn in_full(out: &mut Writer<'_, '_>, found: &BestAttempt<'_>) {
    let context = out.context;
    let walk = context.walk_to(found.at.block, found.turn);
    let (pattern, node) = (found.attempt.pattern, found.at.node);
    let at = if walk.dag().is_name_only() {
        node::subject(&*walk, node)
    } else {
        words::name_in_block(context, &*walk, node)
    };
    let subject = format!("At {at}, {}", title(context, pattern));

    let beaten = beaten(context, &*walk, found).zip(found.winner.as_ref());
    let by_cxx = self::beaten(context, &*walk, found)
        .filter(|_| found.winner.is_none() || found.is_chosen());
    if let Some(reason) = by_cxx {
        out.paragraph(format!("{subject} {reason}."));
    } else if let Some((reason, rival)) = beaten.as_ref().filter(|it| it.1.matches().is_none()) {
        out.paragraph(format!("{subject} {reason}."));
        node::waits(out, rival);
    } else if let Some((reason, winner)) = beaten.map(|(reason, it)| (reason, it.pattern)) {
        let mut quoted =
            Diagnostic::new(isel_source::Severity::Note, "", format!("{subject} {reason}."))
                .at(
                    pattern.source().written_span(),
                    format!("complexity {}", pattern.rank().complexity),
                )
                .also(
                    winner.source().written_span(),
                    format!("wins, with complexity {}", winner.rank().complexity),
                )
                .also(walk.dag()[node].span, "");
        if found.turn == node {
            let needed = pattern.added_complexity()
                + (winner.rank().complexity - pattern.rank().complexity).max(0)
                + 1;
            quoted = quoted.help(format!(
                "`let AddedComplexity = {needed} in` before the pattern puts it first"
            ));
        }
        out.quote(&quoted);
    } else if found.attempt.failures.is_empty() {
        out.paragraph(format!("{subject} is the first pattern that may match."));
        node::waits(out, &found.attempt);
    } else {
        node::miss(out, &*walk, &subject, &found.attempt);
        if let Some(winner) = &found.winner {
            let is_decided = winner.matches().is_some();
            let (name, winner) = (walk.name(node.into()), title(context, winner.pattern));
            out.paragraph(match found.turn == node {
                _ if !is_decided => {
                    format!("What selects {name} instead is undecided. It may be {winner}.")
                }
                true => format!("{winner} selects {name} instead."),
                false => format!(
                    "Besides, {name} never has a turn: at {}, {winner} absorbs it.",
                    walk.name(found.turn.into())
                ),
            });
        }
    }
    let turn = node::subject(&*walk, found.turn);
    match &found.by_cxx {
        Some(Ok(taken)) => own_code::taken(out, &turn, taken),
        Some(Err(unknown)) if !walk.dag().is_fragment => own_code::doubt(out, &turn, unknown),
        _ => {}
    }
    node::caveats(out, &*walk);
}
