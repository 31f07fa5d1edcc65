//! The patterns for people: a paragraph for each record, the record with the best pattern first.

use std::collections::HashMap;
use std::io;

use isel_patterns::{DropReason, Dropped, Pattern};
use isel_source::SourceMap;
use isel_tablegen::Record;

use crate::render::place;

pub fn write(
    patterns: &[Pattern<'_>],
    dropped: &[Dropped<'_>],
    map: &SourceMap,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let mut groups: Vec<Vec<(Pattern, Option<DropReason>)>> = Vec::new();
    let mut places = HashMap::new();
    let kept = patterns.iter().map(|&pattern| (pattern, None));
    let dropped = dropped.iter().filter(|dropped| dropped.reason != DropReason::DuplicateVariant);
    for entry in kept.chain(dropped.map(|dropped| (dropped.pattern, Some(dropped.reason)))) {
        let place = *places.entry(entry.0.record().id()).or_insert(groups.len());
        if place == groups.len() {
            groups.push(vec![]);
        }
        groups[place].push(entry);
    }

    let mut out = io::BufWriter::new(out);
    for (index, group) in groups.iter().enumerate() {
        let first = group[0].0;
        let mut lines =
            vec![format!("{}{}", if index == 0 { "" } else { "\n" }, heading(first.record(), map))];
        let mut line = |label: &str, text: String| lines.push(format!("  {label:8} {text}"));
        line("written", written(first.record()));
        let conditions: Vec<_> =
            first.conditions().iter().map(|condition| condition.name()).collect();
        if !conditions.is_empty() {
            line("needs", conditions.join(", "));
        }
        for &(pattern, dropped) in group {
            line("source", pattern.source().typed());
            line("", standing(pattern, dropped));
        }
        line("result", first.result().bare());
        io::Write::write_all(&mut out, (lines.join("\n") + "\n").as_bytes())?;
    }
    io::Write::flush(&mut out)
}

/// `ADDBm at fetch.td:9, through LoadOp (fetch.td:14)`.
pub fn heading(record: Record<'_>, map: &SourceMap) -> String {
    let class = record.direct_superclasses().next().filter(|_| record.is_anonymous());
    let mut text = format!("{} at {}", class.unwrap_or(record), place(record.span(), map));
    for (index, step) in record.instantiations().iter().enumerate() {
        let word = if index == 0 { "through" } else { "then" };
        text += &format!(", {word} {} ({})", step.multiclass, place(step.span, map));
    }
    text
}

/// The source as the record holds it: with template arguments filled in, but no fragments.
pub fn written(record: Record<'_>) -> String {
    let own = || record.list("Pattern")?.get(0);
    let text = record.value("PatternToMatch").or_else(own).map(|dag| dag.to_string());
    text.unwrap_or_default().replace("?:$", "$")
}

/// `rank 3, complexity 11, variant`.
fn standing(pattern: Pattern<'_>, dropped: Option<DropReason>) -> String {
    let rank = pattern.rank();
    let mut parts = vec![];
    match (dropped, pattern.position()) {
        (None, Some(position)) => {
            parts.push(format!("rank {}", position + 1));
            parts.push(match pattern.added_complexity() {
                0 => format!("complexity {}", rank.complexity),
                added => format!("complexity {} ({added} added)", rank.complexity),
            });
            parts.extend((rank.cost != 1).then(|| format!("cost {}", rank.cost)));
            parts.extend((rank.size != 0).then(|| format!("size {}", rank.size)));
        }
        (Some(DropReason::ConstantOnLeft), _) => {
            parts.push("dropped: a constant is on the left of a commutative node".into())
        }
        _ => parts.push("dropped: a value has no type".into()),
    }
    parts.extend(pattern.is_variant().then(|| "variant".into()));
    match pattern.mode() {
        Some(mode) => parts.push(format!("in mode {}", mode.record)),
        None if !pattern.excluded_modes().is_empty() => parts.push("in the default mode".into()),
        None => {}
    }
    parts.join(", ")
}
