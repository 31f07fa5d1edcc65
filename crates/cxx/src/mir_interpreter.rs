//! The [`MirHooks`] that run a backend's own C++, as methods of its `InstructionSelector`.

use std::rc::Rc;

use isel_hooks::{Answer, Evidence, MirHooks, MirTable, Unknown, function_of};
use isel_mir::{Body, Id, Operand, Place};
use isel_source::Span;
use isel_tablegen::Record;

use crate::eval::{Evaluator, Graph, Trail};
use crate::interpreter::{Interpreter, decide};
use crate::selecting::unknown;
use crate::snippets;
use crate::syntax::ast::Stmt;
use crate::syntax::tokens::Origin;
use crate::value::{Builder, Cell, Frame, MirObject, Object, Outcome, Singleton, Val};

const BASE: &str = "InstructionSelector";

/// What every backend's selector has, under one name or another.
fn members() -> [(&'static str, Val); 10] {
    [
        ("MRI", Singleton::VirtualRegisters.into()),
        ("TRI", Singleton::Registers.into()),
        ("MF", Singleton::Function.into()),
        ("STI", Singleton::Subtarget.into()),
        ("Subtarget", Singleton::Subtarget.into()),
        ("TII", Singleton::Instructions.into()),
        ("TM", Singleton::TargetMachine.into()),
        ("VT", MirObject::Tracking.into()),
        ("RBI", MirObject::Banks.into()),
        ("CoverageInfo", Singleton::Token.into()),
    ]
}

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

    fn mir_evaluator<'m>(&'m self, graph: Graph<'m>) -> Evaluator<'m, 'a> {
        let (class, file) = self.mir_selector();
        let this = Val::Object(Object::new(class, members()));
        let mut evaluator = self.evaluator(graph);
        evaluator.frame =
            Frame { base: 0, this, scopes: [class.as_str().into()].into(), file: *file };
        evaluator
    }

    /// Calls `select()` on a selector whose own members are as `setupMF` leaves them.
    fn select_once(evaluator: &mut Evaluator<'_, '_>, id: Id) -> Outcome<bool> {
        let this = evaluator.frame.this.clone();
        if let Val::Object(selector) = &this {
            let fields = evaluator.program.fields(&selector.class, evaluator.frame.file);
            let own =
                fields.iter().filter(|it| !members().iter().any(|known| *known.0 == *it.name));
            for field in own {
                let cell = evaluator.with_field(field, this.clone(), Evaluator::variable);
                let cell = cell.unwrap_or_else(|why| Cell::of(Val::Unknown(why)));
                selector.fields.borrow_mut().insert((*field.name).into(), cell);
            }
        }
        let analyses = [
            Singleton::Function.into(),
            MirObject::Tracking.into(),
            Val::Null,
            Val::Null,
            Val::Null,
        ];
        evaluator.recovers = true;
        // What it could not run has been made unknown.
        let _ = evaluator.method(
            &this.clone().into(),
            &"setupMF".into(),
            &[],
            &analyses.map(Into::into),
        );
        (evaluator.recovers, evaluator.failed_edit, evaluator.trail) =
            (false, None, Some(Trail::default()));
        let instruction = Val::from(MirObject::Instruction(id)).into();
        let result = evaluator.method(&this.into(), &"select".into(), &[], &[instruction])?;
        evaluator.truth(&result.unwrap_or(Val::Void))
    }

    /// Runs a field of a fragment, with the names that `bind` gives it.
    fn accepts(
        &self,
        fragment: Record<'_>,
        field: &'static str,
        body: &Body,
        bind: impl Fn(&mut Evaluator<'_, '_>),
    ) -> Answer {
        let evaluator = self.mir_evaluator(Graph::Mir(body));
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
        let mut evaluator = self.mir_evaluator(Graph::Mir(body));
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
        let mut evaluator = self.mir_evaluator(Graph::Mir(body));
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

    fn has_instruction_selector(&self) -> bool {
        let is_defined = !self.program.code.methods(&self.mir_selector().0, "select").is_empty();
        is_defined && self.program.assumed("select") != Some(false)
    }

    fn select_instruction(
        &self,
        table: &mut dyn MirTable,
        id: Id,
    ) -> Result<Option<isel_hooks::Trail>, Unknown> {
        let before = table.body().checkpoint();
        let mut evaluator = self.mir_evaluator(Graph::MirTable(table));
        evaluator.log.is_off = true;
        let answer = evaluator.on_every_path(|evaluator| {
            let table = evaluator.mir_table()?;
            table.body_mut().roll_back(before);
            table.restart();
            Ok((Self::select_once(evaluator, id)?, evaluator.body()?.effects(before)))
        });
        let method = self.program.code.methods(&self.mir_selector().0, "select")[0];
        let (is_done, _) =
            answer.map_err(|why| unknown("select", self.program.code.span(method), &why))?;
        Ok(is_done.then(|| evaluator.trail.unwrap_or_default().lines))
    }

    fn selector_case(&self, opcode: &str) -> Option<Span> {
        let cases =
            self.mir_cases.get_or_init(|| self.program.code.generic_cases(&self.mir_selector().0));
        cases.get(opcode).copied()
    }
}
