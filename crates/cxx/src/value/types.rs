//! C++ types, told apart only as far as they change a value.

use std::rc::Rc;

use super::{Keyed, Outcome, Singleton, because};
use crate::integer::IntType;
use crate::limits;
use crate::syntax::ast::Name;

#[derive(Clone)]
pub(crate) enum CxxType {
    /// `auto`, and wrappers such as `TypeSize` that add nothing to what they hold.
    Any,
    Int(IntType),
    /// A bit-field: the type that it is declared with, and its width. It holds its value promoted.
    Bits(IntType, u8),
    Double,
    Single,
    Align,
    ApInt,
    ApFloat,
    Value,
    Type,
    Text,
    Pointer,
    /// `Register` and `MCRegister`.
    Register,
    /// `SDNodeFlags`.
    Flags,
    /// `LLT`.
    LowLevel,
    List(Rc<CxxType>),
    /// `std::array`.
    Array(Rc<CxxType>, usize),
    /// `ArrayRef`, which shares the elements of whatever it is made from.
    View(Rc<CxxType>),
    /// A set of these, or a map whose entries they are.
    Keyed(Rc<CxxType>, Keyed),
    Optional(Rc<CxxType>),
    /// With no parts, one whose types are deduced.
    Tuple(Rc<[CxxType]>),
    Class(Name),
    Singleton(Singleton),
    /// Not modelled: it can be passed on, and not made.
    Opaque(Name),
}

/// The object that a class is the class of. Backends name theirs by one convention.
pub(crate) fn singleton_named(class: &str) -> Option<Singleton> {
    Some(match class {
        "SelectionDAG" => Singleton::Dag,
        "MachineFunction" => Singleton::Function,
        "DataLayout" => Singleton::Layout,
        "Triple" => Singleton::Triple,
        "TargetOptions" => Singleton::Options,
        "SDLoc" | "DebugLoc" | "LLVMContext" => Singleton::Token,
        _ if class.ends_with("Subtarget") || class.ends_with("SubtargetInfo") => {
            Singleton::Subtarget
        }
        _ if class.ends_with("TargetMachine") => Singleton::TargetMachine,
        _ if class.ends_with("TargetLowering") => Singleton::Lowering,
        "MachineRegisterInfo" => Singleton::VirtualRegisters,
        _ if class.ends_with("RegisterInfo") => Singleton::Registers,
        _ if class.ends_with("DAGToDAGISel") || class == "SelectionDAGISel" => Singleton::Selector,
        _ if class.ends_with("InstrInfo") => Singleton::Instructions,
        _ => return None,
    })
}

pub(crate) fn checked_length(length: i128) -> Outcome<usize> {
    let length = usize::try_from(length).ok().filter(|&length| length <= limits::LENGTH);
    length.ok_or_else(|| because(format!("it is longer than {}", limits::LENGTH)))
}
