//! What the target says about a node of a tree.

use super::{ComplexPattern, Instruction, Intrinsic, Properties, Role, SdNode, Target};
use crate::tree::{Head, Id, Tree, TreeNode};

impl<'r> Target<'r> {
    pub fn role_of(&self, node: &TreeNode) -> Role {
        node.record().map_or(Role::None, |record| self.role(record))
    }

    pub fn node_of(&self, node: &TreeNode) -> Option<&SdNode<'r>> {
        let Role::Node(index) = self.role_of(node) else { return None };
        Some(&self.nodes[index as usize])
    }

    pub fn instruction_of(&self, node: &TreeNode) -> Option<&Instruction<'r>> {
        let Role::Instruction(index) = self.role_of(node) else { return None };
        Some(&self.instructions[index as usize])
    }

    pub fn complex_of(&self, node: &TreeNode) -> Option<&ComplexPattern<'r>> {
        let Role::Complex(index) = self.role_of(node) else { return None };
        Some(&self.complex_patterns[index as usize])
    }

    /// The intrinsic whose number is the first child of an `intrinsic_…` node.
    pub fn intrinsic_at(&self, tree: &Tree, id: Id) -> Option<&Intrinsic<'r>> {
        let Head::Operator(operator) = tree[id].head else { return None };
        if !self.known.intrinsic_nodes.contains(&Some(operator)) {
            return None;
        }
        let Head::Int(number) = tree[*tree.children(id).first()?].head else { return None };
        let index = self.intrinsics.binary_search_by_key(&number, |intrinsic| intrinsic.id.into());
        Some(&self.intrinsics[index.ok()?])
    }

    /// The properties that the matcher goes by.
    pub fn properties_at(&self, tree: &Tree, id: Id) -> Properties {
        let node = &tree[id];
        let own = self.node_of(node).map(|node| node.properties).unwrap_or_default();
        match (self.intrinsic_at(tree, id), self.complex_of(node)) {
            (Some(intrinsic), _) => Properties { has_chain: own.has_chain, ..intrinsic.properties },
            (_, Some(complex)) if node.is_leaf() => complex.properties,
            _ => own,
        }
    }

    /// How many machine operands a node stands for.
    pub fn width(&self, node: &TreeNode) -> usize {
        match (self.complex_of(node), node.head) {
            (Some(complex), _) => complex.operands,
            (_, Head::Leaf(record)) => self.info(record).parts.max(1) as usize,
            _ => 1,
        }
    }

    /// The instructions in a result, outermost first.
    pub fn instructions_in<'a>(
        &'a self,
        tree: &'a Tree,
    ) -> impl Iterator<Item = &'a Instruction<'r>> {
        tree.nodes.iter().filter_map(|node| self.instruction_of(node))
    }

    /// For a commutative node, where the two operands that may change places start.
    pub fn commutes_from(&self, tree: &Tree, id: Id) -> Option<usize> {
        if self.intrinsic_at(tree, id).is_some_and(|intrinsic| intrinsic.is_commutative) {
            return Some(1);
        }
        self.node_of(&tree[id])?.properties.commutative.then_some(0)
    }

    /// Whether a commutative node has a constant elsewhere than last. A DAG never does.
    pub fn has_constant_on_left(&self, tree: &Tree, id: Id) -> bool {
        let is_constant = |&child: &Id| match tree[child].head {
            Head::Int(_) => true,
            Head::Operator(record) => Some(record) == self.known.imm,
            _ => matches!(self.role_of(&tree[child]), Role::AllOnes | Role::AllZeros),
        };
        let operands =
            self.commutes_from(tree, id).and_then(|first| tree.children(id).get(first..));
        let operands = operands.and_then(<[Id]>::split_last);
        operands.is_some_and(|(last, others)| !is_constant(last) && others.iter().any(is_constant))
    }
}
