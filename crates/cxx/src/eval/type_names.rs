//! What the name of a type stands for.

use std::rc::Rc;

use super::Evaluator;
use super::program::address;
use crate::code::{DeclKind, Declaration};
use crate::integer::IntType;
use crate::syntax::ast::{Path, TemplateArgument, TypeName};
use crate::value::{
    Cell, CxxType, Keyed, Outcome, Singleton, Val, checked_length, singleton_named,
};

impl<'a> Evaluator<'_, 'a> {
    pub fn cxx_type(&mut self, ty: &TypeName) -> Outcome<CxxType> {
        if ty.pointer { Ok(CxxType::Pointer) } else { self.type_named(&ty.path) }
    }

    /// The type that is argument `at` of a template.
    fn type_argument(&mut self, path: &Path, at: usize) -> Outcome<Rc<CxxType>> {
        match path.arguments.get(at) {
            Some(TemplateArgument::Type(ty)) => {
                self.descend(self.here, |it| it.cxx_type(ty)).map(Rc::new)
            }
            _ => Ok(Rc::new(CxxType::Any)),
        }
    }

    fn tuple_type(&mut self, path: &Path, parts: usize) -> Outcome<CxxType> {
        let parts = (0..parts).map(|at| self.type_argument(path, at).map(Rc::unwrap_or_clone));
        Ok(CxxType::Tuple(parts.collect::<Outcome<_>>()?))
    }

    pub(super) fn type_named(&mut self, path: &Path) -> Outcome<CxxType> {
        if let Some(int) = IntType::named(&path.name) {
            return Ok(CxxType::Int(int));
        }
        let keyed = |is_map| Keyed { is_map, is_sorted: matches!(&*path.name, "map" | "set") };
        Ok(match &*path.name {
            "auto" | "void" | "function" | "function_ref" | "TypeSize" | "ElementCount"
            | "NodeType" | "iterator" | "const_iterator" | "allnodes_iterator" | "use_iterator"
            | "user_iterator" | "op_iterator" | "LocationSize" | "fltSemantics" => CxxType::Any,
            "SDValue" => CxxType::Value,
            "EVT" | "MVT" | "SimpleValueType" => CxxType::Type,
            "Predicate" if path.owner().ends_with("CmpInst") => CxxType::Int(IntType::U32),
            "SDLoc" => CxxType::Singleton(Singleton::Token),
            "Register" | "MCRegister" | "MCPhysReg" => CxxType::Register,
            "CondCode" if path.owner() == "ISD" => CxxType::Int(IntType::I32),
            "ID" if matches!(path.owner(), "Intrinsic" | "CallingConv") => {
                CxxType::Int(IntType::U32)
            }
            "SDNodeFlags" => CxxType::Flags,
            "APInt" => CxxType::ApInt,
            "APFloat" => CxxType::ApFloat,
            "double" => CxxType::Double,
            "float" => CxxType::Single,
            "Align" => CxxType::Align,
            "MaybeAlign" => CxxType::Optional(Rc::new(CxxType::Align)),
            "string" | "StringRef" | "Twine" | "SmallString" | "StringLiteral" => CxxType::Text,
            "array" if let Some(length) = path.arguments.get(1) => {
                let length = checked_length(self.template_argument(length)?.number()?)?;
                CxxType::Array(self.type_argument(path, 0)?, length)
            }
            "vector" | "SmallVector" | "SmallVectorImpl" | "array" | "initializer_list"
            | "deque" => CxxType::List(self.type_argument(path, 0)?),
            "SDVTList" => CxxType::List(Rc::new(CxxType::Type)),
            "ArrayRef" | "MutableArrayRef" => CxxType::View(self.type_argument(path, 0)?),
            "set" | "DenseSet" | "SmallDenseSet" | "SmallSet" | "SmallPtrSet"
            | "SmallPtrSetImpl" | "SetVector" | "SmallSetVector" | "unordered_set" => {
                CxxType::Keyed(self.type_argument(path, 0)?, keyed(false))
            }
            "map" | "DenseMap" | "SmallDenseMap" | "MapVector" | "unordered_map" => {
                CxxType::Keyed(Rc::new(self.tuple_type(path, 2)?), keyed(true))
            }
            "optional" => CxxType::Optional(self.type_argument(path, 0)?),
            "unique_ptr" => CxxType::Pointer,
            "ComplexRendererFns" => {
                CxxType::Optional(Rc::new(CxxType::List(Rc::new(CxxType::Any))))
            }
            "LLT" => CxxType::LowLevel,
            "MachineInstrBuilder" | "MachineInstr" | "MachineOperand" => {
                CxxType::Opaque(path.name.clone())
            }
            "pair" | "tuple" => self.tuple_type(path, path.arguments.len())?,
            name => match self.local(name).map(Cell::get) {
                Some(Val::CxxType(cxx_type)) => cxx_type,
                _ => match self.program.cxx_types.get(&address(path)) {
                    Some(cxx_type) => cxx_type,
                    None => self.program.cxx_types.put(address(path), self.declared_type(path)?),
                },
            },
        })
    }

    pub(super) fn type_declaration(&self, path: &Path) -> Option<&'a Declaration> {
        let is_type =
            |what: &DeclKind| matches!(what, DeclKind::Class(_) | DeclKind::Enum | DeclKind::Alias);
        self.find(path, is_type).0.first().copied()
    }

    fn declared_type(&mut self, path: &Path) -> Outcome<CxxType> {
        if let Some(singleton) = singleton_named(&path.name) {
            return Ok(CxxType::Singleton(singleton));
        }
        let Some(found) = self.type_declaration(path) else {
            return Ok(CxxType::Opaque(path.name.clone()));
        };
        match (&found.what, self.program.alias(found)) {
            (DeclKind::Alias, Some(ty)) => {
                self.descend(self.here, |it| it.within(found, Val::Void, |it| it.cxx_type(&ty)))
            }
            (DeclKind::Class(_), _) => Ok(CxxType::Class(path.name.clone())),
            (DeclKind::Enum, _) => {
                let members = self.enumerators(found).unwrap_or_default();
                let ty = members.iter().find_map(|(_, val)| val.int_type().ok());
                Ok(ty.map_or(CxxType::Any, CxxType::Int))
            }
            _ => Ok(CxxType::Opaque(path.name.clone())),
        }
    }

    /// A type or a value, which only a lookup can tell apart.
    pub(super) fn template_argument(&mut self, argument: &TemplateArgument) -> Outcome {
        let ty = match argument {
            TemplateArgument::Value(expr) => return self.eval(expr),
            TemplateArgument::Type(ty) => ty,
        };
        if self.is_variable(&ty.path) {
            return Ok(self.name(&ty.path)?.get());
        } else if ty.path.name.ends_with("SDNode") {
            return Ok(Val::CxxType(CxxType::Opaque(ty.path.name.clone())));
        }
        Ok(match self.cxx_type(ty)? {
            CxxType::Opaque(name) => match self.name(&ty.path)?.get() {
                Val::Unknown(_) => Val::CxxType(CxxType::Opaque(name)),
                constant => constant,
            },
            cxx_type => Val::CxxType(cxx_type),
        })
    }
}
