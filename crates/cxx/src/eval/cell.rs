//! The cells that variables keep their values in.

use std::cell::RefCell;
use std::rc::Rc;

use super::shape::Shape;
use super::value::{Outcome, Val};
use crate::limits;

/// A variable, a field or an element. A reference shares the cell.
#[derive(Clone)]
pub(crate) struct Cell(Rc<Slot>);

struct Slot {
    shape: Shape,
    val: RefCell<Val>,
}

impl Drop for Slot {
    /// A loop can chain cells without end, through pointers or lambdas. The far end of such a chain
    /// is leaked, since freeing it would overflow the stack.
    fn drop(&mut self) {
        thread_local!(static DEPTH: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
        let (val, depth) = (self.val.replace(Val::Void), DEPTH.get());
        DEPTH.set(depth + 1);
        if depth < limits::DEPTH {
            drop(val)
        } else {
            std::mem::forget(val)
        }
        DEPTH.set(depth);
    }
}

impl Cell {
    pub fn new(shape: Shape, val: Val) -> Cell {
        // `auto` takes the type of its first value.
        let shape = match (shape, &val) {
            (Shape::Any, Val::Int(int)) => Shape::Int(int.ty),
            (Shape::Any, Val::Optional(_)) => Shape::Optional(Rc::new(Shape::Any)),
            (shape, _) => shape,
        };
        Cell(Rc::new(Slot { shape, val: RefCell::new(val) }))
    }

    pub fn of(val: Val) -> Cell {
        Cell::new(Shape::Any, val)
    }

    pub fn shape(&self) -> &Shape {
        &self.0.shape
    }

    pub fn get(&self) -> Val {
        self.0.val.borrow().clone()
    }

    /// Stores `val` as it is, with no conversion.
    pub fn set(&self, val: Val) {
        self.0.val.replace(val);
    }

    pub fn is(&self, other: &Cell) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// An expression's result: somewhere that can be assigned to, or only a value.
#[derive(Clone)]
pub(crate) enum Operand {
    Place(Cell),
    Plain(Val),
}

impl Operand {
    pub fn get(&self) -> Val {
        match self {
            Operand::Place(cell) => cell.get(),
            Operand::Plain(val) => val.clone(),
        }
    }

    pub fn place(&self) -> Outcome<&Cell> {
        match self {
            Operand::Place(cell) => Ok(cell),
            Operand::Plain(val) => Err(val.not_a("a variable")),
        }
    }
}

impl<T: Into<Val>> From<T> for Operand {
    fn from(val: T) -> Self {
        Operand::Plain(val.into())
    }
}
