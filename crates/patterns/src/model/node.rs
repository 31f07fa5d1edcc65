//! One node of a pattern.

use std::fmt;

use isel_dag::Isd;
use isel_source::Span;
use isel_tablegen::Record;

use super::Backend;
use crate::print::{Printer, Style};
use crate::target::Role;
use crate::tree::{Head, Id, Scope, Tree, TreeNode};
use crate::types::Mode;
use crate::{ComplexPattern, FragmentUse, Instruction, Intrinsic, Properties, SdNode, ValueType};

/// A node of a source or a result. It displays as LLVM prints it after `Src:`.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) backend: &'a Backend<'a>,
    pub(super) tree: &'a Tree<'a>,
    pub(super) id: Id,
    pub(super) mode: Mode,
}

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
pub struct Predicate<'a> {
    node: Node<'a>,
    fragment: Record<'a>,
    scope: Scope,
}

impl<'a> Predicate<'a> {
    /// The `PatFrags` record with the code, or with flags such as `IsLoad`.
    pub fn fragment(self) -> Record<'a> {
        self.fragment
    }

    /// With `PredicateCodeUsesOperands`, the nodes that were the fragment's operands. Else none.
    pub fn operands(self) -> Vec<Node<'a>> {
        let Predicate { node, fragment, scope } = self;
        let Role::Fragment(index) = node.backend.target.role(fragment.id()) else { return vec![] };
        let used = node.backend.library.get(index).into_iter().filter(|_| scope != 0);
        let passed_for =
            |&name| node.walk().find(|below| below.stored().parameters().contains(&(scope, name)));
        used.flat_map(|fragment| &fragment.parameters).filter_map(passed_for).collect()
    }
}

impl<'a> Node<'a> {
    pub(super) fn root(backend: &'a Backend<'a>, tree: &'a Tree<'a>, mode: Mode) -> Self {
        Node { backend, tree, id: 0, mode }
    }

    fn stored(self) -> &'a TreeNode<'a> {
        &self.tree[self.id]
    }

    fn printer(self, style: Style) -> Printer<'a, 'a> {
        Printer { target: &self.backend.target, tree: self.tree, style, mode: Some(self.mode) }
    }

    /// What it is.
    pub fn kind(self) -> Kind<'a> {
        let target = &self.backend.target;
        let record = match self.stored().head {
            Head::Int(value) => return Kind::Int(value),
            Head::Unset => return Kind::Any,
            Head::Operator(record) | Head::Leaf(record) => target.records.get(record),
        };
        match target.role(record.id()) {
            Role::Node(index) => Kind::Operator(&target.nodes[index as usize]),
            Role::Instruction(index) => Kind::Instruction(&target.instructions[index as usize]),
            Role::Complex(index) => Kind::Complex(&target.complex_patterns[index as usize]),
            Role::Transform => Kind::Transform(record),
            Role::RegisterClass | Role::RegisterOperand | Role::PointerClass => {
                Kind::RegisterClass(record)
            }
            Role::Register => Kind::Register(record),
            Role::ValueType => Kind::ValueType(record),
            Role::CondCode => Kind::CondCode(record),
            Role::SubRegIndex => Kind::SubRegIndex(record),
            Role::Operand => Kind::Operand(record),
            Role::AllOnes => Kind::AllOnes,
            Role::AllZeros => Kind::AllZeros,
            Role::ZeroReg => Kind::ZeroReg,
            Role::UndefTiedInput => Kind::UndefTiedInput,
            Role::SrcValue => Kind::SrcValue,
            // Only `node` is left: the other roles are expanded away or refused.
            _ => Kind::Any,
        }
    }

    /// The record at its head. Integers and `?` have none.
    pub fn record(self) -> Option<Record<'a>> {
        self.stored().record().map(|record| self.backend.records().get(record))
    }

    /// Whether LLVM holds it as a leaf. `imm` and `(ADDR $a, $b)` are not leaves.
    pub fn is_leaf(self) -> bool {
        self.stored().is_leaf()
    }

    /// Its operands. Chain and glue are not among them.
    pub fn children(self) -> impl ExactSizeIterator<Item = Node<'a>> + DoubleEndedIterator + Clone {
        self.tree.children(self.id).iter().map(move |&id| Node { id, ..self })
    }

    /// One operand.
    pub fn child(self, index: usize) -> Option<Node<'a>> {
        self.tree.children(self.id).get(index).map(|&id| Node { id, ..self })
    }

    /// Itself and all the nodes below it, parents first and left to right.
    pub fn walk(self) -> impl ExactSizeIterator<Item = Node<'a>> + Clone {
        (self.id..self.id + self.stored().size).map(move |id| Node { id, ..self })
    }

    /// Its number in a [`walk`](Self::walk) of its whole tree: 0 for the root.
    pub fn index(self) -> usize {
        self.id as usize
    }

    /// Its name, without the `$`.
    pub fn name(self) -> Option<&'a str> {
        self.stored().name
    }

    /// How many results it has, not counting chain and glue.
    pub fn results(self) -> usize {
        self.stored().results()
    }

    /// The type of one result, in the pattern's mode. `None` if inference left it open, as it
    /// may for a transform's result, or if there is no such result.
    pub fn ty(self, result: usize) -> Option<&'a ValueType<'a>> {
        self.backend.target.type_system.only(*self.tree.types(self.id).get(result)?, self.mode)
    }

    /// The address space of a result whose type came from a `PtrValueType`.
    pub fn address_space(self, result: usize) -> Option<u32> {
        self.backend
            .target
            .type_system
            .table
            .get(*self.tree.types(self.id).get(result)?)
            .address_space
    }

    /// The tests on it, in the order in which they run: innermost fragment first.
    pub fn predicates(self) -> impl ExactSizeIterator<Item = Predicate<'a>> {
        self.stored().predicates().iter().map(move |&(fragment, scope)| Predicate {
            node: self,
            fragment,
            scope,
        })
    }

    /// The `SDNodeXForm` that a fragment left on a source node. The matcher ignores it: results
    /// have a [`Kind::Transform`] node wherever one applies.
    pub fn transform(self) -> Option<Record<'a>> {
        self.stored().transform()
    }

    /// The fragment that it is the root of, if that derives from `GISelFlags`.
    pub fn gisel_flags(self) -> Option<Record<'a>> {
        self.stored().marks.as_ref()?.gisel_flags
    }

    /// The generic opcode that it tests for, if it is an operator with one.
    pub fn generic(self) -> Option<Isd> {
        if let Kind::Operator(node) = self.kind() { node.opcode.generic() } else { None }
    }

    /// The intrinsic that it calls.
    pub fn intrinsic(self) -> Option<&'a Intrinsic<'a>> {
        self.backend.target.intrinsic_at(self.tree, self.id)
    }

    /// The properties that the matcher goes by: those of its `SDNode` or `ComplexPattern`, or
    /// its intrinsic's with the node's chain. A `ComplexPattern` with children has none.
    pub fn properties(self) -> Properties {
        self.backend.target.properties_at(self.tree, self.id)
    }

    /// How many machine operands it stands for when named in a result: the outputs of a
    /// `ComplexPattern`, the parts of an `Operand`, or else 1.
    pub fn width(self) -> usize {
        self.backend.target.width(self.stored())
    }

    /// Where it is written, which may be inside a fragment.
    pub fn span(self) -> Span {
        self.stored().span
    }

    /// The fragments that it came through, outermost first.
    pub fn fragments(self) -> Vec<FragmentUse<'a>> {
        self.stored().fragments()
    }

    /// Where the pattern's own text has it: the use of the outermost fragment, or else its span.
    pub fn written_span(self) -> Span {
        self.stored().written_span()
    }

    /// It as a person would write it: `(add GPR:$a, imm<simm12>:$b)`, with no inferred types.
    pub fn brief(self) -> String {
        self.printer(Style::Brief).text(self.id)
    }

    /// As [`brief`](Self::brief), with its type, and each type below that differs from its user's.
    pub fn typed(self) -> String {
        self.printer(Style::Typed).text(self.id)
    }

    /// As [`brief`](Self::brief), without the predicates, which mean nothing in a result.
    pub fn bare(self) -> String {
        self.printer(Style::Bare).text(self.id)
    }

    /// Appends what it displays as.
    pub fn write_to(self, out: &mut String) {
        self.printer(Style::Llvm).write(self.id, out);
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.printer(Style::Llvm).text(self.id))
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.brief())
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.tree, other.tree) && (self.id, self.mode) == (other.id, other.mode)
    }
}

impl Eq for Node<'_> {}
