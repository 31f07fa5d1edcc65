//! Names for records that survive an edit elsewhere. `anonymous_12` does not, so a record with such
//! a name is known by its fields.

use isel_tablegen::{Record, RecordId, Value};
use rustc_hash::FxHashMap;

use super::Digest;

const ANONYMOUS: &str = "anonymous_";
/// How far anonymous records are followed into each other. They may form a cycle.
const DEPTH: u32 = 8;

#[derive(Default)]
pub(crate) struct Names(FxHashMap<(RecordId, u32), Digest>);

/// `anonymous_12_rr`, which an unnamed `defm` makes, as `anonymous__rr`.
pub(crate) fn without_numbers(name: &str) -> String {
    let mut parts = name.split(ANONYMOUS);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, it| {
        all + ANONYMOUS + it.trim_start_matches(|c: char| c.is_ascii_digit())
    })
}

impl Names {
    pub fn of(&mut self, record: Record<'_>) -> Digest {
        self.record(record, DEPTH)
    }

    fn record(&mut self, record: Record<'_>, depth: u32) -> Digest {
        if let Some(&known) = self.0.get(&(record.id(), depth)) {
            return known;
        }
        let mut digest = Digest::of(&without_numbers(record.name()));
        if depth > 0 && record.name().contains(ANONYMOUS) {
            let fields =
                record.fields().map(|it| self.value(it.value(), depth - 1).text(it.name()));
            digest = digest.and(Digest::of_set(fields));
        }
        self.0.insert((record.id(), depth), digest);
        digest
    }

    fn value(&mut self, value: Value<'_>, depth: u32) -> Digest {
        match value {
            Value::Def(record) => self.record(record, depth),
            Value::List(list) => {
                list.iter().fold(Digest::of("["), |all, it| all.and(self.value(it, depth)))
            }
            Value::Dag(dag) => {
                let operator = self.value(dag.operator(), depth);
                dag.args().fold(operator, |all, it| all.and(self.value(it.value, depth)))
            }
            Value::String(text) => {
                Digest::of(&without_numbers(&isel_cxx::tokens(text.as_str()).join(" ")))
            }
            other => Digest::of(&without_numbers(&other.to_string())),
        }
    }
}
