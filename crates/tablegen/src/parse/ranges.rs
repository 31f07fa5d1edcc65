//! Ranges: the fixed ones of `{7...0}` and `foreach`, and the computed ones of `list[i...j]`.

use super::Parser;
use super::values::SpannedValue;
use crate::codes;
use crate::eval::{Parts, check_length, check_width};
use crate::fault::{Fault, Outcome};
use crate::lex::Kind;
use crate::store::{Op, TypeId, ValueId};

impl Parser<'_, '_> {
    /// Ranges with commas between, spelt out.
    pub(super) fn ranges(&mut self) -> Outcome<Vec<u32>> {
        let mut numbers = vec![];
        loop {
            let first = self.value(None)?;
            self.range_from(first, &mut numbers)?;
            if !self.eat(',') {
                return Ok(numbers);
            }
        }
    }

    /// Ranges of bits. They are written highest first, and given lowest first.
    pub(super) fn bit_places(&mut self) -> Outcome<Vec<u32>> {
        let mut places = self.ranges()?;
        check_width(places.len() as u64)?;
        places.reverse();
        Ok(places)
    }

    pub(super) fn range_from(&mut self, first: SpannedValue, numbers: &mut Vec<u32>) -> Outcome {
        let start = self.range_bound(first)?;
        let end = self.range_end()?.map_or(Ok(start), |last| self.range_bound(last))?;
        let count = start.abs_diff(end).saturating_add(1);
        check_length(count.saturating_add(numbers.len() as u64))
            .and_then(|()| self.eval.budget.spend(count as usize, &self.eval.store))
            .map_err(|fault| fault.at(self.since(first.span), ""))?;
        // LLVM keeps the low 32 bits.
        let step = |turn| if start < end { start + turn } else { start - turn } as u32;
        numbers.extend((0..count).map(step));
        Ok(())
    }

    /// The `...7` of a range, if there is one. The old spelling `0-7` is read as `0` and `-7`.
    fn range_end(&mut self) -> Outcome<Option<SpannedValue>> {
        match self.token.kind {
            Kind::Ellipsis | Kind::Sign('-') => {
                self.advance();
                self.value(None).map(Some)
            }
            Kind::Int(negated) => {
                let value = self.eval.store.values.int(negated.wrapping_neg());
                Ok(Some(SpannedValue { value, span: self.advance() }))
            }
            _ => Ok(None),
        }
    }

    fn range_bound(&self, bound: SpannedValue) -> Outcome<u64> {
        let Some(number) = self.eval.store.values.exact_int(bound.value) else {
            let fault = self.late_mismatch(bound, "a number that is already known");
            return Err(match self.eval.store.type_of(bound.value) {
                Some(TypeId::INT) => fault.help("`!range`, `!srl` and `!and` can wait for a value"),
                _ => fault,
            });
        };
        u64::try_from(number)
            .map_err(|_| negative(bound).noticed_at(self.token.span, "noticed here"))
    }

    /// `list[index]`, or with a comma, a range or a list inside, a list.
    pub(super) fn slice(&mut self, list: SpannedValue) -> Outcome<ValueId> {
        let ty = self.type_of(list)?;
        let element =
            self.eval.store.types.element(ty).ok_or_else(|| self.mismatch(list, "a list"))?;
        let opening = self.advance();
        let (mut lists, mut singles) = (Parts::new(), Parts::new());
        loop {
            let piece = self.slice_piece()?;
            match self.type_of(piece)? {
                TypeId::INT if lists.is_empty() && singles.is_empty() && !self.at(',') => {
                    self.close(']', opening)?;
                    return self.apply(Op::Element, element, &[list.value, piece.value], list.span);
                }
                TypeId::INT => singles.push(piece.value),
                TypeId::INTS => {
                    self.gather(&mut singles, &mut lists)?;
                    lists.push(piece.value);
                }
                _ => return Err(self.mismatch(piece, "`int` or `list<int>`")),
            }
            if !self.eat(',') || self.at(']') {
                break;
            }
        }
        self.close(']', opening)?;
        self.gather(&mut singles, &mut lists)?;
        let join = |all, &next| self.eval.apply(Op::ListConcat, TypeId::INTS, &[all, next]);
        let indices = lists[1..].iter().try_fold(lists[0], join)?;
        self.apply(Op::Slice, ty, &[list.value, indices], list.span)
    }

    fn gather(&mut self, singles: &mut Parts, lists: &mut Parts) -> Outcome {
        if !singles.is_empty() {
            lists.push(self.eval.list(TypeId::INT, &std::mem::take(singles))?);
        }
        Ok(())
    }

    fn slice_piece(&mut self) -> Outcome<SpannedValue> {
        let first = self.value(None)?;
        if matches!(self.token.kind, Kind::Int(1..)) {
            return Err(negative(SpannedValue { span: self.token.span, ..first }));
        }
        let Some(last) = self.range_end()? else { return Ok(first) };
        for bound in [last, first] {
            if self.type_of(bound)? != TypeId::INT {
                return Err(self.mismatch(bound, "`int`"));
            }
        }
        let value =
            self.apply(Op::Interval, TypeId::INTS, &[first.value, last.value], first.span)?;
        Ok(SpannedValue { value, span: self.since(first.span) })
    }
}

fn negative(bound: SpannedValue) -> Fault {
    Fault::new(codes::BAD_OPERATION, "a range cannot reach below 0").at(bound.span, "")
}
