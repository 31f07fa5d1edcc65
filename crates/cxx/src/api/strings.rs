//! `StringRef` and `std::string`.

use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::{ExprValue, Outcome, Val};

/// A string, or a character as a string.
fn piece(val: &Val) -> Outcome<String> {
    val.text()
        .map(str::to_owned)
        .or_else(|why| val.number().map(|it| char::from(it as u8).into()).map_err(|_| why))
}

impl Evaluator<'_, '_> {
    pub(super) fn text_method(
        &mut self,
        text: &str,
        receiver: &ExprValue,
        call: &Call<'_>,
    ) -> Modelled {
        let position = |found: Option<usize>| found.map_or(u64::MAX, |at| at as u64).into();
        let count = |val: &Val| {
            Ok::<_, crate::value::Why>((val.number()? as u64).min(text.len() as u64) as usize)
        };
        let become_ = |new: &str| receiver.lvalue().map(|cell| cell.set(new.into()));
        Ok(Some(match call.parts() {
            ("str" | "c_str" | "data" | "getValue", []) => text.into(),
            ("empty", []) => text.is_empty().into(),
            ("size" | "length", []) => text.len().into(),
            ("lower", []) => text.to_ascii_lowercase().as_str().into(),
            ("upper", []) => text.to_ascii_uppercase().as_str().into(),
            ("getNumOccurrences", []) => 0.into(),
            ("starts_with" | "startswith", [start]) => text.starts_with(&piece(start)?).into(),
            ("ends_with" | "endswith", [end]) => text.ends_with(&piece(end)?).into(),
            ("contains", [part]) => text.contains(&piece(part)?).into(),
            ("contains_insensitive", [part]) => {
                text.to_lowercase().contains(&piece(part)?.to_lowercase()).into()
            }
            ("equals_insensitive", [other]) => text.eq_ignore_ascii_case(other.text()?).into(),
            ("find", [part]) => position(text.find(&piece(part)?)),
            ("rfind", [part]) => position(text.rfind(&piece(part)?)),
            ("substr" | "drop_front", [from]) => text.get(count(from)?..).unwrap_or("").into(),
            ("substr", [from, length]) => text
                .get(count(from)?..text.len().min(count(from)? + count(length)?))
                .unwrap_or("")
                .into(),
            ("split", [mark]) => {
                let (before, after) = text.split_once(&piece(mark)?).unwrap_or((text, ""));
                Val::pair(before, after)
            }
            ("consume_front", [start]) => {
                text.strip_prefix(start.text()?).map(become_).transpose()?.is_some().into()
            }
            ("append" | "push_back", [_]) => {
                let longer = self.combine("+", text.into(), call.arguments[0].clone());
                receiver.lvalue()?.set(longer);
                Val::Void
            }
            // It gives `false` if it succeeds.
            ("getAsInteger", [radix, _]) => {
                let number = u32::from_str_radix(text, radix.unsigned()?.clamp(10, 36));
                if let Ok(number) = number {
                    self.assign(call.operands[1].lvalue()?, number.into())?;
                }
                number.is_err().into()
            }
            _ => return Ok(None),
        }))
    }
}
