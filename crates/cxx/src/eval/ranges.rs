//! Whatever can be looped over: a list, a pair of iterators, or the uses of a node.

use std::cell::RefCell;
use std::rc::Rc;

use isel_dag::NodeId;

use super::Evaluator;
use crate::value::{Cell, CxxType, List, NodePart, Outcome, Val, because};

impl Evaluator<'_, '_> {
    pub fn as_list(&self, range: &Val) -> Outcome<Rc<List>> {
        let Val::NodePart(part @ (NodePart::Uses | NodePart::Users), node) = range else {
            return if let Val::List(list) = range {
                Ok(list.clone())
            } else {
                Err(range.not_a("a range"))
            };
        };
        let mut cells = vec![];
        while let Some((item, _)) = self.use_at(*part, *node, cells.len())? {
            self.spend(1)?;
            cells.push(Cell::of(item));
        }
        Ok(Rc::new(List { element: CxxType::Any, cells: RefCell::new(cells) }))
    }

    pub fn cursor(&self, range: &Val, at_end: bool) -> Outcome {
        let list = self.as_list(range)?;
        let at = if at_end { list.cells.borrow().len() } else { 0 };
        Ok(Val::Iterator(list, at))
    }

    /// The elements of one range, or between two iterators.
    pub fn elements(&self, range: &[Val]) -> Outcome<Vec<Val>> {
        let values = match range {
            [Val::Iterator(list, from), Val::Iterator(_, to)] => {
                list.values().get(*from..*to).map(<[Val]>::to_vec)
            }
            [range] => Some(self.as_list(range)?.values()),
            _ => None,
        };
        let values = values.ok_or_else(|| because("a range was expected here"))?;
        self.spend(values.len()).map(|()| values)
    }

    /// An element of `uses()` or `users()`, and whether that user is sure.
    pub fn use_at(&self, part: NodePart, node: NodeId, at: usize) -> Outcome<Option<(Val, bool)>> {
        let Some(&found) = self.dag()?.uses(node).get(at) else {
            return self.counts(0, 0).map(|_| None);
        };
        let is_sure = !self.context.unsure.borrow().contains(&found.user);
        Ok(Some((
            if part == NodePart::Uses { Val::Use(found) } else { found.user.into() },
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
