//! Finds the patterns that are worth trying on a node, as the `OPC_SwitchOpcode` at the top of
//! LLVM's table does.
//!
//! The index only ever leaves out a pattern that would fail, so it changes how long selection
//! takes and nothing else.

use std::cell::RefCell;
use std::rc::Rc;

use isel_dag::{Node, Opcode, Operation};
use isel_matcher::root_operations;
use isel_patterns::{Backend, Pattern};
use rustc_hash::FxHashMap;

use crate::conditions::Conditions;

pub(crate) struct Index<'a> {
    by_opcode: FxHashMap<Operation<'a>, Vec<Pattern<'a>>>,
    anywhere: Vec<Pattern<'a>>,
    /// For each opcode met so far, the patterns that this subtarget may use.
    usable: RefCell<FxHashMap<Opcode, Rc<[Pattern<'a>]>>>,
}

impl<'a> Index<'a> {
    pub fn new(backend: &'a Backend<'a>) -> Self {
        let (mut by_opcode, mut anywhere) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        for pattern in backend.patterns() {
            let opcodes = root_operations(pattern);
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
        let own = node.opcode.operation().and_then(|operation| self.by_opcode.get(&operation));
        let own = own.into_iter().flatten();
        let mut patterns: Vec<_> = own.chain(&self.anywhere).copied().collect();
        patterns.sort_by_key(|pattern| pattern.position());
        patterns.dedup();
        patterns
    }

    /// Those of them that the subtarget does not rule out.
    pub fn usable_at(&self, node: &Node, conditions: &Conditions<'a>) -> Rc<[Pattern<'a>]> {
        if let Some(known) = self.usable.borrow().get(&node.opcode) {
            return known.clone();
        }
        let usable: Rc<[_]> =
            self.rooted_at(node).into_iter().filter(|&pattern| conditions.allow(pattern)).collect();
        self.usable.borrow_mut().insert(node.opcode.clone(), usable.clone());
        usable
    }
}
