//! From a name to where it is defined, and to where it is used.
//!
//! Two names are the same thing if they resolve to the same definition. A pasted name is in the
//! text nowhere, so there the records decide: `ADDrr` is defined by `defm ADD` and by `def rr`, and
//! is used by each `!cast` that came to it.

use std::path::Path;

use isel_source::{Span, plural};
use isel_tablegen::{Record, RecordId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Hover;
use super::index::Index;
use super::names::Resolver;
use super::syntax::Statement;
use crate::workspace::{LoadedRecords, Report};

/// How many of a cast's records its hover names.
const MOST_NAMED: usize = 4;

/// Answers an editor's questions about one load, each without a pass over the backend.
///
/// A place is a file, as the load's map names it, and a byte of its text.
pub struct Navigator<'a> {
    index: Index<'a>,
    casts: Vec<(Span, Vec<RecordId>)>,
}

impl<'a> Navigator<'a> {
    /// Builds the patterns of `load`, and its tables. Casts are followed only in a load from
    /// [`Workspace::reload`](crate::Workspace::reload).
    pub fn new(load: &'a Report<Option<LoadedRecords>>) -> Self {
        let index = Index::new(load);
        index.fill();
        Self { casts: index.records.map(|it| it.casts()).unwrap_or_default(), index }
    }

    /// What the name at a place is.
    pub fn hover(&self, path: &Path, offset: usize) -> Option<Hover> {
        let (names, at) = self.token(path, offset)?;
        let hover = names.describe(at).or_else(|| match &self.cast_at(&names, at)[..] {
            [] => None,
            [only] => Some(names.record(*only)),
            several => {
                let named = several.iter().take(MOST_NAMED).map(|it| format!("`{it}`"));
                let named = named.collect::<Vec<_>>().join(", ");
                let end = if several.len() > MOST_NAMED { ", …" } else { "." };
                let count = plural(several.len(), "record");
                Some(Hover::new(format!("This stands for {count}: {named}{end}")))
            }
        })?;
        Some(Hover { span: names.file.span(at..=at), ..hover })
    }

    /// What a global `name` is, for text that was typed after the load. It has no span.
    pub fn hover_of_name(&self, name: &str) -> Option<Hover> {
        let names = Resolver::new(&self.index, self.index.files.such_that(|_| true).next()?);
        let multiclass = || self.index.files.declaration(&["multiclass"], name);
        let describe = |(file, statement)| super::records::as_written(file, statement);
        names.global(name, false).or_else(|| multiclass().map(describe))
    }

    /// Where the thing at a place is defined. A record from a multiclass has several places: each
    /// `defm` from the outermost in, and then the `def`.
    pub fn definitions(&self, path: &Path, offset: usize) -> Vec<Span> {
        let Some((names, at)) = self.token(path, offset) else { return Vec::new() };
        if names.file.before(at) == "include" {
            return self
                .included(path, names.file.text(at).trim_matches('"'))
                .into_iter()
                .collect();
        }
        let definition = names.describe(at).and_then(|hover| hover.definition);
        let records = match definition {
            Some(_) if naming_statement(&names, at).is_some() => Vec::new(),
            Some(span) => self.def_named(names.file.text(at), span).into_iter().collect(),
            None => self.cast_at(&names, at),
        };
        if records.is_empty() { definition.into_iter().collect() } else { self.places_of(&records) }
    }

    /// Where the thing at a place is used, in the order of the text. With `with_definitions`, also
    /// where it is defined.
    pub fn references(&self, path: &Path, offset: usize, with_definitions: bool) -> Vec<Span> {
        let Some((names, at)) = self.token(path, offset) else { return Vec::new() };
        let (file, name) = (names.file, names.file.text(at));
        if name.starts_with('$') {
            let tokens = file.statements_around(at).take(1).flat_map(|it| it.keyword..=it.last);
            let same = tokens.filter(|&it| file.text(it) == name);
            return same.map(|it| file.span(it..=it)).collect();
        }
        let definition = names.describe(at).and_then(|hover| hover.definition);
        let records = match (naming_statement(&names, at), definition) {
            (Some(statement), _) => names.made_by(statement),
            (None, Some(span)) => self.def_named(name, span).into_iter().collect(),
            (None, None) => self.cast_at(&names, at),
        };
        let (wanted, definitions): (FxHashMap<_, _>, _) = match definition {
            Some(span) if records.is_empty() => ([(name, span)].into_iter().collect(), vec![span]),
            _ => (
                records.iter().map(|it| (it.name(), it.span())).collect(),
                self.places_of(&records),
            ),
        };
        let ids: FxHashSet<_> = records.iter().map(|it| it.id()).collect();
        let casts = self.casts.iter().filter(|(_, defs)| defs.iter().any(|it| ids.contains(it)));

        let mut found = self.uses(&wanted);
        found.retain(|used| definitions.iter().all(|it| !it.contains(*used)));
        found.extend(casts.map(|(span, _)| span));
        if with_definitions {
            found.extend(definitions);
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The tokens that are one of the `wanted` names, and resolve to its definition.
    fn uses(&self, wanted: &FxHashMap<&str, Span>) -> Vec<Span> {
        let mut found = Vec::new();
        for file in self.index.files.such_that(|_| true) {
            let names = Resolver::new(&self.index, file);
            for (at, token) in file.tokens.iter().enumerate() {
                if let Some(&definition) = wanted.get(token.text)
                    && names.describe(at).is_some_and(|it| it.definition == Some(definition))
                {
                    found.push(file.span(at..=at));
                }
            }
        }
        found
    }

    /// The token at a place. A cursor just after a word is on that word.
    fn token(&self, path: &Path, offset: usize) -> Option<(Resolver<'_, 'a>, usize)> {
        let file = self.index.files.named(path)?;
        let first = file.tokens.partition_point(|token| token.bytes().end < offset);
        let touched = (first..file.tokens.len()).take_while(|&at| file.tokens[at].start <= offset);
        let is_word = |&at: &usize| {
            file.text(at).starts_with(|c: char| c.is_ascii_alphanumeric() || "_$!\"".contains(c))
        };
        let at = touched.max_by_key(is_word)?;
        Some((Resolver::new(&self.index, file), at))
    }

    fn def_named(&self, name: &str, definition: Span) -> Option<Record<'a>> {
        self.index.records?.def(name).filter(|def| def.span() == definition)
    }

    /// The records of the innermost `!cast` around a token that has any.
    fn cast_at(&self, names: &Resolver<'_, 'a>, at: usize) -> Vec<Record<'a>> {
        let token = names.file.span(at..=at);
        let around =
            self.casts.iter().filter(|(span, defs)| span.contains(token) && !defs.is_empty());
        let defs = around.max_by_key(|(span, _)| span.start).into_iter().flat_map(|it| &it.1);
        defs.filter_map(|&id| Some(self.index.records?.get(id))).collect()
    }

    fn places_of(&self, records: &[Record<'a>]) -> Vec<Span> {
        let mut seen = FxHashSet::default();
        let mut places = Vec::new();
        for record in records {
            let steps = record.instantiations();
            let new = steps.iter().rev().map(|step| step.span).filter(|&span| seen.insert(span));
            places.extend(new.filter_map(|span| {
                // A multiclass that inherits another adds nothing to a name.
                let (file, statement) = self.index.files.statement_at(span)?;
                let name = statement.name().min(statement.last);
                (file.text(statement.keyword) == "defm").then(|| file.span(name..=name))
            }));
            places.push(record.span());
        }
        seen.clear();
        places.retain(|&span| seen.insert(span));
        places
    }

    /// The start of the file that `include "name"` read.
    fn included(&self, from: &Path, name: &str) -> Option<Span> {
        let name = Path::new(name.trim_start_matches("./"));
        let beside = from.parent().unwrap_or(from).join(name);
        let find =
            |test: &dyn Fn(&Path) -> bool| self.index.files.sources().find(|it| test(it.path()));
        // A file that had been read already keeps the path by which it was first reached.
        let file = find(&|path| path == beside)
            .or_else(|| find(&|path| path.ends_with(name)))
            .or_else(|| find(&|path| path.file_name() == name.file_name()))?;
        Some(file.span(0, 0))
    }
}

/// The `def` or `defm` in whose name a token is fixed text, as `ADD` is in `def ADD#suffix`.
fn naming_statement(names: &Resolver<'_, '_>, at: usize) -> Option<Statement> {
    let file = names.file;
    let is_in_name = |it: &Statement| {
        matches!(file.text(it.keyword), "def" | "defm")
            && (it.keyword..=at).all(|at| !matches!(file.text(at), ":" | "{" | ";"))
    };
    file.statements_around(at).next().filter(is_in_name).filter(|_| file.variable(at).is_none())
}
