//! Branches: what to do when a condition is unknown, and what to remember when it is not.

use std::ops::Range;

use isel_dag::{Dag, Value};
use isel_hooks::Evidence;
use isel_source::Span;

use super::{Evaluator, Graph};
use crate::limits;
use crate::syntax::ast::{Expr, ExprKind, Name};
use crate::value::{ExprValue, Outcome, Val, Why};

/// The way that each unknown condition goes on this run.
#[derive(Default)]
pub(crate) struct Forks {
    ways: Vec<bool>,
    taken: usize,
    first: Option<Why>,
}

impl Forks {
    /// Moves on to the next path, if there is one. This is a depth-first walk, false before true:
    /// after `[false, true]` comes `[true]`, and any condition that is met beyond that starts as
    /// false.
    fn advance(&mut self) -> bool {
        self.ways.truncate(std::mem::take(&mut self.taken));
        while self.ways.pop_if(|way| *way).is_some() {}
        self.ways.last_mut().map(|way| *way = true).is_some()
    }
}

/// The last test that was made, and the numbers that it read.
#[derive(Default)]
pub(crate) struct EvidenceLog {
    test: Span,
    tests: u32,
    /// The last test's are `reads[seen]`.
    reads: Vec<(Name, bool, Val)>,
    seen: Range<usize>,
    /// The conditions that did not lead to a `return`, and their reads. The running function's
    /// start at `frame`.
    passed: Vec<(Span, Range<usize>)>,
    frame: usize,
    /// Those of the function that last gave up, if no test has been made since.
    passed_over: Vec<(Span, Range<usize>)>,
    /// Whether the subtarget's members are what matters, however deep they are read.
    pub members_only: bool,
    /// Whether nobody will ask for the evidence.
    pub is_off: bool,
}

impl EvidenceLog {
    pub fn read(&mut self, name: &Name, is_call: bool, val: &Val) {
        let is_number = matches!(
            val,
            Val::Int(_) | Val::ApInt(_) | Val::ApFloat(_) | Val::Symbol(_) | Val::Type(_)
        );
        if is_number && !self.members_only && !self.is_off {
            self.reads.push((name.clone(), is_call, val.clone()));
        }
    }

    pub fn mark(&self) -> (usize, u32) {
        (self.reads.len(), self.tests)
    }

    /// A call begins. The result is for [`leave`](Self::leave).
    pub fn enter(&mut self) -> (usize, u32, usize) {
        (self.reads.len(), self.tests, std::mem::replace(&mut self.frame, self.passed.len()))
    }

    /// Forgets what a callee read, unless the last test is the callee's.
    pub fn leave(&mut self, (reads, tests, frame): (usize, u32, usize)) {
        self.passed.truncate(std::mem::replace(&mut self.frame, frame));
        if self.tests == tests && !self.members_only {
            self.reads.truncate(reads);
        }
    }

    /// A condition, whose reads start at `reads`, would have led to a yes, and was false.
    pub fn pass(&mut self, condition: Span, reads: usize) {
        self.passed.extend(
            (!condition.is_none() && !self.is_off).then_some((condition, reads..self.reads.len())),
        );
    }

    /// The running function says no. A caller that only passes that on adds nothing.
    pub fn give_up(&mut self) {
        if self.passed_over.is_empty() {
            self.passed_over.extend_from_slice(self.passed.get(self.frame..).unwrap_or(&[]));
        }
    }

    fn values(&self, range: Range<usize>) -> Vec<(String, String)> {
        let mut seen: Vec<(String, String)> = vec![];
        for (name, is_call, val) in self.reads.get(range).unwrap_or(&[]) {
            let name = if *is_call { format!("{name}()") } else { name.to_string() };
            if seen.len() < 8 && seen.iter().all(|(known, _)| *known != name) {
                seen.extend(val.shown().map(|shown| (name, shown)));
            }
        }
        seen
    }

    pub fn evidence(&self) -> Evidence {
        let reads = if self.members_only { 0..self.reads.len() } else { self.seen.clone() };
        let passed =
            self.passed_over.iter().map(|(span, reads)| (*span, self.values(reads.clone())));
        let (seen, passed_over) = (self.values(reads), passed.collect());
        Evidence { test: self.test, seen, passed_over, tests: self.tests, assumed: false }
    }
}

/// Whether an expression is a bare no: `false`, `nullptr` or `SDValue()`.
pub(super) fn is_refusal(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Int(value) => Val::Int(*value).truth() == Some(false),
        ExprKind::Null => true,
        ExprKind::Call(callee, arguments) if arguments.is_empty() => {
            matches!(&callee.kind, ExprKind::Name(path) if &*path.name == "SDValue")
        }
        _ => false,
    }
}

impl Evaluator<'_, '_> {
    /// Runs `question` once for every way that its unknown conditions can go.
    ///
    /// With `u` unknown, `return u && Imm < 8;` has two paths, and `u` is false on the first. If
    /// `Imm` is 9 both give false, and so that is the answer. If `Imm` is 3 they differ, and the
    /// answer is unknown, for the reason that `u` is.
    pub fn on_every_path<T: PartialEq>(
        &mut self,
        mut question: impl FnMut(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        self.context.steps.set(self.context.budget.get());
        self.forks = Some(Forks::default());
        let answer = self.scoped(&mut question);
        for paths in 1.. {
            let Some(forks) = &mut self.forks else { break };
            let Some(why) = forks.first.clone() else { break };
            if answer.is_ok() && !forks.advance() {
                break;
            }
            if answer.is_err()
                || paths == limits::PATHS
                || self.scoped(&mut question).ok().as_ref() != answer.as_ref().ok()
            {
                return Err(why);
            }
        }
        answer
    }

    /// The same for a `question` that edits the DAG, and gives values of it or else refuses.
    ///
    /// Each path starts from the DAG as it was, and paths agree only if they leave it alike. The
    /// edits of the last are kept. If the answer is unknown, none are.
    pub fn edit_on_every_path(
        &mut self,
        mut question: impl FnMut(&mut Self) -> Outcome<Option<Vec<Value>>>,
    ) -> Outcome<Option<Vec<Value>>> {
        let (mut last_path, mut values) = (None, None);
        let agreed = self.on_every_path(|evaluator| {
            if let Some(before) = last_path.take() {
                evaluator.editable().roll_back(before);
            }
            let before = last_path.insert(evaluator.editable().checkpoint());
            evaluator.failed_edit = None;
            values = question(evaluator)?;
            // Most questions have one path, and so nothing to be compared with.
            let has_forked = evaluator.forks.as_ref().is_some_and(|forks| forks.first.is_some());
            let returned = values.as_deref().unwrap_or_default();
            Ok((
                values.is_some(),
                has_forked.then(|| evaluator.editable().effects(before, returned)),
            ))
        });
        let before = last_path.expect("at least one path is run");
        match agreed {
            Ok(_) => self.editable().commit(before),
            Err(_) => self.editable().roll_back(before),
        }
        agreed.map(|_| values)
    }

    /// Notes that the answer in hand turns on a member of the subtarget.
    pub fn read_member(&mut self, name: &Name, val: &Val) {
        self.context.members_read.borrow_mut().insert(name.clone());
        self.log.reads.extend((!self.log.is_off).then(|| (name.clone(), false, val.clone())));
    }

    pub fn editable(&mut self) -> &mut Dag {
        let Graph::Mutable(dag) = &mut self.graph else {
            unreachable!("a question that edits is given a DAG that it may edit")
        };
        dag
    }

    /// `val` as a condition.
    pub fn truth(&mut self, val: &Val) -> Outcome<bool> {
        if let Some(known) = val.truth() {
            return Ok(known);
        }
        match val {
            Val::Symbolic(_) => return self.decide(val),
            Val::Object(object) => {
                return self.unwrapped(object.clone(), true).and_then(|it| self.truth(&it));
            }
            Val::Symbol(_) if let Ok(number) = self.integer(val) => return Ok(number != 0),
            _ => {}
        }
        let why = self.locate(val.not_a("a condition"));
        let Some(forks) = self.forks.as_mut().filter(|forks| forks.taken < limits::FORKS) else {
            return Err(why);
        };
        forks.first.get_or_insert(why);
        if forks.ways.len() == forks.taken {
            forks.ways.push(false);
        }
        forks.taken += 1;
        Ok(forks.ways[forks.taken - 1])
    }

    pub(super) fn test(&mut self, expr: &Expr) -> Outcome<bool> {
        let val = self.eval_as_evidence(expr)?.get();
        val.truth().map_or_else(|| self.descend(expr.span, |evaluator| evaluator.truth(&val)), Ok)
    }

    /// Evaluates an expression that may settle the answer, and keeps it as evidence.
    pub(super) fn eval_as_evidence(&mut self, expr: &Expr) -> Outcome<ExprValue> {
        let (reads, tests) = self.log.mark();
        let val = self.operand(expr)?;
        // A literal says nothing, and a test inside a call or a `&&` says more than the whole.
        let says_less = match expr.kind {
            ExprKind::Int(_) => true,
            _ if is_refusal(expr) => true,
            ExprKind::Call(..) | ExprKind::Binary("&&" | "||", ..) | ExprKind::Unary("!", _) => {
                self.log.tests != tests
            }
            _ => false,
        };
        if !says_less && !expr.span.is_none() {
            self.log.test = expr.span;
            self.log.tests += 1;
            self.log.passed_over.clear();
            self.log.seen = reads..self.log.reads.len();
        }
        Ok(val)
    }
}
