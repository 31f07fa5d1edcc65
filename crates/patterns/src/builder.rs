//! The state of work on one record. Each stage adds its methods to [`PatternBuilder`].
//!
//! LLVM's counterpart is `TreePattern`, which holds the trees of one record while they are typed.

use std::sync::Arc;

use isel_source::Diagnostic;
use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use crate::explain::Log;
use crate::pipeline::Budget;
use crate::report::{Fallible, Stop};
use crate::stages::fragments::FragmentLibrary;
use crate::target::{Role, Target};
use crate::tree::{Head, Id, Scope, Tree, Via};
use crate::types::Memo;
use crate::{codes, limits};

/// Scopes are numbered through the whole backend, but records are worked on side by side. So each
/// counts from here, and is renumbered afterwards.
pub(crate) const FIRST_LOCAL_SCOPE: Scope = 1 << 31;

/// Makes the trees of one `Pat`, instruction, fragment or default operand.
pub(crate) struct PatternBuilder<'t, 'r> {
    pub target: &'t Target<'r>,
    pub library: &'t FragmentLibrary<'r>,
    pub memo: &'t mut Memo,
    pub record: Record<'r>,
    /// Every node that has been made for the record, wanted or not.
    pub tree: Tree<'r>,
    /// Whether some set has shrunk in this pass of inference.
    pub changed: bool,
    /// Each step of inference, when somebody wants to know why.
    pub log: Option<Log<'r>>,
    /// Whether a value may be left with no type, where otherwise that is a contradiction. A
    /// fragment on `fadd` is no error in a target without floats, until it is used. LLVM has
    /// `TypeInfer::SuppressValidation` for that.
    pub allows_empty_sets: bool,
    /// Whether a leaf such as `GPR:$a` or `i32:$a` tells inference nothing: the `NotRegisters` of
    /// `ApplyTypeConstraints`. The matcher accepts any value there, so it may not assume its type.
    pub ignores_leaf_types: bool,
    pub next_scope: Scope,
    /// How many `$names` have been parsed.
    pub names: usize,
    /// The nodes of the finished trees, in which none is shared.
    pub kept: usize,
    /// For the tree being parsed, which output of which `ComplexPattern` each name stands for.
    pub complex_outputs: FxHashMap<&'r str, (Head, usize, Id)>,
}

/// What every [`PatternBuilder`] reads.
#[derive(Clone, Copy)]
pub(crate) struct BackendContext<'t, 'r> {
    pub target: &'t Target<'r>,
    pub library: &'t FragmentLibrary<'r>,
}

impl<'t, 'r> BackendContext<'t, 'r> {
    pub fn builder<'m>(self, record: Record<'r>, memo: &'m mut Memo) -> PatternBuilder<'m, 'r>
    where
        't: 'm,
    {
        PatternBuilder {
            target: self.target,
            library: self.library,
            memo,
            record,
            tree: Tree::with_capacity(64),
            changed: false,
            log: None,
            allows_empty_sets: false,
            ignores_leaf_types: false,
            next_scope: FIRST_LOCAL_SCOPE,
            names: 0,
            kept: 0,
            complex_outputs: FxHashMap::default(),
        }
    }

    // ANCHOR: attempt
    /// Does `work` with a new builder. After a contradiction, does it again with a log, to say why.
    pub fn attempt<T>(
        self,
        record: Record<'r>,
        memo: &mut Memo,
        budget: &Budget,
        work: impl Fn(&mut PatternBuilder<'_, 'r>) -> Fallible<T>,
    ) -> Fallible<T> {
        budget.spend(0)?;
        let mut builder = self.builder(record, memo);
        let outcome = work(&mut builder);
        budget.spend(builder.tree.nodes.len().max(builder.kept))?;
        match outcome {
            Err(Stop::Contradiction) => work(&mut PatternBuilder {
                log: Some(Log::default()),
                ..self.builder(record, memo)
            }),
            outcome => outcome,
        }
    }
    // ANCHOR_END: attempt
}

impl<'r> PatternBuilder<'_, 'r> {
    /// The role of the record at the head of `id`.
    pub fn role(&self, id: Id) -> Role {
        self.target.role_of(&self.tree[id])
    }

    /// What to call the head of `id`: for an intrinsic's node, the intrinsic.
    pub fn head_name(&self, id: Id) -> String {
        match (self.tree[id].head, self.target.intrinsic_at(&self.tree, id)) {
            (_, Some(intrinsic)) => intrinsic.record.to_string(),
            (Head::Operator(record) | Head::Leaf(record), _) => {
                self.target.records.get(record).to_string()
            }
            (Head::Int(value), _) => value.to_string(),
            (Head::Unset, _) => "?".to_owned(),
        }
    }

    /// A node that is like `id`, but has these children.
    pub fn rebuild(&mut self, id: Id, children: &[Id]) -> Id {
        let new = self.tree.push_like(id, children);
        if let Some(log) = &mut self.log {
            log.copied.extend(self.tree[new].cells().zip(self.tree[id].cells()));
        }
        new
    }

    /// A copy of `id` and of all that is below it.
    pub fn copy(&mut self, id: Id) -> Id {
        let count = self.tree.children(id).len();
        let children: Vec<_> = (0..count).map(|at| self.copy(self.tree.children(id)[at])).collect();
        self.rebuild(id, &children)
    }

    /// The finished tree below `root`.
    pub fn keep(&mut self, root: Id) -> Tree<'r> {
        self.kept += self.tree[root].size as usize;
        self.tree.extract(root)
    }

    /// An error at `id`. Inside a fragment, it points at the use, and shows the way in.
    pub fn error_at(&self, id: Id, code: &'static str, message: String, label: &str) -> Diagnostic {
        let node = &self.tree[id];
        let error = Diagnostic::error(code, message).at(node.written_span(), label);
        let uses = node.fragments();
        let inner_places = uses.iter().skip(1).map(|inner| inner.span).chain([node.span]);
        uses.iter().zip(inner_places).fold(error, |error, (outer, span)| {
            error.also(span, format!("in the fragment `{}`", outer.fragment))
        })
    }

    /// Refuses to go deeper than `depth`, or to hold more than `nodes`.
    pub fn check_size(&self, depth: usize, nodes: usize) -> Fallible<()> {
        let message = if depth > limits::DEPTH {
            format!("this pattern is more than {} levels deep", limits::DEPTH)
        } else if self.names > limits::NAMES {
            format!("this pattern has more than {} names", limits::NAMES)
        } else if nodes.max(self.tree.nodes.len()) > limits::NODES {
            format!("this pattern expands to more than {} nodes", limits::NODES)
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(codes::LIMIT, message).at(self.record.span(), "").into())
    }
}

/// The fragments around a node, shared by all the nodes that have the same.
pub(crate) type Path<'r> = Option<Arc<Via<'r>>>;
