//! The selection of one block, from its root down: LLVM's `DoInstructionSelection`.

use isel_dag::{Checkpoint, Dag, NodeId};
use isel_hooks::{Phase, Route, Unknown};
use isel_patterns::Pattern;
use isel_source::Span;
use rustc_hash::FxHashSet;

use crate::built_in::BuiltIn;
use crate::table::{Callback, PatternTable, deleted_below};
use crate::types::Types;
use crate::{
    Attempt, Decision, Effort, Outcome, Processed, Rewrite, Selector, Taken, Walk, adopt, strict,
};

/// One block in the middle of selection. It is driven through [`Walk`].
pub struct Run<'s, 'a> {
    table: PatternTable<'s, 'a>,
    dag: Dag,
    /// The node whose turn it is. Those that are listed before it have not had theirs.
    position: Option<NodeId>,
    is_finished: bool,
    /// The nodes that nothing used to begin with. A dump that is typed by hand may have several.
    tops: FxHashSet<NodeId>,
    /// Why it is not known whether the node whose turn it is should have lost its strictness.
    strictness: Option<Unknown>,
    phases: Vec<Processed>,
    /// The nodes whose operands C++ might yet absorb: those left to it, and its placeholders.
    left_to_cxx: FxHashSet<NodeId>,
    /// The operands of nodes on which `Select()` could not be run. It may have done away with them.
    doubted: FxHashSet<NodeId>,
    /// The nodes that could not be selected.
    stuck: FxHashSet<NodeId>,
}

impl<'s, 'a> Run<'s, 'a> {
    pub(crate) fn new(selector: &'s Selector<'a>, mut dag: Dag, is_preprocessed: bool) -> Self {
        adopt::adopt(&mut dag, selector.backend);
        if dag.stage.is_some() || !dag.name.is_empty() {
            dag.stage = Some("Selected selection DAG".to_owned());
        }
        selector.hooks.begin_block();
        let types = Types::new(&selector.legal_types, selector.hooks, &dag);
        let mut run = Self {
            table: PatternTable { selector, types },
            tops: dag.nodes().filter(|&id| dag.uses(id).is_empty()).collect(),
            dag,
            position: None,
            is_finished: false,
            strictness: None,
            phases: Vec::new(),
            left_to_cxx: FxHashSet::default(),
            doubted: FxHashSet::default(),
            stuck: FxHashSet::default(),
        };
        run.dag.sort_topologically();
        // An error quotes its nodes as selection saw them.
        if !is_preprocessed && !run.dag.is_fragment && run.process(Phase::Preprocess) {
            run.dag.sort_topologically();
        }
        run
    }

    /// The block as it is now.
    pub fn into_dag(self) -> Dag {
        self.dag
    }

    /// Runs one of the backend's passes, and says whether it changed anything.
    fn process(&mut self, phase: Phase) -> bool {
        let (before, instructions) = (self.dag.checkpoint(), self.live_instructions());
        let trail = self.table.selector.hooks.process(&mut self.dag, phase);
        let changed = self.dag.changed_since(&before);
        self.dag.commit(before);
        let has_changed = !changed.is_empty();
        if has_changed || trail.is_err() {
            self.phases.push(Processed { phase, changed, instructions, trail });
        }
        has_changed
    }

    fn live_instructions(&self) -> Vec<String> {
        let used =
            self.dag.nodes().filter(|&id| self.dag[id].opcode.is_machine() && !self.is_litter(id));
        used.map(|id| self.dag[id].opcode.name().to_owned()).collect()
    }

    /// Whether C++ has replaced a node, and left it behind. The scheduler never sees it.
    fn is_litter(&self, id: NodeId) -> bool {
        let is_root = self.dag.root().is_some_and(|root| root.node == id);
        self.dag.uses(id).is_empty() && !is_root && !self.tops.contains(&id)
    }

    fn finish(&mut self) {
        self.is_finished = true;
        if !self.dag.is_fragment {
            self.process(Phase::Postprocess);
        }
        for id in self.dag.nodes().filter(|&id| self.is_litter(id)).collect::<Vec<_>>() {
            self.dag.remove_if_dead(id);
        }
    }

    /// Whether a node still needs selecting when its turn comes.
    fn is_due(&self, id: NodeId) -> bool {
        let (node, uses) = (&self.dag[id], self.dag.uses(id));
        if node.opcode.is_machine() || node.is_unshown() {
            return false;
        } else if uses.is_empty() {
            return !self.is_litter(id);
        }
        // A leaf under a node that stayed as it was is likely to end up inside its instruction.
        let stayed = |user| self.left_to_cxx.contains(user) || self.stuck.contains(user);
        let is_guess = |user: NodeId| {
            self.dag[user].opcode.is_machine() && !self.dag[user].opcode.is_placeholder()
        };
        !node.is_inline() || !uses.iter().all(|at| stayed(&at.user) && !is_guess(at.user))
    }

    fn without_strictness(&mut self, node: NodeId) -> NodeId {
        let mutated = strict::mutate(&mut self.dag, node, self.table.selector.hooks);
        self.strictness = mutated.clone().err();
        mutated.unwrap_or(node)
    }

    /// Runs the backend's `Select()`, whose edits stay.
    fn select(&mut self, node: NodeId) -> Result<Option<Taken<'a>>, Unknown> {
        let before = self.dag.checkpoint();
        let mut table = Callback { table: &self.table, used: Vec::new() };
        let route = self.table.selector.hooks.select(&mut self.dag, node, &mut table);
        let route = route.and_then(|route| match self.left_generic(node, &before) {
            Some(left) if route != Route::Table => {
                let why = format!("it returns, and leaves `{}` unselected", self.dag[left].opcode);
                let place =
                    if let Route::Taken(trail) = route { trail.last().copied() } else { None };
                Err(Unknown::new(
                    "Select",
                    why,
                    place.or(self.select_case(node)).unwrap_or(Span::NONE),
                ))
            }
            _ => Ok(route),
        });
        let taken = route.map(|route| match route {
            Route::Table => None,
            Route::Taken(trail) => {
                // The node itself comes last, since it is the outermost if it has been morphed.
                let made = self.dag.added_since(&before).chain([node]);
                let made =
                    made.filter(|&id| !self.dag.is_deleted(id)).map(|id| &self.dag[id].opcode);
                let made = made.filter(|it| it.is_machine()).map(|it| it.name().to_owned());
                Some(Taken { trail, instructions: made.collect(), patterns: table.used })
            }
        });
        self.dag.commit(before);
        taken
    }

    /// A node that `Select()` has left in use, that is no instruction, and that will have no turn.
    fn left_generic(&self, node: NodeId, before: &Checkpoint) -> Option<NodeId> {
        let first_new = self.dag.added_since(before).next();
        let from_the_end = std::iter::successors(self.dag.listed_before(None), |&it| {
            self.dag.listed_before(Some(it))
        });
        let last = from_the_end
            .take_while(|it| first_new.is_some_and(|first| it.index() >= first.index()));
        [node].into_iter().chain(last).find(|&id| {
            let is_needed =
                !self.dag.is_deleted(id) && !self.is_litter(id) && !self.dag[id].is_inline();
            is_needed
                && !self.dag[id].opcode.is_machine()
                && !matches!(BuiltIn::of(&self.dag[id]), Some(BuiltIn::Keep))
        })
    }

    fn doubt_of_user(&self, node: NodeId) -> Option<Unknown> {
        let why = "it may fold this into a user, which is itself undecided";
        self.doubted.contains(&node).then(|| Unknown::new("Select", why, Span::NONE))
    }

    /// What becomes of a node that no pattern matches. `Select()` may not have been run on it.
    fn without_a_pattern(&self, node: NodeId, doubt: Option<&Unknown>) -> Outcome<'a> {
        let uses = self.dag.uses(node);
        let is_doubted = self.phases.iter().any(|it| it.trail.is_err());
        match doubt {
            Some(doubt) => Outcome::Custom(self.select_case(node).unwrap_or(doubt.span)),
            None if is_doubted => Outcome::LeftToUser,
            None if !uses.is_empty()
                && uses.iter().all(|at| self.left_to_cxx.contains(&at.user)) =>
            {
                Outcome::LeftToUser
            }
            None => Outcome::NoMatch,
        }
    }

    fn emit(&mut self, choice: &Attempt<'a>, is_sure: bool) -> Rewrite {
        let before = self.dag.checkpoint();
        let rewrite = self.table.emit(&mut self.dag, choice);
        for node in self.dag.added_since(&before).chain([choice.root]) {
            let opcode = &self.dag[node].opcode;
            // C++ that was not run to the end may absorb what this instruction only uses.
            if opcode.is_placeholder() || !is_sure {
                self.left_to_cxx.insert(node);
            }
            if opcode.is_placeholder() || (!is_sure && opcode.is_machine()) {
                self.table.selector.hooks.unsure(node);
            }
        }
        self.dag.commit(before);
        self.stuck.extend(rewrite.refusal.as_ref().map(|_| choice.root));
        rewrite
    }
}

impl<'a> Walk<'a> for Run<'_, 'a> {
    fn dag(&self) -> &Dag {
        &self.dag
    }

    fn into_result(self: Box<Self>) -> Dag {
        self.dag
    }

    fn next_node(&mut self) -> Option<NodeId> {
        while !self.is_finished {
            self.position = self.dag.listed_before(self.position);
            match self.position {
                Some(node) if self.is_due(node) => return Some(self.without_strictness(node)),
                Some(_) => {}
                None => self.finish(),
            }
        }
        None
    }

    fn candidates(&self, node: NodeId) -> Vec<Pattern<'a>> {
        self.table.selector.index.rooted_at(&self.dag[node])
    }

    fn attempt(&mut self, pattern: Pattern<'a>, node: NodeId, effort: Effort) -> Attempt<'a> {
        self.table.attempt(&mut self.dag, pattern, node, effort)
    }

    fn decide(&mut self, node: NodeId) -> Decision<'a> {
        if self.dag[node].opcode.is_unnamed() {
            return Decision::new(node, Outcome::Unnamed);
        }
        let before = self.dag.checkpoint();
        let taken = self.select(node);
        self.dag.roll_back(before);
        let doubt = match taken {
            Ok(Some(taken)) => {
                return Decision {
                    node,
                    outcome: Outcome::Taken(taken),
                    doubt: self.doubt_of_user(node),
                };
            }
            Ok(None) => self.strictness.clone(),
            Err(unknown) => Some(unknown),
        };
        let outcome = match self.table.decide(&mut self.dag, node) {
            Outcome::NoMatch => self.without_a_pattern(node, doubt.as_ref()),
            outcome => outcome,
        };
        let doubt = doubt.or_else(|| {
            self.doubt_of_user(node).filter(|_| matches!(outcome, Outcome::Patterns(_)))
        });
        Decision { node, outcome, doubt }
    }

    fn select_case(&self, node: NodeId) -> Option<Span> {
        self.table.selector.hooks.select_case(&self.dag[node].opcode)
    }

    fn phases(&self) -> &[Processed] {
        &self.phases
    }

    fn apply(&mut self, decision: &Decision<'a>) -> Rewrite {
        let node = decision.node;
        if decision.doubt.is_some() {
            let operands = self.dag[node]
                .operands
                .iter()
                .filter(|&&it| self.dag.type_of(it) != isel_dag::Type::CHAIN);
            self.doubted.extend(operands.map(|it| it.node));
        }
        match &decision.outcome {
            // With only its name to go on, an intrinsic has no operands to build a result from.
            Outcome::Patterns(_) if self.dag.is_name_only() => {}
            Outcome::Patterns(contenders) => {
                return self.emit(&contenders[0], decision.needs().is_empty());
            }
            Outcome::Taken(_) => {
                let operands = self.dag[node].operands.iter().map(|value| value.node).collect();
                let unknown_operands = self.select(node).err().into_iter().collect();
                let absorbed = deleted_below(&self.dag, operands);
                return Rewrite { absorbed, unknown_operands, refusal: None };
            }
            Outcome::BuiltIn(_) => {
                BuiltIn::of(&self.dag[node])
                    .into_iter()
                    .for_each(|it| it.apply(&mut self.dag, node));
            }
            Outcome::Custom(_) | Outcome::LeftToUser | Outcome::Unnamed => {
                self.left_to_cxx.insert(node);
                self.table.selector.hooks.unsure(node);
            }
            Outcome::NoMatch => drop(self.stuck.insert(node)),
        }
        Rewrite::default()
    }
}
