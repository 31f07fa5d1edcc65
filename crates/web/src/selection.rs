//! A selection as pictures: the block with each pattern's nodes shaded, and the block that results.
//!
//! All that it shows is read from `isel select --format json` and `isel why`.

use std::path::Path;

use isel::Sources;
use isel_dag::{Dag, Label, NodeId, Payload};
use isel_draw::Picture;
use isel_source::{Diagnostic, SourceFile, SourceMap};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::html::Language;
use crate::session::{self, Session};

#[derive(Deserialize)]
pub(crate) struct Question {
    /// The TableGen file. With none, the dump is only drawn.
    main: Option<String>,
    dump: String,
    flags: String,
    /// The position of the block in the dump.
    block: usize,
    /// How many decisions to show; all of them, if none is given.
    steps: Option<usize>,
    /// The node to explain.
    node: Option<String>,
}

/// The node that a dump calls `name`: `t4`, or for a leaf with no label, `Constant:i32<3>`.
pub fn node(dag: &Dag, name: &str) -> Option<NodeId> {
    let is_called = |&id: &NodeId| match &dag[id].payload {
        Payload::Instruction(instruction) => instruction.name == name,
        _ => dag[id].is_inline() && dag.operand_text(id.into()).to_string() == name,
    };
    Label::parse(name).map_or_else(|| dag.nodes().find(is_called), |label| dag.find(label))
}

/// The blocks of a dump, or the functions of MIR, as graphs.
pub fn graphs(file: &SourceFile) -> Result<Vec<Dag>, Diagnostic> {
    if isel_mir::is_mir(file.text()) {
        return Ok(isel_mir::parse(file)?.iter().map(isel_mir::Function::graph).collect());
    }
    Ok(isel_dag::parse(file)?.dags)
}

/// Shades the nodes that each of these decisions of `isel select` covers.
pub fn cover<'a>(mut picture: Picture<'a>, dag: &Dag, decisions: &[Value]) -> Picture<'a> {
    for decision in decisions {
        let Some(opcode) = decision["opcode"].as_str() else { continue };
        // A node that selection itself has made is not in the input.
        let covered = decision["covers"].as_array().into_iter().flatten();
        let nodes: Vec<_> = covered.filter_map(|name| node(dag, name.as_str()?)).collect();
        if !nodes.is_empty() {
            let doubt = if decision["decided"] == false { "?" } else { "" };
            picture = picture.shade(format!("{opcode}{doubt}"), &nodes);
        }
    }
    picture
}

pub(crate) fn show(session: &Session, question: &Question) -> Result<Value, String> {
    let text = session.files.read(Path::new(&question.dump)).map_err(|error| error.to_string())?;
    let Some(dags) = parse(session, &question.dump, &text) else { return Ok(json!({})) };
    let block = question.block.min(dags.len() - 1);
    let dag = &dags[block];
    let names: Vec<_> = dags.iter().map(|dag| dag.name.as_str()).collect();
    let mut answer = json!({ "blocks": names, "block": block });
    let Some(main) = &question.main else {
        answer["before"] = svg(&Picture::of(dag)).into();
        return Ok(answer);
    };

    // A block with a name of its own is selected alone, so that the others add no messages.
    let is_alone =
        !dag.name.is_empty() && names.iter().filter(|&&name| name == dag.name).count() == 1;
    let mut flags = session::words(&question.flags)?;
    flags.extend(is_alone.then(|| format!("--function={}", dag.name)));
    let position = if is_alone { 0 } else { block };
    let isel = |command: &str, rest: &[&str]| {
        let words = [command, main, &question.dump].into_iter().chain(rest.iter().copied());
        session.run(&words.map(str::to_owned).chain(flags.clone()).collect::<Vec<_>>())
    };
    let select = |rest: &[&str]| -> Result<Value, String> {
        let ran = isel("select", &[&["--format", "json"], rest].concat())?;
        Ok(serde_json::from_str::<Value>(&ran.out).unwrap_or_default()["blocks"].clone())
    };
    let blocks = select(&[])?;
    let whole = &blocks[position];
    let Some(decisions) = whole["decisions"].as_array() else { return Ok(answer) };
    let steps = question.steps.filter(|&steps| steps < decisions.len());
    let now = match steps {
        Some(steps) => {
            let earlier = (0..position).filter_map(|at| blocks[at]["decisions"].as_array());
            let steps = steps + earlier.map(Vec::len).sum::<usize>();
            select(&["--steps", &steps.to_string()])?[position].clone()
        }
        None => whole.clone(),
    };

    let made = &decisions[..steps.unwrap_or(decisions.len())];
    let chosen = question.node.as_deref().and_then(|name| Some((name, node(dag, name)?)));
    let marked: Vec<_> = chosen.iter().map(|&(_, id)| id).collect();
    answer["before"] = svg(&cover(Picture::of(dag), dag, made).mark(&marked)).into();
    let after = now["selected"].as_str().and_then(|text| parse(session, "selected", text));
    answer["after"] = after.map(|dags| svg(&Picture::of(&dags[0]))).into();
    answer["decisions"] = whole["decisions"].clone();
    answer["instructions"] = whole["instructions"].clone();
    if let Some((name, _)) = chosen {
        let ran = isel("why", &["--node", name])?;
        answer["whyHtml"] = session::shown(Language::Dump, &ran.out).into();
    }
    Ok(answer)
}

fn parse(session: &Session, name: &str, text: &str) -> Option<Vec<Dag>> {
    let mut map = SourceMap::new();
    let dump = isel::add_dump(&mut map, name, text).and_then(|file| graphs(&file));
    dump.inspect_err(|error| session.note(error, &map)).ok()
}

/// The drawing, or why there is none.
fn svg(picture: &Picture<'_>) -> String {
    picture.graph().svg().unwrap_or_else(|error| crate::html::span("no-drawing", &error.message))
}
