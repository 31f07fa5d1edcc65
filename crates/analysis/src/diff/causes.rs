//! Names the records and the C++ that are to blame for a changed pattern.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Cause;
use super::parts::Part;
use crate::identity::Digest;

/// One edit may change thousands of patterns, so each pair of records is compared once.
#[derive(Default)]
pub(super) struct Causes(FxHashMap<(String, Digest, Digest), Vec<Cause>>);

impl Causes {
    /// A record that only one side names is no cause: the pattern's own text shows it.
    pub fn between(&mut self, old: &[Rc<Part>], new: &[Rc<Part>]) -> Vec<Cause> {
        let is_in = |all: &[Rc<Part>], part: &Part| all.iter().any(|it| it.meaning == part.meaning);
        let mut causes: Vec<Cause> = Vec::new();
        for after in new.iter().filter(|it| !is_in(old, it)) {
            let was_it = |it: &&Rc<Part>| (it.kind, &it.name) == (after.kind, &after.name);
            let Some(before) = old.iter().filter(was_it).find(|it| !is_in(new, it)) else {
                continue;
            };
            let key = (after.name.clone(), before.meaning, after.meaning);
            causes.extend_from_slice(self.0.entry(key).or_insert_with(|| compare(before, after)));
        }
        causes.sort_by(|a, b| (a.kind, &a.name).cmp(&(b.kind, &b.name)));
        causes.dedup_by(|a, b| (a.kind, &a.name) == (b.kind, &b.name));
        causes
    }
}

fn compare(old: &Part, new: &Part) -> Vec<Cause> {
    let mut by_name = BTreeMap::<&str, [Vec<&Part>; 2]>::new();
    for (side, part) in [old, new].into_iter().enumerate() {
        part.reached.iter().for_each(|it| by_name.entry(&it.name).or_default()[side].push(it));
    }
    let mut causes = Vec::new();
    if old.own != new.own {
        causes.extend(cause(Some(old), Some(new)));
    }
    // What only one side reaches has most often come or gone with an edit to its caller.
    let mut one_sided = Vec::new();
    for [before, after] in by_name.values() {
        let list = if before.is_empty() || after.is_empty() { &mut one_sided } else { &mut causes };
        list.extend(cause(only_in(before, after), only_in(after, before)));
    }
    if causes.is_empty() { one_sided } else { causes }
}

/// The first overload that `others` lacks.
fn only_in<'p>(overloads: &[&'p Part], others: &[&Part]) -> Option<&'p Part> {
    overloads.iter().copied().find(|it| others.iter().all(|other| other.own != it.own))
}

fn cause(old: Option<&Part>, new: Option<&Part>) -> Option<Cause> {
    let (either, place) = (new.or(old)?, |part: &Part| part.place.clone());
    Some(Cause {
        kind: either.kind,
        name: either.name.clone(),
        old: old.map(place),
        new: new.map(place),
    })
}
