//! Loads and stores: `LoadSDNode` and `StoreSDNode`.

use isel_dag::{Extension, Flags, Indexing, Isd, Type};
use isel_term::{Format, Term};

use crate::Evaluated;
use crate::behaviour::Action;
use crate::evaluator::Evaluator;
use crate::value::{Value, count, modelled, width};

/// What a load or a store says besides its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// The type that lies in memory.
    pub memory_type: Type,
    /// How a load fills a wider result.
    pub extension: Option<Extension>,
    /// How it updates its address.
    pub indexing: Option<Indexing>,
}

impl Access {
    /// One that neither converts nor updates.
    pub fn plain(memory_type: Type) -> Self {
        Self { memory_type, extension: None, indexing: None }
    }

    fn bytes(self) -> Evaluated<u32> {
        let ty = modelled(self.memory_type)?;
        match ty.is_vector() && !width(ty).is_multiple_of(8) {
            true => Err(format!("the layout of `{ty}` in memory is not modelled")),
            false => Ok(count(ty) * width(ty).div_ceil(8)),
        }
    }
}

impl Evaluator<'_> {
    /// A value that is used as an address, and so must be defined.
    pub(crate) fn address(&self, value: &Value) -> Term {
        let t = self.terms;
        let lane = value.lanes[0].moved(|term| t.zext(term, width(self.machine.pointer)));
        self.note_when(lane.is_open(t), Action::UndefinedBehaviour);
        lane.bits
    }

    /// The address to use, and for an indexed access the one that it leaves.
    fn indexed(&self, access: Access, at: &[Value]) -> Evaluated<(Term, Option<Value>)> {
        use Indexing::*;
        let (indexing, base, offset) = match (access.indexing, at) {
            (None, [base, ..]) => return Ok((self.address(base), None)),
            (Some(indexing), [base, offset, ..]) => (indexing, base, offset),
            _ => return Err("an access lacks its address".into()),
        };
        let step =
            if matches!(indexing, PreIncrement | PostIncrement) { Isd::ADD } else { Isd::SUB };
        let next =
            self.convert(step, &[base.clone(), offset.resize(self.terms, base.ty)], base.ty)?;
        let used = if matches!(indexing, PreIncrement | PreDecrement) { &next } else { base };
        Ok((self.address(used), Some(next)))
    }

    fn convert(&self, opcode: Isd, operands: &[Value], ty: Type) -> Evaluated<Value> {
        Ok(self.generic(opcode, operands, &[ty], Flags::NONE)?.expect("it is built in").remove(0))
    }

    /// The value, and then the new address if it is indexed. `at` is the base, and any offset.
    pub fn load(&self, access: Access, at: &[Value], ty: Type) -> Evaluated<Vec<Value>> {
        let (t, bytes, narrow) = (self.terms, access.bytes()?, access.memory_type);
        let (address, next) = self.indexed(access, at)?;
        let lanes = (0..bytes).map(|offset| self.log.borrow().byte(t, address, offset)).collect();
        self.note(Action::Load { address, bytes });
        let read = Value::new(Type::vector(Type::I8, bytes, false), lanes);
        let mut value = self.bitcast(&read, narrow).unwrap_or_else(|| {
            // An `i1` takes a whole byte, of which the rest is zero.
            let whole = self.bitcast(&read, Type::integer(8 * bytes)).expect("the sizes are equal");
            let lane = whole.lanes[0].any_extend(t, width(narrow));
            Value::splat(narrow, lane.poisoned(t, t.ne(t.zext(lane.bits, 8 * bytes), whole.bits())))
        });
        if narrow != ty {
            let opcode = match access.extension {
                _ if Format::of(ty).is_some() => Isd::FP_EXTEND,
                Some(Extension::Sign) => Isd::SIGN_EXTEND,
                Some(Extension::Zero) => Isd::ZERO_EXTEND,
                _ => Isd::ANY_EXTEND,
            };
            value = self.convert(opcode, &[value], ty)?;
        }
        Ok([value].into_iter().chain(next).collect())
    }

    /// The new address, if it is indexed.
    pub fn store(&self, access: Access, value: &Value, at: &[Value]) -> Evaluated<Vec<Value>> {
        let (bytes, narrow) = (access.bytes()?, access.memory_type);
        let (address, next) = self.indexed(access, at)?;
        let opcode = if Format::of(narrow).is_some() { Isd::FP_ROUND } else { Isd::TRUNCATE };
        let value = match value.ty == narrow {
            true => value.clone(),
            false => self.convert(opcode, std::slice::from_ref(value), narrow)?,
        };
        let padded = match value.size() == 8 * bytes {
            true => value.clone(),
            false => value.reinterpret(self.terms, Type::integer(8 * bytes)),
        };
        let bytes = self.bitcast(&padded, Type::vector(Type::I8, bytes, false));
        self.note(Action::Store {
            address,
            value,
            bytes: bytes.expect("the sizes are equal").lanes,
        });
        Ok(next.into_iter().collect())
    }
}
