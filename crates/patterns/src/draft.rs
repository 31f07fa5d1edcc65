//! The workbench for one record. Each stage adds its methods to [`Draft`].

use std::sync::Arc;

use isel_source::Diagnostic;
use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use crate::explain::Log;
use crate::pipeline::Budget;
use crate::report::{Fallible, Stop};
use crate::stages::fragments::Library;
use crate::target::{Role, Target};
use crate::tree::{Head, Id, Scope, Tree, Via};
use crate::types::Memo;
use crate::{codes, limits};

/// Scopes are numbered through the whole backend, but records are worked on side by side. So each
/// counts from here, and is renumbered afterwards.
pub(crate) const FIRST_LOCAL_SCOPE: Scope = 1 << 31;

pub(crate) struct Draft<'t, 'r> {
    pub target: &'t Target<'r>,
    pub library: &'t Library<'r>,
    pub memo: &'t mut Memo,
    pub record: Record<'r>,
    /// Every node that has been made for the record, wanted or not.
    pub tree: Tree<'r>,
    /// Whether some set has shrunk in this pass of inference.
    pub changed: bool,
    /// Each step of inference, when somebody wants to know why.
    pub log: Option<Log<'r>>,
    /// Whether a value may be left with no type, as in a fragment that this target cannot use.
    pub lenient: bool,
    /// Whether leaves keep their types to themselves, as they do when the matcher runs.
    pub blind: bool,
    pub next_scope: Scope,
    /// How many `$names` have been parsed.
    pub names: usize,
    /// The nodes of the finished trees, in which none is shared.
    pub kept: usize,
    /// For the tree being parsed, which output of which `ComplexPattern` each name stands for.
    pub complex_outputs: FxHashMap<&'r str, (Head, usize, Id)>,
}

/// What every [`Draft`] reads.
#[derive(Clone, Copy)]
pub(crate) struct Bench<'t, 'r> {
    pub target: &'t Target<'r>,
    pub library: &'t Library<'r>,
}

impl<'t, 'r> Bench<'t, 'r> {
    pub fn draft<'m>(self, record: Record<'r>, memo: &'m mut Memo) -> Draft<'m, 'r>
    where
        't: 'm,
    {
        Draft {
            target: self.target,
            library: self.library,
            memo,
            record,
            tree: Tree::with_capacity(64),
            changed: false,
            log: None,
            lenient: false,
            blind: false,
            next_scope: FIRST_LOCAL_SCOPE,
            names: 0,
            kept: 0,
            complex_outputs: FxHashMap::default(),
        }
    }

    // ANCHOR: attempt
    /// Does `work` on a new draft. If types clash, does it again with a log, to say why.
    pub fn attempt<T>(
        self,
        record: Record<'r>,
        memo: &mut Memo,
        budget: &Budget,
        work: impl Fn(&mut Draft<'_, 'r>) -> Fallible<T>,
    ) -> Fallible<T> {
        budget.spend(0)?;
        let mut draft = self.draft(record, memo);
        let outcome = work(&mut draft);
        budget.spend(draft.tree.slots.len().max(draft.kept))?;
        match outcome {
            Err(Stop::Clash) => {
                work(&mut Draft { log: Some(Log::default()), ..self.draft(record, memo) })
            }
            outcome => outcome,
        }
    }
    // ANCHOR_END: attempt
}

impl<'r> Draft<'_, 'r> {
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
        let slot = &self.tree[id];
        let error = Diagnostic::error(code, message).at(slot.written_span(), label);
        let uses = slot.fragments();
        let inner_places = uses.iter().skip(1).map(|inner| inner.span).chain([slot.span]);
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
        } else if nodes.max(self.tree.slots.len()) > limits::NODES {
            format!("this pattern expands to more than {} nodes", limits::NODES)
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(codes::LIMIT, message).at(self.record.span(), "").into())
    }
}

/// The fragments around a node, shared by all the nodes that have the same.
pub(crate) type Path<'r> = Option<Arc<Via<'r>>>;
