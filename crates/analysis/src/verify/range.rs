//! Which constants an instruction's immediate operand can hold.
//!
//! Only the instruction itself says: by an operand that is an `ImmLeaf`, or by its own pattern. A
//! predicate in some `Pat` may only be choosing how to build a constant.

use isel_matcher::has_code;
use isel_meaning::{Action, Form, Lane, Value};
use isel_patterns::{Instruction, Node, OperandInfo, Pattern};
use isel_source::Span;
use isel_tablegen::Record;

use super::library::is_own;
use super::source::Source;
use crate::probe::{guards, is_immediate};

/// For each machine operand that an instruction is given, what it is part of, and its own class.
pub(super) fn inputs<'i, 'a>(
    instruction: &'i Instruction<'a>,
) -> impl Iterator<Item = (&'i OperandInfo<'a>, Record<'a>)> {
    instruction.operands.iter().skip(instruction.results).flat_map(|operand| {
        match &operand.parts[..] {
            [] => vec![(operand, operand.record)],
            parts => parts.iter().map(|part| (operand, part.record)).collect(),
        }
    })
}

/// The constant that machine operand `index` ends up with. Logs a fault if it cannot hold `value`.
pub(super) fn encode<'a>(
    source: &Source<'_, '_, 'a>,
    instruction: &'a Instruction<'a>,
    index: usize,
    value: &Value,
) -> Value {
    let (reader, t, name) = (source.reader, source.evaluator.terms, instruction.record.name());
    let Some((operand, class)) = inputs(instruction).nth(index) else { return value.clone() };
    let require = |fits, range: Record<'_>, span: Span| {
        let (instruction, range) = (name.to_owned(), range.name().to_owned());
        let fault = Action::OutOfRange { instruction, value: value.clone(), range, span };
        source.evaluator.note_when(t.not(fits), fault);
    };

    // No instruction could be written if a predicate that accepts nothing were its operand's range.
    let pool = || reader.code.probe.pool(&[class], value.bits().width);

    // With a transform, the predicate is about the value before it, which is not the operand.
    let transform = class.def("OperandTransform").and_then(|xform| xform.string("XFormFunction"));
    if has_code(class) && transform.is_none_or(str::is_empty) && class.is_a("ImmLeaf") {
        match pool().is_ok_and(|pool| pool.is_empty()) {
            false => require(reader.calls.accepts(&[class], value), class, operand.span),
            true => reader.omitted.set(Some("the range of one of its operands is not known")),
        }
        return value.clone();
    }
    let own = reader.library.before(name, reader.subject).filter(|&it| is_own(it));
    let leaves: Option<Vec<_>> = own.map(|pattern| guarded_leaf(pattern, operand)).collect();
    let Some(leaves @ [first, ..]) = leaves.as_deref() else { return value.clone() };
    let accepts = |value: &Value| {
        t.any(leaves.iter().map(|&leaf| reader.calls.accepts(&guards(leaf), value)))
    };

    // An encoder keeps the low bits, so 0xffff and -1 are the same to a field of 16.
    let (mut encoded, bits) = (value.clone(), value.bits());
    let field = instruction.record.field(operand.name).map(|field| field.type_name());
    let size = field.and_then(|ty| ty.strip_prefix("bits<")?.strip_suffix('>')?.parse().ok());
    if let Some(size) = size.filter(|size| (1..bits.width).contains(size)) {
        let [signed, unsigned] =
            [t.sext(t.zext(bits, size), bits.width), t.zext(t.zext(bits, size), bits.width)];
        let other =
            t.select(t.eq(bits, signed), unsigned, t.select(t.eq(bits, unsigned), signed, bits));
        let other = Value::splat(value.ty, Lane::new(t, other)).in_form(Form::Immediate);
        encoded = Value::select(t, accepts(value), value, &other);
    }
    require(accepts(&encoded), guards(*first)[0], first.written_span());
    encoded
}

/// The immediate with a predicate that an instruction's own pattern passes straight to `operand`.
fn guarded_leaf<'a>(pattern: Pattern<'a>, operand: &OperandInfo<'a>) -> Option<Node<'a>> {
    let arguments = pattern.result().arguments();
    let argument =
        arguments.iter().find(|it| it.operand.is_some_and(|it| std::ptr::eq(it, operand)))?;
    let [passed] = argument.nodes[..] else { return None };
    let leaf = pattern
        .source()
        .walk()
        .find(|node| node.name().is_some() && node.name() == passed.name())?;
    (is_immediate(leaf) && !guards(leaf).is_empty()).then_some(leaf)
}
