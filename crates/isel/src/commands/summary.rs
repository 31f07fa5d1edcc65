//! A pattern as `diff` and `coverage` both print it, and the cutting short of their lists.

use std::io::{self, Write};

use serde::Serialize;

use crate::workspace::{PatternSummary, Place};

/// How many items of a list a report shows without `--list`.
const MOST_SHOWN: usize = 10;

/// `(add:i32 GPR:$a, GPR:$b) -> (ADD GPR:$a, GPR:$b) if HasAdd`.
pub fn text(pattern: &PatternSummary) -> String {
    let word = if pattern.conditions.is_empty() { "" } else { " if " };
    format!("{} -> {}{word}{}", pattern.source, pattern.result, pattern.conditions.join(", "))
}

/// Writes the first few of `items`, or `all`, and says how many are left.
pub fn write_some<T>(
    items: &[T],
    all: bool,
    out: &mut dyn Write,
    mut write: impl FnMut(&T, &mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let shown = if all { items.len() } else { items.len().min(MOST_SHOWN) };
    items[..shown].iter().try_for_each(|item| write(item, out))?;
    match items.len() - shown {
        0 => Ok(()),
        left => writeln!(out, "  … and {left} more, which `--list` shows"),
    }
}

#[derive(Serialize)]
pub struct PlaceJson {
    file: String,
    line: usize,
}

impl From<&Place> for PlaceJson {
    fn from(place: &Place) -> Self {
        Self { file: place.path().display().to_string(), line: place.line }
    }
}

#[derive(Serialize)]
pub struct SummaryJson<'a> {
    id: String,
    rank: usize,
    #[serde(flatten)]
    place: PlaceJson,
    definition: PlaceJson,
    record: &'a str,
    source: &'a str,
    result: &'a str,
    conditions: &'a [String],
    instructions: &'a [String],
    complexity: i64,
}

impl<'a> From<&'a PatternSummary> for SummaryJson<'a> {
    fn from(pattern: &'a PatternSummary) -> Self {
        Self {
            id: pattern.id.to_string(),
            rank: pattern.position + 1,
            place: (&pattern.place).into(),
            definition: (&pattern.definition).into(),
            record: &pattern.record,
            source: &pattern.source,
            result: &pattern.result,
            conditions: &pattern.conditions,
            instructions: &pattern.instructions,
            complexity: pattern.complexity,
        }
    }
}

/// Writes `, "name": […]`, with a line for each item, so that a long list can be searched.
pub fn write_json_list(
    name: &str,
    items: impl IntoIterator<Item = impl Serialize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, ",\n\"{name}\": [")?;
    for (index, item) in items.into_iter().enumerate() {
        writeln!(out, "{}", if index == 0 { "" } else { "," })?;
        out.write_all(&serde_json::to_vec(&item)?)?;
    }
    write!(out, "]")
}
