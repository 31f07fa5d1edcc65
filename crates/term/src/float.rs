//! IEEE 754 arithmetic on bit patterns, by the Rust port of LLVM's `APFloat`.
//!
//! Every NaN that it makes is the same quiet one, since LLVM leaves the payload open.

use isel_dag::{Type, low_bits, sign_extend};
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round};

/// How a float's bits are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "they are named as in `APFloat`")]
pub enum Format {
    Half,
    BFloat,
    Single,
    Double,
    Quad,
}

/// Which way a number goes that the result cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Rounding {
    NearestEven,
    NearestAway,
    Up,
    Down,
    TowardZero,
}

/// An operation that rounds. The others, such as a comparison, are made of operations on bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it")]
pub enum FloatOp {
    Add(Rounding),
    Mul(Rounding),
    Div(Rounding),
    /// Not for [`Format::Quad`].
    Sqrt(Rounding),
    MulAdd(Rounding),
    ToIntegral(Rounding),
    Convert(Format, Rounding),
    FromInteger {
        is_signed: bool,
        rounding: Rounding,
    },
    /// Toward zero. The number must fit.
    ToInteger {
        is_signed: bool,
    },
}

/// Runs `$body` with `$name` as the type of `$format`.
macro_rules! with_type {
    ($format:expr, $name:ident => $body:expr) => {
        match $format {
            Format::Half => with_type!(@ Half, $name, $body),
            Format::BFloat => with_type!(@ BFloat, $name, $body),
            Format::Single => with_type!(@ Single, $name, $body),
            Format::Double => with_type!(@ Double, $name, $body),
            Format::Quad => with_type!(@ Quad, $name, $body),
        }
    };
    (@ $type:ty, $name:ident, $body:expr) => {{
        type $name = $type;
        $body
    }};
}

impl From<Rounding> for Round {
    fn from(rounding: Rounding) -> Self {
        match rounding {
            Rounding::NearestEven => Self::NearestTiesToEven,
            Rounding::NearestAway => Self::NearestTiesToAway,
            Rounding::Up => Self::TowardPositive,
            Rounding::Down => Self::TowardNegative,
            Rounding::TowardZero => Self::TowardZero,
        }
    }
}

impl Format {
    /// The format of a type's elements. x87's and PowerPC's long doubles have none here.
    pub fn of(ty: Type) -> Option<Self> {
        let all = [Self::Half, Self::Single, Self::Double, Self::Quad];
        let plain = all.into_iter().find(|format| ty.element() == Type::float(format.width()));
        plain.or((ty.element() == Type::BF16).then_some(Self::BFloat))
    }

    /// The bits of the exponent, and those of the fraction.
    pub fn fields(self) -> (u32, u32) {
        [(5, 10), (8, 7), (8, 23), (11, 52), (15, 112)][self as usize]
    }

    /// All its bits.
    pub fn width(self) -> u32 {
        1 + self.fields().0 + self.fields().1
    }

    /// The sign bit.
    pub fn sign(self) -> u128 {
        1 << (self.width() - 1)
    }

    /// Positive infinity. A greater magnitude is a NaN.
    pub fn infinity(self) -> u128 {
        low_bits(self.fields().0) << self.fields().1
    }

    /// The quiet NaN with no payload. A NaN of lesser magnitude is signalling.
    pub fn nan(self) -> u128 {
        self.infinity() | 1 << (self.fields().1 - 1)
    }

    /// The nearest to `value`.
    pub fn encode(self, value: f64) -> u128 {
        Self::Double.convert(value.to_bits().into(), self, Rounding::NearestEven)
    }

    /// The nearest `f64`.
    pub fn decode(self, bits: u128) -> f64 {
        f64::from_bits(self.convert(bits, Self::Double, Rounding::NearestEven) as u64)
    }

    /// The widest format holds every other exactly.
    fn widen(self, bits: u128) -> Quad {
        with_type!(self, F => F::from_bits(bits).convert(&mut false).value)
    }

    fn convert(self, bits: u128, to: Self, rounding: Rounding) -> u128 {
        let (wide, round) = (self.widen(bits), rounding.into());
        to.quieten(
            with_type!(to, F => FloatConvert::<F>::convert_r(wide, round, &mut false).value.to_bits()),
        )
    }

    /// `APFloat` has none. A root is never a tie, and its square is exact in the widest format.
    fn sqrt(self, bits: u128, rounding: Rounding) -> u128 {
        // An `f64` has over twice the digits of the narrower formats, so rounding twice is safe.
        let nearest = self.encode(self.decode(bits).sqrt());
        let square = (self.widen(nearest) * self.widen(nearest)).value;
        match rounding {
            Rounding::Up if square < self.widen(bits) => nearest + 1,
            Rounding::Down | Rounding::TowardZero if square > self.widen(bits) => nearest - 1,
            _ => nearest,
        }
    }

    fn quieten(self, bits: u128) -> u128 {
        if bits & !self.sign() > self.infinity() { self.nan() } else { bits }
    }
}

impl FloatOp {
    /// `width` is that of the result, and `from` that of the first operand.
    pub(crate) fn apply(self, format: Format, width: u32, from: u32, args: [u128; 3]) -> u128 {
        match self {
            Self::Convert(to, rounding) => format.convert(args[0], to, rounding),
            Self::Sqrt(rounding) => format.sqrt(args[0], rounding),
            Self::ToInteger { is_signed } => {
                let wide = format.widen(args[0]);
                match is_signed {
                    true => wide.to_i128(width as usize).value as u128,
                    false => wide.to_u128(width as usize).value,
                }
            }
            _ => format.quieten(with_type!(format, F => self.rounded::<F>(from, args))),
        }
    }

    fn rounded<F: Float>(self, from: u32, args: [u128; 3]) -> u128 {
        let float = |index: usize| F::from_bits(args[index]);
        let result = match self {
            Self::Add(how) => float(0).add_r(float(1), how.into()),
            Self::Mul(how) => float(0).mul_r(float(1), how.into()),
            Self::Div(how) => float(0).div_r(float(1), how.into()),
            Self::MulAdd(how) => float(0).mul_add_r(float(1), float(2), how.into()),
            Self::ToIntegral(how) => float(0).round_to_integral(how.into()),
            Self::FromInteger { is_signed: true, rounding } => {
                F::from_i128_r(sign_extend(args[0], from), rounding.into())
            }
            Self::FromInteger { rounding, .. } => F::from_u128_r(args[0], rounding.into()),
            Self::Convert(..) | Self::Sqrt(_) | Self::ToInteger { .. } => {
                unreachable!("see `apply`")
            }
        };
        result.value.to_bits()
    }
}
