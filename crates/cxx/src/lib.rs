//! Evaluates the C++ that instruction-selection patterns refer to: true, false or unknown.

mod answer;
mod api;
mod code;
pub mod codes;
mod eval;
mod fuzzing;
mod hooks;
mod integer;
mod interpreter;
mod known;
pub mod limits;
mod mir_hooks;
mod mir_interpreter;
mod options;
mod snippets;
mod subtarget;
mod syntax;
mod vectors;

pub use answer::{Answer, Evidence, Unknown};
pub use code::Code;
pub use fuzzing::run_everything;
pub use hooks::{Hooks, Layered, Site};
pub use interpreter::Interpreter;
pub use known::KnownBits;
pub use mir_hooks::MirHooks;
pub use options::{Assumption, Options};
pub use vectors::{is_all_ones_vector, is_all_zeros_vector};
