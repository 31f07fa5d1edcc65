//! The stages, in the order in which a pattern meets them. [`crate::pipeline`] runs them.

pub mod parse;

pub mod fragments;

pub mod expand;

pub mod sides;

pub mod infer;

pub mod finish;

pub mod variants;

pub mod modes;

pub mod flags;

pub mod rank;

mod checks;
mod names;
mod predicates;
