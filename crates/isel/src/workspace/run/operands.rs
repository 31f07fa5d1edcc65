//! What sort of thing each operand of an instruction holds, and whether it was given that.
//!
//! A meaning sees only numbers, so to it a register in place of an offset computes the right sum.

use isel_dag::{Dag, Isd, Node, Payload};
use isel_meaning::Evaluated;
use isel_patterns::{Backend, Instruction};
use isel_tablegen::Record;

/// What a machine operand holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandKind {
    /// A register of integers.
    Register,
    /// A register of floats.
    FloatRegister,
    /// A constant or a symbol.
    Immediate,
    /// A block.
    Block,
}

/// One machine operand that an instruction reads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MachineOperand {
    /// Its name in `ins`. A part of a compound operand has both names, as in `at_offset`.
    pub name: String,
    /// What it holds.
    pub kind: OperandKind,
}

impl OperandKind {
    /// What an operand of this class holds.
    pub fn of(class: Record<'_>) -> Self {
        let registers = class.def("RegClass").unwrap_or(class);
        if registers.is_a("RegisterClass") {
            // Up to LLVM 16, only the name of a type says so.
            let by_name =
                |name: &str| name.rsplit_once('f').is_some_and(|it| it.1.parse::<u32>().is_ok());
            let mut types = registers.defs("RegTypes");
            let is_float = types.any(|ty| ty.bit("isFP").unwrap_or(by_name(ty.name())));
            return if is_float { Self::FloatRegister } else { Self::Register };
        }
        match class.def("Type").map(Record::name) {
            Some("OtherVT") => Self::Block,
            _ => Self::Immediate,
        }
    }

    /// As in "it takes a register".
    pub fn words(self) -> &'static str {
        match self {
            Self::Register => "a register",
            Self::FloatRegister => "a float register",
            Self::Immediate => "a constant",
            Self::Block => "a block",
        }
    }
}

/// The machine operands that an instruction reads, in order.
pub fn machine_inputs(instruction: &Instruction<'_>) -> Vec<MachineOperand> {
    let mut all = Vec::new();
    for operand in instruction.operands.iter().skip(instruction.results) {
        let name = operand.name.to_owned();
        if operand.parts.is_empty() {
            all.push(MachineOperand { name, kind: OperandKind::of(operand.record) });
        }
        all.extend(operand.parts.iter().map(|part| MachineOperand {
            name: format!("{}_{}", operand.name, part.name.unwrap_or_default()),
            kind: OperandKind::of(part.record),
        }));
    }
    all
}

/// Whether `InstrEmitter` makes such an operand of a node. A stack slot stands for a register.
fn fits(kind: OperandKind, node: &Node) -> bool {
    let is_constant =
        matches!(node.payload, Payload::Integer { .. } | Payload::Float(_) | Payload::Symbol(_));
    let is_block = node.is(Isd::BasicBlock);
    match kind {
        OperandKind::Register | OperandKind::FloatRegister => !is_constant && !is_block,
        OperandKind::Immediate => is_constant || is_block,
        OperandKind::Block => is_block,
    }
}

/// Finds an instruction of a selected block that could not be encoded.
pub(super) fn check(dag: &Dag, backend: &Backend<'_>) -> Evaluated<()> {
    for node in dag.nodes().map(|id| &dag[id]).filter(|node| node.opcode.is_machine()) {
        let record = backend.records().def(node.opcode.name());
        // LLVM's own, such as `EXTRACT_SUBREG`, take anything.
        let record = record.filter(|it| it.string("Namespace") != Some("TargetOpcode"));
        let Some(instruction) = record.and_then(|it| backend.instruction(it)) else { continue };
        for (slot, &given) in machine_inputs(instruction).iter().zip(&node.operands) {
            if !fits(slot.kind, &dag[given.node]) {
                let given = match &dag[given.node] {
                    leaf if leaf.is_inline() => format!("`{}`", dag.operand_text(given)),
                    _ => "a value in a register".to_owned(),
                };
                let (name, kind) = (&slot.name, slot.kind.words());
                return Err(format!(
                    "`{}` is given {given} for `${name}`, which is {kind}",
                    node.opcode
                ));
            }
        }
    }
    Ok(())
}
