//! The pattern table's part in selection: LLVM's `SelectCodeCommon`.
//!
//! It comes to a node in one of two ways. Usually the backend's `Select()` has left the node alone,
//! and [`Run`](crate::Run) asks. Or `Select()` has made or changed a node, and asks through [`Callback`].

use isel_dag::{Dag, Isd, NewNode, NodeId, Type};
use isel_hooks::{Table, Unknown};
use isel_patterns::Pattern;
use isel_source::Span;
use rustc_hash::FxHashSet;

use crate::built_in::BuiltIn;
use crate::emit::Emitter;
use crate::matching::Match;
use crate::replace::replace;
use crate::types::Types;
use crate::{Attempt, Decision, Effort, Outcome, Rewrite, Selector};

/// A selector's patterns, with what the types of one block are measured against.
pub(crate) struct PatternTable<'s, 'a> {
    pub selector: &'s Selector<'a>,
    pub types: Types<'s>,
}

impl<'a> PatternTable<'_, 'a> {
    pub fn attempt(
        &self,
        dag: &mut Dag,
        pattern: Pattern<'a>,
        node: NodeId,
        effort: Effort,
    ) -> Attempt<'a> {
        let (matcher, before) = (self.selector.matcher(pattern), dag.checkpoint());
        let mut found = Match::new(self.selector, &self.types, dag, &matcher, node, effort);
        found.run();
        let attempt = found.attempt;
        // A `ComplexPattern` makes nodes as it goes.
        dag.roll_back(before);
        attempt
    }

    pub fn decide(&self, dag: &mut Dag, node: NodeId) -> Outcome<'a> {
        if let Some(built_in) = BuiltIn::of(&dag[node]) {
            return Outcome::BuiltIn(built_in.instruction());
        }
        let patterns = self.selector.index.usable_at(&dag[node], &self.selector.conditions);
        let attempts = patterns.iter().map(|&it| self.attempt(dag, it, node, Effort::Quick));
        Outcome::first_match(attempts)
    }

    /// The attempt was rolled back after it was made, so the pattern is matched once more.
    pub fn emit(&self, dag: &mut Dag, choice: &Attempt<'a>) -> Rewrite {
        let (root, before) = (choice.root, dag.checkpoint());
        let operands = dag[root].operands.iter().map(|value| value.node).collect();
        let matcher = self.selector.matcher(choice.pattern);
        let mut found = Match::new(self.selector, &self.types, dag, &matcher, root, Effort::Quick);
        found.run();
        let mut emitter = Emitter::new(&mut found);
        let refusal = replace(&mut emitter).err();
        let unknown_operands = emitter.unknowns;
        if refusal.is_some() {
            dag.roll_back(before);
        } else {
            dag.remove_dead_since(&before);
            dag.commit(before);
        }
        Rewrite { absorbed: deleted_below(dag, operands), unknown_operands, refusal }
    }
}

/// Those of `pending` that are deleted, and so on down.
pub(crate) fn deleted_below(dag: &Dag, mut pending: Vec<NodeId>) -> Vec<NodeId> {
    let (mut deleted, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some(node) = pending.pop() {
        if dag.is_deleted(node) && seen.insert(node) {
            deleted.push(node);
            pending.extend(dag[node].operands.iter().rev().map(|value| value.node));
        }
    }
    deleted
}

/// The table, lent to C++.
pub(crate) struct Callback<'t, 's, 'a> {
    pub table: &'t PatternTable<'s, 'a>,
    /// The patterns that it has used.
    pub used: Vec<Pattern<'a>>,
}

impl Table for Callback<'_, '_, '_> {
    fn select_code(&mut self, dag: &mut Dag, node: NodeId) -> Result<(), Unknown> {
        let line = dag.line(node).to_string();
        let fails = |why: &str| Unknown::new("Select", format!("{why} `{line}`"), Span::NONE);
        let decision = Decision::new(node, self.table.decide(dag, node));
        if let Some(&unknown) = decision.needs().first() {
            return Err(unknown.clone());
        }
        match (BuiltIn::of(&dag[node]), decision.choice()) {
            (Some(built_in), _) => built_in.apply(dag, node),
            (None, Some(choice)) => {
                // C++ may select a node before it gives it a user, and it must not be taken for dead.
                let holder = NewNode::new(Isd::HANDLENODE, &[Type::GLUE], &[node.into()]);
                let holder = dag.uses(node).is_empty().then(|| dag.add(holder));
                let rewrite = self.table.emit(dag, choice);
                holder.into_iter().for_each(|it| dag.remove_alone(it));
                rewrite.unknown_operands.into_iter().try_for_each(Err)?;
                if rewrite.refusal.is_some() {
                    return Err(fails("the pattern that matches cannot replace"));
                }
                self.used.push(choice.pattern);
            }
            (None, None) => return Err(fails("no pattern matches the node that it has made,")),
        }
        Ok(())
    }

    fn restart(&mut self) {
        self.used.clear();
    }
}
