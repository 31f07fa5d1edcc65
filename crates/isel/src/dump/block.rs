//! One DAG as the compiler printed it, before selection and after, and how it is written out.

use isel::recording::{self, CompiledBlock};
use isel_dag::{Dag, NodeId, Property};
use isel_source::{Diagnostic, SourceMap};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Block {
    pub function: String,
    /// Empty if the compiler failed in it: a block is named only when it is scheduled.
    pub name: String,
    pub number: Option<u32>,
    /// From its count of nodes on.
    pub text: String,
    /// The same, read, with what LLVM leaves out put in. `None` until then.
    pub dag: Option<Dag>,
    /// The nodes that reached the pattern table, in order. `None` is one that selection made.
    pub table: Vec<Option<NodeId>>,
    pub selected: Option<String>,
    pub is_preprocessed: bool,
    pub has_exact_floats: bool,
}

/// A DAG ends at the first empty line that is not part of the text of an `inlineasm`.
pub fn split_after_nodes(text: &str) -> (&str, &str) {
    let is_end = |&at: &usize| {
        text[..at].rsplit_once("= inlineasm").is_none_or(|(_, rest)| rest.contains("MDNode:"))
    };
    let end = text.match_indices("\n\n").map(|(at, _)| at).find(is_end);
    end.map_or((text, ""), |end| (&text[..end], &text[end + 2..]))
}

/// Whether a node is only bookkeeping, which comes to the table and is left as it is.
pub fn is_kept(dag: &Dag, node: NodeId) -> bool {
    dag[node].opcode.generic().is_some_and(|it| it.has(Property::KeptAsIs))
}

/// The DAG in `text`. `problems` point into `map`.
pub fn read(text: &str, map: &mut SourceMap, problems: &mut Vec<Diagnostic>) -> Option<Dag> {
    let parse = |map: &mut SourceMap| {
        map.add("<dump>", &format!("{text}\n\n")).and_then(|it| isel_dag::parse(&it))
    };
    match parse(&mut SourceMap::new()) {
        Ok(mut dump) if dump.warnings.is_empty() => dump.dags.pop(),
        // Only a text that something is said of has to be kept.
        _ => match parse(map) {
            Ok(mut dump) => (problems.append(&mut dump.warnings), dump.dags.pop()).1,
            Err(error) => (problems.push(error), None).1,
        },
    }
}

impl Block {
    pub fn new(function: &str, text: &str) -> Self {
        Self { function: function.to_owned(), text: text.trim().to_owned(), ..Self::default() }
    }

    /// The DAG with short labels, and its comments. Text that cannot be read is given as it is.
    /// `cannot_select` if that is why the compiler stopped.
    pub fn write(
        self,
        cannot_select: bool,
        map: &mut SourceMap,
        problems: &mut Vec<Diagnostic>,
    ) -> String {
        let number = self.number.map_or(String::new(), |number| format!(" %bb.{number}"));
        let heading = format!(
            "Optimized legalized selection DAG:{number} '{}:{}'\n",
            self.function, self.name
        );
        let Some(mut dag) = self.dag.or_else(|| read(&self.text, map, problems)) else {
            return format!("{heading}{}\n\n", self.text);
        };
        let labels = dag.shorten_labels(&FxHashMap::default());
        let label = |id: NodeId| recording::labels(&dag, id).into_iter().next();
        let last = self.table.last().filter(|_| cannot_select && self.selected.is_none());
        let table = self.table.iter().flatten().filter(|&&id| !is_kept(&dag, id));
        let mut table: Vec<_> = table.filter_map(|&id| label(id)).collect();
        table.dedup();

        let selected = self.selected.and_then(|text| read(&text, map, problems)).map(|mut dag| {
            dag.shorten_labels(&labels);
            dag.to_string()
        });
        let record = CompiledBlock {
            is_preprocessed: self.is_preprocessed,
            has_exact_floats: self.has_exact_floats,
            table,
            cannot_select: last.and_then(|&id| label(id?)),
            selected,
        };
        format!("{heading}{dag}{record}\n")
    }
}
