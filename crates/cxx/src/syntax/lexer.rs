//! Splits C++ into words, numbers and marks, and passes over comments and directives.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    Number,
    Text,
    Character,
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lexeme<'s> {
    pub kind: Kind,
    pub text: &'s str,
    pub start: usize,
}

impl Lexeme<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// `>` always stands alone, since `>>` may close two templates. The parser joins it up again.
const LONG_MARKS: [&str; 22] = [
    "<<=", "...", "::", "->", "++", "--", "<<", "<=", "==", "!=", "&&", "||", "+=", "-=", "*=",
    "/=", "%=", "&=", "|=", "^=", "##", "[[",
];

pub(crate) struct Lexer<'s> {
    text: &'s str,
    pub at: usize,
    directives: Directives,
}

#[derive(Clone, Copy, PartialEq)]
enum Directives {
    Skipped,
    /// An `#include` is the mark `#`, since what it stands for is missing.
    IncludesKept,
    /// In the body of a macro, `#` is an operator.
    None,
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80
}

impl<'s> Lexer<'s> {
    pub fn new(text: &'s str) -> Self {
        Self { text, at: 0, directives: Directives::Skipped }
    }

    /// For text that is to be parsed.
    pub fn of_code(text: &'s str) -> Self {
        Self { directives: Directives::IncludesKept, ..Self::new(text) }
    }

    pub fn of_macro(text: &'s str) -> Self {
        Self { directives: Directives::None, ..Self::new(text) }
    }

    fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn skip_past(&mut self, end: &str) {
        let found = self.text[self.at..].find(end);
        self.at = found.map_or(self.text.len(), |offset| self.at + offset + end.len());
    }

    /// Skips a comment or a directive, if one starts here.
    fn skip_aside(&mut self) -> bool {
        match (self.byte(0), self.byte(1)) {
            (b'/', b'/') => {
                self.skip_past("\n");
                while self.text[..self.at].ends_with("\\\n") && self.at < self.text.len() {
                    self.skip_past("\n");
                }
            }
            (b'/', b'*') => {
                self.at += 2;
                self.skip_past("*/");
            }
            (b'#', _) if self.directives != Directives::None && !self.is_at_include() => {
                self.line();
            }
            _ => return false,
        }
        true
    }

    /// The rest of the line, with the lines that backslashes join to it.
    fn line(&mut self) -> &'s str {
        let start = self.at;
        self.skip_past("\n");
        while self.at < self.text.len() && self.text[start..self.at].ends_with("\\\n") {
            self.skip_past("\n");
        }
        &self.text[start..self.at]
    }

    fn is_at_include(&self) -> bool {
        self.directives == Directives::IncludesKept
            && split_directive(&self.text[self.at..]).0 == "include"
    }

    /// The next directive, and where it starts.
    pub fn next_directive(&mut self) -> Option<(usize, &'s str)> {
        loop {
            let rest = self.text.as_bytes().get(self.at..)?;
            self.at += rest.iter().position(|byte| matches!(byte, b'#' | b'/' | b'"' | b'\''))?;
            match self.byte(0) {
                b'#' => return Some((self.at, self.line())),
                b'/' if self.skip_aside() => {}
                b'/' => self.at += 1,
                _ => self.skip_quoted(),
            }
        }
    }

    fn skip_quoted(&mut self) {
        let quote = self.byte(0);
        self.at += 1;
        while self.at < self.text.len() && self.byte(0) != quote && self.byte(0) != b'\n' {
            self.at += if self.byte(0) == b'\\' { 2 } else { 1 };
        }
        self.at = (self.at + 1).min(self.text.len());
    }

    /// Skips to just past the `}` that closes a `{` already read. Most of a backend's text is
    /// only ever seen by this loop.
    pub fn skip_block(&mut self) {
        let bytes = self.text.as_bytes();
        let mut depth = 1;
        while let Some(&byte) = bytes.get(self.at) {
            match byte {
                b'{' => depth += 1,
                b'}' if depth == 1 => return self.at += 1,
                b'}' => depth -= 1,
                b'/' | b'#' if self.skip_aside() => continue,
                // After a digit, an apostrophe only separates thousands.
                b'\'' if self.at > 0 && bytes[self.at - 1].is_ascii_hexdigit() => {}
                b'"' | b'\'' => {
                    self.skip_quoted();
                    continue;
                }
                _ => {}
            }
            self.at += 1;
        }
    }

    fn skip_number(&mut self) {
        let hexadecimal = self.byte(1) | 0x20 == b'x';
        let exponent = if hexadecimal { b'p' } else { b'e' };
        while is_word_byte(self.byte(0)) || matches!(self.byte(0), b'.' | b'\'') {
            let signed = self.byte(0) | 0x20 == exponent && matches!(self.byte(1), b'+' | b'-');
            self.at += 1 + usize::from(signed);
        }
    }
}

impl<'s> Iterator for Lexer<'s> {
    type Item = Lexeme<'s>;

    fn next(&mut self) -> Option<Lexeme<'s>> {
        loop {
            match self.text.as_bytes().get(self.at)? {
                0..=b' ' | b'\\' => self.at += 1,
                _ if self.skip_aside() => {}
                _ => break,
            }
        }
        let (start, first) = (self.at, self.byte(0));
        let kind = if first.is_ascii_digit() || first == b'.' && self.byte(1).is_ascii_digit() {
            self.skip_number();
            Kind::Number
        } else if is_word_byte(first) {
            while is_word_byte(self.byte(0)) {
                self.at += 1;
            }
            Kind::Word
        } else if first == b'#' && self.is_at_include() {
            self.line();
            return Some(Lexeme { kind: Kind::Mark, text: "#", start });
        } else if matches!(first, b'"' | b'\'') {
            self.skip_quoted();
            if first == b'"' { Kind::Text } else { Kind::Character }
        } else {
            let rest = &self.text.as_bytes()[start..];
            let starts =
                |mark: &&&str| mark.as_bytes()[0] == first && rest.starts_with(mark.as_bytes());
            let long = self.byte(1).is_ascii_punctuation().then(|| LONG_MARKS.iter().find(starts));
            self.at += long.flatten().map_or(1, |mark| mark.len());
            Kind::Mark
        };
        Some(Lexeme { kind, text: &self.text[start..self.at], start })
    }
}

/// The name of a directive, and the rest of it.
pub(crate) fn split_directive(line: &str) -> (&str, &str) {
    let line = line.trim_start().strip_prefix('#').unwrap_or("").trim_start();
    let (name, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_alphabetic).count());
    (name, rest.trim_start())
}
