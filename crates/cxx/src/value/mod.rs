//! What a C++ expression evaluates to.

mod cell;
pub(crate) mod float;
mod list;
mod mir;
pub(crate) mod operators;
mod symbolic;
mod types;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use isel_dag::{ApInt, Flags, Float, MemOperand, NodeId, Type, Use, Value};
use isel_source::Span;
use isel_tablegen::RecordId;
use rustc_hash::FxHashMap;

use crate::integer::{Int, IntType};
use crate::syntax::ast::{Function, Name};
pub(crate) use cell::{Cell, ExprValue};
pub(crate) use list::{Key, Keyed, List};
pub(crate) use mir::{Builder, MirObject};
pub(crate) use symbolic::{Formulas, Kind, Symbolic};
pub(crate) use types::{CxxType, checked_length, singleton_named};

/// Why something is unknown.
#[derive(Debug)]
pub(crate) struct Reason {
    pub text: String,
    pub span: Span,
}

pub(crate) type Why = Rc<Reason>;
pub(crate) type Outcome<T = Val> = Result<T, Why>;

/// A reason with no place. It is given the place of the call that it comes out of.
pub(crate) fn because(text: impl Into<String>) -> Why {
    Rc::new(Reason { text: text.into(), span: Span::NONE })
}

/// A constant that LLVM numbers. It goes by its name, which is all that a dump shows, until
/// arithmetic is done on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol {
    pub family: Family,
    pub name: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    /// `ISD::ADD`, with its namespace.
    Node,
    Instruction,
    /// As a dump spells it: `$x10`, `%3`.
    Register,
    /// As a dump spells it, with `_` for each dot: `llvm_ctpop`.
    Intrinsic,
    Feature,
    /// The `GPR` of `GPRRegClassID`.
    Class,
    /// A member of an enum of LLVM's that is only ever compared: `Triple::x86_64`.
    Other,
}

/// An object of which there is only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Singleton {
    // These seven have a class in the backend.
    Selector,
    Subtarget,
    TargetMachine,
    Lowering,
    Instructions,
    Registers,
    /// The `MachineFunctionInfo`.
    FunctionInfo,
    Dag,
    /// `allnodes()`.
    Nodes,
    /// The `MachineRegisterInfo`.
    VirtualRegisters,
    /// The `MachineFunction`, the `Function` and the `Module` in one.
    Function,
    Layout,
    Triple,
    Options,
    Features,
    /// An `SDLoc`, an `LLVMContext` or a predicate's new node: passed on, and never looked at.
    Token,
}

/// A part of a node that C++ reaches through an object of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NodePart {
    /// The global, constant or name that a symbol leaf refers to, as a dump prints it.
    Referent(Name),
    Uses,
    Users,
}

pub(crate) struct Object {
    pub class: Name,
    pub fields: RefCell<FxHashMap<Name, Cell>>,
    /// The fields that are references, and so are shared with a copy.
    pub references: RefCell<Vec<Name>>,
}

const TUPLE_FIELDS: [&str; 12] =
    ["first", "second", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11"];

impl Object {
    pub fn new(class: &str, fields: impl IntoIterator<Item = (&'static str, Val)>) -> Rc<Self> {
        let fields = fields.into_iter().map(|(name, val)| (name.into(), Cell::of(val)));
        Rc::new(Self {
            class: class.into(),
            fields: RefCell::new(fields.collect()),
            references: RefCell::default(),
        })
    }

    pub fn field(&self, name: &str) -> Option<Cell> {
        self.fields.borrow().get(name).cloned()
    }

    /// A `std::pair` or a `std::tuple`.
    pub fn tuple(cells: impl IntoIterator<Item = Cell>) -> Val {
        let tuple = Self::new("pair", []);
        tuple.fields.borrow_mut().extend(TUPLE_FIELDS.into_iter().map(Name::from).zip(cells));
        Val::Object(tuple)
    }

    pub fn is_tuple(&self) -> bool {
        &*self.class == "pair"
    }

    /// The members of a tuple, in order.
    pub fn parts(&self) -> Vec<Cell> {
        TUPLE_FIELDS.iter().map_while(|name| self.field(name)).collect()
    }
}

/// The function that is running.
#[derive(Clone)]
pub(crate) struct Frame {
    /// Where its variables start in the evaluator's list of them.
    pub base: usize,
    /// `Void` in a free function.
    pub this: Val,
    pub scopes: Arc<[Arc<str>]>,
    pub file: usize,
}

pub(crate) struct Closure {
    pub function: Rc<Function>,
    pub captured: Vec<(Name, Cell)>,
    pub frame: Frame,
}

#[derive(Clone)]
pub(crate) enum Val {
    Void,
    /// It may be stored and passed on. Only a branch on it, or an answer, needs more.
    Unknown(Why),
    Int(Int),
    Double(f64),
    Single(f32),
    ApInt(ApInt),
    /// A number that depends on the constant of a formula.
    Symbolic(Symbolic),
    ApFloat(Rc<(Float, Type)>),
    Symbol(Symbol),
    Type(Type),
    /// A `TypeSize` or an `ElementCount` that is a run-time multiple of this. Fixed ones are `Int`.
    Scalable(u64),
    Text(Name),
    Null,
    Node(NodeId),
    /// An `SDValue`, which may be empty.
    Value(Option<Value>),
    Use(Use),
    /// An `allnodes_iterator`. `None` is the end.
    Position(Option<NodeId>),
    Flags(Flags),
    /// A `MachineMemOperand`, or the `MachinePointerInfo` of one.
    Access(Arc<MemOperand>),
    Mir(MirObject),
    NodePart(NodePart, NodeId),
    Singleton(Singleton),
    /// A row of a generated table, or the description of an instruction.
    Record(RecordId),
    Object(Rc<Object>),
    List(Rc<List>),
    Iterator(Rc<List>, usize),
    Optional(Option<Rc<Val>>),
    Pointer(Cell),
    /// What a function returns by reference. It goes no further than the call.
    Reference(Cell),
    Lambda(Rc<Closure>),
    /// What a template's parameter, or a local alias, stands for.
    CxxType(CxxType),
}

macro_rules! conversions {
    ($($from:ty => $make:expr,)*) => {$(
        impl From<$from> for Val {
            fn from(value: $from) -> Val {
                $make(value)
            }
        }
    )*};
}

conversions! {
    bool => |value| Val::Int(IntType::BOOL.of(i128::from(value))),
    i32 => |value| Val::Int(IntType::I32.of(i128::from(value))),
    u32 => |value| Val::Int(IntType::U32.of(i128::from(value))),
    i64 => |value| Val::Int(IntType::I64.of(i128::from(value))),
    u64 => |value| Val::Int(IntType::U64.of(i128::from(value))),
    usize => |value| Val::from(value as u64),
    &str => |text| Val::Text(Name::from(text)),
    Type => Val::Type,
    NodeId => Val::Node,
    Value => |value| Val::Value(Some(value)),
    ApInt => Val::ApInt,
    Singleton => Val::Singleton,
}

impl Val {
    pub fn unknown(text: impl Into<String>) -> Val {
        Val::Unknown(because(text))
    }

    pub fn symbol(family: Family, name: &str) -> Val {
        Val::Symbol(Symbol { family, name: name.into() })
    }

    pub fn optional(val: Option<impl Into<Val>>) -> Val {
        Val::Optional(val.map(|val| Rc::new(val.into())))
    }

    pub fn list_of(values: impl IntoIterator<Item = impl Into<Val>>) -> Val {
        let cells = values.into_iter().map(|val| Cell::of(val.into())).collect();
        Val::List(List::new(CxxType::Any, cells))
    }

    pub fn pair(first: impl Into<Val>, second: impl Into<Val>) -> Val {
        Object::tuple([first.into(), second.into()].map(Cell::of))
    }

    /// The value itself, if this is a reference to it.
    pub fn decayed(self) -> Val {
        if let Val::Reference(cell) = self { cell.get() } else { self }
    }

    /// Why this is not the `wanted` kind of thing.
    pub fn not_a(&self, wanted: &str) -> Why {
        match self {
            Val::Unknown(why) => why.clone(),
            Val::Symbol(symbol) => because(format!("the number of `{}` is not known", symbol.name)),
            Val::Symbolic(_) => because("there is no formula for this use of the constant"),
            _ => because(format!("{wanted} was expected here")),
        }
    }

    pub fn int(&self) -> Outcome<Int> {
        match self {
            Val::Int(int) => Ok(*int),
            other => Err(other.not_a("an integer")),
        }
    }

    pub fn int_type(&self) -> Outcome<IntType> {
        match self.kind() {
            Some(Kind::Int(ty)) => Ok(ty),
            _ => Err(self.not_a("an integer")),
        }
    }

    pub fn number(&self) -> Outcome<i128> {
        Ok(self.int()?.value)
    }

    /// As a parameter of type `unsigned` receives it.
    pub fn unsigned(&self) -> Outcome<u32> {
        Ok(self.number()? as u32)
    }

    /// A flag that may be left out.
    pub fn flag(arguments: &[Val], at: usize) -> Outcome<bool> {
        arguments.get(at).map_or(Ok(false), |flag| Ok(flag.number()? != 0))
    }

    pub fn double(&self) -> Outcome<f64> {
        match self {
            Val::Double(value) => Ok(*value),
            Val::Single(value) => Ok((*value).into()),
            other => Ok(other.number()? as f64),
        }
    }

    pub fn apint(&self) -> Outcome<ApInt> {
        match self {
            Val::ApInt(value) => Ok(*value),
            other => Err(other.not_a("an `APInt`")),
        }
    }

    /// An `APInt`, or an integer as a parameter of type `uint64_t` receives it.
    pub fn as_unsigned(&self) -> Outcome<u128> {
        match self {
            Val::ApInt(value) => Ok(value.bits),
            other => Ok((other.number()? as u64).into()),
        }
    }

    /// An `APInt`, or an integer as a parameter of type `int64_t` receives it.
    pub fn as_signed(&self) -> Outcome<i128> {
        match self {
            Val::ApInt(value) => Ok(value.signed()),
            other => Ok((other.number()? as i64).into()),
        }
    }

    pub fn ty(&self) -> Outcome<Type> {
        match self {
            Val::Type(ty) => Ok(*ty),
            other => Err(other.not_a("a value type")),
        }
    }

    pub fn text(&self) -> Outcome<&str> {
        match self {
            Val::Text(text) => Ok(text),
            other => Err(other.not_a("a string")),
        }
    }

    /// The name of a symbol of one family. See also `Evaluator::named`, which takes its number too.
    pub fn name_in(&self, family: Family) -> Outcome<&str> {
        match self {
            Val::Symbol(symbol) if symbol.family == family => Ok(&symbol.name),
            other => Err(other.not_a("a name from the records")),
        }
    }

    /// The value as `isel why` shows it, if it is a number of some kind.
    pub fn shown(&self) -> Option<String> {
        Some(match self {
            Val::Int(Int { value, ty: IntType::BOOL }) => (*value != 0).to_string(),
            Val::Int(int) => int.value.to_string(),
            Val::ApInt(value) => value.signed().to_string(),
            Val::ApFloat(float) => format!("{:?}", float.0.value()),
            Val::Symbol(symbol) => symbol.name.to_string(),
            Val::Type(ty) => ty.to_string(),
            _ => return None,
        })
    }
}

/// An `APInt`, if it is no wider than the model's.
pub(crate) fn ap_int(width: u32, bits: u128) -> Outcome<ApInt> {
    ApInt::new(width, bits)
        .ok_or_else(|| because(format!("an `APInt` of {width} bits is not modelled")))
}
