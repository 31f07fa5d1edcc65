//! Statements.

use std::rc::Rc;

use super::Parser;
use super::ast::{Condition, ExprKind, Initializer, Loop, Stmt, StmtKind, TypeName};

impl Parser {
    /// All the statements that there are, as in a snippet of a `.td` file.
    pub fn statements(&mut self) -> Vec<Stmt> {
        std::iter::from_fn(|| (!self.is_done()).then(|| self.statement())).collect()
    }

    pub(super) fn block(&mut self) -> Option<Vec<Stmt>> {
        self.expect("{")?;
        let mut statements = vec![];
        while !self.eat("}") {
            self.token(0)?;
            self.spend(1)?;
            statements.push(self.statement());
        }
        Some(statements)
    }

    fn statement(&mut self) -> Stmt {
        let start = self.at;
        let kind = self.attempt(Self::statement_kind).unwrap_or_else(|| {
            loop {
                let last = matches!(self.peek(0), ";" | "{" | "}" | "");
                self.skip_group();
                if last || self.peek(0) == "}" {
                    return StmtKind::Unsupported;
                }
            }
        });
        Stmt { kind, span: self.span_from(start) }
    }

    fn statement_kind(&mut self) -> Option<StmtKind> {
        let keyword = self.token(0)?.text.clone();
        self.at += 1;
        let (kind, end) = match &*keyword {
            ";" => return Some(StmtKind::Block(vec![])),
            "if" => {
                self.eat("constexpr");
                let (condition, then) = (self.bracketed_condition()?, self.statement());
                let otherwise = self.eat("else").then(|| self.statement().into());
                return Some(StmtKind::If(condition, then.into(), otherwise));
            }
            "switch" => return Some(StmtKind::Switch(self.bracketed_condition()?, self.block()?)),
            "for" => return self.for_loop(),
            "while" => {
                let (condition, body) = (Some(self.bracketed_condition()?), self.statement());
                let parts = Loop { start: None, condition, step: None, body, tests_first: true };
                return Some(StmtKind::Loop(parts.into()));
            }
            "do" => {
                let body = self.statement();
                self.expect("while")?;
                let condition = Some(self.bracketed_condition()?);
                let parts = Loop { start: None, condition, step: None, body, tests_first: false };
                (StmtKind::Loop(parts.into()), ";")
            }
            "case" => (StmtKind::Case(Some(self.assignment()?)), ":"),
            "default" => (StmtKind::Case(None), ":"),
            "break" => (StmtKind::Break, ";"),
            "continue" => (StmtKind::Continue, ";"),
            "goto" => (StmtKind::Goto(self.word()?), ";"),
            "return" if self.peek(0) == ";" => (StmtKind::Return(None), ";"),
            "return" => (StmtKind::Return(Some(self.expression()?)), ";"),
            "using" | "typedef" => (self.alias(&keyword)?, ";"),
            "#" => return Some(StmtKind::Unsupported),
            // The index has it, as if it were declared outside the function.
            "struct" | "class" | "union" if self.peek(0) == "{" || self.peek(1) == "{" => {
                let name = self.word().unwrap_or(keyword);
                self.skip_group();
                let has_variables = self.peek(0) != ";";
                let known = Some(TypeName::named(&name));
                (
                    StmtKind::Declare(if has_variables { self.variables(known)? } else { vec![] }),
                    ";",
                )
            }
            _ if self.peek(0) == ":" => (StmtKind::Label(keyword), ":"),
            _ => {
                self.at -= 1;
                if &*keyword == "{" {
                    return Some(StmtKind::Block(self.block()?));
                }
                let local_enum = self.attempt(Self::enumeration).map(StmtKind::Enum);
                // `enum { A, B } Which = A;` goes on as a statement of its own.
                if local_enum.is_some() && self.peek(0) != ";" {
                    self.at -= 1;
                    self.respell("int32_t");
                    return local_enum;
                }
                (local_enum.or_else(|| self.simple_statement())?, ";")
            }
        };
        self.expect(end).map(|()| kind)
    }

    /// What follows `using` or `typedef`.
    fn alias(&mut self, keyword: &str) -> Option<StmtKind> {
        if keyword == "typedef" {
            let ty = self.type_name()?;
            return Some(StmtKind::Alias(self.word()?, Rc::new(ty)));
        }
        self.eat("namespace");
        let name = self.path(true)?.name;
        Some(match self.eat("=") {
            true => StmtKind::Alias(name, Rc::new(self.type_name()?)),
            // Names are looked for in every namespace anyway.
            false => StmtKind::Block(vec![]),
        })
    }

    /// A declaration if it can be one, and otherwise an expression.
    fn simple_statement(&mut self) -> Option<StmtKind> {
        let declared =
            self.attempt(|parser| parser.variables(None).filter(|_| parser.peek(0) == ";"));
        declared.map(StmtKind::Declare).or_else(|| self.expression().map(StmtKind::Expr))
    }

    fn opening_statement(&mut self) -> Option<Stmt> {
        let (start, kind) = (self.at, self.simple_statement()?);
        let span = self.span_from(start);
        self.expect(";").map(|()| Stmt { kind, span })
    }

    fn bracketed_condition(&mut self) -> Option<Condition> {
        let start = self.at;
        (self.peek(0) == "(").then_some(())?;
        let condition = self.attempt(|parser| {
            parser.at += 1;
            let alone = parser.attempt(|parser| parser.condition(vec![], ")"));
            alone.or_else(|| {
                let opening = parser.opening_statement()?;
                parser.condition(vec![opening], ")")
            })
        });
        // The branches are still read, so that an `else` keeps to its own `if`.
        condition.or_else(|| {
            self.skip_group();
            Some(Condition { setup: vec![], test: self.made(start, ExprKind::Unsupported) })
        })
    }

    fn condition(&mut self, mut setup: Vec<Stmt>, end: &str) -> Option<Condition> {
        let start = self.at;
        let declared = self.attempt(|parser| {
            let variable = parser.variables(None)?.pop()?;
            matches!(variable.initializer, Initializer::Value(_)).then_some(variable)
        });
        let test = match declared {
            Some(variable) => {
                let name = ExprKind::Name(TypeName::named(&variable.name).path);
                let span = self.span_from(start);
                setup.push(Stmt { kind: StmtKind::Declare(vec![variable]), span });
                self.made(start, name)
            }
            None => self.expression()?,
        };
        self.expect(end).map(|()| Condition { setup, test })
    }

    fn for_loop(&mut self) -> Option<StmtKind> {
        self.expect("(")?;
        let each = self.attempt(|parser| parser.parameter().filter(|_| parser.eat(":")));
        if let Some(variable) = each {
            let range = self.expression()?;
            self.expect(")")?;
            return Some(StmtKind::ForEach(variable.into(), range, self.statement().into()));
        }
        let start = if self.eat(";") { None } else { Some(self.opening_statement()?) };
        let condition = if self.eat(";") { None } else { Some(self.condition(vec![], ";")?) };
        let step = if self.peek(0) == ")" { None } else { Some(self.expression()?) };
        self.expect(")")?;
        let body = self.statement();
        Some(StmtKind::Loop(Loop { start, condition, step, body, tests_first: true }.into()))
    }
}
