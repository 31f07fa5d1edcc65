//! A dump, read: its blocks, and beside each what the compiler recorded of it.

use std::rc::Rc;
use std::sync::Arc;

use isel_dag::Dag;
use isel_gisel::{Input, Rules};
use isel_patterns::Backend;
use isel_source::{Diagnostic, SourceFile};

use super::{other_target, unknown};
use crate::gisel;
use crate::recording::{CompiledBlock, CompiledFunction, Recording};

pub(crate) struct ParsedDump<'a> {
    pub code: Code<'a>,
    /// One for each block of `code`.
    pub records: Vec<BlockRecord>,
    /// Every function that was asked for, even one that has no block here.
    pub functions: Vec<Rc<CompiledFunction>>,
}

pub(crate) enum Code<'a> {
    Dags(Vec<Rc<Dag>>),
    /// What GlobalISel imports, and the functions. Each is one block here.
    Mir(&'a Rules<'a>, Vec<Input>),
}

#[derive(Default)]
pub(crate) struct BlockRecord {
    pub function: Option<Rc<CompiledFunction>>,
    pub block: Option<CompiledBlock>,
    /// Whether the block is only what a `Cannot select` error quotes.
    pub is_error: bool,
}

impl<'a> ParsedDump<'a> {
    /// `rules` are given if the dump is MIR. `wanted` is a function, or one block of it.
    pub fn read(
        file: &SourceFile,
        backend: &Backend<'_>,
        rules: Option<&'a Rules<'a>>,
        wanted: Option<&str>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let recording = Recording::read(file)?;
        let all: Vec<_> = recording.functions.iter().map(|it| Rc::new(it.1.clone())).collect();
        let function_at =
            |place, name: &str| recording.function_at(place, name).map(|it| Rc::clone(&all[it]));
        let is_wanted = |names: [&str; 2]| wanted.is_none_or(|wanted| names.contains(&wanted));
        let (mut names, mut records) = (Vec::new(), Vec::new());

        let code = if let Some(rules) = rules {
            let mut functions = isel_mir::parse(file)?;
            names.extend(functions.iter().map(|it| it.name.clone()));
            functions.retain(|it| is_wanted([&it.name; 2]));
            warnings.extend(gisel::not_legalized(&functions));
            warnings.extend(other_target::in_mir(backend, &functions));
            records.extend(functions.iter().map(|it| BlockRecord {
                function:
                    it.instructions().next().and_then(|first| function_at(first.span, &it.name)),
                block: None,
                is_error: it.is_error,
            }));
            Code::Mir(
                rules,
                functions.into_iter().map(|it| Input::new(it, rules)).collect::<Result<_, _>>()?,
            )
        } else {
            let all_dags = match isel_dag::parse(file) {
                // What the compiler did is worth telling even so.
                Err(error) if error.code == isel_dag::codes::NO_DAG && !all.is_empty() => vec![],
                dump => dump.map(|dump| (warnings.extend(dump.warnings), dump.dags).1)?,
            };
            names.extend(all_dags.iter().map(|dag| dag.function().to_owned()));
            let places: Vec<_> = all_dags.iter().map(|dag| dag.span).collect();
            let mut dags = Vec::new();
            for (index, mut dag) in all_dags.into_iter().enumerate() {
                if is_wanted([dag.function(), &dag.name]) {
                    let function = function_at(dag.span, dag.function());
                    let block = recording.block_between(dag.span, places.get(index + 1).copied());
                    dag.surroundings = Arc::new(
                        function
                            .iter()
                            .next()
                            .map(|it| it.surroundings.clone())
                            .unwrap_or_default(),
                    );
                    records.push(BlockRecord {
                        function,
                        block: block.cloned(),
                        is_error: dag.is_fragment,
                    });
                    dags.push(Rc::new(dag));
                }
            }
            Code::Dags(dags)
        };

        let has_block = |it: &Rc<_>| {
            records.iter().flat_map(|it| &it.function).any(|other| Rc::ptr_eq(it, other))
        };
        let functions: Vec<_> =
            all.iter().filter(|it| is_wanted([&it.name; 2]) || has_block(it)).cloned().collect();
        if let Some(wanted) = wanted.filter(|_| records.is_empty() && functions.is_empty()) {
            names.extend(all.iter().map(|it| it.name.clone()));
            names.retain(|name| !name.is_empty());
            names.sort();
            names.dedup();
            return Err(unknown("function", wanted, "the dump", names.iter().map(String::as_str)));
        }
        Ok(Self { code, records, functions })
    }
}
