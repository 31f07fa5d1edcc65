//! The data members of the selector, the subtarget and the backend's other single objects. Each
//! is made when it is first used.

use crate::code::Declaration;
use crate::eval::Evaluator;
use crate::integer::IntType;
use crate::syntax::ast::{ExprKind, Initializer, Name, StmtKind, Variable};
use crate::value::{Cell, CxxType, Outcome, Singleton, Val, singleton_named};

/// Members that LLVM's own base classes give, and those that a listing uses without declaring.
fn inherited(singleton: Singleton, name: &str) -> Option<Val> {
    Some(match (singleton, name) {
        (Singleton::Selector, "CurDAG") => Singleton::Dag.into(),
        (Singleton::Selector, "MF") => Singleton::Function.into(),
        (Singleton::Selector, "TM") => Singleton::TargetMachine.into(),
        (Singleton::Selector, "TLI") => Singleton::Lowering.into(),
        (Singleton::Selector, "TII") => Singleton::Instructions.into(),
        (Singleton::Selector | Singleton::Lowering, "Subtarget") => Singleton::Subtarget.into(),
        (Singleton::TargetMachine, "TargetTriple") => Singleton::Triple.into(),
        (Singleton::TargetMachine, "Options") => Singleton::Options.into(),
        (Singleton::TargetMachine, "SubtargetMap") => Val::Null,
        _ => return None,
    })
}

impl Evaluator<'_, '_> {
    pub(super) fn member(&mut self, singleton: Singleton, name: &Name) -> Outcome<Option<Cell>> {
        let Some(object) = self.context.object(singleton) else { return Ok(None) };
        if &**name == "OptLevel"
            && matches!(singleton, Singleton::Selector | Singleton::TargetMachine)
        {
            return Ok(Some(Cell::of(self.opt_level().into())));
        } else if let Some(cell) = object.field(name) {
            return Ok(Some(cell));
        }
        let declared = self.program.field(&object.class, name);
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
        if singleton == Singleton::Lowering && matches!(cell.cxx_type(), CxxType::Map) {
            let filled = self.fill_table(name, &cell);
            filled.unwrap_or_else(|why| cell.set(Val::Unknown(why)));
        }
        Ok(Some(cell))
    }

    fn declared(
        &mut self,
        singleton: Singleton,
        field: &Declaration,
        variable: &Variable,
        feature: Option<Cell>,
    ) -> Outcome<Cell> {
        if let Some(other) = singleton_named(&variable.ty.path.name) {
            return Ok(Cell::new(CxxType::Singleton(other), other.into()));
        }
        // A constructor that was not run may have overridden any default.
        let class = self.context.class(singleton).into();
        let is_constructed = matches!(singleton, Singleton::Subtarget | Singleton::TargetMachine)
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
            (Initializer::Value(_), _) if is_constructed || variable.ty.constant => {
                self.variable(variable)?
            }
            (Initializer::None, _) if is_constructed && &*variable.ty.path.name == "optional" => {
                self.variable(variable)?
            }
            _ if singleton == Singleton::Selector => {
                Cell::of(self.set_for_function(&variable.name)?.unwrap_or_else(unknown))
            }
            _ => Cell::new(self.cxx_type(&variable.ty)?, unknown()),
        })
    }

    /// The lowering's constructor is too long to run. But a table may be filled by a method of its
    /// own, which the constructor always calls.
    fn fill_table(&mut self, name: &Name, table: &Cell) -> Outcome<()> {
        let (program, class) = (self.program, self.context.class(Singleton::Lowering).into());
        let constructors = program.methods(&class, &class);
        for constructor in constructors.iter().filter_map(|found| program.function(found)) {
            for statement in &constructor.body {
                if let StmtKind::Expr(expr) = &statement.kind
                    && let ExprKind::Call(callee, arguments) = &expr.kind
                    && let (ExprKind::Name(path), []) = (&callee.kind, &**arguments)
                    && let [method] = *program.methods(&class, &path.name)
                    && program.code.text(method).contains(&**name)
                {
                    table.set(self.construct(&CxxType::Map, &[])?);
                    self.invoke(method, Singleton::Lowering.into(), &[], &[])?;
                }
            }
        }
        Ok(())
    }

    /// What the selector's `runOnMachineFunction` assigns to a member.
    fn set_for_function(&mut self, name: &Name) -> Outcome<Option<Val>> {
        let class = self.context.class(Singleton::Selector).into();
        for method in &*self.program.methods(&class, &"runOnMachineFunction".into()) {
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
