//! Evaluates the C++ that instruction-selection patterns refer to: true, false or unknown.
#![allow(dead_code)]

mod answer;
mod hooks;
mod known;

pub use answer::{Answer, Evidence, Unknown};
pub use hooks::{Hooks, Layered, Site};
pub use known::KnownBits;
