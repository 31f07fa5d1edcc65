//! One node, LLVM's `SDNode`, and the small values that name nodes and their results.

use std::fmt;
use std::ops::BitOr;
use std::sync::Arc;

use isel_source::Span;
use smallvec::SmallVec;

use crate::{CondCode, Float, Isd, MemOperand, Memory, Opcode, Payload, Register, Type};

/// A node of a [`Dag`](crate::Dag). Ids are never reused, and a clone of the DAG shares them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// A number below [`Dag::id_limit`](crate::Dag::id_limit), for tables kept beside the DAG.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// One of its results.
    pub fn value(self, result: u32) -> Value {
        Value { node: self, result }
    }
}

/// One result of one node: what an operand refers to. LLVM's `SDValue`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value {
    /// The node that computes it.
    pub node: NodeId,
    /// Which of its results, from 0.
    pub result: u32,
}

impl From<NodeId> for Value {
    fn from(node: NodeId) -> Value {
        node.value(0)
    }
}

/// What a dump calls a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Label {
    /// `t7`, from a build with assertions.
    Number(u32),
    /// `0x55709105c040`, from a release build.
    Address(u64),
}

impl Label {
    /// Reads `t7` or `0x55709105c040`.
    pub fn parse(text: &str) -> Option<Label> {
        if !text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return None;
        }
        match text.strip_prefix('t') {
            Some(number) => number.parse().ok().map(Label::Number),
            None => u64::from_str_radix(text.strip_prefix("0x")?, 16).ok().map(Label::Address),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Label::Number(number) => write!(f, "t{number}"),
            Label::Address(address) => write!(f, "{address:#x}"),
        }
    }
}

/// A set of promises about an operation, such as `nsw`: LLVM's `SDNodeFlags`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(u16);

/// In the order in which a dump prints them.
#[rustfmt::skip]
const FLAG_WORDS: [&str; 15] = [
    "nuw", "nsw", "exact", "disjoint", "samesign", "inbounds", "nneg",
    "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc", "nofpexcept",
];

impl Flags {
    /// No flags.
    pub const NONE: Flags = Flags(0);

    /// The flag that a dump prints as `word`.
    pub fn named(word: &str) -> Option<Flags> {
        FLAG_WORDS.iter().position(|&known| known == word).map(|bit| Flags(1 << bit))
    }

    /// Whether it has the flag that a dump prints as `word`.
    pub fn has(self, word: &str) -> bool {
        Flags::named(word).is_some_and(|flag| self.0 & flag.0 != 0)
    }

    /// These flags, without those of `other`.
    #[must_use]
    pub fn without(self, other: Flags) -> Flags {
        Flags(self.0 & !other.0)
    }

    /// The flags as a dump prints them.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        let set = FLAG_WORDS.into_iter().enumerate().filter(move |(bit, _)| self.0 >> bit & 1 == 1);
        set.map(|(_, word)| word)
    }
}

impl BitOr for Flags {
    type Output = Flags;

    fn bitor(self, other: Flags) -> Flags {
        Flags(self.0 | other.0)
    }
}

/// An operation, with its operands and the types of its results.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Node {
    /// What the dump calls it. A leaf that is printed inline has no label.
    pub label: Option<Label>,
    /// Where the dump defines it, or first mentions a leaf. A node that was added has no span.
    pub span: Span,
    /// What it does.
    pub opcode: Opcode,
    /// The type of each result.
    pub types: SmallVec<[Type; 2]>,
    /// What it uses.
    pub operands: SmallVec<[Value; 3]>,
    /// What else it holds.
    pub payload: Payload,
    /// `nsw`, `disjoint` and the like.
    pub flags: Flags,
    /// Whether its value may differ between the threads of a GPU.
    pub divergent: bool,
}

impl Node {
    /// Whether it has this generic opcode.
    pub fn is(&self, opcode: Isd) -> bool {
        self.opcode.generic() == Some(opcode)
    }

    /// Whether the dump mentions it without showing it, as a `Cannot select` error does with chains
    /// and with whatever is more than ten levels down. Its opcode and operands are unknown, and its
    /// types are inferred.
    pub fn is_unshown(&self) -> bool {
        self.opcode == Opcode::UNSHOWN
    }

    /// Whether a dump prints it in place, where it is used.
    pub fn is_inline(&self) -> bool {
        self.operands.is_empty() && !self.is(Isd::EntryToken) && !self.is_unshown()
    }

    /// The value of an integer constant, sign-extended.
    pub fn integer(&self) -> Option<i128> {
        match self.payload {
            Payload::Integer { value, .. } => Some(value),
            _ => None,
        }
    }

    /// How a DAG node touches memory.
    pub fn memory(&self) -> Option<&Memory> {
        match &self.payload {
            Payload::Memory(memory) => Some(memory),
            _ => None,
        }
    }

    /// Its accesses, whether it is a DAG node or a machine node.
    pub fn mem_operands(&self) -> &[Arc<MemOperand>] {
        match &self.payload {
            Payload::Memory(memory) => std::slice::from_ref(&memory.operand),
            Payload::MemRefs(operands) => operands,
            _ => &[],
        }
    }

    /// The first of its results that has type `ty`, such as its chain.
    pub fn result_of_type(&self, ty: Type) -> Option<u32> {
        self.types.iter().position(|&result| result == ty).map(|result| result as u32)
    }
}

/// A node that is not in a DAG yet.
#[derive(Clone, Debug)]
#[must_use]
pub struct NewNode(pub(crate) Node);

impl NewNode {
    /// An operation.
    pub fn new(opcode: impl Into<Opcode>, types: &[Type], operands: &[Value]) -> NewNode {
        NewNode(Node {
            label: None,
            span: Span::NONE,
            opcode: opcode.into(),
            types: types.into(),
            operands: operands.into(),
            payload: Payload::None,
            flags: Flags::NONE,
            divergent: false,
        })
    }

    /// An instruction.
    pub fn machine(name: &str, types: &[Type], operands: &[Value]) -> NewNode {
        NewNode::new(Opcode::machine(name), types, operands)
    }

    /// A leaf of any kind: `NewNode::leaf(Isd::TargetFrameIndex, ty, Payload::FrameIndex(0))`.
    pub fn leaf(opcode: Isd, ty: Type, payload: Payload) -> NewNode {
        NewNode::new(opcode, &[ty], &[]).with_payload(payload)
    }

    /// A `Constant`. The value is cut to the width of `ty`.
    pub fn constant(value: i128, ty: Type) -> NewNode {
        let payload = Payload::Integer { value: ty.wrap(value), opaque: false };
        NewNode::leaf(Isd::Constant, ty, payload)
    }

    /// A `TargetConstant`. The value is cut to the width of `ty`.
    pub fn target_constant(value: i128, ty: Type) -> NewNode {
        let payload = Payload::Integer { value: ty.wrap(value), opaque: false };
        NewNode::leaf(Isd::TargetConstant, ty, payload)
    }

    /// A `TargetConstantFP`.
    pub fn target_float(value: Float, ty: Type) -> NewNode {
        NewNode::leaf(Isd::TargetConstantFP, ty, Payload::Float(value))
    }

    /// A `Register`.
    pub fn register(register: Register, ty: Type) -> NewNode {
        NewNode::leaf(Isd::Register, ty, Payload::Register(register))
    }

    /// A condition code.
    pub fn cond_code(code: CondCode) -> NewNode {
        let opcode = Opcode::from(Isd::CONDCODE).spelt(&code.name().to_ascii_lowercase());
        NewNode::new(opcode, &[Type::CHAIN], &[]).with_payload(Payload::CondCode(code))
    }

    /// A `ValueType` leaf that stands for `ty`.
    pub fn value_type(ty: Type) -> NewNode {
        NewNode::leaf(Isd::VALUETYPE, Type::CHAIN, Payload::ValueType(ty))
    }

    /// Gives it a payload.
    pub fn with_payload(mut self, payload: Payload) -> NewNode {
        self.0.payload = payload;
        self
    }

    /// Says where it is written.
    pub fn with_span(mut self, span: Span) -> NewNode {
        self.0.span = span;
        self
    }

    /// Gives it flags.
    pub fn with_flags(mut self, flags: Flags) -> NewNode {
        self.0.flags = flags;
        self
    }

    /// Says whether it is divergent.
    pub fn with_divergence(mut self, divergent: bool) -> NewNode {
        self.0.divergent = divergent;
        self
    }
}
