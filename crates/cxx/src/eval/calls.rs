//! Calls: of the backend's functions, of lambdas, and of the model.

use super::program::address;
use super::{Call, Evaluator, statements::Flow};
use crate::code::{DeclKind, Declaration};
use crate::syntax::ast::{
    Expr, ExprKind, Function, Initializer, Name, Path, Stmt, TemplateArgument,
};
use crate::value::{Cell, Closure, CxxType, ExprValue, Kind, Outcome, Val};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn call(&mut self, callee: &Expr, arguments: &[Expr]) -> Outcome {
        let (path, receiver) = match &callee.kind {
            ExprKind::Name(path) if !self.is_variable(path) => (path, None),
            ExprKind::Member { of, arrow, member } => (member, Some(self.receiver(of, *arrow)?)),
            _ => {
                let (function, arguments) = (self.eval(callee)?, self.operands(arguments)?);
                return self.apply(&function, &arguments);
            }
        };
        let may_be_assumed = !std::mem::take(&mut self.ignores_assumption);
        if let Some(assumed) = self.program.assumed(&path.name).filter(|_| may_be_assumed) {
            return Ok(assumed.into());
        }
        let template: Vec<Val> = path
            .arguments
            .iter()
            .map(|argument| self.template_argument(argument))
            .collect::<Outcome<_>>()?;
        let operands = self.operands(arguments)?;
        let mark = self.log.enter();
        let mut given = receiver.iter().chain(&operands).map(ExprValue::get);
        let first_unknown = given.find(|val| matches!(val, Val::Unknown(_)));
        let found = match &receiver {
            Some(receiver) => self.method(receiver, &path.name, &template, &operands)?,
            None => self.function(path, &template, &operands)?,
        };
        self.log.leave(mark);
        let val = found.or(first_unknown).unwrap_or_else(|| self.missing(path, "is not modelled"));
        let Val::Unknown(why) = val else {
            if receiver.is_some() {
                self.log.read(&path.name, true, &val);
            }
            return Ok(val);
        };
        Ok(Val::Unknown(self.locate(why)))
    }

    fn is_variable(&self, path: &Path) -> bool {
        path.scopes.is_empty() && self.local(&path.name).is_some()
    }

    fn template_argument(&mut self, argument: &TemplateArgument) -> Outcome {
        let ty = match argument {
            TemplateArgument::Value(expr) => return self.eval(expr),
            TemplateArgument::Type(ty) => ty,
        };
        if self.is_variable(&ty.path) {
            return Ok(self.name(&ty.path)?.get());
        }
        Ok(match self.cxx_type(ty)? {
            CxxType::Opaque(name) if !name.ends_with("SDNode") => {
                match self.name(&ty.path)?.get() {
                    Val::Unknown(_) => Val::CxxType(CxxType::Opaque(name)),
                    constant => constant,
                }
            }
            cxx_type => Val::CxxType(cxx_type),
        })
    }

    /// `name(arguments)`: a method of `this`, a function in scope, the model's, or a type.
    fn function(
        &mut self,
        path: &Path,
        template: &[Val],
        operands: &[ExprValue],
    ) -> Outcome<Option<Val>> {
        let this = self.frame.this.clone();
        let is_plain = path.scopes.is_empty();
        if is_plain && let Some(val) = self.own_method(&this, &path.name, template, operands)? {
            return Ok(Some(val));
        }
        let (candidates, in_scope) = self.program.callees.or(address(path), || {
            let (mut found, in_scope) = self.find(path, |what| *what == DeclKind::Function);
            found.retain(|function| *function.name != *function.owner());
            (found.into(), in_scope)
        });
        if in_scope
            && let Some(function) = self.choose_template(&candidates, template.len(), operands)
        {
            let is_method = self.class_of(&this).is_some_and(|class| {
                !function.scopes.is_empty()
                    && self.program.code.class_and_bases(&class).contains(&function.owner())
            });
            let this = if is_method { this } else { Val::Void };
            return self.invoke(function, this, template, operands).map(Some);
        }
        let arguments: Vec<Val> = operands.iter().map(ExprValue::get).collect();
        let call = Call {
            owner: path.owner(),
            name: &path.name,
            template,
            arguments: &arguments,
            operands,
        };
        if let Some(val) =
            self.or_unknown(&call, |evaluator| evaluator.program.api.function(evaluator, &call))
        {
            return Ok(Some(val));
        }
        let on_this = |evaluator: &mut Self| {
            evaluator.program.api.method(evaluator, &this.clone().into(), &call)
        };
        if is_plain && let Some(val) = self.or_unknown(&call, on_this) {
            return Ok(Some(val));
        }
        if let Some(function) = self.choose_template(&candidates, template.len(), operands) {
            return self.invoke(function, Val::Void, template, operands).map(Some);
        }
        match self.type_named(path)? {
            CxxType::Opaque(_) => Ok(self.clobber_arguments(operands)),
            cxx_type => Ok(Some(self.construct(&cxx_type, operands).unwrap_or_else(Val::Unknown))),
        }
    }

    /// `receiver.name(arguments)`; `None` if there is no such method.
    pub fn method(
        &mut self,
        receiver: &ExprValue,
        name: &Name,
        template: &[Val],
        operands: &[ExprValue],
    ) -> Outcome<Option<Val>> {
        let this = receiver.get();
        let is_object = matches!(this, Val::Object(_) | Val::Singleton(_));
        if is_object && let Some(val) = self.own_method(&this, name, template, operands)? {
            return Ok(Some(val));
        }
        let arguments: Vec<Val> = operands.iter().map(ExprValue::get).collect();
        let call = Call { owner: "", name, template, arguments: &arguments, operands };
        if let Some(val) = self
            .or_unknown(&call, |evaluator| evaluator.program.api.method(evaluator, receiver, &call))
        {
            return Ok(Some(val));
        }
        if !is_object && let Some(val) = self.own_method(&this, name, template, operands)? {
            return Ok(Some(val));
        }
        Ok(self.clobber_arguments(operands))
    }

    /// A method that is written in C++, by the backend or in the model.
    fn own_method(
        &mut self,
        this: &Val,
        name: &Name,
        template: &[Val],
        operands: &[ExprValue],
    ) -> Outcome<Option<Val>> {
        let Some(class) = self.class_of(this) else { return Ok(None) };
        let method =
            self.choose_template(&self.program.methods(&class, name), template.len(), operands);
        method.map(|method| self.invoke(method, this.clone(), template, operands)).transpose()
    }

    /// Where the model cannot answer, the result is unknown and the question goes on.
    fn or_unknown(
        &mut self,
        call: &Call<'_>,
        model: impl FnOnce(&mut Self) -> Outcome<Option<Val>>,
    ) -> Option<Val> {
        model(self).unwrap_or_else(|why| {
            self.clobber_arguments(call.operands);
            Some(Val::Unknown(why))
        })
    }

    /// A function that was not run may have set any variable that it was given.
    fn clobber_arguments(&self, operands: &[ExprValue]) -> Option<Val> {
        for cell in operands.iter().filter_map(|operand| operand.lvalue().ok()) {
            let could_be_set = matches!(
                cell.get(),
                Val::Int(_)
                    | Val::ApInt(_)
                    | Val::Symbolic(_)
                    | Val::ApFloat(_)
                    | Val::Value(_)
                    | Val::List(_)
                    | Val::Object(_)
                    | Val::Null
            );
            if could_be_set && self.locals.iter().any(|(_, local)| local.is(cell)) {
                cell.set(Val::Unknown(
                    self.stop("this call is not modelled, and may set its arguments"),
                ));
            }
        }
        for operand in operands {
            if let Val::Pointer(cell) = operand.get() {
                cell.set(Val::Unknown(
                    self.stop("this call is not modelled, and may set its arguments"),
                ));
            }
        }
        None
    }

    /// Calls a lambda, or a type that a variable stands for.
    pub fn apply(&mut self, callee: &Val, operands: &[ExprValue]) -> Outcome {
        match callee {
            Val::CxxType(cxx_type) => self.construct(cxx_type, operands),
            Val::Lambda(closure) => {
                let Closure { function, captured, frame } = &**closure;
                self.in_frame(frame.clone(), |evaluator| {
                    evaluator.locals.extend(captured.iter().cloned());
                    evaluator.enter(function, function, operands)
                })
            }
            other => Err(other.not_a("a function")),
        }
    }

    pub fn invoke(
        &mut self,
        declaration: &Declaration,
        this: Val,
        template: &[Val],
        operands: &[ExprValue],
    ) -> Outcome {
        let Some(function) = self.program.function(declaration) else {
            return Err(self
                .stop(format!("the declaration of `{}` is outside the subset", declaration.name)));
        };
        let defaults = match operands.len() < function.parameters.len()
            || template.len() < function.template.len()
        {
            true => self.with_defaults(declaration, &function),
            false => function.clone(),
        };
        self.within(declaration, this, |evaluator| {
            for (at, parameter) in function.template.iter().enumerate() {
                let val = match (
                    template.get(at),
                    &defaults.template.get(at).unwrap_or(parameter).initializer,
                ) {
                    (Some(given), _) => given.clone(),
                    (None, Initializer::Value(default)) => evaluator.eval(default)?,
                    (None, _) => deduce(&function, &parameter.name, operands),
                };
                let cell = evaluator.receive(parameter, val.into())?;
                evaluator.locals.push((parameter.name.clone(), cell));
            }
            evaluator.enter(&function, &defaults, operands)
        })
    }

    fn enter(
        &mut self,
        function: &Function,
        defaults: &Function,
        operands: &[ExprValue],
    ) -> Outcome {
        for (at, parameter) in function.parameters.iter().enumerate() {
            let cell = match operands.get(at) {
                Some(operand) => self.receive(parameter, operand.clone())?,
                None => self.variable(&defaults.parameters[at])?,
            };
            self.name_cell(parameter, cell)?;
        }
        for (name, arguments) in &function.members {
            let initialized =
                self.descend(self.here, |evaluator| evaluator.initialize(name, arguments));
            initialized.or_else(|why| self.recover_initializer(name, arguments, why))?;
        }
        let val = self.run(&function.body)?;
        match &function.result {
            Some(ty) if !ty.reference && !matches!(val, Val::Void) => {
                let cxx_type = self.cxx_type(ty)?;
                self.convert(val, &cxx_type)
            }
            _ => Ok(val),
        }
    }

    /// Runs the body of a function, for what it returns.
    pub fn run(&mut self, body: &[Stmt]) -> Outcome {
        match self.block(body, 0)? {
            Flow::Return(val) => Ok(val),
            Flow::Next => Ok(Val::Void),
            _ => Err(self.stop("this jump is outside the subset")),
        }
    }

    /// Runs a body that is one call, even if the user has said what that call returns.
    pub fn run_ignoring_assumption(&mut self, body: &[Stmt]) -> Outcome<bool> {
        self.ignores_assumption = true;
        let val = self.run(body)?;
        self.truth(&val)
    }

    pub(super) fn lambda(
        &mut self,
        function: &std::rc::Rc<Function>,
        by_reference: bool,
    ) -> Outcome {
        let mut captured = self.locals[self.frame.base..].to_vec();
        self.spend(captured.len())?;
        for (_, cell) in captured.iter_mut().filter(|_| !by_reference) {
            *cell = Cell::new(cell.cxx_type().clone(), cell.get());
        }
        Ok(Val::Lambda(
            Closure { function: function.clone(), captured, frame: self.frame.clone() }.into(),
        ))
    }
}

/// The type that a template's parameter takes from an argument.
fn deduce(function: &Function, name: &Name, operands: &[ExprValue]) -> Val {
    let mut given = function.parameters.iter().zip(operands);
    match given
        .find(|(parameter, _)| parameter.ty.path.name == *name)
        .and_then(|(_, operand)| operand.get().kind())
    {
        Some(Kind::Int(ty)) => Val::CxxType(CxxType::Int(ty)),
        _ => Val::CxxType(CxxType::Any),
    }
}
