//! Compares the decisions of two versions of a backend on one block.
//!
//! Nodes are paired by name, since the two may number the nodes that they make differently.

use std::collections::HashMap;

use serde::Serialize;

use super::Selected;
use crate::render::place;
use crate::workspace::{NodeDecision, SelectedBy};

/// A node that the two treat differently.
#[derive(Serialize)]
pub(super) struct Change<'a> {
    pub node: &'a str,
    pub before: String,
    pub after: String,
    #[serde(skip)]
    pub line: &'a str,
}

/// The changes, in the order in which the new backend, and then the old, met the nodes.
pub(super) fn compare<'a>(old: Selected<'a>, new: Selected<'a>, block: usize) -> Vec<Change<'a>> {
    let [was, now] = [old, new].map(|it| &it.selection.blocks[block].decisions);
    let (before, after) = (by_covered_node(was), by_covered_node(now));
    let only_old =
        was.iter().filter(|it| after.get(&*it.name).is_none_or(|new| new.name != it.name));
    let mut changes = Vec::new();
    for decision in now.iter().chain(only_old) {
        let (node, line) = (&*decision.name, decision.line.as_deref().unwrap_or_default());
        let (before, after) = (before.get(node).copied(), after.get(node).copied());
        if before.map(|it| signature(old, it)) != after.map(|it| signature(new, it)) {
            let (before, after) = (describe(old, node, before), describe(new, node, after));
            changes.push(Change { node, before, after, line });
        }
    }
    changes
}

/// For each node, its own decision, or else that of the user which took it in.
fn by_covered_node(decisions: &[NodeDecision]) -> HashMap<&str, &NodeDecision> {
    let covered =
        decisions.iter().flat_map(|it| it.covers.iter().map(move |node| (&*node.name, it)));
    covered.chain(decisions.iter().map(|it| (&*it.name, it))).collect()
}

/// What must differ for a decision to count as changed. A pattern that only moved does not.
fn signature<'a>(selected: Selected<'a>, decision: &'a NodeDecision) -> impl PartialEq {
    (
        selected.selection.pattern_of(decision).map(|pattern| pattern.result().brief()),
        &decision.made,
        decision.covers.iter().map(|it| &it.name).collect::<Vec<_>>(),
        decision.undecided.as_ref().map(|it| &it.otherwise),
        matches!(decision.by, SelectedBy::Custom(_)),
    )
}

fn describe(selected: Selected<'_>, node: &str, decision: Option<&NodeDecision>) -> String {
    let Some(decision) = decision else { return "not needed on its own".to_owned() };
    let doubt = if decision.undecided.is_some() { ", undecided" } else { "" };
    match (selected.selection.pattern_of(decision), &decision.instruction) {
        _ if decision.name != node => format!("folded into {}{doubt}", decision.name),
        (Some(pattern), _) => {
            let place = place(pattern.record().span(), selected.map);
            format!("{} ({place}){doubt}", pattern.result().brief())
        }
        (None, Some(_)) if !decision.made.is_empty() => {
            format!("{}, by C++{doubt}", decision.made.join(", "))
        }
        (None, Some(instruction)) => instruction.clone(),
        (None, None) if decision.by == SelectedBy::Nothing => "no pattern matches".to_owned(),
        (None, None) => "left to the backend's C++".to_owned(),
    }
}
