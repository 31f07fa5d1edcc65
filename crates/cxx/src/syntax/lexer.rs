//! Splits C++ into words, numbers and marks, and follows `#if` as a release build would.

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
    /// False in the body of a macro, where `#` is an operator.
    directives: bool,
    /// What follows each `#define` that has been passed.
    pub defines: Vec<Lexeme<'s>>,
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80
}

impl<'s> Lexer<'s> {
    pub fn new(text: &'s str) -> Self {
        Self { text, at: 0, directives: true, defines: vec![] }
    }

    pub fn of_macro(text: &'s str) -> Self {
        Self { directives: false, ..Self::new(text) }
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
            (b'/', b'/') => self.skip_past("\n"),
            (b'/', b'*') => {
                self.at += 2;
                self.skip_past("*/");
            }
            (b'#', _) if self.directives => self.directive(),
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

    fn directive(&mut self) {
        let (name, rest) = split_directive(self.line());
        match name {
            "define" => {
                let start = self.at - rest.len();
                self.defines.push(Lexeme { kind: Kind::Text, text: rest, start });
            }
            "if" | "ifdef" | "ifndef" if !holds(name, rest) => self.skip_branch(true),
            "else" | "elif" => self.skip_branch(false),
            _ => {}
        }
    }

    /// Skips to the `#endif`, or to an earlier branch that holds if one is still `wanted`.
    fn skip_branch(&mut self, wanted: bool) {
        let mut depth = 0;
        while self.at < self.text.len() {
            match (split_directive(self.line()), depth) {
                (("if" | "ifdef" | "ifndef", _), _) => depth += 1,
                (("endif", _), 0) => return,
                (("endif", _), _) => depth -= 1,
                (("else", _), 0) if wanted => return,
                (("elif", rest), 0) if wanted && holds("if", rest) => return,
                _ => {}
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

fn split_directive(line: &str) -> (&str, &str) {
    let line = line.trim_start().strip_prefix('#').unwrap_or("").trim_start();
    let (name, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_alphabetic).count());
    (name, rest.trim_start())
}

/// Whether a condition holds when `NDEBUG` is defined and nothing else is.
fn holds(directive: &str, condition: &str) -> bool {
    let negated = directive == "ifndef" || condition.starts_with('!');
    (condition.contains("NDEBUG") || condition.starts_with('1')) != negated
}
