//! Tries one pattern on one node.
//!
//! A match is a conjunction, so the order of its checks cannot change the answer. The cheap ones
//! come first, and C++ is run only on nodes that have the shape that it expects.

use isel_cxx::{Answer, Site, Unknown};
use isel_dag::{Dag, NodeId, Value};
use isel_patterns::{Kind, Node, Pattern};
use isel_source::Span;

use crate::types::Types;
use crate::{Attempt, Effort, Failure, Reason, Selector, guards};

// ANCHOR: place
/// A node of the pattern, laid on a value of the DAG.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub part: Node<'a>,
    pub value: Value,
    /// The place of its parent, as an index into [`Match::places`].
    pub parent: Option<usize>,
    /// Whether it and all below it have the right shape.
    pub fits: bool,
    /// Whether its name was met before, so that being the same value is all that is asked of it.
    pub is_repeat: bool,
}
// ANCHOR_END: place

/// An attempt in progress, with all that is needed to emit the result.
pub(crate) struct Match<'m, 'a> {
    pub selector: &'m Selector<'a>,
    pub types: &'m Types<'m>,
    pub dag: &'m mut Dag,
    pub effort: Effort,
    pub attempt: Attempt<'a>,
    /// Parents come before their children.
    pub places: Vec<Place<'a>>,
    /// What each `ComplexPattern` gave back, by its place. One that is unknown has no entry.
    pub outputs: Vec<(usize, Vec<Value>)>,
    /// The chains that the new instructions must follow.
    pub input_chains: Vec<Value>,
}

impl<'m, 'a> Match<'m, 'a> {
    pub fn new(
        selector: &'m Selector<'a>,
        types: &'m Types<'m>,
        dag: &'m mut Dag,
        attempt: Attempt<'a>,
        effort: Effort,
    ) -> Self {
        let (places, outputs, input_chains) = Default::default();
        Self { selector, types, dag, effort, attempt, places, outputs, input_chains }
    }

    // ANCHOR: stages
    pub fn run(&mut self) {
        let stages = [
            Self::check_shape,
            Self::check_types,
            Self::check_predicates,
            Self::check_folds,
            Self::check_conditions,
            Self::check_complex_patterns,
            Self::merge_chains,
        ];
        for stage in stages {
            stage(self);
            if self.is_over() {
                return;
            }
        }
    }
    // ANCHOR_END: stages

    pub fn pattern(&self) -> Pattern<'a> {
        self.attempt.pattern
    }

    pub fn is_over(&self) -> bool {
        self.effort == Effort::Quick && !self.attempt.failures.is_empty()
    }

    pub fn user(&self, at: usize) -> Option<NodeId> {
        self.places[at].parent.map(|parent| self.places[parent].value.node)
    }

    pub fn fail(&mut self, at: usize, reason: Reason<'a>) {
        let Place { part, value, .. } = self.places[at];
        self.attempt.failures.push(Failure { part, value, user: self.user(at), reason });
    }

    /// Notes the answer to a check that was made at a place.
    pub fn note<T>(
        &mut self,
        at: usize,
        answer: Answer<T>,
        reason: impl FnOnce(isel_cxx::Evidence) -> Reason<'a>,
    ) -> Option<T> {
        let (Place { part, value, .. }, user) = (self.places[at], self.user(at));
        self.attempt.note(answer, |seen| Failure { part, value, user, reason: reason(seen) })
    }

    /// Notes that the dump does not show enough of `node` to make a check.
    pub fn not_shown(&mut self, what: &str, node: NodeId) {
        let name = match self.dag[node].opcode.intrinsic().filter(|_| self.dag.is_name_only()) {
            Some(intrinsic) => format!("the {what} of {intrinsic}"),
            None => format!("the {what} of {}", self.dag.operand_text(node.into())),
        };
        self.attempt.unknowns.push(Unknown::new(name, "the dump does not show that", Span::NONE));
    }

    /// The places whose own checks are worth making.
    pub fn fitting_places(&self) -> Vec<usize> {
        let is_fitting = |&at: &usize| self.places[at].fits && !self.places[at].is_repeat;
        (0..self.places.len()).filter(is_fitting).collect()
    }

    /// LLVM tests only the types that do not follow from the others. That is sound for a DAG that
    /// its legalizer made, but one typed by hand may hold a type that no register does.
    fn check_types(&mut self) {
        if self.dag.is_name_only() {
            return;
        }
        for at in 0..self.places.len() {
            let Place { part, value, is_repeat, .. } = self.places[at];
            let is_wrong_node = |failure: &Failure<'_>| {
                failure.part == part && matches!(failure.reason, Reason::Opcode)
            };
            if is_repeat || self.attempt.failures.iter().any(is_wrong_node) {
                continue;
            }
            for result in 0..part.results() {
                // The first result stands for whichever one the parent uses.
                let number = if result == 0 { value.result as usize } else { result };
                let node = &self.dag[value.node];
                let (Some(ty), Some(&seen)) = (part.ty(result), node.types.get(number)) else {
                    continue;
                };
                let wanted = self.types.resolve(ty, seen);
                if wanted == seen || node.is_unshown() {
                    continue;
                }
                let is_stray =
                    !node.is_inline() && seen.bits().is_some() && !self.types.is_legal(seen);
                if is_stray
                    || self.selector.type_checks(self.pattern()).on(part).any(|n| n == result)
                {
                    self.fail(at, Reason::Type { result: number, wanted });
                    if self.is_over() {
                        return;
                    }
                }
            }
        }
    }

    // ANCHOR: predicates
    /// Children go first, since a fragment's C++ may rely on the fragments inside it.
    fn check_predicates(&mut self) {
        let mut places = self.fitting_places();
        places.sort_by_key(|&at| {
            let part = self.places[at].part;
            (part.index() + part.walk().len(), std::cmp::Reverse(at))
        });
        for at in places {
            let failures = self.attempt.failures.len();
            for predicate in self.places[at].part.predicates() {
                self.check_predicate(at, predicate);
                if self.attempt.failures.len() > failures {
                    break;
                }
            }
            if self.is_over() {
                return;
            }
        }
    }
    // ANCHOR_END: predicates

    fn check_predicate(&mut self, at: usize, predicate: isel_patterns::Predicate<'a>) {
        let (fragment, value) = (predicate.fragment(), self.places[at].value);
        for guard in self.selector.guards(fragment).iter() {
            match guard.check(self.dag, value.node) {
                Some(Ok(())) => {}
                Some(Err([wanted, found])) => {
                    let field = guard.field;
                    return self.fail(at, Reason::Guard { fragment, field, wanted, found });
                }
                None => self.not_shown(guard.subject(), value.node),
            }
        }
        if guards::has_code(fragment) {
            let value_of = |part| self.places.iter().find(|place| place.part == part);
            let operands: Vec<Value> =
                predicate.operands().into_iter().filter_map(value_of).map(|it| it.value).collect();
            let answer = self.selector.hooks.predicate(fragment, self.dag, value, &operands);
            self.note(at, answer, |evidence| Reason::Predicate(fragment, evidence));
        }
    }

    fn check_conditions(&mut self) {
        self.selector.conditions.check(&mut self.attempt);
    }

    // ANCHOR: complex
    fn check_complex_patterns(&mut self) {
        for at in self.fitting_places() {
            let Place { part, value, .. } = self.places[at];
            let Kind::Complex(complex) = part.kind() else { continue };
            let site = Site::new(self.attempt.root, self.user(at), value);
            let answer = self.selector.hooks.complex(complex.record, self.dag, site);
            if let Some(outputs) = self.note(at, answer, Reason::Complex) {
                self.outputs.push((at, outputs));
            }
            if self.is_over() {
                return;
            }
        }
    }
    // ANCHOR_END: complex
}
