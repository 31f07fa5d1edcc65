//! Machine IR: functions of instructions on virtual registers, and the text that `llc` writes for
//! them.

mod body;
pub mod codes;
mod document;
mod llt;
mod print;
mod statement;
mod view;

use std::sync::Arc;

pub use body::{Body, Checkpoint, Id, Place, Placement, Position};
pub use document::{is_mir, parse};
use isel_dag::MemOperand;
use isel_source::Span;
pub use llt::Llt;
pub use view::View;

/// One function. It displays as MIR.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Function {
    /// Empty for lines that were typed without a heading.
    pub name: String,
    /// Its blocks, in the order of the text.
    pub blocks: Vec<Block>,
    /// Its virtual registers, which [`Register::Virtual`] indexes.
    pub registers: Vec<VirtualRegister>,
    /// The line of its heading which says that it was not legalized, if there is one.
    pub not_legalized: Option<Span>,
    /// Whether it is only the instruction that a `cannot select` error quotes.
    pub is_error: bool,
}

/// One basic block.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Block {
    /// Its label without the colon, such as `bb.1.entry`; empty if it has none.
    pub label: String,
    /// Its `successors:` and `liveins:` lines.
    pub headings: Vec<String>,
    /// What it does.
    pub instructions: Vec<Instruction>,
}

/// What is known about `%5`.
#[derive(Clone, Debug, Default)]
pub struct VirtualRegister {
    /// What follows the `%`.
    pub name: String,
    /// Its type. A register that already has a class may have none.
    pub ty: Option<Llt>,
    /// Its register bank or its class, in lower case. The text does not say which it is.
    pub class_or_bank: Option<String>,
    /// Where it is defined, or else first mentioned.
    pub span: Span,
}

/// One instruction, generic or not.
#[derive(Clone, Debug, Default)]
pub struct Instruction {
    /// The name of its record: `G_ADD`, `COPY`, `ADDI`.
    pub opcode: String,
    /// Its results, and then what it reads.
    pub operands: Vec<Operand>,
    /// How many operands stand before the `=`.
    pub results: usize,
    /// The words before the opcode, such as `nsw`.
    pub flags: Vec<String>,
    /// What follows the `::`.
    pub memory: Vec<Arc<MemOperand>>,
    /// Its line. An instruction that selection made has the line of the one that it replaced.
    pub span: Span,
}

/// A register that an operand names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Register {
    /// An index into [`Function::registers`].
    Virtual(usize),
    /// `$x10`, without the `$`.
    Physical(String),
}

/// One operand of an [`Instruction`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operand {
    /// `%5`, `%5.sub_32` or `implicit $x10`.
    Register {
        /// Which one.
        register: Register,
        /// The subregister index, if only a part is meant.
        part: Option<String>,
        /// The words before it, such as `implicit` and `dead`.
        flags: Vec<String>,
    },
    /// `42`.
    Immediate(i64),
    /// `i32 42`, as `G_CONSTANT` has it. The value is sign-extended from the width.
    Constant {
        /// Its width.
        bits: u32,
        /// Its value.
        value: i128,
    },
    /// Anything else, as written: `intpred(eq)`, `%bb.1`, `@g`, `float 1.0`.
    Other(String),
}

impl Operand {
    /// The whole of a register.
    pub fn of(register: Register) -> Operand {
        Operand::Register { register, part: None, flags: Vec::new() }
    }

    /// The index of the virtual register that it names.
    pub fn virtual_register(&self) -> Option<usize> {
        match self {
            Operand::Register { register: Register::Virtual(index), .. } => Some(*index),
            _ => None,
        }
    }

    /// Whether it is a register with this word before it.
    pub fn has_flag(&self, flag: &str) -> bool {
        matches!(self, Operand::Register { flags, .. } if flags.iter().any(|word| word == flag))
    }

    /// Whether it is not among the operands that its instruction declares.
    pub fn is_implicit(&self) -> bool {
        self.has_flag("implicit") || self.has_flag("implicit-def")
    }

    /// The `eq` of `intpred(eq)`, when `function` is `intpred`.
    pub fn argument_of(&self, function: &str) -> Option<&str> {
        let Operand::Other(text) = self else { return None };
        text.strip_prefix(function)?.strip_prefix('(')?.strip_suffix(')')
    }
}

impl Instruction {
    /// The virtual registers that it writes.
    pub fn defined(&self) -> impl Iterator<Item = usize> {
        self.accesses().filter_map(|(register, writes)| writes.then_some(register))
    }

    /// The virtual registers that it reads, once for each mention.
    pub fn used(&self) -> impl Iterator<Item = usize> {
        self.accesses().filter_map(|(register, writes)| (!writes).then_some(register))
    }

    fn accesses(&self) -> impl Iterator<Item = (usize, bool)> {
        self.operands.iter().enumerate().filter_map(|(index, operand)| {
            let flagged = operand.has_flag("def") || operand.has_flag("implicit-def");
            Some((operand.virtual_register()?, index < self.results || flagged))
        })
    }

    /// Whether it only tells a debugger something.
    pub fn is_debug(&self) -> bool {
        self.opcode.starts_with("DBG_")
    }

    /// Whether it only says something about its operand, which it hands on unchanged.
    pub fn is_hint(&self) -> bool {
        self.opcode.starts_with("G_ASSERT_")
    }

    /// Whether its operands come from other blocks.
    pub fn is_phi(&self) -> bool {
        matches!(self.opcode.as_str(), "PHI" | "G_PHI")
    }
}

impl Function {
    /// The instructions of all its blocks.
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }
}
