//! Splits each pattern whose types depend on the `HwMode` into one pattern for each mode.
//!
//! The copies share their trees. Each only says in which mode to read the types.
//!
//! This is `CodeGenDAGPatterns::ExpandHwModeBasedTypes`. A value of type `{ *:[i32] m1:[i64] }`
//! gives two copies: `i64` for mode 1, and `i32` for the default mode. A cast to `i64` around it
//! leaves `{ *:[] m1:[i64] }`, and then only mode 1 gets a copy.

use crate::DropReason;
use crate::pipeline::{Entry, Patterns};
use crate::target::Target;
use crate::types::{DEFAULT_MODE, Mode, Types};

pub(crate) fn split<'r>(target: &Target<'r>, patterns: &mut Patterns<'r>) {
    let table = &target.type_system.table;
    for entry in std::mem::take(&mut patterns.table) {
        let mut cells: Vec<Types> = Vec::new();
        for &types in entry.source.cells.iter().chain(&entry.shared.result.cells) {
            if types.is_by_mode() && !cells.contains(&types) {
                cells.push(types);
            }
        }
        if cells.is_empty() {
            patterns.table.push(entry);
            continue;
        }
        let modes = cells.iter().fold(0, |modes, &types| modes | table.modes(types));
        let named = (1..=target.modes.len() as Mode).filter(|mode| modes >> mode & 1 != 0);
        for mode in named.chain([DEFAULT_MODE]) {
            let mut copy = Entry { mode, modes, ..entry.clone() };
            if cells.iter().all(|&types| table.only(types, mode).is_some()) {
                copy.rank.order = patterns.next_order();
                patterns.table.push(copy);
            } else if modes >> mode & 1 != 0 {
                patterns.dropped.push((copy, DropReason::NoTypeInMode));
            }
        }
    }
}
