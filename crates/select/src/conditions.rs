//! Whether the subtarget may use a pattern: its `Predicates`, and its `HwMode`.

use std::cell::RefCell;

use isel_hooks::{Answer, Evidence, Hooks};
use isel_matcher::{Action, Step};
use isel_patterns::Pattern;
use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use crate::{Attempt, Failure, Reason};

/// The subtarget's answers. They do not depend on the node, so each is asked for once.
pub struct Conditions<'a> {
    hooks: &'a dyn Hooks,
    known: RefCell<FxHashMap<Record<'a>, Answer>>,
}

impl<'a> Conditions<'a> {
    /// Nothing is asked of `hooks` until it is needed.
    pub fn new(hooks: &'a dyn Hooks) -> Self {
        Self { hooks, known: RefCell::default() }
    }

    /// Whether the subtarget may meet all that `pattern` requires.
    pub fn allow(&self, pattern: Pattern<'a>) -> bool {
        required(pattern).all(|(_, record, wanted)| self.ask(record).as_bool() != Some(!wanted))
    }

    /// Adds to `attempt` each requirement that is not met, or not known to be.
    pub fn check(&self, attempt: &mut Attempt<'a>) {
        let (part, value) = (attempt.pattern.source(), attempt.root.into());
        for (step, record, wanted) in required(attempt.pattern) {
            let answer = match self.ask(record) {
                Answer::Yes(()) if !wanted => Answer::No(Evidence::default()),
                Answer::No(_) if !wanted => Answer::Yes(()),
                answer => answer,
            };
            attempt.note(answer, |evidence| {
                let reason = match wanted {
                    true => Reason::Condition(record, evidence),
                    false => Reason::OtherMode(record),
                };
                Failure { part, value, user: None, step: Some(step), reason }
            });
        }
    }

    fn ask(&self, condition: Record<'a>) -> Answer {
        let mut known = self.known.borrow_mut();
        known.entry(condition).or_insert_with(|| self.hooks.condition(condition)).clone()
    }
}

/// Each `Predicate` and `HwMode` that the pattern depends on, and whether it must hold or not hold.
fn required<'a>(pattern: Pattern<'a>) -> impl Iterator<Item = (Step<'a>, Record<'a>, bool)> {
    isel_matcher::conditions(pattern).map(|step| match step.action {
        Action::CheckPatternPredicate { condition, holds } => (step, condition, holds),
        _ => unreachable!("a condition is about the subtarget"),
    })
}
