//! A first `isel why`, from the `.td` files and the C++ to its answer, beside the step of a rebuild
//! that it spares.

use anyhow::{Context, Result, ensure};

use super::{Args, duration, in_turn, seconds};
use crate::table::Table;
use crate::tools::Tools;
use crate::{corpus, process};

/// How many times as fast as `-gen-dag-isel` it should be.
const TARGET: f64 = 10.0;

/// Each folder of recordings, and an instruction that `shift_add` is selected to there.
const QUESTIONS: [(&str, &str); 3] =
    [("aarch64", "ADDXrs"), ("x86-64", "LEA64r"), ("riscv64", "SH2ADD")];

pub fn beside_tblgen(tools: &Tools, args: &Args) -> Result<Vec<String>> {
    let heads = ["backend", "`-gen-dag-isel`", "`isel why`", "times as fast"];
    let (mut table, mut shortfalls) = (Table::new("A first `isel why`", &heads), Vec::new());
    for (folder, instruction) in QUESTIONS {
        let target = corpus::targets()?.into_iter().find(|target| target.name == folder);
        let target = target.with_context(|| format!("the corpus has no {folder}"))?;
        let backend = target.backend();
        let name = backend.name();
        eprintln!("timing why on {name}");
        let mut commands =
            [tools.llvm("llvm-tblgen")?, target.ask("why", tools, &target.all("dag")?)?];
        commands[0].arg("-gen-dag-isel").args(tools.backend_args(backend));
        commands[1].args(["--function", "shift_add", "--instruction", instruction]);

        let answer = tools.scratch("printed");
        process::into_file(&mut commands[1], &answer)?;
        let answer = std::fs::read_to_string(answer)?;
        ensure!(answer.contains(instruction), "for {name}, isel does not answer\n{answer}");

        let costs = in_turn(&mut commands, args.runs)?;
        let [theirs, ours] = [seconds(&costs[0]), seconds(&costs[1])];
        let ratio = theirs / ours;
        table.row([name.to_owned(), duration(theirs), duration(ours), format!("{ratio:.1}")]);
        shortfalls.extend(
            (ratio < TARGET).then(|| format!("`why` on {name} should be {TARGET} times as fast")),
        );
    }
    table.print();
    Ok(shortfalls)
}
