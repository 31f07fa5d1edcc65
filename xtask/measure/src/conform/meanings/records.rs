//! Picks out of `isel records` the `Pat`s whose results use only the instructions that are measured.

use std::collections::{BTreeMap, BTreeSet};

/// The predicates that an instruction of RV32 or RV64 with I, M, F, D, Zba, Zbb and Zbs may have.
#[rustfmt::skip]
const PREDICATES: [&str; 13] = [
    "IsRV32", "IsRV64", "HasStdExtM", "HasStdExtZmmul", "HasStdExtF", "HasStdExtD", "HasStdExtZba",
    "HasStdExtZbaOrP", "HasStdExtZbb", "HasStdExtZbbOrP", "HasStdExtZbbOrZbkb",
    "HasStdExtZbbOrZbkbOrP", "HasStdExtZbs",
];

/// How the names start of those that LLVM gives no predicate, though they are not in I: Zicsr,
/// Zifencei and the privileged ones.
const NOT_IN_I: [&str; 8] = ["CSRR", "UNIMP", "FENCE_I", "SRET", "MRET", "DRET", "WFI", "SFENCE"];

/// One `def`, as it is printed.
#[derive(Clone, Copy)]
pub struct Record<'t> {
    classes: &'t str,
    body: &'t str,
}

/// Every `def`, by its name.
pub struct Records<'t>(pub BTreeMap<&'t str, Record<'t>>);

/// A `Pat`, as text that can be read again.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pat<'t> {
    /// Those of `SOURCE, RESULT`.
    pub tokens: Vec<&'t str>,
    /// Where the result starts.
    pub result: usize,
    pub predicates: &'t str,
}

/// Names, `$names` and numbers, and each character between them.
pub fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let word = text.find(|c: char| !c.is_ascii_alphanumeric() && !"_$-".contains(c));
        let token;
        (token, text) = text.split_at(text.ceil_char_boundary(word.unwrap_or(text.len()).max(1)));
        (!token.is_empty()).then_some(token)
    })
}

/// `0b10` is printed as `{ 1, 0 }`, which after a name would be read as a slice of it.
pub fn with_bits_as_numbers(text: &str) -> String {
    let mut parts = text.split("{ ");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |done, part| {
        let number = part.split_once(" }").and_then(|(bits, rest)| {
            Some((u64::from_str_radix(&bits.replace(", ", ""), 2).ok()?, rest))
        });
        done + &number.map_or_else(|| format!("{{ {part}"), |(it, rest)| format!("{it}{rest}"))
    })
}

impl<'t> Record<'t> {
    pub fn is_a(self, class: &str) -> bool {
        self.classes.split(' ').any(|it| it == class)
    }

    /// The value of a field that takes one line, or else "".
    pub fn field(self, name: &str) -> &'t str {
        let rest = self.body.split_once(&format!(" {name} = ")).map_or("", |it| it.1);
        rest.split_once(";\n").map_or("", |it| it.0)
    }

    /// The items of a list, with the commas between them.
    fn list(self, name: &str) -> &'t str {
        self.field(name).trim_matches(['[', ']'])
    }
}

impl<'t> Records<'t> {
    pub fn parse(text: &'t str) -> Self {
        let def = |text: &'t str| {
            let (head, body) = text.split_once('\n')?;
            let (name, classes) = head.split_once(" {\t// ")?;
            Some((name, Record { classes, body }))
        };
        Self(text.split("\ndef ").skip(1).filter_map(def).collect())
    }

    /// The instructions in a result, and in the fragments that it uses.
    pub fn instructions(&self, result: &[&'t str]) -> BTreeSet<&'t str> {
        let within = |&name: &&'t str| match self.0.get(name) {
            Some(record) if record.is_a("Instruction") => BTreeSet::from([name]),
            Some(record) if record.is_a("OutPatFrag") => {
                self.instructions(&tokens(record.field("Fragments")).collect::<Vec<_>>())
            }
            _ => BTreeSet::new(),
        };
        result.iter().flat_map(within).collect()
    }

    fn is_measured(&self, name: &str) -> bool {
        let record = self.0[name];
        let mut predicates = record.list("Predicates").split_terminator(", ");
        record.is_a("RVInst")
            && record.field("isPseudo") == "0"
            && predicates.all(|it| PREDICATES.contains(&it))
            && !NOT_IN_I.iter().any(|it| name.starts_with(it))
    }

    pub fn pats(&self) -> Vec<Pat<'t>> {
        let pat = |record: &Record<'t>| {
            let result: Vec<_> = tokens(record.list("ResultInstrs")).collect();
            let used = self.instructions(&result);
            (!used.is_empty() && used.iter().all(|it| self.is_measured(it))).then(|| {
                let source: Vec<_> = tokens(record.field("PatternToMatch")).chain([", "]).collect();
                let predicates = record.field("Predicates");
                Pat { result: source.len(), tokens: [source, result].concat(), predicates }
            })
        };
        self.0.values().filter(|record| record.is_a("Pattern")).filter_map(pat).collect()
    }

    /// Whether no instruction of its result has a float register.
    pub fn is_integer(&self, pat: &Pat<'t>) -> bool {
        self.instructions(&pat.tokens[pat.result..]).iter().all(|name| {
            ["InOperandList", "OutOperandList"]
                .iter()
                .all(|it| !self.0[name].field(it).contains("FPR"))
        })
    }
}

impl std::fmt::Display for Pat<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "def : Pat<{}>, Requires<{}>;", self.tokens.concat(), self.predicates)
    }
}
