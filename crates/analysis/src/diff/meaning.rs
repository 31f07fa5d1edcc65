//! What one pattern does, as three hashes: of its matcher's steps, of what it builds, and of what it
//! asks of the subtarget. Patterns with the same three are one to the selector, however they are
//! spelled. `GPR:$a` and `i32:$x` are the same here, since both only test a type.

use std::rc::Rc;

use isel_matcher::{Action, Matcher, Visit, root_operations};
use isel_patterns::{Kind, Node, Pattern};

use super::overlap::{self, Demands};
use super::parts::{Part, Parts, Test, with_properties};
use crate::identity::{Digest, first_named, with_types};

pub(super) struct Meaning {
    pub source: Digest,
    pub result: Digest,
    pub conditions: Digest,
    /// The nodes that it covers and what replaces them, without the tests. Where two patterns with
    /// the same effect both match, it does not matter which wins.
    pub effect: Digest,
    pub demands: Demands,
    /// The records that went into the hashes.
    pub parts: Vec<Rc<Part>>,
}

impl Meaning {
    pub fn of(pattern: Pattern<'_>, parts: &mut Parts<'_, '_>) -> Self {
        let matcher = Matcher::new(pattern);
        let mut reader = Reader { pattern, parts, used: Vec::new() };
        let roots = root_operations(pattern).into_iter().map(|it| Digest::of(it.name()));
        let (mut shape, mut source) = (Digest::default(), Digest::of_set(roots));
        for visit in matcher.root.walk() {
            let (covered, tested) = reader.visit(visit);
            (shape, source) = (shape.and(covered), source.and(covered).and(tested));
        }
        let result = reader.result();
        let (tests, conditions) = reader.conditions();
        let demands = overlap::demands(&matcher, &tests);
        Self { source, result, conditions, effect: shape.and(result), demands, parts: reader.used }
    }

    pub fn whole(&self) -> Digest {
        self.source.and(self.result).and(self.conditions)
    }
}

struct Reader<'r, 'a, 'p, 'c> {
    pattern: Pattern<'a>,
    parts: &'r mut Parts<'p, 'c>,
    used: Vec<Rc<Part>>,
}

impl Reader<'_, '_, '_, '_> {
    fn uses(&mut self, part: Rc<Part>) -> Digest {
        let meaning = part.meaning;
        self.used.push(part);
        meaning
    }

    /// How the node is taken apart, and how it is tested.
    fn visit(&mut self, visit: &Visit<'_>) -> (Digest, Digest) {
        let (node, source) = (visit.part, self.pattern.source());
        let (mut covered, mut tests) = (Digest::default().count(visit.operands.len()), Vec::new());
        for step in &visit.steps {
            let named = Digest::of(step.name());
            match step.action {
                Action::CheckOpcode(operator) | Action::CheckOpcodeByMask(operator) => {
                    let intrinsic = node.intrinsic().map_or("", |it| &it.name);
                    covered = covered.text(operator.opcode.name()).text(intrinsic);
                    covered = with_properties(covered, node.properties());
                }
                Action::CheckComplexPat(complex) => {
                    let part = self.parts.complex(complex);
                    let outputs = node.children().filter_map(|it| first_named(source, it));
                    covered = outputs.fold(covered.and(self.uses(part)), Digest::count);
                }
                Action::CheckPredicate(test) => {
                    let part = self.parts.fragment(test.fragment());
                    let operands = test.operands().into_iter().map(Node::index);
                    tests.push(operands.fold(self.uses(part), Digest::count));
                }
                Action::CheckSame(first) => tests.push(named.count(first.index())),
                Action::CheckInteger(value)
                | Action::CheckAndImm(value)
                | Action::CheckOrImm(value) => tests.push(named.integer(value)),
                Action::CheckCondCode(record) | Action::CheckValueType(record) => {
                    tests.push(named.and(self.parts.names.of(record)));
                }
                Action::CheckType { result, ty } => tests.push(named.count(result).text(ty.name)),
                Action::CheckImmAllOnesV
                | Action::CheckImmAllZerosV
                | Action::CheckFoldableChainNode => tests.push(named),
                // These follow from the rest, or from a name that the result may never use.
                Action::MoveChild(_)
                | Action::RecordNode
                | Action::RecordMemRef
                | Action::CaptureGlueInput
                | Action::CheckRoot
                | Action::CheckIntrinsicId(_)
                | Action::CheckPatternPredicate { .. }
                | Action::EmitMergeInputChains => {}
            }
        }
        // The value is copied into that register.
        if let Kind::Register(register) = node.kind() {
            covered = covered.and(self.parts.names.of(register));
        }
        (covered, Digest::of_set(tests))
    }

    fn result(&mut self) -> Digest {
        let pattern = self.pattern;
        let mut digest = self.built(pattern.result());
        for &register in pattern.implicit_defs() {
            digest = digest.and(self.parts.names.of(register));
        }
        let moved = pattern.result_order().iter().enumerate().filter(|(from, to)| from != *to);
        moved.fold(digest, |all, (from, &to)| all.count(from).count(to))
    }

    fn built(&mut self, node: Node<'_>) -> Digest {
        let operand = first_named(self.pattern.source(), node);
        let (head, operands): (_, Vec<_>) = match (node.kind(), operand) {
            (Kind::Instruction(instruction), _) => {
                let part = self.parts.instruction(instruction, self.pattern.backend());
                let operands = node.arguments().into_iter().flat_map(|it| it.nodes);
                (with_types(self.uses(part), node), operands.collect())
            }
            (Kind::Transform(transform), _) => {
                let part = self.parts.transform(transform);
                (self.uses(part), node.children().collect())
            }
            (_, Some(at)) => return Digest::of("$").count(at).flags(&[node.is_converted()]),
            (Kind::Int(value), None) => return with_types(Digest::default().integer(value), node),
            _ => {
                let name = node.record().map(|it| self.parts.names.of(it)).unwrap_or_default();
                // `COPY_TO_REGCLASS` and the like name a class.
                let class =
                    node.record().map(|it| self.parts.registers(it, self.pattern.backend()));
                (with_types(name.and(class.unwrap_or_default()), node), node.children().collect())
            }
        };
        operands.into_iter().fold(head, |all, it| all.and(self.built(it)))
    }

    fn conditions(&mut self) -> (Vec<Test>, Digest) {
        let (mut tests, first) = (Vec::new(), self.used.len());
        let digest = |test: &Test| test.text.flags(&[test.holds]);
        for step in isel_matcher::conditions(self.pattern) {
            let Action::CheckPatternPredicate { condition, holds } = step.action else { continue };
            let condition = self.parts.condition(condition);
            match (holds, &condition.tests[..]) {
                (true, all) => tests.extend(all),
                (false, [only]) => tests.push(Test { holds: !only.holds, ..*only }),
                (false, all) => {
                    tests.push(Test { text: Digest::of_set(all.iter().map(digest)), holds });
                }
            }
            self.used.push(Rc::clone(&condition.part));
        }
        let all = Digest::of_set(tests.iter().map(digest))
            .and(self.parts.reached_by(&self.used[first..]));
        (tests, all)
    }
}
