//! `Predicate` records as formulas over a subtarget's features, to tell what follows from what.
//!
//! A `CondString` is split at `&&`, `||` and `!`. A getter that is one `return` in the subtarget's
//! header is replaced by what it returns, and a field by the `SubtargetFeature` that sets it.
//!
//! ```text
//! Subtarget->hasAVX2()   ->   X86SSELevel >= AVX2   ->   FeatureAVX2, which implies FeatureAVX
//! ```
//!
//! The one question is whether some subtarget meets a list of formulas. A yes never rests on C++
//! that could not be read.

use std::rc::Rc;

use isel_patterns::{Backend, Pattern};
use isel_source::SourceMap;
use isel_tablegen::{Record, Value};
use rustc_hash::FxHashMap;

use super::code_files;

/// How far parentheses and getters are followed.
const DEEPEST: u32 = 12;
/// How many alternatives one question may try.
const MOST_TRIES: u32 = 2000;

/// How many processors must have two features together, for that to be more than chance.
const FEWEST_PROCESSORS: usize = 3;

/// Negation is pushed down to the terms, which are numbered.
#[derive(Clone)]
pub(super) enum Formula {
    Term(usize, bool),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

impl Formula {
    pub fn negated(&self) -> Self {
        match self {
            Self::Term(term, holds) => Self::Term(*term, !holds),
            Self::All(parts) => Self::Any(parts.iter().map(Self::negated).collect()),
            Self::Any(parts) => Self::All(parts.iter().map(Self::negated).collect()),
        }
    }
}

#[derive(PartialEq)]
enum Term<'a> {
    /// A feature, and then all that it implies.
    Feature(Vec<Record<'a>>),
    /// A test that is taken to be independent of all others, such as one for `optsize`.
    Free(String),
    /// A test of the subtarget that may hang on any feature.
    Unread,
}

pub(super) struct Conditions<'m, 'a> {
    features: Vec<Record<'a>>,
    /// All the features of each processor.
    processors: Vec<Vec<Record<'a>>>,
    headers: Vec<&'m str>,
    terms: Vec<Term<'a>>,
    formulas: FxHashMap<Record<'a>, Rc<Formula>>,
}

/// The `Predicates` of a pattern, and those of its mode.
pub(super) fn of<'a>(pattern: Pattern<'a>) -> Vec<Record<'a>> {
    let mut all = pattern.conditions();
    all.extend(pattern.mode().iter().flat_map(|mode| &mode.conditions));
    all
}

impl<'m, 'a> Conditions<'m, 'a> {
    pub fn new(backend: &Backend<'a>, map: &'m SourceMap) -> Self {
        let processors = backend.records().derived("Processor").into_iter();
        Self {
            processors: processors.map(|it| with_implied(it.defs("Features").collect())).collect(),
            features: backend.records().derived("SubtargetFeature"),
            headers: code_files(map, "Subtarget.h").collect(),
            terms: Vec::new(),
            formulas: FxHashMap::default(),
        }
    }

    /// What a predicate's C++ tests.
    pub fn tested(&mut self, predicate: Record<'a>) -> Rc<Formula> {
        if let Some(known) = self.formulas.get(&predicate) {
            return Rc::clone(known);
        }
        let formula = Rc::new(self.parse(predicate.string("CondString").unwrap_or_default(), 0));
        self.formulas.insert(predicate, Rc::clone(&formula));
        formula
    }

    /// What is known where all of `predicates` hold.
    pub fn known(&mut self, predicates: &[Record<'a>]) -> Formula {
        let mut parts = Vec::new();
        for &predicate in predicates {
            parts.push(Formula::clone(&self.tested(predicate)));
            parts.extend(predicate.value("AssemblerCondDag").and_then(|it| self.of_dag(it)));
        }
        Formula::All(parts)
    }

    /// What a processor must have to run an instruction with this predicate. The rest of the
    /// predicate, such as that a better instruction is absent, only steers selection.
    pub fn needed(&mut self, predicate: Record<'a>) -> Formula {
        let tested = self.tested(predicate);
        match predicate.value("AssemblerCondDag").and_then(|it| self.of_dag(it)) {
            Some(stated) => Formula::Any(vec![stated, Formula::clone(&tested)]),
            None => self.features_in(&tested),
        }
    }

    fn features_in(&self, formula: &Formula) -> Formula {
        let each = |parts: &[Formula]| parts.iter().map(|part| self.features_in(part)).collect();
        match formula {
            Formula::All(parts) => Formula::All(each(parts)),
            Formula::Any(parts) => Formula::Any(each(parts)),
            &Formula::Term(term, holds) => match &self.terms[term] {
                Term::Feature(_) if holds => formula.clone(),
                Term::Free(name) if holds && name.starts_with("has") => formula.clone(),
                _ => Formula::All(vec![]),
            },
        }
    }

    /// Whether some subtarget is seen to meet all of `formulas`.
    pub fn can_hold(&self, formulas: &[&Formula]) -> bool {
        self.example(formulas).is_some()
    }

    /// Such a subtarget, as values for `-mattr`.
    pub fn example(&self, formulas: &[&Formula]) -> Option<Vec<String>> {
        let chosen = self.search(formulas.to_vec(), Vec::new(), &mut { MOST_TRIES })?;
        let mut flags = Vec::new();
        for (term, holds) in chosen {
            let Term::Feature(implied) = &self.terms[term] else { continue };
            let flag = format!("{}{}", if holds { '+' } else { '-' }, implied[0].string("Name")?);
            if !flags.contains(&flag) {
                flags.push(flag);
            }
        }
        Some(flags)
    }

    /// Whether `known` holds on several of the backend's processors but not all, and `other` on none
    /// of those. A feature that no processor lists may be on or off.
    pub fn no_processor(&self, known: &Formula, other: &Formula) -> bool {
        let is_listed = |feature| self.processors.iter().any(|it| it.contains(&feature));
        let listed = self.terms.iter().enumerate().filter_map(|(index, term)| match term {
            Term::Feature(implied) if is_listed(implied[0]) => Some((index, implied[0])),
            _ => None,
        });
        let listed: Vec<_> = listed.collect();
        let count = |formulas: &[&Formula]| {
            let meets = |has: &&Vec<Record<'a>>| {
                let fixed = listed.iter().map(|(index, feature)| (*index, has.contains(feature)));
                self.search(formulas.to_vec(), fixed.collect(), &mut { MOST_TRIES }).is_some()
            };
            self.processors.iter().filter(meets).count()
        };
        (FEWEST_PROCESSORS..self.processors.len()).contains(&count(&[known]))
            && count(&[known, other]) == 0
    }

    fn search(
        &self,
        mut pending: Vec<&Formula>,
        mut chosen: Vec<(usize, bool)>,
        tries: &mut u32,
    ) -> Option<Vec<(usize, bool)>> {
        // Choices come last, so that a plain contradiction is not found once for each.
        let mut choices = Vec::new();
        while let Some(formula) = pending.pop() {
            match formula {
                Formula::All(parts) => pending.extend(parts),
                Formula::Any(_) => choices.push(formula),
                &Formula::Term(term, holds) => {
                    let clashes = |&(other, is): &(usize, bool)| match (holds, is) {
                        (true, false) => self.implies(term, other),
                        (false, true) => self.implies(other, term),
                        _ => false,
                    };
                    if self.terms[term] == Term::Unread || chosen.iter().any(clashes) {
                        return None;
                    }
                    chosen.push((term, holds));
                }
            }
        }
        let Some(Formula::Any(parts)) = choices.pop() else { return Some(chosen) };
        parts.iter().find_map(|part| {
            *tries = tries.checked_sub(1)?;
            self.search([&choices[..], &[part]].concat(), chosen.clone(), tries)
        })
    }

    fn implies(&self, a: usize, b: usize) -> bool {
        match (&self.terms[a], &self.terms[b]) {
            (Term::Feature(implied), Term::Feature(other)) => implied.contains(&other[0]),
            _ => a == b,
        }
    }

    fn term(&mut self, term: Term<'a>) -> Formula {
        let index = self.terms.iter().position(|it| *it == term).unwrap_or(self.terms.len());
        if index == self.terms.len() {
            self.terms.push(term);
        }
        Formula::Term(index, true)
    }

    fn feature(&mut self, feature: Record<'a>) -> Formula {
        self.term(Term::Feature(with_implied(vec![feature])))
    }

    /// An `AssemblerPredicate`'s `(all_of A, (not B))`.
    fn of_dag(&mut self, value: Value<'a>) -> Option<Formula> {
        let Some(dag) = value.as_dag() else { return Some(self.feature(value.as_def()?)) };
        let parts = dag.args().map(|arg| self.of_dag(arg.value)).collect::<Option<_>>()?;
        match dag.operator().as_def()?.name() {
            "all_of" => Some(Formula::All(parts)),
            "any_of" => Some(Formula::Any(parts)),
            "not" => Some(Formula::All(parts).negated()),
            _ => None,
        }
    }

    fn parse(&mut self, text: &str, depth: u32) -> Formula {
        let text = text.trim();
        if depth > DEEPEST || text.contains('?') {
            return self.term(Term::Unread);
        }
        for operator in ["||", "&&"] {
            let parts = split(text, operator);
            if parts.len() > 1 {
                let parts = parts.iter().map(|part| self.parse(part, depth + 1)).collect();
                return if operator == "||" { Formula::Any(parts) } else { Formula::All(parts) };
            }
        }
        if let Some(rest) = text.strip_prefix('!') {
            return self.parse(rest, depth + 1).negated();
        }
        match (text, text.strip_prefix('(').and_then(|it| it.strip_suffix(')'))) {
            (_, Some(inside)) => self.parse(inside, depth + 1),
            ("" | "true" | "1", _) => Formula::All(vec![]),
            ("false" | "0", _) => Formula::Any(vec![]),
            _ => self.test(text, depth),
        }
    }

    /// `Subtarget->hasMul()`, `HasMul`, `Level >= V2`, or something else.
    fn test(&mut self, text: &str, depth: u32) -> Formula {
        let (left, value) = text.split_once(">=").unwrap_or((text, "true"));
        let member = left.trim().rsplit("->").next().unwrap_or_default();
        let name = member.strip_suffix("()").unwrap_or(member);
        if let Some(body) = self.getter(name).filter(|_| member != name && left == text) {
            return self.parse(body, depth + 1);
        }
        // The getter that LLVM generates for a field differs from it in its first letter.
        let sets = |feature: &Record<'_>| {
            feature.string("FieldName").is_some_and(|field| field.eq_ignore_ascii_case(name))
                && feature.string("Value") == Some(value.trim())
        };
        let setters: Vec<_> = self.features.iter().copied().filter(sets).collect();
        if !setters.is_empty() {
            return Formula::Any(setters.into_iter().map(|it| self.feature(it)).collect());
        }
        let is_declared = |call: &str| {
            let name = call.rsplit(|c| !is_word(c)).next().unwrap_or_default();
            !name.is_empty() && self.headers.iter().any(|it| it.contains(&format!(" {name}(")))
        };
        let is_unread = text.rsplit('(').skip(1).any(is_declared) || left != text;
        self.term(if is_unread { Term::Unread } else { Term::Free(name.into()) })
    }

    /// What `bool name() const { return …; }` returns, if the subtargets have just one such.
    fn getter(&self, name: &str) -> Option<&'m str> {
        let start = format!("bool {name}() const");
        let mut found = self.headers.iter().flat_map(|header| header.split(&start).skip(1));
        let (_, body) = found.next()?.split(';').next()?.split_once('{')?;
        body.trim().strip_prefix("return ").filter(|_| found.next().is_none())
    }
}

fn with_implied(mut features: Vec<Record<'_>>) -> Vec<Record<'_>> {
    let mut next = 0;
    while let Some(&feature) = features.get(next) {
        for other in feature.defs("Implies") {
            if !features.contains(&other) {
                features.push(other);
            }
        }
        next += 1;
    }
    features
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Splits at each `operator` that is outside parentheses.
fn split<'t>(text: &'t str, operator: &str) -> Vec<&'t str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, c) in text.char_indices() {
        depth += i32::from(c == '(') - i32::from(c == ')');
        if depth == 0 && at >= start && text[at..].starts_with(operator) {
            parts.push(&text[start..at]);
            start = at + operator.len();
        }
    }
    parts.push(&text[start..]);
    parts
}
