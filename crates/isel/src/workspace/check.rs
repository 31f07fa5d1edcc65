//! Every error in a file, and warnings about what LLVM accepts but is wrong.

use isel_analysis::{Finding, codes};
use isel_cxx::Options;
use isel_source::{Diagnostic, Severity, SourceMap};

use super::{LoadedRecords, Report, TdFile, WorkspaceRef, cxx};
use crate::gisel;

/// Which warnings to give. The default is all but GlobalISel's.
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    /// The codes of warnings to leave out, or `all`.
    pub allow: Vec<String>,
    /// The codes of warnings to give even so.
    pub warn: Vec<String>,
    /// What to say of the patterns that GlobalISel does not import.
    pub gisel: GiselSkips,
}

/// How to report the patterns that GlobalISel does not import.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GiselSkips {
    /// Not at all.
    #[default]
    Omitted,
    /// Once for each line and reason, with a count.
    Merged,
    /// Once for each pattern, as LLVM counts them.
    Each,
}

/// How much was checked.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Checked {
    /// The number of patterns. None are checked if one has an error.
    pub patterns: usize,
}

/// Every code that `check` can give as a warning.
pub(crate) fn warning_codes() -> impl Iterator<Item = &'static str> {
    codes::WARNINGS.iter().copied().chain([
        "unused-argument",
        "type-contradiction",
        "gisel-skipped",
        "gisel-ignored",
    ])
}

impl CheckOptions {
    /// A code that is named outranks `all`.
    pub(super) fn wants(&self, code: &str) -> bool {
        let said = |name: &str| {
            let has = |list: &[String]| list.iter().any(|given| given == name);
            (has(&self.allow) || has(&self.warn)).then(|| !has(&self.allow))
        };
        said(code).or(said("all")).unwrap_or(true)
    }
}

impl WorkspaceRef<'_> {
    pub fn check(self, file: &TdFile, options: &CheckOptions) -> Report<Checked> {
        let Report { value: records, diagnostics, mut map, .. } = self.records(file);
        let (checked, found) = self.find(file, records.as_ref(), diagnostics, &mut map, options);
        let diagnostics = found.iter().map(|finding| to_diagnostic(finding, &map)).collect();
        Report::new(checked, diagnostics, map)
    }

    /// All that is wrong with a file that has been loaded into `map`, after what the loader said.
    pub(super) fn find<'a>(
        self,
        file: &TdFile,
        records: Option<&'a LoadedRecords>,
        from_loader: Vec<Diagnostic>,
        map: &mut SourceMap,
        options: &CheckOptions,
    ) -> (Checked, Vec<Finding<'a>>) {
        let mut found: Vec<_> = from_loader.into_iter().map(Finding::from).collect();
        let mut checked = Checked::default();
        if let Some(records) = records {
            self.begin("expanding patterns");
            let built = records.built();
            let mut errors: Vec<_> = built.diagnostics.iter().cloned().map(Finding::from).collect();
            errors.extend(isel_analysis::check_operands(records, map));
            if let Some(backend) = &built.backend {
                errors.extend(isel_analysis::check_generators(backend, map));
            }
            errors.sort_by_key(|finding| finding.first().span());
            found.extend(errors);
            if let Some(backend) = &built.backend {
                self.begin("checking patterns");
                checked.patterns = backend.patterns().len();
                let (code, subtarget) =
                    (cxx::read_code(file, self.sources, map), Options::default());
                let hooks = cxx::hooks_by_mode(records, &code, &subtarget);
                let subtargets = |flags: &[String]| cxx::subtarget(records, &code, flags);
                let wanted = |code: &str| options.wants(code);
                let warnings = isel_analysis::check(backend, map, hooks, &subtargets, &wanted);
                // They borrow the C++ as well as the records, and the C++ ends here.
                found.extend(warnings.into_iter().map(|finding| finding.rebound(records)));
                if options.gisel != GiselSkips::Omitted {
                    let merges = options.gisel == GiselSkips::Merged;
                    found.extend(gisel::skips(&isel_gisel::Rules::import(backend), merges));
                    let left_out = gisel::file_left_out(&file.path, self.sources, map);
                    found.extend(left_out.map(Finding::from));
                }
            }
        }
        found.retain(|finding| {
            let first = finding.first();
            first.severity != Severity::Warning || options.wants(first.code)
        });
        (checked, found)
    }
}

/// The one message for all the cases of a finding.
pub(super) fn to_diagnostic(finding: &Finding<'_>, map: &SourceMap) -> Diagnostic {
    match gisel::is_skip(finding.first().code) {
        true => gisel::skip_diagnostic(finding),
        false => finding.diagnostic(map),
    }
}
