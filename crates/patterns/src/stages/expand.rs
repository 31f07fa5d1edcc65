//! Pastes in fragments. One with several alternatives turns a tree into several trees.
//!
//! This is `TreePatternNode::InlinePatternFragments`. If `add_like` is an `add`, or else the
//! fragment `or_is_add`, which is an `or` with a predicate, then:
//!
//! ```text
//! (add_like GPR:$a, simm12:$b)  ->  (add GPR:$a, imm<simm12>:$b)
//!                                   (or<or_is_add> GPR:$a, imm<simm12>:$b)
//! ```
//!
//! A node has a copy for each choice among its children's alternatives, so a tree with two such
//! fragments in it becomes four.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::fragments::Fragment;
use crate::builder::{Path, PatternBuilder};
use crate::explain::Why;
use crate::report::Fallible;
use crate::target::Role;
use crate::tree::{FragmentUse, Id, Tree, Via, for_each_choice};

pub(crate) type Alternatives = SmallVec<[Id; 2]>;

/// One use of a fragment, while it is being pasted.
struct Pasting<'a, 'r> {
    parameters: &'a [&'r str],
    arguments: &'a [Id],
    /// The path of a node that the fragment's own text has.
    path: Arc<Via<'r>>,
}

impl<'r> PatternBuilder<'_, 'r> {
    pub fn expand_all(&mut self, roots: &[Id]) -> Fallible<Alternatives> {
        let mut all = Alternatives::new();
        for &root in roots {
            self.expand(root, 0, &mut all)?;
        }
        self.check_size(0, all.iter().map(|&root| self.tree[root].size as usize).sum())?;
        Ok(all)
    }

    /// Adds to `out` each tree that `id` stands for.
    fn expand(&mut self, id: Id, depth: usize, out: &mut Alternatives) -> Fallible<()> {
        self.check_size(depth, out.len())?;
        if let Role::Fragment(index) = self.role(id) {
            for pasted in self.paste(id, self.library.get(index)?)? {
                self.expand(pasted, depth + 1, out)?;
            }
            return Ok(());
        }
        let count = self.tree.children(id).len();
        if count == 0 {
            out.push(id);
            return Ok(());
        }
        let mut choices: SmallVec<[Alternatives; 4]> = smallvec![Alternatives::new(); count];
        for (index, choice) in choices.iter_mut().enumerate() {
            self.expand(self.tree.children(id)[index], depth + 1, choice)?;
        }
        for_each_choice(&choices, |children| {
            out.push(self.rebuild(id, children));
            self.check_size(depth, out.len() * count)
        })
    }

    /// The bodies of `fragment`, with the children of `id` in place of its parameters.
    fn paste(&mut self, id: Id, fragment: &Fragment<'r>) -> Fallible<Alternatives> {
        self.check_operand_count(id)?;
        let mut arguments = SmallVec::<[Id; 8]>::from_slice(self.tree.children(id));
        let mut scope = 0;
        if fragment.predicate.reads_operands {
            scope = self.next_scope;
            self.next_scope += 1;
            for (argument, &name) in arguments.iter_mut().zip(&fragment.parameters) {
                self.check_size(0, self.tree[*argument].size as usize)?;
                *argument = self.copy(*argument);
                self.tree[*argument].marks_mut().parameters.push((scope, name));
            }
        }
        let used = self.tree[id].clone();
        let at = FragmentUse { fragment: fragment.record, span: used.span };
        let path = Arc::new(Via { outer: used.via.clone(), at, inner: None });
        let pasting = Pasting { parameters: &fragment.parameters, arguments: &arguments, path };

        let mut roots = Alternatives::new();
        for body in &fragment.alternatives {
            // ANCHOR: paste
            let root = self.instantiate(body, 0, &pasting);
            self.tree[root].name = used.name;
            if fragment.predicate.exists {
                self.tree[root].marks_mut().predicates.push((fragment.record, scope));
            }
            for &outer in used.predicates() {
                self.tree[root].marks_mut().predicates.push(outer);
            }
            for (cell, from) in self.tree[root].cells().zip(used.cells()) {
                self.follow(cell, from, || Why::Carried)?;
            }
            // ANCHOR_END: paste
            if fragment.sets_gisel_flags {
                self.tree[root].marks_mut().gisel_flags = Some(fragment.record);
            }
            self.check_size(0, 0)?;
            roots.push(root);
        }
        Ok(roots)
    }

    fn instantiate(&mut self, body: &Tree<'r>, id: Id, pasting: &Pasting<'_, 'r>) -> Id {
        let mut children = SmallVec::<[Id; 8]>::new();
        for &child in body.children(id) {
            let node = &body[child];
            let is_parameter = node.head == crate::tree::Head::Unset
                || self.target.role_of(node) == Role::Parameter;
            let position = || pasting.parameters.iter().position(|&name| Some(name) == node.name);
            children.push(match is_parameter.then(position).flatten() {
                Some(position) => pasting.arguments[position],
                None => self.instantiate(body, child, pasting),
            });
        }
        let mut node = body[id].clone();
        node.via = pasting.around(node.via);
        let new = self.tree.push(node, &children, body.types(id).iter().copied());
        self.log_given(new, || Why::Fragment(pasting.path.at.fragment));
        new
    }
}

impl<'r> Pasting<'_, 'r> {
    fn around(&self, inner: Path<'r>) -> Path<'r> {
        Some(match inner {
            None => self.path.clone(),
            Some(_) => Arc::new(Via { outer: self.path.outer.clone(), at: self.path.at, inner }),
        })
    }
}
