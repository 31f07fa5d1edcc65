//! The questions that are about a dump: reading it, and setting up a backend to select it.

use std::path::{Path, PathBuf};

use isel_cxx::Options;
use isel_dag::{Dag, Label, NodeId, Payload};
use isel_gisel::Rules;
use isel_source::{Diagnostic, SourceMap};

use super::{
    Detail, Explanation, LoadedBackend, Report, Selection, TdFile, WhyQuestion, WorkspaceRef,
    backend,
};
use crate::pasted::add_dump;
use crate::recording::Recording;
use crate::selection::{self, ParsedDump, SelectionContext, Subject, assumptions, other_target};
use crate::{gisel, why};

/// A backend, a dump and a subtarget.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SelectInput {
    /// The backend. Its C++ is looked for beside its TableGen files. The path may be a backend's
    /// folder, or a checkout of LLVM, in which the triple picks the backend.
    pub file: TdFile,
    /// A dump of DAGs, a debug log, a `Cannot select` error or MIR.
    pub dump: PathBuf,
    /// Only this function, or one block of it: `sum`, or `sum:for.body`.
    pub function: Option<String>,
    /// The machine that the dump is for, in place of whatever the dump says.
    pub subtarget: Options,
}

/// The blocks of a dump, or the functions of MIR, as graphs. This needs no backend.
pub fn read_graphs(path: &Path, text: &str) -> Report<Option<Vec<Dag>>> {
    let mut map = SourceMap::new();
    let graphs = add_dump(&mut map, path, text).and_then(|file| {
        Ok(match isel_mir::is_mir(file.text()) {
            true => isel_mir::parse(&file)?.iter().map(isel_mir::Function::graph).collect(),
            false => isel_dag::parse(&file)?.dags,
        })
    });
    match graphs {
        Ok(graphs) => Report::new(Some(graphs), Vec::new(), map),
        Err(error) => Report::new(None, vec![error], map),
    }
}

/// The node that a dump calls `name`: `t4`, or for a leaf with no label, `Constant:i32<3>`.
pub fn find_node(dag: &Dag, name: &str) -> Option<NodeId> {
    let is_called = |&id: &NodeId| match &dag[id].payload {
        Payload::Instruction(instruction) => instruction.name == name,
        _ => dag[id].is_inline() && dag.operand_text(id.into()).to_string() == name,
    };
    Label::parse(name).map_or_else(|| dag.nodes().find(is_called), |label| dag.find(label))
}

/// Works out an answer, and gives the errors that came of that.
type Ask<'q> =
    &'q mut dyn FnMut(&LoadedBackend, Subject<'_>, &SelectionContext<'_>) -> Vec<Diagnostic>;

impl WorkspaceRef<'_> {
    pub fn select(self, input: &SelectInput, detail: Detail) -> Report<Option<Selection>> {
        match self.read_dump(input) {
            Ok(text) => self.select_text(input, &text, detail, &mut || {}),
            Err(error) => Report::new(None, vec![error], SourceMap::new()),
        }
    }

    /// Selects a dump that is read already, as standard input must be if it is to be selected
    /// twice. `loaded` is called between loading and selecting.
    pub fn select_text(
        self,
        input: &SelectInput,
        text: &str,
        detail: Detail,
        loaded: &mut dyn FnMut(),
    ) -> Report<Option<Selection>> {
        let mut answer = None;
        let report = self.with_context(input, text, &mut |backend, subject, context| {
            loaded();
            let (blocks, mut found) = selection::select_blocks(context, detail);
            if blocks.is_empty() {
                return vec![why::no_dag(context)];
            }
            let is_same = |other: &SelectionContext<'_>| {
                selection::gives_the_same(other, &blocks, detail.steps, None)
            };
            found.extend(assumptions::that_matter(subject, context, &blocks, &is_same));
            let is_mir = context.rules.is_some();
            answer = Some(Selection { backend: backend.clone(), is_mir, blocks });
            found
        });
        report.with(answer)
    }

    pub fn why(self, input: &SelectInput, question: &WhyQuestion) -> Report<Option<Explanation>> {
        match self.read_dump(input) {
            Ok(text) => self.why_text(input, &text, question),
            Err(error) => Report::new(None, vec![error], SourceMap::new()),
        }
    }

    /// The same, for a dump that is read already.
    pub fn why_text(
        self,
        input: &SelectInput,
        text: &str,
        question: &WhyQuestion,
    ) -> Report<Option<Explanation>> {
        let mut answer = None;
        let report = self.with_context(input, text, &mut |_, subject, context| match why::explain(
            subject, context, question,
        ) {
            Ok((explanation, notes)) => (answer = Some(explanation), notes).1,
            Err(error) => vec![error],
        });
        report.with(answer)
    }

    /// The text of the dump. It is read first, since a backend may take seconds to load.
    pub fn read_dump(self, input: &SelectInput) -> Result<String, Diagnostic> {
        self.sources.read(&input.dump).map_err(|error| {
            let message = format!("cannot read {}: {error}", input.dump.display());
            Diagnostic::error("missing-file", message)
        })
    }

    /// Loads the backend, its C++ and the dump, and calls `ask` unless one of them has an error.
    fn with_context(self, input: &SelectInput, dump: &str, ask: Ask<'_>) -> Report<()> {
        let name = if input.dump.as_os_str() == "-" { "<stdin>".as_ref() } else { &*input.dump };
        let file = match self.main_file(input, name, dump) {
            Ok(file) => file,
            Err(error) => return Report::new((), vec![error], SourceMap::new()),
        };
        let Report { value, mut diagnostics, mut map, .. } = self.patterns_and_code(&file);
        let Some((loaded, code)) = value else { return Report::new((), diagnostics, map) };
        let backend = loaded.get();
        let text = add_dump(&mut map, name, dump);
        let is_mir = text.as_ref().is_ok_and(|text| isel_mir::is_mir(text.text()));
        let rules = is_mir.then(|| Rules::import(backend));
        if is_mir {
            diagnostics.extend(gisel::file_left_out(&file.path, self.sources, &map));
        }
        let (rules, wanted) = (rules.as_ref(), input.function.as_deref());
        let parsed =
            text.and_then(|it| ParsedDump::read(&it, backend, rules, wanted, &mut diagnostics));
        let mut report = Report::new((), diagnostics, map.clone());
        let asked = parsed.map_err(|error| vec![error]).and_then(|dump| {
            self.begin("selecting");
            let subject = Subject { backend, code: &code, map: &map, dump: &dump };
            subject.ask(&input.subtarget, |context| {
                report.diagnostics.extend(other_target::in_dags(context));
                report.diagnostics.extend(assumptions::what_if(context));
                report.add_trailing(ask(&loaded, subject, context));
            })
        });
        report.diagnostics.extend(asked.err().into_iter().flatten());
        report
    }

    /// The backend's main file, which may depend on what the dump is for.
    fn main_file(self, input: &SelectInput, name: &Path, dump: &str) -> Result<TdFile, Diagnostic> {
        let mut file = input.file.clone();
        if file.path.extension().is_none_or(|it| it != "td") {
            // A dump that cannot be read is reported later, with its place.
            let text = add_dump(&mut SourceMap::new(), name, dump).ok();
            let recording =
                text.as_ref().and_then(|it| Recording::read(it).ok()).unwrap_or_default();
            let recorded =
                recording.functions.iter().find_map(|it| it.1.facts.as_ref()?.triple.as_deref());
            let triple = input.subtarget.triple.as_deref().or(recorded);
            let is_mir = text.is_some_and(|it| isel_mir::is_mir(it.text()));
            file.path = backend::main_file(&file.path, triple, is_mir, self.sources)?;
        }
        Ok(file)
    }
}

impl SelectInput {
    /// All of `dump`, for the backend's default subtarget.
    pub fn new(file: TdFile, dump: impl Into<PathBuf>) -> Self {
        Self { file, dump: dump.into(), function: None, subtarget: Options::default() }
    }
}
