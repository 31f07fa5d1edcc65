//! The operands and results of each generic operation that `isel gaps` tries.
//!
//! An opcode with no shape is one that LLVM selects by itself, that the legalizer never leaves as
//! it is, that only a backend's own lowering makes, or that `docs/gaps.md` lists as not tried.

use isel_dag::{Isd, Type};

/// The types that an operation is defined on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Domain {
    /// Integers, and vectors of them.
    Integers,
    /// Floats, and vectors of them.
    Floats,
    /// Both.
    Numbers,
}

impl Domain {
    pub fn has(self, ty: Type) -> bool {
        match self {
            Self::Integers => ty.is_integer(),
            Self::Floats => ty.is_float(),
            Self::Numbers => ty.is_integer() || ty.is_float(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// So many operands, of the result's type.
    Uniform(Domain, usize),
    /// So many operands, and then an amount.
    Shift(usize),
    /// Two operands and two results, all of one scalar type.
    TwoResults,
    /// A shift of a pair of registers.
    ShiftParts,
    /// A second result says if it overflowed.
    Overflow,
    /// The carry is glue.
    GluedCarry,
    /// From the first domain to the second.
    Conversion(Domain, Domain),
    /// Between a float, and the bits of a 16-bit float that no register holds.
    Half,
    ExtendInRegister,
    /// It has a condition code.
    Comparison,
    Select,
    Load,
    Store,
    Atomic,
    Constant,
    Address,
    /// It is there for its effect, so its first operand is a chain.
    Effect,
    /// It puts a vector together, or takes one apart.
    Lanes(Domain),
}

pub(super) fn of(opcode: Isd) -> Option<Shape> {
    use Domain::{Floats, Integers, Numbers};
    use Isd::*;
    Some(match opcode {
        ABS | BSWAP | BITREVERSE | CTPOP | PARITY | CTLZ | CTTZ | CTLZ_ZERO_UNDEF
        | CTTZ_ZERO_UNDEF => Shape::Uniform(Integers, 1),
        ADD | SUB | MUL | SDIV | UDIV | SREM | UREM | AND | OR | XOR | MULHU | MULHS | SMIN
        | SMAX | UMIN | UMAX | SADDSAT | UADDSAT | SSUBSAT | USUBSAT | SSHLSAT | USHLSAT | ABDS
        | ABDU | AVGFLOORS | AVGFLOORU | AVGCEILS | AVGCEILU => Shape::Uniform(Integers, 2),
        FNEG | FABS | FSQRT | FCBRT | FSIN | FCOS | FTAN | FASIN | FACOS | FATAN | FSINH
        | FCOSH | FTANH | FLOG | FLOG2 | FLOG10 | FEXP | FEXP2 | FEXP10 | FCEIL | FTRUNC
        | FRINT | FNEARBYINT | FROUND | FROUNDEVEN | FFLOOR | FCANONICALIZE => {
            Shape::Uniform(Floats, 1)
        }
        FADD | FSUB | FMUL | FDIV | FREM | FPOW | FATAN2 | FCOPYSIGN | FMINNUM | FMAXNUM
        | FMINNUM_IEEE | FMAXNUM_IEEE | FMINIMUM | FMAXIMUM | FMINIMUMNUM | FMAXIMUMNUM => {
            Shape::Uniform(Floats, 2)
        }
        FMA | FMAD => Shape::Uniform(Floats, 3),
        SHL | SRA | SRL | ROTL | ROTR => Shape::Shift(1),
        FSHL | FSHR => Shape::Shift(2),
        SMUL_LOHI | UMUL_LOHI | SDIVREM | UDIVREM => Shape::TwoResults,
        SHL_PARTS | SRA_PARTS | SRL_PARTS => Shape::ShiftParts,
        SADDO | UADDO | SSUBO | USUBO | SMULO | UMULO => Shape::Overflow,
        ADDC | SUBC | ADDE | SUBE => Shape::GluedCarry,
        SIGN_EXTEND | ZERO_EXTEND | ANY_EXTEND | TRUNCATE => Shape::Conversion(Integers, Integers),
        FP_EXTEND | FP_ROUND => Shape::Conversion(Floats, Floats),
        SINT_TO_FP | UINT_TO_FP => Shape::Conversion(Integers, Floats),
        FP_TO_SINT | FP_TO_UINT | LRINT | LLRINT | LROUND | LLROUND => {
            Shape::Conversion(Floats, Integers)
        }
        BITCAST => Shape::Conversion(Numbers, Numbers),
        FP16_TO_FP | FP_TO_FP16 | BF16_TO_FP | FP_TO_BF16 => Shape::Half,
        SIGN_EXTEND_INREG => Shape::ExtendInRegister,
        SETCC | SELECT_CC | BR_CC => Shape::Comparison,
        SELECT | VSELECT => Shape::Select,
        LOAD => Shape::Load,
        STORE => Shape::Store,
        ATOMIC_LOAD
        | ATOMIC_STORE
        | ATOMIC_CMP_SWAP
        | ATOMIC_SWAP
        | ATOMIC_LOAD_ADD
        | ATOMIC_LOAD_SUB
        | ATOMIC_LOAD_AND
        | ATOMIC_LOAD_OR
        | ATOMIC_LOAD_XOR
        | ATOMIC_LOAD_NAND
        | ATOMIC_LOAD_MIN
        | ATOMIC_LOAD_MAX
        | ATOMIC_LOAD_UMIN
        | ATOMIC_LOAD_UMAX
        | ATOMIC_LOAD_UINC_WRAP
        | ATOMIC_LOAD_UDEC_WRAP
        | ATOMIC_LOAD_USUB_COND
        | ATOMIC_LOAD_USUB_SAT => Shape::Atomic,
        Constant | ConstantFP => Shape::Constant,
        GlobalAddress | GlobalTLSAddress | FrameIndex | JumpTable | ConstantPool | BlockAddress => {
            Shape::Address
        }
        BR | BRCOND | BRIND | BR_JT | ATOMIC_FENCE | TRAP | DEBUGTRAP | UBSANTRAP | PREFETCH
        | STACKSAVE | STACKRESTORE | DYNAMIC_STACKALLOC | VASTART | VAARG | VACOPY | VAEND
        | READCYCLECOUNTER | READSTEADYCOUNTER | SET_ROUNDING => Shape::Effect,
        BUILD_VECTOR | SPLAT_VECTOR | SCALAR_TO_VECTOR | INSERT_VECTOR_ELT | EXTRACT_VECTOR_ELT
        | VECTOR_SHUFFLE => Shape::Lanes(Numbers),
        VECREDUCE_ADD | VECREDUCE_MUL | VECREDUCE_AND | VECREDUCE_OR | VECREDUCE_XOR
        | VECREDUCE_SMAX | VECREDUCE_SMIN | VECREDUCE_UMAX | VECREDUCE_UMIN => {
            Shape::Lanes(Integers)
        }
        VECREDUCE_FADD | VECREDUCE_FMUL | VECREDUCE_FMAX | VECREDUCE_FMIN | VECREDUCE_FMAXIMUM
        | VECREDUCE_FMINIMUM => Shape::Lanes(Floats),
        // A strict operation is the plain one, with a chain.
        _ => return opcode.without_strictness().and_then(of).filter(|&it| it != Shape::Half),
    })
}
