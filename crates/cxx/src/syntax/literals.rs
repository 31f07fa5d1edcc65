//! Numbers and strings, with the types that C++ gives them.

use super::ast::ExprKind;
use crate::integer::IntType;

pub(super) fn number(text: &str) -> Option<ExprKind> {
    let text = text.replace('\'', "").to_ascii_lowercase();
    let (radix, digits) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0b", digits)) => (2, digits),
        _ if text.contains(['.', 'e']) => {
            return Some(match text.strip_suffix('f') {
                Some(single) => ExprKind::Single(single.parse().ok()?),
                None => ExprKind::Double(text.parse().ok()?),
            });
        }
        _ => (if text.starts_with('0') { 8 } else { 10 }, &*text),
    };
    let (digits, suffix) = digits.split_at(digits.trim_end_matches(['u', 'l']).len());
    let value = i128::from(u64::from_str_radix(digits, radix).ok()?);
    // The first type that holds it. A decimal is unsigned only if it says so or must be.
    let allowed = |ty: &IntType| match ty.signed {
        _ if suffix.contains('l') && ty.width < 64 => false,
        true => !suffix.contains('u'),
        false => suffix.contains('u') || radix != 10 || ty.width == 64,
    };
    let types = [IntType::I32, IntType::U32, IntType::I64, IntType::U64];
    let ty = types.into_iter().filter(allowed).find(|ty| ty.holds(value))?;
    Some(ExprKind::Int(ty.of(value)))
}

/// What stands between the quotes. `None` for a numeric escape.
pub(super) fn unquote(text: &str) -> Option<String> {
    let mut inside = text.get(1..text.len() - 1)?.chars();
    let mut plain = String::new();
    while let Some(next) = inside.next() {
        plain.push(match next {
            '\\' => match inside.next()? {
                'n' => '\n',
                't' => '\t',
                mark => Some(mark).filter(char::is_ascii_punctuation)?,
            },
            other => other,
        });
    }
    Some(plain)
}
