//! Each form in which an operation comes out of type legalization, as a [`Probe`].
//!
//! Which type an action is looked up by differs between opcodes, and follows
//! `SelectionDAGLegalize::LegalizeOp`.

use isel_cxx::{Legality, TableEntry, Unknown};
use isel_dag::{CondCode, Extension, Isd, Property, Type};
use isel_source::Span;

use super::probe::Operand::{self, Chain, Opaque};
use super::probe::Probe;
use super::shapes::{Domain, Shape};

type Probes = Result<Vec<Probe>, Unknown>;

const CHAIN: Type = Type::CHAIN;
const INTEGERS: [Type; 6] =
    [Type::I1, Type::I8, Type::I16, Type::I32, Type::I64, Type::integer(128)];
const FLOATS: [Type; 4] = [Type::float(16), Type::BF16, Type::F32, Type::F64];
const INTEGER_CODES: &str = "seteq setne setgt setge setlt setle setugt setuge setult setule";
/// Floats have those of integers too, for when a NaN does not matter.
const FLOAT_CODES: &str = "setoeq setogt setoge setolt setole setone seto setuo setueq setune";

pub(super) struct Forms<'l, 'a> {
    pub legality: &'l Legality<'l, 'a>,
    pub pointer: Type,
}

pub(super) fn width(ty: Type) -> u32 {
    ty.element().bits().unwrap_or(0)
}

fn is_scalar_integer(ty: Type) -> bool {
    ty.is_integer() && !ty.is_vector()
}

/// The one legal integer, if there is just one. Pointers and conditions can have no other type,
/// whatever the triple.
pub(super) fn only_integer(legality: &Legality<'_, '_>) -> Option<Type> {
    let mut integers = legality.types.iter().copied().filter(|&it| is_scalar_integer(it));
    integers.next().filter(|_| integers.next().is_none())
}

/// `ty`, with other elements.
fn with_element(ty: Type, element: Type) -> Type {
    ty.lanes().map_or(element, |lanes| Type::vector(element, lanes, ty.is_scalable()))
}

/// The types that `ty` may be extended from, or truncated to.
fn narrower(ty: Type) -> impl Iterator<Item = Type> {
    let elements = if ty.is_float() { &FLOATS[..] } else { &INTEGERS[..] };
    elements.iter().filter(move |&&it| width(it) < width(ty)).map(move |&it| with_element(ty, it))
}

/// `(s32)`, as a memory operand prints its type.
fn size(ty: Type) -> String {
    let scale = if ty.is_scalable() { "vscale x " } else { "" };
    match ty.lanes() {
        Some(lanes) => format!("(<{scale}{lanes} x s{}>)", width(ty)),
        None => format!("(s{})", width(ty)),
    }
}

impl Forms<'_, '_> {
    fn is_legal(&self, ty: Type) -> bool {
        self.legality.types.contains(&ty)
    }

    pub fn integers(&self) -> impl Iterator<Item = Type> {
        self.legality.types.iter().copied().filter(|&it| is_scalar_integer(it))
    }

    /// The narrowest legal integer that holds one of this width.
    fn promoted(&self, bits: u32) -> Option<Type> {
        self.integers().find(|&it| width(it) >= bits)
    }

    /// What is left of an integer that a hook has chosen, once types are legal.
    fn legalized(&self, chosen: Result<Type, Unknown>) -> Result<Type, Unknown> {
        let ty = chosen.or_else(|why| only_integer(self.legality).ok_or(why))?;
        Ok(self.promoted(width(ty)).or(self.integers().last()).unwrap_or(ty))
    }

    /// The type of a comparison of two `ty`s. It is born as `i1`, and stays so if that is legal.
    pub fn condition(&self, ty: Type) -> Result<Type, Unknown> {
        let born = with_element(ty, Type::I1);
        if self.is_legal(born) {
            return Ok(born);
        }
        if !ty.is_vector() {
            return self.legalized(self.legality.condition_type(ty));
        }
        match self.legality.condition_type(ty)? {
            chosen if self.is_legal(chosen) && chosen.is_vector() => Ok(chosen),
            _ => {
                let why = "the type of a comparison is no legal vector";
                Err(Unknown::new("getSetCCResultType", why, Span::NONE))
            }
        }
    }

    fn amount(&self, ty: Type) -> Result<Operand, Unknown> {
        if ty.is_vector() {
            return Ok(Opaque(ty));
        }
        Ok(Opaque(self.legalized(self.legality.shift_amount_type(ty))?))
    }

    /// The forms of `opcode` on `ty`, which is a legal type or `ch`.
    pub fn of(&self, opcode: Isd, shape: Shape, ty: Type) -> Probes {
        let plain = opcode.without_strictness().unwrap_or(opcode);
        let mut probes = self.plain(plain, shape, ty)?;
        if opcode.has(Property::Strict) {
            for probe in &mut probes {
                probe.opcode = opcode;
                probe.operands.insert(0, Chain);
                probe.results.push(CHAIN);
                if let TableEntry::Operation(looked_up, _) = &mut probe.entries[0] {
                    *looked_up = opcode;
                }
            }
            probes.retain(|_| plain != Isd::SETCC || ty.is_float());
        }
        Ok(probes)
    }

    fn plain(&self, opcode: Isd, shape: Shape, ty: Type) -> Probes {
        let same = |count| vec![Opaque(ty); count];
        let one = |results: &[Type], operands| vec![Probe::new(opcode, ty, results, operands)];
        let is_integer = is_scalar_integer(ty);
        Ok(match shape {
            Shape::Effect => self.effect(opcode, ty)?.into_iter().collect(),
            _ if !Domain::Numbers.has(ty) => vec![],
            Shape::Uniform(domain, count) if domain.has(ty) => one(&[ty], same(count)),
            Shape::Shift(count) if ty.is_integer() => {
                one(&[ty], [same(count), vec![self.amount(ty)?]].concat())
            }
            Shape::TwoResults if is_integer => one(&[ty, ty], same(2)),
            Shape::ShiftParts if is_integer => {
                one(&[ty, ty], vec![Opaque(ty), Opaque(ty), self.amount(ty)?])
            }
            Shape::Overflow if is_integer => one(&[ty, self.condition(ty)?], same(2)),
            Shape::GluedCarry if is_integer => {
                let carry = matches!(opcode, Isd::ADDE | Isd::SUBE).then_some(Operand::Carry(ty));
                one(&[ty, Type::GLUE], same(2).into_iter().chain(carry).collect())
            }
            Shape::Conversion(from, to) if to.has(ty) => {
                let sources = self.legality.types.iter().filter(|&&it| from.has(it));
                sources.filter_map(|&source| self.conversion(opcode, source, ty)).collect()
            }
            Shape::Half if ty.is_float() && !ty.is_vector() && width(ty) > 16 => {
                let Some(bits) = self.promoted(16) else { return Ok(vec![]) };
                match opcode {
                    Isd::FP16_TO_FP | Isd::BF16_TO_FP => one(&[ty], vec![Opaque(bits)]),
                    _ => one(&[bits], same(1)),
                }
            }
            Shape::ExtendInRegister if ty.is_integer() => narrower(ty)
                .map(|inner| {
                    let leaf = Operand::leaf(format!("ValueType:ch:{inner}"), &inner.to_string());
                    Probe::new(opcode, ty, &[ty], vec![Opaque(ty), leaf])
                        .entry(TableEntry::Operation(opcode, inner))
                        .variant(format!("from {inner}"))
                })
                .collect(),
            Shape::Comparison => self.comparisons(opcode, ty)?,
            Shape::Select if opcode == Isd::SELECT || ty.is_vector() => {
                let chooser = if opcode == Isd::SELECT { ty.element() } else { ty };
                one(&[ty], vec![Opaque(self.condition(chooser)?), Opaque(ty), Opaque(ty)])
            }
            Shape::Load => self.loads(ty),
            Shape::Store => self.stores(ty),
            Shape::Atomic if is_integer => self.atomics(opcode, ty)?,
            Shape::Constant if !ty.is_vector() && ty.is_float() == (opcode == Isd::ConstantFP) => {
                // No short immediate holds either, shifted or not.
                let value = ty.wrap(0x5a3c_96e1_7b2d_4c59).to_string();
                let value = if ty.is_float() { "1.234375e+03" } else { &value };
                vec![Probe::new(opcode, ty, &[ty], vec![]).details(format!("<{value}>"))]
            }
            Shape::Address if ty == self.pointer => {
                let details = match opcode {
                    Isd::FrameIndex | Isd::JumpTable => "<0>",
                    Isd::ConstantPool => "<double 2.500000e+00> 0",
                    Isd::BlockAddress => "<@f, %next> 0",
                    _ => "<ptr @g> 0",
                };
                vec![Probe::new(opcode, ty, &[ty], vec![]).details(details.to_owned())]
            }
            Shape::Lanes(domain) if domain.has(ty) => self.lanes(opcode, ty)?.into_iter().collect(),
            _ => vec![],
        })
    }

    fn conversion(&self, opcode: Isd, from: Type, to: Type) -> Option<Probe> {
        use Isd::*;
        let has_same_lanes = with_element(from, to.element()) == to;
        let exists = match opcode {
            BITCAST => {
                from != to && (from.bits(), from.is_scalable()) == (to.bits(), to.is_scalable())
            }
            SIGN_EXTEND | ZERO_EXTEND | ANY_EXTEND | FP_EXTEND => {
                has_same_lanes && width(from) < width(to)
            }
            TRUNCATE | FP_ROUND => has_same_lanes && width(from) > width(to),
            // These give a `long` or a `long long`.
            LRINT | LROUND => has_same_lanes && width(to) == width(self.pointer).max(32),
            LLRINT | LLROUND => has_same_lanes && width(to) == 64,
            _ => has_same_lanes,
        };
        let mut operands = vec![Opaque(from)];
        if opcode == FP_ROUND {
            operands.push(Operand::leaf(format!("TargetConstant:{}<0>", self.pointer), ""));
        }
        let is_by_source =
            matches!(opcode, SINT_TO_FP | UINT_TO_FP | LRINT | LLRINT | LROUND | LLROUND);
        let entry = TableEntry::Operation(opcode, if is_by_source { from } else { to });
        let probe = Probe::new(opcode, to, &[to], operands).entry(entry);
        exists.then(|| probe.variant(format!("from {from}")))
    }

    fn comparisons(&self, opcode: Isd, ty: Type) -> Probes {
        if opcode == Isd::BR_CC && ty.is_vector() {
            return Ok(vec![]);
        }
        // A `select_cc` compares scalars, and its action goes by what it chooses between.
        let compared = if opcode == Isd::SELECT_CC && ty.is_vector() { self.pointer } else { ty };
        let result = match opcode {
            Isd::SETCC => self.condition(ty)?,
            Isd::SELECT_CC => ty,
            _ => CHAIN,
        };
        let of_floats = if compared.is_float() { FLOAT_CODES } else { "" };
        let words = of_floats.split_whitespace().chain(INTEGER_CODES.split(' '));
        let probe = |word: &str| {
            let code = CondCode::named(word)?;
            let (leaf, side) = (Operand::leaf(format!("{word}:ch"), code.name()), Opaque(compared));
            let operands = match opcode {
                Isd::SETCC => vec![side.clone(), side, leaf],
                Isd::SELECT_CC => vec![side.clone(), side, Opaque(ty), Opaque(ty), leaf],
                _ => vec![Chain, leaf, side.clone(), side, Operand::block()],
            };
            let mut probe = Probe::new(opcode, ty, &[result], operands).variant(word.to_owned());
            probe.entries.push(TableEntry::Condition(code, compared));
            Some(probe)
        };
        Ok(words.filter_map(probe).collect())
    }

    /// The address and the unused offset of a load or a store.
    fn address(&self) -> [Operand; 2] {
        [Opaque(self.pointer), Operand::leaf(format!("undef:{}", self.pointer), "")]
    }

    fn loads(&self, ty: Type) -> Vec<Probe> {
        let operands = [&[Chain][..], &self.address()].concat();
        let load = |memory, more: &str| {
            Probe::new(Isd::LOAD, ty, &[ty, CHAIN], operands.clone())
                .details(format!("<(load {} from %ir.p){more}>", size(memory)))
        };
        let mut probes = vec![load(ty, "")];
        let kinds = [Extension::Any, Extension::Sign, Extension::Zero];
        for &kind in &kinds[..if ty.is_float() { 1 } else { 3 }] {
            probes.extend(narrower(ty).map(|memory| {
                load(memory, &format!(", {} from {memory}", kind.word()))
                    .entry(TableEntry::ExtendingLoad(kind, ty, memory))
                    .variant(format!("from {memory}"))
            }));
        }
        probes
    }

    fn stores(&self, ty: Type) -> Vec<Probe> {
        let operands = [&[Chain, Opaque(ty)][..], &self.address()].concat();
        let store = |memory, more: &str| {
            Probe::new(Isd::STORE, ty, &[CHAIN], operands.clone())
                .details(format!("<(store {} into %ir.p){more}>", size(memory)))
        };
        let truncating = narrower(ty).map(|memory| {
            store(memory, &format!(", trunc to {memory}"))
                .entry(TableEntry::TruncatingStore(ty, memory))
                .variant(format!("to {memory}"))
        });
        [store(ty, "")].into_iter().chain(truncating).collect()
    }

    fn atomics(&self, opcode: Isd, ty: Type) -> Probes {
        let narrowest = match opcode {
            Isd::ATOMIC_CMP_SWAP => self.legality.narrowest_compare_and_swap()?.max(8),
            _ => 8,
        };
        let widths = narrowest..=self.legality.widest_atomic()?;
        let is_held =
            |it: &Type| widths.contains(&width(*it)) && self.promoted(width(*it)) == Some(ty);
        let (address, value) = (Opaque(self.pointer), Opaque(ty));
        let mut probes = Vec::new();
        for memory in INTEGERS.into_iter().filter(is_held) {
            let mut more = String::new();
            let (verb, place, operands) = match opcode {
                Isd::ATOMIC_LOAD => {
                    if memory != ty {
                        more =
                            format!(", {} from {memory}", self.legality.atomic_extension()?.word());
                    }
                    ("load", "from", vec![Chain, address.clone()])
                }
                Isd::ATOMIC_STORE => ("store", "into", vec![Chain, value.clone(), address.clone()]),
                Isd::ATOMIC_CMP_SWAP => {
                    let operands = vec![Chain, address.clone(), value.clone(), value.clone()];
                    ("load store monotonic", "on", operands)
                }
                _ => ("load store", "on", vec![Chain, address.clone(), value.clone()]),
            };
            let results = if opcode == Isd::ATOMIC_STORE { &[CHAIN][..] } else { &[ty, CHAIN] };
            let details = format!("<({verb} monotonic {} {place} %ir.p){more}>", size(memory));
            let variant = (memory != ty).then(|| format!("{memory} in memory"));
            probes.push(Probe {
                variant,
                details,
                memory: Some(memory),
                ..Probe::new(opcode, ty, results, operands)
            });
        }
        Ok(probes)
    }

    fn effect(&self, opcode: Isd, ty: Type) -> Result<Option<Probe>, Unknown> {
        use Isd::*;
        let (pointer, address) = (self.pointer, Opaque(self.pointer));
        let source = Operand::leaf("SrcValue:ch<0x1000>", "");
        let small = |value| Operand::target_constant(Type::I32, value);
        let (value, operands) = match opcode {
            DYNAMIC_STACKALLOC if ty == pointer => {
                (Some(ty), vec![address, Operand::leaf(format!("Constant:{ty}<0>"), "imm")])
            }
            READCYCLECOUNTER | READSTEADYCOUNTER if ty == Type::I64 => (Some(ty), vec![]),
            _ if ty != CHAIN => return Ok(None),
            BR => (None, vec![Operand::block()]),
            BRCOND => (None, vec![Opaque(self.condition(pointer)?), Operand::block()]),
            BRIND | STACKRESTORE => (None, vec![address]),
            BR_JT => (None, vec![Operand::leaf(format!("JumpTable:{pointer}<0>"), ""), address]),
            // Sequentially consistent, between all threads.
            ATOMIC_FENCE => (None, [7, 1].map(|it| Operand::target_constant(pointer, it)).to_vec()),
            TRAP | DEBUGTRAP => (None, vec![]),
            UBSANTRAP => (None, vec![small(1)]),
            PREFETCH => (None, vec![address, small(0), small(3), small(1)]),
            STACKSAVE => (Some(pointer), vec![]),
            VASTART | VAEND => (None, vec![address, source]),
            VAARG => (Some(pointer), vec![address, source, small(4)]),
            VACOPY => (None, vec![address.clone(), address, source.clone(), source]),
            SET_ROUNDING => (None, vec![Opaque(self.legalized(Ok(Type::I32))?)]),
            _ => return Ok(None),
        };
        let results: Vec<_> = value.into_iter().chain([CHAIN]).collect();
        Ok(Some(Probe::new(opcode, ty, &results, [vec![Chain], operands].concat())))
    }

    fn lanes(&self, opcode: Isd, ty: Type) -> Result<Option<Probe>, Unknown> {
        use Isd::*;
        let lane = match ty.element() {
            element if element.is_integer() => self.promoted(width(element)),
            element => Some(element).filter(|&it| self.is_legal(it)),
        };
        let (Some(lanes), Some(lane)) = (ty.lanes(), lane) else { return Ok(None) };
        let index = || self.legalized(self.legality.index_type()).map(Opaque);
        let probe = |result, operands| Probe::new(opcode, ty, &[result], operands);
        Ok(Some(match opcode {
            BUILD_VECTOR | VECTOR_SHUFFLE if ty.is_scalable() => return Ok(None),
            BUILD_VECTOR => probe(ty, vec![Opaque(lane); lanes as usize]),
            SPLAT_VECTOR | SCALAR_TO_VECTOR => probe(ty, vec![Opaque(lane)]),
            INSERT_VECTOR_ELT => probe(ty, vec![Opaque(ty), Opaque(lane), index()?]),
            EXTRACT_VECTOR_ELT => probe(lane, vec![Opaque(ty), index()?]),
            VECTOR_SHUFFLE => {
                // Backwards, and from each operand in turn.
                let mask = (0..lanes).map(|at| (lanes - 1 - at + at % 2 * lanes).to_string());
                let mask = mask.collect::<Vec<_>>().join(",");
                probe(ty, vec![Opaque(ty); 2]).details(format!("<{mask}>"))
            }
            _ => probe(lane, vec![Opaque(ty)]),
        }))
    }
}
