//! The type of a value: LLVM's `EVT`.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The type of one result of a node. It displays as a dump spells it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type {
    scalar: Scalar,
    /// Zero for a scalar.
    lanes: u32,
    scalable: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scalar {
    Chain,
    Glue,
    Untyped,
    Integer(u32),
    Float(u32),
    Bfloat,
    DoubleDouble,
    /// An index into [`names`].
    Named(u32),
}

/// The names of types such as `x86mmx`. Keeping them here lets a `Type` be `Copy`.
fn names() -> MutexGuard<'static, Names> {
    static NAMES: Mutex<Names> = Mutex::new(Vec::new());
    NAMES.lock().unwrap_or_else(PoisonError::into_inner)
}

type Names = Vec<String>;

impl Type {
    /// `ch`, the type of an ordering edge, and of leaves that are not values.
    pub const CHAIN: Type = Type::scalar(Scalar::Chain);
    /// `glue`.
    pub const GLUE: Type = Type::scalar(Scalar::Glue);
    /// `Untyped`.
    pub const UNTYPED: Type = Type::scalar(Scalar::Untyped);
    /// `i1`.
    pub const I1: Type = Type::integer(1);
    /// `i8`.
    pub const I8: Type = Type::integer(8);
    /// `i16`.
    pub const I16: Type = Type::integer(16);
    /// `i32`.
    pub const I32: Type = Type::integer(32);
    /// `i64`.
    pub const I64: Type = Type::integer(64);
    /// `f32`.
    pub const F32: Type = Type::float(32);
    /// `f64`.
    pub const F64: Type = Type::float(64);
    /// `bf16`.
    pub const BF16: Type = Type::scalar(Scalar::Bfloat);

    const fn scalar(scalar: Scalar) -> Type {
        Type { scalar, lanes: 0, scalable: false }
    }

    /// `iN`.
    pub const fn integer(bits: u32) -> Type {
        Type::scalar(Scalar::Integer(bits))
    }

    /// `fN`.
    pub const fn float(bits: u32) -> Type {
        Type::scalar(Scalar::Float(bits))
    }

    /// A vector of `lanes` elements, or of a run-time multiple of that many if `scalable`.
    pub const fn vector(element: Type, lanes: u32, scalable: bool) -> Type {
        Type { scalar: element.scalar, lanes, scalable }
    }

    /// The type that a dump (`ch`, `v4i32`) or a `ValueType` record (`OtherVT`) calls `name`.
    /// A name that is not built from numbers and elements is a type of its own.
    pub fn named(name: &str) -> Type {
        Type::builtin(name).unwrap_or_else(|| {
            let mut names = names();
            let index = names.iter().position(|known| known == name).unwrap_or_else(|| {
                names.push(name.to_owned());
                names.len() - 1
            });
            Type::scalar(Scalar::Named(index as u32))
        })
    }

    /// As [`named`](Self::named), for all but the types of their own.
    pub fn builtin(name: &str) -> Option<Type> {
        let (scalable, vector) = match name.strip_prefix("nxv") {
            Some(rest) => (true, Some(rest)),
            None => (false, name.strip_prefix('v')),
        };
        let Some(rest) = vector else { return Scalar::parse(name).map(Type::scalar) };
        let (lanes, element) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        Some(Type { scalar: Scalar::parse(element)?, lanes: positive(lanes)?, scalable })
    }

    /// The name of its `ValueType` record. Glue is `Glue`, which older LLVMs call `FlagVT`.
    pub fn record_name(self) -> String {
        match self {
            Type::CHAIN => "OtherVT".to_owned(),
            Type::GLUE => "Glue".to_owned(),
            Type::UNTYPED => "untyped".to_owned(),
            other => other.to_string(),
        }
    }

    /// The type of one lane; a scalar is its own element.
    pub fn element(self) -> Type {
        Type::scalar(self.scalar)
    }

    /// The number of lanes of a vector: the least number, if it is scalable.
    pub fn lanes(self) -> Option<u32> {
        self.is_vector().then_some(self.lanes)
    }

    /// The size in bits, if it is made of integers or floats: the least size, if it is scalable.
    pub fn bits(self) -> Option<u32> {
        let element = match self.scalar {
            Scalar::Integer(bits) | Scalar::Float(bits) => bits,
            Scalar::Bfloat => 16,
            Scalar::DoubleDouble => 128,
            _ => return None,
        };
        element.checked_mul(self.lanes.max(1))
    }

    /// Whether it has lanes.
    pub fn is_vector(self) -> bool {
        self.lanes != 0
    }

    /// Whether it is a vector whose length is known only at run time.
    pub fn is_scalable(self) -> bool {
        self.scalable
    }

    /// Whether it is an integer or a vector of them.
    pub fn is_integer(self) -> bool {
        matches!(self.scalar, Scalar::Integer(_))
    }

    /// Whether it is a floating-point number or a vector of them.
    pub fn is_float(self) -> bool {
        matches!(self.scalar, Scalar::Float(_) | Scalar::Bfloat | Scalar::DoubleDouble)
    }

    /// `value` cut to the width of an element, and read as signed.
    pub fn wrap(self, value: i128) -> i128 {
        crate::sign_extend(value as u128, self.element().bits().unwrap_or(128))
    }
}

fn positive(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|&number| number > 0)
}

impl Scalar {
    fn parse(name: &str) -> Option<Scalar> {
        Some(match name {
            "ch" | "Other" | "OtherVT" => Scalar::Chain,
            "glue" | "Glue" | "flag" | "FlagVT" => Scalar::Glue,
            "Untyped" | "untyped" => Scalar::Untyped,
            "bf16" => Scalar::Bfloat,
            "ppcf128" => Scalar::DoubleDouble,
            _ => match name.split_at_checked(1)? {
                ("i", bits) => Scalar::Integer(positive(bits)?),
                ("f", bits) => Scalar::Float(positive(bits)?),
                _ => return None,
            },
        })
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_vector() {
            write!(f, "{}v{}", if self.scalable { "nx" } else { "" }, self.lanes)?;
        }
        match self.scalar {
            Scalar::Chain => f.write_str("ch"),
            Scalar::Glue => f.write_str("glue"),
            Scalar::Untyped => f.write_str("Untyped"),
            Scalar::Integer(bits) => write!(f, "i{bits}"),
            Scalar::Float(bits) => write!(f, "f{bits}"),
            Scalar::Bfloat => f.write_str("bf16"),
            Scalar::DoubleDouble => f.write_str("ppcf128"),
            Scalar::Named(index) => f.write_str(&names()[index as usize]),
        }
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
