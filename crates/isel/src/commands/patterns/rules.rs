//! `--gisel`: the rules that GlobalISel imports, as text and as JSON.

use std::io::{self, Write};

use isel_gisel::{Rule, Rules};
use isel_patterns::Pattern;
use isel_source::{SourceMap, plural};
use serde_json::json;

/// The rules whose patterns are `wanted`, and a count of those that gave none.
pub fn write_text<'a>(
    rules: &Rules<'a>,
    wanted: impl Fn(Pattern<'a>) -> bool,
    map: &SourceMap,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut count = 0;
    for rule in rules.rules().iter().filter(|rule| wanted(rule.pattern())) {
        let pattern = rule.pattern();
        let needs: String = conditions(pattern).iter().map(|name| format!(", if {name}")).collect();
        let variant = if pattern.is_variant() { ", a variant" } else { "" };
        let (place, complexity) = (place(pattern, map), pattern.rank().complexity);
        writeln!(out, "; {place}, complexity {complexity}{variant}{needs}\n{rule}")?;
        count += 1;
    }
    match rules.skips().iter().filter(|skip| wanted(skip.pattern())).count() {
        0 => writeln!(out, "; {}", plural(count, "rule")),
        skipped => {
            let (rules, skipped) = (plural(count, "rule"), plural(skipped, "pattern"));
            writeln!(out, "; {rules}, and {skipped} not imported: `isel check --gisel` says why")
        }
    }
}

pub fn to_json(rule: &Rule<'_>, map: &SourceMap) -> serde_json::Value {
    let (pattern, (matches, builds)) = (rule.pattern(), rule.lines());
    json!({
        "opcode": rule.opcode(),
        "operands": rule.operands(),
        "matches": matches,
        "builds": builds,
        "complexity": pattern.rank().complexity,
        "conditions": conditions(pattern),
        "pattern": place(pattern, map),
        "src": pattern.source().to_string(),
        "dst": pattern.result().to_string(),
    })
}

fn place(pattern: Pattern<'_>, map: &SourceMap) -> String {
    map.location(pattern.record().span()).map(|place| place.short()).unwrap_or_default()
}

fn conditions(pattern: Pattern<'_>) -> Vec<String> {
    let required = pattern.conditions().into_iter().chain(pattern.mode().map(|mode| mode.record));
    let excluded = pattern.excluded_modes().into_iter().map(|mode| format!("not {}", mode.record));
    required.map(|record| record.name().to_owned()).chain(excluded).collect()
}
