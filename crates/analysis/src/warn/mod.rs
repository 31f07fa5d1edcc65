//! Warnings about patterns that LLVM accepts, and the errors that its later generators would give.

mod arguments;
mod canonical;
mod conditions;
mod dropped;
mod features;
mod finding;
mod generators;
mod operands;
mod replaced;
mod results;
mod shadow;
mod sources;
mod subregisters;

use isel_patterns::{Backend, Node, Pattern};
use isel_source::{Diagnostic, SourceMap, Span};
use isel_tablegen::Record;
use rustc_hash::{FxHashMap, FxHashSet};

pub use features::{Subtarget, SubtargetByFlags};
pub use finding::{Case, Finding};
pub use generators::check_generators;
pub use operands::check_operands;

use crate::probe::{HooksByMode, Probes};
use crate::{codes, modes};

/// Everything that is doubtful about `backend`, in the order of the places to blame. A warning is
/// looked for only if `wanted` says so of its code.
pub fn check<'a>(
    backend: &'a Backend<'a>,
    map: &SourceMap,
    hooks: HooksByMode<'a>,
    subtargets: SubtargetByFlags<'_>,
    wanted: &dyn Fn(&str) -> bool,
) -> Vec<Finding<'a>> {
    let probes = Probes::new(hooks);
    let mut report = Report::new(map);
    sources::ignored_conditions(backend, &mut report);
    dropped::check(backend, &mut report);

    let mut parts = subregisters::Parts::default();
    let is_written =
        |&pattern: &Pattern<'_>| !pattern.is_variant() && !modes::is_ruled_out(pattern);
    let mut patterns: Vec<_> = backend.unsorted_patterns().filter(is_written).collect();
    for &pattern in &patterns {
        sources::immediate_kinds(pattern, &mut report);
        sources::matches_everything(pattern, &mut report);
        results::chain(pattern, &mut report);
        results::count(pattern, &mut report);
        results::fixed_registers(pattern, &mut report);
        if let Some(found) = results::idle_output(pattern) {
            report.add(pattern.record(), found);
        }
        arguments::check(pattern, &mut report);
        parts.check(pattern, &mut report);
    }
    canonical::check(&patterns, &mut report);

    let mut conditions = conditions::Conditions::new(backend, map);
    let mut replaced = FxHashSet::default();
    if wanted(codes::PREDICATES_REPLACED) {
        replaced = replaced::check(&patterns, &mut conditions, &mut report);
    }
    if wanted(codes::MISSING_FEATURE) {
        patterns.retain(|pattern| !replaced.contains(&pattern.record()));
        features::check(&patterns, &mut conditions, subtargets, &mut report);
    }
    if wanted(codes::SHADOWED_PATTERN) || wanted(codes::WIDER_IMMEDIATE_WINS) {
        shadow::check(backend, &probes, &replaced, &mut report);
    }
    let mut found = report.finish();
    found.retain(|finding| wanted(finding.first().code));
    found
}

/// What has been found. One line of a multiclass may make thousands of records, so each code is
/// reported once for each place.
struct Report<'m, 'a> {
    map: &'m SourceMap,
    found: Vec<(Finding<'a>, FxHashSet<Record<'a>>)>,
    places: FxHashMap<(&'static str, Span, Option<String>), usize>,
}

impl<'m, 'a> Report<'m, 'a> {
    fn new(map: &'m SourceMap) -> Self {
        Self { map, found: Vec::new(), places: FxHashMap::default() }
    }

    /// Adds what is wrong with `record`.
    fn add(&mut self, record: Record<'a>, diagnostic: Diagnostic) {
        // Each error has to be repaired, even if another is at the same place.
        let apart = diagnostic.is_error().then(|| diagnostic.message.replace(record.name(), ""));
        let place = (diagnostic.code, diagnostic.span(), apart);
        let index = *self.places.entry(place).or_insert(self.found.len());
        if index == self.found.len() {
            self.found.push((Finding { cases: Vec::new() }, FxHashSet::default()));
        }
        let (finding, records) = &mut self.found[index];
        if records.insert(record) {
            finding.cases.push(Case { record: Some(record), diagnostic });
        }
    }

    fn finish(self) -> Vec<Finding<'a>> {
        let mut found: Vec<_> = self.found.into_iter().map(|(finding, _)| finding).collect();
        found.sort_by_key(|finding| finding.first().span());
        found
    }
}

/// Labels the `def` of `record`, if the place to blame is in a class, and each `defm` that it came
/// through.
pub(crate) fn show_the_way(
    mut diagnostic: Diagnostic,
    record: Record<'_>,
    map: &SourceMap,
) -> Diagnostic {
    let (def, place) = (record.span(), diagnostic.span());
    let same_file =
        map.file(def).map(|file| file.path()) == map.file(place).map(|file| file.path());
    let in_def = same_file && def.start <= place.start;
    if !in_def && !diagnostic.related.iter().any(|label| label.span == def) {
        diagnostic = diagnostic.also(def, format!("in {}", name_of(record)));
    }
    for step in record.instantiations() {
        diagnostic =
            diagnostic.also(step.span, format!("through this use of `{}`", step.multiclass));
    }
    diagnostic
}

/// The outermost `defm` that made `record`, or else its own `def`.
fn origin(record: Record<'_>) -> Span {
    record.instantiations().last().map_or(record.span(), |outermost| outermost.span)
}

/// The text of each of the backend's files whose name ends in `ending`.
fn code_files<'m>(map: &'m SourceMap, ending: &'m str) -> impl Iterator<Item = &'m str> {
    let files = map.files().iter();
    let files =
        files.filter(move |file| file.path().to_str().is_some_and(|it| it.ends_with(ending)));
    files.map(|file| file.text())
}

fn name_of(record: Record<'_>) -> String {
    if record.is_anonymous() { "this pattern".into() } else { format!("`{record}`") }
}

/// Blames `node` where the pattern's text has it, and shows it inside its fragment too.
fn at(diagnostic: Diagnostic, pattern: Pattern<'_>, node: Node<'_>, text: &str) -> Diagnostic {
    let written = place(pattern, node);
    let diagnostic = diagnostic.at(written, text);
    let is_leaf_fragment = node.children().len() == 0;
    match node.span() == written || is_leaf_fragment {
        true => diagnostic,
        false => diagnostic.also(node.span(), "which expands to this"),
    }
}

/// Where `node` is written. The result of an instruction's own pattern is written nowhere.
pub(crate) fn place(pattern: Pattern<'_>, node: Node<'_>) -> Span {
    Some(node.written_span()).filter(|span| !span.is_none()).unwrap_or(pattern.record().span())
}

/// The instruction or other record at the head of a node, for a message.
fn head(node: Node<'_>) -> String {
    match (node.intrinsic(), node.record()) {
        (Some(intrinsic), _) => intrinsic.record.to_string(),
        (None, Some(record)) => record.to_string(),
        (None, None) => node.brief(),
    }
}
