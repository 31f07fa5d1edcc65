//! The only ways in which a set of types changes. A *cell* holds the set of one result of one node.
//!
//! In LLVM, that is `TreePatternNode::UpdateNodeType` and the methods of `TypeInfer`.

use crate::builder::PatternBuilder;
use crate::codes;
use crate::explain::{InferenceStep, RuleInput, Why};
use crate::report::{Fallible, Stop};
use crate::tree::Id;
use crate::types::{Rule, Types};

impl<'r> PatternBuilder<'_, 'r> {
    /// The cell of one result of `id`.
    pub fn cell(&self, id: Id, result: usize) -> Fallible<usize> {
        self.tree[id].cells().nth(result).ok_or_else(|| self.no_value(id))
    }

    #[cold]
    fn no_value(&self, id: Id) -> Stop {
        let message =
            format!("`{}` produces no value, so it cannot be an operand", self.written_name(id));
        self.error_near(id, codes::NO_VALUE, message, "")
            .note("nesting means that a value flows outwards, not that one thing happens after another")
            .into()
    }

    /// `cell` is one of `types`.
    pub fn narrow(&mut self, cell: usize, types: Types, why: impl Fn() -> Why<'r>) -> Fallible<()> {
        self.limit(cell, Rule::Within, types, why)
    }

    /// `cell` is one of the types in the cell `from`.
    pub fn follow(&mut self, cell: usize, from: usize, why: impl Fn() -> Why<'r>) -> Fallible<()> {
        self.relate(cell, Rule::Within, from, why)
    }

    pub fn unify(&mut self, a: usize, b: usize, why: impl Fn() -> Why<'r>) -> Fallible<()> {
        self.follow(a, b, &why)?;
        self.follow(b, a, &why)
    }

    pub fn relate(
        &mut self,
        a: usize,
        rule: Rule,
        b: usize,
        why: impl Fn() -> Why<'r>,
    ) -> Fallible<()> {
        self.enforce(self.input(a), rule, self.input(b), why)
    }

    pub fn limit(
        &mut self,
        cell: usize,
        rule: Rule,
        types: Types,
        why: impl Fn() -> Why<'r>,
    ) -> Fallible<()> {
        self.enforce(self.input(cell), rule, RuleInput { cell: None, types }, why)
    }

    pub fn limit_second(
        &mut self,
        types: Types,
        rule: Rule,
        cell: usize,
        why: impl Fn() -> Why<'r>,
    ) -> Fallible<()> {
        self.enforce(RuleInput { cell: None, types }, rule, self.input(cell), why)
    }

    fn input(&self, cell: usize) -> RuleInput {
        RuleInput { cell: Some(cell), types: self.tree.cells[cell] }
    }

    #[inline]
    fn enforce(
        &mut self,
        a: RuleInput,
        rule: Rule,
        b: RuleInput,
        why: impl Fn() -> Why<'r>,
    ) -> Fallible<()> {
        let after = match rule {
            Rule::Within if a.types == b.types || b.types.is_unknown() => (a.types, b.types),
            Rule::Within if a.types.is_unknown() => (b.types, b.types),
            _ => self.memo.apply(&self.target.type_system, rule, a.types, b.types),
        };
        let mut changed = false;
        for (input, types) in [(b, after.1), (a, after.0)] {
            if let (Some(cell), true) = (input.cell, types != input.types) {
                self.tree.cells[cell] = types;
                changed = true;
            }
        }
        self.changed |= changed;
        let is_contradiction =
            !self.allows_empty_sets && (after.0.is_impossible() || after.1.is_impossible());
        match &mut self.log {
            Some(log) if changed || is_contradiction => {
                log.steps.push(InferenceStep { rule, a, b, after, why: why() })
            }
            _ => {}
        }
        if is_contradiction { Err(self.contradiction()) } else { Ok(()) }
    }

    /// Notes in the log the types that a new node was born with.
    pub fn log_given(&mut self, id: Id, why: impl Fn() -> Why<'r>) {
        let Some(log) = &mut self.log else { return };
        for (cell, &types) in
            self.tree[id].cells().zip(self.tree.types(id)).filter(|(_, types)| !types.is_unknown())
        {
            let (a, b) = (
                RuleInput { cell: Some(cell), types: Types::UNKNOWN },
                RuleInput { cell: None, types },
            );
            log.steps.push(InferenceStep {
                rule: Rule::Within,
                a,
                b,
                after: (types, types),
                why: why(),
            });
        }
    }
}
