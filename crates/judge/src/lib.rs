//! Judges an answer to an exercise by what it does, so that any correct answer passes.
//!
//! [`judge`] asks only a [`Workspace`]: the terminal, the tests and the browser all run the same check.

mod answer;
mod check;
mod shape;

use isel::Workspace;

use answer::Answer;
pub use check::Check;

/// How one check went.
#[derive(Clone, Debug)]
pub struct CheckResult {
    /// What was asked for.
    pub goal: String,
    /// What is wrong, if anything.
    pub fault: Option<String>,
}

/// Judges the TableGen file `main`. If it does not load, that is the only result.
pub fn judge(workspace: &Workspace, main: &str, checks: &[Check]) -> Vec<CheckResult> {
    let answer = Answer::new(workspace, main);
    let only_records =
        checks.iter().all(|c| matches!(c, Check::Field { .. } | Check::Record { .. }));
    let fault = if only_records { answer.records().err() } else { answer.patterns().err() };
    let mut results = vec![CheckResult { goal: format!("{main} loads"), fault }];
    if results[0].fault.is_none() {
        let result =
            |check: &Check| CheckResult { goal: check.goal(), fault: answer.test(check).err() };
        results.extend(checks.iter().map(result));
    }
    results
}
