//! The value of a name: a variable, a field, an enumerator or a global constant.

use super::Machine;
use super::program::address;
use super::shape::Shape;
use super::value::{Cell, Operand, Outcome, Service, Val};
use crate::code::{Declaration, What};
use crate::integer::IntType;
use crate::syntax::ast::{Enum, ExprKind, Initializer, Name, Path, TemplateArgument, Variable};

impl Machine<'_, '_> {
    pub(super) fn name(&mut self, path: &Path) -> Outcome<Operand> {
        if path.scopes.is_empty() {
            if let Some(cell) = self.local(&path.name).cloned() {
                self.trail.read(&path.name, false, &cell.get());
                return Ok(Operand::Place(cell));
            }
            if let Some(known) = self.program.constants.get(&address(path)) {
                return Ok(known.into());
            }
            if let Some(field) = self.field(&self.frame.this.clone(), &path.name)? {
                return Ok(field);
            }
        }
        if let Some(known) = self.program.constants.get(&address(path)) {
            return Ok(known.into());
        }
        Ok(match self.constant(path)? {
            Some(val) => self.program.constants.put(address(path), val).into(),
            None => self.missing(path, "is not known").into(),
        })
    }

    pub(super) fn constant(&mut self, path: &Path) -> Outcome<Option<Val>> {
        if let Some(assumed) = self.program.assumed(&path.name) {
            return Ok(Some(assumed.into()));
        }
        let (found, in_scope) =
            self.find(path, |what| matches!(what, What::Enumerator(_) | What::Variable(_)));
        // A backend numbers its own nodes from a base that the model does not have.
        let is_node = |found: &&Declaration| found.file != 0 && found.owner().ends_with("ISD");
        let node = found.iter().copied().find(is_node).filter(|_| in_scope);
        let in_full = node.map(|node| Path { scopes: vec![node.owner().into()], ..path.clone() });
        if (!in_scope || node.is_some())
            && let Some(modelled) = self.modelled_constant(in_full.as_ref().unwrap_or(path))
        {
            return Ok(Some(modelled));
        }
        let Some(&found) = found.first() else { return Ok(None) };
        if let Some(known) = self.program.constants.get(&address(found)) {
            return Ok(Some(known));
        }
        // A constant is the same on every path, and what it reads is no evidence.
        let (forks, trail) = (self.forks.take(), std::mem::take(&mut self.trail));
        let val = self.within(found, Val::Void, |machine| machine.global(found));
        (self.forks, self.trail) = (forks, trail);
        Ok(val?.map(|val| self.program.constants.put(address(found), val)))
    }

    fn global(&mut self, declaration: &Declaration) -> Outcome<Option<Val>> {
        if let What::Enumerator(_) = declaration.what {
            let Some(members) = self.program.enumeration(declaration) else { return Ok(None) };
            self.declare_enum(&members, Some(&declaration.name))?;
            return Ok(self.local(&declaration.name).map(Cell::get));
        }
        let variables = self.program.variables(declaration).unwrap_or_default();
        let Some(variable) = variables.iter().find(|found| *found.name == *declaration.name) else {
            return Ok(None);
        };
        if &*variable.ty.path.name == "opt" {
            return self.option_default(variable);
        }
        let is_fixed = variable.ty.constant || variable.ty.pointer;
        is_fixed.then(|| Ok(self.variable(variable)?.get())).transpose()
    }

    /// What a `cl::opt` holds when its flag is not given.
    fn option_default(&mut self, option: &Variable) -> Outcome<Option<Val>> {
        let (Initializer::Arguments(arguments), Some(TemplateArgument::Type(ty))) =
            (&option.initializer, option.ty.path.arguments.first())
        else {
            return Ok(None);
        };
        let given = arguments.iter().find_map(|argument| match &argument.kind {
            ExprKind::Call(callee, given) => {
                matches!(&callee.kind, ExprKind::Name(path) if &*path.name == "init")
                    .then_some(given)
            }
            _ => None,
        });
        let (shape, given) = (self.shape(ty)?, self.operands(given.map_or(&[], |given| given))?);
        self.construct(&shape, &given).map(Some)
    }

    /// Declares the members of an enum as variables, up to `last`.
    pub(super) fn declare_enum(&mut self, members: &Enum, last: Option<&str>) -> Outcome<()> {
        let underlying = members.underlying.as_ref().map(|ty| self.shape(ty)).transpose()?;
        let mut next = Val::from(0);
        for (name, written) in &members.members {
            let mut val = written.as_ref().map_or(Ok(next), |expr| self.eval(expr))?;
            next =
                val.int().map_or_else(Val::Unknown, |int| Val::Int(IntType::I64.of(int.value + 1)));
            if let Val::Int(int) = &mut val {
                let types = [IntType::I32, IntType::U32, IntType::I64];
                let fitting = types.into_iter().find(|ty| ty.holds(int.value)).unwrap_or(int.ty);
                *int =
                    if let Some(Shape::Int(ty)) = underlying { ty } else { fitting }.of(int.value);
            }
            self.locals.push((name.clone(), Cell::of(val)));
            if last == Some(name) {
                break;
            }
        }
        Ok(())
    }

    /// `of.name`, if there is such a field.
    pub fn field(&mut self, of: &Val, name: &Name) -> Outcome<Option<Operand>> {
        let cell = match of {
            Val::Void => return Ok(None),
            Val::Unknown(_) => return Ok(Some(of.clone().into())),
            Val::Object(object) => object.field(name),
            Val::Service(service) if self.world.object(*service).is_some() => {
                self.member(*service, name)?
            }
            _ => return Ok(self.modelled_field(of, name).map(Operand::Plain)),
        };
        match (&cell, of) {
            (Some(cell), Val::Service(Service::Subtarget)) => {
                self.trail.read_member(name, &cell.get())
            }
            (Some(cell), _) => self.trail.read(name, false, &cell.get()),
            _ => {}
        }
        Ok(cell.map(Operand::Place))
    }
}
