//! The functions of `<algorithm>`, `<utility>` and `STLExtras.h`. Most take a range or two iterators.

use std::rc::Rc;

use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::{Cell, CxxType, ExprValue, List, Object, Outcome, Val, because, checked_length};

impl Evaluator<'_, '_> {
    fn holds_of(&mut self, test: &Val, operands: &[ExprValue]) -> Outcome<bool> {
        let result = self.apply(test, operands)?;
        self.truth(&result)
    }

    fn are_equal(&mut self, a: Val, b: Val) -> Outcome<bool> {
        let result = self.combine("==", a, b);
        self.truth(&result)
    }

    /// Where the first element is that equals `wanted`, or of which it holds if it is a function.
    fn position(
        &mut self,
        list: &List,
        wanted: &Val,
        outcome: bool,
        from: usize,
    ) -> Outcome<Option<usize>> {
        for at in from..list.len() {
            self.spend(1)?;
            let Some(cell) = list.cell(at) else { break };
            let holds = match wanted {
                Val::Lambda(_) => self.holds_of(wanted, &[ExprValue::LValue(cell)])?,
                _ => self.are_equal(cell.get(), wanted.clone())?,
            };
            if holds == outcome {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    fn is_less(&mut self, a: &Val, b: &Val, order: Option<&Val>) -> Outcome<bool> {
        let operands = [a.clone().into(), b.clone().into()];
        let result = match (order, self.overloaded("<", &operands)?) {
            (Some(order), _) => self.apply(order, &operands)?,
            (None, Some(result)) => result.get(),
            (None, None) => self.combine("<", a.clone(), b.clone()),
        };
        self.truth(&result)
    }

    /// An iterator to place `at` of a range that was given as `range`.
    fn iterator_in(range: &[Val], list: Rc<List>, at: usize) -> Val {
        match range {
            [Val::Iterator(whole, from), _] => Val::Iterator(whole.clone(), from + at),
            _ => Val::Iterator(list, at),
        }
    }

    pub(super) fn algorithm(&mut self, call: &Call<'_>) -> Modelled {
        if !call.owner.is_empty() {
            return Ok(None);
        }
        Ok(Some(match call.parts() {
            (name @ ("all_of" | "any_of" | "none_of" | "is_contained"), [range @ .., wanted]) => {
                let list = self.range(range)?;
                let found = self.position(&list, wanted, name != "all_of", 0)?.is_some();
                (found == matches!(name, "any_of" | "is_contained")).into()
            }
            (name @ ("find" | "find_if" | "find_if_not"), [range @ .., wanted]) => {
                let list = self.range(range)?;
                let at =
                    self.position(&list, wanted, name != "find_if_not", 0)?.unwrap_or(list.len());
                Self::iterator_in(range, list, at)
            }
            ("count" | "count_if", [range @ .., wanted]) => {
                let (list, mut count, mut from) = (self.range(range)?, 0i64, 0);
                while let Some(at) = self.position(&list, wanted, true, from)? {
                    (count, from) = (count + 1, at + 1);
                }
                count.into()
            }
            ("all_equal", range) => {
                let list = self.range(range)?;
                let first = list.cell(0).map_or(Val::Void, |cell| cell.get());
                self.position(&list, &first, false, 1)?.is_none().into()
            }
            ("equal", [a, b]) => self.combine("==", a.clone(), b.clone()),
            ("size" | "range_size", range @ [_]) => self.range(range)?.len().into(),
            ("distance", [from, to]) => self.combine("-", to.clone(), from.clone()),
            ("hasSingleElement", range) => (self.range(range)?.len() == 1).into(),
            ("begin" | "end", [range]) => self.cursor(range, call.name == "end")?,
            ("next" | "prev", [from, by @ ..]) => self.combine(
                if call.name == "next" { "+" } else { "-" },
                from.clone(),
                by.first().cloned().unwrap_or(1.into()),
            ),
            ("make_range", range) => Val::List(self.range(range)?),
            ("make_early_inc_range" | "make_move_iterator", [range]) => range.clone(),
            ("to_vector", range) => Val::list_of(self.elements(range)?),
            ("reverse", range @ [_]) => {
                let list = self.range(range)?;
                Val::List(List::new(
                    list.element.clone(),
                    list.cells.borrow().iter().rev().cloned().collect(),
                ))
            }
            (name @ ("drop_begin" | "drop_end"), [range, count @ ..]) => {
                let (list, count) =
                    (self.as_list(range)?, count.first().map_or(Ok(1), Val::unsigned)? as usize);
                let ends = if name == "drop_begin" {
                    [count, list.len()]
                } else {
                    [0, list.len().wrapping_sub(count)]
                };
                Val::List(self.range(&ends.map(|at| Val::Iterator(list.clone(), at)))?)
            }
            ("seq", [bounds @ .., end]) => {
                let ty = if let [Val::CxxType(CxxType::Int(ty))] = call.template {
                    *ty
                } else {
                    end.int_type()?
                };
                let (start, end) = (bounds.first().map_or(Ok(0), Val::number)?, end.number()?);
                self.spend(checked_length(end - start)?)?;
                Val::list_of((start..end).map(|number| Val::Int(ty.of(number))))
            }
            ("enumerate", range @ [_]) => {
                let class = CxxType::Class("Enumerated".into());
                let all = self.elements(range)?.into_iter().enumerate();
                let entry =
                    |(at, val): (usize, Val)| self.construct(&class, &[at.into(), val.into()]);
                Val::list_of(all.map(entry).collect::<Outcome<Vec<_>>>()?)
            }
            ("min" | "max", [first, rest @ ..]) => {
                let mut all = match rest {
                    [] => self.elements(call.arguments)?,
                    _ => vec![first.clone(), rest[0].clone()],
                };
                if let [Val::CxxType(cxx_type)] = call.template {
                    all = all
                        .into_iter()
                        .map(|val| self.convert(val, cxx_type))
                        .collect::<Outcome<_>>()?;
                }
                let mut best = all.first().cloned().ok_or_else(|| because("the list is empty"))?;
                for other in &all[1..] {
                    let (low, high) =
                        if call.name == "min" { (other, &best) } else { (&best, other) };
                    if self.is_less(low, high, rest.get(1))? {
                        best = other.clone();
                    }
                }
                best
            }
            _ => {
                return self
                    .changing_algorithm(call)
                    .map_err(|why| self.failed_edit.insert(self.locate(why)).clone());
            }
        }))
    }

    fn changing_algorithm(&mut self, call: &Call<'_>) -> Modelled {
        let (list, values) = match call.parts() {
            ("append_range", [Val::List(list), range]) => {
                let added = self.elements(std::slice::from_ref(range))?;
                return self.splice(list, list.len()..list.len(), added).map(|()| Some(Val::Void));
            }
            ("erase_if" | "erase", [Val::List(list), wanted]) => {
                let mut from = 0;
                while let Some(at) = self.position(list, wanted, true, from)? {
                    list.erase(at..at + 1);
                    from = at;
                }
                return Ok(Some(Val::Void));
            }
            ("fill", [range @ .., val]) => {
                let list = self.range(range)?;
                let values = vec![val.clone(); list.len()];
                (list, values)
            }
            ("iota", [range @ .., first]) => {
                let list = self.range(range)?;
                let values = (0..list.len() as i32)
                    .map(|at| self.combine("+", first.clone(), at.into()))
                    .collect();
                (list, values)
            }
            ("reverse", range @ [_, _]) => {
                (self.range(range)?, self.elements(range)?.into_iter().rev().collect())
            }
            ("copy", [range @ .., to]) => {
                let values = self.elements(range)?;
                let [start, end] =
                    [0, values.len()].map(|by| self.combine("+", to.clone(), by.into()));
                (self.range(&[start, end])?, values)
            }
            ("sort" | "stable_sort", all) => {
                let (range, order) = match all {
                    [range @ .., order @ Val::Lambda(_)] => (range, Some(order)),
                    range => (range, None),
                };
                (
                    self.range(range)?,
                    self.elements(range)
                        .and_then(|it| self.sorted(it, order, call.name == "stable_sort"))?,
                )
            }
            _ => return Ok(None),
        };
        let cells = list.cells.borrow().clone();
        // An object is assigned field by field, so each must be copied before any is overwritten.
        let copies = values
            .into_iter()
            .map(|val| self.convert(val, &list.element))
            .collect::<Outcome<Vec<_>>>()?;
        cells.iter().zip(copies).for_each(|(cell, val)| cell.set(val));
        Ok(Some(Val::Void))
    }

    /// By insertion. `std::sort` does the same for a short list, and only then is its order of equals known.
    fn sorted(
        &mut self,
        values: Vec<Val>,
        order: Option<&Val>,
        is_stable: bool,
    ) -> Outcome<Vec<Val>> {
        let (mut sorted, is_known) = (Vec::<Val>::new(), is_stable || values.len() <= 16);
        for val in values {
            let mut at = sorted.len();
            while at > 0 && self.is_less(&val, &sorted[at - 1], order)? {
                self.spend(1)?;
                at -= 1;
            }
            if at > 0
                && !is_known
                && val.int().is_err()
                && !self.is_less(&sorted[at - 1], &val, order)?
            {
                return Err(because(
                    "the order in which `sort` leaves equal elements is not known",
                ));
            }
            sorted.insert(at, val);
        }
        Ok(sorted)
    }

    pub(super) fn utility(&mut self, call: &Call<'_>) -> Modelled {
        Ok(Some(match (call.owner, call.parts(), call.template) {
            ("", ("swap", [first, second]), _) => {
                let (a, b) = (call.operands[0].lvalue()?, call.operands[1].lvalue()?);
                a.set(second.clone());
                b.set(first.clone());
                Val::Void
            }
            ("", ("tie", _), _) => {
                let cell = |operand: &ExprValue| {
                    operand
                        .lvalue()
                        .cloned()
                        .unwrap_or_else(|_| Cell::new(CxxType::Pointer, Val::Void))
                };
                Object::tuple(call.operands.iter().map(cell))
            }
            ("", ("make_pair" | "make_tuple", _), _) => {
                self.construct(&CxxType::Tuple(Rc::default()), call.operands)?
            }
            ("", ("get", [Val::Object(tuple)]), [at]) => {
                return Ok(tuple.parts().get(at.unsigned()? as usize).cloned().map(Val::Reference));
            }
            ("", ("make_optional", [val]), _) => Val::optional(Some(val.clone())),
            ("", ("move" | "to_underlying" | "as_const", [val]), _) => val.clone(),
            ("", ("to_string" | "utostr" | "itostr", [Val::Int(int)]), _) => {
                int.value.to_string().as_str().into()
            }
            _ => return Ok(None),
        }))
    }
}
