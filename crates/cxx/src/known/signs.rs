//! How many of a value's highest bits are copies of its sign.

use isel_dag::{Extension, Value};

use super::{Analysis, Booleans, MAX_DEPTH};

/// At least `count`; and if `complete`, LLVM finds no more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SignBits {
    pub count: u32,
    pub complete: bool,
}

impl SignBits {
    const UNDETERMINED: Self = Self { count: 1, complete: false };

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
            Some(opcode) => self.rule(opcode, value, depth + 1),
            None => self.backend.sign_bits(value, depth).map(Rule::AtLeast),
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

    fn rule(&self, opcode: &str, value: Value, depth: u32) -> Option<Rule> {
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
            "AssertSext" | "FP_TO_SINT_SAT" => above(self.named_width(node)? - 1)?,
            "AssertZext" => above(self.named_width(node)?)?,
            "SIGN_EXTEND_INREG" => above(self.named_width(node)? - 1)?.most(of(0)?),
            "SIGN_EXTEND" => {
                let added = width.checked_sub(self.width(operand(0)?))?;
                of(0)?.map(|count| count + added)
            }
            "TRUNCATE" => {
                let cut = self.width(operand(0)?).checked_sub(width)?;
                return Some(unless_one(of(0)?.map(|count| count.saturating_sub(cut))));
            }
            "SRA" => match amount() {
                Some(by) => of(0)?.map(|count| count + by),
                None => SignBits {
                    complete: self.bits(operand(1)?, depth).one == 0 && of(0)?.complete,
                    ..of(0)?
                },
            },
            "SHL" if self.generic(operand(0)?).is_some_and(|inner| inner.ends_with("_EXTEND")) => {
                return None;
            }
            "SHL" => {
                let most = self.bits(operand(1)?, depth).max().min(width.into()) as u32;
                return Some(unless_one(of(0)?.map(|count| count.saturating_sub(most))));
            }
            "AND" | "OR" | "XOR" => return Some(Rule::AtLeast(of(0)?.least(of(1)?))),
            "SELECT" | "VSELECT" => of(1)?.least(of(2)?),
            "SELECT_CC" => of(2)?.least(of(3)?),
            "UMIN" | "UMAX" | "AVGCEILS" | "AVGFLOORS" => of(0)?.least(of(1)?),
            // LLVM knows more of a value that is clamped between two constants.
            "SMIN" | "SMAX" if !matches!(self.generic(operand(0)?), Some("SMIN" | "SMAX")) => {
                of(0)?.least(of(1)?)
            }
            "SREM" => of(0)?,
            "ADD" | "ADDC" | "SUB" => self.of_sum(opcode == "SUB", operand(0)?, operand(1)?, depth),
            "MUL" => {
                let (a, b) = (of(0)?, of(1)?);
                if a.least(b).count == 1 {
                    return Some(Rule::AtLeast(a.least(b)));
                }
                a.most(b).map(|_| (a.count + b.count).saturating_sub(width + 1))
            }
            "LOAD" | "ATOMIC_LOAD" if value.result == 0 => match self.loaded(node)? {
                (Some(Extension::Sign), from) => above(from.checked_sub(1)?)?,
                (Some(Extension::Zero), from) => above(from)?,
                _ => return Some(Rule::AtLeast(one)),
            },
            "ROTL" | "ROTR" if of(0)?.count == 1 => return Some(Rule::AtLeast(of(0)?)),
            "ROTL" | "ROTR" | "SMIN" | "SMAX" | "MERGE_VALUES" | "BUILD_VECTOR"
            | "SPLAT_VECTOR" | "CONCAT_VECTORS" => return None,
            "BITCAST" if self.width(operand(0)?) == width => of(0)?,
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
