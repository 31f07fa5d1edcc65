//! What the legalizer does with an operation on one type, by the constructor of the backend's
//! `TargetLowering` as it runs for this subtarget.

use isel_cxx::Interpreter;
use isel_dag::{Isd, Type};
use isel_patterns::Kind;
use isel_select::Walk;

use crate::render::trail_lines;
use crate::selection::SelectionContext;

/// Which operand's type an operation is legalized by, if not by its result's. Chains are not counted.
fn keyed_operand(opcode: Isd) -> Option<usize> {
    use Isd::*;
    match opcode {
        SETCC | SETCCCARRY | SELECT_CC | STRICT_FSETCC | STRICT_FSETCCS | STORE | ATOMIC_STORE => {
            Some(0)
        }
        SINT_TO_FP | UINT_TO_FP | STRICT_SINT_TO_FP | STRICT_UINT_TO_FP | FP_TO_FP16
        | FP_TO_BF16 => Some(0),
        LRINT | LLRINT | LROUND | LLROUND | EXTRACT_VECTOR_ELT => Some(0),
        _ if opcode.cpp_name().starts_with("ISD::VECREDUCE_") => {
            Some(opcode.cpp_name().contains("_SEQ_").into())
        }
        BR_CC | SIGN_EXTEND_INREG => Some(1),
        _ => None,
    }
}

/// One sentence. `None` if the backend has no lowering to say.
fn sentence(
    context: &SelectionContext<'_>,
    interpreter: &Interpreter<'_>,
    opcode: Isd,
    ty: Type,
) -> Option<String> {
    let name = opcode.tablegen_name().unwrap_or(opcode.cpp_name());
    let subject = if ty == Type::CHAIN { format!("`{name}`") } else { format!("`{name}` on {ty}") };
    Some(match interpreter.operation_action(opcode, ty) {
        Err(unknown) if unknown.span.is_none() => return None,
        Err(unknown) => format!(
            "The action for {subject} is not known: at {}, {}.",
            context.place(unknown.span),
            unknown.why
        ),
        Ok(action)
            if action.is_legal_type == Some(false)
                && ty != Type::CHAIN
                && opcode != Isd::SIGN_EXTEND_INREG
                && action.name != "Custom" =>
        {
            format!(
                "For this subtarget, {ty} is not a legal type, so no {subject} is left by the time of selection."
            )
        }
        Ok(action) => match trail_lines(&[action.span], context.map)
            .pop()
            .filter(|_| !action.span.is_none())
        {
            Some((place, call)) => {
                format!("For this subtarget, {subject} is {}, by {place}: `{call}`.", action.name)
            }
            None => format!(
                "For this subtarget, {subject} is {}. That is LLVM's default, and the backend leaves it so.",
                action.name
            ),
        },
    })
}

pub(super) fn of_node(
    context: &SelectionContext<'_>,
    walk: &dyn Walk<'_>,
    node: &isel_dag::Node,
) -> Option<String> {
    let (dag, opcode) = (
        walk.dag(),
        node.opcode
            .generic()
            .filter(|_| node.opcode.intrinsic().is_none() && context.rules.is_none())?,
    );
    let has_chain = node.operands.first().is_some_and(|&it| dag.type_of(it) == Type::CHAIN);
    let ty = match keyed_operand(opcode).map(|at| node.operands.get(at + usize::from(has_chain))) {
        Some(operand) if let isel_dag::Payload::ValueType(ty) = dag[operand?.node].payload => ty,
        Some(operand) => dag.type_of(*operand?),
        None => *node.types.first()?,
    };
    sentence(context, context.interpreter(walk), opcode, ty)
}

/// For the operations that some `parts` of patterns ask for, each once.
pub(super) fn of_parts<'p>(
    context: &SelectionContext<'_>,
    interpreter: &Interpreter<'_>,
    parts: impl Iterator<Item = isel_patterns::Node<'p>>,
) -> Vec<String> {
    let mut wanted: Vec<(Isd, Type)> = Vec::new();
    for part in parts.filter(|it| it.intrinsic().is_none()) {
        let Kind::Operator(operator) = part.kind() else { continue };
        let Some(opcode) = operator.opcode.generic() else { continue };
        let ty = match keyed_operand(opcode).map(|at| part.child(at)) {
            Some(Some(operand)) if let Kind::ValueType(named) = operand.kind() => {
                Some(Type::named(named.name()))
            }
            Some(operand) => operand.and_then(|it| it.ty(0)?.dag_type),
            None if part.results() == 0 => Some(Type::CHAIN),
            None => part.ty(0).and_then(|it| it.dag_type),
        };
        wanted.extend(ty.map(|ty| (opcode, ty)).filter(|it| !wanted.contains(it)));
    }
    // A pattern has a copy for each mode, and those of other modes have other types.
    let is_legal = |&(opcode, ty): &(Isd, Type)| {
        interpreter.operation_action(opcode, ty).is_ok_and(|it| it.is_legal_type != Some(false))
    };
    if wanted.iter().any(is_legal) {
        wanted.retain(is_legal);
    }
    wanted
        .into_iter()
        .filter_map(|(opcode, ty)| sentence(context, interpreter, opcode, ty))
        .collect()
}
