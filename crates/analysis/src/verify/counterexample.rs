//! Writes down an input on which a pattern is wrong, with every value on the way.

use isel_meaning::{Action, Aspect, Claim, Origin};
use isel_patterns::{Kind, Node};
use isel_source::Diagnostic;
use isel_term::Run;

use super::source::Source;
use crate::codes::WRONG_VALUE;
use crate::warn::place;

/// An input on which a pattern's result does not do what its source does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// The value of each name.
    pub inputs: Vec<Evaluation>,
    /// The value of each inner node of the source, operands first.
    pub source: Vec<Evaluation>,
    /// The same for the result.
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

pub(super) fn of(source: &Source<'_, '_, '_>, claim: &Claim, run: &Run<'_>) -> Box<Counterexample> {
    let inputs = inputs(source, run);
    let with: Vec<_> = inputs.iter().map(|it| format!("{} = {}", it.text, it.value)).collect();
    let mut diagnostic = fault(source, claim, run);
    if !with.is_empty() {
        diagnostic = diagnostic.note(format!("with {}", with.join(", ")));
    }
    let is_result =
        |node: Node<'_>| matches!(node.kind(), Kind::Instruction(_) | Kind::Transform(_));
    let [source, result] = [false, true].map(|side| {
        let steps = source.trace.iter().filter(|(node, _)| is_result(*node) == side);
        steps
            .map(|(node, value)| Evaluation { text: node.brief(), value: value.show(run) })
            .collect()
    });
    Box::new(Counterexample { inputs, source, result, diagnostic })
}

fn inputs(source: &Source<'_, '_, '_>, run: &Run<'_>) -> Vec<Evaluation> {
    let (shapes, mut inputs) = (source.reader.shapes.borrow(), Vec::<Evaluation>::new());
    for variable in source.evaluator.variables() {
        let matches = shapes.iter().find(|it| it.label == variable.name);
        let shape =
            matches.and_then(|it| it.matches.get(run.value(variable.value.bits()) as usize));
        // A shape has two registers and a stack slot to draw on, and most use one.
        let has = |text: &str, word: &str| text.split([' ', ',', '(', ')']).any(|it| it == word);
        let is_used = match variable.name.split_once(" in ") {
            Some((register, of)) => {
                inputs.iter().any(|it| it.text == of && has(&it.value, register))
            }
            None if variable.name.starts_with("frozen value") => false,
            None => {
                !variable.name.starts_with("stack slot")
                    || inputs.iter().any(|it| has(&it.value, "frameindex"))
            }
        };
        if is_used {
            let value = shape.map_or_else(|| variable.value.show(run), |it| it.text.clone());
            inputs.push(Evaluation { text: variable.name, value });
        }
    }
    inputs
}

fn fault(source: &Source<'_, '_, '_>, claim: &Claim, run: &Run<'_>) -> Diagnostic {
    let (pattern, t) = (source.pattern, source.evaluator.terms);
    let result = place(pattern, pattern.result());
    let aspect = claim.difference(run).expect("the input was found to be wrong");
    if let Aspect::Range(at) = aspect
        && let Action::OutOfRange { instruction, value, range, span } =
            &claim.result.effects[*at].action
    {
        let value = isel_dag::sign_extend(run.value(value.bits()), value.bits().width);
        return Diagnostic::error(
            WRONG_VALUE,
            format!("`{instruction}` is given {value}, which it cannot hold"),
        )
        .at(result, format!("passes {value}"))
        .also(*span, format!("`{range}` refuses {value}"))
        .help(
            "narrow the predicate in the source, so that every constant that it lets through fits",
        );
    }
    let message = match aspect {
        Aspect::Stores => "this pattern stores the wrong thing",
        Aspect::Loads => "this pattern reads memory that its source does not",
        Aspect::Clobber(..) => "this pattern overwrites a register that may be in use",
        Aspect::Branch => "this pattern branches wrongly",
        _ => "this pattern computes the wrong value",
    };
    let [wanted, given] = claim.describe(t, aspect, run);
    let mut error = Diagnostic::error(WRONG_VALUE, message)
        .at(result, given)
        .also(place(pattern, pattern.source()), wanted);
    let mut has_pattern = false;
    let mut shown = Vec::new();
    for action in claim.actions(run) {
        if let Action::Meaning { name, span, origin } = action
            && !shown.contains(&(span, name))
            && !name.starts_with('_')
        {
            shown.push((span, name));
            has_pattern |= *origin != Origin::Stated;
            error = error.also(*span, format!("what `{name}` computes is taken from here"));
        }
    }
    match has_pattern {
        true => error.help("if this pattern is right, then one that it was compared with is wrong"),
        false => error,
    }
}
