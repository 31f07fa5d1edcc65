//! Which constants an instruction's immediate operand can hold.

use isel_patterns::Kind;
use isel_source::Span;
use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use super::evaluator::Stop;
use super::library::{Library, MOST_MEANINGS};
use super::rule::{Expr, Rule, What};
use super::word::Word;
use crate::probe::Probe;
use isel_matcher::has_code;

/// Lists of predicates, each with where it is applied. A constant fits if one list accepts it.
pub(crate) struct Range<'a>(Vec<(Vec<Record<'a>>, Span)>);

impl<'a> Range<'a> {
    pub fn admit(
        &self,
        probe: &Probe<'a>,
        instruction: Record<'a>,
        value: Word,
    ) -> Result<(), Stop<'a>> {
        let refuses =
            |tests: &[_]| probe.accepts(tests, (value.width, value.signed())) == Ok(false);
        match self.0.first() {
            Some((tests, span)) if self.0.iter().all(|(tests, _)| refuses(tests)) => {
                Err(Stop::OutOfRange { instruction, value, range: tests[0], span: *span })
            }
            _ => Ok(()),
        }
    }
}

/// The range of each constant that the result of `rule` gives to an instruction.
pub(crate) fn of<'a>(
    rule: &Rule<'a>,
    library: &Library<'_, 'a>,
) -> FxHashMap<*const Expr<'a>, Range<'a>> {
    let mut ranges = FxHashMap::default();
    for expr in rule.result.walk() {
        let What::Named(head) = expr.what else { continue };
        for (index, arg) in expr.args.iter().enumerate() {
            let is_constant = match arg.what {
                What::Input(input) => rule.inputs[input].is_immediate,
                what => matches!(what, What::Constant(_) | What::Transform(_)),
            };
            if is_constant {
                let range =
                    declared(expr, index).unwrap_or_else(|| shown(library.all(head, rule), index));
                if !range.0.is_empty() && range.0.iter().all(|(tests, _)| !tests.is_empty()) {
                    ranges.insert(std::ptr::from_ref(arg), range);
                }
            }
        }
    }
    ranges
}

/// The operand's own predicate, if it is an `ImmLeaf` as well as an `Operand`.
fn declared<'a>(call: &Expr<'a>, index: usize) -> Option<Range<'a>> {
    let Kind::Instruction(instruction) = call.node?.kind() else { return None };
    let inputs = instruction.operands.iter().skip(instruction.results);
    let mut slots = inputs.flat_map(|operand| match &operand.parts[..] {
        [] => vec![(operand.record, operand.span)],
        parts => parts.iter().map(|part| (part.record, operand.span)).collect(),
    });
    let (record, span) = slots.nth(index)?;
    // With a transform, the predicate is about the value before it, which is not the operand.
    let transform = record.def("OperandTransform").and_then(|xform| xform.string("XFormFunction"));
    (has_code(record) && transform.is_none_or(str::is_empty))
        .then(|| Range(vec![(vec![record], span)]))
}

/// The predicates of the meanings that pass a constant straight to the operand: the stated ones
/// and the instruction's own, or else those of all its one-node patterns.
fn shown<'l, 'a: 'l>(meanings: impl Iterator<Item = &'l Rule<'a>>, index: usize) -> Range<'a> {
    let tests = |rule: &'l Rule<'a>| match rule.result.args.get(index)?.what {
        What::Input(input) => Some((rule, rule.inputs[input].guards.clone())),
        _ => None,
    };
    let meanings: Vec<_> = meanings.take(MOST_MEANINGS + 1).collect();
    let is_whole = meanings.len() <= MOST_MEANINGS;
    let mut found: Vec<_> = meanings.into_iter().filter_map(tests).collect();
    // A stated meaning need not state a range.
    found.retain(|(rule, tests)| rule.pattern.is_some() || !tests.is_empty());
    if found.iter().any(|(rule, _)| rule.is_authority()) {
        found.retain(|(rule, _)| rule.is_authority());
    } else if !is_whole
        || !found.iter().any(|(rule, _)| rule.source.args.iter().all(|arg| arg.args.is_empty()))
    {
        found.clear();
    }
    Range(found.into_iter().map(|(rule, tests)| (tests, rule.span)).collect())
}
