//! Which lanes of a vector a question is about, and where a node takes those from.
//!
//! ```text
//! lane 2 of `vector_shuffle<0,4,1,5> a, b`     is lane 1 of `a`
//! lane 0 of `insert_vector_elt v, x, 0`        is `x`, and nothing of `v`
//! ```

use isel_dag::{Isd, Payload, Type, Value, low_bits};

use super::Analysis;

/// One bit for each lane: LLVM's `DemandedElts`. A scalar, or a scalable vector, has one lane.
pub type Lanes = u128;

pub(super) fn count(ty: Type) -> u32 {
    ty.lanes().filter(|_| !ty.is_scalable()).unwrap_or(1)
}

/// Where some lanes come from.
pub(super) enum Sources {
    /// Each is one of these lanes of these values, cut to its width.
    Of(Vec<(Value, Lanes)>),
    /// LLVM does not follow them, since one is undefined or the vector is scalable.
    Untraced,
}

impl Analysis<'_> {
    /// Every lane of `value`.
    pub fn all_lanes(&self, value: Value) -> Lanes {
        low_bits(count(self.dag.type_of(value)))
    }

    /// `None` if the node does more than move lanes about, or has too many.
    pub(super) fn sources(&self, opcode: Isd, value: Value, lanes: Lanes) -> Option<Sources> {
        let (node, ty) = (&self.dag[value.node], self.dag.type_of(value));
        let (operands, length) = (&node.operands, count(ty));
        let first = *operands.first()?;
        let source_length = count(self.dag.type_of(first));
        let index = |at: usize, limit: u32| {
            u32::try_from(self.dag[operands.get(at)?.node].integer()?).ok().filter(|&it| it < limit)
        };
        let wanted = (0..length.min(128)).filter(|&lane| lanes >> lane & 1 == 1);
        let moves_lanes = matches!(
            opcode,
            Isd::BUILD_VECTOR
                | Isd::CONCAT_VECTORS
                | Isd::VECTOR_SHUFFLE
                | Isd::INSERT_VECTOR_ELT
                | Isd::INSERT_SUBVECTOR
                | Isd::EXTRACT_VECTOR_ELT
                | Isd::EXTRACT_SUBVECTOR
        );
        let mut sources = match opcode {
            Isd::SPLAT_VECTOR => vec![(first, 1)],
            _ if !moves_lanes => return None,
            _ if ty.is_scalable() || self.dag.type_of(first).is_scalable() => {
                return Some(Sources::Untraced);
            }
            _ if length.max(source_length) > 128 => return None,
            Isd::BUILD_VECTOR => wanted
                .map(|lane| Some((*operands.get(lane as usize)?, 1)))
                .collect::<Option<_>>()?,
            Isd::CONCAT_VECTORS => {
                let part = |(at, &part): (u32, &Value)| {
                    (
                        part,
                        lanes.checked_shr(at * source_length).unwrap_or(0)
                            & low_bits(source_length),
                    )
                };
                (0..).zip(operands).map(part).collect()
            }
            Isd::VECTOR_SHUFFLE => {
                let Payload::Shuffle(mask) = &node.payload else { return None };
                let mut both = vec![(first, 0), (*operands.get(1)?, 0)];
                for lane in wanted {
                    let Ok(from) = u32::try_from(*mask.get(lane as usize)?) else {
                        return Some(Sources::Untraced);
                    };
                    both.get_mut((from / length) as usize)?.1 |= 1 << (from % length);
                }
                both
            }
            Isd::INSERT_VECTOR_ELT => match index(2, length) {
                Some(at) => vec![(operands[1], lanes >> at & 1), (first, lanes & !(1 << at))],
                None => vec![(*operands.get(1)?, 1), (first, lanes)],
            },
            Isd::INSERT_SUBVECTOR => {
                let (at, part) = (index(2, length)?, self.all_lanes(operands[1]));
                vec![(operands[1], lanes >> at & part), (first, lanes & !(part << at))]
            }
            Isd::EXTRACT_VECTOR_ELT => {
                vec![(first, index(1, source_length).map_or(self.all_lanes(first), |at| 1 << at))]
            }
            _ => vec![(first, lanes << index(1, source_length)?)],
        };
        sources.retain(|it| it.1 != 0);
        Some(Sources::Of(sources))
    }

    /// The constant in these lanes of `value`, if they all hold the same: `isConstOrConstSplat`.
    pub(super) fn constant_in(&self, value: Value, lanes: Lanes) -> Option<i128> {
        let scalar =
            |it: Value| self.dag[it.node].integer().filter(|_| self.width(it) == self.width(value));
        let opcode = self.generic(value)?;
        if !matches!(opcode, Isd::BUILD_VECTOR | Isd::SPLAT_VECTOR) {
            return scalar(value);
        }
        let Sources::Of(all) = self.sources(opcode, value, lanes)? else { return None };
        scalar(all.first()?.0).filter(|_| all.iter().all(|it| it.0 == all[0].0))
    }
}
