//! What is shared while one pattern is turned into formulas, and how another pattern is read as the
//! meaning of its instruction.
//!
//! A meaning is a pattern read from right to left. With
//!
//! ```text
//! def : Pat<(add GPR:$a, by2:$k), (ADDH GPR:$a, (halve $k))>;
//! ```
//!
//! `(ADDH x, 3)` is `x + k` for a `k` that `by2` accepts and that `halve` turns into 3.

use std::cell::{Cell, RefCell};

use isel_meaning::{Action, Cases, Evaluated, Evaluator, Fallback, Form, Origin, Value};
use isel_patterns::{Kind, Node, Pattern};
use isel_term::{Term, Terms};
use rustc_hash::FxHashSet;

use super::calls::Calls;
use super::code::Code;
use super::complex::Choice;
use super::library::{Library, is_own, passed_name};
use super::source::Source;
use crate::probe::{guards, is_immediate};
use crate::warn::place;

/// What a `ComplexPattern`, or a predicate with a stated meaning, is taken to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    /// What its C++ does on the inputs that are tried.
    Code,
    /// What a `.meanings` file says, on all inputs.
    Stated,
}

pub(super) struct Reader<'r, 'a> {
    /// The pattern that is verified.
    pub subject: Pattern<'a>,
    pub reading: Reading,
    /// Which of the accesses that its predicates accept the subject is taken to make.
    pub access: usize,
    pub library: &'r Library<'a>,
    pub code: &'r Code<'a>,
    pub calls: Calls<'r, 'a>,
    /// Whether anything was met on which the two readings differ.
    pub has_other_reading: Cell<bool>,
    /// Whether the result may read bytes beside those that the source does.
    pub may_read_more: Cell<bool>,
    /// A node with no meaning, whose immediates are whatever the code that makes it chose.
    pub chooser: Cell<Option<&'a str>>,
    /// Something about the subject that the formulas leave out, so that they prove nothing.
    pub omitted: Cell<Option<&'static str>>,
    /// What a proof would rest on.
    pub given: RefCell<Vec<String>>,
    /// The subject's predicates that could not be asked.
    pub unasked: RefCell<FxHashSet<Term>>,
    /// What each of the subject's `ComplexPattern`s may have matched.
    pub shapes: RefCell<Vec<Choice>>,
}

impl<'r, 'a> Reader<'r, 'a> {
    pub fn new(
        subject: Pattern<'a>,
        reading: Reading,
        access: usize,
        library: &'r Library<'a>,
        code: &'r Code<'a>,
        terms: &'r Terms,
    ) -> Self {
        let (has_other_reading, may_read_more, omitted, given, unasked, shapes) =
            Default::default();
        let calls = Calls::new(terms, code);
        Self {
            subject,
            reading,
            access,
            library,
            code,
            calls,
            has_other_reading,
            may_read_more,
            chooser: Cell::new(None),
            omitted,
            given,
            unasked,
            shapes,
        }
    }

    pub fn rest_on(&self, what: String) {
        if !self.given.borrow().contains(&what) {
            self.given.borrow_mut().push(what);
        }
    }

    /// When `pattern` says what its instruction makes of the operands of `cases`, and what it says.
    fn meaning(
        &self,
        evaluator: &Evaluator<'_>,
        pattern: Pattern<'a>,
        cases: (&[Value], &[isel_dag::Type]),
    ) -> Evaluated<(Term, Vec<Value>)> {
        let (t, (operands, types)) = (evaluator.terms, cases);
        let mut source = Source::new(self, evaluator, pattern, false);
        let index_of =
            |place| (0..pattern.source().results()).find(|&it| source.place_of(it) == place);
        let indices: Vec<_> = (0..types.len())
            .map(index_of)
            .collect::<Option<_>>()
            .ok_or("it has too few results")?;
        for (&index, ty) in indices.iter().zip(types) {
            if source.type_of(pattern.source(), index)?.bits() != ty.bits() {
                return Err("its result has another size".into());
            }
        }
        source.bind(operands)?;
        // The machine does something where the source is undefined. The pattern does not say what.
        let (results, is_undefined) = evaluator.watch(|| source.run());
        let results = results?;
        source.holds.push(t.not(is_undefined));

        // The second alternative of an instruction's pattern is no better than a `Pat`.
        let is_independent = is_own(pattern) && pattern.record() != self.subject.record();
        let origin = if is_independent { Origin::OwnPattern } else { Origin::Sibling };
        let name = pattern.result().record().map_or(String::new(), |it| it.name().into());
        evaluator.note(Action::Meaning { name, span: place(pattern, pattern.source()), origin });
        let mut values = Vec::new();
        for (&index, &ty) in indices.iter().zip(types) {
            let value = results.get(index).ok_or("it has too few results")?;
            source.holds.push(t.not(value.is_poison(t)));
            // An `anyext` or an `extload` only says less than the instruction does. But an author
            // who leaves the whole result of an instruction undefined means it.
            let is_meant = value.lanes.iter().map(|lane| t.is(lane.undefined, -1));
            let is_meant = t.and(t.truth(is_independent), t.all(is_meant));
            evaluator.note_when(t.and_not(value.has_undefined(t), is_meant), Action::Loose);
            values.push(evaluator.copy(value, ty));
        }
        Ok((t.all(source.holds), values))
    }
}

impl Fallback for Reader<'_, '_> {
    fn offer(&self, evaluator: &Evaluator<'_>, cases: &mut Cases<'_>) {
        let given = (cases.operands, cases.types);
        for pattern in self.library.before(cases.name, self.subject) {
            if !cases.is_open(evaluator.terms) {
                break;
            }
            evaluator.case(cases, || self.meaning(evaluator, pattern, given).ok());
        }
    }

    fn accepts(&self, leaf: &str, value: &Value) -> Option<Term> {
        let leaf = self.subject.backend().records().def(leaf)?;
        (!value.ty.is_vector()).then(|| self.calls.accepts(&[leaf], value))
    }
}

impl<'a> Source<'_, '_, 'a> {
    /// Gives the names of the result the values for which it has these operands.
    fn bind(&mut self, mut operands: &[Value]) -> Evaluated<()> {
        let (t, result) = (self.evaluator.terms, self.pattern.result());
        let parts = match result.kind() {
            Kind::Instruction(_) => {
                result.arguments().into_iter().flat_map(|it| it.nodes).collect()
            }
            _ => vec![],
        };
        let mut rest = Vec::new();
        for part in parts {
            let named = passed_name(part)
                .and_then(|name| self.pattern.source().walk().find(|it| it.name() == Some(name)));
            let count = match named.map(Node::kind) {
                Some(Kind::Complex(complex)) => complex.operands,
                _ => 1,
            };
            let given = operands.split_off(..count).ok_or("it has other operands")?;
            match (part.name(), named) {
                (Some(name), _) if !self.operands.contains_key(name) => {
                    drop(self.operands.insert(name, given.to_vec()))
                }
                _ => rest.push((part, named, given)),
            }
        }
        for (part, named, given) in rest {
            if let (Kind::Transform(xform), Some(leaf), [made]) = (part.kind(), named, given)
                && let Some(name) = leaf.name().filter(|name| !self.operands.contains_key(name))
            {
                let ty = self.type_of(leaf, 0)?;
                let value = match made.form {
                    Form::Symbol => made.clone(),
                    Form::Immediate if is_immediate(leaf) => {
                        self.reader.calls.invert(xform, guards(leaf), ty, made)
                    }
                    _ => return Err("a transform cannot be undone".into()),
                };
                self.operands.insert(name, vec![value]);
            }
            // Whatever else the result passes must be what the instruction was given.
            for (own, given) in self.machine_operands(part)?.iter().zip(given) {
                // What it says of a register that has no meaning holds for no other.
                if let Kind::Register(register) = part.kind()
                    && !self.evaluator.read(register.name(), own.ty)?.1
                    && own.lanes != given.lanes
                {
                    return Err("it has other operands".into());
                }
                let is_any = t.known(own.has_undefined(t)) == Some(1);
                let lanes = own.resize(t, given.ty).lanes;
                let same = lanes
                    .iter()
                    .zip(&given.lanes)
                    .map(|(a, b)| t.and(t.eq(a.bits, b.bits), t.is(b.undefined, 0)));
                self.holds.extend((!is_any).then(|| t.all(same)));
            }
        }
        let is_possible = operands.is_empty() && t.known(t.all(self.holds.clone())) != Some(0);
        if is_possible { Ok(()) } else { Err("it has other operands".into()) }
    }
}
