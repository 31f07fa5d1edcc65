//! What a backend's own selector does around the pattern table.
//!
//! ```text
//! PreprocessISelDAG()
//! for each node, from the root down:
//!     Select(node)             takes the node itself, or calls
//!         SelectCode(node)     the table
//! PostprocessISelDAG()
//! ```

use isel_dag::{Dag, NodeId};
use isel_source::Span;

use crate::Unknown;

/// The pattern table, as C++ sees it.
pub trait Table {
    /// `SelectCode`. It fails unless it is sure of what the node becomes.
    fn select_code(&mut self, dag: &mut Dag, node: NodeId) -> Result<(), Unknown>;

    /// All that was asked of it has been rolled back, and the C++ begins again.
    fn restart(&mut self);
}

/// The lines that C++ went through to make its edits, in order: the cases that it entered, the
/// conditions that held, its calls, and the edits themselves.
pub type Trail = Vec<Span>;

/// What the backend's `Select()` did with a node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    /// It changed nothing, and leaves the node to the table.
    Table,
    /// It has dealt with the node, perhaps with the table's help.
    Taken(Trail),
}

/// A pass of the backend's over a whole DAG.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Before any node is selected.
    Preprocess,
    /// After all are.
    Postprocess,
}

impl Phase {
    /// The method of `SelectionDAGISel` that a backend overrides.
    pub fn method(self) -> &'static str {
        match self {
            Phase::Preprocess => "PreprocessISelDAG",
            Phase::Postprocess => "PostprocessISelDAG",
        }
    }
}
