//! The live listings: how much a page must fetch, and how long an edit takes in Chromium.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{Args, median};
use crate::table::{Table, thousands};
use crate::tools::project;

const MOST_BYTES: usize = 2_000_000;
const MOST_MILLISECONDS: f64 = 100.0;

/// What `book/tests/bench.js` prints.
#[derive(Deserialize)]
struct Measured {
    bytes: usize,
    gzipped: usize,
    listings: Vec<Listing>,
}

#[derive(Deserialize)]
struct Listing {
    id: String,
    is_exercise: bool,
    milliseconds: Vec<f64>,
}

pub fn edit_to_result(args: &Args) -> Result<Vec<String>> {
    let Measured { bytes, gzipped, listings } = measure(args.runs)?;
    let mut shortfalls = Vec::new();
    if gzipped >= MOST_BYTES {
        shortfalls.push(format!("the wasm is {} bytes gzipped", thousands(gzipped)));
    }
    let heads = ["from an edit to its result", "count", "median", "slowest", "which is"];
    let mut table = Table::new("Live listings", &heads);
    for (kind, is_exercise) in [("listings", false), ("exercises, with their checks", true)] {
        let own = listings.iter().filter(|listing| listing.is_exercise == is_exercise);
        let mut times: Vec<_> =
            own.map(|own| (median(own.milliseconds.clone()), &own.id)).collect();
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        let Some(&(slowest, id)) = times.last() else { continue };
        let middle = median(times.iter().map(|(time, _)| *time));
        let [middle, slowest] = [middle, slowest].map(|time| format!("{time:.0} ms"));
        table.row([kind.to_owned(), times.len().to_string(), middle, slowest, id.clone()]);
        let slow = times.iter().filter(|(time, _)| *time >= MOST_MILLISECONDS);
        shortfalls.extend(slow.map(|(time, id)| format!("an edit of {id} takes {time:.0} ms")));
    }
    table.notes.push(format!(
        "The wasm is {} bytes, and {} gzipped.",
        thousands(bytes),
        thousands(gzipped)
    ));
    table.print();
    Ok(shortfalls)
}

fn measure(runs: u16) -> Result<Measured> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    let built = cargo.args(["xtask", "build"]).current_dir(project()).stdout(std::io::stderr());
    ensure!(built.status().context("cannot run cargo")?.success(), "the book did not build");
    let output = Command::new("node")
        .args(["book/tests/bench.js", &runs.to_string()])
        .current_dir(project())
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run node")?;
    ensure!(
        output.status.success(),
        "this stage needs Chromium, and `npm ci` to have been run in book/"
    );
    Ok(serde_json::from_slice(&output.stdout)?)
}
