//! The operators on strings.

use super::Evaluator;
use super::fold::{Folded, bad_operation, known};
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::print::Printer;
use crate::store::{Op, SiteId, Symbol, TypeId, ValueId};

impl Evaluator<'_> {
    pub(super) fn fold_string(&mut self, op: Op, parts: &[ValueId]) -> Folded {
        match op {
            Op::StrConcat => return self.concat(parts[0], parts[1]),
            Op::Interleave => return self.interleave(parts[0], parts[1]),
            Op::Repr => return self.repr(parts[0]),
            _ => {}
        }
        let store = &self.store;
        let text = known!(store.text(parts[0]));
        self.budget.spend(text.len() / 4, store)?;
        let number = |index: usize| store.values.exact_int(parts[index]);
        match op {
            Op::ToLower => self.computed(&text.to_ascii_lowercase(), false),
            Op::ToUpper => self.computed(&text.to_ascii_uppercase(), false),
            Op::Match => {
                let text = text.to_owned();
                let regex = self.regex(known!(store.values.symbol(parts[1])))?;
                Ok(Some(ValueId::bit(regex.matches(&text, &mut self.budget, &self.store)?)))
            }
            Op::Find => {
                let (wanted, start) = (known!(store.text(parts[1])), known!(number(2)));
                let start = text.ceil_char_boundary(position_in(text, start, op)?);
                let found = text[start..].find(wanted).map_or(-1, |at| (start + at) as i64);
                Ok(Some(self.store.values.int(found)))
            }
            _ => {
                let (start, length) = (known!(number(1)), known!(number(2)));
                let rest = &text.as_bytes()[position_in(text, start, op)?..];
                if length < 0 {
                    return Err(bad_operation(format!(
                        "`!substr` has a negative length, {length}"
                    )));
                }
                let bytes = &rest[..length.min(rest.len() as i64) as usize];
                let piece = String::from_utf8_lossy(bytes).into_owned();
                self.computed(&piece, self.is_code(parts[0]))
            }
        }
    }

    /// `!subst`, which also works on records, and on variables that are not yet replaced.
    pub(super) fn fold_subst(&mut self, ty: TypeId, parts: &[ValueId]) -> Folded {
        let [old, new, within] = [parts[0], parts[1], parts[2]];
        if parts.iter().all(|part| part.as_def().is_some()) {
            return Ok(Some(if within == old { new } else { within }));
        }
        let name = |value| Some(self.store.values.parts(value, Op::Variable)?[0]);
        if let (Some(old), Some(new), Some(within)) = (name(old), name(new), name(within)) {
            return self
                .node(Op::Variable, ty, &[if within == old { new } else { within }])
                .map(Some);
        }
        let text = |value| self.store.text(value);
        let (old, new, within) = (known!(text(old)), known!(text(new)), known!(text(within)));
        if old.is_empty() {
            return Err(bad_operation("`!subst` cannot replace the empty string"));
        }
        check_string(within.matches(old).count().saturating_mul(new.len()))?;
        self.budget.spend(within.len(), &self.store)?;
        self.computed(&within.replace(old, new), false)
    }

    fn concat(&mut self, left: ValueId, right: ValueId) -> Folded {
        let symbol = |value| self.store.values.symbol(value);
        let (head, tail) = (known!(symbol(left)), known!(symbol(right)));
        self.allow_string(self.store.strings.len(head) + self.store.strings.len(tail))?;
        let text = self.store.strings.concat(head, tail);
        self.with_format(text, self.is_code(left) || self.is_code(right))
    }

    fn interleave(&mut self, list: ValueId, separator: ValueId) -> Folded {
        let store = &self.store;
        let (elements, separator) =
            (known!(store.values.list(list)), known!(store.text(separator)));
        check_string(elements.len().saturating_mul(separator.len()))?;
        self.budget.spend(2 * elements.len(), store)?;
        let of_strings = store.type_of(list) == Some(TypeId::STRINGS);
        let mut joined = String::new();
        for (index, &element) in elements.iter().enumerate() {
            joined += if index > 0 { separator } else { "" };
            if of_strings {
                joined += known!(store.text(element));
            } else {
                joined += itoa::Buffer::new().format(known!(store.values.number(element)));
            }
        }
        // LLVM does not look at the format of the first element.
        let is_code = elements.iter().skip(1).any(|&element| self.is_code(element));
        self.computed(&joined, is_code)
    }

    fn repr(&mut self, value: ValueId) -> Folded {
        if !self.store.values.is_concrete(value) {
            return Ok(None);
        }
        let text = Printer::collect(&self.store, |printer| match value.as_def() {
            Some(def) => printer.record(def),
            None => printer.value(value),
        });
        self.budget.spend(text.len(), &self.store)?;
        self.computed(&text, false)
    }

    fn is_code(&self, value: ValueId) -> bool {
        self.store.values.parts(value, Op::Code).is_some()
    }

    fn computed(&mut self, text: &str, is_code: bool) -> Folded {
        self.allow_string(text.len())?;
        let text = self.store.strings.intern(text);
        self.with_format(text, is_code)
    }

    fn with_format(&mut self, text: Symbol, is_code: bool) -> Folded {
        if is_code { self.code(text, SiteId::default()) } else { Ok(ValueId::string(text)) }
            .map(Some)
    }

    /// `[{text}]`.
    pub fn code(&mut self, text: Symbol, site: SiteId) -> Outcome<ValueId> {
        self.node(Op::Code, TypeId::STRING, &[ValueId::string(text), ValueId::small(site.0)])
    }

    fn allow_string(&mut self, length: usize) -> Outcome {
        check_string(length)?;
        self.budget.spend(8 + length / 16, &self.store)
    }
}

fn check_string(length: usize) -> Outcome {
    if length > limits::STRING_LENGTH {
        return Err(Fault::limit("a string", limits::STRING_LENGTH, "bytes"));
    }
    Ok(())
}

fn position_in(text: &str, start: i64, op: Op) -> Outcome<usize> {
    usize::try_from(start).ok().filter(|&start| start <= text.len()).ok_or_else(|| {
        let (name, length) = (op.name(), text.len());
        bad_operation(format!("`!{name}` starts at {start}, outside a string of length {length}"))
    })
}
