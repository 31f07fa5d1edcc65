//! Small mistakes, made one at a time in the statements that a solution adds to its starter.
//!
//! It works on tokens, so it knows nothing of what the judge will say.

use std::ops::Range;

use isel_judge::tokens::{self, Token};

/// What sort of mistake a mutant has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// Two neighbouring arguments of this operator change places. The number is the first one's.
    Swap(String, usize),
    /// Two names change places throughout a tree.
    Exchange,
    Constant,
    Operation,
    /// Signed for unsigned, or the reverse.
    Extension,
    /// Another width, or the other half.
    Width,
    Condition,
    DroppedPredicate,
}

pub struct Mutant {
    pub mistake: Mistake,
    /// The change, as `OLD => NEW` with a token on either side, and `#2` if it comes again.
    pub name: String,
    /// The whole file.
    pub text: String,
}

/// Parts of a word, and what each is mistaken for. A word is changed by the first that it has.
const EXTENSIONS: [(&str, &[&str]); 8] = [
    ("sextload", &["zextload", "extload"]),
    ("zextload", &["sextload", "extload"]),
    ("extload", &["sextload", "zextload"]),
    ("SExt", &["ZExt"]),
    ("ZExt", &["SExt"]),
    ("isUInt", &["isInt"]),
    ("_sint", &["_uint"]),
    ("sint_", &["uint_"]),
];
/// Whole words, each of which is mistaken for the other.
const SIGNS: [[&str; 2]; 7] = [
    ["sra", "srl"],
    ["SRA", "SRL"],
    ["sdiv", "udiv"],
    ["sdivrem", "udivrem"],
    ["mulhs", "mulhu"],
    ["SLT", "SLTU"],
    ["SLTI", "SLTIU"],
];
const OPERATIONS: [[&str; 2]; 4] = [["add", "sub"], ["and", "or"], ["shl", "srl"], ["XOR", "OR"]];
const WIDTHS: [(&str, &[&str]); 6] = [
    ("i8", &["i16"]),
    ("i16", &["i8"]),
    ("i32", &["i64"]),
    ("load", &["zextloadi16"]),
    ("store", &["truncstorei16"]),
    ("hi", &["lo"]),
];
const CONDITIONS: [[&str; 2]; 12] = [
    ["SETEQ", "SETNE"],
    ["seteq", "setne"],
    ["SETLT", "SETLE"],
    ["SETGE", "SETGT"],
    ["SETULT", "SETULE"],
    ["SETUGE", "SETUGT"],
    ["SETLT", "SETULT"],
    ["SETGE", "SETUGE"],
    ["SETOLT", "SETULT"],
    ["SETOLT", "SETOLE"],
    ["==", "!="],
    ["&&", "||"],
];

/// Every mutant of `solution`. A statement that `starter` has too is left alone.
pub fn of(starter: &str, solution: &str) -> Vec<Mutant> {
    let (given, all) = (tokens::of(starter), tokens::of(solution));
    let texts =
        |tokens: &[Token<'_>]| tokens.iter().map(|it| it.text).collect::<Vec<_>>().join(" ");
    let given: Vec<_> = statements(&given).into_iter().map(texts).collect();
    let mut maker = Maker { solution, tokens: &[], mutants: Vec::new() };
    for tokens in statements(&all).into_iter().filter(|it| !given.contains(&texts(it))) {
        maker.tokens = tokens;
        for at in 0..tokens.len() {
            maker.change_word(at);
            maker.swap_arguments(at);
            maker.drop_predicate(at);
        }
        maker.exchange_names();
    }
    maker.mutants
}

fn depth_change(token: &Token<'_>) -> i32 {
    match token.text {
        "(" | "[" | "{" | "[{" => 1,
        ")" | "]" | "}" | "}]" => -1,
        _ => 0,
    }
}

/// Cuts after each `;`, `}` or included name that is outside all brackets.
fn statements<'a, 't>(tokens: &'a [Token<'t>]) -> Vec<&'a [Token<'t>]> {
    let (mut depth, mut last) = (0, "");
    let mut cuts = tokens.iter().map(|token| {
        depth += depth_change(token);
        let is_included = std::mem::replace(&mut last, token.text) == "include";
        depth == 0 && (is_included || [";", "}"].contains(&token.text))
    });
    tokens.split_inclusive(|_| cuts.next() == Some(true)).collect()
}

struct Maker<'m> {
    solution: &'m str,
    /// Those of one statement.
    tokens: &'m [Token<'m>],
    mutants: Vec<Mutant>,
}

impl<'m> Maker<'m> {
    fn word(&self, at: usize) -> &'m str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    fn text(&self, tokens: &Range<usize>) -> &'m str {
        &self.solution[self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end()]
    }

    fn replace(&mut self, mistake: Mistake, tokens: Range<usize>, new: &str) {
        let (from, to) = (self.tokens[tokens.start].start, self.tokens[tokens.end - 1].end());
        let start = self.tokens[tokens.start.saturating_sub(1)].start;
        let end = self.tokens.get(tokens.end).map_or(to, |token| token.end());
        let text = self.solution;
        let name =
            format!("{} => {}{new}{}", &text[start..end], &text[start..from], &text[to..end]);
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        self.add(mistake, name, [&text[..from], new, &text[to..]].concat());
    }

    fn add(&mut self, mistake: Mistake, name: String, text: String) {
        let earlier = self.mutants.iter().filter(|it| it.name.starts_with(&name)).count();
        let name = if earlier == 0 { name } else { format!("{name} #{}", earlier + 1) };
        self.mutants.push(Mutant { mistake, name, text });
    }

    /// The tokens of each argument in the brackets that open at `open`.
    fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let (mut all, mut start, mut depth) = (Vec::new(), open + 1, 0);
        let counts_angles = self.word(open) == "<";
        for (at, token) in self.tokens.iter().enumerate().skip(open + 1) {
            depth += match token.text {
                "<" if counts_angles && depth == 0 => break,
                ">" if counts_angles && depth == 0 => -1,
                _ => depth_change(token),
            };
            if depth < 0 || depth == 0 && token.text == "," {
                all.push(std::mem::replace(&mut start, at + 1)..at);
            }
            if depth < 0 {
                break;
            }
        }
        all
    }

    fn change_word(&mut self, at: usize) {
        let word = self.word(at);
        let other =
            |&[a, b]: &[&'static str; 2]| (word == a).then_some(b).or((word == b).then_some(a));
        let mut changes: Vec<(Mistake, String)> = Vec::new();
        let number = word.strip_prefix("0x").map_or(word.parse(), |it| i64::from_str_radix(it, 16));
        if let Ok(number) = number {
            let near = [number + 1, number - 1].into_iter().filter(|&it| it >= 0);
            changes.extend(near.map(|it| (Mistake::Constant, it.to_string())));
        }
        if let Some((part, others)) = EXTENSIONS.iter().find(|it| word.contains(it.0)) {
            changes.extend(others.iter().map(|it| (Mistake::Extension, word.replace(part, it))));
        }
        changes.extend(SIGNS.iter().filter_map(other).map(|it| (Mistake::Extension, it.into())));
        changes
            .extend(OPERATIONS.iter().filter_map(other).map(|it| (Mistake::Operation, it.into())));
        let is_width = |end: &str| word == end || end.starts_with('i') && word.ends_with(end);
        if let Some((end, others)) = WIDTHS.iter().find(|it| is_width(it.0)) {
            let stem = &word[..word.len() - end.len()];
            changes.extend(others.iter().map(|it| (Mistake::Width, format!("{stem}{it}"))));
        }
        changes
            .extend(CONDITIONS.iter().filter_map(other).map(|it| (Mistake::Condition, it.into())));
        if let Some(strict @ ("<" | ">")) = word.strip_suffix('=') {
            changes.push((Mistake::Condition, strict.into()));
        }
        if word.contains("_EQ") {
            changes.push((Mistake::Condition, word.replace("_EQ", "_NE")));
        }
        if word == "return" && self.word(at + 1) == "!" {
            self.replace(Mistake::Condition, at + 1..at + 2, "");
        }
        // A piece of a name is a constant too. It is mistaken for each other record's own piece.
        if word.starts_with('"') && at > 0 && self.word(at - 1) == "#" {
            let defined = self.tokens.windows(2).filter(|pair| pair[0].text == "def");
            let pieces = defined.map(|pair| format!("\"{}\"", pair[1].text));
            changes.extend(pieces.filter(|it| it != word).map(|it| (Mistake::Constant, it)));
        }
        changes.dedup_by(|a, b| a.1 == b.1);
        for (mistake, new) in changes {
            self.replace(mistake, at..at + 1, &new);
        }
    }

    /// In a dag, or in the arguments of a `defm`. A list of operands only declares, and `set`
    /// takes its tree last.
    fn swap_arguments(&mut self, open: usize) {
        let before = open.checked_sub(1).map_or("", |at| self.word(at));
        // A space comes between an operator and its first argument, and none before a call's bracket.
        let touches = open > 0 && self.tokens[open - 1].end() == self.tokens[open].start;
        let is_call =
            before == "if" || touches && (before.starts_with(char::is_alphabetic) || before == ">");
        let (operator, mut arguments) = match self.word(open) {
            "(" if !is_call => (self.word(open + 1), self.arguments(open)),
            "<" if self.word(0) == "defm" => (before, self.arguments(open)),
            _ => return,
        };
        if self.word(open) == "(" && !arguments.is_empty() {
            arguments[0].start += 1;
        }
        arguments.truncate(match operator {
            "ins" | "outs" => 0,
            "set" => arguments.len().saturating_sub(1),
            _ => arguments.len(),
        });
        arguments.retain(|it| !it.is_empty());
        for (index, pair) in arguments.windows(2).enumerate() {
            let (first, second) = (self.text(&pair[0]), self.text(&pair[1]));
            if first != second {
                let mistake = Mistake::Swap(operator.to_owned(), index);
                self.replace(mistake, pair[0].start..pair[1].end, &format!("{second}, {first}"));
            }
        }
    }

    /// In each whole tree, for each two names of one class that follow each other. That swaps
    /// operands at different depths, and those that are used twice.
    fn exchange_names(&mut self) {
        let mut open = 0;
        while open < self.tokens.len() {
            let is_tree = self.word(open) == "("
                && !["ins", "outs", "ops", "set"].contains(&self.word(open + 1));
            let last = is_tree.then(|| self.arguments(open).pop()).flatten();
            let tree = open..last.map_or(open + 1, |last| last.end);
            open = tree.end;
            let mut names: Vec<(&str, &str)> = Vec::new();
            for at in tree.clone().filter(|&at| self.word(at).starts_with('$')) {
                let class = if at > 1 && self.word(at - 1) == ":" { self.word(at - 2) } else { "" };
                if names.iter().all(|it| it.1 != self.word(at)) {
                    names.push((class, self.word(at)));
                }
            }
            for (index, &(class, a)) in names.iter().enumerate() {
                if let Some(&(_, b)) = names[index + 1..].iter().find(|it| it.0 == class) {
                    self.exchange(&tree, [a, b]);
                }
            }
        }
    }

    fn exchange(&mut self, tree: &Range<usize>, [a, b]: [&str; 2]) {
        let mut text = self.solution.to_owned();
        for token in self.tokens[tree.clone()].iter().rev().filter(|it| [a, b].contains(&it.text)) {
            text.replace_range(token.start..token.end(), if token.text == a { b } else { a });
        }
        // Two neighbours have been swapped already.
        if self.mutants.iter().all(|it| !it.text.split_whitespace().eq(text.split_whitespace())) {
            self.add(
                Mistake::Exchange,
                format!("{a} <=> {b} in {}", self.word(tree.start + 1)),
                text,
            );
        }
    }

    fn drop_predicate(&mut self, at: usize) {
        let is_transform = self.tokens.iter().any(|token| token.text == "SDNodeXForm");
        let inside = |open: usize| Some(open + 1..self.arguments(open).last()?.end);
        let (tokens, new) = match [0, 1, 2].map(|step| self.word(at + step)) {
            ["[{", ..] if !is_transform => (inside(at), "return true;"),
            ["if", "(", first] if first != "auto" => (inside(at + 1), "true"),
            ["Requires", "<", "["] | ["Predicates", "=", "["] => (inside(at + 2), ""),
            ["SDNPHasChain", ",", _] => (Some(at..at + 2), ""),
            ["HasOneUse", "=", _] => (Some(at + 2..at + 3), "false"),
            _ => return,
        };
        if let Some(tokens) = tokens.filter(|tokens| !tokens.is_empty()) {
            self.replace(Mistake::DroppedPredicate, tokens, new);
        }
    }
}

#[cfg(test)]
mod tests {
    fn names(starter: &str, solution: &str) -> Vec<String> {
        super::of(starter, solution).into_iter().map(|mutant| mutant.name).collect()
    }

    #[test]
    fn each_kind_of_mistake_is_made() {
        let solution = "def k : ImmLeaf<[{ return A >= B; }]>;\n\
                        def : Pat<(sub (sextloadi8 $a), 0), (F SETEQ)>, Requires<[P]>;";
        let wanted = [
            "[{ return A >= B; }] => [{ return true; }]",
            "A >= B => A > B",
            "sub (sextloadi8 $a), 0) => sub 0, (sextloadi8 $a))",
            "(sub ( => (add (",
            "(sextloadi8 $a => (zextloadi8 $a",
            "(sextloadi8 $a => (extloadi8 $a",
            "(sextloadi8 $a => (sextloadi16 $a",
            ", 0) => , 1)",
            "F SETEQ) => F SETNE)",
            "[P] => []",
        ];
        assert_eq!(names("", solution), wanted);
    }

    #[test]
    fn names_are_exchanged_wherever_they_stand_in_a_tree() {
        let mutants =
            super::of("", "def : Pat<(f (g R:$a), (h K:$k, (g R:$b)), R:$a), (F $a, $b)>;");
        let exchanges = mutants.into_iter().filter(|it| it.mistake == super::Mistake::Exchange);
        let texts: Vec<_> = exchanges.map(|it| it.text).collect();
        assert_eq!(texts, ["def : Pat<(f (g R:$b), (h K:$k, (g R:$a)), R:$b), (F $a, $b)>;"]);
    }

    #[test]
    fn a_tree_that_is_a_first_argument_has_its_operands_swapped_too() {
        let swaps = names("", "def : P<(f (g a, b)), [{ h(c, d) }]>;");
        assert_eq!(swaps[0], "g a, b) => g b, a)");
        assert_eq!(swaps.len(), 2, "the other drops the predicate: {swaps:?}");
    }

    #[test]
    fn only_what_the_solution_adds_is_changed() {
        let starter = "include \"a.td\"\ndef A { int N = 1; }\n// Here.\n";
        let mutants = super::of(starter, &starter.replace("// Here.", "def B : C<0>;"));
        let texts: Vec<_> = mutants.into_iter().map(|mutant| mutant.text).collect();
        assert_eq!(texts, [starter.replace("// Here.", "def B : C<1>;")]);
    }
}
