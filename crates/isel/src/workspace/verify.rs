//! Runs patterns, to find those that compute the wrong value.

use std::io;
use std::path::PathBuf;

use isel_analysis::Meanings;
use isel_cxx::{Interpreter, Options};
use isel_patterns::{Backend, Pattern};
use isel_source::{Diagnostic, SourceMap, Sources, Span};

use super::{LoadedBackend, PatternId, Report, TdFile, VerifyOutcome, WorkspaceRef, cxx};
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
    /// The machine that the backend's C++ sees.
    pub subtarget: Options,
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
        let (meanings, faults) =
            read_meanings(&options.meanings, backend, &mut report.map, self.sources);
        let code = cxx::read_code(file, self.sources, &mut report.map);
        report.diagnostics.extend(faults);
        let faults = Interpreter::new(backend.records(), &code, &options.subtarget).err();
        report.diagnostics.extend(faults.into_iter().flatten());
        if report.has_errors() {
            return report.with(None);
        }

        self.begin("running patterns");
        let (map, hooks) =
            (&report.map, cxx::hooks_by_mode(backend.records(), &code, &options.subtarget));
        let is_own =
            |pattern| map.file(written_at(pattern)).is_some_and(|it| it.path() == file.path);
        let wanted = |pattern| {
            (!options.own || is_own(pattern))
                && options.instruction.as_deref().is_none_or(|glob| yields(pattern, glob))
        };
        let mut patterns = Vec::new();
        for verdict in isel_analysis::verify(backend, map, hooks, &meanings, &wanted) {
            if let VerifyOutcome::Counterexample(found) = &verdict.outcome {
                report.diagnostics.push(found.diagnostic.clone());
            }
            let (pattern, span) = (PatternId::of(verdict.pattern), written_at(verdict.pattern));
            patterns.push(VerifiedPattern { pattern, span, outcome: verdict.outcome });
        }
        report.with(Some(Verification { backend: loaded.clone(), patterns }))
    }
}

fn written_at(pattern: Pattern<'_>) -> Span {
    let record = pattern.record();
    record.instantiations().last().map_or(record.span(), |outermost| outermost.span)
}

fn read_meanings<'a>(
    named: &[PathBuf],
    backend: &'a Backend<'a>,
    map: &mut SourceMap,
    sources: &dyn Sources,
) -> (Meanings<'a>, Vec<Diagnostic>) {
    let mut paths = named.to_vec();
    for path in map.files().iter().map(|file| file.path().with_extension("meanings")) {
        if !paths.contains(&path) {
            paths.push(path);
        }
    }
    let (mut meanings, mut faults) = (Meanings::default(), Vec::new());
    for path in paths {
        faults.extend(match sources.read(&path) {
            Ok(text) => map
                .add(path, &text)
                .and_then(|file| meanings.read(backend, &file).map_err(|fault| *fault))
                .err(),
            Err(error) if error.kind() == io::ErrorKind::NotFound && !named.contains(&path) => None,
            Err(error) => Some(Diagnostic::error(
                "missing-file",
                format!("cannot read `{}`: {error}", path.display()),
            )),
        });
    }
    (meanings, faults)
}
