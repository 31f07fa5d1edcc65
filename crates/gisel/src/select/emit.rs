//! Builds the instructions of a rule that matched.
//!
//! In LLVM, the actions of `GIMatchTableExecutor::executeMatchTable`.

use isel_dag::Opcode;
use isel_hooks::Unknown;
use isel_mir::{Body, Id, Instruction, Operand, Place, Register};
use isel_patterns::Kind;
use isel_tablegen::Record;

use super::Selector;
use crate::display::{callee, physical_name};
use crate::rule::{
    BuildAction, InstructionMatcher, OperandMatcher, OperandPredicate, OperandRenderer, Output,
};

/// What a match found, and what has been built from it so far.
pub(super) struct Emitter<'e, 'a> {
    pub selector: &'e Selector<'a>,
    pub body: &'e mut Body,
    pub insn_matchers: Vec<(&'a InstructionMatcher<'a>, Id)>,
    pub op_matchers: Vec<(&'a OperandMatcher<'a>, Place)>,
    pub outputs: Vec<(&'a str, Vec<Vec<Operand>>)>,
    pub built: Vec<Instruction>,
    pub unknowns: Vec<Unknown>,
    /// The registers that a matcher which is unknown was given, and might have looked through.
    pub left_to_cxx: Vec<usize>,
}

/// The error is a name that the result uses, and that nothing fitting has in the source.
type Emitted<T> = Result<T, String>;

fn physical(register: Record<'_>, flags: &[&str]) -> Operand {
    let flags = flags.iter().map(|&flag| flag.to_owned()).collect();
    Operand::Register { register: Register::Physical(physical_name(register)), part: None, flags }
}

impl<'a> Emitter<'_, 'a> {
    pub fn emit(&mut self, build: &BuildAction<'a>) -> Emitted<()> {
        self.build(build)?;
        // What the source names as a physical register must be there when the last one runs.
        let last = self.built.pop();
        for (op_matcher, place) in self.op_matchers.clone() {
            if let (Kind::Register(register), None) = (op_matcher.part.kind(), &op_matcher.name) {
                let operands = vec![physical(register, &[]), self.copy(place)];
                self.push("COPY", 1, operands);
            }
        }
        self.built.extend(last);
        Ok(())
    }

    fn root(&self) -> Id {
        self.insn_matchers[0].1
    }

    fn push(&mut self, opcode: &str, results: usize, operands: Vec<Operand>) {
        let (opcode, span) = (opcode.to_owned(), self.body[self.root()].span);
        self.built.push(Instruction { opcode, results, operands, span, ..Instruction::default() });
    }

    /// Gives its first result.
    fn build(&mut self, build: &BuildAction<'a>) -> Emitted<Option<Operand>> {
        let inputs: Vec<_> = build
            .inputs
            .iter()
            .map(|op_renderer| self.op_renderer(op_renderer))
            .collect::<Emitted<_>>()?;
        let mut operands: Vec<_> = build.outputs.iter().map(|output| self.output(output)).collect();
        let first = operands.first().cloned();
        operands.extend(inputs.concat());

        let backend = self.selector.rules.backend;
        let declared = backend.instruction(build.instruction);
        self.selector.rules.constrain_operands(
            self.body,
            build.instruction,
            &operands,
            build.class,
        );
        if let Some(declared) = declared {
            operands.extend(
                declared.implicit_defs.iter().map(|&it| physical(it, &["implicit-def", "dead"])),
            );
            operands.extend(declared.implicit_uses.iter().map(|&it| physical(it, &["implicit"])));
        }
        self.push(build.instruction.name(), build.outputs.len(), operands);

        let touches_memory = declared.is_some_and(|it| it.flags.may_load || it.flags.may_store);
        let accesses = self.insn_matchers.iter().flat_map(|&(_, id)| self.body[id].memory.clone());
        let (memory, flags) =
            (accesses.filter(|_| touches_memory).collect(), self.body[self.root()].flags.clone());
        if let Some(built) = self.built.last_mut() {
            (built.memory, built.flags) = (memory, flags);
        }
        Ok(first)
    }

    fn output(&mut self, output: &Output<'a>) -> Operand {
        let flags = match output {
            Output::Matched(operand) => {
                return self.copy(Place { instruction: self.root(), operand: *operand });
            }
            Output::Fixed(register) => return physical(*register, &["dead"]),
            Output::Temporary => vec![],
            Output::Unused => vec!["dead".to_owned()],
        };
        Operand::Register {
            register: Register::Virtual(self.body.new_register()),
            part: None,
            flags,
        }
    }

    /// An operand, without the words that were true only where it stood.
    fn copy(&self, place: Place) -> Operand {
        match self.body[place].clone() {
            Operand::Register { register, part, .. } => {
                Operand::Register { register, part, flags: vec![] }
            }
            other => other,
        }
    }

    fn op_matcher(&self, name: &str) -> Emitted<(&'a OperandMatcher<'a>, Place)> {
        let found = self
            .op_matchers
            .iter()
            .find(|(op_matcher, _)| op_matcher.name.as_deref() == Some(name));
        found.copied().ok_or(name.to_owned())
    }

    fn instruction(&self, name: &str) -> Emitted<Id> {
        let found = self
            .insn_matchers
            .iter()
            .find(|(insn_matcher, _)| insn_matcher.part.name().unwrap_or_default() == name);
        found.map(|&(_, id)| id).ok_or(name.to_owned())
    }

    fn op_renderer(&mut self, op_renderer: &OperandRenderer<'a>) -> Emitted<Vec<Operand>> {
        Ok(vec![match op_renderer {
            OperandRenderer::Operand(name) | OperandRenderer::Immediate(name) => {
                self.copy(self.op_matcher(name)?.1)
            }
            OperandRenderer::OperandOrZero(name, zero) => {
                let operand = self.copy(self.op_matcher(name)?.1);
                let value = operand.virtual_register().and_then(|it| self.body.constant(it));
                if matches!(value, Some((0, _))) { physical(*zero, &[]) } else { operand }
            }
            OperandRenderer::Value(name) => {
                match self.body[self.instruction(name)?].operands.last() {
                    Some(&Operand::Constant { value, .. }) => Operand::Immediate(value as i64),
                    other => other.cloned().ok_or(*name)?,
                }
            }
            OperandRenderer::Complex(name, part) => return self.complex(name, *part),
            OperandRenderer::Rendered { renderer, name, is_operand } => {
                let (id, operand) = match is_operand {
                    true => {
                        self.op_matcher(name).map(|(_, at)| (at.instruction, Some(at.operand)))?
                    }
                    false => (self.instruction(name)?, None),
                };
                match self.selector.hooks.render(*renderer, self.body, id, operand) {
                    Ok(operands) => return Ok(operands),
                    Err(unknown) => self.unknowns.push(unknown),
                }
                Operand::Other(Opcode::placeholder(callee(*renderer)).to_string())
            }
            OperandRenderer::Integer(value) => Operand::Immediate(*value),
            OperandRenderer::Register(register) => physical(*register, &[]),
            OperandRenderer::SubRegIndex(index) => Operand::Other(format!("%subreg.{index}")),
            OperandRenderer::Part(whole, index) => {
                let mut operands = self.op_renderer(whole)?;
                if let Some(Operand::Register { part, .. }) = operands.first_mut() {
                    *part = Some(index.name().to_owned());
                }
                return Ok(operands);
            }
            OperandRenderer::Built(build) => return Ok(self.build(build)?.into_iter().collect()),
        }])
    }

    fn complex(&mut self, name: &str, part: Option<usize>) -> Emitted<Vec<Operand>> {
        if let Some((_, outputs)) = self.outputs.iter().find(|(op_matcher, _)| *op_matcher == name)
        {
            return part.map_or(Ok(outputs.concat()), |part| {
                outputs.get(part).cloned().ok_or(name.into())
            });
        }
        // A matcher that is unknown folds nothing: its operand stays in use.
        let (op_matcher, place) = self.op_matcher(name)?;
        let Some(OperandPredicate::Complex(matcher)) = op_matcher.tests.last() else {
            return Err(name.into());
        };
        let mark = Opcode::placeholder(callee(*matcher)).to_string();
        Ok(vec![match self.copy(place) {
            Operand::Register { register, part: None, .. } if part.unwrap_or(0) == 0 => {
                let operand = Operand::Register { register, part: None, flags: vec![mark] };
                self.left_to_cxx.extend(operand.virtual_register());
                operand
            }
            _ => Operand::Other(mark),
        }])
    }
}
