//! The checks that an exercise can make.

use isel::source::plural;
use serde::{Deserialize, Serialize};

/// One thing that an answer must do.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged, deny_unknown_fields, rename_all_fields = "kebab-case")]
#[serde(expecting = "one of the checks that docs/writing.md lists")]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Check {
    /// Every node of a dump is selected, in `at_most` instructions, with `uses` and not `avoids`,
    /// and the selected code does what the dump does.
    Select {
        select: String,
        #[serde(default)]
        flags: String,
        vary: Option<Variation>,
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
        vary: Option<Variation>,
    },
    /// `RECORD.Field` has the value that `is` gives, once the TableGen of `after` is added.
    Field { field: String, is: String, after: Option<String> },
    /// A record exists, and derives from the class that `is` names.
    Record { record: String, is: Option<String> },
    /// These records all come from one `def` or `defm`, as they do in a loop.
    OneDef { one_def: Vec<String> },
    /// The main file has these tokens just once, however they are spaced.
    Once { once: String },
    /// Just one record has a pattern that yields this instruction.
    OnePattern { one_pattern: String },
    /// A pattern that yields an instruction has the source that `is` gives.
    Pattern { pattern: String, is: String },
    /// `isel check` does not give a warning.
    NoWarning { no_warning: String },
}

/// More dumps, made of one: each has one of `to` wherever that has `from`.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the line above covers both")]
pub struct Variation {
    pub from: String,
    pub to: Vec<String>,
}

impl Check {
    /// Whether it can be made of a file that is no backend.
    pub(crate) fn needs_only_records(&self) -> bool {
        use Check::*;
        matches!(self, Field { .. } | Record { .. } | OneDef { .. } | Once { .. })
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
            Self::Select { select, flags, vary, at_most, uses, avoids } => {
                let mut goal =
                    format!("{} is selected to the right code", with_flags(select, flags));
                goal.extend(
                    at_most.map(|most| format!(" in at most {}", plural(most, "instruction"))),
                );
                for (word, names) in [("with", uses), ("without", avoids)] {
                    if !names.is_empty() {
                        goal += &format!(", {word} {}", names.join(" and "));
                    }
                }
                goal + &also(vary.as_ref())
            }
            Self::Rejects { rejects, flags, vary } => {
                format!("{} cannot be selected{}", with_flags(rejects, flags), also(vary.as_ref()))
            }
            Self::Field { field, is, after: None } => format!("{field} is {is}"),
            Self::Field { field, is, after: Some(text) } => {
                format!("after `{text}`, {field} is {is}")
            }
            Self::OneDef { one_def } => format!("{} come from one def", one_def.join(", ")),
            Self::Once { once } => format!("the file has `{once}` just once"),
            Self::OnePattern { one_pattern } => format!("just one pattern yields {one_pattern}"),
            Self::Record { record, is: None } => format!("{record} is defined"),
            Self::Record { record, is: Some(class) } => format!("{record} derives from {class}"),
            Self::Pattern { pattern, is } => format!("{pattern} matches {is}"),
            Self::NoWarning { no_warning } => format!("there is no {no_warning} warning"),
        }
    }
}

fn with_flags(dump: &str, flags: &str) -> String {
    if flags.is_empty() { dump.to_owned() } else { format!("{dump} ({flags})") }
}

fn also(vary: Option<&Variation>) -> String {
    vary.map_or_else(String::new, |it| {
        format!("; likewise with {} for {}", it.to.join(", "), it.from)
    })
}
