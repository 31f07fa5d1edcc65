//! Judges an answer to an exercise by what it does, so that any correct answer passes.
//!
//! A [`Rubric`] holds all that judges: the checks, the files that are not the reader's, and what
//! each instruction computes. Nothing of that is taken from the answer. The terminal, the tests and
//! the browser all call [`Rubric::judge`].

mod answer;
mod check;
mod hardware;
mod patterns;
mod records;
mod rubric;
mod selection;
mod shape;
pub mod tokens;

pub use check::{Check, Variation};
pub use rubric::{CheckResult, Files, Rubric, Verdict, is_answer_file, workspace};
