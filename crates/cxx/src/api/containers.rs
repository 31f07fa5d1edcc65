//! The methods of vectors, sets, maps and optionals.

use std::rc::Rc;

use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::{Cell, CxxType, ExprValue, List, Outcome, Val, because, checked_length};

fn past_the_end() -> crate::value::Why {
    because("it reads past the end of a list")
}

impl Evaluator<'_, '_> {
    pub(super) fn container_method(&mut self, receiver: &ExprValue, call: &Call<'_>) -> Modelled {
        let container = receiver.get();
        if let Val::Optional(inner) = &container {
            return self.optional_method(inner.as_deref(), receiver, call);
        }
        let list = self.as_list(&container)?;
        if let Some(val) = self.reading_method(&list, call)? {
            return Ok(Some(val));
        }
        let result = match list.keys {
            Some(_) => self.keyed_method(&list, call),
            None => self.changing_method(&list, call),
        };
        // Nothing can be said of a list after an edit that was not made.
        result.map_err(|why| self.failed_edit.insert(self.locate(why)).clone())
    }

    fn optional_method(
        &mut self,
        inner: Option<&Val>,
        receiver: &ExprValue,
        call: &Call<'_>,
    ) -> Modelled {
        let inner_type = match receiver.lvalue().map(Cell::cxx_type) {
            Ok(CxxType::Optional(inner)) => CxxType::clone(inner),
            _ => CxxType::Any,
        };
        Ok(Some(match (inner, call.parts()) {
            (_, ("has_value", [])) => inner.is_some().into(),
            (Some(inner), ("value" | "value_or" | "valueOrOne", _)) => inner.clone(),
            (None, ("value_or", [Val::Int(int)]))
                if int.value < 0 && matches!(inner_type, CxxType::Any) =>
            {
                return Err(because("the type that the optional holds is not known"));
            }
            (None, ("value_or", [default])) => self.convert(default.clone(), &inner_type)?,
            (None, ("valueOrOne", [])) => 1u64.into(),
            (_, ("reset", [])) => {
                receiver.lvalue()?.set(Val::Optional(None));
                Val::Void
            }
            (_, ("emplace", _)) => {
                receiver
                    .lvalue()?
                    .set(Val::optional(Some(self.construct(&inner_type, call.operands)?)));
                Val::Void
            }
            _ => return Ok(None),
        }))
    }

    fn reading_method(&mut self, list: &Rc<List>, call: &Call<'_>) -> Modelled {
        let length = list.len();
        let count =
            |at: usize| call.arguments.get(at).map_or(Ok(1), |it| checked_length(it.number()?));
        let element = |at: usize| list.cell(at).map(Val::Reference).ok_or_else(past_the_end);
        let part = match call.parts() {
            ("size", []) => return Ok(Some(length.into())),
            ("empty", []) => return Ok(Some((length == 0).into())),
            ("front", []) => return element(0).map(Some),
            ("back", []) => return element(length.wrapping_sub(1)).map(Some),
            ("at", [_]) if list.keys.is_none() => return element(count(0)?).map(Some),
            ("begin" | "cbegin" | "data", []) => return Ok(Some(Val::Iterator(list.clone(), 0))),
            ("end" | "cend", []) => return Ok(Some(Val::Iterator(list.clone(), length))),
            (name @ ("rbegin" | "rend"), []) => {
                let reversed = List::new(
                    list.element.clone(),
                    list.cells.borrow().iter().rev().cloned().collect(),
                );
                return Ok(Some(Val::Iterator(reversed, if name == "rend" { length } else { 0 })));
            }
            ("equals", [other]) => {
                return Ok(Some(self.combine("==", Val::List(list.clone()), other.clone())));
            }
            ("slice" | "drop_front", [] | [_]) => count(0)?..length,
            ("slice", [_, _]) => count(0)?..count(0)? + count(1)?,
            ("take_front", _) => 0..count(0)?.min(length),
            ("take_back", _) => length.saturating_sub(count(0)?)..length,
            ("drop_back", _) => 0..length.checked_sub(count(0)?).ok_or_else(past_the_end)?,
            ("getArrayRef" | "vec", []) => 0..length,
            _ => return Ok(None),
        };
        let ends = [part.start, part.end].map(|at| Val::Iterator(list.clone(), at));
        Ok(Some(Val::List(self.range(&ends)?)))
    }

    /// Each of these puts some values in the place of a part of the list.
    fn changing_method(&mut self, list: &Rc<List>, call: &Call<'_>) -> Modelled {
        let (length, end) = (list.len(), list.len()..list.len());
        let count = |val: &Val| checked_length(val.number()?);
        let last = || length.checked_sub(1).map(|at| at..length).ok_or_else(past_the_end);
        let mut result = None;
        let (part, added) = match call.parts() {
            ("reserve", [_]) => (end, vec![]),
            ("clear", []) => (0..length, vec![]),
            ("pop_back", []) => (last()?, vec![]),
            ("pop_back_n", [many]) => {
                (length.checked_sub(count(many)?).ok_or_else(past_the_end)?..length, vec![])
            }
            ("pop_front", []) => (0..1, vec![]),
            ("pop_back_val", []) => {
                result = list.cell(last()?.start).map(|cell| cell.get());
                (last()?, vec![])
            }
            ("truncate", [kept]) => (count(kept)?..length, vec![]),
            ("fill", [item]) => (0..length, vec![item.clone(); length]),
            ("push_back", [item]) => (end, vec![item.clone()]),
            ("emplace_back", _) => (end, vec![self.construct(&list.element, call.operands)?]),
            ("append", [times @ Val::Int(_), item]) => (end, vec![item.clone(); count(times)?]),
            ("assign", [times @ Val::Int(_), item]) => {
                (0..length, vec![item.clone(); count(times)?])
            }
            ("append", range) => (end, self.elements(range)?),
            ("assign", range) => (0..length, self.elements(range)?),
            ("erase", [Val::Iterator(_, at)]) => (*at..at + 1, vec![]),
            ("erase", [Val::Iterator(_, from), Val::Iterator(_, to)]) => (*from..*to, vec![]),
            ("insert", [Val::Iterator(_, at), rest @ ..]) => {
                let is_braces = |it: &List| {
                    matches!(it.element, CxxType::Any)
                        && !matches!(list.element, CxxType::Class(_) | CxxType::Tuple(_))
                };
                let added = match rest {
                    [Val::List(braces)] if is_braces(braces) => braces.values(),
                    [item] => vec![item.clone()],
                    [times @ Val::Int(_), item] => vec![item.clone(); count(times)?],
                    range => self.elements(range)?,
                };
                (*at..*at, added)
            }
            ("resize", [wanted, filling @ ..]) => {
                let filling = filling
                    .first()
                    .cloned()
                    .map_or_else(|| self.construct(&list.element, &[]), Ok)?;
                (
                    count(wanted)?.min(length)..length,
                    vec![filling; count(wanted)?.saturating_sub(length)],
                )
            }
            _ => return Ok(None),
        };
        let start = part.start;
        self.splice(list, part, added)?;
        Ok(Some(match call.name {
            "emplace_back" => Val::Reference(list.cell(start).ok_or_else(past_the_end)?),
            _ => result.unwrap_or(Val::Iterator(list.clone(), start)),
        }))
    }

    pub(super) fn splice(
        &mut self,
        list: &List,
        part: std::ops::Range<usize>,
        added: Vec<Val>,
    ) -> Outcome<()> {
        self.spend(added.len())?;
        let added = added.into_iter().map(|val| self.new_cell(&list.element, val));
        let added = added.collect::<Outcome<Vec<_>>>()?;
        if part.start > part.end || part.end > list.len() || list.keys.is_some() {
            return Err(past_the_end());
        }
        list.cells.borrow_mut().splice(part, added);
        checked_length(list.len() as i128).map(drop)
    }

    fn keyed_method(&mut self, list: &Rc<List>, call: &Call<'_>) -> Modelled {
        let cursor = |at: usize| Val::Iterator(list.clone(), at);
        let value = |at: usize| match list.cell(at).map(|entry| entry.get()) {
            Some(Val::Object(entry)) => entry.field("second").ok_or_else(past_the_end),
            _ => Err(past_the_end()),
        };
        Ok(Some(match call.parts() {
            ("reserve", [_]) => Val::Void,
            ("clear", []) => (list.erase(0..list.len()), Val::Void).1,
            ("pop_back" | "pop_back_val", []) => {
                let last = list.cell(list.len().wrapping_sub(1)).ok_or_else(past_the_end)?;
                list.erase(list.len() - 1..list.len());
                last.get()
            }
            ("erase", [Val::Iterator(_, at)]) if *at < list.len() => {
                (list.erase(*at..at + 1), cursor(*at)).1
            }
            ("insert", range @ [Val::Iterator(..), _]) | ("insert_range", range) => {
                self.elements(range)?
                    .into_iter()
                    .try_for_each(|val| self.insert(list, val).map(drop))?;
                Val::Void
            }
            ("insert", [item]) => {
                let (at, is_new) = self.insert(list, item.clone())?;
                // A `SetVector` gives only the flag, and the others a pair. This is either.
                self.construct(
                    &CxxType::Class("Inserted".into()),
                    &[cursor(at).into(), is_new.into()],
                )?
            }
            ("try_emplace" | "emplace", [key, rest @ ..]) => {
                let (at, is_new) =
                    self.insert(list, Val::list_of([key.clone(), Val::list_of(rest.to_vec())]))?;
                Val::pair(cursor(at), is_new)
            }
            (
                name @ ("count" | "contains" | "find" | "lookup" | "at" | "erase" | "remove"),
                [key],
            ) => match (name, list.place(&self.key(list, key.clone())?), &list.element) {
                ("count", place, _) => usize::from(place.is_some()).into(),
                ("contains", place, _) => place.is_some().into(),
                ("find", place, _) => cursor(place.unwrap_or(list.len())),
                ("lookup" | "at", Some(at), _) => Val::Reference(value(at)?),
                ("lookup", None, CxxType::Tuple(parts)) => self.construct(&parts[1], &[])?,
                ("erase" | "remove", place, _) => {
                    place.inspect(|&at| list.erase(at..at + 1)).is_some().into()
                }
                _ => return Err(because("the map has no such key")),
            },
            _ => return Ok(None),
        }))
    }
}
