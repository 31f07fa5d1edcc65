//! Compares what the two tools read from each of LLVM's backends.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xtask_oracle::overlap::{self, pairs};

use super::{Args, Stage};
use crate::backends::Backend;
use crate::process;
use crate::table::{Table, thousands};
use crate::tools::Tools;

pub fn compare(backends: &[Backend<'_>], tools: &Tools, args: &Args) -> Result<Vec<String>> {
    let heads = ["backend", "records", "JSON", "LLVM's pairs", "missing", "extra", "out of order"];
    let mut table = Table::new("Backends", &heads);
    let (mut shortfalls, mut totals) = (Vec::new(), [0; 4]);
    for &backend in backends {
        eprintln!("reading {}", backend.name());
        let mut reading = Reading { backend, tools, args, notes: Vec::new() };
        let records = reading.same(Stage::Records, &[], "records", first_different_line)?;
        let json =
            reading.same(Stage::Json, &["--format", "json"], "json", first_different_record)?;
        let counts = if args.wants(Stage::Patterns) { reading.patterns()? } else { None };
        totals.iter_mut().zip(counts.iter().flatten()).for_each(|(total, count)| *total += count);

        let counts = counts.map_or(["–"; 4].map(String::from), |counts| counts.map(thousands));
        table.row([backend.name(), records, json].map(String::from).into_iter().chain(counts));
        shortfalls
            .extend((!reading.notes.is_empty()).then(|| format!("{} differs", backend.name())));
        table.notes.extend(reading.notes.iter().map(|note| format!("{}: {note}", backend.name())));
    }
    if backends.len() > 1 && args.wants(Stage::Patterns) {
        table.row(["all", "", ""].map(String::from).into_iter().chain(totals.map(thousands)));
    }
    table.print();
    Ok(shortfalls)
}

struct Reading<'a> {
    backend: Backend<'a>,
    tools: &'a Tools,
    args: &'a Args,
    /// One for each difference that is shown.
    notes: Vec<String>,
}

impl Reading<'_> {
    /// The file of llvm-tblgen's output that has this extension.
    fn theirs(&self, extension: &str) -> Result<PathBuf> {
        let name = format!("{}.{extension}", self.backend.name());
        let cached = self.args.cache.as_ref().map(|folder| folder.join(name));
        if let Some(path) = cached.clone().filter(|path| path.exists()) {
            return Ok(path);
        }
        let action = match extension {
            "json" => "-dump-json",
            "isel" => "-gen-dag-isel",
            _ => "-print-records",
        };
        let path = cached.unwrap_or_else(|| self.tools.scratch(&format!("llvm.{extension}")));
        path.parent().map(fs::create_dir_all).transpose()?;
        // A run that is interrupted must not leave half a file in the cache.
        let partial = path.with_extension("partial");
        let mut tblgen = self.tools.llvm("llvm-tblgen")?;
        tblgen.args(self.tools.backend_args(self.backend)).arg(action);
        process::into_file(&mut tblgen, &partial).context("llvm-tblgen failed")?;
        fs::rename(partial, &path)?;
        Ok(path)
    }

    /// The file of isel's output, or nothing if it failed.
    fn ours(&mut self, command: &str, flags: &[&str]) -> Option<PathBuf> {
        let path = self.tools.scratch("isel.out");
        let mut isel = self.tools.isel(command);
        let ran =
            process::into_file(isel.args(self.tools.backend_args(self.backend)).args(flags), &path);
        ran.map(|()| path)
            .map_err(|error| self.notes.push(format!("`isel {command}` failed: {error}")))
            .ok()
    }

    fn same(
        &mut self,
        stage: Stage,
        flags: &[&str],
        extension: &str,
        difference: fn(&Path, &Path) -> Result<Option<String>>,
    ) -> Result<&'static str> {
        if !self.args.wants(stage) {
            return Ok("–");
        }
        let theirs = self.theirs(extension)?;
        let Some(ours) = self.ours("records", flags) else { return Ok("FAILS") };
        let note = difference(&ours, &theirs)?;
        self.notes.extend(note.clone());
        Ok(if note.is_none() { "same" } else { "DIFFERS" })
    }

    /// LLVM's pairs, and how many are missing, extra and out of order.
    fn patterns(&mut self) -> Result<Option<[usize; 4]>> {
        let table = fs::read_to_string(self.theirs("isel")?)?;
        let Some(ours) = self.ours("patterns", &["--format", "llvm"]) else { return Ok(None) };
        let listing = fs::read_to_string(ours)?;
        let (ours, theirs) = (pairs(&listing), pairs(&table));
        ensure!(!theirs.is_empty(), "LLVM's table for {} shows no patterns", self.backend.name());
        let (our_set, their_set): (BTreeSet<_>, BTreeSet<_>) =
            (ours.iter().collect(), theirs.iter().collect());
        let missing: Vec<_> = their_set.difference(&our_set).collect();
        let extra: Vec<_> = our_set.difference(&their_set).collect();
        let opcodes = overlap::opcodes(BufReader::new(File::open(self.theirs("records")?)?))?;
        let inverted = overlap::inversions(&ours, &theirs, &opcodes)?;

        let show = |(src, dst): &overlap::Pair<'_>| format!("`{src}` → `{dst}`");
        let limit = self.args.examples();
        self.notes.extend(missing.iter().take(limit).map(|pair| format!("missing {}", show(pair))));
        self.notes.extend(extra.iter().take(limit).map(|pair| format!("extra {}", show(pair))));
        let order = |(first, second): &(_, _)| {
            format!("LLVM tries {} before {}", show(first), show(second))
        };
        self.notes.extend(inverted.iter().take(limit).map(order));
        Ok(Some([their_set.len(), missing.len(), extra.len(), inverted.len()]))
    }
}

/// The files run to hundreds of megabytes, so they are read a line at a time.
fn first_different_line(ours: &Path, theirs: &Path) -> Result<Option<String>> {
    let (mut ours, mut theirs) =
        (BufReader::new(File::open(ours)?), BufReader::new(File::open(theirs)?));
    let (mut a, mut b) = (Vec::new(), Vec::new());
    let mut number = 1;
    while ours.read_until(b'\n', &mut a)? + theirs.read_until(b'\n', &mut b)? > 0 {
        if a != b {
            let (a, b) = (String::from_utf8_lossy(&a), String::from_utf8_lossy(&b));
            return Ok(Some(format!(
                "at line {number}, isel has `{:.200}`, LLVM has `{:.200}`",
                a.trim_end(),
                b.trim_end()
            )));
        }
        a.clear();
        b.clear();
        number += 1;
    }
    Ok(None)
}

/// A JSON value, kept only as a hash that ignores spacing and the order of keys.
#[derive(PartialEq, serde::Deserialize)]
#[serde(from = "serde_json::Value")]
struct Digest(u64);

impl From<serde_json::Value> for Digest {
    fn from(value: serde_json::Value) -> Digest {
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        Digest(hasher.finish())
    }
}

fn first_different_record(ours: &Path, theirs: &Path) -> Result<Option<String>> {
    if first_different_line(ours, theirs)?.is_none() {
        return Ok(None);
    }
    let read = |path: &Path| -> Result<BTreeMap<String, Digest>> {
        serde_json::from_slice(&fs::read(path)?)
            .with_context(|| format!("{} is not JSON", path.display()))
    };
    let (ours, theirs) = (read(ours)?, read(theirs)?);
    let name = ours.keys().chain(theirs.keys()).find(|&name| ours.get(name) != theirs.get(name));
    Ok(name.map(|name| format!("the JSON of `{name}` differs")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_may_differ_in_layout_and_records_may_not() {
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str, text: &str| {
            fs::write(folder.path().join(name), text).unwrap();
            folder.path().join(name)
        };
        let (a, b) = (file("a", r#"{"X":{"p":1,"q":2}}"#), file("b", r#"{"X": {"q": 2, "p": 1}}"#));
        assert_eq!(first_different_record(&a, &b).unwrap(), None);
        assert!(first_different_line(&a, &b).unwrap().is_some());
        let changed = first_different_record(&a, &file("c", r#"{"X":{"p":1,"q":3}}"#));
        assert_eq!(changed.unwrap().unwrap(), "the JSON of `X` differs");
    }
}
