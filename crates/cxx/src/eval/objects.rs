//! Variables, and objects of the backend's own classes.

use std::cell::RefCell;
use std::rc::Rc;

use super::Evaluator;
use crate::code::{DeclKind, Declaration};
use crate::integer::IntType;
use crate::syntax::ast::{Expr, ExprKind, Initializer, Name, Variable};
use crate::value::{
    Cell, CxxType, ExprValue, List, MirObject, Object, Outcome, Singleton, Val, checked_length,
};

impl<'a> Evaluator<'_, 'a> {
    /// The class whose methods, in the backend or in `model.h`, apply to a value.
    pub fn class_of(&self, val: &Val) -> Option<Name> {
        Some(match val {
            Val::Object(object) => object.class.clone(),
            Val::Singleton(Singleton::Dag) => "SelectionDAG".into(),
            Val::Singleton(Singleton::Function) => "MachineFunction".into(),
            Val::Singleton(singleton) => self.context.object(*singleton)?.class.clone(),
            Val::Node(_) | Val::Value(_) | Val::Use(_) => "SDNode".into(),
            Val::Access(_) => "MachineMemOperand".into(),
            Val::Mir(MirObject::Instruction(_) | MirObject::Builder(_)) => "MachineInstr".into(),
            Val::Type(_) => "EVT".into(),
            Val::ApFloat(_) => "APFloat".into(),
            _ => return None,
        })
    }

    pub(super) fn declare(&mut self, variable: &Variable) -> Outcome<()> {
        // A table or a lambda is taken never to be written.
        let is_table = matches!(&variable.initializer, Initializer::Value(it) if matches!(it.kind, ExprKind::Braces(_) | ExprKind::Lambda(..)));
        let is_fixed = variable.ty.constant || variable.ty.pointer || is_table;
        let cell = match variable.ty.is_static && !is_fixed {
            true => Cell::of(Val::Unknown(
                self.stop("a static variable keeps its value from call to call"),
            )),
            false => self.variable(variable)?,
        };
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
            Val::Object(tuple) if tuple.is_tuple() => tuple.parts(),
            unknown @ Val::Unknown(_) => {
                variable.parts.iter().map(|_| Cell::of(unknown.clone())).collect()
            }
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
        let cxx_type = self.type_of_variable(variable)?;
        let val = match (&variable.initializer, &variable.array) {
            (_, Some(lengths)) => {
                return self.array(variable, lengths, &cxx_type).map(Cell::of);
            }
            (Initializer::Value(expr), _) => {
                let is_deduced = matches!(cxx_type, CxxType::Any);
                let operand =
                    if is_deduced { self.typed_operand(expr)? } else { self.operand(expr)? };
                return self.receive(variable, operand.into_declared());
            }
            (Initializer::Arguments(arguments), _) => {
                let arguments = self.operands(arguments)?;
                match &*arguments {
                    [only] if variable.ty.reference => return self.receive(variable, only.clone()),
                    _ => self.construct_or_unknown(&cxx_type, &arguments)?,
                }
            }
            (Initializer::None, _) => self.uninitialized(&cxx_type).unwrap_or_else(Val::Unknown),
        };
        Ok(Cell::new(cxx_type, val))
    }

    /// The cell of a variable or a parameter that is given `operand`.
    pub(super) fn receive(&mut self, variable: &Variable, operand: ExprValue) -> Outcome<Cell> {
        let cxx_type = if variable.array.is_some() {
            CxxType::Pointer
        } else {
            self.type_of_variable(variable)?
        };
        // A constant reference to another type is to a temporary.
        let converts = |cell: &Cell| match (&cxx_type, cell.get()) {
            (CxxType::Int(ty), Val::Int(int)) => *ty != int.ty,
            (CxxType::Class(_), val) => !matches!(val, Val::Object(_)),
            (CxxType::Value, val) => matches!(val, Val::Use(_)),
            (other, _) => matches!(
                other,
                CxxType::Int(_)
                    | CxxType::Double
                    | CxxType::Single
                    | CxxType::Optional(_)
                    | CxxType::View(_)
            ),
        };
        match operand {
            ExprValue::LValue(cell)
                if variable.ty.reference && !(variable.ty.constant && converts(&cell)) =>
            {
                Ok(cell)
            }
            // The model hands out its lists and objects as values, where LLVM has references.
            ExprValue::RValue(val @ (Val::Object(_) | Val::List(_)))
                if variable.ty.reference && !variable.ty.constant =>
            {
                Ok(Cell::new(cxx_type, val))
            }
            operand => self.new_cell(&cxx_type, operand.get()),
        }
    }

    fn type_of_variable(&mut self, variable: &Variable) -> Outcome<CxxType> {
        Ok(match (self.cxx_type(&variable.ty)?, &variable.bits) {
            (CxxType::Int(ty), Some(bits)) if ty != IntType::BOOL => {
                let width = self.eval(bits)?.number()?.clamp(1, ty.width.into()) as u8;
                CxxType::Bits(ty, width)
            }
            (cxx_type, _) => cxx_type,
        })
    }

    /// A constructor of the backend's that stops half way may have done anything. Any other only has no value.
    pub(super) fn construct_or_unknown(
        &mut self,
        cxx_type: &CxxType,
        arguments: &[ExprValue],
    ) -> Outcome {
        self.construct(cxx_type, arguments).or_else(|why| match cxx_type {
            CxxType::Class(_) => Err(why),
            _ => Ok(Val::Unknown(why)),
        })
    }

    /// `new` and `make_unique`. A part of the subtarget is not made, but its class is noted.
    pub fn allocate(
        &mut self,
        cxx_type: &CxxType,
        class: &str,
        arguments: &[ExprValue],
    ) -> Outcome {
        if let CxxType::Singleton(singleton) = cxx_type {
            self.context.choose_class(*singleton, class);
            return Ok((*singleton).into());
        }
        let val = self.construct_or_unknown(cxx_type, arguments)?;
        Ok(Val::Pointer(Cell::new(cxx_type.clone(), val)))
    }

    pub(super) fn is_a(&self, object: &Object, class: &Name) -> bool {
        object.class == *class
            || self.program.code.class_and_bases(&object.class).contains(&&**class)
    }

    fn array(
        &mut self,
        variable: &Variable,
        lengths: &[Option<Expr>],
        element: &CxxType,
    ) -> Outcome {
        let given = match &variable.initializer {
            Initializer::Value(expr) => match self.eval(expr)? {
                Val::List(list) => Some(list.values()),
                other => return Ok(other),
            },
            _ => None,
        };
        self.rows(lengths, element, given)
    }

    /// An array with these lengths, outermost first. What is not `given` is zero, if anything is.
    fn rows(
        &mut self,
        lengths: &[Option<Expr>],
        element: &CxxType,
        given: Option<Vec<Val>>,
    ) -> Outcome {
        let (is_given, values) = (given.is_some(), given.unwrap_or_default());
        let length = match &lengths[0] {
            Some(length) => checked_length(self.eval(length).and_then(|it| self.integer(&it))?)?,
            None => values.len(),
        };
        self.spend(length)?;
        let mut values = values.into_iter();
        let cell = |_| match (values.next(), &lengths[1..]) {
            (Some(val), []) => self.new_cell(element, val),
            (None, []) => {
                let val = if is_given {
                    self.construct(element, &[])
                } else {
                    self.uninitialized(element)
                };
                Ok(Cell::new(element.clone(), val?))
            }
            (Some(Val::List(row)), inner) => {
                self.rows(inner, element, Some(row.values())).map(Cell::of)
            }
            (None, inner) => self.rows(inner, element, is_given.then(Vec::new)).map(Cell::of),
            (Some(other), _) => Err(other.not_a("a row in braces")),
        };
        let cells = (0..length).map(cell).collect::<Outcome<_>>()?;
        let row = |inner, _| CxxType::List(Rc::new(inner));
        Ok(Val::List(List::new(lengths[1..].iter().fold(element.clone(), row), cells)))
    }

    pub(super) fn copy(&mut self, object: &Rc<Object>) -> Outcome {
        let class = &object.class;
        let copies = |found: &&Declaration| {
            let function = self.program.function(found);
            function.is_some_and(|it| matches!(&*it.parameters, [only] if only.ty.path.name == *class && !only.ty.pointer))
        };
        if self.program.methods(class, class).iter().any(copies) {
            return self.instantiate(
                class,
                &[ExprValue::LValue(Cell::of(Val::Object(object.clone())))],
                false,
            );
        }
        let mut fields = object.fields.borrow().clone();
        self.spend(fields.len())?;
        for (name, cell) in &mut fields {
            if !object.references.borrow().contains(name) {
                *cell = self.new_cell(cell.cxx_type(), cell.get())?;
            }
        }
        let (class, references) = (class.clone(), object.references.clone());
        Ok(Val::Object(Rc::new(Object { class, fields: RefCell::new(fields), references })))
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

    /// A new object. If it `is_zeroed`, as by `T()` or `T{}`, a field that nothing sets is zero.
    pub(super) fn instantiate(
        &mut self,
        class: &Name,
        arguments: &[ExprValue],
        is_zeroed: bool,
    ) -> Outcome {
        let (program, object) = (self.program, Object::new(class, []));
        let does_something =
            |it: &&Declaration| program.function(it).is_none_or(|it| !it.body.is_empty());
        if program.methods(class, &"~".into()).iter().any(does_something) {
            return Err(self.stop(format!("the destructor of `{class}` is not modelled")));
        }
        let (this, constructors) = (Val::Object(object.clone()), program.methods(class, class));
        let mut given = arguments.iter().filter(|_| constructors.is_empty());
        for field in program.fields(class, self.frame.file).iter() {
            let make = |evaluator: &mut Self, variable: &Variable| {
                if variable.ty.reference {
                    object.references.borrow_mut().push(variable.name.clone());
                }
                match (given.next(), &variable.initializer, &variable.array) {
                    (Some(value), _, Some(lengths)) if let Val::List(list) = value.get() => {
                        let element = evaluator.cxx_type(&variable.ty)?;
                        evaluator.rows(lengths, &element, Some(list.values())).map(Cell::of)
                    }
                    (Some(value), ..) => evaluator.receive(variable, value.clone()),
                    (_, Initializer::None, None) if is_zeroed && constructors.is_empty() => {
                        evaluator.receive(variable, Val::list_of([0; 0]).into())
                    }
                    _ => evaluator.variable(variable),
                }
            };
            let cell = self.with_field(field, this.clone(), make);
            let cell = cell.unwrap_or_else(|why| Cell::of(Val::Unknown(why)));
            object.fields.borrow_mut().insert(Name::from(&*field.name), cell);
        }
        let is_left_over = given.next().is_some();
        match self.choose(&constructors, &[], arguments)? {
            Some(constructor) => self.invoke(constructor, this.clone(), &[], arguments)?,
            // `= default` is no definition.
            None if !is_left_over && (constructors.is_empty() || arguments.is_empty()) => {
                self.construct_bases(class, &this, &[]).map(|()| Val::Void)?
            }
            None => {
                return Ok(Val::Unknown(self.stop(format!("no constructor of `{class}` fits"))));
            }
        };
        Ok(this)
    }

    /// Runs the default constructor of each direct base that is not among the `initialized`.
    pub(super) fn construct_bases(
        &mut self,
        class: &str,
        this: &Val,
        initialized: &[&str],
    ) -> Outcome<()> {
        let program = self.program;
        let bases = program.code.index.named(class).find_map(|it| match &it.what {
            DeclKind::Class(bases) => Some(bases),
            _ => None,
        });
        let is_delegated = initialized.contains(&class);
        for base in
            bases.into_iter().flatten().filter(|it| !is_delegated && !initialized.contains(&&***it))
        {
            let name = Name::from(&**base);
            self.descend(self.here, |it| {
                match it.choose(&program.methods(&name, &name), &[], &[])? {
                    Some(constructor) => it.invoke(constructor, this.clone(), &[], &[]).map(drop),
                    None => it.construct_bases(base, this, &[]),
                }
            })?;
        }
        Ok(())
    }

    /// One `name(arguments)` of a constructor: a base class or a field.
    pub(super) fn initialize(&mut self, name: &Name, arguments: &[Expr]) -> Outcome<()> {
        let (this, arguments) = (self.frame.this.clone(), self.operands(arguments)?);
        let constructors = self.program.methods(name, name);
        if let (Val::Object(object), [ExprValue::LValue(referent)]) = (&this, &*arguments)
            && object.references.borrow().contains(name)
        {
            object.fields.borrow_mut().insert(name.clone(), referent.clone());
        } else if let Some(ExprValue::LValue(cell)) = self.field(&this, name)? {
            let val = match cell.cxx_type() {
                CxxType::Singleton(_) => return Ok(()),
                cxx_type => self.construct(cxx_type, &arguments)?,
            };
            cell.set(val);
        } else if let Some(constructor) = self.choose(&constructors, &[], &arguments)? {
            self.invoke(constructor, this, &[], &arguments)?;
        } else if name.ends_with("GenSubtargetInfo") {
            self.method(&this.into(), &"InitMCProcessorInfo".into(), &[], &arguments)?;
        }
        Ok(())
    }
}
