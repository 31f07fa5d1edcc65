//! A backend made ready for selection: its patterns indexed, and its C++ at hand.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use isel_dag::{Dag, Type};
use isel_hooks::Hooks;
use isel_matcher::Matcher;
use isel_patterns::{Backend, Pattern};
use isel_tablegen::Record;
use rustc_hash::FxHashMap;

use crate::conditions::Conditions;
use crate::guards::{self, Guard};
use crate::index::Index;
use crate::types::legal_types;
use crate::{Decision, Run, Walk};

/// Selects instructions with one backend's patterns, for one subtarget.
pub struct Selector<'a> {
    pub(crate) backend: &'a Backend<'a>,
    pub(crate) hooks: &'a dyn Hooks,
    pub(crate) index: Index<'a>,
    pub(crate) conditions: Conditions<'a>,
    pub(crate) legal_types: Vec<Type>,
    /// By a pattern's position. Few patterns are ever tried, so each is lowered when first needed.
    matchers: RefCell<FxHashMap<usize, Rc<Matcher<'a>>>>,
    guards: RefCell<FxHashMap<Record<'a>, Rc<[Guard]>>>,
    subregister_indices: OnceCell<Vec<Record<'a>>>,
}

/// A block after selection.
#[non_exhaustive]
pub struct Selection<'a> {
    /// The DAG of instructions. Nodes that were not selected are still in it.
    pub dag: Dag,
    /// What was chosen for each node, in the order of choosing.
    pub decisions: Vec<Decision<'a>>,
}

impl<'a> Selector<'a> {
    /// `hooks` stand in for the backend's C++. With `&()`, all of it is unknown.
    pub fn new(backend: &'a Backend<'a>, hooks: &'a dyn Hooks) -> Self {
        let (index, conditions) = (Index::new(backend), Conditions::new(hooks));
        let legal_types = legal_types(backend);
        Self {
            backend,
            hooks,
            index,
            conditions,
            legal_types,
            matchers: RefCell::default(),
            guards: RefCell::default(),
            subregister_indices: OnceCell::new(),
        }
    }

    /// Begins on a block, for a caller that wants to go step by step: see [`Walk`].
    pub fn start(&self, dag: Dag) -> Run<'_, 'a> {
        Run::new(self, dag, false)
    }

    /// The same, for a block that has been through the backend's `PreprocessISelDAG` already.
    pub fn resume(&self, dag: Dag) -> Run<'_, 'a> {
        Run::new(self, dag, true)
    }

    /// Selects a whole block.
    pub fn select(&self, dag: Dag) -> Selection<'a> {
        let mut run = self.start(dag);
        let mut decisions = Vec::new();
        while let Some(node) = run.next_node() {
            let decision = run.decide(node);
            run.apply(&decision);
            decisions.push(decision);
        }
        Selection { dag: run.into_dag(), decisions }
    }

    pub(crate) fn guards(&self, fragment: Record<'a>) -> Rc<[Guard]> {
        let mut known = self.guards.borrow_mut();
        known.entry(fragment).or_insert_with(|| guards::read(fragment).into()).clone()
    }

    /// Every `SubRegIndex`, in the order in which LLVM numbers them from 1.
    pub(crate) fn subregister_indices(&self) -> &[Record<'a>] {
        self.subregister_indices.get_or_init(|| self.backend.records().derived("SubRegIndex"))
    }

    pub(crate) fn matcher(&self, pattern: Pattern<'a>) -> Rc<Matcher<'a>> {
        let lower = || Rc::new(Matcher::new(pattern));
        match pattern.position() {
            None => lower(),
            Some(at) => self.matchers.borrow_mut().entry(at).or_insert_with(lower).clone(),
        }
    }
}
