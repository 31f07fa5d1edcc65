//! What LLVM's matcher does with a pattern, where the trees do not show it.
//!
//! In LLVM, `MatcherGen` decides these things as it writes the matcher for a pattern.

use super::{Kind, Node, Pattern};
use crate::OperandInfo;
use crate::builder::PatternBuilder;
use crate::tree::{Head, Id};
use crate::types::{Memo, Types};

/// Which types LLVM's matcher tests: see [`TypeChecker::checks`].
pub struct TypeChecks(Vec<(Id, usize)>);

impl TypeChecks {
    /// The results of a source node whose types are tested.
    pub fn on(&self, node: Node<'_>) -> impl Iterator<Item = usize> {
        let id = node.id;
        self.0.iter().filter(move |&&(checked, _)| checked == id).map(|&(_, result)| result)
    }
}

/// Works out [`TypeChecks`]. It remembers what it has inferred, so keep one for many patterns.
#[derive(Default)]
pub struct TypeChecker(Memo);

impl TypeChecker {
    /// The types that LLVM's matcher tests. It leaves out those that follow from the nodes' type
    /// profiles and from earlier tests. This runs inference, so keep the answer.
    pub fn checks(&mut self, pattern: Pattern<'_>) -> TypeChecks {
        let mut builder = pattern.backend.context().builder(pattern.record(), &mut self.0);
        (builder.allows_empty_sets, builder.ignores_leaf_types) = (true, true);
        builder.tree.clone_from(&pattern.entry.source);
        builder.tree.cells.fill(Types::UNKNOWN);
        builder.settle();
        let mut checks = TypeChecks(vec![]);
        builder.check_types(pattern.source(), &mut checks);
        checks
    }
}

impl PatternBuilder<'_, '_> {
    /// Infers what follows from the types that are known so far: `MatcherGen::InferPossibleTypes`.
    fn settle(&mut self) {
        for _ in 0..crate::limits::PASSES {
            self.changed = false;
            if self.constrain(0).is_err() || !self.changed {
                break;
            }
        }
    }

    /// Walks the source as the matcher does. Each test teaches the untyped copy something.
    fn check_types(&mut self, node: Node<'_>, checks: &mut TypeChecks) {
        let table = &self.target.type_system.table;
        let is_repeat = node.same_as().is_some();
        for (result, cell) in self.tree[node.id].cells().enumerate() {
            let Some(ty) = table.only(node.tree.cells[cell], node.mode) else { continue };
            if table.plain(self.tree.cells[cell]) != table.single(ty) {
                self.tree.cells[cell] = table.single(ty);
                self.settle();
                checks.0.extend((!is_repeat).then_some((node.id, result)));
            }
        }
        if !is_repeat && matches!(node.kind(), Kind::Operator(_)) {
            let visited = if node.mask().is_some() { 1 } else { usize::MAX };
            node.children().take(visited).for_each(|child| self.check_types(child, checks));
        }
    }
}

/// What fills one operand of an instruction: see [`Node::arguments`].
#[derive(Clone)]
#[non_exhaustive]
pub struct Argument<'a> {
    /// The operand. `None` for what goes into `variable_ops`.
    pub operand: Option<&'a OperandInfo<'a>>,
    /// One node, or one for each part of the operand, or its `DefaultOps`.
    pub nodes: Vec<Node<'a>>,
    /// Whether the nodes are the operand's `DefaultOps`.
    pub is_default: bool,
}

impl<'a> Node<'a> {
    /// An earlier node of the source that must be the very same value: one with its name, or one
    /// that is the same operand of a fragment whose predicate reads its operands. The matcher
    /// compares the two, and tests nothing else here.
    pub fn same_as(self) -> Option<Node<'a>> {
        let node = &self.tree[self.id];
        let is_output = |id| {
            let mut operators = (0..id)
                .filter(|&above| self.backend.target.complex_of(&self.tree[above]).is_some());
            operators.any(|complex| self.tree.children(complex).contains(&id))
        };
        let is_same = |&id: &Id| {
            let other = &self.tree[id];
            let shares_name = node.name.is_some() && node.name == other.name;
            (shares_name || node.parameters().iter().any(|one| other.parameters().contains(one)))
                && !is_output(id)
        };
        (0..self.id).take_while(|_| self.is_recorded()).find(is_same).map(|id| Node { id, ..self })
    }

    /// Whether the matcher keeps it, for the result or for a predicate.
    pub fn is_recorded(self) -> bool {
        self.name().is_some() || !self.tree[self.id].parameters().is_empty()
    }

    /// The constant of `(and x, 255)` or `(or x, 255)`, if the matcher treats it as a mask: it
    /// then accepts a constant with fewer bits, where those of `x` are known.
    pub fn mask(self) -> Option<i64> {
        let right = &self.tree[*self.tree.children(self.id).get(1)?];
        let Head::Int(value) = right.head else { return None };
        let is_plain = self.predicates().len() == 0 && right.predicates().is_empty();
        let is_logic = matches!(self.record()?.name(), "and" | "or");
        (is_plain && is_logic && !(value as u32).is_power_of_two()).then_some(value)
    }

    /// In a result, whether a named node is turned from a `Constant` into a `TargetConstant`, by
    /// `OPC_EmitConvertToTarget`. Only the words `imm` and `fpimm` ask for that.
    pub fn is_converted(self) -> bool {
        !self.is_leaf() && self.record().is_some_and(|it| matches!(it.name(), "imm" | "fpimm"))
    }

    /// For an instruction, what fills each operand after [`Instruction::results`], in order.
    ///
    /// [`Instruction::results`]: crate::Instruction::results
    pub fn arguments(self) -> Vec<Argument<'a>> {
        let Kind::Instruction(instruction) = self.kind() else { return vec![] };
        let mut children = self.children();
        let mut arguments = Vec::new();
        for (index, operand) in instruction.operands.iter().enumerate().skip(instruction.results) {
            let is_default = instruction.takes_default(index, children.len() > 0);
            let mut nodes = Vec::new();
            if is_default {
                let defaults = self.backend.default_operands(operand.record).into_iter();
                nodes.extend(defaults.map(|node| Node { mode: self.mode, ..node }));
            }
            let mut filled = 0;
            while !is_default && filled < operand.parts.len().max(1) {
                let Some(child) = children.next() else { break };
                filled += if child.name().is_some() { child.width() } else { 1 };
                nodes.push(child);
            }
            arguments.push(Argument { operand: Some(operand), nodes, is_default });
        }
        if instruction.is_variadic && children.len() > 0 {
            arguments.push(Argument {
                operand: None,
                nodes: children.collect(),
                is_default: false,
            });
        }
        arguments
    }
}
