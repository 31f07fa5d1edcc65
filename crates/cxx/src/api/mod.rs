//! The model of LLVM's API.
//!
//! Each file answers for one kind of receiver, by the name of the method. `Ok(None)` means that the
//! name is not modelled, and `Err` that it is, but has no known answer here. What can be said in
//! terms of the rest is written in C++, in `model.h`.

mod analysis;
pub(crate) mod apint;
mod building;
mod constants;
mod containers;
mod floats;
mod math;
mod memory;
mod mir;
mod nodes;
mod tables;
mod target;
mod types;

pub(crate) use floats::construct_float;
use isel_dag::ApInt;
pub(crate) use mir::{Builder, Entity};
pub(crate) use tables::Tables;

use crate::eval::Machine;
use crate::eval::shape::Shape;
use crate::eval::value::{Operand, Outcome, Part, Service, Val, because};
use crate::syntax::ast::Name;

pub(crate) type Modelled = Outcome<Option<Val>>;

/// A call that the backend's own code does not answer.
pub(crate) struct Call<'c> {
    /// The scope before the name, or an empty string.
    pub owner: &'c str,
    pub name: &'c str,
    pub template: &'c [Val],
    pub arguments: &'c [Val],
    /// The arguments again, for a function that sets them.
    pub operands: &'c [Operand],
}

impl Call<'_> {
    fn parts(&self) -> (&str, &[Val]) {
        (self.name, self.arguments)
    }

    /// Sets an argument that is passed by reference.
    fn set(&self, at: usize, val: impl Into<Val>) -> Outcome<()> {
        let cell =
            self.operands.get(at).ok_or_else(|| because("an argument is missing"))?.place()?;
        cell.set(match (cell.shape(), val.into()) {
            (Shape::Int(ty), Val::Int(int)) => Val::Int(ty.of(int.value)),
            (_, val) => val,
        });
        Ok(())
    }
}

impl Machine<'_, '_> {
    /// The class whose methods, in the backend or in `model.h`, apply to a value.
    pub fn class_of(&self, val: &Val) -> Option<Name> {
        Some(match val {
            Val::Object(object) => object.class.clone(),
            Val::Service(Service::Dag) => "SelectionDAG".into(),
            Val::Service(service) => self.world.object(*service)?.class.clone(),
            Val::Node(_) | Val::Value(_) => "SDNode".into(),
            Val::Type(_) => "EVT".into(),
            _ => return None,
        })
    }

    pub fn modelled_method(&mut self, receiver: &Operand, call: &Call<'_>) -> Modelled {
        match receiver.get() {
            Val::Value(value) => self.value_method(value, call),
            Val::Mir(entity) => self.mir_method(&entity, call),
            Val::Node(node) => self.node_method(node, call),
            Val::Use(at) => self.use_method(at, call),
            Val::Part(Part::Uses | Part::Users, _)
            | Val::List(_)
            | Val::Optional(_)
            | Val::Text(_) => self.container_method(receiver, call),
            Val::Part(part, node) => self.part_method(part, node, call),
            Val::Type(ty) => types::method(ty, call),
            Val::ApInt(value) => apint::method(value, receiver, call),
            Val::ApFloat(float) => floats::method(&float, receiver, call),
            number @ (Val::Int(_) | Val::Scalable(_) | Val::Symbol(_)) => {
                types::wrapper_method(number, call)
            }
            Val::Record(record) => self.record_method(record, call),
            Val::Object(map) if &*map.class == "map" && call.name == "at" => Ok(call
                .arguments
                .first()
                .and_then(|key| map.field(&key.shown()?))
                .map(|cell| cell.get())),
            Val::Service(Service::Dag) => self.dag_method(call),
            Val::Service(service) => self.target_method(service, call),
            _ => Ok(None),
        }
    }

    pub fn modelled_function(&mut self, call: &Call<'_>) -> Modelled {
        let families: [fn(&mut Self, &Call<'_>) -> Modelled; 9] = [
            Self::node_function,
            |_, call| math::function(call),
            |_, call| apint::function(call),
            |_, call| types::function(call),
            |_, call| floats::function(call),
            Self::container_function,
            Self::target_function,
            Self::table_function,
            Self::mir_function,
        ];
        families.iter().find_map(|family| family(self, call).transpose()).transpose()
    }

    /// A public data member of one of LLVM's classes.
    pub fn modelled_field(&mut self, of: &Val, name: &str) -> Option<Val> {
        match (of, name) {
            (Val::Type(_), "SimpleTy") => Some(of.clone()),
            (Val::Record(record), _) => self.record_field(*record, name),
            (Val::Service(Service::Options), _) => self.target_option(name),
            (Val::Part(Part::Access, node), "AddrSpace") => {
                Some(self.access(*node).ok()?.address_space.into())
            }
            _ => None,
        }
    }
}
