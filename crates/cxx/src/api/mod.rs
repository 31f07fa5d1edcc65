//! The model of LLVM's API: what the evaluator's [`Api`] answers.
//!
//! Each file answers for one kind of receiver, by the name of the method. They are written as
//! methods of the evaluator that only this module can see. What can be said in terms of the rest is
//! written in C++, in `code/model.h`.

mod analysis;
mod apint;
mod building;
mod constants;
mod construction;
mod containers;
mod floats;
mod function;
mod math;
mod members;
mod memory;
mod mir;
mod nodes;
mod symbolic;
mod symbolic_apint;
mod symbolic_bits;
mod symbolic_math;
mod tables;
mod target;
mod target_parser;
mod types;

use isel_dag::Value;
use isel_hooks::KnownBits;

use crate::eval::{Api, Call, Evaluator, Modelled};
use crate::syntax::ast::{Name, Path};
use crate::value::{Cell, ExprValue, NodePart, Outcome, Singleton, Val};
use tables::Tables;

/// The model, with the generated tables that have been asked for so far.
#[derive(Default)]
pub(crate) struct Llvm {
    tables: Tables,
}

impl Api for Llvm {
    fn method(
        &self,
        evaluator: &mut Evaluator<'_, '_>,
        receiver: &ExprValue,
        call: &Call<'_>,
    ) -> Modelled {
        if evaluator.decisions.is_some()
            && let Some(val) = evaluator.symbolic_method(receiver, call)?
        {
            return Ok(Some(val));
        }
        match receiver.get() {
            Val::Value(value) => evaluator.value_method(value, call),
            Val::Mir(object) => evaluator.mir_method(&object, call),
            Val::Node(node) => evaluator.node_method(node, call),
            Val::Use(at) => evaluator.use_method(at, call),
            Val::NodePart(NodePart::Uses | NodePart::Users, _)
            | Val::List(_)
            | Val::Optional(_)
            | Val::Text(_) => evaluator.container_method(receiver, call),
            Val::NodePart(part, node) => evaluator.part_method(part, node, call),
            Val::Type(ty) => types::method(ty, call),
            Val::ApInt(value) => apint::method(value, receiver, call),
            Val::ApFloat(float) => floats::method(&float, receiver, call),
            number @ (Val::Int(_) | Val::Scalable(_) | Val::Symbol(_)) => {
                types::wrapper_method(number, call)
            }
            Val::Record(record) => evaluator.record_method(record, call),
            Val::Object(map) if &*map.class == "map" && call.name == "at" => Ok(call
                .arguments
                .first()
                .and_then(|key| map.field(&key.shown()?))
                .map(|cell| cell.get())),
            Val::Singleton(Singleton::Dag) => evaluator.dag_method(call),
            Val::Singleton(singleton) => evaluator.target_method(singleton, call),
            _ => Ok(None),
        }
    }

    fn function(&self, evaluator: &mut Evaluator<'_, '_>, call: &Call<'_>) -> Modelled {
        if let Some((name, ty)) = math::builtin(call.name) {
            let template = &[Val::CxxType(crate::value::CxxType::Int(ty))];
            return self.function(evaluator, &Call { name, template, ..*call });
        }
        let families: [&dyn Fn(&mut Evaluator<'_, '_>) -> Modelled; 11] = [
            &|evaluator| evaluator.symbolic_function(call),
            &|evaluator| evaluator.node_function(call),
            &|_| math::function(call),
            &|_| apint::function(call),
            &|_| types::function(call),
            &|_| floats::function(call),
            &|evaluator| evaluator.container_function(call),
            &|evaluator| evaluator.target_function(call),
            &|evaluator| evaluator.target_parser_function(call),
            &|evaluator| evaluator.table_function(&self.tables, call),
            &|evaluator| evaluator.mir_function(call),
        ];
        families.iter().find_map(|family| family(evaluator).transpose()).transpose()
    }

    fn field(&self, evaluator: &mut Evaluator<'_, '_>, of: &Val, name: &str) -> Option<Val> {
        match (of, name) {
            (Val::Type(_), "SimpleTy") => Some(of.clone()),
            (Val::Record(record), _) => evaluator.record_field(*record, name),
            (Val::Singleton(Singleton::Options), _) => evaluator.target_option(name),
            (Val::NodePart(NodePart::Access, node), "AddrSpace") => {
                Some(evaluator.access(*node).ok()?.address_space.into())
            }
            _ => None,
        }
    }

    fn constant(&self, evaluator: &mut Evaluator<'_, '_>, path: &Path) -> Option<Val> {
        evaluator.modelled_constant(path)
    }

    fn member(
        &self,
        evaluator: &mut Evaluator<'_, '_>,
        of: Singleton,
        name: &Name,
    ) -> Outcome<Option<Cell>> {
        evaluator.member(of, name)
    }

    fn has_feature(&self, evaluator: &mut Evaluator<'_, '_>, feature: &Val) -> Outcome<bool> {
        evaluator.has_feature(feature)
    }
}

pub(crate) fn is_optimizing(evaluator: Evaluator<'_, '_>) -> bool {
    evaluator.opt_level() > 0
}

/// Runs the constructors of the target machine and the subtarget. `cpu` is empty if none is named.
pub(crate) fn construct_subtarget(mut evaluator: Evaluator<'_, '_>, cpu: &str, flags: &str) {
    evaluator.set_up(cpu, flags);
}

/// Whether the selector's `runOnMachineFunction` leaves this subtarget's functions to another.
pub(crate) fn selector_declines(mut evaluator: Evaluator<'_, '_>) -> bool {
    let (selector, function) = (Singleton::Selector.into(), Singleton::Function.into());
    let ran = evaluator.method(&selector, &"runOnMachineFunction".into(), &[], &[function]);
    ran.is_ok_and(|result| result.is_some_and(|result| result.truth() == Some(false)))
}

/// `SelectionDAG::computeKnownBits`, which asks the backend about its own nodes.
pub(crate) fn known_bits(evaluator: Evaluator<'_, '_>, value: Value) -> Outcome<KnownBits> {
    Ok(evaluator.analysis()?.bits(value, 0))
}

/// The width of a pointer into address space 0.
pub(crate) fn pointer_bits(evaluator: Evaluator<'_, '_>) -> Option<u32> {
    evaluator.pointer_type().ok()?.bits()
}

/// Whether the machine is big-endian, if that is known.
pub(crate) fn is_big_endian(evaluator: Evaluator<'_, '_>) -> Option<bool> {
    Some(!evaluator.is_little_endian().ok()?)
}
