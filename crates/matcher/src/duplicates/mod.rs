//! Finds the patterns that leave no trace in LLVM's table, although they are ranked.
//!
//! Two patterns that differ only in spelling compile to the same steps. LLVM shares the steps that
//! neighbouring patterns have in common, and if that goes all the way, one of them is gone. It
//! could never have won, so this matters only to somebody who compares the two lists.

mod sharing;
mod table;

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use isel_dag::Operation;
use isel_patterns::{Backend, Kind, Pattern, TypeChecker, threads};

/// The patterns that `-gen-dag-isel` writes a `Src:` line for, best first. That is all of
/// them but a few that test and make exactly what a better one does.
pub fn listed_patterns<'a>(backend: &'a Backend<'a>) -> Vec<Pattern<'a>> {
    let mut patterns: Vec<_> = backend.patterns().collect();
    let compile = |patterns: &[Pattern<'_>]| -> Vec<_> {
        let positions: Vec<_> = patterns.iter().filter_map(|pattern| pattern.position()).collect();
        let compile = |types: &mut TypeChecker, &position: &usize| {
            table::compile(backend.pattern(position), types)
        };
        threads::map(&positions, compile).into_iter().flatten().collect()
    };

    // Compiling is slow, and duplicates are rare: first find the roots that have some.
    let outlines = threads::map(&patterns, |(): &mut (), &pattern| outline(pattern));
    let mut counts = FxHashMap::<u64, u32>::default();
    outlines.iter().for_each(|&outline| *counts.entry(outline).or_default() += 1);
    let alike = patterns.iter().zip(&outlines).filter(|(_, outline)| counts[outline] > 1);
    let suspects = compile(&alike.map(|(&pattern, _)| pattern).collect::<Vec<_>>());
    let mut seen = FxHashSet::default();
    let duplicates = suspects.iter().filter(|program| !seen.insert(&program.steps));
    let roots: FxHashSet<_> = duplicates
        .map(|duplicate| {
            root(backend.pattern(duplicate.position)).or(Some((duplicate.opcode()?, None)))
        })
        .collect();

    // A root that is no node may stand between any two.
    let is_near = |&pattern: &Pattern| match root(pattern) {
        None => !roots.is_empty(),
        node => roots.contains(&node) || roots.contains(&None),
    };
    let programs = compile(&patterns.iter().copied().filter(is_near).collect::<Vec<_>>());
    // A `ComplexPattern` at the root has an entry for each of its opcodes.
    let mut entries = FxHashMap::<usize, usize>::default();
    programs.iter().for_each(|program| *entries.entry(program.position).or_default() += 1);
    for position in sharing::absorbed(programs) {
        entries.entry(position).and_modify(|count| *count -= 1);
    }
    patterns.retain(|pattern| pattern.position().and_then(|at| entries.get(&at)) != Some(&0));
    patterns
}

/// Equal for duplicates, and for few other pairs.
fn outline(pattern: Pattern<'_>) -> u64 {
    let mut hasher = FxHasher::default();
    pattern.result().record().hash(&mut hasher);
    for node in pattern.source().walk() {
        match node.kind() {
            Kind::Operator(operator) => operator.opcode.hash(&mut hasher),
            Kind::Int(value) => value.hash(&mut hasher),
            Kind::CondCode(code) => code.hash(&mut hasher),
            _ => {}
        }
        (node.ty(0).map(|ty| ty.record), node.predicates().len()).hash(&mut hasher);
    }
    hasher.finish()
}

/// The opcode of a source's root, and its intrinsic. Patterns that differ here never meet.
fn root(pattern: Pattern<'_>) -> Option<(Operation<'_>, Option<u32>)> {
    let source = pattern.source();
    let Kind::Operator(node) = source.kind() else { return None };
    Some((node.opcode, source.intrinsic().map(|intrinsic| intrinsic.id)))
}
