//! The operands that never reach selection, because `SelectionDAG::getNode` or the combiner
//! folds the node away. A pattern need not be right for them.

use isel_dag::{CondCode, Isd, low_bits};
use isel_meaning::{Evaluator, Form, Value};
use isel_patterns::{Kind, Node};
use isel_term::Term;

use crate::probe::{guards, is_immediate};

/// Whether only the code that makes a node with no meaning knows what immediates it can have. That
/// is lowering for a target's node, and the front end for an intrinsic whose pattern tests nothing.
pub(super) fn chooses_immediates(node: Node<'_>) -> bool {
    let is_untested = |child: Node<'_>| {
        is_immediate(child) && guards(child).is_empty() || matches!(child.kind(), Kind::Complex(_))
    };
    match node.intrinsic() {
        Some(_) => node.children().any(is_untested),
        None => node.generic().is_none(),
    }
}

/// Which operand of a target's own shift or rotation is an `imm` for its amount. Lowering makes such
/// a node of a generic one, which would have been folded if that were 0.
pub(super) fn amount(evaluator: &Evaluator<'_>, node: Node<'_>) -> Option<usize> {
    let (Kind::Operator(operator), None) = (node.kind(), node.generic()) else { return None };
    let index = evaluator.meanings.of(operator.opcode.name()).find_map(|it| it.amount())?;
    (node.child(index)?.generic() == Some(Isd::Constant)).then_some(index)
}

/// Whether a node with these operands would have been folded. A number that the pattern spells
/// out is left alone: its author means it.
pub(super) fn is_folded(evaluator: &Evaluator<'_>, node: Node<'_>, operands: &[Value]) -> Term {
    use Isd::*;
    let t = evaluator.terms;
    let open = |index: usize| {
        let value =
            operands.get(index).filter(|it| it.form == Form::Immediate && it.ty.is_integer())?;
        t.known(value.bits()).is_none().then(|| value.bits())
    };
    let among = |bits: Term, values: &[i128]| t.any(values.iter().map(|&value| t.is(bits, value)));
    let code = node.children().enumerate().find_map(|(index, child)| match child.kind() {
        Kind::CondCode(code) => Some((index, CondCode::named(code.name())?)),
        _ => None,
    });
    if let Some((index, code)) = code {
        // What is compared comes first, unless the condition does.
        let Some(bits) = open(if index == 0 { 2 } else { 1 }) else { return t.truth(false) };
        let most = low_bits(bits.width - 1) as i128;
        return match code.name() {
            "SETULT" | "SETUGE" => t.is(bits, 0),
            "SETUGT" | "SETULE" => t.is(bits, -1),
            "SETLT" | "SETGE" => t.is(bits, !most),
            "SETGT" | "SETLE" => t.is(bits, most),
            _ => t.truth(false),
        };
    }
    match (node.generic(), node.ty(0).and_then(|ty| ty.dag_type), operands) {
        // A lane's constant is wider than the lane only because it was extended to a legal type.
        (Some(BUILD_VECTOR | SPLAT_VECTOR), Some(ty), _) => {
            let lane = ty.element().bits().unwrap_or(128);
            let wide = (0..operands.len()).filter_map(open).filter(|bits| bits.width > lane);
            return t.any(wide.map(|bits| {
                let low = t.zext(bits, lane);
                t.and(t.ne(bits, t.zext(low, bits.width)), t.ne(bits, t.sext(low, bits.width)))
            }));
        }
        // The types differ only where a conversion was dropped, which could give a NaN either sign.
        (Some(FCOPYSIGN), _, [size, sign]) if size.ty != sign.ty => return sign.has_nan(t),
        (Some(EXTRACT_VECTOR_ELT | INSERT_VECTOR_ELT), _, [vector, ..]) => {
            let past = |index| t.not(t.ult(index, t.like(index, vector.lanes.len() as i128)));
            return t.any(open(operands.len() - 1).map(past));
        }
        _ => {}
    }
    let (Some(opcode), Some(last)) = (node.generic(), operands.len().checked_sub(1).and_then(open))
    else {
        return t.truth(false);
    };
    match opcode {
        SHL | SRL | SRA | ROTL | ROTR | FSHL | FSHR => {
            let width = operands[0].bits().width;
            t.or(t.is(last, 0), t.not(t.ult(t.zext(last, 128), t.constant(128, width.into()))))
        }
        ADD | SUB | XOR => t.is(last, 0),
        AND | OR => among(last, &[0, -1]),
        MUL | UDIV | SDIV | UREM | SREM => among(last, &[0, 1]),
        _ => t.truth(false),
    }
}
