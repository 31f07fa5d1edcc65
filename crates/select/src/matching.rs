//! Runs the steps of one pattern on one node, as the loop of `SelectCodeCommon` does.
//!
//! A match is a conjunction, so the order of its steps cannot change the answer. The cheap ones
//! come first, and C++ is run only on nodes that have the shape that it expects.

use isel_dag::{Dag, NodeId, Value};
use isel_hooks::{Answer, Site, Unknown};
use isel_matcher::{Action, Matcher, Step, Visit, has_code};
use isel_patterns::{Node, Pattern, Predicate};
use isel_source::Span;

use crate::types::Types;
use crate::{Attempt, Effort, Failure, Reason, Selector};

/// A node of the pattern, laid on a value of the DAG.
#[derive(Clone, Copy)]
pub(crate) struct Place<'m, 'a> {
    pub part: Node<'a>,
    pub visit: &'m Visit<'a>,
    pub value: Value,
    /// The place of its parent, as an index into [`Match::places`].
    pub parent: Option<usize>,
    /// Whether it and all below it have the right shape.
    pub fits: bool,
}

/// An attempt in progress, with all that is needed to emit the result.
pub(crate) struct Match<'m, 'a> {
    pub selector: &'m Selector<'a>,
    pub types: &'m Types<'m>,
    pub dag: &'m mut Dag,
    pub matcher: &'m Matcher<'a>,
    pub effort: Effort,
    pub attempt: Attempt<'a>,
    /// Parents come before their children.
    pub places: Vec<Place<'m, 'a>>,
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
        matcher: &'m Matcher<'a>,
        root: NodeId,
        effort: Effort,
    ) -> Self {
        let (places, outputs, input_chains) = Default::default();
        let attempt = Attempt::new(matcher.pattern, root);
        Self { selector, types, dag, matcher, effort, attempt, places, outputs, input_chains }
    }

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

    pub fn pattern(&self) -> Pattern<'a> {
        self.attempt.pattern
    }

    pub fn is_over(&self) -> bool {
        self.effort == Effort::Quick && !self.attempt.failures.is_empty()
    }

    pub fn user(&self, at: usize) -> Option<NodeId> {
        self.places[at].parent.map(|parent| self.places[parent].value.node)
    }

    /// The value that a part was laid on, if it was reached.
    pub fn value_under(&self, part: Node<'a>) -> Option<Value> {
        self.places.iter().find(|place| place.part == part).map(|place| place.value)
    }

    pub fn fail(&mut self, at: usize, step: Step<'a>, reason: Reason<'a>) {
        let (Place { part, value, .. }, user) = (self.places[at], self.user(at));
        self.attempt.failures.push(Failure { part, value, user, step: Some(step), reason });
    }

    /// Notes what C++ answered at a step, and gives back what a yes brings with it.
    pub fn note<T>(
        &mut self,
        (at, step): (usize, Step<'a>),
        answer: Answer<T>,
        reason: impl FnOnce(isel_hooks::Evidence) -> Reason<'a>,
    ) -> Option<T> {
        let (Place { part, value, .. }, user, step) = (self.places[at], self.user(at), Some(step));
        self.attempt.note(answer, |seen| Failure { part, value, user, step, reason: reason(seen) })
    }

    /// Notes that the dump does not show enough of `node` to make a check.
    pub fn not_shown(&mut self, what: &str, node: NodeId) {
        let name = match self.dag[node].opcode.intrinsic().filter(|_| self.dag.is_name_only()) {
            Some(intrinsic) => format!("the {what} of {intrinsic}"),
            None => format!("the {what} of {}", self.dag.operand_text(node.into())),
        };
        self.attempt.unknowns.push(Unknown::new(name, "the dump does not show that", Span::NONE));
    }

    /// The places that have the right shape, and are more than the repeat of a name.
    pub fn fitting_places(&self) -> Vec<usize> {
        let is_fitting =
            |&at: &usize| self.places[at].fits && self.places[at].visit.same_as().is_none();
        (0..self.places.len()).filter(is_fitting).collect()
    }

    /// The steps of one kind, each with its place, wherever the shape is right.
    pub fn steps(&self, is_wanted: fn(Action<'a>) -> bool) -> Vec<(usize, Step<'a>)> {
        let places = self.places.iter().enumerate().filter(|(_, place)| place.fits);
        let steps =
            places.flat_map(|(at, place)| place.visit.steps.iter().map(move |&step| (at, step)));
        steps.filter(|(_, step)| is_wanted(step.action)).collect()
    }

    /// LLVM tests only the types that do not follow from the others. That is sound for a DAG that
    /// its legalizer made, but one typed by hand may hold a type that no register does.
    fn check_types(&mut self) {
        if self.dag.is_name_only() {
            return;
        }
        for at in 0..self.places.len() {
            let Place { part, visit, value, .. } = self.places[at];
            let is_wrong_node = |failure: &Failure<'_>| {
                failure.part == part && matches!(failure.reason, Reason::Opcode)
            };
            if self.attempt.failures.iter().any(is_wrong_node) {
                continue;
            }
            for &step in &visit.steps {
                let Action::CheckType { result, ty } = step.action else { continue };
                let result = if result == 0 { value.result as usize } else { result };
                let node = &self.dag[value.node];
                let Some(&seen) = node.types.get(result) else { continue };
                let wanted = self.types.resolve(ty, seen);
                if wanted == seen || node.is_unshown() {
                    continue;
                }
                let is_stray =
                    !node.is_inline() && seen.bits().is_some() && !self.types.is_legal(seen);
                if is_stray || self.matcher.is_in_table(step) {
                    self.fail(at, step, Reason::Type { result, wanted });
                    if self.is_over() {
                        return;
                    }
                }
            }
        }
    }

    /// Children go first, since a fragment's C++ may rely on the fragments inside it.
    fn check_predicates(&mut self) {
        let mut steps = self.steps(|action| matches!(action, Action::CheckPredicate(_)));
        steps.sort_by_key(|&(at, Step { origin, .. })| {
            (origin.index() + origin.walk().len(), std::cmp::Reverse(at))
        });
        for of_one_node in steps.chunk_by(|a, b| a.0 == b.0) {
            let failures = self.attempt.failures.len();
            for &(at, step) in of_one_node {
                if let Action::CheckPredicate(predicate) = step.action
                    && self.attempt.failures.len() == failures
                {
                    self.check_predicate(at, step, predicate);
                }
            }
            if self.is_over() {
                return;
            }
        }
    }

    fn check_predicate(&mut self, at: usize, step: Step<'a>, predicate: Predicate<'a>) {
        let (fragment, value) = (predicate.fragment(), self.places[at].value);
        for guard in self.selector.guards(fragment).iter() {
            match guard.check(self.dag, value.node) {
                Some(Ok(())) => {}
                Some(Err([wanted, found])) => {
                    let field = guard.field;
                    return self.fail(at, step, Reason::Guard { fragment, field, wanted, found });
                }
                None => self.not_shown(guard.subject(), value.node),
            }
        }
        if has_code(fragment) {
            let parts = predicate.operands().into_iter();
            let operands: Vec<Value> = parts.filter_map(|part| self.value_under(part)).collect();
            let answer = self.selector.hooks.predicate(fragment, self.dag, value, &operands);
            self.note((at, step), answer, |evidence| Reason::Predicate(fragment, evidence));
        }
    }

    fn check_conditions(&mut self) {
        self.selector.conditions.check(&mut self.attempt);
    }

    fn check_complex_patterns(&mut self) {
        for (at, step) in self.steps(|action| matches!(action, Action::CheckComplexPat(_))) {
            let Action::CheckComplexPat(complex) = step.action else { continue };
            let site = Site::new(self.attempt.root, self.user(at), self.places[at].value);
            let answer = self.selector.hooks.complex(complex.record, self.dag, site);
            if let Some(outputs) = self.note((at, step), answer, Reason::Complex) {
                self.outputs.push((at, outputs));
            }
            if self.is_over() {
                return;
            }
        }
    }
}
