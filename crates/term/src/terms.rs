//! The store of terms. Equal terms are one term, and what is plainly known is folded at once.
//!
//! Most of a formula says "nothing is undefined here", and folds away. The two sides of a right
//! pattern often fold to the very same term.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use isel_dag::low_bits;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::op::Op;

/// How many terms one store may hold.
pub const MOST_TERMS: usize = 200_000;
/// How deeply a term may nest.
pub const MOST_DEPTH: u32 = 1500;

/// A value of 1 to 128 bits, in some [`Terms`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term {
    pub(crate) index: u32,
    /// How many bits it has.
    pub width: u32,
}

type Operands = SmallVec<[Term; 3]>;

pub(crate) struct Entry {
    pub op: Op,
    pub operands: Operands,
    depth: u32,
}

/// Makes terms, and holds them.
#[derive(Default)]
pub struct Terms {
    pub(crate) entries: RefCell<Vec<Entry>>,
    known: RefCell<FxHashMap<(Op, u32, Operands), Term>>,
    names: RefCell<FxHashMap<Rc<str>, u32>>,
    pub(crate) formulas: RefCell<FxHashMap<Term, Term>>,
    is_overfull: Cell<bool>,
}

impl Terms {
    /// Whether a limit was passed. Terms that were made after that are wrong, and must not be used.
    pub fn is_overfull(&self) -> bool {
        self.is_overfull.get()
    }

    /// How many terms it holds.
    pub fn count(&self) -> usize {
        self.entries.borrow().len()
    }

    /// The low `width` bits of `bits`.
    pub fn constant(&self, width: u32, bits: u128) -> Term {
        self.intern(Op::Constant(bits & low_bits(width)), width, &[])
    }

    /// An input. The same name and width give the same input.
    pub fn variable(&self, name: &str, width: u32) -> Term {
        self.intern(Op::Variable(self.number(name)), width, &[])
    }

    /// A function of which nothing is known but that equal operands give equal results.
    pub fn unknown(&self, name: &str, width: u32, operands: &[Term]) -> Term {
        self.intern(Op::Unknown(self.number(name)), width, operands)
    }

    /// A function that a [`Run`](crate::Run) asks its caller about. To a solver it is unknown,
    /// unless it is given a [`formula`](Self::set_formula).
    pub fn call(&self, function: u32, width: u32, operands: &[Term]) -> Term {
        self.intern(Op::Call(function), width, operands)
    }

    /// Tells a solver what a call computes. A run still asks its caller.
    pub fn set_formula(&self, call: Term, formula: Term) {
        assert_eq!(call.width, formula.width);
        self.formulas.borrow_mut().insert(call, formula);
    }

    /// What a term does.
    pub fn op(&self, term: Term) -> Op {
        self.entries.borrow()[term.index as usize].op
    }

    /// What it does it to.
    pub fn operands(&self, term: Term) -> Operands {
        self.entries.borrow()[term.index as usize].operands.clone()
    }

    /// Its value, if that is the same on every input and plain to see.
    pub fn known(&self, term: Term) -> Option<u128> {
        if let Op::Constant(bits) = self.op(term) { Some(bits) } else { None }
    }

    /// Every constant that has been made.
    pub fn constants(&self) -> Vec<u128> {
        let bits =
            |entry: &Entry| if let Op::Constant(bits) = entry.op { Some(bits) } else { None };
        self.entries.borrow().iter().filter_map(bits).collect()
    }

    fn number(&self, name: &str) -> u32 {
        let mut names = self.names.borrow_mut();
        let next = names.len() as u32;
        names.get(name).copied().unwrap_or_else(|| *names.entry(name.into()).or_insert(next))
    }

    /// Any operation but the first four of [`Op`].
    pub fn make(&self, op: Op, width: u32, operands: &[Term]) -> Term {
        let mut operands = Operands::from(operands);
        if op.is_commutative() {
            operands.sort_by_key(|&term| (self.known(term).is_some(), term));
        }
        let mut values = [None; 3];
        for (value, &operand) in values.iter_mut().zip(&operands) {
            *value = self.known(operand);
        }
        if values[..operands.len()].iter().all(Option::is_some) {
            let values = values.map(Option::unwrap_or_default);
            return self.constant(width, op.apply(width, operands[0].width, values));
        }
        self.simplify(op, width, &operands, values)
            .unwrap_or_else(|| self.intern(op, width, &operands))
    }

    fn simplify(
        &self,
        op: Op,
        width: u32,
        operands: &[Term],
        known: [Option<u128>; 3],
    ) -> Option<Term> {
        use Op::*;
        let (a, b) = (operands[0], *operands.last()?);
        let (inner, below) = (self.op(a), self.operands(a));
        let is_ones = known[1] == Some(low_bits(a.width));
        Some(match (op, known[1]) {
            (Select, _) if known[0] == Some(1) || operands[1] == b => operands[1],
            (Select, _) if known[0] == Some(0) => b,
            (Select, Some(1)) if width == 1 && known[2] == Some(0) => a,
            (Or | Xor | Add | Sub | Shl | LShr | AShr, Some(0)) => a,
            (Shl | LShr | AShr, _) if known[0] == Some(0) => a,
            (And | Mul, Some(0)) => b,
            (And, _) if is_ones => a,
            (Or, _) if is_ones => b,
            (And | Or, _) if a == b => a,
            (Xor | Sub | ULt | SLt, _) if a == b => self.constant(width, 0),
            (Eq, _) if a == b => self.constant(1, 1),
            (Eq, Some(1)) if a.width == 1 => a,
            (Xor, Some(_)) if inner == Xor && self.known(below[1]).is_some() => {
                self.xor(below[0], self.xor(below[1], b))
            }
            (Extract(0) | SExt, _) if a.width == width => a,
            (Extract(low), _) => match inner {
                Extract(start) => self.extract(below[0], start + low, width),
                SExt if low + width <= below[0].width => self.extract(below[0], low, width),
                Concat if low + width <= below[1].width => self.extract(below[1], low, width),
                Concat if low >= below[1].width => {
                    self.extract(below[0], low - below[1].width, width)
                }
                _ => return None,
            },
            (Concat, _) => match (inner, self.op(b)) {
                (Extract(high), Extract(low))
                    if high == low + b.width && below == self.operands(b) =>
                {
                    self.extract(below[0], low, width)
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    fn intern(&self, op: Op, width: u32, operands: &[Term]) -> Term {
        assert!((1..=128).contains(&width), "{op:?} is {width} bits wide");
        let key = (op, width, Operands::from(operands));
        if let Some(&term) = self.known.borrow().get(&key) {
            return term;
        }
        let mut entries = self.entries.borrow_mut();
        let below = operands.iter().map(|operand| entries[operand.index as usize].depth).max();
        let depth = below.unwrap_or(0) + 1;
        if !operands.is_empty() && (depth > MOST_DEPTH || entries.len() >= MOST_TERMS) {
            self.is_overfull.set(true);
            drop(entries);
            return self.constant(width, 0);
        }
        let term = Term { index: entries.len() as u32, width };
        entries.push(Entry { op, operands: key.2.clone(), depth });
        self.known.borrow_mut().insert(key, term);
        term
    }
}
