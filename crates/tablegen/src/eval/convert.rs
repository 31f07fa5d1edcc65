//! Making a value fit a type.
//!
//! In LLVM, `Init::convertInitializerTo`.

use smallvec::SmallVec;

use super::{Evaluator, Parts};
use crate::fault::Outcome;
use crate::store::{Form, Op, Type, TypeId, ValueId};

/// Room for an instruction's encoding.
pub(crate) type BitRow = SmallVec<[ValueId; 64]>;

impl Evaluator<'_> {
    /// `value` as a `ty`, if that can be done now.
    pub(super) fn convert(&mut self, value: ValueId, ty: TypeId) -> Outcome<Option<ValueId>> {
        let Some(from) = self.store.type_of(value) else { return Ok(Some(value)) };
        if self.store.is_subtype(from, ty) {
            return Ok(Some(value));
        }
        let values = &self.store.values;
        Ok(match (values.form(value), &self.store.types[ty]) {
            (_, Type::Int) => values.number(value).map(|number| self.store.values.int(number)),
            (Form::Int(number @ (0 | 1)), Type::Bit) => Some(ValueId::bit(number == 1)),
            (Form::Int(number), &Type::Bits(width)) if fits(number, width) => {
                let bit = |place| ValueId::bit(place < 64 && number >> place & 1 == 1);
                Some(self.bits(&(0..width).map(bit).collect::<BitRow>())?)
            }
            (_, Type::Bits(1)) if from == TypeId::BIT => Some(self.bits(&[value])?),
            (Form::Node(node), Type::Bit) if node.op == Op::Bits && node.len() == 1 => {
                Some(values.operand(node, 0))
            }
            (Form::Node(node), &Type::List(element)) if node.op == Op::List => {
                return self.convert_list(value, element);
            }
            _ => None,
        })
    }

    fn convert_list(&mut self, list: ValueId, element: TypeId) -> Outcome<Option<ValueId>> {
        let mut elements = Parts::from_slice(self.store.values.list(list).expect("it is a list"));
        self.budget.spend(elements.len(), &self.store)?;
        let mut changed = false;
        for old in &mut elements {
            let Some(new) = self.convert(*old, element)? else { return Ok(None) };
            changed |= new != std::mem::replace(old, new);
        }
        if changed { self.list(element, &elements).map(Some) } else { Ok(Some(list)) }
    }

    /// `value` as a `ty`, wrapped in a `!cast` if only time will tell whether it fits.
    pub fn cast(&mut self, value: ValueId, ty: TypeId) -> Outcome<Option<ValueId>> {
        if let Some(converted) = self.convert(value, ty)? {
            return Ok(Some(converted));
        }
        let may_fit =
            self.store.type_of(value).is_some_and(|from| self.store.is_convertible(from, ty));
        may_fit.then(|| self.node(Op::Cast, ty, &[value])).transpose()
    }

    /// `value` as a field of type `ty` holds it. A `bits` field is always spelt out bit by bit,
    /// so that a `let` can replace some of them.
    pub fn for_field(&mut self, value: ValueId, ty: TypeId) -> Outcome<Option<ValueId>> {
        let Some(value) = self.cast(value, ty)? else { return Ok(None) };
        match self.store.types.width(ty) {
            Some(width) if self.store.values.parts(value, Op::Bits).is_none() => {
                self.select_bits(value, 0..width as u32).map(Some)
            }
            _ => Ok(Some(value)),
        }
    }

    /// The bits of `value` at `places`, as a `bits` value.
    pub fn select_bits(
        &mut self,
        value: ValueId,
        places: impl Iterator<Item = u32>,
    ) -> Outcome<ValueId> {
        let bits = places.map(|place| self.bit_of(value, place)).collect::<Outcome<BitRow>>()?;
        self.bits(&bits)
    }

    /// `value{place}`.
    #[inline]
    pub fn bit_of(&mut self, value: ValueId, place: u32) -> Outcome<ValueId> {
        match self.store.values.form(value) {
            Form::Unset | Form::Bit(_) => Ok(value),
            Form::Int(number) => Ok(ValueId::bit(number.wrapping_shr(place) & 1 == 1)),
            Form::Node(node) if node.op == Op::Bits && (place as usize) < node.len() => {
                Ok(self.store.values.operand(node, place as usize))
            }
            Form::Node(node) if node.is_its_own_bit() => Ok(value),
            _ => self.node(Op::BitOf, TypeId::BIT, &[value, ValueId::small(place)]),
        }
    }
}

/// Whether `width` bits can hold `number`, signed or unsigned.
fn fits(number: i64, width: u32) -> bool {
    width >= 64 || number >> width == 0 || number.wrapping_shr(width.wrapping_sub(1)) == -1
}
