//! Looking things up in the [table](super::table) of generic opcodes.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::table::{Isd, ROWS};

/// Something that is true of a generic opcode, whatever the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// `SelectCodeCommon` leaves it in the DAG: it is bookkeeping, or an operand of an instruction.
    KeptAsIs,
    /// It only tells the combiner something about its operand, and selection removes it.
    Assertion,
    /// Its operands are plain values: lowering never makes one a `TargetConstant`.
    Arithmetic,
    /// It calls an intrinsic, whose number is an operand.
    Intrinsic,
    /// It is a floating-point operation that may trap, and so has a chain.
    Strict,
    /// It is an `AtomicSDNode`.
    Atomic,
    /// `SelectionDAG::computeKnownBits` has a case for it. Of any other, LLVM knows no bit.
    KnownBits,
    /// Only the dumps of LLVM 16 and older have it.
    Removed,
}

pub(super) struct Row {
    pub opcode: Isd,
    pub cpp: &'static str,
    pub dump: Option<&'static str>,
    pub tablegen: Option<&'static str>,
    pub operands: Option<usize>,
    pub properties: &'static [Property],
}

macro_rules! optional {
    (_) => {
        None
    };
    ($value:literal) => {
        Some($value)
    };
}

macro_rules! table {
    ($($name:ident $dump:tt $tablegen:tt $operands:tt $($property:ident)*;)*) => {
        use super::generic::{Property, Row, optional};

        /// A generic opcode, spelt as in C++: `Isd::ADD` is `ISD::ADD`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[expect(missing_docs, non_camel_case_types, reason = "these are LLVM's names")]
        pub enum Isd { $($name),* }

        pub(super) static ROWS: &[Row] = &[$(Row {
            opcode: Isd::$name,
            cpp: concat!("ISD::", stringify!($name)),
            dump: optional!($dump),
            tablegen: optional!($tablegen),
            operands: optional!($operands),
            properties: &[$(Property::$property),*],
        }),*];
    };
}

pub(super) use {optional, table};

type ByName = LazyLock<FxHashMap<&'static str, Isd>>;

static BY_CPP_NAME: ByName =
    LazyLock::new(|| Isd::all().map(|isd| (isd.cpp_name(), isd)).collect());

/// Two ordered `VP_REDUCE_SEQ_…` opcodes print as their unordered twins, which come first and win.
static BY_DUMP_NAME: ByName =
    LazyLock::new(|| Isd::all().rev().filter_map(|isd| Some((isd.dump_name()?, isd))).collect());

/// Each leaf that is still to be selected, and the one that is a finished operand.
const TARGET_FORMS: [(Isd, Isd); 9] = [
    (Isd::Constant, Isd::TargetConstant),
    (Isd::ConstantFP, Isd::TargetConstantFP),
    (Isd::GlobalAddress, Isd::TargetGlobalAddress),
    (Isd::GlobalTLSAddress, Isd::TargetGlobalTLSAddress),
    (Isd::FrameIndex, Isd::TargetFrameIndex),
    (Isd::JumpTable, Isd::TargetJumpTable),
    (Isd::ConstantPool, Isd::TargetConstantPool),
    (Isd::ExternalSymbol, Isd::TargetExternalSymbol),
    (Isd::BlockAddress, Isd::TargetBlockAddress),
];

impl Isd {
    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    /// All of them, in the order of LLVM's header.
    pub fn all() -> impl DoubleEndedIterator<Item = Isd> {
        ROWS.iter().map(|row| row.opcode)
    }

    /// The one at this place in [`all`](Self::all).
    pub fn nth(place: usize) -> Option<Isd> {
        ROWS.get(place).map(|row| row.opcode)
    }

    /// From `ISD::ADD`.
    pub fn from_cpp_name(name: &str) -> Option<Isd> {
        BY_CPP_NAME.get(name).copied()
    }

    /// From `add`.
    pub(crate) fn from_dump_name(name: &str) -> Option<Isd> {
        BY_DUMP_NAME.get(name).copied()
    }

    /// `ISD::ATOMIC_FENCE`.
    pub fn cpp_name(self) -> &'static str {
        self.row().cpp
    }

    /// `AtomicFence`. An intrinsic or a condition code prints as what it holds, and has none.
    pub fn dump_name(self) -> Option<&'static str> {
        self.row().dump
    }

    /// `atomic_fence`: the `SDNode` record that LLVM's headers define for it, if they do.
    pub fn tablegen_name(self) -> Option<&'static str> {
        self.row().tablegen
    }

    /// How many operands it takes, glue aside. This is known only for the commonest.
    pub fn operand_count(self) -> Option<usize> {
        self.row().operands
    }

    /// Whether `property` is true of it.
    pub fn has(self, property: Property) -> bool {
        self.row().properties.contains(&property)
    }

    /// What `mutateStrictFPToFP` makes of a strict operation: `FADD` for `STRICT_FADD`.
    pub fn without_strictness(self) -> Option<Isd> {
        match self.cpp_name().strip_prefix("ISD::STRICT_")? {
            "FSETCC" | "FSETCCS" => Some(Isd::SETCC),
            rest => Isd::from_cpp_name(&format!("ISD::{rest}")),
        }
    }

    /// `TargetConstant` for `Constant`, and so on. Any other is its own.
    pub fn target_form(self) -> Isd {
        TARGET_FORMS.iter().find(|(plain, _)| *plain == self).map_or(self, |&(_, target)| target)
    }

    /// The reverse of [`target_form`](Self::target_form).
    pub fn plain_form(self) -> Isd {
        TARGET_FORMS.iter().find(|(_, target)| *target == self).map_or(self, |&(plain, _)| plain)
    }
}
