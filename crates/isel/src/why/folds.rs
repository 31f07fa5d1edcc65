//! Explains why a load, or another node with a chain, could not be folded.

use isel_dag::{NodeId, Type, Value};
use isel_select::{Failure, Obstacle, Walk};
use isel_source::plural;

use super::failure::FailureText;

pub(super) fn explain(
    walk: &dyn Walk<'_>,
    failure: &Failure<'_>,
    obstacle: &Obstacle,
) -> FailureText {
    let name = walk.name(failure.value);
    let words_of = match obstacle {
        Obstacle::Shared(value) => shared(walk, failure, *value),
        Obstacle::Unoptimized => FailureText {
            summary: format!("cannot fold {name}: at `-O0`, LLVM folds no node that has a chain"),
            has: "has a chain".into(),
            help: Some("compile with `-O1` or higher, and with no `optnone`".into()),
            ..FailureText::default()
        },
        Obstacle::Cycle(path) => cycle(walk, &name, path),
        Obstacle::Unprofitable(evidence) => {
            return FailureText::from_cxx("`IsProfitableToFold`", &name, evidence);
        }
        _ => FailureText::default(),
    };
    FailureText { wants: format!("would fold {name}"), ..words_of }
}

fn shared(walk: &dyn Walk<'_>, failure: &Failure<'_>, value: Value) -> FailureText {
    let (dag, folded, name) = (walk.dag(), walk.name(failure.value), walk.name(value));
    let uses =
        dag.uses(value.node).iter().filter(|&&at| dag.type_of(dag.used_value(at)) != Type::CHAIN);
    let mut users: Vec<NodeId> = uses.map(|at| at.user).collect();
    let count = users.len();
    users.sort();
    users.dedup();
    let names: Vec<_> = users.iter().take(4).map(|&user| walk.name(user.into())).collect();
    let by = match users.len() {
        1 => format!("all by {}", names[0]),
        2..=4 => format!("by {}", names.join(" and ")),
        many => format!("by {} and {} more", names.join(", "), many - 4),
    };
    let is_own = value == failure.value;
    let which = if is_own { "it".to_owned() } else { format!("{name}, on the way down to it,") };

    let mut words_of = FailureText {
        summary: format!("cannot fold {folded}: {which} has {}, {by}", plural(count, "use")),
        has: if is_own { format!("has {}", plural(count, "use")) } else { "has a chain".into() },
        ..FailureText::default()
    };
    let others = users.iter().filter(|&&user| is_own && Some(user) != failure.user);
    words_of.elsewhere =
        others.take(2).map(|&user| (dag[user].span, "also needs it".into())).collect();
    let repeats =
        failure.user.map_or(0, |user| dag[user].operands.iter().filter(|&&it| it == value).count());
    if repeats > 1 {
        words_of.notes.push(format!(
            "LLVM counts uses, not users: {name} stands {repeats} times among one node's operands, so this pattern could not fold it even if nothing else used it"
        ));
        words_of.help = Some("have lowering or a combine turn the repeated operand into one node that uses it once, and match that".into());
    } else {
        words_of.notes.push("a node with a chain is folded only if nothing else needs its value, since it must not happen twice".into());
    }
    words_of
}

fn cycle(walk: &dyn Walk<'_>, name: &str, path: &[NodeId]) -> FailureText {
    let names: Vec<_> = path.iter().map(|&node| walk.name(node.into())).collect();
    let outside = path.get(1..path.len().saturating_sub(1)).unwrap_or_default();
    let label =
        |&node: &NodeId| (walk.dag()[node].span, "would come both before and after".to_owned());
    FailureText {
        summary: format!("cannot fold {name}: that would make a cycle, {}", names.join(" -> ")),
        has: "would be folded".into(),
        elsewhere: outside.iter().take(3).map(label).collect(),
        notes: vec![
            "each node of that path needs the next, and its two ends would be one instruction"
                .into(),
        ],
        ..FailureText::default()
    }
}
