//! Applies nodes and instructions to values, and keeps the log of what they do.
//!
//! An instruction may have several meanings, each for some of its operands. All are evaluated, and
//! each result and each effect is put under the condition that its meaning is the first to apply:
//!
//! ```text
//! (FCVT $x, 1) = (ftrunc $x)
//! (FCVT $x, 2) = (ffloor $x)
//!
//! (FCVT x, m)  is  m == 1 ? ftrunc x : ffloor x,  and is uncovered when m != 1 && m != 2
//! ```

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use isel_dag::Type;
use isel_term::{Term, Terms};

use crate::Evaluated;
use crate::behaviour::{Action, Behaviour, Effect};
use crate::machine::Machine;
use crate::stated::Meanings;
use crate::value::{Form, Lane, Value, count, width};

/// How deeply meanings may use each other, and how many one side of a claim may use.
const MOST_DEPTH: u32 = 8;
const MOST_APPLICATIONS: u32 = 5000;

/// What a caller knows besides the stated meanings.
pub trait Fallback {
    /// Offers more meanings of `cases.name`, each through [`Evaluator::case`].
    fn offer(&self, evaluator: &Evaluator<'_>, cases: &mut Cases<'_>);

    /// Whether the `ImmLeaf` of this name accepts an immediate. `None` if that cannot be said.
    fn accepts(&self, leaf: &str, value: &Value) -> Option<Term>;
}

/// An input, under the name that a report gives it.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Such as `$rs1`.
    pub name: String,
    /// A variable in each lane.
    pub value: Value,
    /// The values to test, the plainest first, if not all will do.
    pub pool: Option<Rc<[i128]>>,
}

/// One use of an instruction, a register or a node, while its meanings are gone through.
pub struct Cases<'c> {
    /// What is used.
    pub name: &'c str,
    /// What it is given.
    pub operands: &'c [Value],
    /// The types of the results that are wanted.
    pub types: &'c [Type],
    /// Whether no case so far applies.
    open: Term,
    values: Option<Vec<Value>>,
    is_known: bool,
}

/// Works out what code does, as formulas in its inputs.
pub struct Evaluator<'e> {
    /// Where the formulas are kept.
    pub terms: &'e Terms,
    /// The target.
    pub machine: Machine,
    /// What `.meanings` files say.
    pub meanings: &'e Meanings,
    pub(crate) fallback: Option<&'e dyn Fallback>,
    pub(crate) log: RefCell<Behaviour>,
    variables: RefCell<Vec<Variable>>,
    depth: Cell<u32>,
    applications: Cell<u32>,
}

impl<'c> Cases<'c> {
    /// A use to which no case has been offered yet.
    pub fn new(t: &Terms, name: &'c str, operands: &'c [Value], types: &'c [Type]) -> Self {
        Self { name, operands, types, open: t.truth(true), values: None, is_known: false }
    }

    /// Whether a later case could still apply.
    pub fn is_open(&self, t: &Terms) -> bool {
        t.known(self.open) != Some(0)
    }

    /// Whether some case applies, and the results if any can.
    pub fn finish(self, t: &Terms) -> (Term, Option<Vec<Value>>) {
        (t.not(self.open), self.values)
    }
}

impl<'e> Evaluator<'e> {
    /// One that knows the generic nodes and `meanings`.
    pub fn new(terms: &'e Terms, machine: Machine, meanings: &'e Meanings) -> Self {
        let (log, variables, depth, applications) = Default::default();
        Self { terms, machine, meanings, fallback: None, log, variables, depth, applications }
    }

    /// Has `fallback` asked about whatever the stated meanings leave open.
    #[must_use]
    pub fn with_fallback(self, fallback: &'e dyn Fallback) -> Self {
        Self { fallback: Some(fallback), ..self }
    }

    /// Ends one side of a claim, and starts the next on the same inputs.
    pub fn finish(&self, values: Vec<Value>) -> Behaviour {
        self.applications.set(0);
        Behaviour { values, ..self.log.take() }
    }

    /// An input. The same name and type give the same input.
    pub fn input(&self, name: &str, ty: Type, form: Form, pool: Option<Rc<[i128]>>) -> Value {
        let t = self.terms;
        let lane = |index| Lane::new(t, t.variable(&format!("{name}[{index}]"), width(ty)));
        let value = Value::new(ty, (0..count(ty)).map(lane).collect()).in_form(form);
        let mut variables = self.variables.borrow_mut();
        if variables.iter().all(|known| known.value.lanes != value.lanes) {
            variables.push(Variable { name: name.to_owned(), value: value.clone(), pool });
        }
        value
    }

    /// Every input so far, in the order in which they were met.
    pub fn variables(&self) -> Vec<Variable> {
        self.variables.borrow().clone()
    }

    /// Logs something that always happens.
    pub fn note(&self, action: Action) {
        self.note_when(self.terms.truth(true), action);
    }

    /// Logs something that happens on some inputs.
    pub fn note_when(&self, when: Term, action: Action) {
        if self.terms.known(when) != Some(0) {
            self.log.borrow_mut().effects.push(Effect { when, action });
        }
    }

    /// How many entries the log has.
    pub fn effect_count(&self) -> usize {
        self.log.borrow().effects.len()
    }

    /// The registers that are set in the log from entry `start` on, and when each is.
    pub fn writes_since(&self, start: usize) -> Vec<(Term, String)> {
        let write = |effect: &Effect| match &effect.action {
            Action::Write { register, .. } => Some((effect.when, register.clone())),
            _ => None,
        };
        self.log.borrow().effects[start..].iter().filter_map(write).collect()
    }

    /// What `run` gives, and whether it has undefined behaviour, or stores what is undefined.
    pub fn watch<T>(&self, run: impl FnOnce() -> T) -> (T, Term) {
        let (t, start) = (self.terms, self.effect_count());
        let found = run();
        let is_undefined = |effect: &Effect| match &effect.action {
            Action::UndefinedBehaviour => effect.when,
            Action::Store { value, .. } | Action::Write { value, .. } => {
                t.and(effect.when, t.or(value.is_poison(t), value.has_undefined(t)))
            }
            _ => t.truth(false),
        };
        (found, t.any(self.log.borrow().effects[start..].iter().map(is_undefined)))
    }

    /// Adds a case. `run` gives when it applies and its results, or `None` if it never does.
    pub fn case(&self, cases: &mut Cases<'_>, run: impl FnOnce() -> Option<(Term, Vec<Value>)>) {
        let t = self.terms;
        cases.is_known = true;
        self.applications.set(self.applications.get() + 1);
        let is_spent =
            self.depth.get() >= MOST_DEPTH || self.applications.get() > MOST_APPLICATIONS;
        if is_spent || !cases.is_open(t) {
            return;
        }
        let start = self.effect_count();
        self.depth.set(self.depth.get() + 1);
        let found = run();
        self.depth.set(self.depth.get() - 1);
        let effects = self.log.borrow_mut().effects.split_off(start);
        let inner = Behaviour { values: vec![], effects };
        let Some((applies, values)) = found else { return };

        let is_uncovered = |action: &Action| matches!(action, Action::Uncovered { .. });
        let taken = t.and(cases.open, t.and_not(applies, inner.does(t, is_uncovered)));
        if t.known(taken) == Some(0) {
            return;
        }
        for effect in inner.effects.into_iter().filter(|it| !is_uncovered(&it.action)) {
            self.note_when(t.and(taken, effect.when), effect.action);
        }
        cases.open = t.and_not(cases.open, taken);
        cases.values = Some(match cases.values.take() {
            None => values,
            Some(earlier) => (values.iter().zip(&earlier))
                .map(|(new, old)| Value::select(t, taken, &new.resize(t, old.ty), old))
                .collect(),
        });
    }

    /// What `name` gives by its meanings. `None` if it has none.
    pub fn apply(
        &self,
        name: &str,
        operands: &[Value],
        types: &[Type],
    ) -> Evaluated<Option<Vec<Value>>> {
        let t = self.terms;
        let mut cases = Cases::new(t, name, operands, types);
        self.offer_stated(&mut cases)?;
        if let Some(fallback) = self.fallback.filter(|_| cases.is_open(t)) {
            fallback.offer(self, &mut cases);
        }
        if !cases.is_known {
            return Ok(None);
        }
        self.note_when(cases.open, Action::Uncovered { name: name.into(), is_known: true });
        let nothing = || types.iter().map(|&ty| Value::undefined(t, ty)).collect();
        let values = cases.values.unwrap_or_else(nothing);
        Ok(Some(values.into_iter().map(|value| value.in_form(Form::Register)).collect()))
    }

    /// The results of an instruction. A result that its meaning does not give is left undefined.
    pub fn instruction(
        &self,
        name: &str,
        operands: &[Value],
        types: &[Type],
    ) -> Evaluated<Vec<Value>> {
        if let Some(value) = self.standard(name, operands, types)? {
            return Ok(vec![value]);
        }
        let values = self.apply(name, operands, types)?;
        if values.is_none() {
            self.note(Action::Uncovered { name: name.into(), is_known: false });
        }
        Ok(values.unwrap_or_default())
    }

    /// The results of a node with no meaning: the same whenever its operands are the same. With no
    /// result, it is an event. `label` is what a report calls it.
    pub fn opaque(
        &self,
        name: &str,
        label: &str,
        operands: &[Value],
        types: &[Type],
    ) -> Vec<Value> {
        let t = self.terms;
        self.note(Action::Doubt(format!("nothing says what `{label}` computes")));
        // The same node is another operation on other types, and nothing is lost on the same ones.
        let shape = operands.iter().filter(|it| it.form != Form::Immediate).map(|it| it.ty);
        let name = format!("{name} {:?} {types:?}", shape.collect::<Vec<_>>());
        let widen = |value: &Value| match value.form == Form::Immediate && value.size() < 64 {
            true => value.resize(t, Type::I64).lanes,
            false => value.lanes.clone(),
        };
        let lanes: Vec<Lane> = operands.iter().flat_map(widen).collect();
        let bits: Vec<Term> = lanes.iter().map(|lane| lane.bits).collect();
        if types.is_empty() {
            self.note(Action::Event { name: name.clone(), operands: bits.clone() });
        }
        let digest = self.whole(&lanes, t.unknown(&name, 128, &bits));
        let result = |(result, &ty): (usize, &Type)| {
            let lane = |index| Lane {
                bits: t.unknown(&format!("{result}[{index}]"), width(ty), &[digest.bits]),
                undefined: t.zext(digest.undefined, width(ty)),
                poison: digest.poison,
            };
            Value::new(ty, (0..count(ty)).map(lane).collect())
        };
        types.iter().enumerate().map(result).collect()
    }

    /// The result of an operation in which any bit of the operands may bear on any other.
    pub(crate) fn whole(&self, operands: &[Lane], bits: Term) -> Lane {
        let t = self.terms;
        let is_open = t.any(operands.iter().map(|lane| t.is_nonzero(lane.undefined)));
        self.note_when(is_open, Action::Loose);
        let poison = t.any(operands.iter().map(|lane| lane.poison));
        Lane { bits, undefined: t.sext(is_open, bits.width), poison }
    }

    /// What a physical register holds now, and whether anything says what it held at first.
    pub fn read(&self, register: &str, ty: Type) -> Evaluated<(Value, bool)> {
        let stated = self.apply(register, &[], &[ty])?.and_then(|values| values.into_iter().next());
        let is_stated = stated.is_some();
        let first = stated.unwrap_or_else(|| self.input(register, ty, Form::Register, None));
        let first = first.resize(self.terms, ty);
        Ok((self.log.borrow().register(self.terms, register, first), is_stated))
    }

    /// What the code so far has put in a register, if it has written it.
    pub fn written(&self, register: &str, ty: Type) -> Option<Value> {
        let (t, log) = (self.terms, self.log.borrow());
        let writes = |action: &Action| matches!(action, Action::Write { register: to, .. } if to == register);
        (t.known(log.does(t, writes)) != Some(0))
            .then(|| log.register(t, register, Value::undefined(t, ty)))
    }
}
