//! What the generic opcodes require of a node. A person who types a DAG leaves out what is always
//! the same, such as the `undef` offset of a load, and that is filled in here.

use std::ops::RangeInclusive;
use std::sync::Arc;

use isel_source::{Diagnostic, plural};

use super::{Result, memory};
use crate::{Dag, Memory, NewNode, Node, Payload, Type, codes};

/// Completes and checks a node whose operands are in `dag`.
pub(super) fn complete(node: &mut Node, dag: &mut Dag) -> Result<()> {
    if node.is("ISD::LOAD") || node.is("ISD::STORE") {
        complete_access(node, dag);
    } else if node.opcode.intrinsic().is_some() && !node.operands.is_empty() {
        complete_intrinsic(node, dag);
    }
    check_operand_count(node)?;
    let stored = node.operands.get(1).map(|&value| dag.type_of(value));
    let is_ordinary =
        ["ISD::LOAD", "ISD::STORE", "ISD::MLOAD", "ISD::MSTORE"].iter().any(|name| node.is(name));
    if let Payload::Memory(memory) = &mut node.payload
        && memory.memory_type.is_none()
    {
        let bits =
            memory.operand.bits.and_then(|bits| u32::try_from(bits).ok()).filter(|&bits| bits > 0);
        let moved = if node.types[0] == Type::CHAIN || !memory.operand.load {
            stored
        } else {
            Some(node.types[0])
        };
        let moved = moved.filter(|ty| is_ordinary || ty.bits() == bits);
        Arc::make_mut(memory).memory_type = moved.or(bits.map(Type::integer));
    }
    Ok(())
}

/// Supplies the chain, the offset and the description of a plain load or store.
fn complete_access(node: &mut Node, dag: &mut Dag) {
    let is_load = node.is("ISD::LOAD");
    if node.operands.first().is_some_and(|&first| dag.type_of(first) != Type::CHAIN) {
        node.operands.insert(0, dag.entry_token().into());
    }
    if !node.types.contains(&Type::CHAIN) {
        node.types.push(Type::CHAIN);
    }
    let address = if is_load { 1 } else { 2 };
    if node.operands.len() == address + 1 {
        let offset =
            NewNode::leaf("ISD::UNDEF", dag.type_of(node.operands[address]), Payload::None);
        node.operands.push(dag.add(offset).into());
    }
    if node.payload == Payload::None && node.operands.len() > address {
        let moved = if is_load { node.types[0] } else { dag.type_of(node.operands[1]) };
        let size = moved.bits().map_or("unknown-size".to_owned(), |bits| format!("(s{bits})"));
        if let Some(access) = memory::access(&format!("({} {size})", node.opcode)) {
            node.payload = Payload::Memory(Arc::new(Memory::plain(access)));
        }
    }
}

/// Supplies the operand that holds an intrinsic's number. The name is what identifies it.
fn complete_intrinsic(node: &mut Node, dag: &mut Dag) {
    let position = usize::from(dag.type_of(node.operands[0]) == Type::CHAIN);
    if node.operands.get(position).is_none_or(|number| dag[number.node].integer().is_none()) {
        node.operands.insert(position, dag.add(NewNode::target_constant(0, Type::I32)).into());
    }
}

/// The numbers of operands that the commonest opcodes take.
fn operand_counts(opcode: &str) -> Option<RangeInclusive<usize>> {
    Some(match opcode.strip_prefix("ISD::")? {
        "EntryToken" | "Constant" | "TargetConstant" | "ConstantFP" | "TargetConstantFP"
        | "Register" | "FrameIndex" | "TargetFrameIndex" | "UNDEF" | "CONDCODE" | "VALUETYPE" => {
            0..=0
        }
        "SIGN_EXTEND" | "ZERO_EXTEND" | "ANY_EXTEND" | "TRUNCATE" | "BITCAST" | "FNEG" | "FABS"
        | "ABS" | "BSWAP" | "CTPOP" | "CTLZ" | "CTTZ" | "FREEZE" | "AssertAlign" => 1..=1,
        "ADD" | "SUB" | "MUL" | "SDIV" | "UDIV" | "SREM" | "UREM" | "MULHS" | "MULHU" | "AND"
        | "OR" | "XOR" | "SHL" | "SRL" | "SRA" | "ROTL" | "ROTR" | "SMIN" | "SMAX" | "UMIN"
        | "UMAX" | "FADD" | "FSUB" | "FMUL" | "FDIV" | "SIGN_EXTEND_INREG" | "AssertSext"
        | "AssertZext" | "BR" | "VECTOR_SHUFFLE" | "EXTRACT_VECTOR_ELT" => 2..=2,
        "CopyFromReg" => 2..=3,
        "LOAD" | "SETCC" | "SELECT" | "VSELECT" | "BRCOND" | "FMA" | "INSERT_VECTOR_ELT" => 3..=3,
        "CopyToReg" => 3..=4,
        "STORE" => 4..=4,
        "SELECT_CC" | "BR_CC" => 5..=5,
        _ => return None,
    })
}

fn check_operand_count(node: &Node) -> Result<()> {
    let found = node.operands.len();
    let Some(counts) = operand_counts(node.opcode.name()).filter(|counts| !counts.contains(&found))
    else {
        return Ok(());
    };
    let wanted = plural(found.clamp(*counts.start(), *counts.end()), "operand");
    let error = Diagnostic::error(
        codes::DUMP_GRAPH,
        format!("`{}` takes {wanted}, but has {found}", node.opcode),
    );
    let help = match node.opcode.printed() {
        "load" => "they are the chain, the address and an offset, which is usually `undef`",
        "store" => {
            "they are the chain, the value, the address and an offset, which is usually `undef`"
        }
        "CopyFromReg" => "write `CopyFromReg t0, Register:i32 %0`, in which `t0` is the chain",
        "CopyToReg" => "write `CopyToReg t0, Register:i32 %0, t1`, in which `t0` is the chain",
        "setcc" => "the last is the condition, as in `setcc t1, t2, setlt:ch`",
        _ => "if the line was cut short, copy it again",
    };
    Err(error.at(node.span, "").help(help))
}
