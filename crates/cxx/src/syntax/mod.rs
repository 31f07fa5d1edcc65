//! C++ text to syntax trees.
//!
//! The parser knows no declarations, so it tells a type from a value by shape alone. It never
//! refuses a whole function: a statement that it cannot read becomes an `Unsupported` one, which
//! matters only if it is reached.

pub(crate) mod ast;
mod declarations;
mod expressions;
pub(crate) mod lexer;
mod literals;
mod parser;
mod statements;
pub(crate) mod tokens;
mod types;

pub(crate) use parser::Parser;
pub(crate) use types::operator_function;
