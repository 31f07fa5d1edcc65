//! Reading dumps, in whatever state they arrive.
//!
//! Each step knows one thing. [`line`] undoes what terminals and mail clients do to a line.
//! [`blocks`] finds the DAGs among the other text, and rejoins wrapped lines, going by their
//! [`looks`]. [`statement`] reads one node, with [`details`] and [`memory`] for its payload.
//! [`build`] connects the nodes, and [`shape`] checks them and fills in what a person would leave
//! out.

mod blocks;
mod build;
mod cursor;
mod details;
mod line;
mod looks;
mod memory;
mod shape;
mod statement;

use isel_source::{Diagnostic, SourceFile, Span};

use crate::{Dag, codes};

const MAX_LINE_BYTES: usize = 8 << 20;
const MAX_NODES: usize = 1_000_000;
const MAX_OPERANDS: usize = 4_000_000;
const MAX_BLOCKS: usize = 200_000;
const MAX_NAMED_TYPES: usize = 256;

type Result<T> = std::result::Result<T, Diagnostic>;

/// What [`parse`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dump {
    /// The DAGs, in the order of the text. There is at least one.
    pub dags: Vec<Dag>,
    /// Doubts that did not stop the reading.
    pub warnings: Vec<Diagnostic>,
}

/// Reads the DAGs in `file`.
///
/// The text may be LLVM's dump of any number of blocks, a whole `-debug-only=isel` log, a
/// `Cannot select` error, or a few nodes typed by hand. It may be coloured, quoted, wrapped or
/// surrounded by prose, and may use the spellings of older LLVMs. Lines that begin with `;` are
/// comments. Where a log shows a block at several stages, the last before selection is taken.
///
/// The limits are 8 MiB a line, and in all 200,000 blocks, a million nodes and four
/// million operands.
pub fn parse(file: &SourceFile) -> Result<Dump> {
    let mut warnings = Vec::new();
    let mut totals = Totals::default();
    let blocks = blocks::split(file, &mut warnings)?;
    let dags = blocks.into_iter().map(|block| build::dag(block, &mut totals, &mut warnings));
    Ok(Dump { dags: dags.collect::<Result<_>>()?, warnings })
}

/// How much of each limit has been used.
#[derive(Default)]
struct Totals {
    nodes: usize,
    operands: usize,
    named_types: Vec<String>,
}

fn limit(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(codes::LIMIT, format!("the dump passes the limit of {what}"))
        .at(Span { end: span.start, ..span }, "")
        .help("dump one function at a time, with `-filter-print-funcs=NAME`")
}
