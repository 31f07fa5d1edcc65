//! Works out terms on one input.

use std::cell::RefCell;

use isel_dag::low_bits;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::op::Op;
use crate::terms::{Entry, Term, Terms};

/// A value for each variable, and for each unknown function on each of its operands.
#[derive(Clone, Debug, Default)]
pub struct Input {
    variables: FxHashMap<Term, u128>,
    pub(crate) functions: FxHashMap<(u32, u32, Vec<u128>), u128>,
    /// Chooses the values of unknown functions that are not given.
    pub seed: u64,
}

impl Input {
    /// Gives a variable its value. One that is given none is 0.
    pub fn set(&mut self, variable: Term, bits: u128) {
        self.variables.insert(variable, bits & low_bits(variable.width));
    }

    /// The value of a variable.
    pub fn get(&self, variable: Term) -> u128 {
        self.variables.get(&variable).copied().unwrap_or(0)
    }

    fn unknown(&self, name: u32, width: u32, operands: &[u128]) -> u128 {
        let given = (!self.functions.is_empty())
            .then(|| self.functions.get(&(name, width, operands.to_vec())));
        given.flatten().copied().unwrap_or_else(|| {
            let mix = |state: u64, word: u64| {
                let z = (state ^ word).wrapping_add(1).wrapping_mul(0xbf58_476d_1ce4_e5b9);
                let z = (z ^ z >> 29).wrapping_mul(0x94d0_49bb_1331_11eb);
                z ^ z >> 32
            };
            let words = operands.iter().flat_map(|&bits| [bits as u64, (bits >> 64) as u64]);
            let low = words.fold(mix(mix(self.seed, 0), name.into()), mix);
            u128::from(mix(low, 0)) << 64 | u128::from(low)
        })
    }
}

/// The values of terms on one input. Each is worked out once, and only if it is needed.
pub struct Run<'r> {
    terms: &'r Terms,
    input: &'r Input,
    calls: &'r dyn Fn(u32, &[u128]) -> u128,
    values: RefCell<Vec<Option<u128>>>,
}

impl<'r> Run<'r> {
    /// `calls` is given the number and the operands of each [`Op::Call`].
    pub fn new(
        terms: &'r Terms,
        input: &'r Input,
        calls: &'r dyn Fn(u32, &[u128]) -> u128,
    ) -> Self {
        Self { terms, input, calls, values: RefCell::default() }
    }

    /// Whether a term is not zero.
    pub fn holds(&self, term: Term) -> bool {
        self.value(term) != 0
    }

    /// The bits of a term.
    pub fn value(&self, term: Term) -> u128 {
        let (mut values, entries) = (self.values.borrow_mut(), self.terms.entries.borrow());
        values.resize(entries.len(), None);
        self.find(term, &entries, &mut values)
    }

    fn find(&self, term: Term, entries: &[Entry], values: &mut [Option<u128>]) -> u128 {
        if let Some(value) = values[term.index as usize] {
            return value;
        }
        let Entry { op, ref operands, .. } = entries[term.index as usize];
        let mut operand = |index: usize| self.find(operands[index], entries, values);
        let value = match op {
            Op::Constant(bits) => bits,
            Op::Variable(_) => self.input.get(term),
            Op::Select => {
                let chosen = if operand(0) == 1 { 1 } else { 2 };
                operand(chosen)
            }
            Op::And if operand(0) == 0 => 0,
            Op::Unknown(name) => {
                let all: SmallVec<[u128; 3]> = (0..operands.len()).map(operand).collect();
                self.input.unknown(name, term.width, &all)
            }
            Op::Call(function) => {
                let all: SmallVec<[u128; 3]> = (0..operands.len()).map(operand).collect();
                (self.calls)(function, &all)
            }
            _ => {
                let mut all = [0; 3];
                (0..operands.len()).for_each(|at| all[at] = operand(at));
                op.apply(term.width, operands[0].width, all)
            }
        };
        *values[term.index as usize].insert(value & low_bits(term.width))
    }
}
