//! What a selection gives: each block before and after, and the decisions that led from one to the other.

use std::rc::Rc;

use isel_dag::{Dag, NodeId};
use isel_draw::Picture;
use isel_patterns::Pattern;
use isel_source::Span;

use crate::workspace::{LoadedBackend, PatternId};

/// How much to select, and how much to keep. The default selects all, and keeps the least.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detail {
    /// Stop after this many decisions, counted over all the blocks.
    pub steps: Option<usize>,
    /// Keep [`NodeDecision::line`].
    pub lines: bool,
    /// Keep [`NodeDecision::attempts`].
    pub attempts: bool,
}

/// A dump, selected.
#[derive(Clone)]
#[non_exhaustive]
pub struct Selection {
    /// The backend that each [`PatternId`] belongs to.
    pub backend: LoadedBackend,
    /// Whether the dump is MIR, and so went through GlobalISel. Each block is then a whole function.
    pub is_mir: bool,
    /// In the order of the dump.
    pub blocks: Vec<SelectedBlock>,
}

/// One block, selected.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SelectedBlock {
    /// The block as the dump has it.
    pub before: Rc<Dag>,
    /// The block that the decisions leave.
    pub after: Dag,
    /// The same as a dump that can be read back: a DAG, or MIR, which `after` only pictures.
    pub after_dump: String,
    /// The opcode of every instruction of the result.
    pub instructions: Vec<String>,
    /// In the order in which they were made: users before their operands.
    pub decisions: Vec<NodeDecision>,
    /// The backend's passes over the whole block that changed it, or could not be run.
    pub passes: Vec<BlockPass>,
    /// What the compiler selected, if the dump says. Nothing above is taken from it.
    pub compiler: Option<CompilerSelection>,
    /// The instructions that it had before `PostprocessISelDAG`.
    pub(crate) instructions_at_first: Vec<String>,
    /// Whether the block would be selected otherwise if it had been through `PreprocessISelDAG` already.
    pub(crate) assumes_no_preprocessing: bool,
}

/// What `PreprocessISelDAG` or `PostprocessISelDAG` did to a block.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BlockPass {
    /// Which of the two.
    pub name: &'static str,
    /// The nodes that it changed or deleted.
    pub changed: Vec<CoveredNode>,
    /// The lines of C++ that it went through to do so.
    pub trail: Vec<Span>,
    /// What stopped it, and where, if it could not be run. Every decision then waits on it.
    pub cause: Option<(String, Span)>,
}

/// What a real compiler made of a block.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompilerSelection {
    /// As a dump, after the backend's own clean-up.
    pub selected: String,
    /// The opcode of each of its instructions.
    pub instructions: Vec<String>,
    /// The label and the opcode of each. One that the table made in place has its node's label.
    pub labels: Vec<(String, String)>,
    /// Whether [`SelectedBlock::after`] has the same instructions, with the same operands.
    pub agrees: bool,
    /// Whether [`SelectedBlock::before`] had been through the backend's `PreprocessISelDAG`.
    pub is_preprocessed: bool,
}

/// What became of one node.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NodeDecision {
    /// The node. It is one of [`SelectedBlock::before`], unless selection itself made it, and its
    /// index is then past that DAG's `id_limit`.
    pub node: NodeId,
    /// What the dump calls it: `t7`.
    pub name: String,
    /// What selects it.
    pub by: SelectedBy,
    /// The outermost instruction that takes its place.
    pub instruction: Option<String>,
    /// If C++ took the node: every instruction that it made, operands first.
    pub made: Vec<String>,
    /// If C++ took the node: the cases, conditions, calls and edits that it went through.
    pub trail: Vec<Span>,
    /// If C++ took the node: the patterns that the table chose for the nodes that it passed on.
    pub passed_on: Vec<PatternId>,
    /// Why `llc` may do otherwise. `None` means that this is what `llc` does.
    pub undecided: Option<Undecided>,
    /// Whether it might have had no turn, had an undecided node above it gone another way.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) may_be_covered: bool,
    /// The node, then the other operations that its pattern lies on or makes needless.
    pub covers: Vec<CoveredNode>,
    /// The transforms that could not be run, so that an operand of the result is not known.
    pub unknown_operands: Vec<String>,
    /// The node as a dump would show it at its turn, if [`Detail::lines`] asks for it.
    pub line: Option<String>,
    /// Every pattern that is rooted at its opcode, down to the first that surely matches, if
    /// [`Detail::attempts`] asks for them.
    pub attempts: Vec<TracedAttempt>,
}

/// What selects a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectedBy {
    /// LLVM itself, before it looks at any pattern.
    BuiltIn,
    /// The first pattern that may match.
    Pattern(PatternId),
    /// The backend's own `Select()`, which was run to the end.
    Cxx,
    /// No pattern matches, and the backend's own `Select()` could not be run to the end. This is its
    /// case for the opcode, or where it stopped.
    Custom(Span),
    /// No pattern matches, and C++ that was not evaluated may absorb the node into a user.
    User,
    /// The dump has no name for the opcode, so it is not known which patterns apply.
    UnnamedOpcode,
    /// Nothing: `llc` would stop with `Cannot select`.
    Nothing,
}

/// What a decision waits on.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Undecided {
    /// The names of what could not be evaluated.
    pub needs: Vec<String>,
    /// What stopped each evaluation, and where.
    pub causes: Vec<(String, Span)>,
    /// The other instructions that the node may become.
    pub otherwise: Vec<String>,
}

/// A node that a decision covers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CoveredNode {
    /// Numbered as [`NodeDecision::node`] is.
    pub node: NodeId,
    /// What the dump calls it.
    pub name: String,
}

/// One pattern, tried on a node.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TracedAttempt {
    /// The pattern.
    pub pattern: PatternId,
    /// `None` if that is undecided.
    pub matches: Option<bool>,
    /// What stops it, in words whose subject is the pattern.
    pub reason: String,
}

impl Undecided {
    pub(crate) fn wait_on(&mut self, name: &str, cause: (String, Span)) {
        if self.needs.iter().all(|it| it != name) {
            self.needs.push(name.to_owned());
            self.causes.push(cause);
        }
    }
}

impl Selection {
    /// The pattern that a decision chose, if it chose one.
    pub fn pattern_of(&self, decision: &NodeDecision) -> Option<Pattern<'_>> {
        match decision.by {
            SelectedBy::Pattern(id) => Some(self.backend.pattern(id)),
            _ => None,
        }
    }
}

impl SelectedBlock {
    /// The nodes of [`before`](Self::before) that a decision covers.
    pub fn covered_inputs(&self, decision: &NodeDecision) -> Vec<NodeId> {
        let covered = decision.covers.iter().map(|covered| covered.node);
        covered.filter(|node| node.index() < self.before.id_limit()).collect()
    }

    /// Shades a picture of [`before`](Self::before) with what each of the first `steps` decisions
    /// covers. The label is the instruction, with a `?` if it is undecided.
    pub fn shade<'a>(&self, mut picture: Picture<'a>, steps: usize) -> Picture<'a> {
        for decision in self.decisions.iter().take(steps) {
            let nodes = self.covered_inputs(decision);
            if let Some(instruction) = decision.instruction.as_ref().filter(|_| !nodes.is_empty()) {
                let doubt = if decision.undecided.is_some() { "?" } else { "" };
                let (instruction, by) = match decision.by {
                    SelectedBy::Cxx if decision.made.len() <= 3 => {
                        (decision.made.join(", "), ", by C++")
                    }
                    SelectedBy::Cxx => (format!("…, {instruction}"), ", by C++"),
                    _ => (instruction.clone(), ""),
                };
                picture = picture.shade(format!("{instruction}{doubt}{by}"), &nodes);
            }
        }
        picture
    }
}
