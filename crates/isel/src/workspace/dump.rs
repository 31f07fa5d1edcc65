//! The questions that are about a dump: reading it, and setting up a backend to select it.

use std::path::{Path, PathBuf};

use isel_cxx::{Interpreter, Options};
use isel_dag::{Dag, Label, NodeId, Payload};
use isel_gisel::Rules;
use isel_patterns::Backend;
use isel_source::{Diagnostic, SourceFile, SourceMap};

use super::{
    Detail, Explanation, LoadedBackend, Report, Selection, TdFile, WhyQuestion, WorkspaceRef, cxx,
};
use crate::pasted::add_dump;
use crate::selection::{self, ParsedDump, SelectionContext, other_target, unknown};
use crate::{gisel, why};

/// A backend, a dump and a subtarget.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SelectInput {
    /// The backend. Its C++ is looked for beside its TableGen files.
    pub file: TdFile,
    /// A dump of DAGs, a debug log, a `Cannot select` error or MIR.
    pub dump: PathBuf,
    /// Only this function, or one block of it: `sum`, or `sum:for.body`.
    pub function: Option<String>,
    /// The machine that the dump is for.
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
type Ask<'q> = &'q mut dyn FnMut(&LoadedBackend, &SelectionContext<'_>) -> Vec<Diagnostic>;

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
        let report = self.with_context(input, text, &mut |backend, context| {
            loaded();
            let (blocks, errors) = selection::select_blocks(context, detail);
            let is_mir = context.rules.is_some();
            answer = Some(Selection { backend: backend.clone(), is_mir, blocks });
            errors
        });
        report.with(answer)
    }

    pub fn why(self, input: &SelectInput, question: &WhyQuestion) -> Report<Option<Explanation>> {
        let text = match self.read_dump(input) {
            Ok(text) => text,
            Err(error) => return Report::new(None, vec![error], SourceMap::new()),
        };
        let mut answer = None;
        let report = self.with_context(input, &text, &mut |_, context| {
            let explained = why::explain(context, question).map(|it| answer = Some(it));
            explained.err().into_iter().collect()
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
        let Report { value, mut diagnostics, mut map, .. } = self.patterns(&input.file);
        let Some(loaded) = value else { return Report::new((), diagnostics, map) };
        let (backend, code) = (loaded.get(), cxx::read_code(&input.file, self.sources, &mut map));
        let name = if input.dump.as_os_str() == "-" { "<stdin>".as_ref() } else { &*input.dump };
        let file = add_dump(&mut map, name, dump);
        let is_mir = file.as_ref().is_ok_and(|file| isel_mir::is_mir(file.text()));
        let rules = is_mir.then(|| Rules::import(backend));
        if is_mir {
            diagnostics.extend(gisel::file_left_out(&input.file.path, self.sources, &map));
        }
        let parsed =
            file.and_then(|file| input.parse(&file, backend, rules.as_ref(), &mut diagnostics));
        let parsed = parsed.map_err(|error| diagnostics.push(error));
        let interpreter = Interpreter::new(backend.records(), &code, &input.subtarget);
        let interpreter = interpreter.map_err(|errors| diagnostics.extend(errors));
        let mut report = Report::new((), diagnostics, map.clone());
        if let (Ok(parsed), Ok(interpreter)) = (parsed, interpreter) {
            self.begin("selecting");
            let context = SelectionContext::new(backend, &interpreter, &map, parsed);
            report.diagnostics.extend(other_target::in_dags(&context));
            report.add_trailing(ask(&loaded, &context));
            report.add_trailing(context.assumptions());
        }
        report
    }
}

impl SelectInput {
    /// All of `dump`, for the backend's default subtarget.
    pub fn new(file: TdFile, dump: impl Into<PathBuf>) -> Self {
        Self { file, dump: dump.into(), function: None, subtarget: Options::default() }
    }

    fn parse<'a>(
        &self,
        file: &SourceFile,
        backend: &Backend<'_>,
        rules: Option<&'a Rules<'a>>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<ParsedDump<'a>, Diagnostic> {
        if let Some(rules) = rules {
            let functions = self.chosen(isel_mir::parse(file)?, |it| [&it.name, &it.name])?;
            warnings.extend(gisel::not_legalized(&functions));
            warnings.extend(other_target::in_mir(backend, &functions));
            let inputs = functions.into_iter().map(|it| isel_gisel::Input::new(it, rules));
            return Ok(ParsedDump::Mir(rules, inputs.collect::<Result<_, _>>()?));
        }
        let dump = isel_dag::parse(file)?;
        warnings.extend(dump.warnings);
        self.chosen(dump.dags, |dag| [dag.function(), &dag.name]).map(ParsedDump::Dags)
    }

    /// Those that `function` asks for. `names` gives each one's function, and its own name.
    fn chosen<T>(&self, all: Vec<T>, names: fn(&T) -> [&str; 2]) -> Result<Vec<T>, Diagnostic> {
        let Some(wanted) = self.function.as_deref() else { return Ok(all) };
        let (chosen, others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|it| names(it).contains(&wanted));
        if chosen.is_empty() {
            let mut names: Vec<_> = others.iter().map(|it| names(it)[0]).collect();
            names.retain(|name| !name.is_empty());
            names.dedup();
            return Err(unknown("function", wanted, "the dump", names));
        }
        Ok(chosen)
    }
}
