//! The selection for programs.

use std::io::{self, Write};

use isel_source::{SourceMap, Span};
use serde::Serialize;

use super::Selected;
use super::baseline::{self, Change};
use crate::render::{place, trail_lines};
use crate::selection::outermost;
use crate::workspace::{NodeDecision, SelectedBy};

#[derive(Serialize)]
struct SelectionJson<'a> {
    blocks: Vec<BlockJson<'a>>,
}

#[derive(Serialize)]
struct BlockJson<'a> {
    name: &'a str,
    decisions: Vec<DecisionJson<'a>>,
    instructions: &'a [String],
    selected: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    passes: Vec<PassJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<Change<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    compiler: Option<CompilerJson<'a>>,
}

#[derive(Serialize)]
struct PassJson<'a> {
    name: &'a str,
    changed: Vec<&'a str>,
    lines: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<CauseJson<'a>>,
}

#[derive(Serialize)]
struct CauseJson<'a> {
    reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
}

#[derive(Serialize)]
struct CxxJson<'a> {
    instructions: &'a [String],
    lines: Vec<String>,
}

#[derive(Serialize)]
struct CompilerJson<'a> {
    selected: &'a str,
    instructions: &'a [String],
    agrees: bool,
    preprocessed: bool,
}

#[derive(Serialize)]
struct DecisionJson<'a> {
    node: &'a str,
    opcode: Option<&'a str>,
    decided: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    causes: Vec<CauseJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cxx: Option<CxxJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    otherwise: Option<&'a [String]>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    custom: bool,
    covers: Vec<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unknown_operands: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    attempts: Vec<AttemptJson<'a>>,
}

#[derive(Serialize)]
struct AttemptJson<'a> {
    pattern: String,
    source: String,
    opcode: Option<&'a str>,
    matches: Option<bool>,
    reason: &'a str,
}

pub(super) fn write(
    new: Selected<'_>,
    old: Option<Selected<'_>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let blocks = new.selection.blocks.iter().enumerate().map(|(position, block)| BlockJson {
        name: &block.before.name,
        decisions: block.decisions.iter().map(|decision| of_decision(new, decision)).collect(),
        instructions: &block.instructions,
        selected: &block.after_dump,
        passes: (block.passes.iter())
            .map(|it| PassJson {
                name: it.name,
                changed: it.changed.iter().map(|it| &*it.name).collect(),
                lines: places(&it.trail, new.map),
                cause: it.cause.as_ref().map(|it| cause(it, new.map)),
            })
            .collect(),
        changes: old.map(|old| baseline::compare(old, new, position)),
        compiler: block.compiler.as_ref().map(|it| CompilerJson {
            selected: &it.selected,
            instructions: &it.instructions,
            agrees: it.agrees,
            preprocessed: it.is_preprocessed,
        }),
    });
    serde_json::to_writer_pretty(&mut *out, &SelectionJson { blocks: blocks.collect() })?;
    writeln!(out)
}

fn cause<'a>((reason, span): &'a (String, Span), map: &SourceMap) -> CauseJson<'a> {
    CauseJson { reason, place: (!span.is_none()).then(|| place(*span, map)) }
}

fn places(trail: &[Span], map: &SourceMap) -> Vec<String> {
    trail_lines(trail, map).into_iter().map(|it| it.0).collect()
}

fn of_decision<'a>(selected: Selected<'a>, decision: &'a NodeDecision) -> DecisionJson<'a> {
    let Selected { selection, map } = selected;
    let attempts = decision.attempts.iter().map(|attempt| {
        let pattern = selection.backend.pattern(attempt.pattern);
        AttemptJson {
            pattern: place(pattern.record().span(), map),
            source: pattern.source().brief(),
            opcode: outermost(pattern),
            matches: attempt.matches,
            reason: &attempt.reason,
        }
    });
    DecisionJson {
        node: &decision.name,
        opcode: decision.instruction.as_deref(),
        decided: decision.undecided.is_none(),
        pattern: selection.pattern_of(decision).map(|it| place(it.record().span(), map)),
        needs: decision.undecided.as_ref().map(|it| &*it.needs),
        causes: decision
            .undecided
            .iter()
            .flat_map(|it| &it.causes)
            .map(|it| cause(it, map))
            .collect(),
        cxx: (decision.by == SelectedBy::Cxx)
            .then(|| CxxJson { instructions: &decision.made, lines: places(&decision.trail, map) }),
        otherwise: decision.undecided.as_ref().map(|it| &*it.otherwise),
        custom: matches!(decision.by, SelectedBy::Custom(_)),
        covers: decision.covers.iter().map(|it| &*it.name).collect(),
        unknown_operands: &decision.unknown_operands,
        attempts: attempts.collect(),
    }
}
