//! The codes of this crate's diagnostics.

/// The text holds no DAG: no dump, no `Cannot select` error and no line that defines a node.
pub const NO_DAG: &str = "no-dag";
/// A line of a dump is not a node as LLVM prints one.
pub const DUMP_SYNTAX: &str = "dump-syntax";
/// The nodes do not make a DAG: an operand is undefined or names a result that does not exist, a
/// label is defined twice, a node has the wrong number of operands, or nodes form a cycle.
pub const DUMP_GRAPH: &str = "dump-graph";
/// Part of a DAG is missing, or part of the text was left out of it. It is an error when the dump
/// is plainly cut short, and otherwise a warning.
pub const DUMP_INCOMPLETE: &str = "dump-incomplete";
/// A warning: the DAG was printed before legalization finished, so it is not what the selector sees.
pub const DUMP_STAGE: &str = "dump-stage";
/// The dump is larger than [`parse`](crate::parse) accepts.
pub const LIMIT: &str = "limit";
