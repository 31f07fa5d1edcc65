//! The finished patterns, as other crates see them.
#![allow(unused_variables)]

use std::fmt;

use isel_source::{Diagnostic, Span};
use isel_tablegen::{Record, Records};

use crate::*;

/// What [`Backend::build`] gives.
#[non_exhaustive]
pub struct Built<'r> {
    /// The backend, unless there was an error.
    pub backend: Option<Backend<'r>>,
    /// The errors, in the order of their places. Warnings are another crate's business.
    pub diagnostics: Vec<Diagnostic>,
}

/// A target and all its patterns.
pub struct Backend<'r> {
    records: &'r Records,
}

/// A pattern that LLVM accepts and leaves out of its table.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Dropped<'a> {
    /// The pattern, with the mode in which it is dropped.
    pub pattern: Pattern<'a>,
    /// Why.
    pub reason: DropReason,
}

/// Why a pattern is [`Dropped`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DropReason {
    /// In the pattern's mode, some node has no type left.
    NoTypeInMode,
    /// A constant is the left operand of a commutative node. LLVM warns of this one.
    ConstantOnLeft,
    /// It is a variant, and a pattern with the same source and conditions exists already.
    DuplicateVariant,
}

impl<'r> Backend<'r> {
    /// The records that it was built from.
    pub fn records(&self) -> &'r Records {
        self.records
    }
    /// The `Target` record.
    pub fn target(&self) -> Record<'r> {
        todo!()
    }
    /// Every pattern of the matcher table, best first.
    pub fn patterns(&self) -> impl ExactSizeIterator<Item = Pattern<'_>> + Clone {
        std::iter::empty()
    }
    /// The pattern whose [`Pattern::position`] is `position`.
    pub fn pattern(&self, position: usize) -> Pattern<'_> {
        todo!()
    }
    /// The same patterns before they are sorted, which is how GlobalISel's importer gets them.
    pub fn unsorted_patterns(&self) -> impl ExactSizeIterator<Item = Pattern<'_>> + Clone {
        std::iter::empty()
    }
    /// The patterns before variants are made and modes are split: one for each alternative of
    /// each record. Their nodes have the types of the default mode.
    pub fn original_patterns(&self) -> impl ExactSizeIterator<Item = Pattern<'_>> + Clone {
        std::iter::empty()
    }
    /// The patterns that are not in the table.
    pub fn dropped(&self) -> impl Iterator<Item = Dropped<'_>> {
        std::iter::empty()
    }
    /// Every instruction, in the order of their names.
    pub fn instructions(&self) -> &[Instruction<'r>] {
        todo!()
    }
    /// The instruction that `record` defines.
    pub fn instruction(&self, record: Record<'_>) -> Option<&Instruction<'r>> {
        todo!()
    }
    /// Every `SDNode`, in the order of their names. Several may share an opcode.
    pub fn sd_nodes(&self) -> &[SdNode<'r>] {
        todo!()
    }
    /// The `SDNode` that `record` defines.
    pub fn sd_node(&self, record: Record<'_>) -> Option<&SdNode<'r>> {
        todo!()
    }
    /// Every intrinsic, in the order of their numbers, which start at 1.
    pub fn intrinsics(&self) -> &[Intrinsic<'r>] {
        todo!()
    }
    /// The `ComplexPattern` that `record` defines.
    pub fn complex_pattern(&self, record: Record<'_>) -> Option<&ComplexPattern<'r>> {
        todo!()
    }
    /// Every `HwMode` but the default one.
    pub fn modes(&self) -> &[HwMode<'r>] {
        todo!()
    }
    /// Every register class, in the order of their names.
    pub fn register_classes(&self) -> &[RegisterClass<'r>] {
        todo!()
    }
    /// The class that `record` is, or that a `RegisterOperand` wraps.
    pub fn register_class(&self, record: Record<'_>) -> Option<&RegisterClass<'r>> {
        todo!()
    }
    /// The type that a `ValueType` record stands for in `mode`, where `None` is the default mode.
    pub fn value_type(
        &self,
        record: Record<'_>,
        mode: Option<&HwMode<'_>>,
    ) -> Option<&ValueType<'r>> {
        todo!()
    }
    /// The type of a physical register: the first type of the first class that has it.
    pub fn register_type(
        &self,
        register: Record<'_>,
        mode: Option<&HwMode<'_>>,
    ) -> Option<&ValueType<'r>> {
        todo!()
    }
    /// The part of `register` that the `SubRegIndex` `index` names, at any depth.
    pub fn subregister(&self, register: Record<'r>, index: Record<'_>) -> Option<Record<'r>> {
        todo!()
    }
    /// The alternatives of a `PatFrags` record, with the fragments in them expanded.
    pub fn fragment(&self, record: Record<'_>) -> Vec<Node<'_>> {
        todo!()
    }
}

/// One source tree, and the result tree that replaces it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Pattern<'a>(&'a ());

/// What decides a pattern's place in the table. A better pattern compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rank {
    /// Whether the source's root is a vector. Those come last.
    pub is_vector: bool,
    /// Whether the source's root is floating-point. Those come after integers.
    pub is_float: bool,
    /// How much the source covers, `AddedComplexity` included. More is better.
    pub complexity: i64,
    /// The instructions in the result, with 10 more for each custom inserter. Less is better.
    pub cost: u32,
    /// The sum of their `CodeSize`. Less is better.
    pub size: i64,
    /// When it was made: records first, then variants, then copies for a mode.
    pub order: u32,
}

/// The first part of [`Rank`] in which two patterns differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TieBreak {
    /// The kind of type at the root.
    Type,
    /// Complexity.
    Complexity,
    /// Cost.
    Cost,
    /// Code size.
    Size,
    /// Nothing but order.
    Order,
}

impl Rank {
    /// What puts one of the two above the other.
    pub fn tie_break(self, other: Rank) -> TieBreak {
        todo!()
    }
}

/// Which types LLVM's matcher tests: see [`Pattern::type_checks`].
pub struct TypeChecks(Vec<(usize, usize)>);

impl TypeChecks {
    /// The results of a source node whose types are tested.
    pub fn on(&self, node: Node<'_>) -> impl Iterator<Item = usize> {
        std::iter::empty()
    }
}

impl<'a> Pattern<'a> {
    /// The backend that it belongs to.
    pub fn backend(self) -> &'a Backend<'a> {
        todo!()
    }
    /// The `Pattern` or `Instruction` record that it came from.
    pub fn record(self) -> Record<'a> {
        todo!()
    }
    /// The tree to match.
    pub fn source(self) -> Node<'a> {
        todo!()
    }
    /// The tree to put in its place.
    pub fn result(self) -> Node<'a> {
        todo!()
    }
    /// Its index in [`Backend::patterns`]. `None` if it is not in the table.
    pub fn position(self) -> Option<usize> {
        todo!()
    }
    /// Its complexity, cost, size and order.
    pub fn rank(self) -> Rank {
        todo!()
    }
    /// The record's `AddedComplexity`.
    pub fn added_complexity(self) -> i64 {
        todo!()
    }
    /// The record's `Predicates`, by name, each once. Its mode has conditions too.
    pub fn conditions(self) -> Vec<Record<'a>> {
        todo!()
    }
    /// The mode that this copy is for, whose conditions must hold. `None` is the default mode,
    /// or every mode.
    pub fn mode(self) -> Option<&'a HwMode<'a>> {
        todo!()
    }
    /// For the default mode's copy, the modes that have a copy of their own. None may hold.
    pub fn excluded_modes(self) -> Vec<&'a HwMode<'a>> {
        todo!()
    }
    /// The physical registers that an instruction's pattern `set`s.
    pub fn implicit_defs(self) -> &'a [Record<'a>] {
        todo!()
    }
    /// Which result of the result tree replaces each result of the source. `set` may name the
    /// `outs` in another order; results past the end of this list keep their number.
    pub fn result_order(self) -> &'a [usize] {
        todo!()
    }
    /// The one of [`Backend::original_patterns`] that it was made from, which may be itself.
    pub fn original(self) -> Pattern<'a> {
        todo!()
    }
    /// Which alternative of its record it is, from 0, when fragments give several.
    pub fn alternative(self) -> usize {
        todo!()
    }
    /// Whether it is a commuted or reassociated form of its original.
    pub fn is_variant(self) -> bool {
        todo!()
    }
    /// The types that LLVM's matcher tests. It leaves out those that follow from the nodes' type
    /// profiles and from earlier tests. This runs inference, so keep the answer.
    pub fn type_checks(self) -> TypeChecks {
        todo!()
    }
}

/// A node of a source or a result. It displays as LLVM prints it after `Src:`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Node<'a>(&'a ());

/// What a [`Node`] is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Kind<'a> {
    /// An `SDNode`, such as `add` or `imm`. An intrinsic is one of the three `intrinsic_…` nodes,
    /// with its number as the first child: see [`Node::intrinsic`].
    Operator(&'a SdNode<'a>),
    /// An instruction, in a result.
    Instruction(&'a Instruction<'a>),
    /// An `SDNodeXForm` applied to its one child, in a result.
    Transform(Record<'a>),
    /// A `ComplexPattern`: a named leaf, or an operator whose children name its outputs.
    Complex(&'a ComplexPattern<'a>),
    /// An integer.
    Int(i64),
    /// `$name`, `?:$name` or `node:$name`.
    Any,
    /// A `RegisterClass`, a `RegisterOperand` or a `PointerLikeRegClass`. With a name it is any
    /// value; without one, the number of the class.
    RegisterClass(Record<'a>),
    /// A physical register.
    Register(Record<'a>),
    /// A `ValueType`. With a name it is any value; without one, a `ValueType` node.
    ValueType(Record<'a>),
    /// A `CondCode`, such as `SETEQ`.
    CondCode(Record<'a>),
    /// A `SubRegIndex`.
    SubRegIndex(Record<'a>),
    /// An `Operand`, such as `i32imm`.
    Operand(Record<'a>),
    /// `immAllOnesV`.
    AllOnes,
    /// `immAllZerosV`.
    AllZeros,
    /// `zero_reg`.
    ZeroReg,
    /// `undef_tied_input`.
    UndefTiedInput,
    /// `srcvalue`, which matches anything.
    SrcValue,
}

/// A test that a fragment left on a node.
#[derive(Clone, Copy)]
pub struct Predicate<'a>(&'a ());

impl<'a> Predicate<'a> {
    /// The `PatFrags` record with the code, or with flags such as `IsLoad`.
    pub fn fragment(self) -> Record<'a> {
        todo!()
    }
    /// With `PredicateCodeUsesOperands`, the nodes that were the fragment's operands. Else none.
    pub fn operands(self) -> Vec<Node<'a>> {
        todo!()
    }
}

/// What fills one operand of an instruction: see [`Node::arguments`].
#[derive(Clone)]
#[non_exhaustive]
pub struct Argument<'a> {
    /// The operand. `None` for what goes into `variable_ops`.
    pub operand: Option<&'a Operand<'a>>,
    /// One node, or one for each part of the operand, or its `DefaultOps`.
    pub nodes: Vec<Node<'a>>,
    /// Whether the nodes are the operand's `DefaultOps`.
    pub is_default: bool,
}

impl<'a> Node<'a> {
    /// What it is.
    pub fn kind(self) -> Kind<'a> {
        todo!()
    }
    /// The record at its head. Integers and `?` have none.
    pub fn record(self) -> Option<Record<'a>> {
        todo!()
    }
    /// Whether LLVM holds it as a leaf. `imm` and `(ADDR $a, $b)` are not leaves.
    pub fn is_leaf(self) -> bool {
        todo!()
    }
    /// Its operands. Chain and glue are not among them.
    pub fn children(self) -> impl ExactSizeIterator<Item = Node<'a>> + DoubleEndedIterator + Clone {
        std::iter::empty()
    }
    /// One operand.
    pub fn child(self, index: usize) -> Option<Node<'a>> {
        todo!()
    }
    /// Itself and all the nodes below it, parents first and left to right.
    pub fn walk(self) -> impl ExactSizeIterator<Item = Node<'a>> + Clone {
        std::iter::empty()
    }
    /// Its number in a [`walk`](Self::walk) of its whole tree: 0 for the root.
    pub fn index(self) -> usize {
        todo!()
    }
    /// Its name, without the `$`.
    pub fn name(self) -> Option<&'a str> {
        todo!()
    }
    /// How many results it has, not counting chain and glue.
    pub fn results(self) -> usize {
        todo!()
    }
    /// The type of one result, in the pattern's mode. `None` if inference left it open, as it
    /// may for a transform's result, or if there is no such result.
    pub fn ty(self, result: usize) -> Option<&'a ValueType<'a>> {
        todo!()
    }
    /// The tests on it, in the order in which they run: innermost fragment first.
    pub fn predicates(self) -> impl ExactSizeIterator<Item = Predicate<'a>> {
        std::iter::empty()
    }
    /// The `SDNodeXForm` that a fragment left on a source node. The matcher ignores it: results
    /// have a [`Kind::Transform`] node wherever one applies.
    pub fn transform(self) -> Option<Record<'a>> {
        todo!()
    }
    /// The fragment that it is the root of, if that derives from `GISelFlags`.
    pub fn gisel_flags(self) -> Option<Record<'a>> {
        todo!()
    }
    /// The intrinsic that it calls.
    pub fn intrinsic(self) -> Option<&'a Intrinsic<'a>> {
        todo!()
    }
    /// The properties that the matcher goes by: those of its `SDNode` or `ComplexPattern`, or
    /// its intrinsic's with the node's chain.
    pub fn properties(self) -> Properties {
        todo!()
    }
    /// How many machine operands it stands for when named in a result: the outputs of a
    /// `ComplexPattern`, the parts of an `Operand`, or else 1.
    pub fn width(self) -> usize {
        todo!()
    }
    /// For an instruction, what fills each operand after [`Instruction::results`], in order.
    pub fn arguments(self) -> Vec<Argument<'a>> {
        todo!()
    }
    /// Where it is written, which may be inside a fragment.
    pub fn span(self) -> Span {
        todo!()
    }
    /// The fragments that it came through, outermost first.
    pub fn fragments(self) -> Vec<FragmentUse<'a>> {
        todo!()
    }
    /// Where the pattern's own text has it: the use of the outermost fragment, or else its span.
    pub fn written_span(self) -> Span {
        todo!()
    }
    /// It as a person would write it: `(add GPR:$a, (imm):$b)`, with no inferred types.
    pub fn brief(self) -> String {
        todo!()
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        todo!()
    }
}
