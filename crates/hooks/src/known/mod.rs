//! Known bits and sign bits, as `SelectionDAG` computes them.
//!
//! A pattern matches by what LLVM can prove, not by what is true. So each result also says whether
//! it is *complete*. Where LLVM has a rule that this lacks, it is not, and a question that the
//! missing bits could settle is unknown.
//!
//! ```text
//! shl (and x, 15), 4     zero but for bits 4 to 7, and complete: LLVM knows no more
//! sdiv x, 10             no bit is known, and not complete: LLVM has a rule for `sdiv`
//! ```

mod arithmetic;
mod bits;
mod lanes;
mod nodes;
mod signs;

use isel_dag::{Dag, Extension, Isd, NodeId, Property, Type, Value};

pub use arithmetic::Promises;
pub use bits::KnownBits;
pub use lanes::Lanes;
pub use signs::SignBits;

/// How far below a value LLVM looks.
const MAX_DEPTH: u32 = 6;

/// What the bits of a comparison's result are, above the lowest: LLVM's `BooleanContent`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Booleans {
    /// Anything.
    Undefined,
    /// Zero.
    ZeroOrOne,
    /// Copies of the lowest.
    ZeroOrAllOnes,
}

/// What only the backend's `TargetLowering` can say. `None` is "that could not be worked out".
pub trait Lowering {
    /// Whether a node can be relied on, and is not only a working choice.
    fn is_sure(&self, _node: NodeId) -> bool {
        true
    }

    /// `computeKnownBitsForTargetNode`: for one of its own nodes, or an intrinsic.
    fn bits(&self, _value: Value, _lanes: Lanes, _depth: u32) -> Option<KnownBits> {
        None
    }

    /// `ComputeNumSignBitsForTargetNode`.
    fn sign_bits(&self, _value: Value, _lanes: Lanes, _depth: u32) -> Option<SignBits> {
        None
    }

    /// `computeKnownBitsForFrameIndex`, given what LLVM's own gives.
    fn slot_bits(&self, _value: Value, by_alignment: KnownBits) -> Option<KnownBits> {
        Some(by_alignment)
    }

    /// What the data layout says.
    fn is_big_endian(&self) -> Option<bool> {
        None
    }

    /// `getExtendForAtomicOps`.
    fn atomic_extension(&self) -> Option<Extension> {
        None
    }

    /// `getBooleanContents`.
    fn booleans(&self, _compared: Type) -> Option<Booleans> {
        None
    }
}

impl Lowering for () {}

/// Works out known bits and sign bits in one DAG.
pub struct Analysis<'d> {
    /// The DAG.
    pub dag: &'d Dag,
    /// Its backend.
    pub backend: &'d dyn Lowering,
}

impl Analysis<'_> {
    fn width(&self, value: Value) -> u32 {
        self.dag.type_of(value).element().bits().unwrap_or(0)
    }

    fn generic(&self, value: Value) -> Option<Isd> {
        self.dag[value.node].opcode.generic()
    }

    /// Whether LLVM asks the backend about a node.
    fn is_for_backend(&self, value: Value) -> bool {
        let opcode = &self.dag[value.node].opcode;
        opcode.is_target() || opcode.has(Property::Intrinsic)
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
                (Some(Isd::ZERO_EXTEND | Isd::TRUNCATE), &[inner]) => inner,
                _ => value,
            };
            let is_not = |mask: Value| match (self.generic(mask), &*self.dag[mask.node].operands) {
                (Some(Isd::XOR), &[_, by]) => {
                    self.dag.type_of(by).is_vector() || self.dag[by.node].integer() == Some(-1)
                }
                (opcode, _) => opcode == Some(Isd::ANY_EXTEND),
            };
            self.generic(inner) == Some(Isd::AND)
                && self.dag[inner.node].operands.iter().any(|&it| is_not(it))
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
