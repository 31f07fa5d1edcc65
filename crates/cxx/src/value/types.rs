//! C++ types, told apart only as far as they change a value.

use std::rc::Rc;

use super::{Outcome, Singleton, because};
use crate::integer::IntType;
use crate::limits;
use crate::syntax::ast::Name;

#[derive(Clone)]
pub(crate) enum CxxType {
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
    List(Rc<CxxType>),
    Optional(Rc<CxxType>),
    Pair,
    /// An object with a field for each key.
    Map,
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
        _ if class.ends_with("InstrInfo") => Singleton::Instructions,
        _ => return None,
    })
}

pub(crate) fn checked_length(length: i128) -> Outcome<usize> {
    let length = usize::try_from(length).ok().filter(|&length| length <= limits::LENGTH);
    length.ok_or_else(|| because(format!("it is longer than {}", limits::LENGTH)))
}
