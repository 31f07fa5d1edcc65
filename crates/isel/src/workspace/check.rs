//! Every error in a file, and warnings about what LLVM accepts but is wrong.

use isel_cxx::Options;
use isel_source::{Diagnostic, Severity};

use super::{Report, TdFile, WorkspaceRef, cxx};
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

impl CheckOptions {
    /// A code that is named outranks `all`.
    fn wants(&self, code: &str) -> bool {
        let said = |name: &str| {
            let has = |list: &[String]| list.iter().any(|given| given == name);
            (has(&self.allow) || has(&self.warn)).then(|| !has(&self.allow))
        };
        said(code).or(said("all")).unwrap_or(true)
    }
}

impl WorkspaceRef<'_> {
    pub fn check(self, file: &TdFile, options: &CheckOptions) -> Report<Checked> {
        let Report { value: records, diagnostics: mut found, mut map, .. } = self.records(file);
        let mut checked = Checked::default();
        if let Some(records) = &records {
            self.begin("expanding patterns");
            let built = records.built();
            let mut errors = built.diagnostics.clone();
            errors.extend(isel_analysis::check_operands(records, &map));
            errors.sort_by_key(Diagnostic::span);
            found.extend(errors);
            if let Some(backend) = &built.backend {
                self.begin("checking patterns");
                checked.patterns = backend.patterns().len();
                let (code, subtarget) =
                    (cxx::read_code(file, self.sources, &mut map), Options::default());
                let hooks = cxx::hooks_by_mode(records, &code, &subtarget);
                found.extend(isel_analysis::check(backend, &map, hooks, &|code| {
                    options.wants(code)
                }));
                if options.gisel != GiselSkips::Omitted {
                    let skips = gisel::skips(&isel_gisel::Rules::import(backend));
                    let merges = options.gisel == GiselSkips::Merged;
                    found.extend(if merges { gisel::merged(skips) } else { skips });
                    found.extend(gisel::file_left_out(&file.path, self.sources, &map));
                }
            }
        }
        found.retain(|found| found.severity != Severity::Warning || options.wants(found.code));
        Report::new(checked, found, map)
    }
}
