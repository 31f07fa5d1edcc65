//! Draws a SelectionDAG: as a dump has it, as patterns cover it, or as selection leaves it.

use anyhow::{Context, Result, anyhow, ensure};
use isel::Disk;
use isel_dag::{Dag, Isd, NodeId};
use isel_draw::{Graph, Picture};
use isel_source::{SourceMap, Style};
use serde_json::Value;

use crate::book::directive::Words;
use crate::book::excerpt::without_anchors;
use crate::listing::Listing;
use crate::listing::command::Command;

pub fn dump(listing: &Listing, file: &str, words: &Words) -> Result<Graph> {
    let (_, dag) = block(file, &listing.read(file)?, words)?;
    Ok(picture(&dag, words)?.graph())
}

pub fn cover(listing: &Listing, run: &str, words: &Words) -> Result<Graph> {
    let (dag, selection) = select(listing, run, words)?;
    let decisions = selection["decisions"].as_array().context("the run makes no decisions")?;
    Ok(isel_web::selection::cover(picture(&dag, words)?, &dag, decisions).graph())
}

pub fn selected(listing: &Listing, run: &str, words: &Words) -> Result<Graph> {
    let (_, selection) = select(listing, run, words)?;
    let text = selection["selected"].as_str().context("the run gives no selected DAG")?;
    Ok(picture(&parse(run, text)?[0], words)?.graph())
}

/// One block of a run's input, and what `isel select --format json` says of it.
fn select(listing: &Listing, run: &str, words: &Words) -> Result<(Dag, Value)> {
    let command = Command::named(listing, run)?;
    let mut arguments = command.words()?;
    let is_select = command.program == "isel" && command.arguments.starts_with("select ");
    ensure!(is_select, "the run `{run}` is not `isel select`");
    if let Some(at) = arguments.iter().position(|word| word == "--format") {
        arguments.drain(at..arguments.len().min(at + 2));
    }
    arguments.extend(["--format", "json"].map(str::to_owned));
    let ran = xtask_judge::run(&Disk::at(&listing.folder), &arguments);
    let mut json: Value =
        serde_json::from_str(&ran.out).map_err(|_| anyhow!("the run fails\n{}", ran.err))?;

    let mut dumps = arguments.iter().filter(|word| !word.ends_with(".td"));
    let (file, text) = dumps
        .find_map(|file| Some((file, listing.read(file).ok()?)))
        .context("the run has no dump")?;
    let (position, dag) = block(file, &text, words)?;
    Ok((dag, json["blocks"].get_mut(position).context("the run leaves that block out")?.take()))
}

fn parse(file: &str, text: &str) -> Result<Vec<Dag>> {
    let mut map = SourceMap::new();
    let dump =
        map.add(file, &without_anchors(text)).and_then(|file| isel_web::selection::graphs(&file));
    dump.map_err(|error| anyhow!("{file} is no dump\n{}", error.render(&map, Style::Plain)))
}

/// The block that the panel names, and its position in the dump.
fn block(file: &str, text: &str, words: &Words) -> Result<(usize, Dag)> {
    let wanted = words.option("block");
    let mut dags = parse(file, text)?.into_iter().enumerate();
    let found =
        dags.find(|(_, dag)| wanted.is_none_or(|name| dag.name == name || dag.function() == name));
    found.with_context(|| format!("{file} has no block `{}`", wanted.unwrap_or_default()))
}

fn picture<'a>(dag: &'a Dag, words: &Words) -> Result<Picture<'a>> {
    let nodes =
        |names: Vec<&str>| names.iter().map(|name| node(dag, name)).collect::<Result<Vec<_>>>();
    let mut picture = Picture::of(dag);
    let only = nodes(words.list("only"))?;
    if !only.is_empty() {
        picture = picture.only(&only);
    }
    if words.flag("constants") {
        let constants: Vec<_> = dag.nodes().filter(|&id| dag[id].is(Isd::Constant)).collect();
        picture = picture.boxed(&constants);
    }
    for mark in words.list("mark") {
        let path = nodes(mark.split('>').collect())?;
        let is_edge =
            |pair: &[NodeId]| dag[pair[0]].operands.iter().any(|value| value.node == pair[1]);
        ensure!(path.windows(2).all(is_edge), "`{mark}` does not lead from a user to its operand");
        picture = if path.len() == 1 { picture.mark(&path) } else { picture.mark_path(&path) };
    }
    Ok(picture)
}

fn node(dag: &Dag, name: &str) -> Result<NodeId> {
    isel_web::selection::node(dag, name).with_context(|| format!("the DAG has no node `{name}`"))
}
