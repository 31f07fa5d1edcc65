//! Translates a pattern's source: each operator to a generic instruction, and each of its children
//! to tests on an operand.
//!
//! In LLVM, `createAndImportSelDAGMatcher` and `importChildMatcher`.

use isel_dag::Ordering;
use isel_mir::Llt;
use isel_patterns::{Kind, Node, Pattern, Predicate};
use isel_tablegen::Record;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cause, Imported, Rules, fragments, type_of};
use crate::rule::{
    Access, InstructionMatcher, InstructionPredicate, OperandMatcher, OperandPredicate,
};

/// The names that a source binds, for its result to use.
#[derive(Default)]
pub(super) struct Names<'a> {
    pub op_matchers: FxHashSet<String>,
    /// For the `$b` of `(addr $a, $b)`: the name of that operand, and 1.
    pub parts: FxHashMap<&'a str, (String, usize)>,
}

pub(super) fn import<'a>(
    rules: &Rules<'a>,
    pattern: Pattern<'a>,
) -> Imported<'a, (InstructionMatcher<'a>, Names<'a>)> {
    let mut source = SourceImporter { rules, names: Names::default(), recorded: Vec::new() };
    let through_copies = pattern.record().bit("GIIgnoreCopies") == Some(true);
    Ok((source.insn_matcher(pattern.source(), through_copies)?, source.names))
}

/// One node may be several instructions, depending on what the pattern asks of it.
pub(super) fn instruction_for<'a>(node: Node<'a>, equivalent: Record<'a>) -> Option<Record<'a>> {
    let has = |flag| node.predicates().any(|one| one.fragment().bit(flag) == Some(true));
    let is_float = || node.child(0).and_then(|first| first.ty(0)).is_some_and(|ty| ty.is_float);
    let is_convergent = || {
        let mut properties =
            node.intrinsic().into_iter().flat_map(|it| it.record.defs("IntrProperties"));
        properties.any(|property| property.name() == "IntrConvergent")
    };
    (equivalent.def("IfFloatingPoint").filter(|_| is_float()))
        .or_else(|| equivalent.def("IfConvergent").filter(|_| is_convergent()))
        .or_else(|| equivalent.def("IfSignExtend").filter(|_| has("IsSignExtLoad")))
        .or_else(|| equivalent.def("IfZeroExtend").filter(|_| has("IsZeroExtLoad")))
        .or_else(|| equivalent.def("I"))
}

/// What a generic instruction says of one of its operands.
#[derive(Clone, Copy, Default)]
struct Role {
    is_pointer: bool,
    is_immediate: bool,
}

impl Role {
    fn of(instruction: Record<'_>, list: &str, index: usize) -> Role {
        let operand = instruction.dag(list).and_then(|list| list.arg(index)?.value.as_def());
        let is = |field| operand.is_some_and(|operand| operand.bit(field) == Some(true));
        Role { is_pointer: is("IsPointer"), is_immediate: is("IsImmediate") }
    }
}

struct SourceImporter<'s, 'a> {
    rules: &'s Rules<'a>,
    names: Names<'a>,
    /// The operands of the fragments so far whose `GISelPredicateCode` uses them.
    recorded: Vec<Node<'a>>,
}

impl<'a> SourceImporter<'_, 'a> {
    fn insn_matcher(
        &mut self,
        node: Node<'a>,
        through_copies: bool,
    ) -> Imported<'a, InstructionMatcher<'a>> {
        let flags = node.gisel_flags().and_then(|flags| flags.bit("GIIgnoreCopies"));
        let through_copies = flags.unwrap_or(through_copies);
        if let Kind::Int(value) = node.kind() {
            let op_matchers = vec![
                result_matcher(node, 0, false)?,
                plain(node, OperandPredicate::Literal(value)),
            ];
            return Ok(InstructionMatcher {
                part: node,
                opcode: "G_CONSTANT",
                tests: vec![],
                op_matchers,
                results: 1,
            });
        }
        let equivalent =
            self.rules.equivalent(node).filter(|_| matches!(node.kind(), Kind::Operator(_)));
        let found = equivalent
            .and_then(|equivalent| Some((equivalent, instruction_for(node, equivalent)?)));
        let (equivalent, instruction) = found.ok_or((node, Cause::NoInstruction))?;
        let (opcode, results) = (instruction.name(), node.results());
        let mut insn_matcher =
            InstructionMatcher { part: node, opcode, tests: vec![], op_matchers: vec![], results };

        if equivalent.bit("CheckMMOIsNonAtomic") == Some(true) {
            insn_matcher.tests.push(InstructionPredicate::Access(Access::Ordered(None)));
        } else if equivalent.bit("CheckMMOIsAtomic") == Some(true) {
            insn_matcher
                .tests
                .push(InstructionPredicate::Access(Access::AtLeast(Ordering::Unordered)));
        }
        for result in 0..results {
            let role = Role::of(instruction, "OutOperandList", result);
            insn_matcher.op_matchers.push(result_matcher(node, result, role.is_pointer)?);
        }
        for predicate in node.predicates() {
            fragments::import(self.rules, node, predicate, &mut insn_matcher.tests)?;
            if matches!(insn_matcher.tests.last(), Some(InstructionPredicate::Code(_))) {
                self.recorded.extend(predicate.operands());
            }
        }
        if matches!(opcode, "G_CONSTANT" | "G_FCONSTANT" | "G_FRAME_INDEX") {
            // The value, which a DAG keeps inside the node, is an operand here.
            insn_matcher.op_matchers.push(OperandMatcher { part: node, name: None, tests: vec![] });
            return Ok(insn_matcher);
        }

        let mut children: Vec<Node<'a>> = node.children().collect();
        if let ("G_ICMP" | "G_FCMP", Some(&last)) = (opcode, children.last())
            && last.is_leaf()
        {
            // The condition comes last in a DAG, and first here.
            insn_matcher.op_matchers.push(plain(last, comparison(last, opcode == "G_FCMP")?));
            children.pop();
        }
        let intrinsic = node.intrinsic().filter(|_| opcode.starts_with("G_INTRINSIC"));
        for (index, child) in children.into_iter().enumerate() {
            let mut role = Role::of(instruction, "InOperandList", index);
            match (intrinsic, index.checked_sub(1)) {
                (Some(intrinsic), None) => {
                    insn_matcher
                        .op_matchers
                        .push(plain(child, OperandPredicate::Intrinsic(&intrinsic.name)));
                    continue;
                }
                (Some(intrinsic), Some(parameter)) => {
                    let ty = intrinsic.record.defs("ParamTypes").nth(parameter);
                    role.is_pointer |= ty.is_some_and(|ty| {
                        ty.is_a("LLVMQualPointerType") || ty.is_a("LLVMAnyPointerType")
                    });
                    role.is_immediate |= intrinsic.immediate_arguments.contains(&parameter);
                }
                (None, _) => {}
            }
            insn_matcher.op_matchers.push(self.op_matcher(child, role, through_copies)?);
        }
        Ok(insn_matcher)
    }

    fn op_matcher(
        &mut self,
        node: Node<'a>,
        role: Role,
        through_copies: bool,
    ) -> Imported<'a, OperandMatcher<'a>> {
        let name = match node.kind() {
            // Two uses with the same arguments are one operand.
            Kind::Complex(complex) if !node.is_leaf() => {
                let parts = node.children().map(|part| part.name().unwrap_or_default());
                Some(parts.fold(complex.record.name().to_owned(), |all, part| all + "_" + part))
            }
            _ => node.name().map(str::to_owned),
        };
        let tests = match &name {
            Some(name) if !self.names.op_matchers.insert(name.clone()) => {
                vec![OperandPredicate::Same { through_copies }]
            }
            _ => self.tests(node, name.as_deref(), role, through_copies)?,
        };
        Ok(OperandMatcher { part: node, name, tests })
    }

    fn tests(
        &mut self,
        node: Node<'a>,
        name: Option<&str>,
        role: Role,
        through_copies: bool,
    ) -> Imported<'a, Vec<OperandPredicate<'a>>> {
        if node.results() != 1 {
            return Err((node, Cause::InnerResults));
        }
        let fragments = || node.predicates().map(Predicate::fragment);
        match node.kind() {
            Kind::Operator(operator) if operator.record.name() == "bb" => {
                return Ok(vec![OperandPredicate::Block]);
            }
            Kind::Operator(operator) if operator.record.name() == "timm" => {
                let codes = fragments().filter(|&one| one.has_code("ImmediateCode"));
                let codes = codes.map(OperandPredicate::ImmediateCode);
                return Ok([OperandPredicate::Immediate].into_iter().chain(codes).collect());
            }
            // The `i8` of `(sext_inreg $x, i8)` is the number 8.
            Kind::ValueType(record) if name.is_none() => {
                let ty = self.rules.backend.value_type(record, None);
                let bits = ty.map_or(0, |ty| ty.bits / ty.lanes.max(1));
                return Ok(vec![OperandPredicate::Literal(bits.into())]);
            }
            _ => {}
        }

        let mut tests = Vec::new();
        if !role.is_immediate {
            tests.push(type_test(node, 0, role.is_pointer)?);
        }
        tests.extend(self.recorded.contains(&node).then_some(OperandPredicate::Recorded));
        if node.is_leaf() && node.predicates().len() > 0 {
            for fragment in fragments() {
                if fragment.string("GISelLeafPredicateCode").is_none() {
                    return Err((node, Cause::LeafPredicate(fragment)));
                }
                tests.push(OperandPredicate::LeafCode(fragment));
            }
            return Ok(tests);
        }
        let defined = |by| OperandPredicate::Defined { by: Box::new(by), through_copies };
        tests.push(match node.kind() {
            Kind::Complex(_) => self.complex(node, name.unwrap_or_default())?,
            _ if !node.is_leaf() => defined(self.insn_matcher(node, through_copies)?),
            Kind::Int(value) if role.is_immediate => OperandPredicate::Literal(value),
            Kind::Int(value) => OperandPredicate::Constant(value),
            Kind::RegisterClass(record) => {
                let class = self.rules.backend.register_class(record);
                OperandPredicate::Bank(class.ok_or((node, Cause::Leaf))?.record)
            }
            Kind::Register(register) => {
                let class = self.rules.registers.smallest_class(register);
                OperandPredicate::Bank(class.ok_or((node, Cause::Leaf))?)
            }
            Kind::AllOnes => defined(splat(node, -1)?),
            Kind::AllZeros => defined(splat(node, 0)?),
            Kind::ValueType(_) | Kind::SrcValue => return Ok(tests),
            _ => return Err((node, Cause::Leaf)),
        });
        Ok(tests)
    }

    fn complex(&mut self, node: Node<'a>, name: &str) -> Imported<'a, OperandPredicate<'a>> {
        let matcher = self.rules.equivalent(node).ok_or((node, Cause::NoMatcher))?;
        for (index, child) in node.children().enumerate() {
            let Some(part) = child.name() else { continue };
            if self.names.parts.entry(part).or_insert((name.to_owned(), index)).0 != name {
                return Err((child, Cause::SharedPart));
            }
        }
        Ok(OperandPredicate::Complex(matcher))
    }
}

fn plain<'a>(part: Node<'a>, test: OperandPredicate<'a>) -> OperandMatcher<'a> {
    OperandMatcher { part, name: None, tests: vec![test] }
}

fn result_matcher(
    node: Node<'_>,
    result: usize,
    is_pointer: bool,
) -> Imported<'_, OperandMatcher<'_>> {
    Ok(plain(node, type_test(node, result, is_pointer)?))
}

/// A pattern says `i32` for a pointer too. Only the generic instruction can tell that one is meant.
fn type_test(
    node: Node<'_>,
    result: usize,
    is_pointer: bool,
) -> Imported<'_, OperandPredicate<'_>> {
    if is_pointer && node.ty(result).is_some_and(|ty| ty.name == "iPTR") {
        return Ok(OperandPredicate::Pointer(None));
    }
    let ty = type_of(node, result)?;
    Ok(match node.address_space(result) {
        _ if is_pointer => OperandPredicate::Pointer(ty.bits(None)),
        Some(space) => OperandPredicate::Type(Llt::pointer(space)),
        None => OperandPredicate::Type(ty),
    })
}

fn splat(node: Node<'_>, value: i64) -> Imported<'_, InstructionMatcher<'_>> {
    let (tests, op_matchers) =
        (vec![InstructionPredicate::Splat(value)], vec![result_matcher(node, 0, false)?]);
    Ok(InstructionMatcher { part: node, opcode: "G_BUILD_VECTOR", tests, op_matchers, results: 1 })
}

fn comparison(node: Node<'_>, is_float: bool) -> Imported<'_, OperandPredicate<'_>> {
    let (field, function) =
        if is_float { ("FCmpPredicate", "floatpred") } else { ("ICmpPredicate", "intpred") };
    let Kind::CondCode(code) = node.kind() else { return Err((node, Cause::Condition)) };
    let name = code.string(field).and_then(|name| name.split_once('_'));
    let (_, name) = name.ok_or((node, Cause::Condition))?;
    Ok(OperandPredicate::Comparison(format!("{function}({})", name.to_lowercase())))
}
