//! How many of a value's highest bits are copies of its sign.

use isel_dag::{Extension, Isd, Property, Value};

use super::lanes::Sources;
use super::{Analysis, Booleans, KnownBits, Lanes, MAX_DEPTH};

/// At least `count`; and if `complete`, LLVM finds no more.
#[derive(Clone, Copy, Debug)]
pub struct SignBits {
    /// At least 1, since the sign bit counts.
    pub count: u32,
    /// Whether LLVM would give the same number.
    pub complete: bool,
}

impl SignBits {
    const UNDETERMINED: Self = Self { count: 1, complete: false };

    /// What LLVM finds too.
    pub fn exactly(count: u32) -> Self {
        Self { count: count.max(1), complete: true }
    }

    fn map(self, change: impl FnOnce(u32) -> u32) -> Self {
        Self { count: change(self.count).max(1), ..self }
    }

    /// The same, but not complete if it `is_doubtful`.
    fn unless(self, is_doubtful: bool) -> Self {
        Self { complete: self.complete && !is_doubtful, ..self }
    }

    fn most(self, other: Self) -> Self {
        Self { count: self.count.max(other.count), complete: self.complete && other.complete }
    }

    /// The lesser settles it, if that one is complete.
    fn least(self, other: Self) -> Self {
        std::cmp::min_by_key(self, other, |signs| (signs.count, !signs.complete))
    }
}

/// What a node's own rule gives. For some, LLVM then takes the known bits if they say more.
enum Rule {
    Final(SignBits),
    AtLeast(SignBits),
}

impl Analysis<'_> {
    /// `ComputeNumSignBits`, from `depth` levels below where the question was asked.
    pub fn sign_bits(&self, value: Value, depth: u32) -> SignBits {
        self.sign_bits_in(value, self.all_lanes(value), depth)
    }

    pub(super) fn has_one_sign_bit(&self, value: Value, lanes: Lanes, depth: u32) -> bool {
        matches!(self.sign_bits_in(value, lanes, depth), SignBits { count: 1, complete: true })
    }

    /// The same for some lanes only.
    pub fn sign_bits_in(&self, value: Value, lanes: Lanes, depth: u32) -> SignBits {
        let (node, width) = (&self.dag[value.node], self.width(value));
        if !(1..=128).contains(&width) || !self.backend.is_sure(value.node) {
            return SignBits::UNDETERMINED;
        }
        let rule = match self.generic(value) {
            _ if node.integer().is_some() => Some(Rule::AtLeast(SignBits::exactly(1))),
            _ if depth >= MAX_DEPTH || lanes == 0 || node.opcode.is_machine() => {
                Some(Rule::Final(SignBits::exactly(1)))
            }
            _ if self.is_for_backend(value) && self.dag.type_of(value).is_scalable() => {
                Some(Rule::Final(SignBits::exactly(1)))
            }
            _ if self.is_for_backend(value) => {
                self.backend.sign_bits(value, lanes, depth).map(Rule::AtLeast)
            }
            opcode => opcode.and_then(|opcode| self.rule(opcode, value, lanes, depth + 1)),
        };
        let signs = match rule.unwrap_or(Rule::AtLeast(SignBits::UNDETERMINED)) {
            Rule::Final(signs) => signs,
            Rule::AtLeast(signs) => {
                let known = self.bits_in(value, lanes, depth);
                signs.most(SignBits { count: known.sign_bits(), complete: known.is_complete() })
            }
        };
        SignBits { count: signs.count.min(width), complete: signs.complete || signs.count >= width }
    }

    fn rule(&self, opcode: Isd, value: Value, lanes: Lanes, depth: u32) -> Option<Rule> {
        use Isd::*;
        let (node, width) = (&self.dag[value.node], self.width(value));
        let operand = |at: usize| node.operands.get(at).copied();
        let of = |at: usize| Some(self.sign_bits_in(operand(at)?, lanes, depth));
        let in_all_lanes = |at: usize| Some(self.sign_bits(operand(at)?, depth));
        let above = |bits: u32| Some(SignBits::exactly(width.checked_sub(bits)?));
        let one = SignBits::exactly(1);
        // What is left when `cut` bits go from the top. If none is, the known bits have the last word.
        let without = |signs: SignBits, cut: u32| match signs.count > cut {
            true => Rule::Final(signs.map(|count| count - cut)),
            false => Rule::AtLeast(signs.map(|_| 1)),
        };
        if let Some(booleans) = self.boolean(opcode, value) {
            return Some(Rule::AtLeast(if booleans? == Booleans::ZeroOrAllOnes {
                above(0)?
            } else {
                one
            }));
        }
        match self.sources(opcode, value, lanes) {
            Some(Sources::Untraced) => return Some(Rule::Final(one)),
            Some(Sources::Of(all)) => return self.of_lanes(opcode, width, &all, depth),
            None => {}
        }
        Some(Rule::Final(match opcode {
            AssertSext | FP_TO_SINT_SAT => above(self.named_width(node)? - 1)?,
            AssertZext => above(self.named_width(node)?)?,
            MERGE_VALUES => of(value.result as usize)?,
            SIGN_EXTEND_INREG => above(self.named_width(node)? - 1)?.most(of(0)?),
            SIGN_EXTEND_VECTOR_INREG | BITCAST if self.dag.type_of(value).is_scalable() => one,
            SIGN_EXTEND | SIGN_EXTEND_VECTOR_INREG => {
                let added = width.checked_sub(self.width(operand(0)?))?;
                of(0)?.map(|count| count + added)
            }
            TRUNCATE => {
                return Some(without(
                    in_all_lanes(0)?,
                    self.width(operand(0)?).checked_sub(width)?,
                ));
            }
            SRA => {
                let amounts = self.amounts(value, lanes, depth);
                let least = amounts.flatten().map_or(0, |[least, _]| least);
                of(0)?.map(|count| count + least).unless(amounts.is_none())
            }
            SHL => {
                let Some([least, most]) = self.amounts(value, lanes, depth)? else {
                    return Some(Rule::AtLeast(one));
                };
                // If all that an extension adds is shifted out, it does not matter what that is.
                let extended = self.dag[operand(0)?.node].operands.first().copied();
                let extended = extended.filter(|_| {
                    matches!(
                        self.generic(node.operands[0]),
                        Some(SIGN_EXTEND | ZERO_EXTEND | ANY_EXTEND)
                    )
                });
                let added = extended
                    .map(|it| (it, width.saturating_sub(self.width(it))))
                    .filter(|it| it.1 <= least);
                let as_signed = added.map(|(it, added)| {
                    self.sign_bits_in(it, lanes, depth).map(|count| count + added)
                });
                return Some(match as_signed {
                    Some(signs) if signs.count > most => without(signs, most),
                    Some(signs) if !signs.complete => return None,
                    _ => without(of(0)?, most),
                });
            }
            AND | OR | XOR => return Some(Rule::AtLeast(of(0)?.least(of(1)?))),
            SELECT | VSELECT => of(1)?.least(of(2)?),
            SELECT_CC => of(2)?.least(of(3)?),
            // LLVM knows more of a value that is clamped between two constants.
            SMIN | SMAX if matches!(self.generic(operand(0)?), Some(SMIN | SMAX)) => return None,
            SMIN | SMAX | UMIN | UMAX | AVGCEILS | AVGFLOORS => of(0)?.least(of(1)?),
            SREM => of(0)?,
            USUBO_CARRY | SSUBO_CARRY if operand(0) == operand(1) => above(0)?,
            ADD | ADDC | SUB => {
                self.of_sum(opcode == SUB, [operand(0)?, operand(1)?], lanes, depth)
            }
            MUL => {
                let (a, b) = (in_all_lanes(0)?, in_all_lanes(1)?);
                if a.least(b).count == 1 {
                    return Some(Rule::AtLeast(a.least(b)));
                }
                a.most(b).map(|_| (a.count + b.count).saturating_sub(width + 1))
            }
            _ if value.result == 0 && (opcode == LOAD || opcode.has(Property::Atomic)) => {
                match self.loaded(node)? {
                    (Some(Extension::Sign), from) => above(from.checked_sub(1)?)?,
                    (Some(Extension::Zero), from) => above(from)?,
                    _ => return Some(Rule::AtLeast(one)),
                }
            }
            ROTL | ROTR if of(0)?.count == 1 => return Some(Rule::AtLeast(of(0)?)),
            ROTL | ROTR | EXTRACT_ELEMENT => return None,
            BITCAST if self.width(operand(0)?) == width => of(0)?,
            // A part of a wider lane has copies of the sign only if the whole has.
            BITCAST if self.width(operand(0)?) > width => in_all_lanes(0)
                .filter(|whole| whole.count == 1 && lanes == self.all_lanes(value))?,
            BUILD_VECTOR | CONCAT_VECTORS | VECTOR_SHUFFLE | INSERT_VECTOR_ELT
            | INSERT_SUBVECTOR | EXTRACT_VECTOR_ELT | EXTRACT_SUBVECTOR => {
                return None;
            }
            _ => return Some(Rule::AtLeast(one)),
        }))
    }

    /// For a node that only moves lanes. Just a few of them look through a scalar that is wider than a lane.
    fn of_lanes(
        &self,
        opcode: Isd,
        width: u32,
        sources: &[(Value, Lanes)],
        depth: u32,
    ) -> Option<Rule> {
        let cuts = matches!(opcode, Isd::BUILD_VECTOR | Isd::SPLAT_VECTOR);
        if !cuts && sources.iter().any(|it| self.width(it.0) != width) {
            return Some(Rule::AtLeast(SignBits::exactly(1)));
        }
        let of_source = |&(source, lanes): &(Value, Lanes)| match self.dag[source.node].integer() {
            Some(number) if opcode == Isd::BUILD_VECTOR => {
                SignBits::exactly(KnownBits::exactly(width, number as u128).sign_bits())
            }
            _ => self
                .sign_bits_in(source, lanes, depth)
                .map(|count| (count + width).saturating_sub(self.width(source))),
        };
        let signs = sources.iter().map(of_source).reduce(SignBits::least)?;
        let may_fall_back =
            signs.count == 1 && matches!(opcode, Isd::SPLAT_VECTOR | Isd::VECTOR_SHUFFLE);
        Some(if may_fall_back { Rule::AtLeast(signs) } else { Rule::Final(signs) })
    }

    /// The least and the most that a shift is by, unless that may be too far. `None` if it is not
    /// known what LLVM finds.
    fn amounts(&self, shift: Value, lanes: Lanes, depth: u32) -> Option<Option<[u32; 2]>> {
        let (amount, width) = (*self.dag[shift.node].operands.get(1)?, self.width(shift));
        let known = self.bits_in(amount, lanes, depth);
        let is_uniform =
            known.constant().is_some() || self.generic(amount) != Some(Isd::BUILD_VECTOR);
        (known.is_complete() && is_uniform)
            .then(|| (known.max() < width.into()).then(|| [known.one as u32, known.max() as u32]))
    }

    /// A carry can cost one sign bit. It cannot in `x - 1` or `0 - x`, where `x` is not negative.
    fn of_sum(&self, subtracts: bool, [a, b]: [Value; 2], lanes: Lanes, depth: u32) -> SignBits {
        let (constant, wanted, other) = if subtracts { (a, 0, b) } else { (b, -1, a) };
        let signs = self.sign_bits_in(other, lanes, depth);
        let mut complete = true;
        if signs.count > 1 && self.constant_in(constant, lanes) == Some(wanted) {
            let known = self.bits_in(other, lanes, depth);
            match known.max() {
                0 | 1 => return SignBits::exactly(known.width),
                _ if known.is_non_negative() => return signs,
                _ => complete = known.is_complete(),
            }
        }
        signs
            .least(self.sign_bits_in(constant, lanes, depth))
            .map(|count| count - 1)
            .unless(!complete)
    }
}
