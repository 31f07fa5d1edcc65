//! `bench`: how `isel` compares with LLVM's tools in time and memory, and how it grows.
//!
//! Programs that are compared run in turn, so that a change in the machine's load falls on both.

mod editor;
mod generate;
mod loading;
mod selecting;
mod web;
mod why;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{self, Cost};
use crate::tools::{Options, Tools};

/// The most that ten times the input may cost, as a multiple. Caches make it a little over ten.
const MAX_GROWTH: f64 = 15.0;

#[derive(clap::Args)]
#[command(mut_arg("llvm_src", |source| source.required(false)))]
pub struct Args {
    #[command(flatten)]
    options: Option<Options>,
    /// The backends to load
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    #[arg(default_values = ["AArch64", "X86", "RISCV", "AMDGPU"])]
    only: Vec<String>,
    /// Only these measurements
    #[arg(long, num_args = 1.., value_delimiter = ',')]
    stage: Vec<Stage>,
    /// How often to run each program; the median is reported
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// The clang that turns the corpus's C into input for llc [default: clang-19, or clang]
    #[arg(long, value_name = "PATH")]
    clang: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Stage {
    /// `isel records` beside llvm-tblgen
    Records,
    /// `isel patterns` beside -gen-dag-isel
    Patterns,
    /// A generated backend, and one ten times its size
    Growth,
    /// `isel select` beside llc
    Select,
    /// A first `isel why` beside -gen-dag-isel
    Why,
    /// Blocks of 10,000 and 100,000 nodes
    Blocks,
    /// Hovers and diagnostics of `isel lsp`, on RISC-V
    Editor,
    /// The size of the wasm, and an edit of each listing in Chromium; it needs no LLVM
    Web,
}

/// Prints the tables, and returns the targets that were missed.
pub fn run(args: &Args) -> Result<Vec<String>> {
    let tools = args.options.as_ref().map(Tools::find).transpose()?;
    let tools = || tools.as_ref().context("every stage but `web` needs --llvm-src");
    let cores = std::thread::available_parallelism()?;
    println!(
        "On {cores} cores ({}), the median of {}.\n",
        std::env::consts::ARCH,
        isel_source::plural(args.runs.into(), "run")
    );
    let mut shortfalls = Vec::new();
    for &stage in <Stage as clap::ValueEnum>::value_variants() {
        if args.stage.is_empty() || args.stage.contains(&stage) {
            shortfalls.extend(match stage {
                Stage::Records => loading::beside_llvm(&loading::RECORDS, tools()?, args)?,
                Stage::Patterns => loading::beside_llvm(&loading::PATTERNS, tools()?, args)?,
                Stage::Growth => loading::growth(tools()?, args)?,
                Stage::Select => selecting::beside_llc(tools()?, args)?,
                Stage::Why => why::beside_tblgen(tools()?, args)?,
                Stage::Blocks => selecting::growth(tools()?, args)?,
                Stage::Editor => editor::answers(tools()?, args)?,
                Stage::Web => web::edit_to_result(args)?,
            });
        }
    }
    Ok(shortfalls)
}

/// Runs each command once a round, and returns the costs of each.
fn in_turn(commands: &mut [Command], rounds: u16) -> Result<Vec<Vec<Cost>>> {
    let mut costs = vec![Vec::new(); commands.len()];
    for _ in 0..rounds {
        for (command, costs) in commands.iter_mut().zip(&mut costs) {
            costs.push(process::cost(command)?);
        }
    }
    Ok(costs)
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

fn seconds(costs: &[Cost]) -> f64 {
    median(costs.iter().map(|cost| cost.seconds))
}

fn megabytes(costs: &[Cost]) -> f64 {
    median(costs.iter().map(|cost| cost.peak_bytes as f64 / 1e6))
}

fn duration(seconds: f64) -> String {
    if seconds < 0.1 { format!("{:.1} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}
