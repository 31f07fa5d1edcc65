//! Type inference: applies every constraint of a tree, again and again, until no set shrinks.
//!
//! This is `TreePattern::InferAllTypes`, and one pass is `TreePatternNode::ApplyTypeConstraints`. A
//! pass takes children before their parent. For `(i16 (zext (sub Narrow:$a, Narrow:$b)))`, where
//! `Narrow` holds `i8` and `i16`:
//!
//! | after | `$a`, `$b` | `sub` | because |
//! |---|---|---|---|
//! | pass 1 | `i8 i16` | `i8` | `sub` is like its operands, and narrower than the `zext` |
//! | pass 2 | `i8` | `i8` | the operands are like the `sub` |
//! | pass 3 | `i8` | `i8` | nothing changes, so it is the last |

use isel_source::Diagnostic;
use smallvec::SmallVec;

use super::names::Inputs;
use crate::builder::PatternBuilder;
use crate::explain::Why;
use crate::report::{Fallible, Stop};
use crate::target::{Constraint, Instruction, Intrinsic, Relation, Role};
use crate::tree::{Head, Id};
use crate::types::{Rule, Types};
use crate::{LlvmVersion, codes, limits};

/// Cells that a shared name joins: the first of each pair follows the second.
pub(crate) type Links<'r> = SmallVec<[(usize, usize, &'r str); 16]>;

impl<'r> PatternBuilder<'_, 'r> {
    /// Infers all that can be inferred about the trees at `roots`.
    pub fn infer(&mut self, roots: &mut [Id], links: &Links<'r>) -> Fallible<()> {
        for _ in 0..limits::PASSES {
            self.changed = false;
            for root in &mut *roots {
                self.constrain(*root)?;
                *root = self.drop_noop_bitconverts(*root)?;
            }
            for &(cell, from, name) in links {
                self.follow(cell, from, || Why::SameName(name))?;
            }
            if !self.changed {
                return Ok(());
            }
        }
        Err(self.unsettled())
    }

    pub fn unsettled(&self) -> Stop {
        let message =
            format!("the types of this pattern do not settle in {} passes", limits::PASSES);
        Diagnostic::error(codes::LIMIT, message).at(self.record.span(), "").into()
    }

    /// Infers trees that take no names from elsewhere.
    pub fn infer_alone(&mut self, roots: &mut [Id]) -> Fallible<()> {
        let links = self.links(roots, None)?;
        self.infer(roots, &links)
    }

    /// Joins the nodes below `roots` that share a name, and each to its node in `bound`.
    pub fn links(&self, roots: &[Id], bound: Option<&Inputs<'r>>) -> Fallible<Links<'r>> {
        let mut links = Links::new();
        let mut named = self.named_nodes(roots);
        named.sort_by_key(|&(name, _)| name);
        for group in named.chunk_by(|a, b| a.0 == b.0) {
            let name = group[0].0;
            if let Some(bound) = bound {
                let first = bound.iter().find(|&&(other, _)| other == name);
                let from =
                    self.named_cell(first.ok_or_else(|| self.unbound(group[0].1, bound))?.1)?;
                for &(_, id) in group {
                    // A result that is just a register may change its type, as a bitcast does.
                    let is_class =
                        matches!(self.role(id), Role::RegisterClass | Role::RegisterOperand);
                    let cell = self.named_cell(id)?;
                    if !(is_class && id == roots[0]) && cell != from {
                        links.push((cell, from, name));
                    }
                }
            }
            for pair in group.windows(2).filter(|pair| pair[0].1 != pair[1].1) {
                let (a, b) = (self.named_cell(pair[0].1)?, self.named_cell(pair[1].1)?);
                links.extend([(a, b, name), (b, a, name)]);
            }
        }
        Ok(links)
    }

    /// One pass over `id` and all that is below it.
    pub fn constrain(&mut self, id: Id) -> Fallible<()> {
        let target = self.target;
        let cell = self.tree[id].cells().start;
        match (self.tree[id].head, self.role(id)) {
            (Head::Int(value), _) => self.constrain_literal(id, value),
            (Head::Leaf(_), _) => self.narrow(cell, self.types_of_leaf(id), || Why::Leaf(id)),
            (_, Role::Instruction(index)) => {
                self.constrain_instruction(id, &target.instructions[index as usize])?;
                self.constrain_children(id)
            }
            (_, Role::Node(index)) => match target.intrinsic_at(&self.tree, id) {
                Some(intrinsic) => self.constrain_intrinsic(id, intrinsic),
                None => {
                    self.constrain_children(id)?;
                    let profile = &target.nodes[index as usize].constraints;
                    profile.iter().try_for_each(|constraint| self.apply(id, constraint))
                }
            },
            (Head::Operator(record), Role::Complex(_)) => {
                // As an operator, one that is `untyped` takes its type from a cast. In LLVM 13,
                // they all do.
                let types = target.info(record).types;
                let has_type = types != target.known.untyped && target.version > LlvmVersion::V13;
                if !self.ignores_leaf_types && has_type {
                    self.narrow(cell, types, || Why::Leaf(id))?;
                }
                self.constrain_children(id)
            }
            _ => self.constrain_children(id),
        }
    }

    fn constrain_children(&mut self, id: Id) -> Fallible<()> {
        (0..self.tree.children(id).len())
            .try_for_each(|at| self.constrain(self.tree.children(id)[at]))
    }

    fn types_of_leaf(&self, id: Id) -> Types {
        let (node, known) = (&self.tree[id], &self.target.known);
        let Some(info) = node.record().map(|record| self.target.info(record)) else {
            return Types::UNKNOWN;
        };
        match info.role {
            // With no name, these stand for themselves: a class's number, and a type.
            Role::RegisterClass if node.name.is_none() => known.i32,
            Role::ValueType if node.name.is_none() => known.other,
            Role::RegisterClass
            | Role::RegisterOperand
            | Role::Register
            | Role::ValueType
            | Role::Complex(_)
                if self.ignores_leaf_types =>
            {
                Types::UNKNOWN
            }
            _ => info.types,
        }
    }

    fn constrain_literal(&mut self, id: Id, value: i64) -> Fallible<()> {
        let cell = self.tree[id].cells().start;
        self.limit(cell, Rule::Integer, Types::UNKNOWN, || Why::Literal(id))?;
        let (types, type_system) = (self.tree.cells[cell], &self.target.type_system);
        if !types.is_exact() || (-1..=1).contains(&value) {
            return Ok(());
        }
        // It may be read as signed or as unsigned.
        let range = |bits: u32| -(1i128 << bits >> 1)..1 << bits;
        let modes = if types.is_by_mode() { self.target.modes.len() } else { 0 };
        // Up to LLVM 19, no type of 32 bits or more is looked at.
        let checked = if self.target.version <= LlvmVersion::V19 { 1..32 } else { 1..64 };
        let too_narrow = (0..=modes as u8)
            .filter_map(|mode| type_system.only(types, mode))
            .find(|ty| checked.contains(&ty.bits) && !range(ty.bits).contains(&value.into()));
        let Some(ty) = too_narrow else { return Ok(()) };
        let range = range(ty.bits);
        let label = format!("`{ty}` goes from {} to {}", range.start, range.end - 1);
        let message = format!("{value} does not fit in `{ty}`");
        Err(self.error_at(id, codes::LITERAL_OUT_OF_RANGE, message, &label).into())
    }

    /// The node and the cell that a number in the profile of `id` stands for.
    fn numbered(
        &self,
        id: Id,
        constraint: &Constraint<'r>,
        number: usize,
    ) -> Fallible<(Id, usize)> {
        let Some(operand) = number.checked_sub(self.tree[id].results()) else {
            return Ok((id, self.tree[id].cells().start + number));
        };
        match self.tree.children(id).get(operand) {
            Some(&child) => Ok((child, self.cell(child, 0)?)),
            None => Err(self.no_such_number(id, constraint, number).into()),
        }
    }

    /// Applies one constraint of the profile of `id`.
    fn apply(&mut self, id: Id, constraint: &Constraint<'r>) -> Fallible<()> {
        let (subject, cell) = self.numbered(id, constraint, constraint.subject)?;
        let other =
            |builder: &Self, number| builder.numbered(id, constraint, number).map(|found| found.1);
        let why = || Why::Profile(id, *constraint);
        match constraint.relation {
            Relation::Fixed(rule, types) => self.limit(cell, rule, types, why),
            Relation::SameAs(number) => self.unify(cell, other(self, number)?, why),
            Relation::Other(rule, number) => self.relate(cell, rule, other(self, number)?, why),
            Relation::HasElement(element) => self.limit_second(element, Rule::ElementOf, cell, why),
            Relation::NamesSmallerType(number) => {
                match (self.tree[subject].head, self.role(subject)) {
                    (Head::Leaf(ty), Role::ValueType) => self.limit_second(
                        self.target.info(ty).types,
                        Rule::Smaller,
                        other(self, number)?,
                        why,
                    ),
                    _ => {
                        let message =
                            format!("`{}` needs a type here, such as `i8`", self.head_name(id));
                        Err(self
                            .error_at(subject, codes::BAD_NODE, message, "this is a value")
                            .into())
                    }
                }
            }
        }
    }

    fn constrain_intrinsic(&mut self, id: Id, intrinsic: &Intrinsic<'r>) -> Fallible<()> {
        let why = || Why::Signature(intrinsic.record);
        for (cell, &types) in self.tree[id].cells().zip(&intrinsic.results) {
            self.narrow(cell, types, why)?;
        }
        let number = self.tree.children(id)[0];
        self.narrow(self.cell(number, 0)?, self.target.known.pointer, why)?;
        for (at, &types) in (1..self.tree.children(id).len()).zip(&intrinsic.parameters) {
            let child = self.tree.children(id)[at];
            self.constrain(child)?;
            self.narrow(self.cell(child, 0)?, types, why)?;
        }
        Ok(())
    }

    fn constrain_instruction(&mut self, id: Id, instruction: &Instruction<'r>) -> Fallible<()> {
        let (record, target) = (instruction.record, self.target);
        let mut cells = self.tree[id].cells();
        let outs = instruction.operands.iter().take(instruction.outs.min(instruction.results));
        for (out, cell) in outs.zip(cells.by_ref()) {
            self.narrow(cell, out.types, || Why::Operand(record, out.record, out.name, out.span))?;
        }
        if let (Some(register), Some(cell)) = (instruction.implicit_result, cells.next()) {
            self.narrow(cell, target.types_of(register), || Why::ImplicitDef(record, register))?;
        }
        if let (true, Some(&whole)) =
            (Some(record.id()) == target.known.insert_subreg, self.tree.children(id).first())
        {
            self.unify(self.cell(id, 0)?, self.cell(whole, 0)?, || Why::InsertSubreg)?;
        }

        let count = self.tree.children(id).len();
        let mut next = 0;
        for (index, operand) in instruction.operands.iter().enumerate().skip(instruction.results) {
            if instruction.takes_default(index, next < count) {
                continue;
            }
            // An operand with parts takes one argument that is wide enough, or one for each part.
            let first = self.tree.children(id).get(next);
            let by_parts =
                first.is_some_and(|&first| target.width(&self.tree[first]) < operand.parts.len());
            let parts =
                operand.parts.iter().filter(|_| by_parts).map(|part| (part.record, part.types));
            for (class, types) in
                parts.chain((!by_parts).then_some((operand.record, operand.types)))
            {
                let Some(&child) = self.tree.children(id).get(next) else {
                    return Err(self.wrong_argument_count(id, instruction).into());
                };
                self.narrow(self.cell(child, 0)?, types, || {
                    Why::Operand(record, class, operand.name, operand.span)
                })?;
                next += 1;
            }
        }
        if next < count && !instruction.is_variadic {
            Err(self.wrong_argument_count(id, instruction))?;
        }
        Ok(())
    }

    /// A `bitconvert` to the type that its operand has is never in a DAG, so it is left out.
    fn drop_noop_bitconverts(&mut self, id: Id) -> Fallible<Id> {
        let (node, table) = (&self.tree[id], &self.target.type_system.table);
        if node.size == 1 {
            return Ok(id);
        }
        if let (true, &[to], &[child]) = (
            node.record() == self.target.known.bitconvert,
            self.tree.types(id),
            self.tree.children(id),
        ) {
            let is_same = |&from| table.plain(from) == table.plain(to);
            if to.is_exact()
                && node.name.is_none()
                && self.tree.types(child).first().is_some_and(is_same)
            {
                // Older versions lose the test in silence.
                let minds = self.target.version > LlvmVersion::V16;
                if let Some((fragment, _)) = node.predicates().first().filter(|_| minds) {
                    let message = format!(
                        "the test of `{fragment}` is on a `bitconvert` that converts nothing"
                    );
                    Err(self.error_at(
                        id,
                        codes::FRAGMENT_PREDICATE,
                        message,
                        "no such node is ever in a DAG",
                    ))?;
                }
                self.changed = true;
                return self.drop_noop_bitconverts(child);
            }
        }
        for index in 0..self.tree.children(id).len() {
            let child = self.drop_noop_bitconverts(self.tree.children(id)[index])?;
            self.tree.set_child(id, index, child);
        }
        Ok(id)
    }
}
