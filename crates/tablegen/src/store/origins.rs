//! Where things were written, kept apart so that a field or a dag pays four bytes for it.

use isel_source::Span;
use rustc_hash::FxHashMap;

use super::{Slot, Symbol, ValueId};

/// One span, or the first of the run that describes a dag. The default is nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SiteId(pub(crate) u32);

/// A record's own place, and the `defm`s that it has come through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TrailId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OriginKind {
    Definition,
    Defm,
    /// A step that LLVM leaves out of its own list: a multiclass that inherits another, or a
    /// `defm` of a record that stands inside a `foreach` or an `if`.
    Unlisted,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct OriginStep {
    pub span: Span,
    pub kind: OriginKind,
    pub multiclass: Symbol,
}

#[derive(Clone)]
pub(crate) struct Origins {
    sites: Vec<Span>,
    runs: FxHashMap<Box<[Span]>, SiteId>,
    /// For the site of a `let … in` that replaced a list, what the field held before.
    replaced: FxHashMap<SiteId, Slot>,
    replacements: FxHashMap<(SiteId, ValueId, SiteId), SiteId>,
    /// Each step, with the one before it.
    steps: Vec<(OriginStep, TrailId)>,
}

impl Default for Origins {
    fn default() -> Self {
        let (runs, replaced, replacements) = Default::default();
        let mut origins =
            Self { sites: vec![Span::NONE], runs, replaced, replacements, steps: vec![] };
        origins.start_trail(Span::NONE);
        origins
    }
}

impl Origins {
    pub fn add(&mut self, spans: &[Span]) -> SiteId {
        let first = SiteId(self.sites.len() as u32);
        self.sites.extend(spans);
        first
    }

    /// As [`add`](Self::add), for a computed dag: the same spans give the same id, so that the
    /// same computation gives the same value.
    pub fn intern(&mut self, spans: &[Span]) -> SiteId {
        self.runs.get(spans).copied().unwrap_or_else(|| {
            let first = self.add(spans);
            self.runs.insert(spans.into(), first);
            first
        })
    }

    /// A site with the span of `site`, which remembers that it replaced `old`.
    pub fn replacing(&mut self, site: SiteId, old: Slot) -> SiteId {
        let key = (site, old.value, old.set_at);
        self.replacements.get(&key).copied().unwrap_or_else(|| {
            let new = self.add(&[self.span(site)]);
            self.replacements.insert(key, new);
            self.replaced.insert(new, old);
            new
        })
    }

    pub fn replaced(&self, site: SiteId) -> Option<Slot> {
        self.replaced.get(&site).copied()
    }

    pub fn span(&self, site: SiteId) -> Span {
        self.sites[site.0 as usize]
    }

    pub fn run(&self, first: SiteId, len: usize) -> &[Span] {
        &self.sites[first.0 as usize..][..len]
    }

    pub fn start_trail(&mut self, span: Span) -> TrailId {
        let step = OriginStep { span, kind: OriginKind::Definition, multiclass: Symbol::default() };
        self.extend_trail(TrailId::default(), step)
    }

    pub fn extend_trail(&mut self, trail: TrailId, step: OriginStep) -> TrailId {
        self.steps.push((step, trail));
        TrailId(self.steps.len() as u32 - 1)
    }

    /// The steps from the outermost `defm` back to the definition.
    pub fn steps(&self, trail: TrailId) -> impl Iterator<Item = OriginStep> {
        let entry = |trail: TrailId| self.steps[trail.0 as usize];
        let before = move |&(step, earlier): &(OriginStep, TrailId)| {
            (step.kind != OriginKind::Definition).then(|| entry(earlier))
        };
        std::iter::successors(Some(entry(trail)), before).map(|(step, _)| step)
    }

    /// Where the record itself is written.
    pub fn definition(&self, trail: TrailId) -> Span {
        self.steps(trail).last().map_or(Span::NONE, |step| step.span)
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        16 * self.sites.len() + 64 * (self.runs.len() + self.replaced.len()) + 20 * self.steps.len()
    }
}
