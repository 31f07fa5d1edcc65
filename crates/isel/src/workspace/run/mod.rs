//! Runs the code that was selected against the code that was given.
//!
//! Both are evaluated to formulas in the same inputs, and tested as a pattern's two sides are. A
//! DAG does not say in which order its nodes run, so the selected one is tried in two.

mod mir;
mod operands;

use std::path::PathBuf;

use isel_meaning::{
    Action, Aspect, Behaviour, Claim, Evaluated, Evaluator, Machine, Meanings, Order, Tester, Trial,
};
use isel_term::{Run, Term, Terms};

use super::{
    Detail, Report, SelectInput, SelectedBlock, Selection, TdFile, WorkspaceRef, meanings,
};
pub use operands::{MachineOperand, OperandKind, machine_inputs};

/// How many inputs a block is run on, in each order.
const DRAWS: usize = 400;

/// A `.meanings` file that need not be among a workspace's files.
#[derive(Clone, Debug)]
pub struct MeaningsText {
    /// What messages call it.
    pub path: PathBuf,
    /// A line about something that the backend lacks is left out.
    pub text: String,
}

/// What a backend's instructions compute, by some [`MeaningsText`]s and nothing else.
pub struct Hardware {
    machine: Machine,
    meanings: Meanings,
}

/// A dump, selected and run.
#[non_exhaustive]
pub struct Execution {
    /// What was selected.
    pub selection: Selection,
    /// For each of its blocks.
    pub outcomes: Vec<RunOutcome>,
}

/// What came of running a block before and after selection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunOutcome {
    /// They agreed on this many inputs, and differed on none.
    Agrees(usize),
    /// They differ.
    Differs {
        /// Each input and its value, as in `%0 = 0x00000001 (1)`.
        inputs: Vec<String>,
        /// What the given block does then, as in "gives 0x00000002 (2) in X10".
        given: String,
        /// What the selected one does.
        selected: String,
    },
    /// Why they could not be compared.
    NotRun(String),
}

impl WorkspaceRef<'_> {
    pub fn hardware(self, file: &TdFile, texts: &[MeaningsText]) -> Report<Option<Hardware>> {
        let mut report = self.patterns(file);
        let Some(loaded) = report.value.take() else { return report.with(None) };
        let (meanings, faults) = meanings::link(texts, loaded.get(), &mut report.map);
        report.diagnostics.extend(faults);
        let machine = Machine::with_subregisters(loaded.get().records());
        let hardware = (!report.has_errors()).then_some(Hardware { machine, meanings });
        report.with(hardware)
    }

    pub fn run(
        self,
        input: &SelectInput,
        dump: &str,
        hardware: &Hardware,
    ) -> Report<Option<Execution>> {
        let mut report = self.select_text(input, dump, Detail::default(), &mut || {});
        let Some(selection) = report.value.take() else { return report.with(None) };
        let run = |block: &SelectedBlock| {
            if report.has_errors() {
                return Err("it was not selected".to_owned());
            } else if let Some(name) =
                block.decisions.iter().flat_map(|it| &it.unknown_operands).next()
            {
                return Err(format!("the C++ of `{name}` could not be run"));
            } else if selection.is_mir {
                return hardware.run_function(dump, block);
            }
            operands::check(&block.after, selection.backend.get())?;
            hardware.run_block(block)
        };
        let outcomes = selection.blocks.iter().map(|it| run(it).unwrap_or_else(RunOutcome::NotRun));
        let outcomes = outcomes.collect();
        report.with(Some(Execution { selection, outcomes }))
    }
}

impl Hardware {
    /// Whether anything says what an instruction computes.
    pub fn knows(&self, instruction: &str) -> bool {
        self.meanings.of(instruction).next().is_some()
    }

    fn run_block(&self, block: &SelectedBlock) -> Evaluated<RunOutcome> {
        let terms = Terms::default();
        let evaluator = Evaluator::new(&terms, self.machine.clone(), &self.meanings);
        let (given, is_apart) = evaluator.block(&block.before, Order::LeftFirst)?;
        let (mut inputs, mut tried) = (0, None);
        for order in [Order::LeftFirst, Order::RightFirst] {
            let sides = [given.clone(), evaluator.block(&block.after, order)?.0];
            let claim = claim(&evaluator, sides, is_apart);
            // Most blocks give the same formula in either order.
            if tried.replace(claim.is_wrong) != Some(claim.is_wrong) {
                match test(&evaluator, &claim)? {
                    RunOutcome::Agrees(more) => inputs += more,
                    other => return Ok(other),
                }
            }
        }
        Ok(RunOutcome::Agrees(inputs))
    }

    fn run_function(&self, dump: &str, block: &SelectedBlock) -> Evaluated<RunOutcome> {
        let terms = Terms::default();
        let evaluator = Evaluator::new(&terms, self.machine.clone(), &self.meanings);
        let sides = mir::evaluate(&evaluator, &block.before.name, [dump, &block.after_dump])?;
        test(&evaluator, &claim(&evaluator, sides, terms.truth(true)))
    }
}

/// A node with no meaning, such as a return, is to be kept as it is. That is no guess here, since
/// the meanings themselves say which instruction stands for it.
fn claim(evaluator: &Evaluator<'_>, mut sides: [Behaviour; 2], assumed: Term) -> Claim {
    for side in &mut sides {
        side.effects.retain(|effect| !matches!(effect.action, Action::Doubt(_)));
    }
    let t = evaluator.terms;
    let assumed = t.and(assumed, defines_something(t, &sides[0]));
    Claim::new(t, &evaluator.machine, sides, assumed, false)
}

/// An input on which all that a block gives is poison would agree with any code at all.
fn defines_something(t: &Terms, block: &Behaviour) -> Term {
    let defines = block.effects.iter().filter_map(|effect| match &effect.action {
        Action::Output { value, .. } | Action::Store { value, .. } => {
            Some(t.not(value.is_poison(t)))
        }
        Action::Branch(_) => Some(t.truth(true)),
        _ => None,
    });
    let defines: Vec<_> = defines.collect();
    if defines.is_empty() { t.truth(true) } else { t.any(defines) }
}

fn test(evaluator: &Evaluator<'_>, claim: &Claim) -> Evaluated<RunOutcome> {
    let (t, variables) = (evaluator.terms, evaluator.variables());
    if t.is_overfull() {
        return Err("its formulas pass the limit on their size".into());
    }
    let tester = Tester::new(t, claim, &variables, &|_, _| None);
    let tally = tester.search(DRAWS);
    if let Some(input) = tally.example(Trial::Wrong) {
        let describe = |run: &Run<'_>| {
            let aspect = claim.difference(run).expect("the input was found to be wrong");
            let [given, selected] = claim.describe(t, aspect, run);
            if matches!(aspect, Aspect::Range(_)) {
                return Err(format!("it {selected}"));
            }
            let shown = variables.iter().map(|it| format!("{} = {}", it.name, it.value.show(run)));
            Ok(RunOutcome::Differs { inputs: shown.collect(), given, selected })
        };
        return tester.on(input, describe).0;
    } else if let Some(input) = tally.example(Trial::Uncovered) {
        return Err(tester.on(input, |run| gap(claim, run)).0);
    }
    match tally.agreed() {
        0 => Err("no input was found on which the given code is defined".into()),
        inputs => Ok(RunOutcome::Agrees(inputs)),
    }
}

/// What the meanings leave open on an input.
fn gap(claim: &Claim, run: &Run<'_>) -> String {
    let named = claim.actions(run).find_map(|action| match action {
        Action::Uncovered { name, .. } => Some(format!("nothing says what `{name}` computes here")),
        _ => None,
    });
    named.unwrap_or("the selected code leaves bits undefined".into())
}
