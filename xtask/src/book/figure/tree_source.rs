//! Finds the tree that a panel asks for, in what `isel` prints for a listing.

use anyhow::{Context, Result, ensure};
use isel::Status;
use serde_json::{Map, Value};
use xtask_judge::{Tree, pairs};

use crate::book::directive::Words;
use crate::book::shown::Shown;
use crate::listing::{Listing, command};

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
    Ok(serde_json::from_value(records(listing, words)?["!instanceof"]["Instruction"].clone())?)
}

fn expanded(listing: &Listing, words: &Words) -> Result<Vec<(Tree, Tree)>> {
    let text = isel(listing, "patterns", "llvm", words)?;
    Ok(pairs(&text)
        .into_iter()
        .filter_map(|(source, result)| Tree::parse(source).zip(Tree::parse(result)))
        .collect())
}

/// The instruction's own patterns, then every `Pat` in the order of its number.
fn written(listing: &Listing, instruction: &str, words: &Words) -> Result<Vec<(Tree, Tree)>> {
    let records = records(listing, words)?;
    let itself = Tree { label: instruction.to_owned(), is_operator: true, ..Tree::default() };
    let own = records.get(instruction).map(|record| dags(&record["Pattern"])).unwrap_or_default();
    let mut named: Vec<_> = records.iter().collect();
    named.sort_by_key(|(name, _)| name.len());
    let pats = named.into_iter().filter_map(|(_, record)| {
        dags(&record["PatternToMatch"]).pop().zip(dags(&record["ResultInstrs"]).pop())
    });
    Ok(own.into_iter().map(|source| (source, itself.clone())).chain(pats).collect())
}

pub fn field(listing: &Listing, path: &str, words: &Words) -> Result<Tree> {
    let (name, field) = path.rsplit_once('.').context("name a field as RECORD.Field")?;
    let records = records(listing, words)?;
    let record = records.get(name).with_context(|| format!("there is no record `{name}`"))?;
    nth(dags(&record[field]), words).with_context(|| format!("among the dags in `{path}`"))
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
fn dags(value: &Value) -> Vec<Tree> {
    let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let dags = values.iter().filter(|value| value["kind"] == "dag");
    dags.filter_map(|dag| Tree::parse(dag["printable"].as_str()?)).collect()
}

fn records(listing: &Listing, words: &Words) -> Result<Map<String, Value>> {
    Ok(serde_json::from_str(&isel(listing, "records", "json", words)?)?)
}

fn isel(listing: &Listing, command: &str, format: &str, words: &Words) -> Result<String> {
    let file = words.option("file").map_or_else(|| listing.main(), |file| Ok(file.to_owned()))?;
    let ran = command::isel(listing, command, &file, &["--format", format]);
    ensure!(ran.status == Status::Done, "`isel {command} {file}` fails\n{}", ran.err);
    Ok(ran.out)
}
