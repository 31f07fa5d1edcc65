//! The values that predicates and patterns are tried on.

use isel_term::Format;

/// The lowest `width` bits of `value`, read as signed.
pub fn wrap(value: i128, width: u32) -> i128 {
    isel_dag::sign_extend(value as u128, width)
}

/// SplitMix64. The seed is fixed, so that one input always gives one answer.
#[derive(Default)]
pub struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    }

    /// A number less than `limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }

    /// One of `items`.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Any value of `width` bits.
    pub fn bits(&mut self, width: u32) -> i128 {
        wrap(i128::from(self.next()) << 64 | i128::from(self.next()), width)
    }

    /// A value of any magnitude, sometimes with its low bits clear, as an immediate field has.
    pub fn field(&mut self, width: u32) -> i128 {
        let length = 1 + self.below(width as usize);
        let shift = if self.below(3) == 0 { self.below(width as usize) } else { 0 };
        wrap(self.bits(length as u32) << shift, width)
    }
}

/// Where mistakes gather: small numbers, powers of two and their neighbours, and masks. Sorted.
pub fn edges(width: u32) -> Vec<i128> {
    let mut values: Vec<i128> = (0..=65).collect();
    for bit in 0..width {
        let power = 1i128 << bit;
        values.extend([-2, -1, 0, 1].map(|step| power.wrapping_add(step)));
        // A field of 12 or 16 bits at this place, full, and with only its ends set.
        values.extend([0xfff, 0x7ff, 0x801, 0xffff].map(|field: i128| field << bit));
    }
    let mirrored: Vec<i128> = values.iter().flat_map(|v| [v.wrapping_neg(), !v]).collect();
    values.extend(mirrored);
    sorted(values.into_iter().map(|value| wrap(value, width)).collect())
}

/// The floats where mistakes gather, as bits, the plainest first: zeros, ties, the limits of the
/// integers and of the format, and both kinds of NaN.
pub fn floats(format: Format) -> Vec<i128> {
    let limits = [7, 8, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64].map(|bits| 2f64.powi(bits));
    let numbers = [0.0, 1.0, 2.0, 3.0, 0.5, 1.5, 2.5, 0.75, 0.1, 1.0 / 3.0, 10.0].into_iter();
    let mut values: Vec<u128> = numbers.map(|number| format.encode(number)).collect();
    let (infinity, least_normal) = (format.infinity(), 1 << format.fields().1);
    values.extend([infinity, format.nan(), infinity + 1, infinity - 1, 1, least_normal]);
    values.extend([format.encode(1.0) + 1, format.encode(0.5) - 1]);
    values
        .extend(limits.iter().flat_map(|&limit| [format.encode(limit), format.encode(limit) - 1]));
    values.into_iter().flat_map(|bits| [bits as i128, (bits | format.sign()) as i128]).collect()
}

fn sorted(mut values: Vec<i128>) -> Vec<i128> {
    values.sort_unstable();
    values.dedup();
    values
}

/// The values on which every predicate is tried first: the edges, and some at random. Sorted.
pub fn common(width: u32) -> Vec<i128> {
    let mut random = Random::default();
    sorted(edges(width).into_iter().chain((0..400).map(|_| random.field(width))).collect())
}

/// Values that `accepts`, the nearest to zero first. Wherever it accepts one sample and refuses the
/// next, the boundary between them is found, so the ends of a range are always among the values.
pub fn accepted<E>(
    samples: &[i128],
    mut accepts: impl FnMut(i128) -> Result<bool, E>,
) -> Result<Vec<i128>, E> {
    let (mut found, mut previous) = (Vec::new(), None);
    for &value in samples {
        let holds = accepts(value)?;
        if let Some((last, _)) = previous.filter(|&(_, held)| held != holds) {
            let (mut inside, mut outside) = if holds { (value, last) } else { (last, value) };
            // A lone value, such as a power of two, has no range to search.
            let mut middle = inside + if outside > inside { 1 } else { -1 };
            while middle != inside && middle != outside {
                let is_first = middle.abs_diff(inside) == 1;
                match accepts(middle)? {
                    true => inside = middle,
                    false if is_first => break,
                    false => outside = middle,
                }
                middle = inside.midpoint(outside);
            }
            found.push(inside);
        }
        found.extend(holds.then_some(value));
        previous = Some((value, holds));
    }
    found.sort_unstable_by_key(|value| (value.unsigned_abs(), *value < 0));
    found.dedup();
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_both_ends_of_any_range() {
        for (low, high) in [(-777, 1234), (1, 100), (3000, 99_999), (-2047, 2048)] {
            let values = accepted(&common(32), |v| Ok::<_, ()>((low..=high).contains(&v))).unwrap();
            assert_eq!((values.iter().min(), values.iter().max()), (Some(&low), Some(&high)));
        }
    }
}
