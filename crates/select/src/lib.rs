//! Selects instructions for a SelectionDAG by LLVM's rules: `SelectionDAGISel`.
//!
//! A [`Selector`] holds a backend's patterns and whatever stands in for its C++. It starts a
//! [`Run`] on one block, which visits users before their operands. It offers each node to the
//! backend's own `Select()`, makes an [`Attempt`] with each pattern in rank order, comes to a [`Decision`], and rewrites the DAG.
//!
//! | stage | modules |
//! |---|---|
//! | which patterns to try | `index`, `conditions` |
//! | whether one matches | `matching`, which runs the steps of `isel_matcher` through `shape`, `guards`, `fold` and `chains` |
//! | what to put in its place | `emit`, `instruction`, `replace`, `built_in` |
//! | all of that, for one node | `table` |
//! | the loop | `walk`, `run`, `strict` |

mod adopt;
mod attempt;
mod built_in;
mod chains;
mod conditions;
mod decision;
mod emit;
mod fold;
mod guards;
mod index;
mod instruction;
mod matching;
mod replace;
mod run;
mod selector;
mod shape;
mod strict;
mod table;
mod types;
mod walk;

pub use attempt::{Attempt, Effort, Failure, Obstacle, Reason};
pub use conditions::Conditions;
pub use decision::{Decision, Outcome, Processed, Rewrite, Taken};
pub use run::Run;
pub use selector::{Selection, Selector};
pub use walk::Walk;
