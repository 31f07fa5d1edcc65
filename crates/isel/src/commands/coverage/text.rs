//! Coverage for people: each file, the instructions with most left to test, and the sums.

use std::cmp::Reverse;
use std::io::{self, Write};

use isel_source::plural;

use crate::commands::summary::{text, write_some};
use crate::workspace::{Coverage, Tally};

pub fn write(coverage: &Coverage, all: bool, out: &mut dyn Write) -> io::Result<()> {
    let (files, total) = (coverage.by_file(), Tally::of(&coverage.patterns));
    let width = total.patterns.to_string().len();
    let row = |sum: Tally| format!("  {:width$} of {:width$}", sum.used, sum.patterns);

    writeln!(out, "Patterns used, by file:")?;
    for (path, lines) in &files {
        let name = path.file_name().unwrap_or_default().display();
        writeln!(out, "{}  {name}", row(Tally::of(lines.values().flatten().copied())))?;
    }

    let mut instructions = Vec::from_iter(coverage.by_instruction());
    instructions.sort_by_key(|(_, sum)| Reverse(sum.patterns - sum.used));
    writeln!(out, "\nBy instruction, most unused first:")?;
    write_some(&instructions, all, out, |&(name, sum), out| {
        let made = coverage.made_by_cxx.get(name).map(|it| format!(", and C++ made {it}"));
        writeln!(out, "{}  {name}{}", row(sum), made.unwrap_or_default())
    })?;

    if all && total.used < total.patterns {
        writeln!(out, "\nNot used:")?;
        for it in files.values().flat_map(|it| it.values()).flatten().filter(|it| it.uses == 0) {
            let doubt = if it.undecided > 0 { "  (only at undecided nodes)" } else { "" };
            writeln!(out, "  {}  {}{doubt}", it.pattern.place, text(&it.pattern))?;
        }
    }

    let (nodes, dumps) = (coverage.nodes, plural(coverage.dumps, "dump"));
    writeln!(out, "\n{} of {} used in {dumps}.", total.used, plural(total.patterns, "pattern"))?;
    write!(out, "Nodes: {} by a pattern", nodes.by_pattern)?;
    let others = [
        (nodes.by_cxx, "by C++"),
        (nodes.built_in, "by LLVM itself"),
        (nodes.undecided, "undecided"),
        (nodes.unselected, "by nothing"),
    ];
    others
        .iter()
        .filter(|it| it.0 > 0)
        .try_for_each(|(count, how)| write!(out, ", {count} {how}"))?;
    writeln!(out, ".")
}
