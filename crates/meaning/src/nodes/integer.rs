//! The integer nodes, on one lane.

use isel_dag::{Flags, Isd, Isd::*, low_bits};
use isel_term::{Op, Term, Terms};

use crate::evaluator::Evaluator;
use crate::value::Lane;

pub(super) fn arity(opcode: Isd) -> Option<usize> {
    Some(match opcode {
        ABS | BITREVERSE | BSWAP | CTLZ | CTLZ_ZERO_UNDEF | CTPOP | CTTZ | CTTZ_ZERO_UNDEF
        | PARITY | FREEZE | ANY_EXTEND | SIGN_EXTEND | ZERO_EXTEND | TRUNCATE | TRUNCATE_SSAT_S
        | TRUNCATE_SSAT_U | TRUNCATE_USAT_U => 1,
        ADD | PTRADD | SUB | MUL | MULHS | MULHU | SDIV | UDIV | SREM | UREM | AND | OR | XOR
        | SHL | SRL | SRA | ROTL | ROTR | SMIN | SMAX | UMIN | UMAX | ABDS | ABDU | SCMP | UCMP
        | SADDSAT | UADDSAT | SSUBSAT | USUBSAT | AVGFLOORS | AVGFLOORU | AVGCEILS | AVGCEILU
        | SIGN_EXTEND_INREG => 2,
        FSHL | FSHR => 3,
        _ => return None,
    })
}

pub(super) fn is_uniform(opcode: Isd) -> bool {
    let converts =
        matches!(opcode, ANY_EXTEND | SIGN_EXTEND | ZERO_EXTEND | TRUNCATE | SCMP | UCMP)
            || matches!(opcode, TRUNCATE_SSAT_S | TRUNCATE_SSAT_U | TRUNCATE_USAT_U);
    arity(opcode).is_some() && !converts
}

/// Whether the exact result of an `add`, a `sub` or a `mul` does not fit.
pub(super) fn overflows(t: &Terms, opcode: Isd, is_signed: bool, a: Term, b: Term) -> Term {
    let high = |op| t.make(op, a.width, &[a, b]);
    match (opcode, is_signed) {
        (ADD, false) => t.ult(t.add(a, b), a),
        (SUB, false) => t.ult(a, b),
        (_, false) => t.is_nonzero(high(Op::MulHighUnsigned)),
        (ADD, true) => t.sign(t.and_not(t.xor(t.add(a, b), a), t.xor(a, b))),
        (SUB, true) => t.sign(t.and(t.xor(t.sub(a, b), a), t.xor(a, b))),
        (_, true) => t.ne(high(Op::MulHighSigned), t.sext(t.sign(t.mul(a, b)), a.width)),
    }
}

/// The parts of `a`, each `size` bits wide, in the opposite order.
fn reversed(t: &Terms, a: Term, size: u32) -> Term {
    let parts = (0..a.width / size).map(|index| t.extract(a, index * size, size));
    parts.reduce(|high, low| t.concat(high, low)).expect("it has a part")
}

impl Evaluator<'_> {
    /// `None` if the widths do not suit the node.
    pub(super) fn integer(
        &self,
        opcode: Isd,
        x: &[Lane],
        width: u32,
        flags: Flags,
    ) -> Option<Lane> {
        let t = self.terms;
        let has_amount = matches!(opcode, SHL | SRL | SRA | ROTL | ROTR | FSHL | FSHR);
        let alike = &x[..x.len() - usize::from(has_amount || opcode == SIGN_EXTEND_INREG)];
        let wanted = if is_uniform(opcode) { width } else { x[0].bits.width };
        if alike.iter().any(|lane| lane.bits.width != wanted) {
            return None;
        }
        let lane = match opcode {
            ANY_EXTEND | TRUNCATE => x[0].any_extend(t, width),
            ZERO_EXTEND => x[0].moved(|term| t.zext(term, width)),
            SIGN_EXTEND => x[0].moved(|term| t.sext(term, width)),
            SIGN_EXTEND_INREG => {
                let from = t.known(x[1].bits).filter(|&from| from > 0)?.min(width.into());
                x[0].moved(|term| t.sext(t.zext(term, from as u32), width))
            }
            BSWAP if !width.is_multiple_of(8) => return None,
            BSWAP => x[0].moved(|term| reversed(t, term, 8)),
            BITREVERSE => x[0].moved(|term| reversed(t, term, 1)),
            FREEZE => self.freeze(x[0]),
            ADD | PTRADD | SUB | MUL | AND | OR | XOR => bit_by_bit(t, opcode, x[0], x[1]),
            _ if has_amount => self.shift(opcode, alike, *x.last()?),
            CTLZ_ZERO_UNDEF | CTTZ_ZERO_UNDEF => {
                let lane = self.whole(x, on_whole_values(t, opcode, x[0].bits, x[0].bits, width));
                Lane { undefined: t.or(lane.undefined, t.sext(t.is(x[0].bits, 0), width)), ..lane }
            }
            _ => self.whole(x, on_whole_values(t, opcode, x[0].bits, x.last()?.bits, width)),
        };
        Some(lane.poisoned(t, is_poison(t, opcode, x[0].bits, x.last()?.bits, lane.bits, flags)))
    }

    /// Each undefined bit becomes a bit of a new input.
    fn freeze(&self, lane: Lane) -> Lane {
        let (t, width) = (self.terms, lane.bits.width);
        let open = t.or(lane.undefined, t.sext(lane.poison, width));
        if t.known(open) == Some(0) {
            return lane;
        }
        let name = format!("frozen value {}", self.variables().len());
        let any = self.input(&name, isel_dag::Type::integer(width), crate::Form::Register, None);
        Lane::new(t, t.or(t.and_not(lane.bits, open), t.and(any.bits(), open)))
    }

    fn shift(&self, opcode: Isd, x: &[Lane], amount: Lane) -> Lane {
        let (t, width) = (self.terms, x[0].bits.width);
        let wide = t.zext(amount.bits, amount.bits.width.max(8));
        let (by, size) = (t.zext(wide, width), t.like(wide, width.into()));
        let lane = match opcode {
            SHL => x[0].moved(|term| t.shl(term, by)),
            SRL => x[0].moved(|term| t.lshr(term, by)),
            SRA => x[0].moved(|term| t.ashr(term, by)),
            _ => {
                let turn = match width.is_power_of_two() {
                    true => t.and(wide, t.like(wide, (width - 1).into())),
                    false => t.make(Op::URem, wide.width, &[wide, size]),
                };
                let (turn, rest) = (t.zext(turn, width), t.zext(t.sub(size, turn), width));
                let (up, down) =
                    if matches!(opcode, ROTL | FSHL) { (turn, rest) } else { (rest, turn) };
                let (high, low) = (x[0], x[x.len() - 1]);
                let funnel = |high, low| t.or(t.shl(high, up), t.lshr(low, down));
                Lane {
                    bits: funnel(high.bits, low.bits),
                    undefined: funnel(high.undefined, low.undefined),
                    poison: t.or(high.poison, low.poison),
                }
            }
        };
        let is_overlong =
            t.and(t.truth(matches!(opcode, SHL | SRL | SRA)), t.not(t.ult(wide, size)));
        let spoilt = self.whole(&[amount], lane.bits);
        let undefined = t.or(lane.undefined, spoilt.undefined);
        Lane { undefined, ..lane.poisoned(t, t.or(is_overlong, amount.poison)) }
    }
}

/// The operations whose result can be partly defined when an operand is.
fn bit_by_bit(t: &Terms, opcode: Isd, x: Lane, y: Lane) -> Lane {
    let (a, b, either) = (x.bits, y.bits, t.or(x.undefined, y.undefined));
    // A carry takes an undefined bit upwards, never down.
    let carried = t.or(either, t.neg(either));
    // Where neither operand settles the bit by itself.
    let unsettled = |a, b| t.and(either, t.and(t.or(a, x.undefined), t.or(b, y.undefined)));
    let (bits, undefined) = match opcode {
        AND => (t.and(a, b), unsettled(a, b)),
        OR => (t.or(a, b), unsettled(t.not(a), t.not(b))),
        XOR => (t.xor(a, b), either),
        SUB => (t.sub(a, b), carried),
        MUL => (t.mul(a, b), carried),
        _ => (t.add(a, b), carried),
    };
    Lane { bits, undefined, poison: t.or(x.poison, y.poison) }
}

fn on_whole_values(t: &Terms, opcode: Isd, a: Term, b: Term, width: u32) -> Term {
    let is_signed = matches!(opcode, SMIN | SMAX | ABDS | SCMP | AVGFLOORS | AVGCEILS);
    let less = |a, b| if is_signed { t.slt(a, b) } else { t.ult(a, b) };
    let (unary, binary) = (|op| t.make(op, width, &[a]), |op| t.make(op, width, &[a, b]));
    let half =
        || t.make(if is_signed { Op::AShr } else { Op::LShr }, width, &[t.xor(a, b), t.like(a, 1)]);
    let most = |bits| t.constant(a.width, low_bits(bits));
    let saturate = |opcode, wrapped| {
        let limit = t.xor(most(width - 1), t.sext(t.sign(a), width));
        t.select(overflows(t, opcode, true, a, b), limit, wrapped)
    };
    let clamp = |least, most| {
        t.zext(t.select(t.slt(a, least), least, t.select(t.slt(most, a), most, a)), width)
    };
    match opcode {
        MULHU => binary(Op::MulHighUnsigned),
        MULHS => binary(Op::MulHighSigned),
        UDIV => binary(Op::UDiv),
        SDIV => binary(Op::SDiv),
        UREM => binary(Op::URem),
        SREM => binary(Op::SRem),
        CTLZ | CTLZ_ZERO_UNDEF => unary(Op::LeadingZeros),
        CTTZ | CTTZ_ZERO_UNDEF => unary(Op::TrailingZeros),
        CTPOP => unary(Op::Population),
        PARITY => t.and(unary(Op::Population), t.like(a, 1)),
        ABS => t.select(t.sign(a), t.neg(a), a),
        SMIN | UMIN => t.select(less(a, b), a, b),
        SMAX | UMAX => t.select(less(a, b), b, a),
        ABDS | ABDU => t.select(less(a, b), t.sub(b, a), t.sub(a, b)),
        SCMP | UCMP => t.sub(t.zext(less(b, a), width), t.zext(less(a, b), width)),
        AVGFLOORS | AVGFLOORU => t.add(t.and(a, b), half()),
        AVGCEILS | AVGCEILU => t.sub(t.or(a, b), half()),
        SADDSAT => saturate(ADD, t.add(a, b)),
        SSUBSAT => saturate(SUB, t.sub(a, b)),
        UADDSAT => t.select(overflows(t, ADD, false, a, b), most(width), t.add(a, b)),
        USUBSAT => t.select(t.ult(a, b), t.like(a, 0), t.sub(a, b)),
        TRUNCATE_SSAT_S => clamp(t.not(most(width - 1)), most(width - 1)),
        TRUNCATE_SSAT_U => clamp(t.like(a, 0), most(width)),
        TRUNCATE_USAT_U => t.zext(t.select(t.ult(most(width), a), most(width), a), width),
        _ => unreachable!("{opcode:?} works bit by bit"),
    }
}

/// A division with no answer, or a flag whose promise is broken.
fn is_poison(t: &Terms, opcode: Isd, a: Term, b: Term, result: Term, flags: Flags) -> Term {
    let by_zero = || t.is(b, 0);
    let too_large = || t.and(t.is(a, 1i128 << (a.width - 1)), t.is(b, -1));
    let by = || t.zext(b, a.width);
    let broken = |word: &str| match (word, opcode) {
        ("nsw" | "nuw", ADD | SUB | MUL) => overflows(t, opcode, word == "nsw", a, b),
        ("nsw", SHL) => t.ne(t.ashr(result, by()), a),
        ("nuw", SHL) => t.ne(t.lshr(result, by()), a),
        ("nsw", TRUNCATE) => t.ne(t.sext(result, a.width), a),
        ("nuw", TRUNCATE) => t.ne(t.zext(result, a.width), a),
        ("exact", SRL | SRA) => t.ne(t.shl(result, by()), a),
        ("exact", SDIV | UDIV) => t.ne(t.mul(result, b), a),
        ("disjoint", OR) => t.is_nonzero(t.and(a, b)),
        ("nneg", ZERO_EXTEND) => t.sign(a),
        _ => t.truth(false),
    };
    let own = match opcode {
        UDIV | UREM => by_zero(),
        SDIV | SREM => t.or(by_zero(), too_large()),
        _ => t.truth(false),
    };
    t.any(flags.words().map(broken).chain([own]))
}
