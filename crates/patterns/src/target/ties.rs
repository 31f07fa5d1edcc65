//! Reads an instruction's `Constraints`, such as `"$rd = $old, @earlyclobber $tmp"`.
//!
//! In LLVM, `ParseConstraint` in `CodeGenInstruction.cpp`.

use isel_source::{Diagnostic, Span, near_names};
use isel_tablegen::Record;

use super::{OperandInfo, field_span};
use crate::codes;
use crate::report::{Fallible, list};

/// A name that `outs` or `ins` gives to an operand, or to one part of it.
pub(super) struct Name<'r> {
    pub name: &'r str,
    pub span: Span,
    pub operand: usize,
    pub part: Option<usize>,
}

pub(super) type Names<'r> = smallvec::SmallVec<[Name<'r>; 16]>;

/// An operand and one of its parts.
type Place = (usize, usize);

struct Field<'a, 'r> {
    record: Record<'r>,
    name: &'static str,
    code: &'static str,
    names: &'a [Name<'r>],
}

/// Fills in [`OperandInfo::tied_to`].
pub(super) fn read<'r>(
    record: Record<'r>,
    operands: &mut [OperandInfo<'r>],
    outs: usize,
    names: &[Name<'r>],
) -> Fallible<()> {
    let field = Field { record, name: "Constraints", code: codes::BAD_CONSTRAINT, names };
    let (mut constrained, mut tied) = (Vec::new(), Vec::new());
    for text in field.text().split(',').filter(|text| !text.is_empty()) {
        let place = match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["@earlyclobber", name] => field.find(name, operands)?,
            [left, "=", right] => {
                let (a, b) = (field.find(left, operands)?, field.find(right, operands)?);
                let (output, input) = (a.min(b), a.max(b));
                if output.0 >= outs || input.0 < outs {
                    let kind = if input.0 < outs { "outputs" } else { "inputs" };
                    Err(field
                        .error(format!("`{left}` and `{right}` are both {kind} of `{record}`"))
                        .help("a tie joins one of `outs` to one of `ins`"))?;
                }
                if tied.contains(&output) {
                    let name = operands[output.0].name;
                    Err(field.error(format!("`${name}` of `{record}` is tied to two inputs")))?;
                }
                tied.push(output);
                operands[input.0].tied_to = Some(output.0);
                input
            }
            _ => Err(field
                .error(format!("`{}` is not a constraint", text.trim()))
                .help("write `$out = $in`, with the spaces, or `@earlyclobber $out`"))?,
        };
        if constrained.contains(&place) {
            let name = operands[place.0].name;
            Err(field.error(format!("`${name}` of `{record}` has two constraints")))?;
        }
        constrained.push(place);
    }

    let field = Field { name: "DisableEncoding", code: codes::UNKNOWN_OPERAND, ..field };
    for name in field.text().split([' ', ',', '\t']).filter(|name| !name.is_empty()) {
        field.find(name, operands)?;
    }
    Ok(())
}

impl<'r> Field<'_, 'r> {
    fn text(&self) -> &'r str {
        self.record.string(self.name).unwrap_or_default()
    }

    fn error(&self, message: String) -> Diagnostic {
        Diagnostic::error(self.code, message).at(field_span(self.record, self.name), "")
    }

    /// Looks up `$name` or `$name.part`.
    fn find(&self, text: &str, operands: &[OperandInfo<'r>]) -> Fallible<Place> {
        let record = self.record;
        let Some(path) = text.strip_prefix('$') else {
            let message = format!("`{text}` is not the name of an operand");
            return Err(self.error(message).help(format!("write `${text}`")).into());
        };
        let (name, part) = path.split_once('.').map_or((path, None), |(a, b)| (a, Some(b)));
        let Some(found) = self.names.iter().find(|found| found.name == name) else {
            let all = || self.names.iter().map(|found| found.name);
            let mut error = self.error(format!("`{record}` has no operand `${name}`"));
            if !self.names.is_empty() {
                let all = list(all().map(|name| format!("${name}")), "and");
                error = error.note(format!("its operands are {all}"));
            }
            if let Some(near) = near_names(name, all()).first() {
                error = error.help(format!("did you mean `${near}`?"));
            }
            return Err(error.into());
        };
        let operand = &operands[found.operand];
        let declared =
            || operand.record.dag("MIOperandInfo").into_iter().flat_map(|dag| dag.args());
        let part = match (found.part, part) {
            (Some(part), None) => Some(part),
            (None, None) if operand.parts.len() > 1 => Err(self
                .error(format!("`{text}` of `{record}` has several parts"))
                .help(format!("say which, as in `{text}.base`")))?,
            (None, None) => Some(0),
            (None, Some(part)) => declared().position(|arg| arg.name == Some(part)),
            (Some(_), Some(_)) => None,
        };
        let part = part.ok_or_else(|| self.error(format!("`${name}` has no part `{text}`")))?;
        Ok((found.operand, part))
    }
}
