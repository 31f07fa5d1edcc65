//! What the predicates on a node ask of an input.
//!
//! Dropping a predicate only makes a claim stronger. So one that cannot be asked does not stand in
//! the way of a proof, but no counterexample is believed without it.

use isel_dag::{Flags, Type};
use isel_hooks::Unknown;
use isel_matcher::has_code;
use isel_meaning::{Action, Evaluated, Meaning, Value};
use isel_patterns::{Node, Predicate};
use isel_tablegen::Record;
use isel_term::Term;

use super::code::cannot_run;
use super::graph::Graph;
use super::reader::Reading;
use super::source::Source;
use crate::probe::is_immediate;

/// The fast-math flags that a predicate may ask for, in the order in which they are offered.
const FAST_MATH: [&[&str]; 9] = [
    &[],
    &["nsz"],
    &["nnan"],
    &["ninf"],
    &["contract"],
    &["reassoc"],
    &["nnan", "nsz"],
    &["nnan", "ninf", "nsz"],
    &["nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"],
];

fn is_scalar_integer(ty: Type) -> bool {
    ty.is_integer() && !ty.is_vector()
}

impl<'w, 'a> Source<'w, '_, 'a> {
    fn ask(&self, node: Node<'a>, flags: Flags, test: Predicate<'a>) -> Result<bool, Unknown> {
        Graph::new(node, flags).ask(&*self.reader.code.probe.hooks, test)
    }

    /// The fewest fast-math flags with which a float node's predicates accept it.
    pub(super) fn needed_flags(&self, node: Node<'a>) -> Flags {
        let tests: Vec<_> = node.predicates().filter(|it| has_code(it.fragment())).collect();
        if tests.is_empty() || !node.walk().any(|it| it.ty(0).is_some_and(|ty| ty.is_float)) {
            return Flags::NONE;
        }
        let sets = FAST_MATH.map(|words| {
            words.iter().filter_map(|it| Flags::named(it)).fold(Flags::NONE, |all, it| all | it)
        });
        let is_enough =
            |&flags: &Flags| tests.iter().all(|&test| self.ask(node, flags, test) == Ok(true));
        sets.into_iter().find(is_enough).unwrap_or(Flags::NONE)
    }

    /// Adds what the C++ on `node` asks for. A stated meaning of a fragment may change `results`.
    pub(super) fn predicates(
        &mut self,
        node: Node<'a>,
        flags: Flags,
        operands: &[Value],
        results: &mut Vec<Value>,
    ) -> Evaluated<()> {
        for (number, test) in
            node.predicates().enumerate().filter(|(_, it)| has_code(it.fragment()))
        {
            let fragment = test.fragment();
            if let Some(meaning) =
                self.contract(fragment, operands.len()).filter(|_| results.len() == 1)
            {
                self.reader.has_other_reading.set(true);
                if self.reader.reading == Reading::Stated {
                    let given = [&results[..], operands].concat();
                    *results = self.by_contract(
                        meaning,
                        &given[..meaning.parameters.len()],
                        &[results[0].ty],
                    )?;
                    continue;
                }
            }
            // Most predicates ask about users or flags, and hold whatever the values are.
            let answer = (!node.walk().any(is_immediate)).then(|| self.ask(node, flags, test));
            if answer == Some(Ok(true)) {
                continue;
            }
            match (self.integers(node), answer) {
                (Some(values), _) => {
                    self.holds.push(self.reader.calls.inner(node, number, &values))
                }
                (None, answer) => {
                    let why = match answer {
                        Some(Err(unknown)) => cannot_run(&unknown),
                        _ => format!("no input was found that `{fragment}` accepts"),
                    };
                    self.unasked(fragment.name(), why, &[operands, results].concat())?;
                }
            }
        }
        Ok(())
    }

    /// What is stated of a fragment, or of one of its classes.
    fn contract(&self, fragment: Record<'a>, operands: usize) -> Option<&'w Meaning> {
        let names = [fragment].into_iter().chain(fragment.superclasses());
        let mut all = names.flat_map(|it| self.evaluator.meanings.of(it.name()));
        all.find(|meaning| [1, 1 + operands].contains(&meaning.parameters.len()))
    }

    /// Takes a stated meaning in place of some C++.
    pub(super) fn by_contract(
        &mut self,
        meaning: &Meaning,
        operands: &[Value],
        types: &[Type],
    ) -> Evaluated<Vec<Value>> {
        let (holds, values) = self.evaluator.stated(meaning, operands, types)?;
        self.holds.push(holds);
        self.reader.rest_on(format!("the stated meaning of `{}`", meaning.name));
        Ok(values)
    }

    /// The value of each node from `node` down, if all are scalar integers.
    fn integers(&self, node: Node<'a>) -> Option<Vec<(usize, Term)>> {
        let one = |part: Node<'a>| match self.values.get(&part.index()).map(Vec::as_slice) {
            // The children of a `ComplexPattern` only name its outputs.
            None => Some(None),
            Some([value, ..]) if is_scalar_integer(value.ty) && !part.properties().has_chain => {
                Some(Some((part.index(), value.bits())))
            }
            _ => None,
        };
        Some(node.walk().map(one).collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
    }

    /// Takes a predicate to hold in the pattern that is verified. A meaning with such a predicate
    /// serves only where that pattern has the same one, on the same values.
    pub(super) fn unasked(&self, name: &str, why: String, values: &[Value]) -> Evaluated<()> {
        let bits: Vec<_> =
            values.iter().flat_map(|value| &value.lanes).map(|lane| lane.bits).collect();
        let key = self.evaluator.terms.unknown(name, 1, &bits);
        if self.is_subject {
            self.reader.unasked.borrow_mut().insert(key);
            self.evaluator.note(Action::Unasked(why));
        } else if !self.reader.unasked.borrow().contains(&key) {
            return Err(why);
        }
        Ok(())
    }
}
