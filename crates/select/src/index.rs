//! Finds the patterns that are worth trying on a node.
//!
//! The index only ever leaves out a pattern that would fail, so it changes how long selection
//! takes and nothing else.

use std::cell::RefCell;
use std::rc::Rc;

use isel_dag::Node;
use isel_patterns::{Backend, Kind, Pattern};
use rustc_hash::FxHashMap;

use crate::conditions::Conditions;

/// The opcodes of the nodes on which a pattern is tried: `ISD::ADD`, or the name of an intrinsic.
/// It is empty for a source that would match any node.
pub fn root_opcodes<'a>(pattern: Pattern<'a>) -> Vec<&'a str> {
    let root = pattern.source();
    match root.kind() {
        Kind::Operator(node) => vec![root.intrinsic().map_or(node.opcode, |it| &it.name)],
        Kind::Complex(complex) => {
            let nodes = complex.roots.iter().filter_map(|&root| pattern.backend().sd_node(root));
            nodes.map(|node| node.opcode).collect()
        }
        Kind::Int(_) => vec!["ISD::Constant"],
        Kind::AllOnes | Kind::AllZeros if root.ty(0).is_some_and(|ty| ty.is_scalable) => {
            vec!["ISD::SPLAT_VECTOR"]
        }
        Kind::AllOnes | Kind::AllZeros => vec!["ISD::BUILD_VECTOR"],
        _ => vec![],
    }
}

/// The name under which a node is looked up.
pub(crate) fn key(node: &Node) -> &str {
    node.opcode.intrinsic().unwrap_or(node.opcode.name())
}

// ANCHOR: index
pub(crate) struct Index<'a> {
    by_opcode: FxHashMap<&'a str, Vec<Pattern<'a>>>,
    anywhere: Vec<Pattern<'a>>,
    /// For each opcode met so far, the patterns that this subtarget may use.
    usable: RefCell<FxHashMap<String, Rc<[Pattern<'a>]>>>,
}

impl<'a> Index<'a> {
    pub fn new(backend: &'a Backend<'a>) -> Self {
        let (mut by_opcode, mut anywhere) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        for pattern in backend.patterns() {
            let opcodes = root_opcodes(pattern);
            if opcodes.is_empty() {
                anywhere.push(pattern);
            }
            for opcode in opcodes {
                by_opcode.entry(opcode).or_default().push(pattern);
            }
        }
        Self { by_opcode, anywhere, usable: RefCell::default() }
    }

    /// The patterns whose root could be `node`, best first.
    pub fn rooted_at(&self, node: &Node) -> Vec<Pattern<'a>> {
        let own = self.by_opcode.get(key(node)).into_iter().flatten();
        let mut patterns: Vec<_> = own.chain(&self.anywhere).copied().collect();
        patterns.sort_by_key(|pattern| pattern.position());
        patterns.dedup();
        patterns
    }
    // ANCHOR_END: index

    /// Those of them that the subtarget does not rule out.
    pub fn usable_at(&self, node: &Node, conditions: &Conditions<'a>) -> Rc<[Pattern<'a>]> {
        if let Some(known) = self.usable.borrow().get(key(node)) {
            return known.clone();
        }
        let usable: Rc<[_]> =
            self.rooted_at(node).into_iter().filter(|&pattern| conditions.allow(pattern)).collect();
        self.usable.borrow_mut().insert(key(node).to_owned(), usable.clone());
        usable
    }
}
