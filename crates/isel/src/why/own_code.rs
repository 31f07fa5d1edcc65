//! What the backend's own C++ does with a node: `Select()`, and the passes before and after it.

use isel_dag::NodeId;
use isel_hooks::Unknown;
use isel_select::{Outcome, Taken, Walk};
use isel_source::{Diagnostic, Severity, Span};

use super::explanation::Writer;
use super::names::Wanted;
use super::words::{self, counted, some_of, title};
use crate::render::trail_lines;
use crate::selection::{BlockPass, CoveredNode, SelectedBlock, SelectedBy, own_selector};

/// The way to an edit is worth reading whole, as a list of near misses is not.
const MOST_LINES: usize = 16;

fn list_trail(out: &mut Writer<'_, '_>, trail: &[Span]) {
    let lines = trail_lines(trail, out.context.map);
    let items = lines.iter().map(|(place, text)| format!("{place}: `{text}`"));
    out.list_up_to(MOST_LINES, "It goes through these lines:", lines.len(), items);
}

fn names(instructions: &[String]) -> String {
    match instructions {
        [] => "no instruction".into(),
        all => counted(all.iter().map(|it| (it.as_str(), 1))),
    }
}

/// `subject` is what to call the node.
pub(super) fn taken(out: &mut Writer<'_, '_>, subject: &str, taken: &Taken<'_>) {
    let (select, made) = (own_selector(out.context.rules.is_some()), names(&taken.instructions));
    let kind = if out.context.rules.is_some() { "rule" } else { "pattern" };
    let patterns: Vec<_> = taken.patterns.iter().map(|&it| title(out.context, it)).collect();
    out.paragraph(match &*patterns {
        [] => format!("The backend's own `{select}` takes {subject} before any {kind} is tried, and makes {made}."),
        _ => format!(
            "The backend's own `{select}` takes {subject} first. It makes its edits and then asks the table, which uses {}. Together they make {made}.",
            some_of(&patterns, "and")
        ),
    });
    list_trail(out, &taken.trail);
}

/// Says where `Select()` stopped.
pub(super) fn doubt(out: &mut Writer<'_, '_>, subject: &str, unknown: &Unknown) {
    let select = own_selector(out.context.rules.is_some());
    if unknown.span.is_none() {
        return out.paragraph(format!(
            "What the backend's own `{select}` does with {subject} is undecided: {}.",
            unknown.why
        ));
    }
    let text = format!(
        "The backend's own `{select}` has {subject} first, and could not be run to the end. So this is undecided."
    );
    let help = format!(
        "`--assume {}=false` leaves {} out",
        unknown.name,
        if unknown.name.eq_ignore_ascii_case("Select") { "it" } else { "that" }
    );
    out.quote(&Diagnostic::new(Severity::Note, "", text).at(unknown.span, &unknown.why).help(help));
}

fn pass(out: &mut Writer<'_, '_>, pass: &BlockPass, sentence: String) {
    match &pass.cause {
        None => {
            out.paragraph(sentence);
            list_trail(out, &pass.trail);
        }
        Some((why, span)) => {
            let text = format!(
                "`{}` could not be run, and may change any node. So this is undecided.",
                pass.name
            );
            let help = format!("`--assume {}=false` leaves it out", pass.name);
            out.quote(&Diagnostic::new(Severity::Note, "", text).at(*span, why).help(help));
        }
    }
}

/// Tells of each pass that changes a node, or could not be run.
pub(super) fn passes_over(out: &mut Writer<'_, '_>, walk: &dyn Walk<'_>, node: NodeId) {
    let (block, name) = (&out.blocks[out.context.block_of(walk)], walk.name(node.into()));
    let concerns =
        |it: &&BlockPass| it.cause.is_some() || it.changed.iter().any(|it| it.node == node);
    for found in block.passes.iter().filter(concerns) {
        let sentence = match (found.name.starts_with("Pre"), walk.dag().is_deleted(node)) {
            (true, true) => format!(
                "{name} never reaches selection: the backend's `{}` replaces it.",
                found.name
            ),
            (true, false) => format!(
                "Before selection, the backend's `{}` has changed {name} or an operand of it.",
                found.name
            ),
            (false, _) => format!(
                "After selection, the backend's `{}` changes or replaces {name}.",
                found.name
            ),
        };
        pass(out, found, sentence);
    }
}

/// Tells of a node that `is_wanted`, and that the backend replaces before selection. Says if there is one.
pub(super) fn preprocesses(
    out: &mut Writer<'_, '_>,
    name: &str,
    is_wanted: impl Fn(&isel_dag::Node) -> bool,
) -> bool {
    let all =
        out.blocks.iter().flat_map(|block| block.passes.iter().map(move |pass| (block, pass)));
    let found = all.filter(|it| it.1.name.starts_with("Pre")).find_map(|(block, pass)| {
        let is_input = |it: &&CoveredNode| it.node.index() < block.before.id_limit();
        Some((
            pass,
            pass.changed.iter().filter(is_input).find(|it| is_wanted(&block.before[it.node]))?,
        ))
    });
    if let Some((found, node)) = found {
        let sentence = format!(
            "{name} is never tried: the backend's `{}` replaces {} before selection.",
            found.name, node.name
        );
        pass(out, found, sentence);
    }
    found.is_some()
}

/// Tells where C++ makes an instruction, and says whether it does.
pub(super) fn makes(out: &mut Writer<'_, '_>, wanted: &Wanted<'_>) -> bool {
    let (context, blocks) = (out.context, out.blocks);
    let all = blocks.iter().flat_map(|block| block.decisions.iter().map(move |it| (block, it)));
    let found: Vec<_> = all
        .filter(|it| it.1.by == SelectedBy::Cxx && it.1.made.iter().any(|it| wanted.has(it)))
        .collect();
    if let Some((block, first)) = found.first() {
        let places: Vec<_> = found
            .iter()
            .map(|(block, it)| words::in_block(context, &it.name, &block.before))
            .collect();
        let select = own_selector(context.rules.is_some());
        let mut text = format!(
            "The backend's own `{select}` makes {}, for {}.",
            wanted.shown,
            some_of(&places, "and")
        );
        if first.made.len() > 1 {
            text += &format!(" For {} it makes {}.", first.name, names(&first.made));
        }
        let mut walk = context.walk_to(
            blocks.iter().position(|it| std::ptr::eq(it, *block)).unwrap_or(0),
            first.node,
        );
        if let Outcome::Taken(taken) = walk.decide(first.node).outcome
            && let Some(&pattern) = taken.patterns.iter().find(|&&it| wanted.is_in(it))
        {
            text += &format!(
                " It makes its edits and then asks the table, which uses {}.",
                title(context, pattern)
            );
        }
        out.paragraph(text);
        list_trail(out, &first.trail);
    }
    let is_tidied = |block: &&SelectedBlock| {
        let is_made = |id: NodeId| {
            block.after[id].opcode.is_machine() && wanted.has(block.after[id].opcode.name())
        };
        block.after.nodes().any(is_made)
            && !block.instructions_at_first.iter().any(|it| wanted.has(it))
    };
    let tidied = blocks.iter().filter(is_tidied).find_map(|it| it.passes.last());
    if let Some(last) = tidied {
        pass(
            out,
            last,
            format!("After selection, the backend's `{}` makes {}.", last.name, wanted.shown),
        );
    }
    !found.is_empty() || tidied.is_some()
}

/// Tells of a block in which the table chooses an instruction, and the clean-up removes it.
pub(super) fn removes(out: &mut Writer<'_, '_>, wanted: &Wanted<'_>) {
    let count = |all: &[String]| all.iter().filter(|it| wanted.has(it)).count();
    let mut blocks = out.blocks.iter();
    let found = blocks.find(|it| count(&it.instructions) < count(&it.instructions_at_first));
    if let Some((block, last)) = found.and_then(|it| Some((it, it.passes.last()?))) {
        let (before, after) = (count(&block.instructions_at_first), count(&block.instructions));
        pass(
            out,
            last,
            format!(
                "After selection, the backend's `{}` leaves {after} of the {before} {} in the block.",
                last.name, wanted.shown
            ),
        );
    }
}
