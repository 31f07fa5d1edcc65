//! All that judges an exercise, and which of the reader's files count.

use std::collections::BTreeMap;

use isel::{MemorySources, Workspace};
use serde::{Deserialize, Serialize};

use crate::Check;
use crate::answer::Answer;

/// Each file's text, by its name.
pub type Files = BTreeMap<String, String>;

/// All that judges an answer.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Rubric {
    /// What the exercise asks for.
    pub checks: Vec<Check>,
    /// The dumps and the shared files. An answer is judged with these, whatever its copies hold.
    pub files: Files,
    /// What the instructions of those files compute.
    pub shared_meanings: String,
    /// What the exercise's own instructions compute.
    pub meanings: String,
}

/// How one check went.
#[derive(Clone, Debug)]
pub struct CheckResult {
    /// What was asked for.
    pub goal: String,
    /// What is wrong, if anything.
    pub fault: Option<String>,
}

/// What the judge says of an answer.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// The first is that the file loads. If it does not, that is the only one.
    pub results: Vec<CheckResult>,
    /// What the reader should know besides: edits that did not count, and what was not compared.
    pub notes: Vec<String>,
}

impl Verdict {
    /// Whether every check passed.
    pub fn is_solved(&self) -> bool {
        self.results.iter().all(|result| result.fault.is_none())
    }
}

/// Whether an answer may be written in such a file: TableGen or C++, but not in place of LLVM's.
pub fn is_answer_file(name: &str) -> bool {
    [".td", ".cpp", ".h"].iter().any(|ending| name.ends_with(ending)) && !name.starts_with("llvm/")
}

/// A workspace of files in memory.
pub fn workspace(files: &Files) -> Workspace {
    Workspace::new(
        files.iter().fold(MemorySources::new(), |all, (name, text)| all.with(name, text)),
    )
}

impl Rubric {
    /// Judges the reader's `files`, of which `main` is the TableGen file to load.
    pub fn judge(&self, main: &str, files: &Files) -> Verdict {
        self.judge_with(main, files, None)
    }

    /// The same, for a caller that has a workspace of just these files, and may have loaded it.
    pub fn judge_with(&self, main: &str, files: &Files, loaded: Option<&Workspace>) -> Verdict {
        let mut verdict = self.ask(main, files, loaded, false);
        let ignored = files.iter().filter(|&(name, text)| match self.files.get(name) {
            Some(own) => !own.lines().eq(text.trim_start_matches('\u{feff}').lines()),
            None => name.ends_with(".meanings") || name.starts_with("llvm/"),
        });
        let ignored = ignored.map(|(name, _)| {
            format!("Your {name} is kept, but does not count: the exercise's own files judge the answer.")
        });
        verdict.notes.splice(0..0, ignored);
        verdict
    }

    /// The same, but no check is made after the first that fails.
    pub fn judge_until_fault(&self, main: &str, files: &Files) -> Verdict {
        self.ask(main, files, None, true)
    }

    /// What each check asks for, in a few words. The last may be one that goes without saying.
    pub fn goals(&self) -> Vec<String> {
        let implied = self.selects().then(|| crate::patterns::GOAL.to_owned());
        self.checks.iter().map(Check::goal).chain(implied).collect()
    }

    /// Whether it is about code. An answer's patterns are then verified too.
    pub(crate) fn selects(&self) -> bool {
        self.checks.iter().any(|check| check.flags().is_some())
    }

    fn ask(&self, main: &str, files: &Files, loaded: Option<&Workspace>, stops: bool) -> Verdict {
        let mut counted = files.clone();
        counted.retain(|name, _| is_answer_file(name));
        counted.extend(self.files.clone());
        // A file that is neither an answer's nor the exercise's is read by no check.
        let is_same = counted.iter().all(|(name, text)| files.get(name) == Some(text));
        match loaded.filter(|_| is_same) {
            Some(workspace) => Answer::judge(self, workspace, main, &counted, stops),
            None => Answer::judge(self, &workspace(&counted), main, &counted, stops),
        }
    }
}
