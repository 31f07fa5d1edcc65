//! Evaluates the C++ that instruction-selection patterns refer to: true, false or unknown.

mod api;
mod code;
pub mod codes;
mod eval;
mod fuzzing;
mod integer;
mod interpreter;
pub mod limits;
mod mir_interpreter;
mod options;
mod snippets;
mod subtarget;
mod syntax;

pub use code::Code;
pub use fuzzing::run_everything;
pub use interpreter::Interpreter;
pub use isel_hooks::{Answer, Evidence, Hooks, KnownBits, Layered, MirHooks, Site, Unknown};
pub use options::{Assumption, Options};
