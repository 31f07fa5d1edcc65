//! Looks for an input on which the two sides of a rule differ, and makes it as plain as it can.

use std::rc::Rc;

use isel_hooks::Unknown;
use rustc_hash::{FxHashMap, FxHashSet};

use super::evaluator::{Evaluator, Stop, Trace};
use super::rule::Rule;
use super::word::Word;
use super::{Outcome, counterexample};
use crate::samples::{Random, edges};

/// How many inputs are drawn for a pattern, besides one for each sample of each immediate.
const DRAWS: usize = 2000;
/// After this many inputs on which some C++ could not run, and no other, a pattern is given up.
const PATIENCE: usize = 100;

/// After this many inputs with the same immediates that no meaning covers, no more are tried.
const UNCOVERED: usize = 4;

/// What came of one input.
pub(super) enum Trial<'a> {
    Agree,
    Differ(Word, Word),
    /// The source is undefined, so any result will do.
    Undefined,
    /// The result has undefined bits where the source has none.
    Open,
    Stopped(Stop<'a>),
}

impl Trial<'_> {
    fn is_fault(&self) -> bool {
        matches!(self, Self::Differ(..) | Self::Stopped(Stop::OutOfRange { .. }))
    }
}

/// Runs both sides, and leaves the steps of each in `traces`.
pub(super) fn trial<'e, 'a>(
    evaluator: &Evaluator<'_, 'a>,
    rule: &'e Rule<'a>,
    inputs: &[Word],
    traces: &mut [Trace<'e, 'a>; 2],
) -> Trial<'a> {
    evaluator.begin(inputs);
    let width = rule.source.width.unwrap_or(64);
    let mut run = || {
        let wanted = evaluator.source(rule, inputs, width, &mut traces[0])?;
        // A division by zero or an overlong shift makes all that is computed from it undefined.
        if traces[0].iter().any(|(_, value, _)| *value == Word::undefined(value.width)) {
            return Ok(Trial::Undefined);
        }
        let given =
            evaluator.evaluate(&rule.result, rule, inputs, width, &mut traces[1])?.resize(width);
        Ok(match wanted.is_met_by(given) {
            Some(true) => Trial::Agree,
            Some(false) => Trial::Differ(wanted, given),
            None => Trial::Open,
        })
    };
    run().unwrap_or_else(Trial::Stopped)
}

/// The values to draw from for one input.
struct Pool {
    width: u32,
    /// The nearest to zero first.
    values: Rc<[i128]>,
    /// Whether values outside the list are worth trying.
    is_free: bool,
    is_immediate: bool,
}

impl Pool {
    fn draw(&self, random: &mut Random, earlier: &[Word]) -> Word {
        let other = if earlier.is_empty() { 0 } else { random.pick(earlier).signed() };
        let value = match random.below(if self.is_free { 12 } else { 4 }) {
            0 => random.pick(&self.values[..self.values.len().min(3)]),
            1 => random.pick(&self.values[..self.values.len().min(130)]),
            2 | 3 => random.pick(&self.values),
            // A shift amount.
            4 | 5 => random.below(self.width as usize) as i128,
            // Comparisons turn where two values meet, and an `or` is an `add` where they do not.
            6 => other.wrapping_add(random.below(3) as i128 - 1),
            7 => random.bits(self.width) & !other,
            8 => random.field(self.width),
            _ => random.bits(self.width),
        };
        Word::new(self.width, value)
    }
}

fn unknown(unknown: &Unknown) -> Outcome {
    Outcome::NotChecked(format!("`{}` cannot be run: {}", unknown.name, unknown.why))
}

pub(super) fn search<'a>(evaluator: &Evaluator<'_, 'a>, rule: &Rule<'a>) -> Outcome {
    let refused = || Outcome::NotChecked("no input was found that its predicates accept".into());
    let mut pools = Vec::new();
    for input in &rule.inputs {
        let width = input.width.unwrap_or(64);
        let values = match evaluator.probe.pool(&input.guards, width) {
            Ok(values) if values.is_empty() => return refused(),
            Ok(values) => values,
            Err(reason) => return unknown(&reason),
        };
        let is_free = input.guards.is_empty() || values.len() > edges(width).len() / 2;
        pools.push(Pool { width, values, is_free, is_immediate: input.is_immediate });
    }

    // Each immediate goes through all its samples, since its faults lie at the ends of its range.
    let immediates = pools.iter().enumerate().filter(|(_, pool)| pool.is_immediate);
    let sweeps = immediates.flat_map(|(index, pool)| {
        pool.values.iter().map(move |&value| Some((index, Word::new(pool.width, value))))
    });
    let (mut random, mut seen) = (Random::default(), FxHashSet::default());
    let (mut agreed, mut unknowns, mut obstacle) = (0, 0, refused());
    let mut uncovered = FxHashMap::<_, usize>::default();
    for fixed in sweeps.chain(std::iter::repeat_n(None, DRAWS)) {
        let mut inputs = Vec::new();
        for (index, pool) in pools.iter().enumerate() {
            let fixed = fixed.filter(|&(which, _)| which == index).map(|(_, value)| value);
            inputs.push(fixed.unwrap_or_else(|| pool.draw(&mut random, &inputs)));
        }
        if !seen.insert(inputs.iter().map(|input| input.bits).collect::<Vec<_>>()) {
            continue;
        }
        let immediates = pools.iter().zip(&inputs).filter(|(pool, _)| pool.is_immediate);
        let immediates: Vec<_> = immediates.map(|(_, input)| input.bits).collect();
        if uncovered.get(&immediates).is_some_and(|&count| count >= UNCOVERED) {
            continue;
        }
        let trial = trial(evaluator, rule, &inputs, &mut Default::default());
        if matches!(trial, Trial::Stopped(Stop::NotCovered(_))) && !immediates.is_empty() {
            *uncovered.entry(immediates).or_default() += 1;
        }
        match trial {
            Trial::Agree => agreed += 1,
            Trial::Undefined | Trial::Stopped(Stop::Refused) => {}
            // What comes before it says nothing of these operands, so it adds to the meaning.
            Trial::Stopped(Stop::NotCovered(head)) if rule.defines() == Some(head) => {
                obstacle = Outcome::GivesMeaning;
            }
            Trial::Stopped(Stop::NotCovered(head)) => {
                obstacle =
                    Outcome::NotChecked(format!("no meaning of `{head}` covers its operands"));
            }
            Trial::Open => {
                obstacle =
                    Outcome::NotChecked("what is known of its result leaves bits undefined".into());
            }
            Trial::Stopped(Stop::Unknown(reason)) => {
                (obstacle, unknowns) = (unknown(&reason), unknowns + 1);
                if unknowns == PATIENCE && agreed == 0 {
                    break;
                }
            }
            Trial::Differ(..) | Trial::Stopped(Stop::OutOfRange { .. }) => {
                shrink(evaluator, rule, &pools, &mut inputs);
                return Outcome::Counterexample(counterexample::of(evaluator, rule, &inputs));
            }
        }
    }
    if agreed > 0 { Outcome::NoneIn(agreed) } else { obstacle }
}

/// Looks only for a constant that does not fit, in a rule whose result cannot be evaluated.
pub(super) fn constants<'a>(evaluator: &Evaluator<'_, 'a>, rule: &Rule<'a>) -> Option<Outcome> {
    evaluator
        .has_ranges()
        .then(|| search(evaluator, rule))
        .filter(|found| matches!(found, Outcome::Counterexample(_)))
}

/// Moves each input as near to zero as it can go and still show a fault.
fn shrink<'a>(evaluator: &Evaluator<'_, 'a>, rule: &Rule<'a>, pools: &[Pool], inputs: &mut [Word]) {
    for (index, pool) in pools.iter().enumerate().cycle().take(2 * pools.len()) {
        let found = inputs[index];
        let plainer =
            pool.values.iter().take_while(|v| v.unsigned_abs() < found.signed().unsigned_abs());
        let best = plainer.map(|&value| Word::new(pool.width, value)).find(|&value| {
            inputs[index] = value;
            trial(evaluator, rule, inputs, &mut Default::default()).is_fault()
        });
        inputs[index] = best.unwrap_or(found);
    }
}
