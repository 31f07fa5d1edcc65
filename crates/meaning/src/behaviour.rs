//! What some code does besides giving values, as a log in which each entry has its condition.
//!
//! Memory starts as an unknown function from addresses to bytes. What it holds later is found by
//! reading the log: the last store that reaches an address decides.

use isel_dag::Type;
use isel_source::Span;
use isel_term::{Term, Terms};

use crate::value::{Lane, Value};

/// The variable that every byte of the first memory is masked with. Tests draw it too, and so meet
/// memory full of zeros or of booleans, which random bytes would never be.
pub(crate) const MEMORY_MASK: &str = "the mask of memory";

/// Who says what an instruction computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// A `.meanings` file.
    Stated,
    /// The pattern in the instruction's own record.
    OwnPattern,
    /// Another pattern that happens to select it, and may be as wrong as the one in question.
    Sibling,
}

/// One entry of the log.
#[derive(Clone, Debug)]
pub struct Effect {
    /// One bit.
    pub when: Term,
    /// What happens then.
    pub action: Action,
}

/// Something that the code does, or something to know about how its values were worked out.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Action {
    /// It reads so many bytes.
    Load { address: Term, bytes: u32 },
    /// It writes `value`, which is `bytes` in the order of their addresses.
    Store { address: Term, value: Value, bytes: Vec<Lane> },
    /// It leaves for this address.
    Branch(Term),
    /// It sets a register.
    Write { register: String, value: Value },
    /// It hands a value to the code around it, as a `CopyToReg` does.
    Output { register: String, value: Value },
    /// It does what a node with no meaning does, such as a call.
    Event { name: String, operands: Vec<Term> },
    /// It breaks a promise, as in an `AssertZext`, or uses an undefined address or condition.
    UndefinedBehaviour,
    /// What `name` computes was taken from this place.
    Meaning { name: String, span: Span, origin: Origin },
    /// Nothing says what `name` computes from its operands. `is_known` if it has some meaning.
    Uncovered { name: String, is_known: bool },
    /// An instruction is given a constant that `range`, written at `span`, refuses.
    OutOfRange { instruction: String, value: Value, range: String, span: Span },
    /// An instruction sets a register that is not among its `Defs`.
    Clobber { instruction: String, register: String },
    /// More bits are marked undefined than may really be.
    Loose,
    /// A guess was made, so that a difference proves nothing. This says which.
    Doubt(String),
    /// A predicate could not be asked, and was taken to hold. This says why.
    Unasked(String),
}

/// All that one side of a claim does.
#[derive(Clone, Debug, Default)]
pub struct Behaviour {
    /// Its results.
    pub values: Vec<Value>,
    /// In the order in which they happen.
    pub effects: Vec<Effect>,
}

impl Behaviour {
    /// Whether an action that `wanted` picks happens.
    pub fn does(&self, t: &Terms, wanted: impl Fn(&Action) -> bool) -> Term {
        t.any(self.effects.iter().filter(|it| wanted(&it.action)).map(|it| it.when))
    }

    /// What memory holds at the end, `offset` bytes past `base`.
    pub(crate) fn byte(&self, t: &Terms, base: Term, offset: u32) -> Lane {
        let at = t.add(base, t.like(base, offset.into()));
        let first = t.and(t.unknown("memory", 8, &[at]), t.variable(MEMORY_MASK, 8));
        let mut byte = Lane::new(t, first);
        for Effect { when, action } in &self.effects {
            let Action::Store { address, bytes, .. } = action else { continue };
            let distance =
                if *address == base { t.like(base, offset.into()) } else { t.sub(at, *address) };
            for (index, &stored) in bytes.iter().enumerate() {
                byte = Lane::select(t, t.and(*when, t.is(distance, index as i128)), stored, byte);
            }
        }
        byte
    }

    /// What a register holds at the end, if it held `first`.
    pub(crate) fn register(&self, t: &Terms, name: &str, first: Value) -> Value {
        self.effects.iter().fold(first, |held, effect| match &effect.action {
            Action::Write { register, value } if register == name => {
                Value::select(t, effect.when, &value.resize(t, held.ty), &held)
            }
            _ => held,
        })
    }

    /// Whether it branches, and where to. The first branch that is taken decides.
    pub(crate) fn exit(&self, t: &Terms, pointer: Type) -> (Term, Term) {
        let nowhere = (t.truth(false), Value::constant(t, pointer, 0).bits());
        self.effects.iter().rev().fold(nowhere, |(taken, target), effect| match effect.action {
            Action::Branch(to) => (t.or(effect.when, taken), t.select(effect.when, to, target)),
            _ => (taken, target),
        })
    }

    /// A number that stands for its events, their operands and their order.
    pub(crate) fn events(&self, t: &Terms) -> Term {
        self.effects.iter().fold(t.constant(64, 0), |before, effect| match &effect.action {
            Action::Event { name, operands } => {
                let after = t.unknown(name, 64, &[&[before], &operands[..]].concat());
                t.select(effect.when, after, before)
            }
            _ => before,
        })
    }
}
