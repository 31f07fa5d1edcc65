//! Known bits and sign bits, as `SelectionDAG` computes them.
//!
//! A pattern matches by what LLVM can prove, not by what is true. So each result also says whether
//! it is *complete*. Where LLVM has a rule that this lacks, it is not, and a question that the
//! missing bits could settle is unknown.

mod bits;
mod nodes;
mod signs;

use isel_dag::{Dag, NodeId, Type, Value};

pub use bits::KnownBits;
pub(crate) use bits::low_bits;
pub(crate) use signs::SignBits;

/// How far below a value LLVM looks.
const MAX_DEPTH: u32 = 6;

/// What the bits of a comparison's result are, above the lowest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Booleans {
    Undefined,
    ZeroOrOne,
    ZeroOrAllOnes,
}

/// What only the backend can say. `None` is "that could not be worked out".
pub(crate) trait Backend {
    fn is_sure(&self, _node: NodeId) -> bool {
        true
    }

    /// For one of its own nodes, or an intrinsic.
    fn bits(&self, _value: Value, _width: u32, _depth: u32) -> Option<KnownBits> {
        None
    }

    fn sign_bits(&self, _value: Value, _depth: u32) -> Option<SignBits> {
        None
    }

    fn booleans(&self, _compared: Type) -> Option<Booleans> {
        None
    }
}

impl Backend for () {}

pub(crate) struct Analysis<'d> {
    pub dag: &'d Dag,
    pub backend: &'d dyn Backend,
}

impl Analysis<'_> {
    fn width(&self, value: Value) -> u32 {
        self.dag.type_of(value).element().bits().unwrap_or(0)
    }

    /// The opcode without its `ISD::`, or `None` for one that the backend answers for.
    fn generic(&self, value: Value) -> Option<&str> {
        let name = self.dag[value.node].opcode.name().strip_prefix("ISD::");
        name.filter(|name| !name.starts_with("INTRINSIC_"))
    }

    /// `haveNoCommonBitsSet`.
    pub fn are_disjoint(&self, a: Value, b: Value) -> Option<bool> {
        let (known_a, known_b) = (self.bits(a, 0), self.bits(b, 0));
        if known_a.width <= 128 && known_a.max() & known_b.max() == 0 {
            return Some(true);
        }
        // LLVM also recognises `x & ~m` beside `m` or `y & m`, perhaps under a change of width.
        let may_be_masked = |value: Value| {
            let inner = match (self.generic(value), &*self.dag[value.node].operands) {
                (Some("ZERO_EXTEND" | "TRUNCATE"), &[inner]) => inner,
                _ => value,
            };
            let mut operands = self.dag[inner.node].operands.iter();
            self.generic(inner) == Some("AND")
                && operands.any(|&mask| matches!(self.generic(mask), Some("XOR" | "ANY_EXTEND")))
        };
        let clash = known_a.one & known_b.one != 0;
        let is_sure = known_a.is_complete()
            && known_b.is_complete()
            && !may_be_masked(a)
            && !may_be_masked(b);
        (clash || is_sure).then_some(false)
    }
}

impl KnownBits {
    /// What is known of `value` without any of the backend's C++.
    pub fn of(dag: &Dag, value: Value) -> Self {
        Analysis { dag, backend: &() }.bits(value, 0)
    }
}
