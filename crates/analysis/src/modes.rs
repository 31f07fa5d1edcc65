//! Whether a pattern's own predicates rule out the hardware mode that it was copied for.
//!
//! LLVM makes a copy for each mode without reading the predicates, so a pattern that requires
//! `IsRV64` has a 32-bit copy that can never run. Nothing should be said of such a copy.

use isel_patterns::{HwMode, Pattern};
use isel_tablegen::Record;

/// The tests that `conditions` join with `&&`, each with whether it must hold or must not.
pub(crate) fn tests(conditions: &[Record<'_>]) -> Vec<(String, bool)> {
    let mut tests = Vec::new();
    for text in conditions.iter().filter_map(|condition| condition.string("CondString")) {
        let parts = if text.contains("||") { vec![text] } else { text.split("&&").collect() };
        for part in parts {
            let part = part.replace(|c: char| c.is_whitespace() || c == '(' || c == ')', "");
            tests.push((part.trim_start_matches('!').to_owned(), !part.starts_with('!')));
        }
    }
    tests
}

/// The mode whose conditions are all among the pattern's own.
fn required<'a>(pattern: Pattern<'a>, own: &[(String, bool)]) -> Option<&'a HwMode<'a>> {
    pattern.mode().into_iter().chain(pattern.backend().modes()).find(|mode| {
        let needed = tests(&mode.conditions);
        !needed.is_empty() && needed.iter().all(|test| own.contains(test))
    })
}

/// The mode that a pattern runs in: the one it was copied for, or else the one it requires.
pub(crate) fn of<'a>(pattern: Pattern<'a>) -> Option<&'a HwMode<'a>> {
    pattern.mode().or_else(|| required(pattern, &tests(&pattern.conditions())))
}

/// Whether the text of the pattern's predicates shows that they do not hold in its mode.
pub(crate) fn is_ruled_out(pattern: Pattern<'_>) -> bool {
    if pattern.mode().is_none() && !is_default_copy(pattern) {
        return false;
    }
    let own = tests(&pattern.conditions());
    let needed = pattern.mode().map_or(vec![], |mode| tests(&mode.conditions));
    let is_other = |mode: &HwMode<'_>| pattern.mode().is_none_or(|own| own.record != mode.record);
    needed.into_iter().any(|(text, holds)| own.contains(&(text, !holds)))
        || required(pattern, &own).is_some_and(is_other)
}

/// Whether it is the default mode's copy, and not a pattern for every mode.
pub(crate) fn is_default_copy(pattern: Pattern<'_>) -> bool {
    pattern.mode().is_none()
        && (pattern.position().is_none() || !pattern.excluded_modes().is_empty())
}
