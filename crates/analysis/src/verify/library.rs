//! Which patterns say what an instruction computes.
//!
//! Any pattern whose result is one instruction says so, for the operands that it can give. They
//! are put in order of trust, and a pattern is only ever compared with those before it.

use std::cell::OnceCell;

use isel_dag::Isd;
use isel_patterns::{Backend, Instruction, Kind, Node, Pattern};
use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use crate::modes;
use crate::probe::integer_width;

/// How many of an instruction's patterns are consulted as its meaning, the most trusted first. With
/// no limit, thousands of patterns for one instruction would each be run against all the others.
const MOST_MEANINGS: usize = 32;

pub(super) struct Library<'a> {
    /// Each list is sorted when it is first asked for: most are never needed.
    definers: FxHashMap<&'a str, (Vec<Pattern<'a>>, OnceCell<Vec<Pattern<'a>>>)>,
    /// In the order of their numbers, which start at 1.
    pub subregister_indices: Vec<Record<'a>>,
    pub counts_from_the_top: bool,
}

/// The name that a node of a result passes on, perhaps through transforms.
pub(super) fn passed_name<'a>(node: Node<'a>) -> Option<&'a str> {
    match node.kind() {
        Kind::Transform(_) if node.name().is_none() => passed_name(node.child(0)?),
        _ => node.name(),
    }
}

/// Whether every target has it, as with `COPY`.
pub(super) fn is_standard(instruction: &Instruction<'_>) -> bool {
    instruction.record.string("Namespace") == Some("TargetOpcode")
}

/// Whether the offsets of subregisters count from the highest bit. LLVM uses them only in debug
/// information, so it lets them. It shows when both `trunc` and `anyext` use one that is not 0.
fn counts_from_the_top(patterns: &[Pattern<'_>]) -> bool {
    let uses_offset = |opcode, instruction| {
        let mut plain = patterns.iter().filter(|it| {
            let (source, result) = (it.source(), it.result());
            source.generic() == Some(opcode)
                && source.child(0).is_some_and(|it| it.children().len() == 0)
                && integer_width(source).is_some()
                && result.record().is_some_and(|it| it.name() == instruction)
        });
        let index = plain.next().and_then(|it| it.result().children().last()?.record());
        index.and_then(|it| it.int("Offset")).is_some_and(|offset| offset > 0)
    };
    uses_offset(Isd::TRUNCATE, "EXTRACT_SUBREG") && uses_offset(Isd::ANY_EXTEND, "INSERT_SUBREG")
}

/// What a pattern gives a meaning to: the head of its result, if no instruction is nested in that.
pub(super) fn defines<'a>(pattern: Pattern<'a>) -> Option<&'a str> {
    let result = pattern.result();
    let is_instruction = |node: Node<'_>| matches!(node.kind(), Kind::Instruction(_));
    match result.kind() {
        Kind::Register(register) => Some(register.name()),
        Kind::Instruction(it) if !result.walk().skip(1).any(is_instruction) => {
            (!is_standard(it)).then(|| it.record.name())
        }
        _ => None,
    }
}

/// Whether it is the pattern in an instruction's own record, and not just a `Pat`.
pub(super) fn is_own(pattern: Pattern<'_>) -> bool {
    pattern.record().is_a("Instruction") && defines(pattern) == Some(pattern.record().name())
}

/// Whether a node leaves some bits open, so that a meaning with it says less than one without.
fn is_vague(node: Node<'_>) -> bool {
    use Isd::*;
    matches!(
        node.generic(),
        Some(ANY_EXTEND | UNDEF | SCALAR_TO_VECTOR | CTLZ_ZERO_UNDEF | CTTZ_ZERO_UNDEF)
    ) || node.predicates().any(|test| test.fragment().bit("IsAnyExtLoad") == Some(true))
        || node.generic() == Some(ATOMIC_LOAD)
}

/// A predicate of the pattern that lets floats be computed less exactly.
pub(super) fn fast_math_condition<'a>(pattern: Pattern<'a>) -> Option<Record<'a>> {
    let relaxes = |text: &str| ["FPMath", "FPOpFusion"].iter().any(|option| text.contains(option));
    pattern.conditions().iter().copied().find(|it| it.string("CondString").is_some_and(relaxes))
}

/// Whether one subtarget could use both.
fn can_coexist(one: Pattern<'_>, other: Pattern<'_>) -> bool {
    let [mode, other_mode] = [one, other].map(|pattern| {
        let mode = modes::of(pattern).map(|mode| mode.record.id());
        (mode.is_some() || modes::is_default_copy(pattern)).then_some(mode)
    });
    let [tests, others] = [one, other].map(|pattern| modes::tests(&pattern.conditions()));
    (mode.is_none() || other_mode.is_none() || mode == other_mode)
        && !tests.into_iter().any(|(text, holds)| others.contains(&(text, !holds)))
}

impl<'a> Library<'a> {
    /// `patterns` are in the order of their definitions.
    pub fn new(backend: &'a Backend<'a>, patterns: &[Pattern<'a>]) -> Self {
        let mut definers: FxHashMap<_, (Vec<_>, _)> = FxHashMap::default();
        for &pattern in patterns {
            if let Some(name) = defines(pattern).filter(|_| !pattern.is_variant()) {
                definers.entry(name).or_default().0.push(pattern);
            }
        }
        let subregister_indices = backend.records().derived("SubRegIndex");
        Self { definers, subregister_indices, counts_from_the_top: counts_from_the_top(patterns) }
    }

    /// Whether a pattern is among those that may give a meaning.
    pub fn has(&self, pattern: Pattern<'a>) -> bool {
        defines(pattern).is_some_and(|name| self.definers.contains_key(name))
    }

    /// The patterns that may say what `name` computes when `subject` is verified, best first.
    pub fn before(&self, name: &str, subject: Pattern<'a>) -> impl Iterator<Item = Pattern<'a>> {
        let sorted = self.definers.get(name).map(|(patterns, sorted)| {
            sorted.get_or_init(|| {
                let mut patterns = patterns.clone();
                // The instruction's own pattern, and then the plainest `Pat`.
                patterns.sort_by_cached_key(|&pattern| {
                    let (source, result) = (pattern.source(), pattern.result());
                    let indirect = result.children().filter(|it| it.name().is_none()).count();
                    let plainness = (source.walk().len(), indirect, source.predicates().len());
                    (!is_own(pattern), source.walk().any(is_vague), plainness)
                });
                patterns
            })
        });
        let earlier = sorted.into_iter().flatten().copied().take_while(move |&it| it != subject);
        let is_exact = |&other: &Pattern<'a>| fast_math_condition(other).is_none();
        earlier.take(MOST_MEANINGS).filter(is_exact).filter(move |&it| can_coexist(subject, it))
    }
}
