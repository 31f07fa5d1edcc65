//! Whatever can be looped over: a list, a pair of iterators, the uses of a node, or an object that
//! has `begin` and `end`.

use std::rc::Rc;

use isel_dag::NodeId;

use super::Evaluator;
use crate::value::{Cell, CxxType, List, NodePart, Outcome, Singleton, Val, because};

impl Evaluator<'_, '_> {
    pub fn as_list(&mut self, range: &Val) -> Outcome<Rc<List>> {
        let values: Vec<Val> = match range {
            Val::List(list) => return Ok(list.clone()),
            Val::NodePart(part @ (NodePart::Uses | NodePart::Users), node) => {
                self.counts(0, 0)?;
                let uses = self.dag()?.uses_in_order(*node).into_iter();
                uses.map(|at| if *part == NodePart::Uses { Val::Use(at) } else { at.user.into() })
                    .collect()
            }
            Val::Singleton(Singleton::Nodes) => self.dag()?.nodes().map(Val::Node).collect(),
            Val::Object(_) => {
                let mut end = |name: &str| {
                    let found = self.method(&range.clone().into(), &name.into(), &[], &[])?;
                    found.ok_or_else(|| range.not_a("a range"))
                };
                let ends = [end("begin")?, end("end")?];
                return self.range(&ends);
            }
            other => return Err(other.not_a("a range")),
        };
        self.spend(values.len())?;
        Ok(List::new(CxxType::Any, values.into_iter().map(Cell::of).collect()))
    }

    pub fn cursor(&mut self, range: &Val, at_end: bool) -> Outcome {
        let list = self.as_list(range)?;
        let at = if at_end { list.len() } else { 0 };
        Ok(Val::Iterator(list, at))
    }

    /// One range, or what lies between two iterators. It shares its cells with the list.
    pub fn range(&mut self, range: &[Val]) -> Outcome<Rc<List>> {
        let (list, from, to) = match range {
            [Val::Iterator(list, from), Val::Iterator(_, to)] => (list, *from, *to),
            [Val::List(list), Val::Iterator(_, to)] => (list, 0, *to),
            [range] => return self.as_list(range),
            [unknown @ Val::Unknown(_), _] | [_, unknown] => {
                return Err(unknown.not_a("an iterator"));
            }
            _ => return Err(because("a range was expected here")),
        };
        let cells = list.cells.borrow().get(from..to).map(<[Cell]>::to_vec);
        let cells = cells.ok_or_else(|| because("it reads past the end of a list"))?;
        self.spend(cells.len())?;
        Ok(List::new(list.element.clone(), cells))
    }

    pub fn elements(&mut self, range: &[Val]) -> Outcome<Vec<Val>> {
        let values = self.range(range)?.values();
        self.spend(values.len()).map(|()| values)
    }

    /// An element of `uses()` or `users()`, and whether that user is sure.
    pub fn use_at(&self, part: &NodePart, node: NodeId, at: usize) -> Outcome<Option<(Val, bool)>> {
        let Some(&found) = self.dag()?.uses(node).get(at) else {
            return self.counts(0, 0).map(|_| None);
        };
        let is_sure = !self.context.unsure.borrow().contains(&found.user);
        Ok(Some((
            if *part == NodePart::Uses { Val::Use(found) } else { found.user.into() },
            is_sure,
        )))
    }

    /// Whether there are exactly `wanted` uses. A `Cannot select` error shows only some.
    pub fn counts(&self, count: usize, wanted: usize) -> Outcome {
        match self.dag()?.is_fragment && count <= wanted {
            true => Err(because("the dump does not show the node's other users")),
            false => Ok((count == wanted).into()),
        }
    }
}
