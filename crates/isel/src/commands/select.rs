//! `isel select`: the instructions that a backend's patterns give for a dump.

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use super::Status;
use crate::Host;
use crate::selection::{self, Block, Detail, Errors, Inputs, Session};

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
    inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// The selected DAG, in the syntax of the dump
    Text,
    /// Every decision
    Json,
    /// The DAG before and after, for Graphviz
    Dot,
}

pub fn run(args: &Args, host: &mut Host<'_>) -> io::Result<Status> {
    let start = args.timings.then(Instant::now);
    let Some(dump) = args.inputs.read_dump(host)? else { return Ok(Status::Failed) };
    let mut old = None;
    if let Some(path) = &args.baseline {
        let mut inputs = args.inputs.clone();
        inputs.file.path = path.clone();
        // That the old backend could not select a node is news, not an error.
        inputs.open(&dump, host, |session, _| {
            old = Some(select(args, session, &mut Errors::default()));
            Ok(Status::Done)
        })?;
        if old.is_none() {
            return Ok(Status::Failed);
        }
    }
    args.inputs.open(&dump, host, |session, host| {
        let loaded = start.map(|start| start.elapsed());
        let mut errors = Errors::default();
        let blocks = select(args, session, &mut errors);
        write(args.format, blocks, old.as_deref(), host.out)?;
        host.out.flush()?;
        if let Some((start, load)) = start.zip(loaded) {
            let (load, select) = (load.as_secs_f64(), (start.elapsed() - load).as_secs_f64());
            writeln!(host.err, "load: {load:.6} s\nselect: {select:.6} s")?;
        }
        let failed = host.report(session.map, &errors.into_diagnostics())?;
        Ok(if failed { Status::Failed } else { Status::Done })
    })
}

fn select(args: &Args, session: &Session<'_>, errors: &mut Errors) -> Vec<Block> {
    let mut detail = Detail {
        steps: args.steps.unwrap_or(usize::MAX),
        trace: args.trace,
        lines: args.baseline.is_some(),
        draw: args.format == Format::Dot,
    };
    let blocks = 0..session.blocks.len();
    blocks.map(|block| selection::select_block(session, block, &mut detail, errors)).collect()
}

fn write(
    format: Format,
    mut blocks: Vec<Block>,
    old: Option<&[Block]>,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    for (old, new) in old.into_iter().flatten().zip(&mut blocks) {
        new.changes = Some(selection::compare(old, new));
    }
    match (format, old) {
        (Format::Text, Some(old)) => selection::write_changes(old, &blocks, out),
        (Format::Text, None) => blocks.iter().enumerate().try_for_each(|(number, block)| {
            out.write_all(if number > 0 { b"\n" } else { b"" })?;
            selection::write_block(block, out)
        }),
        (Format::Json, _) => {
            let report = std::collections::BTreeMap::from([("blocks", &blocks)]);
            serde_json::to_writer_pretty(&mut *out, &report)?;
            writeln!(out)
        }
        (Format::Dot, _) => {
            let drawings: Vec<_> = blocks.into_iter().flat_map(|block| block.drawings).collect();
            out.write_all(isel_draw::dot(&drawings).as_bytes())
        }
    }
}
