//! Errors that look like the selector's, but come from a pass that runs before it.

use isel_dag::codes::DUMP_STAGE;
use isel_source::{Diagnostic, SourceFile};

/// How a pass gives up.
struct Failure {
    /// What its messages begin with.
    words: &'static [&'static str],
    pass: &'static str,
    help: &'static str,
}

const FAILURES: [Failure; 4] = [
    Failure {
        words: &["unable to legalize "],
        pass: "GlobalISel's legalizer",
        help: "give the opcode a rule for these types in the backend's `LegalizerInfo`; an intrinsic goes through its `legalizeIntrinsic`",
    },
    Failure {
        words: &["unable to map instruction"],
        pass: "GlobalISel's `RegBankSelect`",
        help: "give the instruction a mapping in the backend's `RegisterBankInfo::getInstrMapping`",
    },
    Failure {
        words: &["unable to translate ", "unable to lower arguments", "unable to lower function"],
        pass: "GlobalISel's `IRTranslator`",
        help: "for arguments, calls and returns, look at the backend's `CallLowering`",
    },
    Failure {
        words: &["Do not know how to "],
        pass: "the DAG legalizer",
        help: "a type here has no register class: add one with `addRegisterClass`, or mark the operation `Custom` for that type and replace it in `ReplaceNodeResults` or `LowerOperation`",
    },
];

/// What shows that a text also holds something which did reach a selector.
const SELECTABLE: [&str; 4] = ["SelectionDAG has ", "annot select:", "body:", "# Machine code for"];

/// Names the pass that failed, if that is all that `file` reports.
pub(super) fn error(file: &SourceFile) -> Option<Diagnostic> {
    let text = file.text();
    if SELECTABLE.iter().any(|mark| text.contains(mark)) {
        return None;
    }
    let is_message = |&(at, _): &(usize, &str)| text[..at].ends_with(": ");
    FAILURES.iter().find_map(|Failure { words, pass, help }| {
        let (at, found) =
            words.iter().find_map(|words| text.match_indices(words).find(is_message))?;
        let message = format!("{pass} failed, so nothing reached the selector");
        let span = file.span(at, at + found.trim_end().len());
        let note = "no pattern was tried, and none can mend this";
        Some(Diagnostic::error(DUMP_STAGE, message).at(span, "").note(note).help(*help))
    })
}
