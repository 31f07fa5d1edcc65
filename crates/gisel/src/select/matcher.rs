//! Tries one rule on one instruction. Shapes and types are tested first, so that C++ is run only
//! on instructions that are what it expects.

use isel_dag::Type;
use isel_hooks::{Answer, Evidence, Unknown};
use isel_mir::{Id, Llt, Operand, Place};
use isel_patterns::Node;
use isel_select::{Attempt, Effort, Failure, Reason};
use isel_source::Span;
use isel_tablegen::Record;

use super::{Run, access};
use crate::registers::bank_name;
use crate::rule::{Rule, Shape, Slot, SlotTest, Test};

/// An attempt in progress, with all that is needed to build the result.
pub(super) struct Match<'m, 'a> {
    pub run: &'m Run<'m, 'a>,
    effort: Effort,
    pub attempt: Attempt<'a>,
    /// Each shape of the rule and the instruction under it, the root first.
    pub shapes: Vec<(&'a Shape<'a>, Id)>,
    pub slots: Vec<(&'a Slot<'a>, Place)>,
    /// What each matcher gave back, by the name of its slot. One that is unknown has no entry.
    pub outputs: Vec<(&'a str, Vec<Vec<Operand>>)>,
}

/// A node of the pattern, and what it lies on.
#[derive(Clone, Copy)]
pub(super) struct At<'a> {
    pub part: Node<'a>,
    pub instruction: Id,
    pub operand: Option<usize>,
}

impl<'m, 'a> Match<'m, 'a> {
    pub fn try_rule(run: &'m Run<'m, 'a>, rule: &'a Rule<'a>, root: Id, effort: Effort) -> Self {
        let attempt = Attempt::new(rule.pattern, run.node(root));
        let mut this =
            Match { run, effort, attempt, shapes: vec![], slots: vec![], outputs: vec![] };
        this.shape(&rule.root, root);
        let fits = this.attempt.failures.is_empty();
        if !this.is_over() {
            this.check_folds(root);
            run.selector.conditions.check(&mut this.attempt);
        }
        if fits {
            this.check_code();
        }
        this
    }

    pub fn is_over(&self) -> bool {
        self.effort == Effort::Quick && !self.attempt.failures.is_empty()
    }

    fn failure(&self, at: At<'a>, reason: Reason<'a>) -> Failure<'a> {
        let node = self.run.node(at.instruction);
        let operand = at.operand.map(|operand| &self.run.body[at.instruction].operands[operand]);
        let value = operand.and_then(Operand::virtual_register).map(|it| self.run.value(it));
        let user = value.filter(|value| value.node != node).map(|_| node);
        Failure { part: at.part, value: value.unwrap_or(node.into()), user, step: None, reason }
    }

    /// `words` gives what is wanted, what is there, and any advice. A person
    /// needs to read each complaint only once.
    fn fail(&mut self, at: At<'a>, words: impl FnOnce() -> (String, String, Option<String>)) {
        let (wanted, found, advice) = words();
        let is_same = |failure: &Failure<'_>| matches!(&failure.reason, Reason::Mir { wanted: w, found: f, .. } if *w == wanted && *f == found);
        if !self.attempt.failures.iter().any(is_same) {
            self.attempt.failures.push(self.failure(at, Reason::Mir { wanted, found, advice }));
        }
    }

    pub fn note<T>(
        &mut self,
        at: At<'a>,
        answer: Answer<T>,
        reason: impl FnOnce(Evidence) -> Reason<'a>,
    ) -> Option<T> {
        let place = self.failure(at, Reason::Opcode);
        self.attempt.note(answer, |evidence| Failure { reason: reason(evidence), ..place })
    }

    fn unknown(&mut self, name: &str, why: &str) {
        self.attempt.unknowns.push(Unknown::new(name, why, Span::NONE));
    }

    fn shape(&mut self, shape: &'a Shape<'a>, id: Id) {
        let (run, at) = (self.run, At { part: shape.part, instruction: id, operand: None });
        let instruction = &run.body[id];
        let is_splat = matches!(shape.tests[..], [Test::Splat(_)]);
        let has_opcode = instruction.opcode == shape.opcode
            || is_splat && instruction.opcode.starts_with(shape.opcode);
        let operands = instruction.operands.iter().filter(|it| !it.is_implicit()).count();
        let has_operands = operands == shape.slots.len() || is_splat && operands > 1;
        if !has_opcode {
            let advice = || twin_advice(run, shape, &instruction.opcode);
            self.fail(at, || {
                (format!("a `{}`", shape.opcode), format!("a `{}`", instruction.opcode), advice())
            });
        } else if !has_operands {
            let count = |all: usize| {
                format!("an instruction with {} inputs", all.saturating_sub(shape.results))
            };
            self.fail(at, || (count(shape.slots.len()), count(operands), None));
        } else {
            self.attempt.fitted += 1;
        }
        // Below another operation, only the types are worth comparing, and only if it is a twin.
        let is_comparable = has_opcode || is_twin(shape.opcode, &instruction.opcode);
        if self.is_over() || !has_operands || !is_comparable {
            return;
        }
        self.shapes.push((shape, id));
        self.attempt.covers.push(run.node(id));
        for (operand, slot) in shape.slots.iter().enumerate() {
            let place = Place { instruction: id, operand };
            self.slots.push((slot, place));
            for test in &slot.tests {
                self.slot_test(slot, test, place);
                if self.is_over() {
                    return;
                }
            }
        }
        shape.tests.iter().for_each(|test| self.test(test, at));
    }

    fn test(&mut self, test: &Test<'a>, at: At<'a>) {
        let body = &self.run.body;
        let instruction = &body[at.instruction];
        let first = instruction.operands.first();
        let register = first.and_then(Operand::virtual_register);
        match test {
            Test::Access(wanted) => {
                let (ty, access) =
                    (first.and_then(|it| body.type_of(it)), instruction.memory.first());
                let pointer_bits = self.run.selector.hooks.pointer_bits();
                match access.map_or(Some(false), |access| wanted.holds(access, ty, pointer_bits)) {
                    Some(true) => {}
                    Some(false) => self.fail(at, || match access {
                        Some(access) => (
                            format!("an access that is {wanted}"),
                            format!("`{}`", access.text),
                            None,
                        ),
                        None => {
                            let advice =
                                "describe the access at the end of the line: `:: (load (s32))`";
                            (
                                "an access to memory".into(),
                                "an instruction with no `::`".into(),
                                Some(advice.into()),
                            )
                        }
                    }),
                    None => self.unknown(
                        "the width of a pointer",
                        "MIR does not show it; pass `--mtriple`",
                    ),
                }
            }
            Test::Splat(value)
                if register.and_then(|it| body.splat(it)) != Some((*value).into()) =>
            {
                self.fail(at, || (format!("{value} in every lane"), "another vector".into(), None));
            }
            Test::Uses(wanted) => {
                let uses = register.map_or(0, |register| body.use_count(register));
                let count = |uses| format!("a value with {}", isel_source::plural(uses, "use"));
                if uses != *wanted {
                    self.fail(at, || (count(*wanted), count(uses), None));
                }
            }
            _ => {}
        }
    }

    fn slot_test(&mut self, slot: &'a Slot<'a>, test: &'a SlotTest<'a>, place: Place) {
        let (run, body) = (self.run, &self.run.body);
        let at =
            At { part: slot.part, instruction: place.instruction, operand: Some(place.operand) };
        let (operand, ty) = (&body[place], body.type_of(&body[place]));
        let register = operand.virtual_register();
        let text = |operand| format!("`{}`", body.heading().operand_text(operand));
        let wanted = match test {
            SlotTest::Type(wanted) if ty != Some(*wanted) => {
                return self.fail(at, || (describe(Some(*wanted)), describe(ty), None));
            }
            SlotTest::Pointer(bits) => {
                // Only the data layout knows how wide a pointer into another space is.
                let width =
                    run.selector.hooks.pointer_bits().filter(|_| ty == Some(Llt::pointer(0)));
                let is_as_wide =
                    bits.zip(width).is_none_or(|(bits, width)| bits == u64::from(width));
                if !ty.is_some_and(Llt::is_pointer) {
                    self.fail(at, || ("a pointer".into(), describe(ty), None));
                } else if !is_as_wide {
                    self.fail(at, || {
                        (format!("a pointer of {} bits", bits.unwrap_or(0)), describe(ty), None)
                    });
                }
                return;
            }
            SlotTest::Bank(class) => return self.bank(*class, at, register),
            SlotTest::Defined { by, through_copies } => {
                let source =
                    register.map(|it| if *through_copies { body.source_of_copies(it) } else { it });
                match source.and_then(|source| body.definition(source)) {
                    Some(definition) => return self.shape(by, definition),
                    None => format!("the result of a `{}`", by.opcode),
                }
            }
            SlotTest::Same { through_copies } => {
                let Some(first) = self.named(slot.name.as_deref().unwrap_or_default()) else {
                    return;
                };
                let source = |it: &Operand| {
                    it.virtual_register()
                        .map(|it| if *through_copies { body.source_of_copies(it) } else { it })
                };
                if *operand == body[first]
                    || register.is_some() && source(operand) == source(&body[first])
                {
                    return;
                }
                format!("{} again", text(&body[first]))
            }
            SlotTest::Constant(wanted) => {
                let value = register
                    .and_then(|it| body.constant(it).map(|it| it.0).or_else(|| body.splat(it)));
                let bits = ty.and_then(Llt::element_bits).unwrap_or(64);
                if bits <= 64 && value == Some(Type::integer(bits).wrap((*wanted).into())) {
                    self.attempt.fitted += 1;
                    return;
                }
                let found =
                    value.map_or("no constant".into(), |value| format!("the constant {value}"));
                return self.fail(at, || (format!("the constant {wanted}"), found, None));
            }
            SlotTest::Literal(wanted) if !is_literal(operand, *wanted) => format!("`{wanted}`"),
            SlotTest::Comparison(wanted) if *operand != Operand::Other(wanted.clone()) => {
                format!("`{wanted}`")
            }
            SlotTest::Intrinsic(name)
                if operand.argument_of("intrinsic").and_then(|it| it.strip_prefix('@'))
                    != Some(name) =>
            {
                format!("`intrinsic(@{name})`")
            }
            SlotTest::Immediate if !matches!(operand, Operand::Immediate(_)) => {
                "an immediate".into()
            }
            SlotTest::Block if !matches!(operand, Operand::Other(it) if it.starts_with("%bb.")) => {
                "a block".into()
            }
            _ => return,
        };
        let at = At { operand: None, ..at };
        self.fail(at, || (wanted, format!("given {}", text(operand)), None));
    }

    /// The operand that first had this name.
    pub fn named(&self, name: &str) -> Option<Place> {
        self.slots.iter().find(|(slot, _)| slot.name.as_deref() == Some(name)).map(|it| it.1)
    }

    fn bank(&mut self, class: Record<'a>, at: At<'a>, register: Option<usize>) {
        let Some(bank) = register.and_then(|register| self.run.homes[register].bank) else {
            return;
        };
        let banks = self.run.selector.rules.registers.banks_of(class);
        if !banks.contains(&bank) {
            let wanted = format!("a register in the bank of `{class}`");
            self.fail(at, || (wanted, format!("in the bank `{}`", bank_name(bank)), None));
        } else if banks.len() > 1 {
            self.unknown(
                "getRegBankFromRegClass",
                &format!("`{class}` has registers of several banks"),
            );
        }
    }

    fn check_folds(&mut self, root: Id) {
        let backend = self.run.selector.rules.backend;
        for (shape, inner) in self.shapes.clone().into_iter().skip(1) {
            if let Some(obstacle) = access::obstacle(backend, &self.run.body, inner, root) {
                let at = At { part: shape.part, instruction: inner, operand: None };
                let found = format!("held in place: {obstacle}");
                self.fail(at, || ("an instruction that it can fold".into(), found, None));
            }
        }
    }
}

/// LLVM compares a constant's bits with the number's 64, so `-1` matches only an `i64`.
fn is_literal(operand: &Operand, wanted: i64) -> bool {
    match *operand {
        Operand::Immediate(value) => value == wanted,
        Operand::Constant { bits, value } => {
            value as u128 & u128::MAX >> (128 - bits.min(128)) == u128::from(wanted as u64)
        }
        _ => false,
    }
}

fn describe(ty: Option<Llt>) -> String {
    match ty {
        Some(ty) if ty.is_pointer() => format!("a pointer, `{ty}`"),
        Some(ty) if ty.is_vector() => format!("a vector, `{ty}`"),
        Some(ty) => format!("a scalar, `{ty}`"),
        None => "no register with a type".into(),
    }
}

/// Generic instructions that are one node in a DAG: the one for integers, and the one for pointers.
pub(super) const TWINS: [(&str, &str); 2] = [("G_ADD", "G_PTR_ADD"), ("G_AND", "G_PTRMASK")];

fn is_twin(a: &str, b: &str) -> bool {
    TWINS.contains(&(a, b)) || TWINS.contains(&(b, a))
}

fn twin_advice(run: &Run<'_, '_>, shape: &Shape<'_>, found: &str) -> Option<String> {
    if !is_twin(shape.opcode, found) {
        return None;
    }
    let (written, node) = (shape.part.record()?, *run.selector.rules.nodes_for(found).first()?);
    Some(format!(
        "`{written}` stands only for `{}`; for `{found}`, write the pattern with `{node}` too",
        shape.opcode
    ))
}
