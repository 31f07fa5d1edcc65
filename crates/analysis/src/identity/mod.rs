//! A name for each pattern that stays the same from one version of a backend to the next.
//!
//! A line cannot serve, since it moves, and a multiclass puts thousands of patterns on one. Nor can
//! a record's name, which is mostly `anonymous_N`. So the identity is a hash of what the pattern
//! says: its expanded source with its types, its result, its `Predicates` and its mode. Operands
//! count by position. The C++ behind a name does not count, and neither does the rank.

mod digest;
mod names;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use isel_patterns::{Backend, Kind, Node, Pattern};
use isel_source::{SourceFile, SourceMap, Span};
use rustc_hash::FxHashMap;

pub(crate) use digest::Digest;
pub(crate) use names::{Names, without_numbers};

/// A pattern's identity. It displays as 16 hexadecimal digits, with `-2`, `-3` and so on for later
/// patterns that say just the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    pub(crate) source: Digest,
    pub(crate) result: Digest,
    pub(crate) conditions: Digest,
    repeat: u32,
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.source.and(self.result).and(self.conditions).0)?;
        if self.repeat > 0 { write!(f, "-{}", self.repeat + 1) } else { Ok(()) }
    }
}

/// A line of a file. It needs no source map, so places in two backends can stand side by side.
#[derive(Clone, Debug)]
pub struct Place {
    file: Option<Arc<SourceFile>>,
    /// Counted from 1. It is 0 for something that nobody wrote.
    pub line: usize,
}

impl Place {
    pub(crate) fn of(span: Span, map: &SourceMap) -> Self {
        Self { file: map.file(span).cloned(), line: map.location(span).map_or(0, |it| it.line) }
    }

    /// The path that the file was opened by.
    pub fn path(&self) -> &Path {
        self.file.as_ref().map_or(Path::new(""), |file| file.path())
    }
}

/// `Toy.td:12`, without the folders.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.path().file_name().unwrap_or_default().display(), self.line)
    }
}

/// One pattern of a table, in words. It borrows nothing from its backend.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PatternSummary {
    /// What it is known by.
    pub id: Identity,
    /// Its place in rank order, from 0.
    pub position: usize,
    /// The line that asks for it: its `def`, or if that is in a multiclass, the outermost `defm`.
    pub place: Place,
    /// Its `def`.
    pub definition: Place,
    /// The name of its record.
    pub record: String,
    /// Its expanded source, with types.
    pub source: String,
    /// Its result.
    pub result: String,
    /// Its `Predicates` and its mode. A mode that must not hold has a `!`.
    pub conditions: Vec<String>,
    /// Each instruction of its result, once, outermost first.
    pub instructions: Vec<String>,
    /// Its complexity, `AddedComplexity` included.
    pub complexity: i64,
}

/// Every pattern of the table, in rank order.
pub(crate) fn summarize(backend: &Backend<'_>, map: &SourceMap) -> Vec<PatternSummary> {
    let (mut names, mut seen) = (Names::default(), FxHashMap::<Identity, u32>::default());
    let summary = |(position, pattern)| {
        let first = identity(pattern, &mut names);
        let repeat = *seen.entry(first).and_modify(|it| *it += 1).or_default();
        summary(pattern, Identity { repeat, ..first }, position, map)
    };
    backend.patterns().enumerate().map(summary).collect()
}

fn summary(pattern: Pattern<'_>, id: Identity, position: usize, map: &SourceMap) -> PatternSummary {
    let record = pattern.record();
    let outermost = record.instantiations().last().map_or(record.span(), |it| it.span);
    let wanted = pattern.conditions().into_iter().chain(pattern.mode().map(|mode| mode.record));
    let excluded = pattern.excluded_modes().into_iter().map(|mode| format!("!{}", mode.record));
    let mut instructions: Vec<String> = Vec::new();
    for node in pattern.result().walk() {
        if let Kind::Instruction(instruction) = node.kind()
            && instructions.iter().all(|it| it != instruction.record.name())
        {
            instructions.push(instruction.record.name().to_owned());
        }
    }
    PatternSummary {
        id,
        position,
        place: Place::of(outermost, map),
        definition: Place::of(record.span(), map),
        record: record.name().to_owned(),
        source: pattern.source().typed(),
        result: pattern.result().bare(),
        conditions: wanted.map(|it| it.name().to_owned()).chain(excluded).collect(),
        instructions,
        complexity: pattern.rank().complexity,
    }
}

fn identity(pattern: Pattern<'_>, names: &mut Names) -> Identity {
    let wanted = pattern.conditions().into_iter().chain(pattern.mode().map(|mode| mode.record));
    let is_default_copy = !pattern.excluded_modes().is_empty();
    let source = pattern.source();
    Identity {
        conditions: Digest::of_set(wanted.map(|it| names.of(it))).flags(&[is_default_copy]),
        source: source_digest(source, names),
        result: result_digest(pattern.result(), source, names),
        repeat: 0,
    }
}

/// The first node of `source` that has the name of `node`. Its index stands for the name.
pub(crate) fn first_named(source: Node<'_>, node: Node<'_>) -> Option<usize> {
    let name = node.name()?;
    source.walk().position(|it| it.name() == Some(name))
}

fn head(node: Node<'_>, names: &mut Names) -> Digest {
    match (node.kind(), node.record()) {
        (Kind::Int(value), _) => Digest::default().integer(value),
        (Kind::Any, _) | (_, None) => Digest::default(),
        (_, Some(record)) => names.of(record),
    }
}

/// Adds the types of a node's results.
pub(crate) fn with_types(digest: Digest, node: Node<'_>) -> Digest {
    (0..node.results()).fold(digest, |all, at| all.text(node.ty(at).map_or("", |ty| ty.name)))
}

fn source_digest(source: Node<'_>, names: &mut Names) -> Digest {
    let (mut digest, mut nodes) = (Digest::default(), source.walk());
    while let Some(node) = nodes.next() {
        digest = with_types(digest.and(head(node, names)), node).count(node.children().len());
        digest = digest.count(first_named(source, node).unwrap_or(node.index()));
        digest = node.predicates().fold(digest, |all, it| all.and(names.of(it.fragment())));
        // The next node is its number, which changes whenever an intrinsic is added.
        if let Some(intrinsic) = node.intrinsic() {
            digest = digest.text(&intrinsic.name);
            nodes.next();
        }
    }
    digest
}

fn result_digest(result: Node<'_>, source: Node<'_>, names: &mut Names) -> Digest {
    result.walk().fold(Digest::default(), |digest, node| {
        let digest = digest.count(node.children().len());
        match first_named(source, node).filter(|_| node.children().len() == 0) {
            Some(operand) => digest.text("$").count(operand),
            None => digest.and(head(node, names)),
        }
    })
}
