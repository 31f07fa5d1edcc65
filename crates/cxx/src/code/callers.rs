//! What may run what, by the names that functions mention. It errs towards "may".

use super::{Code, DeclKind, Declaration};
use crate::syntax::lexer::Lexer;

/// How many names are followed before the answer is taken to be yes.
const MOST_NAMES: usize = 64;

impl Code {
    fn functions(&self) -> impl Iterator<Item = &Declaration> {
        self.index.all.iter().filter(|it| it.file != 0 && it.what == DeclKind::Function)
    }

    fn words(&self, function: &Declaration) -> Vec<&str> {
        Lexer::new(self.text(function)).map(|it| it.text).collect()
    }

    /// Whether a member of a `MachineFunctionInfo` may be changed before a block is selected, by the
    /// backend's lowering or its selector. If not, it is as its constructor left it.
    pub(crate) fn is_set_in_lowering(&self, class: &str, member: &str) -> bool {
        let classes = self.class_and_bases(class);
        let sets = |function: &&Declaration| {
            let words = self.words(function);
            let gives_reference = words.iter().take_while(|it| **it != "(").any(|it| *it == "&")
                && words[0] != "const";
            let changes = |next: &[&str]| match next {
                [".", method, ..] => {
                    !["get", "is", "has", "size", "empty", "count"]
                        .iter()
                        .any(|it| method.starts_with(it))
                        && method.starts_with(char::is_lowercase)
                }
                [mark, ..] => {
                    mark.ends_with('=') && !["==", "!=", "<="].contains(mark)
                        || ["++", "--", "["].contains(mark)
                }
                [] => false,
            };
            (0..words.len()).any(|at| {
                words[at] == member
                    && (gives_reference
                        || changes(&words[at + 1..])
                        || matches!(words[..at], [.., "++" | "--"]))
            })
        };
        let is_constructor = |it: &Declaration| *it.name == *it.owner();
        let own =
            self.functions().filter(|it| classes.contains(&it.owner()) && !is_constructor(it));
        let mut names: Vec<&str> = own
            .filter(|it| self.text(it).contains(member))
            .filter(sets)
            .map(|it| &*it.name)
            .collect();
        for next in 0..MOST_NAMES {
            let Some(&name) = names.get(next) else { return false };
            let calls = |it: &&Declaration| {
                self.text(it).contains(name)
                    && self.words(it).iter().skip_while(|it| **it != "{").any(|it| *it == name)
            };
            for caller in self.functions().filter(calls) {
                let starts = |words: &[&str]| words.iter().any(|it| caller.name.starts_with(it));
                let lowers = caller.owner().ends_with("TargetLowering")
                    && starts(&["Lower", "Perform", "Replace", "Emit"]);
                if lowers || caller.owner().ends_with("DAGToDAGISel") {
                    return true;
                } else if !is_constructor(caller) && !names.contains(&&*caller.name) {
                    names.push(&caller.name);
                }
            }
        }
        true
    }

    /// Whether a method of the selector names neither the DAG nor another method that could.
    pub(crate) fn is_blind_to_dag(&self, method: &Declaration) -> bool {
        let is_method =
            |word: &str| word != &*method.name && !self.methods(method.owner(), word).is_empty();
        !self.words(method).iter().any(|it| {
            ["CurDAG", "this"].contains(it)
                || it.starts_with(char::is_alphabetic) && *it != method.owner() && is_method(it)
        })
    }
}
