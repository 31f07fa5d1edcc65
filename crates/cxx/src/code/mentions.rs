//! Places in the C++ that an explanation cites. They are found by their words, and never run.

use isel_source::Span;
use rustc_hash::FxHashMap;

use super::{Code, Declaration};
use crate::syntax::lexer::{Lexeme, Lexer};

/// `Scope::Name`, if that is how `lexemes` begin.
fn qualified(lexemes: &[Lexeme<'_>]) -> Option<String> {
    match lexemes {
        [scope, colons, name, ..] if colons.text == "::" => {
            Some(format!("{}::{}", scope.text, name.text))
        }
        _ => None,
    }
}

impl Code {
    /// The opcodes that the `Select()` of `class` has cases for.
    pub(crate) fn select_cases(&self, class: &str) -> FxHashMap<String, Span> {
        let functions =
            ["Select", "trySelect"].into_iter().flat_map(|name| self.methods(class, name));
        functions.flat_map(|function| self.cases(function)).collect()
    }

    /// The generic opcodes that the `select()` of `class` has cases for, or the two functions that
    /// it calls by convention before its rules. Theirs come first, and so are the ones that are kept.
    pub(crate) fn generic_cases(&self, class: &str) -> FxHashMap<String, Span> {
        let names = ["select", "earlySelect", "preISelLower"];
        let functions = names.into_iter().flat_map(|name| self.methods(class, name));
        let cases = functions.flat_map(|function| self.cases(function));
        cases.filter_map(|(name, span)| Some((name.split_once("::")?.1.to_owned(), span))).collect()
    }

    /// The opcodes that a function's outermost switches have cases for.
    fn cases(&self, function: &Declaration) -> FxHashMap<String, Span> {
        let lexemes: Vec<_> = Lexer::new(self.text(function)).collect();
        let base = self.span(function).start;
        let mut cases = FxHashMap::default();
        // The depth of braces outside the switch that is being read, if any is.
        let (mut depth, mut switch) = (0, None);
        for (at, lexeme) in lexemes.iter().enumerate() {
            match lexeme.text {
                "{" => depth += 1,
                "}" => {
                    depth -= 1;
                    switch = switch.filter(|&outside| outside < depth);
                }
                "switch" => switch = switch.or(Some(depth)),
                "case" => {
                    let Some(name) = qualified(&lexemes[at + 1..]) else { continue };
                    // Intrinsics are told apart by a switch inside the case for their node.
                    if switch == Some(depth - 1) || name.starts_with("Intrinsic::") {
                        let (start, end) = (lexeme.start as u32, lexemes[at + 3].end() as u32);
                        cases.entry(name).or_insert(Span { start: base + start, end: base + end });
                    }
                }
                _ => {}
            }
        }
        cases
    }

    /// The last word of each argument that `function` ever passes to `callee`.
    pub(crate) fn arguments_of(&self, function: &Declaration, callee: &str) -> Vec<&str> {
        let mut lexer = Lexer::new(self.text(function));
        let mut words = vec![];
        while lexer.any(|lexeme| lexeme.text == callee) {
            let call: Vec<_> = lexer.by_ref().take_while(|lexeme| lexeme.text != ";").collect();
            let ends = call.windows(2).filter(|pair| matches!(pair[1].text, "," | ")" | ":"));
            words.extend(ends.map(|pair| pair[0].text));
        }
        words
    }

    /// The `x86_64` of each `RegisterTarget<Triple::x86_64, …>`.
    /// They are those of the class `machine`, or with `""`, of all.
    pub(crate) fn registered_architectures(&self, machine: &str) -> Vec<&str> {
        let machines = self.registrations("RegisterTargetMachine");
        // One folder may hold two backends, each with a machine of its own.
        let is_other = |class: &str| {
            !self.class_and_bases(class).contains(&machine)
                && !self.class_and_bases(machine).contains(&class)
        };
        let has_own = machines.iter().any(|it| !is_other(it.0));
        let mut targets = self.registrations("RegisterTarget");
        targets.retain(|target| {
            !has_own || !machines.iter().any(|it| it.1 == target.1 && is_other(it.0))
        });
        targets.into_iter().map(|it| it.0).collect()
    }

    /// The last word of `A`, and `getter`, for each `template<A, …> Name(getter(), …)`.
    fn registrations(&self, template: &str) -> Vec<(&str, &str)> {
        let mut all = vec![];
        for file in self.files.iter().filter(|file| file.text().contains(template)) {
            let words: Vec<&str> = Lexer::new(file.text()).map(|lexeme| lexeme.text).collect();
            for at in (0..words.len()).filter(|&at| words[at..].starts_with(&[template, "<"])) {
                let argument =
                    words[at + 2..].iter().take_while(|word| !matches!(**word, "," | ">"));
                let getter = words[at..].iter().skip_while(|word| **word != "(").nth(1);
                all.push((
                    argument.last().map_or("UnknownArch", |word| *word),
                    getter.map_or("", |it| *it),
                ));
            }
        }
        all
    }

    /// Whether some file of the backend's own has this text.
    pub(crate) fn mentions(&self, name: &str) -> bool {
        self.files.iter().any(|it| it.folder.is_some() && it.text().contains(name))
    }

    /// The last word of each argument, for each call of `function`, such as `setBooleanContents`.
    pub fn calls_of(&self, function: &str) -> Vec<Vec<&str>> {
        let mut calls = vec![];
        for text in self.files.iter().map(|it| it.text()).filter(|it| it.contains(function)) {
            let mut lexer = Lexer::new(text);
            while lexer.any(|lexeme| lexeme.text == function) {
                let words = lexer.by_ref().map(|it| it.text).take_while(|&it| it != ";");
                let words: Vec<_> = words.collect();
                let ends = words.windows(2).filter(|pair| matches!(pair[1], "," | ")"));
                calls.push(ends.map(|pair| pair[0]).collect());
            }
        }
        calls
    }
}
