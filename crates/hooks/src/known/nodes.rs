//! The known bits of each generic node.

use isel_dag::{ApInt, Extension, Isd, Node, Payload, Property, Value, low_bits};

use super::lanes::{self, Sources};
use super::{Analysis, Booleans, KnownBits, Lanes, MAX_DEPTH, Promises};
use crate::vectors::constant_bits;

/// The number of bits that it takes to write `value`.
fn length(value: u128) -> u32 {
    128 - value.leading_zeros()
}

fn promises(node: &Node) -> Promises {
    let [no_unsigned_wrap, no_signed_wrap, is_exact] =
        ["nuw", "nsw", "exact"].map(|it| node.flags.has(it));
    Promises { no_unsigned_wrap, no_signed_wrap, is_exact }
}

impl Analysis<'_> {
    /// `computeKnownBits`, from `depth` levels below where the question was asked.
    pub fn bits(&self, value: Value, depth: u32) -> KnownBits {
        self.bits_in(value, self.all_lanes(value), depth)
    }

    /// The same for some lanes only.
    pub fn bits_in(&self, value: Value, lanes: Lanes, depth: u32) -> KnownBits {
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
        let nothing = Some(KnownBits::nothing(width));
        let known = match self.generic(value) {
            _ if depth >= MAX_DEPTH || lanes == 0 || self.dag[value.node].opcode.is_machine() => {
                nothing
            }
            _ if self.is_for_backend(value) && self.dag.type_of(value).is_scalable() => nothing,
            _ if self.is_for_backend(value) => self.backend.bits(value, lanes, depth),
            opcode => opcode.and_then(|opcode| self.generic_bits(opcode, value, lanes, depth + 1)),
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
        use Isd::*;
        let compared = match (opcode, value.result) {
            (SETCC | SETCCCARRY, _)
            | (UADDO | SADDO | USUBO | SSUBO | UMULO | SMULO, 1)
            | (UADDO_CARRY | SADDO_CARRY | USUBO_CARRY | SSUBO_CARRY, 1) => 0,
            (STRICT_FSETCC | STRICT_FSETCCS, _) => 1,
            _ => return None,
        };
        let compared = self.dag[value.node].operands.get(compared);
        Some(compared.and_then(|&compared| self.backend.booleans(self.dag.type_of(compared))))
    }

    /// How an access widens what it reads, and from what. `None` if metadata or a constant pool may say more.
    pub(super) fn loaded(&self, node: &Node) -> Option<(Option<Extension>, u32)> {
        let memory = node.memory()?;
        let from = memory.memory_type?.element().bits()?;
        let is_constant =
            memory.extension.is_none() && memory.operand.text.contains("constant-pool");
        let is_narrow_atomic =
            node.opcode.has(Property::Atomic) && node.types.first()?.bits()? > from;
        let extension = match memory.extension {
            None | Some(Extension::Any) if is_narrow_atomic => {
                Some(self.backend.atomic_extension()?)
            }
            other => other,
        };
        (!is_constant && !memory.operand.text.contains("!range")).then_some((extension, from))
    }

    fn generic_bits(
        &self,
        opcode: Isd,
        value: Value,
        lanes: Lanes,
        depth: u32,
    ) -> Option<KnownBits> {
        use Isd::*;
        let (node, width) = (&self.dag[value.node], self.width(value));
        let any = |at: usize| Some(self.bits_in(*node.operands.get(at)?, lanes, depth));
        let of = |at: usize| any(at).filter(|known| known.width == width);
        let operation =
            |opcode, promises| KnownBits::of_operation(opcode, of(0)?, any(1)?, promises);
        let (nothing, is_scalable) =
            (KnownBits::nothing(width), self.dag.type_of(value).is_scalable());
        if let Some(booleans) = self.boolean(opcode, value) {
            let is_one_bit = width > 1 && booleans? == Booleans::ZeroOrOne;
            return Some(if is_one_bit { KnownBits::below(width, 1) } else { nothing });
        }
        match self.sources(opcode, value, lanes) {
            Some(Sources::Untraced) => return Some(nothing),
            Some(Sources::Of(all)) => {
                let mut each = all
                    .into_iter()
                    .map(|(source, lanes)| self.bits_in(source, lanes, depth).resize(width));
                // Once nothing is known, the other lanes need no look.
                let (first, blank) =
                    (each.next()?, |known: KnownBits| (!known.is_blank()).then_some(known));
                return Some(
                    each.try_fold(first, |all, next| blank(all.either(next))).unwrap_or(nothing),
                );
            }
            None => {}
        }
        Some(match opcode {
            MUL | UMUL_LOHI | SMUL_LOHI if value.result == 0 => {
                operation(MUL, Promises::default())?
                    .complete_if(node.operands[0] != node.operands[1])
            }
            UMUL_LOHI => operation(MULHU, Promises::default())?,
            SMUL_LOHI => operation(MULHS, Promises::default())?,
            UADDO | SADDO | ADDC => operation(ADD, Promises::default())?,
            USUBO | SSUBO | SUBC => operation(SUB, Promises::default())?,
            ADDE => operation(ADD, Promises::default())?.either(of(0)?.add(of(1)?, true)),
            // LLVM also looks at each lane of a vector of amounts.
            SHL | SRL => {
                let is_uniform =
                    !self.dag.type_of(value).is_vector() || any(1)?.constant().is_some();
                operation(opcode, promises(node))?
                    .complete_if(is_uniform || self.generic(node.operands[1]) != Some(BUILD_VECTOR))
            }
            // And at the sign bits of what is clamped by a constant.
            SMAX | SMIN => {
                let may_clamp = opcode == SMAX || self.generic(node.operands[0]) == Some(SMAX);
                operation(opcode, promises(node))?.complete_if(
                    !may_clamp || self.constant_in(*node.operands.get(1)?, lanes).is_none(),
                )
            }
            AND | OR | XOR | ADD | SUB | MULHU | MULHS | SRA | UMIN | UMAX | UDIV | UREM => {
                operation(opcode, promises(node))?
            }
            FSHL | FSHR => match self.constant_in(*node.operands.get(2)?, lanes) {
                Some(by) => {
                    let by = ((by as u128 & low_bits(self.width(node.operands[2])))
                        % u128::from(width)) as u32;
                    let by = if opcode == FSHL { by } else { width - by };
                    let (high, low) = (of(0)?, of(1)?);
                    high.map(width, |bits| bits.checked_shl(by).unwrap_or(0))
                        .both(low.map(width, |bits| bits.checked_shr(width - by).unwrap_or(0)))
                }
                None => nothing,
            },
            SELECT | VSELECT => of(1)?.either(of(2)?),
            SELECT_CC => of(2)?.either(of(3)?),
            ZERO_EXTEND_VECTOR_INREG
            | SIGN_EXTEND_VECTOR_INREG
            | ANY_EXTEND_VECTOR_INREG
            | BITCAST
            | SCALAR_TO_VECTOR
                if is_scalable =>
            {
                nothing
            }
            ZERO_EXTEND | ZERO_EXTEND_VECTOR_INREG => any(0)?.zero_extend(width),
            SIGN_EXTEND | SIGN_EXTEND_VECTOR_INREG => any(0)?.sign_extend(width),
            ANY_EXTEND | ANY_EXTEND_VECTOR_INREG | TRUNCATE => any(0)?.resize(width),
            SCALAR_TO_VECTOR => {
                if lanes == 1 {
                    any(0)?.resize(width)
                } else {
                    nothing
                }
            }
            BITCAST => self.bits_of_cast(value, lanes, depth)?,
            SIGN_EXTEND_INREG => of(0)?.resize(self.named_width(node)?).sign_extend(width),
            AssertZext => of(0)?.and(KnownBits::exactly(width, low_bits(self.named_width(node)?))),
            FP_TO_UINT_SAT => KnownBits::below(width, self.named_width(node)?),
            UINT_TO_FP => KnownBits::below(width, width - 1),
            SINT_TO_FP => {
                any(0).map(|it| it.map(width, |bits| bits >> (it.width - 1) << (width - 1)))?
            }
            AssertAlign => {
                let Payload::Align(bytes) = node.payload else { return None };
                KnownBits::new(width, u128::from(bytes.saturating_sub(1)), 0)
            }
            FrameIndex | TargetFrameIndex => {
                let by_alignment =
                    KnownBits::new(width, u128::from(self.dag.alignment(value.node)? - 1), 0);
                self.backend.slot_bits(value, by_alignment)?
            }
            MERGE_VALUES => of(value.result as usize)?,
            PARITY | FGETSIGN => KnownBits::below(width, 1),
            CTPOP => of(0).map(|known| at_most(known, known.max().count_ones()))?,
            CTTZ | CTTZ_ZERO_UNDEF => {
                of(0).map(|known| at_most(known, known.one.trailing_zeros().min(width)))?
            }
            CTLZ | CTLZ_ZERO_UNDEF => {
                of(0).map(|known| at_most(known, width - length(known.one)))?
            }
            BSWAP | BITREVERSE => {
                let zero = ApInt::new(width, 0)?;
                let turn = if opcode == BSWAP { ApInt::byte_swap } else { ApInt::reverse_bits };
                of(0)?.map(width, |bits| turn(zero.with(bits)).bits)
            }
            _ if value.result == 0
                && node.memory().is_some()
                && opcode.has(Property::KnownBits) =>
            {
                match self.loaded(node)? {
                    (Some(Extension::Zero), from) => KnownBits::below(width, from),
                    _ => nothing,
                }
            }
            // Their rule is only about the flag.
            UMULO | SMULO => nothing,
            // Of most other rules, nothing comes where nothing is known of any operand.
            ABDU | AVGFLOORU | AVGCEILU | AVGFLOORS | AVGCEILS | SDIV | SREM | USUBSAT
            | UADDO_CARRY | SADDO_CARRY | USUBO_CARRY | SSUBO_CARRY => {
                nothing.complete_if(of(0)?.is_blank() && of(1)?.is_blank())
            }
            ABS => nothing.complete_if(
                of(0)?.is_blank() && self.has_one_sign_bit(node.operands[0], lanes, depth),
            ),
            _ => nothing.complete_if(!opcode.has(Property::KnownBits)),
        })
    }

    /// A lane of the result is part of a lane of the source, or is put together from several.
    fn bits_of_cast(&self, value: Value, lanes: Lanes, depth: u32) -> Option<KnownBits> {
        let source = *self.dag[value.node].operands.first()?;
        let (width, from) = (self.width(value), self.width(source));
        let (length, source_length) =
            (lanes::count(self.dag.type_of(value)), lanes::count(self.dag.type_of(source)));
        if from == 0 || width % from != 0 && from % width != 0 {
            return Some(KnownBits::nothing(width));
        } else if from == width {
            return Some(self.bits_in(source, lanes, depth));
        } else if length.max(source_length) > 128 || width * length != from * source_length {
            return None;
        }
        let (ratio, wanted) =
            (width.max(from) / width.min(from), (0..length).filter(|&it| lanes >> it & 1 == 1));
        let significance =
            |part: u32| Some(if self.backend.is_big_endian()? { ratio - 1 - part } else { part });
        if width > from {
            let firsts: Lanes = wanted.map(|lane| 1 << (lane * ratio)).sum();
            (0..ratio).try_fold(KnownBits::nothing(width), |all, part| {
                let known = self.bits_in(source, firsts << part, depth);
                let place = if known.is_blank() { 0 } else { significance(part)? * from };
                Some(all.both(known.map(width, |bits| bits << place)))
            })
        } else {
            let whole = self.bits_in(
                source,
                wanted.clone().fold(0, |all, lane| all | 1 << (lane / ratio)),
                depth,
            );
            let part =
                |lane| Some(if whole.is_blank() { 0 } else { significance(lane % ratio)? * width });
            let parts = wanted.map(|lane| {
                part(lane)
                    .filter(|&it| it < 128)
                    .map(|place| whole.map(width, |bits| bits >> place))
            });
            parts.reduce(|a, b| Some(a?.either(b?)))?
        }
    }
}

/// A count of the bits of `counted` that is no more than `most`.
fn at_most(counted: KnownBits, most: u32) -> KnownBits {
    KnownBits::below(counted.width, length(most.into())).complete_if(counted.is_complete())
}
