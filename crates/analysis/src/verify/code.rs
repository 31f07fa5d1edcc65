//! A backend's C++ in one mode, and what has been learnt of it, which many patterns share.

use std::cell::RefCell;
use std::rc::Rc;

use isel_dag::Type;
use isel_hooks::Unknown;
use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use super::access::Accepted;
use super::shapes::Match;
use crate::probe::Probe;

type Memo<K, V> = RefCell<FxHashMap<K, V>>;

/// A transform, the leaves that guard its input, the two widths, and the constant that it made.
type Inversion<'a> = (Record<'a>, Vec<Record<'a>>, [u32; 2], u128);

pub(super) struct Code<'a> {
    pub probe: Rc<Probe<'a>>,
    /// What a `ComplexPattern` makes of values of a type, as an address or not.
    pub matches: Memo<(Record<'a>, Type, bool), Rc<[Match]>>,
    /// The access that some fragments accept, by the type of its value and its count of operands.
    pub accesses: Memo<(Vec<Record<'a>>, Type, usize), Result<Accepted, String>>,
    /// Whether the formula for some C++ agrees with running it, at one width.
    pub has_formula: Memo<(Record<'a>, u32), bool>,
    /// A constant that a transform turns into a given one.
    pub inverses: Memo<Inversion<'a>, Option<i128>>,
}

impl<'a> Code<'a> {
    pub fn new(probe: Rc<Probe<'a>>) -> Self {
        let (matches, accesses, has_formula, inverses) = Default::default();
        Self { probe, matches, accesses, has_formula, inverses }
    }
}

/// Why some C++ gave no answer, as the reason for a verdict.
pub(super) fn cannot_run(unknown: &Unknown) -> String {
    format!("`{}` cannot be run: {}", unknown.name, unknown.why)
}
