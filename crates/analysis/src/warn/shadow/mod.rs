//! Patterns that can never win, because one that is tried earlier matches all that they do.
//!
//! The patterns go into an [`Index`] in rank order. Before each goes in, the index gives the few
//! earlier ones that might match all that it does. Only those are compared in full.

mod index;

use isel_patterns::{Backend, Kind, Node, Pattern, TieBreak};
use isel_source::Diagnostic;
use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use super::{Report, at, head, place};
use crate::codes::{SHADOWED_PATTERN, WIDER_IMMEDIATE_WINS};
use crate::modes;
use crate::probe::{Probes, guards, has_code, integer_width, is_immediate, opcode};
use index::{Index, Test};

/// An earlier pattern that matches whatever a later one does.
struct Hidden<'a> {
    later: Pattern<'a>,
    earlier: Pattern<'a>,
    /// An immediate of the earlier pattern, and the narrower one of the later.
    wider: Option<(Node<'a>, Node<'a>)>,
}

pub(super) fn check<'a>(
    backend: &'a Backend<'a>,
    probes: &Probes<'a>,
    report: &mut Report<'_, 'a>,
) {
    let mut index = Index::new(probes);
    // A record is of use if any of its forms can win, in which case this holds `None`.
    let mut records: FxHashMap<Record<'a>, Option<Hidden<'a>>> = FxHashMap::default();
    for later in backend.patterns().filter(|&pattern| !modes::is_ruled_out(pattern)) {
        if !matches!(records.get(&later.record()), Some(None)) {
            match index.first(later, |earlier| hides(earlier, later, probes)) {
                Some(hidden) => _ = records.entry(later.record()).or_insert(Some(hidden)),
                None => _ = records.insert(later.record(), None),
            }
        }
        index.insert(later);
    }
    let mut hidden: Vec<Hidden<'a>> = records.into_values().flatten().collect();
    hidden.sort_by_key(|hidden| hidden.later.record().creation_order());
    for hidden in hidden {
        // Saying one thing twice does no harm.
        if !same_result(hidden.earlier, hidden.later) {
            report.add(hidden.later.record(), explain(&hidden));
        }
    }
}

fn hides<'a>(earlier: Pattern<'a>, later: Pattern<'a>, probes: &Probes<'a>) -> Option<Hidden<'a>> {
    let mode = |pattern: Pattern<'a>| pattern.mode().map(|mode| mode.record);
    let in_every_mode = mode(earlier).is_none() && earlier.excluded_modes().is_empty();
    let in_same_mode = mode(earlier) == mode(later)
        && earlier.excluded_modes().len() <= later.excluded_modes().len();
    let conditions = later.conditions();
    let is_implied = |condition: &Record<'a>| {
        condition.string("CondString").is_some_and(str::is_empty) || conditions.contains(condition)
    };
    if !(in_every_mode || in_same_mode) || !earlier.conditions().iter().all(is_implied) {
        return None;
    }

    let (mut names, mut to_sample) = (FxHashMap::default(), Vec::new());
    let mut pairs = vec![(earlier.source(), later.source())];
    while let Some((general, special)) = pairs.pop() {
        // A name that is used twice asks for one value in both places.
        let before = general.name().and_then(|name| names.insert(name, special.name()));
        if before.is_some_and(|before| before.is_none() || before != special.name()) {
            return None;
        }
        let is_literal = matches!(special.kind(), Kind::Int(_));
        if is_literal && is_immediate(general) && !takes_plain_constants(later, special) {
            return None;
        }
        let shared = |fragment| special.predicates().any(|test| test.fragment() == fragment);
        if !general.predicates().all(|test| shared(test.fragment())) {
            let can_run = general.predicates().all(|test| has_code(test.fragment()));
            if !is_immediate(general) || !can_run {
                return None;
            }
            to_sample.push((general, special));
        } else if is_immediate(general) && special.predicates().len() > general.predicates().len() {
            to_sample.push((general, special));
        }
        pairs.extend(general.children().zip(special.children()));
    }

    let mut wider = None;
    for (general, special) in to_sample {
        let (probe, width) = (probes.of(later), integer_width(special)?);
        let values = match special.kind() {
            Kind::Int(value) => [crate::samples::wrap(value.into(), width)].into(),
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
    pattern.source().walk().find(is_parent).is_none_or(|parent| {
        parent.intrinsic().is_none() && opcode(parent).is_some_and(|name| name.starts_with("ISD::"))
    })
}

fn same_result<'a>(a: Pattern<'a>, b: Pattern<'a>) -> bool {
    let shape = |pattern: Pattern<'a>| {
        pattern.result().walk().map(|node| match node.kind() {
            Kind::Int(value) => Test::Int(value),
            _ if node.name().is_some() => Test::Nothing,
            _ => Test::Record(node.record().map(Record::id), 0),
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
    let record = earlier.record();
    let def = record.instantiations().last().map_or(record.span(), |outermost| outermost.span);
    let is_shared = place(earlier, earlier.source()) == place(later, later.source());
    let warning = if is_shared { warning.also(def, "the winner comes from here") } else { warning };
    warning.note(format!("the pattern for `{winner}` is tried first: {why}"))
}
