//! The TableGen language: text in, records out. It reads what `llvm-tblgen` reads, gives the same
//! records, and remembers where each part of them was written.
//!
//! ```
//! use isel_source::{MemorySources, SourceMap};
//! use isel_tablegen::Loader;
//!
//! let text = "class Reg<int n> { int Number = n; }  foreach i = 0...3 in def R#i : Reg<i>;";
//! let files = MemorySources::new().with("regs.td", text);
//! let loaded = Loader::new(&files).load("regs.td", &mut SourceMap::new());
//! let records = loaded.records.unwrap();
//! assert_eq!(records.derived("Reg").len(), 4);
//! assert_eq!(records.def("R2").unwrap().int("Number"), Some(2));
//! ```
//!
//! No input makes it panic or run for long: see [`limits`].

pub mod codes;
mod eval;
mod fault;
mod lex;
pub mod limits;
mod loader;
mod parse;
mod print;
mod read;
mod store;
mod threads;

pub use loader::{Loaded, Loader};
pub use read::{
    Bits, Dag, DagArg, Field, Instantiation, List, Record, Records, Text, Unresolved, Value,
    compare_names,
};
pub use store::RecordId;
#[cfg(not(target_family = "wasm"))]
pub use {lex::EMBEDDED_FOLDER, parse::Bookmark};
