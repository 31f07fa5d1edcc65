//! Writes down an input on which a pattern is wrong, with every value on the way.

use isel_source::{Diagnostic, Span};

use super::evaluator::{Evaluator, Stop, Trace};
use super::rule::{Rule, What};
use super::search::{Trial, trial};
use super::word::Word;
use crate::codes::WRONG_VALUE;
use crate::warn::place;

/// An input on which a pattern's result does not compute what its source does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// The value of each name.
    pub inputs: Vec<Evaluation>,
    /// The value of each node of the source, operands first.
    pub source: Vec<Evaluation>,
    /// The same for the result, as far as it could go.
    pub result: Vec<Evaluation>,
    /// The fault, placed at the pattern and at the meanings that it was compared with.
    pub diagnostic: Diagnostic,
}

/// A name or a node, and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    /// As a pattern has it.
    pub text: String,
    /// In hexadecimal, with `?` for undefined digits, and then in decimal.
    pub value: String,
}

pub(super) fn of<'a>(
    evaluator: &Evaluator<'_, 'a>,
    rule: &Rule<'a>,
    inputs: &[Word],
) -> Box<Counterexample> {
    let mut traces = Default::default();
    let result = rule.pattern.map_or(Span::NONE, |pattern| place(pattern, pattern.result()));
    let diagnostic = match trial(evaluator, rule, inputs, &mut traces) {
        Trial::Stopped(Stop::OutOfRange { instruction, value, range, span }) => {
            let value = value.signed();
            Diagnostic::error(WRONG_VALUE, format!("`{instruction}` is given {value}, which it cannot hold"))
                .at(result, format!("passes {value}"))
                .also(span, format!("`{range}` refuses {value}"))
                .help("narrow the predicate in the source, so that every constant that it lets through fits")
        }
        Trial::Differ(wanted, given) => {
            let mut error = Diagnostic::error(WRONG_VALUE, "this pattern computes the wrong value")
                .at(result, format!("gives {given}"))
                .also(rule.span, format!("is {wanted}"));
            for (expr, _, meaning) in traces.iter().flatten() {
                if let (What::Named(head), Some(span)) = (expr.what, meaning) {
                    error = error.also(*span, format!("what `{head}` computes is taken from here"));
                }
            }
            error.help("if the pattern is right, then what it was compared with is wrong")
        }
        _ => Diagnostic::error(WRONG_VALUE, "this pattern computes the wrong value").at(result, ""),
    };
    let named = rule.inputs.iter().zip(inputs);
    let inputs: Vec<Evaluation> = named
        .map(|(input, value)| Evaluation { text: input.name.clone(), value: value.to_string() })
        .collect();
    let with: Vec<String> =
        inputs.iter().map(|step| format!("{} = {}", step.text, step.value)).collect();
    let diagnostic = if with.is_empty() {
        diagnostic
    } else {
        diagnostic.note(format!("with {}", with.join(", ")))
    };
    let [source, result] = traces.map(|trace| steps(rule, &trace));
    Box::new(Counterexample { inputs, source, result, diagnostic })
}

fn steps(rule: &Rule<'_>, trace: &Trace<'_, '_>) -> Vec<Evaluation> {
    let last = trace.len().saturating_sub(1);
    let step = |(index, (expr, value, _)): (usize, &(&super::rule::Expr<'_>, Word, _))| {
        let text = match expr.what {
            What::Input(_) | What::Constant(_) if index < last => return None,
            What::Input(input) => rule.inputs[input].name.clone(),
            What::Output { input, index } => {
                format!("operand {index} of {}", rule.inputs[input].name)
            }
            _ => expr.node?.brief(),
        };
        Some(Evaluation { text, value: value.to_string() })
    };
    trace.iter().enumerate().filter_map(step).collect()
}
