//! Every name and string, stored once in one buffer.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use hashbrown::HashTable;

/// A string in [`Strings`]. The default is the empty string.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(pub(super) u32);

impl Symbol {
    const PARAMETER: u32 = 1 << 28;

    /// The same text, marked as the name of a template argument.
    pub fn as_parameter(self) -> Self {
        Self(self.0 | Self::PARAMETER)
    }

    pub fn is_parameter(self) -> bool {
        self.0 & Self::PARAMETER != 0
    }

    pub fn index(self) -> usize {
        (self.0 & !Self::PARAMETER) as usize
    }
}

#[derive(Clone)]
pub(crate) struct Strings {
    buffer: String,
    /// Symbol `n` is `buffer[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<u32>,
    /// The hash is kept beside the symbol so that growing the table reads no text.
    table: HashTable<(u32, Symbol)>,
}

impl Default for Strings {
    fn default() -> Self {
        let mut strings = Self { buffer: String::new(), bounds: vec![0], table: HashTable::new() };
        strings.intern("");
        strings
    }
}

impl Strings {
    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        &self.buffer[self.range(symbol)]
    }

    /// As [`text`](Self::text), without reading the text to check where its characters begin.
    #[inline]
    pub fn utf8(&self, symbol: Symbol) -> &[u8] {
        &self.buffer.as_bytes()[self.range(symbol)]
    }

    #[inline]
    pub fn len(&self, symbol: Symbol) -> usize {
        self.range(symbol).len()
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.find_hashed(text, hash(text))
    }

    pub fn intern(&mut self, text: &str) -> Symbol {
        let hash = hash(text);
        self.find_hashed(text, hash).unwrap_or_else(|| {
            self.buffer.push_str(text);
            self.seal(hash)
        })
    }

    /// `left` followed by `right`, put together in place at the end of the buffer.
    pub fn concat(&mut self, left: Symbol, right: Symbol) -> Symbol {
        let start = self.buffer.len();
        self.buffer.extend_from_within(self.range(left));
        self.buffer.extend_from_within(self.range(right));
        let hash = hash(&self.buffer[start..]);
        let known = self.find_hashed(&self.buffer[start..], hash);
        known.inspect(|_| self.buffer.truncate(start)).unwrap_or_else(|| self.seal(hash))
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        self.buffer.len() + self.bounds.len() * 24
    }

    #[inline]
    fn range(&self, symbol: Symbol) -> std::ops::Range<usize> {
        self.bounds[symbol.index()] as usize..self.bounds[symbol.index() + 1] as usize
    }

    fn find_hashed(&self, text: &str, hash: u32) -> Option<Symbol> {
        let same = |&(other, symbol): &(u32, Symbol)| {
            other == hash && self.utf8(symbol) == text.as_bytes()
        };
        self.table.find(spread(hash), same).map(|&(_, symbol)| symbol)
    }

    /// Makes a symbol of the text that was just appended to the buffer.
    fn seal(&mut self, hash: u32) -> Symbol {
        let symbol = Symbol(self.bounds.len() as u32 - 1);
        self.bounds.push(self.buffer.len() as u32);
        self.table.insert_unique(spread(hash), (hash, symbol), |&(hash, _)| spread(hash));
        symbol
    }
}

fn hash(text: &str) -> u32 {
    FxBuildHasher.hash_one(text.as_bytes()) as u32
}

/// A hash table looks at both ends of a 64-bit hash.
pub(super) fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
