//! The shape of a file, from its tokens alone: its brackets, statements and variables.
//!
//! A place in it is the index of a token. Text with errors has a shape too.

use std::cell::{OnceCell, RefCell};
use std::ops::RangeInclusive;
use std::path::Path;

use isel_source::{SourceFile, SourceMap, Span};
use rustc_hash::FxHashMap;

use super::tokens::{Token, is_name, tokens};

/// A longer definition is cut.
const MOST_LINES: usize = 6;

/// Whether it is one of LLVM's headers, or of the prelude that stands in for them.
pub(super) fn is_header(file: &SourceFile) -> bool {
    let path = file.path().to_string_lossy().replace('\\', "/");
    ["llvm/Target/", "llvm/CodeGen/", "llvm/IR/"].iter().any(|folder| path.contains(folder))
}

fn holds(file: &SourceFile, span: Span) -> bool {
    file.span(0, file.text().len()).contains(span)
}

/// Every file that was read. Each is taken apart when it is first needed.
pub(super) struct Files<'a> {
    all: Vec<(&'a SourceFile, OnceCell<Syntax<'a>>)>,
    /// The answers of [`Files::declaration`], each of which takes a search of all the text.
    declarations: RefCell<FxHashMap<String, Option<(Span, Statement)>>>,
}

impl<'a> Files<'a> {
    pub fn new(map: &'a SourceMap) -> Self {
        let all = map.files().iter().map(|file| (&**file, OnceCell::new())).collect();
        Self { all, declarations: RefCell::default() }
    }

    pub fn sources(&self) -> impl Iterator<Item = &'a SourceFile> {
        self.all.iter().map(|(file, _)| *file)
    }

    pub fn such_that(
        &self,
        test: impl Fn(&SourceFile) -> bool,
    ) -> impl Iterator<Item = &Syntax<'a>> {
        let files = self.all.iter().filter(move |(file, _)| test(file));
        files.map(|(file, syntax)| syntax.get_or_init(|| Syntax::new(file)))
    }

    /// The file in which `span` lies.
    pub fn around(&self, span: Span) -> Option<&Syntax<'a>> {
        self.such_that(|file| holds(file, span)).next()
    }

    pub fn named(&self, path: &Path) -> Option<&Syntax<'a>> {
        self.such_that(|file| file.path() == path).next()
    }

    pub fn is_in_header(&self, span: Span) -> bool {
        self.all.iter().any(|(file, _)| holds(file, span) && is_header(file))
    }

    /// The innermost statement around `span`.
    pub fn statement_at(&self, span: Span) -> Option<(&Syntax<'a>, Statement)> {
        let file = self.around(span)?;
        let offset = file.source.range(span).start;
        let at = file.tokens.partition_point(|token| token.bytes().end <= offset);
        Some((file, file.statements_around(at).next()?))
    }

    /// The statement, outside any multiclass, that gives `name` after one of `keywords`.
    pub fn declaration(&self, keywords: &[&str], name: &str) -> Option<(&Syntax<'a>, Statement)> {
        let key = format!("{keywords:?}{name}");
        let search = || self.search(keywords, name);
        let (span, statement) =
            (*self.declarations.borrow_mut().entry(key).or_insert_with(search))?;
        Some((self.around(span)?, statement))
    }

    fn search(&self, keywords: &[&str], name: &str) -> Option<(Span, Statement)> {
        self.such_that(|file| file.text().contains(name)).find_map(|file| {
            let declares = |it: &&Statement| {
                file.text(it.name()) == name
                    && file.text(it.name() + 1) != "#"
                    && keywords.contains(&file.text(it.keyword))
                    && file.statements_around(it.keyword).count() == 1
            };
            Some((file.source.span(0, 0), *file.statements.iter().find(declares)?))
        })
    }
}

/// A `class`, `multiclass`, `def`, `defm` or `defvar`.
#[derive(Clone, Copy)]
pub(super) struct Statement {
    pub keyword: usize,
    pub last: usize,
}

impl Statement {
    /// The start of its name, or the colon if it has none.
    pub fn name(self) -> usize {
        self.keyword + 1
    }
}

/// A name that hides any record's for a while.
pub(super) struct Variable {
    pub name: usize,
    /// What declares it: `class`, `multiclass`, `foreach`, `defvar`, or an operator like `!foldl`.
    pub keyword: usize,
    pub declaration: RangeInclusive<usize>,
    scope: RangeInclusive<usize>,
}

pub(super) struct Syntax<'a> {
    pub source: &'a SourceFile,
    pub tokens: Vec<Token<'a>>,
    /// For each token, the bracket that it is directly inside.
    openers: Vec<Option<usize>>,
    /// For an opening bracket, its partner. For any other token, that token.
    ends: Vec<usize>,
    statements: Vec<Statement>,
    variables: Vec<Variable>,
}

impl<'a> Syntax<'a> {
    fn new(source: &'a SourceFile) -> Self {
        let tokens = tokens(source.text());
        let (openers, ends) = brackets(&tokens);
        let mut file =
            Self { source, tokens, openers, ends, statements: vec![], variables: vec![] };
        for at in 0..file.tokens.len() {
            if let "class" | "multiclass" | "def" | "defm" | "defvar" = file.text(at) {
                file.statements.push(Statement { keyword: at, last: file.end_of_statement(at) });
            }
            file.declare_variables(at);
        }
        file
    }

    /// Empty past the end.
    pub fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    pub fn before(&self, at: usize) -> &'a str {
        at.checked_sub(1).map_or("", |at| self.text(at))
    }

    pub fn span(&self, tokens: RangeInclusive<usize>) -> Span {
        self.source.span(self.tokens[*tokens.start()].start, self.tokens[*tokens.end()].bytes().end)
    }

    /// The bracket that a token is directly inside, or nothing.
    pub fn bracket(&self, at: usize) -> &'a str {
        self.openers[at].map_or("", |opener| self.text(opener))
    }

    /// The operator of the dag that a token is directly inside.
    pub fn operator(&self, at: usize) -> &'a str {
        self.openers[at].map_or("", |opener| self.text(opener + 1))
    }

    /// Innermost first.
    pub fn statements_around(&self, at: usize) -> impl Iterator<Item = Statement> {
        let started = &self.statements[..self.statements.partition_point(|it| it.keyword <= at)];
        started.iter().rev().copied().filter(move |it| at <= it.last)
    }

    pub fn statement_after(&self, at: usize) -> Option<Statement> {
        self.statements.get(self.statements.partition_point(|it| it.keyword <= at)).copied()
    }

    /// The variable that the name at `at` means.
    pub fn variable(&self, at: usize) -> Option<&Variable> {
        let in_scope = |it: &&Variable| it.name == at || it.scope.contains(&at);
        self.variables.iter().rev().filter(in_scope).find(|it| self.text(it.name) == self.text(at))
    }

    /// A statement up to its parents or its body: `class ALU<SDNode op>`.
    pub fn head(&self, statement: Statement) -> RangeInclusive<usize> {
        let after = statement.name() + 1;
        statement.keyword..=if self.text(after) == "<" { self.ends[after] } else { after - 1 }
    }

    /// The text of some tokens, at the left margin, and cut if it is long.
    pub fn quote(&self, tokens: RangeInclusive<usize>) -> String {
        let (text, bytes) = (self.source.text(), self.source.range(self.span(tokens)));
        let margin = text[..bytes.start].chars().rev().take_while(|&c| c != '\n').count();
        let lines = text[bytes].lines().filter(|line| !line.trim_start().starts_with("//"));
        let mut lines: Vec<_> = lines
            .filter(|line| !line.trim().is_empty())
            .map(|line| &line[line.bytes().take(margin).take_while(|&c| c == b' ').count()..])
            .collect();
        if lines.len() > MOST_LINES {
            lines.splice(MOST_LINES - 1.., ["  …"]);
        }
        lines.join("\n")
    }

    /// The tokens from `first` on that are in the same bracket. An inner bracket counts as its opener.
    fn siblings(&self, first: usize) -> impl Iterator<Item = usize> {
        let all = std::iter::successors(Some(first), |&at| Some(self.ends.get(at)? + 1));
        all.take_while(|&at| !matches!(self.text(at), "" | ")" | "]" | ">" | "}"))
    }

    fn end_of_statement(&self, first: usize) -> usize {
        // Braces also pick bits, as in `Inst{3-0} = 1`, and then the statement goes on.
        let goes_on = |at| matches!(self.text(at), "in" | "else" | "=" | "," | ":" | "#" | ";");
        let mut last = first;
        for at in self.siblings(first) {
            last = self.ends[at];
            if self.text(at) == ";" || self.text(at) == "{" && !goes_on(last + 1) {
                break;
            }
        }
        last
    }

    /// The first and the last token of each item in a bracket.
    fn items(&self, opener: usize) -> Vec<(usize, usize)> {
        let inside: Vec<_> = self.siblings(opener + 1).collect();
        let items = inside.split(|&at| self.text(at) == ",");
        items.filter_map(|item| Some((*item.first()?, self.ends[*item.last()?]))).collect()
    }

    fn declare_variables(&mut self, keyword: usize) {
        let next = keyword + 1;
        let variable = |name, declaration, scope| Variable { name, keyword, declaration, scope };
        let found: Vec<_> = match self.text(keyword) {
            "class" | "multiclass" if self.text(next + 1) == "<" => {
                let end = self.end_of_statement(keyword);
                let parameter = |(first, last)| {
                    let typed = self.siblings(first).take_while(|&at| at <= last);
                    let name = typed.take_while(|&at| self.text(at) != "=").last()?;
                    Some(variable(name, first..=last, name..=end))
                };
                self.items(next + 1).into_iter().filter_map(parameter).collect()
            }
            "foreach" => {
                let body = self.siblings(next).find(|&at| self.text(at) == "in");
                let scoped = |at| variable(next, keyword..=at - 1, at..=self.end_of_statement(at));
                body.map(scoped).into_iter().collect()
            }
            "defvar" => {
                let last = self.end_of_statement(keyword);
                let end = self.openers[keyword].map_or(usize::MAX, |opener| self.ends[opener]);
                vec![variable(next, keyword..=last, last..=end)]
            }
            operator @ ("!foreach" | "!filter" | "!foldl") if self.text(next) == "(" => {
                let (skipped, count) = if operator == "!foldl" { (2, 2) } else { (0, 1) };
                let (names, end) = (self.items(next).into_iter().skip(skipped), self.ends[next]);
                names.take(count).map(|(at, _)| variable(at, keyword..=end, at..=end)).collect()
            }
            _ => return,
        };
        let named: Vec<_> = found.into_iter().filter(|it| is_name(self.text(it.name))).collect();
        self.variables.extend(named);
    }
}

/// [`Syntax::openers`] and [`Syntax::ends`].
fn brackets(tokens: &[Token<'_>]) -> (Vec<Option<usize>>, Vec<usize>) {
    let (mut openers, mut ends) = (Vec::new(), Vec::from_iter(0..tokens.len()));
    let mut open = Vec::<usize>::new();
    for (at, token) in tokens.iter().enumerate() {
        openers.push(open.last().copied());
        match token.text {
            "(" | "[" | "<" | "{" => open.push(at),
            ")" | "]" | ">" | "}" => open.pop().into_iter().for_each(|opener| ends[opener] = at),
            // Only braces hold statements, so any other bracket was left open by mistake.
            ";" => while open.pop_if(|opener| tokens[*opener].text != "{").is_some() {},
            _ => {}
        }
    }
    (openers, ends)
}
