//! The value of a name: a variable, a field, an enumerator or a global constant.

use std::rc::Rc;

use super::Evaluator;
use super::program::address;
use crate::code::{DeclKind, Declaration};
use crate::integer::IntType;
use crate::syntax::ast::{
    Enum, ExprKind, Initializer, Name, Path, TemplateArgument, TypeName, Variable,
};
use crate::value::{
    Cell, Closure, CxxType, ExprValue, Family, Frame, Outcome, Singleton, Val, singleton_named,
};

impl Evaluator<'_, '_> {
    pub(super) fn name(&mut self, path: &Path) -> Outcome<ExprValue> {
        if path.scopes.is_empty() {
            if let Some(cell) = self.local(&path.name).cloned() {
                self.locals_read += 1;
                if !self.log.is_off {
                    self.log.read(&path.name, false, &cell.get());
                }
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
        // A member of an enum that the function declares, or of a base class, by its full name.
        if let Some(Val::CxxType(_)) = self.local(path.owner()).map(Cell::get)
            && let Some(member) = self.local(&path.name)
        {
            return Ok(member.get().into());
        }
        Ok(match self.constant(path)? {
            Some(val) => self.program.constants.put(address(path), val).into(),
            None if let Some(member) = self.static_member(path)? => member,
            // It counts what the selector does, and nothing reads it.
            None if self
                .program
                .code
                .file_text(self.frame.file)
                .contains(&format!("STATISTIC({},", path.name)) =>
            {
                ExprValue::LValue(Cell::of(0u64.into()))
            }
            None => self.missing(path, "is not known").into(),
        })
    }

    /// A static member of one of the backend's single objects, which its constructor may fill in.
    fn static_member(&mut self, path: &Path) -> Outcome<Option<ExprValue>> {
        let found =
            self.find(path, |what| matches!(what, DeclKind::Variable(_))).0.first().copied();
        match found
            .and_then(|it| singleton_named(it.owner()))
            .filter(|_| matches!(self.frame.this, Val::Void))
        {
            Some(owner) => self.field(&owner.into(), &path.name),
            None => Ok(None),
        }
    }

    /// `scope::name`, as a record may spell it.
    pub fn constant_named(&mut self, scope: &str, name: &str) -> Outcome {
        let path = Path {
            scopes: scope.split("::").map(Name::from).collect(),
            name: name.into(),
            arguments: vec![],
        };
        Ok(self.constant(&path)?.unwrap_or_else(|| self.missing(&path, "is not known")))
    }

    pub(super) fn constant(&mut self, path: &Path) -> Outcome<Option<Val>> {
        if let Some(assumed) = self.program.assumed(&path.name) {
            return Ok(Some(assumed.into()));
        }
        let (found, in_scope) =
            self.find(path, |what| matches!(what, DeclKind::Enumerator(_) | DeclKind::Variable(_)));
        // A backend's own nodes go by their names, as those of a dump do.
        let is_node = |found: &&Declaration| found.file != 0 && found.owner().ends_with("ISD");
        let in_scope = in_scope
            && found
                .first()
                .is_some_and(|it| it.file == 0 || self.program.code.folder(it.file).is_some());
        let node = found.iter().copied().find(is_node).filter(|_| in_scope);
        let in_full = node.map(|node| Path { scopes: vec![node.owner().into()], ..path.clone() });
        if (!in_scope || node.is_some())
            && let Some(modelled) =
                self.program.api.constant(self, in_full.as_ref().unwrap_or(path))
        {
            return Ok(Some(modelled));
        }
        let Some(&found) = found.first() else { return Ok(self.function_value(path)) };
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
            let members = self.enumerators(declaration).unwrap_or_default();
            return Ok(members.iter().find(|it| *it.0 == *declaration.name).map(|it| it.1.clone()));
        }
        let variables = self.program.variables(declaration).unwrap_or_default();
        let Some(variable) = variables.iter().find(|found| *found.name == *declaration.name) else {
            return Ok(None);
        };
        if &*variable.ty.path.name == "opt" {
            return self.option_default(variable);
        }
        // A field is no global, unless it is static. An array is taken never to be written.
        let is_field = self.type_declaration(&TypeName::named(declaration.owner()).path).is_some();
        let is_fixed = (variable.ty.constant || variable.ty.pointer || variable.array.is_some())
            && !matches!(variable.initializer, Initializer::None)
            && (!is_field || variable.ty.is_static || variable.ty.constant);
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

    /// The members of an enum, given it or one of them.
    pub(super) fn enumerators(&mut self, declaration: &Declaration) -> Option<Rc<[(Name, Val)]>> {
        let key = (declaration.file, declaration.range.start);
        if let Some(known) = self.program.enumerators.get(&key) {
            return Some(known);
        }
        let members = self.program.enumeration(declaration)?;
        let (forks, log) = (self.forks.take(), std::mem::take(&mut self.log));
        let all = self.descend(self.here, |evaluator| {
            evaluator.within(declaration, Val::Void, |evaluator| {
                evaluator.bind(&members.name, Val::CxxType(CxxType::Any));
                evaluator.declare_enum(&members)?;
                let own = evaluator.locals[evaluator.frame.base + 1..].iter();
                Ok(own.map(|(name, cell)| (name.clone(), cell.get())).collect())
            })
        });
        (self.forks, self.log) = (forks, log);
        Some(self.program.enumerators.put(key, all.ok()?))
    }

    /// Declares the members of an enum as variables, and gives the type that they are promoted to.
    pub(super) fn declare_enum(&mut self, members: &Enum) -> Outcome<IntType> {
        let underlying = members.underlying.as_ref().map(|ty| self.cxx_type(ty)).transpose()?;
        let (start, mut next) = (self.locals.len(), Val::from(0));
        for (name, written) in &members.members {
            let val = written.as_ref().map_or(Ok(next), |expr| self.eval(expr))?;
            let number = self.integer(&val);
            next = number.clone().map_or_else(Val::Unknown, |number| {
                Val::Int(
                    if IntType::I32.holds(number + 1) { IntType::I32 } else { IntType::I64 }
                        .of(number + 1),
                )
            });
            // One that stands for a node of the backend's must be a number, to count on from.
            let is_opcode = matches!(&val, Val::Symbol(it) if it.family == Family::Node && it.name.starts_with("ISD::") && self.frame.scopes.last().is_some_and(|it| it.ends_with("ISD")));
            let val = if is_opcode { self.numbered(&val)? } else { val };
            self.locals.push((name.clone(), Cell::new(CxxType::Pointer, val)));
        }
        let numbers: Vec<_> =
            self.locals[start..].iter().filter_map(|it| it.1.get().number().ok()).collect();
        let mut types = [IntType::I32, IntType::U32, IntType::I64].into_iter();
        let ty = match underlying {
            Some(CxxType::Int(ty)) => ty,
            _ if members.is_scoped => IntType::I32,
            _ => types.find(|ty| numbers.iter().all(|&it| ty.holds(it))).unwrap_or(IntType::U64),
        };
        for (_, cell) in &mut self.locals[start..] {
            *cell =
                Cell::of(cell.get().number().map_or_else(|_| cell.get(), |it| Val::Int(ty.of(it))));
        }
        Ok(ty)
    }

    /// A function that is named, and not called: the `isNullConstant` of `any_of(Ops, isNullConstant)`.
    fn function_value(&mut self, path: &Path) -> Option<Val> {
        let [found] = *self.find(path, |what| *what == DeclKind::Function).0 else { return None };
        let function = self.program.function(found).filter(|it| it.template.is_empty())?;
        let frame =
            Frame { base: 0, this: Val::Void, scopes: found.scopes.clone(), file: found.file };
        Some(Val::Lambda(Closure { function, captured: vec![], frame }.into()))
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
