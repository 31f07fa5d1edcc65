//! The order of the rules. Complexity comes first, as in the SelectionDAG's table. But the cost of
//! the result plays no part: ties go to the rule that tests more.
//!
//! In LLVM, `RuleMatcher::isHigherPriorityThan` and `buildMatchTable`. Both `(add i32:$a, i32:$b)`
//! and `(add GPR:$a, GPR:$b)` have a complexity of 3. The second is tried first, wherever it is
//! written: it tests the bank of `$a` as well as its type.

use std::cmp::Ordering;

use crate::rule::{
    Access, InstructionMatcher, InstructionPredicate, OperandMatcher, OperandPredicate, Rule,
};

pub(super) fn sorted(rules: Vec<Rule<'_>>) -> Vec<Rule<'_>> {
    let mut rules = merge_sort(rules);
    // LLVM then groups its table by these two, which can put a simple rule before a complex one.
    rules.sort_by_key(|rule| (rule.root.opcode, rule.root.op_matchers.len()));
    rules
}

pub(super) fn tie_break(winner: &Rule<'_>, loser: &Rule<'_>) -> Option<&'static str> {
    let is_tie = winner.pattern.rank().complexity == loser.pattern.rank().complexity;
    is_tie.then(|| match compare(winner, loser) {
        Ordering::Less => {
            "their complexity is equal, and the other tests its operands more closely"
        }
        _ => {
            "their complexity and their tests are alike, so only the order of their records decides"
        }
    })
}

/// The rule that is tried first compares as less.
fn compare(a: &Rule<'_>, b: &Rule<'_>) -> Ordering {
    let complexity = |rule: &Rule<'_>| rule.pattern.rank().complexity;
    complexity(b).cmp(&complexity(a)).then_with(|| compare_instructions(&a.root, &b.root))
}

fn compare_instructions(a: &InstructionMatcher<'_>, b: &InstructionMatcher<'_>) -> Ordering {
    (b.op_matchers.len().cmp(&a.op_matchers.len()))
        .then_with(|| a.opcode.cmp(b.opcode))
        .then_with(|| pairwise(&a.tests, &b.tests, |a, b| test_kind(a).cmp(&test_kind(b))))
        .then_with(|| pairwise(&a.op_matchers, &b.op_matchers, compare_operands))
}

fn compare_operands(a: &OperandMatcher<'_>, b: &OperandMatcher<'_>) -> Ordering {
    b.tests.len().cmp(&a.tests.len()).then_with(|| {
        pairwise(&a.tests, &b.tests, |a, b| match (a, b) {
            (OperandPredicate::Defined { by: x, .. }, OperandPredicate::Defined { by: y, .. }) => {
                operand_test_kind(a)
                    .cmp(&operand_test_kind(b))
                    .then_with(|| compare_instructions(x, y))
            }
            _ => operand_test_kind(a).cmp(&operand_test_kind(b)),
        })
    })
}

/// The first difference, as far as the shorter list goes.
fn pairwise<T>(a: &[T], b: &[T], compare: impl Fn(&T, &T) -> Ordering) -> Ordering {
    a.iter().zip(b).map(|(a, b)| compare(a, b)).find(|it| it.is_ne()).unwrap_or(Ordering::Equal)
}

fn test_kind(test: &InstructionPredicate<'_>) -> u8 {
    match test {
        InstructionPredicate::Immediate(_) => 0,
        InstructionPredicate::Access(
            Access::Ordered(_) | Access::AtLeast(_) | Access::WeakerThan(_),
        ) => 1,
        InstructionPredicate::Access(Access::Bytes(_)) => 2,
        InstructionPredicate::Access(Access::Full | Access::Narrow) => 3,
        InstructionPredicate::Access(Access::AddressSpaces(_)) => 4,
        InstructionPredicate::Access(Access::Aligned(_)) => 5,
        InstructionPredicate::Splat(_) => 6,
        InstructionPredicate::Uses(0) => 7,
        InstructionPredicate::Uses(_) => 8,
        InstructionPredicate::Code(_) => 9,
    }
}

fn operand_test_kind(test: &OperandPredicate<'_>) -> u8 {
    match test {
        OperandPredicate::ImmediateCode(_) => 0,
        OperandPredicate::Immediate => 1,
        OperandPredicate::LeafCode(_) => 2,
        OperandPredicate::Same { .. } => 3,
        OperandPredicate::Complex(_) => 4,
        OperandPredicate::Intrinsic(_) => 5,
        OperandPredicate::Comparison(_) => 6,
        OperandPredicate::Defined { by, .. } if by.opcode != "G_CONSTANT" => 7,
        OperandPredicate::Constant(_) => 8,
        OperandPredicate::Literal(_) => 9,
        // Any constant says less than one particular constant.
        OperandPredicate::Defined { .. } => 10,
        OperandPredicate::Type(_) => 11,
        OperandPredicate::Pointer(_) => 12,
        OperandPredicate::Bank(_) => 13,
        OperandPredicate::Block => 14,
        OperandPredicate::Recorded => 15,
    }
}

/// Ties are not transitive, since lists of different lengths are compared only as far as the
/// shorter goes. The standard library's sort may panic on such an order.
fn merge_sort(mut rules: Vec<Rule<'_>>) -> Vec<Rule<'_>> {
    if rules.len() < 2 {
        return rules;
    }
    let mut merged = Vec::with_capacity(rules.len());
    let later = rules.split_off(rules.len().div_ceil(2));
    let mut later = merge_sort(later).into_iter().peekable();
    for rule in merge_sort(rules) {
        merged.extend(std::iter::from_fn(|| later.next_if(|other| compare(other, &rule).is_lt())));
        merged.push(rule);
    }
    merged.extend(later);
    merged
}
