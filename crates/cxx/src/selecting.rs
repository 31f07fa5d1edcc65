//! Runs the backend's own selector: `Select()`, `PreprocessISelDAG()` and `PostprocessISelDAG()`.
//!
//! Each is run on every path that its unknown conditions allow. If the paths leave the DAG alike,
//! that is the answer. If not, or if one cannot be finished, the DAG is put back as it was.

use std::cell::RefCell;

use isel_dag::{Dag, NodeId};
use isel_hooks::{Phase, Route, Table, Unknown};
use isel_source::Span;

use crate::code::Declaration;
use crate::eval::program::Program;
use crate::eval::{Evaluator, Graph, Handover, Trail};
use crate::limits;
use crate::subtarget::SubtargetContext;
use crate::syntax::ast::Name;
use crate::value::{ExprValue, Outcome, Singleton, Val, Why};

pub(crate) fn unknown(name: &str, place: Span, why: &Why) -> Unknown {
    Unknown::new(name, &why.text, if why.span.is_none() { place } else { why.span })
}

/// The members of the selector that were changed for the last node. A run may be rolled back and made
/// again, so each starts with members as they are made. Those that an earlier node changed are unknown.
#[derive(Default)]
pub(crate) struct Changed(RefCell<(Option<NodeId>, Vec<Name>)>);

impl Changed {
    pub fn clear(&self) {
        self.0.take();
    }
}

/// The selector of one subtarget.
pub(crate) struct OwnSelector<'s, 'a> {
    pub program: &'s Program<'a>,
    pub context: &'s SubtargetContext,
    pub changed: &'s Changed,
}

impl<'a> OwnSelector<'_, 'a> {
    fn method(&self, name: &str) -> Option<&'a Declaration> {
        let class = self.context.class(Singleton::Selector);
        self.program.methods(&class, &name.into()).iter().copied().find(|it| it.file != 0)
    }

    /// Drops the members that C++ has changed, and gives their names.
    fn reset_members(&self) -> Vec<Name> {
        let Some(selector) = self.context.object(Singleton::Selector) else { return vec![] };
        selector
            .fields
            .borrow_mut()
            .extract_if(|_, cell| cell.is_changed())
            .map(|it| it.0)
            .collect()
    }

    /// Calls a method for `node`, or for the whole DAG. Says whether it left the node to the table.
    fn run(
        &self,
        evaluator: &mut Evaluator<'_, '_>,
        name: &str,
        node: Option<NodeId>,
    ) -> Outcome<bool> {
        let (last, changed) = &mut *self.changed.0.borrow_mut();
        if std::mem::replace(last, node) != node {
            self.context.stale_members.borrow_mut().extend(changed.drain(..));
        }
        evaluator.log.is_off = true;
        let operands: Vec<ExprValue> = node.into_iter().map(Into::into).collect();
        let is_left = evaluator.edit_on_every_path(|evaluator| {
            let start = evaluator.editable().moment();
            evaluator.trail = Some(Trail::default());
            if let Some(handover) = &mut evaluator.handover {
                (handover.start, handover.is_left, handover.unknown) = (start, false, None);
                handover.table.restart();
            }
            let result =
                evaluator.method(&Singleton::Selector.into(), &name.into(), &[], &operands);
            changed.extend(self.reset_members());
            if let Some(Val::Unknown(why)) = result? {
                return Err(why);
            }
            Ok(evaluator.handover.as_ref().is_some_and(|it| it.is_left).then(Vec::new))
        });
        is_left.map(|it| it.is_some())
    }

    pub fn select(
        &self,
        dag: &mut Dag,
        node: NodeId,
        table: &mut dyn Table,
    ) -> Result<Route, Unknown> {
        let Some(method) =
            self.method("Select").filter(|_| self.program.assumed("Select") != Some(false))
        else {
            return Ok(Route::Table);
        };
        let mut evaluator = Evaluator::new(self.program, self.context, Graph::Mutable(dag));
        evaluator.handover =
            Some(Handover { table, node: Some(node), start: 0, is_left: false, unknown: None });
        let mut is_left = self.run(&mut evaluator, "Select", Some(node));
        if let (Err(_), Some(handover)) = (&is_left, &mut evaluator.handover)
            && handover.is_left
        {
            handover.node = None;
            is_left = self.run(&mut evaluator, "Select", Some(node));
        }
        match is_left {
            Ok(true) => Ok(Route::Table),
            Ok(false) => Ok(Route::Taken(evaluator.trail.unwrap_or_default().lines)),
            Err(why) => {
                let own = unknown("Select", self.program.code.span(method), &why);
                let of_table =
                    evaluator.handover.and_then(|it| it.unknown).filter(|it| !it.span.is_none());
                Err(of_table.unwrap_or(own))
            }
        }
    }

    pub fn process(&self, dag: &mut Dag, phase: Phase) -> Result<isel_hooks::Trail, Unknown> {
        let name = phase.method();
        let method = self.method(name).filter(|it| !self.program.is_blind_to_dag(it));
        let Some(method) = method.filter(|_| self.program.assumed(name) != Some(false)) else {
            return Ok(vec![]);
        };
        let nodes = u32::try_from(dag.nodes().count()).unwrap_or(u32::MAX);
        let steps = limits::STEPS.saturating_add(nodes.saturating_mul(limits::STEPS_FOR_A_NODE));
        let mut evaluator = Evaluator::new(self.program, self.context, Graph::Mutable(dag));
        match self.context.with_budget(steps, || self.run(&mut evaluator, name, None)) {
            Ok(_) => Ok(evaluator.trail.unwrap_or_default().lines),
            Err(why) => Err(unknown(name, self.program.code.span(method), &why)),
        }
    }
}
