//! A hash that is the same on every machine and in every release, since identities are stored.

/// What has been hashed so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Digest(pub u64);

impl Digest {
    pub fn of(text: &str) -> Self {
        Self::default().text(text)
    }

    /// The same for any order of `parts`, and however often each comes.
    pub fn of_set(parts: impl IntoIterator<Item = Digest>) -> Self {
        let mut parts: Vec<_> = parts.into_iter().collect();
        parts.sort_unstable();
        parts.dedup();
        parts.into_iter().fold(Self::default(), Self::and)
    }

    /// Mixes as SplitMix64 does, so that each bit of the input changes half of the output.
    pub fn and(self, other: Digest) -> Self {
        let mut bits = (self.0.rotate_left(23) ^ other.0).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    pub fn count(self, count: usize) -> Self {
        self.and(Self(count as u64))
    }

    pub fn integer(self, value: i64) -> Self {
        self.and(Self(value as u64))
    }

    pub fn flags(self, flags: &[bool]) -> Self {
        self.count(flags.iter().fold(1, |bits, &flag| bits << 1 | usize::from(flag)))
    }

    pub fn text(self, text: &str) -> Self {
        let word = |bytes: &[u8]| bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        text.as_bytes().chunks(8).fold(self.count(text.len()), |all, it| all.and(Self(word(it))))
    }
}
