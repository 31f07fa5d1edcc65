//! Selection as a series of steps, so that a caller can stop and look between any two.
//!
//! `isel select`, its trace and `isel why` are all written on this trait, which is why they
//! cannot disagree.

use isel_dag::{Dag, NodeId, Value};
use isel_patterns::Pattern;
use isel_source::Span;

use crate::{Attempt, Decision, Effort, Processed, Rewrite};

/// One block, part of the way through selection.
pub trait Walk<'a> {
    /// The block as it is now.
    fn dag(&self) -> &Dag;

    /// The next node to select. All its users have had their turn. After the last, the
    /// backend cleans up.
    fn next_node(&mut self) -> Option<NodeId>;

    /// The patterns that are rooted at the node's opcode, best first.
    fn candidates(&self, node: NodeId) -> Vec<Pattern<'a>>;

    /// Patterns that are never tried on the node, though their author may have meant them for it.
    fn near_candidates(&self, _node: NodeId) -> Vec<Pattern<'a>> {
        Vec::new()
    }

    /// Tries one pattern, and changes nothing.
    fn attempt(&mut self, pattern: Pattern<'a>, node: NodeId, effort: Effort) -> Attempt<'a>;

    /// Chooses for one node, and changes nothing.
    fn decide(&mut self, node: NodeId) -> Decision<'a>;

    /// Acts on the decision that was just made.
    fn apply(&mut self, decision: &Decision<'a>) -> Rewrite;

    /// Where the backend's own selector has a case for the node, and so may act first.
    fn select_case(&self, _node: NodeId) -> Option<Span> {
        None
    }

    /// The backend's passes over the block that have changed it so far, or could not be run.
    fn phases(&self) -> &[Processed] {
        &[]
    }

    /// The instructions that the block has by now.
    fn instructions(&self) -> Vec<String> {
        let dag = self.dag();
        let opcodes = dag.outline().into_iter().map(|(node, _)| &dag[node].opcode);
        let real = opcodes.filter(|it| it.is_machine() && !it.is_placeholder());
        real.map(|opcode| opcode.name().to_owned()).collect()
    }

    /// Ends the walk, and gives the block as it is now.
    fn into_result(self: Box<Self>) -> Dag;

    /// The block as it prints.
    fn text(&self) -> String {
        self.dag().to_string()
    }

    /// One node as it prints.
    fn line(&self, node: NodeId) -> String {
        match self.dag()[node].label {
            Some(_) => self.dag().line(node).to_string(),
            None => self.name(node.into()),
        }
    }

    /// What the input calls a value.
    fn name(&self, value: Value) -> String {
        self.dag().operand_text(value).to_string()
    }
}
