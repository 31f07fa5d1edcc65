//! Turns the types of a pattern into those of a DAG. The one hard case is `iPTR`.

use isel_dag::{Dag, Isd, Type};
use isel_hooks::Hooks;
use isel_patterns::{Backend, ValueType};

/// What a block's types are measured against.
pub(crate) struct Types<'s> {
    pointer: Option<Type>,
    legal: &'s [Type],
}

impl<'s> Types<'s> {
    pub fn new(legal: &'s [Type], hooks: &dyn Hooks, dag: &Dag) -> Self {
        let pointer = hooks.pointer_bits().map(Type::integer).or_else(|| address_type(dag));
        Self { pointer, legal }
    }

    /// The DAG's type for `ty`. With no triple and no address in the block to go by, `iPTR` is
    /// taken to be `seen`, if that is an integer.
    pub fn resolve(&self, ty: &ValueType<'_>, seen: Type) -> Type {
        let is_scalar_integer = |ty: &Type| ty.is_integer() && !ty.is_vector();
        let guess = || {
            let widest = self.legal.iter().copied().filter(is_scalar_integer);
            Some(seen).filter(is_scalar_integer).or(widest.max_by_key(|ty| ty.bits()))
        };
        ty.dag_type.or(self.pointer).or_else(guess).unwrap_or(Type::I64)
    }

    /// Whether some register class holds `ty`.
    pub fn is_legal(&self, ty: Type) -> bool {
        self.legal.contains(&ty)
    }
}

/// The types that a register class holds in some mode.
pub(crate) fn legal_types(backend: &Backend<'_>) -> Vec<Type> {
    let mut legal = Vec::new();
    for &record in backend.register_classes().iter().flat_map(|class| &class.types) {
        for mode in backend.modes().iter().map(Some).chain([None]) {
            let ty = backend.value_type(record, mode).and_then(|ty| ty.dag_type);
            legal.extend(ty.filter(|ty| !legal.contains(ty)));
        }
    }
    legal
}

fn address_type(dag: &Dag) -> Option<Type> {
    dag.nodes().find_map(|id| match dag[id].opcode.generic()? {
        Isd::LOAD => dag[id].operands.get(1).map(|&address| dag.type_of(address)),
        Isd::STORE => dag[id].operands.get(2).map(|&address| dag.type_of(address)),
        Isd::FrameIndex | Isd::TargetGlobalAddress => dag[id].types.first().copied(),
        _ => None,
    })
}
