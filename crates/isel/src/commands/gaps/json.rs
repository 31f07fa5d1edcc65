//! The gaps for programs.

use std::io::{self, Write};

use isel_source::{SourceMap, Span};
use serde_json::{Value, json};

use crate::workspace::{ExpandedOperation, Gap, Gaps};

pub(super) fn write(found: &Gaps, map: &SourceMap, out: &mut dyn Write) -> io::Result<()> {
    let place = |span: Span| map.location(span).map(|it| it.short());
    let gap = |gap: &Gap| {
        let near = gap.near.as_ref();
        json!({
            "operation": gap.operation,
            "opcode": gap.opcode.cpp_name(),
            "type": gap.ty.map(|it| it.to_string()),
            "variant": gap.variant,
            "set_at": place(gap.set_at),
            "doubt": gap.doubt,
            "near": near.map(|it| json!({ "source": it.source, "at": place(it.span), "needs": it.needs })),
            "pattern": gap.pattern,
            "action": gap.action,
            "dag": gap.dump,
        })
    };
    let undecided = found.undecided.iter().map(|it| {
        json!({
            "operation": it.operation,
            "type": it.ty.map(|it| it.to_string()),
            "variant": it.variant,
            "needs": Some(&it.unknown.name).filter(|name| !name.is_empty()),
            "why": it.unknown.why,
            "at": place(it.unknown.span),
        })
    });
    let expanded = |it: &ExpandedOperation| {
        json!({
            "operation": it.operation,
            "opcode": it.opcode.cpp_name(),
            "type": it.ty.map(|it| it.to_string()),
            "set_at": place(it.set_at),
            "action": it.action,
        })
    };
    let cycles = found.cycles.iter().map(|it| it.pair.iter().map(expanded).collect::<Value>());
    let all = json!({
        "legal_types": found.legal_types.iter().map(ToString::to_string).collect::<Value>(),
        "selected": found.selected,
        "gaps": found.gaps.iter().map(gap).collect::<Value>(),
        "doubtful": found.doubtful.iter().map(gap).collect::<Value>(),
        "undecided": undecided.collect::<Value>(),
        "cycles": cycles.collect::<Value>(),
    });
    writeln!(out, "{all:#}")
}
