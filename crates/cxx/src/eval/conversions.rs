//! Looks up types, and makes values of them: conversions, default values and constructors.

use std::cell::RefCell;
use std::rc::Rc;

use isel_dag::Type;
use isel_term::Terms;

use super::Evaluator;
use super::program::address;
use crate::code::DeclKind;
use crate::integer::IntType;
use crate::syntax::ast::{Path, TemplateArgument, TypeName};
use crate::value::float::construct_float;
use crate::value::{
    Cell, CxxType, ExprValue, Formulas, Kind, List, Object, Outcome, Singleton, Symbolic, Val,
    ap_int, checked_length, singleton_named,
};

impl Evaluator<'_, '_> {
    pub fn cxx_type(&mut self, ty: &TypeName) -> Outcome<CxxType> {
        if ty.pointer { Ok(CxxType::Pointer) } else { self.type_named(&ty.path) }
    }

    pub(super) fn type_named(&mut self, path: &Path) -> Outcome<CxxType> {
        if let Some(int) = IntType::named(&path.name) {
            return Ok(CxxType::Int(int));
        }
        let mut element = || match path.arguments.first() {
            Some(TemplateArgument::Type(ty)) => self.cxx_type(ty).map(Rc::new),
            _ => Ok(Rc::new(CxxType::Any)),
        };
        Ok(match &*path.name {
            "auto" | "void" | "Register" | "MCRegister" | "MCPhysReg" | "function"
            | "function_ref" | "TypeSize" | "ElementCount" | "NodeType" => CxxType::Any,
            "CondCode" if path.owner() == "ISD" => CxxType::Int(IntType::I32),
            "SDValue" => CxxType::Value,
            "EVT" | "MVT" | "SimpleValueType" => CxxType::Type,
            "SDLoc" => CxxType::Singleton(Singleton::Token),
            "APInt" => CxxType::ApInt,
            "APFloat" => CxxType::ApFloat,
            "double" => CxxType::Double,
            "float" => CxxType::Single,
            "Align" => CxxType::Align,
            "MaybeAlign" => CxxType::Optional(Rc::new(CxxType::Align)),
            "string" | "StringRef" | "Twine" | "SmallString" | "StringLiteral" => CxxType::Text,
            "vector" | "SmallVector" | "SmallVectorImpl" | "ArrayRef" | "MutableArrayRef"
            | "array" | "initializer_list" => CxxType::List(element()?),
            "optional" => CxxType::Optional(element()?),
            "ComplexRendererFns" => CxxType::Optional(Rc::new(CxxType::Any)),
            "MachineIRBuilder" | "LLT" => CxxType::Any,
            "pair" => CxxType::Pair,
            "map" | "DenseMap" | "unordered_map" => CxxType::Map,
            name => match self.local(name).map(Cell::get) {
                Some(Val::CxxType(cxx_type)) => cxx_type,
                _ => match self.program.cxx_types.get(&address(path)) {
                    Some(cxx_type) => cxx_type,
                    None => self.program.cxx_types.put(address(path), self.declared_type(path)?),
                },
            },
        })
    }

    fn declared_type(&mut self, path: &Path) -> Outcome<CxxType> {
        if let Some(singleton) = singleton_named(&path.name) {
            return Ok(CxxType::Singleton(singleton));
        }
        let is_type =
            |what: &DeclKind| matches!(what, DeclKind::Class(_) | DeclKind::Enum | DeclKind::Alias);
        let Some(&found) = self.find(path, is_type).0.first() else {
            return Ok(CxxType::Opaque(path.name.clone()));
        };
        let (alias, members) = match found.what {
            DeclKind::Alias => (self.program.alias(found), None),
            DeclKind::Enum => (None, self.program.enumeration(found)),
            _ => return Ok(CxxType::Class(path.name.clone())),
        };
        match alias.as_deref().or(members.as_ref().and_then(|found| found.underlying.as_ref())) {
            Some(ty) => self.descend(self.here, |m| m.within(found, Val::Void, |m| m.cxx_type(ty))),
            // An enum keeps whatever type its members have.
            None => Ok(CxxType::Any),
        }
    }

    /// `val` as a new variable of this type holds it: converted, and sharing nothing.
    pub fn convert(&mut self, val: Val, cxx_type: &CxxType) -> Outcome {
        Ok(match (cxx_type, val) {
            (_, val @ Val::Unknown(_)) | (CxxType::Pointer, val) => val,
            (CxxType::Int(ty), ref val @ Val::Symbolic(Symbolic { ref formulas, .. })) => {
                formulas.integer(formulas.converted(val, *ty)?, *ty)
            }
            (CxxType::Align | CxxType::Double | CxxType::Single, val @ Val::Symbolic(_)) => {
                Val::Unknown(val.not_a("a number"))
            }
            (CxxType::Int(IntType::BOOL), val) => {
                val.truth().map_or_else(|| Val::Unknown(val.not_a("a condition")), Val::from)
            }
            (CxxType::Int(ty), Val::Int(int)) => Val::Int(ty.of(int.value)),
            (CxxType::Int(ty), Val::Double(value)) if ty.holds(value as i128) => {
                Val::Int(ty.of(value as i128))
            }
            (CxxType::Int(_), Val::Double(_)) => Val::unknown("the number does not fit its type"),
            (CxxType::Align, Val::Int(int)) => Val::Int(IntType::U64.of(int.value)),
            (CxxType::Double, val @ Val::Int(_)) => Val::Double(val.double()?),
            (CxxType::Single, val @ (Val::Int(_) | Val::Double(_))) => {
                Val::Double((val.double()? as f32).into())
            }
            (CxxType::Value, val @ Val::Use(_)) => self.value(&val)?.into(),
            (CxxType::Optional(_), val @ Val::Optional(_)) => val,
            (CxxType::Optional(inner), val) => match val {
                Val::List(list) if list.cells.borrow().is_empty() => Val::Optional(None),
                val => Val::optional(Some(self.convert(val, inner)?)),
            },
            (CxxType::List(element), Val::List(list)) => self.list(element, list.values())?,
            (CxxType::List(element), val @ (Val::Int(_) | Val::Value(_) | Val::Type(_))) => {
                self.list(element, vec![val])?
            }
            (CxxType::Any | CxxType::Opaque(_), Val::List(list)) => {
                self.list(&list.element, list.values())?
            }
            // Braces that stand for a constructor's arguments.
            (_, Val::List(list)) => {
                let arguments: Vec<_> = list.values().into_iter().map(ExprValue::RValue).collect();
                self.descend(self.here, |evaluator| evaluator.construct(cxx_type, &arguments))?
            }
            (_, Val::Object(object)) => {
                self.descend(self.here, |evaluator| evaluator.copy(&object))?
            }
            (_, val) => val,
        })
    }

    pub fn list(&mut self, element: &CxxType, values: Vec<Val>) -> Outcome {
        self.descend(self.here, |evaluator| {
            evaluator.spend(values.len())?;
            let cell = |val| Ok(Cell::new(element.clone(), evaluator.convert(val, element)?));
            let cells = values.into_iter().map(cell).collect::<Outcome<_>>()?;
            Ok(Val::List(Rc::new(List { element: element.clone(), cells: RefCell::new(cells) })))
        })
    }

    /// What a variable holds that is declared with no value.
    pub(super) fn uninitialized(&mut self, cxx_type: &CxxType) -> Outcome {
        match cxx_type {
            CxxType::Any
            | CxxType::Int(_)
            | CxxType::Double
            | CxxType::Single
            | CxxType::Pointer => Ok(Val::unknown("a variable is read that has no known value")),
            _ => self.construct(cxx_type, &[]),
        }
    }

    /// `T(arguments)`.
    pub fn construct(&mut self, cxx_type: &CxxType, operands: &[ExprValue]) -> Outcome {
        let arguments: Vec<Val> = operands.iter().map(ExprValue::get).collect();
        Ok(match (cxx_type, &*arguments) {
            (CxxType::Singleton(singleton @ Singleton::Token), _)
            | (CxxType::Singleton(singleton), []) => Val::Singleton(*singleton),
            (CxxType::Class(class), [Val::Object(same)]) if same.class == *class => {
                self.copy(same)?
            }
            (CxxType::Class(class), _) => self.instantiate(class, operands)?,
            (CxxType::Opaque(name), _) => self.missing(name, "is not modelled"),
            (CxxType::Pair, [first, second]) => Val::Object(Object::new(
                "pair",
                [("first", first.clone()), ("second", second.clone())],
            )),
            (_, [.., unknown @ Val::Unknown(_)] | [unknown @ Val::Unknown(_), ..]) => {
                unknown.clone()
            }
            (CxxType::Any | CxxType::Int(_) | CxxType::Double | CxxType::Single, []) => {
                self.convert(0.into(), cxx_type)?
            }
            (CxxType::Align, []) => 1u64.into(),
            (CxxType::ApInt, []) => ap_int(1, 0)?.into(),
            (CxxType::Value, [] | [Val::Null, _]) => Val::Value(None),
            (CxxType::Type, []) => Type::named("INVALID_SIMPLE_VALUE_TYPE").into(),
            (CxxType::Text, []) => "".into(),
            (CxxType::Pointer, []) => Val::Null,
            (CxxType::Map, []) => Val::Object(Object::new("map", [])),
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
            (CxxType::List(element), []) => self.list(element, vec![])?,
            (CxxType::List(element), [Val::Int(length), filling @ ..]) => {
                let filling =
                    filling.first().cloned().map_or_else(|| self.construct(element, &[]), Ok)?;
                self.list(element, vec![filling; checked_length(length.value)?])?
            }
            (CxxType::List(element), range @ [Val::Iterator(..), _]) => {
                let values = self.elements(range)?;
                self.list(element, values)?
            }
            (_, [only]) => self.convert(only.clone(), cxx_type)?,
            _ => Val::Unknown(self.stop("this constructor is not modelled")),
        })
    }

    /// `cell = val`.
    pub fn assign(&mut self, cell: &Cell, val: Val) -> Outcome<()> {
        match (cell.get(), self.convert(val, cell.cxx_type())?) {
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
            (Val::Object(old), Val::Object(new))
                if !matches!(cell.cxx_type(), CxxType::Pointer) =>
            {
                for (name, from) in &*new.fields.borrow() {
                    old.field(name).inspect(|to| to.set(from.get()));
                }
            }
            (_, new) => cell.set(new),
        }
        Ok(())
    }
}
