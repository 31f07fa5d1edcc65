//! A value as formulas: for each lane its bits, which of them are undefined, and whether it is poison.
//!
//! An undefined bit may be anything, as the upper bits of an `anyext` may, and the bits beside it
//! still count. Poison, which an overlong shift gives, spoils all that is computed from it.

use isel_dag::{Type, low_bits, sign_extend};
use isel_term::{Format, Run, Term, Terms};

use crate::Evaluated;
use crate::nodes::Floats;

/// How many lanes a vector may have.
const MOST_LANES: u32 = 256;

/// A scalar, or one element of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    /// Those that are undefined hold nothing of use.
    pub bits: Term,
    /// A mask.
    pub undefined: Term,
    /// One bit.
    pub poison: Term,
}

/// What sort of machine operand a value would be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// It is computed when the program runs.
    Register,
    /// It is known to the compiler, and has to fit in its field.
    Immediate,
    /// An address that the linker fills in, a stack slot or a block.
    Symbol,
}

/// What one result of a node is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    /// A type that is [`modelled`].
    pub ty: Type,
    /// One for a scalar.
    pub lanes: Vec<Lane>,
    /// Where it comes from.
    pub form: Form,
}

/// The type that stands for `ty` here. An `untyped` register is 128 plain bits.
pub fn modelled(ty: Type) -> Evaluated<Type> {
    let is_number = ty.element().is_integer() || Format::of(ty).is_some();
    let fits = ty.element().bits().is_some_and(|bits| (1..=128).contains(&bits));
    match ty {
        Type::UNTYPED => Ok(Type::integer(128)),
        _ if ty.is_scalable() => Err("it has a scalable vector".into()),
        _ if is_number && fits && count(ty) <= MOST_LANES => Ok(ty),
        _ => Err(format!("the type `{ty}` is not modelled")),
    }
}

/// How many lanes a value of this type has.
pub(crate) fn count(ty: Type) -> u32 {
    ty.lanes().filter(|_| ty.is_vector()).unwrap_or(1)
}

/// How wide each of them is.
pub(crate) fn width(ty: Type) -> u32 {
    ty.element().bits().expect("the type is modelled")
}

impl Lane {
    /// Every bit is defined.
    pub fn new(t: &Terms, bits: Term) -> Self {
        Self { bits, undefined: t.like(bits, 0), poison: t.truth(false) }
    }

    /// No bit is.
    pub fn undefined(t: &Terms, width: u32) -> Self {
        Self { undefined: t.constant(width, u128::MAX), ..Self::new(t, t.constant(width, 0)) }
    }

    /// After an operation that only moves bits, and fills with zeros.
    pub(crate) fn moved(self, how: impl Fn(Term) -> Term) -> Self {
        Self { bits: how(self.bits), undefined: how(self.undefined), ..self }
    }

    pub(crate) fn poisoned(self, t: &Terms, when: Term) -> Self {
        Self { poison: t.or(self.poison, when), ..self }
    }

    pub(crate) fn select(t: &Terms, test: Term, yes: Self, no: Self) -> Self {
        Self {
            bits: t.select(test, yes.bits, no.bits),
            undefined: t.select(test, yes.undefined, no.undefined),
            poison: t.select(test, yes.poison, no.poison),
        }
    }

    /// Cut, or extended with undefined bits.
    pub(crate) fn any_extend(self, t: &Terms, width: u32) -> Self {
        join(t, &cut(t, &[self], 0, width))
    }

    /// Whether it is poison, or has an undefined bit.
    pub(crate) fn is_open(self, t: &Terms) -> Term {
        t.or(self.poison, t.is_nonzero(self.undefined))
    }

    fn show(self, ty: Type, run: &Run<'_>) -> String {
        let (width, open) = (self.bits.width, run.value(self.undefined));
        if run.holds(self.poison) || open == low_bits(width) {
            return "undefined".into();
        }
        let bits = run.value(self.bits);
        let digit = |at: u32| match open >> (4 * at) & 15 {
            0 => format!("{:x}", bits >> (4 * at) & 15),
            _ => "?".into(),
        };
        let hex = format!("0x{}", (0..width.div_ceil(4)).rev().map(digit).collect::<String>());
        match Format::of(ty) {
            _ if open == low_bits(width) - 1 => format!("{hex} (bit 0 is {})", bits & 1),
            _ if open != 0 => hex,
            Some(format) if ty.is_vector() => format!("{:?}", format.decode(bits)),
            Some(format) => format!("{hex} ({:?})", format.decode(bits)),
            None if width == 1 => bits.to_string(),
            None if ty.is_vector() => sign_extend(bits, width).to_string(),
            None => format!("{hex} ({})", sign_extend(bits, width)),
        }
    }
}

/// `width` bits of `parts`, from bit `low` up. The first part is the lowest, and whatever lies
/// above the last is undefined.
pub(crate) fn cut(t: &Terms, parts: &[Lane], mut low: u32, mut width: u32) -> Vec<Lane> {
    let mut pieces = Vec::new();
    for part in parts {
        let taken = part.bits.width.saturating_sub(low).min(width);
        if taken > 0 {
            pieces.push(part.moved(|term| t.extract(term, low, taken)));
        }
        (low, width) = (low.saturating_sub(part.bits.width), width - taken);
    }
    while width > 0 {
        pieces.push(Lane::undefined(t, width.min(128)));
        width -= width.min(128);
    }
    pieces
}

fn join(t: &Terms, pieces: &[Lane]) -> Lane {
    let above = |low: Lane, high: Lane| Lane {
        bits: t.concat(high.bits, low.bits),
        undefined: t.concat(high.undefined, low.undefined),
        poison: t.or(high.poison, low.poison),
    };
    pieces.iter().copied().reduce(above).expect("a lane has some bits")
}

impl Value {
    /// A value in a register.
    pub fn new(ty: Type, lanes: Vec<Lane>) -> Self {
        debug_assert_eq!((lanes.len() as u32, lanes[0].bits.width), (count(ty), width(ty)));
        Self { ty, lanes, form: Form::Register }
    }

    /// The same in every lane.
    pub fn splat(ty: Type, lane: Lane) -> Self {
        Self::new(ty, vec![lane; count(ty) as usize])
    }

    /// An immediate with these bits in every lane.
    pub fn constant(t: &Terms, ty: Type, bits: i128) -> Self {
        Self::splat(ty, Lane::new(t, t.constant(width(ty), bits as u128))).in_form(Form::Immediate)
    }

    /// What `undef` gives.
    pub fn undefined(t: &Terms, ty: Type) -> Self {
        Self::splat(ty, Lane::undefined(t, width(ty)))
    }

    /// The same value as another sort of operand.
    #[must_use]
    pub fn in_form(self, form: Form) -> Self {
        Self { form, ..self }
    }

    /// The bits of a scalar, or of a vector's first lane.
    pub fn bits(&self) -> Term {
        self.lanes[0].bits
    }

    /// How many bits all its lanes have.
    pub fn size(&self) -> u32 {
        count(self.ty) * width(self.ty)
    }

    /// Whether some lane is poison.
    pub fn is_poison(&self, t: &Terms) -> Term {
        t.any(self.lanes.iter().map(|lane| lane.poison))
    }

    /// Whether some bit is undefined.
    pub fn has_undefined(&self, t: &Terms) -> Term {
        t.any(self.lanes.iter().map(|lane| t.is_nonzero(lane.undefined)))
    }

    /// Whether some lane is a NaN.
    pub fn has_nan(&self, t: &Terms) -> Term {
        let floats = Format::of(self.ty).map(|format| Floats { t, format });
        t.any(self.lanes.iter().filter_map(|lane| Some(floats?.is_nan(lane.bits))))
    }

    pub(crate) fn from_parts(t: &Terms, ty: Type, parts: &[Lane]) -> Self {
        let lane = |index| join(t, &cut(t, parts, index * width(ty), width(ty)));
        Self::new(ty, (0..count(ty)).map(lane).collect())
    }

    /// Its register, read as another type. Lane 0 is lowest, and bits that it lacks are undefined.
    #[must_use]
    pub fn reinterpret(&self, t: &Terms, ty: Type) -> Self {
        Self::from_parts(t, ty, &self.lanes).in_form(self.form)
    }

    /// As [`reinterpret`](Self::reinterpret), but an integer is extended with its sign.
    #[must_use]
    pub fn resize(&self, t: &Terms, ty: Type) -> Self {
        if [ty, self.ty].iter().all(|ty| ty.is_integer() && !ty.is_vector()) {
            let lane = self.lanes[0].moved(|term| t.sext(term, width(ty)));
            return Self::splat(ty, lane).in_form(self.form);
        }
        self.reinterpret(t, ty)
    }

    /// `yes` if `test` holds, and else `no`, which has the same type.
    pub fn select(t: &Terms, test: Term, yes: &Self, no: &Self) -> Self {
        let lanes = yes.lanes.iter().zip(&no.lanes).map(|(&a, &b)| Lane::select(t, test, a, b));
        let form = if yes.form == no.form { yes.form } else { Form::Register };
        Self::new(yes.ty, lanes.collect()).in_form(form)
    }

    /// What it is on one input: `0x0c (12)`, with `?` for an undefined digit, or `<1, 2>`.
    pub fn show(&self, run: &Run<'_>) -> String {
        let lanes: Vec<_> = self.lanes.iter().map(|lane| lane.show(self.ty, run)).collect();
        if self.ty.is_vector() { format!("<{}>", lanes.join(", ")) } else { lanes.concat() }
    }
}
