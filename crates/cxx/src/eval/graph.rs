//! The DAG or the MIR that a question is about, and the conversions that C++ makes unasked between
//! `SDUse`, `SDValue` and `SDNode *`.

use isel_dag::{Dag, NodeId, Value};

use isel_hooks::{MirTable, Table, Unknown};

use super::Evaluator;
use crate::value::{Outcome, Val, because};

/// The DAG that a question is about. Only a predicate may not change it.
pub(crate) enum Graph<'m> {
    None,
    Shared(&'m Dag),
    Mutable(&'m mut Dag),
    /// A function under GlobalISel, which has no DAG.
    Mir(&'m isel_mir::Body),
    /// The same for the backend's `select()`, which edits it.
    MirTable(&'m mut dyn MirTable),
}

/// How `Select()` gets at the pattern table.
///
/// Nearly always, all that it does in the end is `SelectCode(N)`. The table is then not run from
/// here, so that the selector can look at each pattern itself. If the C++ goes on to touch the DAG
/// after all, it is run again, and the table with it.
pub(crate) struct Handover<'m> {
    pub table: &'m mut dyn Table,
    /// The node that may be left to the table in this way, if nothing has been edited.
    pub node: Option<NodeId>,
    /// The [moment](Dag::moment) at which `Select()` began.
    pub start: usize,
    /// Whether the node has been left to the table.
    pub is_left: bool,
    /// What the table could not work out.
    pub unknown: Option<Unknown>,
}

impl Evaluator<'_, '_> {
    pub fn dag(&self) -> Outcome<&Dag> {
        match &self.graph {
            _ if self.handover.as_ref().is_some_and(|it| it.is_left) => {
                Err(because("it goes on after `SelectCode`"))
            }
            Graph::None | Graph::Mir(_) | Graph::MirTable(_) => {
                Err(because("there is no DAG here"))
            }
            Graph::Shared(dag) => Ok(dag),
            Graph::Mutable(dag) => Ok(dag),
        }
    }

    pub fn dag_mut(&mut self) -> Outcome<&mut Dag> {
        self.dag()?;
        match &mut self.graph {
            Graph::Mutable(dag) => Ok(dag),
            _ => Err(because("a predicate that changes the DAG is not modelled")),
        }
    }

    pub fn body(&self) -> Outcome<&isel_mir::Body> {
        match &self.graph {
            Graph::Mir(body) => Ok(body),
            Graph::MirTable(table) => Ok(table.body()),
            _ => Err(because("there is no MIR here")),
        }
    }

    pub fn mir_table(&mut self) -> Outcome<&mut dyn MirTable> {
        match &mut self.graph {
            Graph::MirTable(table) => Ok(&mut **table),
            _ => Err(because("a matcher that changes the function is not modelled")),
        }
    }

    pub fn value(&self, val: &Val) -> Outcome<Value> {
        match val {
            Val::Value(Some(value)) => Ok(*value),
            Val::Use(at) => Ok(self.dag()?.used_value(*at)),
            other => Err(other.not_a("an `SDValue`")),
        }
    }

    pub fn node_id(&self, val: &Val) -> Outcome<NodeId> {
        match val {
            Val::Node(id) | Val::Position(Some(id)) => Ok(*id),
            Val::Null | Val::Value(None) => Err(because("this follows a null pointer")),
            _ => Ok(self.value(val)?.node),
        }
    }

    /// A value that is to be an operand, so it must exist.
    pub fn result(&self, val: &Val) -> Outcome<Value> {
        let value = self.value(val)?;
        if self.dag()?.is_deleted(value.node) {
            return Err(because("this uses a node that has been deleted"));
        }
        let exists = (value.result as usize) < self.dag()?[value.node].types.len();
        if exists { Ok(value) } else { Err(because("the node has no such result")) }
    }
}
