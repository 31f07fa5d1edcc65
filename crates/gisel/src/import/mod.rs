//! Turns patterns into rules, as `llvm-tblgen -gen-global-isel` does.
//!
//! The source and the result are each translated node by node. The first node that has no
//! translation ends the attempt, and the pattern is skipped.
//!
//! In LLVM, `GlobalISelEmitter::runOnPattern`. With `i32` in `GPR`, the pattern `(add (shl GPR:$a,
//! (i32 2)), GPR:$b)` to `(SH2ADD GPR:$a, GPR:$b)` becomes:
//!
//! ```text
//!     %2:_(s32) = G_CONSTANT 2
//!     %1:_(s32) = G_SHL %a:gpr(s32), %2
//!     %0:gpr(s32) = G_ADD %1, %b:gpr(s32)
//!  => %0 = SH2ADD %a, %b
//! ```

mod fragments;
mod order;
mod result;
mod skip;
mod source;

use isel_mir::Llt;
use isel_patterns::{Backend, Node, Pattern, ValueType};
use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use crate::registers::Registers;
use crate::rule::Rule;
pub use skip::Skip;
use skip::{Cause, Imported};

/// All that GlobalISel makes of a backend's patterns.
pub struct Rules<'a> {
    pub(crate) backend: &'a Backend<'a>,
    pub(crate) registers: Registers<'a>,
    /// For an `SDNode`, a `ComplexPattern` or an `SDNodeXForm`, the `GINodeEquiv` or the like that
    /// says what stands for it in MIR.
    equivalents: FxHashMap<Record<'a>, Record<'a>>,
    rules: Vec<Rule<'a>>,
    skips: Vec<Skip<'a>>,
}

impl<'a> Rules<'a> {
    /// Imports every pattern that can be imported.
    pub fn import(backend: &'a Backend<'a>) -> Self {
        let mut equivalents = FxHashMap::default();
        for (class, field) in [
            ("GINodeEquiv", "Node"),
            ("GIComplexPatternEquiv", "SelDAGEquivalent"),
            ("GISDNodeXFormEquiv", "SelDAGEquivalent"),
        ] {
            let records = backend.records().derived(class).into_iter();
            equivalents.extend(
                records.filter_map(|equivalent| Some((equivalent.def(field)?, equivalent))),
            );
        }
        let registers = Registers::new(backend);
        let mut this =
            Rules { backend, registers, equivalents, rules: Vec::new(), skips: Vec::new() };
        for pattern in backend.unsorted_patterns() {
            match this.rule(pattern) {
                Ok(rule) => this.rules.push(rule),
                Err((part, cause)) => this.skips.push(Skip { pattern, part, cause }),
            }
        }
        this.rules = order::sorted(std::mem::take(&mut this.rules));
        this
    }

    /// The rules. Those for one generic instruction are in the order in which they are tried.
    pub fn rules(&self) -> &[Rule<'a>] {
        &self.rules
    }

    /// The patterns that gave no rule. Each variant, and each copy for a `HwMode`, counts.
    pub fn skips(&self) -> &[Skip<'a>] {
        &self.skips
    }

    /// Why `winner` is tried before `loser`, if it is not for its complexity.
    pub fn tie_break(&self, winner: Pattern<'_>, loser: Pattern<'_>) -> Option<&'static str> {
        let rule = |it: Pattern<'_>| {
            self.rules.iter().find(|rule| rule.pattern.position() == it.position())
        };
        order::tie_break(rule(winner)?, rule(loser)?)
    }

    /// The generic instruction that the root of a pattern stands for, whether or not the rest of
    /// it can be imported.
    pub fn opcode_of(&self, node: Node<'a>) -> Option<&'a str> {
        Some(source::instruction_for(node, self.equivalent(node)?)?.name())
    }

    /// The `SDNode`s that stand for the generic instruction `opcode`, by name.
    pub fn nodes_for(&self, opcode: &str) -> Vec<Record<'a>> {
        let gives = |equivalent: Record<'_>| {
            let fields = ["I", "IfSignExtend", "IfZeroExtend", "IfFloatingPoint", "IfConvergent"];
            fields.iter().any(|field| equivalent.def(field).is_some_and(|one| one.name() == opcode))
        };
        let mut nodes: Vec<_> = self
            .equivalents
            .iter()
            .filter(|(_, equivalent)| gives(**equivalent))
            .map(|(node, _)| *node)
            .collect();
        nodes.sort_by_key(|node| node.name());
        nodes
    }

    /// The C++ function that does the work of a `ComplexPattern` on MIR.
    pub fn function_for(&self, node: Node<'_>) -> Option<&'a str> {
        let record = self.backend.records().get(node.record()?.id());
        self.equivalents.get(&record).copied().map(crate::display::callee)
    }

    fn equivalent(&self, node: Node<'a>) -> Option<Record<'a>> {
        self.equivalents.get(&node.record()?).copied()
    }

    fn rule(&self, pattern: Pattern<'a>) -> Imported<'a, Rule<'a>> {
        let (source, result) = (pattern.source(), pattern.result());
        if pattern.record().bit("GISelShouldIgnore") == Some(true) {
            return Err((source, Cause::OptedOut));
        }
        if let Some(part) = source.walk().find(|&node| has_bfloat(node)) {
            return Err((part, Cause::Bfloat));
        }
        fragments::check_root(result)?;
        fragments::check_root(source)?;
        let (mut root, names) = source::import(self, pattern)?;
        let build = result::import(self, pattern, &names, &mut root)?;
        Ok(Rule { pattern, root, build })
    }
}

fn has_bfloat(node: Node<'_>) -> bool {
    let mut types = (0..node.results()).filter_map(|result| node.ty(result)?.dag_type);
    types.any(|ty| ty.element() == isel_dag::Type::BF16)
}

fn low_level(ty: &ValueType<'_>) -> Option<Llt> {
    Llt::of(ty.dag_type.filter(|_| ty.is_integer || ty.is_float)?)
}

/// The type of one result of `node`, as a register would have it.
fn type_of<'a>(node: Node<'a>, result: usize) -> Imported<'a, Llt> {
    let ty = node.ty(result);
    ty.and_then(low_level).ok_or((node, Cause::Type(ty.map(|ty| ty.record))))
}
