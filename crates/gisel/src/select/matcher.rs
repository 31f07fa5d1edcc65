//! Tries one rule on one instruction. Opcodes and types are tested first, so that C++ is run only
//! on instructions that are what it expects.
//!
//! In LLVM, the tests of `GIMatchTableExecutor::executeMatchTable`.

use isel_dag::{Type, low_bits};
use isel_hooks::{Answer, Evidence, Unknown};
use isel_mir::{Id, Llt, Operand, Place};
use isel_patterns::Node;
use isel_select::{Attempt, Effort, Failure, Reason};
use isel_source::Span;
use isel_tablegen::Record;

use super::{Run, access};
use crate::registers::bank_name;
use crate::rule::{
    InstructionMatcher, InstructionPredicate, OperandMatcher, OperandPredicate, Rule,
};

/// An attempt in progress, with all that is needed to build the result.
pub(super) struct Match<'m, 'a> {
    pub run: &'m Run<'m, 'a>,
    effort: Effort,
    pub attempt: Attempt<'a>,
    /// Each matcher of the rule and the instruction under it, the root first.
    pub insn_matchers: Vec<(&'a InstructionMatcher<'a>, Id)>,
    pub op_matchers: Vec<(&'a OperandMatcher<'a>, Place)>,
    /// What each matcher gave back, by the name of its operand. One that is unknown has no entry.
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
        // C++ may ask about an instruction of its own making.
        let node = run.node(root).or(run.turn).expect("selection is at some instruction");
        let attempt = Attempt::new(rule.pattern, node);
        let mut this = Match {
            run,
            effort,
            attempt,
            insn_matchers: vec![],
            op_matchers: vec![],
            outputs: vec![],
        };
        this.insn_matcher(&rule.root, root);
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
        // What only selection made has no place in the input, so the root takes the blame.
        let node = self.run.node(at.instruction).unwrap_or(self.attempt.root);
        let operand = at.operand.map(|operand| &self.run.body[at.instruction].operands[operand]);
        let value = operand.and_then(Operand::virtual_register).and_then(|it| self.run.value(it));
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

    fn insn_matcher(&mut self, insn_matcher: &'a InstructionMatcher<'a>, id: Id) {
        let (run, at) = (self.run, At { part: insn_matcher.part, instruction: id, operand: None });
        let instruction = &run.body[id];
        let is_splat = matches!(insn_matcher.tests[..], [InstructionPredicate::Splat(_)]);
        let has_opcode = instruction.opcode == insn_matcher.opcode
            || is_splat && instruction.opcode.starts_with(insn_matcher.opcode);
        let operands = instruction.operands.iter().filter(|it| !it.is_implicit()).count();
        let has_operands = operands == insn_matcher.op_matchers.len() || is_splat && operands > 1;
        if !has_opcode {
            let advice = || pointer_advice(run, insn_matcher, &instruction.opcode);
            self.fail(at, || {
                (
                    format!("a `{}`", insn_matcher.opcode),
                    format!("a `{}`", instruction.opcode),
                    advice(),
                )
            });
        } else if !has_operands {
            let count = |all: usize| {
                format!("an instruction with {} inputs", all.saturating_sub(insn_matcher.results))
            };
            self.fail(at, || (count(insn_matcher.op_matchers.len()), count(operands), None));
        } else {
            self.attempt.fitted += 1;
        }
        // Below another operation, only the types are worth comparing, and only in its pointer form.
        let is_comparable =
            has_opcode || differ_by_pointers(insn_matcher.opcode, &instruction.opcode);
        if self.is_over() || !has_operands || !is_comparable {
            return;
        }
        self.insn_matchers.push((insn_matcher, id));
        self.attempt.covers.extend(run.node(id));
        for (operand, op_matcher) in insn_matcher.op_matchers.iter().enumerate() {
            let place = Place { instruction: id, operand };
            self.op_matchers.push((op_matcher, place));
            for test in &op_matcher.tests {
                self.operand_test(op_matcher, test, place);
                if self.is_over() {
                    return;
                }
            }
        }
        insn_matcher.tests.iter().for_each(|test| self.test(test, at));
    }

    fn test(&mut self, test: &InstructionPredicate<'a>, at: At<'a>) {
        let body = &self.run.body;
        let instruction = &body[at.instruction];
        let first = instruction.operands.first();
        let register = first.and_then(Operand::virtual_register);
        match test {
            InstructionPredicate::Access(wanted) => {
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
            InstructionPredicate::Splat(value)
                if register.and_then(|it| body.splat(it)) != Some((*value).into()) =>
            {
                self.fail(at, || (format!("{value} in every lane"), "another vector".into(), None));
            }
            InstructionPredicate::Uses(wanted) => {
                let uses = register.map_or(0, |register| body.use_count(register));
                let count = |uses| format!("a value with {}", isel_source::plural(uses, "use"));
                if uses != *wanted {
                    self.fail(at, || (count(*wanted), count(uses), None));
                }
            }
            _ => {}
        }
    }

    fn operand_test(
        &mut self,
        op_matcher: &'a OperandMatcher<'a>,
        test: &'a OperandPredicate<'a>,
        place: Place,
    ) {
        let (run, body) = (self.run, &self.run.body);
        let at = At {
            part: op_matcher.part,
            instruction: place.instruction,
            operand: Some(place.operand),
        };
        let (operand, ty) = (&body[place], body.type_of(&body[place]));
        let register = operand.virtual_register();
        let text = |operand| format!("`{}`", body.heading().operand_text(operand));
        let wanted = match test {
            OperandPredicate::Type(wanted) if ty != Some(*wanted) => {
                return self.fail(at, || (describe(Some(*wanted)), describe(ty), None));
            }
            OperandPredicate::Pointer(bits) => {
                // Only the data layout knows how wide a pointer into another space is.
                let width =
                    run.selector.hooks.pointer_bits().filter(|_| ty == Some(Llt::pointer(0)));
                let other_width =
                    bits.filter(|&bits| width.is_some_and(|it| bits != u64::from(it)));
                if !ty.is_some_and(Llt::is_pointer) {
                    self.fail(at, || ("a pointer".into(), describe(ty), None));
                } else if let Some(bits) = other_width {
                    self.fail(at, || (format!("a pointer of {bits} bits"), describe(ty), None));
                }
                return;
            }
            OperandPredicate::Bank(class) => return self.bank(*class, at, register),
            OperandPredicate::Defined { by, through_copies } => {
                let source =
                    register.map(|it| if *through_copies { body.source_of_copies(it) } else { it });
                match source.and_then(|source| body.definition(source)) {
                    Some(definition) => return self.insn_matcher(by, definition),
                    None => format!("the result of a `{}`", by.opcode),
                }
            }
            OperandPredicate::Same { through_copies } => {
                let first = op_matcher.name.as_deref().and_then(|name| self.named(name));
                let first = first.expect("it has a name, and is itself among the operands so far");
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
            OperandPredicate::Constant(wanted) => {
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
            OperandPredicate::Literal(wanted) if !is_literal(operand, *wanted) => {
                format!("`{wanted}`")
            }
            OperandPredicate::Comparison(wanted) if *operand != Operand::Other(wanted.clone()) => {
                format!("`{wanted}`")
            }
            OperandPredicate::Intrinsic(name)
                if operand.argument_of("intrinsic").and_then(|it| it.strip_prefix('@'))
                    != Some(name) =>
            {
                format!("`intrinsic(@{name})`")
            }
            OperandPredicate::Immediate if !matches!(operand, Operand::Immediate(_)) => {
                "an immediate".into()
            }
            OperandPredicate::Block if !matches!(operand, Operand::Other(it) if it.starts_with("%bb.")) => {
                "a block".into()
            }
            _ => return,
        };
        let at = At { operand: None, ..at };
        self.fail(at, || (wanted, format!("given {}", text(operand)), None));
    }

    /// The operand that first had this name.
    pub fn named(&self, name: &str) -> Option<Place> {
        self.op_matchers
            .iter()
            .find(|(op_matcher, _)| op_matcher.name.as_deref() == Some(name))
            .map(|it| it.1)
    }

    fn bank(&mut self, class: Record<'a>, at: At<'a>, register: Option<usize>) {
        let bank = register.and_then(|it| self.run.body.placement(it).bank.as_ref());
        let Some(bank) = bank.and_then(|it| self.run.selector.rules.backend.records().def(it))
        else {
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
        for (insn_matcher, inner) in self.insn_matchers.clone().into_iter().skip(1) {
            if let Some(obstacle) = access::obstacle(backend, &self.run.body, inner, root) {
                let at = At { part: insn_matcher.part, instruction: inner, operand: None };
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
            value as u128 & low_bits(bits) == u128::from(wanted as u64)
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
pub(super) const POINTER_FORMS: [(&str, &str); 2] =
    [("G_ADD", "G_PTR_ADD"), ("G_AND", "G_PTRMASK")];

fn differ_by_pointers(a: &str, b: &str) -> bool {
    POINTER_FORMS.contains(&(a, b)) || POINTER_FORMS.contains(&(b, a))
}

fn pointer_advice(
    run: &Run<'_, '_>,
    insn_matcher: &InstructionMatcher<'_>,
    found: &str,
) -> Option<String> {
    if !differ_by_pointers(insn_matcher.opcode, found) {
        return None;
    }
    let (written, node) =
        (insn_matcher.part.record()?, *run.selector.rules.nodes_for(found).first()?);
    Some(format!(
        "`{written}` stands only for `{}`; for `{found}`, write the pattern with `{node}` too",
        insn_matcher.opcode
    ))
}
