//! What the generic opcodes require of a node. A person who types a DAG leaves out what is always
//! the same, such as the `undef` offset of a load, and that is filled in here.

use std::sync::Arc;

use isel_source::{Diagnostic, plural};

use super::{Result, memory};
use crate::{Dag, Isd, Memory, NewNode, Node, Payload, Type, codes};

/// Completes and checks a node whose operands are in `dag`.
pub(super) fn complete(
    node: &mut Node,
    dag: &mut Dag,
    warnings: &mut Vec<Diagnostic>,
) -> Result<()> {
    if node.is(Isd::LOAD) || node.is(Isd::STORE) {
        complete_access(node, dag);
    } else if node.opcode.intrinsic().is_some() && !node.operands.is_empty() {
        complete_intrinsic(node, dag);
    }
    warnings.extend(check_operand_count(node, dag)?);
    let stored = node.operands.get(1).map(|&value| dag.type_of(value));
    let is_ordinary = node.opcode.generic().is_some_and(|it| !it.has(crate::Property::Atomic));
    if node.implies_memory_type()
        && let Payload::Memory(memory) = &mut node.payload
        && memory.memory_type.is_none()
    {
        let bits =
            memory.operand.bits.and_then(|bits| u32::try_from(bits).ok()).filter(|&bits| bits > 0);
        let moved = if node.types[0] == Type::CHAIN || !memory.operand.load {
            stored
        } else {
            Some(node.types[0])
        };
        let is_whole = |ty: &Type| is_ordinary || ty.bits() == bits;
        // An atomic access to a narrow integer has been given a wider register.
        let is_integer = moved.is_some_and(|ty| ty.is_integer() && !ty.is_vector());
        let by_size = bits.filter(|_| is_integer).map(Type::integer);
        Arc::make_mut(memory).memory_type = moved.filter(is_whole).or(by_size);
    }
    Ok(())
}

/// Supplies the chain, the offset and the description of a plain load or store.
fn complete_access(node: &mut Node, dag: &mut Dag) {
    let is_load = node.is(Isd::LOAD);
    if node.operands.first().is_some_and(|&first| dag.type_of(first) != Type::CHAIN) {
        node.operands.insert(0, dag.entry_token().into());
    }
    if !node.types.contains(&Type::CHAIN) {
        node.types.push(Type::CHAIN);
    }
    let address = if is_load { 1 } else { 2 };
    if node.operands.len() == address + 1 {
        let offset = NewNode::leaf(Isd::UNDEF, dag.type_of(node.operands[address]), Payload::None);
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

/// Too few operands are an error. Too many are only a warning: a release build lets a backend
/// make such a node, and the matcher never looks at the rest. Any node may also be given glue.
fn check_operand_count(node: &Node, dag: &Dag) -> Result<Option<Diagnostic>> {
    let is_glued = node.operands.last().is_some_and(|&last| dag.type_of(last) == Type::GLUE);
    let found = node.operands.len() - usize::from(is_glued);
    let wanted = node.opcode.generic().and_then(Isd::operand_count);
    let Some(wanted) = wanted.filter(|&wanted| wanted != found) else {
        return Ok(None);
    };
    let message = format!("`{}` takes {}, but has {found}", node.opcode, plural(wanted, "operand"));
    if found > wanted {
        let warning = Diagnostic::warning(codes::DUMP_GRAPH, message).at(node.span, "");
        return Ok(Some(warning.note("patterns ignore the rest, as they do in LLVM")));
    }
    let help = match node.opcode.generic() {
        Some(Isd::LOAD) => {
            "they are the chain, the address and an offset, which is usually `undef`"
        }
        Some(Isd::STORE) => {
            "they are the chain, the value, the address and an offset, which is usually `undef`"
        }
        Some(Isd::CopyFromReg) => {
            "write `CopyFromReg t0, Register:i32 %0`, in which `t0` is the chain"
        }
        Some(Isd::CopyToReg) => {
            "write `CopyToReg t0, Register:i32 %0, t1`, in which `t0` is the chain"
        }
        Some(Isd::SETCC) => "the last is the condition, as in `setcc t1, t2, setlt:ch`",
        _ => "if the line was cut short, copy it again",
    };
    Err(Diagnostic::error(codes::DUMP_GRAPH, message).at(node.span, "").help(help))
}
