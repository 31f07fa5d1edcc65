//! Patterns that can never win, because one that is tried earlier matches all that they do.
//!
//! The patterns go into an [`Index`] in rank order. Before each goes in, the index gives the few
//! earlier ones that might match all that it does. Only those are compared in full,
//! step by step. LLVM has no such check.
//!
//! ```text
//! (add $a, simm12:$b)   hides   (add $a, simm6:$b)     every sample of `simm6` passes `simm12`
//! (add $a, $a)          does not hide   (add $a, $b)   the later one has no `CheckSame`
//! ```

mod index;
mod twins;

use isel_patterns::{Backend, Kind, Node, Pattern, TieBreak};
use isel_source::Diagnostic;
use isel_tablegen::Record;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Report, at, head, origin, place};
use crate::codes::{SHADOWED_PATTERN, WIDER_IMMEDIATE_WINS};
use crate::modes;
use crate::probe::{Probes, guards, integer_width};
use index::{Index, is_immediate};
use isel_matcher::{Action, Matcher, Visit, has_code};

/// An earlier pattern that matches whatever a later one does.
struct Hidden<'a> {
    later: Pattern<'a>,
    earlier: Pattern<'a>,
    /// An immediate of the earlier pattern, and the narrower one of the later.
    wider: Option<(Node<'a>, Node<'a>)>,
}

/// A winner that is in `replaced` has lost a predicate, which is the thing to repair.
pub(super) fn check<'a>(
    backend: &'a Backend<'a>,
    probes: &Probes<'a>,
    replaced: &FxHashSet<Record<'a>>,
    report: &mut Report<'_, 'a>,
) {
    let mut index = Index::new(probes);
    // A record is of use if any of its forms can win, in which case this holds `None`.
    let mut records: FxHashMap<Record<'a>, Option<Hidden<'a>>> = FxHashMap::default();
    let can_match =
        |&pattern: &Pattern<'_>| !modes::is_ruled_out(pattern) && !is_switched_off(pattern);
    for later in backend.patterns().filter(can_match) {
        let matcher = Matcher::new(later);
        if !matches!(records.get(&later.record()), Some(None)) {
            match index.first(&matcher, |earlier| hides(earlier, &matcher, probes)) {
                Some(hidden) => _ = records.entry(later.record()).or_insert(Some(hidden)),
                None => _ = records.insert(later.record(), None),
            }
        }
        index.insert(&matcher);
    }
    let mut hidden: Vec<Hidden<'a>> = records.into_values().flatten().collect();
    hidden.sort_by_key(|hidden| hidden.later.record().creation_order());
    for hidden in hidden {
        // Saying one thing twice does no harm.
        if !same_result(hidden.earlier, hidden.later)
            && !replaced.contains(&hidden.earlier.record())
            && !twins::is_meant(&hidden, report.map)
        {
            report.add(hidden.later.record(), explain(&hidden));
        }
    }
}

/// Whether one of its tests is a plain `false`, which is how a class is told to match nothing.
fn is_switched_off(pattern: Pattern<'_>) -> bool {
    let refuses = |code: &str| {
        let mut statements = code.split(';').map(str::trim);
        statements.find(|it| !it.starts_with("(void)")) == Some("return false")
    };
    let mut tests = pattern.source().walk().flat_map(Node::predicates).map(|test| test.fragment());
    let is_false =
        |condition: Record<'_>| matches!(condition.string("CondString"), Some("false" | "0"));
    tests.any(|test| {
        ["PredicateCode", "ImmediateCode"].iter().any(|it| test.string(it).is_some_and(refuses))
    }) || pattern.record().defs("Predicates").any(is_false)
}

/// What a pattern asks of the subtarget, each with whether it must hold. One with no C++ asks nothing.
fn conditions<'a>(pattern: Pattern<'a>) -> impl Iterator<Item = (Record<'a>, bool)> {
    isel_matcher::conditions(pattern).filter_map(|step| match step.action {
        Action::CheckPatternPredicate { condition, holds } => {
            (condition.string("CondString") != Some("")).then_some((condition, holds))
        }
        _ => None,
    })
}

/// The fragments that test the node of a visit.
fn fragments<'a>(visit: &Visit<'a>) -> impl Iterator<Item = Record<'a>> {
    visit.steps.iter().filter_map(|step| match step.action {
        Action::CheckPredicate(test) => Some(test.fragment()),
        _ => None,
    })
}

/// Whether each step of `earlier` passes wherever those of `narrow` do. Their shapes agree already.
fn hides<'a>(
    earlier: Pattern<'a>,
    narrow: &Matcher<'a>,
    probes: &Probes<'a>,
) -> Option<Hidden<'a>> {
    let later = narrow.pattern;
    let met: Vec<_> = conditions(later).collect();
    if !conditions(earlier).all(|condition| met.contains(&condition)) {
        return None;
    }

    let wide = Matcher::new(earlier);
    let (mut under, mut to_sample) = (FxHashMap::default(), Vec::new());
    let mut pairs = vec![(&wide.root, &narrow.root)];
    while let Some((general, special)) = pairs.pop() {
        let special = narrow.first_visit(special);
        // A name that is used twice asks for one value in both places.
        let name = wide.first_visit(general).part.index();
        if *under.entry(name).or_insert(special.part) != special.part {
            return None;
        }
        let is_literal = matches!(special.part.kind(), Kind::Int(_));
        if is_literal && is_immediate(general) && !takes_plain_constants(later, special.part) {
            return None;
        }
        if !fragments(general).all(|test| fragments(special).any(|own| own == test)) {
            if !is_immediate(general) || !fragments(general).all(has_code) {
                return None;
            }
            to_sample.push((general.part, special.part));
        } else if is_immediate(general) && fragments(special).count() > fragments(general).count() {
            to_sample.push((general.part, special.part));
        }
        pairs.extend(general.operands.iter().zip(&special.operands));
    }

    let mut wider = None;
    for (general, special) in to_sample {
        let (probe, width) = (probes.of(later), integer_width(special)?);
        let values = match special.kind() {
            Kind::Int(value) => [isel_meaning::samples::wrap(value.into(), width)].into(),
            _ => probe.pool(&guards(special), width).ok()?,
        };
        let tests = guards(general);
        let accepted = |&value: &i128| probe.accepts(&tests, (width, value)) == Ok(true);
        if values.is_empty() || !values.iter().all(accepted) {
            return None;
        }
        if probe.pool(&tests, width).is_ok_and(|all| all != values) {
            wider = Some((general, special));
        }
    }
    Some(Hidden { later, earlier, wider })
}

/// A literal also matches a `TargetConstant`, which an intrinsic or a target's node may be given.
fn takes_plain_constants(pattern: Pattern<'_>, literal: Node<'_>) -> bool {
    let is_parent = |node: &Node<'_>| node.children().any(|child| child.index() == literal.index());
    pattern
        .source()
        .walk()
        .find(is_parent)
        .is_none_or(|parent| parent.intrinsic().is_none() && parent.generic().is_some())
}

fn same_result<'a>(a: Pattern<'a>, b: Pattern<'a>) -> bool {
    let shape = |pattern: Pattern<'a>| {
        pattern.result().walk().map(|node| match node.kind() {
            Kind::Int(value) => (Some(value), None),
            _ => (None, node.record().filter(|_| node.name().is_none())),
        })
    };
    shape(a).eq(shape(b))
}

fn explain(&Hidden { later, earlier, wider }: &Hidden<'_>) -> Diagnostic {
    let (ours, theirs) = (later.rank(), earlier.rank());
    let (loser, winner) = (head(later.result()), head(earlier.result()));
    let lead = theirs.complexity - ours.complexity + later.added_complexity() + 1;
    let raise = format!("`let AddedComplexity = {lead} in`");
    let tie_break = theirs.tie_break(ours);
    let why = match tie_break {
        TieBreak::Complexity => {
            format!("its complexity is {}, against {}", theirs.complexity, ours.complexity)
        }
        TieBreak::Cost => format!("its result costs {}, against {}", theirs.cost, ours.cost),
        TieBreak::Size => format!("its `CodeSize` is {}, against {}", theirs.size, ours.size),
        _ => format!("both have complexity {}, and it is defined first", ours.complexity),
    };
    let warning = match wider.filter(|_| tie_break == TieBreak::Order) {
        Some((wide, narrow)) => {
            let message =
                format!("`{loser}` is never chosen: `{winner}` takes its constants first");
            let warning = Diagnostic::warning(WIDER_IMMEDIATE_WINS, message);
            at(warning, later, narrow, "the narrower range")
                .also(place(earlier, wide), "accepts every value that was tried, and more")
                .help(format!("a narrower predicate earns no priority: write {raise} before it"))
        }
        None => {
            let message = format!("this pattern for `{loser}` can never win");
            Diagnostic::warning(SHADOWED_PATTERN, message)
                .at(place(later, later.source()), "never reached")
                .also(
                    place(earlier, earlier.source()),
                    format!("`{winner}` matches all that it does"),
                )
                .help(format!("write {raise} before it, or narrow the other pattern, or delete it"))
        }
    };
    // In a class or a multiclass, the two may be one piece of text.
    let def = origin(earlier.record());
    let is_shared = place(earlier, earlier.source()) == place(later, later.source());
    let warning = if is_shared { warning.also(def, "the winner comes from here") } else { warning };
    warning.note(format!("the pattern for `{winner}` is tried first: {why}"))
}
