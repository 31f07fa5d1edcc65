//! Branches on a constant whose value is left open.
//!
//! A run follows one path, and writes down each test that it had to choose a way for. Whoever asked
//! runs it again for the other ways, and joins the results.

use isel_dag::NodeId;
use isel_term::Term;

use super::Evaluator;
use crate::integer::IntType;
use crate::limits;
use crate::value::{Formulas, Outcome, Val, Why, because};

/// The open constant, and the path that this run takes.
pub(crate) struct Decisions {
    pub formulas: Formulas,
    /// The node that stands for the constant. What it holds is never read.
    pub node: NodeId,
    pub constant: Term,
    /// Each test and the way that it goes. One that is not yet listed is added as false.
    pub ways: Vec<(Term, bool)>,
    /// Whether the path came to something that C++ gives no meaning.
    pub is_undefined: bool,
}

impl Evaluator<'_, '_> {
    /// Whether `node` stands for the open constant.
    pub fn is_open(&self, node: NodeId) -> bool {
        self.decisions.as_ref().is_some_and(|decisions| decisions.node == node)
    }

    /// The way that a symbolic condition goes on this path.
    pub fn decide(&mut self, condition: &Val) -> Outcome<bool> {
        let Some(Decisions { formulas, ways, .. }) = &mut self.decisions else {
            return Err(condition.not_a("a condition"));
        };
        let test = formulas.converted(condition, IntType::BOOL)?;
        let opposite = formulas.not(test);
        let earlier = ways.iter().find(|(made, _)| *made == test || *made == opposite);
        let earlier = earlier.map(|&(made, way)| way == (made == test));
        if let Some(way) = formulas.known(test).map(|bit| bit == 1).or(earlier) {
            return Ok(way);
        }
        if ways.len() == limits::DECISIONS {
            let limit = limits::DECISIONS;
            return Err(because(format!("it tests the constant more than {limit} times in a row")));
        }
        ways.push((test, false));
        Ok(false)
    }

    /// Which of `numbers` a symbolic integer is on this path, if any.
    pub(super) fn decide_among(
        &mut self,
        val: &Val,
        numbers: impl IntoIterator<Item = i128>,
    ) -> Outcome<Option<i128>> {
        let ty = val.int_type()?;
        for number in numbers.into_iter().filter(|&number| ty.holds(number)) {
            self.spend(1)?;
            let is_it = self.combine("==", val.clone(), Val::Int(ty.of(number)));
            if self.decide(&is_it)? {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    /// Says that this path has no defined result, for the reason given.
    pub fn undefined(&mut self, why: Why) -> Why {
        self.decisions.iter_mut().for_each(|decisions| decisions.is_undefined = true);
        why
    }
}
