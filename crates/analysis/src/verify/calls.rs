//! The backend's C++, as calls in a formula. A test runs the C++ itself. A solver is given a
//! formula for it, where there is one and it agrees with the C++ on every sample.

use std::cell::RefCell;

use isel_dag::{Dag, Float, Isd, NewNode, Payload, Type, low_bits, sign_extend};
use isel_hooks::Unknown;
use isel_meaning::{Form, Lane, Value, samples};
use isel_patterns::Node;
use isel_tablegen::Record;
use isel_term::{Input, Run, Term, Terms};

use super::code::Code;
use super::graph::Graph;
use crate::probe::{decided, use_whole};

#[derive(Clone, PartialEq)]
enum Call<'a> {
    /// A predicate on a constant of this type.
    Accepts(Record<'a>, Type),
    /// A transform of one.
    Transform(Record<'a>, Type),
    /// A constant that the guards accept and the transform turns into the operand, and both widths.
    Invert(Record<'a>, Vec<Record<'a>>, [u32; 2]),
    /// One of the predicates on a node. The operands are the values of these nodes of its tree.
    Inner(Node<'a>, usize, Vec<usize>),
}

pub(super) struct Calls<'c, 'a> {
    terms: &'c Terms,
    code: &'c Code<'a>,
    all: RefCell<Vec<Call<'a>>>,
    /// Each use of a predicate or a transform on an integer.
    uses: RefCell<Vec<(Term, Record<'a>)>>,
    /// Why the last call that gave no answer gave none.
    pub failure: RefCell<Option<Unknown>>,
}

impl<'c, 'a> Calls<'c, 'a> {
    pub fn new(terms: &'c Terms, code: &'c Code<'a>) -> Self {
        let (all, uses, failure) = Default::default();
        Self { terms, code, all, uses, failure }
    }

    fn make(&self, call: Call<'a>, width: u32, operands: &[Term]) -> Term {
        let known = self.all.borrow().iter().position(|known| *known == call);
        let number = known.unwrap_or(self.all.borrow().len()) as u32;
        self.all.borrow_mut().extend(known.is_none().then(|| call.clone()));
        let constants: Option<Vec<_>> = operands.iter().map(|&it| self.terms.known(it)).collect();
        if let Some(answer) = constants.and_then(|constants| self.answer(number, &constants)) {
            return self.terms.constant(width, answer);
        }
        let term = self.terms.call(number, width, operands);
        if let Call::Accepts(record, ty) | Call::Transform(record, ty) = call {
            self.uses.borrow_mut().extend(ty.is_integer().then_some((term, record)));
        }
        term
    }

    /// Whether each of `fragments` accepts an immediate.
    pub fn accepts(&self, fragments: &[Record<'a>], value: &Value) -> Term {
        let one = |&it: &Record<'a>| self.make(Call::Accepts(it, value.ty), 1, &[value.bits()]);
        // In turn, since a later one may count on an earlier.
        fragments
            .iter()
            .map(one)
            .fold(self.terms.truth(true), |all, next| self.terms.and(all, next))
    }

    /// What a transform makes of an immediate, as an integer of type `ty`.
    pub fn transform(&self, xform: Record<'a>, value: &Value, ty: Type) -> Value {
        let bits = self.make(Call::Transform(xform, value.ty), bits_of(ty), &[value.bits()]);
        Value::splat(ty, Lane::new(self.terms, bits)).in_form(Form::Immediate)
    }

    /// A guess at the immediate of type `ty` that `xform` turned into `made`.
    pub fn invert(
        &self,
        xform: Record<'a>,
        guards: Vec<Record<'a>>,
        ty: Type,
        made: &Value,
    ) -> Value {
        let t = self.terms;
        let is_its_own = |number| self.all.borrow()[number as usize] == Call::Transform(xform, ty);
        let bits = match t.op(made.bits()) {
            isel_term::Op::Call(number) if is_its_own(number) => t.operands(made.bits())[0],
            _ => {
                let widths = [bits_of(ty), made.bits().width];
                self.make(Call::Invert(xform, guards, widths), widths[0], &[made.bits()])
            }
        };
        Value::splat(ty, Lane::new(t, bits)).in_form(Form::Immediate)
    }

    /// Whether predicate number `test` of a node holds, given the values of nodes by their indices.
    pub fn inner(&self, node: Node<'a>, test: usize, values: &[(usize, Term)]) -> Term {
        let (indices, operands): (Vec<_>, Vec<_>) = values.iter().copied().unzip();
        self.make(Call::Inner(node, test, indices), 1, &operands)
    }

    /// Runs call `number`.
    pub fn answer(&self, number: u32, operands: &[u128]) -> Option<u128> {
        let answer = match &self.all.borrow()[number as usize] {
            &Call::Accepts(fragment, ty) => {
                self.run_predicate(fragment, ty, operands[0]).map(u128::from)
            }
            &Call::Transform(xform, ty) => {
                self.run_transform(xform, ty, operands[0]).map(|it| it as u128)
            }
            Call::Invert(xform, guards, widths) => {
                let mut known = self.code.inverses.borrow_mut();
                let entry = known.entry((*xform, guards.clone(), *widths, operands[0]));
                let found =
                    *entry.or_insert_with(|| self.search(*xform, guards, *widths, operands[0]));
                Ok(found.unwrap_or(0) as u128)
            }
            Call::Inner(node, test, indices) => {
                let values: Vec<_> =
                    indices.iter().copied().zip(operands.iter().copied()).collect();
                let test = node.predicates().nth(*test).expect("it was counted among them");
                Graph::with_values(*node, &values)
                    .ask(&*self.code.probe.hooks, test)
                    .map(u128::from)
            }
        };
        answer.map_err(|unknown| *self.failure.borrow_mut() = Some(unknown)).ok()
    }

    fn run_predicate(&self, fragment: Record<'a>, ty: Type, bits: u128) -> Result<bool, Unknown> {
        let probe = &self.code.probe;
        if ty.is_integer() {
            return probe.accepts(&[fragment], (bits_of(ty), sign_extend(bits, bits_of(ty))));
        }
        let (dag, value) = float_dag(ty, bits);
        Ok(decided(probe.hooks.predicate(fragment, &dag, value, &[]))?.is_some())
    }

    fn run_transform(&self, xform: Record<'a>, ty: Type, bits: u128) -> Result<i128, Unknown> {
        let probe = &self.code.probe;
        if ty.is_integer() {
            return Ok(probe.transform(xform, (bits_of(ty), sign_extend(bits, bits_of(ty))))?.1);
        }
        let (mut dag, value) = float_dag(ty, bits);
        let made = probe.hooks.transform(xform, &mut dag, value)?;
        let why = "it gives something other than an integer";
        dag[made.node].integer().ok_or_else(|| Unknown::new(xform.name(), why, xform.span()))
    }

    /// C++ cannot be run backwards, so this tries the values that such code usually starts from.
    fn search(
        &self,
        xform: Record<'a>,
        guards: &[Record<'a>],
        [width, to]: [u32; 2],
        made: u128,
    ) -> Option<i128> {
        let (probe, value) = (&self.code.probe, sign_extend(made, to));
        let bit = u32::try_from(value).ok().and_then(|bit| 1i128.checked_shl(bit)).unwrap_or(0);
        let near =
            [value, !value, value.wrapping_neg(), value.wrapping_sub(1), value.wrapping_add(1)];
        let masks = [bit, !bit, bit.wrapping_sub(1), i128::from(width).wrapping_sub(value)];
        let shifted = (1..width).filter(|step| *step < 4 || step % 4 == 0).flat_map(|step| {
            let ones = low_bits(step) as i128;
            [value << step, value << step | ones, samples::wrap(value, step), value | !ones]
        });
        near.into_iter().chain(masks).chain(shifted).map(|it| samples::wrap(it, width)).find(
            |&guess| {
                let gives = |(_, it): (u32, i128)| it as u128 & low_bits(to) == made;
                probe.accepts(guards, (width, guess)) == Ok(true)
                    && probe.transform(xform, (width, guess)).is_ok_and(gives)
            },
        )
    }

    /// Gives each predicate and transform on an integer its formula, for a solver.
    pub fn explain(&self) {
        let (t, hooks) = (self.terms, &self.code.probe.hooks);
        for &(call, record) in self.uses.borrow().iter() {
            let operand = t.operands(call)[0];
            let mut known = self.code.has_formula.borrow_mut();
            let entry = known.entry((record, operand.width));
            if *entry.or_insert_with(|| self.formula_is_right(record, operand.width))
                && let Ok(formula) = hooks.formula(record, t, operand)
            {
                t.set_formula(call, t.sext(formula, call.width));
            }
        }
    }

    fn formula_is_right(&self, record: Record<'a>, width: u32) -> bool {
        let (t, probe) = (Terms::default(), &self.code.probe);
        let operand = t.variable("constant", width);
        let Ok(formula) = probe.hooks.formula(record, &t, operand) else { return false };
        samples::common(width).into_iter().all(|value| {
            let mut input = Input::default();
            input.set(operand, value as u128);
            let found = Run::new(&t, &input, &|_, _| 0).value(formula);
            let wanted = match record.is_a("SDNodeXForm") {
                true => probe.transform(record, (width, value)).map(|made| made.1 as u128),
                false => probe.accepts(&[record], (width, value)).map(u128::from),
            };
            // Where the C++ is undefined, so is the formula.
            wanted.map_or(true, |wanted| wanted & low_bits(formula.width) == found)
                || has_unknown(&t, formula, &input)
        })
    }

    /// The C++ that call `number` runs.
    pub fn name(&self, number: u32) -> &'a str {
        match &self.all.borrow()[number as usize] {
            Call::Accepts(record, _) | Call::Transform(record, _) | Call::Invert(record, ..) => {
                record.name()
            }
            Call::Inner(node, test, _) => {
                node.predicates().nth(*test).map_or("", |it| it.fragment().name())
            }
        }
    }
}

/// Whether a formula's value on an input rests on an unknown function.
fn has_unknown(t: &Terms, formula: Term, input: &Input) -> bool {
    let on = |seed| {
        let mut input = input.clone();
        input.seed = seed;
        Run::new(t, &input, &|_, _| 0).value(formula)
    };
    (1..16).any(|seed| on(seed) != on(0))
}

fn bits_of(ty: Type) -> u32 {
    ty.bits().expect("an immediate is a number")
}

fn float_dag(ty: Type, bits: u128) -> (Dag, isel_dag::Value) {
    let mut dag = Dag::new("");
    let constant = NewNode::leaf(Isd::ConstantFP, ty, Payload::Float(Float::from_bits(ty, bits)));
    let value = dag.add(constant).into();
    use_whole(&mut dag, value);
    (dag, value)
}
