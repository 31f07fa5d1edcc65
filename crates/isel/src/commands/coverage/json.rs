//! Coverage for programs: the sums, then a line for each file, instruction and pattern.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use crate::commands::summary::{SummaryJson, write_json_list};
use crate::workspace::{Coverage, Tally};

#[derive(Serialize)]
struct CoveredJson<'a> {
    #[serde(flatten)]
    pattern: SummaryJson<'a>,
    uses: usize,
    undecided: usize,
}

pub fn write(coverage: &Coverage, out: &mut dyn Write) -> io::Result<()> {
    let (all, nodes) = (Tally::of(&coverage.patterns), coverage.nodes);
    let nodes = json!({
        "pattern": nodes.by_pattern,
        "cxx": nodes.by_cxx,
        "built_in": nodes.built_in,
        "undecided": nodes.undecided,
        "unselected": nodes.unselected,
    });
    let (dumps, total, used) = (coverage.dumps, all.patterns, all.used);
    write!(out, "{{\"dumps\": {dumps}, \"total\": {total}, \"used\": {used}, \"nodes\": {nodes}")?;

    let files = coverage.by_file().into_iter().map(|(path, lines)| {
        let (file, sum) = (path.display().to_string(), Tally::of(lines.into_values().flatten()));
        json!({"file": file, "total": sum.patterns, "used": sum.used, "uses": sum.uses})
    });
    write_json_list("files", files, out)?;
    let instructions = coverage.by_instruction().into_iter().map(|(name, sum)| {
        let cxx = coverage.made_by_cxx.get(name).unwrap_or(&0);
        json!({"instruction": name, "total": sum.patterns, "used": sum.used, "uses": sum.uses, "cxx": cxx})
    });
    write_json_list("instructions", instructions, out)?;
    let patterns = coverage.patterns.iter().map(|it| CoveredJson {
        pattern: (&it.pattern).into(),
        uses: it.uses,
        undecided: it.undecided,
    });
    write_json_list("patterns", patterns, out)?;
    writeln!(out, "}}")
}
