//! Finds the tree that a panel asks for: in a listing's patterns, its records, or an output.

use anyhow::{Context, Result};
use isel::tablegen::{Record, Value};
use isel::workspace::{LoadedRecords, Report, TdFile};
use isel::{Disk, Style, Workspace};

use super::notation::Tree;
use crate::book::directive::Words;
use crate::book::shown::Shown;
use crate::listing::Listing;

pub fn pattern(listing: &Listing, instruction: &str, words: &Words) -> Result<Tree> {
    let patterns = if words.flag("written") {
        written(listing, instruction, words)?
    } else {
        expanded(listing, words)?
    };
    let mut own: Vec<_> = patterns
        .into_iter()
        .filter(|(_, result)| result.any(&|node| node.label == instruction))
        .collect();
    own.sort_by_key(|(_, result)| result.label != instruction);
    let (source, result) = nth(own, words)
        .with_context(|| format!("among the patterns that yield `{instruction}`"))?;
    Ok(if words.flag("result") { result } else { source })
}

/// The instructions that a panel may hold. Only a result has any.
pub fn instructions(listing: &Listing, words: &Words) -> Result<Vec<String>> {
    if !words.flag("result") {
        return Ok(Vec::new());
    }
    let records = records(listing, words)?;
    Ok(records.derived("Instruction").iter().map(|it| it.name().to_owned()).collect())
}

fn expanded(listing: &Listing, words: &Words) -> Result<Vec<(Tree, Tree)>> {
    let backend = load(listing, words, Workspace::patterns)?;
    let patterns = backend.listed_patterns().into_iter();
    Ok(patterns.map(|it| (Tree::of_pattern(it.source()), Tree::of_pattern(it.result()))).collect())
}

/// The instruction's own patterns, then every `Pat` in the order of its number.
fn written(listing: &Listing, instruction: &str, words: &Words) -> Result<Vec<(Tree, Tree)>> {
    let records = records(listing, words)?;
    let itself = Tree { label: instruction.to_owned(), is_operator: true, ..Tree::default() };
    let own = records.def(instruction).map(|record| dags(record, "Pattern")).unwrap_or_default();
    let mut defs = records.defs();
    defs.sort_by_key(|record| record.name().len());
    let pats = defs.into_iter().filter_map(|record| {
        dags(record, "PatternToMatch").pop().zip(dags(record, "ResultInstrs").pop())
    });
    Ok(own.into_iter().map(|source| (source, itself.clone())).chain(pats).collect())
}

pub fn field(listing: &Listing, path: &str, words: &Words) -> Result<Tree> {
    let (name, field) = path.rsplit_once('.').context("name a field as RECORD.Field")?;
    let records = records(listing, words)?;
    let record = records.def(name).with_context(|| format!("there is no record `{name}`"))?;
    nth(dags(record, field), words).with_context(|| format!("among the dags in `{path}`"))
}

pub fn in_output(listing: &Listing, run: &str, words: &Words) -> Result<Tree> {
    let (text, from) =
        (Shown::output(listing, run)?.text, words.option("from").unwrap_or_default());
    let rest = &text[text.find(from).with_context(|| format!("no line here holds `{from}`"))?..];
    rest.find('(').and_then(|start| Tree::parse(&rest[start..])).context("no tree follows there")
}

fn nth<T>(all: Vec<T>, words: &Words) -> Result<T> {
    let (count, wanted) = (all.len(), words.number("n")?.unwrap_or(1));
    all.into_iter()
        .nth(wanted - 1)
        .with_context(|| format!("there is no number {wanted}, since there are {count}"))
}

/// The dag that a field holds, or those in its list.
fn dags(record: Record<'_>, field: &str) -> Vec<Tree> {
    let values: Vec<_> = match record.value(field) {
        Some(Value::List(list)) => list.iter().collect(),
        value => value.into_iter().collect(),
    };
    let dags = values.into_iter().filter(|value| value.as_dag().is_some());
    dags.map(|dag| Tree::of_value(dag, None)).collect()
}

fn records(listing: &Listing, words: &Words) -> Result<LoadedRecords> {
    load(listing, words, Workspace::records)
}

/// Asks about the file that the panel names, or else the listing's main one.
fn load<T>(
    listing: &Listing,
    words: &Words,
    ask: fn(&Workspace, &TdFile) -> Report<Option<T>>,
) -> Result<T> {
    let name = words.option("file").map_or_else(|| listing.main(), |file| Ok(file.to_owned()))?;
    let mut file = TdFile::new(&name);
    file.include_dirs = listing.include_dirs().map(Into::into).collect();
    let mut report = ask(&Workspace::new(Disk::at(&listing.folder)), &file);
    let loaded = report.value.take();
    loaded.with_context(|| {
        format!("{name} does not load\n{}", report.render_diagnostics(Style::Plain))
    })
}
