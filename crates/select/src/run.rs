//! The selection of one block, from its root down: LLVM's `DoInstructionSelection`.

use isel_dag::{Dag, NodeId};
use isel_patterns::Pattern;
use isel_source::Span;
use rustc_hash::FxHashSet;

use crate::built_in::BuiltIn;
use crate::emit::Emitter;
use crate::matching::Match;
use crate::replace::replace;
use crate::types::Types;
use crate::{Attempt, Decision, Effort, Outcome, Rewrite, Selector, Walk, adopt};

/// One block in the middle of selection. It is driven through [`Walk`].
pub struct Run<'s, 'a> {
    selector: &'s Selector<'a>,
    types: Types<'s>,
    dag: Dag,
    /// The nodes that have not had their turn, operands first.
    waiting: Vec<NodeId>,
    /// The nodes whose operands C++ might yet absorb: those left to it, and its placeholders.
    left_to_cxx: FxHashSet<NodeId>,
    /// The nodes that could not be selected.
    stuck: FxHashSet<NodeId>,
}

impl<'s, 'a> Run<'s, 'a> {
    pub(crate) fn new(selector: &'s Selector<'a>, mut dag: Dag) -> Self {
        adopt::adopt(&mut dag, selector.backend);
        if dag.stage.is_some() || !dag.name.is_empty() {
            dag.stage = Some("Selected selection DAG".to_owned());
        }
        selector.hooks.begin_block();
        let types = Types::new(&selector.legal_types, selector.hooks, &dag);
        let waiting = dag.sort_topologically();
        let (left_to_cxx, stuck) = Default::default();
        Self { selector, types, dag, waiting, left_to_cxx, stuck }
    }

    /// The block as it is now.
    pub fn into_dag(self) -> Dag {
        self.dag
    }

    /// Whether a node still needs selecting when its turn comes.
    fn is_due(&self, id: NodeId) -> bool {
        let node = &self.dag[id];
        if self.dag.is_deleted(id) || node.opcode.is_machine() || node.is_unshown() {
            return false;
        }
        // A leaf under a node that stayed as it was is likely to end up inside its instruction.
        let stayed = |user| self.left_to_cxx.contains(user) || self.stuck.contains(user);
        let uses = self.dag.uses(id);
        !node.is_inline() || uses.is_empty() || !uses.iter().all(|at| stayed(&at.user))
    }

    fn without_a_pattern(&self, node: NodeId) -> Outcome<'a> {
        let uses = self.dag.uses(node);
        match self.select_case(node) {
            Some(case) => Outcome::Custom(case),
            None if !uses.is_empty()
                && uses.iter().all(|at| self.left_to_cxx.contains(&at.user)) =>
            {
                Outcome::LeftToUser
            }
            None => Outcome::NoMatch,
        }
    }

    /// The attempt was rolled back after it was made, so the pattern is matched once more.
    fn emit(&mut self, choice: &Attempt<'a>) -> Rewrite {
        let (root, before) = (choice.root, self.dag.checkpoint());
        let operands = self.dag[root].operands.iter().map(|value| value.node).collect();
        let matcher = self.selector.matcher(choice.pattern);
        let mut found =
            Match::new(self.selector, &self.types, &mut self.dag, &matcher, root, Effort::Quick);
        found.run();
        let mut emitter = Emitter::new(&mut found);
        let refusal = replace(&mut emitter).err();
        let unknown_operands = emitter.unknowns;

        for node in self.dag.added_since(&before).chain([root]) {
            let opcode = &self.dag[node].opcode;
            if opcode.is_placeholder() {
                self.left_to_cxx.insert(node);
            }
            if opcode.is_placeholder() || (choice.matches().is_none() && opcode.is_machine()) {
                self.selector.hooks.unsure(node);
            }
        }
        if refusal.is_some() {
            self.dag.roll_back(before);
            self.stuck.insert(root);
        } else {
            self.dag.remove_dead_since(&before);
            self.dag.commit(before);
        }
        Rewrite { absorbed: deleted_below(&self.dag, operands), unknown_operands, refusal }
    }
}

/// Those of `pending` that are deleted, and so on down.
fn deleted_below(dag: &Dag, mut pending: Vec<NodeId>) -> Vec<NodeId> {
    let (mut deleted, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some(node) = pending.pop() {
        if dag.is_deleted(node) && seen.insert(node) {
            deleted.push(node);
            pending.extend(dag[node].operands.iter().rev().map(|value| value.node));
        }
    }
    deleted
}

impl<'a> Walk<'a> for Run<'_, 'a> {
    fn dag(&self) -> &Dag {
        &self.dag
    }

    fn into_result(self: Box<Self>) -> Dag {
        self.dag
    }

    // ANCHOR: next
    fn next_node(&mut self) -> Option<NodeId> {
        while let Some(node) = self.waiting.pop() {
            if self.is_due(node) {
                return Some(node);
            }
        }
        None
    }
    // ANCHOR_END: next

    fn candidates(&self, node: NodeId) -> Vec<Pattern<'a>> {
        self.selector.index.rooted_at(&self.dag[node])
    }

    fn attempt(&mut self, pattern: Pattern<'a>, node: NodeId, effort: Effort) -> Attempt<'a> {
        let (matcher, before) = (self.selector.matcher(pattern), self.dag.checkpoint());
        let mut found =
            Match::new(self.selector, &self.types, &mut self.dag, &matcher, node, effort);
        found.run();
        let attempt = found.attempt;
        // A `ComplexPattern` makes nodes as it goes.
        self.dag.roll_back(before);
        attempt
    }

    // ANCHOR: decide
    fn decide(&mut self, node: NodeId) -> Decision<'a> {
        if let Some(built_in) = BuiltIn::of(&self.dag[node]) {
            return Decision { node, outcome: Outcome::BuiltIn(built_in.instruction()) };
        }
        if self.dag[node].opcode.is_unnamed() {
            return Decision { node, outcome: Outcome::Unnamed };
        }
        let patterns = self.selector.index.usable_at(&self.dag[node], &self.selector.conditions);
        let attempts = patterns.iter().map(|&pattern| self.attempt(pattern, node, Effort::Quick));
        let outcome = match Outcome::first_match(attempts) {
            Outcome::NoMatch => self.without_a_pattern(node),
            outcome => outcome,
        };
        Decision { node, outcome }
    }
    // ANCHOR_END: decide

    fn select_case(&self, node: NodeId) -> Option<Span> {
        self.selector.hooks.select_case(&self.dag[node].opcode)
    }

    fn apply(&mut self, decision: &Decision<'a>) -> Rewrite {
        let node = decision.node;
        match &decision.outcome {
            // With only its name to go on, an intrinsic has no operands to build a result from.
            Outcome::Patterns(_) if self.dag.is_name_only() => {}
            Outcome::Patterns(contenders) => return self.emit(&contenders[0]),
            Outcome::BuiltIn(_) => {
                BuiltIn::of(&self.dag[node])
                    .into_iter()
                    .for_each(|it| it.apply(&mut self.dag, node));
            }
            Outcome::Custom(_) | Outcome::LeftToUser | Outcome::Unnamed => {
                self.left_to_cxx.insert(node);
                self.selector.hooks.unsure(node);
            }
            Outcome::NoMatch => drop(self.stuck.insert(node)),
        }
        Rewrite::default()
    }
}
