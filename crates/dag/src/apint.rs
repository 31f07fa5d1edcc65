//! Integers of any width up to 128 bits: LLVM's `APInt`.
//!
//! Constants, known bits, the C++ interpreter and `verify` all do their arithmetic here.

/// The `count` lowest bits.
pub fn low_bits(count: u32) -> u128 {
    u128::MAX.checked_shr(128u32.saturating_sub(count)).unwrap_or(0)
}

/// The lowest `width` bits of `bits`, read as signed: `sign_extend(0xfe, 8)` is -2.
pub fn sign_extend(bits: u128, width: u32) -> i128 {
    let spare = 128 - width.clamp(1, 128);
    (bits << spare) as i128 >> spare
}

/// A number that is neither signed nor unsigned until an operation says so. Results wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ApInt {
    /// From 1 to 128.
    pub width: u32,
    /// Zero above `width`.
    pub bits: u128,
}

impl ApInt {
    /// The lowest `width` bits of `bits`. `None` for a width of 0, or over 128.
    pub fn new(width: u32, bits: u128) -> Option<ApInt> {
        (1..=128).contains(&width).then(|| ApInt { width, bits: bits & low_bits(width) })
    }

    /// Other bits, in the same width.
    pub fn with(self, bits: u128) -> ApInt {
        ApInt { bits: bits & low_bits(self.width), ..self }
    }

    /// Its value, if the top bit is the sign.
    pub fn signed(self) -> i128 {
        sign_extend(self.bits, self.width)
    }

    /// One bit. Those past the width are zero.
    pub fn bit(self, at: u32) -> bool {
        self.lshr(at).bits & 1 == 1
    }

    /// `countl_zero`.
    pub fn leading_zeros(self) -> u32 {
        self.bits.leading_zeros() - (128 - self.width)
    }

    /// `countr_zero`.
    pub fn trailing_zeros(self) -> u32 {
        self.bits.trailing_zeros().min(self.width)
    }

    /// How many of the highest bits equal the top one.
    pub fn sign_bits(self) -> u32 {
        self.leading_zeros().max(self.with(!self.bits).leading_zeros())
    }

    /// How many bits it takes to write it, unsigned.
    pub fn active_bits(self) -> u32 {
        self.width - self.leading_zeros()
    }

    /// Whether it is one unbroken run of ones.
    pub fn is_shifted_mask(self) -> bool {
        let run = self.lshr(self.trailing_zeros()).bits;
        run != 0 && run & run.wrapping_add(1) == 0
    }

    /// Shifted left. Any amount is allowed, here and below.
    #[expect(clippy::should_implement_trait, reason = "this is LLVM's name, as `lshr` is")]
    pub fn shl(self, by: u32) -> ApInt {
        self.with(self.bits.checked_shl(by).unwrap_or(0))
    }

    /// Shifted right, with zeros coming in.
    pub fn lshr(self, by: u32) -> ApInt {
        self.with(self.bits.checked_shr(by).unwrap_or(0))
    }

    /// Shifted right, with copies of the sign coming in.
    pub fn ashr(self, by: u32) -> ApInt {
        self.with((self.signed() >> by.min(127)) as u128)
    }

    /// Shifted left by at most the width, with the top of `low` coming in.
    pub fn funnel_left(self, low: ApInt, by: u32) -> ApInt {
        self.with(self.shl(by).bits | low.lshr(self.width - by).bits)
    }

    /// Rotated left.
    pub fn rotl(self, by: u32) -> ApInt {
        self.funnel_left(self, by % self.width)
    }

    /// Rotated right.
    pub fn rotr(self, by: u32) -> ApInt {
        self.funnel_left(self, self.width - by % self.width)
    }

    /// Its bytes in the other order.
    pub fn byte_swap(self) -> ApInt {
        self.with(self.bits.swap_bytes() >> (128 - self.width))
    }

    /// Its bits in the other order.
    pub fn reverse_bits(self) -> ApInt {
        self.with(self.bits.reverse_bits() >> (128 - self.width))
    }

    /// Its magnitude. The most negative number is its own.
    pub fn abs(self) -> ApInt {
        self.with(self.signed().unsigned_abs())
    }

    /// The unsigned quotient. `None` for a division by zero, here and below.
    pub fn udiv(self, by: u128) -> Option<ApInt> {
        Some(self.with(self.bits.checked_div(by)?))
    }

    /// The unsigned remainder.
    pub fn urem(self, by: u128) -> Option<ApInt> {
        Some(self.with(self.bits.checked_rem(by)?))
    }

    /// The signed quotient, rounded towards zero.
    pub fn sdiv(self, by: i128) -> Option<ApInt> {
        (by != 0).then(|| self.with(self.signed().wrapping_div(by) as u128))
    }

    /// The signed remainder, which has the sign of `self`.
    pub fn srem(self, by: i128) -> Option<ApInt> {
        (by != 0).then(|| self.with(self.signed().wrapping_rem(by) as u128))
    }
}
