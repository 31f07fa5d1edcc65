//! Takes one record from its two sides to finished, checked trees.
//!
//! In LLVM, `CodeGenDAGPatterns::ParseOnePattern`. Its one guess is `ForceArbitraryInstResultType`.

use std::sync::Arc;

use isel_tablegen::Record;

use super::parse::Side;
use super::sides::Sides;
use crate::builder::{FIRST_LOCAL_SCOPE, PatternBuilder};
use crate::explain::Why;
use crate::report::Fallible;
use crate::target::{Role, required};
use crate::tree::{Head, Id, Scope, Tree, TreeNode};
use crate::types::{Rule, Types};
use crate::{DropReason, codes, limits};

/// What all the patterns of one record share.
pub(crate) struct Shared<'r> {
    pub record: Record<'r>,
    pub result: Tree<'r>,
    /// `Predicates`, as written.
    pub conditions: Vec<Record<'r>>,
    pub added_complexity: i64,
    pub implicit_defs: Vec<Record<'r>>,
    pub result_order: Vec<usize>,
}

pub(crate) struct Finished<'r> {
    pub shared: Shared<'r>,
    /// One for each alternative, and why it is of no use, if it is not.
    pub sources: Vec<(Tree<'r>, Option<DropReason>)>,
    /// How many scopes were opened while the sides were found, and how many after that.
    pub scopes: [Scope; 2],
}

impl<'r> PatternBuilder<'_, 'r> {
    pub fn finish(&mut self, sides: Sides<'r>) -> Fallible<Finished<'r>> {
        let early_scopes = self.next_scope - FIRST_LOCAL_SCOPE;
        let mut sources = self.expand_all(&[sides.source])?;
        let result = self.expand_result(sides.result)?;
        let result = self.infer_together(&mut sources, result)?;
        let result = self.promote_transforms(result)?;

        let mut finished = Vec::with_capacity(sources.len());
        for source in sources {
            let dropped = self.reason_to_drop(source, result);
            if dropped.is_none() {
                self.check_names(source, result)?;
                self.check_source(source)?;
                self.check_result(result)?;
            }
            finished.push((self.keep(source), dropped));
        }
        let record = self.record;
        let shared = Shared {
            record,
            result: self.keep(result),
            conditions: required(record, "Predicates", Record::list)?
                .iter()
                .filter_map(|value| value.as_def())
                .collect(),
            added_complexity: (required(record, "AddedComplexity", Record::int)? as i32).into(),
            implicit_defs: sides.implicit_defs,
            result_order: sides.result_order,
        };
        let scopes = [early_scopes, self.next_scope - FIRST_LOCAL_SCOPE - early_scopes];
        Ok(Finished { shared, sources: finished, scopes })
    }

    fn expand_result(&mut self, written: Id) -> Fallible<Id> {
        if let [only] = self.expand_all(&[written])?[..] {
            return Ok(only);
        }
        let is_choice = |&id: &Id| match self.role(id) {
            Role::Fragment(index) => {
                self.library.get(index).is_ok_and(|fragment| fragment.alternatives.len() != 1)
            }
            _ => false,
        };
        let id = self.tree.walk(written).find(is_choice).unwrap_or(written);
        let message =
            format!("`{}` has alternatives, and a result must be one tree", self.head_name(id));
        Err(self
            .error_at(id, codes::SEVERAL_RESULTS, message, "")
            .help("write a bare name here, as in `$x`")
            .into())
    }

    /// Infers both sides, each with what the other has found. Gives the result's new root.
    fn infer_together(&mut self, sources: &mut [Id], result: Id) -> Fallible<Id> {
        let mut result = [result];
        let bound = self.named_nodes(sources);
        let source_links = self.links(sources, Some(&bound))?;
        let result_links = self.links(&result, Some(&bound))?;
        self.log_roots(sources, result[0]);
        for _ in 0..limits::PASSES {
            self.infer(sources, &source_links)?;
            self.infer(&mut result, &result_links)?;

            self.changed = false;
            for &source in &*sources {
                for (a, b) in self.tree[source].cells().zip(self.tree[result[0]].cells()) {
                    self.unify(a, b, || Why::Replaces)?;
                }
            }
            if !self.changed {
                self.check_inferred(sources, Side::Source)?;
                if !self.pick_a_type(result[0])? {
                    self.check_inferred(&result, Side::Result)?;
                    return Ok(result[0]);
                }
            }
        }
        Err(self.unsettled())
    }

    /// A value that goes from one instruction to the next needs a register, and any type of that
    /// register will do. Settles the first such, and says whether there was one.
    fn pick_a_type(&mut self, id: Id) -> Fallible<bool> {
        for index in 0..self.tree.children(id).len() {
            if self.pick_a_type(self.tree.children(id)[index])? {
                return Ok(true);
            }
        }
        let open = self.tree[id].cells().find(|&cell| self.tree.cells[cell].is_open());
        match (open, self.role(id)) {
            (Some(cell), Role::Instruction(_)) => {
                self.limit(cell, Rule::Pick, Types::UNKNOWN, || Why::Picked).map(|()| true)
            }
            _ => Ok(false),
        }
    }

    /// A fragment with a transform applies it wherever a result names the fragment.
    fn promote_transforms(&mut self, result: Id) -> Fallible<Id> {
        if self.tree.walk(result).all(|id| self.tree[id].transform().is_none()) {
            return Ok(result);
        }
        let mut root = [self.promote_all(result)];
        self.infer_alone(&mut root)?;
        Ok(root[0])
    }

    fn promote_all(&mut self, id: Id) -> Id {
        for index in 0..self.tree.children(id).len() {
            let child = self.promote_all(self.tree.children(id)[index]);
            self.tree.set_child(id, index, child);
        }
        self.promote(id)
    }

    /// Turns the transform that is marked on `id`, if any, into a node above it.
    pub fn promote(&mut self, id: Id) -> Id {
        let Some(transform) = self.tree[id].transform() else { return id };
        self.tree[id].marks_mut().transform = None;
        let inner = &self.tree[id];
        let mut node = TreeNode::new(Head::Operator(transform.id()), None, inner.span);
        node.via = inner.via.as_ref().map(Arc::clone);
        self.tree.push(node, &[id], std::iter::repeat_n(Types::UNKNOWN, inner.results()))
    }

    fn reason_to_drop(&self, source: Id, result: Id) -> Option<DropReason> {
        let is_untyped = |id| {
            self.tree.types(id).iter().any(|types| types.is_unknown() || types.is_impossible())
        };
        if self.tree.walk(source).chain(self.tree.walk(result)).any(is_untyped) {
            Some(DropReason::NoType)
        } else if self.tree.walk(source).any(|id| self.target.has_constant_on_left(&self.tree, id))
        {
            Some(DropReason::ConstantOnLeft)
        } else {
            None
        }
    }
}

impl Finished<'_> {
    /// Gives its scopes their numbers in the backend: `first[0]` on for the early ones, and
    /// `first[1]` on for the rest.
    pub fn renumber(&mut self, first: [Scope; 2]) {
        if self.scopes == [0, 0] {
            return;
        }
        let early = self.scopes[0];
        let renumber = |scope: &mut Scope| match scope.checked_sub(FIRST_LOCAL_SCOPE) {
            Some(local) if local < early => *scope = first[0] + local,
            Some(local) => *scope = first[1] + local - early,
            None => {}
        };
        let trees = self.sources.iter_mut().map(|(tree, _)| tree).chain([&mut self.shared.result]);
        for node in trees.flat_map(|tree| &mut tree.nodes).filter(|node| node.marks.is_some()) {
            let marks = node.marks_mut();
            marks.predicates.iter_mut().for_each(|(_, scope)| renumber(scope));
            marks.parameters.iter_mut().for_each(|(scope, _)| renumber(scope));
        }
    }
}
