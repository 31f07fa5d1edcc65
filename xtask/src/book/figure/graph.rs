//! Draws a SelectionDAG: as a dump has it, as patterns cover it, or as selection leaves it.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use isel::workspace::{SelectedBlock, find_node, read_graphs};
use isel::{Disk, Style, Workspace};
use isel_dag::{Dag, Isd, NodeId};
use isel_draw::{Graph, Picture};

use crate::book::directive::Words;
use crate::book::excerpt::without_anchors;
use crate::listing::Listing;
use crate::listing::command::Command;

pub fn dump(listing: &Listing, file: &str, words: &Words) -> Result<Graph> {
    Ok(picture(&block(listing, file, words)?, words)?.graph())
}

/// The block of a dump that the panel names.
pub fn block(listing: &Listing, file: &str, words: &Words) -> Result<Dag> {
    let report = read_graphs(Path::new(file), &without_anchors(&listing.read(file)?));
    let dags = (report.value.as_ref()).with_context(|| {
        format!("{file} is no dump\n{}", report.render_diagnostics(Style::Plain))
    })?;
    Ok(dags[position(file, dags.iter(), words)?].clone())
}

pub fn cover(listing: &Listing, run: &str, words: &Words) -> Result<Graph> {
    let block = select(listing, run, words)?;
    Ok(block.shade(picture(&block.before, words)?, block.decisions.len()).graph())
}

pub fn selected(listing: &Listing, run: &str, words: &Words) -> Result<Graph> {
    Ok(picture(&select(listing, run, words)?.after, words)?.graph())
}

/// The block that the panel names, as a run selects it.
fn select(listing: &Listing, run: &str, words: &Words) -> Result<SelectedBlock> {
    let command = Command::named(listing, run)?;
    let is_select = command.program == "isel" && command.arguments.starts_with("select ");
    ensure!(is_select, "the run `{run}` is not `isel select`");
    let (input, detail) =
        isel::parse_select(&command.words()?[1..]).map_err(|usage| anyhow!(usage))?;
    let mut report = Workspace::new(Disk::at(&listing.folder)).select(&input, detail);
    let mut blocks = (report.value.take())
        .with_context(|| format!("the run fails\n{}", report.render_diagnostics(Style::Plain)))?
        .blocks;
    let dags = blocks.iter().map(|block| &*block.before);
    Ok(blocks.swap_remove(position(&input.dump.to_string_lossy(), dags, words)?))
}

/// Which of a dump's blocks the panel names.
fn position<'a>(
    file: &str,
    mut dags: impl Iterator<Item = &'a Dag>,
    words: &Words,
) -> Result<usize> {
    let wanted = words.option("block");
    dags.position(|dag| wanted.is_none_or(|name| dag.name == name || dag.function() == name))
        .with_context(|| format!("{file} has no block `{}`", wanted.unwrap_or_default()))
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

pub fn node(dag: &Dag, name: &str) -> Result<NodeId> {
    find_node(dag, name).with_context(|| format!("the DAG has no node `{name}`"))
}
