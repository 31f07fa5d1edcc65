//! Compares the decisions of two versions of a backend on one block.

use std::collections::HashMap;

use serde::Serialize;

use super::Block;
use super::record::Entry;

/// A node that the two treat differently.
#[derive(Serialize)]
pub(crate) struct Change {
    pub node: String,
    pub before: String,
    pub after: String,
    #[serde(skip)]
    pub line: String,
}

/// The changes, in the order in which the new backend, and then the old, met the nodes.
pub(crate) fn compare(old: &Block, new: &Block) -> Vec<Change> {
    let (before, after) = (fates(old), fates(new));
    let only_old = old
        .decisions
        .iter()
        .filter(|it| after.get(&*it.node).is_none_or(|fate| fate.node != it.node));
    let mut changes = Vec::new();
    for Entry { node, line, .. } in new.decisions.iter().chain(only_old) {
        let (before, after) = (before.get(&**node).copied(), after.get(&**node).copied());
        if before.map(signature) != after.map(signature) {
            let (before, after) = (describe(node, before), describe(node, after));
            changes.push(Change { node: node.clone(), before, after, line: line.clone() });
        }
    }
    changes
}

/// For each node, its own decision, or else that of the user which took it in.
fn fates(block: &Block) -> HashMap<&str, &Entry> {
    let covered = block
        .decisions
        .iter()
        .flat_map(|entry| entry.covers.iter().map(move |node| (&**node, entry)));
    covered.chain(block.decisions.iter().map(|entry| (&*entry.node, entry))).collect()
}

/// What must differ for a decision to count as changed. A pattern that only moved does not.
fn signature(entry: &Entry) -> impl PartialEq {
    (&entry.node, &entry.result, &entry.covers, &entry.otherwise, entry.custom)
}

fn describe(node: &str, fate: Option<&Entry>) -> String {
    let Some(entry) = fate else { return "not needed on its own".to_owned() };
    let doubt = if entry.decided { "" } else { ", undecided" };
    match (&entry.pattern, &entry.opcode) {
        _ if entry.node != node => format!("folded into {}{doubt}", entry.node),
        (Some(place), _) => format!("{} ({place}){doubt}", entry.result),
        (None, Some(opcode)) => opcode.clone(),
        (None, None) if entry.custom || !entry.decided => "left to the backend's C++".to_owned(),
        (None, None) => "no pattern matches".to_owned(),
    }
}
