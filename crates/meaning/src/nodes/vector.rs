//! The nodes that move lanes. A shuffle's mask follows its two vectors, as more operands.

use isel_dag::{Flags, Isd, Isd::*, Type};

use crate::evaluator::Evaluator;
use crate::value::{Lane, Value, count, width};

pub(super) fn arity(opcode: Isd) -> Option<usize> {
    Some(match opcode {
        _ if reduction(opcode).or(extension(opcode)).is_some() => 1,
        BUILD_VECTOR | CONCAT_VECTORS | SPLAT_VECTOR | SCALAR_TO_VECTOR | VECTOR_REVERSE => 1,
        EXTRACT_VECTOR_ELT | EXTRACT_SUBVECTOR => 2,
        INSERT_VECTOR_ELT | INSERT_SUBVECTOR | VECTOR_SHUFFLE => 3,
        _ => return None,
    })
}

fn reduction(opcode: Isd) -> Option<Isd> {
    Some(match opcode {
        VECREDUCE_ADD => ADD,
        VECREDUCE_MUL => MUL,
        VECREDUCE_AND => AND,
        VECREDUCE_OR => OR,
        VECREDUCE_XOR => XOR,
        VECREDUCE_SMAX => SMAX,
        VECREDUCE_SMIN => SMIN,
        VECREDUCE_UMAX => UMAX,
        VECREDUCE_UMIN => UMIN,
        _ => return None,
    })
}

fn extension(opcode: Isd) -> Option<Isd> {
    Some(match opcode {
        ANY_EXTEND_VECTOR_INREG => ANY_EXTEND,
        SIGN_EXTEND_VECTOR_INREG => SIGN_EXTEND,
        ZERO_EXTEND_VECTOR_INREG => ZERO_EXTEND,
        _ => return None,
    })
}

impl Evaluator<'_> {
    /// `None` if the types do not suit the node. A scalar may be wider than the lane that it goes
    /// into, and is then cut, or than the lane that it comes from, and is then extended with anything.
    pub(super) fn vector(&self, opcode: Isd, x: &[Value], ty: Type) -> Option<Value> {
        let (t, wanted, first) = (self.terms, count(ty) as usize, &x[0].lanes);
        let index = t.zext(x.last()?.bits(), 64);
        let past = |last: usize| {
            t.or(t.ult(t.like(index, last as i128), index), x[x.len() - 1].lanes[0].is_open(t))
        };
        let all = || x.iter().flat_map(|value| value.lanes.iter().copied());
        let nothing = Lane::undefined(t, width(ty));
        let lanes: Vec<Lane> = match opcode {
            BUILD_VECTOR | CONCAT_VECTORS => all().collect(),
            SPLAT_VECTOR => vec![first[0]; wanted],
            SCALAR_TO_VECTOR => {
                (0..wanted).map(|at| if at == 0 { first[0] } else { nothing }).collect()
            }
            VECTOR_REVERSE => first.iter().rev().copied().collect(),
            VECTOR_SHUFFLE => {
                let both = [&first[..], &x[1].lanes].concat();
                let pick =
                    |at: &Value| Some(*both.get(t.known(at.bits())? as usize).unwrap_or(&nothing));
                x[2..].iter().map(pick).collect::<Option<_>>()?
            }
            EXTRACT_VECTOR_ELT | EXTRACT_SUBVECTOR => {
                let last = first.len().checked_sub(wanted)?;
                let lane = |at: usize| {
                    let starts = (1..=last).filter(|start| start % wanted == 0);
                    let pick = |rest, start| {
                        Lane::select(t, t.is(index, start as i128), first[start + at], rest)
                    };
                    starts.fold(first[at], pick)
                };
                let is_wrong = t.or(past(last), self.is_no_multiple(index, wanted));
                (0..wanted).map(|at| lane(at).poisoned(t, is_wrong)).collect()
            }
            INSERT_VECTOR_ELT | INSERT_SUBVECTOR => {
                let (part, size) = (&x[1].lanes, width(x[0].ty));
                let is_wrong = t.or(
                    past(first.len().checked_sub(part.len())?),
                    self.is_no_multiple(index, part.len()),
                );
                let lane = |(at, &old): (usize, &Lane)| {
                    let (offset, new) =
                        (at % part.len(), part[at % part.len()].any_extend(t, size));
                    Lane::select(t, t.is(index, (at - offset) as i128), new, old)
                        .poisoned(t, is_wrong)
                };
                first.iter().enumerate().map(lane).collect()
            }
            _ => match (reduction(opcode), extension(opcode)) {
                (Some(op), _) => {
                    let step = |a, &b| self.integer(op, &[a, b], width(x[0].ty), Flags::NONE);
                    vec![first[1..].iter().try_fold(first[0], step)?]
                }
                (_, op) => {
                    let extend = |&lane| self.integer(op?, &[lane], width(ty), Flags::NONE);
                    first.iter().take(wanted).map(extend).collect::<Option<_>>()?
                }
            },
        };
        let lanes: Vec<_> = lanes.into_iter().map(|lane| lane.any_extend(t, width(ty))).collect();
        (lanes.len() == wanted).then(|| Value::new(ty, lanes))
    }

    /// A subvector starts at a multiple of its length.
    fn is_no_multiple(&self, index: isel_term::Term, length: usize) -> isel_term::Term {
        let t = self.terms;
        match length {
            1 => t.truth(false),
            _ => t.is_nonzero(t.make(
                isel_term::Op::URem,
                64,
                &[index, t.like(index, length as i128)],
            )),
        }
    }
}
