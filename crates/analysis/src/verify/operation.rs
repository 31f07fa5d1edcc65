//! What LLVM's scalar integer nodes compute.
//!
//! Where LLVM leaves a result undefined, as for a shift by the width or a division by zero, so does
//! this. A comparison gives 0 or 1, and a `select` is defined only on those two.

use isel_dag::{CondCode, Isd, low_bits, sign_extend};

use super::word::Word;

/// How the widths of an operation's operands follow from that of its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Widths {
    /// They are all the same.
    Same,
    /// The operands have widths of their own, as those of an extension or a comparison do.
    Own,
}

/// A node whose meaning is built in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operation {
    pub opcode: Isd,
    /// How many operands it takes. A condition code is passed as its number, a type as its width.
    pub arity: usize,
    pub widths: Widths,
}

impl Operation {
    /// The operation with this opcode, if its meaning is built in.
    pub fn of(opcode: Isd) -> Option<Self> {
        use Isd::*;
        let widths = match opcode {
            ABS | BITREVERSE | BSWAP | CTLZ | CTLZ_ZERO_UNDEF | CTPOP | CTTZ | CTTZ_ZERO_UNDEF
            | FREEZE | ADD | SUB | MUL | MULHS | MULHU | SDIV | UDIV | SREM | UREM | AND | OR
            | XOR | PTRADD | SHL | SRL | SRA | ROTL | ROTR | SMIN | SMAX | UMIN | UMAX | ABDS
            | ABDU | SADDSAT | UADDSAT | SSUBSAT | USUBSAT | AVGFLOORS | AVGFLOORU | AVGCEILS
            | AVGCEILU | SIGN_EXTEND_INREG | AssertSext | AssertZext | FSHL | FSHR => Widths::Same,
            ANY_EXTEND | SIGN_EXTEND | TRUNCATE | ZERO_EXTEND | SETCC | SELECT | SELECT_CC => {
                Widths::Own
            }
            _ => return None,
        };
        let arity = opcode.operand_count().expect("the table counts the operands of all these");
        Some(Self { opcode, arity, widths })
    }

    /// Its result, `width` bits wide. There must be [`arity`](Self::arity) operands.
    pub fn apply(self, width: u32, operands: &[Word]) -> Word {
        let whole = || {
            let defined = operands.iter().all(|operand| operand.is_defined());
            let bits = defined.then(|| self.on_whole_values(width, operands))??;
            Some(Word::partly(width, bits, 0))
        };
        self.bit_by_bit(width, operands).or_else(whole).unwrap_or(Word::undefined(width))
    }

    /// The operations whose result can be partly defined when an operand is.
    fn bit_by_bit(self, width: u32, operands: &[Word]) -> Option<Word> {
        let (a, b) = (*operands.first()?, *operands.last()?);
        let either = a.undefined | b.undefined;
        // A carry takes an undefined bit upwards, never down.
        let carried = either | either.wrapping_neg();
        let amount = || (b.is_defined() && b.bits < width.into()).then_some(b.bits as u32);
        let (bits, undefined) = match self.opcode {
            Isd::ADD | Isd::PTRADD => (a.bits.wrapping_add(b.bits), carried),
            Isd::SUB => (a.bits.wrapping_sub(b.bits), carried),
            Isd::MUL => (a.bits.wrapping_mul(b.bits), carried),
            Isd::AND => (a.bits & b.bits, either & (a.bits | a.undefined) & (b.bits | b.undefined)),
            Isd::OR => (a.bits | b.bits, either & !a.bits & !b.bits),
            Isd::XOR => (a.bits ^ b.bits, either),
            Isd::SHL => (a.bits << amount()?, a.undefined << amount()?),
            Isd::SRL => (a.bits >> amount()?, a.undefined >> amount()?),
            Isd::SRA => {
                let undefined = sign_extend(a.undefined, a.width);
                ((a.signed() >> amount()?) as u128, (undefined >> amount()?) as u128)
            }
            Isd::TRUNCATE | Isd::ZERO_EXTEND | Isd::FREEZE => (a.bits, a.undefined),
            Isd::ANY_EXTEND => (a.bits, a.undefined | !low_bits(a.width)),
            Isd::SIGN_EXTEND => return Some(a.resize(width)),
            Isd::SIGN_EXTEND_INREG => return Some(a.resize(amount()?).resize(width)),
            Isd::SELECT if a.is_defined() && a.bits <= 1 => {
                return Some(operands[2 - a.bits as usize].resize(width));
            }
            _ => return None,
        };
        Some(Word::partly(width, bits, undefined))
    }

    fn on_whole_values(self, width: u32, operands: &[Word]) -> Option<u128> {
        let (first, second) = (operands[0], *operands.get(1).unwrap_or(&operands[0]));
        let (a, b, sa, sb) = (first.bits, second.bits, first.signed(), second.signed());
        let most = (low_bits(width) >> 1) as i128;
        let saturate = |exact: Option<i128>| Some(exact?.clamp(-most - 1, most) as u128);
        let overflows = sa == -most - 1 && sb == -1;
        let (x, y) = (first.resize(width).whole()?, second.resize(width).whole()?);
        let turn = (operands.last()?.bits % u128::from(width)) as u32;
        Some(match self.opcode {
            Isd::MULHU => a.checked_mul(b)?.checked_shr(width)?,
            Isd::MULHS => sa.checked_mul(sb)?.checked_shr(width)? as u128,
            Isd::UDIV => x.udiv(b)?.bits,
            Isd::UREM => x.urem(b)?.bits,
            Isd::SDIV if !overflows => x.sdiv(sb)?.bits,
            Isd::SREM if !overflows => x.srem(sb)?.bits,
            Isd::ROTL => x.rotl(turn).bits,
            Isd::ROTR => x.rotr(turn).bits,
            Isd::FSHL => x.funnel_left(y, turn).bits,
            Isd::FSHR => x.funnel_left(y, width - turn).bits,
            Isd::SMIN => sa.min(sb) as u128,
            Isd::SMAX => sa.max(sb) as u128,
            Isd::UMIN => a.min(b),
            Isd::UMAX => a.max(b),
            Isd::ABS => x.abs().bits,
            Isd::ABDS => sa.abs_diff(sb),
            Isd::ABDU => a.abs_diff(b),
            Isd::SADDSAT => saturate(sa.checked_add(sb))?,
            Isd::SSUBSAT => saturate(sa.checked_sub(sb))?,
            Isd::UADDSAT => a.saturating_add(b).min(low_bits(width)),
            Isd::USUBSAT => a.saturating_sub(b),
            Isd::AVGFLOORU => a.checked_add(b)? >> 1,
            Isd::AVGFLOORS => (sa.checked_add(sb)? >> 1) as u128,
            Isd::AVGCEILU => a.checked_add(b)?.checked_add(1)? >> 1,
            Isd::AVGCEILS => (sa.checked_add(sb)?.checked_add(1)? >> 1) as u128,
            Isd::CTLZ_ZERO_UNDEF | Isd::CTTZ_ZERO_UNDEF if a == 0 => return None,
            Isd::CTLZ | Isd::CTLZ_ZERO_UNDEF => x.leading_zeros().into(),
            Isd::CTTZ | Isd::CTTZ_ZERO_UNDEF => x.trailing_zeros().into(),
            Isd::CTPOP => a.count_ones().into(),
            Isd::BSWAP => x.byte_swap().bits,
            Isd::BITREVERSE => x.reverse_bits().bits,
            Isd::AssertSext if sign_extend(a, b as u32) == sa => a,
            Isd::AssertZext if a & low_bits(b as u32) == a => a,
            Isd::SETCC => holds(operands[2], first, second)?.into(),
            Isd::SELECT_CC => {
                operands[if holds(operands[4], first, second)? { 2 } else { 3 }].resize(width).bits
            }
            _ => return None,
        })
    }
}

fn holds(code: Word, a: Word, b: Word) -> Option<bool> {
    let code = CondCode::from_number(code.bits.try_into().ok()?)?.name();
    let (order, test) = match code.strip_prefix("SETU") {
        Some(test) => (a.bits.cmp(&b.bits), test),
        None => (a.signed().cmp(&b.signed()), &code[3..]),
    };
    Some(match test {
        "EQ" => order.is_eq(),
        "NE" => order.is_ne(),
        "LT" => order.is_lt(),
        "LE" => order.is_le(),
        "GT" => order.is_gt(),
        "GE" => order.is_ge(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn apply(opcode: Isd, operands: &[Word]) -> Word {
        Operation::of(opcode).unwrap().apply(8, operands)
    }

    #[test]
    fn agrees_with_rust_on_every_pair_of_bytes() {
        type Reference = fn(u8, u8) -> Option<u8>;
        let references: &[(Isd, Reference)] = &[
            (Isd::SUB, |a, b| Some(a.wrapping_sub(b))),
            (Isd::SHL, |a, b| a.checked_shl(b.into())),
            (Isd::SRL, |a, b| a.checked_shr(b.into())),
            (Isd::SRA, |a, b| (a as i8).checked_shr(b.into()).map(|r| r as u8)),
            (Isd::SDIV, |a, b| (a as i8).checked_div(b as i8).map(|r| r as u8)),
            (Isd::SREM, |a, b| (a as i8).checked_rem(b as i8).map(|r| r as u8)),
            (Isd::UDIV, u8::checked_div),
            (Isd::ROTL, |a, b| Some(a.rotate_left(b.into()))),
            (Isd::ROTR, |a, b| Some(a.rotate_right(b.into()))),
            (Isd::MULHS, |a, b| Some(((i16::from(a as i8) * i16::from(b as i8)) >> 8) as u8)),
            (Isd::SADDSAT, |a, b| Some((a as i8).saturating_add(b as i8) as u8)),
            (Isd::UADDSAT, |a, b| Some(a.saturating_add(b))),
            (Isd::ABDS, |a, b| Some((a as i8).abs_diff(b as i8))),
            (Isd::CTLZ, |a, _| Some(a.leading_zeros() as u8)),
            (Isd::CTTZ, |a, _| Some(a.trailing_zeros() as u8)),
            (Isd::BITREVERSE, |a, _| Some(a.reverse_bits())),
        ];
        let word = |byte: u8| Word::new(8, byte.into());
        for &(name, reference) in references {
            for [a, b] in (0..=u16::MAX).map(u16::to_le_bytes) {
                let expected = reference(a, b).map_or(Word::undefined(8), word);
                assert_eq!(apply(name, &[word(a), word(b)]), expected, "{name:?} {a}, {b}");
            }
        }
    }

    #[test]
    fn a_mask_clears_what_an_extension_left_undefined() {
        let extended = apply(Isd::ANY_EXTEND, &[Word::new(4, 9)]);
        assert_eq!(extended.to_string(), "0x?9");
        assert_eq!(apply(Isd::ADD, &[extended, Word::new(8, 1)]).to_string(), "0x?a");
        assert_eq!(apply(Isd::AND, &[extended, Word::new(8, 15)]), Word::new(8, 9));
    }
}
