//! The parser's place in its tokens, with backtracking and limits.

use isel_source::Span;

use super::ast::Name;
use super::lexer::Kind;
use super::tokens::Token;
use crate::limits;

pub(crate) struct Parser {
    tokens: Vec<Token>,
    pub(super) at: usize,
    pub(super) depth: u32,
    /// Backtracking may read a token many times; this keeps the total in proportion.
    fuel: usize,
}

const KEYWORDS: [&str; 23] = [
    "if", "else", "for", "while", "do", "switch", "case", "default", "return", "break", "continue",
    "goto", "new", "delete", "sizeof", "this", "true", "false", "nullptr", "const", "using",
    "operator", "throw",
];

impl Parser {
    pub fn new(tokens: Vec<Token>) -> Self {
        Self { fuel: 1000 + tokens.len() * 64, tokens, at: 0, depth: 0 }
    }

    pub(super) fn token(&self, ahead: usize) -> Option<&Token> {
        self.tokens.get(self.at + ahead)
    }

    /// The text of a token, which is empty past the end.
    pub(super) fn peek(&self, ahead: usize) -> &str {
        self.token(ahead).map_or("", |token| &token.text)
    }

    pub(super) fn is_done(&self) -> bool {
        self.at >= self.tokens.len()
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.peek(0) == text;
        self.at += usize::from(found);
        found
    }

    pub(super) fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    /// Makes the next token this word.
    pub(super) fn respell(&mut self, word: &str) {
        let token = &mut self.tokens[self.at];
        (token.kind, token.text) = (Kind::Word, word.into());
    }

    pub(super) fn word(&mut self) -> Option<Name> {
        let token = self.token(0).filter(|token| token.kind == Kind::Word)?;
        let word = (!KEYWORDS.contains(&&*token.text)).then(|| token.text.clone())?;
        self.at += 1;
        Some(word)
    }

    /// From token `start` to the last one read.
    pub(super) fn span_from(&self, start: usize) -> Span {
        let span = |at: usize| self.tokens.get(at).map_or(Span::NONE, |token| token.span);
        let (first, last) = (span(start), span(self.at.saturating_sub(1)));
        Span { start: first.start, end: first.end.max(last.end) }
    }

    /// Runs `parse` one level deeper, and goes back to where it began if that fails.
    pub(super) fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (at, depth) = (self.at, self.depth);
        let parsed = self.deepen().and_then(|()| parse(self));
        self.depth = depth;
        if parsed.is_none() {
            self.at = at;
        }
        parsed
    }

    pub(super) fn deepen(&mut self) -> Option<()> {
        self.spend(1)?;
        self.depth += 1;
        (self.depth <= limits::NESTING).then_some(())
    }

    pub(super) fn spend(&mut self, fuel: usize) -> Option<()> {
        self.fuel = self.fuel.saturating_sub(fuel);
        (self.fuel > 0).then_some(())
    }

    /// Items between commas, up to and including `close`.
    pub(super) fn list<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = vec![];
        while !self.eat(close) {
            items.push(item(self)?);
            (self.eat(",") || self.peek(0) == close).then_some(())?;
        }
        Some(items)
    }

    /// Skips one token, or a bracket with all that it holds.
    pub(super) fn skip_group(&mut self) {
        let mut depth = 0;
        while !self.is_done() {
            match self.peek(0) {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            self.at += 1;
            self.spend(1);
            if depth <= 0 {
                return;
            }
        }
    }
}
