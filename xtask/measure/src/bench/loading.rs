//! The cost of reading a backend.

use std::collections::HashSet;
use std::fs::File;
use std::hash::BuildHasher;
use std::io::{BufRead, BufReader};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{Args, MAX_GROWTH, duration, generate, in_turn, megabytes, seconds};
use crate::backends::Backend;
use crate::process;
use crate::table::{Table, thousands};
use crate::tools::Tools;

/// A job that both tools do.
pub struct Race {
    title: &'static str,
    isel: &'static [&'static str],
    llvm: &'static str,
    /// How each record or pattern begins, in the output of both.
    item: &'static str,
    /// How many times as fast `isel` should be.
    target: f64,
    remark: Option<&'static str>,
}

pub const RECORDS: Race = Race {
    title: "`isel records` and `llvm-tblgen`",
    isel: &["records"],
    llvm: "-print-records",
    item: "def ",
    target: 2.0,
    remark: None,
};

pub const PATTERNS: Race = Race {
    title: "`isel patterns --format llvm` and `llvm-tblgen -gen-dag-isel`",
    isel: &["patterns", "--format", "llvm"],
    llvm: "-gen-dag-isel",
    item: "Src: ",
    target: 4.0,
    remark: Some("`-gen-dag-isel` also builds and prints a matcher table, which `isel` does not."),
};

/// How many different lines of the output start with `item`. A program that leaves work out must
/// not win a race by it, so each is run once for this, which also warms the file cache.
fn items_printed(command: &mut Command, item: &str, tools: &Tools) -> Result<usize> {
    let path = tools.scratch("printed");
    process::into_file(command, &path)?;
    let mut items = HashSet::new();
    for line in BufReader::new(File::open(path)?).lines() {
        let line = line?;
        // In LLVM's table they are comments.
        let line = line.trim_start().trim_start_matches("// ");
        if line.starts_with(item) {
            // Only a hash is kept, since a child's peak memory starts from this program's.
            items.insert(items.hasher().hash_one(line));
        }
    }
    Ok(items.len())
}

pub fn beside_llvm(race: &Race, tools: &Tools, args: &Args) -> Result<Vec<String>> {
    let heads = [
        "backend",
        "LLVM",
        "isel",
        "times as fast",
        "LLVM's peak",
        "isel's peak",
        "share of LLVM's",
    ];
    let mut table = Table::new(race.title, &heads);
    table.notes.extend(race.remark.map(String::from));
    let mut shortfalls = Vec::new();
    for name in &args.only {
        let backend = Backend::all().find(|backend| backend.is_called(name));
        let backend = backend.with_context(|| format!("`{name}` is not a backend"))?;
        eprintln!("timing {} of {name}", race.isel[0]);
        let mut commands = [tools.llvm("llvm-tblgen")?, tools.isel(race.isel[0])];
        commands[0].arg(race.llvm).args(tools.backend_args(backend));
        commands[1].args(&race.isel[1..]).args(tools.backend_args(backend));
        let [theirs, ours] = commands.each_mut().map(|run| items_printed(run, race.item, tools));
        let (theirs, ours) = (theirs?, ours?);
        ensure!(
            ours == theirs,
            "for {name}, LLVM prints {theirs} `{}` lines and isel {ours}",
            race.item.trim()
        );
        let costs = in_turn(&mut commands, args.runs)?;

        let [their_time, our_time] = [seconds(&costs[0]), seconds(&costs[1])];
        let [their_peak, our_peak] = [megabytes(&costs[0]), megabytes(&costs[1])];
        table.row([
            backend.name().to_owned(),
            duration(their_time),
            duration(our_time),
            format!("{:.1}", their_time / our_time),
            format!("{their_peak:.0} MB"),
            format!("{our_peak:.0} MB"),
            format!("{:.0}%", 100.0 * our_peak / their_peak),
        ]);
        if their_time / our_time < race.target || our_peak > their_peak {
            let (command, target) = (race.isel[0], race.target);
            shortfalls.push(format!(
                "`{command}` on {name} should be {target} times as fast, in no more memory"
            ));
        }
    }
    table.print();
    Ok(shortfalls)
}

pub fn growth(tools: &Tools, args: &Args) -> Result<Vec<String>> {
    const OPERATIONS: [usize; 2] = [2_000, 20_000];
    eprintln!("timing generated backends");
    let mut commands = Vec::new();
    for operations in OPERATIONS {
        let path = tools.scratch(&format!("generated{operations}.td"));
        std::fs::write(&path, generate::backend(operations))?;
        let mut isel = tools.isel("patterns");
        isel.arg(path).args(["--format", "llvm"]);
        let printed = items_printed(&mut isel, PATTERNS.item, tools)?;
        let expected = operations * generate::PATTERNS_PER_OPERATION;
        ensure!(printed == expected, "isel prints {printed} patterns of {expected}");
        commands.push(isel);
    }
    let costs = in_turn(&mut commands, args.runs)?;

    let mut table =
        Table::new("`isel patterns` on a generated backend", &["patterns", "time", "peak"]);
    for (operations, costs) in OPERATIONS.into_iter().zip(&costs) {
        let patterns = thousands(operations * generate::PATTERNS_PER_OPERATION);
        table.row([patterns, duration(seconds(costs)), format!("{:.0} MB", megabytes(costs))]);
    }
    let (time, peak) =
        (seconds(&costs[1]) / seconds(&costs[0]), megabytes(&costs[1]) / megabytes(&costs[0]));
    table.row(["ratio".to_owned(), format!("{time:.1}"), format!("{peak:.1}")]);
    table.print();
    Ok(Vec::from_iter(
        (time.max(peak) > MAX_GROWTH).then(|| "loading should grow linearly".to_owned()),
    ))
}
