//! `isel select`: the instructions that a backend's patterns give for a dump.

mod baseline;
mod json;
mod text;

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use isel_draw::Picture;
use isel_source::SourceMap;

use super::Status;
use super::input::InputArgs;
use crate::Host;
use crate::selection::is_about_unselected_nodes;
use crate::workspace::{Detail, SelectInput, Selection};

#[derive(clap::Args)]
pub struct Args {
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// List every pattern that is tried, and what stops it
    #[arg(long)]
    trace: bool,
    /// List the decisions that differ from those of an older version of FILE.td
    #[arg(long, value_name = "OLD.td")]
    baseline: Option<PathBuf>,
    /// Stop after N decisions
    #[arg(long, value_name = "N")]
    steps: Option<usize>,
    /// Print the time taken to load and to select, on standard error
    #[cfg_attr(target_family = "wasm", arg(skip))]
    #[cfg_attr(not(target_family = "wasm"), arg(long))]
    timings: bool,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The selected DAG, in the syntax of the dump
    Text,
    /// Every decision
    Json,
    /// The DAG before and after, for Graphviz
    Dot,
}

impl Args {
    pub fn question(&self) -> (SelectInput, Detail) {
        let lines = self.trace || self.baseline.is_some();
        (self.input.get(), Detail { steps: self.steps, lines, attempts: self.trace })
    }
}

/// A selection, with the map that its spans point into.
#[derive(Clone, Copy)]
struct Selected<'a> {
    selection: &'a Selection,
    map: &'a SourceMap,
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let recorded = match args.input.read(host)? {
        Ok(recorded) => recorded,
        Err(status) => return Ok(status),
    };
    let (start, (input, detail)) = (args.timings.then(Instant::now), args.question());
    let dump = &recorded.text;
    let mut baseline = None;
    if let Some(path) = &args.baseline {
        let mut input = input.clone();
        input.file.path.clone_from(path);
        let mut report = host.workspace.select_text(&input, dump, detail, &mut || {});
        // That the old backend could not select a node is news, not an error.
        report.diagnostics.retain(|found| !is_about_unselected_nodes(found));
        host.report(&report.map, &report.diagnostics)?;
        let Some(selection) = report.value else { return Ok(Status::Failed) };
        baseline = Some((selection, report.map));
    }
    let old = baseline.as_ref().map(|(selection, map)| Selected { selection, map });

    let mut load = None;
    let mut loaded = || load = start.map(|start| start.elapsed());
    let report = host.workspace.select_text(&input, dump, detail, &mut loaded);
    super::dump::report(&recorded, host)?;
    host.print(&report, |selection, host| {
        write(args.format, Selected { selection, map: &report.map }, old, host.out)?;
        host.out.flush()?;
        if let Some((start, load)) = start.zip(load) {
            let (load, select) = (load.as_secs_f64(), (start.elapsed() - load).as_secs_f64());
            writeln!(host.err, "load: {load:.6} s\nselect: {select:.6} s")?;
        }
        Ok(())
    })
}

fn write(
    format: Format,
    new: Selected<'_>,
    old: Option<Selected<'_>>,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    match (format, old) {
        (Format::Text, Some(old)) => text::write_changes(old, new, out),
        (Format::Text, None) => text::write(new, out),
        (Format::Json, _) => json::write(new, old, out),
        (Format::Dot, _) => out.write_all(dot(new.selection).as_bytes()),
    }
}

fn dot(selection: &Selection) -> String {
    let mut graphs = Vec::new();
    for block in &selection.blocks {
        let mut before = Picture::of(&block.before);
        for decision in &block.decisions {
            if let Some(instruction) = &decision.instruction {
                before = before.shade(instruction, &block.covered_inputs(decision));
            }
        }
        for (picture, when) in [(before, "before"), (Picture::of(&block.after), "after")] {
            let mut graph = picture.graph();
            graph.title = format!("{} {when} selection", block.before.name).trim().to_owned();
            graphs.push(graph);
        }
    }
    isel_draw::dot(&graphs)
}
