//! What nodes and instructions compute. `isel verify` and the exercises' judge both ask here.
//!
//! An [`Evaluator`] turns a pattern's side, or a whole DAG, into formulas: its [`Value`]s, and a
//! log of its [`Effect`]s. LLVM's generic nodes are built in. An instruction, or a target's own
//! node, is looked up in [`Meanings`], which come from `.meanings` files.
//!
//! Two such [`Behaviour`]s make a [`Claim`]: that the second may stand for the first. A [`Tester`]
//! runs the claim on chosen inputs, and the same formula can be put to a solver.

mod behaviour;
mod claim;
mod dag;
mod evaluator;
mod machine;
mod nodes;
pub mod samples;
mod stated;
mod tester;
mod value;

pub use behaviour::{Action, Behaviour, Effect, Origin};
pub use claim::{Aspect, Claim};
pub use dag::Order;
pub use evaluator::{Cases, Evaluator, Fallback, Variable};
pub use machine::{Booleans, Machine};
pub use nodes::Access;
pub use stated::{BAD_MEANING, Fit, Meaning, Meanings, Parameter, Range, SHIPPED};
pub use tester::{Tally, Tester, Trial};
pub use value::{Form, Lane, Value, modelled};

/// A value, or why it cannot be worked out, in words for the user.
pub type Evaluated<T> = Result<T, String>;
