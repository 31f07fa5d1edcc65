//! Reads a `.meanings` file, which says what the patterns do not.
//!
//! ```text
//! X0 = 0
//! (LUI uimm20:$imm) = (shl $imm, 12)
//! ```

use isel_dag::CondCode;
use isel_patterns::Backend;
use isel_source::{Diagnostic, SourceFile, Span, describe_char, near_names, plural};
use isel_tablegen::Record;

use super::operation::Operation;
use super::rule::{Expr, Input, Rule, What};
use crate::codes::BAD_MEANING;
use isel_matcher::has_code;

/// How deeply the parentheses of a meaning may nest.
const MAX_DEPTH: usize = 32;

/// What instructions, registers and nodes compute, as stated in side files. The default is nothing.
#[derive(Default)]
pub struct Meanings<'a> {
    pub(super) rules: Vec<Rule<'a>>,
}

impl<'a> Meanings<'a> {
    /// Adds the meanings in `file`, up to the first that is wrong.
    pub fn read(
        &mut self,
        backend: &'a Backend<'a>,
        file: &SourceFile,
    ) -> Result<(), Box<Diagnostic>> {
        let mut parser = Parser { backend, file, at: 0, inputs: vec![], rules: &mut self.rules };
        while !parser.peek().0.is_empty() {
            parser.meaning()?;
        }
        Ok(())
    }
}

struct Parser<'p, 'a> {
    backend: &'a Backend<'a>,
    file: &'p SourceFile,
    at: usize,
    inputs: Vec<Input<'a>>,
    rules: &'p mut Vec<Rule<'a>>,
}

type Parsed<T> = Result<T, Box<Diagnostic>>;

fn fault(span: Span, message: impl Into<String>, help: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(BAD_MEANING, message).at(span, "").help(help))
}

impl<'p, 'a> Parser<'p, 'a> {
    /// The next word or mark, which is empty at the end.
    fn peek(&mut self) -> (&'p str, Span) {
        let text = self.file.text();
        let mut rest = text[self.at..].trim_ascii_start();
        while rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, rest)| rest).trim_ascii_start();
        }
        self.at = text.len() - rest.len();
        let word = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"_$-".contains(c));
        let length = rest.ceil_char_boundary(word.unwrap_or(rest.len()).max(1));
        (&rest[..length], self.file.span(self.at, self.at + length))
    }

    fn next(&mut self) -> (&'p str, Span) {
        let token = self.peek();
        self.at += token.0.len();
        token
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.peek().0 == mark && !self.next().0.is_empty()
    }

    fn expected(&mut self, wanted: &str) -> Box<Diagnostic> {
        let (token, span) = self.peek();
        let found = match token.chars().next() {
            None => "the end of the file".to_owned(),
            Some(first) if !first.is_ascii_graphic() => describe_char(first),
            Some(_) => format!("`{token}`"),
        };
        fault(
            span,
            format!("expected {wanted}, found {found}"),
            "write `(NAME $a, $b) = (add $a, $b)`",
        )
    }

    /// meaning = call "=" expression
    fn meaning(&mut self) -> Parsed<()> {
        let start = self.peek().1;
        let has_parameters = self.eat("(");
        let (head, span) = self.record()?;
        let args = if has_parameters { self.list(Self::parameter)? } else { vec![] };
        let result = self.named(head, span, args)?;
        if !self.eat("=") {
            return Err(self.expected("`=`"));
        }
        let source = self.expression(0)?;
        let span = start.to(self.file.span(self.at, self.at));
        self.eat(";");
        let inputs = std::mem::take(&mut self.inputs);
        self.rules.push(Rule { inputs, source, result, pattern: None, span });
        Ok(())
    }

    /// list = [item {"," item}] ")"
    fn list(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Parsed<Expr<'a>>,
    ) -> Parsed<Vec<Expr<'a>>> {
        let mut items = Vec::new();
        while !self.eat(")") {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected("`,` or `)`"));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// parameter = [range ":"] "$" name | constant
    fn parameter(&mut self) -> Parsed<Expr<'a>> {
        let mut input = Input::default();
        if let Some(constant) = self.constant() {
            return Ok(constant);
        } else if !self.peek().0.starts_with('$') {
            let range = self.record()?.0;
            input.is_immediate = has_code(range);
            input.guards.extend(input.is_immediate.then_some(range));
            if !self.eat(":") || !self.peek().0.starts_with('$') {
                return Err(self.expected("`:$name`"));
            }
        }
        let (name, span) = self.next();
        if self.inputs.iter().any(|other| other.name == name) {
            return Err(fault(span, format!("`{name}` names two operands"), "rename one"));
        }
        self.inputs.push(Input { name: name.to_owned(), ..input });
        Ok(Expr::new(What::Input(self.inputs.len() - 1), vec![]))
    }

    /// constant = integer | condition code
    fn constant(&mut self) -> Option<Expr<'a>> {
        let token = self.peek().0;
        let (sign, digits) = token.strip_prefix('-').map_or((1, token), |digits| (-1, digits));
        let value = match (digits.strip_prefix("0x"), CondCode::named(token)) {
            (Some(hex), _) => sign * i128::from(u64::from_str_radix(hex, 16).ok()?),
            (_, Some(code)) if code.name() == token => code.number().into(),
            _ => token.parse().ok()?,
        };
        self.next();
        Some(Expr::new(What::Constant(value), vec![]))
    }

    /// expression = "$" name | constant | type | register | "(" name list
    fn expression(&mut self, depth: usize) -> Parsed<Expr<'a>> {
        let (token, span) = self.peek();
        if depth > MAX_DEPTH {
            let message = format!("this passes the limit of {MAX_DEPTH} levels of parentheses");
            return Err(Box::new(Diagnostic::error("limit", message).at(span, "")));
        } else if let Some(constant) = self.constant() {
            return Ok(constant);
        } else if token.starts_with('$') {
            self.next();
            let input = self.inputs.iter().position(|input| input.name == token);
            let unbound =
                || fault(span, format!("`{token}` is not bound"), "name it before the `=`");
            return Ok(Expr::new(What::Input(input.ok_or_else(unbound)?), vec![]));
        }
        let is_call = self.eat("(");
        let (record, span) = self.record()?;
        let mut args = if is_call { self.list(|p| p.expression(depth + 1))? } else { vec![] };
        if let Some(ty) = self.backend.value_type(record, None) {
            if !is_call {
                return Ok(Expr::new(What::Constant(ty.bits.into()), vec![]));
            } else if args.len() != 1 || !ty.is_integer || !(1..=128).contains(&ty.bits) {
                return Err(fault(
                    span,
                    "a cast gives one value an integer type",
                    "write `(i32 …)`",
                ));
            }
            // A cast of a cast resizes twice, so each has a node of its own.
            args[0].width = Some(ty.bits);
            return Ok(Expr::new(What::Resize, args));
        }
        match self.backend.sd_node(record).and_then(|node| Operation::of(node.opcode.generic()?)) {
            Some(known) if known.arity == args.len() => Ok(Expr::new(What::Operation(known), args)),
            _ => self.named(record, span, args),
        }
    }

    /// A use of something that other rules give a meaning to.
    fn named(&mut self, record: Record<'a>, span: Span, args: Vec<Expr<'a>>) -> Parsed<Expr<'a>> {
        let count = if let Some(instruction) = self.backend.instruction(record) {
            let inputs = instruction.operands.iter().skip(instruction.results);
            Some(inputs.map(|operand| operand.parts.len().max(1)).sum())
        } else if let Some(node) = self.backend.sd_node(record) {
            node.operands
        } else if record.is_a("Intrinsic") {
            record.list("ParamTypes").map(|types| types.len())
        } else if record.is_a("Register") {
            Some(0)
        } else {
            let plain =
                |body: &isel_patterns::Node<'a>| body.walk().all(|n| n.predicates().len() == 0);
            let body = self.backend.fragment(record).into_iter().find(plain);
            let Some(rule) = body.and_then(|body| Rule::of_fragment(record, body).ok()) else {
                let help =
                    "use a node, an intrinsic, an instruction, a register or a plain fragment";
                return Err(fault(span, format!("`{record}` computes no integer"), help));
            };
            let count = rule.result.args.len();
            self.rules.push(rule);
            Some(count)
        };
        match count.filter(|&count| count != args.len()) {
            Some(count) => {
                let message =
                    format!("`{record}` takes {}, not {}", plural(count, "operand"), args.len());
                Err(fault(span, message, "list every input, and no output"))
            }
            None => Ok(Expr::new(What::Named(record), args)),
        }
    }

    fn record(&mut self) -> Parsed<(Record<'a>, Span)> {
        if !self.peek().0.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_') {
            return Err(self.expected("a name"));
        }
        let ((name, span), records) = (self.next(), self.backend.records());
        let unknown = || {
            let help = match near_names(name, records.defs().iter().map(|def| def.name()))[..] {
                [] => "a `.meanings` file may use what its `.td` file defines".to_owned(),
                ref near => format!("did you mean `{}`?", near.join("`, `")),
            };
            fault(span, format!("there is no record `{name}`"), help)
        };
        Ok((records.def(name).ok_or_else(unknown)?, span))
    }
}
