//! The known bits of each generic node.

use isel_dag::{Extension, Node, Payload, Value};

use super::{Analysis, Booleans, KnownBits, MAX_DEPTH, low_bits};
use crate::vectors::constant_bits;

/// Opcodes for which LLVM has a rule, and this has none or only part of it.
const NOT_MODELLED: &str = "SPLAT_VECTOR_PARTS STEP_VECTOR VSCALE MULHS ABDU ABDS UMUL_LOHI \
    SMUL_LOHI AVGFLOORU AVGCEILU AVGFLOORS AVGCEILS FSHL FSHR SHL_PARTS SRA_PARTS SRL_PARTS MGATHER \
    MLOAD ZERO_EXTEND_VECTOR_INREG SIGN_EXTEND_VECTOR_INREG ANY_EXTEND_VECTOR_INREG USUBO_CARRY \
    SSUBO_CARRY UADDO_CARRY SADDO_CARRY ADDE SDIV SREM UREM UDIV EXTRACT_ELEMENT ABS USUBSAT UMIN \
    UMAX SMIN SMAX UINT_TO_FP SINT_TO_FP FP_TO_UINT_SAT FrameIndex TargetFrameIndex";

/// The number of bits that it takes to write `value`.
fn length(value: u128) -> u32 {
    128 - value.leading_zeros()
}

impl Analysis<'_> {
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
            Some(opcode) => self.generic_bits(opcode, value, depth + 1),
            None => self.backend.bits(value, width, depth),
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
    pub(super) fn boolean(&self, opcode: &str, value: Value) -> Option<Option<Booleans>> {
        let compared = match (opcode, value.result) {
            ("SETCC" | "SETCCCARRY", _)
            | ("UADDO" | "SADDO" | "USUBO" | "SSUBO" | "UMULO" | "SMULO", 1) => 0,
            ("STRICT_FSETCC" | "STRICT_FSETCCS", _) => 1,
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

    fn generic_bits(&self, opcode: &str, value: Value, depth: u32) -> Option<KnownBits> {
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
            "AND" => of(0)?.and(of(1)?),
            "OR" => of(0)?.or(of(1)?),
            "XOR" => of(0)?.xor(of(1)?),
            "ADD" | "UADDO" | "SADDO" | "ADDC" => with_flags(node, of(0)?, of(1)?, false),
            "SUB" | "USUBO" | "SSUBO" | "SUBC" => with_flags(node, of(0)?, of(1)?, true),
            "MUL" => of(0)?.mul(of(1)?).complete_if(node.operands[0] != node.operands[1]),
            "MULHU" if width <= 64 => of(0)?
                .zero_extend(2 * width)
                .mul(of(1)?.zero_extend(2 * width))
                .shift_right(width, false)
                .resize(width),
            "SHL" | "SRL" | "SRA" => shifted(node, opcode, of(0)?, any(1)?),
            "SELECT" | "VSELECT" => of(1)?.either(of(2)?),
            "SELECT_CC" => of(2)?.either(of(3)?),
            "ZERO_EXTEND" => any(0)?.zero_extend(width),
            "SIGN_EXTEND" => any(0)?.sign_extend(width),
            "ANY_EXTEND" | "TRUNCATE" => any(0)?.resize(width),
            "SIGN_EXTEND_INREG" => of(0)?.resize(self.named_width(node)?).sign_extend(width),
            "AssertZext" => {
                of(0)?.and(KnownBits::exactly(width, low_bits(self.named_width(node)?)))
            }
            "AssertAlign" => {
                let Payload::Align(bytes) = node.payload else { return None };
                KnownBits::new(width, u128::from(bytes.saturating_sub(1)), 0)
            }
            "MERGE_VALUES" => of(value.result as usize)?,
            "PARITY" | "FGETSIGN" => KnownBits::below(width, 1),
            "CTPOP" => of(0).map(|known| at_most(known, known.max().count_ones()))?,
            "CTTZ" | "CTTZ_ZERO_UNDEF" => {
                of(0).map(|known| at_most(known, known.one.trailing_zeros().min(width)))?
            }
            "CTLZ" | "CTLZ_ZERO_UNDEF" => {
                of(0).map(|known| at_most(known, width - length(known.one)))?
            }
            "BSWAP" => of(0)?.map(width, |bits| bits.swap_bytes() >> (128 - width)),
            "BITREVERSE" => of(0)?.map(width, |bits| bits.reverse_bits() >> (128 - width)),
            "LOAD" | "ATOMIC_LOAD" => match self.loaded(node)? {
                (Some(Extension::Zero), from) if value.result == 0 => KnownBits::below(width, from),
                (_, from) => nothing.complete_if(opcode == "LOAD" || from == width),
            },
            "BUILD_VECTOR" | "SPLAT_VECTOR" | "CONCAT_VECTORS" => {
                let lanes = node.operands.iter().map(|&lane| self.bits(lane, depth).resize(width));
                lanes.reduce(KnownBits::either)?
            }
            // These move lanes about. Where nothing is known of any, it does not matter which.
            "BITCAST" | "EXTRACT_VECTOR_ELT" | "EXTRACT_SUBVECTOR" | "VECTOR_SHUFFLE"
            | "INSERT_VECTOR_ELT" | "INSERT_SUBVECTOR" | "SCALAR_TO_VECTOR" => {
                let source = any(0)?;
                let is_whole = opcode == "BITCAST" && source.width == width;
                let is_opaque =
                    matches!(self.generic(node.operands[0]), Some("CopyFromReg" | "LOAD"));
                let is_alone = !opcode.starts_with("INSERT") && opcode != "VECTOR_SHUFFLE";
                if is_whole {
                    source
                } else {
                    nothing.complete_if(
                        is_opaque && is_alone && source == KnownBits::nothing(source.width),
                    )
                }
            }
            "MULHU" => return None,
            _ => nothing.complete_if(
                !opcode.starts_with("ATOMIC_")
                    && !NOT_MODELLED.split(' ').any(|name| name == opcode),
            ),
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
fn shifted(node: &Node, opcode: &str, value: KnownBits, amount: KnownBits) -> KnownBits {
    let possible = (0..value.width)
        .filter(|&by| u128::from(by) & amount.zero == 0 && amount.one & !u128::from(by) == 0);
    let by = |by| {
        if opcode == "SHL" { value.shift_left(by) } else { value.shift_right(by, opcode == "SRA") }
    };
    let known =
        possible.map(by).reduce(KnownBits::either).unwrap_or(KnownBits::undetermined(value.width));
    // LLVM also uses the flags, and whether an amount that is not constant can be zero.
    let has_sign = value.is_negative() || value.is_non_negative();
    let flags_matter = node.flags.has("nsw") && has_sign && !known.is_non_negative();
    known.complete_if(amount.is_complete() && !flags_matter)
}
