//! Variables, and objects of the backend's own classes.

use std::cell::RefCell;
use std::rc::Rc;

use super::Evaluator;
use crate::code::Declaration;
use crate::syntax::ast::{Expr, Initializer, Name, Variable};
use crate::value::{Cell, CxxType, ExprValue, Object, Outcome, Singleton, Val, checked_length};

impl<'a> Evaluator<'_, 'a> {
    /// The class whose methods, in the backend or in `model.h`, apply to a value.
    pub fn class_of(&self, val: &Val) -> Option<Name> {
        Some(match val {
            Val::Object(object) => object.class.clone(),
            Val::Singleton(Singleton::Dag) => "SelectionDAG".into(),
            Val::Singleton(singleton) => self.context.object(*singleton)?.class.clone(),
            Val::Node(_) | Val::Value(_) => "SDNode".into(),
            Val::Type(_) => "EVT".into(),
            _ => return None,
        })
    }

    pub(super) fn declare(&mut self, variable: &Variable) -> Outcome<()> {
        let cell = self.variable(variable)?;
        self.name_cell(variable, cell)
    }

    /// Puts a variable in scope, or the parts of `auto [a, b]`.
    pub(super) fn name_cell(&mut self, variable: &Variable, cell: Cell) -> Outcome<()> {
        if variable.parts.is_empty() {
            self.locals.push((variable.name.clone(), cell));
            return Ok(());
        }
        let parts: Vec<Cell> = match cell.get() {
            Val::List(list) => list.cells.borrow().clone(),
            Val::Object(object) => {
                let declared =
                    self.program.code.index.fields(&object.class).map(|field| &*field.name);
                declared.filter_map(|name| object.field(name)).collect()
            }
            other => return Err(other.not_a("a pair")),
        };
        self.locals.extend(variable.parts.iter().cloned().zip(parts));
        Ok(())
    }

    /// The cell that a declaration makes or, for a reference, shares.
    pub fn variable(&mut self, variable: &Variable) -> Outcome<Cell> {
        let cxx_type = self.cxx_type(&variable.ty)?;
        let val = match (&variable.initializer, &variable.array) {
            (_, Some(length)) => {
                return self.array(variable, &cxx_type, length.as_ref()).map(Cell::of);
            }
            (Initializer::Value(expr), _) => {
                let operand = self.operand(expr)?;
                return self.receive(variable, operand);
            }
            (Initializer::Arguments(arguments), _) => {
                let arguments = self.operands(arguments)?;
                self.construct(&cxx_type, &arguments).unwrap_or_else(Val::Unknown)
            }
            (Initializer::None, _) => self.uninitialized(&cxx_type).unwrap_or_else(Val::Unknown),
        };
        Ok(Cell::new(cxx_type, val))
    }

    /// The cell of a variable or a parameter that is given `operand`.
    pub(super) fn receive(&mut self, variable: &Variable, operand: ExprValue) -> Outcome<Cell> {
        let cxx_type =
            if variable.array.is_some() { CxxType::Pointer } else { self.cxx_type(&variable.ty)? };
        let converts = matches!(cxx_type, CxxType::Int(_) | CxxType::Value | CxxType::Optional(_));
        match operand {
            ExprValue::LValue(cell)
                if variable.ty.reference && !(variable.ty.constant && converts) =>
            {
                Ok(cell)
            }
            operand => Ok(Cell::new(cxx_type.clone(), self.convert(operand.get(), &cxx_type)?)),
        }
    }

    fn array(&mut self, variable: &Variable, element: &CxxType, length: Option<&Expr>) -> Outcome {
        let (mut values, filling) = match &variable.initializer {
            Initializer::Value(expr) => match self.eval(expr)? {
                Val::List(list) => (list.values(), None),
                other => return Ok(other),
            },
            _ => (vec![], Some(self.uninitialized(element)?)),
        };
        if let Some(length) = length {
            let length = checked_length(self.eval(length)?.number()?)?;
            values.resize(length, filling.map_or_else(|| self.construct(element, &[]), Ok)?);
        }
        let is_row = |val: &Val| matches!(val, Val::List(_)) && matches!(element, CxxType::Int(_));
        match values.iter().any(is_row) {
            true => self.list(&CxxType::List(Rc::new(element.clone())), values),
            false => self.list(element, values),
        }
    }

    pub(super) fn copy(&mut self, object: &Object) -> Outcome {
        let mut fields = object.fields.borrow().clone();
        self.spend(fields.len())?;
        for cell in fields.values_mut() {
            *cell = Cell::new(cell.cxx_type().clone(), self.convert(cell.get(), cell.cxx_type())?);
        }
        Ok(Val::Object(Rc::new(Object {
            class: object.class.clone(),
            fields: RefCell::new(fields),
        })))
    }

    /// Runs `work` on the parsed form of a field, in the scope of its class.
    pub fn with_field<T>(
        &mut self,
        field: &Declaration,
        this: Val,
        work: impl FnOnce(&mut Self, &Variable) -> Outcome<T>,
    ) -> Outcome<T> {
        let variables = self.program.variables(field).unwrap_or_default();
        let variable = variables.iter().find(|variable| *variable.name == *field.name);
        let variable =
            variable.ok_or_else(|| self.stop(format!("`{}` is outside the subset", field.name)))?;
        self.descend(self.here, |evaluator| {
            evaluator.within(field, this, |evaluator| work(evaluator, variable))
        })
    }

    pub(super) fn instantiate(&mut self, class: &Name, arguments: &[ExprValue]) -> Outcome {
        let (code, object) = (self.program.code, Object::new(class, []));
        let this = Val::Object(object.clone());
        let classes = code.class_and_bases(class);
        let mut cells = vec![];
        for field in classes.iter().rev().flat_map(|class| code.index.fields(class)) {
            let cell = self.with_field(field, this.clone(), Self::variable);
            let cell = cell.unwrap_or_else(|why| Cell::of(Val::Unknown(why)));
            object.fields.borrow_mut().insert(Name::from(&*field.name), cell.clone());
            cells.push(cell);
        }
        let constructors = self.program.methods(class, class);
        if let Some(constructor) = self.choose(&constructors, arguments) {
            self.invoke(constructor, this.clone(), &[], arguments)?;
        } else if constructors.is_empty() && arguments.len() <= cells.len() {
            for (cell, argument) in cells.iter().zip(arguments) {
                self.assign(cell, argument.get())?;
            }
        } else if !arguments.is_empty() {
            return Ok(Val::Unknown(self.stop(format!("no constructor of `{class}` fits"))));
        }
        Ok(this)
    }

    /// One `name(arguments)` of a constructor: a base class or a field.
    pub(super) fn initialize(&mut self, name: &Name, arguments: &[Expr]) -> Outcome<()> {
        let (this, arguments) = (self.frame.this.clone(), self.operands(arguments)?);
        let constructors = self.program.methods(name, name);
        if let Some(ExprValue::LValue(cell)) = self.field(&this, name)? {
            let is_copy = matches!(&*arguments, [only] if matches!(only.get(), Val::Object(_)));
            let val = match cell.cxx_type() {
                CxxType::Singleton(_) => return Ok(()),
                // The parts of a subtarget are many, and no pattern asks about them.
                CxxType::Class(_) if matches!(this, Val::Singleton(_)) && !is_copy => return Ok(()),
                cxx_type => self.construct(cxx_type, &arguments)?,
            };
            cell.set(val);
        } else if let Some(constructor) = self.choose(&constructors, &arguments) {
            self.invoke(constructor, this, &[], &arguments)?;
        }
        Ok(())
    }
}
