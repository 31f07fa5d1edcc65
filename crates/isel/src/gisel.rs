//! Diagnostics about GlobalISel: the patterns that it skips, and doubts about its input.

use std::collections::HashMap;
use std::path::Path;

use isel_gisel::Rules;
use isel_source::{Diagnostic, Severity, SourceMap, Sources, plural};

/// A diagnostic for each pattern that is skipped, as LLVM counts them.
pub(crate) fn skips(rules: &Rules<'_>) -> Vec<Diagnostic> {
    let unintended = rules.skips().iter().filter(|skip| !skip.is_intended());
    let mut found: Vec<_> = unintended.map(|skip| skip.diagnostic()).collect();
    found.sort_by_key(|diagnostic| diagnostic.span().start);
    found
}

/// One `def` may be hundreds of patterns that are skipped for one reason, which is said once.
pub(crate) fn merged(diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let (mut kept, mut places) = (Vec::new(), HashMap::new());
    for diagnostic in diagnostics {
        let key = (diagnostic.span().start, diagnostic.message.clone());
        let place = *places.entry(key).or_insert(kept.len());
        if place == kept.len() {
            kept.push((diagnostic, 0));
        }
        kept[place].1 += 1;
    }
    let counted = kept.into_iter().map(|(diagnostic, count)| match count {
        1 => diagnostic,
        _ => diagnostic.note(format!(
            "the same goes for {} that this line makes",
            plural(count - 1, "more pattern")
        )),
    });
    counted.collect()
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
