//! The data members of the selector, the subtarget and the backend's other single objects. Each
//! is made when it is first used.

use crate::code::{DeclKind, Declaration};
use crate::eval::Evaluator;
use crate::integer::IntType;
use crate::syntax::ast::{ExprKind, Initializer, Name, StmtKind, Variable};
use crate::value::{Cell, CxxType, Object, Outcome, Singleton, Val, singleton_named};

/// Members that LLVM's own base classes give, and those that a listing uses without declaring.
fn inherited(singleton: Singleton, name: &str) -> Option<Val> {
    Some(match (singleton, name) {
        (Singleton::Selector, "CurDAG") => Singleton::Dag.into(),
        (Singleton::Selector, "MF") => Singleton::Function.into(),
        (Singleton::Selector, "TM") => Singleton::TargetMachine.into(),
        (Singleton::Selector, "TLI") => Singleton::Lowering.into(),
        (Singleton::Selector, "RegInfo") => Singleton::VirtualRegisters.into(),
        (Singleton::Selector, "TII") => Singleton::Instructions.into(),
        (Singleton::Selector | Singleton::Lowering, "Subtarget") => Singleton::Subtarget.into(),
        (Singleton::TargetMachine, "TargetTriple") => Singleton::Triple.into(),
        (Singleton::TargetMachine, "Options") => Singleton::Options.into(),
        (Singleton::TargetMachine, "SubtargetMap") => Val::Null,
        _ => return None,
    })
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn member(&mut self, singleton: Singleton, name: &Name) -> Outcome<Option<Cell>> {
        let Some(object) = self.context.object(singleton) else { return Ok(None) };
        if &**name == "OptLevel"
            && matches!(singleton, Singleton::Selector | Singleton::TargetMachine)
        {
            return Ok(Some(Cell::of(self.opt_level().into())));
        }
        let is_being_made = singleton == Singleton::FunctionInfo && self.recovers;
        if singleton == Singleton::FunctionInfo
            && !is_being_made
            && self.program.is_set_in_lowering(&object.class, name)
        {
            return Ok(Some(Cell::of(Val::unknown(format!(
                "`{name}` is set while the function is lowered"
            )))));
        } else if let Some(cell) = object.field(name) {
            return Ok(Some(cell));
        }
        let declared = self.program.field(&object.class, name);
        if singleton == Singleton::Selector && self.context.stale_members.borrow().contains(name) {
            return Ok(Some(Cell::of(Val::unknown(format!(
                "`{name}` was set for an earlier node"
            )))));
        }
        if declared.is_some_and(|it| !self.is_part(it)) {
            self.construct_part(singleton);
            if let Some(cell) = object.field(name) {
                return Ok(Some(cell));
            }
        }
        let feature = self
            .program
            .feature_table
            .members
            .get(&**name)
            .filter(|_| singleton == Singleton::Subtarget);
        let feature = feature.map(|&value| match value {
            "true" | "false" => Cell::new(CxxType::Int(IntType::BOOL), (value == "false").into()),
            _ => Cell::of(0.into()),
        });
        if singleton == Singleton::Selector && &**name == "FuncInfo" && declared.is_none() {
            return Ok(Some(Cell::of(
                self.construct(&CxxType::Class("FunctionLoweringInfo".into()), &[])?,
            )));
        }
        let cell = match (inherited(singleton, name), declared, feature) {
            (Some(val), ..) => Cell::of(val),
            (_, Some(field), feature) => {
                let make = |evaluator: &mut Self, variable: &Variable| {
                    evaluator.declared(singleton, field, variable, feature)
                };
                self.with_field(field, singleton.into(), make)?
            }
            (_, None, Some(cell)) => cell,
            (None, None, None) => return Ok(None),
        };
        object.fields.borrow_mut().insert(name.clone(), cell.clone());
        Ok(Some(cell))
    }

    /// Whether a member only refers to another of the single objects.
    fn is_part(&self, field: &Declaration) -> bool {
        self.program
            .variables(field)
            .is_some_and(|all| all.iter().any(|it| singleton_named(&it.ty.path.name).is_some()))
    }

    fn declared(
        &mut self,
        singleton: Singleton,
        field: &Declaration,
        variable: &Variable,
        feature: Option<Cell>,
    ) -> Outcome<Cell> {
        if let Some(other) = singleton_named(&variable.ty.path.name) {
            if !variable.ty.pointer && !variable.ty.reference {
                self.context.choose_class(other, &variable.ty.path.name);
            }
            return Ok(Cell::new(CxxType::Singleton(other), other.into()));
        }
        // A constructor that was not run may have overridden any default.
        let class = self.context.class(singleton);
        let is_constructed = singleton != Singleton::Selector
            && self
                .program
                .methods(&class, &class)
                .iter()
                .all(|found| self.program.function(found).is_some());
        let unknown = || {
            Val::unknown(format!("the value of `{}::{}` is not known", field.owner(), field.name))
        };
        Ok(match (&variable.initializer, feature) {
            (Initializer::None, Some(cell)) => cell,
            (Initializer::None, _)
                if variable.ty.is_static
                    && let Some(definition) = self.definition_of(field) =>
            {
                self.with_field(definition, Val::Void, Self::variable)?
            }
            (Initializer::Value(_), _) if is_constructed || variable.ty.constant => {
                self.variable(variable)?
            }
            (Initializer::None, _) if is_constructed && &*variable.ty.path.name == "optional" => {
                self.variable(variable)?
            }
            (Initializer::None, _)
                if (is_constructed || singleton == Singleton::Selector)
                    && matches!(
                        self.cxx_type(&variable.ty)?,
                        CxxType::List(_)
                            | CxxType::Array(..)
                            | CxxType::Keyed(..)
                            | CxxType::Register
                    ) =>
            {
                self.variable(variable)?
            }
            _ if singleton == Singleton::Selector => {
                match self.set_for_function(&variable.name)? {
                    Some(val) => {
                        self.cxx_type(&variable.ty).and_then(|ty| self.new_cell(&ty, val))?
                    }
                    None if matches!(variable.initializer, Initializer::Value(_)) => {
                        self.variable(variable)?
                    }
                    None => Cell::of(unknown()),
                }
            }
            _ => match self.cxx_type(&variable.ty)? {
                // None of its fields is known, but it may have methods that read none.
                CxxType::Class(class) => {
                    Cell::new(CxxType::Class(class.clone()), Val::Object(Object::new(&class, [])))
                }
                cxx_type => Cell::new(cxx_type, unknown()),
            },
        })
    }

    /// Where a static member is given its value, outside its class.
    fn definition_of(&self, field: &Declaration) -> Option<&'a Declaration> {
        let mut all = self.program.code.index.named(&field.name);
        all.find(|it| {
            !self.program.code.is_header(it.file) && matches!(it.what, DeclKind::Variable(_))
        })
    }

    /// What the selector's `runOnMachineFunction` assigns to a member.
    fn set_for_function(&mut self, name: &Name) -> Outcome<Option<Val>> {
        let (class, code) = (self.context.class(Singleton::Selector), self.program.code);
        // Each class's calls that of its base.
        for method in code
            .class_and_bases(&class)
            .iter()
            .flat_map(|it| code.methods(it, "runOnMachineFunction"))
        {
            let Some(function) = self.program.function(method) else { continue };
            for statement in &function.body {
                if let StmtKind::Expr(expr) = &statement.kind
                    && let ExprKind::Assign(None, target, value) = &expr.kind
                    && matches!(&target.kind, ExprKind::Name(path) if path.name == *name)
                {
                    return self.within(method, Singleton::Selector.into(), |evaluator| {
                        for parameter in &function.parameters {
                            evaluator.bind(&parameter.name, Singleton::Function);
                        }
                        evaluator.eval(value).map(Some)
                    });
                }
            }
        }
        Ok(None)
    }
}
