//! Prints selected blocks. All that is not the DAG is a comment, so the output reads back as a dump.

use std::io::{self, Write};

use isel_source::plural;

use super::Block;

pub(crate) fn write_block(block: &Block, out: &mut dyn Write) -> io::Result<()> {
    for entry in block.decisions.iter().filter(|entry| !entry.line.is_empty()) {
        writeln!(out, "; {}", entry.line)?;
        for tried in &entry.attempts {
            let opcode = tried.opcode.as_deref().unwrap_or("no instruction");
            writeln!(out, ";   {} -> {opcode} ({})", tried.source, tried.pattern)?;
            writeln!(out, ";       {}", tried.reason)?;
        }
    }
    out.write_all(block.selected.as_bytes())?;
    for entry in &block.decisions {
        if let Some(remark) = &entry.remark {
            writeln!(out, "; {remark}")?;
        }
        if !entry.unknown_operands.is_empty() {
            writeln!(
                out,
                "; an operand of {} waits on {}",
                entry.node,
                entry.unknown_operands.join(", ")
            )?;
        }
    }
    Ok(())
}

/// Prints what changed since `old`.
pub(crate) fn write_changes(old: &[Block], new: &[Block], out: &mut dyn Write) -> io::Result<()> {
    let mut count = 0;
    for block in new {
        let changes = block.changes.as_deref().unwrap_or_default();
        if !changes.is_empty() && !block.name.is_empty() {
            writeln!(out, "{}", block.name)?;
        }
        for change in changes {
            writeln!(
                out,
                "  {}\n    was  {}\n    now  {}",
                change.line, change.before, change.after
            )?;
        }
        count += changes.len();
    }
    let instructions =
        |blocks: &[Block]| blocks.iter().map(|it| it.instructions.len()).sum::<usize>();
    let (was, now) = (instructions(old), plural(instructions(new), "instruction"));
    writeln!(out, "{} changed: {now}, against {was} before", plural(count, "decision"))
}
