//! Evaluates the C++ that instruction-selection patterns refer to: true, false or unknown.
//!
//! The modules are a straight list, and each uses only those above it.
//!
//! | module | has |
//! |---|---|
//! | `limits`, `codes`, `options`, `integer` | constants, the user's flags, and C++'s integers |
//! | `syntax` | text to syntax trees |
//! | `code` | a backend's files, and the names that they declare |
//! | `numbering` | the numbers of instructions, registers and value types |
//! | `value` | what an expression evaluates to, and the operators |
//! | `subtarget` | the triple, the features, and the backend's classes |
//! | `eval` | the evaluator, which reaches LLVM's API only through its trait `Api` |
//! | `api` | the model of that API, which implements the trait |
//! | `snippets` | the C++ in a record |
//! | `formula` | that C++ as a formula in an integer constant |
//! | `selecting` | runs the backend's `Select()`, and its passes over a DAG |
//! | `interpreter`, `mir_interpreter`, `fuzzing` | [`Hooks`], [`MirHooks`], and a fuzzer's way in |
//! | `legality` | all that the backend's `TargetLowering` calls legal |
//! | `alternatives` | the defaults that were used, and what else might have been true |

mod alternatives;
mod api;
mod code;
mod codes;
mod eval;
mod formula;
mod fuzzing;
mod integer;
mod interpreter;
mod legality;
pub mod limits;
mod mir_interpreter;
mod numbering;
mod options;
mod selecting;
mod snippets;
mod subtarget;
mod syntax;
mod value;

#[cfg(not(target_family = "wasm"))]
pub use code::reach::{Definition, Reach, tokens};
pub use code::{Code, Mention};
pub use fuzzing::run_everything;
pub use interpreter::{Action, Interpreter};
pub use isel_hooks::{Answer, Evidence, Hooks, KnownBits, Layered, MirHooks, Site, Unknown};
pub use legality::{Legality, TableEntry};
pub use options::{Assumption, FunctionFacts, Options};
