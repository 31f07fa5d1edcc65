//! The patterns for programs: one line for each, inside one object.

use std::io::{self, Write};

use isel_patterns::{Kind, Node, Pattern};
use isel_source::SourceMap;
use isel_tablegen::Record;
use serde::Serialize;

use super::text::written;
use crate::render::place;

#[derive(Serialize)]
struct PatternJson<'a> {
    rank: usize,
    record: &'a str,
    place: String,
    multiclasses: Vec<Multiclass<'a>>,
    written: String,
    complexity: i64,
    added_complexity: i64,
    cost: u32,
    size: i64,
    conditions: Vec<&'a str>,
    mode: Option<&'a str>,
    excluded_modes: Vec<&'a str>,
    implicit_defs: Vec<&'a str>,
    alternative: usize,
    variant: bool,
    source: NodeJson<'a>,
    result: NodeJson<'a>,
}

#[derive(Serialize)]
struct Multiclass<'a> {
    name: &'a str,
    place: String,
}

#[derive(Serialize)]
struct NodeJson<'a> {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    intrinsic: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    types: Vec<Option<&'a str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    predicates: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fragments: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    children: Vec<NodeJson<'a>>,
}

pub fn write(patterns: &[Pattern<'_>], map: &SourceMap, out: &mut dyn Write) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    write!(out, "{{\"patterns\": [")?;
    for (index, &pattern) in patterns.iter().enumerate() {
        writeln!(out, "{}", if index == 0 { "" } else { "," })?;
        serde_json::to_writer(&mut out, &of_pattern(pattern, map))?;
    }
    writeln!(out, "\n]}}")?;
    out.flush()
}

fn names<'a>(records: impl IntoIterator<Item = Record<'a>>) -> Vec<&'a str> {
    records.into_iter().map(Record::name).collect()
}

fn of_pattern<'a>(pattern: Pattern<'a>, map: &SourceMap) -> PatternJson<'a> {
    let (record, rank) = (pattern.record(), pattern.rank());
    let steps = record.instantiations().into_iter();
    PatternJson {
        rank: pattern.position().map_or(0, |position| position + 1),
        record: record.name(),
        place: place(record.span(), map),
        multiclasses: steps
            .map(|step| Multiclass { name: step.multiclass, place: place(step.span, map) })
            .collect(),
        written: written(record),
        complexity: rank.complexity,
        added_complexity: pattern.added_complexity(),
        cost: rank.cost,
        size: rank.size,
        conditions: names(pattern.conditions()),
        mode: pattern.mode().map(|mode| mode.record.name()),
        excluded_modes: names(pattern.excluded_modes().iter().map(|mode| mode.record)),
        implicit_defs: names(pattern.implicit_defs().iter().copied()),
        alternative: pattern.alternative(),
        variant: pattern.is_variant(),
        source: of_node(pattern.source()),
        result: of_node(pattern.result()),
    }
}

fn of_node(node: Node<'_>) -> NodeJson<'_> {
    NodeJson {
        kind: match node.kind() {
            Kind::Operator(_) => "node",
            Kind::Instruction(_) => "instruction",
            Kind::Transform(_) => "transform",
            Kind::Complex(_) => "complex",
            Kind::Int(_) => "int",
            _ => "leaf",
        },
        record: node.record().map(Record::name),
        value: if let Kind::Int(value) = node.kind() { Some(value) } else { None },
        intrinsic: node.intrinsic().map(|intrinsic| intrinsic.record.name()),
        name: node.name(),
        types: (0..node.results()).map(|result| node.ty(result).map(|ty| ty.name)).collect(),
        predicates: names(node.predicates().map(|predicate| predicate.fragment())),
        fragments: names(node.fragments().iter().map(|used| used.fragment)),
        children: node.children().map(of_node).collect(),
    }
}
