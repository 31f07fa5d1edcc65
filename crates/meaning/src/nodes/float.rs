//! The floating-point nodes, on one lane.
//!
//! Only what rounds is left to IEEE arithmetic. Signs, comparisons and classes are operations on
//! the bits, which a solver finds far easier.

use isel_dag::{Flags, Isd, Isd::*, low_bits};
use isel_term::{FloatOp, Format, Op, Rounding, Term, Terms};

use crate::evaluator::Evaluator;
use crate::value::Lane;

pub(super) fn arity(opcode: Isd) -> Option<usize> {
    Some(match opcode {
        FNEG | FABS | FSQRT | FCANONICALIZE | FP_EXTEND | FP_ROUND | SINT_TO_FP | UINT_TO_FP
        | FP_TO_SINT | FP_TO_UINT | FP_TO_SINT_SAT | FP_TO_UINT_SAT | FP16_TO_FP | FP_TO_FP16 => 1,
        _ if rounding(opcode, Rounding::NearestEven).is_some() => 1,
        FADD | FSUB | FMUL | FDIV | FCOPYSIGN | IS_FPCLASS | FMINNUM | FMAXNUM | FMINNUM_IEEE
        | FMAXNUM_IEEE | FMINIMUM | FMAXIMUM | FMINIMUMNUM | FMAXIMUMNUM => 2,
        FMA | FMAD => 3,
        _ => return None,
    })
}

pub(super) fn is_uniform(opcode: Isd) -> bool {
    let converts = matches!(opcode, FP_EXTEND | FP_ROUND | SINT_TO_FP | UINT_TO_FP | FP16_TO_FP)
        || matches!(opcode, FP_TO_SINT | FP_TO_UINT | FP_TO_SINT_SAT | FP_TO_UINT_SAT | FP_TO_FP16)
        || matches!(opcode, LRINT | LLRINT | LROUND | LLROUND | IS_FPCLASS | FCOPYSIGN);
    arity(opcode).is_some() && !converts
}

/// Whether the result of a node depends on the rounding mode.
pub(crate) fn obeys_mode(opcode: Isd) -> bool {
    matches!(opcode, FADD | FSUB | FMUL | FDIV | FSQRT | FMA | FMAD | FP_ROUND | FP_TO_FP16)
        || matches!(opcode, SINT_TO_FP | UINT_TO_FP | FRINT | FNEARBYINT | LRINT | LLRINT)
}

/// How a node rounds to an integer, if it does.
fn rounding(opcode: Isd, mode: Rounding) -> Option<Rounding> {
    Some(match opcode {
        FCEIL => Rounding::Up,
        FFLOOR => Rounding::Down,
        FTRUNC => Rounding::TowardZero,
        FROUND | LROUND | LLROUND => Rounding::NearestAway,
        FROUNDEVEN => Rounding::NearestEven,
        FRINT | FNEARBYINT | LRINT | LLRINT => mode,
        _ => return None,
    })
}

/// Formulas about floats of one format.
#[derive(Clone, Copy)]
pub(crate) struct Floats<'t> {
    pub t: &'t Terms,
    pub format: Format,
}

impl Floats<'_> {
    fn bits(self, bits: u128) -> Term {
        self.t.constant(self.format.width(), bits)
    }

    fn magnitude(self, a: Term) -> Term {
        self.t.and(a, self.bits(!self.format.sign()))
    }

    fn negate(self, a: Term) -> Term {
        self.t.xor(a, self.bits(self.format.sign()))
    }

    pub fn is_nan(self, a: Term) -> Term {
        self.t.ult(self.bits(self.format.infinity()), self.magnitude(a))
    }

    fn is_signalling(self, a: Term) -> Term {
        self.t.and(self.is_nan(a), self.t.ult(self.magnitude(a), self.bits(self.format.nan())))
    }

    fn is_infinite(self, a: Term) -> Term {
        self.t.eq(self.magnitude(a), self.bits(self.format.infinity()))
    }

    fn is_zero(self, a: Term) -> Term {
        self.t.is(self.magnitude(a), 0)
    }

    /// Neither may be a NaN, here or in the next two.
    pub fn equal(self, a: Term, b: Term) -> Term {
        self.t.or(self.t.eq(a, b), self.is_zero(self.t.or(a, b)))
    }

    pub fn less(self, a: Term, b: Term) -> Term {
        self.t.and_not(self.before(a, b), self.is_zero(self.t.or(a, b)))
    }

    /// As `less`, but -0 comes before 0.
    fn before(self, a: Term, b: Term) -> Term {
        let t = self.t;
        t.select(t.and(t.sign(a), t.sign(b)), t.ult(b, a), t.slt(a, b))
    }

    fn rounded(self, op: FloatOp, operands: &[Term]) -> Term {
        let width = if let FloatOp::Convert(to, _) = op { to } else { self.format }.width();
        self.t.make(Op::Float(op, self.format), width, operands)
    }

    /// `a` as an integer of `width` bits, saturated, and whether it fits with no saturation.
    fn to_integer(self, a: Term, width: u32, is_signed: bool) -> (Term, Term) {
        let t = self.t;
        let digits = width - u32::from(is_signed);
        let limit = self.bits(self.format.encode(2f64.powi(digits as i32)));
        let whole = self.rounded(FloatOp::ToIntegral(Rounding::TowardZero), &[a]);
        let least = if is_signed { self.negate(limit) } else { self.bits(0) };
        let in_range = t.and_not(self.less(a, limit), self.less(whole, least));
        let fits = t.and_not(in_range, t.or(self.is_nan(a), self.is_infinite(a)));
        let exact = t.make(Op::Float(FloatOp::ToInteger { is_signed }, self.format), width, &[a]);
        let most = t.constant(width, low_bits(digits));
        let nearest = t.select(t.sign(a), t.not(most), most);
        (t.select(fits, exact, t.select(self.is_nan(a), t.like(most, 0), nearest)), fits)
    }

    /// The bits of `FPClassTest`, from the lowest.
    fn classes(self, a: Term) -> [Term; 10] {
        let t = self.t;
        let is_tiny = t.ult(self.magnitude(a), self.bits(1 << self.format.fields().1));
        let is_finite = t.ult(self.magnitude(a), self.bits(self.format.infinity()));
        let (zero, infinite) = (self.is_zero(a), self.is_infinite(a));
        let (subnormal, normal) = (t.and_not(is_tiny, zero), t.and_not(is_finite, is_tiny));
        let (minus, plus) = (|it| t.and(it, t.sign(a)), |it| t.and_not(it, t.sign(a)));
        let quiet = t.and_not(self.is_nan(a), self.is_signalling(a));
        let [b, c, d, e] = [infinite, normal, subnormal, zero].map(minus);
        let [f, g, h, i] = [zero, subnormal, normal, infinite].map(plus);
        [self.is_signalling(a), quiet, b, c, d, e, f, g, h, i]
    }
}

impl Evaluator<'_> {
    /// `from` and `to` are the formats of the first operand and of the result, where they are floats.
    pub(super) fn float(
        &self,
        opcode: Isd,
        x: &[Lane],
        (from, to): (Option<Format>, Option<Format>),
        width: u32,
        flags: Flags,
        mode: Rounding,
    ) -> Option<Lane> {
        let (t, a) = (self.terms, x[0].bits);
        let is_mixed = from != to || x.iter().any(|lane| lane.bits.width != width);
        if is_uniform(opcode) && is_mixed {
            return None;
        }
        let floats = |format| Floats { t, format };
        let lane = match (opcode, from.map(floats), to) {
            (SINT_TO_FP | UINT_TO_FP, None, Some(to)) => {
                let op = FloatOp::FromInteger { is_signed: opcode == SINT_TO_FP, rounding: mode };
                self.whole(x, floats(to).rounded(op, &[a]))
            }
            (FP16_TO_FP, None, Some(to)) => {
                let half = x[0].any_extend(t, 16);
                self.whole(
                    &[half],
                    floats(Format::Half).rounded(FloatOp::Convert(to, mode), &[half.bits]),
                )
            }
            (FP_TO_FP16, Some(f), None) => self
                .whole(x, f.rounded(FloatOp::Convert(Format::Half, mode), &[a]))
                .any_extend(t, width),
            (FP_EXTEND | FP_ROUND, Some(f), Some(to)) => {
                self.whole(&x[..1], f.rounded(FloatOp::Convert(to, mode), &[a]))
            }
            (FP_TO_SINT | FP_TO_UINT | LRINT | LLRINT | LROUND | LLROUND, Some(f), None) => {
                let a = rounding(opcode, mode)
                    .map_or(a, |how| f.rounded(FloatOp::ToIntegral(how), &[a]));
                let (bits, fits) = f.to_integer(a, width, opcode != FP_TO_UINT);
                self.whole(x, bits).poisoned(t, t.not(fits))
            }
            (FP_TO_SINT_SAT | FP_TO_UINT_SAT, Some(f), None) => {
                let narrow = x.get(1).map_or(Some(width.into()), |ty| t.known(ty.bits))?;
                let narrow = narrow.clamp(1, width.into()) as u32;
                let bits = f.to_integer(a, narrow, opcode == FP_TO_SINT_SAT).0;
                let extend = if opcode == FP_TO_SINT_SAT { Terms::sext } else { Terms::zext };
                self.whole(&x[..1], extend(t, bits, width))
            }
            (IS_FPCLASS, Some(f), None) => {
                let asked = |bit| t.extract(t.zext(x[1].bits, 10), bit, 1);
                let tests = (0..).zip(f.classes(a)).map(|(bit, is)| t.and(asked(bit), is));
                self.machine.booleans.widen(t, self.whole(x, t.any(tests)), width)
            }
            (FCOPYSIGN, Some(f), _) if from == to => {
                let sign = x[1].moved(|term| t.concat(t.sign(term), t.constant(width - 1, 0)));
                let size = x[0].moved(|term| f.magnitude(term));
                self.integer(OR, &[size, sign], width, Flags::NONE)?
            }
            (_, Some(f), _) if is_uniform(opcode) => self.arithmetic(opcode, x, f, mode)?,
            _ => return None,
        };
        Some(self.with_fast_math(lane, x, (from, to), flags))
    }

    fn arithmetic(&self, opcode: Isd, x: &[Lane], f: Floats<'_>, mode: Rounding) -> Option<Lane> {
        let all: Vec<Term> = x.iter().map(|lane| lane.bits).collect();
        let a = all[0];
        let bits = match opcode {
            FNEG => return Some(Lane { bits: f.negate(a), ..x[0] }),
            FABS => return Some(x[0].moved(|term| f.magnitude(term))),
            FADD => f.rounded(FloatOp::Add(mode), &all),
            FSUB => f.rounded(FloatOp::Add(mode), &[a, f.negate(all[1])]),
            FMUL => f.rounded(FloatOp::Mul(mode), &all),
            FDIV => f.rounded(FloatOp::Div(mode), &all),
            FSQRT if f.format == Format::Quad => return None,
            FSQRT => f.rounded(FloatOp::Sqrt(mode), &all),
            FMA => f.rounded(FloatOp::MulAdd(mode), &[a.min(all[1]), a.max(all[1]), all[2]]),
            FMAD => {
                f.rounded(FloatOp::Add(mode), &[f.rounded(FloatOp::Mul(mode), &all[..2]), all[2]])
            }
            FCANONICALIZE => f.t.select(f.is_nan(a), f.bits(f.format.nan()), a),
            _ => match rounding(opcode, mode) {
                Some(how) => f.rounded(FloatOp::ToIntegral(how), &all),
                None => return Some(self.extreme(opcode, x, f)),
            },
        };
        Some(self.whole(x, bits))
    }

    /// The four minimums and the four maximums. They differ on NaNs and on zeros.
    fn extreme(&self, opcode: Isd, x: &[Lane], f: Floats<'_>) -> Lane {
        let (t, a, b) = (self.terms, x[0].bits, x[1].bits);
        let is_least = matches!(opcode, FMINNUM | FMINNUM_IEEE | FMINIMUM | FMINIMUMNUM);
        let ordered = t.select(if is_least { f.before(a, b) } else { f.before(b, a) }, a, b);
        let number = t.select(f.is_nan(a), b, t.select(f.is_nan(b), a, ordered));
        let signals = t.or(f.is_signalling(a), f.is_signalling(b));
        let gives_nan = match opcode {
            FMINIMUM | FMAXIMUM => t.or(f.is_nan(a), f.is_nan(b)),
            FMINNUM_IEEE | FMAXNUM_IEEE => t.or(signals, f.is_nan(number)),
            _ => f.is_nan(number),
        };
        let lane = self.whole(x, t.select(gives_nan, f.bits(f.format.nan()), number));
        // Targets differ in what `fminnum` makes of these, and LLVM lets them.
        let is_open = t.or(signals, t.and(f.is_zero(t.or(a, b)), t.ne(a, b)));
        lane.poisoned(t, t.and(t.truth(matches!(opcode, FMINNUM | FMAXNUM)), is_open))
    }

    fn with_fast_math(
        &self,
        lane: Lane,
        x: &[Lane],
        (from, to): (Option<Format>, Option<Format>),
        flags: Flags,
    ) -> Lane {
        let t = self.terms;
        if let Some(word) =
            flags.words().find(|it| ["arcp", "contract", "afn", "reassoc"].contains(it))
        {
            self.note(crate::Action::Doubt(format!("the flag `{word}` lets it round otherwise")));
        }
        let operands = x.iter().filter_map(|lane| {
            Some((from.filter(|format| format.width() == lane.bits.width)?, lane.bits))
        });
        let all: Vec<_> = operands.chain(to.map(|format| (format, lane.bits))).collect();
        let broken = |word: &str| {
            t.any(all.iter().map(|&(format, bits)| match word {
                "nnan" => Floats { t, format }.is_nan(bits),
                "ninf" => Floats { t, format }.is_infinite(bits),
                _ => t.truth(false),
            }))
        };
        let mut lane = lane.poisoned(t, t.any(flags.words().map(broken)));
        if let Some(f) = to.filter(|_| flags.has("nsz")).map(|format| Floats { t, format }) {
            let sign = t.select(f.is_zero(lane.bits), f.bits(f.format.sign()), f.bits(0));
            lane.undefined = t.or(lane.undefined, sign);
        }
        lane
    }
}
