//! Bits that are known to be zero or one, and how arithmetic carries that knowledge along.

use isel_dag::{low_bits, sign_extend};

/// What is known of the bits of an integer, or of every lane of a vector.
///
/// LLVM's analysis is not perfect, and a pattern matches by what *LLVM* can prove. So this also
/// says whether it [is complete](Self::is_complete): whether LLVM would know just as little.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownBits {
    pub(crate) width: u32,
    pub(crate) zero: u128,
    pub(crate) one: u128,
    pub(crate) complete: bool,
}

impl KnownBits {
    /// `width` bits, at most 128, of which exactly these are known.
    pub fn new(width: u32, zero: u128, one: u128) -> Self {
        let all = low_bits(width);
        Self { width, zero: zero & all, one: one & all, complete: width <= 128 }
    }

    /// How many bits there are.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The bits that are surely zero.
    pub fn zero(self) -> u128 {
        self.zero
    }

    /// The bits that are surely one.
    pub fn one(self) -> u128 {
        self.one
    }

    /// Whether LLVM knows no more than this.
    pub fn is_complete(self) -> bool {
        self.complete || self.constant().is_some()
    }

    /// Whether LLVM would find all the bits of `mask` to be zero, as in `MaskedValueIsZero`.
    /// `None` if that cannot be told.
    pub fn are_zero(self, mask: u128) -> Option<bool> {
        if mask & self.all() & !self.zero == 0 {
            return Some(true);
        }
        (self.complete || mask & self.one != 0).then_some(false)
    }

    /// As [`are_zero`](Self::are_zero), for ones.
    pub fn are_one(self, mask: u128) -> Option<bool> {
        self.inverted().are_zero(mask)
    }

    /// Neither LLVM nor this knows any bit.
    pub fn nothing(width: u32) -> Self {
        Self::new(width, 0, 0)
    }

    /// No bit is known here, but LLVM may know some.
    pub(crate) fn undetermined(width: u32) -> Self {
        Self::nothing(width).complete_if(false)
    }

    pub(crate) fn exactly(width: u32, value: u128) -> Self {
        Self::new(width, !value, value)
    }

    /// All but the `count` lowest bits are zero.
    pub(crate) fn below(width: u32, count: u32) -> Self {
        Self::new(width, !low_bits(count), 0)
    }

    /// The same bits, but not complete unless `complete` says so too.
    pub fn complete_if(self, complete: bool) -> Self {
        Self { complete: self.complete && complete, ..self }
    }

    pub(crate) fn all(self) -> u128 {
        low_bits(self.width)
    }

    /// The mask of the top bit.
    pub fn sign_bit(self) -> u128 {
        self.all() ^ self.all() >> 1
    }

    pub(crate) fn constant(self) -> Option<u128> {
        (self.width <= 128 && self.zero | self.one == self.all()).then_some(self.one)
    }

    pub(crate) fn max(self) -> u128 {
        self.all() & !self.zero
    }

    pub(crate) fn is_non_negative(self) -> bool {
        self.zero & self.sign_bit() != 0
    }

    pub(crate) fn leading_zeros(self) -> u32 {
        self.width - (128 - self.max().leading_zeros())
    }

    pub(crate) fn leading_ones(self) -> u32 {
        self.inverted().leading_zeros()
    }

    pub(crate) fn trailing_zeros(self) -> u32 {
        self.zero.trailing_ones()
    }

    pub(crate) fn sign_bits(self) -> u32 {
        self.leading_zeros().max(self.leading_ones()).max(1)
    }

    pub(crate) fn inverted(self) -> Self {
        Self { zero: self.one, one: self.zero, ..self }
    }

    /// A result worked out from `self` and `other`.
    pub(crate) fn with(self, other: Self, zero: u128, one: u128) -> Self {
        Self::new(self.width, zero, one).complete_if(self.is_complete() && other.is_complete())
    }

    /// The same operation on both masks, in a new width.
    pub(crate) fn map(self, width: u32, change: impl Fn(u128) -> u128) -> Self {
        Self::new(width, change(self.zero), change(self.one)).complete_if(self.is_complete())
    }

    pub(crate) fn and(self, other: Self) -> Self {
        self.with(other, self.zero | other.zero, self.one & other.one)
    }

    pub(crate) fn or(self, other: Self) -> Self {
        self.inverted().and(other.inverted()).inverted()
    }

    pub(crate) fn xor(self, other: Self) -> Self {
        let known = (self.zero | self.one) & (other.zero | other.one);
        let value = self.one ^ other.one;
        self.with(other, known & !value, known & value)
    }

    /// Whether LLVM surely knows no bit.
    pub(crate) fn is_blank(self) -> bool {
        self.complete && self.zero | self.one == 0
    }

    /// What is known of a value that is one or the other.
    pub(crate) fn either(self, other: Self) -> Self {
        if self.is_blank() || other.is_blank() {
            return Self::nothing(self.width);
        }
        self.with(other, self.zero & other.zero, self.one & other.one)
    }

    /// What is known of a value that is both.
    pub(crate) fn both(self, other: Self) -> Self {
        self.with(other, self.zero | other.zero, self.one | other.one)
    }

    /// Cut, or widened with bits that are not known.
    pub(crate) fn resize(self, width: u32) -> Self {
        self.map(width, |bits| bits)
    }

    pub(crate) fn zero_extend(self, width: u32) -> Self {
        self.resize(width).both(Self::below(width, self.width))
    }

    pub(crate) fn sign_extend(self, width: u32) -> Self {
        self.map(width, |bits| sign_extend(bits, self.width) as u128)
    }

    pub(crate) fn shift_left(self, by: u32) -> Self {
        let shifted = self.map(self.width, |bits| bits.checked_shl(by).unwrap_or(0));
        shifted.both(Self::new(self.width, low_bits(by), 0))
    }

    /// `by` must be less than the width.
    pub(crate) fn shift_right(self, by: u32, arithmetic: bool) -> Self {
        let kept = self.map(self.width - by, |bits| bits >> by);
        if arithmetic { kept.sign_extend(self.width) } else { kept.zero_extend(self.width) }
    }

    /// A sum's bit is known where both inputs are and the carry into it is: that is, where the
    /// least and the greatest possible sums carry alike.
    pub(crate) fn add(self, other: Self, carry: bool) -> Self {
        let sum = |a: u128, b: u128| a.wrapping_add(b).wrapping_add(carry.into());
        let carries = |a, b| sum(a, b) ^ a ^ b;
        let steady = !(carries(self.one, other.one) ^ carries(self.max(), other.max()));
        let known = steady & (self.zero | self.one) & (other.zero | other.one);
        let least = sum(self.one, other.one);
        self.with(other, known & !least, known & least)
    }

    pub(crate) fn sub(self, other: Self) -> Self {
        self.add(other.inverted(), true)
    }

    /// The low bits of a product follow from the low bits of its factors, and its high bits are
    /// zero if even the greatest product is small.
    pub(crate) fn mul(self, other: Self) -> Self {
        let past_zeros = |k: Self| (k.zero | k.one).trailing_ones() - k.trailing_zeros();
        let zeros = self.trailing_zeros() + other.trailing_zeros();
        let low = low_bits(zeros + past_zeros(self).min(past_zeros(other)));
        let product = self.one.wrapping_mul(other.one);
        let greatest = self.max().saturating_mul(other.max());
        let high = !low_bits(128 - greatest.leading_zeros());
        self.with(other, high | low & !product, low & product)
    }
}
