//! The order of the rules. Complexity comes first, as in the SelectionDAG's table. But the cost of
//! the result plays no part: ties go to the rule that tests more.

use std::cmp::Ordering;

use crate::rule::{Access, Rule, Shape, Slot, SlotTest, Test};

pub(super) fn sorted(rules: Vec<Rule<'_>>) -> Vec<Rule<'_>> {
    let mut rules = merge_sort(rules);
    // LLVM then groups its table by these two, which can put a simple rule before a complex one.
    rules.sort_by_key(|rule| (rule.root.opcode, rule.root.slots.len()));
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
    complexity(b).cmp(&complexity(a)).then_with(|| shapes(&a.root, &b.root))
}

fn shapes(a: &Shape<'_>, b: &Shape<'_>) -> Ordering {
    (b.slots.len().cmp(&a.slots.len()))
        .then_with(|| a.opcode.cmp(b.opcode))
        .then_with(|| pairwise(&a.tests, &b.tests, |a, b| test_kind(a).cmp(&test_kind(b))))
        .then_with(|| pairwise(&a.slots, &b.slots, slots))
}

fn slots(a: &Slot<'_>, b: &Slot<'_>) -> Ordering {
    b.tests.len().cmp(&a.tests.len()).then_with(|| {
        pairwise(&a.tests, &b.tests, |a, b| match (a, b) {
            (SlotTest::Defined { by: x, .. }, SlotTest::Defined { by: y, .. }) => {
                slot_kind(a).cmp(&slot_kind(b)).then_with(|| shapes(x, y))
            }
            _ => slot_kind(a).cmp(&slot_kind(b)),
        })
    })
}

/// The first difference, as far as the shorter list goes.
fn pairwise<T>(a: &[T], b: &[T], compare: impl Fn(&T, &T) -> Ordering) -> Ordering {
    a.iter().zip(b).map(|(a, b)| compare(a, b)).find(|it| it.is_ne()).unwrap_or(Ordering::Equal)
}

fn test_kind(test: &Test<'_>) -> u8 {
    match test {
        Test::Immediate(_) => 0,
        Test::Access(Access::Ordered(_) | Access::AtLeast(_) | Access::WeakerThan(_)) => 1,
        Test::Access(Access::Bytes(_)) => 2,
        Test::Access(Access::Full | Access::Narrow) => 3,
        Test::Access(Access::AddressSpaces(_)) => 4,
        Test::Access(Access::Aligned(_)) => 5,
        Test::Splat(_) => 6,
        Test::Uses(0) => 7,
        Test::Uses(_) => 8,
        Test::Code(_) => 9,
    }
}

fn slot_kind(test: &SlotTest<'_>) -> u8 {
    match test {
        SlotTest::ImmediateCode(_) => 0,
        SlotTest::Immediate => 1,
        SlotTest::LeafCode(_) => 2,
        SlotTest::Same { .. } => 3,
        SlotTest::Complex(_) => 4,
        SlotTest::Intrinsic(_) => 5,
        SlotTest::Comparison(_) => 6,
        SlotTest::Defined { by, .. } if by.opcode != "G_CONSTANT" => 7,
        SlotTest::Constant(_) => 8,
        SlotTest::Literal(_) => 9,
        // Any constant says less than one particular constant.
        SlotTest::Defined { .. } => 10,
        SlotTest::Type(_) => 11,
        SlotTest::Pointer(_) => 12,
        SlotTest::Bank(_) => 13,
        SlotTest::Block => 14,
        SlotTest::Recorded => 15,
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
