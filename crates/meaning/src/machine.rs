//! What the generic nodes' meanings depend on: `DataLayout`, and a little of `TargetLowering`.

use std::rc::Rc;

use isel_dag::Type;
use isel_tablegen::Records;
use isel_term::{Term, Terms};

use crate::value::Lane;

/// What a comparison gives: `TargetLoweringBase::BooleanContent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Booleans {
    /// Only bit 0 counts.
    Undefined,
    /// False is 0 and true is 1.
    ZeroOrOne,
    /// False is 0 and true is all ones.
    ZeroOrNegativeOne,
    /// It depends on the subtarget, so that only bit 0 can be compared.
    Unsettled,
}

/// The facts about a target that meanings depend on.
#[derive(Clone, Debug)]
pub struct Machine {
    /// The type of an address.
    pub pointer: Type,
    /// Whether the highest byte of a number comes first in memory.
    pub is_big_endian: bool,
    /// Whether the target has the other byte order too, and does this otherwise there.
    pub has_both_orders: bool,
    /// From `setBooleanContents`.
    pub booleans: Booleans,
    /// The same, for a comparison of floats.
    pub float_booleans: Booleans,
    /// From `setBooleanVectorContents`.
    pub vector_booleans: Booleans,
    /// The register whose low bit is the carry that `addc` and `adde` pass by glue.
    pub carry: Rc<str>,
    /// Whether a subtraction sets that when it does not borrow, as on ARM.
    pub inverts_borrow: bool,
    /// The offset and the size of each subregister index, from number 1, if they are fixed.
    pub subregisters: Rc<[Option<(u32, u32)>]>,
    /// Whether those offsets count from a register's highest bit.
    pub counts_from_the_top: bool,
}

impl Default for Machine {
    /// 32-bit and little-endian. A scalar comparison gives 1, and a vector one all ones.
    fn default() -> Self {
        Self {
            pointer: Type::I32,
            is_big_endian: false,
            has_both_orders: false,
            booleans: Booleans::ZeroOrOne,
            float_booleans: Booleans::ZeroOrOne,
            vector_booleans: Booleans::ZeroOrNegativeOne,
            carry: "the carry".into(),
            inverts_borrow: false,
            subregisters: Rc::default(),
            counts_from_the_top: false,
        }
    }
}

impl Machine {
    /// The default, with the subregister indices that `records` define.
    pub fn with_subregisters(records: &Records) -> Self {
        let indices = records.derived("SubRegIndex").into_iter().map(|index| {
            let bits = |field| u32::try_from(index.int(field)?).ok().filter(|&bits| bits < 1 << 15);
            bits("Offset").zip(bits("Size"))
        });
        Self { subregisters: indices.collect(), ..Self::default() }
    }

    /// What a comparison of values of this type gives: `getBooleanContents`.
    pub fn booleans_of(&self, compared: Type) -> Booleans {
        match (compared.is_vector(), compared.is_float()) {
            (true, _) => self.vector_booleans,
            (_, true) => self.float_booleans,
            _ => self.booleans,
        }
    }
}

impl Booleans {
    /// The one that C++ calls `name`, such as `ZeroOrOneBooleanContent`.
    pub fn named(name: &str) -> Option<Self> {
        let all = [Self::Undefined, Self::ZeroOrOne, Self::ZeroOrNegativeOne];
        all.into_iter().find(|it| name.strip_suffix("BooleanContent") == Some(&format!("{it:?}")))
    }

    /// One bit, as a comparison of this width gives it.
    pub(crate) fn widen(self, t: &Terms, truth: Lane, width: u32) -> Lane {
        match self {
            Self::Undefined | Self::Unsettled => truth.any_extend(t, width),
            Self::ZeroOrOne => truth.moved(|term| t.zext(term, width)),
            Self::ZeroOrNegativeOne => truth.moved(|term| t.sext(term, width)),
        }
    }

    /// A condition as one bit. It is poison if no comparison could have given it.
    pub(crate) fn narrow(self, t: &Terms, condition: Lane) -> Lane {
        let truth = condition.moved(|term| t.extract(term, 0, 1));
        if self == Self::Unsettled {
            let [one, all] =
                [Self::ZeroOrOne, Self::ZeroOrNegativeOne].map(|it| it.narrow(t, condition));
            return Lane { poison: t.and(one.poison, all.poison), ..truth };
        }
        let proper = self.widen(t, truth, condition.bits.width);
        let open: Term = t.or(proper.undefined, condition.undefined);
        truth.poisoned(t, t.is_nonzero(t.and_not(t.xor(proper.bits, condition.bits), open)))
    }
}
