//! Makes values of a type: conversions, default values and constructors.

use std::rc::Rc;

use isel_dag::{Flags, Type};
use isel_term::Terms;

use super::Evaluator;
use crate::integer::IntType;
use crate::value::float::construct_float;
use crate::value::operators::single;
use crate::value::{
    Cell, CxxType, ExprValue, Formulas, Key, Keyed, Kind, List, Object, Outcome, Symbolic, Val,
    ap_int, checked_length,
};

impl Evaluator<'_, '_> {
    /// `val` as a new variable of this type holds it: converted, and sharing nothing.
    pub fn convert(&mut self, val: Val, cxx_type: &CxxType) -> Outcome {
        Ok(match (cxx_type, val) {
            (CxxType::Int(ty), Val::Int(int)) => Val::Int(ty.of(int.value)),
            (CxxType::Pointer, Val::Int(int)) if int.value == 0 => Val::Null,
            (CxxType::LowLevel, Val::List(braces)) => self.construct(
                cxx_type,
                &braces.values().into_iter().map(Into::into).collect::<Vec<_>>(),
            )?,
            (CxxType::LowLevel, val)
            | (CxxType::Class(_), val @ Val::Mir(crate::value::MirObject::Banks)) => val,
            // `{}`, as opposed to an array.
            (CxxType::Pointer, Val::List(list))
                if list.len() == 0 && matches!(list.element, CxxType::Any) =>
            {
                Val::Null
            }
            (_, val @ Val::Unknown(_)) | (CxxType::Pointer, val) => val,
            (CxxType::Int(ty), ref val @ Val::Symbolic(Symbolic { ref formulas, .. })) => {
                formulas.integer(formulas.converted(val, *ty)?, *ty)
            }
            (CxxType::Align | CxxType::Double | CxxType::Single, val @ Val::Symbolic(_)) => {
                Val::Unknown(val.not_a("a number"))
            }
            (
                CxxType::Int(_) | CxxType::Register | CxxType::Value | CxxType::Double,
                Val::Object(object),
            ) => {
                let val =
                    self.unwrapped(object, matches!(cxx_type, CxxType::Int(IntType::BOOL)))?;
                self.descend(self.here, |evaluator| evaluator.convert(val, cxx_type))?
            }
            (CxxType::Int(IntType::BOOL), val) if !matches!(val, Val::List(_)) => {
                val.truth().map_or_else(|| Val::Unknown(val.not_a("a condition")), Val::from)
            }
            // A byte has no room for the number of a register or an instruction.
            (CxxType::Int(ty), val @ Val::Symbol(_)) if ty.width < 16 => {
                self.integer(&val).map_or_else(Val::Unknown, |number| Val::Int(ty.of(number)))
            }
            (CxxType::Int(ty), val @ (Val::Double(_) | Val::Single(_))) => match val.double()? {
                value if value.is_finite() && ty.holds(value as i128) => {
                    Val::Int(ty.of(value as i128))
                }
                _ => Val::unknown("the number does not fit its type"),
            },
            (&CxxType::Bits(ty, width), val) => {
                let value = self.convert(val, &CxxType::Int(ty))?;
                let Val::Int(int) = value else { return Ok(Val::Unknown(value.not_a("a number"))) };
                let held = match width {
                    1 if !ty.signed => int.value & 1,
                    _ => IntType { width, ..ty }.of(int.value).value,
                };
                Val::Int(ty.promoted_from(width).of(held))
            }
            (CxxType::Register, Val::Int(int)) => Val::Int(IntType::U32.of(int.value)),
            (CxxType::Align, Val::Int(int)) => Val::Int(IntType::U64.of(int.value)),
            (CxxType::Type, val @ Val::Int(_)) => {
                self.value_type(&val).map_or_else(Val::Unknown, Val::Type)
            }
            (CxxType::Double, val @ (Val::Int(_) | Val::Single(_))) => Val::Double(val.double()?),
            (CxxType::Single, val @ (Val::Int(_) | Val::Double(_))) => Val::Single(single(&val)?),
            (CxxType::Value, val @ Val::Use(_)) => self.value(&val)?.into(),
            (CxxType::Optional(_), Val::Optional(None)) => Val::Optional(None),
            (CxxType::Optional(_), Val::List(list)) if list.len() == 0 => Val::Optional(None),
            // The outer braces are those of the optional, and the inner those of its vector.
            (CxxType::Optional(inner), Val::List(list))
                if matches!(
                    (&**inner, &list.element, &*list.values()),
                    (CxxType::List(_), CxxType::Any, [Val::List(_)])
                ) =>
            {
                Val::optional(Some(self.convert(list.values().remove(0), inner)?))
            }
            (CxxType::Optional(inner), val) => {
                let val =
                    if let Val::Optional(Some(val)) = val { Rc::unwrap_or_clone(val) } else { val };
                Val::optional(Some(
                    self.descend(self.here, |evaluator| evaluator.convert(val, inner))?,
                ))
            }
            (CxxType::Any, Val::Optional(Some(inner)))
                if matches!(*inner, Val::Object(_) | Val::List(_)) =>
            {
                self.convert(Val::Optional(Some(inner)), &CxxType::Optional(Rc::new(CxxType::Any)))?
            }
            // Braces have no type of element yet.
            (CxxType::View(_), Val::List(list)) if !matches!(list.element, CxxType::Any) => {
                Val::List(list)
            }
            (CxxType::Array(element, length), Val::List(list)) => {
                let mut values = list.values();
                // A second pair of braces is always that of the array inside a `std::array`.
                if let [Val::List(inner)] = &*values
                    && matches!(inner.element, CxxType::Any)
                {
                    values = inner.values();
                }
                while values.len() < *length {
                    values.push(self.construct(element, &[])?);
                }
                self.list(element, values)?
            }
            (CxxType::Keyed(element, kind), Val::List(list)) => {
                self.keyed(element, *kind, list.values())?
            }
            (CxxType::List(element) | CxxType::View(element), Val::List(list)) => {
                self.list(element, list.values())?
            }
            (CxxType::View(element), Val::Optional(None)) => self.list(element, vec![])?,
            (CxxType::View(element), val @ Val::NodePart(..)) => {
                let values = self.elements(&[val])?;
                self.list(element, values)?
            }
            (CxxType::List(_) | CxxType::View(_), val @ Val::Iterator(..)) => val,
            (CxxType::List(element) | CxxType::View(element), val) => {
                self.list(element, vec![val])?
            }
            (CxxType::Any | CxxType::Opaque(_), Val::List(list)) => match &list.keys {
                Some(keys) => self.keyed(&list.element, keys.kind, list.values())?,
                None => self.list(&list.element, list.values())?,
            },
            // Braces that stand for a constructor's arguments.
            (_, Val::List(list)) if matches!(list.element, CxxType::Any) => {
                let arguments: Vec<_> =
                    list.cells.borrow().iter().cloned().map(ExprValue::LValue).collect();
                self.descend(self.here, |evaluator| evaluator.construct(cxx_type, &arguments))?
            }
            (CxxType::Tuple(_), Val::Object(tuple)) if tuple.is_tuple() => {
                let parts: Vec<_> = tuple.parts().into_iter().map(ExprValue::LValue).collect();
                self.descend(self.here, |evaluator| evaluator.construct(cxx_type, &parts))?
            }
            (CxxType::Class(class), Val::Object(object)) if !self.is_a(&object, class) => {
                self.instantiate(class, &[Val::Object(object).into()], false)?
            }
            (_, Val::Object(object)) => {
                self.descend(self.here, |evaluator| evaluator.copy(&object))?
            }
            // A constructor with one parameter converts.
            (CxxType::Class(class), val) if !self.program.methods(class, class).is_empty() => self
                .descend(self.here, |evaluator| {
                    evaluator.instantiate(class, &[val.into()], false)
                })?,
            (_, val) => val,
        })
    }

    pub fn new_cell(&mut self, cxx_type: &CxxType, val: Val) -> Outcome<Cell> {
        Ok(Cell::new(cxx_type.clone(), self.convert(val, cxx_type)?))
    }

    pub fn list(&mut self, element: &CxxType, values: Vec<Val>) -> Outcome {
        self.descend(self.here, |evaluator| {
            evaluator.spend(values.len())?;
            let cells = values.into_iter().map(|val| evaluator.new_cell(element, val));
            Ok(Val::List(List::new(element.clone(), cells.collect::<Outcome<_>>()?)))
        })
    }

    fn keyed(&mut self, element: &CxxType, kind: Keyed, values: Vec<Val>) -> Outcome {
        let list = List::keyed(element.clone(), kind);
        self.descend(self.here, |it| {
            values.into_iter().try_for_each(|val| it.insert(&list, val).map(drop))
        })?;
        Ok(Val::List(list))
    }

    /// The key by which a set or a map would hold `val`.
    pub fn key(&mut self, list: &List, val: Val) -> Outcome<Key> {
        let is_map = list.keys.as_ref().is_some_and(|keys| keys.kind.is_map);
        let val = match &list.element {
            CxxType::Tuple(parts) if is_map => self.convert(val, &parts[0])?,
            element => self.convert(val, element)?,
        };
        // The same register may come by its name and by its number.
        Key::of(&self.numbered(&val).unwrap_or(val))
    }

    /// Adds an element to a set, or an entry to a map. Says where its key is, and whether that is new.
    pub fn insert(&mut self, list: &List, val: Val) -> Outcome<(usize, bool)> {
        let cell = self.new_cell(&list.element, val)?;
        let key = match (cell.get(), list.keys.as_ref().is_some_and(|keys| keys.kind.is_map)) {
            (Val::Object(entry), true) if let Some(first) = entry.field("first") => first.get(),
            (other, true) => return Err(other.not_a("a pair")),
            (element, false) => element,
        };
        let key = self.key(list, key)?;
        self.spend(1)?;
        checked_length(list.len() as i128)?;
        Ok(list.place(&key).map_or_else(|| (list.insert(key, cell), true), |at| (at, false)))
    }

    /// What a variable holds that is declared with no value.
    pub(super) fn uninitialized(&mut self, cxx_type: &CxxType) -> Outcome {
        match cxx_type {
            CxxType::Any
            | CxxType::Int(_)
            | CxxType::Bits(..)
            | CxxType::Double
            | CxxType::Single
            | CxxType::Pointer => Ok(Val::unknown("a variable is read that has no known value")),
            CxxType::Class(class) => self.instantiate(class, &[], false),
            _ => self.construct(cxx_type, &[]),
        }
    }

    /// `T(arguments)`.
    pub fn construct(&mut self, cxx_type: &CxxType, operands: &[ExprValue]) -> Outcome {
        let arguments: Vec<Val> = operands.iter().map(ExprValue::get).collect();
        Ok(match (cxx_type, &*arguments) {
            (CxxType::Singleton(singleton), _) => Val::Singleton(*singleton),
            (CxxType::Class(class), [Val::Object(same)]) if self.is_a(same, class) => {
                self.copy(same)?
            }
            (CxxType::Class(class), _) => self.instantiate(class, operands, true)?,
            (CxxType::LowLevel, []) => crate::value::MirObject::Type(None).into(),
            (CxxType::LowLevel, [same @ Val::Mir(_)]) => same.clone(),
            (CxxType::Opaque(name), _) => self.model_function(name, &[], operands)?,
            (CxxType::Tuple(parts), all) if all.len() != 1 || parts.len() == 1 => {
                let part = |at: usize| {
                    let ty = parts.get(at).unwrap_or(&CxxType::Any);
                    let val = all.get(at).cloned().map_or_else(|| self.construct(ty, &[]), Ok)?;
                    self.new_cell(ty, val)
                };
                Object::tuple(
                    (0..all.len().max(parts.len())).map(part).collect::<Outcome<Vec<_>>>()?,
                )
            }
            (_, [.., unknown @ Val::Unknown(_)] | [unknown @ Val::Unknown(_), ..]) => {
                unknown.clone()
            }
            (
                CxxType::Any
                | CxxType::Int(_)
                | CxxType::Bits(..)
                | CxxType::Register
                | CxxType::Double
                | CxxType::Single,
                [],
            ) => self.convert(0.into(), cxx_type)?,
            (CxxType::Align, []) => 1u64.into(),
            (CxxType::ApInt, []) => ap_int(1, 0)?.into(),
            (CxxType::Value, [] | [Val::Null, _]) => Val::Value(None),
            (CxxType::Type, []) => Type::named("INVALID_SIMPLE_VALUE_TYPE").into(),
            (CxxType::Text, []) => "".into(),
            (CxxType::Pointer, []) => Val::Null,
            (CxxType::Flags, []) => Val::Flags(Flags::NONE),
            (CxxType::Optional(_), []) => Val::Optional(None),
            (CxxType::Optional(inner), [val @ Val::Symbolic(_)])
                if matches!(**inner, CxxType::Align) =>
            {
                return Err(val.not_a("an alignment"));
            }
            (CxxType::Optional(inner), [Val::Int(int)])
                if matches!(**inner, CxxType::Align) && int.value == 0 =>
            {
                Val::Optional(None)
            }
            (CxxType::Value, [node, result]) => {
                self.node_id(node)?.value(result.unsigned()?).into()
            }
            (CxxType::ApInt, [width, value @ Val::Symbolic(Symbolic { formulas, .. }), ..]) => {
                let width = ap_int(width.unsigned()?, 0)?.width;
                let extend = if Val::flag(&arguments, 2)? { Terms::sext } else { Terms::zext };
                let bits = extend(formulas, formulas.converted(value, IntType::U64)?, width);
                formulas.val(bits, Kind::ApInt)
            }
            (CxxType::ApInt, [width, value, ..]) => {
                let value = value.number()? as u64;
                let signed = Val::flag(&arguments, 2)?;
                ap_int(width.unsigned()?, if signed { value as i64 as u128 } else { value.into() })?
                    .into()
            }
            (CxxType::ApFloat, _) => construct_float(&arguments)?,
            (CxxType::List(_) | CxxType::View(_) | CxxType::Array(..) | CxxType::Keyed(..), []) => {
                self.convert(Val::list_of(arguments), cxx_type)?
            }
            (CxxType::List(element), [Val::Int(length), filling @ ..]) => {
                let filling =
                    filling.first().cloned().map_or_else(|| self.construct(element, &[]), Ok)?;
                self.list(element, vec![filling; checked_length(length.value)?])?
            }
            (
                CxxType::View(_),
                [start @ (Val::List(_) | Val::Iterator(..)), length @ Val::Int(_)],
            ) => {
                let start = self.combine("+", start.clone(), 0.into());
                let end = self.combine("+", start.clone(), length.clone());
                Val::List(self.range(&[start, end])?)
            }
            (
                CxxType::List(_) | CxxType::View(_) | CxxType::Keyed(..),
                range @ ([Val::Iterator(..) | Val::List(_), Val::Iterator(..)]
                | [Val::NodePart(..)]),
            ) => {
                let values = self.elements(range)?;
                self.convert(Val::list_of(values), cxx_type)?
            }
            (_, [only]) => self.convert(only.clone(), cxx_type)?,
            _ => Val::Unknown(self.stop("this constructor is not modelled")),
        })
    }

    /// `cell = val`.
    pub fn assign(&mut self, cell: &Cell, val: Val) -> Outcome<()> {
        // `auto` has given the variable the type of its first value.
        let converted = match (cell.cxx_type(), cell.get()) {
            (CxxType::Any, Val::Object(old)) if !old.is_tuple() => {
                self.convert(val, &CxxType::Class(old.class.clone()))
            }
            (cxx_type, _) => self.convert(val, cxx_type),
        };
        match (cell.get(), converted?) {
            (Val::ApInt(old), Val::Int(new)) => {
                cell.set(ap_int(old.width, (new.value as u64).into())?.into())
            }
            (ref old, ref new)
                if let (Some(Kind::ApInt), Some(Kind::Int(_))) = (old.kind(), new.kind())
                    && let Some(formulas) = Formulas::among([old, new]) =>
            {
                let bits = formulas.zext(formulas.wide(new)?, formulas.bits(old)?.width);
                cell.set(formulas.val(bits, Kind::ApInt))
            }
            // References to the fields must see the new values.
            (Val::Object(old), Val::Object(new)) => {
                let fields = new.fields.borrow().clone();
                for (to, from) in
                    fields.iter().filter_map(|(name, from)| Some((old.field(name)?, from)))
                {
                    self.descend(self.here, |evaluator| evaluator.assign(&to, from.get()))?;
                }
                cell.set(Val::Object(old));
            }
            (Val::Object(old), unknown @ Val::Unknown(_)) => {
                old.fields.borrow().values().for_each(|field| field.set(unknown.clone()));
                cell.set(unknown);
            }
            (_, new) => cell.set(new),
        }
        Ok(())
    }
}
