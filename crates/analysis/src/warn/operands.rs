//! Names in an instruction's `AsmString` or encoding that are not among its operands.
//!
//! `-gen-dag-isel` reads neither, so LLVM reports these only at a later step of the build.

use isel_patterns::LlvmVersion;
use isel_source::{Diagnostic, Severity, SourceMap, Span, near_names};
use isel_tablegen::{Record, Records, Value};

use super::{Finding, Report};
use crate::codes::UNKNOWN_OPERAND;

/// A backend need not run `-gen-emitter`, and may have encodings only for its disassembler. With
/// more unmatched fields than this, that is likelier than a slip, and they make one warning.
const MOST_SLIPS: usize = 8;

/// The errors that `-gen-asm-writer` and `-gen-emitter` would give for names that are no operand.
/// It needs only the records, so these are reported even if some pattern is wrong too.
pub fn check_operands<'a>(records: &'a Records, map: &SourceMap) -> Vec<Finding<'a>> {
    let (mut texts, mut encodings) = (Report::new(map), Report::new(map));
    // Up to LLVM 15, and in 16 on request, a field that names no operand takes the next one.
    let goes_by_position = LlvmVersion::of(records) <= LlvmVersion::V15
        || (records.derived("InstrInfo").iter())
            .any(|info| info.bit("useDeprecatedPositionallyEncodedOperands") == Some(true));
    for record in records.derived("Instruction") {
        let is_standard = record.string("Namespace") == Some("TargetOpcode");
        if let Some((whole, parts)) = names(record).filter(|_| !is_standard) {
            assembly(record, &whole, &mut texts);
            if !goes_by_position {
                encoding(record, &[whole, parts].concat(), &mut encodings);
            }
        }
    }
    let mut encodings = encodings.finish();
    if encodings.len() > MOST_SLIPS {
        let others = encodings.split_off(1);
        for case in &mut encodings[0].cases {
            let note = "so many are unmatched that the backend seems to have no encoder";
            let also = |all: Diagnostic, it: &Diagnostic| all.also(it.span(), &it.message);
            case.diagnostic =
                others.iter().map(Finding::first).fold(case.diagnostic.clone().note(note), also);
            case.diagnostic.severity = Severity::Warning;
        }
    }
    [texts.finish(), encodings].concat()
}

/// The names of the operands and of their parts. `None` if a list is malformed: another error.
fn names(instruction: Record<'_>) -> Option<(Vec<&str>, Vec<&str>)> {
    let (mut names, mut parts) = (Vec::new(), Vec::new());
    for list in ["OutOperandList", "InOperandList"] {
        for operand in instruction.dag(list)?.args() {
            let is_rest = operand.value.as_def().is_some_and(|def| def.name() == "variable_ops");
            match operand.value.as_dag() {
                Some(dag) => parts.extend(dag.args().filter_map(|part| part.name)),
                None if operand.name.is_none() && !is_rest => return None,
                None => {}
            }
            names.extend(operand.name);
        }
    }
    Some((names, parts))
}

fn missing(record: Record<'_>, all: &[&str], name: &str, otherwise: &str) -> Diagnostic {
    let note = match all[..] {
        [] => "it has no operands".to_owned(),
        _ => format!("its operands are `${}`", all.join("`, `$")),
    };
    let help = match near_names(name, all.iter().copied()).first().filter(|_| name.len() > 1) {
        Some(near) => format!("if this is `${near}`, use one name in both places"),
        None => format!("add `${name}` to `outs` or `ins`; {otherwise}"),
    };
    let message = format!("`{record}` has no operand `${name}`");
    Diagnostic::error(UNKNOWN_OPERAND, message).note(note).help(help)
}

fn assembly<'a>(record: Record<'a>, names: &[&str], report: &mut Report<'_, 'a>) {
    let Some(text) = record.string("AsmString") else { return };
    for reference in references(text) {
        let error = match reference {
            Ok(name) if names.contains(&name) => continue,
            Ok(name) => missing(record, names, name, "for a dollar sign, write `$$`"),
            Err(fault) => Diagnostic::error(
                UNKNOWN_OPERAND,
                format!("the `AsmString` of `{record}` has {fault}"),
            )
            .help("write `$name` or `${name}` for an operand, and `$$` for a dollar sign"),
        };
        let set_at = record.field("AsmString").map_or(Span::NONE, |field| field.span());
        let place = reference.ok().and_then(|name| find_in_def(report, record.span(), name));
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

fn encoding<'a>(record: Record<'a>, names: &[&str], report: &mut Report<'_, 'a>) {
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
        let Some(field) = record.field(name).filter(|field| !field.may_stay_unresolved()) else {
            continue;
        };
        if !names.contains(&name) {
            let error =
                missing(record, names, name, "if the bits are fixed, give the field a value");
            let label = "`Inst` takes bits from this, and `-gen-emitter` fills it by name";
            report.add(record, error.at(field.span(), label));
        }
    }
}
