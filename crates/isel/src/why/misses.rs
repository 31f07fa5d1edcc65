//! Ranks the patterns that do not match by how near they came.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use isel_dag::NodeId;
use isel_select::{Attempt, Effort, Failure, Reason, Walk};

/// How much would have to change for the pattern to match. A nearer miss compares as less.
pub(super) fn distance(attempt: &Attempt<'_>) -> (u32, Reverse<usize>) {
    (attempt.failures.iter().map(weight).sum(), Reverse(attempt.fitted))
}

pub(super) fn is_for_another_mode(failure: &Failure<'_>) -> bool {
    match &failure.reason {
        Reason::Condition(record, _) => record.is_a("HwMode"),
        reason => matches!(reason, Reason::OtherMode(_)),
    }
}

/// A flag on the command line is the least to change, and the shape of the DAG the most. A copy
/// of the pattern for another mode is hardly of interest at all.
fn weight(failure: &Failure<'_>) -> u32 {
    match &failure.reason {
        _ if is_for_another_mode(failure) => 8,
        Reason::Condition(..) | Reason::Fold(_) => 1,
        Reason::Type { .. } if failure.user.is_none() => 5,
        Reason::Opcode | Reason::TooFewOperands | Reason::NotImported { .. } => 4,
        Reason::Guard { .. } | Reason::Predicate(..) | Reason::Complex(_) => 2,
        _ => 3,
    }
}

/// Every candidate for a node, tried thoroughly, in rank order.
pub(super) fn attempt_all<'a>(walk: &mut dyn Walk<'a>, node: NodeId) -> Vec<Attempt<'a>> {
    let patterns = walk.candidates(node).into_iter().chain(walk.near_candidates(node));
    patterns.map(|pattern| walk.attempt(pattern, node, Effort::Thorough)).collect()
}

/// How far the C++ that said no had got. Of two variants that fail one check each, the one that got
/// further has its operands where the author meant them.
fn progress(attempt: &Attempt<'_>) -> u32 {
    let tests = attempt.failures.iter().map(|failure| match &failure.reason {
        Reason::Predicate(_, evidence) | Reason::Complex(evidence) => evidence.tests,
        _ => 0,
    });
    tests.sum()
}

/// One attempt for each record: that of its variant which came nearest. Equal ones stay in rank order.
pub(super) fn nearest_first(mut attempts: Vec<Attempt<'_>>) -> Vec<Attempt<'_>> {
    let mut ranks = HashMap::new();
    for (rank, attempt) in attempts.iter().enumerate() {
        ranks.entry((attempt.pattern.record(), distance(attempt))).or_insert(rank);
    }
    attempts.sort_by_key(|it| {
        (distance(it), ranks[&(it.pattern.record(), distance(it))], Reverse(progress(it)))
    });
    one_for_each_record(attempts)
}

/// Keeps the first attempt of each record, since a reader thinks of its variants as one pattern.
pub(super) fn one_for_each_record(mut attempts: Vec<Attempt<'_>>) -> Vec<Attempt<'_>> {
    let mut seen = HashSet::new();
    attempts.retain(|attempt| seen.insert(attempt.pattern.record()));
    attempts
}

/// The candidates for a node that nothing matches, the nearest first.
pub(crate) fn nearest_misses<'a>(walk: &mut dyn Walk<'a>, node: NodeId) -> Vec<Attempt<'a>> {
    nearest_first(attempt_all(walk, node))
}
