//! The [`MirHooks`] that run a backend's own C++, as methods of its `InstructionSelector`.

use std::rc::Rc;

use isel_mir::{Body, Id, Operand, Place};
use isel_source::Span;
use isel_tablegen::Record;

use crate::api::{Builder, Entity};
use crate::eval::value::{Cell, Object, Outcome, Service, Val};
use crate::eval::{Frame, Graph, Machine};
use crate::interpreter::{decide, unknown};
use crate::syntax::ast::Stmt;
use crate::syntax::tokens::Origin;
use crate::{Answer, Evidence, Interpreter, MirHooks, Unknown, snippets};
use isel_hooks::function_of;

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
    fn mir_machine<'m>(&'m self, body: &'m Body) -> Machine<'m, 'a> {
        let (class, file) = self.mir_selector();
        let members = [
            ("MRI", Entity::Registers.into()),
            ("TRI", Entity::Registers.into()),
            ("MF", Service::Function.into()),
            ("STI", Service::Subtarget.into()),
            ("Subtarget", Service::Subtarget.into()),
            ("TII", Service::Instructions.into()),
            ("TM", Service::Machine.into()),
            ("VT", Entity::Tracking.into()),
        ];
        let this = Val::Object(Object::new(class, members));
        let mut machine = self.machine(Graph::Mir(body));
        machine.frame =
            Frame { base: 0, this, scopes: [class.as_str().into()].into(), file: *file };
        machine
    }

    /// Runs a field of a fragment, with the names that `bind` gives it.
    fn accepts(
        &self,
        fragment: Record<'_>,
        field: &'static str,
        body: &Body,
        bind: impl Fn(&mut Machine<'_, '_>),
    ) -> Answer {
        let machine = self.mir_machine(body);
        let code = snippets::field(&machine, fragment, field);
        decide(machine, (fragment.name(), fragment.span()), |machine| {
            bind(machine);
            machine.run(&code)
        })
    }
}

/// A call of the function that a field names.
fn call(
    machine: &Machine<'_, '_>,
    record: Record<'_>,
    field: &'static str,
    arguments: &str,
) -> Rc<[Stmt]> {
    machine.program.snippet((record.id(), field), machine.frame.file, || {
        let function = record.string(field).unwrap_or_default();
        (format!("return {function}({arguments});"), Origin::Within(record.span()))
    })
}

/// The operands that `work` adds to the builder that it is given.
fn added(work: impl FnOnce(Val) -> Outcome) -> Outcome<Vec<Operand>> {
    let builder = Builder::default();
    match work(Entity::Builder(builder.clone()).into())? {
        Val::Unknown(why) => Err(why),
        _ => builder.operands(),
    }
}

/// Runs each lambda of a `ComplexRendererFns`, whose braces may be nested.
fn render_all(machine: &mut Machine<'_, '_>, renderers: &Val) -> Outcome<Vec<Vec<Operand>>> {
    match renderers {
        Val::Optional(Some(inner)) => render_all(machine, inner),
        Val::List(list) => {
            let each = list.values().into_iter().map(|one| render_all(machine, &one));
            Ok(each.collect::<Outcome<Vec<_>>>()?.concat())
        }
        lambda => Ok(vec![added(|builder| machine.apply(lambda, &[builder.into()]))?]),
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
        self.accepts(fragment, "GISelPredicateCode", body, |machine| {
            let pointer = |&place| Val::Pointer(Cell::of(Entity::Operand(place).into()));
            machine.bind("MI", Entity::Instruction(id));
            machine.bind("Operands", Val::list_of(operands.iter().map(pointer)));
        })
    }

    fn accepts_operand(&self, fragment: Record<'_>, body: &Body, place: Place) -> Answer {
        self.accepts(fragment, "GISelLeafPredicateCode", body, |machine| {
            let operand = Val::from(Entity::Operand(place));
            let register = machine.method(&operand.clone().into(), &"getReg".into(), &[], &[]);
            machine.bind(
                "Reg",
                register.ok().flatten().unwrap_or_else(|| Val::unknown("it is no register")),
            );
            machine.bind("MO", operand);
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
        let mut machine = self.mir_machine(body);
        let code = call(&machine, matcher, "MatcherFn", "Root");
        let outputs = machine.on_every_path(|machine| {
            machine.bind("Root", Entity::Operand(place));
            match machine.run(&code)? {
                Val::Optional(None) => Ok(None),
                renderers => render_all(machine, &renderers).map(Some),
            }
        });
        match (outputs, said) {
            (Ok(Some(outputs)), _) => Answer::Yes(outputs),
            (Ok(None), None) => Answer::No(machine.trail.evidence()),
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
        let mut machine = self.mir_machine(body);
        let code = call(&machine, renderer, "RendererFn", "MIB, MI, OpIdx");
        let operands = machine.on_every_path(|machine| {
            machine.bind("MI", Entity::Instruction(id));
            machine.bind("OpIdx", operand.map_or(-1, |at| at as i32));
            added(|builder| {
                machine.bind("MIB", builder);
                machine.run(&code)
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
