//! What stops a build although LLVM 21's `-gen-dag-isel` accepts it: the aliases and expansions
//! that other generators read, and what LLVM 22 has begun to reject.

mod alias_text;
mod aliases;
mod expansions;
mod llvm22;

use isel_patterns::{Backend, Instruction, LlvmVersion};
use isel_source::{Diagnostic, SourceMap, Span, plural};
use isel_tablegen::{Dag, Record, Value};

use super::{Finding, Report};

/// The first fault of a record, which is where its generator would stop.
type Checked<T = ()> = Result<T, Box<Diagnostic>>;

/// The faults of `backend`'s aliases, expansions and modes, by the rules of its headers' version.
pub fn check_generators<'a>(backend: &'a Backend<'a>, map: &SourceMap) -> Vec<Finding<'a>> {
    let mut report = Report::new(map);
    let version = LlvmVersion::of(backend.records());
    for record in backend.records().derived("InstAlias") {
        if let Err(error) = aliases::check(backend, version, record) {
            report.add(record, *error);
        }
    }
    for pseudo in backend.instructions().iter().filter(|it| it.record.is_a("PseudoInstExpansion")) {
        if let Err(error) = expansions::check(backend, version, pseudo) {
            report.add(pseudo.record, *error);
        }
    }
    llvm22::check(backend, version, &mut report);
    report.finish()
}

/// The dag of an alias or an expansion, and the instruction at its head.
fn result_of<'a>(
    backend: &'a Backend<'a>,
    record: Record<'a>,
    code: &'static str,
) -> Checked<(Dag<'a>, &'a Instruction<'a>)> {
    let dag = record.dag("ResultInst");
    let head = dag.map_or(Value::Unset, Dag::operator);
    let instruction = head.as_def().and_then(|head| backend.instruction(head));
    dag.zip(instruction).ok_or_else(|| {
        Diagnostic::error(code, format!("`{head}` is not an instruction"))
            .at(within(record, dag.map_or(Span::NONE, Dag::operator_span)), "")
            .help("name one instruction, and then its operands, outputs first")
            .into()
    })
}

/// `span`, or the record itself for a value that was computed and so is written nowhere.
fn within(record: Record<'_>, span: Span) -> Span {
    if span.is_none() { record.span() } else { span }
}

/// The error for a dag with more or fewer arguments than `instruction` takes.
fn wrong_count(
    code: &'static str,
    record: Record<'_>,
    dag: Dag<'_>,
    instruction: &Instruction<'_>,
) -> Diagnostic {
    let mut operands = String::new();
    for operand in &instruction.operands {
        let comma = if operands.is_empty() { "" } else { ", " };
        operands += &format!("{comma}{}:${}", operand.record, operand.name);
    }
    let name = instruction.record;
    Diagnostic::error(code, format!("`{name}` cannot take {}", plural(dag.len(), "argument")))
        .at(within(record, dag.span()), "")
        .note(format!("its operands are `({operands})`"))
}

fn is_zero_reg(record: Record<'_>) -> bool {
    record.name() == "zero_reg"
}
