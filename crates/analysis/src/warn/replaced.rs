//! `Predicates` that are lost to a `let` around the `def` or the `defm`.
//!
//! A list is replaced and never joined. That does no harm if the new list implies the old one, or if
//! the processors always have them together, and is plainly meant if it contradicts it. A list that
//! a class fixes is a default, there to be replaced, so only the loss of a feature counts.

use isel_patterns::Pattern;
use isel_source::Diagnostic;
use isel_tablegen::{Field, Record};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Report;
use super::conditions::{self, Conditions};
use crate::codes::PREDICATES_REPLACED;

/// Gives the records that have lost a predicate, since what else is wrong with them follows from it.
pub(super) fn check<'a>(
    patterns: &[Pattern<'a>],
    conditions: &mut Conditions<'_, 'a>,
    report: &mut Report<'_, 'a>,
) -> FxHashSet<Record<'a>> {
    let (mut found, mut answers) = (FxHashSet::default(), FxHashMap::default());
    for &pattern in patterns {
        let record = pattern.record();
        let Some(mut field) = record.field("Predicates") else { continue };
        while let Some(old) = field.replaced() {
            let own = conditions::of(pattern);
            let listed = old.value().as_list().into_iter().flat_map(|list| list.iter());
            let listed: Vec<_> = listed.filter_map(|value| value.as_def()).collect();
            let has_them = |class: Record<'a>| class.defs("Predicates").eq(listed.iter().copied());
            let is_default = record.superclasses().any(has_them);
            // What a `Pat` needs of a class's list shows in its instructions, and is checked there.
            if is_default && pattern.backend().instruction(record).is_none() {
                break;
            }
            let answer = answers.entry((own.clone(), listed.clone(), is_default));
            if let Some(lost) =
                *answer.or_insert_with(|| lost(conditions, &own, &listed, is_default))
            {
                report.add(record, explain(record, lost, field, old));
                found.insert(record);
            }
            field = old;
        }
    }
    found
}

fn lost<'a>(
    conditions: &mut Conditions<'_, 'a>,
    kept: &[Record<'a>],
    old: &[Record<'a>],
    is_default: bool,
) -> Option<Record<'a>> {
    let (known, before) = (conditions.known(kept), conditions.known(old));
    let may_fail = |predicate: &Record<'a>| {
        let fails = match is_default || predicate.dag("AssemblerCondDag").is_some() {
            true => conditions.needed(*predicate).negated(),
            false => conditions.tested(*predicate).negated(),
        };
        !kept.contains(predicate)
            && conditions.can_hold(&[&known, &fails])
            && !conditions.no_processor(&known, &fails)
    };
    old.iter().copied().find(may_fail).filter(|_| conditions.can_hold(&[&known, &before]))
}

fn explain(record: Record<'_>, lost: Record<'_>, new: Field<'_>, old: Field<'_>) -> Diagnostic {
    // `Requires` sets the field in LLVM's header, which is not where the list was written.
    let requires = record.superclasses().find(|class| class.name() == "Requires");
    let in_header = requires.and_then(|class| class.field("Predicates")).map(Field::span);
    let written = if in_header == Some(old.span()) { record.span() } else { old.span() };
    let message = format!("this `let` replaces a list of predicates, and `{lost}` is lost");
    Diagnostic::warning(PREDICATES_REPLACED, message)
        .at(new.span(), "replaces the whole list")
        .also(written, format!("asks for `{lost}`"))
        .note(format!("the pattern is used whether or not `{lost}` holds"))
        .help("put all the conditions in one list, and set `Predicates` only there")
}
