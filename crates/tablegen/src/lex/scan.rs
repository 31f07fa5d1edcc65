//! Cutting one file's text into tokens.

use isel_source::{
    HTML_ESCAPE_HELP, SourceFile, Span, describe_char, describe_html_escape, near_names,
};

use super::token::{Keyword, Kind};
use crate::codes;
use crate::fault::{Fault, Outcome};
use crate::store::{Op, Strings};

/// A position in a file. After an error it has moved past the trouble.
pub(super) struct Scanner<'a> {
    file: &'a SourceFile,
    text: &'a str,
    pub at: usize,
}

pub(super) fn starts_name(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

pub(super) fn continues_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl<'a> Scanner<'a> {
    pub fn new(file: &'a SourceFile, at: usize) -> Self {
        Self { file, text: file.text(), at }
    }

    /// The byte `ahead` of the position; a line break past the end.
    pub fn peek(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(b'\n')
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn since(&self, start: usize) -> Span {
        self.file.span(start, self.at)
    }

    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().position(|byte| !wanted(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    pub fn skip_line(&mut self) {
        self.at += self.rest().find('\n').unwrap_or(self.rest().len());
    }

    pub fn error(&self, start: usize, message: impl Into<String>) -> Fault {
        Fault::new(codes::SYNTAX, message).at(self.since(start), "")
    }

    /// Skips spaces and comments, up to a token or the end of the line.
    pub fn skip_blanks(&mut self) -> Outcome {
        loop {
            match (self.peek(0), self.peek(1)) {
                (b' ' | b'\t', _) => self.at += 1,
                (b'/', b'/') => self.skip_line(),
                (b'/', b'*') => self.skip_block_comment()?,
                _ => return Ok(()),
            }
        }
    }

    fn skip_block_comment(&mut self) -> Outcome {
        let opening = self.file.span(self.at, self.at + 2);
        let mut depth = 0;
        while self.at < self.text.len() {
            let change = match (self.peek(0), self.peek(1)) {
                (b'/', b'*') => 1,
                (b'*', b'/') => -1,
                _ => 0,
            };
            self.at += if change == 0 { 1 } else { 2 };
            depth += change;
            if depth == 0 {
                return Ok(());
            }
        }
        let fault = Fault::new(codes::SYNTAX, "this comment never ends").at(opening, "");
        Err(fault.help("comments nest, so each `/*` needs its own `*/`"))
    }

    /// The token that starts here.
    pub fn token(&mut self, strings: &mut Strings) -> Outcome<Kind> {
        let start = self.at;
        match (self.peek(0), self.peek(1)) {
            (byte, _) if starts_name(byte) => Ok(self.word(strings)),
            (b'0'..=b'9', _) if self.digits_start_a_name() => Ok(self.word(strings)),
            (b'0'..=b'9', _) | (b'-' | b'+', b'0'..=b'9') => self.number(),
            (b'"', _) => self.string(strings),
            (b'[', b'{') => self.code(strings),
            (b'!', _) => self.bang(),
            (b'$', next) => {
                self.at += 1;
                let name = self.take_while(continues_name);
                let invalid = || self.error(start, "a letter or `_` must follow `$`");
                starts_name(next).then(|| Kind::Label(strings.intern(name))).ok_or_else(invalid)
            }
            (b'.', b'.') => {
                let is_whole = self.peek(2) == b'.';
                self.at += 2 + usize::from(is_whole);
                let invalid = || self.error(start, "a range is written with three dots, `...`");
                is_whole.then_some(Kind::Ellipsis).ok_or_else(invalid)
            }
            (sign, _) if b":;,.<>[]{}()=?#+-".contains(&sign) => {
                self.at += 1;
                Ok(Kind::Sign(sign.into()))
            }
            _ => Err(self.stray_character()),
        }
    }

    fn word(&mut self, strings: &mut Strings) -> Kind {
        let word = self.take_while(continues_name);
        Keyword::named(word).map_or_else(|| Kind::Name(strings.intern(word)), Kind::Keyword)
    }

    /// Pasting makes names such as `8i16`, so a name may start with digits.
    fn digits_start_a_name(&self) -> bool {
        let digits = self.rest().bytes().take_while(u8::is_ascii_digit).count();
        match (self.peek(digits), self.peek(digits + 1)) {
            (b'x', next) => !next.is_ascii_hexdigit(),
            (b'b', next) => !matches!(next, b'0' | b'1'),
            (next, _) => starts_name(next),
        }
    }

    fn number(&mut self) -> Outcome<Kind> {
        let start = self.at;
        let (prefix, radix) = match (self.peek(0), self.peek(1)) {
            (b'0', b'x') => (2, 16),
            (b'0', b'b') => (2, 2),
            (b'-' | b'+', _) => (1, 10),
            _ => (0, 10),
        };
        self.at += prefix;
        let digits = self.take_while(|byte| char::from(byte).is_digit(radix));
        let number = u64::from_str_radix(digits, radix).ok().and_then(|size| {
            let is_negative = self.text.as_bytes()[start] == b'-';
            if is_negative { 0_i64.checked_sub_unsigned(size) } else { Some(size as i64) }
        });
        let number =
            number.ok_or_else(|| self.error(start, "this number does not fit in 64 bits"))?;
        Ok(if radix == 2 { Kind::Binary(number, digits.len() as u32) } else { Kind::Int(number) })
    }

    fn string(&mut self, strings: &mut Strings) -> Outcome<Kind> {
        let start = self.at;
        self.at += 1;
        let (mut text, mut bad_escape) = (String::new(), None);
        loop {
            text += self.take_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n'));
            match (self.peek(0), self.peek(1)) {
                (b'"', _) => break,
                (b'\n', _) | (_, b'\n') => {
                    self.skip_line();
                    let fault = self.error(start, "this string does not end on its line");
                    return Err(fault.help("close it with `\"`; strings side by side are joined"));
                }
                (_, b'n') => text.push('\n'),
                (_, b't') => text.push('\t'),
                (_, byte @ (b'\\' | b'\'' | b'"')) => text.push(byte.into()),
                _ => bad_escape = bad_escape.or(Some(self.file.span(self.at, self.at + 2))),
            }
            self.at = self.text.ceil_char_boundary(self.at + 2);
        }
        self.at += 1;
        match bad_escape {
            None => Ok(Kind::String(strings.intern(&text))),
            Some(span) => Err(Fault::new(codes::SYNTAX, "TableGen has no such escape")
                .at(span, "")
                .help(r#"the escapes are `\\`, `\'`, `\"`, `\t` and `\n`"#)),
        }
    }

    /// A block ends at `}]`, but not if that `}` is the second of a pair: LLVM reads past `}}]`.
    fn code(&mut self, strings: &mut Strings) -> Outcome<Kind> {
        let start = self.at;
        self.at += 2;
        while let Some(brace) = self.rest().find('}') {
            self.at = self.text.ceil_char_boundary(self.at + brace + 2);
            if self.text[..self.at].ends_with("}]") {
                return Ok(Kind::Code(strings.intern(&self.text[start + 2..self.at - 2])));
            }
        }
        self.at = self.text.len();
        let fault = Fault::new(codes::SYNTAX, "this code block never ends");
        let help = "close it with `}]`, with a space before that if the code ends in `}`";
        Err(fault.at(self.file.span(start, start + 2), "").help(help))
    }

    fn bang(&mut self) -> Outcome<Kind> {
        let start = self.at;
        self.at += 1;
        let name = self.take_while(|byte| byte.is_ascii_alphabetic());
        Op::named(name).map(Kind::Bang).ok_or_else(|| {
            let fault = self.error(start, format!("there is no operator `!{name}`"));
            match near_names(name, Op::BANG_NAMES.iter().copied()).first() {
                Some(near) => fault.help(format!("did you mean `!{near}`?")),
                None => fault,
            }
        })
    }

    #[cold]
    fn stray_character(&mut self) -> Fault {
        let start = self.at;
        if let Some(message) = describe_html_escape(self.rest()) {
            self.at += 1;
            let fault = self.error(start, message).help(HTML_ESCAPE_HELP);
            // The whole file is like this, and each escape would be several more errors.
            self.at += self.rest().len();
            return fault;
        }
        let stray = self.rest().chars().next().unwrap_or_default();
        self.at += stray.len_utf8();
        let fault = self.error(start, format!("{} cannot stand here", describe_char(stray)));
        let is_quote = |c| matches!(c, '\'' | '"' | '\u{2018}'..='\u{201e}');
        if is_quote(stray) {
            // The closing quote is part of the same mistake.
            let line = self.rest().lines().next().unwrap_or_default();
            let closing = line.char_indices().find(|&(_, c)| is_quote(c));
            self.at += closing.map_or(0, |(at, c)| at + c.len_utf8());
            fault.help("write strings between plain double quotes, `\"`")
        } else if stray.is_ascii() {
            fault
        } else {
            self.take_while(|byte| !byte.is_ascii());
            fault.help("text copied from a web page often has these; retype it in ASCII")
        }
    }
}
