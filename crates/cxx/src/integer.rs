//! C++'s integers, with the widths of a 64-bit Linux host.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IntType {
    /// 1 for `bool`.
    pub width: u8,
    pub signed: bool,
}

impl IntType {
    pub const BOOL: Self = Self { width: 1, signed: false };
    pub const I8: Self = Self { width: 8, signed: true };
    pub const I32: Self = Self { width: 32, signed: true };
    pub const U32: Self = Self { width: 32, signed: false };
    pub const I64: Self = Self { width: 64, signed: true };
    pub const U64: Self = Self { width: 64, signed: false };

    /// The parser has already turned `unsigned long` and the like into these names.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "bool" => Self::BOOL,
            "int8_t" => Self::I8,
            "uint8_t" => Self { width: 8, signed: false },
            "int16_t" => Self { width: 16, signed: true },
            "uint16_t" => Self { width: 16, signed: false },
            "int32_t" => Self::I32,
            "uint32_t" => Self::U32,
            "int64_t" | "intptr_t" | "ssize_t" | "ptrdiff_t" => Self::I64,
            "uint64_t" | "uintptr_t" | "size_t" => Self::U64,
            _ => return None,
        })
    }

    /// Whatever is narrower than `int` becomes one before any arithmetic.
    pub fn promoted(self) -> Self {
        if self.width < 32 { Self::I32 } else { self }
    }

    /// The same for a bit-field of this type.
    pub fn promoted_from(self, width: u8) -> Self {
        if width < 32 { Self::I32 } else { self }
    }

    /// The type in which two operands are combined: the wider, or of equals the unsigned.
    pub fn common(self, other: Self) -> Self {
        let rank = |ty: &Self| (ty.width, !ty.signed);
        std::cmp::max_by_key(self.promoted(), other.promoted(), rank)
    }

    pub fn min(self) -> i128 {
        if self.signed { -(1 << (self.width - 1)) } else { 0 }
    }

    pub fn max(self) -> i128 {
        (1 << (self.width - u8::from(self.signed))) - 1
    }

    pub fn holds(self, value: i128) -> bool {
        (self.min()..=self.max()).contains(&value)
    }

    /// `value` converted to this type.
    pub fn of(self, value: i128) -> Int {
        let value = match self {
            Self::BOOL => i128::from(value != 0),
            Self { signed: true, .. } => isel_dag::sign_extend(value as u128, self.width.into()),
            Self { signed: false, .. } => value & self.max(),
        };
        Int { value, ty: self }
    }
}

/// A number that lies in the range of its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Int {
    pub value: i128,
    pub ty: IntType,
}

impl Int {
    /// `None` where C++ defines no result: division by zero, or a shift by the width or more.
    /// Signed overflow wraps, as it does in the compilers that build LLVM.
    pub fn binary(self, operator: &str, other: Int) -> Option<Int> {
        if let "<<" | ">>" = operator {
            let ty = self.ty.promoted();
            let by = u8::try_from(other.value).ok().filter(|&by| by < ty.width)?;
            return Some(ty.of(if operator == "<<" { self.value << by } else { self.value >> by }));
        }
        let ty = self.ty.common(other.ty);
        let (a, b) = (ty.of(self.value).value, ty.of(other.value).value);
        Some(ty.of(match operator {
            "+" => a + b,
            "-" => a - b,
            "*" => a.wrapping_mul(b),
            "/" => a.checked_div(b)?,
            "%" => a.checked_rem(b)?,
            "&" => a & b,
            "|" => a | b,
            "^" => a ^ b,
            _ => return Some(IntType::BOOL.of(compares(operator, a.cmp(&b))?.into())),
        }))
    }
}

/// Whether `operator` holds of two values in this order; `None` if it is no comparison.
pub(crate) fn compares(operator: &str, order: std::cmp::Ordering) -> Option<bool> {
    Some(match operator {
        "==" => order.is_eq(),
        "!=" => order.is_ne(),
        "<" => order.is_lt(),
        "<=" => order.is_le(),
        ">" => order.is_gt(),
        ">=" => order.is_ge(),
        _ => return None,
    })
}
