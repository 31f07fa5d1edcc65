//! Diagnostics about GlobalISel: the patterns that it skips, and doubts about its input.

use std::collections::HashMap;
use std::path::Path;

use isel_analysis::{Case, Finding};
use isel_gisel::Rules;
use isel_source::{Diagnostic, Severity, SourceMap, Sources, plural};

/// The patterns that are skipped. One `def` may be hundreds that are skipped for one reason, which
/// `merges` makes one finding. Otherwise each is its own, as LLVM counts them.
pub(crate) fn skips<'a>(rules: &Rules<'a>, merges: bool) -> Vec<Finding<'a>> {
    let unintended = rules.skips().iter().filter(|skip| !skip.is_intended());
    let mut cases: Vec<_> = unintended
        .map(|skip| Case { record: Some(skip.pattern().record()), diagnostic: skip.diagnostic() })
        .collect();
    cases.sort_by_key(|case| case.diagnostic.span().start);
    let (mut found, mut places) = (Vec::new(), HashMap::new());
    for case in cases {
        let key = (case.diagnostic.span().start, case.diagnostic.message.clone());
        let place = if merges { *places.entry(key).or_insert(found.len()) } else { found.len() };
        if place == found.len() {
            found.push(Finding { cases: Vec::new() });
        }
        found[place].cases.push(case);
    }
    found
}

/// Whether a diagnostic with this code is one of [`skips`].
pub(crate) fn is_skip(code: &str) -> bool {
    code.starts_with("gisel-")
}

/// One of [`skips`] as a message. It shows the way to its `defm` already, and counts patterns.
pub(crate) fn skip_diagnostic(finding: &Finding<'_>) -> Diagnostic {
    let first = finding.first().clone();
    match finding.cases.len() - 1 {
        0 => first,
        more => first.note(format!(
            "the same goes for {} that this line makes",
            plural(more, "more pattern")
        )),
    }
}

/// Some backends keep GlobalISel's twins in a file of their own, which includes the main one. With
/// the main one alone, much would seem to be skipped that is not.
pub(crate) fn file_left_out(
    main: &Path,
    sources: &dyn Sources,
    map: &SourceMap,
) -> Option<Diagnostic> {
    let name = format!("{}GISel.td", main.file_stem()?.to_str()?);
    let is_read = map.files().iter().any(|file| file.path().ends_with(&name));
    (!is_read && sources.read(&main.with_file_name(&name)).is_ok()).then(|| {
        let text = format!(
            "`{name}` was not read; if it is what `-gen-global-isel` is given, name it instead"
        );
        Diagnostic::new(Severity::Note, "", text)
    })
}

/// A warning if some functions hold instructions that would never have reached the selector.
pub(crate) fn not_legalized(functions: &[isel_mir::Function]) -> Option<Diagnostic> {
    let mut found = functions.iter().filter_map(|it| Some((&it.name, it.not_legalized?)));
    let (name, span) = found.next()?;
    let warning = Diagnostic::warning(isel_dag::codes::DUMP_STAGE, format!("`{name}` was not legalized"))
        .at(span, "")
        .help("stop `llc` with `-stop-before=instruction-select`; if it gave up on the function, `-global-isel-abort=1` says why");
    Some(match found.count() {
        0 => warning,
        more => warning.note(format!("the same goes for {}", plural(more, "more function"))),
    })
}
