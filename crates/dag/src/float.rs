//! Floating-point constants.

use crate::Type;

/// A floating-point constant.
///
/// LLVM prints an `f32` or `f64` to seven digits, so one that was read from its dump is only the
/// nearest number to those digits. Other types are printed as their bits, and are exact. This crate
/// prints more digits where seven would not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float {
    bits: u128,
    /// The bits of the nearest `f64`, which unlike an `f64` can be compared and hashed.
    value: u64,
}

/// The widths of the exponent and the fraction, for the formats that are narrower than `f32`.
fn small_format(ty: Type) -> Option<(u32, u32)> {
    match ty {
        Type::BF16 => Some((8, 7)),
        _ => (ty == Type::float(16)).then_some((5, 10)),
    }
}

impl Float {
    /// The constant of type `ty` that is nearest to `value`. For a type wider than `f64`,
    /// [`bits`](Self::bits) are those of the `f64`.
    pub fn new(ty: Type, value: f64) -> Float {
        match small_format(ty) {
            Some(format) => Float::from_bits(ty, encode(format, value)),
            None if ty == Type::F32 => Float::from_bits(ty, (value as f32).to_bits().into()),
            None => Float::from_bits(Type::F64, value.to_bits().into()),
        }
    }

    /// The constant of type `ty` with this bit pattern.
    pub fn from_bits(ty: Type, bits: u128) -> Float {
        let value = match (small_format(ty), ty.bits()) {
            (Some(format), _) => decode(format, bits),
            (_, Some(32)) => f32::from_bits(bits as u32).into(),
            // x87 stores the leading one, which the other formats leave out.
            (_, Some(80)) => decode((15, 63), (bits >> 64 << 63) | (bits & ((1 << 63) - 1))),
            _ if ty == Type::float(128) => decode((15, 112), bits),
            _ => f64::from_bits(bits as u64),
        };
        Float { bits, value: value.to_bits() }
    }

    /// The other constants of type `ty` that are next to it, and that LLVM prints just the same.
    /// There are none if it is not the nearest to its seven digits: then it was written with more.
    pub fn lookalikes(self, ty: Type) -> impl Iterator<Item = Float> {
        let digits = |float: Float| format!("{:.6e}", float.value());
        let near = [self.bits.wrapping_add(1), self.bits.wrapping_sub(1)];
        let nearest = match ty {
            Type::F32 => digits(self).parse::<f32>().ok().map(f64::from),
            Type::F64 => digits(self).parse().ok(),
            _ => None,
        };
        let near = near.into_iter().filter(move |_| nearest == Some(self.value()));
        near.map(move |bits| Float::from_bits(ty, bits))
            .filter(move |&it| digits(it) == digits(self))
    }

    /// Its bit pattern.
    pub fn bits(self) -> u128 {
        self.bits
    }

    /// Its value, rounded if the type is wider than `f64`.
    pub fn value(self) -> f64 {
        f64::from_bits(self.value)
    }
}

fn decode((exponent_bits, fraction_bits): (u32, u32), bits: u128) -> f64 {
    let all_ones = (1 << exponent_bits) - 1;
    let exponent = (bits >> fraction_bits) as i32 & all_ones;
    let fraction = (bits & ((1 << fraction_bits) - 1)) as f64 / 2f64.powi(fraction_bits as i32);
    let magnitude = match exponent {
        0 => fraction * 2f64.powi(1 - all_ones / 2),
        _ if exponent < all_ones => (1.0 + fraction) * 2f64.powi(exponent - all_ones / 2),
        _ if fraction == 0.0 => f64::INFINITY,
        _ => f64::NAN,
    };
    if bits >> (exponent_bits + fraction_bits) & 1 == 1 { -magnitude } else { magnitude }
}

fn encode((exponent_bits, fraction_bits): (u32, u32), value: f64) -> u128 {
    let sign = u128::from(value.is_sign_negative()) << (exponent_bits + fraction_bits);
    let infinity = ((1u128 << exponent_bits) - 1) << fraction_bits;
    if !value.is_finite() {
        return sign | infinity | u128::from(value.is_nan()) << (fraction_bits - 1);
    }
    let least = 2 - (1 << (exponent_bits - 1));
    let exponent = ((value.abs().to_bits() >> 52) as i32 - 1023).max(least);
    let steps = (value.abs() * 2f64.powi(fraction_bits as i32 - exponent)).round_ties_even();
    // The leading one of `steps` adds one to the exponent field, as does rounding up.
    sign | ((((exponent - least) as u128) << fraction_bits) + steps as u128).min(infinity)
}
