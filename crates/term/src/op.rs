//! The operations that a term is made of, and what each gives for known operands.
//!
//! They are SMT-LIB's, with its answers where C has none: a division by zero gives all ones, and a
//! shift by the width or more shifts everything out. A truth value is one bit.

use isel_dag::{low_bits, sign_extend};

use crate::float::{FloatOp, Format};

/// What a term does to its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the rest are named as in SMT-LIB or LLVM")]
pub enum Op {
    Constant(u128),
    /// An input, by the number of its name.
    Variable(u32),
    /// A function of which nothing is known, by the number of its name.
    Unknown(u32),
    /// A function that the caller of [`Run`](crate::Run) works out, such as a backend's C++.
    Call(u32),
    And,
    Or,
    Xor,
    Add,
    Sub,
    Mul,
    MulHighUnsigned,
    MulHighSigned,
    UDiv,
    SDiv,
    URem,
    SRem,
    Shl,
    LShr,
    AShr,
    Eq,
    ULt,
    SLt,
    Select,
    /// As many bits as the term is wide, from this one up.
    Extract(u32),
    /// The first operand above the second.
    Concat,
    SExt,
    LeadingZeros,
    TrailingZeros,
    Population,
    Float(FloatOp, Format),
}

impl Op {
    pub(crate) fn is_commutative(self) -> bool {
        use Op::*;
        matches!(self, And | Or | Xor | Add | Mul | MulHighUnsigned | MulHighSigned | Eq)
            || matches!(self, Float(FloatOp::Add(_) | FloatOp::Mul(_), _))
    }

    /// Its result, `width` bits wide. `from` is the width of the first operand.
    pub(crate) fn apply(self, width: u32, from: u32, [a, b, c]: [u128; 3]) -> u128 {
        let (sa, sb) = (sign_extend(a, from), sign_extend(b, from));
        let result = match self {
            Op::Constant(bits) => bits,
            Op::Variable(_) | Op::Unknown(_) | Op::Call(_) => unreachable!("only a run knows it"),
            Op::And => a & b,
            Op::Or => a | b,
            Op::Xor => a ^ b,
            Op::Add => a.wrapping_add(b),
            Op::Sub => a.wrapping_sub(b),
            Op::Mul => a.wrapping_mul(b),
            Op::MulHighUnsigned => high_half(a, b, width),
            // A negative factor is 2^width less than its bits say.
            Op::MulHighSigned => high_half(a, b, width)
                .wrapping_sub(if sa < 0 { b } else { 0 })
                .wrapping_sub(if sb < 0 { a } else { 0 }),
            Op::UDiv => a.checked_div(b).unwrap_or(u128::MAX),
            Op::URem => a.checked_rem(b).unwrap_or(a),
            Op::SDiv if b == 0 => (if sa < 0 { 1 } else { -1i128 }) as u128,
            Op::SDiv => sa.wrapping_div(sb) as u128,
            Op::SRem if b == 0 => a,
            Op::SRem => sa.wrapping_rem(sb) as u128,
            Op::Shl | Op::LShr if b >= width.into() => 0,
            Op::Shl => a << b,
            Op::LShr => a >> b,
            Op::AShr => (sa >> b.min(127)) as u128,
            Op::Eq => (a == b).into(),
            Op::ULt => (a < b).into(),
            Op::SLt => (sa < sb).into(),
            Op::Select if a == 1 => b,
            Op::Select => c,
            Op::Extract(low) => a >> low,
            Op::Concat => a << (width - from) | b,
            Op::SExt => sa as u128,
            Op::LeadingZeros => (a.leading_zeros() - (128 - width)).into(),
            Op::TrailingZeros => a.trailing_zeros().min(width).into(),
            Op::Population => a.count_ones().into(),
            Op::Float(op, format) => op.apply(format, width, from, [a, b, c]),
        };
        result & low_bits(width)
    }
}

/// The bits of `a * b` from `width` up.
fn high_half(a: u128, b: u128, width: u32) -> u128 {
    let (low, high) = a.carrying_mul(b, 0);
    if width == 128 { high } else { high << (128 - width) | low >> width }
}
