//! Which load or store a node of a source stands for.
//!
//! `ld` is any load. Its fragments narrow that, most by fields such as `IsSignExtLoad` and
//! `MemoryVT`, and some by C++, which is asked about each kind of access that the fields allow.

use isel_dag::{Extension, Indexing, Isd, Type};
use isel_matcher::has_code;
use isel_meaning::Access;
use isel_patterns::{Node, Pattern};
use isel_tablegen::Record;

use super::code::{Code, cannot_run};
use super::graph::{BEST_ALIGNMENT, Graph};
use super::source::address_index;
use crate::probe::integer_width;

/// The accesses that a node's predicates accept.
#[derive(Clone)]
pub(super) struct Accepted {
    /// The plainest first. There is at least one.
    pub accesses: Vec<Access>,
    /// What the address is a multiple of.
    pub alignment: u64,
    /// What is left out by looking at one of them alone.
    pub omitted: Option<&'static str>,
    /// Whether a predicate may have made sure that the bytes around it can be read.
    pub may_be_aligned: bool,
    /// Why a predicate could not be asked.
    pub unasked: Option<String>,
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

/// How many kinds of access to scalar integers a pattern stands for. Other kinds are seldom all
/// legal, so that only the plainest is sure to reach selection.
pub(super) fn count<'a>(pattern: Pattern<'a>, code: &Code<'a>) -> usize {
    let of_node = |node: Node<'a>| {
        let moved = if address_index(node)? == 0 { node } else { node.child(0)? };
        Some(of(node, Type::integer(integer_width(moved)?), code).ok()?.accesses.len())
    };
    pattern.source().walk().filter_map(of_node).max().unwrap_or(1)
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
    let ask = |access, alignment| {
        let graph = (!tests.is_empty()).then(|| Graph::of_access(node, access, alignment));
        let hooks = &*code.probe.hooks;
        graph
            .iter()
            .flat_map(|it| tests.iter().map(|&test| it.ask(hooks, test)))
            .collect::<Vec<_>>()
    };
    for &access in &candidates {
        let answers = ask(access, BEST_ALIGNMENT);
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
        Some(match accepted.len() {
            1 => "the ordering of an atomic access is not modelled",
            _ => "its predicates accept several kinds of access, and orderings are not modelled",
        })
    } else if fragments.iter().any(|it| it.list("AddressSpaces").is_some()) {
        Some("address spaces are not modelled")
    } else {
        (accepted.len() > 1).then_some("its predicates accept several kinds of access")
    };
    let by_field = fragments.iter().filter_map(|it| it.int("MinAlignment")).max().unwrap_or(1);
    let alignments = (0..=BEST_ALIGNMENT.ilog2()).map(|log| 1 << log);
    let mut alignments = alignments.filter(|&it| it as i64 >= by_field);
    let alignment = alignments.find(|&it| !ask(access, it).contains(&Ok(false))).unwrap_or(1);
    let may_be_aligned = alignment > 1 || !tests.is_empty();
    Ok(Accepted { accesses: accepted, alignment, omitted, may_be_aligned, unasked })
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
