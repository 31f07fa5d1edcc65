//! Opens each kind of answer with what the compiler selected, by the [`Comparison`] of its blocks.

use isel_source::plural;

use super::comparison::Comparison;
use super::explanation::Writer;
use super::names::Wanted;
use super::words::counted;
use super::{BlockNode, history};
use crate::selection::{SelectedBlock, SelectedBy, SelectionContext, assumptions, own_selector};

/// Accounts for each block in which the compiler and the patterns differ on an instruction, or in
/// which C++ made it. Says whether there is any.
pub(super) fn of_instruction(
    out: &mut Writer<'_, '_>,
    wanted: &Wanted<'_>,
    blocks: &[SelectedBlock],
) -> bool {
    let context = out.context;
    let all = (0..blocks.len()).filter_map(|block| Comparison::of(context, blocks, block));
    let is_wanted = |it: &&str| wanted.has(it);
    let odd: Vec<_> = all
        .filter(|it| {
            let mut away = it.ours.decisions.iter().filter(|decision| it.is_kept_away(decision));
            it.only_theirs.iter().chain(&it.only_ours).any(is_wanted)
                || away.any(|decision| {
                    decision.instruction.as_deref().is_some_and(|it| wanted.has(it))
                })
        })
        .collect();
    let Some((first, rest)) = odd.split_first() else { return false };
    out.paragraph(first.account(context, Some(wanted)));
    if first.is_by_cxx_for(context, wanted) {
        let theirs = first.ours.compiler.iter().flat_map(|it| &it.instructions).map(String::as_str);
        if !theirs.clone().any(|it| wanted.has(it)) && !first.only_theirs.is_empty() {
            out.paragraph(format!(
                "It made {}.",
                counted(first.only_theirs.iter().map(|&it| (it, 1)))
            ));
        }
        first.list_makers(out, theirs.filter(is_wanted));
    }
    out.list("Elsewhere:", rest.len(), rest.iter().map(|it| it.account(context, Some(wanted))));
    true
}

/// Opens the answer for a node that has a turn, if the dump says what became of it.
pub(super) fn of_node(out: &mut Writer<'_, '_>, at: BlockNode, blocks: &[SelectedBlock]) {
    let context = out.context;
    let Some(both) = Comparison::of(context, blocks, at.block) else { return };
    let Some(decision) = both.ours.decisions.iter().find(|it| it.node == at.node) else { return };
    let function = context.dump.records[at.block].function.as_deref();
    if both.is_kept_away(decision) && both.is_by_cxx(context) {
        out.paragraph(both.took(context, Some(decision)));
        if !both.only_theirs.is_empty() {
            let made = counted(both.only_theirs.iter().map(|&it| (it, 1)));
            out.paragraph(format!(
                "The compiler has {made} in this block, which the patterns would not give."
            ));
        }
        both.list_makers(out, both.only_theirs.iter().copied());
        return out.paragraph("Had it come to the table:");
    }
    if decision.by == SelectedBy::Cxx && both.ours.compiler.as_ref().is_some_and(|it| it.agrees) {
        return out.paragraph("The compiler selected for this block just what these files do.");
    }
    let is_disputed = both.disputed().iter().any(|it| it.0.node == at.node);
    match decision
        .instruction
        .as_deref()
        .filter(|_| both.has_reached_table(decision) && !is_disputed)
    {
        Some(name) => {
            out.paragraph(format!(
                "The compiler selected {name} for {}, from its pattern table.",
                decision.name
            ));
            let heading = format!("Later passes changed how many {name} the function has:");
            history::later(out, &heading, function.into_iter(), &|it| it == name);
        }
        None if both.ours.compiler.as_ref().is_some_and(|it| !it.agrees) => {
            out.paragraph(both.differs(context))
        }
        None => {}
    }
}

/// What is to be said of a node for which a pattern is sought, if C++ took it.
pub(super) fn taken_first(
    context: &SelectionContext<'_>,
    at: BlockNode,
    blocks: &[SelectedBlock],
) -> Option<String> {
    let both = Comparison::of(context, blocks, at.block)?;
    let decision = both.ours.decisions.iter().find(|it| it.node == at.node)?;
    (both.is_kept_away(decision) && both.is_by_cxx(context))
        .then(|| both.took(context, Some(decision)))
}

/// Opens the answer for a whole dump.
pub(super) fn of_dump(out: &mut Writer<'_, '_>, blocks: &[SelectedBlock]) {
    let context = out.context;
    let all: Vec<_> =
        (0..blocks.len()).filter_map(|block| Comparison::of(context, blocks, block)).collect();
    let odd: Vec<_> =
        all.iter().filter(|it| it.ours.compiler.as_ref().is_some_and(|it| !it.agrees)).collect();
    let count = plural(all.len(), "block");
    match odd.len() {
        _ if all.is_empty() => {}
        0 => {
            out.paragraph(format!("The compiler selected just what these patterns do, in {count}."))
        }
        some => {
            let heading = format!(
                "The compiler selected otherwise than these patterns do in {some} of {count}:"
            );
            out.list(&heading, some, odd.iter().map(|it| it.account(context, None)));
        }
    }
    history::other_selectors(out);
    // Copies and the like come and go in every function.
    let is_own = |name: &str| {
        let record = context.backend.records().def(name);
        record.is_none_or(|it| it.string("Namespace") != Some("TargetOpcode"))
    };
    history::later(out, "After selection:", context.dump.functions.iter().map(|it| &**it), &is_own);
}

/// What an error says of a node, if the patterns or the backend's C++ seem to say otherwise.
pub(super) fn despite_error(context: &SelectionContext<'_>, by: SelectedBy) -> Option<String> {
    let select = own_selector(context.rules.is_some());
    Some(match by {
        SelectedBy::Nothing | SelectedBy::UnnamedOpcode | SelectedBy::User => return None,
        SelectedBy::Custom(_) => format!(
            "The compiler could not select it, so the backend's own `{select}` gave up on it too."
        ),
        _ if !assumptions::what_ifs(context).is_empty() => {
            "The compiler could not select it, but it would with these flags.".into()
        }
        _ => format!(
            "The compiler could not select it, though it looks as if these files would. Either it was built from others, or it had another subtarget, or a check that cannot be made here failed, as in the backend's own `{select}`."
        ),
    })
}
