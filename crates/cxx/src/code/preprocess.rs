//! The preprocessor's work on whole files, as in a release build: `#if`, `#include` and `#define`.
//!
//! A branch that is not taken is overwritten with spaces, so that every offset stays what it was.
//! An `#include` only makes the macros of another file visible: each file is read once, by itself.
//! Macros are expanded later, in the few functions that are ever parsed.

use std::ops::Range;
use std::path::Path;

use isel_source::Span;

use crate::integer::{Int, IntType};
use crate::limits;
use crate::syntax::Parser;
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::lexer::{Kind, Lexer, split_directive};
use crate::syntax::tokens::{Origin, is_configuration, tokenize};

/// What the directives of one file come to.
#[derive(Clone, Default)]
pub(super) struct Preprocessed {
    /// The text without the branches that are not taken, if there are any.
    pub text: Option<String>,
    /// The files that it includes, of those that were read.
    pub includes: Vec<usize>,
    pub has_includes: bool,
    /// What follows each `#define` and each `#undef`, and which of the two it is.
    pub macros: Vec<(Range<usize>, bool)>,
    /// The text under conditions that could not be worked out.
    pub doubtful: Vec<Range<usize>>,
}

/// An `#if` whose `#endif` is still to come.
struct Conditional {
    start: usize,
    /// Whether one of its branches has been taken, or none can be.
    is_settled: bool,
    is_doubtful: bool,
    /// Where the text that is being left out began.
    skipped_from: Option<usize>,
}

/// The path that an `#include` names.
pub(super) fn included_path(directive: &str) -> Option<&str> {
    let ("include", rest) = split_directive(directive) else { return None };
    rest.split(['"', '<', '>']).nth(1)
}

pub(super) fn macro_name(definition: &str) -> &str {
    Lexer::of_macro(definition).next().map_or("", |name| name.text)
}

pub(super) struct Preprocessor<'f> {
    files: &'f [(&'f Path, &'f str)],
    done: Vec<Option<Preprocessed>>,
}

impl<'f> Preprocessor<'f> {
    pub fn run(files: &'f [(&'f Path, &'f str)]) -> Vec<Preprocessed> {
        let mut all = Self { files, done: vec![None; files.len()] };
        (0..files.len()).for_each(|file| all.process(file, 0));
        all.done.into_iter().flatten().collect()
    }

    fn process(&mut self, file: usize, depth: u32) {
        if self.done[file].is_some() || depth > limits::NESTING {
            return;
        }
        self.done[file] = Some(Preprocessed::default());
        let (text, mut open, mut skipped) = (self.files[file].1, Vec::<Conditional>::new(), vec![]);
        let mut lexer = Lexer::new(text);
        while let Some((start, line)) = lexer.next_directive() {
            let (name, rest) = split_directive(line);
            let is_active = open.last().is_none_or(|it| it.skipped_from.is_none());
            if name.starts_with("if") {
                let skipped_from = None;
                open.push(Conditional {
                    start,
                    is_settled: !is_active,
                    is_doubtful: false,
                    skipped_from,
                });
            }
            match (name, open.last_mut()) {
                ("if" | "ifdef" | "ifndef" | "elif" | "else", Some(branch)) => {
                    skipped.extend(branch.skipped_from.take().map(|from| from..start));
                    let holds =
                        if branch.is_settled { Some(false) } else { self.holds(file, name, rest) };
                    branch.is_doubtful |= holds.is_none();
                    branch.is_settled |= holds != Some(false);
                    branch.skipped_from = (holds == Some(false)).then_some(lexer.at);
                }
                ("endif", Some(branch)) => {
                    skipped.extend(branch.skipped_from.map(|from| from..start));
                    let doubtful = branch.is_doubtful.then_some(branch.start..lexer.at);
                    self.of(file).doubtful.extend(doubtful);
                    open.pop();
                }
                ("define" | "undef", _) if is_active => {
                    self.of(file).macros.push((lexer.at - rest.len()..lexer.at, name == "define"));
                }
                ("include", _) if is_active => {
                    self.of(file).has_includes = true;
                    if let Some(other) = included_path(line).and_then(|it| self.find(it, file)) {
                        self.process(other, depth + 1);
                        self.of(file).includes.push(other);
                    }
                }
                _ => {}
            }
        }
        skipped.extend(open.iter().filter_map(|it| Some(it.skipped_from?..text.len())));
        for range in skipped {
            let blank = " ".repeat(range.len());
            self.of(file).text.get_or_insert_with(|| text.to_owned()).replace_range(range, &blank);
        }
    }

    fn of(&mut self, file: usize) -> &mut Preprocessed {
        self.done[file].get_or_insert_default()
    }

    /// The file that `from` means by `written`: the one beside it, or else any whose path ends so.
    fn find(&self, written: &str, from: usize) -> Option<usize> {
        let written = written.trim_start_matches("../");
        let ends = |path: &Path| {
            path.as_os_str().as_encoded_bytes().ends_with(written.as_bytes())
                && path.ends_with(written)
        };
        let candidates = (0..self.files.len()).filter(|&at| ends(self.files[at].0));
        candidates.min_by_key(|&at| self.files[at].0.parent() != self.files[from].0.parent())
    }

    /// The definition that is in force where `file` has been read to.
    fn definition(&self, file: usize, name: &str) -> Option<&'f str> {
        let (mut pending, mut seen) = (vec![file], vec![false; self.files.len()]);
        while let Some(file) = pending.pop() {
            let (Some(read), false) = (&self.done[file], seen[file]) else { continue };
            seen[file] = true;
            let text = |range: &Range<usize>| &self.files[file].1[range.clone()];
            let is_it = |it: &str| it.starts_with(name) && macro_name(it) == name;
            if let Some((range, defines)) = read.macros.iter().rfind(|it| is_it(text(&it.0))) {
                return defines.then(|| text(range));
            }
            pending.extend(&read.includes);
        }
        (name == "NDEBUG").then_some("NDEBUG 1")
    }

    /// `None` if it depends on how LLVM was built, or cannot be read.
    fn holds(&self, file: usize, directive: &str, condition: &str) -> Option<bool> {
        let is_defined = |name: &str| match self.definition(file, name) {
            None if is_configuration(name) && name != "LLVM_ENABLE_DUMP" => None,
            found => Some(found.is_some()),
        };
        match directive {
            "else" => return Some(true),
            "ifdef" | "ifndef" => {
                return Some(is_defined(macro_name(condition))? == (directive == "ifdef"));
            }
            _ => {}
        }
        let (mut words, mut text) = (Lexer::of_macro(condition), String::new());
        while let Some(word) = words.next() {
            text += if word.text == "defined" {
                let first = words.next()?;
                let name =
                    if first.kind == Kind::Word { first } else { (words.next()?, words.next()).0 };
                if is_defined(name.text)? { "1" } else { "0" }
            } else {
                word.text
            };
            // The two halves of `>=` must stay together.
            text.extend(condition[word.end()..].starts_with(char::is_whitespace).then_some(' '));
        }
        let macros = |name: &str, _| self.definition(file, name);
        let tokens = tokenize(&text, Origin::Within(Span::NONE), &macros)?;
        Some(value(&Parser::new(tokens).whole_expression()?)?.value != 0)
    }
}

/// In a condition, every number has 64 bits, and a name that is no macro is 0.
fn value(expr: &Expr) -> Option<Int> {
    let signed = |number: i128| IntType::I64.of(number);
    let holds = |expr| Some(value(expr)?.value != 0);
    Some(match &expr.kind {
        ExprKind::Int(int) if int.ty.signed || int.ty == IntType::BOOL => signed(int.value),
        ExprKind::Int(int) => IntType::U64.of(int.value),
        ExprKind::Name(path) if !is_configuration(&path.name) => signed(0),
        ExprKind::Unary("!", of) => signed((!holds(of)?).into()),
        ExprKind::Unary("-", of) => signed(0).binary("-", value(of)?)?,
        ExprKind::Unary("~", of) => signed(-1).binary("^", value(of)?)?,
        ExprKind::Binary("&&", a, b) => signed((holds(a)? && holds(b)?).into()),
        ExprKind::Binary("||", a, b) => signed((holds(a)? || holds(b)?).into()),
        ExprKind::Binary(operator, a, b) => value(a)?.binary(operator, value(b)?)?,
        ExprKind::Conditional(parts) => value(&parts[if holds(&parts[0])? { 1 } else { 2 }])?,
        _ => return None,
    })
}
