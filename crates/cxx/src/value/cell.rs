//! The cells that variables keep their values in.

use std::cell::RefCell;
use std::rc::Rc;

use super::{CxxType, Kind, Outcome, Val};
use crate::limits;

/// A variable, a field or an element. A reference shares the cell.
#[derive(Clone)]
pub(crate) struct Cell(Rc<Slot>);

struct Slot {
    cxx_type: CxxType,
    val: RefCell<Val>,
    was_set: std::cell::Cell<bool>,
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
    pub fn new(cxx_type: CxxType, val: Val) -> Cell {
        // `auto` takes the type of its first value.
        let cxx_type = match (cxx_type, &val) {
            (CxxType::Any, _) if let Some(Kind::Int(ty)) = val.kind() => CxxType::Int(ty),
            (CxxType::Any, Val::Single(_)) => CxxType::Single,
            (CxxType::Any, Val::Double(_)) => CxxType::Double,
            (CxxType::Any, Val::Value(_)) => CxxType::Value,
            (CxxType::Any, Val::List(list)) if list.keys.is_none() => {
                CxxType::List(Rc::new(list.element.clone()))
            }
            (CxxType::Any, Val::Optional(Some(inner)))
                if let Some(Kind::Int(ty)) = inner.kind() =>
            {
                CxxType::Optional(Rc::new(CxxType::Int(ty)))
            }
            (CxxType::Any, Val::Optional(_)) => CxxType::Optional(Rc::new(CxxType::Any)),
            (cxx_type, _) => cxx_type,
        };
        Cell(Rc::new(Slot { cxx_type, val: RefCell::new(val), was_set: false.into() }))
    }

    pub fn of(val: Val) -> Cell {
        Cell::new(CxxType::Any, val)
    }

    pub fn cxx_type(&self) -> &CxxType {
        &self.0.cxx_type
    }

    pub fn get(&self) -> Val {
        self.0.val.borrow().clone()
    }

    /// Stores `val` as it is, with no conversion.
    pub fn set(&self, val: Val) {
        self.0.val.replace(val);
        self.0.was_set.set(true);
    }

    /// Whether it may no longer hold what it was made with.
    pub fn is_changed(&self) -> bool {
        self.0.was_set.get() || matches!(&*self.0.val.borrow(), Val::List(list) if list.len() > 0)
    }

    pub fn is(&self, other: &Cell) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// An expression's result: something that can be assigned to, or only a value.
#[derive(Clone)]
pub(crate) enum ExprValue {
    LValue(Cell),
    RValue(Val),
}

impl ExprValue {
    /// A bit-field is promoted by its width, but chooses an overload and an `auto` by its declared type.
    pub fn into_declared(self) -> Self {
        match &self {
            Self::LValue(cell)
                if let (CxxType::Bits(ty, _), Val::Int(int)) = (cell.cxx_type(), cell.get()) =>
            {
                Val::Int(ty.of(int.value)).into()
            }
            _ => self,
        }
    }

    pub fn get(&self) -> Val {
        match self {
            ExprValue::LValue(cell) => cell.get(),
            ExprValue::RValue(val) => val.clone(),
        }
    }

    /// Whether it is an object of a class that is written in C++.
    pub fn is_object(&self) -> bool {
        let is_object = |val: &Val| matches!(val, Val::Object(object) if !object.is_tuple());
        match self {
            ExprValue::LValue(cell) => is_object(&cell.0.val.borrow()),
            ExprValue::RValue(val) => is_object(val),
        }
    }

    pub fn lvalue(&self) -> Outcome<&Cell> {
        match self {
            ExprValue::LValue(cell) => Ok(cell),
            ExprValue::RValue(val) => Err(val.not_a("a variable")),
        }
    }
}

impl<T: Into<Val>> From<T> for ExprValue {
    fn from(val: T) -> Self {
        match val.into() {
            Val::Reference(cell) => ExprValue::LValue(cell),
            val => ExprValue::RValue(val),
        }
    }
}
