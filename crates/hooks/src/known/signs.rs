//! How many of a value's highest bits are copies of its sign.

use isel_dag::{Extension, Isd, Value};

use super::{Analysis, Booleans, MAX_DEPTH};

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
        let (node, width) = (&self.dag[value.node], self.width(value));
        if !(1..=128).contains(&width) || !self.backend.is_sure(value.node) {
            return SignBits::UNDETERMINED;
        }
        let rule = match self.generic(value) {
            _ if node.integer().is_some() => Some(Rule::AtLeast(SignBits::exactly(1))),
            _ if depth >= MAX_DEPTH || node.opcode.is_machine() => {
                Some(Rule::Final(SignBits::exactly(1)))
            }
            _ if self.is_for_backend(value) => {
                self.backend.sign_bits(value, depth).map(Rule::AtLeast)
            }
            opcode => opcode.and_then(|opcode| self.rule(opcode, value, depth + 1)),
        };
        let signs = match rule.unwrap_or(Rule::AtLeast(SignBits::UNDETERMINED)) {
            Rule::Final(signs) => signs,
            Rule::AtLeast(signs) => {
                let known = self.bits(value, depth);
                signs.most(SignBits { count: known.sign_bits(), complete: known.is_complete() })
            }
        };
        SignBits { count: signs.count.min(width), complete: signs.complete || signs.count >= width }
    }

    fn rule(&self, opcode: Isd, value: Value, depth: u32) -> Option<Rule> {
        let (node, width) = (&self.dag[value.node], self.width(value));
        let operand = |at: usize| node.operands.get(at).copied();
        let of = |at: usize| Some(self.sign_bits(operand(at)?, depth));
        let amount = || {
            self.bits(operand(1)?, depth)
                .constant()
                .filter(|&by| by < width.into())
                .map(|by| by as u32)
        };
        let above = |bits: u32| Some(SignBits::exactly(width.checked_sub(bits)?));
        let one = SignBits::exactly(1);
        // A rule that finds a single sign bit gives way to the known bits.
        let unless_one = |signs: SignBits| {
            if signs.count > 1 { Rule::Final(signs) } else { Rule::AtLeast(signs) }
        };
        if let Some(booleans) = self.boolean(opcode, value) {
            return Some(Rule::AtLeast(if booleans? == Booleans::ZeroOrAllOnes {
                above(0)?
            } else {
                one
            }));
        }
        Some(Rule::Final(match opcode {
            Isd::AssertSext | Isd::FP_TO_SINT_SAT => above(self.named_width(node)? - 1)?,
            Isd::AssertZext => above(self.named_width(node)?)?,
            Isd::SIGN_EXTEND_INREG => above(self.named_width(node)? - 1)?.most(of(0)?),
            Isd::SIGN_EXTEND => {
                let added = width.checked_sub(self.width(operand(0)?))?;
                of(0)?.map(|count| count + added)
            }
            Isd::TRUNCATE => {
                let cut = self.width(operand(0)?).checked_sub(width)?;
                return Some(unless_one(of(0)?.map(|count| count.saturating_sub(cut))));
            }
            Isd::SRA => match amount() {
                Some(by) => of(0)?.map(|count| count + by),
                None => SignBits {
                    complete: self.bits(operand(1)?, depth).one == 0 && of(0)?.complete,
                    ..of(0)?
                },
            },
            Isd::SHL
                if matches!(
                    self.generic(operand(0)?),
                    Some(Isd::SIGN_EXTEND | Isd::ZERO_EXTEND | Isd::ANY_EXTEND)
                ) =>
            {
                return None;
            }
            Isd::SHL => {
                let most = self.bits(operand(1)?, depth).max().min(width.into()) as u32;
                return Some(unless_one(of(0)?.map(|count| count.saturating_sub(most))));
            }
            Isd::AND | Isd::OR | Isd::XOR => return Some(Rule::AtLeast(of(0)?.least(of(1)?))),
            Isd::SELECT | Isd::VSELECT => of(1)?.least(of(2)?),
            Isd::SELECT_CC => of(2)?.least(of(3)?),
            Isd::UMIN | Isd::UMAX | Isd::AVGCEILS | Isd::AVGFLOORS => of(0)?.least(of(1)?),
            // LLVM knows more of a value that is clamped between two constants.
            Isd::SMIN | Isd::SMAX
                if !matches!(self.generic(operand(0)?), Some(Isd::SMIN | Isd::SMAX)) =>
            {
                of(0)?.least(of(1)?)
            }
            Isd::SREM => of(0)?,
            Isd::ADD | Isd::ADDC | Isd::SUB => {
                self.of_sum(opcode == Isd::SUB, operand(0)?, operand(1)?, depth)
            }
            Isd::MUL => {
                let (a, b) = (of(0)?, of(1)?);
                if a.least(b).count == 1 {
                    return Some(Rule::AtLeast(a.least(b)));
                }
                a.most(b).map(|_| (a.count + b.count).saturating_sub(width + 1))
            }
            Isd::LOAD | Isd::ATOMIC_LOAD if value.result == 0 => match self.loaded(node)? {
                (Some(Extension::Sign), from) => above(from.checked_sub(1)?)?,
                (Some(Extension::Zero), from) => above(from)?,
                _ => return Some(Rule::AtLeast(one)),
            },
            Isd::ROTL | Isd::ROTR if of(0)?.count == 1 => return Some(Rule::AtLeast(of(0)?)),
            Isd::ROTL
            | Isd::ROTR
            | Isd::SMIN
            | Isd::SMAX
            | Isd::MERGE_VALUES
            | Isd::BUILD_VECTOR
            | Isd::SPLAT_VECTOR
            | Isd::CONCAT_VECTORS => return None,
            Isd::BITCAST if self.width(operand(0)?) == width => of(0)?,
            // Whatever else has a rule in LLVM has known bits that are not complete.
            _ => return Some(Rule::AtLeast(one)),
        }))
    }

    /// A carry can cost one sign bit. It cannot in `x - 1` or `0 - x`, where `x` is not negative.
    fn of_sum(&self, subtracts: bool, a: Value, b: Value, depth: u32) -> SignBits {
        let (constant, wanted, other) = if subtracts { (a, 0, b) } else { (b, -1, a) };
        let signs = self.sign_bits(other, depth);
        let mut complete = true;
        if signs.count > 1 && self.dag[constant.node].integer() == Some(wanted) {
            let known = self.bits(other, depth);
            match known.max() {
                0 | 1 => return SignBits::exactly(known.width),
                _ if known.is_non_negative() => return signs,
                _ => complete = known.is_complete(),
            }
        }
        let sum = signs.least(self.sign_bits(constant, depth)).map(|count| count - 1);
        SignBits { complete: sum.complete && complete, ..sum }
    }
}
