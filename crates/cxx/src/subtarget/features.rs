//! Which features a processor and a list of flags turn on.
//!
//! This is `getFeatures`, in `MCSubtargetInfo.cpp`. If `d` implies `f`, then `+d` turns on both,
//! `+d,-d` leaves `f` on, and `+d,-f` leaves neither.

use isel_source::{Diagnostic, near_names};
use isel_tablegen::{Record, RecordId, Records};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::codes;
use crate::options::Options;

/// A backend's features and processors, by the names that flags use.
pub(crate) struct FeatureTable<'a> {
    pub features: Vec<Record<'a>>,
    by_name: FxHashMap<String, Record<'a>>,
    processors: FxHashMap<&'a str, Record<'a>>,
    /// For each member of the subtarget that a feature sets, the value that it is set to.
    pub members: FxHashMap<&'a str, &'a str>,
}

pub(crate) type FeatureSet = FxHashSet<RecordId>;

pub(crate) fn flag_name(feature: Record<'_>) -> &str {
    feature.string("Name").unwrap_or("")
}

/// The member that a feature sets. Before LLVM 17 the field was called `Attribute`.
pub(crate) fn member_name(feature: Record<'_>) -> &str {
    feature.string("FieldName").or(feature.string("Attribute")).unwrap_or("")
}

/// A flag's name, and whether it turns the feature on.
fn split(flag: &str) -> (String, bool) {
    (flag.trim_start_matches(['+', '-']).to_lowercase(), !flag.starts_with('-'))
}

impl<'a> FeatureTable<'a> {
    pub fn new(records: &'a Records) -> Self {
        let features = records.derived("SubtargetFeature");
        let mut processors: FxHashMap<_, _> = records
            .derived("Processor")
            .into_iter()
            .map(|found| (flag_name(found), found))
            .collect();
        for alias in records.derived("ProcessorAlias") {
            let found = alias.string("Alias").and_then(|name| processors.get(name).copied());
            processors.extend(found.map(|found| (flag_name(alias), found)));
        }
        let member =
            |&feature: &Record<'a>| (member_name(feature), feature.string("Value").unwrap_or(""));
        Self {
            by_name: features
                .iter()
                .map(|&found| (flag_name(found).to_lowercase(), found))
                .collect(),
            members: features.iter().map(member).collect(),
            processors,
            features,
        }
    }

    /// The names of the processors, sorted.
    pub fn processors(&self) -> Vec<&'a str> {
        let mut names: Vec<_> =
            self.processors.keys().copied().filter(|it| !it.is_empty()).collect();
        names.sort_unstable();
        names
    }

    /// An error for each name in `options` that the backend does not define.
    pub fn check(&self, options: &Options) -> Vec<Diagnostic> {
        let cpu = options
            .cpu
            .iter()
            .filter(|cpu| *cpu != "generic" && !self.processors.contains_key(&***cpu));
        let cpu = cpu.map(|cpu| unknown("processor", cpu, self.processors.keys().copied()));
        let flags = options.features.iter().map(|flag| split(flag).0);
        let flags = flags.filter(|name| !self.by_name.contains_key(name));
        let flags =
            flags.map(|name| unknown("feature", &name, self.by_name.keys().map(|name| &**name)));
        cpu.chain(flags).collect()
    }

    /// The processor's features, its tuning's, and then each of the comma-separated `flags`.
    pub fn resolve(&self, cpu: &str, tuning: &str, flags: &str) -> FeatureSet {
        let mut on = FeatureSet::default();
        for (name, field) in [(cpu, "Features"), (tuning, "TuneFeatures")] {
            let features =
                self.processors.get(name).into_iter().flat_map(|found| found.defs(field));
            features.for_each(|feature| turn_on(&mut on, feature));
        }
        for (name, wanted) in flags.split(',').map(split) {
            match self.by_name.get(&name) {
                Some(&feature) if wanted => turn_on(&mut on, feature),
                Some(&feature) => self.turn_off(&mut on, feature),
                None => {}
            }
        }
        on
    }

    /// Whether each of the comma-separated `flags` is so already.
    pub fn agrees(&self, on: &FeatureSet, flags: &str) -> bool {
        let mut flags = flags.split(',').map(split);
        flags.all(|(name, wanted)| {
            self.by_name.get(&name).is_none_or(|found| on.contains(&found.id()) == wanted)
        })
    }

    /// Off goes whatever implies it, too.
    fn turn_off(&self, on: &mut FeatureSet, feature: Record<'a>) {
        let (mut pending, mut seen) = (vec![feature], FeatureSet::default());
        while let Some(next) = pending.pop() {
            if seen.insert(next.id()) {
                on.remove(&next.id());
                let implies =
                    |other: &&Record<'a>| other.defs("Implies").any(|implied| implied == next);
                pending.extend(self.features.iter().filter(implies));
            }
        }
    }
}

/// On goes whatever it implies, too.
pub(crate) fn turn_on(on: &mut FeatureSet, feature: Record<'_>) {
    let mut pending = vec![feature];
    while let Some(next) = pending.pop() {
        if on.insert(next.id()) {
            pending.extend(next.defs("Implies"));
        }
    }
}

fn unknown<'n>(kind: &str, name: &str, known: impl Iterator<Item = &'n str>) -> Diagnostic {
    let mut known: Vec<&str> = known.filter(|name| !name.is_empty()).collect();
    known.sort_unstable();
    let quoted = |names: &[&str]| names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>();
    let help = match (&*near_names(name, known.iter().copied()), known.len()) {
        (_, 0) => format!("it defines no {kind}s at all, so leave the flag out"),
        ([], 1..=12) => format!("it has {}", quoted(&known).join(", ")),
        ([], count) => format!("it has {count}, such as {}", quoted(&known[..4]).join(", ")),
        (near, _) => format!("did you mean {}?", quoted(near).join(" or ")),
    };
    Diagnostic::error(
        codes::UNKNOWN_SUBTARGET,
        format!("the backend has no {kind} called `{name}`"),
    )
    .help(help)
}
