//! Low-level types: all that GlobalISel knows about a value.
//!
//! LLVM's `LLT`.

use std::fmt;

use isel_dag::Type;

/// A size, and whether it is a pointer or a vector: LLVM's `LLT`. It displays as MIR spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Llt {
    element_bits: u32,
    address_space: Option<u32>,
    /// Zero unless it is a vector.
    lanes: u32,
    scalable: bool,
}

/// LLVM has this many bits for a width or an address space, and fewer for a number of lanes.
const MAX_FIELD: u32 = (1 << 24) - 1;

impl Llt {
    /// `sN`.
    pub fn scalar(bits: u32) -> Llt {
        Llt { element_bits: bits, address_space: None, lanes: 0, scalable: false }
    }

    /// `pN`. MIR does not say how wide a pointer is, so neither does this.
    pub fn pointer(address_space: u32) -> Llt {
        Llt { address_space: Some(address_space), ..Llt::scalar(0) }
    }

    /// What a value type becomes. Integers and floats of one size are the same, and a vector of
    /// one lane is a scalar. Types without a size become nothing.
    pub fn of(ty: Type) -> Option<Llt> {
        let element = Llt::scalar(ty.element().bits()?);
        Some(match ty.lanes() {
            Some(lanes) if lanes > 1 || ty.is_scalable() => {
                Llt { lanes, scalable: ty.is_scalable(), ..element }
            }
            _ => element,
        })
    }

    /// Reads `s32`, `p0`, `<4 x s32>` or `<vscale x 2 x p0>`.
    pub fn parse(text: &str) -> Option<Llt> {
        let number = |digits: &str| {
            let number = digits.parse().ok().filter(|&number| number <= MAX_FIELD);
            number.filter(|_| !digits.starts_with('+'))
        };
        let element = |word: &str| match word.split_at_checked(1)? {
            ("s", bits) => number(bits).filter(|&bits| bits > 0).map(Llt::scalar),
            ("p", space) => number(space).map(Llt::pointer),
            _ => None,
        };
        let Some(inner) = text.strip_prefix('<') else { return element(text) };
        let words: Vec<&str> = inner.strip_suffix('>')?.split_whitespace().collect();
        let (scalable, lanes, word) = match words[..] {
            [lanes, "x", word] => (false, lanes, word),
            ["vscale", "x", lanes, "x", word] => (true, lanes, word),
            _ => return None,
        };
        Some(Llt { lanes: number(lanes).filter(|&lanes| lanes > 0)?, scalable, ..element(word)? })
    }

    /// A vector of `lanes` such as its own, or with 1 and not `scalable`, one of them.
    pub fn with_lanes(self, lanes: u32, scalable: bool) -> Llt {
        Llt { lanes: if lanes == 1 && !scalable { 0 } else { lanes }, scalable, ..self }
    }

    /// Whether its number of lanes is a multiple of `vscale`.
    pub fn is_scalable(self) -> bool {
        self.scalable
    }

    /// Whether it is one pointer.
    pub fn is_pointer(self) -> bool {
        self.address_space.is_some() && !self.is_vector()
    }

    /// Whether it has lanes.
    pub fn is_vector(self) -> bool {
        self.lanes > 0
    }

    /// The number of lanes of a vector: the least number, if it is scalable.
    pub fn lanes(self) -> Option<u32> {
        self.is_vector().then_some(self.lanes)
    }

    /// Where it points, if it is made of pointers.
    pub fn address_space(self) -> Option<u32> {
        self.address_space
    }

    /// The width of one lane, unless that is a pointer.
    pub fn element_bits(self) -> Option<u32> {
        self.address_space.is_none().then_some(self.element_bits)
    }

    /// The whole width, given that of a pointer: the least width, if it is scalable.
    pub fn bits(self, pointer_bits: Option<u32>) -> Option<u64> {
        Some(u64::from(self.element_bits().or(pointer_bits)?) * u64::from(self.lanes.max(1)))
    }

    /// The integer type of the same shape.
    pub(crate) fn as_integers(self, pointer_bits: u32) -> Type {
        let element = Type::integer(self.element_bits().unwrap_or(pointer_bits));
        self.lanes().map_or(element, |lanes| Type::vector(element, lanes, self.scalable))
    }
}

impl fmt::Display for Llt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let element = match self.address_space {
            Some(space) => format!("p{space}"),
            None => format!("s{}", self.element_bits),
        };
        match (self.lanes, self.scalable) {
            (0, _) => f.write_str(&element),
            (lanes, false) => write!(f, "<{lanes} x {element}>"),
            (lanes, true) => write!(f, "<vscale x {lanes} x {element}>"),
        }
    }
}
