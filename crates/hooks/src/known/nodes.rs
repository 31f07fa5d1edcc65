//! The known bits of each generic node.

use isel_dag::{ApInt, Extension, Isd, Node, Payload, Property, Value, low_bits};

use super::{Analysis, Booleans, KnownBits, MAX_DEPTH};
use crate::vectors::constant_bits;

/// The number of bits that it takes to write `value`.
fn length(value: u128) -> u32 {
    128 - value.leading_zeros()
}

impl Analysis<'_> {
    /// `computeKnownBits`, from `depth` levels below where the question was asked.
    pub fn bits(&self, value: Value, depth: u32) -> KnownBits {
        let width = self.width(value);
        if !(1..=128).contains(&width)
            || !self.backend.is_sure(value.node)
            || self.dag[value.node].is_unshown()
        {
            return KnownBits::undetermined(width.clamp(1, 128));
        }
        if let Some(constant) = constant_bits(self.dag, value) {
            return KnownBits::exactly(width, constant);
        }
        let known = match self.generic(value) {
            _ if depth >= MAX_DEPTH || self.dag[value.node].opcode.is_machine() => {
                Some(KnownBits::nothing(width))
            }
            _ if self.is_for_backend(value) => self.backend.bits(value, width, depth),
            opcode => opcode.and_then(|opcode| self.generic_bits(opcode, value, depth + 1)),
        };
        // A node that was typed by hand may not have the types that its opcode demands.
        known.filter(|known| known.width == width).unwrap_or(KnownBits::undetermined(width))
    }

    /// The width of the type that a node's second operand names, as in `AssertZext`.
    pub(super) fn named_width(&self, node: &Node) -> Option<u32> {
        let Payload::ValueType(ty) = self.dag[node.operands.get(1)?.node].payload else {
            return None;
        };
        ty.element().bits().filter(|bits| (1..=128).contains(bits))
    }

    /// What a comparison gives, or the flag of an operation that can overflow.
    pub(super) fn boolean(&self, opcode: Isd, value: Value) -> Option<Option<Booleans>> {
        let compared = match (opcode, value.result) {
            (Isd::SETCC | Isd::SETCCCARRY, _)
            | (Isd::UADDO | Isd::SADDO | Isd::USUBO | Isd::SSUBO | Isd::UMULO | Isd::SMULO, 1) => 0,
            (Isd::STRICT_FSETCC | Isd::STRICT_FSETCCS, _) => 1,
            _ => return None,
        };
        let compared = self.dag[value.node].operands.get(compared);
        Some(compared.and_then(|&compared| self.backend.booleans(self.dag.type_of(compared))))
    }

    /// How a load widens, and from what. `None` if metadata or a constant pool may say more.
    pub(super) fn loaded(&self, node: &Node) -> Option<(Option<Extension>, u32)> {
        let memory = node.memory()?;
        let says_more =
            ["!range", "constant-pool"].iter().any(|word| memory.operand.text.contains(word));
        (!says_more).then_some((memory.extension, memory.memory_type?.element().bits()?))
    }

    fn generic_bits(&self, opcode: Isd, value: Value, depth: u32) -> Option<KnownBits> {
        let (node, width) = (&self.dag[value.node], self.width(value));
        let any = |at: usize| Some(self.bits(*node.operands.get(at)?, depth));
        let of = |at: usize| any(at).filter(|known| known.width == width);
        let nothing = KnownBits::nothing(width);
        if let Some(booleans) = self.boolean(opcode, value) {
            return Some(if width > 1 && booleans? == Booleans::ZeroOrOne {
                KnownBits::below(width, 1)
            } else {
                nothing
            });
        }
        Some(match opcode {
            Isd::AND => of(0)?.and(of(1)?),
            Isd::OR => of(0)?.or(of(1)?),
            Isd::XOR => of(0)?.xor(of(1)?),
            Isd::ADD | Isd::UADDO | Isd::SADDO | Isd::ADDC => {
                with_flags(node, of(0)?, of(1)?, false)
            }
            Isd::SUB | Isd::USUBO | Isd::SSUBO | Isd::SUBC => {
                with_flags(node, of(0)?, of(1)?, true)
            }
            Isd::MUL => of(0)?.mul(of(1)?).complete_if(node.operands[0] != node.operands[1]),
            Isd::MULHU if width <= 64 => of(0)?
                .zero_extend(2 * width)
                .mul(of(1)?.zero_extend(2 * width))
                .shift_right(width, false)
                .resize(width),
            Isd::SHL | Isd::SRL | Isd::SRA => shifted(node, opcode, of(0)?, any(1)?),
            Isd::SELECT | Isd::VSELECT => of(1)?.either(of(2)?),
            Isd::SELECT_CC => of(2)?.either(of(3)?),
            Isd::ZERO_EXTEND => any(0)?.zero_extend(width),
            Isd::SIGN_EXTEND => any(0)?.sign_extend(width),
            Isd::ANY_EXTEND | Isd::TRUNCATE => any(0)?.resize(width),
            Isd::SIGN_EXTEND_INREG => of(0)?.resize(self.named_width(node)?).sign_extend(width),
            Isd::AssertZext => {
                of(0)?.and(KnownBits::exactly(width, low_bits(self.named_width(node)?)))
            }
            Isd::AssertAlign => {
                let Payload::Align(bytes) = node.payload else { return None };
                KnownBits::new(width, u128::from(bytes.saturating_sub(1)), 0)
            }
            Isd::FrameIndex | Isd::TargetFrameIndex => {
                KnownBits::new(width, u128::from(self.dag.alignment(value.node)? - 1), 0)
            }
            Isd::MERGE_VALUES => of(value.result as usize)?,
            Isd::PARITY | Isd::FGETSIGN => KnownBits::below(width, 1),
            Isd::CTPOP => of(0).map(|known| at_most(known, known.max().count_ones()))?,
            Isd::CTTZ | Isd::CTTZ_ZERO_UNDEF => {
                of(0).map(|known| at_most(known, known.one.trailing_zeros().min(width)))?
            }
            Isd::CTLZ | Isd::CTLZ_ZERO_UNDEF => {
                of(0).map(|known| at_most(known, width - length(known.one)))?
            }
            Isd::BSWAP | Isd::BITREVERSE => {
                let zero = ApInt::new(width, 0)?;
                let turn =
                    if opcode == Isd::BSWAP { ApInt::byte_swap } else { ApInt::reverse_bits };
                of(0)?.map(width, |bits| turn(zero.with(bits)).bits)
            }
            Isd::LOAD | Isd::ATOMIC_LOAD => match self.loaded(node)? {
                (Some(Extension::Zero), from) if value.result == 0 => KnownBits::below(width, from),
                (_, from) => nothing.complete_if(opcode == Isd::LOAD || from == width),
            },
            Isd::BUILD_VECTOR | Isd::SPLAT_VECTOR | Isd::CONCAT_VECTORS => {
                let lanes = node.operands.iter().map(|&lane| self.bits(lane, depth).resize(width));
                lanes.reduce(KnownBits::either)?
            }
            // These move lanes about. Where nothing is known of any, it does not matter which.
            Isd::BITCAST
            | Isd::EXTRACT_VECTOR_ELT
            | Isd::EXTRACT_SUBVECTOR
            | Isd::VECTOR_SHUFFLE
            | Isd::INSERT_VECTOR_ELT
            | Isd::INSERT_SUBVECTOR
            | Isd::SCALAR_TO_VECTOR => {
                let source = any(0)?;
                let is_whole = opcode == Isd::BITCAST && source.width == width;
                let is_opaque =
                    matches!(self.generic(node.operands[0]), Some(Isd::CopyFromReg | Isd::LOAD));
                let is_alone = !matches!(
                    opcode,
                    Isd::INSERT_VECTOR_ELT | Isd::INSERT_SUBVECTOR | Isd::VECTOR_SHUFFLE
                );
                if is_whole {
                    source
                } else {
                    nothing.complete_if(
                        is_opaque && is_alone && source == KnownBits::nothing(source.width),
                    )
                }
            }
            // Their rule is only about the flag.
            Isd::UMULO | Isd::SMULO => nothing,
            _ => nothing.complete_if(!opcode.has(Property::KnownBits)),
        })
    }
}

/// A count of the bits of `counted` that is no more than `most`.
fn at_most(counted: KnownBits, most: u32) -> KnownBits {
    KnownBits::below(counted.width, length(most.into())).complete_if(counted.is_complete())
}

/// A sum or a difference. `nsw` and `nuw` let LLVM bound it, if it knows high bits of the inputs.
fn with_flags(node: &Node, a: KnownBits, b: KnownBits, subtracts: bool) -> KnownBits {
    let plain = if subtracts { a.sub(b) } else { a.add(b, false) };
    let has_sign = |known: KnownBits| known.is_negative() || known.is_non_negative();
    let signed = node.flags.has("nsw") && has_sign(a) && has_sign(b);
    let unsigned = node.flags.has("nuw")
        && (subtracts
            || a.is_negative()
            || b.is_negative()
            || a.one.saturating_add(b.one) >= a.sign_bit());
    // Two numbers that are small need no flag to tell the sign of their sum.
    plain.complete_if(!unsigned && (!signed || plain.sign_bits() > 1))
}

/// What holds for every amount that the shift could be by.
fn shifted(node: &Node, opcode: Isd, value: KnownBits, amount: KnownBits) -> KnownBits {
    let possible = (0..value.width)
        .filter(|&by| u128::from(by) & amount.zero == 0 && amount.one & !u128::from(by) == 0);
    let by = |by| {
        if opcode == Isd::SHL {
            value.shift_left(by)
        } else {
            value.shift_right(by, opcode == Isd::SRA)
        }
    };
    let known =
        possible.map(by).reduce(KnownBits::either).unwrap_or(KnownBits::undetermined(value.width));
    // LLVM also uses the flags, and whether an amount that is not constant can be zero.
    let has_sign = value.is_negative() || value.is_non_negative();
    let flags_matter = node.flags.has("nsw") && has_sign && !known.is_non_negative();
    known.complete_if(amount.is_complete() && !flags_matter)
}
