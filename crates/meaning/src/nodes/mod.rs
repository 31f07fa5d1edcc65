//! What LLVM's generic nodes compute, after `ISDOpcodes.h` and the language reference.
//!
//! Most nodes work lane by lane, and a scalar is one lane. A condition code is passed as its
//! number, and a type as the width of its elements. Chains and glue are not operands here: the
//! order in which nodes are applied is the order of their effects.

mod compare;
mod float;
mod integer;
mod memory;
mod standard;
mod vector;

use isel_dag::{Flags, Isd, Property, Type};
use isel_term::{Format, Rounding, Terms};

pub(crate) use float::{Floats, obeys_mode};
pub use memory::Access;

use crate::Evaluated;
use crate::behaviour::Action;
use crate::evaluator::Evaluator;
use crate::value::{Lane, Value, count, width};

/// The node that a strict one is when nothing traps and the rounding mode is the default.
pub(crate) fn relaxed(opcode: Isd) -> Isd {
    match opcode {
        Isd::STRICT_FSETCC | Isd::STRICT_FSETCCS => Isd::SETCC,
        _ if opcode.has(Property::Strict) => {
            Isd::from_cpp_name(&opcode.cpp_name().replace("STRICT_", "")).unwrap_or(opcode)
        }
        _ => opcode,
    }
}

/// How many operands a node with a built-in meaning takes, at least and at most.
pub(crate) fn arity(opcode: Isd) -> Option<(usize, usize)> {
    use Isd::*;
    let exactly = match opcode {
        BUILD_VECTOR | CONCAT_VECTORS => return Some((1, usize::MAX)),
        VECTOR_SHUFFLE => return Some((3, usize::MAX)),
        FP_ROUND | FP_TO_SINT_SAT | FP_TO_UINT_SAT => return Some((1, 2)),
        UNDEF | POISON => 0,
        BR | BRIND | BITCAST | AssertAlign => 1,
        BRCOND | AssertSext | AssertZext | ADDC | ADDE | SUBC | SUBE | BUILD_PAIR => 2,
        SMUL_LOHI | UMUL_LOHI | SDIVREM | UDIVREM => 2,
        SADDO | UADDO | SSUBO | USUBO | SMULO | UMULO => 2,
        SETCC | SELECT | VSELECT | UADDO_CARRY | USUBO_CARRY => 3,
        BR_CC => 4,
        SELECT_CC => 5,
        _ => integer::arity(opcode).or(float::arity(opcode)).or(vector::arity(opcode))?,
    };
    Some((exactly, exactly))
}

/// Whether the operands of a node have the type of its result. A shift's amount may be taken to.
pub(crate) fn is_uniform(opcode: Isd) -> bool {
    use Isd::*;
    matches!(opcode, AssertSext | AssertZext | ADDC | ADDE | SUBC | SUBE)
        || matches!(opcode, SMUL_LOHI | UMUL_LOHI | SDIVREM | UDIVREM | VECTOR_REVERSE)
        || integer::is_uniform(opcode)
        || float::is_uniform(opcode)
}

/// How many results a node with a built-in meaning has.
pub(crate) fn results(opcode: Isd) -> usize {
    use Isd::*;
    match opcode {
        BR | BRIND | BRCOND | BR_CC | STORE => 0,
        SMUL_LOHI | UMUL_LOHI | SDIVREM | UDIVREM | UADDO_CARRY | USUBO_CARRY => 2,
        SADDO | UADDO | SSUBO | USUBO | SMULO | UMULO => 2,
        _ => 1,
    }
}

fn ill_typed(opcode: Isd, x: &[Value], types: &[Type]) -> String {
    let name = opcode.tablegen_name().unwrap_or(opcode.cpp_name());
    let from: Vec<_> = x.iter().map(|value| value.ty.to_string()).collect();
    let to = types.first().map_or(String::new(), |ty| format!(" to {ty}"));
    format!("`{name}` has no meaning from {}{to}", from.join(", "))
}

impl Evaluator<'_> {
    /// The results of a generic node, other than a load or a store. `None` if it has no built-in
    /// meaning.
    pub fn generic(
        &self,
        opcode: Isd,
        x: &[Value],
        types: &[Type],
        flags: Flags,
    ) -> Evaluated<Option<Vec<Value>>> {
        let opcode = relaxed(opcode);
        if arity(opcode).is_none_or(|(least, most)| !(least..=most).contains(&x.len())) {
            return Ok(None);
        }
        let values = match (results(opcode), types) {
            (0, _) => self.branch(opcode, x).map(|()| vec![]),
            (1, [ty, ..]) => self.single(opcode, x, *ty, flags).map(|value| vec![value]),
            (2, [ty, ..]) => self.pair(opcode, x, [*ty, *types.get(1).unwrap_or(ty)]),
            _ => None,
        };
        values.map(Some).ok_or_else(|| ill_typed(opcode, x, types))
    }

    /// `None` if the types do not suit the node.
    fn single(&self, opcode: Isd, x: &[Value], ty: Type, flags: Flags) -> Option<Value> {
        use Isd::*;
        let t = self.terms;
        Some(match opcode {
            UNDEF => Value::undefined(t, ty),
            POISON => Value::splat(ty, Lane::undefined(t, width(ty)).poisoned(t, t.truth(true))),
            BITCAST => self.bitcast(&x[0], ty)?,
            BUILD_PAIR => Value::from_parts(t, ty, &[x[0].lanes[0], x[1].lanes[0]]),
            AssertAlign => x[0].clone(),
            AssertSext | AssertZext => {
                let from = t.known(x[1].bits()).filter(|from| (1..=128).contains(from))? as u32;
                for Lane { bits, .. } in x[0].lanes.iter().copied() {
                    let low = t.zext(bits, from.min(bits.width));
                    let extend = if opcode == AssertSext { Terms::sext } else { Terms::zext };
                    self.note_when(
                        t.ne(extend(t, low, bits.width), bits),
                        Action::UndefinedBehaviour,
                    );
                }
                x[0].clone()
            }
            SETCC => self.boolean(&self.compare(&x[0], &x[1], &x[2], flags)?, x[0].ty, ty)?,
            SELECT | VSELECT => self.choose(&self.condition(&x[0]), &x[1], &x[2], ty)?,
            SELECT_CC => {
                self.choose(&self.compare(&x[0], &x[1], &x[4], flags)?, &x[2], &x[3], ty)?
            }
            ADDC | ADDE | SUBC | SUBE => {
                let carry = &self.machine.carry;
                let is_inverted = self.machine.inverts_borrow && matches!(opcode, SUBC | SUBE);
                let turn = |it: Value| {
                    let bits = t.xor(it.bits(), t.truth(is_inverted));
                    Value::splat(Type::I1, Lane { bits, ..it.lanes[0] })
                };
                let before = match opcode {
                    ADDE | SUBE => turn(self.read(carry, Type::I1).ok()?.0),
                    _ => Value::constant(t, Type::I1, 0),
                };
                let wide = if matches!(opcode, ADDC | ADDE) { UADDO_CARRY } else { USUBO_CARRY };
                let operands = [x[0].clone(), x[1].clone(), before];
                let [sum, after] = self.pair(wide, &operands, [ty, Type::I1])?.try_into().ok()?;
                self.note(Action::Write { register: carry.to_string(), value: turn(after) });
                sum
            }
            _ if vector::arity(opcode).is_some() => self.vector(opcode, x, ty)?,
            _ => self.by_lane(opcode, x, ty, flags, Rounding::NearestEven)?,
        })
    }

    fn by_lane(
        &self,
        opcode: Isd,
        x: &[Value],
        ty: Type,
        flags: Flags,
        mode: Rounding,
    ) -> Option<Value> {
        let lane = |index: usize| {
            // A scalar beside vectors, such as the type of a `sext_inreg`, is for every lane.
            let of = |value: &Value| match value.lanes[..] {
                [only] => Some(only),
                ref all => (all.len() == count(ty) as usize).then(|| all[index]),
            };
            let lanes: Vec<Lane> = x.iter().map(of).collect::<Option<_>>()?;
            match integer::arity(opcode) {
                Some(_) => self.integer(opcode, &lanes, width(ty), flags),
                None => {
                    let formats = (Format::of(x[0].ty), Format::of(ty));
                    self.float(opcode, &lanes, formats, width(ty), flags, mode)
                }
            }
        };
        Some(Value::new(ty, (0..count(ty) as usize).map(lane).collect::<Option<_>>()?))
    }

    /// A node that [`obeys_mode`], in a mode that is numbered as `llvm::RoundingMode` is. Any other
    /// number gives poison.
    pub(crate) fn rounded(
        &self,
        opcode: Isd,
        x: &[Value],
        ty: Type,
        mode: &Value,
    ) -> Evaluated<Value> {
        use Rounding::*;
        let (t, number) = (self.terms, mode.lanes[0]);
        let zero = Lane::new(t, t.constant(width(ty), 0));
        let mut value = Value::splat(ty, zero.poisoned(t, t.truth(true)));
        for (index, mode) in (0..).zip([TowardZero, NearestEven, Up, Down, NearestAway]) {
            let is_it = t.and_not(t.is(number.bits, index), number.is_open(t));
            if t.known(is_it) != Some(0) {
                let found = self.by_lane(opcode, x, ty, Flags::NONE, mode);
                value = Value::select(
                    t,
                    is_it,
                    &found.ok_or_else(|| ill_typed(opcode, x, &[ty]))?,
                    &value,
                );
            }
        }
        Ok(value)
    }

    /// The nodes with two results.
    fn pair(&self, opcode: Isd, x: &[Value], [ty, second]: [Type; 2]) -> Option<Vec<Value>> {
        use Isd::*;
        let t = self.terms;
        let plain = |opcode, x: &[Value]| self.single(opcode, x, ty, Flags::NONE);
        let both = |first, second| Some(vec![plain(first, x)?, plain(second, x)?]);
        let operation = match opcode {
            SMUL_LOHI => return both(MUL, MULHS),
            UMUL_LOHI => return both(MUL, MULHU),
            SDIVREM => return both(SDIV, SREM),
            UDIVREM => return both(UDIV, UREM),
            SADDO | UADDO | UADDO_CARRY => ADD,
            SSUBO | USUBO | USUBO_CARRY => SUB,
            _ => MUL,
        };
        let step = |a: &Value, b: &Value| {
            let result = plain(operation, &[a.clone(), b.clone()]).filter(|_| a.ty == b.ty)?;
            let is_signed = matches!(opcode, SADDO | SSUBO | SMULO);
            let overflows = a.lanes.iter().zip(&b.lanes).map(|(&a, &b)| {
                self.whole(&[a, b], integer::overflows(t, operation, is_signed, a.bits, b.bits))
            });
            Some((result, overflows.collect::<Vec<_>>()))
        };
        let (mut result, mut overflows) = step(&x[0], &x[1])?;
        if let Some(carry) = x.get(2).filter(|carry| carry.lanes.len() == overflows.len()) {
            let widen = |lane: Lane| lane.moved(|term| t.zext(term, width(ty)));
            let carry = Value::new(ty, self.condition(carry).into_iter().map(widen).collect());
            let again;
            (result, again) = step(&result, &carry)?;
            for (first, again) in overflows.iter_mut().zip(again) {
                *first = self.whole(&[*first, again], t.or(first.bits, again.bits));
            }
        }
        Some(vec![result, self.boolean(&overflows, ty, second)?])
    }

    /// `bitconvert`, which goes by way of memory: on a big-endian machine, lane 0 is the highest.
    pub(crate) fn bitcast(&self, value: &Value, ty: Type) -> Option<Value> {
        let turn = |mut value: Value| {
            if self.machine.is_big_endian {
                value.lanes.reverse();
            }
            value
        };
        let cast = turn(turn(value.clone()).reinterpret(self.terms, ty));
        (cast.size() == value.size()).then_some(cast)
    }
}
