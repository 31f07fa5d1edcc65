//! An integer of up to 128 bits, some of which may be undefined.

use std::fmt;

use isel_dag::{ApInt, low_bits, sign_extend};

/// A value that a node or an instruction computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Word {
    pub width: u32,
    /// Zero above `width`, and wherever `undefined` is set.
    pub bits: u128,
    /// The bits that may be anything, such as the upper ones of an `anyext`.
    pub undefined: u128,
}

impl Word {
    pub fn new(width: u32, value: i128) -> Self {
        Self::partly(width, value as u128, 0)
    }

    pub fn partly(width: u32, bits: u128, undefined: u128) -> Self {
        Self {
            width,
            bits: bits & !undefined & low_bits(width),
            undefined: undefined & low_bits(width),
        }
    }

    pub fn undefined(width: u32) -> Self {
        Self::partly(width, 0, u128::MAX)
    }

    pub fn is_defined(self) -> bool {
        self.undefined == 0
    }

    /// Its value, if all of it is defined.
    pub fn whole(self) -> Option<ApInt> {
        ApInt::new(self.width, self.bits).filter(|_| self.is_defined())
    }

    pub fn signed(self) -> i128 {
        sign_extend(self.bits, self.width)
    }

    /// Cut or sign-extended, as an immediate is when it becomes an operand of an instruction.
    pub fn resize(self, width: u32) -> Self {
        Self::partly(width, self.signed() as u128, sign_extend(self.undefined, self.width) as u128)
    }

    /// Whether `other` can stand in for this value. `None` if that depends on undefined bits.
    pub fn is_met_by(self, other: Self) -> Option<bool> {
        if (self.bits ^ other.bits) & !self.undefined & !other.undefined != 0 {
            return Some(false);
        }
        (other.undefined & !self.undefined == 0).then_some(true)
    }
}

impl fmt::Display for Word {
    /// Hexadecimal, with `?` for a digit that is not wholly defined, and then decimal.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("0x")?;
        for shift in (0..self.width).step_by(4).rev() {
            match self.undefined >> shift & 15 {
                0 => write!(f, "{:x}", self.bits >> shift & 15)?,
                _ => f.write_str("?")?,
            }
        }
        match (self.is_defined(), self.width) {
            (true, 1) => write!(f, " ({})", self.bits),
            (true, _) => write!(f, " ({})", self.signed()),
            (false, _) => Ok(()),
        }
    }
}
