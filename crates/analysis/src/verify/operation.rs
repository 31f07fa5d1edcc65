//! What LLVM's scalar integer nodes compute.
//!
//! Where LLVM leaves a result undefined, as for a shift by the width or a division by zero, so does
//! this. A comparison gives 0 or 1, and a `select` is defined only on those two.

use isel_dag::CondCode;

use super::word::{Word, ones, sign_extend};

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
    /// Its opcode, without `ISD::`.
    pub name: &'static str,
    /// How many operands it takes. A condition code is passed as its number, a type as its width.
    pub arity: usize,
    pub widths: Widths,
}

const OPERATIONS: &[(&str, usize, Widths)] = &[
    (
        "ABS BITREVERSE BSWAP CTLZ CTLZ_ZERO_UNDEF CTPOP CTTZ CTTZ_ZERO_UNDEF FREEZE",
        1,
        Widths::Same,
    ),
    ("ANY_EXTEND SIGN_EXTEND TRUNCATE ZERO_EXTEND", 1, Widths::Own),
    ("ADD SUB MUL MULHS MULHU SDIV UDIV SREM UREM AND OR XOR PTRADD", 2, Widths::Same),
    ("SHL SRL SRA ROTL ROTR SMIN SMAX UMIN UMAX ABDS ABDU", 2, Widths::Same),
    ("SADDSAT UADDSAT SSUBSAT USUBSAT AVGFLOORS AVGFLOORU AVGCEILS AVGCEILU", 2, Widths::Same),
    ("SIGN_EXTEND_INREG AssertSext AssertZext", 2, Widths::Same),
    ("FSHL FSHR", 3, Widths::Same),
    ("SETCC SELECT", 3, Widths::Own),
    ("SELECT_CC", 5, Widths::Own),
];

impl Operation {
    /// The operation with this opcode, such as `ISD::ADD`.
    pub fn named(opcode: &str) -> Option<Self> {
        let wanted = opcode.strip_prefix("ISD::")?;
        OPERATIONS.iter().find_map(|&(names, arity, widths)| {
            Some(Self { name: names.split(' ').find(|name| *name == wanted)?, arity, widths })
        })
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
        let (bits, undefined) = match self.name {
            "ADD" | "PTRADD" => (a.bits.wrapping_add(b.bits), carried),
            "SUB" => (a.bits.wrapping_sub(b.bits), carried),
            "MUL" => (a.bits.wrapping_mul(b.bits), carried),
            "AND" => (a.bits & b.bits, either & (a.bits | a.undefined) & (b.bits | b.undefined)),
            "OR" => (a.bits | b.bits, either & !a.bits & !b.bits),
            "XOR" => (a.bits ^ b.bits, either),
            "SHL" => (a.bits << amount()?, a.undefined << amount()?),
            "SRL" => (a.bits >> amount()?, a.undefined >> amount()?),
            "SRA" => {
                let undefined = sign_extend(a.undefined, a.width);
                ((a.signed() >> amount()?) as u128, (undefined >> amount()?) as u128)
            }
            "TRUNCATE" | "ZERO_EXTEND" | "FREEZE" => (a.bits, a.undefined),
            "ANY_EXTEND" => (a.bits, a.undefined | !ones(a.width)),
            "SIGN_EXTEND" => return Some(a.resize(width)),
            "SIGN_EXTEND_INREG" => return Some(a.resize(amount()?).resize(width)),
            "SELECT" if a.is_defined() && a.bits <= 1 => {
                return Some(operands[2 - a.bits as usize].resize(width));
            }
            _ => return None,
        };
        Some(Word::partly(width, bits, undefined))
    }

    fn on_whole_values(self, width: u32, operands: &[Word]) -> Option<u128> {
        let (first, second) = (operands[0], *operands.get(1).unwrap_or(&operands[0]));
        let (a, b, sa, sb) = (first.bits, second.bits, first.signed(), second.signed());
        let most = (ones(width) >> 1) as i128;
        let saturate = |exact: Option<i128>| Some(exact?.clamp(-most - 1, most) as u128);
        let overflows = sa == -most - 1 && sb == -1;
        let funnel = |high: u128, low: u128, left: u32| {
            high.checked_shl(left).unwrap_or(0) | low.checked_shr(width - left).unwrap_or(0)
        };
        let turn = (operands.last()?.bits % u128::from(width)) as u32;
        let spare = 128 - width;
        Some(match self.name {
            "MULHU" => a.checked_mul(b)?.checked_shr(width)?,
            "MULHS" => sa.checked_mul(sb)?.checked_shr(width)? as u128,
            "UDIV" => a.checked_div(b)?,
            "UREM" => a.checked_rem(b)?,
            "SDIV" if !overflows => sa.checked_div(sb)? as u128,
            "SREM" if !overflows => sa.checked_rem(sb)? as u128,
            "ROTL" => funnel(a, a, turn),
            "ROTR" => funnel(a, a, width - turn),
            "FSHL" => funnel(a, b, turn),
            "FSHR" => funnel(a, b, width - turn),
            "SMIN" => sa.min(sb) as u128,
            "SMAX" => sa.max(sb) as u128,
            "UMIN" => a.min(b),
            "UMAX" => a.max(b),
            "ABS" => sa.unsigned_abs(),
            "ABDS" => sa.abs_diff(sb),
            "ABDU" => a.abs_diff(b),
            "SADDSAT" => saturate(sa.checked_add(sb))?,
            "SSUBSAT" => saturate(sa.checked_sub(sb))?,
            "UADDSAT" => a.saturating_add(b).min(ones(width)),
            "USUBSAT" => a.saturating_sub(b),
            "AVGFLOORU" => a.checked_add(b)? >> 1,
            "AVGFLOORS" => (sa.checked_add(sb)? >> 1) as u128,
            "AVGCEILU" => a.checked_add(b)?.checked_add(1)? >> 1,
            "AVGCEILS" => (sa.checked_add(sb)?.checked_add(1)? >> 1) as u128,
            "CTLZ_ZERO_UNDEF" | "CTTZ_ZERO_UNDEF" if a == 0 => return None,
            "CTLZ" | "CTLZ_ZERO_UNDEF" => a.leading_zeros().checked_sub(spare)?.into(),
            "CTTZ" | "CTTZ_ZERO_UNDEF" => a.trailing_zeros().min(width).into(),
            "CTPOP" => a.count_ones().into(),
            "BSWAP" => a.swap_bytes() >> spare,
            "BITREVERSE" => a.reverse_bits() >> spare,
            "AssertSext" if sign_extend(a, b as u32) == sa => a,
            "AssertZext" if a & ones(b as u32) == a => a,
            "SETCC" => holds(operands[2], first, second)?.into(),
            "SELECT_CC" => {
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

    fn apply(name: &str, operands: &[Word]) -> Word {
        Operation::named(&format!("ISD::{name}")).unwrap().apply(8, operands)
    }

    #[test]
    fn agrees_with_rust_on_every_pair_of_bytes() {
        type Reference = fn(u8, u8) -> Option<u8>;
        let references: &[(&str, Reference)] = &[
            ("SUB", |a, b| Some(a.wrapping_sub(b))),
            ("SHL", |a, b| a.checked_shl(b.into())),
            ("SRL", |a, b| a.checked_shr(b.into())),
            ("SRA", |a, b| (a as i8).checked_shr(b.into()).map(|r| r as u8)),
            ("SDIV", |a, b| (a as i8).checked_div(b as i8).map(|r| r as u8)),
            ("SREM", |a, b| (a as i8).checked_rem(b as i8).map(|r| r as u8)),
            ("UDIV", u8::checked_div),
            ("ROTL", |a, b| Some(a.rotate_left(b.into()))),
            ("ROTR", |a, b| Some(a.rotate_right(b.into()))),
            ("MULHS", |a, b| Some(((i16::from(a as i8) * i16::from(b as i8)) >> 8) as u8)),
            ("SADDSAT", |a, b| Some((a as i8).saturating_add(b as i8) as u8)),
            ("UADDSAT", |a, b| Some(a.saturating_add(b))),
            ("ABDS", |a, b| Some((a as i8).abs_diff(b as i8))),
            ("CTLZ", |a, _| Some(a.leading_zeros() as u8)),
            ("CTTZ", |a, _| Some(a.trailing_zeros() as u8)),
            ("BITREVERSE", |a, _| Some(a.reverse_bits())),
        ];
        let word = |byte: u8| Word::new(8, byte.into());
        for (name, reference) in references {
            for [a, b] in (0..=u16::MAX).map(u16::to_le_bytes) {
                let expected = reference(a, b).map_or(Word::undefined(8), word);
                assert_eq!(apply(name, &[word(a), word(b)]), expected, "{name} {a}, {b}");
            }
        }
    }

    #[test]
    fn a_mask_clears_what_an_extension_left_undefined() {
        let extended = apply("ANY_EXTEND", &[Word::new(4, 9)]);
        assert_eq!(extended.to_string(), "0x?9");
        assert_eq!(apply("ADD", &[extended, Word::new(8, 1)]).to_string(), "0x?a");
        assert_eq!(apply("AND", &[extended, Word::new(8, 15)]), Word::new(8, 9));
    }
}
