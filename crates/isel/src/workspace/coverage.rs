//! Selects many dumps with one load of a backend, and counts the patterns that they use.

use std::path::PathBuf;

use isel_analysis::Coverage;
use isel_cxx::{Code, Options};
use isel_dag::codes::DUMP_STAGE;
use isel_gisel::Rules;
use isel_patterns::Backend;
use isel_source::{Diagnostic, Severity, SourceMap, Span, plural};

use super::{
    Detail, NodeDecision, Report, SelectInput, SelectedBy, TdFile, Workspace, WorkspaceRef,
    backend, cxx,
};
use crate::pasted::add_dump;
use crate::selection::{self, ParsedDump, SelectionContext, Subject, assumptions, other_target};
use crate::why;

impl Workspace {
    /// The patterns of `file` that `dumps` use, and do not. Each function has the subtarget that was
    /// recorded with it, but for what `subtarget` gives. `None` if any input has an error.
    pub fn coverage(
        &self,
        file: &TdFile,
        dumps: &[PathBuf],
        subtarget: &Options,
    ) -> Report<Option<Coverage>> {
        self.borrowed().coverage(file, dumps, subtarget)
    }
}

impl WorkspaceRef<'_> {
    pub fn coverage(
        self,
        file: &TdFile,
        dumps: &[PathBuf],
        subtarget: &Options,
    ) -> Report<Option<Coverage>> {
        let file = match backend::main_file(
            &file.path,
            subtarget.triple.as_deref(),
            false,
            self.sources,
        ) {
            Ok(path) => TdFile { path, ..file.clone() },
            Err(error) => return Report::new(None, vec![error], SourceMap::new()),
        };
        let mut report = self.patterns(&file);
        let Some(loaded) = report.value.take() else { return report.with(None) };
        let (backend, code) = (loaded.get(), cxx::read_code(&file, self.sources, &mut report.map));
        let coverage = Coverage::new(backend, &report.map);
        let mut counter = Counter { backend, code: &code, subtarget, rules: None, coverage };

        // Most notes hold for every dump. Each is given once, with the dumps that it is about.
        let mut notes: Vec<(String, Vec<&PathBuf>)> = Vec::new();
        for dump in dumps {
            self.begin(&format!("selecting {}", dump.display()));
            let mut map = report.map.clone();
            let text = self.read_dump(&SelectInput::new(file.clone(), dump));
            let found = text.map_or_else(|it| vec![it], |it| counter.dump(dump, &it, &mut map));
            // All the dumps together might not fit in one map, so only those that are quoted stay.
            if found.iter().any(|it| !it.span().is_none()) {
                report.map = map;
            }
            for found in found {
                if found.severity == Severity::Note && found.span().is_none() {
                    match notes.iter_mut().find(|it| it.0 == found.message) {
                        Some((_, dumps)) => dumps.push(dump),
                        None => notes.push((found.message, vec![dump])),
                    }
                } else if !report.diagnostics.iter().any(|it| is_repeat(it, &found)) {
                    report.diagnostics.push(found);
                }
            }
        }
        let coverage = (!report.has_errors()).then_some(counter.coverage);
        report.add_trailing(notes.into_iter().map(|(text, dumps)| note(&text, &dumps)).collect());
        report.with(coverage)
    }
}

/// A wrong `--mcpu` is wrong for every dump.
fn is_repeat(a: &Diagnostic, b: &Diagnostic) -> bool {
    (a.span(), &a.message) == (b.span(), &b.message)
}

fn note(text: &str, dumps: &[&PathBuf]) -> Diagnostic {
    let others = match dumps.len() - 1 {
        0 => String::new(),
        more => format!(" and {}", plural(more, "other")),
    };
    Diagnostic::new(Severity::Note, "", format!("in {}{others}: {text}", dumps[0].display()))
}

struct Counter<'a> {
    backend: &'a Backend<'a>,
    code: &'a Code,
    subtarget: &'a Options,
    /// What GlobalISel imports, once a dump has been MIR.
    rules: Option<Rules<'a>>,
    coverage: Coverage,
}

impl Counter<'_> {
    /// Counts one dump, and gives what there is to say of it.
    fn dump(&mut self, path: &std::path::Path, text: &str, map: &mut SourceMap) -> Vec<Diagnostic> {
        let Self { backend, code, subtarget, .. } = *self;
        let name = if path.as_os_str() == "-" { "<stdin>".as_ref() } else { path };
        let file = match add_dump(map, name, text) {
            Ok(file) => file,
            Err(error) => return vec![error],
        };
        let rules = match isel_mir::is_mir(file.text()) {
            true => Some(&*self.rules.get_or_insert_with(|| Rules::import(backend))),
            false => None,
        };
        let says_selected = |line: &&str| line.split_whitespace().eq(["selected:", "true"]);
        if let Some(line) = rules.and_then(|_| file.text().lines().find(says_selected)) {
            let start = file.text().find(line).unwrap_or(0);
            return vec![selected_already(file.span(start, start + line.len()))];
        }
        let mut found = Vec::new();
        let dump = match ParsedDump::read(&file, backend, rules, None, &mut found) {
            Ok(dump) => dump,
            Err(error) => return vec![error],
        };
        let (subject, coverage) = (Subject { backend, code, map, dump: &dump }, &mut self.coverage);
        let asked = subject.ask(subtarget, |context| count_blocks(subject, context, coverage));
        found.extend(asked.unwrap_or_else(|errors| errors));
        // `select` only warns of a dump that this selector would never be given. A count would be false.
        for wrong in found.iter_mut().filter(|it| it.code == DUMP_STAGE) {
            wrong.severity = Severity::Error;
        }
        found
    }
}

fn selected_already(span: Span) -> Diagnostic {
    Diagnostic::error(DUMP_STAGE, "this dump is selected already")
        .at(span, "it does not say which patterns were used")
        .help("give what the selector starts from, as `isel dump` records it")
}

fn count_blocks(
    subject: Subject<'_>,
    context: &SelectionContext<'_>,
    coverage: &mut Coverage,
) -> Vec<Diagnostic> {
    let mut found: Vec<_> = other_target::in_dags(context).into_iter().collect();
    found.extend(assumptions::what_if(context));
    let (blocks, errors) = selection::select_blocks(context, Detail::default());
    if blocks.is_empty() {
        return vec![why::no_dag(context)];
    }
    let mut dags = context.blocks.iter().filter(|_| context.rules.is_none());
    let had_nothing_to_do = blocks.iter().all(|it| it.decisions.is_empty())
        && blocks.iter().any(|it| !it.instructions.is_empty());
    let says_selected = |stage: &str| stage.starts_with("Selected");
    if let Some(dag) =
        dags.find(|it| had_nothing_to_do || it.stage.as_deref().is_some_and(says_selected))
    {
        return vec![selected_already(dag.span)];
    }
    // The other nodes still count, so this is no error here.
    if !errors.is_empty() {
        let text = "some nodes cannot be selected; `isel select` says which";
        found.push(Diagnostic::new(Severity::Note, "", text));
    }
    let is_same =
        |other: &SelectionContext<'_>| selection::gives_the_same(other, &blocks, None, None);
    found.extend(assumptions::that_matter(subject, context, &blocks, &is_same));
    blocks.iter().flat_map(|it| &it.decisions).for_each(|it| count_node(it, coverage));
    coverage.dumps += 1;
    found
}

fn count_node(decision: &NodeDecision, coverage: &mut Coverage) {
    let is_decided = decision.undecided.is_none() && !decision.may_be_covered;
    let chosen = if let SelectedBy::Pattern(id) = decision.by { Some(id) } else { None };
    for id in chosen.iter().chain(&decision.passed_on) {
        coverage.count(id.position(), is_decided);
    }
    let nodes = &mut coverage.nodes;
    match decision.by {
        _ if !is_decided => nodes.undecided += 1,
        SelectedBy::Pattern(_) => nodes.by_pattern += 1,
        SelectedBy::BuiltIn => nodes.built_in += 1,
        SelectedBy::Cxx => {
            nodes.by_cxx += 1;
            decision
                .made
                .iter()
                .for_each(|it| *coverage.made_by_cxx.entry(it.clone()).or_default() += 1);
        }
        SelectedBy::Nothing => nodes.unselected += 1,
        SelectedBy::Custom(_) | SelectedBy::User | SelectedBy::UnnamedOpcode => {
            nodes.undecided += 1
        }
    }
}
