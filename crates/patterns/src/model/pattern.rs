//! One pattern of the table.
//!
//! LLVM's `PatternToMatch`.

use std::sync::Arc;

use isel_tablegen::Record;

use super::{Backend, Node};
use crate::pipeline::Entry;
use crate::types::DEFAULT_MODE;
use crate::{HwMode, Rank};

/// One source tree, and the result tree that replaces it.
#[derive(Clone, Copy)]
pub struct Pattern<'a> {
    pub(super) backend: &'a Backend<'a>,
    pub(super) entry: &'a Entry<'a>,
}

impl<'a> Pattern<'a> {
    /// The backend that it belongs to.
    pub fn backend(self) -> &'a Backend<'a> {
        self.backend
    }

    /// The `Pattern` or `Instruction` record that it came from.
    pub fn record(self) -> Record<'a> {
        self.entry.shared.record
    }

    /// The tree to match.
    pub fn source(self) -> Node<'a> {
        Node::root(self.backend, &self.entry.source, self.entry.mode)
    }

    /// The tree to put in its place.
    pub fn result(self) -> Node<'a> {
        Node::root(self.backend, &self.entry.shared.result, self.entry.mode)
    }

    /// Its index in [`Backend::patterns`]. `None` if it is not in the table.
    pub fn position(self) -> Option<usize> {
        self.entry.position
    }

    /// Its complexity, cost, size and order.
    pub fn rank(self) -> Rank {
        self.entry.rank
    }

    /// The record's `AddedComplexity`.
    pub fn added_complexity(self) -> i64 {
        self.entry.shared.added_complexity
    }

    /// The record's `Predicates`, by name, each once. Its mode has conditions too.
    pub fn conditions(self) -> Vec<Record<'a>> {
        let mut all = self.entry.shared.conditions.clone();
        all.sort_by(|a, b| isel_tablegen::compare_names(a.name(), b.name()));
        all.dedup();
        all
    }

    /// The mode that this copy is for, whose conditions must hold. `None` is the default mode,
    /// or every mode.
    pub fn mode(self) -> Option<&'a HwMode<'a>> {
        self.backend.modes().get(usize::from(self.entry.mode).checked_sub(1)?)
    }

    /// For the default mode's copy, the modes that have a copy of their own. None may hold.
    pub fn excluded_modes(self) -> Vec<&'a HwMode<'a>> {
        let Entry { mode, modes, .. } = *self.entry;
        let all = self.backend.modes().iter().zip(1..);
        all.filter(|(_, bit)| mode == DEFAULT_MODE && modes >> bit & 1 != 0)
            .map(|(mode, _)| mode)
            .collect()
    }

    /// The physical registers that an instruction's pattern `set`s.
    pub fn implicit_defs(self) -> &'a [Record<'a>] {
        &self.entry.shared.implicit_defs
    }

    /// Which result of the result tree replaces each result of the source. `set` may name the
    /// `outs` in another order; results past the end of this list keep their number.
    pub fn result_order(self) -> &'a [usize] {
        &self.entry.shared.result_order
    }

    /// The one of [`Backend::original_patterns`] that it was made from, which may be itself.
    pub fn original(self) -> Pattern<'a> {
        Pattern { entry: &self.backend.patterns.originals[self.entry.original], ..self }
    }

    /// Which alternative of its record it is, from 0, when fragments give several.
    pub fn alternative(self) -> usize {
        self.entry.alternative
    }

    /// Whether it is a commuted or reassociated form of its original.
    pub fn is_variant(self) -> bool {
        self.entry.is_variant
    }
}

impl PartialEq for Pattern<'_> {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self.entry, other.entry);
        Arc::ptr_eq(&a.source, &b.source) && (a.mode, a.modes) == (b.mode, b.modes)
    }
}

impl Eq for Pattern<'_> {}

impl std::fmt::Debug for Pattern<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} -> {}", self.source().brief(), self.result().brief())
    }
}
