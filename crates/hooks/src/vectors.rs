//! Vectors whose lanes are all one constant.

use isel_dag::{Dag, Isd, Payload, Value, low_bits};

/// What `immAllOnesV` matches: a splat of all ones, seen through any bitcasts.
pub fn is_all_ones_vector(dag: &Dag, value: Value) -> bool {
    is_filled(dag, value, u128::MAX, true)
}

/// What `immAllZerosV` matches: a splat of zero bits, seen through any bitcasts.
pub fn is_all_zeros_vector(dag: &Dag, value: Value) -> bool {
    is_filled(dag, value, 0, true)
}

/// Whether every lane that is defined, and at least one is, holds the low bits of `filling`.
pub fn is_filled(dag: &Dag, mut value: Value, filling: u128, or_splat: bool) -> bool {
    while let (true, [inner]) = (dag[value.node].is(Isd::BITCAST), &*dag[value.node].operands) {
        value = *inner;
    }
    let node = &dag[value.node];
    if !(node.is(Isd::BUILD_VECTOR) || or_splat && node.is(Isd::SPLAT_VECTOR)) {
        return false;
    }
    // An operand may be wider than the lane that it fills.
    let mask = low_bits(dag.type_of(value).element().bits().unwrap_or(0));
    let mut lanes = node.operands.iter().filter(|lane| !is_undefined(dag, **lane)).peekable();
    lanes.peek().is_some()
        && lanes.all(|lane| constant_bits(dag, *lane).is_some_and(|n| (n ^ filling) & mask == 0))
}

/// `SDValue::isUndef`.
pub fn is_undefined(dag: &Dag, value: Value) -> bool {
    dag[value.node].is(Isd::UNDEF) || dag[value.node].is(Isd::POISON)
}

/// The bits of an integer or floating-point constant.
pub(crate) fn constant_bits(dag: &Dag, value: Value) -> Option<u128> {
    match dag[value.node].payload {
        Payload::Integer { value, .. } => Some(value as u128),
        Payload::Float(float) => Some(float.bits()),
        _ => None,
    }
}
