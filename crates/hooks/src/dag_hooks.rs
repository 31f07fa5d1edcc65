//! The questions that a selector has for a backend's C++.

use isel_dag::{Dag, Isd, NewNode, NodeId, Opcode, Type, Value};
use isel_source::Span;
use isel_tablegen::Record;
use isel_term::{Term, Terms};

use crate::{Answer, KnownBits, Phase, Route, Table, Trail, Unknown};

/// Where a `ComplexPattern` is being tried.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Site {
    /// The node that is being selected.
    pub root: NodeId,
    /// The node that has `value` as an operand; `None` if `value` is the root's own.
    pub parent: Option<NodeId>,
    /// What is to be matched.
    pub value: Value,
}

impl Site {
    /// `value`, as an operand of `parent`, in a match that starts at `root`.
    pub fn new(root: NodeId, parent: Option<NodeId>, value: Value) -> Self {
        Self { root, parent, value }
    }
}

/// Stands in for a backend's C++. Every method answers unknown until it is overridden, so an
/// implementation need only cover what it knows, and can leave the rest to another with
/// [`over`](Hooks::over).
#[allow(unused_variables)]
pub trait Hooks {
    /// Whether the subtarget meets a `Predicate` of a `Requires` list, or is in a `HwMode`.
    fn condition(&self, condition: Record<'_>) -> Answer {
        Answer::Unknown(no_hook(condition))
    }

    /// Whether the `ImmediateCode` or `PredicateCode` of a fragment accepts `value`. `operands`
    /// are the fragment's own, for `PredicateCodeUsesOperands`. Built-in conditions such as
    /// `IsLoad` are not asked about here.
    fn predicate(
        &self,
        fragment: Record<'_>,
        dag: &Dag,
        value: Value,
        operands: &[Value],
    ) -> Answer {
        Answer::Unknown(no_hook(fragment))
    }

    /// What an `SDNodeXForm` makes of `value`.
    fn transform(&self, xform: Record<'_>, dag: &mut Dag, value: Value) -> Result<Value, Unknown> {
        Err(no_hook(xform))
    }

    /// Whether a `ComplexPattern` matches, and its `NumOperands` results if it does: one more if
    /// it has `SDNPHasChain`. Whatever the answer, it may leave new nodes in the DAG.
    fn complex(&self, pattern: Record<'_>, dag: &mut Dag, site: Site) -> Answer<Vec<Value>> {
        let name = select_function(pattern).to_owned();
        Answer::Unknown(Unknown { name, ..no_hook(pattern) })
    }

    /// The backend's own `IsProfitableToFold(value, user, root)`; `None` if it has none.
    fn is_profitable_to_fold(
        &self,
        dag: &Dag,
        value: Value,
        user: NodeId,
        root: NodeId,
    ) -> Option<Answer> {
        None
    }

    /// What `computeKnownBits` says of `value`.
    fn known_bits(&self, dag: &Dag, value: Value) -> KnownBits {
        KnownBits::of(dag, value)
    }

    /// The width of a pointer in bits, if the triple is known.
    fn pointer_bits(&self) -> Option<u32> {
        None
    }

    /// Whether the machine is big-endian, if the triple or the data layout is known.
    fn is_big_endian(&self) -> Option<bool> {
        None
    }

    /// The C++ of a predicate on an integer constant, or of a transform of one, as a formula in
    /// that constant. A predicate's is one bit wide, and a transform's as wide as what it makes.
    /// The constant has one user. Where the C++ has no defined result, the formula's is a
    /// [function of which nothing is known](Terms::unknown).
    fn formula(&self, code: Record<'_>, terms: &Terms, constant: Term) -> Result<Term, Unknown> {
        Err(no_hook(code))
    }

    /// Whether the optimisation level is above `-O0`, at which nothing with a chain is folded.
    fn is_optimizing(&self) -> bool {
        true
    }

    /// Runs the backend's own `Select()` on a node. If that cannot be done to the end, the DAG is as
    /// it was. A backend that has none leaves every node to the table.
    fn select(&self, dag: &mut Dag, node: NodeId, table: &mut dyn Table) -> Result<Route, Unknown> {
        Ok(Route::Table)
    }

    /// Runs one of the backend's passes over the DAG, in the same way.
    fn process(&self, dag: &mut Dag, phase: Phase) -> Result<Trail, Unknown> {
        Ok(Trail::new())
    }

    /// Whether a strict floating-point operation on `ty` is selected as it is. If not, it is first
    /// made an ordinary one.
    fn keeps_strict(&self, opcode: Isd, ty: Type) -> Answer {
        Answer::Yes(())
    }

    /// The `case` in the backend's own `Select()` for an opcode.
    fn select_case(&self, opcode: &Opcode) -> Option<Span> {
        None
    }

    /// The selector is starting on another DAG: forget the nodes of the last.
    fn begin_block(&self) {}

    /// This node is only a working choice, or a placeholder for a value that could not be worked
    /// out. Until the next block, an answer that depends on what it is must be unknown.
    fn unsure(&self, node: NodeId) {}

    /// These hooks, with `fallback` to answer whatever they leave unknown.
    fn over<F: Hooks>(self, fallback: F) -> Layered<Self, F>
    where
        Self: Sized,
    {
        Layered(self, fallback)
    }
}

/// No C++ at all: everything is unknown.
impl Hooks for () {}

fn no_hook(record: Record<'_>) -> Unknown {
    Unknown::new(record.name(), "no hook evaluates it", record.span())
}

/// The name of a `ComplexPattern`'s function, without template arguments.
pub fn select_function(pattern: Record<'_>) -> &str {
    let call = pattern.string("SelectFunc").unwrap_or(pattern.name());
    call.split_once('<').map_or(call, |(name, _)| name).trim()
}

/// One set of hooks over another: see [`Hooks::over`].
#[derive(Clone, Debug)]
pub struct Layered<A, B>(A, B);

fn or_else<T>(first: Answer<T>, second: impl FnOnce() -> Answer<T>) -> Answer<T> {
    if matches!(first, Answer::Unknown(_)) { second() } else { first }
}

impl<A: Hooks, B: Hooks> Hooks for Layered<A, B> {
    fn condition(&self, condition: Record<'_>) -> Answer {
        or_else(self.0.condition(condition), || self.1.condition(condition))
    }

    fn predicate(
        &self,
        fragment: Record<'_>,
        dag: &Dag,
        value: Value,
        operands: &[Value],
    ) -> Answer {
        let first = self.0.predicate(fragment, dag, value, operands);
        or_else(first, || self.1.predicate(fragment, dag, value, operands))
    }

    fn transform(&self, xform: Record<'_>, dag: &mut Dag, value: Value) -> Result<Value, Unknown> {
        self.0.transform(xform, dag, value).or_else(|_| self.1.transform(xform, dag, value))
    }

    fn complex(&self, pattern: Record<'_>, dag: &mut Dag, site: Site) -> Answer<Vec<Value>> {
        or_else(self.0.complex(pattern, dag, site), || self.1.complex(pattern, dag, site))
    }

    fn is_profitable_to_fold(
        &self,
        dag: &Dag,
        value: Value,
        user: NodeId,
        root: NodeId,
    ) -> Option<Answer> {
        match self.0.is_profitable_to_fold(dag, value, user, root) {
            Some(known @ (Answer::Yes(()) | Answer::No(_))) => Some(known),
            first => self.1.is_profitable_to_fold(dag, value, user, root).or(first),
        }
    }

    fn known_bits(&self, dag: &Dag, value: Value) -> KnownBits {
        let first = self.0.known_bits(dag, value);
        if first.is_complete() { first } else { self.1.known_bits(dag, value) }
    }

    fn pointer_bits(&self) -> Option<u32> {
        self.0.pointer_bits().or_else(|| self.1.pointer_bits())
    }

    fn is_big_endian(&self) -> Option<bool> {
        self.0.is_big_endian().or_else(|| self.1.is_big_endian())
    }

    fn formula(&self, code: Record<'_>, terms: &Terms, constant: Term) -> Result<Term, Unknown> {
        self.0.formula(code, terms, constant).or_else(|unknown| {
            // If the first hooks answer for this record, the others' formula is not what is run.
            let mut dag = Dag::new("");
            let zero = dag.add(NewNode::constant(0, Type::integer(constant.width))).into();
            let answers = match code.has_code("XFormFunction") {
                true => self.0.transform(code, &mut dag, zero).is_ok(),
                false => self.0.predicate(code, &dag, zero, &[]).as_bool().is_some(),
            };
            if answers { Err(unknown) } else { self.1.formula(code, terms, constant) }
        })
    }

    fn is_optimizing(&self) -> bool {
        self.0.is_optimizing() && self.1.is_optimizing()
    }

    fn select(&self, dag: &mut Dag, node: NodeId, table: &mut dyn Table) -> Result<Route, Unknown> {
        match self.0.select(dag, node, table) {
            Ok(Route::Table) => self.1.select(dag, node, table),
            settled => settled,
        }
    }

    fn process(&self, dag: &mut Dag, phase: Phase) -> Result<Trail, Unknown> {
        match self.0.process(dag, phase) {
            Ok(trail) if trail.is_empty() => self.1.process(dag, phase),
            settled => settled,
        }
    }

    fn keeps_strict(&self, opcode: Isd, ty: Type) -> Answer {
        match self.0.keeps_strict(opcode, ty) {
            Answer::Yes(()) => self.1.keeps_strict(opcode, ty),
            settled => settled,
        }
    }

    fn select_case(&self, opcode: &Opcode) -> Option<Span> {
        self.0.select_case(opcode).or_else(|| self.1.select_case(opcode))
    }

    fn begin_block(&self) {
        self.0.begin_block();
        self.1.begin_block();
    }

    fn unsure(&self, node: NodeId) {
        self.0.unsure(node);
        self.1.unsure(node);
    }
}
