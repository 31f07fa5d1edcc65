//! Evaluates the C++ that instruction-selection patterns refer to: true, false or unknown.
#![allow(dead_code)]

mod answer;
mod code;
pub mod codes;
mod hooks;
mod interpreter;
mod known;
mod mir_hooks;
mod options;
mod vectors;

pub use answer::{Answer, Evidence, Unknown};
pub use code::Code;
pub use hooks::{Hooks, Layered, Site};
pub use interpreter::Interpreter;
pub use known::KnownBits;
pub use mir_hooks::MirHooks;
pub use options::{Assumption, Options};
pub use vectors::{is_all_ones_vector, is_all_zeros_vector};
