//! Names in an instruction's `AsmString` or encoding that are not among its operands.
//!
//! `-gen-dag-isel` reads neither, so LLVM reports these only at a later step of the build.

use isel_patterns::{Backend, Instruction};
use isel_source::{Diagnostic, Span, near_names};
use isel_tablegen::Value;

use super::Report;
use crate::codes::UNKNOWN_OPERAND;

pub(super) fn check<'a>(backend: &'a Backend<'a>, report: &mut Report<'_, 'a>) {
    for instruction in backend.instructions() {
        if instruction.record.string("Namespace") != Some("TargetOpcode") {
            assembly(instruction, report);
            encoding(instruction, report);
        }
    }
}

fn names<'a>(instruction: &Instruction<'a>) -> impl Iterator<Item = &'a str> {
    instruction.operands.iter().flat_map(|operand| {
        std::iter::once(operand.name).chain(operand.parts.iter().filter_map(|part| part.name))
    })
}

fn missing(instruction: &Instruction<'_>, name: &str, otherwise: &str) -> Diagnostic {
    let all: Vec<&str> = names(instruction).collect();
    let note = match all[..] {
        [] => "it has no operands".to_owned(),
        _ => format!("its operands are `${}`", all.join("`, `$")),
    };
    let help = match near_names(name, all.iter().copied()).first() {
        Some(near) => format!("if this is `${near}`, use one name in both places"),
        None => format!("add `${name}` to `outs` or `ins`; {otherwise}"),
    };
    let message = format!("`{}` has no operand `${name}`", instruction.record);
    Diagnostic::error(UNKNOWN_OPERAND, message).note(note).help(help)
}

fn assembly<'a>(instruction: &Instruction<'a>, report: &mut Report<'_, 'a>) {
    let record = instruction.record;
    let Some(text) = record.string("AsmString") else { return };
    for reference in references(text) {
        let error = match reference {
            Ok(name) if names(instruction).any(|operand| operand == name) => continue,
            Ok(name) => missing(instruction, name, "for a dollar sign, write `$$`"),
            Err(fault) => Diagnostic::error(
                UNKNOWN_OPERAND,
                format!("the `AsmString` of `{record}` has {fault}"),
            )
            .help("write `$name` or `${name}` for an operand, and `$$` for a dollar sign"),
        };
        let set_at = record.field("AsmString").map_or(Span::NONE, |field| field.span());
        let place = find_in_def(report, record.span(), reference.unwrap_or_default());
        let label = format!("`-gen-asm-writer` cannot print {text:?}");
        report.add(record, error.at(place.unwrap_or(set_at), label));
    }
}

/// Strings keep no origin, so this looks for `$name` in a string of the `def` that starts at `def`.
fn find_in_def(report: &Report<'_, '_>, def: Span, name: &str) -> Option<Span> {
    let file = report.map.file(def)?;
    let start = file.range(def).start;
    let statement = file.text()[start..].split(';').next()?;
    let mut offset = start;
    for (index, piece) in statement.split('"').enumerate() {
        let mut found = references(piece).into_iter().flatten().filter(|found| *found == name);
        if let Some(found) = found.next().filter(|_| index % 2 == 1) {
            let at = offset + (found.as_ptr().addr() - piece.as_ptr().addr());
            return Some(file.span(at - 1, at + name.len()));
        }
        offset += piece.len() + 1;
    }
    // The string may be pasted together by a class, from this `def`'s arguments.
    statement.contains('"').then_some(def)
}

/// The operands that an `AsmString` prints, or what is wrong with a `$`.
fn references(text: &str) -> Vec<Result<&str, &'static str>> {
    let word = |text: &str| {
        text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())
    };
    let (mut found, mut rest) = (Vec::new(), text);
    while let Some(at) = rest.find(['$', '\\']) {
        let is_escape = rest[at..].starts_with('\\');
        rest = &rest[at + 1..];
        if is_escape || rest.starts_with('$') {
            rest = &rest[rest.ceil_char_boundary(1)..];
            continue;
        }
        let braced = rest.strip_prefix('{');
        let inside = braced.unwrap_or(rest);
        let (name, after) = inside.split_at(word(inside));
        let modifier = after.strip_prefix(':').filter(|_| braced.is_some());
        rest = modifier.map_or(after, |modifier| &modifier[word(modifier)..]);
        match name {
            _ if braced.is_some() && !rest.starts_with('}') => {
                found.push(Err("a `${` with no `}`"))
            }
            "" if modifier.is_some() => {}
            "" => found.push(Err("a `$` with no name after it")),
            _ => found.push(Ok(name)),
        }
    }
    found
}

fn encoding<'a>(instruction: &Instruction<'a>, report: &mut Report<'_, 'a>) {
    let record = instruction.record;
    if record.bit("isPseudo") == Some(true) {
        return;
    }
    let Some(Value::Bits(bits)) = record.value("Inst") else { return };
    let field_of = |bit| match bit {
        Value::Unresolved(reference) => reference.field(),
        _ => None,
    };
    let mut fields: Vec<&str> = bits.iter().filter_map(field_of).collect();
    fields.dedup();
    for name in fields {
        let Some(field) = record.field(name) else { continue };
        if !names(instruction).any(|operand| operand == name) {
            let error = missing(instruction, name, "if the bits are fixed, give the field a value");
            let label = "`Inst` takes bits from this, and `-gen-emitter` fills it by name";
            report.add(record, error.at(field.span(), label));
        }
    }
}
