//! Finds where each name is declared, without parsing anything.
//!
//! A backend has megabytes of C++ and its patterns reach a few thousand lines. So this reads only
//! the heads of declarations, and skips every body by counting braces.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::limits;
use crate::syntax::lexer::{Kind, Lexeme, Lexer};
use crate::syntax::operator_function;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum DeclKind {
    Function,
    Prototype,
    /// With the name of its type, if it follows that type's closing brace.
    Variable(Option<Arc<str>>),
    /// With the names of its bases.
    Class(Vec<Arc<str>>),
    Enum,
    /// With the name of its enum. Its range is the whole enum's.
    Enumerator(Arc<str>),
    /// Its range is the type that it stands for.
    Alias,
    /// A `#define`, or if false an `#undef`.
    Macro(bool),
}

#[derive(Debug)]
pub(crate) struct Declaration {
    pub name: Arc<str>,
    pub what: DeclKind,
    /// The namespaces and classes around it, outermost first, but for `llvm`.
    pub scopes: Arc<[Arc<str>]>,
    pub file: usize,
    pub range: Range<usize>,
}

impl Declaration {
    /// The innermost scope, or an empty string.
    pub fn owner(&self) -> &str {
        self.scopes.last().map_or("", |scope| scope)
    }
}

#[derive(Default)]
pub(crate) struct Index {
    pub all: Vec<Declaration>,
    by_name: FxHashMap<Arc<str>, Vec<usize>>,
    variables_by_owner: FxHashMap<Arc<str>, Vec<usize>>,
}

impl Index {
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Declaration> + Clone + use<'_> {
        self.by_name.get(name).into_iter().flatten().map(|&at| &self.all[at])
    }

    pub fn fields(&self, class: &str) -> impl Iterator<Item = &Declaration> + use<'_> {
        self.variables_by_owner.get(class).into_iter().flatten().map(|&at| &self.all[at])
    }

    pub fn add_file(&mut self, file: usize, text: &str) {
        Scanner {
            index: self,
            file,
            text,
            lexer: Lexer::new(text),
            open: vec![],
            closed: None,
            is_local: false,
        }
        .run();
    }

    pub fn add_macro(&mut self, file: usize, name: &str, range: Range<usize>, defines: bool) {
        let (name, what) = (Arc::<str>::from(name), DeclKind::Macro(defines));
        self.by_name.entry(name.clone()).or_default().push(self.all.len());
        self.all.push(Declaration { name, what, scopes: Arc::default(), file, range });
    }
}

struct Scope {
    scopes: Arc<[Arc<str>]>,
    is_class: bool,
}

struct Scanner<'i, 's> {
    index: &'i mut Index,
    file: usize,
    text: &'s str,
    lexer: Lexer<'s>,
    open: Vec<Scope>,
    /// The class or enum whose closing brace came last, if no `;` has come since.
    closed: Option<Arc<str>>,
    /// Whether this is the inside of a function.
    is_local: bool,
}

type Head<'s> = [Lexeme<'s>];

fn position(head: &Head<'_>, text: &str) -> Option<usize> {
    head.iter().position(|lexeme| lexeme.text == text)
}

fn is_macro_name(word: &str) -> bool {
    word.len() > 3 && word.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'))
}

impl<'s> Scanner<'_, 's> {
    fn scopes_with(&self, more: &[&str]) -> Arc<[Arc<str>]> {
        let outer = self.open.last().map(|scope| scope.scopes.clone()).unwrap_or_default();
        if more.is_empty() {
            return outer;
        }
        let more = more.iter().filter(|&&name| name != "llvm").map(|&name| name.into());
        outer.iter().cloned().chain(more).take(limits::NESTING as usize).collect()
    }

    fn add(&mut self, name: &str, what: DeclKind, range: Range<usize>, qualifiers: &[&str]) {
        let (name, scopes) = (Arc::<str>::from(name), self.scopes_with(qualifiers));
        // LLVM gives a class that is only for writing MIR files the name of the one that it mirrors.
        if scopes.iter().any(|it| &**it == "yaml") {
            return;
        }
        let at = self.index.all.len();
        if let (DeclKind::Variable(_), Some(owner)) = (&what, scopes.last()) {
            self.index.variables_by_owner.entry(owner.clone()).or_default().push(at);
        }
        self.index.by_name.entry(name.clone()).or_default().push(at);
        self.index.all.push(Declaration { name, what, scopes, file: self.file, range });
    }

    /// The `head` of a declaration holds what is outside all brackets, and each opening bracket.
    fn run(&mut self) {
        let mut head: Vec<Lexeme<'s>> = vec![];
        while let Some(lexeme) = self.lexer.next() {
            let ends = match lexeme.text {
                ";" => {
                    self.statement(&head);
                    self.closed = None;
                    true
                }
                "}" => {
                    let class = self.open.pop().filter(|scope| scope.is_class);
                    self.closed = class.and_then(|class| class.scopes.last().cloned());
                    true
                }
                "{" => self.braces(&head),
                ":" => {
                    matches!(&*head, [word] if matches!(word.text, "public" | "private" | "protected"))
                }
                "(" | "[" | "[[" => {
                    self.skip_brackets(if lexeme.text == "[[" { 2 } else { 1 });
                    // An attribute, or a macro that needs no semicolon.
                    lexeme.text == "[[" && head.is_empty()
                        || matches!(&*head, [word] if is_macro_name(word.text))
                }
                "<" if !head
                    .iter()
                    .rev()
                    .take(8)
                    .any(|seen| matches!(seen.text, "=" | "operator")) =>
                {
                    self.skip_template_arguments();
                    false
                }
                _ => false,
            };
            // No real head is this long, and each is searched at every brace.
            if ends || head.len() > 1000 {
                head.clear();
            } else {
                head.push(lexeme);
            }
        }
    }

    fn skip_brackets(&mut self, mut depth: usize) {
        while depth > 0 {
            match self.lexer.next().map(|lexeme| lexeme.text) {
                Some("(" | "[") => depth += 1,
                Some(")" | "]") => depth -= 1,
                Some("{") => self.lexer.skip_block(),
                Some(";") | None => return,
                _ => {}
            }
        }
    }

    fn skip_template_arguments(&mut self) {
        let mut depth = 1;
        while depth > 0 {
            let before = self.lexer.at;
            match self.lexer.next().map(|lexeme| lexeme.text) {
                Some("<") => depth += 1,
                Some(">") => depth -= 1,
                Some("(") => self.skip_brackets(1),
                Some(";" | "{" | "}") | None => return self.lexer.at = before,
                _ => {}
            }
        }
    }

    /// Deals with a `{`, and says whether it ends the head.
    fn braces(&mut self, head: &Head<'s>) -> bool {
        let start = head.first().map_or(self.lexer.at, |first| first.start);
        let has_call = position(head, "(").is_some();
        let keyword = ["namespace", "enum", "class", "struct", "union"]
            .into_iter()
            .find_map(|keyword| Some((keyword, position(head, keyword)?)))
            .filter(|_| !has_call && position(head, "=").is_none());
        if matches!(head, [word, language] if word.text == "extern" && language.kind == Kind::Text)
        {
            self.open.push(Scope { scopes: self.scopes_with(&[]), is_class: false });
            return true;
        }
        let Some((keyword, at)) = keyword else {
            let body = self.lexer.at;
            self.lexer.skip_block();
            // In a constructor's `: Member{value}`, the body is still to come. After a comma it is
            // the body, and an `#include` holds the last members.
            let initializes = position(head, ":").is_some()
                && head.last().is_some_and(|last| !matches!(last.text, "(" | "{" | ","));
            let is_body = has_call && !initializes && self.function(head, DeclKind::Function);
            if is_body {
                self.local_classes(body..self.lexer.at);
            }
            return is_body || head.is_empty();
        };
        let (named, bases) = head.split_at(position(head, ":").unwrap_or(head.len()).max(at + 1));
        let words = named[at + 1..].iter().filter(|word| word.kind == Kind::Word);
        let mut words: Vec<&str> = words.map(|word| word.text).collect();
        if keyword == "namespace" {
            self.open.push(Scope { scopes: self.scopes_with(&words), is_class: false });
            return true;
        }
        words.retain(|word| !matches!(*word, "final" | "class"));
        let unnamed = format!("unnamed {}", self.index.all.len());
        let name = words.last().copied().unwrap_or(&unnamed);
        if keyword == "enum" {
            self.enumeration(name, start);
        } else {
            let last_word = |base: &Head<'_>| {
                base.iter().rfind(|word| word.kind == Kind::Word).map(|word| word.text.into())
            };
            let bases = bases.split(|mark| mark.text == ",").filter_map(last_word).collect();
            self.add(name, DeclKind::Class(bases), start..self.lexer.at, &[]);
            self.open.push(Scope { scopes: self.scopes_with(&[name]), is_class: true });
        }
        true
    }

    /// Records the classes that a function's body defines, as if they stood after it.
    fn local_classes(&mut self, body: Range<usize>) {
        let text = &self.text[..body.end];
        for (at, _) in text[body.start..].match_indices("struct ") {
            let mut lexer = Lexer::new(text);
            lexer.at = body.start + at;
            let starts_line =
                text[..lexer.at].trim_end_matches([' ', '\t']).ends_with(['\n', '{', ';']);
            if starts_line && lexer.nth(2).is_some_and(|open| open.text == "{") && !self.is_local {
                lexer.skip_block();
                let (text, scopes) = (&text[..lexer.at], self.scopes_with(&[]));
                let (mut lexer, open) = (Lexer::new(text), vec![Scope { scopes, is_class: false }]);
                lexer.at = body.start + at;
                let (index, file) = (&mut *self.index, self.file);
                Scanner { index, file, text, lexer, open, closed: None, is_local: true }.run();
            }
        }
    }

    fn enumeration(&mut self, name: &str, start: usize) {
        let (mut members, mut expected) = (vec![], true);
        while let Some(lexeme) = self.lexer.next().filter(|lexeme| lexeme.text != "}") {
            if lexeme.text == "(" {
                self.skip_brackets(1);
            } else if expected && lexeme.kind == Kind::Word {
                members.push(lexeme.text);
            }
            expected = lexeme.text == ",";
        }
        let (name, range) = (Arc::<str>::from(name), start..self.lexer.at);
        self.add(&name, DeclKind::Enum, range.clone(), &[]);
        for member in members {
            self.add(member, DeclKind::Enumerator(name.clone()), range.clone(), &[]);
        }
        self.closed = Some(name);
    }

    /// Says whether `head` is a function's, and if so records it.
    fn function(&mut self, head: &Head<'s>, what: DeclKind) -> bool {
        let Some(open) = position(head, "(") else { return false };
        let (mut before, mut special) = (&head[..open], None);
        if let Some(at) = position(before, "operator") {
            let marks =
                before[at + 1..].iter().map(|mark| if mark.text == "[" { "[]" } else { mark.text });
            let marks: Vec<_> = marks.collect();
            special = Some(operator_function(if marks.is_empty() { &["()"] } else { &marks }));
            before = &before[..=at];
        } else if let Some(at) = position(before, "~") {
            (before, special) = (&before[..=at], Some("~".to_owned()));
        } else if position(before, "=").is_some() {
            return false;
        }
        let mut names = vec![];
        loop {
            before = match before {
                [rest @ .., arguments] if arguments.text == "<" => rest,
                [rest @ .., colons, name] if colons.text == "::" => {
                    names.push(name.text);
                    rest
                }
                [.., name] => break names.push(name.text),
                [] => return true,
            };
        }
        names[1..].reverse();
        self.add(
            special.as_deref().unwrap_or(names[0]),
            what,
            head[0].start..self.lexer.at,
            &names[1..],
        );
        true
    }

    /// Deals with a head that a `;` ends.
    fn statement(&mut self, head: &Head<'s>) {
        let end = self.lexer.at;
        match head {
            [] => {}
            [using, name, equals, ..] if (using.text, equals.text) == ("using", "=") => {
                self.add(name.text, DeclKind::Alias, equals.end()..end, &[]);
            }
            [typedef, .., name] if typedef.text == "typedef" => {
                self.add(name.text, DeclKind::Alias, typedef.end()..name.start, &[]);
            }
            [first, ..] if matches!(first.text, "using" | "friend" | "extern") => {}
            [first, _] if matches!(first.text, "class" | "struct") => {}
            // `cl::opt<bool> Flag("name")` looks like a prototype, and is a variable.
            _ if position(head, "opt").is_none() && self.function(head, DeclKind::Prototype) => {}
            _ => {
                for declarator in head.split(|mark| mark.text == ",") {
                    let is_tail =
                        |mark: &Lexeme<'_>| matches!(mark.text, "=" | "[" | "{" | "(" | ":");
                    let name = declarator.iter().take_while(|mark| !is_tail(mark)).last();
                    if let Some(name) = name.filter(|name| name.kind == Kind::Word) {
                        let what = DeclKind::Variable(self.closed.clone());
                        self.add(name.text, what, head[0].start..end, &[]);
                    }
                }
            }
        }
    }
}
