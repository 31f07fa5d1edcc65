//! Applying an operator to its operands. An operator whose operands are not known yet stays as
//! an expression, to be tried again when they change.
//!
//! In LLVM, `BinOpInit::Fold` and its kind.

use std::cmp::Ordering;

use super::Evaluator;
use crate::codes;
use crate::fault::{Fault, Outcome};
use crate::store::{Op, TypeId, ValueId};

/// A result, or `None` if there is none yet.
pub(super) type Folded = Outcome<Option<ValueId>>;

/// In a function that returns [`Folded`]: the content of an `Option`, or else "not yet".
macro_rules! known {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => return Ok(None),
        }
    };
}
pub(super) use known;

impl Evaluator<'_> {
    /// The value of `op` on `parts`, or else the expression, of type `ty`.
    #[inline]
    pub fn apply(&mut self, op: Op, ty: TypeId, parts: &[ValueId]) -> Outcome<ValueId> {
        match self.fold(op, ty, parts)? {
            Some(value) => Ok(value),
            None => self.node(op, ty, parts),
        }
    }

    fn fold(&mut self, op: Op, ty: TypeId, parts: &[ValueId]) -> Folded {
        use Op::*;
        match op {
            Bits | List | Dag | Code | Variable | Instance => Ok(None),
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl => {
                let number = |index: usize| self.store.values.number(parts[index]);
                let result = arithmetic(op, known!(number(0)), known!(number(1)))?;
                Ok(Some(self.store.values.int(result)))
            }
            Eq | Ne | Lt | Le | Gt | Ge => {
                let length = self.store.values.symbol(parts[0]).map(|s| self.store.strings.len(s));
                self.budget.spend(length.unwrap_or(0) / 64, &self.store)?;
                Ok(self.compare(op, parts[0], parts[1]).map(ValueId::bit))
            }
            Not | LogTwo | If => self.fold_on_number(op, parts),
            Cond => self.fold_cond(ty, parts),
            BitOf => self.bit_of(parts[0], parts[1].payload()).map(Some),
            Initialized => {
                let is_known = self.store.values.is_concrete(parts[0]);
                Ok(is_known.then(|| truth(!parts[0].is_unset())))
            }
            Size | Empty => {
                let size = known!(self.size_of(parts[0]));
                Ok(Some(if op == Size { ValueId::small(size as u32) } else { truth(size == 0) }))
            }
            Field => self.fold_field(ty, parts[0], parts[1]).map(Some),
            Cast | Exists | Instances => self.fold_lookup(op, ty, parts, false),
            IsA => Ok(self.is_a(parts[0], TypeId(parts[1].payload())).map(truth)),
            Subst => self.fold_subst(ty, parts),
            StrConcat | Interleave | Substr | Find | ToLower | ToUpper | Match | Repr => {
                self.fold_string(op, parts)
            }
            Head | Tail | Element | Slice | ListConcat | ListRemove | ListFlatten | Filter => {
                self.fold_list(op, ty, parts)
            }
            Range | Interval | ListSplat => self.fold_new_list(op, parts),
            Foreach => self.fold_foreach(ty, parts),
            Foldl => self.fold_foldl(parts),
            MakeDag => self.fold_make_dag(parts),
            Con => self.fold_con(parts[0], parts[1]),
            GetDagOperator | GetDagOpName | GetDagArg | GetDagName => {
                self.fold_dag_query(op, ty, parts)
            }
            SetDagOperator | SetDagOpName | SetDagArg | SetDagName => self.fold_dag_edit(op, parts),
        }
    }

    fn fold_on_number(&mut self, op: Op, parts: &[ValueId]) -> Folded {
        let number = known!(self.store.values.number(parts[0]));
        Ok(Some(match op {
            Op::Not => truth(number == 0),
            Op::If => parts[if number != 0 { 1 } else { 2 }],
            _ => ValueId::small(number.checked_ilog2().ok_or_else(|| {
                bad_operation(format!("`!logtwo` needs a positive number, but got {number}"))
            })?),
        }))
    }

    fn fold_cond(&mut self, ty: TypeId, parts: &[ValueId]) -> Folded {
        for case in parts.chunks(2) {
            if known!(self.store.values.number(case[0])) != 0 {
                return self.cast(case[1], ty);
            }
        }
        Err(bad_operation("no condition of this `!cond` is true")
            .help("end it with a default, `true : value`"))
    }

    pub(super) fn compare(&self, op: Op, left: ValueId, right: ValueId) -> Option<bool> {
        let values = &self.store.values;
        let is_equality = matches!(op, Op::Eq | Op::Ne);
        let order = if let Some(number) = values.number(left) {
            number.cmp(&values.number(right)?)
        } else if !is_equality {
            self.store.text(left)?.cmp(self.store.text(right)?)
        } else if let Some(def) = left.as_def() {
            def.cmp(&right.as_def()?)
        } else {
            values.symbol(left)?.index().cmp(&values.symbol(right)?.index())
        };
        Some(match op {
            Op::Eq => order == Ordering::Equal,
            Op::Ne => order != Ordering::Equal,
            Op::Lt => order == Ordering::Less,
            Op::Le => order != Ordering::Greater,
            Op::Gt => order == Ordering::Greater,
            _ => order != Ordering::Less,
        })
    }

    fn size_of(&self, value: ValueId) -> Option<usize> {
        let values = &self.store.values;
        let items = values.list(value).or_else(|| Some(values.dag(value)?.args));
        items.map(<[_]>::len).or_else(|| self.store.text(value).map(str::len))
    }
}

fn arithmetic(op: Op, left: i64, right: i64) -> Outcome<i64> {
    // LLVM leaves a shift by 64 or more to the processor, which takes the count modulo 64.
    let count = right as u32;
    Ok(match op {
        Op::Add => left.wrapping_add(right),
        Op::Sub => left.wrapping_sub(right),
        Op::Mul => left.wrapping_mul(right),
        Op::And => left & right,
        Op::Or => left | right,
        Op::Xor => left ^ right,
        Op::Shl => left.wrapping_shl(count),
        Op::Sra => left.wrapping_shr(count),
        Op::Srl => (left as u64).wrapping_shr(count) as i64,
        _ => left.checked_div(right).ok_or_else(|| {
            let why = if right == 0 { "divides by zero" } else { "does not fit in 64 bits" };
            bad_operation(format!("`!div({left}, {right})` {why}"))
        })?,
    })
}

/// The `int` 1 or 0, which is what most of TableGen's tests give.
pub(super) fn truth(holds: bool) -> ValueId {
    ValueId::small(holds.into())
}

pub(super) fn bad_operation(message: impl Into<String>) -> Fault {
    Fault::new(codes::BAD_OPERATION, message)
}
