//! The steps by which LLVM's matcher tries one pattern, in just enough detail to compare them.

use std::hash::{Hash, Hasher};

use isel_tablegen::RecordId;
use rustc_hash::{FxHashMap, FxHasher};

use crate::target::Relation;
use crate::types::{DEFAULT_MODE, Memo, Rule};
use crate::{Backend, Kind, Node, Pattern, SdNode, TypeChecks};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Action<'a> {
    /// With the number of results, and the type of the first if it is always the same.
    Opcode(&'a str, Incidental<(usize, Option<&'a str>)>),
    /// With the number of the result.
    Type(&'a str, Incidental<usize>),
    Integer(i64),
    CondCode(RecordId),
    NamesType(Option<&'a str>),
    Splat {
        ones: bool,
    },
    And(i64),
    Or(i64),
    Same(usize),
    Predicate(RecordId),
    Conditions(String),
    Foldable,
    Record,
    RecordMemory,
    RecordGlue,
    Down(usize),
    Across(usize),
    Up,
    Complex(RecordId, usize),
    /// Makes the result, of which this is a hash.
    Emit(u64),
}

/// Something that two steps may differ in and still be shared.
#[derive(Clone, Copy)]
pub(super) struct Incidental<T>(pub T);

impl<T> PartialEq for Incidental<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Incidental<T> {}

impl<T> Hash for Incidental<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Step<'a> {
    pub action: Action<'a>,
    /// The operand that it looks at without moving there, as `OPC_CheckChild1Type` does.
    pub child: Option<usize>,
}

impl<'a> From<Action<'a>> for Step<'a> {
    fn from(action: Action<'a>) -> Self {
        Step { action, child: None }
    }
}

pub(super) struct Program<'a> {
    pub position: usize,
    pub steps: Vec<Step<'a>>,
}

impl<'a> Program<'a> {
    pub fn opcode(&self) -> Option<&'a str> {
        let Action::Opcode(opcode, _) = self.steps.first()?.action else { return None };
        Some(opcode)
    }
}

/// One program, or one for each root node of a `ComplexPattern`.
pub(super) fn compile<'a>(pattern: Pattern<'a>, memo: &mut Memo) -> Vec<Program<'a>> {
    let (backend, root) = (pattern.backend(), pattern.source());
    let checks = pattern.type_checks_with(memo);
    let mut compiler =
        Compiler { backend, root, checks, records: 0, slots: Default::default(), complex: vec![] };
    let mut steps = compiler.node(root);
    opcode_first(&mut steps);
    steps.extend(conditions(pattern).map(|code| Action::Conditions(code).into()));
    steps.extend(
        compiler.complex.iter().map(|&(_, record, slot)| Action::Complex(record, slot).into()),
    );
    steps.push(Action::Emit(result_hash(pattern)).into());

    let position = pattern.position().unwrap_or_default();
    let Kind::Complex(complex) = root.kind() else { return vec![Program { position, steps }] };
    let opcodes =
        complex.roots.iter().filter_map(|&root| Some(opcode(backend, backend.sd_node(root)?)));
    opcodes.map(|first| Program { position, steps: [&[first], &steps[..]].concat() }).collect()
}

struct Compiler<'a> {
    backend: &'a Backend<'a>,
    root: Node<'a>,
    checks: TypeChecks,
    records: usize,
    /// Where each named node was recorded, by its index.
    slots: FxHashMap<usize, usize>,
    /// The calls that come last: the names of the outputs, the record, and where the input is.
    complex: Vec<(Vec<Option<&'a str>>, RecordId, usize)>,
}

impl<'a> Compiler<'a> {
    fn record(&mut self, steps: &mut Vec<Step<'a>>) -> usize {
        steps.push(Action::Record.into());
        self.records += 1;
        self.records - 1
    }

    fn node(&mut self, node: Node<'a>) -> Vec<Step<'a>> {
        if let Some(first) = node.same_as() {
            return vec![Action::Same(self.slots.get(&first.index()).copied().unwrap_or(0)).into()];
        }
        let mut steps = Vec::new();
        if node.is_recorded() {
            let slot = self.record(&mut steps);
            self.slots.insert(node.index(), slot);
        }
        let backend = self.backend;
        let is_root = node == self.root;
        let at_root = |name| {
            Some(opcode(backend, backend.sd_node(backend.records().def(name)?)?))
                .filter(|_| is_root)
        };
        match node.kind() {
            Kind::Operator(operator) => self.operator(node, operator, &mut steps),
            Kind::Int(value) => {
                steps.extend(at_root("imm").into_iter().chain([Action::Integer(value).into()]))
            }
            Kind::AllOnes | Kind::AllZeros => {
                let is_scalable = node.ty(0).is_some_and(|ty| ty.is_scalable);
                steps.extend(at_root(if is_scalable { "splat_vector" } else { "build_vector" }));
                steps.push(Action::Splat { ones: matches!(node.kind(), Kind::AllOnes) }.into());
            }
            Kind::CondCode(code) => steps.push(Action::CondCode(code.id()).into()),
            Kind::ValueType(ty) if node.name().is_none() => {
                steps
                    .push(Action::NamesType(backend.value_type(ty, None).map(|ty| ty.name)).into());
            }
            Kind::Register(_) => _ = self.record(&mut steps),
            Kind::Complex(complex) => {
                let (outputs, record) =
                    (node.children().map(Node::name).collect(), complex.record.id());
                let earlier =
                    self.complex.iter().find(|call| (&call.0, call.1) == (&outputs, record));
                match (node.is_leaf(), earlier) {
                    (true, _) => {
                        self.complex.push((outputs, record, self.records.saturating_sub(1)))
                    }
                    (false, Some(&(.., slot))) => steps.push(Action::Same(slot).into()),
                    (false, None) => {
                        let slot = self.record(&mut steps);
                        self.complex.push((outputs, record, slot));
                    }
                }
            }
            _ => {}
        }
        steps.extend(node.predicates().map(|test| Action::Predicate(test.fragment().id()).into()));
        let types = self.checks.on(node).filter_map(|result| Some((node.ty(result)?, result)));
        steps.extend(types.map(|(ty, result)| Action::Type(ty.name, Incidental(result)).into()));
        steps
    }

    fn operator(&mut self, node: Node<'a>, operator: &'a SdNode<'a>, steps: &mut Vec<Step<'a>>) {
        let (is_root, has) = (node == self.root, node.properties());
        if is_root || node.mask().is_none() {
            steps.push(opcode(self.backend, operator));
        }
        if let (Some(mask), Some(masked)) = (node.mask(), node.child(0)) {
            steps.push(
                if operator.record.name() == "and" { Action::And(mask) } else { Action::Or(mask) }
                    .into(),
            );
            return self.operand(masked, 0, steps);
        }
        steps.extend(has.mem_operand.then(|| Action::RecordMemory.into()));
        if has.has_chain {
            self.record(steps);
            // The only input of the root cannot be reached by another way.
            let has_one_input = matches!(self.root.kind(), Kind::Operator(root) if {
                let has = root.properties;
                root.operands.is_none_or(|count| count <= 1) && !(has.has_chain || has.in_glue || has.opt_in_glue)
            });
            let is_safe = has_one_input
                && self.root.intrinsic().is_none()
                && self.root.children().any(|child| child == node);
            steps.extend((!is_root && !is_safe).then(|| Action::Foldable.into()));
        }
        steps.extend((has.out_glue && !is_root).then(|| Action::Record.into()));
        steps.extend((has.in_glue || has.opt_in_glue).then(|| Action::RecordGlue.into()));
        for (index, child) in node.children().enumerate() {
            self.operand(child, index + usize::from(has.has_chain), steps);
        }
    }

    /// Visits an operand, with as few moves as the matcher's opcodes allow.
    fn operand(&mut self, child: Node<'a>, index: usize, steps: &mut Vec<Step<'a>>) {
        let mut inside = self.node(child);
        let works_from_above = |step: &&Step| match step.action {
            _ if step.child.is_some() => false,
            Action::Record | Action::Type(_, Incidental(0)) => index < 8,
            Action::Integer(_) => index < 5,
            Action::Same(_) => index < 4,
            Action::CondCode(_) => index == 2,
            _ => false,
        };
        let mut hoisted = inside.iter().take_while(works_from_above).count();
        let mut enter = Action::Down(index);
        // Straight after another operand, it is all of a short visit or nothing.
        let is_short = match inside[..] {
            [] | [_] => true,
            [ref first, Step { action: Action::Type(..), .. }] => {
                !matches!(first.action, Action::CondCode(_))
            }
            _ => false,
        };
        if steps.last() == Some(&Action::Up.into()) && !(is_short && hoisted == inside.len()) {
            steps.pop();
            (hoisted, enter) = (0, Action::Across(index));
        }
        steps.extend(inside.drain(..hoisted).map(|step| Step { child: Some(index), ..step }));
        if !inside.is_empty() {
            opcode_first(&mut inside);
            steps.push(enter.into());
            steps.extend(inside);
            steps.push(Action::Up.into());
        }
    }
}

fn opcode_first(steps: &mut [Step<'_>]) {
    if let [Step { action: Action::Record, .. }, Step { action: Action::Opcode(..), .. }, ..] =
        steps
    {
        steps.swap(0, 1);
    }
}

fn opcode<'a>(backend: &'a Backend<'a>, node: &'a SdNode<'a>) -> Step<'a> {
    let of_results = node.constraints.iter().filter(|constraint| constraint.subject < node.results);
    let mut fixed = of_results.filter_map(|constraint| match constraint.relation {
        Relation::Fixed(Rule::Within, types) if !types.is_by_mode() => {
            backend.target.universe.only(types, DEFAULT_MODE)
        }
        _ => None,
    });
    let ty = fixed.next().map(|ty| ty.name).filter(|&name| name != "Other");
    Action::Opcode(node.opcode, Incidental((node.results, ty))).into()
}

/// The C++ that switches a pattern on. LLVM compares it as text.
fn conditions(pattern: Pattern<'_>) -> Option<String> {
    let all_of = |records: &[isel_tablegen::Record<'_>]| -> Vec<String> {
        let code = records.iter().filter_map(|record| record.string("CondString"));
        code.filter(|code| !code.is_empty()).map(|code| format!("({code})")).collect()
    };
    let mut parts = all_of(&pattern.conditions());
    parts.extend(pattern.mode().into_iter().flat_map(|mode| all_of(&mode.conditions)));
    parts.extend(
        pattern
            .excluded_modes()
            .iter()
            .map(|mode| format!("!({})", all_of(&mode.conditions).join(" && "))),
    );
    (!parts.is_empty()).then(|| parts.join(" && "))
}

/// Only a result that takes the place of the root node, result for result, can be shared.
fn result_hash(pattern: Pattern<'_>) -> u64 {
    let (source, result) = (pattern.source(), pattern.result());
    let morphs = matches!(result.kind(), Kind::Instruction(instruction) if {
        let f = instruction.flags;
        let keeps_chain = f.has_chain != Some(false)
            || f.has_ctrl_dep || f.may_load || f.may_store || f.can_fold_as_load || f.has_side_effects;
        (keeps_chain || !source.properties().has_chain) && pattern.result_order().is_sorted()
    });
    let mut hasher = FxHasher::default();
    (pattern.position().filter(|_| !morphs), pattern.implicit_defs()).hash(&mut hasher);
    hash_operand(source, result, &mut hasher);
    hasher.finish()
}

fn hash_operand(source: Node<'_>, node: Node<'_>, hasher: &mut FxHasher) {
    if node.name().is_some() {
        let is_converted =
            node.record().is_some_and(|record| matches!(record.name(), "imm" | "fpimm"));
        let bound = source.walk().position(|first| first.name() == node.name());
        return (bound, node.width(), is_converted).hash(hasher);
    }
    node.record().hash(hasher);
    let operands = match node.kind() {
        Kind::Transform(_) => {
            return node.children().for_each(|child| hash_operand(source, child, hasher));
        }
        Kind::Int(value) => {
            value.hash(hasher);
            vec![]
        }
        _ => node.arguments(),
    };
    (0..node.results()).for_each(|result| node.ty(result).map(|ty| ty.name).hash(hasher));
    operands
        .into_iter()
        .flat_map(|operand| operand.nodes)
        .for_each(|each| hash_operand(source, each, hasher));
}
