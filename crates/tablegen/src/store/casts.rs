//! What each `!cast` came to, so that an editor can follow a pasted name.
//!
//! A cast is rewritten a step at a time: `NAME#"rr"` becomes `"ADD"#"rr"`, and that becomes the def
//! `ADDrr`. Each step is noted, and the defs of a cast are those that its steps lead to. Equal
//! expressions are one value, so two loops that cast the same text share their defs.

use isel_source::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{RecordId, Store, ValueId};

#[derive(Clone, Default)]
pub(crate) struct Casts {
    written: Vec<(Span, ValueId)>,
    steps: FxHashSet<(ValueId, ValueId)>,
}

impl Store {
    pub fn note_cast(&mut self, span: Span, value: ValueId) {
        if let Some(casts) = &mut self.casts {
            casts.written.push((span, value));
        }
    }

    pub fn note_cast_step(&mut self, from: ValueId, to: ValueId) {
        if let Some(casts) = &mut self.casts
            && from != to
            && (to.as_def().is_some() || self.values.node(to).is_some())
        {
            casts.steps.insert((from, to));
        }
    }
}

impl Casts {
    /// Each cast as written, with its defs in the order in which they were made.
    pub fn defs(&self) -> Vec<(Span, Vec<RecordId>)> {
        let mut next = FxHashMap::<_, Vec<_>>::default();
        self.steps.iter().for_each(|&(from, to)| next.entry(from).or_default().push(to));
        let follow = |&(span, first): &(Span, ValueId)| {
            let (mut seen, mut pending) = (FxHashSet::from_iter([first]), vec![first]);
            while let Some(value) = pending.pop() {
                pending
                    .extend(next.get(&value).into_iter().flatten().filter(|it| seen.insert(**it)));
            }
            let mut defs: Vec<_> = seen.into_iter().filter_map(|value| value.as_def()).collect();
            defs.sort_unstable();
            (span, defs)
        };
        self.written.iter().map(follow).collect()
    }
}
