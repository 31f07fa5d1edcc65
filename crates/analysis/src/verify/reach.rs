//! The immediates that never reach selection, because `SelectionDAG::getNode` or the combiner
//! folds the node away. A pattern need not be right for them.

use isel_dag::{CondCode, Isd, low_bits};
use isel_meaning::{Form, Value};
use isel_patterns::{Kind, Node};
use isel_term::{Term, Terms};

/// Whether a node with these operands would have been folded. A number that the pattern spells
/// out is left alone: its author means it.
pub(super) fn is_folded(t: &Terms, node: Node<'_>, operands: &[Value]) -> Term {
    use Isd::*;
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
