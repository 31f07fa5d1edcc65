//! The checks that an exercise can make.

use isel::{Cache, Sources, Status};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Ran, Tree, codes, pairs, run_with};

/// One thing that an answer must do.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged, deny_unknown_fields, rename_all_fields = "kebab-case")]
#[serde(expecting = "a check: select, rejects, field, record, pattern, no-warning or verify")]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Check {
    /// Every node of a dump is selected, in `at_most` instructions, with `uses` and not `avoids`.
    Select {
        select: String,
        #[serde(default)]
        flags: String,
        at_most: Option<usize>,
        #[serde(default)]
        uses: Vec<String>,
        #[serde(default)]
        avoids: Vec<String>,
    },
    /// Some node of a dump cannot be selected.
    Rejects {
        rejects: String,
        #[serde(default)]
        flags: String,
    },
    /// `RECORD.Field` has the value that `is` gives.
    Field { field: String, is: String },
    /// A record exists, and derives from the class that `is` names.
    Record { record: String, is: Option<String> },
    /// A pattern that yields an instruction has the source that `is` gives.
    Pattern { pattern: String, is: String },
    /// `isel check` does not give a warning.
    NoWarning { no_warning: String },
    /// `isel verify` finds no counterexample for the instructions that a glob names.
    Verify { verify: String },
}

/// How one check went.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// What was asked for.
    pub goal: String,
    /// What is wrong, if anything.
    pub fault: Option<String>,
}

/// Judges the TableGen file `main`. If it does not load, that is the only finding.
pub fn judge(sources: &dyn Sources, cache: &Cache, main: &str, checks: &[Check]) -> Vec<Finding> {
    let answer = Answer { sources, cache, main };
    let only_records =
        checks.iter().all(|c| matches!(c, Check::Field { .. } | Check::Record { .. }));
    let loaded = succeeded(answer.isel(if only_records { "records" } else { "patterns" }, &[]));
    let mut findings = vec![Finding { goal: format!("{main} loads"), fault: loaded.err() }];
    if findings[0].fault.is_none() {
        let finding =
            |check: &Check| Finding { goal: check.goal(), fault: answer.test(check).err() };
        findings.extend(checks.iter().map(finding));
    }
    findings
}

impl Check {
    /// What goes without saying: an answer that selects code must compute the right values too.
    pub fn implied_by(checks: &[Self]) -> Option<Self> {
        let selects = checks.iter().any(|check| matches!(check, Self::Select { .. }));
        let verifies = checks.iter().any(|check| matches!(check, Self::Verify { .. }));
        (selects && !verifies).then(|| Self::Verify { verify: "*".to_owned() })
    }

    /// The flags with which it selects, if it does.
    pub fn flags(&self) -> Option<&str> {
        match self {
            Self::Select { flags, .. } | Self::Rejects { flags, .. } => Some(flags),
            _ => None,
        }
    }

    /// What the check asks for, in a few words.
    pub fn goal(&self) -> String {
        match self {
            Self::Select { select, flags, at_most, uses, avoids } => {
                let mut goal = format!("{} is selected", with_flags(select, flags));
                goal.extend(at_most.map(|most| format!(" in at most {}", instructions(most))));
                for (word, names) in [("with", uses), ("without", avoids)] {
                    if !names.is_empty() {
                        goal += &format!(", {word} {}", names.join(" and "));
                    }
                }
                goal
            }
            Self::Rejects { rejects, flags } => {
                format!("{} cannot be selected", with_flags(rejects, flags))
            }
            Self::Field { field, is } => format!("{field} is {is}"),
            Self::Record { record, is: None } => format!("{record} is defined"),
            Self::Record { record, is: Some(class) } => format!("{record} derives from {class}"),
            Self::Pattern { pattern, is } => format!("{pattern} matches {is}"),
            Self::NoWarning { no_warning } => format!("there is no {no_warning} warning"),
            Self::Verify { verify } if verify == "*" => {
                "isel verify finds no counterexample".into()
            }
            Self::Verify { verify } => format!("isel verify finds no counterexample for {verify}"),
        }
    }
}

fn with_flags(dump: &str, flags: &str) -> String {
    if flags.is_empty() { dump.to_owned() } else { format!("{dump} ({flags})") }
}

fn instructions(count: usize) -> String {
    format!("{count} instruction{}", if count == 1 { "" } else { "s" })
}

struct Answer<'a> {
    sources: &'a dyn Sources,
    cache: &'a Cache,
    main: &'a str,
}

impl Answer<'_> {
    fn isel(&self, command: &str, args: &[&str]) -> Ran {
        run_with(self.sources, self.cache, &[&[command, self.main], args].concat(), &|_, _| {})
    }

    fn test(&self, check: &Check) -> Result<(), String> {
        match check {
            Check::Select { select, flags, at_most, uses, avoids } => {
                let chosen = chosen_instructions(&succeeded(self.select(select, flags))?)?;
                within_budget(&chosen, *at_most, uses, avoids)
                    .map_err(|fault| format!("{fault}, but it selects {}", chosen.join(", ")))
            }
            Check::Rejects { rejects, flags } => {
                let ran = self.select(rejects, flags);
                if codes(&ran.err, "error").any(|code| code == "cannot-select") {
                    return Ok(());
                }
                let chosen = chosen_instructions(&succeeded(ran)?)?;
                Err(format!("it must not match, but it selects {}", chosen.join(", ")))
            }
            Check::Field { field, is } => self.field(field, is),
            Check::Record { record, is } => {
                let text = self.record(record)?;
                let mut classes = text.lines().next().unwrap_or_default().split(' ').skip(2);
                let lacks = is.as_ref().filter(|class| !classes.any(|name| name == *class));
                lacks.map_or(Ok(()), |class| Err(format!("{record} does not derive from {class}")))
            }
            Check::Pattern { pattern, is } => self.pattern(pattern, is),
            Check::NoWarning { no_warning } => {
                let flags: &[&str] =
                    if no_warning.starts_with("gisel") { &["--gisel"] } else { &[] };
                let ran = self.isel("check", flags);
                let warned = codes(&ran.err, "warning").any(|code| code == no_warning);
                if warned { Err(ran.err) } else { succeeded(ran).map(drop) }
            }
            Check::Verify { verify } => {
                // `*` is every pattern of the answer, even one that yields no instruction.
                let only: &[&str] =
                    if verify == "*" { &["--own"] } else { &["--instruction", verify] };
                let ran = self.isel("verify", only);
                succeeded(Ran { out: counterexamples(&ran.out), ..ran }).map(drop)
            }
        }
    }

    fn select(&self, dump: &str, flags: &str) -> Ran {
        let args: Vec<_> =
            [dump, "--format", "json"].into_iter().chain(flags.split_whitespace()).collect();
        let ran = self.isel("select", &args);
        // The JSON would only bury the diagnostics.
        if ran.status == Status::Done { ran } else { Ran { out: String::new(), ..ran } }
    }

    /// The record as `isel records` prints it, from its `def` on.
    fn record(&self, name: &str) -> Result<String, String> {
        let text = self.isel("records", &["--name", name]).out;
        let start = text.find(&format!("def {name} {{"));
        start.map(|start| text[start..].to_owned()).ok_or(format!("there is no record {name}"))
    }

    fn field(&self, path: &str, wanted: &str) -> Result<(), String> {
        let (name, field) = path.rsplit_once('.').ok_or(format!("{path} is not RECORD.Field"))?;
        let record = self.record(name)?;
        let fields = record.lines().filter_map(|line| line.split_once(" = "));
        let mut values = fields.filter(|(declared, _)| declared.rsplit(' ').next() == Some(field));
        let (_, value) = values.next().ok_or(format!("{name} has no field {field}"))?;
        let value = value.strip_suffix(';').unwrap_or(value);
        if value == wanted { Ok(()) } else { Err(format!("{path} is {value}, not {wanted}")) }
    }

    fn pattern(&self, instruction: &str, wanted: &str) -> Result<(), String> {
        let shape = |text: &str| Tree::parse(text).map(|tree| tree.to_string());
        let yields = |result: &str| {
            Tree::parse(result).is_some_and(|tree| tree.any(&|node| node.label == instruction))
        };
        let text = succeeded(self.isel("patterns", &["--format", "llvm"]))?;
        let own = pairs(&text).into_iter().filter(|(_, result)| yields(result));
        let sources: Vec<_> = own.filter_map(|(source, _)| shape(source)).collect();
        if shape(wanted).is_some_and(|wanted| sources.contains(&wanted)) {
            Ok(())
        } else if sources.is_empty() {
            Err(format!("no pattern yields {instruction}"))
        } else {
            Err(format!("{instruction} matches only {}", sources.join(" and ")))
        }
    }
}

/// What `isel verify` prints, without the patterns in which it found nothing.
fn counterexamples(report: &str) -> String {
    let lines: Vec<_> = report.split_inclusive('\n').collect();
    let patterns = lines.chunk_by(|_, next| next.starts_with(' ')).map(<[_]>::concat);
    patterns.filter(|pattern| pattern.contains("\n  counterexample: ")).collect()
}

fn succeeded(ran: Ran) -> Result<String, String> {
    if ran.status == Status::Done { Ok(ran.out) } else { Err(ran.out + &ran.err) }
}

/// Every instruction that `isel select --format json` emitted, provided that all were decided.
fn chosen_instructions(json: &str) -> Result<Vec<String>, String> {
    fn list<'a>(value: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
        value[key].as_array().into_iter().flatten()
    }
    let selection: Value = serde_json::from_str(json).map_err(|error| error.to_string())?;
    let mut decisions = list(&selection, "blocks").flat_map(|block| list(block, "decisions"));
    if let Some(open) = decisions.find(|decision| decision["decided"] == false) {
        let needs: Vec<_> = list(open, "needs").filter_map(Value::as_str).collect();
        let node = open["node"].as_str().unwrap_or_default();
        return Err(format!("{node} is undecided: it waits on {}", needs.join(", ")));
    }
    let names = list(&selection, "blocks").flat_map(|block| list(block, "instructions"));
    Ok(names.filter_map(Value::as_str).map(str::to_owned).collect())
}

fn within_budget(
    chosen: &[String],
    at_most: Option<usize>,
    uses: &[String],
    avoids: &[String],
) -> Result<(), String> {
    let over = at_most.filter(|&most| chosen.len() > most);
    let over = over.map(|most| format!("it must take at most {}", instructions(most)));
    let missing = uses.iter().filter(|name| !chosen.contains(name));
    let present = avoids.iter().filter(|name| chosen.contains(name));
    let faults: Vec<_> = (over.into_iter())
        .chain(missing.map(|name| format!("it must use {name}")))
        .chain(present.map(|name| format!("it must not use {name}")))
        .collect();
    if faults.is_empty() { Ok(()) } else { Err(faults.join(" and ")) }
}
