//! The tokens that the parser sees: macros expanded, and assertions and attributes gone.

use isel_source::Span;

use super::ast::Name;
use super::lexer::{Kind, Lexeme, Lexer};
use crate::limits;

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub text: Name,
    pub span: Span,
    /// Whether it touches the token before it, as the second half of `>>` does.
    pub joined: bool,
}

/// Where a piece of text was written.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    /// Byte for byte from this offset of the source map.
    At(u32),
    /// It was put together, and all of it is blamed on one place.
    Within(Span),
}

/// Finds what follows the `#define` of a name, as it stands at an offset of the source map.
pub(crate) type Macros<'m> = &'m dyn Fn(&str, u32) -> Option<&'m str>;

/// Macros whose arguments do nothing in a release build.
const SILENT: [&str; 6] =
    ["assert", "static_assert", "LLVM_DEBUG", "DEBUG", "DEBUG_WITH_TYPE", "LLVM_DEPRECATED"];

/// Whether a macro is one that depends on how LLVM was built.
pub(crate) fn is_configuration(name: &str) -> bool {
    ["LLVM_VERSION", "LLVM_ENABLE", "LLVM_HAS", "LLVM_ON"].iter().any(|it| name.starts_with(it))
}

/// `None` if the text is beyond the limits.
pub(crate) fn tokenize(text: &str, origin: Origin, macros: Macros<'_>) -> Option<Vec<Token>> {
    let mut expander = Expander { macros, active: vec![], depth: 0, fuel: limits::TOKENS };
    let mut out = vec![];
    expander.expand(&convert(Lexer::of_code(text), origin), &mut out)?;
    Some(out)
}

fn convert(lexer: Lexer<'_>, origin: Origin) -> Vec<Token> {
    let mut last_end = usize::MAX;
    let token = |lexeme: Lexeme<'_>| Token {
        kind: lexeme.kind,
        text: lexeme.text.into(),
        span: match origin {
            Origin::At(at) => {
                Span { start: at + lexeme.start as u32, end: at + lexeme.end() as u32 }
            }
            Origin::Within(span) => span,
        },
        joined: std::mem::replace(&mut last_end, lexeme.end()) == lexeme.start,
    };
    lexer.take(limits::TOKENS + 1).map(token).collect()
}

struct Expander<'m> {
    macros: Macros<'m>,
    active: Vec<Name>,
    /// How many arguments are being expanded, one inside another.
    depth: u32,
    fuel: usize,
}

impl Expander<'_> {
    fn expand(&mut self, mut rest: &[Token], out: &mut Vec<Token>) -> Option<()> {
        while let [token, after @ ..] = rest {
            self.fuel = self.fuel.checked_sub(1)?;
            rest = after;
            let text = &*token.text;
            if text == "[[" {
                let close = rest.iter().position(|token| &*token.text == "]");
                rest = rest.get(close? + 2..)?;
            } else if token.kind != Kind::Word {
                out.push(token.clone());
            } else if SILENT.contains(&text) {
                rest = arguments(rest).map_or(rest, |(_, after)| after);
            } else if let Some(after) = self.invoke(token, rest, out)? {
                rest = after;
            } else if text.starts_with("LLVM_") && !is_configuration(text) {
                // An attribute, or a hint such as `LLVM_LIKELY` whose brackets can stay.
            } else {
                out.push(token.clone());
            }
        }
        Some(())
    }

    /// Expands `name` if it is a macro, and then returns what follows its arguments.
    fn invoke<'t>(
        &mut self,
        name: &Token,
        rest: &'t [Token],
        out: &mut Vec<Token>,
    ) -> Option<Option<&'t [Token]>> {
        let definition = (self.macros)(&name.text, name.span.start);
        let definition = definition.filter(|_| !self.active.contains(&name.text));
        let Some(definition) = definition else { return Some(None) };
        let definition = convert(Lexer::of_macro(definition), Origin::Within(name.span));
        let body = definition.get(1..)?;
        let (replaced, rest) = match arguments(body).filter(|_| body[0].joined) {
            None => (self.substitute(body, &[], &[])?, rest),
            Some((parameters, body)) => {
                let Some((given, rest)) = arguments(rest) else { return Some(None) };
                (self.substitute(body, &parameters, &given)?, rest)
            }
        };
        (self.active.len() < limits::NESTING as usize).then_some(())?;
        self.active.push(name.text.clone());
        self.expand(&replaced, out)?;
        self.active.pop();
        Some(Some(rest))
    }

    fn substitute(
        &mut self,
        body: &[Token],
        parameters: &[&[Token]],
        given: &[&[Token]],
    ) -> Option<Vec<Token>> {
        let mut out: Vec<Token> = vec![];
        // Where the tokens of the last piece start. It may have none, if it is an empty argument.
        let mut last = 0;
        for (at, token) in body.iter().enumerate() {
            let beside = |at: usize| body.get(at).map_or("", |token| &*token.text);
            let (before, after) = (beside(at.wrapping_sub(1)), beside(at + 1));
            if matches!(&*token.text, "##" | "#") {
                continue;
            }
            let mut tokens = match argument_for(token, parameters, given) {
                None => vec![token.clone()],
                Some(tokens) if before == "#" => {
                    let words: Vec<_> = tokens.iter().map(|token| &*token.text).collect();
                    let text = format!("{:?}", words.concat()).into();
                    vec![Token { kind: Kind::Text, text, ..token.clone() }]
                }
                Some(tokens) if before == "##" || after == "##" => tokens,
                Some(tokens) => {
                    let mut expanded = vec![];
                    self.depth += 1;
                    (self.depth < limits::NESTING).then_some(())?;
                    self.expand(&tokens, &mut expanded)?;
                    self.depth -= 1;
                    expanded
                }
            };
            self.fuel = self.fuel.checked_sub(tokens.len())?;
            match out[last..].last_mut().filter(|_| before == "##") {
                Some(left) if !tokens.is_empty() && &*left.text != "," => {
                    left.text = format!("{}{}", left.text, tokens.remove(0).text).into();
                    self.fuel = self.fuel.checked_sub(left.text.len())?;
                }
                Some(_) => {}
                None => last = out.len(),
            }
            out.append(&mut tokens);
        }
        Some(out)
    }
}

/// What was given for `token`, if it is a parameter.
fn argument_for(token: &Token, parameters: &[&[Token]], given: &[&[Token]]) -> Option<Vec<Token>> {
    let wanted = if &*token.text == "__VA_ARGS__" { "..." } else { &token.text };
    let at = parameters.iter().position(|it| matches!(it, [only] if &*only.text == wanted))?;
    let comma = Token { kind: Kind::Mark, text: ",".into(), ..token.clone() };
    let end = if wanted == "..." { given.len() } else { at + 1 };
    Some(given.get(at..end).unwrap_or_default().join(&comma))
}

/// Splits `(a, b) rest`.
fn arguments(tokens: &[Token]) -> Option<(Vec<&[Token]>, &[Token])> {
    tokens.first().filter(|token| &*token.text == "(")?;
    let (mut found, mut start, mut depth) = (vec![], 1, 0);
    for (at, token) in tokens.iter().enumerate() {
        match (&*token.text, depth) {
            ("(", _) => depth += 1,
            ("," | ")", 1) => {
                found.push(&tokens[start..at]);
                start = at + 1;
                if &*token.text == ")" {
                    return Some((found, &tokens[start..]));
                }
            }
            (")", _) => depth -= 1,
            _ => {}
        }
    }
    None
}
