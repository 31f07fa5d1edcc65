//! The gaps for people: each operation once, with the repair for its first case.

use std::cmp::Reverse;
use std::io::{self, Write};

use isel_cxx::Unknown;
use isel_dag::Type;
use isel_source::{SourceMap, plural};

use crate::render::place;
use crate::workspace::{ExpansionCycle, Gap, Gaps, UndecidedOperation};

/// How many types of an operation, or variants of a type, a heading names.
const NAMED: usize = 4;

pub(super) fn write(
    found: &Gaps,
    list: bool,
    map: &SourceMap,
    out: &mut dyn Write,
) -> io::Result<()> {
    if list {
        for gap in found.gaps.iter().chain(&found.doubtful) {
            write_operation(&[gap], map, out)?;
        }
    } else {
        let mut operations: Vec<Vec<&Gap>> = Vec::new();
        for gap in &found.gaps {
            match operations.iter_mut().find(|it| it[0].operation == gap.operation) {
                Some(cases) => cases.push(gap),
                None => operations.push(vec![gap]),
            }
        }
        operations.iter().try_for_each(|cases| write_operation(cases, map, out))?;
    }
    found.cycles.iter().try_for_each(|it| write_cycle(it, map, out))?;
    let undecided = found.undecided.iter().filter(|it| list || it.operation.is_none());
    let mut lines: Vec<_> = undecided.map(|it| undecided_line(it, map)).collect();
    if !list {
        lines.extend(commonest_cause(found, map));
    }
    if !lines.is_empty() {
        writeln!(out, "{}\n", lines.join("\n"))?;
    }
    writeln!(out, "{}", summary(found, list))
}

fn some_of(mut names: Vec<String>) -> String {
    if names.len() > NAMED + 1 {
        let rest = names.split_off(NAMED).len();
        return format!("{} and {rest} more", names.join(", "));
    }
    names.join(", ")
}

/// `sextload on i16 (from i1, from i8), i32 (from i1)`.
fn heading(operation: &str, cases: &[(Option<Type>, Option<&String>)]) -> String {
    let types = cases.chunk_by(|a, b| a.0 == b.0).filter_map(|same| {
        let variants = some_of(same.iter().filter_map(|it| it.1.cloned()).collect());
        let ty = same[0].0?;
        Some(if variants.is_empty() { ty.to_string() } else { format!("{ty} ({variants})") })
    });
    match some_of(types.collect()) {
        types if types.is_empty() => operation.to_owned(),
        types => format!("{operation} on {types}"),
    }
}

fn write_operation(gaps: &[&Gap], map: &SourceMap, out: &mut dyn Write) -> io::Result<()> {
    let (first, cases) = (gaps[0], gaps.iter().map(|it| (it.ty, it.variant.as_ref())));
    writeln!(out, "{}", heading(&first.operation, &cases.collect::<Vec<_>>()))?;
    if let Some(doubt) = first.doubt {
        writeln!(out, "  may not arrive: {doubt}")?;
    }
    if !first.set_at.is_none() {
        writeln!(out, "  made Legal at {}", place(first.set_at, map))?;
    }
    if let Some(near) = &first.near {
        let at = place(near.span, map);
        match &near.needs {
            Some(predicate) => writeln!(out, "  the pattern at {at} needs `{predicate}`")?,
            None => writeln!(out, "  the pattern at {at} takes only {}", near.source)?,
        }
    }
    let in_cpp = || format!("a pattern for {}, or a case in Select()", first.opcode.cpp_name());
    writeln!(out, "  add {}", first.pattern.clone().unwrap_or_else(in_cpp))?;
    writeln!(out, "  or  {}\n", first.action)
}

fn write_cycle(cycle: &ExpansionCycle, map: &SourceMap, out: &mut dyn Write) -> io::Result<()> {
    let [plain, fused] = cycle.pair.each_ref().map(|it| heading(&it.operation, &[(it.ty, None)]));
    writeln!(out, "{plain} and {fused} are both expanded, but each needs the other")?;
    for it in cycle.pair.iter().filter(|it| !it.set_at.is_none()) {
        writeln!(out, "  {} is made Expand at {}", it.operation, place(it.set_at, map))?;
    }
    writeln!(out, "  make one Legal, with a pattern")?;
    writeln!(out, "  or  {}\n  or  {}\n", cycle.pair[0].action, cycle.pair[1].action)
}

/// One slip in the constructor can leave every operation open, so its place is always shown.
fn commonest_cause(found: &Gaps, map: &SourceMap) -> Option<String> {
    let mut causes: Vec<(&UndecidedOperation, usize)> = Vec::new();
    for case in found.undecided.iter().filter(|it| it.operation.is_some()) {
        let Unknown { why, span, .. } = &case.unknown;
        match causes.iter_mut().find(|(it, _)| it.unknown.span == *span && it.unknown.why == *why) {
            Some((_, count)) => *count += 1,
            None => causes.push((case, 1)),
        }
    }
    Some(match causes.into_iter().min_by_key(|it| Reverse(it.1))? {
        (only, 1) => undecided_line(only, map),
        (first, count) => not_evaluated(&plural(count, "case"), &first.unknown, map),
    })
}

fn undecided_line(it: &UndecidedOperation, map: &SourceMap) -> String {
    let subject = match &it.operation {
        Some(operation) => heading(operation, &[(it.ty, it.variant.as_ref())]),
        None => format!("`{}`", it.unknown.name),
    };
    not_evaluated(&subject, &it.unknown, map)
}

fn not_evaluated(subject: &str, unknown: &Unknown, map: &SourceMap) -> String {
    let span = unknown.span;
    let at = if span.is_none() { String::new() } else { format!(" ({})", place(span, map)) };
    format!("not evaluated: {subject}: {}{at}", unknown.why)
}

fn summary(found: &Gaps, list: bool) -> String {
    if found.decided() == 0 {
        return "Nothing was evaluated, so it is not known whether there are gaps.".to_owned();
    }
    let mut counts = vec![format!("{} selected", found.selected)];
    if !found.gaps.is_empty() || found.undecided.is_empty() {
        counts.push(plural(found.gaps.len(), "gap"));
    }
    if !found.doubtful.is_empty() {
        counts.push(format!("{} unselected that may not arrive", found.doubtful.len()));
    }
    if !found.undecided.is_empty() {
        counts.push(format!("{} not evaluated", found.undecided.len()));
    }
    let all = plural(found.decided() + found.undecided.len(), "case");
    let has_more = !list && (found.doubtful.len() + found.undecided.len() > 0);
    let types: Vec<_> = found.legal_types.iter().map(Type::to_string).collect();
    let more = if has_more { " `--list` shows each." } else { "" };
    let cycles = match found.cycles.len() {
        0 => String::new(),
        count => format!(" {} expanded both ways.", plural(count, "pair")),
    };
    format!("Legal types: {}.\n{all}: {}.{cycles}{more}", types.join(", "), counts.join(", "))
}
