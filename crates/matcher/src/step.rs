//! One step, and its name in LLVM's table: the subclasses of `Matcher` in `DAGISelMatcher.h`.

use isel_dag::Isd;
use isel_patterns::{ComplexPattern, Node, Predicate, SdNode, ValueType};
use isel_tablegen::Record;

/// One thing that the matcher does, and the node of the source that asks for it.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// Where it comes from.
    pub origin: Node<'a>,
    /// What it does.
    pub action: Action<'a>,
}

/// What a [`Step`] does with the value that the matcher has reached.
#[derive(Clone, Copy)]
pub enum Action<'a> {
    /// Goes to this operand of the node above. A chain is operand 0.
    MoveChild(usize),
    /// Keeps the value, for the result, a later test, or the merging of chains.
    RecordNode,
    /// Keeps the node's memory operand, for the instruction.
    RecordMemRef,
    /// Keeps the glue that the node takes, for the instruction.
    CaptureGlueInput,
    /// It is the very value that lies under this earlier node.
    CheckSame(Node<'a>),
    /// The node has this opcode, and calls the origin's intrinsic if that has one.
    CheckOpcode(&'a SdNode<'a>),
    /// The same for an `and` or an `or` below the root, where the test of its mask does this too.
    CheckOpcodeByMask(&'a SdNode<'a>),
    /// The source is a leaf, and the node has one of its [`root_operations`](crate::root_operations).
    CheckRoot,
    /// It is this intrinsic's number. That differs from one LLVM to the next, and a dump gives the
    /// name, so only a comparison of two patterns can use it.
    CheckIntrinsicId(i64),
    /// It is this constant.
    CheckInteger(i64),
    /// It is this mask of an `and`, or one that lacks only bits known to be zero in the other operand.
    CheckAndImm(i64),
    /// It is this mask of an `or`, or one that lacks only bits known to be one in the other operand.
    CheckOrImm(i64),
    /// It is this condition code.
    CheckCondCode(Record<'a>),
    /// It is a leaf that names this type.
    CheckValueType(Record<'a>),
    /// It is a vector of all ones.
    CheckImmAllOnesV,
    /// It is a vector of all zeros.
    CheckImmAllZerosV,
    /// The node has a chain, and may become part of the root's instruction.
    CheckFoldableChainNode,
    /// A fragment's fields and its C++ accept the node.
    CheckPredicate(Predicate<'a>),
    /// One of the node's results has this type.
    CheckType {
        /// Which. The first stands for whichever one the node above uses.
        result: usize,
        /// The type.
        ty: &'a ValueType<'a>,
    },
    /// A C++ function takes the value apart. These run after all other tests.
    CheckComplexPat(&'a ComplexPattern<'a>),
    /// The subtarget meets a `Predicate` or is in a `HwMode`; or, if `holds` is false, is not.
    CheckPatternPredicate {
        /// The `Predicate` or the `HwMode`.
        condition: Record<'a>,
        /// What is wanted of it.
        holds: bool,
    },
    /// Gives the chained nodes of the match one place in time. It is the last step that can fail.
    EmitMergeInputChains,
}

impl Step<'_> {
    /// What LLVM's table calls it, without the suffixes that only save space there.
    pub fn name(&self) -> &'static str {
        match self.action {
            Action::MoveChild(_) => "OPC_MoveChild",
            Action::RecordNode => "OPC_RecordNode",
            Action::RecordMemRef => "OPC_RecordMemRef",
            Action::CaptureGlueInput => "OPC_CaptureGlueInput",
            Action::CheckSame(_) => "OPC_CheckSame",
            Action::CheckOpcode(_) | Action::CheckRoot => "OPC_CheckOpcode",
            Action::CheckIntrinsicId(_) | Action::CheckInteger(_) => "OPC_CheckInteger",
            Action::CheckOpcodeByMask(node) if node.opcode.generic() == Some(Isd::OR) => {
                "OPC_CheckOrImm"
            }
            Action::CheckOpcodeByMask(_) | Action::CheckAndImm(_) => "OPC_CheckAndImm",
            Action::CheckOrImm(_) => "OPC_CheckOrImm",
            Action::CheckCondCode(_) => "OPC_CheckCondCode",
            Action::CheckValueType(_) => "OPC_CheckValueType",
            Action::CheckImmAllOnesV => "OPC_CheckImmAllOnesV",
            Action::CheckImmAllZerosV => "OPC_CheckImmAllZerosV",
            Action::CheckFoldableChainNode => "OPC_CheckFoldableChainNode",
            Action::CheckPredicate(_) => "OPC_CheckPredicate",
            Action::CheckType { .. } => "OPC_CheckType",
            Action::CheckComplexPat(_) => "OPC_CheckComplexPat",
            Action::CheckPatternPredicate { .. } => "OPC_CheckPatternPredicate",
            Action::EmitMergeInputChains => "OPC_EmitMergeInputChains",
        }
    }
}

impl std::fmt::Debug for Step<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at {:?}", self.name(), self.origin)
    }
}
