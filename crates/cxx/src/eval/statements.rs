//! Statements.

use std::rc::Rc;

use isel_dag::Type;
use rustc_hash::FxHashMap;

use super::Evaluator;
use super::paths::is_refusal;
use super::program::address;
use crate::syntax::ast::{Condition, Expr, ExprKind, Loop, Name, Stmt, StmtKind, Variable};
use crate::value::operators::differs_from;
use crate::value::{Cell, ExprValue, NodePart, Outcome, Symbol, Val, Why};

/// How a statement ended.
pub(super) enum Flow {
    Next,
    Break,
    Continue,
    Return(Val),
    Goto(Name),
}

#[derive(PartialEq, Eq, Hash)]
enum Label {
    Number(i128),
    Symbol(Symbol),
    Type(Type),
    /// A number that no case names.
    Other,
}

impl Label {
    fn of(val: Val) -> Outcome<Label> {
        match val {
            Val::Symbol(symbol) => Ok(Label::Symbol(symbol)),
            Val::Type(ty) => Ok(Label::Type(ty)),
            other => other.number().map(Label::Number),
        }
    }
}

/// Where each label of a switch is.
#[derive(Default)]
pub(crate) struct Cases {
    places: FxHashMap<Label, usize>,
    default: Option<usize>,
    has_numbers: bool,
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
            // A call that is made only for its effect, and was not run, may have done anything.
            StmtKind::Expr(expr) => {
                if let (Val::Unknown(why), ExprKind::Call(..)) = (self.eval(expr)?, &expr.kind) {
                    return Err(why);
                }
            }
            StmtKind::Declare(variables) => {
                variables.iter().try_for_each(|variable| self.declare(variable))?
            }
            StmtKind::Alias(name, ty) => {
                let cxx_type = self.cxx_type(ty)?;
                self.bind(name, Val::CxxType(cxx_type));
            }
            StmtKind::Enum(members) => self.declare_enum(members, None)?,
            StmtKind::Block(body) => return self.block(body, 0),
            StmtKind::If(condition, then, otherwise) => {
                return self.scoped(|evaluator| {
                    let reads = evaluator.log.mark().0;
                    if evaluator.holds(condition)? {
                        return evaluator.statement(then);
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
            StmtKind::Return(None) => return Ok(Flow::Return(Val::Void)),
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
        let val = self.eval_as_evidence(&condition.test)?;
        let cases = match self.program.switches.get(&address(condition)) {
            Some(cases) => cases,
            None => self.cases(condition, body)?,
        };
        let label = match val {
            Val::Symbolic(_) if cases.symbol.is_none() => {
                let number =
                    |label: &Label| if let Label::Number(n) = *label { Some(n) } else { None };
                let mut numbers: Vec<_> = cases.places.keys().filter_map(number).collect();
                numbers.sort_unstable();
                self.decide_among(&val, numbers)?.map_or(Label::Other, Label::Number)
            }
            _ => Label::of(val)?,
        };
        let place = cases.places.get(&label).copied();
        match (place, &cases.unknown, label, &cases.symbol) {
            (Some(_), ..) => {}
            (_, Some(why), ..) => return Err(why.clone()),
            (_, _, Label::Number(number), Some(symbol)) if !differs_from(symbol, number) => {
                return Err(Val::Symbol(symbol.clone()).not_a(""));
            }
            (_, _, Label::Symbol(symbol), _) if cases.has_numbers => {
                return Err(Val::Symbol(symbol).not_a(""));
            }
            _ => {}
        }
        Ok(match self.block(body, place.or(cases.default).unwrap_or(body.len()))? {
            Flow::Break => Flow::Next,
            flow => flow,
        })
    }

    fn cases(&mut self, condition: &Condition, body: &[Stmt]) -> Outcome<Rc<Cases>> {
        let mut cases = Cases::default();
        let mark = self.log.mark();
        for (at, statement) in body.iter().enumerate() {
            match &statement.kind {
                StmtKind::Case(None) => cases.default = Some(at),
                StmtKind::Case(Some(expr)) => match Label::of(self.eval(expr)?) {
                    Ok(label) => {
                        match &label {
                            Label::Number(number) => cases.has_numbers |= *number != 0,
                            Label::Symbol(symbol) => cases.symbol = Some(symbol.clone()),
                            Label::Type(_) | Label::Other => {}
                        }
                        cases.places.insert(label, at);
                    }
                    Err(why) => cases.unknown = Some(why),
                },
                StmtKind::Unsupported
                    if self.program.code.text_at(statement.span).contains("case") =>
                {
                    cases.unknown = Some(self.stop("a case of this switch is outside the subset"));
                }
                _ => {}
            }
        }
        // Labels that read a variable, such as a template's parameter, may differ next time.
        let is_fixed = self.log.mark() == mark;
        Ok(if is_fixed {
            self.program.switches.put(address(condition), cases.into())
        } else {
            cases.into()
        })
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
            parts.step.iter().try_for_each(|step| self.eval(step).map(drop))?;
            tests = true;
        }
    }

    fn for_each(&mut self, variable: &Variable, range: &Expr, body: &Stmt) -> Outcome<Flow> {
        let range = self.eval(range)?;
        // Use lists are in no order, so the sure users go first: one may settle the answer. They
        // are read one at a time, since a constant can have very many.
        let mut doubtful: Vec<ExprValue> = vec![];
        for at in 0.. {
            let item = match &range {
                Val::List(list) => list.cells.borrow().get(at).cloned().map(ExprValue::LValue),
                Val::NodePart(part @ (NodePart::Uses | NodePart::Users), node) => {
                    match self.use_at(*part, *node, at)? {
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
