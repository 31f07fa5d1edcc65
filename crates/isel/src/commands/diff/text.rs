//! A comparison for people. Patterns that one edit has changed are listed under that edit.

use std::collections::BTreeMap;
use std::io::{self, Write};

use isel_source::plural;

use crate::commands::summary::{text, write_some};
use crate::workspace::{Cause, ChangedPattern, Diff, PartKind, PatternSummary};

pub fn write(diff: &Diff, all: bool, out: &mut dyn Write) -> io::Result<()> {
    if diff.is_same() {
        return writeln!(
            out,
            "The tables mean the same: {}.",
            plural(diff.new_patterns, "pattern")
        );
    }
    for (title, patterns) in [("Removed", &diff.removed), ("Added", &diff.added)] {
        section(title, patterns, all, out, |it, out| line("", it, out))?;
    }

    let mut by_cause = BTreeMap::<String, Vec<&ChangedPattern>>::new();
    for change in &diff.changed {
        let causes: Vec<_> = change.causes.iter().map(cause).collect();
        let title = match causes.is_empty() {
            true => format!("Changed in the {}", change.differs_in.join(" and the ")),
            false => format!("Changed by {}", causes.join(" and ")),
        };
        by_cause.entry(title).or_default().push(change);
    }
    write_some(&Vec::from_iter(by_cause), all, out, |(title, changes), out| {
        section(title, changes, all, out, |change, out| {
            if text(&change.old) == text(&change.new) {
                return line("", &change.new, out);
            }
            line("was ", &change.old, out)?;
            line("now ", &change.new, out)
        })
    })?;

    section("Changed places, and may match one node", &diff.reordered, all, out, |pair, out| {
        line("now first ", &pair.first, out)?;
        line("was first ", &pair.second, out)
    })?;
    writeln!(
        out,
        "The tables differ: {} added, {} removed, {} changed, {} reordered.",
        plural(diff.added.len(), "pattern"),
        diff.removed.len(),
        diff.changed.len(),
        plural(diff.reordered.len(), "pair"),
    )
}

fn section<T>(
    title: &str,
    items: &[T],
    all: bool,
    out: &mut dyn Write,
    write: impl FnMut(&T, &mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if items.is_empty() {
        return Ok(());
    }
    writeln!(out, "{title}:")?;
    write_some(items, all, out, write)?;
    writeln!(out)
}

fn line(label: &str, pattern: &PatternSummary, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "  {label}{}  {}", pattern.place, text(pattern))
}

fn cause(cause: &Cause) -> String {
    let kind = match cause.kind {
        PartKind::Predicate => "predicate",
        PartKind::Fragment => "fragment",
        PartKind::ComplexPattern => "`ComplexPattern`",
        PartKind::Transform => "transform",
        PartKind::Instruction => "instruction",
        PartKind::Cxx => "C++ of",
    };
    let place = match (&cause.old, &cause.new) {
        (Some(_), Some(new)) => new.to_string(),
        (None, Some(new)) => format!("new at {new}"),
        (_, None) => "gone".to_owned(),
    };
    format!("the {kind} `{}` ({place})", cause.name)
}
