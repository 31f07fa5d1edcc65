//! What a dump says about an access to memory.

use std::sync::Arc;

use crate::Type;

/// How a DAG node touches memory: LLVM's `MemSDNode` and its subclasses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Memory {
    /// The access itself.
    pub operand: Arc<MemOperand>,
    /// The type in memory. LLVM does not print it for a target's own node, and one size has many
    /// types, so there it is known only if `isel dump` has added it.
    pub memory_type: Option<Type>,
    /// How a load widens what it reads.
    pub extension: Option<Extension>,
    /// Whether a store narrows what it writes.
    pub truncating: bool,
    /// Whether the node also updates its address.
    pub indexing: Option<Indexing>,
    /// The remaining words of a masked access: `expanding`, `signed scaled offset`.
    pub remarks: Vec<String>,
}

/// One access: LLVM's `MachineMemOperand`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MemOperand {
    /// As printed, parentheses included: `(load (s32) from %ir.p)`.
    pub text: String,
    /// Whether it reads.
    pub load: bool,
    /// Whether it writes.
    pub store: bool,
    /// The size in bits, if known: the least size, if it is scalable.
    pub bits: Option<u64>,
    /// What is accessed, without the offset: `%ir.p`, `%stack.0`, `@g`, `constant-pool`.
    pub pointer: Option<String>,
    /// Bytes past `pointer`.
    pub offset: i64,
    /// The alignment in bytes. A dump leaves it out when it equals the size.
    pub align: Option<u64>,
    /// The address space; 0 unless the dump names one.
    pub address_space: u32,
    /// Whether it is `volatile`.
    pub volatile: bool,
    /// Whether it is `non-temporal`.
    pub non_temporal: bool,
    /// Whether it is `dereferenceable`.
    pub dereferenceable: bool,
    /// Whether it is `invariant`.
    pub invariant: bool,
    /// The ordering of an atomic access; for a compare-and-swap, on success.
    pub ordering: Option<Ordering>,
    /// The ordering of a compare-and-swap that fails.
    pub failure_ordering: Option<Ordering>,
}

/// What fills the bits that an extending load does not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extension {
    /// Anything: `EXTLOAD`.
    Any,
    /// The sign: `SEXTLOAD`.
    Sign,
    /// Zeros: `ZEXTLOAD`.
    Zero,
}

/// When and how an indexed access changes its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Indexing {
    /// `PRE_INC`.
    PreIncrement,
    /// `PRE_DEC`.
    PreDecrement,
    /// `POST_INC`.
    PostIncrement,
    /// `POST_DEC`.
    PostDecrement,
}

/// The ordering of an atomic access, numbered as `AtomicOrdering` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ordering {
    /// `unordered`.
    Unordered = 1,
    /// `monotonic`.
    Monotonic = 2,
    /// `acquire`.
    Acquire = 4,
    /// `release`.
    Release = 5,
    /// `acq_rel`.
    AcquireRelease = 6,
    /// `seq_cst`.
    SequentiallyConsistent = 7,
}

impl Memory {
    /// An access of no known type, which neither converts nor updates its address.
    pub fn plain(operand: Arc<MemOperand>) -> Memory {
        let (memory_type, extension, indexing) = (None, None, None);
        Memory { operand, memory_type, extension, truncating: false, indexing, remarks: Vec::new() }
    }
}

impl Extension {
    pub(crate) const ALL: [Extension; 3] = [Extension::Any, Extension::Sign, Extension::Zero];

    /// As a dump prints it: `sext`.
    pub fn word(self) -> &'static str {
        ["anyext", "sext", "zext"][self as usize]
    }
}

impl Indexing {
    pub(crate) const ALL: [Indexing; 4] =
        [Self::PreIncrement, Self::PreDecrement, Self::PostIncrement, Self::PostDecrement];

    /// As a dump prints it: `<post-inc>`.
    pub fn word(self) -> &'static str {
        ["<pre-inc>", "<pre-dec>", "<post-inc>", "<post-dec>"][self as usize]
    }
}
