//! `conform`: does `isel` say what LLVM 21 says?

mod backend;
mod codegen;
mod graphs;
mod import;
mod meanings;
mod mir;
mod selection;
mod suite;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::backends::Backend;
use crate::corpus;
use crate::tools::{Options, Tools};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: Options,
    /// The TableGen tests to compare on, such as llvm/test/TableGen
    #[arg(long, value_name = "DIR")]
    suite: Option<PathBuf>,
    /// The CodeGen tests to compare on, such as llvm/test/CodeGen
    #[arg(long, value_name = "DIR")]
    codegen: Option<PathBuf>,
    /// How many of those to take for each backend, evenly spaced
    #[arg(long, value_name = "N", default_value = "10")]
    sample: std::num::NonZeroUsize,
    /// Keep llvm-tblgen's output in DIR, and use what is there already
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Only these backends (RISCV) or folders of recordings (riscv64)
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    only: Vec<String>,
    /// Only these comparisons
    #[arg(long, num_args = 1.., value_delimiter = ',')]
    stage: Vec<Stage>,
    /// List every open and missed node, and more of each difference
    #[arg(long, short)]
    verbose: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Stage {
    /// `isel records`, byte for byte
    Records,
    /// `isel records --format json`
    Json,
    /// The Src and Dst lines, and their order
    Patterns,
    /// The files of --suite
    Suite,
    /// The opcode of each recorded node
    Select,
    /// The selected DAGs, operands included; implies `select`
    Graphs,
    /// The blocks of the files of --codegen
    Codegen,
    /// What GlobalISel skips and imports, and the order of its rules
    Import,
    /// The opcode of each recorded generic instruction
    Mir,
    /// What `verify` makes of RISC-V's patterns, and of mutants of them, by the shipped meanings
    Meanings,
}

impl Args {
    fn wants(&self, stage: Stage) -> bool {
        self.stage.is_empty() || self.stage.contains(&stage)
    }

    /// How many differences of one kind to show.
    fn examples(&self) -> usize {
        if self.verbose { 100 } else { 3 }
    }
}

/// Prints the tables, and returns the targets that were missed.
pub fn run(args: &Args) -> Result<Vec<String>> {
    let mut targets = corpus::targets()?;
    for name in &args.only {
        let is_known = Backend::all().any(|backend| backend.is_called(name))
            || targets.iter().any(|target| target.name == *name);
        ensure!(is_known, "`{name}` is neither a backend nor a folder of listings/corpus/dags");
    }
    ensure!(
        args.suite.is_some() || !args.stage.contains(&Stage::Suite),
        "that stage needs --suite DIR"
    );
    ensure!(
        args.codegen.is_some() || !args.stage.contains(&Stage::Codegen),
        "that stage needs --codegen DIR"
    );
    let chosen = |backend: Backend<'_>| {
        args.only.is_empty() || args.only.iter().any(|name| backend.is_called(name))
    };
    let backends: Vec<_> = Backend::all().filter(|&backend| chosen(backend)).collect();
    targets.retain(|target| chosen(target.backend()) || args.only.contains(&target.name));

    for stage in &args.stage {
        let has_nothing = match stage {
            Stage::Select | Stage::Graphs | Stage::Mir => targets.is_empty(),
            Stage::Suite => false,
            Stage::Meanings => !chosen(meanings::BACKEND),
            _ => backends.is_empty(),
        };
        ensure!(!has_nothing, "--only leaves one of these stages with nothing to compare");
    }

    let tools = Tools::find(&args.options)?;
    let mut shortfalls = Vec::new();
    if [Stage::Records, Stage::Json, Stage::Patterns].into_iter().any(|stage| args.wants(stage)) {
        shortfalls.extend(backend::compare(&backends, &tools, args)?);
    }
    match &args.suite {
        Some(folder) if args.wants(Stage::Suite) => {
            shortfalls.extend(suite::compare(folder, &tools)?)
        }
        None if args.wants(Stage::Suite) => {
            eprintln!("no --suite was given, so no TableGen tests are compared")
        }
        _ => {}
    }
    if args.wants(Stage::Select) || args.wants(Stage::Graphs) {
        shortfalls.extend(selection::score(&targets, &tools, args)?);
    }
    if let Some(folder) = args.codegen.as_ref().filter(|_| args.wants(Stage::Codegen)) {
        shortfalls.extend(codegen::score(folder, &backends, &tools, args)?);
    }
    if args.wants(Stage::Import) {
        shortfalls.extend(import::compare(&backends, &tools, args)?);
    }
    if args.wants(Stage::Mir) {
        shortfalls.extend(mir::score(&targets, &tools, args)?);
    }
    if args.wants(Stage::Meanings) && chosen(meanings::BACKEND) {
        shortfalls.extend(meanings::measure(&tools, args)?);
    }
    Ok(shortfalls)
}
