//! The grammar. There is no syntax tree: what a name means depends on all that came before it,
//! so each statement is carried out as soon as it has been read.
//!
//! LLVM's counterpart is `TGParser`, which works in the same way.

mod arguments;
mod bang;
mod bang_binary;
mod bang_loops;
#[cfg(not(target_family = "wasm"))]
mod bookmark;
mod literals;
mod multiclasses;
mod ranges;
mod records;
mod recover;
mod scope;
mod statements;
mod types;
mod values;

use std::path::Path;

use isel_source::{SourceMap, Span};
use rustc_hash::FxHashMap;

use crate::eval::{Entry, Evaluator, Let};
use crate::fault::{Fault, Outcome};
use crate::lex::{Keyword, Kind, Lexer, Token};
use crate::store::{RecordData, RecordId, Symbol, TypeId, ValueId};
use crate::{Loader, codes, limits};
#[cfg(not(target_family = "wasm"))]
pub use bookmark::Bookmark;

/// Where the store keeps the def that is being parsed.
const CURRENT_DEF: RecordId = RecordId(0);

#[derive(Clone)]
struct Multiclass {
    /// Holds its name and its parameters.
    head: RecordId,
    body: Vec<Entry>,
}

struct Parser<'a, 'e> {
    lexer: Lexer<'a>,
    eval: &'e mut Evaluator<'a>,
    wrapper_class: &'a str,
    token: Token,
    previous: Token,
    nesting: usize,
    recovery: recover::Recovery,

    scopes: Vec<scope::Scope>,
    /// The `defvar`s and `defset`s of the top level.
    globals: FxHashMap<Symbol, ValueId>,
    aliases: FxHashMap<Symbol, TypeId>,
    multiclasses: FxHashMap<Symbol, Multiclass>,
    /// The word `NAME`.
    name_word: Symbol,

    /// The class or def being parsed.
    record: Option<RecordId>,
    /// The head of the multiclass being parsed.
    multiclass: Option<RecordId>,
    /// The bodies being collected: that multiclass's, then those of the open loops.
    bodies: Vec<Vec<Entry>>,
    /// The `let … in`s in force, outermost first.
    lets: Vec<Let>,
}

/// Reads the file at `path` into `eval`.
pub(crate) fn parse_file<'a>(
    loader: &'a Loader<'a>,
    path: &Path,
    map: &'a mut SourceMap,
    eval: &mut Evaluator<'a>,
) -> Outcome {
    let mut lexer = Lexer::new(loader, map)?;
    lexer.open_main(path, eval)?;
    eval.store.add_record(RecordData::default());
    let start = Token { kind: Kind::Sign(';'), span: Span::NONE };
    let mut parser = Parser {
        lexer,
        name_word: eval.store.strings.intern("NAME"),
        eval,
        wrapper_class: loader.wrapper_class,
        token: start,
        previous: start,
        nesting: 0,
        recovery: recover::Recovery::default(),
        scopes: vec![],
        globals: FxHashMap::default(),
        aliases: FxHashMap::default(),
        multiclasses: FxHashMap::default(),
        record: None,
        multiclass: None,
        bodies: vec![],
        lets: vec![],
    };
    #[cfg(not(target_family = "wasm"))]
    parser.resume();
    parser.advance();
    parser.file();
    Ok(())
}

impl Parser<'_, '_> {
    /// Moves on, and gives the place of the token that it leaves.
    fn advance(&mut self) -> Span {
        self.recovery.observe(self.previous.kind, self.token.kind);
        self.previous = std::mem::replace(&mut self.token, self.lexer.next(self.eval));
        self.previous.span
    }

    fn at(&self, sign: char) -> bool {
        self.token.kind == Kind::Sign(sign)
    }

    fn eat_kind(&mut self, kind: Kind) -> bool {
        let is_there = self.token.kind == kind;
        if is_there {
            self.advance();
        }
        is_there
    }

    fn eat(&mut self, sign: char) -> bool {
        self.eat_kind(Kind::Sign(sign))
    }

    fn expect(&mut self, sign: char) -> Outcome<Span> {
        if self.at(sign) { Ok(self.advance()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    fn expect_keyword(&mut self, keyword: Keyword) -> Outcome {
        let missing = |this: &Self| this.expected(&format!("`{}`", keyword.text()));
        if self.eat_kind(Kind::Keyword(keyword)) { Ok(()) } else { Err(missing(self)) }
    }

    /// Expects the end of a list whose bracket opened at `opening`.
    fn close(&mut self, sign: char, opening: Span) -> Outcome<Span> {
        if self.at(sign) {
            return Ok(self.advance());
        }
        let fault = self.expected(&format!("`,` or `{sign}`")).also(opening, "to go with this");
        Err(match self.token.kind {
            Kind::Sign(')' | ']' | '>' | '}' | ';') => fault.help(format!("count the brackets: a `{sign}` is missing, or another is one too many")),
            Kind::Name(_) | Kind::Label(_) | Kind::Sign('(') if sign == ')' => fault.help(
                "put a comma between two arguments; an operator with arguments of its own needs its own parentheses",
            ),
            _ => fault,
        })
    }

    fn name(&mut self, what: &str) -> Outcome<(Symbol, Span)> {
        match self.token.kind {
            Kind::Name(name) => Ok((name, self.advance())),
            Kind::Keyword(word) if !self.token.kind.starts_statement() => {
                Err(self.expected(what).help(format!("`{}` is a reserved word", word.text())))
            }
            _ => Err(self.expected(what)),
        }
    }

    /// From `start` to the end of the last token read.
    fn since(&self, start: Span) -> Span {
        start.to(self.previous.span)
    }

    fn text(&self, name: Symbol) -> &str {
        self.eval.store.strings.text(name)
    }

    #[cold]
    fn expected(&self, what: &str) -> Fault {
        let found = match self.token.kind {
            Kind::Invalid => return Fault::REPORTED,
            Kind::End if self.eval.report.has_reported(codes::SYNTAX) => return Fault::REPORTED,
            Kind::End => "the end of the file".to_owned(),
            Kind::String(_) => "a string".to_owned(),
            Kind::Code(_) => "a code block".to_owned(),
            _ => format!("`{}`", self.lexer.map.text(self.token.span)),
        };
        let fault = Fault::new(codes::SYNTAX, format!("expected {what}, but found {found}"));
        let fault = fault.at(self.token.span, "");
        // What is missing at the end of a line is noticed on the next, so show both.
        let line = |token: Token| {
            self.lexer.map.location(token.span).map(|place| (place.line, place.path.as_os_str()))
        };
        let is_on_a_new_line = line(self.previous) != line(self.token);
        if is_on_a_new_line && !matches!(self.previous.kind, Kind::Sign(';' | '{' | '}')) {
            return fault.also(self.previous.span, format!("expected {what} after this"));
        }
        fault
    }

    /// A type error in what was written at `span`, which LLVM notices at the current token.
    fn wrong_type_by_now(&self, span: Span, message: String) -> Fault {
        wrong_type(span, message).noticed_at(self.token.span, "noticed here")
    }

    /// Runs `parse` one level further in.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.nesting == limits::NESTING {
            return Err(Fault::limit("nesting", limits::NESTING, "levels").at(self.token.span, ""));
        }
        self.nesting += 1;
        let result = parse(self);
        self.nesting -= 1;
        result
    }
}

fn wrong_type(span: Span, message: String) -> Fault {
    Fault::new(codes::WRONG_TYPE, message).at(span, "")
}

fn duplicate(span: Span, message: String) -> Fault {
    Fault::new(codes::DUPLICATE, message).at(span, "")
}
