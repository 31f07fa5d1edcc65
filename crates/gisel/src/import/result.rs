//! Translates a pattern's result. MIR has no trees, so every inner instruction needs a register,
//! and every register needs a class: most of what can go wrong here is not finding one.
//!
//! In LLVM, `createAndImportInstructionRenderer`.

use isel_patterns::{Instruction, Kind, Node, Pattern};
use isel_tablegen::Record;

use super::source::Names;
use super::{Cause, Imported, Rules, type_of};
use crate::registers::Split;
use crate::rule::{
    BuildAction, InstructionMatcher, InstructionPredicate, OperandPredicate, OperandRenderer,
    Output,
};

/// Also adds to `root` the banks that its results must be in.
pub(super) fn import<'a>(
    rules: &Rules<'a>,
    pattern: Pattern<'a>,
    names: &Names<'a>,
    root: &mut InstructionMatcher<'a>,
) -> Imported<'a, BuildAction<'a>> {
    let (this, node) = (ResultImporter { rules, names }, pattern.result());
    let Kind::Instruction(instruction) = node.kind() else {
        let class = this.leaf_class(node).filter(|_| root.results > 0);
        let class = class.ok_or((node, Cause::NoResultInstruction))?;
        root.op_matchers[0].tests.push(OperandPredicate::Bank(class));
        return Ok(BuildAction {
            instruction: this.standard("COPY", node)?,
            class: Some(class),
            outputs: vec![Output::Matched(0)],
            inputs: vec![OperandRenderer::Operand(node.name().unwrap_or_default())],
        });
    };

    let written = instruction.outs + instruction.implicit_defs.len();
    let is_unused = root.tests.iter().any(|test| matches!(test, InstructionPredicate::Uses(0)));
    if written < root.results && !(written == 0 && is_unused) {
        return Err((node, Cause::TooFewResults));
    }
    let matched = instruction.outs.min(root.results);
    for result in 0..matched {
        let class = this.class_of_result(node, result).ok_or((node, Cause::NoClass))?;
        root.op_matchers[result].tests.push(OperandPredicate::Bank(class));
    }
    let build = this.build(node, instruction, (0..matched).map(Output::Matched).collect())?;
    match pattern.implicit_defs() {
        [register, ..] => Err((pattern.source(), Cause::SetsRegister(*register))),
        [] => Ok(build),
    }
}

struct ResultImporter<'s, 'a> {
    rules: &'s Rules<'a>,
    names: &'s Names<'a>,
}

impl<'a> ResultImporter<'_, 'a> {
    fn standard(&self, name: &str, node: Node<'a>) -> Imported<'a, Record<'a>> {
        self.rules.backend.records().def(name).ok_or((node, Cause::NoResultInstruction))
    }

    /// `outputs` are those of its results that are wanted.
    fn build(
        &self,
        node: Node<'a>,
        instruction: &'a Instruction<'a>,
        mut outputs: Vec<Output<'a>>,
    ) -> Imported<'a, BuildAction<'a>> {
        for result in outputs.len()..instruction.outs {
            let operand = instruction.operands[result].record;
            if operand.is_a("OptionalDefOperand") {
                let defaults = operand.dag("DefaultOps").into_iter().flat_map(|ops| ops.args());
                outputs.extend(defaults.filter_map(|arg| arg.value.as_def()).map(Output::Fixed));
            } else {
                type_of(node, result)?;
                outputs.push(Output::Unused);
            }
        }
        let child = |index| node.child(index).ok_or((node, Cause::OperandCount));
        let (record, inputs) = match instruction.record.name() {
            "COPY_TO_REGCLASS" => {
                (self.standard("COPY", node)?, vec![self.op_renderer(child(0)?)?])
            }
            "EXTRACT_SUBREG" => {
                (self.standard("COPY", node)?, vec![self.part(child(0)?, child(1)?)?])
            }
            "REG_SEQUENCE" => {
                let op_renderers = node.children().skip(1).map(|child| self.op_renderer(child));
                (instruction.record, op_renderers.collect::<Imported<'a, _>>()?)
            }
            _ => (instruction.record, self.inputs(node, instruction)?),
        };
        self.check_classes(node, instruction.record.name())?;
        Ok(BuildAction { instruction: record, class: self.class_of(node), outputs, inputs })
    }

    /// Unlike the SelectionDAG's reader, this takes one node for each operand, however many parts
    /// the operand has.
    fn inputs(
        &self,
        node: Node<'a>,
        instruction: &Instruction<'a>,
    ) -> Imported<'a, Vec<OperandRenderer<'a>>> {
        let operands = &instruction.operands[instruction.outs..];
        let optional_from = operands.iter().rposition(|it| !it.has_default).map_or(0, |at| at + 1);
        let (mut children, mut op_renderers) = (node.children(), Vec::new());
        for (index, operand) in operands.iter().enumerate() {
            if operand.has_default && (index < optional_from || children.len() == 0) {
                for default in self.rules.backend.default_operands(operand.record) {
                    op_renderers.push(self.op_renderer(default)?);
                }
            } else {
                op_renderers
                    .push(self.op_renderer(children.next().ok_or((node, Cause::OperandCount))?)?);
            }
        }
        if children.len() == 0 { Ok(op_renderers) } else { Err((node, Cause::OperandCount)) }
    }

    fn op_renderer(&self, node: Node<'a>) -> Imported<'a, OperandRenderer<'a>> {
        if let Some(name) = node.name() {
            return self.named(node, name);
        }
        Ok(match (node.kind(), node.record()) {
            (Kind::Int(value), _) => OperandRenderer::Integer(value),
            (Kind::Register(_) | Kind::ZeroReg, Some(record)) => OperandRenderer::Register(record),
            (Kind::SubRegIndex(index), _) => OperandRenderer::SubRegIndex(index),
            (Kind::UndefTiedInput, _) => {
                type_of(node, 0)?;
                let (instruction, outputs) =
                    (self.standard("IMPLICIT_DEF", node)?, vec![Output::Temporary]);
                OperandRenderer::Built(Box::new(BuildAction {
                    instruction,
                    class: None,
                    outputs,
                    inputs: vec![],
                }))
            }
            (Kind::Transform(transform), _) => OperandRenderer::Rendered {
                renderer: self.rules.equivalent(node).ok_or((node, Cause::NoRenderer))?,
                name: node.child(0).and_then(Node::name).unwrap_or_default(),
                is_operand: transform.def("Opcode").is_some_and(|opcode| opcode.name() == "timm"),
            },
            (Kind::Instruction(_), _) => self.inner(node)?,
            _ => return Err((node, Cause::ResultLeaf)),
        })
    }

    fn inner(&self, node: Node<'a>) -> Imported<'a, OperandRenderer<'a>> {
        match node.kind() {
            Kind::Instruction(instruction) if instruction.outs > 0 => {
                type_of(node, 0)?;
                Ok(OperandRenderer::Built(Box::new(self.build(
                    node,
                    instruction,
                    vec![Output::Temporary],
                )?)))
            }
            _ => Err((node, Cause::NoOutput)),
        }
    }

    fn named(&self, node: Node<'a>, name: &'a str) -> Imported<'a, OperandRenderer<'a>> {
        if let Some((op_matcher, part)) = self.names.parts.get(name) {
            return Ok(OperandRenderer::Complex(op_matcher.clone(), Some(*part)));
        }
        Ok(match node.kind() {
            Kind::Operator(operator) => match operator.record.name() {
                "imm" | "fpimm" => OperandRenderer::Value(name),
                "timm" => OperandRenderer::Immediate(name),
                "bb" | "tframeindex" => OperandRenderer::Operand(name),
                _ => return Err((node, Cause::ResultLeaf)),
            },
            Kind::Complex(_) if node.is_leaf() => {
                self.rules.equivalent(node).ok_or((node, Cause::NoMatcher))?;
                OperandRenderer::Complex(name.to_owned(), None)
            }
            Kind::RegisterClass(record) if self.leaf_class(node).is_some() => {
                let zero = record.def("GIZeroRegister");
                zero.map_or(OperandRenderer::Operand(name), |zero| {
                    OperandRenderer::OperandOrZero(name, zero)
                })
            }
            Kind::ValueType(_) => OperandRenderer::Operand(name),
            Kind::Any if node.record().is_none() && self.names.op_matchers.contains(name) => {
                OperandRenderer::Operand(name)
            }
            _ => return Err((node, Cause::ResultLeaf)),
        })
    }

    /// The input of an `EXTRACT_SUBREG`, which becomes a copy of a subregister.
    fn part(&self, whole: Node<'a>, index: Node<'a>) -> Imported<'a, OperandRenderer<'a>> {
        let index_record = subregister_index(index)?;
        let op_renderer = if whole.is_leaf() {
            let class = self.leaf_class(whole).ok_or((whole, Cause::NoClass))?;
            if self.rules.registers.split(class, index_record).is_some_and(|split| !split.is_total)
            {
                return Err((index, Cause::PartialIndex(class)));
            }
            let name = whole.name().unwrap_or_default();
            let part = self.names.parts.get(name);
            part.map_or(OperandRenderer::Operand(name), |(op_matcher, part)| {
                OperandRenderer::Complex(op_matcher.clone(), Some(*part))
            })
        } else {
            self.inner(whole)?
        };
        Ok(OperandRenderer::Part(Box::new(op_renderer), index_record))
    }

    /// The standard instructions declare no classes, so theirs must follow from their operands.
    fn check_classes(&self, node: Node<'a>, name: &str) -> Imported<'a, ()> {
        let child = |index| node.child(index).ok_or((node, Cause::OperandCount));
        let class = |node| self.class_of(node).ok_or((node, Cause::NoClass));
        match name {
            "COPY_TO_REGCLASS" => drop(class(node)?),
            "EXTRACT_SUBREG" => {
                let (whole, index) = (class(child(0)?)?, child(1)?);
                self.split(whole, index).ok_or((index, Cause::WrongIndex(whole)))?;
            }
            "INSERT_SUBREG" | "SUBREG_TO_REG" => drop((class(child(1)?)?, class(node)?)),
            "REG_SEQUENCE" => {
                let whole = class(node)?;
                for index in node.children().skip(2).step_by(2) {
                    subregister_index(index)?;
                    self.split(whole, index).ok_or((index, Cause::Crash(whole)))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn split(&self, class: Record<'a>, index: Node<'a>) -> Option<Split<'a>> {
        self.rules.registers.split(class, subregister_index(index).ok()?)
    }

    fn leaf_class(&self, node: Node<'a>) -> Option<Record<'a>> {
        let Kind::RegisterClass(record) = node.kind() else { return None };
        Some(self.rules.backend.register_class(record)?.record)
    }

    fn class_of(&self, node: Node<'a>) -> Option<Record<'a>> {
        self.leaf_class(node).or_else(|| self.class_of_result(node, 0))
    }

    fn class_of_result(&self, node: Node<'a>, result: usize) -> Option<Record<'a>> {
        let Kind::Instruction(instruction) = node.kind() else { return None };
        let container =
            || self.rules.registers.container(node.ty(0)?, subregister_index(node.child(2)?).ok()?);
        match instruction.record.name() {
            "REG_SEQUENCE" => self.leaf_class(node.child(0)?),
            "COPY_TO_REGCLASS" => self.leaf_class(node.child(1)?),
            "INSERT_SUBREG" => self.class_of(node.child(0)?).or_else(container),
            "SUBREG_TO_REG" => container(),
            "EXTRACT_SUBREG" => {
                Some(self.split(self.class_of(node.child(0)?)?, node.child(1)?)?.parts)
            }
            _ => {
                let operand = instruction.operands.get(result).filter(|_| node.results() > 0)?;
                Some(self.rules.backend.register_class(operand.record)?.record)
            }
        }
    }
}

fn subregister_index(node: Node<'_>) -> Imported<'_, Record<'_>> {
    match node.kind() {
        Kind::SubRegIndex(index) => Ok(index),
        _ => Err((node, Cause::ComputedIndex)),
    }
}
