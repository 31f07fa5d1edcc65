//! The [`MirHooks`] that run a backend's own C++, as methods of its `InstructionSelector`.

use std::rc::Rc;

use isel_hooks::{Answer, Evidence, MirHooks, Unknown, function_of};
use isel_mir::{Body, Id, Operand, Place};
use isel_source::Span;
use isel_tablegen::Record;

use crate::eval::{Evaluator, Graph};
use crate::interpreter::{Interpreter, decide, unknown};
use crate::snippets;
use crate::syntax::ast::Stmt;
use crate::syntax::tokens::Origin;
use crate::value::{Builder, Cell, Frame, MirObject, Object, Outcome, Singleton, Val};

const BASE: &str = "InstructionSelector";

impl<'a> Interpreter<'a> {
    /// The backend's selector class, and the file that defines its methods.
    fn mir_selector(&self) -> &(String, usize) {
        self.mir_selector.get_or_init(|| {
            let mut declarations = self.program.code.index.all.iter();
            let method = declarations.find(|it| it.file != 0 && it.owner().ends_with(BASE));
            let class = method.map_or(BASE, |it| it.owner());
            let select = self.program.code.methods(class, "select").first().copied();
            (class.to_owned(), select.or(method).map_or(0, |it| it.file))
        })
    }

    /// Its members are those that every backend's selector has, under one name or another.
    fn mir_evaluator<'m>(&'m self, body: &'m Body) -> Evaluator<'m, 'a> {
        let (class, file) = self.mir_selector();
        let members = [
            ("MRI", MirObject::Registers.into()),
            ("TRI", MirObject::Registers.into()),
            ("MF", Singleton::Function.into()),
            ("STI", Singleton::Subtarget.into()),
            ("Subtarget", Singleton::Subtarget.into()),
            ("TII", Singleton::Instructions.into()),
            ("TM", Singleton::TargetMachine.into()),
            ("VT", MirObject::Tracking.into()),
        ];
        let this = Val::Object(Object::new(class, members));
        let mut evaluator = self.evaluator(Graph::Mir(body));
        evaluator.frame =
            Frame { base: 0, this, scopes: [class.as_str().into()].into(), file: *file };
        evaluator
    }

    /// Runs a field of a fragment, with the names that `bind` gives it.
    fn accepts(
        &self,
        fragment: Record<'_>,
        field: &'static str,
        body: &Body,
        bind: impl Fn(&mut Evaluator<'_, '_>),
    ) -> Answer {
        let evaluator = self.mir_evaluator(body);
        let code = snippets::field(&evaluator, fragment, field);
        decide(evaluator, (fragment.name(), fragment.span()), |evaluator| {
            bind(evaluator);
            evaluator.run(&code)
        })
    }
}

/// A call of the function that a field names.
fn call(
    evaluator: &Evaluator<'_, '_>,
    record: Record<'_>,
    field: &'static str,
    arguments: &str,
) -> Rc<[Stmt]> {
    evaluator.program.snippet((record.id(), field), evaluator.frame.file, || {
        let function = record.string(field).unwrap_or_default();
        (format!("return {function}({arguments});"), Origin::Within(record.span()))
    })
}

/// The operands that `work` adds to the builder that it is given.
fn added(work: impl FnOnce(Val) -> Outcome) -> Outcome<Vec<Operand>> {
    let builder = Builder::default();
    match work(MirObject::Builder(builder.clone()).into())? {
        Val::Unknown(why) => Err(why),
        _ => builder.operands(),
    }
}

/// Runs each lambda of a `ComplexRendererFns`, whose braces may be nested.
fn render_all(evaluator: &mut Evaluator<'_, '_>, renderers: &Val) -> Outcome<Vec<Vec<Operand>>> {
    match renderers {
        Val::Optional(Some(inner)) => render_all(evaluator, inner),
        Val::List(list) => {
            let each = list.values().into_iter().map(|one| render_all(evaluator, &one));
            Ok(each.collect::<Outcome<Vec<_>>>()?.concat())
        }
        lambda => Ok(vec![added(|builder| evaluator.apply(lambda, &[builder.into()]))?]),
    }
}

impl MirHooks for Interpreter<'_> {
    fn accepts_instruction(
        &self,
        fragment: Record<'_>,
        body: &Body,
        id: Id,
        operands: &[Place],
    ) -> Answer {
        self.accepts(fragment, "GISelPredicateCode", body, |evaluator| {
            let pointer = |&place| Val::Pointer(Cell::of(MirObject::Operand(place).into()));
            evaluator.bind("MI", MirObject::Instruction(id));
            evaluator.bind("Operands", Val::list_of(operands.iter().map(pointer)));
        })
    }

    fn accepts_operand(&self, fragment: Record<'_>, body: &Body, place: Place) -> Answer {
        self.accepts(fragment, "GISelLeafPredicateCode", body, |evaluator| {
            let operand = Val::from(MirObject::Operand(place));
            let register = evaluator.method(&operand.clone().into(), &"getReg".into(), &[], &[]);
            evaluator.bind(
                "Reg",
                register.ok().flatten().unwrap_or_else(|| Val::unknown("it is no register")),
            );
            evaluator.bind("MO", operand);
        })
    }

    fn match_operand(
        &self,
        matcher: Record<'_>,
        body: &Body,
        place: Place,
    ) -> Answer<Vec<Vec<Operand>>> {
        let name = function_of(matcher);
        let said = self.program.assumed(name);
        if said == Some(false) {
            return Answer::No(Evidence { assumed: true, ..Evidence::default() });
        }
        let mut evaluator = self.mir_evaluator(body);
        let code = call(&evaluator, matcher, "MatcherFn", "Root");
        let outputs = evaluator.on_every_path(|evaluator| {
            evaluator.bind("Root", MirObject::Operand(place));
            match evaluator.run(&code)? {
                Val::Optional(None) => Ok(None),
                renderers => render_all(evaluator, &renderers).map(Some),
            }
        });
        match (outputs, said) {
            (Ok(Some(outputs)), _) => Answer::Yes(outputs),
            (Ok(None), None) => Answer::No(evaluator.log.evidence()),
            (Err(why), None) => Answer::Unknown(unknown(name, matcher.span(), &why)),
            (_, Some(_)) => Answer::Yes(Vec::new()),
        }
    }

    fn render(
        &self,
        renderer: Record<'_>,
        body: &Body,
        id: Id,
        operand: Option<usize>,
    ) -> Result<Vec<Operand>, Unknown> {
        let mut evaluator = self.mir_evaluator(body);
        let code = call(&evaluator, renderer, "RendererFn", "MIB, MI, OpIdx");
        let operands = evaluator.on_every_path(|evaluator| {
            evaluator.bind("MI", MirObject::Instruction(id));
            evaluator.bind("OpIdx", operand.map_or(-1, |at| at as i32));
            added(|builder| {
                evaluator.bind("MIB", builder);
                evaluator.run(&code)
            })
        });
        operands.map_err(|why| unknown(function_of(renderer), renderer.span(), &why))
    }

    fn selector_case(&self, opcode: &str) -> Option<Span> {
        let cases =
            self.mir_cases.get_or_init(|| self.program.code.generic_cases(&self.mir_selector().0));
        cases.get(opcode).copied()
    }
}
