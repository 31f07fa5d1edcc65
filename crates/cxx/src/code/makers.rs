//! Where a backend's C++ names an instruction: to make it, or to print it under another name.

use isel_source::Span;

use super::{Code, DeclKind};
use crate::syntax::lexer::{Kind, Lexeme, Lexer};

/// A place where C++ may make an instruction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mention {
    /// Its opcode, as in `AArch64::BFMWri`.
    pub span: Span,
    /// The function that this is in.
    pub function: String,
}

impl Code {
    /// Where an instruction is named, other than to be compared with, in the files that hold `mark`.
    /// A pass's file holds its name in quotes, and the selector's includes `GenDAGISel.inc`.
    pub fn makers(&self, instruction: &str, mark: &str) -> Vec<Mention> {
        let mut found = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            let text = file.text();
            if !text.contains(mark) || !text.contains(instruction) {
                continue;
            }
            let lexemes: Vec<_> = Lexer::new(text).collect();
            for words in lexemes.windows(4) {
                let [before, scope, colons, name] = words else { continue };
                if colons.text != "::"
                    || name.text != instruction
                    || ["case", "==", "!="].contains(&before.text)
                {
                    continue;
                }
                let function = self.index.all.iter().find(|it| {
                    it.file == index + 1
                        && it.what == DeclKind::Function
                        && it.range.contains(&name.start)
                });
                let span = file.span(scope.start, name.end());
                found.extend(function.map(|it| Mention { span, function: it.name.to_string() }));
            }
        }
        found
    }

    /// The instructions that the backend's `InstPrinter` writes as `mnemonic` with no help from
    /// TableGen: those in the nearest condition or `case` around that word.
    pub fn printed_as(&self, mnemonic: &str, is_instruction: &dyn Fn(&str) -> bool) -> Vec<&str> {
        let mut found = Vec::new();
        let texts = self.files.iter().map(|file| file.text());
        for text in texts.filter(|it| it.contains("GenAsmWriter") && it.contains(mnemonic)) {
            // For each open brace, the instructions that guard it. A statement's own are in `named`.
            let (mut guards, mut named) = (Vec::<Vec<&str>>::new(), Vec::new());
            // A `case` outlasts the statement after it, and a name in an expression does not.
            let (mut previous, mut in_case, mut cases) = ("", false, 0);
            for Lexeme { kind, text: word, .. } in Lexer::new(text) {
                match word {
                    "{" => guards.push(std::mem::take(&mut named)),
                    "}" => drop((guards.pop(), std::mem::take(&mut named))),
                    "break" | "return" => named.clear(),
                    "case" => in_case = true,
                    ":" if in_case => (in_case, cases) = (false, named.len()),
                    ";" => named.truncate(cases),
                    _ if previous == "::" && is_instruction(word) => named.push(word),
                    _ if kind == Kind::Text
                        && word.replace("\\t", " ").trim_matches(['"', ' ']) == mnemonic =>
                    {
                        let around = guards.iter().chain([&named]).rfind(|it| !it.is_empty());
                        found.extend(around.into_iter().flatten());
                    }
                    _ => {}
                }
                (previous, cases) = (word, cases.min(named.len()));
            }
        }
        found
    }
}
