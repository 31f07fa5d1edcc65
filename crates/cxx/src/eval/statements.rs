//! Statements.

use std::rc::Rc;

use isel_source::Span;
use rustc_hash::FxHashMap;

use super::Evaluator;
use super::paths::is_refusal;
use super::program::address;
use crate::syntax::ast::{Condition, Expr, Loop, Name, Stmt, StmtKind, Variable};
use crate::value::operators::differs_from;
use crate::value::{Cell, CxxType, ExprValue, Key, NodePart, Outcome, Singleton, Symbol, Val, Why};

/// How a statement ended.
pub(super) enum Flow {
    Next,
    Break,
    Continue,
    Return(ExprValue),
    Goto(Name),
}

/// Where each label of a switch is.
#[derive(Default)]
pub(crate) struct Cases {
    places: FxHashMap<Key, usize>,
    default: Option<usize>,
    has_numbers: bool,
    /// One of the labels that are names, if any is.
    symbol: Option<Symbol>,
    /// Why a label is not known. It could equal any value that no other label does.
    unknown: Option<Why>,
}

fn ends_in_a_yes(statement: &Stmt) -> bool {
    match &statement.kind {
        StmtKind::Block(body) => body.last().is_some_and(ends_in_a_yes),
        StmtKind::Return(Some(expr)) => !is_refusal(expr),
        _ => false,
    }
}

impl Cases {
    /// The labels that are numbers.
    fn numbers(&self) -> impl Iterator<Item = i128> {
        let labels = self.has_numbers.then(|| self.places.keys()).into_iter().flatten();
        labels.filter_map(|it| if let Key::Number(number) = *it { Some(number) } else { None })
    }
}

impl Evaluator<'_, '_> {
    /// Runs `body` from statement `at`. A `goto` finds its label in any block that it is inside.
    pub(super) fn block(&mut self, body: &[Stmt], mut at: usize) -> Outcome<Flow> {
        self.scoped(|evaluator| {
            while let Some(statement) = body.get(at) {
                let flow = evaluator.statement(statement);
                at = match flow.or_else(|why| evaluator.recover(&body[at..], why))? {
                    Flow::Next => at + 1,
                    Flow::Goto(name) => {
                        let is_it = |other: &Stmt| matches!(&other.kind, StmtKind::Label(label) if *label == name);
                        let Some(label) = body.iter().position(is_it) else { return Ok(Flow::Goto(name)) };
                        label
                    }
                    flow => return Ok(flow),
                };
            }
            Ok(Flow::Next)
        })
    }

    fn statement(&mut self, statement: &Stmt) -> Outcome<Flow> {
        match statement.kind {
            StmtKind::Case(_) => Ok(Flow::Next),
            _ => self.descend(statement.span, |evaluator| evaluator.execute(&statement.kind)),
        }
    }

    fn execute(&mut self, kind: &StmtKind) -> Outcome<Flow> {
        match kind {
            StmtKind::Expr(expr) => self.for_effect(expr)?,
            StmtKind::Declare(variables) => {
                variables.iter().try_for_each(|variable| self.declare(variable))?
            }
            StmtKind::Alias(name, ty) => {
                let cxx_type = self.cxx_type(ty)?;
                self.bind(name, Val::CxxType(cxx_type));
            }
            StmtKind::Enum(members) => {
                let ty = self.declare_enum(members)?;
                self.bind(&members.name, Val::CxxType(CxxType::Int(ty)));
            }
            StmtKind::Block(body) => return self.block(body, 0),
            StmtKind::If(condition, then, otherwise) => {
                return self.scoped(|evaluator| {
                    let reads = evaluator.log.mark().0;
                    if evaluator.holds(condition)? {
                        return evaluator.by_way_of(condition.test.span, |it| it.statement(then));
                    } else if ends_in_a_yes(then) {
                        evaluator.log.pass(condition.test.span, reads);
                    }
                    otherwise.as_ref().map_or(Ok(Flow::Next), |it| evaluator.statement(it))
                });
            }
            StmtKind::Switch(condition, body) => {
                return self.scoped(|evaluator| evaluator.switch(condition, body));
            }
            StmtKind::Loop(parts) => return self.scoped(|evaluator| evaluator.repeat(parts)),
            StmtKind::ForEach(variable, range, body) => {
                return self.for_each(variable, range, body);
            }
            StmtKind::Case(_) | StmtKind::Label(_) => {}
            StmtKind::Goto(name) => return Ok(Flow::Goto(name.clone())),
            StmtKind::Return(None) => return Ok(Flow::Return(Val::Void.into())),
            StmtKind::Return(Some(expr)) => {
                if is_refusal(expr) {
                    self.log.give_up();
                }
                return self.eval_as_evidence(expr).map(Flow::Return);
            }
            StmtKind::Break => return Ok(Flow::Break),
            StmtKind::Continue => return Ok(Flow::Continue),
            StmtKind::Unsupported => return Err(self.stop("this statement is outside the subset")),
        }
        Ok(Flow::Next)
    }

    fn holds(&mut self, condition: &Condition) -> Outcome<bool> {
        condition.setup.iter().try_for_each(|statement| self.statement(statement).map(drop))?;
        self.test(&condition.test)
    }

    fn switch(&mut self, condition: &Condition, body: &[Stmt]) -> Outcome<Flow> {
        condition.setup.iter().try_for_each(|statement| self.statement(statement).map(drop))?;
        let val = self.eval_as_evidence(&condition.test)?.get();
        let cases = match self.program.switches.get(&address(condition)) {
            Some(cases) => cases,
            None => self.cases(condition, body)?,
        };
        let place = match (self.case_for(val, &cases)?, &cases.unknown) {
            (None, Some(why)) => return Err(why.clone()),
            (place, _) => place.or(cases.default).unwrap_or(body.len()),
        };
        // Falling to `default` is the way to everything that the switch does not name.
        let label = body
            .get(place)
            .filter(|_| Some(place) != cases.default)
            .map_or(Span::NONE, |it| it.span);
        Ok(match self.by_way_of(label, |it| it.block(body, place))? {
            Flow::Break => Flow::Next,
            flow => flow,
        })
    }

    fn case_for(&mut self, val: Val, cases: &Cases) -> Outcome<Option<usize>> {
        let place = |key| cases.places.get(&key).copied();
        Ok(match (val, &cases.symbol) {
            (val @ Val::Symbolic(_), None) => {
                let mut numbers: Vec<_> = cases.numbers().collect();
                numbers.sort_unstable();
                self.decide_among(&val, numbers)?.map(Key::Number).and_then(place)
            }
            (Val::Object(object), _) => {
                let val = self.unwrapped(object, false)?;
                self.case_for(val, cases)?
            }
            (val, _) if let Some(found) = place(Key::of(&val)?) => Some(found),
            (Val::Symbol(symbol), _) if cases.numbers().all(|it| differs_from(&symbol, it)) => None,
            (val @ (Val::Symbol(_) | Val::Type(_)), _) if cases.has_numbers => {
                place(Key::Number(self.integer(&val)?))
            }
            (Val::Int(int), Some(symbol)) if !differs_from(symbol, int.value) => {
                let name = self.named(symbol.family, &Val::Int(int))?;
                place(Key::Symbol(Symbol { name, ..*symbol }))
            }
            (Val::Int(int), _) => {
                // A label is converted to the type of the condition: `case -1` is for an `unsigned`'s last value.
                let ty = int.ty.promoted();
                let is_it = |key: &Key| match key {
                    Key::Number(number) => ty.of(*number).value == int.value,
                    Key::Type(ty) => self.value_type(&Val::Int(int)).is_ok_and(|it| it == *ty),
                    _ => false,
                };
                cases.places.iter().find(|it| is_it(it.0)).map(|it| *it.1)
            }
            _ => None,
        })
    }

    fn cases(&mut self, condition: &Condition, body: &[Stmt]) -> Outcome<Rc<Cases>> {
        let mut cases = Cases::default();
        let mut is_fixed = true;
        for (at, statement) in body.iter().enumerate() {
            match &statement.kind {
                StmtKind::Case(None) => cases.default = Some(at),
                StmtKind::Case(Some(expr)) => {
                    // One that reads a variable, such as a template's parameter, may differ next time.
                    let reads = self.locals_read;
                    match Key::of(&self.eval(expr)?) {
                        Ok(label) => {
                            match &label {
                                Key::Number(number) => cases.has_numbers |= *number != 0,
                                Key::Symbol(symbol) => cases.symbol = Some(symbol.clone()),
                                _ => {}
                            }
                            cases.places.insert(label, at);
                        }
                        Err(why) => cases.unknown = Some(why),
                    }
                    is_fixed &= reads == self.locals_read;
                }
                // A macro that is not known, or an `#include`, may be any number of cases.
                StmtKind::Unsupported => {
                    let text = self.program.code.text_at(statement.span);
                    if text.contains("case") || text.starts_with('#') {
                        cases.unknown =
                            Some(self.stop("a case of this switch is outside the subset"));
                    }
                }
                _ => {}
            }
        }
        let cases = Rc::new(cases);
        Ok(if is_fixed { self.program.switches.put(address(condition), cases) } else { cases })
    }

    fn repeat(&mut self, parts: &Loop) -> Outcome<Flow> {
        parts.start.iter().try_for_each(|start| self.statement(start).map(drop))?;
        let mut tests = parts.tests_first;
        loop {
            let flow = self.scoped(|evaluator| match &parts.condition {
                Some(condition) if tests && !evaluator.holds(condition)? => Ok(Flow::Break),
                _ => evaluator.statement(&parts.body),
            })?;
            if let Some(flow) = after_turn(flow) {
                return Ok(flow);
            }
            self.spend(1)?;
            parts.step.iter().try_for_each(|step| self.for_effect(step))?;
            tests = true;
        }
    }

    fn for_each(&mut self, variable: &Variable, range: &Expr, body: &Stmt) -> Outcome<Flow> {
        let mut range = self.eval(range)?;
        // Use lists are in no order, so the sure users go first: one may settle the answer. They
        // are read one at a time, since a constant can have very many, unless the loop may edit them.
        if matches!(range, Val::Object(_))
            || matches!(range, Val::NodePart(..)) && self.trail.is_some()
        {
            range = Val::List(self.as_list(&range)?);
        }
        let (mut doubtful, mut position): (Vec<ExprValue>, _) = (vec![], None);
        for at in 0.. {
            let item = match &range {
                Val::List(list) => list.cell(at).map(ExprValue::LValue),
                Val::Singleton(Singleton::Nodes) => {
                    position = self.dag()?.listed_after(position);
                    position.map(ExprValue::from)
                }
                Val::NodePart(part @ (NodePart::Uses | NodePart::Users), node) => {
                    match self.use_at(part, *node, at)? {
                        Some((item, false)) => {
                            self.spend(1)?;
                            doubtful.push(item.into());
                            continue;
                        }
                        Some((item, true)) => Some(item.into()),
                        None => doubtful.pop(),
                    }
                }
                other => return Err(other.not_a("a range")),
            };
            let Some(item) = item else { break };
            let flow = self.scoped(|evaluator| {
                let cell: Cell = evaluator.receive(variable, item)?;
                evaluator.name_cell(variable, cell)?;
                evaluator.statement(body)
            })?;
            if let Some(flow) = after_turn(flow) {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }
}

/// How a loop ends, if this turn ends it.
fn after_turn(flow: Flow) -> Option<Flow> {
    match flow {
        Flow::Next | Flow::Continue => None,
        Flow::Break => Some(Flow::Next),
        flow => Some(flow),
    }
}
