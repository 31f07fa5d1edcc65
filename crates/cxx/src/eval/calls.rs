//! Calls: of the backend's functions, of lambdas, and of the model.

use isel_dag::NodeId;

use super::program::address;
use super::{Call, Evaluator, statements::Flow};
use crate::code::{DeclKind, Declaration};
use crate::syntax::ast::{
    Captures, Expr, ExprKind, Function, Initializer, Name, Path, Stmt, TemplateArgument,
};
use crate::value::{Closure, CxxType, ExprValue, Kind, Outcome, Val, Why};

impl<'a> Evaluator<'_, 'a> {
    /// The result may be a [`Val::Reference`].
    pub(super) fn call(&mut self, callee: &Expr, arguments: &[Expr]) -> Outcome {
        let (path, receiver) = match &callee.kind {
            ExprKind::Name(path) if !self.is_variable(path) => (path, None),
            ExprKind::Member { of, arrow, member } => (member, Some(self.receiver(of, *arrow)?)),
            _ => {
                let (function, arguments) = (self.eval(callee)?, self.operands(arguments)?);
                return self.call_value(&function, &arguments);
            }
        };
        let may_be_assumed = !std::mem::take(&mut self.ignores_assumption);
        if let Some(assumed) = self.program.assumed(&path.name).filter(|_| may_be_assumed) {
            return Ok(assumed.into());
        }
        let template: Vec<Val> = path
            .arguments
            .iter()
            .map(|argument| match argument {
                // It names a class, whatever else may have that name.
                TemplateArgument::Type(ty)
                    if is_cast(&path.name) && !self.is_variable(&ty.path) =>
                {
                    Ok(Val::CxxType(CxxType::Opaque(ty.path.name.clone())))
                }
                _ => self.template_argument(argument),
            })
            .collect::<Outcome<_>>()?;
        let operands = self.operands(arguments)?;
        let mut given = receiver.iter().chain(&operands).map(ExprValue::get);
        let (unknown, mark) = (given.find(|val| matches!(val, Val::Unknown(_))), self.log.enter());
        let found = match &receiver {
            Some(receiver) => self.call_method(receiver, &path.name, &template, &operands)?,
            None => self.function(path, &template, &operands)?,
        };
        self.log.leave(mark);
        self.failed_edit.clone().map_or(Ok(()), Err)?;
        let val = found.or(unknown);
        let val = val.unwrap_or_else(|| self.missing(path, "is not modelled"));
        let Val::Unknown(why) = val else {
            if receiver.is_some() {
                self.log.read(&path.name, true, &val);
            }
            return Ok(val);
        };
        Ok(Val::Unknown(self.locate(why)))
    }

    pub(super) fn is_variable(&self, path: &Path) -> bool {
        path.scopes.is_empty() && self.local(&path.name).is_some()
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
        let (candidates, in_scope) = self.program.callees.or(address(path), || {
            let (mut found, in_scope) = self.find(path, |what| *what == DeclKind::Function);
            found.retain(|function| *function.name != *function.owner());
            // What is in LLVM's own files is likely to need more of them.
            let is_own = found
                .first()
                .is_some_and(|it| it.file == 0 || self.program.code.folder(it.file).is_some());
            (found.into(), in_scope && is_own)
        });
        // Within a class, its own name makes another object.
        let is_class = matches!(&this, Val::Object(object) if self.is_a(object, &path.name));
        if is_plain
            && !is_class
            && let Some(val) = self.own_method(&this, &path.name, template, operands)?
        {
            return Ok(Some(val));
        }
        if in_scope && let Some(function) = self.choose(&candidates, template, operands)? {
            let is_method = !function.scopes.is_empty()
                && self.class_of(&this).is_some_and(|class| {
                    self.program.code.class_and_bases(&class).contains(&function.owner())
                });
            let this = if is_method { this } else { Val::Void };
            return self.call_declared(function, this, template, operands).map(Some);
        }
        let arguments: Vec<Val> = operands.iter().map(ExprValue::get).collect();
        let call = Call {
            owner: path.owner(),
            name: &path.name,
            template,
            arguments: &arguments,
            operands,
        };
        // A method hides a function, and may be named by its class: `TargetLowering::isLegal(…)`.
        let is_of_this = is_plain
            || self.class_of(&this).is_some_and(|class| {
                self.program.code.class_and_bases(&class).contains(&path.owner())
            });
        let on_this = |evaluator: &mut Self| {
            evaluator.program.api.method(evaluator, &this.clone().into(), &call)
        };
        if let Some(val) =
            self.or_unknown(&call, |evaluator| evaluator.program.api.function(evaluator, &call))
        {
            return Ok(Some(val));
        }
        if is_of_this && let Some(val) = self.or_unknown(&call, on_this) {
            return Ok(Some(val));
        }
        if let Some(function) = self.choose(&candidates, template, operands)? {
            return self.call_declared(function, Val::Void, template, operands).map(Some);
        }
        if is_plain && let Some(member) = self.field(&this, &path.name)? {
            return self.call_value(&member.get(), operands).map(Some);
        }
        match (self.type_named(path)?, &*path.name, &*path.arguments) {
            (_, "make_unique", [TemplateArgument::Type(ty)]) => {
                let cxx_type = self.cxx_type(ty)?;
                self.allocate(&cxx_type, &ty.path.name, operands).map(Some)
            }
            (CxxType::Opaque(_), ..) => Ok(self.pass_over(&path.name, operands)),
            (cxx_type, ..) => self.construct_or_unknown(&cxx_type, operands).map(Some),
        }
    }

    /// One of LLVM's functions that is modelled in Rust.
    pub fn model_function(
        &mut self,
        name: &str,
        template: &[Val],
        operands: &[ExprValue],
    ) -> Outcome {
        let arguments: Vec<Val> = operands.iter().map(ExprValue::get).collect();
        let call = Call { owner: "", name, template, arguments: &arguments, operands };
        Ok(self
            .program
            .api
            .function(self, &call)?
            .unwrap_or_else(|| self.missing(&name, "is not modelled")))
    }

    /// `receiver.name(arguments)`; `None` if there is no such method.
    pub fn method(
        &mut self,
        receiver: &ExprValue,
        name: &Name,
        template: &[Val],
        operands: &[ExprValue],
    ) -> Outcome<Option<Val>> {
        Ok(self.call_method(receiver, name, template, operands)?.map(Val::decayed))
    }

    fn call_method(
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
        if let Some(method) = self.method_of_own_node(&this, name)? {
            return self.call_declared(method, this, template, operands).map(Some);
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
        // A method that was not run may have changed its object.
        if !matches!(this, Val::Value(_) | Val::Int(_)) {
            self.pass_over(name, std::slice::from_ref(receiver));
        }
        Ok(self.pass_over(name, operands))
    }

    /// What `classof` says of a node, if `class` is a subclass of `SDNode` that the backend defines.
    pub fn is_own_node(&mut self, class: &Name, node: NodeId) -> Outcome<Option<bool>> {
        let tests = self.program.methods(class, &"classof".into());
        let Some(test) = tests.iter().find(|it| self.program.code.folder(it.file).is_some()) else {
            return Ok(None);
        };
        let said = self.invoke(test, Val::Void, &[], &[node.into()])?;
        self.truth(&said).map(Some)
    }

    /// A method of such a class hides LLVM's of the same name.
    fn method_of_own_node(&mut self, this: &Val, name: &Name) -> Outcome<Option<&'a Declaration>> {
        let (Val::Node(node), code) = (this, self.program.code) else { return Ok(None) };
        if self.dag()?[*node].opcode.generic().is_some() {
            return Ok(None);
        }
        let is_method = |it: &&Declaration| {
            it.what == DeclKind::Function
                && it.owner().ends_with("SDNode")
                && code.folder(it.file).is_some()
        };
        for method in code.index.named(name).filter(is_method) {
            if self.is_own_node(&method.owner().into(), *node)? == Some(true) {
                return Ok(Some(method));
            }
        }
        Ok(None)
    }

    /// A method that is written in C++, by the backend or in the model.
    pub(super) fn own_method(
        &mut self,
        this: &Val,
        name: &Name,
        template: &[Val],
        operands: &[ExprValue],
    ) -> Outcome<Option<Val>> {
        let Some(class) = self.class_of(this) else { return Ok(None) };
        let method = self.choose(&self.program.methods(&class, name), template, operands)?;
        method
            .map(|method| self.call_declared(method, this.clone(), template, operands))
            .transpose()
    }

    /// Where the model cannot answer, the result is unknown and the question goes on.
    fn or_unknown(
        &mut self,
        call: &Call<'_>,
        model: impl FnOnce(&mut Self) -> Outcome<Option<Val>>,
    ) -> Option<Val> {
        model(self).unwrap_or_else(|why| {
            self.clobber_arguments(call.operands, &self.locate(why.clone()));
            Some(Val::Unknown(why))
        })
    }

    fn pass_over(&self, name: &str, operands: &[ExprValue]) -> Option<Val> {
        let why = self.stop(format!("`{name}` is not modelled, and may set its arguments"));
        self.clobber_arguments(operands, &why);
        None
    }

    /// A function that was not run may have set any variable that it was given.
    fn clobber_arguments(&self, operands: &[ExprValue], why: &Why) {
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
                    | Val::Optional(_)
                    | Val::Flags(_)
                    | Val::Double(_)
                    | Val::Single(_)
            );
            if could_be_set && self.locals.iter().any(|(_, local)| local.is(cell)) {
                cell.set(Val::Unknown(why.clone()));
            }
        }
        for operand in operands {
            if let Val::Pointer(cell) = operand.get() {
                cell.set(Val::Unknown(why.clone()));
            }
        }
    }

    /// Calls a lambda, an object, or a type that a variable stands for.
    pub fn apply(&mut self, callee: &Val, operands: &[ExprValue]) -> Outcome {
        self.call_value(callee, operands).map(Val::decayed)
    }

    fn call_value(&mut self, callee: &Val, operands: &[ExprValue]) -> Outcome {
        match callee {
            Val::CxxType(cxx_type) => self.construct(cxx_type, operands),
            Val::Lambda(closure) if closure.function.parameters.len() >= operands.len() => {
                let Closure { function, captured, frame } = &**closure;
                self.by_way_of(self.here, |evaluator| {
                    evaluator.in_frame(frame.clone(), |evaluator| {
                        evaluator.locals.extend(captured.iter().cloned());
                        evaluator.enter(function, function, operands)
                    })
                })
            }
            Val::Object(_)
                if let Some(val) =
                    self.own_method(callee, &"operator()".into(), &[], operands)? =>
            {
                Ok(val)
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
        self.call_declared(declaration, this, template, operands).map(Val::decayed)
    }

    pub(super) fn call_declared(
        &mut self,
        declaration: &Declaration,
        this: Val,
        template: &[Val],
        operands: &[ExprValue],
    ) -> Outcome {
        let Some(function) = self.program.function(declaration) else {
            return Err(self.stop(format!(
                "`{}` cannot be read: it has a syntax error, or is outside the subset",
                declaration.name
            )));
        };
        let defaults = match operands.len() < function.parameters.len()
            || template.len() < function.template.len()
        {
            true => self.with_defaults(declaration, &function),
            false => function.clone(),
        };
        // The model's lines are nobody's to read, so an edit in it is that of its caller.
        let call = if declaration.file == 0 { isel_source::Span::NONE } else { self.here };
        self.by_way_of(call, |evaluator| {
            evaluator.within(declaration, this, |evaluator| {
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
                if function.result.is_none()
                    && matches!(evaluator.frame.this, Val::Object(_))
                    && *declaration.name == *declaration.owner()
                {
                    let initialized: Vec<_> = function.members.iter().map(|it| &*it.0).collect();
                    evaluator.construct_bases(
                        &declaration.name,
                        &evaluator.frame.this.clone(),
                        &initialized,
                    )?;
                }
                evaluator.enter(&function, &defaults, operands)
            })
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
                None => self.variable(defaults.parameters.get(at).unwrap_or(parameter))?,
            };
            self.name_cell(parameter, cell)?;
        }
        for (name, arguments) in &function.members {
            let initialized =
                self.descend(self.here, |evaluator| evaluator.initialize(name, arguments));
            initialized.or_else(|why| self.recover_initializer(name, arguments, why))?;
        }
        match (self.run_for_place(&function.body)?, &function.result) {
            (ExprValue::LValue(cell), Some(ty)) if ty.reference => Ok(Val::Reference(cell)),
            (result, Some(ty)) if ty.reference || matches!(result.get(), Val::Void) => {
                Ok(result.get())
            }
            (result, Some(ty)) => {
                let cxx_type = self.cxx_type(ty)?;
                self.convert(result.get(), &cxx_type)
            }
            (result, None) => self.convert(result.get(), &CxxType::Any),
        }
    }

    /// Runs the body of a function, for what it returns.
    pub fn run(&mut self, body: &[Stmt]) -> Outcome {
        Ok(self.run_for_place(body)?.get())
    }

    fn run_for_place(&mut self, body: &[Stmt]) -> Outcome<ExprValue> {
        match self.block(body, 0)? {
            Flow::Return(result) => Ok(result),
            Flow::Next => Ok(Val::Void.into()),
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
        captures: &Captures,
    ) -> Outcome {
        // One that is not captured can only be a constant, or a type, so it is as well to share it.
        let mut captured = self.locals[self.frame.base..].to_vec();
        self.spend(captured.len())?;
        for (name, cell) in &mut captured {
            let named = captures.named.iter().find(|it| it.0 == *name);
            if named.map_or(captures.copies, |(_, is_shared, _)| !is_shared) {
                *cell = self.new_cell(cell.cxx_type(), cell.get())?;
            }
        }
        for (name, is_shared, value) in &captures.named {
            let cell = match value.as_ref().map(|it| self.typed_operand(it)).transpose()? {
                Some(ExprValue::LValue(cell)) if *is_shared => cell,
                Some(value) => self.new_cell(&CxxType::Any, value.get())?,
                None => continue,
            };
            captured.push((name.clone(), cell));
        }
        Ok(Val::Lambda(
            Closure { function: function.clone(), captured, frame: self.frame.clone() }.into(),
        ))
    }
}

/// Whether a function is one of those of LLVM's `Casting.h`.
fn is_cast(name: &str) -> bool {
    ["isa", "cast", "dyn_cast"].iter().any(|it| {
        name.strip_prefix(it).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
    })
}

/// The type that a template's parameter takes from an argument.
fn deduce(function: &Function, name: &Name, operands: &[ExprValue]) -> Val {
    let mut given = function.parameters.iter().zip(operands);
    match given
        .find(|(parameter, _)| parameter.ty.path.name == *name && !parameter.ty.pointer)
        .map(|(_, operand)| operand.get())
    {
        Some(val) if let Some(Kind::Int(ty)) = val.kind() => Val::CxxType(CxxType::Int(ty)),
        Some(Val::Double(_)) => Val::CxxType(CxxType::Double),
        Some(Val::Single(_)) => Val::CxxType(CxxType::Single),
        _ => Val::CxxType(CxxType::Any),
    }
}
