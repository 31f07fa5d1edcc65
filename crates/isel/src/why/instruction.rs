//! The answer for an instruction: where it is selected, and where it came nearest to being.

use isel_dag::NodeId;
use isel_patterns::{Kind, Pattern};
use isel_select::{Attempt, Effort, Walk};
use isel_source::{Diagnostic, glob_matches, plural};

use super::finding::verdict;
use super::misses::distance;
use super::node::{self, Fate};
use super::page::Page;
use super::words::{self, title};
use super::{Spot, absent};
use crate::selection::{Session, unknown};

/// The best that the instruction's patterns did at one node.
struct Try<'a> {
    spot: Spot,
    /// Whose turn it was: the node's own, or that of the user which absorbed it.
    turn: NodeId,
    attempt: Attempt<'a>,
    /// What was chosen at that turn.
    winner: Option<Pattern<'a>>,
}

impl Try<'_> {
    fn is_chosen(&self) -> bool {
        self.turn == self.spot.node && self.winner == Some(self.attempt.pattern)
    }
}

pub(super) fn explain(
    page: &mut Page<'_, '_>,
    name: &str,
    only: Option<Spot>,
) -> Result<(), Diagnostic> {
    let session = page.session;
    let mut names = session.backend.instructions().iter().map(|it| it.record.name());
    if !names.clone().any(|known| glob_matches(name, known)) {
        return Err(unknown("instruction", name, "the backend", &mut names));
    }
    let patterns = patterns_for(session, name);
    if patterns.is_empty() {
        page.paragraph(without_patterns(session, name));
        return Ok(());
    }
    let mut tries = match only {
        Some(spot) => vec![try_at(session, spot, &patterns)],
        None => {
            (0..session.blocks.len()).flat_map(|block| search(session, block, &patterns)).collect()
        }
    };
    if tries.is_empty() {
        absent::explain(page, name, &patterns);
        return Ok(());
    }
    tries.sort_by_key(|it| (!it.attempt.failures.is_empty(), distance(&it.attempt)));
    let is_settled = |it: &Try<'_>| it.is_chosen() && it.attempt.matches().is_some();
    let (chosen, others): (Vec<_>, Vec<_>) = tries.into_iter().partition(is_settled);

    let heading = format!("{name} is selected for {}:", plural(chosen.len(), "node"));
    let place =
        |it: &Try<'_>| words::name_in_block(session, &*session.walk(it.spot.block), it.spot.node);
    let lines =
        chosen.iter().map(|it| format!("{}, by {}", place(it), title(session, it.attempt.pattern)));
    page.list(&heading, chosen.len(), lines);

    if let Some((nearest, rest)) = others.split_first() {
        in_full(page, nearest);
        let lines = rest.iter().map(|it| format!("{}: {}", place(it), in_brief(session, it)));
        page.list("The next nearest:", rest.len(), lines);
    } else if let Some(first) = chosen.first() {
        node::caveats(page, &*session.walk(first.spot.block), first.spot.node);
    }
    Ok(())
}

/// The patterns that have the instruction anywhere in their result.
fn patterns_for<'a>(session: &Session<'a>, name: &str) -> Vec<Pattern<'a>> {
    session.patterns().filter(|&pattern| yields(pattern, name)).collect()
}

fn yields(pattern: Pattern<'_>, name: &str) -> bool {
    pattern.result().walk().any(
        |part| matches!(part.kind(), Kind::Instruction(it) if glob_matches(name, it.record.name())),
    )
}

fn without_patterns(session: &Session<'_>, name: &str) -> String {
    match session.backend.dropped().find(|it| yields(it.pattern, name)) {
        Some(dropped) => format!(
            "{} is left out of the matcher table, and no other pattern gives {name}. `isel check` says why.",
            title(session, dropped.pattern)
        ),
        None => format!(
            "No pattern gives {name}: it has none of its own, and no `Pat` has it in its result. Only the backend's C++ can make it."
        ),
    }
}

/// The pattern that does best at a node: the first that may match, or else the nearest miss.
fn best<'a>(
    walk: &mut dyn Walk<'a>,
    node: NodeId,
    patterns: &[Pattern<'a>],
) -> Option<Attempt<'a>> {
    let attempts = patterns.iter().map(|&pattern| walk.attempt(pattern, node, Effort::Thorough));
    attempts.min_by_key(|it| (!it.failures.is_empty()).then(|| distance(it)))
}

/// Tries the patterns at every node of a block that has the opcode of one of their roots.
fn search<'a>(session: &Session<'a>, block: usize, patterns: &[Pattern<'a>]) -> Vec<Try<'a>> {
    // A node that is absorbed is gone once that is known, so a second walk stays one step behind.
    let (mut ahead, mut tries) = (session.walk(block), Vec::new());
    let turns: Vec<_> = std::iter::from_fn(|| {
        let node = ahead.next_node()?;
        let decision = ahead.decide(node);
        Some(ahead.apply(&decision).absorbed)
    })
    .collect();

    let mut walk = session.walk(block);
    let wanted: std::collections::HashSet<_> = patterns.iter().map(|it| it.record()).collect();
    for absorbed in turns {
        let Some(turn) = walk.next_node() else { break };
        let decision = walk.decide(turn);
        let winner = decision.choice().map(|choice| choice.pattern);
        let is_ours = winner.is_some_and(|winner| patterns.contains(&winner));
        let input = absorbed.into_iter().filter(|it| it.index() < session.blocks[block].id_limit());
        for node in [turn].into_iter().chain(input.filter(|_| !is_ours)) {
            let mut own = [walk.candidates(node), walk.near_candidates(node)].concat();
            own.retain(|it| wanted.contains(&it.record()));
            let is_immediate = node != turn && walk.dag()[node].is_inline();
            let attempt = best(&mut *walk, node, &own).filter(|_| !is_immediate);
            tries.extend(attempt.map(|attempt| Try {
                spot: Spot { block, node },
                turn,
                attempt,
                winner,
            }));
        }
        walk.apply(&decision);
    }
    tries
}

/// Tries the patterns at one node, whatever its opcode.
fn try_at<'a>(session: &Session<'a>, spot: Spot, patterns: &[Pattern<'a>]) -> Try<'a> {
    let (turn, mut walk) = match node::fate(session, spot) {
        Fate::AbsorbedBy(user) => (user, session.walk_to(spot.block, user)),
        Fate::HasTurn => (spot.node, session.walk_to(spot.block, spot.node)),
        Fate::NoTurn => (spot.node, session.walk(spot.block)),
    };
    let winner = walk.decide(turn).choice().map(|choice| choice.pattern);
    let mut own = [walk.candidates(spot.node), walk.near_candidates(spot.node)].concat();
    own.retain(|it| patterns.contains(it));
    let tried = if own.is_empty() { patterns } else { &own };
    let attempt =
        best(&mut *walk, spot.node, tried).unwrap_or_else(|| Attempt::new(patterns[0], spot.node));
    Try { spot, turn, attempt, winner }
}

/// Why a pattern that may match is not chosen. `None` if it is, or does not match.
fn beaten(session: &Session<'_>, walk: &dyn Walk<'_>, found: &Try<'_>) -> Option<String> {
    let winner =
        found.winner.filter(|_| found.attempt.failures.is_empty() && !found.is_chosen())?;
    let matches = if found.attempt.matches().is_some() { "matches" } else { "may match" };
    Some(match found.turn == found.spot.node {
        true => format!(
            "{matches}, but is outranked by {}: {}",
            title(session, winner),
            words::tie_break(session, winner, found.attempt.pattern)
        ),
        false => format!(
            "{matches}, but is never tried: users go first, and at {} {} absorbs the node",
            walk.name(found.turn.into()),
            title(session, winner)
        ),
    })
}

fn in_brief(session: &Session<'_>, found: &Try<'_>) -> String {
    let walk = session.walk_to(found.spot.block, found.turn);
    format!(
        "it {}",
        beaten(session, &*walk, found).unwrap_or_else(|| verdict(session, &*walk, &found.attempt))
    )
}

fn in_full(page: &mut Page<'_, '_>, found: &Try<'_>) {
    let session = page.session;
    let walk = session.walk_to(found.spot.block, found.turn);
    let (pattern, node) = (found.attempt.pattern, found.spot.node);
    let at = if walk.dag().is_name_only() {
        node::subject(&*walk, node)
    } else {
        words::name_in_block(session, &*walk, node)
    };
    let subject = format!("At {at}, {}", title(session, pattern));

    if let Some((reason, winner)) = beaten(session, &*walk, found).zip(found.winner) {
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
        page.quote(&quoted);
    } else if found.attempt.failures.is_empty() {
        page.paragraph(format!("{subject} is the first pattern that may match."));
        node::waits(page, &found.attempt);
    } else {
        node::miss(page, &*walk, &subject, &found.attempt);
        if let Some(winner) = found.winner {
            let (name, winner) = (walk.name(node.into()), title(session, winner));
            page.paragraph(match found.turn == node {
                true => format!("{winner} selects {name} instead."),
                false => format!(
                    "Besides, {name} never has a turn: at {}, {winner} absorbs it.",
                    walk.name(found.turn.into())
                ),
            });
        }
    }
    node::caveats(page, &*walk, node);
}
