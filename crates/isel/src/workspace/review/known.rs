//! Known warnings: what identifies one, and the file that lists them.
//!
//! A line of the file is a code and the record that the warning is about:
//!
//! ```text
//! non-canonical DEC
//! non-canonical (mul GPR:$a, 8) (SHLI GPR:$a, 3) [HasShift]
//! ```
//!
//! A record with no name is told by what it says. A line holds no path, line number, number of an
//! anonymous record or wording of a message about a record, so it outlives changes to all of those.
//! It accepts one copy of its warning.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use isel_analysis::{Case, Finding};
use isel_source::{Diagnostic, Severity, SourceMap, Sources, near_names};
use isel_tablegen::Record;
use rustc_hash::FxHashSet;

use crate::workspace::check::warning_codes;

const HEADER: &str =
    "# The warnings that `isel check --known` accepts. `--format known` writes this file.\n";
const ANONYMOUS: &str = "anonymous_";

/// The fields that say what a pattern, an alias or a fragment is.
const TELLING_FIELDS: [&str; 7] = [
    "PatternToMatch",
    "ResultInstrs",
    "Pattern",
    "AsmString",
    "ResultInst",
    "Fragments",
    "Predicates",
];

/// A line of the file.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Warning(String);

impl Warning {
    pub fn of(case: &Case<'_>) -> Self {
        let subject = case.record.map_or_else(|| case.diagnostic.message.clone(), describe);
        Self::new(&format!("{} {subject}", case.diagnostic.code))
    }

    fn new(line: &str) -> Self {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut parts = line.split(ANONYMOUS);
        let start = parts.next();
        let rest = parts.map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit()));
        Self(start.into_iter().chain(rest).collect::<Vec<_>>().join(ANONYMOUS))
    }

    fn code(&self) -> &str {
        self.0.split(' ').next().unwrap_or_default()
    }
}

fn describe(record: Record<'_>) -> String {
    // A `defm` with no name numbers even those of its records that have one.
    if !record.name().contains(ANONYMOUS) {
        return record.name().to_owned();
    }
    let values = TELLING_FIELDS.iter().filter_map(|&field| {
        let only = record.list(field).filter(|list| field != "Predicates" && list.len() == 1);
        let value = only.and_then(|list| list.iter().next()).or(record.value(field))?;
        Some(value.to_string()).filter(|text| text != "[]" && text != "?")
    });
    let values: Vec<_> = values.collect();
    if values.is_empty() { record.name().to_owned() } else { values.join(" ") }
}

/// How many copies there are of each warning.
#[derive(Default)]
pub(super) struct Tally(BTreeMap<Warning, usize>);

impl Tally {
    /// A record counts once for a place, however many patterns it expands to.
    pub fn of(findings: &[Finding<'_>]) -> Self {
        let (mut tally, mut seen) = (Self::default(), FxHashSet::default());
        for case in findings.iter().flat_map(|finding| &finding.cases) {
            let found = &case.diagnostic;
            if found.severity == Severity::Warning
                && seen.insert((found.code, found.span(), case.record))
            {
                tally.add(Warning::of(case));
            }
        }
        tally
    }

    pub fn read(
        path: &Path,
        sources: &dyn Sources,
        map: &mut SourceMap,
    ) -> Result<Self, Diagnostic> {
        let text = sources.read(path).map_err(|error| {
            Diagnostic::error("missing-file", format!("cannot read `{}`: {error}", path.display()))
                .help("`isel check FILE.td --format known` prints a file of known warnings")
        })?;
        let file = map.add(path, &text)?;
        let (mut tally, mut start) = (Self::default(), 0);
        for line in file.text().split('\n') {
            let span = file.span(start, start + line.len());
            start += line.len() + 1;
            let warning = Warning::new(line);
            let code = warning.code();
            if code.is_empty() || code.starts_with('#') {
                continue;
            }
            if !warning_codes().any(|known| known == code) || warning.0 == code {
                let help = match near_names(code, warning_codes()).first() {
                    Some(near) if *near != code => format!("did you mean `{near}`?"),
                    _ => "`isel check FILE.td --format known` prints the file afresh".to_owned(),
                };
                return Err(Diagnostic::error("syntax", "this is not a known warning's line")
                    .at(span, "expected the code of a warning, and then its record")
                    .help(help));
            }
            tally.add(warning);
        }
        Ok(tally)
    }

    /// The file that accepts `cases`. It has every copy of each, or it would accept none.
    pub fn write<'a>(&self, cases: impl Iterator<Item = &'a Case<'a>>) -> String {
        let warnings: BTreeSet<_> = cases.map(Warning::of).collect();
        let lines = warnings.iter().map(|it| format!("{}\n", it.0).repeat(self.count(it)));
        HEADER.to_owned() + &lines.collect::<String>()
    }

    pub fn count(&self, warning: &Warning) -> usize {
        self.0.get(warning).copied().unwrap_or(0)
    }

    /// The lines that this has more of than `other`, among the codes that `counts` accepts.
    pub fn beyond(&self, other: &Self, counts: impl Fn(&str) -> bool) -> Vec<String> {
        let counted = self.0.iter().filter(|(warning, _)| counts(warning.code()));
        counted
            .flat_map(|(it, count)| vec![it.0.clone(); count.saturating_sub(other.count(it))])
            .collect()
    }

    /// Adds a copy, and names it by a hash and its number among the copies. The hash is FNV-1a,
    /// since those of the standard library may change from one release to the next.
    pub fn fingerprint(&mut self, warning: Warning) -> String {
        let hash = warning.0.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        });
        format!("{hash:016x}:{}", self.add(warning))
    }

    fn add(&mut self, warning: Warning) -> usize {
        let count = self.0.entry(warning).or_default();
        *count += 1;
        *count
    }
}
