//! What the selector chose for one node, and what came of acting on it.

use isel_dag::NodeId;
use isel_hooks::{Phase, Trail, Unknown};
use isel_patterns::Pattern;
use isel_source::Span;

use crate::Attempt;

/// The choice for one node.
#[derive(Clone, Debug)]
pub struct Decision<'a> {
    /// The node.
    pub node: NodeId,
    /// What is to become of it.
    pub outcome: Outcome<'a>,
    /// Why it is not known what the backend's own `Select()` does with the node. The outcome is then
    /// what the table would do.
    pub doubt: Option<Unknown>,
}

/// What the backend's own `Select()` did with a node that it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Taken<'a> {
    /// The lines that it went through.
    pub trail: Trail,
    /// The instructions that it made, operands first.
    pub instructions: Vec<String>,
    /// The patterns that the table chose for nodes that it passed on.
    pub patterns: Vec<Pattern<'a>>,
}

impl Taken<'_> {
    /// C++ that went through `trail`, and made `instructions` with no help from the table.
    pub fn new(trail: Trail, instructions: Vec<String>) -> Self {
        Self { trail, instructions, patterns: Vec::new() }
    }
}

/// A pass of the backend's over the whole block, which changed it or could not be run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Processed {
    /// Which one.
    pub phase: Phase,
    /// The nodes that it changed or deleted.
    pub changed: Vec<NodeId>,
    /// The instructions that the block had before it.
    pub instructions: Vec<String>,
    /// The lines that it went through, or what stopped it.
    pub trail: Result<Trail, Unknown>,
}

/// What is to become of a node.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome<'a> {
    /// LLVM deals with it before it looks at any pattern. Most such nodes stay as they are; a few
    /// become the generic instruction that is named here.
    BuiltIn(Option<&'static str>),
    /// The patterns that may win, best first. The first is the selector's choice. All but the last
    /// wait on something unknown, and the last may too.
    Patterns(Vec<Attempt<'a>>),
    /// The backend's own `Select()` took it, and was run to the end.
    Taken(Taken<'a>),
    /// No pattern matches, and the backend's own `Select()` could not be run. This is its case for
    /// the opcode, or else where it stopped.
    Custom(Span),
    /// No pattern matches, and none need: C++ that was not evaluated may absorb it into a user.
    LeftToUser,
    /// The dump has no name for its opcode, so which patterns apply is not known.
    Unnamed,
    /// No pattern matches. `llc` would stop with `Cannot select`.
    NoMatch,
}

impl<'a> Outcome<'a> {
    // ANCHOR: first-match
    /// Takes attempts in rank order, up to the first that surely matches.
    pub fn first_match(attempts: impl IntoIterator<Item = Attempt<'a>>) -> Self {
        let mut contenders = Vec::new();
        for attempt in attempts {
            let matches = attempt.matches();
            if matches != Some(false) {
                contenders.push(attempt);
            }
            if matches == Some(true) {
                break;
            }
        }
        if contenders.is_empty() { Outcome::NoMatch } else { Outcome::Patterns(contenders) }
    }
    // ANCHOR_END: first-match
}

impl<'a> Decision<'a> {
    /// One of which the backend's `Select()` leaves no doubt.
    pub fn new(node: NodeId, outcome: Outcome<'a>) -> Self {
        Self { node, outcome, doubt: None }
    }

    /// The patterns that may win, best first.
    pub fn contenders(&self) -> &[Attempt<'a>] {
        match &self.outcome {
            Outcome::Patterns(contenders) => contenders,
            _ => &[],
        }
    }

    /// The pattern with which the selector goes on.
    pub fn choice(&self) -> Option<&Attempt<'a>> {
        self.contenders().first()
    }

    /// What the choice waits on, each name once.
    pub fn needs(&self) -> Vec<&Unknown> {
        let mut needs: Vec<&Unknown> = Vec::new();
        let of_patterns = self.contenders().iter().flat_map(|attempt| &attempt.unknowns);
        for unknown in self.doubt.iter().chain(of_patterns) {
            if needs.iter().all(|seen| seen.name != unknown.name) {
                needs.push(unknown);
            }
        }
        needs
    }
}

/// What came of applying a [`Decision`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rewrite {
    /// The nodes below the root that nothing needs any more. They will never have a turn.
    pub absorbed: Vec<NodeId>,
    /// The transforms that could not be run. A placeholder stands for the result of each.
    pub unknown_operands: Vec<Unknown>,
    /// Why the pattern's result cannot take the node's place, if so. The node is left as it was.
    /// LLVM does not check for this, and crashes or builds a broken DAG.
    pub refusal: Option<String>,
}
