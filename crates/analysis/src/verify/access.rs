//! Which load or store a node of a source stands for.
//!
//! `ld` is any load. Its fragments narrow that, most by fields such as `IsSignExtLoad` and
//! `MemoryVT`, and some by C++, which is asked about each kind of access that the fields allow.

use std::cell::Cell;

use isel_dag::{Extension, Flags, Indexing, Isd, Type};
use isel_matcher::has_code;
use isel_meaning::Access;
use isel_patterns::Node;
use isel_tablegen::Record;

use super::code::{Code, cannot_run};
use super::graph::Graph;

/// The plainest access that a node's predicates accept.
#[derive(Clone)]
pub(super) struct Accepted {
    pub access: Access,
    /// The rest of those that they accept.
    pub others: Vec<Access>,
    /// What is left out by looking at that one alone.
    pub omitted: Option<&'static str>,
    /// Whether a predicate may have made sure that the bytes around it can be read.
    pub may_be_aligned: bool,
    /// Why a predicate could not be asked.
    pub unasked: Option<String>,
}

/// Which accesses the nodes of a source stand for. All but at most one are the plainest.
#[derive(Clone, Copy, Default)]
pub(super) enum Choice {
    #[default]
    Plainest,
    /// The one at this position among the `others` of the nodes that are yet to be read.
    Other(usize),
    /// That one, once its node has been read.
    Made(Access),
}

impl Accepted {
    pub fn choose(&self, choice: &Cell<Choice>) -> Access {
        let Choice::Other(position) = choice.get() else { return self.access };
        let other = self.others.get(position).copied();
        choice.set(other.map_or_else(|| Choice::Other(position - self.others.len()), Choice::Made));
        other.unwrap_or(self.access)
    }
}

/// As in "a zero-extending access of `i16`".
pub(super) fn describe(access: Access) -> String {
    let kind = match access.extension {
        None => "an",
        Some(Extension::Any) => "an extending",
        Some(Extension::Sign) => "a sign-extending",
        Some(Extension::Zero) => "a zero-extending",
    };
    format!("{kind} access of `{}`", access.memory_type)
}

/// `ty` is the type of the value that is loaded or stored.
pub(super) fn of<'a>(node: Node<'a>, ty: Type, code: &Code<'a>) -> Result<Accepted, String> {
    let fragments: Vec<_> = node.predicates().map(|test| test.fragment()).collect();
    let key = (fragments.clone(), ty, node.children().len());
    code.accesses
        .borrow_mut()
        .entry(key)
        .or_insert_with(|| find(node, &fragments, ty, code))
        .clone()
}

fn find<'a>(
    node: Node<'a>,
    fragments: &[Record<'a>],
    ty: Type,
    code: &Code<'a>,
) -> Result<Accepted, String> {
    let candidates = allowed_by_fields(node, fragments, ty);
    let tests: Vec<_> = node.predicates().filter(|test| has_code(test.fragment())).collect();
    let (mut accepted, mut unasked) = (Vec::new(), None);
    for &access in &candidates {
        let graph = (!tests.is_empty()).then(|| Graph::new(node, Flags::NONE, Some(access)));
        let answers = graph
            .iter()
            .flat_map(|graph| tests.iter().map(|&it| graph.ask(&*code.probe.hooks, it)));
        let answers: Vec<_> = answers.collect();
        if !answers.contains(&Ok(false)) {
            accepted.push(access);
            unasked = unasked.or(answers.iter().find_map(|it| it.as_ref().err()).map(cannot_run));
        }
    }
    // A predicate may want something else of it, such as that it be volatile.
    if let ([], [only], [test, ..]) = (&accepted[..], &candidates[..], &tests[..]) {
        accepted.push(*only);
        unasked = Some(format!("no ordinary access passes `{}`", test.fragment()));
    }
    let access = match (&accepted[..], &unasked) {
        ([_, _, ..], Some(why)) => return Err(why.clone()),
        ([first, ..], _) => *first,
        ([], _) => return Err("no access was found that its predicates accept".into()),
    };
    let omitted = if matches!(node.generic(), Some(Isd::ATOMIC_LOAD | Isd::ATOMIC_STORE)) {
        Some("the ordering of an atomic access is not modelled")
    } else if fragments.iter().any(|it| it.list("AddressSpaces").is_some()) {
        Some("address spaces are not modelled")
    } else {
        (accepted.len() > 1).then_some("of the accesses that its predicates accept, one was tried")
    };
    let is_aligned =
        fragments.iter().any(|it| it.int("MinAlignment").is_some_and(|bytes| bytes > 1));
    let (others, may_be_aligned) = (accepted.split_off(1), is_aligned || !tests.is_empty());
    Ok(Accepted { access, others, omitted, may_be_aligned, unasked })
}

fn allowed_by_fields(node: Node<'_>, fragments: &[Record<'_>], ty: Type) -> Vec<Access> {
    let bit = |field| fragments.iter().find_map(|it| it.bit(field));
    let named =
        |field| fragments.iter().find_map(|it| it.def(field)).map(|it| Type::named(it.name()));
    let like = |element| {
        ty.lanes().filter(|_| ty.is_vector()).map_or(element, |n| Type::vector(element, n, false))
    };
    let is_store = matches!(node.generic(), Some(Isd::STORE | Isd::ATOMIC_STORE));

    let kinds = [
        ("IsAnyExtLoad", Extension::Any),
        ("IsSignExtLoad", Extension::Sign),
        ("IsZeroExtLoad", Extension::Zero),
    ];
    let extension = kinds.into_iter().find(|kind| bit(kind.0) == Some(true)).map(|kind| kind.1);
    let is_whole = bit("IsTruncStore") == Some(false)
        || bit("IsNonExtLoad") == Some(true) && node.generic() == Some(Isd::LOAD);
    let is_narrow = bit("IsTruncStore") == Some(true) || extension.is_some();
    let memory_types = match named("MemoryVT").or(named("ScalarMemoryVT").map(like)) {
        Some(only) => vec![only],
        None if is_whole => vec![ty],
        None => {
            let element =
                |bits| if ty.is_float() { Type::float(bits) } else { Type::integer(bits) };
            let widths =
                [8, 16, 32, 64].into_iter().filter(|&bits| Some(bits) < ty.element().bits());
            let narrower =
                widths.filter(|&bits| bits > 8 || !ty.is_float()).map(|bits| like(element(bits)));
            (!is_narrow).then_some(ty).into_iter().chain(narrower).collect()
        }
    };
    // A backend forms the decrementing accesses only if it says that it has them.
    let indexings = match node.children().len() > 1 + usize::from(is_store) {
        true => [Indexing::PreIncrement, Indexing::PostIncrement].map(Some).to_vec(),
        false => vec![None],
    };
    let mut all = Vec::new();
    for memory_type in memory_types {
        let extensions = match extension {
            _ if is_store || memory_type == ty => vec![None],
            Some(_) => vec![extension],
            None => kinds.map(|kind| Some(kind.1)).to_vec(),
        };
        for extension in extensions {
            all.extend(indexings.iter().map(|&indexing| Access {
                memory_type,
                extension,
                indexing,
            }));
        }
    }
    all
}
