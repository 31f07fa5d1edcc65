//! `ARM::parseArch` and `ARM::getArchName`, of LLVM's TargetParser library.
//!
//! With them a backend turns the version in a triple into a feature: `thumbv7m` into `armv7-m`.

use super::target::named;
use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::Family;

/// The member of `ArchKind` for an architecture, however a triple or a feature spells it.
fn kind(architecture: &str) -> Option<String> {
    let version = architecture[architecture.find('v')?..].trim_end_matches("eb").replace('-', "");
    let version = match version.as_str() {
        "v5" => "v5t",
        "v5e" => "v5te",
        "v6j" => "v6",
        "v6hl" => "v6k",
        "v6sm" => "v6m",
        "v6z" | "v6zk" => "v6kz",
        "v7" | "v7l" | "v7hl" => "v7a",
        "v8" | "v8l" => "v8a",
        "v9" => "v9a",
        other => other,
    };
    let name = format!("ARM{}", version.to_uppercase());
    Some(name.replace(".BASE", "Baseline").replace(".MAIN", "Mainline").replace('.', "_"))
}

impl Evaluator<'_, '_> {
    pub(super) fn target_parser_function(&self, call: &Call<'_>) -> Modelled {
        // Each architecture is one of the backend's features. So are a few synonyms, with longer names.
        let feature = |wanted: &str| {
            let features = self.program.feature_table.features.iter();
            let names =
                features.filter_map(|it| it.string("Name")).filter(|it| it.starts_with("armv"));
            names.filter(|it| kind(it).as_deref() == Some(wanted)).min_by_key(|it| it.len())
        };
        Ok(match (call.owner, call.name, call.arguments) {
            ("ARM", "parseArch", [text]) => {
                let found = kind(text.text()?).filter(|it| feature(it).is_some());
                Some(named(found.as_deref().unwrap_or("INVALID")))
            }
            ("ARM", "getArchName", [kind]) => feature(kind.name_in(Family::Other)?).map(Into::into),
            _ => None,
        })
    }
}
