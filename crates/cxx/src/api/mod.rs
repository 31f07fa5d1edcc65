//! The model of LLVM's API: what the evaluator's [`Api`] answers.
//!
//! Each file answers for one kind of receiver, by the name of the method. They are written as
//! methods of the evaluator that only this module can see. What can be said in terms of the rest is
//! written in C++, in the folder `model`.

mod algorithms;
mod analysis;
mod apint;
mod building;
mod constants;
mod construction;
mod containers;
mod editing;
mod floats;
mod function;
mod globals;
mod instructions;
mod lowering;
mod math;
mod members;
mod memory;
mod mir;
mod mir_editing;
mod mir_registers;
mod mir_types;
mod nodes;
mod registers;
mod selector;
mod strings;
mod symbolic;
mod symbolic_apint;
mod symbolic_bits;
mod symbolic_math;
mod tables;
mod target;
mod target_parser;
mod types;

use isel_dag::{Type, Value};
use isel_hooks::KnownBits;
use isel_source::Span;

use crate::eval::{Api, Call, Evaluator, Modelled};
use crate::syntax::ast::{Name, Path};
use crate::value::{Cell, ExprValue, MirObject, NodePart, Outcome, Singleton, Val, Why};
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
            Val::Mir(MirObject::Class(class)) => evaluator.class_method(class, call),
            Val::Mir(object) => evaluator.mir_method(&object, receiver, call),
            Val::Node(node) => evaluator.node_method(node, call),
            Val::Use(at) => evaluator.use_method(at, call),
            Val::NodePart(NodePart::Referent(_), node) => evaluator.referent_method(node, call),
            Val::NodePart(..)
            | Val::List(_)
            | Val::Optional(_)
            | Val::Singleton(Singleton::Nodes) => evaluator.container_method(receiver, call),
            Val::Text(text) => evaluator.text_method(&text, receiver, call),
            Val::Flags(flags) => memory::flags_method(flags, receiver, call),
            Val::Access(access) => evaluator.access_method(&access, call),
            Val::Type(ty) => evaluator.type_method(ty, call),
            Val::ApInt(value) => apint::method(value, receiver, call),
            Val::ApFloat(float) => floats::method(&float, receiver, call),
            number @ (Val::Int(_) | Val::Scalable(_) | Val::Symbol(_)) => {
                types::wrapper_method(number, call)
            }
            Val::Record(record) => evaluator.description_method(record, call),
            // Of a `unique_ptr`.
            pointer @ (Val::Pointer(_) | Val::Singleton(_) | Val::Null)
                if call.parts().0 == "get" && call.arguments.is_empty() =>
            {
                Ok(Some(pointer))
            }
            Val::Pointer(_) | Val::Null if call.name == "reset" => {
                receiver.lvalue()?.set(call.arguments.first().cloned().unwrap_or(Val::Null));
                Ok(Some(Val::Void))
            }
            Val::Singleton(singleton) => {
                let own = match singleton {
                    Singleton::Dag => evaluator.dag_method(call),
                    Singleton::Selector => evaluator.selector_method(call),
                    Singleton::Lowering => evaluator.lowering_method(call),
                    Singleton::Registers => evaluator.register_info_method(call),
                    Singleton::VirtualRegisters => evaluator.virtual_registers_method(call),
                    _ => Ok(None),
                };
                own?.map_or_else(|| evaluator.target_method(singleton, call), |val| Ok(Some(val)))
            }
            _ => Ok(None),
        }
    }

    fn function(&self, evaluator: &mut Evaluator<'_, '_>, call: &Call<'_>) -> Modelled {
        if let Some((name, ty)) = math::builtin(call.name) {
            let template = &[Val::CxxType(crate::value::CxxType::Int(ty))];
            return self.function(evaluator, &Call { name, template, ..*call });
        }
        let families: [&dyn Fn(&mut Evaluator<'_, '_>) -> Modelled; 16] = [
            &|evaluator| evaluator.symbolic_function(call),
            &|evaluator| evaluator.node_function(call),
            &|_| math::function(call),
            &|_| apint::function(call),
            &|evaluator| evaluator.type_function(call),
            &|_| floats::function(call),
            &|_| analysis::function(call),
            &|_| globals::function(call),
            &|evaluator| evaluator.algorithm(call),
            &|evaluator| evaluator.utility(call),
            &|evaluator| evaluator.memory_function(call),
            &|evaluator| evaluator.instruction_function(&self.tables, call),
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
            (Val::Access(access), "AddrSpace") => Some(access.address_space.into()),
            (Val::Access(access), "Offset") => Some(access.offset.into()),
            (Val::List(types), "NumVTs") => Some((types.len() as u32).into()),
            (Val::List(_), "VTs") => Some(of.clone()),
            (Val::Mir(MirObject::Class(class)), "TSFlags") => evaluator.record_field(*class, name),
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

    fn doubt(&self, evaluator: &mut Evaluator<'_, '_>, words: &[&str], why: &Why) {
        evaluator.doubt_actions(words, why);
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

/// `getOperationAction`, as an index into `ACTIONS`, and the call that set it unless it is LLVM's default.
pub(crate) fn operation_action(
    mut evaluator: Evaluator<'_, '_>,
    opcode: &Val,
    ty: Type,
) -> Outcome<(usize, Span)> {
    evaluator.action(opcode, ty)
}

/// Whether `addRegisterClass` has made a type legal.
pub(crate) fn is_legal_type(mut evaluator: Evaluator<'_, '_>, ty: Type) -> Outcome<bool> {
    evaluator.is_legal_type(ty)
}
