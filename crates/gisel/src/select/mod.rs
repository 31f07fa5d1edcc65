//! Selects the instructions of a MIR function with imported rules.

mod access;
mod classes;
mod code;
mod emit;
mod matcher;
mod prepare;
mod run;
mod table;

use isel_hooks::MirHooks;
use isel_select::Conditions;
use rustc_hash::FxHashMap;

use crate::{Rule, Rules, Skip};
pub use prepare::Input;
pub use run::Run;

/// Selects MIR with one backend's rules, for one subtarget.
pub struct Selector<'a> {
    rules: &'a Rules<'a>,
    hooks: &'a dyn MirHooks,
    conditions: Conditions<'a>,
    /// By the position of the pattern.
    by_pattern: FxHashMap<Option<usize>, Result<&'a Rule<'a>, &'a Skip<'a>>>,
}

impl<'a> Selector<'a> {
    /// `hooks` stand in for the backend's C++. With `&()`, all of it is unknown.
    pub fn new(rules: &'a Rules<'a>, hooks: &'a dyn MirHooks) -> Self {
        let imported = rules.rules().iter().map(|rule| (rule.pattern().position(), Ok(rule)));
        let skipped = rules.skips().iter().map(|skip| (skip.pattern().position(), Err(skip)));
        let by_pattern = imported.chain(skipped).collect();
        Selector { rules, hooks, conditions: Conditions::new(hooks), by_pattern }
    }

    /// Begins on a function.
    pub fn start(&self, input: &Input) -> Run<'_, 'a> {
        Run::new(self, input)
    }

    /// The rules for a generic instruction, in the order in which they are tried.
    fn rules_for(&self, opcode: &str) -> &'a [Rule<'a>] {
        let all = self.rules.rules();
        let start = all.partition_point(|rule| rule.opcode() < opcode);
        &all[start..all.partition_point(|rule| rule.opcode() <= opcode)]
    }
}
