//! Puts each check to the reader's files. A fault is the `Err`, in words for the reader.

use std::collections::HashSet;

use isel::source::Severity;
use isel::workspace::{
    CheckOptions, GiselSkips, Hardware, LoadedBackend, LoadedRecords, MeaningsText, Report, TdFile,
};
use isel::{Style, Workspace};

use crate::{Check, CheckResult, Files, Rubric, Verdict, hardware, patterns};

/// A value, or what is wrong with the answer.
pub type Judged<T = ()> = Result<T, String>;

pub struct Answer<'a> {
    pub rubric: &'a Rubric,
    pub workspace: &'a Workspace,
    pub main: &'a str,
    /// Those that count: the workspace holds the same.
    pub files: &'a Files,
    pub file: TdFile,
    /// The names of the records whose patterns were selected in code that ran as it should.
    pub patterns_run: HashSet<String>,
    pub notes: Vec<String>,
}

/// What an answer's instructions compute, as text for `verify` and linked for a run.
pub struct Meant {
    pub texts: Vec<MeaningsText>,
    pub hardware: Hardware,
    /// How operands were matched up, where their names did not say.
    guesses: Vec<String>,
}

impl<'a> Answer<'a> {
    /// With `stops`, the first fault is the last result.
    pub fn judge(
        rubric: &'a Rubric,
        workspace: &'a Workspace,
        main: &'a str,
        files: &'a Files,
        stops: bool,
    ) -> Verdict {
        let (file, patterns_run, notes) = (TdFile::new(main), HashSet::new(), Vec::new());
        let mut answer = Self { rubric, workspace, main, files, file, patterns_run, notes };
        let fault = match rubric.checks.iter().all(Check::needs_only_records) {
            true => answer.records().err(),
            false => answer.patterns().err(),
        };
        let mut results = vec![CheckResult { goal: format!("{main} loads"), fault }];
        if results[0].fault.is_some() {
            return Verdict { results, notes: answer.notes };
        }
        let meant = if rubric.selects() { answer.meant() } else { Err(String::new()) };
        for (index, goal) in rubric.goals().into_iter().enumerate() {
            let fault = match rubric.checks.get(index) {
                Some(check) => answer.test(check, meant.as_ref()),
                None => patterns::verify(&mut answer, meant.as_ref()),
            };
            results.push(CheckResult { goal, fault: fault.err() });
            if stops && results[index + 1].fault.is_some() {
                break;
            }
        }
        if results.iter().any(|result| result.fault.is_some()) {
            answer.notes.extend(meant.into_iter().flat_map(|meant| meant.guesses));
        }
        Verdict { results, notes: answer.notes }
    }

    pub fn records(&self) -> Judged<LoadedRecords> {
        without_errors(self.workspace.records(&self.file))
    }

    pub fn patterns(&self) -> Judged<LoadedBackend> {
        without_errors(self.workspace.patterns(&self.file))
    }

    fn meant(&self) -> Judged<Meant> {
        let mut report = self.workspace.patterns(&self.file);
        let backend = report.value.take().expect("it has loaded");
        let mut guesses = Vec::new();
        let texts = hardware::meanings(self.rubric, backend.get(), &report.map, &mut guesses)?;
        let hardware = without_errors(self.workspace.hardware(&self.file, &texts))?;
        Ok(Meant { texts, hardware, guesses })
    }

    fn test(&mut self, check: &Check, meant: Result<&Meant, &String>) -> Judged {
        match check {
            Check::Select { select, flags, vary, at_most, uses, avoids } => {
                self.for_each(select, vary.as_ref(), |answer, dump| {
                    answer.selects(
                        (select, dump),
                        flags,
                        &meant?.hardware,
                        (*at_most, uses, avoids),
                    )
                })
            }
            Check::Rejects { rejects, flags, vary } => {
                self.for_each(rejects, vary.as_ref(), |answer, dump| {
                    answer.rejects((rejects, dump), flags, &meant?.hardware)
                })
            }
            Check::Field { field, is, after } => self.field(field, is, after.as_deref()),
            Check::Record { record, is } => self.record(record, is.as_deref()),
            Check::OneDef { one_def } => self.one_def(one_def),
            Check::Once { once } => self.once(once),
            Check::Pattern { pattern, is } => patterns::has_shape(&self.patterns()?, pattern, is),
            Check::OnePattern { one_pattern } => patterns::is_one(&self.patterns()?, one_pattern),
            Check::NoWarning { no_warning } => self.no_warnings(&[no_warning]),
        }
    }

    pub fn no_warnings(&self, codes: &[&str]) -> Judged {
        let is_gisel = codes.iter().any(|code| code.starts_with("gisel"));
        let options = CheckOptions {
            allow: vec!["all".into()],
            warn: codes.iter().map(|&code| code.into()).collect(),
            gisel: if is_gisel { GiselSkips::Merged } else { GiselSkips::Omitted },
        };
        let report = self.workspace.check(&self.file, &options);
        match report.diagnostics.iter().all(|found| found.severity == Severity::Note) {
            true => Ok(()),
            false => Err(report.render_diagnostics(Style::Plain)),
        }
    }
}

pub fn without_errors<T>(mut report: Report<Option<T>>) -> Judged<T> {
    let value = report.value.take().filter(|_| !report.has_errors());
    value.ok_or_else(|| report.render_diagnostics(Style::Plain))
}
