//! Prints selected blocks. All that is not the DAG is a comment, so the output reads back as a dump.

use std::io::{self, Write};

use isel_source::{Span, plural};

use super::{Selected, baseline};
use crate::render::{place, trail_lines};
use crate::selection::{outermost, own_selector};
use crate::workspace::{BlockPass, NodeDecision, SelectedBy, Undecided};

pub(super) fn write(selected: Selected<'_>, out: &mut dyn Write) -> io::Result<()> {
    for (position, block) in selected.selection.blocks.iter().enumerate() {
        out.write_all(if position > 0 { b"\n" } else { b"" })?;
        let is_traced = block.decisions.iter().any(|it| it.line.is_some());
        let passes = |name: &'static str| {
            block.passes.iter().filter(move |it| is_traced && it.name.starts_with(name))
        };
        passes("Pre").try_for_each(|it| write_pass(selected, it, out))?;
        for decision in &block.decisions {
            write_trace(selected, decision, out)?;
        }
        passes("Post").try_for_each(|it| write_pass(selected, it, out))?;
        out.write_all(block.after_dump.as_bytes())?;
        for pass in &block.passes {
            if let Some(cause) = &pass.cause {
                writeln!(out, "; all of this is undecided: `{}` could not be run", pass.name)?;
                write_cause(selected, cause, out)?;
            }
        }
        for decision in &block.decisions {
            let (node, unknown) = (&decision.name, &decision.unknown_operands);
            let own = decision.undecided.as_ref().and_then(|it| own_doubts(it, &block.passes));
            if let Some(remark) = remark(selected, decision, own.as_ref()) {
                writeln!(out, "; {node} is {remark}")?;
                let mut causes = own.iter().flat_map(|it| &it.causes).filter(|it| !it.1.is_none());
                causes.try_for_each(|cause| write_cause(selected, cause, out))?;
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

/// What a decision waits on, but for the passes, which are told of once for the block.
fn own_doubts(undecided: &Undecided, passes: &[BlockPass]) -> Option<Undecided> {
    let mut own = undecided.clone();
    own.needs.retain(|name| passes.iter().all(|it| it.name != name));
    own.causes.retain(|cause| passes.iter().all(|it| it.cause.as_ref() != Some(cause)));
    (!own.needs.is_empty()).then_some(own)
}

fn write_cause(
    selected: Selected<'_>,
    (why, span): &(String, Span),
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, ";   {}: {why}", place(*span, selected.map))
}

fn write_trail(selected: Selected<'_>, trail: &[Span], out: &mut dyn Write) -> io::Result<()> {
    let mut lines = trail_lines(trail, selected.map).into_iter();
    lines.try_for_each(|(place, text)| writeln!(out, ";       {place}: {text}"))
}

fn write_pass(selected: Selected<'_>, pass: &BlockPass, out: &mut dyn Write) -> io::Result<()> {
    if pass.cause.is_none() {
        let names: Vec<_> = pass.changed.iter().map(|it| &*it.name).collect();
        writeln!(out, "; {} changes {}", pass.name, names.join(", "))?;
    }
    write_trail(selected, &pass.trail, out)
}

fn write_trace(
    selected: Selected<'_>,
    decision: &NodeDecision,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(line) = &decision.line else { return Ok(()) };
    writeln!(out, "; {line}")?;
    if decision.by == SelectedBy::Cxx {
        let made = if decision.made.is_empty() {
            "no instruction".into()
        } else {
            decision.made.join(", ")
        };
        writeln!(out, ";   {} takes it -> {made}", own_selector(selected.selection.is_mir))?;
        write_trail(selected, &decision.trail, out)?;
    }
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
fn remark(
    selected: Selected<'_>,
    decision: &NodeDecision,
    doubts: Option<&Undecided>,
) -> Option<String> {
    Some(match decision.by {
        SelectedBy::BuiltIn | SelectedBy::Pattern(_) | SelectedBy::Cxx => {
            let Undecided { needs, otherwise, .. } = doubts?;
            let rivals = match otherwise.is_empty() {
                true => String::new(),
                false => format!("; it may be {}", otherwise.join(" or ")),
            };
            format!("undecided: it waits on {}{rivals}", needs.join(", "))
        }
        SelectedBy::Custom(case) => {
            let (select, place) =
                (own_selector(selected.selection.is_mir), place(case, selected.map));
            format!(
                "custom: no pattern matches, and {select} could not be run to the end ({place})"
            )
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
