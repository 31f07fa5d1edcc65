//! Arrays, vectors, sets and maps. All are a list of cells, and the last two have an index as well.

use std::cell::RefCell;
use std::rc::Rc;

use isel_dag::{Type, Value};
use rustc_hash::FxHashMap;

use super::{Cell, CxxType, NodePart, Outcome, Symbol, Val};
use crate::syntax::ast::Name;

pub(crate) struct List {
    /// For a map, a pair.
    pub element: CxxType,
    pub cells: RefCell<Vec<Cell>>,
    pub keys: Option<Keys>,
}

pub(crate) struct Keys {
    pub kind: Keyed,
    places: RefCell<FxHashMap<Key, usize>>,
}

/// Which kind of set or map a list is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Keyed {
    pub is_map: bool,
    /// If not, it is in the order of insertion, which serves for those whose order is unspecified.
    pub is_sorted: bool,
}

/// What tells one value from another, in a set or a `switch`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Number(i128),
    Text(Name),
    Value(Option<Value>),
    Type(Type),
    Symbol(Symbol),
    Several(Vec<Key>),
}

impl Key {
    pub fn of(val: &Val) -> Outcome<Key> {
        Ok(match val {
            Val::Int(int) => Key::Number(int.value),
            Val::Text(text) => Key::Text(text.clone()),
            Val::Null => Key::Value(None),
            Val::Value(value) => Key::Value(*value),
            Val::Node(node) => Key::Value(Some((*node).into())),
            Val::NodePart(NodePart::Referent(name), _) => Key::Text(name.clone()),
            Val::Type(ty) => Key::Type(*ty),
            Val::Symbol(symbol) => Key::Symbol(symbol.clone()),
            Val::Object(pair) if pair.is_tuple() => Key::Several(
                pair.parts().iter().map(|it| Key::of(&it.get())).collect::<Outcome<_>>()?,
            ),
            other => return Err(other.not_a("a key")),
        })
    }

    /// `None` if the order is that of addresses, or of numbers that are not at hand.
    fn is_before(&self, other: &Key) -> Option<bool> {
        match (self, other) {
            (Key::Number(a), Key::Number(b)) => Some(a < b),
            (Key::Text(a), Key::Text(b)) => Some(a < b),
            (Key::Several(a), Key::Several(b)) => {
                a.iter().zip(b).find(|(a, b)| a != b).and_then(|(a, b)| a.is_before(b))
            }
            _ => None,
        }
    }
}

impl List {
    pub fn new(element: CxxType, cells: Vec<Cell>) -> Rc<List> {
        Rc::new(List { element, cells: RefCell::new(cells), keys: None })
    }

    pub fn keyed(element: CxxType, kind: Keyed) -> Rc<List> {
        let keys = Some(Keys { kind, places: RefCell::default() });
        Rc::new(List { element, cells: RefCell::default(), keys })
    }

    pub fn len(&self) -> usize {
        self.cells.borrow().len()
    }

    pub fn cell(&self, at: usize) -> Option<Cell> {
        self.cells.borrow().get(at).cloned()
    }

    pub fn values(&self) -> Vec<Val> {
        self.cells.borrow().iter().map(Cell::get).collect()
    }

    /// Where a set or a map has `key`.
    pub fn place(&self, key: &Key) -> Option<usize> {
        self.keys.as_ref()?.places.borrow().get(key).copied()
    }

    /// Adds to a set or a map what it does not have, and says where.
    pub fn insert(&self, key: Key, cell: Cell) -> usize {
        let mut at = self.len();
        if let Some(keys) = &self.keys {
            let mut places = keys.places.borrow_mut();
            let later = places.iter_mut().filter(|it| key.is_before(it.0) == Some(true));
            for (_, place) in later.take(if keys.kind.is_sorted { usize::MAX } else { 0 }) {
                at = at.min(*place);
                *place += 1;
            }
            places.insert(key, at);
        }
        self.cells.borrow_mut().insert(at, cell);
        at
    }

    /// `range` must be inside the list.
    pub fn erase(&self, range: std::ops::Range<usize>) {
        if let Some(keys) = &self.keys {
            let mut places = keys.places.borrow_mut();
            places.retain(|_, place| !range.contains(place));
            places.values_mut().filter(|it| **it >= range.end).for_each(|it| *it -= range.len());
        }
        self.cells.borrow_mut().drain(range);
    }
}
