//! Known bits and sign bits, as `SelectionDAG` computes them.

mod bits;

use isel_dag::{Dag, Value};

pub use bits::KnownBits;
pub(crate) use bits::low_bits;

impl KnownBits {
    /// What is known of `value` without any of the backend's C++.
    pub fn of(dag: &Dag, value: Value) -> Self {
        let width = dag.type_of(value).element().bits().unwrap_or(0);
        match dag[value.node].integer() {
            Some(constant) => Self::exactly(width, constant as u128),
            None => Self::undetermined(width),
        }
    }
}
