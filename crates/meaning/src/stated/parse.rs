//! Reads a `.meanings` file.

use isel_dag::{CondCode, Type};
use isel_source::{Diagnostic, SourceFile, Span, describe_char};

use super::{Expr, Meaning, Parameter, Range, fault, shorthand};
use crate::value::modelled;

/// How deeply the parentheses of a meaning may nest.
const MOST_DEPTH: usize = 32;

type Parsed<T> = Result<T, Box<Diagnostic>>;

/// file = ["target" name] {meaning}
pub(super) fn file(file: &SourceFile) -> Parsed<(Vec<Meaning>, Option<String>)> {
    let mut parser = Parser { file, at: 0, parameters: vec![] };
    let mut target = None;
    if parser.eat("target") {
        match parser.peek().0 {
            // A register may have that name.
            "=" => parser.at = 0,
            _ => target = Some(parser.name()?.0.to_owned()),
        }
    }
    let mut meanings = Vec::new();
    while !parser.peek().0.is_empty() {
        meanings.push(parser.meaning()?);
    }
    Ok((meanings, target))
}

struct Parser<'p> {
    file: &'p SourceFile,
    at: usize,
    parameters: Vec<Parameter>,
}

impl<'p> Parser<'p> {
    /// The next word or mark, which is empty at the end.
    fn peek(&self) -> (&'p str, Span) {
        let text = self.file.text();
        let mut rest = text[self.at..].trim_ascii_start();
        while rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, rest)| rest).trim_ascii_start();
        }
        let word = |text: &str| {
            text.find(|c: char| !c.is_ascii_alphanumeric() && !"_$-".contains(c))
                .unwrap_or(text.len())
        };
        let mut length = word(rest);
        while length > 0 && rest[length..].starts_with("::") {
            length += 2 + word(&rest[length + 2..]);
        }
        let length =
            if rest.starts_with("..") { 2 } else { rest.ceil_char_boundary(length.max(1)) };
        let start = text.len() - rest.len();
        (&rest[..length], self.file.span(start, start + length))
    }

    fn next(&mut self) -> (&'p str, Span) {
        let token = self.peek();
        self.at = self.file.range(token.1).end;
        token
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.peek().0 == mark && !self.next().0.is_empty()
    }

    /// From `start` to the end of the last token that was taken.
    fn since(&self, start: Span) -> Span {
        start.to(self.file.span(self.at, self.at))
    }

    fn expected(&self, wanted: &str) -> Box<Diagnostic> {
        let (token, span) = self.peek();
        let found = match token.chars().next() {
            None => "the end of the file".to_owned(),
            Some(first) if !first.is_ascii_graphic() => describe_char(first),
            Some(_) => format!("`{token}`"),
        };
        let help = "write `(NAME $a, $b) = (add $a, $b)`";
        fault(span, format!("expected {wanted}, found {found}"), help)
    }

    fn name(&mut self) -> Parsed<(&'p str, Span)> {
        match self.peek().0.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_') {
            true => Ok(self.next()),
            false => Err(self.expected("a name")),
        }
    }

    /// meaning = (name | "(" name list) "=" expression {"," expression} ["if" expression] [";"]
    fn meaning(&mut self) -> Parsed<Meaning> {
        let start = self.peek().1;
        let has_parameters = self.eat("(");
        let (name, name_span) = self.name()?;
        if has_parameters {
            self.list(|parser| parser.parameter().map(|it| parser.parameters.push(it)))?;
        }
        if !self.eat("=") {
            return Err(self.expected("`=`"));
        }
        let mut items = vec![self.expression(0)?];
        while self.eat(",") {
            items.push(self.expression(0)?);
        }
        let condition = self.eat("if").then(|| self.operand(0)).transpose()?;
        let span = self.since(start);
        self.eat(";");
        let parameters = std::mem::take(&mut self.parameters);
        Ok(Meaning { name: name.to_owned(), name_span, parameters, items, condition, span })
    }

    /// list = [item {"," item}] ")"
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(")") {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected("`,` or `)`"));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// parameter = [(name | integer ".." integer) ":"] "$" name | constant
    fn parameter(&mut self) -> Parsed<Parameter> {
        let (token, start) = self.peek();
        let range = match self.constant() {
            Some(least) if self.eat("..") => {
                let most = self.constant().filter(|&most| most >= least);
                let help = "write the least value first, as in `-2048..2047:$imm`";
                let wrong = || fault(self.since(start), "this range is empty", help);
                Some(Range::Between(least, most.ok_or_else(wrong)?))
            }
            Some(value) => {
                let range = Some(Range::Case(value));
                return Ok(Parameter { name: String::new(), range, span: start });
            }
            None if token.starts_with('$') => None,
            None => Some(Range::Leaf(self.name()?.0.to_owned())),
        };
        let span = if range.is_some() { self.since(start) } else { start };
        if range.is_some() && !(self.eat(":") && self.peek().0.starts_with('$')) {
            return Err(self.expected("`:$name`"));
        }
        let (name, at) = self.next();
        if self.parameters.iter().any(|other| other.name == name) {
            return Err(fault(at, format!("`{name}` names two operands"), "rename one"));
        }
        Ok(Parameter { name: name.to_owned(), range, span })
    }

    /// constant = integer | condition code
    fn constant(&mut self) -> Option<i128> {
        let token = self.peek().0;
        let (sign, digits) = token.strip_prefix('-').map_or((1, token), |digits| (-1, digits));
        let value = match (digits.strip_prefix("0x"), CondCode::named(token)) {
            (Some(hex), _) => (u128::from_str_radix(hex, 16).ok()? as i128).wrapping_mul(sign),
            (_, Some(code)) if code.name() == token => code.number().into(),
            _ => token.parse().ok()?,
        };
        self.next();
        Some(value)
    }

    /// An expression that has a value.
    fn operand(&mut self, depth: usize) -> Parsed<Expr> {
        let start = self.peek().1;
        let expr = self.expression(depth)?;
        if expr.results() == Some(0) {
            let help = "put it after the results, with a comma between";
            return Err(fault(self.since(start), "this has an effect, and no value", help));
        }
        Ok(expr)
    }

    /// expression = "$" name | constant | type | name | "(" name list
    fn expression(&mut self, depth: usize) -> Parsed<Expr> {
        let (token, span) = self.peek();
        if depth > MOST_DEPTH {
            let message = format!("this passes the limit of {MOST_DEPTH} levels of parentheses");
            return Err(Box::new(Diagnostic::error("limit", message).at(span, "")));
        } else if let Some(constant) = self.constant() {
            return Ok(Expr::Integer(constant));
        } else if token.trim_start_matches('-').parse::<f64>().is_ok_and(|it| it >= 2f64.powi(127))
            && token.ends_with(|c: char| c.is_ascii_digit())
        {
            return Err(fault(span, "this number does not fit in 128 bits", "no lane is wider"));
        } else if token.starts_with('$') {
            self.next();
            let index = self.parameters.iter().position(|it| it.name == token);
            let unbound =
                || fault(span, format!("`{token}` is not bound"), "name it before the `=`");
            return index.map(Expr::Parameter).ok_or_else(unbound);
        }
        let is_call = self.eat("(");
        let (name, span) = self.name()?;
        let ty = Some(Type::named(name)).filter(|ty| ty.bits().is_some());
        if !is_call {
            return Ok(match (ty.and_then(|ty| modelled(ty).ok()), name) {
                (Some(ty), _) => Expr::Type(ty),
                (_, "undef") => Expr::Node(isel_dag::Isd::UNDEF, vec![]),
                _ => Expr::Register(name.to_owned(), span),
            });
        }
        let mut args = self.list(|parser| parser.operand(depth + 1))?;
        match (ty.map(modelled), args.len()) {
            (None, _) => shorthand::call(name, span, args),
            (Some(Ok(ty)), 1) => Ok(Expr::Cast(ty, Box::new(args.remove(0)))),
            (Some(Err(why)), 1) => {
                Err(fault(span, why, "use integers, IEEE floats or vectors of them"))
            }
            _ => Err(fault(span, "a cast gives one value a type", "write `(i32 …)`")),
        }
    }
}
