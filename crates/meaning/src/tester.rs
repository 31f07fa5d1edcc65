//! Runs a claim on chosen inputs, and makes a counterexample as plain as it can.
//!
//! Agreement on the inputs that were tried is evidence, and never proof.

use std::cell::Cell;
use std::rc::Rc;

use isel_dag::Type;
use isel_term::{Format, Input, Run, Term, Terms};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::behaviour::{Action, MEMORY_MASK};
use crate::claim::{Aspect, Claim};
use crate::evaluator::Variable;
use crate::samples::{self, Random, wrap};

/// How many terms a claim may have before fewer inputs are drawn. A large one is nearly always
/// about vectors, in which each lane is a test of its own.
const FULL_SIZE: usize = 1000;
/// How many plainer values are tried in place of each of a counterexample's.
const SHRINKS: usize = 48;

/// What came of one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trial {
    /// A predicate refuses it, or the source is undefined.
    Refused,
    /// A call gave no answer.
    Failed,
    /// The meanings do not say what the result does.
    Uncovered,
    /// The sides differ, but that may be the fault of a guess.
    Doubted,
    /// They agree.
    Agrees,
    /// They agree, by the meaning that a sibling pattern gives.
    AgreesWithSibling,
    /// They differ.
    Wrong,
}

/// How many inputs came to each end, and the first that did.
#[derive(Default)]
pub struct Tally(FxHashMap<Trial, (usize, Input)>);

impl Tally {
    /// How many different inputs came to it.
    pub fn count(&self, trial: Trial) -> usize {
        self.0.get(&trial).map_or(0, |found| found.0)
    }

    /// One that did. A wrong one has been made plain.
    pub fn example(&self, trial: Trial) -> Option<&Input> {
        self.0.get(&trial).map(|found| &found.1)
    }

    /// On how many the two sides were compared, and agreed.
    pub fn agreed(&self) -> usize {
        self.count(Trial::Agrees) + self.count(Trial::AgreesWithSibling)
    }
}

/// One lane of a variable, and the values to draw it from.
struct Slot {
    term: Term,
    format: Option<Format>,
    /// The plainest first.
    values: Rc<[i128]>,
    /// Whether only those will do.
    is_bound: bool,
}

/// Tests one claim.
pub struct Tester<'t> {
    terms: &'t Terms,
    claim: &'t Claim,
    calls: &'t dyn Fn(u32, &[u128]) -> Option<u128>,
    slots: Vec<Slot>,
    /// The constants in the claim. A comparison with one turns there.
    constants: Vec<i128>,
    memory_mask: Option<Term>,
}

thread_local! {
    static PLAIN: std::cell::RefCell<FxHashMap<Type, Rc<[i128]>>> = Default::default();
}

/// The values of a type where mistakes gather, the plainest first.
fn plain_values(ty: Type) -> Rc<[i128]> {
    let make = || match Format::of(ty) {
        Some(format) => samples::floats(format).into(),
        None => {
            let mut values = samples::edges(crate::value::width(ty));
            values.sort_by_key(|value| (value.unsigned_abs(), *value < 0));
            values.into()
        }
    };
    PLAIN.with_borrow_mut(|known| Rc::clone(known.entry(ty).or_insert_with(make)))
}

impl<'t> Tester<'t> {
    /// `calls` answers the claim's [`isel_term::Op::Call`]s, if it can.
    pub fn new(
        terms: &'t Terms,
        claim: &'t Claim,
        variables: &[Variable],
        calls: &'t dyn Fn(u32, &[u128]) -> Option<u128>,
    ) -> Self {
        let mut slots = Vec::new();
        for Variable { value, pool, .. } in variables {
            let values = pool.clone().unwrap_or_else(|| plain_values(value.ty.element()));
            let (format, is_bound) = (Format::of(value.ty), pool.is_some());
            let slot = |term| Slot { term, format, values: Rc::clone(&values), is_bound };
            slots.extend(value.lanes.iter().map(|lane| slot(lane.bits)));
        }
        let effects = claim.source.effects.iter().chain(&claim.result.effects);
        let mut accesses =
            effects.filter(|it| matches!(it.action, Action::Load { .. } | Action::Store { .. }));
        let memory_mask = accesses.next().map(|_| terms.variable(MEMORY_MASK, 8));
        let constants = terms.constants().into_iter().map(|bits| bits as i128).chain([0]).collect();
        Self { terms, claim, calls, slots, constants, memory_mask }
    }

    /// Gives `look` the values of terms on an input. Also says whether every call had an answer.
    pub fn on<T>(&self, input: &Input, look: impl FnOnce(&Run<'_>) -> T) -> (T, bool) {
        let is_answered = Cell::new(true);
        let calls = |function, operands: &[u128]| {
            let answer = (self.calls)(function, operands);
            is_answered.set(is_answered.get() && answer.is_some());
            answer.unwrap_or(0)
        };
        (look(&Run::new(self.terms, input, &calls)), is_answered.get())
    }

    /// Runs the claim on one input.
    pub fn trial(&self, input: &Input) -> Trial {
        let claim = self.claim;
        let (trial, is_answered) = self.on(input, |run| {
            if !run.holds(claim.applies) {
                Trial::Refused
            } else if run.holds(claim.is_wrong) {
                // Whether a constant fits does not depend on what any node computes.
                let is_sure = matches!(claim.difference(run), Some(Aspect::Range(_)))
                    && !claim.actions(run).any(|it| matches!(it, Action::Unasked(_)));
                if is_sure || !run.holds(claim.is_doubted) { Trial::Wrong } else { Trial::Doubted }
            } else if !run.holds(claim.is_covered) {
                Trial::Uncovered
            } else if run.holds(claim.uses_sibling) {
                Trial::AgreesWithSibling
            } else {
                Trial::Agrees
            }
        });
        if is_answered { trial } else { Trial::Failed }
    }

    /// Tries every value of each pool, since an immediate's faults lie at the ends of its range,
    /// and then `draws` more inputs. It stops at the first that is wrong. The seed is fixed.
    pub fn search(&self, draws: usize) -> Tally {
        let draws = draws * FULL_SIZE / self.terms.count().clamp(FULL_SIZE, 10 * FULL_SIZE);
        // After this many inputs of which none could be compared, a claim is given up.
        let patience = draws / 5;
        let bound = self.slots.iter().enumerate().filter(|(_, slot)| slot.is_bound);
        let sweeps =
            bound.flat_map(|(index, slot)| slot.values.iter().map(move |&it| Some((index, it))));
        // A claim that is true on its face needs only to be seen to apply.
        let is_plain = self.terms.known(self.claim.is_wrong) == Some(0);
        let is_blind = is_plain && self.terms.known(self.claim.is_covered) == Some(0);
        let (mut random, mut seen, mut tally) =
            (Random::default(), FxHashSet::default(), Tally::default());
        for fixed in sweeps.chain(std::iter::repeat_n(None, draws)) {
            let (mut input, mut drawn) = (Input::default(), Vec::new());
            for (index, slot) in self.slots.iter().enumerate() {
                let fixed = fixed.filter(|&(which, _)| which == index).map(|(_, value)| value);
                drawn.push(wrap(
                    fixed.unwrap_or_else(|| self.draw(slot, &mut random, &drawn)),
                    slot.term.width,
                ));
                input.set(slot.term, drawn[index] as u128);
            }
            input.seed = random.bits(64) as u64;
            if let Some(mask) = self.memory_mask {
                input.set(mask, random.pick(&[0xff, 0xff, 0xff, 0xff, 0x80, 1, 1, 0]));
            } else if !seen.insert(drawn) {
                continue;
            }
            let trial = self.trial(&input);
            let input = if trial == Trial::Wrong { self.shrink(input) } else { input };
            tally.0.entry(trial).or_insert((0, input)).0 += 1;
            let wasted = tally.count(Trial::Failed)
                + if fixed.is_none() { tally.count(Trial::Uncovered) } else { 0 };
            let is_hopeless =
                tally.agreed() == 0 && wasted >= patience || is_blind && trial == Trial::Uncovered;
            let is_enough = is_plain
                && (tally.agreed() >= draws / 20
                    || tally.count(Trial::Uncovered) >= patience && fixed.is_none());
            if matches!(trial, Trial::Wrong | Trial::Doubted) || is_hopeless || is_enough {
                break;
            }
        }
        tally
    }

    fn draw(&self, slot: &Slot, random: &mut Random, earlier: &[i128]) -> i128 {
        let (width, values) = (slot.term.width, &slot.values);
        let other = if earlier.is_empty() { 0 } else { random.pick(earlier) };
        let nudge = random.below(3) as i128 - 1;
        match (random.below(if slot.is_bound { 4 } else { 13 }), slot.format) {
            (0, _) => random.pick(&values[..values.len().min(4)]),
            (1, _) => random.pick(&values[..values.len().min(130)]),
            (2 | 3, _) => random.pick(values),
            // Floats of like size, whose sums and products round.
            (4 | 5 | 7 | 8, Some(format)) => {
                let number = random.bits(54) as f64 / 2f64.powi(random.pick(&[20, 50, 52, 53]));
                format.encode(number) as i128
            }
            (9, Some(format)) => other ^ format.sign() as i128,
            // A shift amount.
            (4 | 5, _) => random.below(width as usize) as i128,
            // Comparisons turn where two values meet, and an `or` is an `add` where they do not.
            (6, _) => other.wrapping_add(nudge),
            (7, _) => random.bits(width) & !other,
            (8, _) => random.field(width),
            (9, _) => random.pick(&self.constants).wrapping_add(nudge),
            _ => random.bits(width),
        }
    }

    /// Moves each variable to the plainest value that still shows a fault.
    pub fn shrink(&self, mut input: Input) -> Input {
        let tries = if self.slots.len() > 16 { 2 } else { SHRINKS };
        for slot in self.slots.iter().chain(&self.slots) {
            let found = input.get(slot.term);
            let plainer = slot
                .values
                .iter()
                .map(|&value| value as u128 & isel_dag::low_bits(slot.term.width));
            let best = plainer.take(tries).take_while(|&value| value != found).find(|&value| {
                input.set(slot.term, value);
                self.trial(&input) == Trial::Wrong
            });
            input.set(slot.term, best.unwrap_or(found));
        }
        input
    }
}
