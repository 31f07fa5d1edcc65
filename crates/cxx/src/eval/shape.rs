//! Types, as far as they change a value: conversions, default values and constructors.

use crate::eval::value::ap_int;
use std::cell::RefCell;
use std::rc::Rc;

use isel_dag::Type;

use super::Machine;
use super::program::address;
use super::value::{Cell, List, Object, Operand, Outcome, Service, Val, because};
use crate::code::What;
use crate::integer::IntType;
use crate::limits;
use crate::syntax::ast::{Name, Path, TemplateArgument, TypeName};

#[derive(Clone)]
pub(crate) enum Shape {
    /// `auto`, and wrappers such as `Register` that add nothing to what they hold.
    Any,
    Int(IntType),
    Double,
    Single,
    Align,
    ApInt,
    ApFloat,
    Value,
    Type,
    Text,
    Pointer,
    List(Rc<Shape>),
    Optional(Rc<Shape>),
    Pair,
    /// An object with a field for each key.
    Map,
    Class(Name),
    Service(Service),
    /// Not modelled: it can be passed on, and not made.
    Opaque(Name),
}

/// The object that a class is the class of. Backends name theirs by one convention.
pub(crate) fn service_named(class: &str) -> Option<Service> {
    Some(match class {
        "SelectionDAG" => Service::Dag,
        "MachineFunction" => Service::Function,
        "DataLayout" => Service::Layout,
        "Triple" => Service::Triple,
        "TargetOptions" => Service::Options,
        "SDLoc" | "DebugLoc" | "LLVMContext" => Service::Token,
        _ if class.ends_with("Subtarget") || class.ends_with("SubtargetInfo") => Service::Subtarget,
        _ if class.ends_with("TargetMachine") => Service::Machine,
        _ if class.ends_with("TargetLowering") => Service::Lowering,
        _ if class.ends_with("InstrInfo") => Service::Instructions,
        _ => return None,
    })
}

impl Machine<'_, '_> {
    pub fn shape(&mut self, ty: &TypeName) -> Outcome<Shape> {
        if ty.pointer { Ok(Shape::Pointer) } else { self.shape_named(&ty.path) }
    }

    pub(super) fn shape_named(&mut self, path: &Path) -> Outcome<Shape> {
        if let Some(int) = IntType::named(&path.name) {
            return Ok(Shape::Int(int));
        }
        let mut element = || match path.arguments.first() {
            Some(TemplateArgument::Type(ty)) => self.shape(ty).map(Rc::new),
            _ => Ok(Rc::new(Shape::Any)),
        };
        Ok(match &*path.name {
            "auto" | "void" | "Register" | "MCRegister" | "MCPhysReg" | "function"
            | "function_ref" | "TypeSize" | "ElementCount" | "NodeType" => Shape::Any,
            "CondCode" if path.owner() == "ISD" => Shape::Int(IntType::I32),
            "SDValue" => Shape::Value,
            "EVT" | "MVT" | "SimpleValueType" => Shape::Type,
            "SDLoc" => Shape::Service(Service::Token),
            "APInt" => Shape::ApInt,
            "APFloat" => Shape::ApFloat,
            "double" => Shape::Double,
            "float" => Shape::Single,
            "Align" => Shape::Align,
            "MaybeAlign" => Shape::Optional(Rc::new(Shape::Align)),
            "string" | "StringRef" | "Twine" | "SmallString" | "StringLiteral" => Shape::Text,
            "vector" | "SmallVector" | "SmallVectorImpl" | "ArrayRef" | "MutableArrayRef"
            | "array" | "initializer_list" => Shape::List(element()?),
            "optional" => Shape::Optional(element()?),
            "ComplexRendererFns" => Shape::Optional(Rc::new(Shape::Any)),
            "MachineIRBuilder" | "LLT" => Shape::Any,
            "pair" => Shape::Pair,
            "map" | "DenseMap" | "unordered_map" => Shape::Map,
            name => match self.local(name).map(Cell::get) {
                Some(Val::Shape(shape)) => shape,
                _ => match self.program.shapes.get(&address(path)) {
                    Some(shape) => shape,
                    None => self.program.shapes.put(address(path), self.declared_shape(path)?),
                },
            },
        })
    }

    fn declared_shape(&mut self, path: &Path) -> Outcome<Shape> {
        if let Some(service) = service_named(&path.name) {
            return Ok(Shape::Service(service));
        }
        let is_type = |what: &What| matches!(what, What::Class(_) | What::Enum | What::Alias);
        let Some(&found) = self.find(path, is_type).0.first() else {
            return Ok(Shape::Opaque(path.name.clone()));
        };
        let (alias, members) = match found.what {
            What::Alias => (self.program.alias(found), None),
            What::Enum => (None, self.program.enumeration(found)),
            _ => return Ok(Shape::Class(path.name.clone())),
        };
        match alias.as_deref().or(members.as_ref().and_then(|found| found.underlying.as_ref())) {
            Some(ty) => self.descend(self.here, |m| m.within(found, Val::Void, |m| m.shape(ty))),
            // An enum keeps whatever type its members have.
            None => Ok(Shape::Any),
        }
    }

    /// `val` as a new variable of this shape holds it: converted, and sharing nothing.
    pub fn convert(&mut self, val: Val, shape: &Shape) -> Outcome {
        Ok(match (shape, val) {
            (_, val @ Val::Unknown(_)) | (Shape::Pointer, val) => val,
            (Shape::Int(IntType::BOOL), val) => {
                val.truth().map_or_else(|| Val::Unknown(val.not_a("a condition")), Val::from)
            }
            (Shape::Int(ty), Val::Int(int)) => Val::Int(ty.of(int.value)),
            (Shape::Int(ty), Val::Double(value)) if ty.holds(value as i128) => {
                Val::Int(ty.of(value as i128))
            }
            (Shape::Int(_), Val::Double(_)) => Val::unknown("the number does not fit its type"),
            (Shape::Align, Val::Int(int)) => Val::Int(IntType::U64.of(int.value)),
            (Shape::Double, val @ Val::Int(_)) => Val::Double(val.double()?),
            (Shape::Single, val @ (Val::Int(_) | Val::Double(_))) => {
                Val::Double((val.double()? as f32).into())
            }
            (Shape::Value, val @ Val::Use(_)) => self.value(&val)?.into(),
            (Shape::Optional(_), val @ Val::Optional(_)) => val,
            (Shape::Optional(inner), val) => match val {
                Val::List(list) if list.cells.borrow().is_empty() => Val::Optional(None),
                val => Val::optional(Some(self.convert(val, inner)?)),
            },
            (Shape::List(element), Val::List(list)) => self.list(element, list.values())?,
            (Shape::List(element), val @ (Val::Int(_) | Val::Value(_) | Val::Type(_))) => {
                self.list(element, vec![val])?
            }
            (Shape::Any | Shape::Opaque(_), Val::List(list)) => {
                self.list(&list.element, list.values())?
            }
            // Braces that stand for a constructor's arguments.
            (_, Val::List(list)) => {
                let arguments: Vec<_> = list.values().into_iter().map(Operand::Plain).collect();
                self.descend(self.here, |machine| machine.construct(shape, &arguments))?
            }
            (_, Val::Object(object)) => self.descend(self.here, |machine| machine.copy(&object))?,
            (_, val) => val,
        })
    }

    pub fn list(&mut self, element: &Shape, values: Vec<Val>) -> Outcome {
        self.descend(self.here, |machine| {
            machine.spend(values.len())?;
            let cell = |val| Ok(Cell::new(element.clone(), machine.convert(val, element)?));
            let cells = values.into_iter().map(cell).collect::<Outcome<_>>()?;
            Ok(Val::List(Rc::new(List { element: element.clone(), cells: RefCell::new(cells) })))
        })
    }

    /// What a variable holds that is declared with no value.
    pub(super) fn blank(&mut self, shape: &Shape) -> Outcome {
        match shape {
            Shape::Any | Shape::Int(_) | Shape::Double | Shape::Single | Shape::Pointer => {
                Ok(Val::unknown("a variable is read that has no known value"))
            }
            _ => self.construct(shape, &[]),
        }
    }

    /// `T(arguments)`.
    pub fn construct(&mut self, shape: &Shape, operands: &[Operand]) -> Outcome {
        let arguments: Vec<Val> = operands.iter().map(Operand::get).collect();
        Ok(match (shape, &*arguments) {
            (Shape::Service(service @ Service::Token), _) | (Shape::Service(service), []) => {
                Val::Service(*service)
            }
            (Shape::Class(class), [Val::Object(same)]) if same.class == *class => {
                self.copy(same)?
            }
            (Shape::Class(class), _) => self.instantiate(class, operands)?,
            (Shape::Opaque(name), _) => self.missing(name, "is not modelled"),
            (Shape::Pair, [first, second]) => Val::Object(Object::new(
                "pair",
                [("first", first.clone()), ("second", second.clone())],
            )),
            (_, [.., unknown @ Val::Unknown(_)] | [unknown @ Val::Unknown(_), ..]) => {
                unknown.clone()
            }
            (Shape::Any | Shape::Int(_) | Shape::Double | Shape::Single, []) => {
                self.convert(0.into(), shape)?
            }
            (Shape::Align, []) => 1u64.into(),
            (Shape::ApInt, []) => ap_int(1, 0)?.into(),
            (Shape::Value, [] | [Val::Null, _]) => Val::Value(None),
            (Shape::Type, []) => Type::named("INVALID_SIMPLE_VALUE_TYPE").into(),
            (Shape::Text, []) => "".into(),
            (Shape::Pointer, []) => Val::Null,
            (Shape::Map, []) => Val::Object(Object::new("map", [])),
            (Shape::Optional(_), []) => Val::Optional(None),
            (Shape::Optional(inner), [Val::Int(int)])
                if matches!(**inner, Shape::Align) && int.value == 0 =>
            {
                Val::Optional(None)
            }
            (Shape::Value, [node, result]) => self.node_id(node)?.value(result.unsigned()?).into(),
            (Shape::ApInt, [width, value, ..]) => {
                let value = value.number()? as u64;
                let signed = Val::flag(&arguments, 2)?;
                ap_int(width.unsigned()?, if signed { value as i64 as u128 } else { value.into() })?
                    .into()
            }
            (Shape::ApFloat, _) => crate::api::construct_float(&arguments)?,
            (Shape::List(element), []) => self.list(element, vec![])?,
            (Shape::List(element), [Val::Int(length), filling @ ..]) => {
                let filling =
                    filling.first().cloned().map_or_else(|| self.construct(element, &[]), Ok)?;
                self.list(element, vec![filling; checked_length(length.value)?])?
            }
            (Shape::List(element), range @ [Val::Iterator(..), _]) => {
                let values = self.elements(range)?;
                self.list(element, values)?
            }
            (_, [only]) => self.convert(only.clone(), shape)?,
            _ => Val::Unknown(self.stop("this constructor is not modelled")),
        })
    }

    /// `cell = val`.
    pub fn assign(&mut self, cell: &Cell, val: Val) -> Outcome<()> {
        match (cell.get(), self.convert(val, cell.shape())?) {
            (Val::ApInt(old), Val::Int(new)) => {
                cell.set(ap_int(old.width, (new.value as u64).into())?.into())
            }
            // References to the fields must see the new values.
            (Val::Object(old), Val::Object(new)) if !matches!(cell.shape(), Shape::Pointer) => {
                for (name, from) in &*new.fields.borrow() {
                    old.field(name).inspect(|to| to.set(from.get()));
                }
            }
            (_, new) => cell.set(new),
        }
        Ok(())
    }
}

pub(crate) fn checked_length(length: i128) -> Outcome<usize> {
    let length = usize::try_from(length).ok().filter(|&length| length <= limits::LENGTH);
    length.ok_or_else(|| because(format!("it is longer than {}", limits::LENGTH)))
}
