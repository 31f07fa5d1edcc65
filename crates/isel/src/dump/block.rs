//! One DAG as the compiler printed it, before selection and after, and how it is written out.

use isel::recording::CompiledBlock;
use isel_dag::{Dag, Label};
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
    /// The nodes that reached the pattern table, in order.
    pub table: Vec<Label>,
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

/// The DAG in `text`. `problems` point into `map`.
pub fn read(text: &str, map: &mut SourceMap, problems: &mut Vec<Diagnostic>) -> Option<Dag> {
    let parse = |map: &mut SourceMap| map.add("<dump>", &format!("{text}\n\n")).and_then(|it| isel_dag::parse(&it));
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
    pub fn write(self, cannot_select: bool, map: &mut SourceMap, problems: &mut Vec<Diagnostic>) -> String {
        let number = self.number.map_or(String::new(), |number| format!(" %bb.{number}"));
        let heading = format!("Optimized legalized selection DAG:{number} '{}:{}'\n", self.function, self.name);
        let Some(mut dag) = self.dag.or_else(|| read(&self.text, map, problems)) else {
            return format!("{heading}{}\n\n", self.text);
        };
        let labels = dag.shorten_labels(&FxHashMap::default());
        let short = |label: &Label| if labels.is_empty() { Some(*label) } else { labels.get(label).copied() };
        let mut table: Vec<_> = self.table.iter().filter_map(short).collect();
        let last = self.table.last().filter(|_| cannot_select && self.selected.is_none());
        // Every node comes by, and those that are only bookkeeping say nothing.
        let nodes: FxHashMap<_, _> = dag.nodes().filter_map(|id| Some((dag[id].label?, &dag[id]))).collect();
        let is_kept = |node: &isel_dag::Node| node.opcode.generic().is_some_and(|it| it.has(isel_dag::Property::KeptAsIs));
        table.retain(|label| nodes.get(label).is_some_and(|node| !is_kept(node)));
        table.dedup();

        let selected = self.selected.and_then(|text| read(&text, map, problems)).map(|mut dag| {
            dag.shorten_labels(&labels);
            dag.to_string()
        });
        let record = CompiledBlock {
            is_preprocessed: self.is_preprocessed,
            has_exact_floats: self.has_exact_floats,
            table: table.iter().map(Label::to_string).collect(),
            cannot_select: last.and_then(short).map(|it| it.to_string()),
            selected,
        };
        format!("{heading}{dag}{record}\n")
    }
}
