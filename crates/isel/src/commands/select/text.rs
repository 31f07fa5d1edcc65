//! Prints selected blocks. All that is not the DAG is a comment, so the output reads back as a dump.

use std::io::{self, Write};

use isel_source::plural;

use super::{Selected, baseline};
use crate::render::place;
use crate::selection::{outermost, own_selector};
use crate::workspace::{NodeDecision, SelectedBy, Undecided};

pub(super) fn write(selected: Selected<'_>, out: &mut dyn Write) -> io::Result<()> {
    for (position, block) in selected.selection.blocks.iter().enumerate() {
        out.write_all(if position > 0 { b"\n" } else { b"" })?;
        for decision in &block.decisions {
            write_trace(selected, decision, out)?;
        }
        out.write_all(block.after_dump.as_bytes())?;
        for decision in &block.decisions {
            let (node, unknown) = (&decision.name, &decision.unknown_operands);
            if let Some(remark) = remark(selected, decision) {
                writeln!(out, "; {node} is {remark}")?;
            }
            if !unknown.is_empty() {
                writeln!(out, "; an operand of {node} waits on {}", unknown.join(", "))?;
            }
        }
        if let Some(compiler) = block.compiler.as_ref().filter(|it| !it.agrees) {
            writeln!(
                out,
                "; the compiler selected otherwise, and `isel why` says how that came about:"
            )?;
            compiler.selected.lines().skip(1).try_for_each(|line| writeln!(out, "; {line}"))?;
        }
    }
    Ok(())
}

fn write_trace(
    selected: Selected<'_>,
    decision: &NodeDecision,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(line) = &decision.line else { return Ok(()) };
    writeln!(out, "; {line}")?;
    for attempt in &decision.attempts {
        let pattern = selected.selection.backend.pattern(attempt.pattern);
        let opcode = outermost(pattern).unwrap_or("no instruction");
        let place = place(pattern.record().span(), selected.map);
        writeln!(out, ";   {} -> {opcode} ({place})", pattern.source().brief())?;
        writeln!(out, ";       {}", attempt.reason)?;
    }
    Ok(())
}

/// What a reader of the selected block should know about a node. It completes "t7 is".
fn remark(selected: Selected<'_>, decision: &NodeDecision) -> Option<String> {
    Some(match decision.by {
        SelectedBy::BuiltIn | SelectedBy::Pattern(_) => {
            let Undecided { needs, otherwise, .. } = decision.undecided.as_ref()?;
            let rivals = match otherwise.is_empty() {
                true => String::new(),
                false => format!("; it may be {}", otherwise.join(" or ")),
            };
            format!("undecided: it waits on {}{rivals}", needs.join(", "))
        }
        SelectedBy::Custom(case) => {
            let (select, place) =
                (own_selector(selected.selection.is_mir), place(case, selected.map));
            format!("custom: no pattern matches, and {select} has a case for it ({place})")
        }
        SelectedBy::User => {
            "left to the C++ that selects its user: no pattern matches it alone".into()
        }
        SelectedBy::UnnamedOpcode => "undecided: LLVM printed no name for its opcode".into(),
        SelectedBy::Nothing => "not selected: no pattern matches".into(),
    })
}

/// Prints what changed since `old`.
pub(super) fn write_changes(
    old: Selected<'_>,
    new: Selected<'_>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut count = 0;
    for (position, block) in new.selection.blocks.iter().enumerate() {
        let changes = baseline::compare(old, new, position);
        if !changes.is_empty() && !block.before.name.is_empty() {
            writeln!(out, "{}", block.before.name)?;
        }
        count += changes.len();
        for baseline::Change { line, before, after, .. } in changes {
            writeln!(out, "  {line}\n    was  {before}\n    now  {after}")?;
        }
    }
    let [was, now]: [usize; 2] =
        [old, new].map(|it| it.selection.blocks.iter().map(|block| block.instructions.len()).sum());
    let now = plural(now, "instruction");
    writeln!(out, "{} changed: {now}, against {was} before", plural(count, "decision"))
}
