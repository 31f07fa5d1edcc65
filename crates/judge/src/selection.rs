//! The checks on a dump: which instructions it is selected to, and that they do what it does.

use isel::source::{SourceMap, plural};
use isel::workspace::{Execution, Hardware, Report, RunOutcome, SelectInput, Selection, Undecided};

use crate::Variation;
use crate::answer::{Answer, Judged, without_errors};

/// The name of a dump, and the text to select.
type Dump<'d> = (&'d str, &'d str);

/// How many instructions there may be, which must be among them, and which must not.
type Budget<'b> = (Option<usize>, &'b [String], &'b [String]);

impl Answer<'_> {
    /// Makes a check of a dump as it is, and then of each of its variations.
    pub fn for_each(
        &mut self,
        name: &str,
        vary: Option<&Variation>,
        check: impl Fn(&mut Self, &str) -> Judged,
    ) -> Judged {
        let text = self.rubric.files.get(name).ok_or(format!("the exercise has no {name}"))?;
        check(self, text)?;
        let Some(Variation { from, to }) = vary else { return Ok(()) };
        if !text.contains(from) {
            return Err(format!("{name} has no `{from}` to vary"));
        }
        // A new constant may be one that the dump has already, so the count of nodes no longer holds.
        let lines = text.split_inclusive('\n').filter(|line| !line.starts_with("SelectionDAG has"));
        let text: String = lines.collect();
        to.iter().try_for_each(|to| {
            let fault = |fault| format!("with {to} in place of {from}: {fault}");
            check(self, &text.replace(from, to)).map_err(fault)
        })
    }

    pub fn selects(
        &mut self,
        dump: Dump<'_>,
        flags: &str,
        hardware: &Hardware,
        budget: Budget<'_>,
    ) -> Judged {
        let (Execution { selection, outcomes, .. }, chosen) =
            decided(self.run(dump, flags, hardware)?)?;
        let list = chosen.join(", ");
        // Wrong code is the graver fault, and a count of instructions would hide it.
        for outcome in &outcomes {
            if let RunOutcome::Differs { inputs, given, selected } = outcome {
                let mut fault = format!("it selects {list}, which is wrong code\n");
                if !inputs.is_empty() {
                    fault += &format!("  with {}\n", inputs.join(", "));
                }
                return Err(format!("{fault}  the dump {given}\n  the selected code {selected}"));
            }
        }
        within(budget, &chosen).map_err(|fault| format!("{fault}, but it selects {list}"))?;
        if outcomes.is_empty() {
            return Err(format!("{} has no code to run", dump.0));
        }
        for outcome in &outcomes {
            if let RunOutcome::NotRun(why) = outcome {
                return Err(format!("it selects {list}, which cannot be run: {why}"));
            }
        }
        let decisions = selection.blocks.iter().flat_map(|block| &block.decisions);
        let patterns = decisions.filter_map(|decision| selection.pattern_of(decision));
        self.patterns_run.extend(patterns.map(|pattern| pattern.record().name().to_owned()));
        Ok(())
    }

    pub fn rejects(&self, dump: Dump<'_>, flags: &str, hardware: &Hardware) -> Judged {
        let report = self.run(dump, flags, hardware)?;
        if report.diagnostics.iter().any(|found| found.code == "cannot-select") {
            return Ok(());
        }
        let (_, chosen) = decided(report)?;
        Err(format!("it must not match, but it selects {}", chosen.join(", ")))
    }

    fn run(
        &self,
        (name, text): Dump<'_>,
        flags: &str,
        hardware: &Hardware,
    ) -> Judged<Report<Option<Execution>>> {
        let flags: Vec<_> = flags.split_whitespace().map(str::to_owned).collect();
        let input = match flags.is_empty() {
            true => SelectInput::new(self.file.clone(), name),
            false => SelectInput::from_flags(self.main, name, &flags)?,
        };
        Ok(self.workspace.run(&input, text, hardware))
    }
}

/// The run, and every instruction that was emitted, provided that every node was decided.
fn decided(report: Report<Option<Execution>>) -> Judged<(Execution, Vec<String>)> {
    let undecided = report.value.as_ref().and_then(|it| undecided(&it.selection, &report.map));
    let execution = without_errors(report)?;
    undecided.map_or(Ok(()), Err)?;
    let chosen = execution.selection.blocks.iter().flat_map(|it| it.instructions.clone()).collect();
    Ok((execution, chosen))
}

/// The first node whose C++ could not be run, and the line at which it stopped.
fn undecided(selection: &Selection, map: &SourceMap) -> Option<String> {
    selection.blocks.iter().flat_map(|block| &block.decisions).find_map(|decision| {
        let Undecided { needs, causes, .. } = decision.undecided.as_ref()?;
        let mut fault = format!("{} is undecided: it waits on {}", decision.name, needs.join(", "));
        for (why, span) in causes {
            let place = map.location(*span).map(|it| it.short() + ": ").unwrap_or_default();
            fault += &format!("\n  {place}{why}");
        }
        Some(fault)
    })
}

fn within((at_most, uses, avoids): Budget<'_>, chosen: &[String]) -> Judged {
    let over = at_most.filter(|&most| chosen.len() > most);
    let over = over.map(|most| format!("it must take at most {}", plural(most, "instruction")));
    let missing = uses.iter().filter(|name| !chosen.contains(name));
    let present = avoids.iter().filter(|name| chosen.contains(name));
    let faults: Vec<_> = (over.into_iter())
        .chain(missing.map(|name| format!("it must use {name}")))
        .chain(present.map(|name| format!("it must not use {name}")))
        .collect();
    if faults.is_empty() { Ok(()) } else { Err(faults.join(" and ")) }
}
