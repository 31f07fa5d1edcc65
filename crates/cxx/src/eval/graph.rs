//! The DAG or the MIR that a question is about, and the conversions that C++ makes unasked between
//! `SDUse`, `SDValue` and `SDNode *`.

use isel_dag::{Dag, NodeId, Value};

use super::Evaluator;
use crate::value::{Outcome, Val, because};

/// The DAG that a question is about. Only transforms and complex patterns may add to it.
pub(crate) enum Graph<'m> {
    None,
    Shared(&'m Dag),
    Mutable(&'m mut Dag),
    /// A function under GlobalISel, which has no DAG.
    Mir(&'m isel_mir::Body),
}

impl Evaluator<'_, '_> {
    pub fn dag(&self) -> Outcome<&Dag> {
        match &self.graph {
            Graph::None | Graph::Mir(_) => Err(because("there is no DAG here")),
            Graph::Shared(dag) => Ok(dag),
            Graph::Mutable(dag) => Ok(dag),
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
        if let Val::Node(id) = val { Ok(*id) } else { Ok(self.value(val)?.node) }
    }

    /// A value that is to be an operand, so it must exist.
    pub fn result(&self, val: &Val) -> Outcome<Value> {
        let value = self.value(val)?;
        let exists = (value.result as usize) < self.dag()?[value.node].types.len();
        if exists { Ok(value) } else { Err(because("the node has no such result")) }
    }
}
