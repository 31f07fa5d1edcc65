//! The cost of reading a backend.

use anyhow::{Context, Result};

use super::{Args, MAX_GROWTH, duration, generate, in_turn, megabytes, seconds};
use crate::backends::Backend;
use crate::table::{Table, thousands};
use crate::tools::Tools;

/// A job that both tools do.
pub struct Race {
    title: &'static str,
    isel: &'static [&'static str],
    llvm: &'static str,
    /// How many times as fast `isel` should be.
    target: f64,
    remark: Option<&'static str>,
}

pub const RECORDS: Race = Race {
    title: "`isel records` and `llvm-tblgen`",
    isel: &["records"],
    llvm: "-print-records",
    target: 2.0,
    remark: None,
};

pub const PATTERNS: Race = Race {
    title: "`isel patterns --format llvm` and `llvm-tblgen -gen-dag-isel`",
    isel: &["patterns", "--format", "llvm"],
    llvm: "-gen-dag-isel",
    target: 4.0,
    remark: Some("`-gen-dag-isel` also builds and prints a matcher table, which `isel` does not."),
};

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
