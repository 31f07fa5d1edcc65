//! `SelectionDAG`: making nodes. What `getNode` folds is in the model's `folding.h`.

use std::sync::Arc;

use isel_dag::{
    CondCode, Extension, Flags, Float, Isd, Memory, NewNode, Opcode, Payload, Property, Register,
    Symbol, SymbolKind, Type, Value,
};

use super::{Call, Modelled};
use crate::eval::{Evaluator, Graph};
use crate::integer::IntType;
use crate::value::float::nearest;
use crate::value::{CxxType, Family, MirObject, NodePart, Outcome, Singleton, Val, because};

/// What follows the opcode in a call that makes or morphs a node, in whichever overload.
#[derive(Default)]
pub(super) struct Parts {
    pub(super) types: Vec<Type>,
    pub(super) operands: Vec<Value>,
    pub(super) flags: Flags,
}

fn constant(value: i128, ty: Type, is_target: bool) -> Outcome<NewNode> {
    match (ty.is_integer() && !ty.is_vector(), is_target) {
        (false, _) => Err(because(format!("a constant of type `{ty}` is not modelled"))),
        (true, true) => Ok(NewNode::target_constant(value, ty)),
        (true, false) => Ok(NewNode::constant(value, ty)),
    }
}

fn opaque(value: i128, ty: Type, is_target: bool) -> NewNode {
    let opcode = match is_target {
        true => Opcode::from(Isd::TargetConstant).spelt("OpaqueTargetConstant"),
        false => Opcode::from(Isd::Constant).spelt("OpaqueConstant"),
    };
    NewNode::new(opcode, &[ty], &[])
        .with_payload(Payload::Integer { value: ty.wrap(value), opaque: true })
}

impl Evaluator<'_, '_> {
    pub(super) fn dag_method(&mut self, call: &Call<'_>) -> Modelled {
        if let Some(constant) = self.symbolic_constant(call)? {
            return Ok(Some(constant));
        }
        let flag = |at| Val::flag(call.arguments, at);
        let new = match call.parts() {
            ("getTargetConstant", [Val::Symbol(class), _, ty, ..])
                if class.family == Family::Class && self.integer(&call.arguments[0]).is_err() =>
            {
                let text = Payload::Text(format!("<{}RegClassID>", class.name).into());
                NewNode::leaf(Isd::TargetConstant, ty.ty()?, text)
            }
            ("getConstant" | "getSignedConstant", [value, at, Val::Type(ty), rest @ ..])
                if ty.is_vector() =>
            {
                let operands =
                    [value.clone(), at.clone(), (*ty).into(), Val::flag(rest, 0)?.into()]
                        .map(Into::into);
                return self.method(
                    &Singleton::Dag.into(),
                    &"splatOfConstant".into(),
                    &[],
                    &operands,
                );
            }
            (
                name @ ("getTargetConstant"
                | "getSignedTargetConstant"
                | "getConstant"
                | "getSignedConstant"),
                [value, _, ty, ..],
            ) => {
                let is_target = name.contains("Target") || flag(3)?;
                let number = match value {
                    Val::ApInt(value) | Val::Mir(MirObject::Constant(value)) => value.signed(),
                    // Zero-extended, which shows only in a type wider than the argument.
                    _ if name.contains("Signed") => (self.plain_integer(value)? as i64).into(),
                    _ => (self.plain_integer(value)? as u64).into(),
                };
                let is_opaque = flag(if name.contains("Target") { 3 } else { 4 })?;
                let new = constant(number, ty.ty()?, is_target)?;
                if is_opaque { opaque(number, ty.ty()?, is_target) } else { new }
            }
            ("getAllOnesConstant", [_, ty, ..]) => constant(-1, ty.ty()?, flag(2)?)?,
            ("getIntPtrConstant", [value, ..]) => {
                constant(value.as_signed()?, self.pointer_type()?, flag(2)?)?
            }
            (name @ ("getTargetConstantFP" | "getConstantFP"), [value, _, Val::Type(ty), ..])
                if !ty.is_vector() =>
            {
                let number = if let Val::ApFloat(_) = value {
                    value.clone()
                } else {
                    nearest(*ty, value.double()?)?
                };
                let Val::ApFloat(number) = number else { return Ok(None) };
                let is_target = name != "getConstantFP" || flag(3)?;
                let opcode = if is_target { Isd::TargetConstantFP } else { Isd::ConstantFP };
                NewNode::leaf(opcode, *ty, Payload::Float(Float::from_bits(*ty, number.0.bits())))
            }
            (name @ ("getTargetFrameIndex" | "getFrameIndex"), [index, ty, ..]) => {
                let opcode = if name == "getFrameIndex" && !flag(2)? {
                    Isd::FrameIndex
                } else {
                    Isd::TargetFrameIndex
                };
                NewNode::leaf(opcode, ty.ty()?, Payload::FrameIndex(index.number()? as i32))
            }
            ("getRegister", [register, ty]) => {
                NewNode::register(self.register(register)?, ty.ty()?)
            }
            ("getBasicBlock" | "getMCSymbol", [Val::NodePart(NodePart::Referent(_), id), ..]) => {
                let node = self.node(*id)?;
                let ty = call.arguments.get(1).map_or(Ok(Type::CHAIN), Val::ty)?;
                NewNode::new(node.opcode.clone(), &[ty], &[]).with_payload(node.payload.clone())
            }
            ("getValueType", [ty]) => NewNode::value_type(ty.ty()?),
            ("getCondCode", [code]) => NewNode::cond_code(
                CondCode::from_number(code.number()? as u8)
                    .ok_or_else(|| code.not_a("a condition code"))?,
            ),
            ("getPOISON", [ty]) => NewNode::leaf(Isd::POISON, ty.ty()?, Payload::None),
            ("getUNDEF", [ty]) => NewNode::leaf(Isd::UNDEF, ty.ty()?, Payload::None),
            ("getTargetGlobalAddress", [global, _, ty, rest @ ..]) => {
                self.symbol(global, ty, rest.first(), rest.get(1))?
            }
            ("getTargetBlockAddress", [block, ty, rest @ ..]) => {
                self.symbol(block, ty, rest.first(), rest.get(1))?
            }
            ("getTargetConstantPool", [entry, ty, rest @ ..]) => {
                self.symbol(entry, ty, rest.get(1), rest.get(2))?
            }
            ("getTargetExternalSymbol", [name, ty, rest @ ..]) => {
                self.symbol(name, ty, None, rest.first())?
            }
            ("getTargetJumpTable", [index, ty, rest @ ..]) => {
                self.symbol(index, ty, None, rest.first())?
            }
            ("getVTList", types) => return Ok(Some(Val::list_of(self.parts(types)?.types))),
            ("getMachineNode", [opcode, _, rest @ ..]) => {
                let (name, parts) = (self.named(Family::Instruction, opcode)?, self.parts(rest)?);
                let new = self.new_node(Opcode::machine(&name), &parts)?;
                self.note_edit();
                return Ok(Some(self.add(new)?.node.into()));
            }
            ("getNode", [opcode, _, rest @ ..]) => {
                let (opcode, Parts { types, operands, flags }) =
                    (self.named(Family::Node, opcode)?, self.parts(rest)?);
                let opcode = Val::symbol(Family::Node, &opcode);
                let all = [opcode, Val::list_of(types), Val::list_of(operands), Val::Flags(flags)]
                    .map(Into::into);
                return self.method(&Singleton::Dag.into(), &"foldOrMake".into(), &[], &all);
            }
            // For the model: a node as it is given.
            ("makeNode", [opcode, rest @ ..]) => {
                return self.unfolded(opcode, rest, Payload::None).map(Some);
            }
            (
                "makeMemoryNode",
                [opcode, types, operands, Val::Access(access), ty, extension, truncates],
            ) => {
                let mut memory = Memory::plain(access.clone());
                let extensions =
                    [None, Some(Extension::Any), Some(Extension::Sign), Some(Extension::Zero)];
                memory.extension = extensions[extension.unsigned()? as usize % 4];
                (memory.memory_type, memory.truncating) =
                    (Some(ty.ty()?), truncates.number()? != 0);
                let rest = [types.clone(), operands.clone()];
                return self.unfolded(opcode, &rest, Payload::Memory(Arc::new(memory))).map(Some);
            }
            ("getMachineFunction", []) => return Ok(Some(Singleton::Function.into())),
            _ if let Some(val) = self.analysis_method(call)? => return Ok(Some(val)),
            _ => return self.editing_method(call),
        };
        // A predicate may make a node only to see that it can.
        Ok(Some(if matches!(self.graph, Graph::Shared(_)) {
            Singleton::Token.into()
        } else {
            self.add(new)?.into()
        }))
    }

    /// A number, or an object that converts to one.
    fn plain_integer(&mut self, val: &Val) -> Outcome<i128> {
        let number = self.convert(val.clone(), &CxxType::Int(IntType::I64))?;
        self.integer(&number)
    }

    fn add(&mut self, new: NewNode) -> Outcome<Value> {
        Ok(self.dag_mut()?.add(new).into())
    }

    /// The types and then the operands, each singly or in lists, and perhaps flags.
    pub(super) fn parts(&mut self, arguments: &[Val]) -> Outcome<Parts> {
        let mut parts = Parts::default();
        for argument in arguments {
            let is_range = matches!(argument, Val::List(_) | Val::NodePart(..));
            for val in if is_range {
                self.elements(std::slice::from_ref(argument))?
            } else {
                vec![argument.clone()]
            } {
                match val {
                    Val::Type(ty) => parts.types.push(ty),
                    Val::Flags(flags) => parts.flags = flags,
                    Val::Optional(None) => {}
                    other => parts.operands.push(self.result(&other)?),
                }
            }
        }
        Ok(parts)
    }

    /// A node is divergent if any value that it uses is.
    pub(super) fn new_node(&self, opcode: Opcode, parts: &Parts) -> Outcome<NewNode> {
        let dag = self.dag()?;
        if parts.types.is_empty() {
            return Err(because("the node would have no result"));
        }
        let is_divergent = parts
            .operands
            .iter()
            .any(|&it| dag[it.node].divergent && dag.type_of(it) != Type::CHAIN);
        Ok(NewNode::new(opcode, &parts.types, &parts.operands)
            .with_flags(parts.flags)
            .with_divergence(is_divergent))
    }

    /// An opcode as a dump would give it. That of an intrinsic is known by the intrinsic's name.
    pub(super) fn opcode(&mut self, opcode: &Val, operands: &[Value]) -> Outcome<Opcode> {
        let name = self.named(Family::Node, opcode)?;
        let opcode = name.strip_prefix('~').map_or_else(|| Opcode::node(&name), Opcode::machine);
        if !opcode.has(Property::Intrinsic) {
            return Ok(opcode);
        }
        let number = operands.get(usize::from(opcode.generic() != Some(Isd::INTRINSIC_WO_CHAIN)));
        let number =
            self.constant_of(number.ok_or_else(|| because("the intrinsic has no number"))?.node)?;
        let record = self
            .named(Family::Intrinsic, &(number.bits as u64).into())?
            .replacen("llvm_", "int_", 1);
        let found =
            self.program.backend()?.intrinsics().iter().find(|it| it.record.name() == record);
        Ok(opcode.spelt(
            &found.ok_or_else(|| because(format!("`{record}` is not in the records")))?.name,
        ))
    }

    fn unfolded(&mut self, opcode: &Val, rest: &[Val], payload: Payload) -> Outcome {
        let parts = self.parts(rest)?;
        let opcode = self.opcode(opcode, &parts.operands)?;
        let new = self.new_node(opcode, &parts)?.with_payload(payload);
        let value = self.add(new)?;
        // A node that was there already keeps only the promises that both make.
        let old = self.dag()?[value.node].flags;
        if old.without(parts.flags) != Flags::NONE {
            self.dag_mut()?.set_flags(value.node, old.without(old.without(parts.flags)));
        }
        Ok(value.into())
    }

    pub(super) fn register(&mut self, val: &Val) -> Outcome<Register> {
        if val.number().is_ok_and(|number| number == 0) {
            return Ok(Register::None);
        }
        let name = self.named(Family::Register, val)?;
        let index = name.strip_prefix('%').and_then(|it| it.parse().ok());
        Ok(index.map_or_else(|| Register::physical(&name[1..]), Register::Virtual))
    }

    fn symbol(
        &self,
        referent: &Val,
        ty: &Val,
        offset: Option<&Val>,
        flags: Option<&Val>,
    ) -> Outcome<NewNode> {
        let (opcode, kind, text) = match referent {
            Val::Text(name) => (Isd::ExternalSymbol, SymbolKind::External, (**name).into()),
            Val::Int(index) => {
                (Isd::JumpTable, SymbolKind::JumpTable, index.value.to_string().into())
            }
            Val::Mir(MirObject::Constant(value)) => {
                let text = format!("i{} {}", value.width, value.signed());
                (Isd::ConstantPool, SymbolKind::ConstantPool, text.into())
            }
            Val::NodePart(NodePart::Referent(_), id) => {
                let node = self.node(*id)?;
                let Payload::Symbol(symbol) = &node.payload else {
                    return Err(referent.not_a("a symbol"));
                };
                let opcode = node.opcode.generic().expect("only generic leaves hold a symbol");
                (opcode, symbol.kind, symbol.text.clone())
            }
            other => return Err(other.not_a("a symbol")),
        };
        let offset = offset.map_or(Ok(0), Val::number)? as i64;
        let symbol =
            Symbol { kind, text, offset, target_flags: flags.map_or(Ok(0), Val::unsigned)? };
        Ok(NewNode::leaf(opcode.target_form(), ty.ty()?, Payload::Symbol(symbol)))
    }
}
