//! What a node holds besides its operands: the part of a dump between `<` and `>`.

use std::fmt;
use std::sync::Arc;

use crate::{Float, MemOperand, Memory, Type};

/// The data of a leaf, or the details of a memory access or a shuffle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Payload {
    /// Most nodes have none.
    #[default]
    None,
    /// A `Constant` or `TargetConstant`.
    Integer {
        /// Sign-extended from the width of its type, so an `i1` is 0 or -1.
        value: i128,
        /// Whether the combiner was told not to fold it.
        opaque: bool,
    },
    /// A `ConstantFP` or `TargetConstantFP`.
    Float(Float),
    /// A `Register`.
    Register(Register),
    /// A `CONDCODE`.
    CondCode(CondCode),
    /// A `VALUETYPE`: the type that it stands for. Its own type is `ch`.
    ValueType(Type),
    /// A `FrameIndex` or `TargetFrameIndex`. Negative ones are fixed, such as stack arguments.
    FrameIndex(i32),
    /// Something that the linker gives an address.
    Symbol(Symbol),
    /// A `BasicBlock`: its name and address, as printed.
    BasicBlock(Arc<str>),
    /// The mask of a `VECTOR_SHUFFLE`, with -1 for an undefined lane.
    Shuffle(Arc<[i32]>),
    /// A load, a store, an atomic, or another node that touches memory.
    Memory(Arc<Memory>),
    /// The accesses of a machine node, printed after `Mem:`.
    MemRefs(Vec<Arc<MemOperand>>),
    /// The alignment, in bytes, that an `AssertAlign` promises.
    Align(u64),
    /// An `ADDRSPACECAST`.
    AddressSpaces {
        /// The address space of its operand.
        from: u32,
        /// The address space of its result.
        to: u32,
    },
    /// A node that stands for an instruction of MIR.
    Instruction(Arc<Caption>),
    /// Anything else, exactly as printed, such as the `<0 to 16>` of a lifetime marker.
    Text(Arc<str>),
}

/// What a drawing says of an instruction of MIR.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Caption {
    /// What it is called, such as `%3`. No other in its graph has the same name.
    pub name: String,
    /// The low-level type of its result.
    pub ty: String,
    /// Its operands that are not virtual registers.
    pub note: String,
    /// The whole of it.
    pub line: String,
}

/// The register of a `Register` leaf. It displays as a dump spells it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Register {
    /// `$noreg`.
    None,
    /// `%5`.
    Virtual(u32),
    /// `$x10`: the name of its record, in lower case and without the `$`.
    Physical(Arc<str>),
}

impl Register {
    /// The register whose record is called `name`.
    pub fn physical(name: &str) -> Register {
        Register::Physical(name.to_ascii_lowercase().into())
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Register::None => f.write_str("$noreg"),
            Register::Virtual(number) => write!(f, "%{number}"),
            Register::Physical(name) => write!(f, "${name}"),
        }
    }
}

/// A comparison: a member of `ISD::CondCode`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CondCode(u8);

/// In the order of their numbers in C++.
#[rustfmt::skip]
const COND_CODES: [&str; 24] = [
    "SETFALSE", "SETOEQ", "SETOGT", "SETOGE", "SETOLT", "SETOLE", "SETONE", "SETO",
    "SETUO", "SETUEQ", "SETUGT", "SETUGE", "SETULT", "SETULE", "SETUNE", "SETTRUE",
    "SETFALSE2", "SETEQ", "SETGT", "SETGE", "SETLT", "SETLE", "SETNE", "SETTRUE2",
];

impl CondCode {
    /// From `SETEQ` or `seteq`.
    pub fn named(name: &str) -> Option<CondCode> {
        let number = COND_CODES.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        Some(CondCode(number as u8))
    }

    /// From its number in C++.
    pub fn from_number(number: u8) -> Option<CondCode> {
        (usize::from(number) < COND_CODES.len()).then_some(CondCode(number))
    }

    /// Its name in C++ and TableGen, such as `SETEQ`.
    pub fn name(self) -> &'static str {
        COND_CODES[usize::from(self.0)]
    }

    /// Its number in C++.
    pub fn number(self) -> u8 {
        self.0
    }
}

/// The address of a global, a constant-pool entry or the like.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symbol {
    /// What it is the address of.
    pub kind: SymbolKind,
    /// As printed: `ptr @table`, `memcpy`, `double 2.500000e+00`, or the number of a jump table.
    pub text: Arc<str>,
    /// Bytes added to the address.
    pub offset: i64,
    /// The backend's own marks, which usually choose a relocation. Printed as `[TF=3]`.
    pub target_flags: u32,
}

impl Symbol {
    /// The name of a global, with its `@`.
    pub fn global(&self) -> Option<&str> {
        self.text.find('@').filter(|_| self.kind == SymbolKind::Global).map(|at| &self.text[at..])
    }
}

/// What a [`Symbol`] is the address of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SymbolKind {
    /// A function or variable, thread-local ones included.
    Global,
    /// A name that the module does not declare, such as a library call.
    External,
    /// A constant in memory.
    ConstantPool,
    /// A table of branch targets.
    JumpTable,
    /// A label whose address is taken.
    BlockAddress,
    /// Something that only the backend knows.
    TargetIndex,
}
