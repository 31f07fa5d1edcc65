//! What `listing.toml` and `chapter.toml` may say. `docs/writing.md` describes each key.

use std::collections::BTreeMap;

use isel_judge::Check;
use serde::{Deserialize, Deserializer};

use crate::{munch, toy};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    pub caption: Option<String>,
    pub include: Option<Vec<String>>,
    pub main: Option<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub fails: Vec<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub warns: Vec<String>,
    pub rules: Vec<String>,
    /// The files that no run of `isel` here depends on, so that editing them would show nothing.
    pub inert: Vec<String>,
    pub run: BTreeMap<String, String>,
    pub recorded: BTreeMap<String, Recording>,
    pub differs: BTreeMap<String, String>,
    pub exercise: Option<Exercise>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub include: Vec<String>,
}

/// Where a file that `llc` wrote came from.
#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "\"FILE FUNCTION…\" or { from, by }")]
pub enum Recording {
    /// A file of `listings/corpus/dags`, and the functions or blocks to take from it.
    Corpus(String),
    /// The listing's own source file, and the command that was run on it.
    Own { from: String, by: String },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Exercise {
    pub goal: String,
    pub hints: Vec<String>,
    pub why: String,
    pub starter_fails: String,
    pub wrong_fails: String,
    /// What its own instructions compute, as in a `.meanings` file.
    #[serde(default)]
    pub meanings: String,
    #[serde(default)]
    pub check: Vec<Check>,
    /// In place of `check`: what must hold when the answer is built into Toy.
    pub llc: Option<toy::exercise::Checks>,
    /// In place of `check`: the blocks on which the reader's selector must agree with `isel`.
    pub munch: Option<munch::exercise::Checks>,
    /// The mutants of the solution that are right too, and why each is.
    #[serde(default)]
    pub equivalent: BTreeMap<String, String>,
}

fn one_or_many<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a code, or a list of codes")]
    enum Codes {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Codes::deserialize(input)? {
        Codes::One(code) => vec![code],
        Codes::Many(codes) => codes,
    })
}
