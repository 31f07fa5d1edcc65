//! The data members of the selector, the subtarget and the backend's other single objects. Each
//! is made when it is first used.

use crate::code::Declaration;
use crate::eval::Machine;
use crate::eval::shape::{Shape, service_named};
use crate::eval::value::{Cell, Outcome, Service, Val};
use crate::integer::IntType;
use crate::syntax::ast::{ExprKind, Initializer, Name, StmtKind, Variable};

/// Members that LLVM's own base classes give, and those that a listing uses without declaring.
fn inherited(service: Service, name: &str) -> Option<Val> {
    Some(match (service, name) {
        (Service::Selector, "CurDAG") => Service::Dag.into(),
        (Service::Selector, "MF") => Service::Function.into(),
        (Service::Selector, "TM") => Service::Machine.into(),
        (Service::Selector, "TLI") => Service::Lowering.into(),
        (Service::Selector, "TII") => Service::Instructions.into(),
        (Service::Selector | Service::Lowering, "Subtarget") => Service::Subtarget.into(),
        (Service::Selector | Service::Machine, "OptLevel") => 2.into(),
        (Service::Machine, "TargetTriple") => Service::Triple.into(),
        (Service::Machine, "Options") => Service::Options.into(),
        (Service::Machine, "SubtargetMap") => Val::Null,
        _ => return None,
    })
}

impl Machine<'_, '_> {
    pub fn member(&mut self, service: Service, name: &Name) -> Outcome<Option<Cell>> {
        let Some(object) = self.world.object(service) else { return Ok(None) };
        if let Some(cell) = object.field(name) {
            return Ok(Some(cell));
        }
        let declared = self.program.field(&object.class, name);
        let feature =
            self.program.catalog.members.get(&**name).filter(|_| service == Service::Subtarget);
        let feature = feature.map(|&value| match value {
            "true" | "false" => Cell::new(Shape::Int(IntType::BOOL), (value == "false").into()),
            _ => Cell::of(0.into()),
        });
        let cell = match (inherited(service, name), declared, feature) {
            (Some(val), ..) => Cell::of(val),
            (_, Some(field), feature) => {
                let make = |machine: &mut Self, variable: &Variable| {
                    machine.declared(service, field, variable, feature)
                };
                self.with_field(field, service.into(), make)?
            }
            (_, None, Some(cell)) => cell,
            (None, None, None) => return Ok(None),
        };
        object.fields.borrow_mut().insert(name.clone(), cell.clone());
        if service == Service::Lowering && matches!(cell.shape(), Shape::Map) {
            let filled = self.fill_table(name, &cell);
            filled.unwrap_or_else(|why| cell.set(Val::Unknown(why)));
        }
        Ok(Some(cell))
    }

    fn declared(
        &mut self,
        service: Service,
        field: &Declaration,
        variable: &Variable,
        feature: Option<Cell>,
    ) -> Outcome<Cell> {
        if let Some(other) = service_named(&variable.ty.path.name) {
            return Ok(Cell::new(Shape::Service(other), other.into()));
        }
        // A constructor that was not run may have overridden any default.
        let class = self.world.class(service).into();
        let is_constructed = matches!(service, Service::Subtarget | Service::Machine)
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
            _ if service == Service::Selector => {
                Cell::of(self.set_for_function(&variable.name)?.unwrap_or_else(unknown))
            }
            _ => Cell::new(self.shape(&variable.ty)?, unknown()),
        })
    }

    /// The lowering's constructor is too long to run. But a table may be filled by a method of its
    /// own, which the constructor always calls.
    fn fill_table(&mut self, name: &Name, table: &Cell) -> Outcome<()> {
        let (program, class) = (self.program, self.world.class(Service::Lowering).into());
        let constructors = program.methods(&class, &class);
        for constructor in constructors.iter().filter_map(|found| program.function(found)) {
            for statement in &constructor.body {
                if let StmtKind::Expr(expr) = &statement.kind
                    && let ExprKind::Call(callee, arguments) = &expr.kind
                    && let (ExprKind::Name(path), []) = (&callee.kind, &**arguments)
                    && let [method] = *program.methods(&class, &path.name)
                    && program.code.text(method).contains(&**name)
                {
                    table.set(self.construct(&Shape::Map, &[])?);
                    self.invoke(method, Service::Lowering.into(), &[], &[])?;
                }
            }
        }
        Ok(())
    }

    /// What the selector's `runOnMachineFunction` assigns to a member.
    fn set_for_function(&mut self, name: &Name) -> Outcome<Option<Val>> {
        let class = self.world.class(Service::Selector).into();
        for method in &*self.program.methods(&class, &"runOnMachineFunction".into()) {
            let Some(function) = self.program.function(method) else { continue };
            for statement in &function.body {
                if let StmtKind::Expr(expr) = &statement.kind
                    && let ExprKind::Assign(None, target, value) = &expr.kind
                    && matches!(&target.kind, ExprKind::Name(path) if path.name == *name)
                {
                    return self.within(method, Service::Selector.into(), |machine| {
                        for parameter in &function.parameters {
                            machine.bind(&parameter.name, Service::Function);
                        }
                        machine.eval(value).map(Some)
                    });
                }
            }
        }
        Ok(None)
    }
}
