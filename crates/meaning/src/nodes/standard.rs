//! The instructions that every target has, which only move bits between registers: `TargetOpcode`.

use isel_dag::Type;

use crate::Evaluated;
use crate::behaviour::Action;
use crate::evaluator::Evaluator;
use crate::value::{Form, Value, cut};

impl Evaluator<'_> {
    /// `None` if `name` is not one of them.
    pub(crate) fn standard(
        &self,
        name: &str,
        x: &[Value],
        types: &[Type],
    ) -> Evaluated<Option<Value>> {
        let (t, Some(&ty)) = (self.terms, types.first()) else { return Ok(None) };
        let value = match (name, x) {
            ("IMPLICIT_DEF", _) => Value::undefined(t, ty),
            ("COPY" | "COPY_TO_REGCLASS", [value, ..]) => self.copy(value, ty),
            ("EXTRACT_SUBREG", [whole, index]) => {
                let (offset, size) = self.field(index, whole)?;
                let part = Value::from_parts(t, ty, &cut(t, &whole.lanes, offset, size));
                self.doubt_part(whole, &part, size);
                part
            }
            ("INSERT_SUBREG", [whole, part, index]) => {
                self.insert(&self.copy(whole, ty), part, index)?
            }
            ("SUBREG_TO_REG", [rest, part, index]) => {
                let rest = t.known(rest.bits()).ok_or("`SUBREG_TO_REG` is given no constant")?;
                self.insert(&Value::constant(t, ty, if rest == 0 { 0 } else { -1 }), part, index)?
            }
            ("REG_SEQUENCE", [_, parts @ ..]) => (parts.chunks_exact(2))
                .try_fold(Value::undefined(t, ty), |whole, it| {
                    self.insert(&whole, &it[0], &it[1])
                })?,
            _ => return Ok(None),
        };
        Ok(Some(value.in_form(Form::Register)))
    }

    /// A value that is moved to a register of another type.
    pub fn copy(&self, value: &Value, ty: Type) -> Value {
        let copied = value.reinterpret(self.terms, ty);
        let is_plain = [ty, value.ty].iter().all(|ty| ty.is_integer() && !ty.is_vector());
        self.doubt_layout(value, &copied, copied.size() != value.size() && !is_plain);
        copied
    }

    /// Records do not say how a float lies in a wider register, nor at which end of its register a
    /// big-endian vector has lane 0.
    fn doubt_layout(&self, one: &Value, other: &Value, is_unsure: bool) {
        let is_reshaped = one.lanes.len() != other.lanes.len();
        if is_unsure || is_reshaped && self.machine.is_big_endian {
            let why = format!("nothing says how `{}` and `{}` share a register", one.ty, other.ty);
            self.note(Action::Doubt(why));
        }
    }

    /// One offset cannot say which lanes a subregister has in both byte orders.
    fn doubt_part(&self, whole: &Value, part: &Value, size: u32) {
        let is_moved = self.machine.has_both_orders && whole.ty.is_vector();
        self.doubt_layout(whole, part, part.size() != size || is_moved);
    }

    fn field(&self, index: &Value, whole: &Value) -> Evaluated<(u32, u32)> {
        let number = self.terms.known(index.bits()).and_then(|it| usize::try_from(it).ok());
        let field = number.and_then(|it| *self.machine.subregisters.get(it.checked_sub(1)?)?);
        let fits = |&(offset, size): &(u32, u32)| size > 0 && offset + size <= whole.size();
        let (offset, size) = field.filter(fits).ok_or("a subregister has no fixed place")?;
        Ok((
            if self.machine.counts_from_the_top { whole.size() - offset - size } else { offset },
            size,
        ))
    }

    fn insert(&self, whole: &Value, part: &Value, index: &Value) -> Evaluated<Value> {
        let (t, (offset, size)) = (self.terms, self.field(index, whole)?);
        self.doubt_part(whole, part, size);
        let above = cut(t, &whole.lanes, offset + size, whole.size() - offset - size);
        let parts = [cut(t, &whole.lanes, 0, offset), cut(t, &part.lanes, 0, size), above];
        Ok(Value::from_parts(t, whole.ty, &parts.concat()))
    }
}
