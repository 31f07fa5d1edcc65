//! Asks the predicates on a source's inner nodes, such as `or_disjoint`, about one input.
//!
//! They get the source as a DAG whose leaves are constants, so whatever LLVM could work out about
//! the operands' bits is known. Its root has one user, which needs every bit.

use isel_dag::{CondCode, Dag, Flags, Isd, NewNode, Type, Value};
use isel_hooks::{Hooks, Unknown};
use isel_patterns::Kind;

use super::rule::{Expr, What};
use super::word::Word;
use crate::probe::{decided, use_whole};
use isel_matcher::has_code;

/// Whether any inner node of `source` has a predicate.
pub(super) fn has_tests(source: &Expr<'_>) -> bool {
    let is_inner = !matches!(source.what, What::Input(_));
    is_inner && source.node.is_some_and(|node| node.predicates().len() > 0)
        || source.args.iter().any(has_tests)
}

/// `values` holds the value of each part of `source`, operands first.
pub(super) fn passes(
    hooks: &dyn Hooks,
    source: &Expr<'_>,
    values: &[Word],
) -> Result<bool, Unknown> {
    let (mut dag, mut made) = (Dag::new(""), Vec::new());
    let (root, _) = build(source, &mut values.iter().copied(), &mut dag, &mut made);
    use_whole(&mut dag, root);
    for &(expr, value) in made.iter().filter(|(expr, _)| !matches!(expr.what, What::Input(_))) {
        let tests = expr.node.into_iter().flat_map(|node| node.predicates());
        for test in tests.filter(|test| has_code(test.fragment())) {
            let value_of = |operand: isel_patterns::Node<'_>| {
                let is_it =
                    |expr: &Expr<'_>| expr.node.is_some_and(|n| n.index() == operand.index());
                made.iter().find(|(expr, _)| is_it(expr)).map(|&(_, value)| value)
            };
            let operands: Vec<Value> = test.operands().into_iter().filter_map(value_of).collect();
            if decided(hooks.predicate(test.fragment(), &dag, value, &operands))?.is_none() {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

fn build<'e, 'a>(
    expr: &'e Expr<'a>,
    values: &mut impl Iterator<Item = Word>,
    dag: &mut Dag,
    made: &mut Vec<(&'e Expr<'a>, Value)>,
) -> (Value, Word) {
    let (operands, words): (Vec<_>, Vec<_>) =
        expr.args.iter().map(|arg| build(arg, values, dag, made)).unzip();
    let word = values.next().expect("each part of the source was evaluated");
    let ty = Type::integer(word.width);
    let code = CondCode::from_number(word.bits as u8);
    let new = match (expr.node.map(|node| node.kind()), code) {
        (Some(Kind::CondCode(_)), Some(code)) => NewNode::cond_code(code),
        (Some(Kind::ValueType(_)), ..) if matches!(expr.what, What::Constant(_)) => {
            NewNode::value_type(Type::integer(word.bits as u32))
        }
        (Some(Kind::Operator(node)), _) if !operands.is_empty() => NewNode::new(
            node.opcode,
            &[ty],
            &operands,
        )
        .with_flags(flags(node.opcode.generic(), &words, word)),
        _ => NewNode::constant(word.signed(), ty),
    };
    let value = dag.add(new).into();
    made.push((expr, value));
    (value, word)
}

/// The promises that happen to be true of these operands.
fn flags(opcode: Option<Isd>, operands: &[Word], result: Word) -> Flags {
    let &[a, b] = operands else { return Flags::NONE };
    let (signed, unsigned) = match opcode {
        Some(Isd::ADD) => (a.signed().checked_add(b.signed()), a.bits.checked_add(b.bits)),
        Some(Isd::SUB) => (a.signed().checked_sub(b.signed()), a.bits.checked_sub(b.bits)),
        Some(Isd::MUL) => (a.signed().checked_mul(b.signed()), a.bits.checked_mul(b.bits)),
        _ => (None, None),
    };
    let promises = [
        ("disjoint", opcode == Some(Isd::OR) && a.bits & b.bits == 0),
        ("nsw", signed == Some(result.signed())),
        ("nuw", unsigned == Some(result.bits)),
    ];
    let kept =
        promises.into_iter().filter_map(|(word, holds)| Flags::named(word).filter(|_| holds));
    kept.fold(Flags::NONE, |all, flag| all | flag)
}
