//! The finished backend, as other crates see it: small `Copy` handles into one store.

mod matcher;
mod node;
mod pattern;

use isel_source::Diagnostic;
use isel_tablegen::{Record, Records};

use crate::builder::BackendContext;
use crate::pipeline::Patterns;
use crate::stages::fragments::FragmentLibrary;
use crate::target::{Relation, Role, Target, mode_number};
use crate::types::{DEFAULT_MODE, Rule, Types};
use crate::{
    HwMode, Instruction, Intrinsic, Register, RegisterClass, SdNode, TypeTrace, ValueType,
};
pub use matcher::{Argument, TypeChecker, TypeChecks};
pub use node::{Kind, Node, Predicate};
pub use pattern::Pattern;

/// What [`Backend::build`] gives.
#[non_exhaustive]
pub struct Built<'r> {
    /// The backend, unless there was an error.
    pub backend: Option<Backend<'r>>,
    /// The errors, in the order of their places. Warnings are another crate's business, but for
    /// a type contradiction, which is only a warning with the headers of LLVM 16 or older.
    pub diagnostics: Vec<Diagnostic>,
    /// What could be made in spite of errors.
    partial: Option<Backend<'r>>,
}

impl<'r> Built<'r> {
    pub(crate) fn new(backend: Option<Backend<'r>>, diagnostics: Vec<Diagnostic>) -> Self {
        let (backend, partial) = if diagnostics.iter().any(Diagnostic::is_error) {
            (None, backend)
        } else {
            (backend, None)
        };
        Built { backend, diagnostics, partial }
    }

    /// How the types of a `Pat` or an instruction were inferred, up to the contradiction if there
    /// is one. `None` if it has no pattern, or an error that comes before inference.
    pub fn trace_types(&self, record: Record<'r>) -> Option<TypeTrace> {
        self.backend.as_ref().or(self.partial.as_ref())?.context().trace(record)
    }
}

/// A target and all its patterns.
pub struct Backend<'r> {
    pub(crate) target: Target<'r>,
    pub(crate) library: FragmentLibrary<'r>,
    pub(crate) patterns: Patterns<'r>,
    pub(crate) class_numbers: std::sync::OnceLock<Option<Vec<Option<u32>>>>,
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
    /// Nothing gives some node a type. LLVM does not say so.
    NoType,
    /// A constant is the left operand of a commutative node. LLVM warns of this one.
    ConstantOnLeft,
    /// It is a variant, and a pattern with the same source and conditions exists already.
    DuplicateVariant,
}

impl<'r> Backend<'r> {
    /// The records that it was built from.
    pub fn records(&self) -> &'r Records {
        self.target.records
    }

    /// The `Target` record.
    pub fn target(&self) -> Record<'r> {
        self.target.record
    }

    /// Every pattern of the matcher table, best first.
    pub fn patterns(&self) -> impl ExactSizeIterator<Item = Pattern<'_>> + Clone {
        (0..self.patterns.ranked.len()).map(|position| self.pattern(position))
    }

    /// The pattern whose [`Pattern::position`] is `position`.
    pub fn pattern(&self, position: usize) -> Pattern<'_> {
        Pattern { backend: self, entry: &self.patterns.table[self.patterns.ranked[position]] }
    }

    /// The same patterns before they are sorted, which is how GlobalISel's importer gets them.
    pub fn unsorted_patterns(&self) -> impl ExactSizeIterator<Item = Pattern<'_>> + Clone {
        self.patterns.table.iter().map(|entry| Pattern { backend: self, entry })
    }

    /// The patterns before variants are made and modes are split: one for each alternative of
    /// each record. Their nodes have the types of the default mode.
    pub fn original_patterns(&self) -> impl ExactSizeIterator<Item = Pattern<'_>> + Clone {
        self.patterns.originals.iter().map(|entry| Pattern { backend: self, entry })
    }

    /// The patterns that are not in the table.
    pub fn dropped(&self) -> impl Iterator<Item = Dropped<'_>> {
        let all = self.patterns.dropped.iter();
        all.map(|(entry, reason)| Dropped {
            pattern: Pattern { backend: self, entry },
            reason: *reason,
        })
    }

    /// Every instruction, in the order of their names.
    pub fn instructions(&self) -> &[Instruction<'r>] {
        &self.target.instructions
    }

    /// The instruction that `record` defines.
    pub fn instruction(&self, record: Record<'_>) -> Option<&Instruction<'r>> {
        let Role::Instruction(index) = self.target.role(record.id()) else { return None };
        Some(&self.target.instructions[index as usize])
    }

    /// Every `SDNode`, in the order of their names. Several may share an opcode.
    pub fn sd_nodes(&self) -> &[SdNode<'r>] {
        &self.target.nodes
    }

    /// The `SDNode` that `record` defines.
    pub fn sd_node(&self, record: Record<'_>) -> Option<&SdNode<'r>> {
        let Role::Node(index) = self.target.role(record.id()) else { return None };
        Some(&self.target.nodes[index as usize])
    }

    /// The type that the profile of `node` gives a result in every mode, if it gives one:
    /// `SDNodeInfo::getKnownType`.
    pub fn known_type(&self, node: &SdNode<'_>) -> Option<&ValueType<'r>> {
        let mut of_results = node.constraints.iter().filter(|it| it.subject < node.results);
        of_results.find_map(|constraint| match constraint.relation {
            Relation::Fixed(Rule::Within, types) if !types.is_by_mode() => {
                self.in_mode(types, None)
            }
            _ => None,
        })
    }

    /// Every intrinsic, in the order of their numbers, which start at 1.
    pub fn intrinsics(&self) -> &[Intrinsic<'r>] {
        &self.target.intrinsics
    }

    /// Every `HwMode` but the default one.
    pub fn modes(&self) -> &[HwMode<'r>] {
        &self.target.modes
    }

    /// Every register class, in the order of their names.
    pub fn register_classes(&self) -> &[RegisterClass<'r>] {
        &self.target.classes
    }

    /// The class that `record` is, or that a `RegisterOperand` wraps.
    pub fn register_class(&self, record: Record<'_>) -> Option<&RegisterClass<'r>> {
        let class = record.def("RegClass").unwrap_or(record);
        self.target.classes.iter().find(|other| other.record.id() == class.id())
    }

    /// The type that a `ValueType` record stands for in `mode`, where `None` is the default mode.
    pub fn value_type(
        &self,
        record: Record<'_>,
        mode: Option<&HwMode<'_>>,
    ) -> Option<&ValueType<'r>> {
        self.in_mode(self.target.types_of(record), mode)
    }

    /// The type of a physical register: the first type of the first class that has it.
    pub fn register_type(
        &self,
        register: Record<'_>,
        mode: Option<&HwMode<'_>>,
    ) -> Option<&ValueType<'r>> {
        let has_it = |class: &&RegisterClass| {
            class.members.iter().any(|member| member.id() == register.id())
        };
        self.value_type(*self.target.classes.iter().find(has_it)?.types.first()?, mode)
    }

    /// The part of `register` that the `SubRegIndex` `index` names, at any depth.
    pub fn subregister(&self, register: Record<'r>, index: Record<'_>) -> Option<Record<'r>> {
        self.target.subregister(Register::Def(register), index)?.record()
    }

    /// The same for any register, tuples included.
    pub fn part_of(&self, register: Register<'r>, index: Record<'_>) -> Option<Register<'r>> {
        self.target.subregister(register, index)
    }

    /// The alternatives of a `PatFrags` record, with the fragments in them expanded.
    pub fn fragment(&self, record: Record<'_>) -> Vec<Node<'_>> {
        let Role::Fragment(index) = self.target.role(record.id()) else { return vec![] };
        let trees = self.library.get(index).into_iter().flat_map(|fragment| &fragment.alternatives);
        trees.map(|tree| Node::root(self, tree, DEFAULT_MODE)).collect()
    }

    /// Whether a `PatFrags` record puts a test of its own on what it is expanded to.
    pub fn fragment_has_predicate(&self, record: Record<'_>) -> bool {
        let Role::Fragment(index) = self.target.role(record.id()) else { return false };
        self.library.get(index).is_ok_and(|fragment| fragment.predicate.exists)
    }

    /// The direct parts of `register`, each with its `SubRegIndex`.
    pub fn subregisters(&self, register: Register<'r>) -> Vec<(Record<'r>, Register<'r>)> {
        self.target.subregisters(register)
    }

    /// The `DefaultOps` of an operand's record, with the types of the default mode.
    pub fn default_operands(&self, operand: Record<'_>) -> Vec<Node<'_>> {
        let trees = self.library.defaults.get(&operand.id()).into_iter().flatten();
        trees.map(|tree| Node::root(self, tree, DEFAULT_MODE)).collect()
    }

    fn in_mode(&self, types: Types, mode: Option<&HwMode<'_>>) -> Option<&ValueType<'r>> {
        let mode = mode.map_or(DEFAULT_MODE, |mode| mode_number(mode.record, &self.target.modes));
        self.target.type_system.only(types, mode)
    }

    fn context(&self) -> BackendContext<'_, 'r> {
        BackendContext { target: &self.target, library: &self.library }
    }
}
