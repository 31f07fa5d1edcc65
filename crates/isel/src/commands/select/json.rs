//! The selection for programs.

use std::io::{self, Write};

use serde::Serialize;

use super::Selected;
use super::baseline::{self, Change};
use crate::render::place;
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
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<Change<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    compiler: Option<CompilerJson<'a>>,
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
        otherwise: decision.undecided.as_ref().map(|it| &*it.otherwise),
        custom: matches!(decision.by, SelectedBy::Custom(_)),
        covers: decision.covers.iter().map(|it| &*it.name).collect(),
        unknown_operands: &decision.unknown_operands,
        attempts: attempts.collect(),
    }
}
