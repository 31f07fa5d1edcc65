//! Finds the patterns that compute the wrong value, and proves the others right where it can.

use std::collections::HashSet;
use std::path::PathBuf;

use isel_analysis::Setting;
use isel_cxx::{Interpreter, Options};
use isel_patterns::{Backend, Pattern};
use isel_source::{Diagnostic, Span, glob_matches, near_names};

use super::{
    LoadedBackend, MeaningsText, PatternId, Report, TdFile, VerifyOutcome, WorkspaceRef, cxx,
    meanings,
};
use crate::SmtSolver;
use crate::selection::yields;

/// Which patterns to run, and with what. The default is all of them.
#[derive(Clone, Debug, Default)]
pub struct VerifyOptions {
    /// Only those whose result has an instruction that fits this glob.
    pub instruction: Option<String>,
    /// Only those of the main file, and not of the files that it includes.
    pub own: bool,
    /// Files that say what instructions compute. `NAME.meanings` beside any `NAME.td` is always read.
    pub meanings: Vec<PathBuf>,
    /// If given, these alone say what the machine does: no file, no pattern and no C++ does.
    pub only_meanings: Option<Vec<MeaningsText>>,
    /// Files whose patterns are left out.
    pub skipped_files: Vec<PathBuf>,
    /// The machine that the backend's C++ sees.
    pub subtarget: Options,
    /// What proves patterns. With none they are only tested.
    pub solver: Option<SmtSolver>,
}

/// What came of running a backend's patterns.
#[derive(Clone)]
#[non_exhaustive]
pub struct Verification {
    /// The backend that the patterns belong to.
    pub backend: LoadedBackend,
    /// In the order of their definitions.
    pub patterns: Vec<VerifiedPattern>,
}

/// What came of running one pattern.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VerifiedPattern {
    /// The pattern.
    pub pattern: PatternId,
    /// The `def` or `defm` that the user wrote.
    pub span: Span,
    /// What was found.
    pub outcome: VerifyOutcome,
}

impl WorkspaceRef<'_> {
    pub fn verify(self, file: &TdFile, options: &VerifyOptions) -> Report<Option<Verification>> {
        let mut report = self.patterns(file);
        let Some(loaded) = report.value.take() else { return report.with(None) };
        let backend = loaded.get();
        let (meanings, faults) = match &options.only_meanings {
            Some(texts) => meanings::link(texts, backend, &mut report.map),
            None => meanings::read(&options.meanings, backend, &mut report.map, self.sources),
        };
        let code = cxx::read_code(file, self.sources, &mut report.map);
        report.diagnostics.extend(faults);
        let faults = Interpreter::new(backend.records(), &code, &options.subtarget).err();
        report.diagnostics.extend(faults.into_iter().flatten());
        if report.has_errors() {
            return report.with(None);
        }

        let (map, hooks) =
            (&report.map, cxx::hooks_by_mode(backend.records(), &code, &options.subtarget));
        let is_in = |pattern, path: &PathBuf| {
            map.file(written_at(pattern)).is_some_and(|it| it.path() == path)
        };
        let wanted = |pattern| {
            (!options.own || is_in(pattern, &file.path))
                && !options.skipped_files.iter().any(|path| is_in(pattern, path))
                && options.instruction.as_deref().is_none_or(|glob| yields(pattern, glob))
        };
        let progress = |done: usize, all: usize| {
            self.begin(&format!("verifying pattern {} of {all}", done + 1))
        };
        let machine = match options.only_meanings {
            Some(_) => isel_meaning::Machine::with_subregisters(backend.records()),
            None => meanings::machine(backend, &code),
        };
        let setting = Setting {
            machine: &machine,
            meanings: &meanings,
            learns_from_patterns: options.only_meanings.is_none(),
            solver: options.solver.as_ref().map(|solver| solver as _),
            progress: &progress,
        };
        let verdicts = isel_analysis::verify(backend, map, hooks, setting, &wanted);
        if let (Some(glob), []) = (&options.instruction, &verdicts[..]) {
            report.diagnostics.push(no_pattern(glob, backend));
            return report.with(None);
        }
        // The alternatives of a record, and its copies for each mode, share one mistake.
        let (mut patterns, mut reported) = (Vec::new(), HashSet::new());
        for verdict in verdicts {
            let (pattern, span) = (PatternId::of(verdict.pattern), written_at(verdict.pattern));
            if let VerifyOutcome::Counterexample(found) = &verdict.outcome
                && reported.insert((found.diagnostic.span(), span))
            {
                report.diagnostics.push(found.diagnostic.clone());
            }
            patterns.push(VerifiedPattern { pattern, span, outcome: verdict.outcome });
        }
        report.with(Some(Verification { backend: loaded.clone(), patterns }))
    }
}

fn no_pattern(glob: &str, backend: &Backend<'_>) -> Diagnostic {
    let names = || backend.instructions().iter().map(|it| it.record.name());
    if names().any(|name| glob_matches(glob, name)) {
        return Diagnostic::error(
            "unknown-name",
            format!("no pattern to verify has `{glob}` in its result"),
        )
        .help("an instruction that only C++ selects has no pattern");
    }
    let error = Diagnostic::error("unknown-name", format!("there is no instruction `{glob}`"));
    match near_names(glob, names())[..] {
        [] => error,
        ref near => error.help(format!("did you mean `{}`?", near.join("`, `"))),
    }
}

fn written_at(pattern: Pattern<'_>) -> Span {
    let record = pattern.record();
    record.instantiations().last().map_or(record.span(), |outermost| outermost.span)
}
