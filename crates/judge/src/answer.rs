//! Puts each check to the reader's files. A fault is the `Err`, in words for the reader.

use isel::source::{Severity, plural};
use isel::tablegen::{Record, Records};
use isel::workspace::{
    CheckOptions, Detail, GiselSkips, LoadedBackend, LoadedRecords, Report, SelectInput, Selection,
    TdFile, VerifyOptions, VerifyOutcome,
};
use isel::{Style, Workspace};

use crate::{Check, shape};

pub struct Answer<'a> {
    workspace: &'a Workspace,
    main: &'a str,
    file: TdFile,
}

impl<'a> Answer<'a> {
    pub fn new(workspace: &'a Workspace, main: &'a str) -> Self {
        Self { workspace, main, file: TdFile::new(main) }
    }

    pub fn records(&self) -> Result<LoadedRecords, String> {
        without_errors(self.workspace.records(&self.file))
    }

    pub fn patterns(&self) -> Result<LoadedBackend, String> {
        without_errors(self.workspace.patterns(&self.file))
    }

    pub fn test(&self, check: &Check) -> Result<(), String> {
        match check {
            Check::Select { select, flags, at_most, uses, avoids } => {
                let chosen = chosen_instructions(self.select(select, flags)?)?;
                within_budget(&chosen, *at_most, uses, avoids)
                    .map_err(|fault| format!("{fault}, but it selects {}", chosen.join(", ")))
            }
            Check::Rejects { rejects, flags } => {
                let report = self.select(rejects, flags)?;
                if report.diagnostics.iter().any(|found| found.code == "cannot-select") {
                    return Ok(());
                }
                let chosen = chosen_instructions(report)?;
                Err(format!("it must not match, but it selects {}", chosen.join(", ")))
            }
            Check::Field { field, is } => self.field(field, is),
            Check::Record { record, is } => {
                let records = self.records()?;
                let def = def(&records, record)?;
                let lacks = is.as_ref().filter(|class| !def.is_a(class));
                lacks.map_or(Ok(()), |class| Err(format!("{record} does not derive from {class}")))
            }
            Check::Pattern { pattern, is } => self.pattern(pattern, is),
            Check::NoWarning { no_warning } => self.no_warning(no_warning),
            Check::Verify { verify } => self.verify(verify),
        }
    }

    fn select(&self, dump: &str, flags: &str) -> Result<Report<Option<Selection>>, String> {
        let flags: Vec<_> = flags.split_whitespace().map(str::to_owned).collect();
        let input = SelectInput::from_flags(self.main, dump, &flags)?;
        Ok(self.workspace.select(&input, Detail::default()))
    }

    fn field(&self, path: &str, wanted: &str) -> Result<(), String> {
        let (name, field) = path.rsplit_once('.').ok_or(format!("{path} is not RECORD.Field"))?;
        let records = self.records()?;
        let value = def(&records, name)?.value(field);
        let value = value.ok_or(format!("{name} has no field {field}"))?.to_string();
        if value == wanted { Ok(()) } else { Err(format!("{path} is {value}, not {wanted}")) }
    }

    fn pattern(&self, instruction: &str, wanted: &str) -> Result<(), String> {
        let backend = self.patterns()?;
        let own = backend.listed_patterns().into_iter().filter(|pattern| {
            pattern
                .result()
                .walk()
                .any(|node| node.record().is_some_and(|it| it.name() == instruction))
        });
        let sources: Vec<_> = own.map(|pattern| shape::of(pattern.source())).collect();
        if sources.iter().any(|source| shape::same(source, wanted)) {
            Ok(())
        } else if sources.is_empty() {
            Err(format!("no pattern yields {instruction}"))
        } else {
            Err(format!("{instruction} matches only {}", sources.join(" and ")))
        }
    }

    fn no_warning(&self, code: &str) -> Result<(), String> {
        let gisel =
            if code.starts_with("gisel") { GiselSkips::Merged } else { GiselSkips::Omitted };
        let report =
            self.workspace.check(&self.file, &CheckOptions { gisel, ..Default::default() });
        let mut warnings = report.diagnostics.iter().filter(|it| it.severity == Severity::Warning);
        if report.has_errors() || warnings.any(|warning| warning.code == code) {
            return Err(format!(
                "{}{}\n",
                report.render_diagnostics(Style::Plain),
                report.summary()
            ));
        }
        Ok(())
    }

    fn verify(&self, glob: &str) -> Result<(), String> {
        // `*` is every pattern of the answer, even one that yields no instruction.
        let own = glob == "*";
        let instruction = (!own).then(|| glob.to_owned());
        let options = VerifyOptions { own, instruction, ..Default::default() };
        let report = self.workspace.verify(&self.file, &options);
        let mut counterexamples = String::new();
        if let Some(verification) = &report.value {
            for pattern in &verification.patterns {
                if matches!(pattern.outcome, VerifyOutcome::Counterexample(_)) {
                    counterexamples += &verification.render_pattern(pattern, &report.map);
                }
            }
        }
        without_errors(report).map(drop).map_err(|errors| counterexamples + &errors)
    }
}

fn def<'r>(records: &'r Records, name: &str) -> Result<Record<'r>, String> {
    records.def(name).ok_or_else(|| format!("there is no record {name}"))
}

fn without_errors<T>(mut report: Report<Option<T>>) -> Result<T, String> {
    let value = report.value.take().filter(|_| !report.has_errors());
    value.ok_or_else(|| report.render_diagnostics(Style::Plain))
}

/// Every instruction that was emitted, provided that every node was selected and decided.
fn chosen_instructions(report: Report<Option<Selection>>) -> Result<Vec<String>, String> {
    let blocks = without_errors(report)?.blocks;
    for decision in blocks.iter().flat_map(|block| &block.decisions) {
        if let Some(undecided) = &decision.undecided {
            let (node, needs) = (&decision.name, undecided.needs.join(", "));
            return Err(format!("{node} is undecided: it waits on {needs}"));
        }
    }
    Ok(blocks.into_iter().flat_map(|block| block.instructions).collect())
}

fn within_budget(
    chosen: &[String],
    at_most: Option<usize>,
    uses: &[String],
    avoids: &[String],
) -> Result<(), String> {
    let over = at_most.filter(|&most| chosen.len() > most);
    let over = over.map(|most| format!("it must take at most {}", plural(most, "instruction")));
    let missing = uses.iter().filter(|name| !chosen.contains(name));
    let present = avoids.iter().filter(|name| chosen.contains(name));
    let faults: Vec<_> = (over.into_iter())
        .chain(missing.map(|name| format!("it must use {name}")))
        .chain(present.map(|name| format!("it must not use {name}")))
        .collect();
    if faults.is_empty() { Ok(()) } else { Err(faults.join(" and ")) }
}
