//! What a compiler knew and what it did, which `isel dump` keeps in the comments of a dump.
//!
//! One group of comments stands before the DAGs of each function, and one after each DAG:
//!
//! ```text
//! ; compiler: function 'f'
//! ; triple: aarch64-unknown-unknown
//! ; selection: +1 ADDXrr +2 LDRXui
//! ; pass: aarch64-ldst-opt +1 LDPXi -2 LDRXui
//!
//! Optimized legalized selection DAG: %bb.0 'f:entry'
//! …
//! ; compiler: block
//! ; table: t2 t4 t5
//! ; | SelectionDAG has 12 nodes:
//! ```
//!
//! Any line may be missing, and a key that is not known is passed over.

mod layout;
pub mod module;
mod read;
mod write;

use std::collections::BTreeMap;
use std::ffi::OsString;

use isel_cxx::FunctionFacts;
use isel_dag::{Dag, NodeId, Surroundings};
use isel_source::{Diagnostic, SourceMap};

pub(crate) use read::Recording;
pub use read::attributes;

/// How many more there are of each opcode. One that is as it was is left out.
pub type Changes = BTreeMap<String, i32>;

/// What is known of one function.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CompiledFunction {
    /// As in IR, without the `@`.
    pub name: String,
    /// What the compiler knew of it. `None` if that could not be seen.
    pub facts: Option<FunctionFacts>,
    /// Its stack slots, and the globals and the virtual registers that its DAGs name.
    pub surroundings: Surroundings,
    /// `None` if that could not be seen.
    pub selector: Option<Selector>,
    /// The blocks that FastISel took whole, such as `%bb.1`.
    pub fast_blocks: Vec<String>,
    /// The instructions that it had after selection. `None` if the passes could not be watched.
    pub selection: Option<Changes>,
    /// Each later pass that changed how many there are of some opcode, in order.
    pub passes: Vec<(String, Changes)>,
    /// How often each mnemonic is in its assembly. `None` if that could not be seen.
    pub assembly: Option<Changes>,
    /// The instruction of MIR that GlobalISel could not select.
    pub cannot_select: Option<String>,
    /// Any other error with which GlobalISel stopped in it.
    pub error: Option<String>,
}

/// Which of LLVM's selectors had a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector {
    /// It alone.
    SelectionDAG,
    /// It, and SelectionDAG for what it gave up on.
    FastISel,
    /// It alone.
    GlobalISel,
}

/// What became of one DAG.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CompiledBlock {
    /// Whether the DAG was printed after the backend's `PreprocessISelDAG`.
    pub is_preprocessed: bool,
    /// Whether its float constants have all their digits.
    pub has_exact_floats: bool,
    /// The [`labels`] of the nodes that reached the pattern table.
    pub table: Vec<String>,
    /// The label of the node at which the compiler stopped.
    pub cannot_select: Option<String>,
    /// The DAG after selection, from its count of nodes on.
    pub selected: Option<String>,
}

/// What a comment may call a node. A leaf has no label of its own, and is `t5.1` if it is operand 1 of `t5`.
pub fn labels(dag: &Dag, node: NodeId) -> Vec<String> {
    if !dag[node].is_inline() {
        return dag[node].label.iter().map(ToString::to_string).collect();
    }
    let uses = dag.uses(node).iter();
    uses.filter_map(|it| Some(format!("{}.{}", dag[it.user].label?, it.operand))).collect()
}

/// A compiler to run and watch.
pub struct Request<'r> {
    /// The program and its arguments. It is not empty.
    pub command: &'r [OsString],
    /// Only this function, or the function of this block.
    pub function: Option<&'r str>,
    /// Is told how far it has come.
    pub progress: &'r dyn Fn(&str),
}

/// What came of a [`Request`].
#[derive(Default)]
pub struct Recorded {
    /// The dump. It is empty if nothing was seen.
    pub text: String,
    /// What the compiler itself printed.
    pub messages: String,
    /// Why the dump is not whole.
    pub problems: Vec<Diagnostic>,
    /// What their spans point into.
    pub map: SourceMap,
}

/// Runs a compiler. Only the binary has one, since the library starts no compiler.
pub type Recorder = fn(&Request<'_>) -> Recorded;
