//! The cost of selecting, once the backend is loaded.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::{Args, MAX_GROWTH, duration, generate, in_turn, median, seconds};
use crate::corpus::{self, Target};
use crate::process::{self, Cost};
use crate::table::{Table, thousands};
use crate::tools::Tools;

fn riscv64() -> Result<Target> {
    corpus::targets()?
        .into_iter()
        .find(|target| target.name == "riscv64")
        .context("the corpus has no riscv64")
}

/// The median of what `--timings` printed as `select: 0.25 s`.
fn timing(costs: &[Cost], step: &str) -> Result<f64> {
    let of_run = |cost: &Cost| {
        let line =
            cost.stderr.lines().find_map(|line| line.strip_prefix(step)?.strip_prefix(':'))?;
        line.trim_end_matches('s').trim().parse().ok().filter(|&seconds| seconds > 0.0)
    };
    let timings: Option<Vec<f64>> = costs.iter().map(of_run).collect();
    timings.map(median).with_context(|| format!("isel printed no `{step}:` timing"))
}

/// `llc` on one of the corpus's programs, which clang has already turned into IR.
fn llc(target: &Target, source: &Path, tools: &Tools, args: &Args) -> Result<Command> {
    let has_19 = || Command::new("clang-19").arg("--version").output().is_ok();
    let mut clang = Command::new(
        args.clang.clone().unwrap_or_else(|| if has_19() { "clang-19" } else { "clang" }.into()),
    );
    clang
        .args(["-O2", "-S", "-emit-llvm", "-o", "-", "-target", &target.triple])
        .args(&target.cflags)
        .arg(source);
    let ir = tools.scratch(&format!("{}.ll", source.file_stem().unwrap_or_default().display()));
    process::into_file(&mut clang, &ir).context("clang failed; --clang names another")?;

    let mut llc = tools.llvm("llc")?;
    llc.arg(ir).args([
        "-o",
        "-",
        "-mtriple",
        &target.triple,
        "-mcpu",
        &target.mcpu,
        "-mattr",
        &target.mattr,
    ]);
    Ok(llc)
}

pub fn beside_llc(tools: &Tools, args: &Args) -> Result<Vec<String>> {
    eprintln!("timing selection");
    let target = riscv64()?;
    let empty = tools.scratch("empty.c");
    std::fs::write(&empty, "")?;
    let mut commands =
        vec![target.select(tools, &target.all("dag")?)?, llc(&target, &empty, tools, args)?];
    commands[0].arg("--timings");
    for program in &target.programs {
        commands.push(llc(&target, &corpus::path(&format!("src/{program}.c")), tools, args)?);
    }
    let costs = in_turn(&mut commands, args.runs)?;

    let (ours, theirs) =
        (timing(&costs[0], "select")?, costs[2..].iter().map(|costs| seconds(costs)).sum());
    let mut table = Table::new("Selecting the riscv64 recordings", &["", "time"]);
    for (what, time) in [
        ("`isel select`, after loading", ours),
        ("`llc`, compiling the same programs", theirs),
        ("`llc`, on as many empty files", seconds(&costs[1]) * target.programs.len() as f64),
        ("`isel select`, loading the backend", timing(&costs[0], "load")?),
    ] {
        table.row([what.to_owned(), duration(time)]);
    }
    table.print();
    Ok(Vec::from_iter(
        (ours >= theirs).then(|| "selecting should take less time than llc".to_owned()),
    ))
}

pub fn growth(tools: &Tools, args: &Args) -> Result<Vec<String>> {
    eprintln!("timing large blocks");
    let target = riscv64()?;
    let mut table =
        Table::new("Selecting one large riscv64 block", &["nodes", "time after loading"]);
    let mut times = Vec::new();
    for nodes in [10_000, 100_000] {
        let mut select = target.select(tools, &generate::block(nodes))?;
        select.arg("--timings");
        let time = timing(&in_turn(&mut [select], args.runs)?[0], "select")?;
        table.row([thousands(nodes), duration(time)]);
        times.push(time);
    }
    let ratio = times[1] / times[0];
    table.row(["ratio".to_owned(), format!("{ratio:.1}")]);
    table.print();
    Ok(Vec::from_iter((ratio > MAX_GROWTH).then(|| "selecting should grow linearly".to_owned())))
}
