//! `check`, as a maintainer or a CI job needs it: the warnings of one file or instruction, less
//! those that are known, with some made errors.
//!
//! The whole backend is always checked, and only warnings are ever left out. An error is reported
//! wherever it lies, since an edit to one file can break another.

mod known;
mod scope;

use std::path::PathBuf;

use isel_analysis::Finding;
use isel_source::{Diagnostic, Severity, SourceMap};

use super::check::to_diagnostic;
use super::{CheckOptions, GiselSkips, LoadedRecords, Report, TdFile, Workspace, WorkspaceRef};
use crate::gisel;
use known::{Tally, Warning};
use scope::Scope;

/// What to report, and what to fail on. The default is as [`Workspace::check`], for any file of a
/// backend.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// Which warnings to look for.
    pub check: CheckOptions,
    /// The main file, in place of the one that would be found.
    pub main: Option<PathBuf>,
    /// Only the warnings about instructions whose names fit this glob, and about their patterns.
    pub instruction: Option<String>,
    /// The codes of warnings to make errors, or `all`. One that is named is looked for, whatever
    /// `check` says. If there is none, a `known` file implies `all`.
    pub deny: Vec<String>,
    /// A file of warnings to accept, as in [`Review::known_file`].
    pub known: Option<PathBuf>,
}

/// What was checked, and what was left out of the report's diagnostics.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Review {
    /// The file that was loaded.
    pub main: PathBuf,
    /// The file that was asked about, if it is not the main one.
    pub included: Option<PathBuf>,
    /// Other backends that seem to include it. They were not checked.
    pub other_mains: Vec<PathBuf>,
    /// The number of patterns in the backend. `None` if an error kept them from being checked.
    pub patterns: Option<usize>,
    /// One for each of the report's diagnostics, in their order.
    pub findings: Vec<ReviewedFinding>,
    /// How many warnings were left out for being about other files or instructions.
    pub elsewhere: usize,
    /// How many were left out for being known.
    pub known: usize,
    /// The lines of the known file whose warnings were looked for, and are no longer given.
    pub gone: Vec<String>,
    /// The text of a file that accepts this report's warnings, the known ones too. `None` if the
    /// backend has an error.
    pub known_file: Option<String>,
}

/// What a [`Review`] adds to a diagnostic.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedFinding {
    /// Tells it from the others, and stays the same when its line or its checkout moves.
    pub fingerprint: String,
    /// How many records it stands for; for GlobalISel, how many patterns.
    pub cases: usize,
    /// Whether it is a warning that was made an error.
    pub is_denied: bool,
    /// Whether it is an error outside the file that was asked about.
    pub is_elsewhere: bool,
}

impl Workspace {
    /// Checks the backend that `file` is, is the folder of, or is included by, and reports as `options` say.
    pub fn review(&self, file: &TdFile, options: &ReviewOptions) -> Report<Review> {
        self.borrowed().review(file, options)
    }
}

impl ReviewOptions {
    fn denies(&self, code: &str) -> bool {
        self.deny.iter().any(|given| given == code || given == "all")
            || self.deny.is_empty() && self.known.is_some()
    }

    /// A warning that is denied by name must be looked for, or its absence would prove nothing.
    fn looked_for(&self) -> CheckOptions {
        let mut check = self.check.clone();
        check.allow.retain(|code| code == "all" || !self.deny.contains(code));
        check.warn.extend(self.deny.iter().filter(|code| *code != "all").cloned());
        if check.gisel == GiselSkips::Omitted && self.deny.iter().any(|code| gisel::is_skip(code)) {
            check.gisel = GiselSkips::Merged;
        }
        check
    }
}

impl WorkspaceRef<'_> {
    pub fn review(self, file: &TdFile, options: &ReviewOptions) -> Report<Review> {
        let check = options.looked_for();
        let for_gisel = check.gisel != GiselSkips::Omitted;
        let mut review = Review { main: file.path.clone(), ..Review::default() };

        let file = &match super::backend::main_file(&file.path, None, for_gisel, self.sources) {
            Ok(path) => TdFile { path, ..file.clone() },
            Err(error) => return refuse(review, error, SourceMap::new()),
        };
        review.main.clone_from(&file.path);

        // Read first, since a slip in its name should not cost the load of a backend.
        let mut map = SourceMap::new();
        let known = options.known.as_deref().map(|path| Tally::read(path, self.sources, &mut map));
        let known = match known.transpose() {
            Ok(known) => known.unwrap_or_default(),
            Err(error) => return refuse(review, error, map),
        };

        let (main, loaded) = self.load_main(file, options, for_gisel, &mut review);
        let Report { value: records, diagnostics, mut map, .. } = loaded;
        let backend = records.as_ref().and_then(|records| records.built().backend.as_ref());
        let (included, glob) = (review.included.as_deref(), options.instruction.as_deref());
        let scope = match Scope::new(included, glob, backend, self.sources, &map) {
            Ok(scope) => scope,
            Err(error) => return refuse(review, error, map),
        };
        let (checked, found) = self.find(&main, records.as_ref(), diagnostics, &mut map, &check);

        let given = Tally::of(&found);
        if backend.is_some() {
            review.patterns = Some(checked.patterns);
            let was_sought = |code: &str| check.wants(code) && (for_gisel || !gisel::is_skip(code));
            review.gone = known.beyond(&given, was_sought);
        }
        if !found.iter().any(|finding| finding.first().is_error()) {
            let cases = found.iter().flat_map(|finding| &finding.cases);
            review.known_file = Some(given.write(cases.filter(|case| scope.holds(case))));
        }

        let (mut diagnostics, mut reported) = (Vec::new(), Tally::default());
        for mut finding in found {
            let is_warning = finding.first().severity == Severity::Warning;
            if is_warning && !review.sift(&mut finding, &scope, &known, &given) {
                continue;
            }
            let warning = Warning::of(&finding.cases[0]);
            let mut diagnostic = to_diagnostic(&finding, &map);
            if let listed @ 1.. = known.count(&warning) {
                let now = given.count(&warning);
                diagnostic = diagnostic.note(format!(
                    "the backend has this warning {now} times, and the known file accepts {listed}"
                ));
            }
            let is_denied = is_warning && options.denies(diagnostic.code);
            let is_own = finding.cases.iter().any(|case| scope.file_holds(case));
            review.findings.push(ReviewedFinding {
                fingerprint: reported.fingerprint(warning),
                cases: finding.cases.len(),
                is_denied,
                is_elsewhere: diagnostic.is_error() && !is_own,
            });
            if is_denied {
                diagnostic.severity = Severity::Error;
                diagnostic = diagnostic.note(match options.known {
                    Some(_) => "this warning is an error, as it is not among the known ones",
                    None => "this warning is an error, as it is denied",
                });
            }
            diagnostics.push(diagnostic);
        }
        Report::new(review, diagnostics, map)
    }

    /// Loads the first backend that does read `file`: an `#ifdef` may keep one from it.
    fn load_main(
        self,
        file: &TdFile,
        options: &ReviewOptions,
        for_gisel: bool,
        review: &mut Review,
    ) -> (TdFile, Report<Option<LoadedRecords>>) {
        let mut mains = match &options.main {
            Some(path) => vec![TdFile { path: path.clone(), ..file.clone() }],
            None => self.main_files(file, for_gisel),
        };
        mains.retain(|main| !scope::is_same(&main.path, &file.path, self.sources));
        if mains.is_empty() {
            return (file.clone(), self.records(file));
        }
        review.included = Some(file.path.clone());
        loop {
            let main = mains.remove(0);
            let mut loaded = self.records(&main);
            let is_read = scope::text_of(&file.path, self.sources, &loaded.map).is_some();
            if !is_read && !loaded.has_errors() {
                if !mains.is_empty() {
                    continue;
                }
                let (main, file) = (main.path.display(), file.path.display());
                let error = Diagnostic::error(
                    "missing-file",
                    format!("`{main}` does not read `{file}`"),
                )
                .help(
                    "if an `#ifdef` leaves it out, pass `-D`; or name the main file with `--main`",
                );
                loaded = Report::new(None, vec![error], loaded.map);
            }
            review.main = main.path.clone();
            review.other_mains = mains.into_iter().map(|other| other.path).collect();
            return (main, loaded);
        }
    }
}

impl Review {
    /// Drops the cases of a warning that are known or out of scope, and says whether any is left.
    /// Of more copies than are known, nothing tells which is the new one, so all are kept.
    fn sift(
        &mut self,
        finding: &mut Finding<'_>,
        scope: &Scope,
        known: &Tally,
        given: &Tally,
    ) -> bool {
        let was_in_scope = finding.cases.iter().any(|case| scope.holds(case));
        finding.cases.retain(|case| {
            let warning = Warning::of(case);
            known.count(&warning) < given.count(&warning)
        });
        let is_new = !finding.cases.is_empty();
        finding.cases.retain(|case| scope.holds(case));
        if finding.cases.is_empty() {
            self.known += usize::from(was_in_scope);
            self.elsewhere += usize::from(is_new);
        }
        !finding.cases.is_empty()
    }
}

/// The answer to a question that cannot be asked.
fn refuse(mut review: Review, error: Diagnostic, map: SourceMap) -> Report<Review> {
    let fingerprint =
        Tally::default().fingerprint(Warning::of(&Finding::from(error.clone()).cases[0]));
    review.findings =
        vec![ReviewedFinding { fingerprint, cases: 1, is_denied: false, is_elsewhere: false }];
    Report::new(review, vec![error], map)
}
