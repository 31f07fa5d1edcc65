//! From a source tree to its steps: LLVM's `MatcherGen::EmitMatchCode`.

use isel_dag::{Isd, Operation};
use isel_patterns::{Kind, Node, Pattern, SdNode};
use isel_tablegen::Record;

use crate::{Action, Step, Visit};

/// The nodes on which a pattern is tried. It is empty for a source that would match any node.
pub fn root_operations<'a>(pattern: Pattern<'a>) -> Vec<Operation<'a>> {
    let root = pattern.source();
    let only = |isd| vec![Operation::Generic(isd)];
    match root.kind() {
        Kind::Operator(node) => {
            vec![root.intrinsic().map_or(node.opcode, |it| Operation::Named(&it.name))]
        }
        Kind::Complex(complex) => {
            let nodes = complex.roots.iter().filter_map(|&root| pattern.backend().sd_node(root));
            nodes.map(|node| node.opcode).collect()
        }
        Kind::Int(_) => only(Isd::Constant),
        Kind::AllOnes | Kind::AllZeros if root.ty(0).is_some_and(|ty| ty.is_scalable) => {
            only(Isd::SPLAT_VECTOR)
        }
        Kind::AllOnes | Kind::AllZeros => only(Isd::BUILD_VECTOR),
        _ => vec![],
    }
}

/// The steps that ask about the subtarget: one for each `Predicate` and `HwMode`. They are the same
/// at every node, so a selector runs them before it lowers the rest.
pub fn conditions<'a>(pattern: Pattern<'a>) -> impl Iterator<Item = Step<'a>> {
    let wanted = pattern.conditions().into_iter().chain(pattern.mode().map(|mode| mode.record));
    let excluded = pattern.excluded_modes().into_iter().map(|mode| (mode.record, false));
    wanted.map(|record| (record, true)).chain(excluded).map(move |(condition, holds)| Step {
        origin: pattern.source(),
        action: Action::CheckPatternPredicate { condition, holds },
    })
}

/// Whether a fragment has C++ that tests a node. To LLVM, a single space is code.
pub fn has_code(fragment: Record<'_>) -> bool {
    fragment.has_code("PredicateCode") || fragment.has_code("ImmediateCode")
}

pub(crate) fn source(pattern: Pattern<'_>) -> Visit<'_> {
    Lowering { pattern, tested: Vec::new() }.visit(pattern.source(), None)
}

struct Lowering<'a> {
    pattern: Pattern<'a>,
    /// The nodes so far that are more than a repeat of another.
    tested: Vec<Node<'a>>,
}

impl<'a> Visit<'a> {
    /// A visit that has only arrived, at operand `from_above` of the node above.
    fn new(part: Node<'a>, from_above: Option<usize>) -> Self {
        let mut visit = Visit { part, steps: Vec::new(), operands: Vec::new() };
        from_above.into_iter().for_each(|operand| visit.push(Action::MoveChild(operand)));
        visit
    }

    fn push(&mut self, action: Action<'a>) {
        self.steps.push(Step { origin: self.part, action });
    }

    fn push_if(&mut self, wanted: bool, action: Action<'a>) {
        if wanted {
            self.push(action);
        }
    }
}

impl<'a> Lowering<'a> {
    fn visit(&mut self, part: Node<'a>, from_above: Option<usize>) -> Visit<'a> {
        let mut visit = Visit::new(part, from_above);
        if let Some(first) = part.same_as().filter(|first| self.tested.contains(first)) {
            visit.push(Action::CheckSame(first));
            return visit;
        }
        visit.push_if(part.is_recorded(), Action::RecordNode);
        match part.kind() {
            Kind::Operator(operator) => {
                self.tested.push(part);
                self.operator(&mut visit, operator);
            }
            leaf => {
                self.leaf(&mut visit, leaf);
                self.tested.push(part);
            }
        }
        part.predicates().for_each(|test| visit.push(Action::CheckPredicate(test)));
        for (result, ty) in (0..part.results()).filter_map(|n| Some((n, part.ty(n)?))) {
            visit.push(Action::CheckType { result, ty });
        }
        visit
    }

    fn operator(&mut self, visit: &mut Visit<'a>, operator: &'a SdNode<'a>) {
        let (part, root) = (visit.part, self.pattern.source());
        let (has, mask) = (part.properties(), part.mask());
        visit.push(match mask {
            Some(_) if part != root => Action::CheckOpcodeByMask(operator),
            _ => Action::CheckOpcode(operator),
        });
        visit.push_if(has.mem_operand, Action::RecordMemRef);
        visit.push_if(has.has_chain, Action::RecordNode);
        if has.has_chain && part != root {
            let is_only_way = root.children().any(|child| child == part) && !has_other_inputs(root);
            visit.push_if(!is_only_way, Action::CheckFoldableChainNode);
        }
        visit.push_if(has.out_glue && part != root, Action::RecordNode);
        visit.push_if(has.in_glue || has.opt_in_glue, Action::CaptureGlueInput);

        for (number, child) in part.children().enumerate() {
            // The chain is operand 0, and patterns do not write it.
            let from_above = Some(number + usize::from(has.has_chain));
            let operand = match mask.filter(|_| number == 1) {
                Some(mask) => {
                    let mut literal = Visit::new(child, from_above);
                    let is_or = operator.opcode.generic() == Some(Isd::OR);
                    literal.push(if is_or {
                        Action::CheckOrImm(mask)
                    } else {
                        Action::CheckAndImm(mask)
                    });
                    literal
                }
                None => self.visit(child, from_above),
            };
            visit.operands.push(operand);
        }
        if part.intrinsic().is_some() {
            for step in &mut visit.operands[0].steps {
                if let Action::CheckInteger(id) = step.action {
                    step.action = Action::CheckIntrinsicId(id);
                }
            }
        }
    }

    fn leaf(&self, visit: &mut Visit<'a>, leaf: Kind<'a>) {
        let part = visit.part;
        let is_root = part == self.pattern.source();
        visit.push_if(is_root && !root_operations(self.pattern).is_empty(), Action::CheckRoot);
        match leaf {
            Kind::Int(value) => visit.push(Action::CheckInteger(value)),
            Kind::CondCode(code) => visit.push(Action::CheckCondCode(code)),
            Kind::ValueType(ty) if part.name().is_none() => visit.push(Action::CheckValueType(ty)),
            Kind::AllOnes => visit.push(Action::CheckImmAllOnesV),
            Kind::AllZeros => visit.push(Action::CheckImmAllZerosV),
            // Any value will do, and is copied into the register before the instruction.
            Kind::Register(_) => visit.push(Action::RecordNode),
            Kind::Complex(complex) if part.is_leaf() => {
                visit.push(Action::CheckComplexPat(complex))
            }
            // Written as an operator, a `ComplexPattern` is known by the names of its outputs.
            Kind::Complex(complex) => {
                match self.tested.iter().find(|other| is_same_call(**other, part)) {
                    Some(&first) => visit.push(Action::CheckSame(first)),
                    None => {
                        visit.push(Action::RecordNode);
                        visit.push(Action::CheckComplexPat(complex));
                    }
                }
            }
            // A register class does not ask for a register. It only gives the value a type.
            _ => {}
        }
    }
}

fn is_same_call<'a>(a: Node<'a>, b: Node<'a>) -> bool {
    a.record() == b.record() && a.children().map(Node::name).eq(b.children().map(Node::name))
}

/// Whether the root has a second way down. If not, LLVM leaves the checks on its operand to the
/// merging of chains. It counts the operands of the type profile, so a variadic root has none.
fn has_other_inputs(root: Node<'_>) -> bool {
    let Kind::Operator(node) = root.kind() else { unreachable!("only an operator has operands") };
    let has = node.properties;
    root.intrinsic().is_some()
        || node.operands.is_some_and(|count| count > 1)
        || has.has_chain
        || has.in_glue
        || has.opt_in_glue
}
