//! A pattern's steps as they stand in LLVM's table, in a row and with its shortcuts: `ContractNodes`.
//!
//! ```text
//! MoveChild 0, RecordNode, CheckType i32, MoveParent    becomes    RecordChild0, CheckChild0Type i32
//! ```

use std::hash::{Hash, Hasher};

use isel_dag::Operation;
use isel_patterns::{Backend, Kind, Node, Pattern, SdNode, TypeChecker, TypeChecks};
use isel_tablegen::{Record, RecordId};
use rustc_hash::{FxHashMap, FxHasher};

use crate::{Action, Matcher, Step, Visit, root_operations};

/// What a step of the table does, in just enough detail to compare it with another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Opc<'a> {
    /// With the number of results, and the type of the first if it is always the same.
    Opcode(Operation<'a>, Incidental<(usize, Option<&'a str>)>),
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
pub(super) struct TableStep<'a> {
    pub action: Opc<'a>,
    /// The operand that it looks at without moving there, as `OPC_CheckChild1Type` does.
    pub child: Option<usize>,
}

impl<'a> From<Opc<'a>> for TableStep<'a> {
    fn from(action: Opc<'a>) -> Self {
        TableStep { action, child: None }
    }
}

/// The steps of the pattern at `position`.
pub(super) struct Program<'a> {
    pub position: usize,
    pub steps: Vec<TableStep<'a>>,
}

impl<'a> Program<'a> {
    pub fn opcode(&self) -> Option<Operation<'a>> {
        let Opc::Opcode(opcode, _) = self.steps.first()?.action else { return None };
        Some(opcode)
    }
}

/// One program, or one for each root node of a `ComplexPattern`.
pub(super) fn compile<'a>(pattern: Pattern<'a>, types: &mut TypeChecker) -> Vec<Program<'a>> {
    let (slots, calls) = Default::default();
    let mut compiler =
        Compiler { pattern, checks: types.checks(pattern), records: 0, slots, calls };
    let mut steps = compiler.visit(&Matcher::new(pattern).root);
    opcode_first(&mut steps);
    steps.extend(conditions(pattern).map(|code| Opc::Conditions(code).into()));
    steps.extend(compiler.calls);
    steps.push(Opc::Emit(result_hash(pattern)).into());

    let (backend, position) = (pattern.backend(), pattern.position().expect("it is in the table"));
    let Kind::Complex(complex) = pattern.source().kind() else {
        return vec![Program { position, steps }];
    };
    let roots = complex.roots.iter().filter_map(|&root| backend.sd_node(root));
    let with_root = |root| [&[opcode(backend, root).into()], &steps[..]].concat();
    roots.map(|root| Program { position, steps: with_root(root) }).collect()
}

struct Compiler<'a> {
    pattern: Pattern<'a>,
    checks: TypeChecks,
    records: usize,
    /// Where each node was first recorded, by its index.
    slots: FxHashMap<usize, usize>,
    /// The `ComplexPattern`s, which come last.
    calls: Vec<TableStep<'a>>,
}

impl<'a> Compiler<'a> {
    fn visit(&mut self, visit: &Visit<'a>) -> Vec<TableStep<'a>> {
        let is_late = |step: &&Step| {
            matches!(step.action, Action::CheckPredicate(_) | Action::CheckType { .. })
        };
        let is_mask = |operand: &&Visit| {
            let last = operand.steps.last().map(|step| step.action);
            matches!(last, Some(Action::CheckAndImm(_) | Action::CheckOrImm(_)))
        };
        // One step tests an `and` together with its mask, so the mask is never visited.
        let masks = visit.operands.iter().filter(is_mask).flat_map(|mask| &mask.steps);
        let early = visit.steps.iter().filter(|step| !is_late(step)).chain(masks);
        let mut steps: Vec<_> = early.filter_map(|&step| self.step(step)).collect();
        for operand in visit.operands.iter().filter(|operand| !is_mask(operand)) {
            self.operand(operand, &mut steps);
        }
        steps.extend(visit.steps.iter().filter(is_late).filter_map(|&step| self.step(step)));
        steps
    }

    /// `None` for a step that the table has elsewhere, or not at all.
    fn step(&mut self, Step { origin, action }: Step<'a>) -> Option<TableStep<'a>> {
        let backend = self.pattern.backend();
        let opc = match action {
            Action::RecordNode => {
                self.slots.entry(origin.index()).or_insert(self.records);
                self.records += 1;
                Opc::Record
            }
            Action::RecordMemRef => Opc::RecordMemory,
            Action::CaptureGlueInput => Opc::RecordGlue,
            Action::CheckSame(first) => Opc::Same(self.slots[&first.index()]),
            Action::CheckOpcode(node) => opcode(backend, node),
            Action::CheckRoot if !matches!(origin.kind(), Kind::Complex(_)) => {
                let wanted = root_operations(self.pattern)[0];
                opcode(backend, backend.sd_nodes().iter().find(|node| node.opcode == wanted)?)
            }
            Action::CheckInteger(value) | Action::CheckIntrinsicId(value) => Opc::Integer(value),
            Action::CheckAndImm(mask) => Opc::And(mask),
            Action::CheckOrImm(mask) => Opc::Or(mask),
            Action::CheckCondCode(code) => Opc::CondCode(code.id()),
            Action::CheckValueType(ty) => {
                Opc::NamesType(backend.value_type(ty, None).map(|ty| ty.name))
            }
            Action::CheckImmAllOnesV => Opc::Splat { ones: true },
            Action::CheckImmAllZerosV => Opc::Splat { ones: false },
            Action::CheckFoldableChainNode => Opc::Foldable,
            Action::CheckPredicate(test) => Opc::Predicate(test.fragment().id()),
            Action::CheckType { result, ty } if self.checks.on(origin).any(|it| it == result) => {
                Opc::Type(ty.name, Incidental(result))
            }
            Action::CheckComplexPat(complex) => {
                let input = self.records.saturating_sub(1);
                self.calls.push(Opc::Complex(complex.record.id(), input).into());
                return None;
            }
            Action::MoveChild(_)
            | Action::CheckRoot
            | Action::CheckOpcodeByMask(_)
            | Action::CheckType { .. }
            | Action::CheckPatternPredicate { .. }
            | Action::EmitMergeInputChains => return None,
        };
        Some(opc.into())
    }

    /// Visits an operand, with as few moves as the matcher's opcodes allow.
    fn operand(&mut self, child: &Visit<'a>, steps: &mut Vec<TableStep<'a>>) {
        let Action::MoveChild(index) = child.steps[0].action else {
            unreachable!("a visit to an operand begins by going there")
        };
        let mut inside = self.visit(child);
        let works_from_above = |step: &&TableStep| match step.action {
            _ if step.child.is_some() => false,
            Opc::Record | Opc::Type(_, Incidental(0)) => index < 8,
            Opc::Integer(_) => index < 5,
            Opc::Same(_) => index < 4,
            Opc::CondCode(_) => index == 2,
            _ => false,
        };
        let mut hoisted = inside.iter().take_while(works_from_above).count();
        let mut enter = Opc::Down(index);
        // Straight after another operand, it is all of a short visit or nothing.
        let is_short = match inside[..] {
            [] | [_] => true,
            [ref first, TableStep { action: Opc::Type(..), .. }] => {
                !matches!(first.action, Opc::CondCode(_))
            }
            _ => false,
        };
        if steps.last() == Some(&Opc::Up.into()) && !(is_short && hoisted == inside.len()) {
            steps.pop();
            (hoisted, enter) = (0, Opc::Across(index));
        }
        steps.extend(inside.drain(..hoisted).map(|step| TableStep { child: Some(index), ..step }));
        if !inside.is_empty() {
            opcode_first(&mut inside);
            steps.push(enter.into());
            steps.extend(inside);
            steps.push(Opc::Up.into());
        }
    }
}

fn opcode_first(steps: &mut [TableStep<'_>]) {
    if let [TableStep { action: Opc::Record, .. }, TableStep { action: Opc::Opcode(..), .. }, ..] =
        steps
    {
        steps.swap(0, 1);
    }
}

fn opcode<'a>(backend: &'a Backend<'a>, node: &'a SdNode<'a>) -> Opc<'a> {
    let ty = backend.known_type(node).map(|ty| ty.name).filter(|&name| name != "Other");
    Opc::Opcode(node.opcode, Incidental((node.results, ty)))
}

/// The C++ that switches a pattern on. LLVM compares it as text.
fn conditions(pattern: Pattern<'_>) -> Option<String> {
    let code_of = |condition: Record<'_>| {
        // A mode stands for the `Predicates` that it lists.
        let parts = condition.defs("Predicates").chain([condition]);
        let code = parts.filter_map(|part| part.string("CondString")).filter(|it| !it.is_empty());
        code.map(|code| format!("({code})")).collect::<Vec<_>>()
    };
    let parts = crate::conditions(pattern).flat_map(|step| match step.action {
        Action::CheckPatternPredicate { condition, holds: true } => code_of(condition),
        Action::CheckPatternPredicate { condition, .. } => {
            vec![format!("!({})", code_of(condition).join(" && "))]
        }
        _ => unreachable!("a condition is about the subtarget"),
    });
    let parts: Vec<String> = parts.collect();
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
        let bound = source.walk().position(|first| first.name() == node.name());
        return (bound, node.width(), node.is_converted()).hash(hasher);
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
