//! The value of a name: a variable, a field, an enumerator or a global constant.

use super::Evaluator;
use super::program::address;
use crate::code::{DeclKind, Declaration};
use crate::integer::IntType;
use crate::syntax::ast::{Enum, ExprKind, Initializer, Name, Path, TemplateArgument, Variable};
use crate::value::{Cell, CxxType, ExprValue, Outcome, Singleton, Val};

impl Evaluator<'_, '_> {
    pub(super) fn name(&mut self, path: &Path) -> Outcome<ExprValue> {
        if path.scopes.is_empty() {
            if let Some(cell) = self.local(&path.name).cloned() {
                self.log.read(&path.name, false, &cell.get());
                return Ok(ExprValue::LValue(cell));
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
            self.find(path, |what| matches!(what, DeclKind::Enumerator(_) | DeclKind::Variable(_)));
        // A backend numbers its own nodes from a base that the model does not have.
        let is_node = |found: &&Declaration| found.file != 0 && found.owner().ends_with("ISD");
        let node = found.iter().copied().find(is_node).filter(|_| in_scope);
        let in_full = node.map(|node| Path { scopes: vec![node.owner().into()], ..path.clone() });
        if (!in_scope || node.is_some())
            && let Some(modelled) =
                self.program.api.constant(self, in_full.as_ref().unwrap_or(path))
        {
            return Ok(Some(modelled));
        }
        let Some(&found) = found.first() else { return Ok(None) };
        if let Some(known) = self.program.constants.get(&address(found)) {
            return Ok(Some(known));
        }
        // A constant is the same on every path, and what it reads is no evidence.
        let (forks, log) = (self.forks.take(), std::mem::take(&mut self.log));
        let val = self.within(found, Val::Void, |evaluator| evaluator.global(found));
        (self.forks, self.log) = (forks, log);
        Ok(val?.map(|val| self.program.constants.put(address(found), val)))
    }

    fn global(&mut self, declaration: &Declaration) -> Outcome<Option<Val>> {
        if let DeclKind::Enumerator(_) = declaration.what {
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
        let (cxx_type, given) =
            (self.cxx_type(ty)?, self.operands(given.map_or(&[], |given| given))?);
        self.construct(&cxx_type, &given).map(Some)
    }

    /// Declares the members of an enum as variables, up to `last`.
    pub(super) fn declare_enum(&mut self, members: &Enum, last: Option<&str>) -> Outcome<()> {
        let underlying = members.underlying.as_ref().map(|ty| self.cxx_type(ty)).transpose()?;
        let mut next = Val::from(0);
        for (name, written) in &members.members {
            let mut val = written.as_ref().map_or(Ok(next), |expr| self.eval(expr))?;
            next =
                val.int().map_or_else(Val::Unknown, |int| Val::Int(IntType::I64.of(int.value + 1)));
            if let Val::Int(int) = &mut val {
                let types = [IntType::I32, IntType::U32, IntType::I64];
                let fitting = types.into_iter().find(|ty| ty.holds(int.value)).unwrap_or(int.ty);
                *int = if let Some(CxxType::Int(ty)) = underlying { ty } else { fitting }
                    .of(int.value);
            }
            self.locals.push((name.clone(), Cell::of(val)));
            if last == Some(name) {
                break;
            }
        }
        Ok(())
    }

    /// `of.name`, if there is such a field.
    pub fn field(&mut self, of: &Val, name: &Name) -> Outcome<Option<ExprValue>> {
        let cell = match of {
            Val::Void => return Ok(None),
            Val::Unknown(_) => return Ok(Some(of.clone().into())),
            Val::Object(object) => object.field(name),
            Val::Singleton(singleton) if self.context.object(*singleton).is_some() => {
                self.program.api.member(self, *singleton, name)?
            }
            _ => return Ok(self.program.api.field(self, of, name).map(ExprValue::RValue)),
        };
        match (&cell, of) {
            (Some(cell), Val::Singleton(Singleton::Subtarget)) => {
                self.read_member(name, &cell.get())
            }
            (Some(cell), _) => self.log.read(name, false, &cell.get()),
            _ => {}
        }
        Ok(cell.map(ExprValue::LValue))
    }
}
