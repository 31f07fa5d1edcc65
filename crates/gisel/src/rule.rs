//! What a pattern becomes: a tree of tests on generic instructions, and a tree of instructions to
//! build.
//!
//! The types are named after LLVM's, in `GlobalISelMatchTable.h`. A [`Rule`] is its `RuleMatcher`,
//! and a [`BuildAction`] its `BuildMIAction`.

use isel_dag::Ordering;
use isel_mir::Llt;
use isel_patterns::{Node, Pattern, Predicate};
use isel_tablegen::Record;

/// An imported pattern. It displays as generic MIR, an arrow, and the MIR that replaces it.
pub struct Rule<'a> {
    pub(crate) pattern: Pattern<'a>,
    pub(crate) root: InstructionMatcher<'a>,
    pub(crate) build: BuildAction<'a>,
}

impl<'a> Rule<'a> {
    /// The pattern that it came from.
    pub fn pattern(&self) -> Pattern<'a> {
        self.pattern
    }

    /// The generic instruction that it selects, such as `G_ADD`.
    pub fn opcode(&self) -> &'a str {
        self.root.opcode
    }

    /// How many operands that must have, results included.
    pub fn operands(&self) -> usize {
        self.root.op_matchers.len()
    }
}

/// One generic instruction that a rule asks for.
pub(crate) struct InstructionMatcher<'a> {
    /// The node of the pattern that it stands for.
    pub part: Node<'a>,
    pub opcode: &'a str,
    pub tests: Vec<InstructionPredicate<'a>>,
    /// Its results, and then its inputs.
    pub op_matchers: Vec<OperandMatcher<'a>>,
    pub results: usize,
}

/// One operand of an [`InstructionMatcher`].
pub(crate) struct OperandMatcher<'a> {
    pub part: Node<'a>,
    pub name: Option<String>,
    pub tests: Vec<OperandPredicate<'a>>,
}

/// A test of a whole instruction.
pub(crate) enum InstructionPredicate<'a> {
    /// The `ImmediateCode` of a fragment accepts the constant.
    Immediate(Record<'a>),
    Access(Access),
    /// Every lane is this constant.
    Splat(i64),
    /// Its result has exactly so many uses.
    Uses(usize),
    /// The `GISelPredicateCode` of a fragment accepts it.
    Code(Predicate<'a>),
}

/// A test of what follows an instruction's `::`.
#[derive(Clone, PartialEq)]
pub(crate) enum Access {
    /// `None` is an access that is not atomic.
    Ordered(Option<Ordering>),
    AtLeast(Ordering),
    WeakerThan(Ordering),
    Bytes(u64),
    /// It is as wide as the register.
    Full,
    /// It is narrower than the register.
    Narrow,
    AddressSpaces(Vec<i64>),
    Aligned(u64),
}

/// A test of one operand.
pub(crate) enum OperandPredicate<'a> {
    /// It is an immediate, and no register.
    Immediate,
    ImmediateCode(Record<'a>),
    /// The `GISelLeafPredicateCode` of a fragment accepts it.
    LeafCode(Record<'a>),
    /// It is the same as the first operand that has its name.
    Same {
        through_copies: bool,
    },
    /// The function of this `GIComplexOperandMatcher` accepts it.
    Complex(Record<'a>),
    Intrinsic(&'a str),
    /// It is `intpred(eq)` or the like.
    Comparison(String),
    /// It is a register, and this is what defines it.
    Defined {
        by: Box<InstructionMatcher<'a>>,
        through_copies: bool,
    },
    /// It is a register that holds this constant.
    Constant(i64),
    /// It is this number itself.
    Literal(i64),
    Type(Llt),
    /// It is a pointer into any address space, of this width if one is given.
    Pointer(Option<u64>),
    /// It is in the bank of this register class.
    Bank(Record<'a>),
    Block,
    /// No test: it is an operand of a fragment whose C++ is given those. It counts for the order.
    Recorded,
}

/// One instruction that a rule builds.
pub(crate) struct BuildAction<'a> {
    pub instruction: Record<'a>,
    /// The class of its first result, if one can be named.
    pub class: Option<Record<'a>>,
    /// One for each of its `outs`.
    pub outputs: Vec<Output<'a>>,
    pub inputs: Vec<OperandRenderer<'a>>,
}

/// Where a result of a [`BuildAction`] goes.
pub(crate) enum Output<'a> {
    /// To the register that held this result of the matched instruction.
    Matched(usize),
    /// To a new register, which the instruction above reads.
    Temporary,
    /// To a new register that nothing reads.
    Unused,
    /// To a fixed register that nothing reads.
    Fixed(Record<'a>),
}

/// What fills an input of a [`BuildAction`]. The names are those of the pattern.
pub(crate) enum OperandRenderer<'a> {
    /// The matched operand itself.
    Operand(&'a str),
    /// The same, when it is a `timm`.
    Immediate(&'a str),
    /// The matched operand, or this register if it holds zero.
    OperandOrZero(&'a str, Record<'a>),
    /// The value of the matched `G_CONSTANT` or `G_FCONSTANT`.
    Value(&'a str),
    /// What the matcher of the operand with this name gave: all of it, or one part.
    Complex(String, Option<usize>),
    /// What the function of a `GICustomOperandRenderer` makes of an instruction, or of an operand.
    Rendered {
        renderer: Record<'a>,
        name: &'a str,
        is_operand: bool,
    },
    Integer(i64),
    Register(Record<'a>),
    SubRegIndex(Record<'a>),
    /// A subregister of what another renders.
    Part(Box<OperandRenderer<'a>>, Record<'a>),
    /// The result of an instruction that is built first.
    Built(Box<BuildAction<'a>>),
}

impl<'a> OperandMatcher<'a> {
    /// The instruction that must define it.
    pub fn below(&self) -> Option<&InstructionMatcher<'a>> {
        self.tests.iter().find_map(|test| match test {
            OperandPredicate::Defined { by, .. } => Some(&**by),
            _ => None,
        })
    }
}
