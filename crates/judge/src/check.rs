//! The checks that an exercise can make.

use isel::source::plural;
use serde::{Deserialize, Serialize};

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
                goal.extend(
                    at_most.map(|most| format!(" in at most {}", plural(most, "instruction"))),
                );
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
