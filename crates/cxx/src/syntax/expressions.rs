//! Expressions, by precedence climbing.

use std::rc::Rc;

use super::ast::{Captures, Expr, ExprKind, Function, TemplateArgument, TypeName};
use super::lexer::Kind;
use super::{Parser, literals};
use crate::integer::IntType;

/// From the loosest to the tightest.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

fn operator_named(text: &str) -> Option<(usize, &'static str)> {
    let mut levels = LEVELS.iter().enumerate();
    levels.find_map(|(level, all)| Some((level, *all.iter().find(|&&known| known == text)?)))
}

impl Parser {
    pub(super) fn made(&self, start: usize, kind: ExprKind) -> Expr {
        Expr { kind, span: self.span_from(start) }
    }

    /// An expression that takes all the tokens.
    pub fn whole_expression(&mut self) -> Option<Expr> {
        self.expression().filter(|_| self.is_done())
    }

    /// An expression, commas included.
    pub(super) fn expression(&mut self) -> Option<Expr> {
        self.attempt(|parser| {
            let (start, mut left) = (parser.at, parser.assignment()?);
            while parser.eat(",") {
                parser.deepen()?;
                let kind = ExprKind::Binary(",", left.into(), parser.assignment()?.into());
                left = parser.made(start, kind);
            }
            Some(left)
        })
    }

    pub(super) fn assignment(&mut self) -> Option<Expr> {
        self.attempt(|parser| {
            let (start, left) = (parser.at, parser.binary(0)?);
            let (mark, length) = parser.mark();
            let assigns =
                mark.strip_suffix('=').map(|mark| operator_named(mark).map(|found| found.1));
            let kind = if parser.eat("?") {
                let then = parser.expression()?;
                parser.expect(":")?;
                ExprKind::Conditional(Box::new([left, then, parser.assignment()?]))
            } else if let Some(operator) = assigns {
                parser.at += length;
                ExprKind::Assign(operator, left.into(), parser.assignment()?.into())
            } else {
                return Some(left);
            };
            Some(parser.made(start, kind))
        })
    }

    /// The operator that comes next, and how many tokens it takes.
    fn mark(&self) -> (&str, usize) {
        let joined =
            |ahead| self.token(ahead).filter(|token| token.joined).map(|token| &*token.text);
        match (self.peek(0), joined(1), joined(2)) {
            (">", Some(">"), Some("=")) => (">>=", 3),
            (">", Some(">"), _) => (">>", 2),
            (">", Some("="), _) => (">=", 2),
            (mark, ..) => (mark, 1),
        }
    }

    /// A template's argument stops short of any `>`.
    pub(super) fn template_value(&mut self) -> Option<Expr> {
        self.attempt(|parser| parser.binary(8))
    }

    fn binary(&mut self, loosest: usize) -> Option<Expr> {
        let (start, depth) = (self.at, self.depth);
        let mut left = self.unary()?;
        loop {
            let (mark, length) = self.mark();
            let Some((level, operator)) = operator_named(mark).filter(|found| found.0 >= loosest)
            else {
                self.depth = depth;
                return Some(left);
            };
            self.at += length;
            // A long chain is a deep tree, though it is read in a loop.
            self.deepen()?;
            let kind = ExprKind::Binary(operator, left.into(), self.binary(level + 1)?.into());
            left = self.made(start, kind);
        }
    }

    fn unary(&mut self) -> Option<Expr> {
        let start = self.at;
        let prefixes = ["!", "~", "-", "+", "*", "&", "++", "--"];
        let kind = if let Some(mark) = prefixes.into_iter().find(|mark| self.eat(mark)) {
            let operand = Box::new(self.attempt(Self::unary)?);
            match mark {
                "++" | "--" => {
                    ExprKind::Step { operator: &mark[1..], target: operand, postfix: false }
                }
                _ => ExprKind::Unary(mark, operand),
            }
        } else if let Some(ty) = self.attempt(Self::cast_prefix) {
            ExprKind::Cast(ty, self.attempt(Self::unary)?.into())
        } else {
            return self.attempt(Self::postfix);
        };
        Some(self.made(start, kind))
    }

    /// `(T)`. Before a mark that could be a binary operator, `T` must plainly be a type.
    fn cast_prefix(&mut self) -> Option<TypeName> {
        self.expect("(")?;
        let ty = self.type_name()?;
        self.expect(")")?;
        let name = &*ty.path.name;
        let plain = ty.pointer
            || IntType::named(name).is_some()
            || matches!(name, "double" | "float" | "void");
        let next = self.token(0)?;
        (plain || next.kind != Kind::Mark || matches!(&*next.text, "(" | "~" | "!")).then_some(ty)
    }

    fn postfix(&mut self) -> Option<Expr> {
        let start = self.at;
        let kind = self.primary()?;
        let mut left = self.made(start, kind);
        loop {
            let arrow = self.peek(0) == "->";
            let kind = if self.eat("(") {
                ExprKind::Call(left.into(), self.list(")", Self::assignment)?)
            } else if self.eat("[") {
                let index = self.expression()?;
                self.expect("]")?;
                ExprKind::Index(left.into(), index.into())
            } else if self.eat(".") || self.eat("->") {
                ExprKind::Member { of: left.into(), arrow, member: self.path(false)? }
            } else if let Some(mark) = ["++", "--"].into_iter().find(|mark| self.eat(mark)) {
                ExprKind::Step { operator: &mark[1..], target: left.into(), postfix: true }
            } else if let (ExprKind::Name(path), "{") = (&left.kind, self.peek(0)) {
                let ty = TypeName { path: path.clone(), ..TypeName::default() };
                let (open, braces) = (self.at, self.primary()?);
                ExprKind::Cast(ty, self.made(open, braces).into())
            } else {
                return Some(left);
            };
            self.deepen()?;
            left = self.made(start, kind);
        }
    }

    fn primary(&mut self) -> Option<ExprKind> {
        let token = self.token(0)?.clone();
        self.at += 1;
        Some(match (token.kind, &*token.text) {
            (Kind::Number, text) => literals::number(text)?,
            (Kind::Character, text) => {
                ExprKind::Int(IntType::I8.of(literals::unquote(text)?.bytes().next()?.into()))
            }
            (Kind::Text, text) => {
                let mut text = literals::unquote(text)?;
                while self.token(0).is_some_and(|token| token.kind == Kind::Text) {
                    text += &literals::unquote(self.peek(0))?;
                    self.at += 1;
                }
                ExprKind::Text(text.into())
            }
            (_, word @ ("true" | "false")) => {
                ExprKind::Int(IntType::BOOL.of((word == "true").into()))
            }
            (_, "nullptr" | "NULL") => ExprKind::Null,
            (_, "this") => ExprKind::This,
            (_, "(") => {
                let inner = self.expression()?;
                self.expect(")")?;
                inner.kind
            }
            (_, "{") => ExprKind::Braces(self.list("}", Self::assignment)?),
            (_, "[") => self.lambda()?,
            (_, "new") => {
                let ty = self.type_name().filter(|_| self.peek(0) != "[")?;
                let arguments =
                    if self.eat("(") { self.list(")", Self::assignment)? } else { vec![] };
                ExprKind::New(ty, arguments)
            }
            (_, "sizeof") => {
                let of_integer = self.attempt(|parser| {
                    parser.expect("(")?;
                    let ty = parser.type_name().filter(|ty| !ty.pointer && parser.eat(")"))?;
                    Some(IntType::named(&ty.path.name)?.width.div_ceil(8))
                });
                match of_integer {
                    Some(bytes) => ExprKind::Int(IntType::U64.of(bytes.into())),
                    None => ExprKind::SizeOf(self.attempt(Self::postfix)?.into()),
                }
            }
            _ => {
                self.at -= 1;
                self.named()?
            }
        })
    }

    fn named(&mut self) -> Option<ExprKind> {
        let path = self.arithmetic_type().or_else(|| self.path(false))?;
        match (&*path.name, &*path.arguments) {
            ("static_cast" | "const_cast" | "reinterpret_cast", [TemplateArgument::Type(ty)]) => {
                self.expect("(")?;
                let operand = self.expression()?;
                self.expect(")")?;
                Some(ExprKind::Cast(TypeName::clone(ty), operand.into()))
            }
            _ => Some(ExprKind::Name(path)),
        }
    }

    fn lambda(&mut self) -> Option<ExprKind> {
        let mut captures = Captures::default();
        self.list("]", |parser| {
            let is_shared = parser.eat("&");
            if let Some(name) = parser.word() {
                let value = if parser.eat("=") { Some(parser.assignment()?) } else { None };
                captures.named.push((name, is_shared, value));
                return Some(());
            }
            captures.copies |= parser.peek(0) == "=";
            (is_shared || parser.eat("=") || parser.eat("this")).then_some(())
        })?;
        let mut function = Function::default();
        if self.eat("(") {
            function.parameters = self.list(")", Self::parameter)?;
        }
        self.function_tail(&mut function)?;
        function.body = self.block()?;
        Some(ExprKind::Lambda(Rc::new(function), captures))
    }
}
