//! The words and marks of TableGen or C++, without its spaces and comments.

/// One word, number, string or mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'t> {
    /// As it is written.
    pub text: &'t str,
    /// Its offset in the whole text.
    pub start: usize,
}

impl Token<'_> {
    /// The offset just past it.
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }
}

const PAIRS: [&str; 10] = ["[{", "}]", "==", "!=", "<=", ">=", "&&", "||", "->", "::"];

/// The tokens of any text. A string or a comment that is not closed runs to the end.
pub fn of(text: &str) -> Vec<Token<'_>> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let through = |from: usize, end: &str| {
            rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
        };
        let (length, counts) = match first {
            '/' if rest.starts_with("//") => (through(2, "\n"), false),
            '/' if rest.starts_with("/*") => (through(2, "*/"), false),
            '"' => (through(1, "\""), true),
            _ if is_word(first) => (rest.find(|c| !is_word(c)).unwrap_or(rest.len()), true),
            _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => (2, true),
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        tokens.extend(counts.then(|| Token { text: &rest[..length], start }));
        start += length;
    }
    tokens
}

#[cfg(test)]
mod tests {
    #[test]
    fn comments_are_dropped_and_strings_kept_whole() {
        let tokens = super::of("let /* let */ a=\"x y\"; // let\n[{ $é>=1 }] \"open");
        let texts: Vec<_> = tokens.iter().map(|it| it.text).collect();
        assert_eq!(texts, ["let", "a", "=", "\"x y\"", ";", "[{", "$é", ">=", "1", "}]", "\"open"]);
    }
}
