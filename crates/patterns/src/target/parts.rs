//! The parts of a target, as plain data.

use isel_source::Span;
use isel_tablegen::Record;

use super::nodes::Constraint;
use crate::types::Types;

/// The `SDNP…` properties of a node, an intrinsic or a `ComplexPattern`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Properties {
    /// `SDNPCommutative`.
    pub commutative: bool,
    /// `SDNPAssociative`.
    pub associative: bool,
    /// `SDNPHasChain`.
    pub has_chain: bool,
    /// `SDNPOutGlue`.
    pub out_glue: bool,
    /// `SDNPInGlue`.
    pub in_glue: bool,
    /// `SDNPOptInGlue`.
    pub opt_in_glue: bool,
    /// `SDNPMayLoad`.
    pub may_load: bool,
    /// `SDNPMayStore`.
    pub may_store: bool,
    /// `SDNPSideEffect`.
    pub(crate) side_effect: bool,
    /// `SDNPMemOperand`.
    pub mem_operand: bool,
    /// `SDNPVariadic`.
    pub variadic: bool,
}

/// An `SDNode` record: a name for one opcode of the DAG.
#[derive(Debug)]
#[non_exhaustive]
pub struct SdNode<'r> {
    /// Its record.
    pub record: Record<'r>,
    /// The C++ name of its opcode, such as `ISD::ADD`.
    pub opcode: isel_dag::Operation<'r>,
    /// How many results it has, not counting chain and glue.
    pub results: usize,
    /// How many operands, not counting chain and glue. `None` if any number will do.
    pub operands: Option<usize>,
    /// Its properties.
    pub properties: Properties,
    pub(crate) constraints: Vec<Constraint<'r>>,
}

/// An `Intrinsic` record.
#[derive(Debug)]
#[non_exhaustive]
pub struct Intrinsic<'r> {
    /// Its record.
    pub record: Record<'r>,
    /// Its name in IR, such as `llvm.ctpop`.
    pub name: String,
    /// Its number. That is LLVM's own only if the file includes all of LLVM's intrinsics.
    pub id: u32,
    /// Its `SDNP…` properties.
    pub properties: Properties,
    /// Whether it has the property `Commutative`.
    pub(crate) is_commutative: bool,
    /// Whether it may read memory.
    pub(crate) reads_memory: bool,
    /// Whether it may write memory.
    pub(crate) writes_memory: bool,
    /// Whether it has `IntrHasSideEffects`, or says nothing of what it does to memory.
    pub has_side_effects: bool,
    /// The parameters that are `ImmArg`, counted from 0.
    pub immediate_arguments: Vec<usize>,
    pub(crate) results: Vec<Types>,
    pub(crate) parameters: Vec<Types>,
}

/// A `ComplexPattern` record.
#[derive(Debug)]
#[non_exhaustive]
pub struct ComplexPattern<'r> {
    /// Its record.
    pub record: Record<'r>,
    /// The name of its C++ function.
    pub function: &'r str,
    /// How many operands the function gives back.
    pub operands: usize,
    /// The `SDNode` records that it is tried on when it is the root of a source.
    pub roots: Vec<Record<'r>>,
    /// What it adds to a pattern's complexity.
    pub complexity: i64,
    /// Its properties.
    pub properties: Properties,
}

/// A `HwMode` record.
#[derive(Debug)]
#[non_exhaustive]
pub struct HwMode<'r> {
    /// Its record.
    pub record: Record<'r>,
    /// The `Predicate` records that all hold in this mode.
    pub conditions: Vec<Record<'r>>,
}

/// A `RegisterClass` record.
#[derive(Debug)]
#[non_exhaustive]
pub struct RegisterClass<'r> {
    /// Its record.
    pub record: Record<'r>,
    /// The `ValueType` records of `RegTypes`.
    pub types: Vec<Record<'r>>,
    /// Its registers that have records of their own, in allocation order.
    pub members: Vec<Record<'r>>,
    /// All its registers, tuples included.
    pub registers: Vec<Register<'r>>,
}

/// A physical register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Register<'r> {
    /// A `Register` record.
    Def(Record<'r>),
    /// One of the registers that a `RegisterTuples` record makes, counted from 0.
    Tuple(Record<'r>, usize),
}

/// An `Instruction` record.
#[derive(Debug)]
#[non_exhaustive]
pub struct Instruction<'r> {
    /// Its record.
    pub record: Record<'r>,
    /// Its `outs`, then its `ins`.
    pub operands: Vec<OperandInfo<'r>>,
    /// How many of the operands are `outs`.
    pub outs: usize,
    /// How many operands a result tree does not supply: `outs`, or as many as the
    /// instruction's own pattern sets.
    pub results: usize,
    /// Whether it has `variable_ops`.
    pub is_variadic: bool,
    /// The registers in `Defs`.
    pub implicit_defs: Vec<Record<'r>>,
    /// The registers in `Uses`.
    pub implicit_uses: Vec<Record<'r>>,
    /// The first of `Defs`, if it has just one type: it then counts as one more result.
    pub implicit_result: Option<Record<'r>>,
    /// Its flags, after inference.
    pub flags: Flags<'r>,
    /// The first input from which on all have defaults. A result may override only those.
    pub(crate) optional_from: usize,
    /// How many results a node of it has.
    pub(crate) values: usize,
    pub(crate) has_pattern: bool,
}

/// One entry of `outs` or `ins`: `CGIOperandList::OperandInfo`.
#[derive(Debug)]
#[non_exhaustive]
pub struct OperandInfo<'r> {
    /// Its name, without the `$`.
    pub name: &'r str,
    /// Its `RegisterClass`, `RegisterOperand`, `Operand` or the like.
    pub record: Record<'r>,
    /// Where it is written.
    pub span: Span,
    /// Its `MIOperandInfo`, which is usually empty.
    pub parts: Vec<SubOperand<'r>>,
    /// The earlier operand that `Constraints` ties it, or a part of it, to.
    pub tied_to: Option<usize>,
    /// Whether it has `DefaultOps`.
    pub has_default: bool,
    pub(crate) types: Types,
}

/// One part of an [`OperandInfo`].
#[derive(Debug)]
#[non_exhaustive]
pub struct SubOperand<'r> {
    /// Its name, if it has one.
    pub name: Option<&'r str>,
    /// Its class.
    pub record: Record<'r>,
    pub(crate) types: Types,
}

/// What an instruction does, as written or as inferred from its first pattern.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Flags<'r> {
    /// `mayLoad`.
    pub may_load: bool,
    /// `mayStore`.
    pub may_store: bool,
    /// `hasSideEffects`.
    pub has_side_effects: bool,
    /// `hasCtrlDep`.
    pub has_ctrl_dep: bool,
    /// `canFoldAsLoad`.
    pub can_fold_as_load: bool,
    /// `usesCustomInserter`.
    pub(crate) uses_custom_inserter: bool,
    /// Whether the instruction's own pattern has a chain. `None` if nothing was inferred from one.
    pub has_chain: Option<bool>,
    /// The record whose pattern settled the flags that were left unset.
    pub(crate) inferred_from: Option<Record<'r>>,
}
