//! The operators on lists, and those that loop.

use super::fold::{Folded, bad_operation, known};
use super::substitute::Resolver;
use super::{Bindings, Evaluator, Parts, check_length};
use crate::fault::Outcome;
use crate::store::{DagParts, Op, TypeId, ValueId};

impl Evaluator<'_> {
    /// The operators that take a list apart. An index out of range is no error yet, since it may
    /// stand in a branch that is never taken.
    pub(super) fn fold_list(&mut self, op: Op, ty: TypeId, parts: &[ValueId]) -> Folded {
        if op == Op::Filter {
            return self.fold_filter(ty, parts);
        }
        let (store, values) = (&self.store, &self.store.values);
        let list = known!(values.list(parts[0]));
        let mut element = known!(store.type_of(parts[0]).and_then(|ty| store.types.element(ty)));
        let pick = |&index: &ValueId| list.get(usize::try_from(values.exact_int(index)?).ok()?);
        let elements: Vec<ValueId> = match op {
            Op::Head => return Ok(list.first().copied()),
            Op::Element => return Ok(pick(&parts[1]).copied()),
            Op::Tail => known!(list.get(1..)).to_vec(),
            Op::ListConcat => [list, known!(values.list(parts[1]))].concat(),
            Op::Slice => {
                let indices = known!(values.list(parts[1]));
                self.budget.spend(indices.len(), store)?;
                known!(indices.iter().map(|index| pick(index).copied()).collect())
            }
            Op::ListRemove => {
                let unwanted = known!(values.list(parts[1]));
                self.budget.spend(list.len().saturating_mul(unwanted.len()) / 2, store)?;
                let is_kept = |&item: &ValueId| {
                    unwanted.iter().all(|&other| self.compare(Op::Eq, item, other) != Some(true))
                };
                list.iter().copied().filter(is_kept).collect()
            }
            _ => {
                let Some(inner) = store.types.element(element) else { return Ok(Some(parts[0])) };
                element = inner;
                self.budget.spend(list.len(), store)?;
                let lists: Option<Vec<_>> = list.iter().map(|&inner| values.list(inner)).collect();
                known!(lists).concat()
            }
        };
        self.list(element, &elements).map(Some)
    }

    /// The operators that make a list out of numbers.
    pub(super) fn fold_new_list(&mut self, op: Op, parts: &[ValueId]) -> Folded {
        let number = |index: usize| self.store.values.exact_int(parts[index]).map(i128::from);
        if op == Op::ListSplat {
            let (element, count) = (known!(self.store.type_of(parts[0])), known!(number(1)));
            let negative = |_| bad_operation(format!("`!listsplat` cannot make {count} copies"));
            check_length(count.try_into().map_err(negative)?)?;
            return self.list(element, &vec![parts[0]; count as usize]).map(Some);
        }
        let (start, end) = (known!(number(0)), known!(number(1)));
        let (step, count) = match op {
            Op::Interval => (if start <= end { 1 } else { -1 }, (end - start).abs() + 1),
            _ => match known!(number(2)) {
                0 => return Err(bad_operation("the step of a `!range` cannot be 0")),
                step => (step, ((end - start + step - step.signum()) / step).max(0)),
            },
        };
        check_length(count.try_into().unwrap_or(u64::MAX))?;
        self.budget.spend(2 * count as usize, &self.store)?;
        let numbers = (0..count).map(|turn| self.store.values.int((start + turn * step) as i64));
        let elements: Vec<_> = numbers.collect();
        self.list(TypeId::INT, &elements).map(Some)
    }

    pub(super) fn fold_foreach(&mut self, ty: TypeId, parts: &[ValueId]) -> Folded {
        let [variable, items, body] = [parts[0], parts[1], parts[2]];
        if self.store.values.dag(items).is_some() {
            return self.map_dag(variable, items, body).map(Some);
        }
        let element = known!(self.store.types.element(ty));
        let mut elements = Parts::from_slice(known!(self.store.values.list(items)));
        for item in &mut elements {
            *item = self.evaluate_for(variable, *item, body)?;
        }
        self.list(element, &elements).map(Some)
    }

    /// Maps the operator and every leaf, however deep.
    fn map_dag(&mut self, variable: ValueId, dag: ValueId, body: ValueId) -> Outcome<ValueId> {
        let Some(parts) = self.store.values.parts(dag, Op::Dag) else {
            return self.evaluate_for(variable, dag, body);
        };
        let mut parts = Parts::from_slice(parts);
        let count = DagParts::of(&parts).args.len();
        parts[count] = self.evaluate_for(variable, parts[count], body)?;
        for arg in &mut parts[..count] {
            *arg = self.deeper(|this| this.map_dag(variable, *arg, body))?;
        }
        self.node(Op::Dag, TypeId::DAG, &parts)
    }

    fn fold_filter(&mut self, ty: TypeId, parts: &[ValueId]) -> Folded {
        let [variable, items, test] = [parts[0], parts[1], parts[2]];
        let mut kept = Parts::new();
        for item in Parts::from_slice(known!(self.store.values.list(items))) {
            let verdict = self.evaluate_for(variable, item, test)?;
            if known!(self.store.values.number(verdict)) != 0 {
                kept.push(item);
            }
        }
        self.node(Op::List, ty, &kept).map(Some)
    }

    pub(super) fn fold_foldl(&mut self, parts: &[ValueId]) -> Folded {
        let [mut total, items, total_name, item_name, body] = std::array::from_fn(|n| parts[n]);
        for item in Parts::from_slice(known!(self.store.values.list(items))) {
            self.budget.spend(2, &self.store)?;
            let bindings = Bindings::default().with(total_name.as_name(), total);
            total =
                self.substitute(body, &mut Resolver::of(bindings.with(item_name.as_name(), item)))?;
        }
        Ok(Some(total))
    }

    fn evaluate_for(
        &mut self,
        variable: ValueId,
        item: ValueId,
        body: ValueId,
    ) -> Outcome<ValueId> {
        self.budget.spend(2, &self.store)?;
        self.substitute(body, &mut Resolver::of(Bindings::default().with(variable.as_name(), item)))
    }
}
