//! Vectors, optionals and strings, and the algorithms over ranges.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::{Cell, CxxType, ExprValue, List, Outcome, Val, because, checked_length};

impl Evaluator<'_, '_> {
    pub(super) fn container_method(&mut self, receiver: &ExprValue, call: &Call<'_>) -> Modelled {
        let container = receiver.get();
        Ok(Some(match (&container, call.parts()) {
            // It gives `false` if it succeeds.
            (Val::Text(text), ("getAsInteger", [_, _])) => {
                let number = text.parse::<u32>();
                if let Ok(number) = number {
                    self.assign(&call.operands[1].lvalue()?.clone(), number.into())?;
                }
                number.is_err().into()
            }
            (Val::Text(text), _) => return text_method(text, call),
            (Val::Optional(inner), ("has_value", [])) => inner.is_some().into(),
            (Val::Optional(Some(inner)), ("value" | "value_or" | "valueOrOne", _)) => {
                Val::clone(inner)
            }
            (Val::Optional(None), ("value_or", [default])) => default.clone(),
            (Val::Optional(None), ("valueOrOne", [])) => 1u64.into(),
            (Val::Optional(_), ("reset", [])) => {
                receiver.lvalue()?.set(Val::Optional(None));
                Val::Void
            }
            (Val::Optional(_), _) => return Ok(None),
            (_, ("begin" | "end", [])) => self.cursor(&container, call.name == "end")?,
            _ => return self.list_method(&*self.as_list(&container)?, call),
        }))
    }

    fn list_method(&mut self, list: &List, call: &Call<'_>) -> Modelled {
        let length = list.cells.borrow().len();
        let part = |range: std::ops::Range<usize>| {
            let cells = list
                .cells
                .borrow()
                .get(range)
                .map(|cells| cells.iter().map(Cell::get).collect::<Vec<_>>());
            cells.ok_or_else(|| because("it reads past the end of a list"))
        };
        let count = |val: &Val| checked_length(val.number()?);
        let (kept, added) = match call.parts() {
            ("size", []) => return Ok(Some(length.into())),
            ("empty", []) => return Ok(Some((length == 0).into())),
            ("front", []) => return Ok(part(0..1)?.pop()),
            ("back", []) => return Ok(part(length.saturating_sub(1)..length.max(1))?.pop()),
            ("slice" | "drop_front", [from]) => {
                return Ok(Some(Val::list_of(part(count(from)?..length)?)));
            }
            ("slice", [from, taken]) => {
                return Ok(Some(Val::list_of(part(count(from)?..count(from)? + count(taken)?)?)));
            }
            ("take_front", [taken]) => {
                return Ok(Some(Val::list_of(part(0..count(taken)?.min(length))?)));
            }
            ("reserve", [_]) => (length, vec![]),
            ("clear", []) => (0, vec![]),
            ("pop_back", []) => (length.saturating_sub(1), vec![]),
            ("push_back", [item]) => (length, vec![item.clone()]),
            ("emplace_back", _) => (length, vec![self.construct(&list.element, call.operands)?]),
            ("append", [Val::Int(times), item]) => {
                (length, vec![item.clone(); checked_length(times.value)?])
            }
            ("assign", [Val::Int(times), item]) => {
                (0, vec![item.clone(); checked_length(times.value)?])
            }
            ("append", range) => (length, self.elements(range)?),
            ("resize", [wanted, filling @ ..]) => {
                let filling = filling
                    .first()
                    .cloned()
                    .map_or_else(|| self.construct(&list.element, &[]), Ok)?;
                (count(wanted)?, vec![filling; count(wanted)?.saturating_sub(length)])
            }
            _ => return Ok(None),
        };
        let added = self.list(&list.element, added)?;
        let added = self.as_list(&added)?.cells.take();
        let mut cells = list.cells.borrow_mut();
        cells.truncate(kept);
        cells.extend(added);
        checked_length(cells.len() as i128).map(|_| Some(Val::Void))
    }

    pub(super) fn container_function(&mut self, call: &Call<'_>) -> Modelled {
        if !call.owner.is_empty() {
            return Ok(None);
        }
        Ok(Some(match call.parts() {
            ("all_of" | "any_of" | "none_of" | "count_if", [range @ .., test]) => {
                let mut count = 0i64;
                for element in self.elements(range)? {
                    let result = self.apply(test, &[element.into()])?;
                    match (self.truth(&result)?, call.name) {
                        (false, "all_of") | (true, "none_of") => return Ok(Some(false.into())),
                        (true, "any_of") => return Ok(Some(true.into())),
                        (holds, _) => count += i64::from(holds),
                    }
                }
                if call.name == "count_if" { count.into() } else { (call.name != "any_of").into() }
            }
            ("is_contained", [range, wanted]) => {
                (self.count(std::slice::from_ref(range), wanted)? > 0).into()
            }
            ("count", [range @ .., wanted]) => self.count(range, wanted)?.into(),
            ("all_equal", range) => {
                let all = self.elements(range)?;
                (all.first().map_or(Ok(0), |first| self.count(range, first))? == all.len()).into()
            }
            ("size", range) => self.elements(range)?.len().into(),
            ("begin" | "end", [range]) => self.cursor(range, call.name == "end")?,
            ("reverse", range @ [_]) => Val::list_of(self.elements(range)?.into_iter().rev()),
            ("drop_begin", [range, count @ ..]) => {
                let count = count.first().map_or(Ok(1), Val::unsigned)?;
                Val::list_of(
                    self.elements(std::slice::from_ref(range))?.into_iter().skip(count as usize),
                )
            }
            ("min" | "max", [first, rest @ ..]) => {
                let mut all = if rest.is_empty() {
                    self.elements(call.arguments)?
                } else {
                    vec![first.clone(), rest[0].clone()]
                };
                if let [Val::CxxType(cxx_type)] = call.template {
                    all = all
                        .into_iter()
                        .map(|val| self.convert(val, cxx_type))
                        .collect::<Outcome<_>>()?;
                }
                let all = all.iter().map(Val::int).collect::<Outcome<Vec<_>>>()?.into_iter();
                let best = if call.name == "min" {
                    all.min_by_key(|int| int.value)
                } else {
                    all.max_by_key(|int| int.value)
                };
                return Ok(best.map(Val::Int));
            }
            ("swap", [first, second]) => {
                call.set(0, second.clone())?;
                call.set(1, first.clone()).map(|()| Val::Void)?
            }
            ("tie", _) => {
                let cells = call
                    .operands
                    .iter()
                    .map(|operand| operand.lvalue().cloned())
                    .collect::<Outcome<_>>()?;
                Val::List(Rc::new(List { element: CxxType::Any, cells: RefCell::new(cells) }))
            }
            ("make_pair", _) => self.construct(&CxxType::Pair, call.operands)?,
            ("move" | "to_underlying", [val]) => val.clone(),
            _ => return Ok(None),
        }))
    }

    fn count(&self, range: &[Val], wanted: &Val) -> Outcome<usize> {
        let is_it = |val| Ok(self.combine("==", val, wanted.clone()).number()? as usize);
        self.elements(range)?.into_iter().map(is_it).sum()
    }
}

fn text_method(text: &str, call: &Call<'_>) -> Modelled {
    let position = |found: Option<usize>| found.map_or(u64::MAX, |at| at as u64).into();
    Ok(Some(match call.parts() {
        ("str" | "c_str" | "data" | "getValue", []) => text.into(),
        ("empty", []) => text.is_empty().into(),
        ("size" | "length", []) => text.len().into(),
        ("lower", []) => text.to_lowercase().as_str().into(),
        ("getNumOccurrences", []) => 0.into(),
        ("starts_with" | "startswith", [start]) => text.starts_with(start.text()?).into(),
        ("ends_with" | "endswith", [end]) => text.ends_with(end.text()?).into(),
        ("contains", [part]) => text.contains(part.text()?).into(),
        ("contains_insensitive", [part]) => {
            text.to_lowercase().contains(&part.text()?.to_lowercase()).into()
        }
        ("find", [part]) => position(text.find(part.text()?)),
        ("rfind", [part]) => position(text.rfind(part.text()?)),
        ("substr" | "drop_front", [from]) => {
            text.get(from.unsigned()? as usize..).unwrap_or("").into()
        }
        _ => return Ok(None),
    }))
}
