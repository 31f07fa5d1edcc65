//! What the selector chose for one node, and what came of acting on it.

use isel_dag::NodeId;
use isel_hooks::Unknown;
use isel_source::Span;

use crate::Attempt;

/// The choice for one node.
#[derive(Clone, Debug)]
pub struct Decision<'a> {
    /// The node.
    pub node: NodeId,
    /// What is to become of it.
    pub outcome: Outcome<'a>,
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
    /// No pattern matches, and the backend's own `Select()` has this case for the opcode.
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
        for unknown in self.contenders().iter().flat_map(|attempt| &attempt.unknowns) {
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
